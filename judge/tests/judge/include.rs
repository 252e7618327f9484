//! `include` in problem.toml, and problems that are looked up in `STARS_JUDGE_PROBLEMS`.

use crate::packages::kattis;
use crate::testcase_ac::{PROBLEM, RIGHT, clone, wrong_on};
use crate::{Desk, assert_has, field, has, stdout};
use predicates::str::contains;

#[test]
fn a_source_with_a_problems_name_is_judged_on_it_in_any_folder() {
    if !has("python3") {
        return;
    }
    let desk = clone("timeLimitMs: 1000").with_problems_in(&["p", "clone"]);
    // Another problem's cases, a scratch input and a compiled program are none of its business.
    desk.write("a/1000.py", RIGHT)
        .write("b/1000.py", RIGHT)
        .write("b/2000/1.in", "1")
        .write("b/2000/1.out", "3")
        .write("c/1000.py", RIGHT)
        .write("c/input.txt", "1")
        .write("c/1000", "\x7fELF");
    for args in [
        &["a/1000.py"][..],
        &["b/1000.py"],
        &["c/1000.py"],
        &["1000", "right.py"],
        &["boj/1000", "right.py"],
    ] {
        let report = stdout(&desk.run(args).success());
        assert_has(
            &report,
            &[
                "1000 두 배 (Python: 5s",
                "\n  sample_1  ",
                "8 of 8 cases accepted",
                "community's tests)",
            ],
        );
    }
    desk.run(&["verify", "1000"])
        .success()
        .stdout(contains("1 of 1 file as declared"));
    assert_eq!(desk.list("a"), ["1000.py"]);

    desk.write("a/1001.py", RIGHT)
        .write("clone/tests/1.in", "")
        .write("clone/tests/1.out", "");
    for (args, name) in [
        (&["a/1001.py"][..], "1001"),
        (&["tests", "right.py"], "tests"),
    ] {
        desk.run(args).code(2).stderr(contains(format!(
            "STARS_JUDGE_PROBLEMS has no problem {name} (it lists "
        )));
    }
}

#[test]
fn cases_of_the_users_own_do_not_hide_the_librarys() {
    if !has("python3") {
        return;
    }
    for folder in ["p", "p/1000"] {
        let desk = clone("").with_problems_in(&["clone"]);
        desk.write("p/1000.py", wrong_on(13))
            .write(&format!("{folder}/1.in"), "3")
            .write(&format!("{folder}/1.out"), "6");
        assert_has(
            &stdout(&desk.run(&["p/1000.py"]).code(1)),
            &["\n  1  ", "WA, wrong answer on 1000/"],
        );
        // A folder that is named is the whole problem, and so is one of another site.
        desk.run(&[folder, "p/1000.py"]).code(0);
        for settings in ["site = 'atcoder'", "ignore = ['1000/*']"] {
            desk.write(&format!("{folder}/problem.toml"), settings);
            desk.run(&["p/1000.py"])
                .code(0)
                .stdout(contains("1 of 1 case accepted"));
        }
    }
}

#[test]
fn a_path_that_leads_nowhere_is_not_looked_up() {
    let desk = clone("").with_problems_in(&["clone"]);
    let absolute = desk.path("1000");
    for dir in [
        "./1000",
        "1000/",
        "cases/1000",
        "../1000",
        absolute.to_str().unwrap(),
    ] {
        desk.run(&[dir, "--", "cat"])
            .code(2)
            .stdout("")
            .stderr(contains("is not a folder of cases"));
    }
}

#[test]
fn an_included_problem_lies_under_the_users_own_cases_and_rules() {
    if !has("python3") {
        return;
    }
    let desk = clone("timeLimitMs: 1000\nmemoryLimitMb: 64").with_problems_in(&["clone"]);
    desk.write(
        "p/problem.toml",
        "include = '1000'\ntime = '3s'\nallowance = false",
    )
    .write("p/sample_1.in", "3")
    .write("p/sample_1.out", "6")
    .write("p/more/a.in", "4")
    .write("p/more/a.out", "8");
    assert_eq!(
        desk.names(&["right.py"])[..4],
        ["more/a", "sample_1", "1000/sample_1", "1000/additional_1"]
    );
    assert_has(
        &desk.text(&["right.py"]),
        &["p 두 배 (Python: 3s, 64MB, boj, community's tests)"],
    );
    desk.write("wrong.py", wrong_on(14));
    assert_has(
        &desk.text(&["wrong.py"]),
        &["wrong answer on 1000/generator_small/4", "9 of 10"],
    );
}

#[test]
fn any_problem_can_be_included_by_its_path_and_keeps_each_cases_rules() {
    let desk = kattis("validator_flags: float_tolerance 0.1", "1.01", "1");
    desk.write(
        "p/data/sample/testdata.yaml",
        "output_validator_flags: case_sensitive",
    )
    .write("p/data/sample/a.in", "A")
    .write("p/data/sample/a.ans", "a")
    .write("middle/problem.toml", "include = '..\\p'")
    .write("middle/inner/1.in", "1")
    .write("middle/inner/1.out", "1")
    .write("top/problem.toml", "include = '../middle'");
    let report = stdout(&desk.run(&["top", "--", "cat"]).code(1));
    assert_has(
        &report,
        &[
            "middle/inner/1",
            "wrong answer on middle/p/data/sample/a",
            "2 of 3 cases accepted",
        ],
    );

    desk.write("middle/problem.toml", "include = 'inner'");
    desk.run(&["middle", "--", "cat"])
        .stdout(contains("1 of 1 case accepted"));
}

#[test]
fn a_missing_or_circular_include_is_an_error() {
    let desk = Desk::with_case("", "");
    let error = |desk: &Desk, pieces: &[&str]| {
        let run = desk.judge(&["--", "cat"]).code(2);
        assert_has(&String::from_utf8_lossy(&run.get_output().stderr), pieces);
    };
    desk.write("p/problem.toml", "include = 'p'");
    error(
        &desk,
        &[
            "p/problem.toml includes \"p\", but there is no folder",
            "STARS_JUDGE_PROBLEMS is not set",
        ],
    );
    // A problem is never its own namesake.
    let desk = desk.with_problems_in(&[".", "typo"]);
    error(
        &desk,
        &[
            "STARS_JUDGE_PROBLEMS has no problem p",
            "typo, which is no folder",
        ],
    );

    desk.write("p/problem.toml", "include = 'q'")
        .write("q/problem.toml", "include = '../p'");
    error(&desk, &["includes \"../p\", which leads back to itself"]);
    desk.write("p/problem.toml", "include = '.'");
    error(&desk, &["circular"]);
}

#[test]
fn a_case_that_is_added_to_a_looked_up_problem_gets_a_folder_that_includes_it() {
    if !has("python3") {
        return;
    }
    let desk = clone("").with_problems_in(&["clone"]);
    let before = desk.list(PROBLEM);
    desk.run(&["add", "1000", "--input", "21", "--expected", "42"])
        .success();
    assert_eq!(desk.list("1000"), ["1.in", "1.out", "problem.toml"]);
    desk.write("1000.py", RIGHT)
        .run(&["1000.py"])
        .stdout(contains("9 of 9 cases accepted"));
    assert_eq!(desk.list(PROBLEM), before);

    // Its only problem is no reason to judge another source on it.
    std::fs::remove_dir_all(desk.path("1000")).unwrap();
    desk.write("p/1000/problem.toml", "include = '1000'")
        .write("p/2000.py", RIGHT);
    desk.run(&["p/2000.py"])
        .code(2)
        .stderr(contains("another problem"));
}

#[test]
fn the_users_reference_beats_the_included_one_and_fill_does_not_pass_over_included_inputs() {
    if !has("python3") {
        return;
    }
    let desk = clone("").with_problems_in(&["clone"]);
    desk.write("p/problem.toml", "include = '1000'\nreference = 'mine.py'")
        .write("p/mine.py", wrong_on(7));
    assert_has(
        &desk.text(&["right.py"]),
        &["wrong answer on 1000/testcase_7", "7 of 8"],
    );

    desk.write("p/problem.toml", "include = '../q'")
        .write("q/1.in", "1");
    desk.run(&["fill", "p"])
        .code(2)
        .stdout("")
        .stderr(contains("belongs to the included problem"));
}

#[test]
fn a_namesake_from_another_site_or_a_whole_site_is_not_taken_for_the_problem() {
    if !has("python3") {
        return;
    }
    let desk = clone("").with_problems_in(&["clone"]);
    let prob = |url: &str| {
        serde_json::json!({"name": "A", "url": url, "tests": [{"input": "4", "output": "8"}]})
            .to_string()
    };
    desk.write("p/1000.py", RIGHT).write("p/boj.py", RIGHT);
    for (url, summary) in [
        ("https://codeforces.com/contest/4/problem/A", "1 of 1 case"),
        ("https://boj.kr/1000", "9 of 9 cases"),
    ] {
        desk.write("p/.cph/.1000.py_0a.prob", prob(url))
            .run(&["p/1000.py"])
            .stdout(contains(summary));
    }
    desk.run(&["p/boj.py"])
        .code(2)
        .stderr(contains("has no problem boj"));
}

#[test]
fn checker_protocol_applies_to_an_included_checker() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    // Only in Baekjoon's order is the second file the answer.
    let checker = "import sys\nanswer, output = (open(file).read().split() for file in sys.argv[2:])\n\
                   sys.exit((answer, output) != (['2'], ['1']))";
    desk.write("base/problem.toml", "checker = 'c.py'")
        .write("base/c.py", checker)
        .write("base/1.in", "1")
        .write("base/1.out", "2")
        .write(
            "p/problem.toml",
            "include = '../base'\nchecker-protocol = 'boj'",
        );
    assert_eq!(desk.verdict(&["--", "cat"]), "AC");
}

#[test]
fn a_file_with_the_problems_name_loses_no_case() {
    let why = "1000 is a file, so no folder of cases can be made there";
    let desk = clone("").with_problems_in(&["clone"]);
    desk.write("1000.py", wrong_on(12)).write("1000", "\x7fELF");
    desk.run(&["add", "1000"]).code(2).stderr(contains(why));
    if has("python3") {
        let report = stdout(&desk.run(&["stress", "1000.py", "--runs=5"]).code(1));
        assert_has(
            &report,
            &["could not be saved", why, "WA, wrong answer on stress-"],
        );
        let kept = ["input", "expected"].map(|file| desk.read(&field(&report, file)));
        assert_eq!(kept, ["12\n", "24\n"]);
    }
}

#[test]
fn add_refuses_the_name_of_an_included_case() {
    let desk = Desk::empty();
    desk.write("base/1.in", "x")
        .write("base/1.out", "x")
        .write("p/problem.toml", "include = '../base'");
    let added = desk
        .run(&[
            "add",
            "p",
            "--name=base/1",
            "--input=y",
            "--expected=y",
            "--force",
        ])
        .code(2);
    crate::assert_has(&crate::stderr(&added), &["includes a case base/1"]);
    assert_eq!(desk.names(&["--", "cat"]), ["base/1"]);
}

#[test]
fn the_folder_that_stress_makes_keeps_the_shape() {
    if !crate::has("python3") {
        return;
    }
    let desk = crate::testcase_ac::clone("").with_problems_in(&["clone"]);
    desk.write("1000.py", crate::testcase_ac::wrong_on(3));
    desk.run(&["stress", "1000.py", "--shape=n=1..1e9 if n!=4"])
        .code(1);
    assert_eq!(
        desk.read("1000/problem.toml"),
        "include = \"1000\"\nshape = \"n=1..1e9 if n!=4\"\n"
    );
}
