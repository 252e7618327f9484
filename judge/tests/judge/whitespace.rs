//! The verdicts that the online judge is recorded to give, and the other modes.

use crate::{Desk, assert_has, field};
use serde_json::json;

const ROWS: [&str; 6] = [
    "     *",
    "    * *",
    "   *****",
    "  *     *",
    " * *   * *",
    "***** *****",
];

pub fn triangle(width: usize) -> String {
    ROWS.map(|row| format!("{row:width$}\n")).concat()
}

fn judged(mode: &str, expected: &str, actual: &str) -> serde_json::Value {
    Desk::with_case("", expected)
        .write("actual", actual)
        .problem(&["--compare", mode, "--", "cat", "actual"])
}

#[test]
fn the_boj_rule_gives_the_recorded_verdicts() {
    let (wide, carpet) = (triangle(12), "***\n* *\n***\n");
    for (expected, actual, verdict) in [
        (&*wide, &*triangle(11), "AC"),
        (&wide, &triangle(12), "AC"),
        (&wide, &triangle(13), "AC"),
        (&wide, &triangle(14), "PE"),
        (&wide, &triangle(0), "PE"),
        (&wide, &(triangle(11) + "\n"), "AC"),
        (&wide, &triangle(11).replace('\n', "\r\n"), "AC"),
        (&wide, &ROWS.map(str::trim_start).join("\n"), "PE"),
        (carpet, "*** * * ***", "AC"),
        (carpet, "\n***\n* *\n***\n", "PE"),
        (carpet, " ***\n* *\n***\n", "PE"),
        (carpet, "***\n*  *\n***\n", "PE"),
        (carpet, "***\n** \n***\n", "WA"),
        ("ab\ncd\n", "abcd\n", "WA"),
        ("12 3\n", "1 23\n", "WA"),
        ("1 23\n", " 12 3\n", "WA"),
        (carpet, "***\n*  \n***\n", "WA"),
        ("1\n\n2\n", "1\n2\n", "PE"),
    ] {
        assert_eq!(
            judged("boj", expected, actual)["verdict"],
            verdict,
            "{actual:?}"
        );
    }
}

#[test]
fn each_mode_forgives_what_it_says() {
    for (actual, verdicts) in [
        ("a b\nc\n", ["AC", "AC", "AC"]),
        ("a b \t\r\nc\n\n", ["WA", "AC", "AC"]),
        (" a b\nc\n", ["WA", "WA", "AC"]),
        ("a\nb  c", ["WA", "WA", "AC"]),
        ("a b\nC\n", ["WA", "WA", "WA"]),
    ] {
        let got = ["exact", "lines", "tokens"]
            .map(|mode| judged(mode, "a b\nc\n", actual)["verdict"].take());
        assert_eq!(got, verdicts, "{actual:?}");
    }
}

#[test]
fn the_mismatch_is_in_characters_of_the_expected_output() {
    let place = |expected, actual| judged("boj", expected, actual)["cases"][0]["mismatch"].take();
    assert_eq!(
        place("1\n가나다\n", "1 가나달\n"),
        json!({"line": 2, "column": 3})
    );
    assert_eq!(place("ab\ncd\n", "abcd\n"), json!({"line": 1, "column": 3}));
    assert_eq!(place("1\n", "1\n"), json!(null));
}

#[test]
fn a_tolerance_implies_tokens_until_a_flag_overrides_it() {
    let desk = Desk::with_case("0.3333334\n", "0.333333333");
    desk.write("p/problem.toml", "tolerance = 1e-6");
    assert_eq!(desk.verdict(&["--", "cat"]), "AC");
    assert_eq!(desk.verdict(&["--compare=lines", "--", "cat"]), "WA");
}

#[test]
#[cfg_attr(windows, ignore)]
fn flags_set_a_tolerance_and_ignore_case_over_problem_toml() {
    let desk = Desk::with_case("Yes 0.51", "YES 0.5");
    let verdict = |flags: &[&str]| desk.noted(&[flags, &["--", "cat"]].concat());
    assert_eq!(verdict(&["--tolerance=0.1"]), "WA");
    assert_eq!(verdict(&["--ignore-case"]), "WA");
    assert_eq!(verdict(&["--ignore-case", "--tolerance=0.1"]), "AC");
    desk.write("p/problem.toml", "ignore-case = true\ntolerance = 1e6");
    assert_has(
        &desk.refused("large-tolerance", &["--", "cat"]),
        &["1e6 accepts almost any number"],
    );
    assert_eq!(verdict(&["--tolerance=0.1"]), "AC");
    desk.write("p/problem.toml", "checker = 'gone.rs'");
    let report = desk.text(&["--ignore-case", "--tolerance=1e-6", "--", "cat"]);
    let rules = "tokens within 1e-6 in any case";
    desk.shell(&field(&report, "rerun"))
        .code(1)
        .stdout(predicates::str::contains(rules));
    for flags in [
        ["--tolerance=-1", "--json"],
        ["--ignore-case", "--compare=lines"],
    ] {
        desk.judge(&[&flags[..], &["--", "cat"]].concat()).code(2);
    }
}

#[test]
fn both_carets_and_the_place_are_on_the_line_whose_padding_is_wrong() {
    let desk = Desk::with_case("     *     \n    * *    \n", "     *\n    * *\n");
    let report = desk.text(&["--", "cat"]);
    crate::assert_has(&report, &["on 1: line 1, column 7"]);
    assert_eq!(
        report.lines().filter(|line| line.contains('^')).count(),
        1,
        "{report}"
    );
}
