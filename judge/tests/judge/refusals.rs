//! Where any verdict could be wrong there is none, and the error has the line that settles it.

use crate::packages::kattis;
use crate::{Desk, assert_has, has, stderr, stdout};
use serde_json::Value;

const CAT: [&str; 2] = ["--", "cat"];

impl Desk {
    /// Checks that judging is refused under `code`, with no verdict, and returns the error.
    #[track_caller]
    pub fn refused(&self, code: &str, args: &[&str]) -> String {
        let run = self.judge(&[&["--json"], args].concat()).code(2);
        let document: Value = serde_json::from_str(&stdout(&run)).unwrap();
        assert_eq!(document["errors"][0]["code"], code, "{document}");
        assert!(document["problems"][0].is_null(), "{document}");
        stderr(&run)
    }
}

#[test]
fn a_file_with_rules_that_nothing_follows_is_refused_until_it_is_ignored() {
    for (file, text, code) in [
        ("checker.py", "", "unused-checker"),
        ("check.py", "sys.argv", "unused-checker"),
        ("SPJ.cpp", "", "unused-checker"),
        ("checker/main.c", "", "unused-checker"),
        ("interactor.py", "", "unused-interactor"),
        ("init.yml", "", "foreign-settings"),
        ("config.yaml", "time: 1s", "foreign-settings"),
    ] {
        let desk = Desk::with_case("x", "x");
        let error = desk.write(&format!("p/{file}"), text).refused(code, &CAT);
        assert_eq!(desk.noted(&["--ignore", file, "--", "cat"]), "AC");
        assert_eq!(desk.take_advice(&error).noted(&CAT), "AC");
    }
}

#[test]
fn a_file_that_only_has_such_a_name_is_not() {
    for file in [
        "check.sh",
        "check.py",
        "check.bat",
        "class/check.py",
        "config.yaml",
        "old/init.yml",
        "old/problem.toml",
    ] {
        let desk = Desk::with_case("x", "x");
        assert_eq!(
            desk.write(&format!("p/{file}"), "").noted(&CAT),
            "AC",
            "{file}"
        );
    }
}

#[test]
fn saying_how_to_judge_settles_an_unused_checker_and_other_settings() {
    let desk = Desk::with_case("x", "x");
    let error = desk
        .write("p/checker.py", "")
        .refused("unused-checker", &CAT);
    assert_has(&error, &["put checker = \"checker.py\" in problem.toml"]);
    assert_eq!(desk.noted(&["--compare=exact", "--", "cat"]), "AC");
    desk.write("p/init.yml", "").refused(
        "foreign-settings",
        &["--compare=exact", "--time=1s", "--", "cat"],
    );
    desk.write("p/problem.toml", "time = '9s'\ncompare = 'exact'");
    assert_eq!(desk.noted(&CAT), "AC");
}

#[test]
fn a_gap_in_a_package_is_refused_until_a_flag_fills_it() {
    let timed = "limits: {time_limit: 9}\n";
    for (settings, file, code, flag) in [
        ("validaton: custom", "x", "unknown-keys", "--compare=tokens"),
        (
            "validation_flags: float_tolerance 1e-6",
            "x",
            "unknown-keys",
            "--tolerance=1e-6",
        ),
        ("Memory-Limit: 5", "x", "unknown-keys", "--memory=99MB"),
        ("timelimit: 5", "x", "unknown-keys", "--time=5s"),
        (
            "validator_flags: float_tolerance 1e6",
            "x",
            "large-tolerance",
            "--tolerance=1e-6",
        ),
        (
            "",
            "output_validators/v.py",
            "unused-validator",
            "--compare=tokens",
        ),
        (
            "",
            "domjudge-problem.ini",
            "foreign-settings",
            "--tolerance=1e-6",
        ),
    ] {
        let desk = kattis(&format!("{timed}{settings}"), "1", "1");
        let error = desk
            .write(&format!("p/{file}"), "special_compare='float'")
            .refused(code, &CAT);
        assert_has(&error, &[flag.split('=').next().unwrap()]);
        assert_eq!(desk.noted(&[flag, "--", "cat"]), "AC");
    }
    let noted = kattis(&format!("{timed}difficulty: 3\nnames: x"), "1", "1").noted(&CAT);
    assert_has(&noted, &["AC\n", "had no effect: difficulty, names"]);
}

#[test]
fn a_folder_of_several_problems_is_not_one() {
    let two = |folders: [&str; 2], file: &str| {
        let desk = Desk::empty();
        for folder in folders {
            desk.write(&format!("p/{folder}/1.in"), "x")
                .write(&format!("p/{folder}/1.out"), "x");
        }
        desk.write(file, "");
        desk
    };
    let error = two(["sum", "product"], "p/sum/problem.toml").refused("unread-settings", &CAT);
    assert_has(
        &error,
        &["p/sum/problem.toml", "name one problem's folder as DIR"],
    );
    two(["sum", "product"], "sum.py").refused("several-problems", &["sum.py"]);
    for (folders, file) in [
        (["sum", "."], "p/sum.py"),
        (["a", "b"], "p/b/main.c"),
        (["2447", "2448"], "memo"),
    ] {
        let desk = two(folders, file);
        desk.refused("several-problems", &CAT);
        assert_eq!(desk.write("p/problem.toml", "").noted(&CAT), "AC");
    }
    for (folders, file) in [
        (["small", "tricky"], "p/tricky/gen.py"),
        (["1", "subtask2"], "p/subtask2/slow.py"),
        (["test", "."], "p/test.py"),
    ] {
        assert_eq!(two(folders, file).noted(&CAT), "AC", "{folders:?}");
    }
}

#[test]
fn a_part_of_a_package_is_not_judged_without_its_rules() {
    let desk = kattis("", "1", "1");
    let error = stderr(&desk.run(&["p/data/secret", "--", "cat"]).code(2));
    assert_has(&error, &["a part of a package", "problem.yaml"]);
    assert!(!error.contains(r"\\?\"), "{error}");
    desk.write("p/data/secret/problem.toml", "")
        .run(&["p/data/secret", "--", "cat"])
        .code(0);
}

#[test]
fn a_checker_that_accepts_anything_gives_no_student_a_verdict() {
    if has("python3") {
        let desk = Desk::with_case("1 2", "3");
        desk.write("any.py", "");
        for name in ["a.py", "b.py", "c.py"] {
            desk.write(name, "print(999)");
        }
        desk.refused(
            "checker-accepts-nonsense",
            &["--checker=any.py", "a.py", "b.py", "c.py"],
        );
    }
}

#[test]
fn a_checker_that_reads_the_answer_proves_nothing_where_there_is_none() {
    if has("python3") {
        let desk = Desk::with_case("x", "x");
        let checker = "import sys\nout, answer = (open(f).read() for f in sys.argv[2:])\nsys.exit(not out.startswith(answer))";
        desk.write("prefix.py", checker)
            .write("p/1a.in", "y")
            .write("p/2.in", "x")
            .write("p/2.out", "x");
        desk.refused(
            "checker-accepts-nonsense",
            &["--checker=prefix.py", "--", "cat"],
        );
    }
}

#[test]
fn a_generator_must_follow_its_seed() {
    if has("python3") {
        let desk = Desk::with_case("1", "1").uncontained();
        let calls = desk.path("calls");
        // The second stands for one that is seeded by the clock: its input changes now and then, whatever the seed.
        let slowly = format!("f = open({calls:?}, 'a'); f.write('x'); print(f.tell() // 20)");
        for (generator, status) in [
            ("print(7)", 2),
            (&slowly, 2),
            ("import sys; print(int(sys.argv[1]) % 2)", 0),
        ] {
            desk.write("p/gen.py", generator).write("a.py", "");
            let run = desk
                .run(&["stress", "p", "a.py", "--runs=30", "--ignore=1"])
                .code(status);
            assert_eq!(
                stderr(&run).contains("ignores its seed"),
                status == 2,
                "{generator}"
            );
        }
    }
}

#[test]
fn a_refusal_leaves_no_earlier_ac_in_the_marks() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        let args = ["a.py", "b.py", "--csv=marks.csv"];
        desk.write("a.py", "")
            .write("b.py", "")
            .judge(&args)
            .success();
        desk.write("p/checker.py", "").judge(&args).code(2);
        assert_eq!(
            crate::class::cells(&desk.read("marks.csv"), &["source", "verdict"]),
            ["a.py|not judged", "b.py|not judged"]
        );
    }
}
