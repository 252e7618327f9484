//! Reports in an editor, and on a small screen.

use crate::{Desk, assert_has, eventually, has, stdout};
use regex::Regex;
use serde_json::Value;
use std::fs::File;
use std::process::Stdio;
use unicode_width::UnicodeWidthStr;

/// The file, the line and the severity of each line of `report` that the manual's `tasks.json` would find.
fn problems(report: &str) -> Vec<String> {
    let tasks: Value = serde_json::from_str(&crate::manual::example("editors.md", "json")).unwrap();
    let pattern = &tasks["tasks"][0]["problemMatcher"]["pattern"];
    let regex = Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
    let describe = |found: regex::Captures| {
        let group = |key: &str| found[pattern[key].as_u64().unwrap() as usize].to_owned();
        format!(
            "{} {} {} {:.12}",
            group("file"),
            group("line"),
            group("severity"),
            group("message")
        )
    };
    report
        .lines()
        .filter_map(|line| regex.captures(line))
        .map(describe)
        .collect()
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_manuals_pattern_finds_each_crash_finding_warning_and_compile_error() {
    if !has("g++") || !has("python3") {
        return;
    }
    let desk = Desk::with_case("0", "1");
    let cpp = |body: &str| {
        format!(
            "#include <cstdio>\n#include \"lib/x.hpp\"\nint main() {{ int n; scanf(\"%d\", &n);\n{body}\n}}"
        )
    };
    desk.write("lib/x.hpp", "\nint at(int *volatile p) { return *p; }");
    let found = |file: &str, source: &str, flags: &[&str]| {
        problems(&desk.write(file, source).text(&[&[file], flags].concat()))
    };
    assert_eq!(
        found("내 a.py", "\nprint(1 // int(input()))", &[]),
        ["내 a.py 2 error ZeroDivision"]
    );
    assert_eq!(
        found("a.cpp", &cpp("return at((int *)(long)n);"), &[]),
        ["lib/x.hpp 2 error a null point"]
    );
    assert_eq!(
        found(
            "a.cpp",
            &cpp("return n + 2147483647 + 1 + n == 5;"),
            &["--debug"]
        ),
        ["a.cpp 4 error a signed int"]
    );
    assert_eq!(found("a.cpp", &cpp("printf(\"%d\", 1LL);"), &[]).len(), 1);
    assert_has(
        &found("a.cpp", &cpp("printf(\"%d\", 1LL);"), &[])[0],
        &["a.cpp 4 warning format"],
    );
    assert_has(
        &found("a.cpp", &cpp("return x;"), &[])[0],
        &["a.cpp 4 error "],
    );

    desk.write("a.cpp", cpp("printf(\"%d\", 1LL);"))
        .write("b.py", "print(1)");
    assert_has(
        &problems(&desk.text(&["a.cpp", "b.py"]))[0],
        &["a.cpp 4 warning"],
    );
    let run = desk.command(&["run", "a.cpp"]).write_stdin("0").assert();
    assert_has(
        &problems(&String::from_utf8_lossy(&run.get_output().stderr))[0],
        &["a.cpp 4 warning"],
    );
}

#[test]
fn every_kind_of_report_fits_80_columns_but_for_its_paths() {
    if !has("python3") {
        return;
    }
    let long = "별 word ".repeat(30);
    let desk = Desk::with_case(format!("{long}\n").repeat(12), &long);
    desk.write(
        "p/problem.toml",
        format!("title = '{long}'\nurl = 'https://atcoder.jp/a'"),
    )
    .write(
        "wrong.py",
        format!("import sys\nprint('{long}', file=sys.stderr)\nprint('x' * 300)"),
    )
    .write("crash.py", format!("raise ValueError('{long}')"))
    .write("broken.py", format!("print('{long}'"))
    .write("check.py", format!("import sys\nsys.exit('{long}')"))
    .write("right.py", "print(input())")
    .write("empty/problem.toml", "");
    for args in [
        &["p", "wrong.py"][..],
        &["p", "wrong.py", "--debug"],
        &["p", "crash.py"],
        &["p", "broken.py"],
        &["p", "right.py"],
        &["p", "right.py", "--checker", "check.py"],
        &["p", "wrong.py", "crash.py", "broken.py", "right.py"],
        &["stress", "empty", "crash.py", "--shape", "n=1..9"],
    ] {
        let report = stdout(&desk.run(args));
        for line in report.lines() {
            let is_path = |word: &&str| word.contains(['/', '\\']) || word.contains(".py:");
            let rest = Vec::from_iter(line.split(' ').filter(|word| !is_path(word))).join(" ");
            assert!(rest.width() <= 80, "{line}\nin:\n{report}");
        }
        assert!(report.lines().count() > 4, "{args:?}: {report}");
    }
}

#[test]
fn with_watch_the_failure_and_the_summary_are_in_the_last_24_rows() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    for case in 0..30 {
        desk.write(&format!("p/{case}.in"), "1\n".repeat(20))
            .write(&format!("p/{case}.out"), "1\n".repeat(20));
    }
    desk.write(
        "a.py",
        "import sys\nprint('said\\n' * 20, file=sys.stderr)\nprint('1\\n' * 9 + '2\\n' * 11)",
    );
    let log = File::create(desk.path("log")).unwrap();
    let mut judge = desk.process(&["a.py", "--watch"]);
    let mut judge = judge
        .stdin(Stdio::null())
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    eventually("a round", || desk.read("log").contains("Watching"));
    judge.kill().unwrap();
    judge.wait().unwrap();
    let log = desk.read("log");
    // The cursor is in the 24th.
    let screen = Vec::from_iter(log.lines().rev().take(23)).join("\n");
    assert_has(
        &screen,
        &[
            "WA, wrong answer on 0: line 10",
            "10 |2",
            "0 of 30 cases accepted",
            "rerun     stars-judge p a.py --case 0",
            "more lines, which judging without",
        ],
    );
    assert!(!screen.contains("expected  p"), "{screen}");
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_compile_error_in_any_language_has_a_line_for_editors() {
    let desk = Desk::with_case("", "");
    for (tool, file, source, what) in [
        ("python3", "a.py", "\nprint(1", "SyntaxError"),
        ("node", "a.js", "\nlet = = 1;", "SyntaxError"),
        (
            "rustc",
            "a.rs",
            "use std::fs;\nfn main() { x; }",
            "cannot find value",
        ),
        ("go", "a.go", "package main\nfunc main() { x }", "undefined"),
        (
            "mcs",
            "a.cs",
            "class A {\nstatic void Main() { x(); } }",
            "The name",
        ),
        (
            "javac",
            "a.java",
            "class Main {\nint x = ; }",
            "illegal start",
        ),
    ] {
        if crate::has(tool) {
            let report = desk.write(file, source).text(&[file]);
            assert_eq!(
                report
                    .matches(&format!("\n{file}:2: error: {what}"))
                    .count(),
                1,
                "{report}"
            );
        }
    }
}
