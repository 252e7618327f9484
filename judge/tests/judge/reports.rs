//! What a person, or a program, reads afterwards.

use crate::whitespace::triangle;
use crate::{Desk, field};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

/// The explanation of the first failure, without times or paths.
fn detail(expected: &str, actual: impl AsRef<[u8]>) -> String {
    let report = Desk::with_case("", expected)
        .write("actual", actual)
        .text(&["--", "cat", "actual"]);
    let lines = report
        .lines()
        .skip(3)
        .take_while(|line| !line.starts_with("  input"));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_wrong_cell_is_marked_in_both_outputs() {
    insta::assert_snapshot!(detail(
        &triangle(12),
        triangle(11).replace("*     *", "*      ")
    ));
}

#[test]
fn missing_padding_is_named() {
    insta::assert_snapshot!(detail(&triangle(12), triangle(0)));
}

#[test]
fn odd_bytes_are_made_visible() {
    insta::assert_snapshot!(detail("가나 다\n", b"\xea\xb0\x80\xff\t\x1b\xc2\xa0\r"));
}

#[test]
fn a_long_line_is_shown_from_just_before_its_wrong_cell() {
    let line = "0123456789".repeat(10);
    let (expected, actual) = (
        format!("a\n\n{line}\nb\n"),
        format!("a\n\n{line:.70}#{}\nb", &line[71..]),
    );
    insta::assert_snapshot!(detail(&expected, actual));
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_long_compiler_message_is_cut_and_kept_whole() {
    let desk = Desk::with_case("", "");
    for lines in [20, 25] {
        desk.tool(
            "gcc",
            &format!("grep -q bad Main.c || exit 0; seq {lines}; exit 1"),
        );
        let report = desk.write("a.c", "bad").text(&["a.c"]);
        assert_eq!(report.contains("all of it"), lines > 20, "{report}");
        if lines > 20 {
            assert!(report.contains("\n20\n... and 5 more lines"), "{report}");
            assert_eq!(desk.read(&field(&report, "all of it")).lines().count(), 25);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn common_causes_are_put_in_words() {
    let expected = triangle(12);
    for (actual, cause) in [
        (format!("\n{expected}"), "leading blank line"),
        (triangle(14), "right padding is too long"),
        (expected.trim_start().into(), "leading spaces differ"),
        (expected[..30].into(), "cut short"),
        (format!("{expected}done"), "goes on after"),
        (expected.replace(' ', "\0"), "NUL bytes"),
        (format!("\u{feff}{expected}"), "byte order mark"),
        (String::new(), "printed nothing"),
    ] {
        let detail = detail(&expected, actual);
        assert!(detail.contains(cause), "{cause}:\n{detail}");
    }
    assert!(!detail(&expected, expected.replacen('*', " ", 1)).contains("blank line"));
    let desk = Desk::with_case("", "1");
    desk.judge(&["--", "sh", "-c", "echo 1 >&2"])
        .stdout(contains("went to standard error"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn one_wrong_cell_in_a_huge_output_is_one_screen_with_a_kept_output_and_a_rerun() {
    let expected = format!("{}\n", "* ".repeat(3000)).repeat(3000);
    let mut actual = expected.clone().into_bytes();
    actual[6001 * 1999 + 4000] = b'#';
    let desk = Desk::with_case("", &expected);
    desk.write("p/it's 2.in", "")
        .write("p/it's 2.out", "2")
        .write("actual", &actual);
    let report = desk.text(&["--time=9s", "--", "cat", "actual"]);
    assert!(
        report.contains("WA, wrong answer on 1: line 2000, column 4001"),
        "{report}"
    );
    assert!(
        report.lines().count() <= 24 && report.matches("wrong answer").count() == 1,
        "{report}"
    );
    assert!(fs::read(desk.path(&field(&report, "actual"))).unwrap() == actual);
    assert_eq!(
        field(&report, "rerun"),
        "stars-judge p --time 9s --case 1 -- cat actual"
    );
    let report = desk.text(&["--case=it", "--", "true"]);
    assert_eq!(
        field(&report, "rerun"),
        r#"stars-judge p --case "it's 2" -- true"#
    );
}

const HOSTILE: &str = "\x1b[2J\x07\u{9b}\u{202e}\u{ffff}<&]]>\"";

fn hostile_desk() -> Desk {
    let desk = Desk::empty();
    desk.write(
        &format!("p/{HOSTILE}.in"),
        [HOSTILE.as_bytes(), b"\0\xff"].concat(),
    );
    desk.write(&format!("p/{HOSTILE}.out"), "1")
        .write("p/z.in", "")
        .write("p/z.out", "");
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn foreign_text_reaches_the_terminal_escaped() {
    let desk = hostile_desk();
    for format in ["--color=always", "--json"] {
        let report = desk.text(&[format, "--", "tee", "/dev/stderr"]);
        for raw in ["\x1b[2J", "\x07", "\0", "\u{9b}", "\u{202e}"] {
            assert!(!report.contains(raw), "{report:?}");
        }
    }
    assert_eq!(desk.names(&["--", "cat"]), [HOSTILE, "z"]);
    desk.write(&format!("p/{HOSTILE}2.in"), "");
    desk.judge(&["--color=always", "--case=*2", "--", "cat"])
        .code(2)
        .stderr(contains(r"\x1b[2J\x07"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn junit_stays_valid_xml_whatever_was_printed() {
    let desk = hostile_desk();
    let junit = |args: &[&str]| {
        desk.judge(&[&["--junit=out/report.xml"], args].concat())
            .failure();
        let xml = fs::read_to_string(desk.path("out/report.xml")).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let elements = document.descendants().filter(|node| node.is_element());
        elements
            .map(|node| node.tag_name().name())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        junit(&["--", "tee", "/dev/stderr"]),
        "testsuites testsuite testcase failure testcase"
    );
    desk.write("bad.rs", HOSTILE);
    assert_eq!(
        junit(&["bad.rs"]),
        "testsuites testsuite properties property property testcase failure"
    );
    assert_eq!(
        junit(&["--", HOSTILE]),
        "testsuites testsuite testcase error"
    );
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let desk = Desk::with_case("1", "1");
    desk.judge(&["--", "cat"])
        .stdout(contains("\x1b").not().and(contains("1 of 1 case accepted")));
    desk.judge(&["--color=always", "--", "cat"])
        .stdout(contains("\x1b[32mAC"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn json_has_the_promised_fields_even_when_nothing_could_be_judged() {
    let problem = Desk::with_case("1", "1").problem(&["--", "cat"]);
    let case = &problem["cases"][0];
    assert_eq!(
        (&problem["id"], &case["name"], &case["verdict"]),
        (&"p".into(), &"1".into(), &"AC".into())
    );
    assert!(
        ["cpu_ms", "wall_ms", "memory_kb"]
            .iter()
            .all(|field| case[field].as_f64().unwrap() > 0.0)
    );
    assert!(case.get("mismatch").unwrap().is_null());
    let broken: serde_json::Value =
        serde_json::from_str(&Desk::empty().text(&["--json", "--", "cat"])).unwrap();
    assert!(
        broken["errors"][0]["message"]
            .as_str()
            .unwrap()
            .contains("no cases")
    );
}

#[test]
fn a_reader_that_has_left_is_no_error_but_a_full_disk_is() {
    let desk = Desk::with_case("1", "1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = desk.process(&["--", "cat"]).stdout(writer).status();
    assert_eq!(status.unwrap().code(), Some(0));
    if cfg!(target_os = "linux") {
        desk.shell("stars-judge p -- cat >/dev/full")
            .code(2)
            .stderr(contains("cannot write to standard output"));
    }
}

#[test]
fn there_is_a_version_and_completions() {
    let judge = |args: &[&str]| Desk::empty().run(args).success();
    judge(&["--version"]).stdout(contains(env!("CARGO_PKG_VERSION")));
    judge(&["--completions", "zsh"]).stdout(contains("--fail-fast"));
}

#[test]
fn an_input_is_shown_with_its_last_spaces_and_a_mark_where_it_is_cut() {
    let shown = |input: &str| Desk::with_case(input, "1").text(&["--", "true"]);
    crate::assert_has(&shown("B  \n \n\n"), &["  | B··\n  | ·\n  |\n"]);
    let long = format!("{}\n123456789\n", "0".repeat(1020));
    crate::assert_has(&shown(&long), &["  | 123...\n"]);
}

#[test]
#[cfg(unix)]
fn the_rerun_line_works_for_a_source_whose_name_starts_with_a_dash() {
    if crate::has("python3") {
        let desk = Desk::empty();
        desk.write("p/1.in", "")
            .write("p/1.out", "3")
            .write("p/-a.py", "print(4)");
        let rerun = crate::field(
            &crate::stdout(&desk.shell("cd p; stars-judge").code(1)),
            "rerun",
        );
        desk.shell(&format!("cd p; {rerun}")).code(1);
    }
}
