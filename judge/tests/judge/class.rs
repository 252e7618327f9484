//! Many files at once, as a tutor judges them.

use crate::{Desk, assert_has, eventually, has, prints, send, stdout};
use predicates::str::contains;
use serde_json::{Value, json};
use std::process::Stdio;

/// The rows of a CSV file that starts with a BOM, each with these columns.
pub fn cells(csv: &str, columns: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.strip_prefix('\u{feff}').unwrap().as_bytes());
    let header = reader.headers().unwrap().clone();
    let places = Vec::from_iter(
        columns
            .iter()
            .map(|name| header.iter().position(|own| own == *name).unwrap()),
    );
    let pick = |row: csv::StringRecord| Vec::from_iter(places.iter().map(|&at| &row[at])).join("|");
    reader.records().map(|row| pick(row.unwrap())).collect()
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_folder_of_files_becomes_a_spreadsheet() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("1", "1");
    desk.write("p/2.in", "2").write("p/2.out", "2");
    let files = [
        ("김, \"별\".py", "print(input())"),
        ("a/Main.py", "print(1)"),
        ("b/Main.py", "print(input() + '!')"),
        ("=1+1.py", "\nraise Exception('=cmd')"),
        ("broken.py", "print("),
        ("notes.hwp", ""),
    ];
    let mut args = vec!["--csv=p/marks.csv", "--junit=marks.xml", "gone.py"];
    for (name, source) in files {
        desk.write(name, source);
        args.push(name);
    }
    let report = stdout(
        &desk
            .judge(&args)
            .code(2)
            .stderr(contains("notes.hwp: cannot tell the language")),
    );
    assert_has(
        &report,
        &[
            "p (2s, 256MB, boj)\n  Python gets 8s, 544MB\n",
            "a/Main.py    WA          1/2  2 ",
            "1 of 7 files accepted, 2 WA, 1 RE, 1 CE, 2 not judged",
        ],
    );
    let csv = desk.read("p/marks.csv");
    assert_eq!(
        cells(
            &csv,
            &[
                "source",
                "language",
                "verdict",
                "passed",
                "cases",
                "first_failure"
            ]
        ),
        [
            "gone.py||not judged|||",
            "김, \"별\".py|Python|AC|2|2|",
            "a/Main.py|Python|WA|1|2|2",
            "b/Main.py|Python|WA|0|2|1",
            "'=1+1.py|Python|RE|0|2|1",
            "broken.py|Python|CE|0|2|",
            "notes.hwp||not judged|||"
        ]
    );
    assert_eq!(cells(&csv, &["reason"])[4], "line 2: Exception: =cmd");
    let outputs = cells(&csv, &["output"]);
    assert_eq!(
        [desk.read(&outputs[2]), desk.read(&outputs[3])],
        ["1\n", "1!\n"]
    );
    assert_has(
        &desk.read("marks.xml"),
        &[
            "<testsuite name=\"p: b/Main.py\"",
            "classname=\"p: b/Main_py\"",
            "skipped=\"0\" time=\"",
            "<property name=\"language\" value=\"Python\"/>",
        ],
    );

    args.push("--json");
    let json: Value = serde_json::from_str(&desk.text(&args)).unwrap();
    let broken = &json["problems"][4];
    assert_eq!(
        json!([
            broken["source"],
            broken["language"],
            json["errors"][1]["source"]
        ]),
        json!(["broken.py", "Python", "notes.hwp"])
    );
    assert!(!json.to_string().contains("marks.csv"), "{json}");
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_spreadsheet_gives_memory_in_kilobytes() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "ok");
    desk.write("a.py", "held = b'x' * (64 * 1024 * 1024)\nprint('ok')");
    desk.judge(&["a.py", "--time=20s", "--csv=marks.csv"])
        .success();
    let kilobytes: u64 = cells(&desk.read("marks.csv"), &["memory_kb"])[0]
        .parse()
        .unwrap();
    // The 64 MB that the program holds, and Python itself.
    assert!((64 * 1024..128 * 1024).contains(&kilobytes), "{kilobytes}");
}

#[test]
fn a_cell_that_a_spreadsheet_would_take_for_a_formula_gets_an_apostrophe() {
    for (case_name, cell) in [
        ("=1", "'=1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@1", "'@1"),
        (" =1", "' =1"),
        ("1+1", "1+1"),
    ] {
        let desk = Desk::empty();
        desk.write(&format!("p/{case_name}.in"), "")
            .write(&format!("p/{case_name}.out"), "ok");
        desk.judge(&["--csv=marks.csv", "--", "true"]).code(1);
        assert_eq!(cells(&desk.read("marks.csv"), &["first_failure"]), [cell]);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn builds_run_side_by_side_and_a_checker_is_built_once() {
    let desk = Desk::with_case("", "ok").uncontained();
    let log = desk.path("log").display().to_string();
    // Each solution's build waits for the other's.
    let meet = format!(
        "cat Main.c >> '{log}'; while grep -q one Main.c && [ $(grep -c one '{log}') != 2 ]; do sleep 0.01; done"
    );
    desk.tool("gcc", &format!("[ $1 = --version ] && exit; {meet}\nprintf '#!/bin/sh\\n[ $# = 0 ] && echo ok || cmp -s $2 $3' > Main; chmod +x Main"));
    desk.write("a.c", "one a\n")
        .write("b.c", "one b\n")
        .write("check.c", "checker\n");
    desk.judge(&["a.c", "b.c", "--jobs=2", "--checker=check.c"])
        .success();
    assert_eq!(desk.read("log").matches("checker").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore)]
fn ctrl_c_prints_what_is_finished() {
    let desk = Desk::with_case("", "ok");
    let sleeper = format!(
        "fn main() {{ std::fs::write({:?}, \"\").unwrap(); loop {{ std::thread::park() }} }}",
        desk.path("started")
    );
    desk.write("a.rs", prints("ok"))
        .write("b.rs", sleeper)
        .write("c.rs", prints("ok"));
    let mut judge = desk.process(&[
        "a.rs",
        "b.rs",
        "c.rs",
        "--jobs=1",
        "--time=100s",
        "--no-contain",
        "--csv=marks.csv",
    ]);
    let judge = judge.stdout(Stdio::piped()).spawn().unwrap();
    eventually("the second to start", || desk.path("started").exists());
    send(2, &judge);
    let output = judge.wait_with_output().unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        &["1 of 3 files accepted, 2 not judged"],
    );
    assert_eq!(
        cells(&desk.read("marks.csv"), &["verdict", "reason"]),
        ["AC|", "not judged|interrupted", "not judged|interrupted"]
    );
    assert_eq!((output.status.code(), desk.temporary_files()), (None, 0));
}

#[test]
#[cfg_attr(windows, ignore)]
fn without_dir_the_files_must_share_their_cases_and_no_report_overwrites_one() {
    let desk = Desk::with_case("", "ok");
    desk.write("p/a.rs", prints("ok"))
        .write("p/b.rs", prints("ok"))
        .write("q/c.rs", "");
    desk.run(&["p/a.rs", "p/b.rs"])
        .success()
        .stdout(contains("2 of 2 files"));
    desk.run(&["p/a.rs", "q/c.rs"])
        .code(2)
        .stderr(contains("different cases"));
    desk.judge(&["--csv", "p/a.rs", "p/b.rs"])
        .code(2)
        .stderr(contains("would be overwritten"));
    desk.judge(&["p/a.rs", "p/b.rs", "--case=9"])
        .code(2)
        .stderr(contains("no case matches"));
}

#[test]
fn a_report_replaces_no_other_file_and_a_row_says_when_it_is_not_the_whole_story() {
    let desk = Desk::with_case("", "ok");
    desk.write("p/2.in", "")
        .write("p/2.out", "no")
        .write("a.hwp", "mine")
        .write("marks.csv", "old");
    for flag in ["--csv=a.hwp", "--csv=p/2.out", "--junit=p/2.out"] {
        desk.judge(&[flag, "--", "true"])
            .code(2)
            .stderr(contains("would be overwritten"));
    }
    desk.run(&["typo", "a.py", "b.py", "--csv=marks.csv"])
        .code(2);
    assert_eq!(
        ["a.hwp", "p/2.out", "marks.csv"].map(|file| desk.read(file)),
        ["mine", "no", "old"]
    );
    if has("python3") {
        desk.write("a.py", "print('no')")
            .write("two/main.py", "")
            .write("two/main.c", "int main() {}");
        assert_has(
            &desk.text(&["a.py", "two", "--fail-fast"]),
            &["--fail-fast stopped", "does not show which of its sources"],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn students_names_in_cp949_are_decoded() {
    use std::os::unix::ffi::OsStrExt;
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "3");
    let mut judge = desk.command(&["p", "--csv=marks.csv"]);
    for (name, source) in [
        ("김철수", "print(3)"),
        ("이영희", "1 / 0"),
        ("박민수", "print("),
    ] {
        let (name, ..) = encoding_rs::EUC_KR.encode(name);
        let file = [b"./", &name[..], b".py"].concat();
        let file = std::ffi::OsStr::from_bytes(&file);
        std::fs::write(desk.path("").join(file), source).unwrap();
        judge.arg(file);
    }
    let report = stdout(&judge.assert().code(1));
    let csv = desk.read("marks.csv");
    assert_eq!(
        cells(&csv, &["source", "verdict"]),
        ["./김철수.py|AC", "./이영희.py|RE", "./박민수.py|CE"]
    );
    assert!(
        !(report.clone() + &csv).contains('\u{fffd}'),
        "{report}{csv}"
    );
}

#[test]
fn the_outputs_that_a_csv_names_outlive_the_cache() {
    if has("python3") {
        let desk = Desk::with_case("", "3");
        desk.write("a/in.py", "print(4)")
            .write("b/in.py", "print(5)");
        for _ in 0..2 {
            desk.judge(&["a/in.py", "b/in.py", "--csv=p/marks.csv"])
                .code(1);
        }
        std::fs::remove_dir_all(desk.path("cache")).unwrap();
        let files = cells(&desk.read("p/marks.csv"), &["output"]);
        assert_eq!([desk.read(&files[0]), desk.read(&files[1])], ["4\n", "5\n"]);
        assert_eq!(desk.list("p/marks_outputs").len(), 2);
        assert_eq!(desk.noted(&["--", "echo", "3"]), "AC");
    }
}

#[test]
fn a_report_replaces_nothing_but_a_report_of_its_kind() {
    let desk = Desk::with_case("x", "x");
    for (name, content) in [
        ("p/problem.toml", "time = '1s'"),
        ("roster.csv", "name,number"),
        ("pom.xml", "<?xml version=\"1.0\"?><project/>"),
        ("notes", "hello"),
    ] {
        for flag in ["--csv", "--junit"] {
            desk.write(name, content)
                .judge(&[flag, name, "--", "cat"])
                .code(2)
                .stderr(contains("has other text than the judge wrote"));
            assert_eq!(desk.read(name), content);
        }
    }
    for _ in 0..2 {
        desk.judge(&["--csv=a", "--junit=b", "--", "cat"]).success();
    }
    desk.judge(&["--csv=b", "--", "cat"]).code(2);
    desk.judge(&["--csv=c", "--junit=c", "--", "cat"]).code(2);
}

#[test]
fn a_students_folder_starts_where_it_shows_and_the_row_names_that_file() {
    if !has("python3") || !has("gcc") {
        return;
    }
    let (right, wrong) = ("print(3)", "if __name__ == '__main__': print(55)");
    let c =
        |printed: &str| format!("#include <stdio.h>\nint main(void) {{ puts(\"{printed}\"); }}");
    for (files, start) in [
        ([("p.py", right), ("fib.py", wrong)], Some("p.py")),
        ([("P.py", right), ("main.py", wrong)], Some("P.py")),
        ([("p.c", &c("3")), ("fib.c", &c("55"))], Some("p.c")),
        ([("p.py", right), ("fib.c", &c("55"))], Some("p.py")),
        (
            [("hw.py", "import p\nprint(p.SUM)"), ("p.py", "SUM = 3")],
            Some("hw.py"),
        ),
        (
            [
                ("main.py", right),
                ("old.py", "# import this in main\nprint(4)"),
            ],
            Some("main.py"),
        ),
        (
            [("p.py", right), ("test_p.py", "import p\nprint('ok')")],
            Some("p.py"),
        ),
        (
            [
                ("main.py", "if __name__ == '__main__': print(3)"),
                ("try.py", "import main"),
            ],
            Some("main.py"),
        ),
        ([("fib.py", right), ("notes.md", "")], Some("fib.py")),
        ([("sum.py", right), ("fib.py", wrong)], None),
    ] {
        let desk = Desk::with_case("", "3");
        for (name, text) in files {
            desk.write(&format!("kim/{name}"), text);
        }
        match start {
            Some(name) => assert_eq!(
                desk.noted(&["kim"]),
                crate::native(&format!("AC\nthe program is kim/{name}"))
            ),
            None => assert_has(
                &crate::stderr(&desk.judge(&["kim"]).code(2)),
                &["kim/fib.py or kim/sum.py"],
            ),
        }
    }
}

#[test]
fn a_row_keeps_the_cause_the_trace_and_the_line_of_a_syntax_error() {
    if has("python3") {
        let desk = Desk::with_case("1 2\n", "3\n");
        desk.write(
            "prompt.py",
            "print(sum(map(int, input('Numbers: ').split())))",
        )
        .write("crash.py", "print(int(input()))")
        .write("syntax.py", "a = 1\nif a\n    print(3)");
        let table = desk.text(&["prompt.py", "crash.py", "syntax.py", "--csv=m.csv"]);
        for text in [table, desk.read("m.csv")] {
            assert_has(&text, &["The prompt of input(...)", "line 2: SyntaxError"]);
        }
        assert!(
            desk.problem(&["prompt.py"])["cause"]
                .as_str()
                .unwrap()
                .starts_with("The prompt of")
        );
        let logs = desk.list("m_outputs");
        assert_has(
            &desk.read(&format!("m_outputs/{}", logs[0])),
            &["ValueError"],
        );
    }
}
