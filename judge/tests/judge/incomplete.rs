//! A run with an open doubt is never AC, in any report. A student's everyday files raise no doubt.

use crate::packages::kattis;
use crate::zips::zip;
use crate::{Desk, assert_has, has, stderr, stdout};
use serde_json::{Value, json};

const CAT: [&str; 2] = ["--", "cat"];

impl Desk {
    /// Puts the line that an error offers, such as `ignore = ["a"]`, into `p/problem.toml`.
    pub fn take_advice(&self, error: &str) -> &Self {
        let (_, rest) = error.split_once("ignore = ").expect(error);
        let (patterns, _) = rest.split_once(" in problem.toml").unwrap();
        self.write("p/problem.toml", format!("ignore = {patterns}"))
    }
}

fn package() -> Desk {
    kattis("limits: {time_limit: 9}", "x", "x")
}

fn plain() -> Desk {
    Desk::with_case("x", "x")
}

/// A problem that `cat` passes, with more `files`.
fn with(desk: fn() -> Desk, files: &[&str]) -> Desk {
    let desk = desk();
    for file in files {
        desk.write(&format!("p/{file}"), "x");
    }
    desk
}

#[test]
fn no_report_says_ac_beside_a_doubt() {
    for (desk, code) in [
        (with(plain, &["2.in"]), "no-answer"),
        (with(plain, &["more.7z"]), "unopened-archive"),
        (with(plain, &["2.inp"]), "unused-files"),
        (with(plain, &["2.txt", "2.res"]), "unused-files"),
        (with(package, &["mine/1.in", "mine/1.out"]), "unused-files"),
    ] {
        let run = desk
            .judge(&["--json", "--csv=m.csv", "--junit=j.xml", "--", "cat"])
            .code(2);
        let document: Value = serde_json::from_str(&stdout(&run)).unwrap();
        let problem = &document["problems"][0];
        assert_eq!(
            json!([
                problem["verdict"],
                problem["diagnostics"][0]["code"],
                document["errors"][0]["code"]
            ]),
            json!(["ran", code, code])
        );
        assert_has(&desk.read("m.csv"), &[",ran,1,"]);
        assert_has(&desk.read("j.xml"), &["errors=\"1\""]);
        let table = stdout(&desk.judge(&CAT).code(2));
        assert_has(&table, &["1 of 1 case passed", "but the run is incomplete"]);
        assert!(!table.contains("accepted"), "{table}");
    }
}

#[test]
fn a_failure_stands_beside_a_doubt() {
    let noted = with(plain, &["more.7z"]).noted(&["--", "echo", "y"]);
    assert_has(&noted, &["WA\n", "any cases in p/more.7z went unjudged"]);
}

#[test]
fn the_line_that_a_doubt_offers_settles_it() {
    for desk in [
        with(plain, &["[old] 'a'.7z"]),
        with(plain, &["2.inp", "old/3.inp", "old/deep/4.sol"]),
        with(package, &["data/secret/g/2.ans", "figure.in"]),
    ] {
        let error = stderr(&desk.judge(&CAT).code(2));
        assert_eq!(desk.take_advice(&error).noted(&CAT), "AC", "{error}");
    }
}

#[test]
fn picking_cases_asks_about_those_alone() {
    assert_eq!(
        with(plain, &["2.in", "more.7z"]).noted(&["--case=1", "--", "cat"]),
        "AC"
    );
}

#[test]
fn a_problem_that_asks_only_for_limits_is_ran_and_no_error() {
    let desk = Desk::empty();
    desk.write("p/1.in", "x").write("p/1.any", "");
    desk.judge(&["--csv=m.csv", "--junit=j.xml", "--", "cat"])
        .code(0);
    assert_eq!(desk.noted(&CAT), "ran");
    assert_has(&desk.read("m.csv"), &[",ran,0,1,"]);
    assert_has(
        &desk.read("j.xml"),
        &["skipped=\"1\"", "<skipped type=\"ran\""],
    );
}

#[test]
fn a_class_counts_no_file_as_accepted_that_only_ran() {
    if has("python3") {
        for (marker, status) in [("2.any", 0), ("notes.md", 2)] {
            let desk = Desk::empty();
            desk.write("p/2.in", "x")
                .write(&format!("p/{marker}"), "")
                .write("a.py", "")
                .write("b.py", "");
            let table = stdout(&desk.judge(&["a.py", "b.py"]).code(status));
            assert_has(&table, &["a.py  ran", "0 of 2 files accepted, 2 ran"]);
        }
    }
}

#[test]
#[cfg(unix)]
fn no_bundle_is_written_beside_a_doubt() {
    if has("gcc") {
        let desk = with(plain, &["more.7z"]);
        desk.write(
            "a.c",
            "#include <stdio.h>\nint main(void) { puts(\"x\"); }\n",
        );
        assert_has(
            &stderr(&desk.run(&["bundle", "p", "a.c"]).code(2)),
            &["more.7z", "was not written"],
        );
        assert!(!desk.path("submit/a.c").exists());
        desk.run(&["bundle", "p", "a.c", "--ignore=more.7z"])
            .code(0);
    }
}

#[test]
fn a_search_is_only_ac_if_it_checked_answers() {
    if has("python3") {
        let desk = Desk::with_case("1", "1");
        desk.write("a.py", "print(input())");
        let verdict = |status| {
            let run = desk
                .run(&["stress", "p", "a.py", "--shape=n=1..3", "--json"])
                .code(status);
            serde_json::from_str::<Value>(&stdout(&run)).unwrap()["problems"][0]["verdict"].take()
        };
        assert_eq!(verdict(0), "ran");
        desk.write("p/brute.py", "print(input())");
        assert_eq!(verdict(0), "AC");
        desk.write("p/more.7z", "");
        assert_eq!(verdict(2), "ran");
    }
}

#[test]
fn a_students_everyday_files_get_no_word() {
    let desk = with(
        plain,
        &[
            "a.out",
            "nohup.out",
            "gmon.out",
            "result.out",
            "err.out",
            "out",
            "ans.txt",
            "my_output.txt",
            "1.my.out",
            "config.h.in",
            "build/CMakeFiles/x.out",
            "venv/lib/t.in",
            "test.txt",
            "test2.txt",
            "input.txt",
            "memo.txt",
            "memo1.txt",
            "메모.txt",
            "2026-03-01.txt",
            "what to put in it.txt",
            "run.log",
            "run.log.1",
            "run.err",
            "old.cpp.bak",
            "tasks.json",
            "1001",
            "hw.hwp",
            "old/a.py",
        ],
    );
    desk.write("p/1000.out", b"\x7fELF")
        .write("p/backup.zip", zip(&[("a.cpp", ""), ("a.out", "")]));
    assert_eq!(desk.noted(&CAT), "AC");
    assert_eq!(desk.names(&CAT), ["1"]);
    desk.judge(&CAT).stderr("");
    assert_eq!(with(plain, &["output.txt"]).noted(&CAT), "AC");
}

#[test]
fn a_zip_is_only_in_doubt_while_it_has_cases_that_the_folder_lacks() {
    for (answer, verdict) in [("x", "AC"), ("y", "ran")] {
        let desk = plain();
        desk.write(
            "p/tests.zip",
            zip(&[("t/1.in", "x"), ("t/1.out", answer), ("t/README.md", "")]),
        );
        assert_eq!(desk.verdict(&CAT), verdict);
    }
}

#[test]
fn a_package_is_incomplete_while_it_lacks_a_test_that_its_generators_list() {
    for (listed, present, missing) in [
        ("{big: gen 9, '1': {in: x}}", &["1", "other"][..], "big"),
        ("[big: gen 9, big: gen 8]", &["1-big"], "big"),
        (
            "[big: gen 9, big: gen 8, '': gen, ~: gen]",
            &["1-big", "2-big", "3", "4"],
            "",
        ),
        (
            "{random: {generate: gen, count: 3}}",
            &["random-1", "random-2"],
            "random",
        ),
        (
            "{random: {generate: gen, count: 2..=3}}",
            &["random-2", "random-3"],
            "",
        ),
        (
            "[small: {data: [a: gen]}, large: {data: {b: gen}}]",
            &["1-small/1-a"],
            "large/b",
        ),
    ] {
        let desk = package();
        desk.write(
            "p/generators/generators.yaml",
            format!("data: {{secret: {{data: {listed}}}, invalid_input: {{data: {{a: gen}}}}}}"),
        );
        for name in present {
            desk.write(&format!("p/data/secret/{name}.in"), "x")
                .write(&format!("p/data/secret/{name}.ans"), "x");
        }
        if !missing.is_empty() {
            let error = stderr(&desk.judge(&CAT).code(2));
            assert_has(
                &error,
                &[&format!(
                    "lacks 1 test that the judge cannot make: p/data/secret/{missing}\n"
                )],
            );
            desk.take_advice(&error);
        }
        assert_eq!(desk.noted(&CAT), "AC", "{listed}");
    }
}

#[test]
fn each_students_suite_has_the_doubt() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        desk.write("p/more.7z", "")
            .write("a.py", "")
            .write("b.py", "");
        desk.judge(&["a.py", "b.py", "--junit=j.xml"]).code(2);
        for name in ["a", "b"] {
            assert_has(
                &desk.read("j.xml"),
                &[&format!(
                    r#"name="p: {name}.py" tests="2" failures="0" errors="1""#
                )],
            );
        }
    }
}

#[test]
fn verify_proves_nothing_without_an_answer_and_its_marks_have_its_doubts() {
    if has("python3") {
        let desk = Desk::empty();
        desk.write("p/1.in", "")
            .write("p/1.any", "")
            .write("p/submissions/accepted/a.py", "");
        assert_has(
            &stderr(&desk.run(&["verify", "p"]).code(2)),
            &["no case has an expected output"],
        );
        desk.write("p/2.in", "")
            .write("p/2.out", "")
            .write("p/submissions/accepted/lib.h", "");
        desk.run(&["verify", "p"]).success();
        desk.write("p/submissions/odd/b.py", "");
        desk.run(&["verify", "p", "--csv=marks.csv"]).code(2);
        assert_eq!(
            crate::class::cells(&desk.read("marks.csv"), &["verdict"]),
            ["AC", "ran"]
        );
    }
}

#[test]
fn a_setters_raw_inputs_leave_no_doubt_but_a_whole_case_does() {
    assert_eq!(with(package, &["manual_data/big.in"]).verdict(&CAT), "AC");
    assert_eq!(
        with(package, &["more/1.in", "more/1.ans"]).verdict(&CAT),
        "ran"
    );
    assert_eq!(with(package, &["data/more/1.in"]).verdict(&CAT), "ran");
}
