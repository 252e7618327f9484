//! A day's practice on the community's problems: `new`, `run --case`, and a table that is easy to read.

use crate::testcase_ac::{PROBLEM, clone, wrong_on};
use crate::{Desk, assert_has, has, stderr, stdout, unwrapped, utf16};
use std::fs;

const TEMPLATE: &str = "config/stars-judge/templates/main.py";

fn library() -> Option<Desk> {
    has("python3")
        .then(|| clone("timeLimitMs: 1500\nmemoryLimitMb: 128").with_problems_in(&["clone"]))
}

#[test]
fn new_makes_a_source_and_shows_the_problem() {
    let Some(desk) = library() else { return };
    desk.write(
        &format!("{PROBLEM}/validator_n.cpp"),
        r#"const int MOST = 1000000000; int main() { inf.readInt(1, MOST, "N"); }"#,
    );
    let said = stdout(&desk.run(&["new", "1000", "--language", "python"]).success());
    insta::assert_snapshot!(said);
    assert_has(&desk.read("1000.py"), &["input = sys.stdin.readline"]);

    desk.write("1000.py", "mine");
    let again = stdout(&desk.run(&["new", "1000", "--language", "python"]).success());
    assert_has(&again, &["1000.py is there already"]);
    assert_eq!(desk.read("1000.py"), "mine");
}

#[test]
fn new_says_when_answers_cannot_be_checked_and_makes_nothing_for_no_problem() {
    let Some(desk) = library() else { return };
    fs::remove_file(desk.path(&format!("{PROBLEM}/correct_a.py"))).unwrap();
    let said = || unwrapped(&stdout(&desk.run(&["new", "1000"]).success()));
    assert_has(
        &said(),
        &[
            "checked on 1 case. On 53 more, only the limits",
            "Made 1000.cpp",
        ],
    );
    fs::remove_file(desk.path(&format!("{PROBLEM}/sample_1.out"))).unwrap();
    assert_has(&said(), &["Answers cannot be checked"]);
    assert_has(
        &stderr(&desk.run(&["new", "1001"]).code(2)),
        &["has no problem 1001"],
    );
    assert!(!desk.path("1001.cpp").exists());
}

#[test]
fn a_template_gets_the_title_as_text_however_it_was_saved() {
    let text = "# 별 @TITLE@ @URL@\nprint(f'{title}')\n";
    for template in [text.into(), utf16(text, u16::to_le_bytes)] {
        let desk = Desk::with_case("", "");
        desk.write(
            "p/problem.toml",
            "title = \"가\\nexit()\"\nurl = 'https://a.example/1'",
        )
        .write(TEMPLATE, template);
        let said = stdout(&desk.run(&["new", "p"]).success());
        assert_has(&said, &["Next: stars-judge p.py\n"]);
        assert_eq!(
            desk.read("p.py"),
            "# 별 가 exit() https://a.example/1\nprint(f'{title}')\n"
        );
    }
}

#[test]
fn run_takes_the_input_of_one_case_even_a_made_one() {
    let Some(desk) = library() else { return };
    desk.write("1000.py", "print('got', input())");
    let run = |case| desk.run(&["run", "1000.py", "--case", case]);
    assert_eq!(stdout(&run("sample_1").success()).trim(), "got 1");
    assert_eq!(stdout(&run("singlegen").success()).trim(), "got 1000000000");
    assert_has(
        &stderr(&run("_1").code(2)),
        &["--case picks 2 cases, such as sample_1 and additional_1"],
    );
    assert_has(&stderr(&run("9z").code(2)), &["no case matches"]);
}

#[test]
fn run_gives_a_case_as_the_file_that_the_problem_names_and_replaces_none() {
    if has("python3") {
        let desk = Desk::with_case("\u{feff}7\r\n", "8");
        desk.write(
            "p/problem.toml",
            "input-file = 'a.in'\noutput-file = 'a.out'",
        )
        .write("a.out", "mine");
        desk.write(
            "p.py",
            "open('a.out', 'w').write(str(open('a.in', 'rb').read()))",
        );
        assert_eq!(
            stdout(&desk.run(&["run", "p.py", "--case=1"]).success()),
            r"b'7\n'"
        );
        assert_eq!(desk.read("a.out"), "mine");
    }
}

#[test]
fn the_header_is_one_line_and_a_generators_passes_come_before_its_failures() {
    let Some(desk) = library() else { return };
    // The generator's first input fails, and its others pass.
    let report = stdout(
        &desk
            .write("1000.py", wrong_on(11))
            .run(&["1000.py"])
            .code(1),
    );
    let table = Vec::from_iter(
        report
            .lines()
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.contains("note")),
    );
    assert_eq!(
        table[0],
        "1000 두 배 (Python: 6.5s, 288MB, boj, community's tests)"
    );
    let names = Vec::from_iter(
        table[1..7]
            .iter()
            .map(|row| row.trim().split("  ").next().unwrap()),
    );
    assert_eq!(
        names,
        [
            "sample_1",
            "additional_1",
            "testcase_7",
            "generator_small.py, 3 cases",
            "generator_small/1",
            "singlegen_big"
        ]
    );
    assert!(!report.contains("includes the cases"), "{report}");
}
