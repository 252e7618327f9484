//! The cases that come of running a testlib validator backwards.

use crate::{Desk, assert_has, has, stdout, unwrapped};
use predicates::prelude::*;
use predicates::str::contains;

const PROBLEM: &str = "clone/testcase/boj/1000";

/// As much of testlib as these validators need in order to read an input.
const FORWARDS: &str = r#"#include <cstdio>
#include <cstdlib>
#define FORWARDS
#define ensuref(condition, ...) if (!(condition)) std::exit(3)
inline void registerValidation(int, char **) {}
struct {
    int readInt(int low, int high, const char *) {
        int value;
        ensuref(std::scanf("%d", &value) == 1 && low <= value && value <= high);
        return value;
    }
    void readSpace() { ensuref(std::getchar() == ' '); }
    void readEoln() { ensuref(std::getchar() == '\n'); }
    void readEof() { ensuref(std::getchar() == EOF); }
} inf;
"#;

/// Reads n, and then a line of n numbers.
const NUMBERS: &str = r#"int n = inf.readInt(1, 1000, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) { if (i) inf.readSpace(); inf.readInt(1, 99, "a"); }
    inf.readEoln();"#;

const READ: &str = "n = int(input()); a = list(map(int, input().split()))";

/// A problem that asks for a sum, and has one sample. `None` if this machine lacks its languages.
fn problem(validator: &str) -> Option<Desk> {
    let desk = Desk::empty();
    let validator = format!(
        "#include \"testlib.h\"\n#include <set>\n#include <string>\n\
         int main(int argc, char **argv) {{ registerValidation(argc, argv);\n{validator}\ninf.readEof(); }}"
    );
    desk.write("clone/third_party/testlib/testlib.h", FORWARDS)
        .write(&format!("{PROBLEM}/metadata.yaml"), "timeLimitMs: 2000")
        .write(&format!("{PROBLEM}/validator.cpp"), validator)
        .write(&format!("{PROBLEM}/sample_1.in"), "2\n3 4\n")
        .write(&format!("{PROBLEM}/correct_a.py"), sum_unless("False"))
        .write("right.py", sum_unless("False"))
        .never_precompile_with("g++");
    (has("g++") && has("python3")).then_some(desk)
}

/// A solution that is wrong if `condition` holds.
fn sum_unless(condition: &str) -> String {
    format!("{READ}\nprint(sum(a) + ({condition}))")
}

fn report(desk: &Desk, args: &[&str], status: i32) -> String {
    unwrapped(&stdout(&desk.run(args).code(status)))
}

#[test]
fn plain_judging_goes_on_to_the_least_and_the_greatest_inputs() {
    let Some(desk) = problem(NUMBERS) else { return };
    assert_has(
        &report(&desk, &[PROBLEM, "right.py"], 0),
        &["extreme, ", "accepted, up to n = 1,000"],
    );
    for (condition, case) in [
        ("a == [1]", "min-least"),
        ("n == 1000", "max-random"),
        ("sum(a) == 99000", "max-greatest"),
        (
            "n == 1000 and a == sorted(a) and a[0] < a[-1]",
            "max-rising",
        ),
    ] {
        desk.write("wrong.py", sum_unless(condition));
        let ignore = format!("--ignore extreme/{case}");
        assert_has(
            &report(&desk, &[PROBLEM, "wrong.py"], 1),
            &[
                &format!("on extreme/{case}"),
                "the judge made the input",
                &ignore,
            ],
        );
    }
    report(
        &desk,
        &[PROBLEM, "wrong.py", "--ignore=extreme/max-rising"],
        0,
    );
    assert!(!report(&desk, &["verify", PROBLEM], 0).contains("extreme"));
}

#[test]
fn a_problem_without_a_reference_gets_them_under_the_limits() {
    let Some(desk) = problem(NUMBERS) else { return };
    std::fs::remove_file(desk.path(&format!("{PROBLEM}/correct_a.py"))).unwrap();
    desk.write(&format!("{PROBLEM}/sample_1.out"), "7\n").write(
        "crash.py",
        format!("{READ}\nassert n < 1000\nprint(sum(a))"),
    );
    assert_has(
        &report(&desk, &[PROBLEM, "crash.py"], 1),
        &["RE, runtime error on extreme/max-random"],
    );
}

#[test]
fn an_input_that_is_in_doubt_fails_nobody_and_is_counted() {
    let only_forwards = "\n#ifdef FORWARDS\nensuref(n != 3, \"\");\n#endif";
    let Some(desk) = problem(&format!("{NUMBERS}{only_forwards}")) else {
        return;
    };
    desk.write(
        &format!("{PROBLEM}/correct_a.py"),
        format!("{READ}\nassert n != 4\nprint(sum(a) + (n == 8))"),
    )
    .write(&format!("{PROBLEM}/correct_b.py"), sum_unless("False"))
    .write("mine.py", sum_unless("n in (3, 4)"));
    assert_has(
        &report(&desk, &[PROBLEM, "mine.py"], 0),
        &[
            "3 made inputs went unjudged: the validator did not accept 1, and the reference failed on 1, and the references disagree on 1",
        ],
    );
}

#[test]
fn a_validator_that_is_of_no_use_never_stops_the_judging() {
    for (validator, why) in [
        ("inf.readSomethingElse();", "could not be built"),
        ("for (;;) inf.readSpace();", "no input was found"),
        (
            "for (volatile int spin = 0; spin == 0;) {}",
            "no input was found",
        ),
    ] {
        let Some(desk) = problem(validator) else {
            return;
        };
        assert_has(
            &report(&desk, &[PROBLEM, "right.py"], 0),
            &[
                "1 of 1 case accepted",
                "the largest input had 6 bytes",
                why,
                "--shape",
            ],
        );
    }
}

#[test]
fn stress_needs_no_shape_and_shrinks_what_it_finds() {
    let Some(desk) = problem(NUMBERS) else { return };
    desk.write("p/problem.toml", format!("include = '../{PROBLEM}'"))
        .write("wrong.py", sum_unless("n > 2 and a[-1] >= 50"));
    desk.run(&["stress", "p", "wrong.py"]).code(1);
    let saved = desk
        .list("p")
        .into_iter()
        .find(|name| name.ends_with(".in"));
    assert_eq!(desk.read(&format!("p/{}", saved.unwrap())), "3\n1 1 50\n");
}

#[test]
fn stress_drops_an_input_on_which_the_references_disagree() {
    let Some(desk) = problem(NUMBERS) else { return };
    desk.write(&format!("{PROBLEM}/correct_a.py"), sum_unless("n == 1"))
        .write(&format!("{PROBLEM}/correct_b.py"), sum_unless("False"));
    desk.run(&[
        "stress",
        PROBLEM,
        "right.py",
        "--runs=8",
        "--shape=n=1..3; a[n]=1..9",
    ])
    .success()
    .stdout(contains("the references disagree on"));
}

#[test]
fn generate_keeps_the_promises_that_a_validator_checks_by_hand() {
    let validator = r#"int n = inf.readInt(2, 500, "n"); inf.readEoln();
        std::string word = inf.readToken("[ab]+", "word"); inf.readEoln();
        ensuref((int)word.size() == n, "its length");
        std::set<int> seen;
        for (int i = 0; i < n; i++) { ensuref(seen.insert(inf.readInt(1, n, "p")).second, "a permutation"); inf.readEoln(); }
        int root[501];
        for (int i = 1; i <= n; i++) root[i] = i;
        for (int i = 1; i < n; i++) {
            int u = inf.readInt(1, n, "u"); inf.readSpace();
            int v = inf.readInt(1, n, "v"); inf.readEoln();
            while (root[u] != u) u = root[u];
            while (root[v] != v) v = root[v];
            ensuref(u != v, "a tree");
            root[u] = v;
        }"#;
    let Some(desk) = problem(validator) else {
        return;
    };
    let input = stdout(
        &desk
            .run(&["generate", PROBLEM, "--size=max"])
            .success()
            .stderr(contains("greatest").not()),
    );
    let lines = Vec::from_iter(input.lines());
    let mut permutation = Vec::from_iter(
        lines[2..502]
            .iter()
            .map(|line| line.parse::<u32>().unwrap()),
    );
    permutation.sort();
    assert_eq!((lines[0], lines[1].len(), lines.len()), ("500", 500, 1001));
    assert_eq!(permutation, Vec::from_iter(1..=500));
}

#[test]
fn a_run_for_which_no_case_can_be_made_says_so() {
    let Some(desk) = problem("ensuref(false, \"never\");") else {
        return;
    };
    desk.run(&[PROBLEM, "right.py", "--case=extreme/*"])
        .code(2)
        .stderr(contains("no case could be made"));
}
