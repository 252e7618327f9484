//! Inputs without an answer: those that lack one, and those that `NAME.any` says need none.

use crate::{Desk, assert_has, has, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

/// Echoes its input, unless that asks for a failure.
const SOLUTION: &str = "word = input()
while word == 'spin': pass
print(word if word != 'crash' else 1 // 0)";

fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_case("x", "x");
    desk.write("a.py", SOLUTION)
        .write("p/problem.toml", "time = '1s'\nallowance = false");
    for (name, content) in files {
        desk.write(&format!("p/{name}"), content);
    }
    desk
}

/// Each case's name and verdict, and whether it was checked.
fn cases(problem: &Value) -> Value {
    let all = problem["cases"].as_array().unwrap().iter();
    all.map(|case| json!([case["name"], case["verdict"], case["checked"]]))
        .collect()
}

#[test]
fn an_input_without_an_answer_fails_like_any_other() {
    if !has("python3") {
        return;
    }
    for marker in ["notes.md", "big.any"] {
        for (input, verdict) in [("spin", "TLE"), ("crash", "RE")] {
            let problem = desk(&[("big.in", input), (marker, "")]).problem(&["a.py"]);
            assert_eq!(
                cases(&problem),
                json!([["1", "AC", true], ["big", verdict, false]])
            );
        }
        let report = desk(&[("big.in", "crash"), (marker, "")]).text(&["a.py"]);
        assert_has(
            &report,
            &[
                "RE, runtime error on big",
                "a.py:3",
                "1 of 2 cases accepted, 1 RE",
            ],
        );
        assert!(!report.contains("expected"), "{report}");
    }
}

#[test]
fn every_input_without_an_answer_is_run() {
    if has("python3") {
        let desk = desk(&[("9.in", "crash")]);
        for number in 2..9 {
            desk.write(&format!("p/{number}.in"), "x");
        }
        let report = stdout(&desk.judge(&["a.py"]).code(1).stderr(""));
        assert_has(
            &report,
            &[
                "RE, runtime error on 9",
                "2.in has no expected output, like 6 more inputs",
            ],
        );
        assert_eq!(report.matches("No verdict on").count(), 5);
    }
}

#[test]
fn a_marked_input_only_runs_and_is_not_counted_as_accepted() {
    let desk = desk(&[
        ("big.in", "y"),
        ("big.any", "\r\n"),
        ("input2.txt", "y"),
        ("INPUT2.any", ""),
    ]);
    assert_eq!(
        cases(&desk.problem(&["--", "cat"])),
        json!([
            ["1", "AC", true],
            ["big", "ran", false],
            ["input2", "ran", false]
        ])
    );
    assert_eq!(desk.noted(&["--", "cat"]), "AC");
    assert_has(
        &desk.text(&["--", "cat"]),
        &[
            "big     ran",
            "1 of 1 case accepted, 2 ran with no answer to check",
        ],
    );
    desk.judge(&["--case=big", "--", "cat"])
        .success()
        .stdout(contains("accepted").not().and(contains("AC").not()));
    desk.run(&["fill", "p"])
        .success()
        .stdout(contains("Added").not());
}

#[test]
fn a_checker_does_not_see_a_marked_input() {
    if has("python3") {
        let desk = desk(&[("big.in", "y"), ("big.any", ""), ("check.py", "exit(1)")]);
        let problem = desk.problem(&["--checker=p/check.py", "--", "cat"]);
        assert_eq!(
            cases(&problem),
            json!([["1", "WA", true], ["big", "ran", false]])
        );
    }
}

#[test]
fn a_marker_that_marks_nothing_or_has_text_is_named() {
    let noted = desk(&[("1.any", ""), ("gone.any", "")]).noted(&["--", "cat"]);
    assert_has(
        &noted,
        &[
            "ran\n",
            "data went unjudged: p/1.any",
            "but went unjudged: p/gone.any",
        ],
    );
    desk(&[("big.in", "y"), ("big.any", "42")])
        .judge(&["--", "cat"])
        .code(2)
        .stderr(contains("big.any must be empty"));
}

#[test]
fn replacing_a_marked_case_removes_its_marker() {
    let desk = desk(&[("big.in", "y"), ("big.any", "")]);
    desk.run(&[
        "add",
        "p",
        "--name=big",
        "--input=z",
        "--expected=z",
        "--force",
    ])
    .success();
    assert_eq!(
        desk.list("p"),
        ["1.in", "1.out", "big.in", "big.out", "problem.toml"]
    );
}
