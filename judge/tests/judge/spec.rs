//! Every verb follows the same rules, wherever they were set.

use crate::interactive::GAME;
use crate::{Desk, assert_has, has};
use predicates::prelude::*;
use predicates::str::contains;

const PRINTS_ITS_SITE: &str = r#"#include <stdio.h>
int main() {
#if defined(ATCODER)
    puts("atcoder");
#elif defined(BOJ)
    puts("boj");
#else
    puts("other");
#endif
}"#;

#[test]
fn run_builds_for_the_site_that_judging_would() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::empty();
    let run = |args: &[&str], site: &str| {
        let run = desk.run(&[&["run"], args].concat()).success();
        run.stdout(predicate::str::starts_with(site))
    };
    desk.write("p/a.c", PRINTS_ITS_SITE);
    run(&["p/a.c"], "boj").stderr("");
    desk.write("p/problem.toml", "site = 'atcoder'");
    run(&["p/a.c"], "atcoder").stderr("");
    run(&["p/a.c", "--site=boj"], "boj");
    // Judging would ask for DIR here.
    desk.write("p/1000/1.in", "").write("p/1000/1.out", "");
    run(&["p/a.c"], "atcoder").stderr("");
    desk.write("p/a/problem.toml", "site = 'kattis'");
    run(&["p/a.c"], "other");
    desk.write("p/a/problem.toml", "site = 'nowhere'");
    desk.run(&["run", "p/a.c"])
        .code(2)
        .stdout("")
        .stderr(contains("`nowhere`").and(contains("--site boj")));
    run(&["p/a.c", "--site=atcoder"], "atcoder");
}

#[test]
fn a_case_that_is_added_above_the_problem_leaves_it_its_rules() {
    for (settings, text, case) in [
        (
            "problem.yaml",
            "validator_flags: float_tolerance 0.1",
            "data/secret/1",
        ),
        ("problem.toml", "tolerance = 0.1", "1"),
    ] {
        for root in ["p/two", "p/contest/two"] {
            let desk = Desk::empty();
            desk.write(&format!("{root}/{settings}"), text)
                .write(&format!("{root}/{case}.in"), "1.01")
                .write(&format!("{root}/{case}.ans"), "1")
                .write("p/solution.py", "");
            desk.run(&["add", "p", "--input=2.01", "--expected=2"])
                .success();
            assert_eq!(desk.list("p").len(), 2, "{root}/{settings}");
            desk.judge(&["--", "cat"])
                .success()
                .stdout(contains("2 of 2 cases accepted"));
        }
    }
}

#[test]
fn beside_a_kattis_interactor_a_flag_for_the_output_is_an_error_and_so_is_a_key() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    let settings = "interactor = 'game.py'\ninteractor-protocol = 'kattis'\n";
    desk.write("p/problem.toml", settings)
        .write("p/game.py", GAME)
        .write("p/no.py", "exit(1)")
        .write("p/1.in", "37");
    for flag in [
        "--checker=p/no.py",
        "--compare=exact",
        "--tolerance=0.1",
        "--ignore-case",
    ] {
        let name = flag.split('=').next().unwrap();
        desk.judge(&[flag, "--", "echo", "37"])
            .code(2)
            .stderr(contains(format!("{name} cannot apply")));
    }
    desk.write("p/problem.toml", format!("{settings}checker = 'no.py'"));
    assert_has(
        &desk.refused("interactor-decides", &["--", "echo", "37"]),
        &["interactor decides alone"],
    );
}

#[test]
fn a_package_names_the_data_that_its_format_has_no_meaning_for() {
    let desk = Desk::empty();
    desk.write("p/problem.yaml", "limits: {time_limit: 9}");
    for known in [
        "data/secret/1.in",
        "data/secret/1.ans",
        "data/secret/1.desc",
        "data/invalid_input/1.in",
        "attachments/1.in",
        "generators/seeds.dat",
        "tools/make.py",
        "README.md",
    ] {
        desk.write(&format!("p/{known}"), "");
    }
    assert_eq!(desk.noted(&["--", "cat"]), "AC");
    for unknown in [
        "data/secret/2.ans",
        "data/secret/big.txt",
        "tests/1.in",
        "tests/1.out",
    ] {
        desk.write(&format!("p/{unknown}"), "");
    }
    let named = [
        "ran\n",
        "may be data went unjudged: p/data/secret/big.txt",
        "but went unjudged: p/data/secret/2.ans, p/tests/1.in, p/tests/1.out",
    ];
    assert_has(&desk.noted(&["--", "cat"]), &named);
}

#[test]
fn json_has_a_diagnostic_for_each_note() {
    let desk = Desk::with_case("1\n2\u{a0}3", "1");
    let problem = desk.write("p/2.in", "").problem(&["--", "cat"]);
    let is_ours = |diagnostic: &&serde_json::Value| diagnostic["code"] != "small-stack";
    let diagnostics = problem["diagnostics"].as_array().unwrap();
    assert_eq!(
        diagnostics.len(),
        problem["notes"].as_array().unwrap().len()
    );
    let found = diagnostics.iter().filter(is_ours).map(|diagnostic| {
        ["code", "severity", "help", "location"]
            .map(|key| diagnostic[key].to_string())
            .join(" ")
    });
    let help = serde_json::json!(crate::native(
        "add p/2.out, or let the `fill` command make it with a reference solution, or give --ignore=2"
    ));
    let file = serde_json::json!(crate::native("p/1.in"));
    assert_eq!(
        Vec::from_iter(found),
        [
            r#""may-be-ole" "info" null null"#.to_owned(),
            format!(r#""odd-case-file" "info" "retype it" {{"file":{file},"line":2}}"#),
            format!(r#""no-answer" "info" {help} null"#),
        ]
    );
    let message = crate::native("p/2.in has no expected output");
    assert_eq!(diagnostics.last().unwrap()["message"], message);
}
