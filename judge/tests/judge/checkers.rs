//! Checkers in both protocols.

use crate::{Desk, assert_has, has, prints};
use predicates::prelude::*;
use predicates::str::contains;

/// Ends as the output tells it to, once it has seen that its files are the right ones.
const OBEDIENT: &str = r#"
use std::{env, fs, io, process};
fn main() {
    let args: Vec<String> = env::args().collect();
    let read = |at: usize| fs::read_to_string(&args[at]).unwrap();
    let kattis = args[3].ends_with('/');
    let output = if kattis { io::read_to_string(io::stdin()).unwrap() } else { read(2) };
    assert_eq!([read(1), read(if kattis { 2 } else { 3 })], ["input\n", "answer\n"]);
    match kattis {
        true => fs::write(args[3].clone() + "judgemessage.txt", "my \x1b reason").unwrap(),
        false => eprintln!("my \x1b reason"),
    }
    match output.trim() {
        "hang" => std::thread::sleep(std::time::Duration::from_secs(50)),
        "slow" => std::thread::sleep(std::time::Duration::from_secs(11)),
        "abort" => process::abort(),
        status => process::exit(status.parse().unwrap()),
    }
}"#;

fn desk(settings: &str) -> Desk {
    let desk = Desk::with_case("input\r\n", "\u{feff}answer");
    desk.write("p/check.rs", OBEDIENT)
        .write("p/problem.toml", settings);
    desk
}

fn check(desk: &Desk, verdicts: &[(&str, &str)], failures: &[&str]) {
    for (status, verdict) in verdicts {
        let shown = contains(format!("1  {verdict}")).and(contains(r"my \x1b reason"));
        desk.judge(&["--", "echo", status])
            .code(i32::from(*verdict != "AC"))
            .stdout(shown);
    }
    for ending in failures {
        desk.judge(&["--", "echo", ending])
            .code(2)
            .stdout("")
            .stderr(contains("the checker p/check.rs failed on case 1"));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_testlib_checker_decides_by_its_exit_status() {
    let verdicts = [
        ("0", "AC"),
        ("1", "WA"),
        ("2", "PE"),
        ("4", "PE"),
        ("8", "PE"),
    ];
    check(
        &desk("checker = 'check.rs'\nchecker-protocol = 'testlib'"),
        &verdicts,
        &["3", "7", "42", "abort", "panic"],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_kattis_checker_decides_by_its_exit_status() {
    let desk = desk("checker = 'check.rs'\nchecker-protocol = 'kattis'");
    check(&desk, &[("42", "AC"), ("43", "WA")], &["0", "1", "abort"]);
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_checker_that_hangs_is_the_judges_failure_but_gets_the_solutions_time_if_that_is_longer() {
    let usual = desk("checker = 'check.rs'");
    let patient = desk("checker = 'check.rs'\nchecker-protocol = 'testlib'\ntime = '60s'");
    // Each waits for 10 s, so they wait together.
    std::thread::scope(|scope| {
        scope.spawn(|| check(&usual, &[], &["hang"]));
        assert_eq!(patient.verdict(&["--", "echo", "slow"]), "AC");
    });
}

#[test]
fn a_checker_that_is_missing_or_does_not_compile_is_the_judges_failure() {
    for name in ["gone.rs", "bad.rs"] {
        let desk = desk(&format!("checker = '{name}'"));
        desk.write("p/bad.rs", "fn")
            .judge(&["--", "cat"])
            .code(2)
            .stderr(contains("cannot build the checker"));
    }
}

#[test]
fn an_uncaught_exception_is_a_crash_although_its_status_is_a_verdict() {
    for (tool, file, source) in [
        ("python3", "check.py", "1 / 0"),
        (
            "python3",
            "check.py",
            "import threading; threading.Thread(target=lambda: 1 / 0).start()",
        ),
        ("node", "check.js", "null.x"),
        (
            "javac",
            "Check.java",
            "class Check { public static void main(String[] a) { a[9] = null; } }",
        ),
    ] {
        if has(tool) {
            let desk = desk(&format!("checker = '{file}'"));
            desk.write(&format!("p/{file}"), source)
                .judge(&["--", "cat"])
                .code(2)
                .stderr(contains("it crashed"));
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn headers_beside_a_checker_are_found_and_a_change_to_one_is_seen() {
    if has("g++") {
        let desk = desk(r"checker = 'my $tools#\check.cpp'");
        let dir = "p/my $tools#";
        desk.write(
            &format!("{dir}/check.cpp"),
            "#include <testlib.h>\n#include <cstdio>\nint main(int, char **a) { return STATUS || fgetc(fopen(a[2], \"r\")) != 'i'; }",
        );
        desk.write(&format!("{dir}/testlib.h"), "#include \"../상 태.h\"");
        for (status, verdict) in [(0, "AC"), (1, "WA")] {
            desk.write("p/상 태.h", format!("#define STATUS {status}"));
            assert_eq!(desk.verdict(&["--", "cat"]), verdict);
        }
    }
}

/// The output must be two numbers whose sum is the input.
const BAEKJOONS: &str = "import sys
words = open(sys.argv[3]).read().split()
assert len(words) == 2, 'two numbers, please'
sys.exit(sum(map(int, words)) != int(open(sys.argv[1]).read()))";

#[test]
fn a_baekjoon_checker_rejects_by_status_assertion_or_crash() {
    if has("python3") && has("gcc") {
        let desk = Desk::with_case("10", "4 6");
        let settings = |file| format!("checker = '{file}'\nchecker-protocol = 'boj'");
        desk.write("p/check.py", BAEKJOONS)
            .write("p/problem.toml", settings("check.py"));
        for (output, verdict) in [("1 9", "AC"), ("1 8", "WA"), ("", "WA"), ("a b", "WA")] {
            assert_eq!(desk.noted(&["--", "echo", output]), verdict, "{output}");
        }
        let case = &desk.problem(&["--", "true"])["cases"][0];
        assert_eq!(case["message"], "AssertionError: two numbers, please");
        desk.write("p/check.py", "mistyped")
            .judge(&["--", "true"])
            .code(2)
            .stderr(contains("NameError"));
        desk.write(
            "p/check.c",
            "#include <assert.h>\nint main() { assert(0); }",
        )
        .write("p/problem.toml", settings("check.c"));
        assert_eq!(desk.verdict(&["--", "true"]), "WA");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_checker_that_accepts_nonsense_gives_no_verdict() {
    if has("python3") {
        let desk = Desk::with_case("10", "4 6");
        desk.write("p/check.py", BAEKJOONS)
            .write("p/problem.toml", "checker = 'check.py'");
        let advice = || contains("checker-protocol = \"boj\"");
        desk.judge(&["--", "true"])
            .code(2)
            .stdout("")
            .stderr(advice());
        desk.write("p/gen.rs", prints("10"))
            .write("p/brute.py", "print(4, 6)")
            .write("p/a.py", "");
        desk.run(&["stress", "p/a.py", "--runs=1"])
            .code(2)
            .stderr(advice());
        let parses_answer = BAEKJOONS.replace(
            "words =",
            "list(map(int, open(sys.argv[2]).read().split()))\nwords =",
        );
        let zips = "import sys\nsys.exit(any(a != b for a, b in zip(*map(open, sys.argv[2:]))))";
        for (checker, output) in [(&*parses_answer, "4 6"), (zips, "4 6"), ("", "9 9")] {
            let error = desk
                .write("p/check.py", checker)
                .refused("checker-accepts-nonsense", &["--", "echo", output]);
            assert_has(&error, &["checker-protocol = \"boj\""]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn partial_credit_is_not_taken_for_a_verdict() {
    for score in [0, 1, 50] {
        let checker = format!(
            "fn main() {{ eprintln!(\"partially correct ({score}) so-so\"); std::process::exit({score}); }}"
        );
        desk("checker = 'check.rs'")
            .write("p/check.rs", checker)
            .judge(&["--", "cat"])
            .code(2)
            .stderr(contains("partial credit"));
    }
}

#[test]
fn a_python_checker_imports_its_neighbour_and_may_print_its_reason() {
    if has("python3") {
        let desk = desk("checker = 'tools/check.py'");
        desk.write(
            "p/tools/check.py",
            "from reasons import WHY\nprint(WHY)\nexit(1)",
        )
        .write("p/tools/reasons.py", "WHY = 'too short'");
        assert_eq!(
            desk.problem(&["--", "cat"])["cases"][0]["message"],
            "too short"
        );
        assert_eq!(desk.list("p/tools"), ["check.py", "reasons.py"]);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_flag_names_a_checker_in_the_folders_protocol() {
    let noted =
        |settings, status| desk(settings).noted(&["--checker=p/check.rs", "--", "echo", status]);
    assert_eq!(noted("checker-protocol = 'kattis'", "42"), "AC");
    assert_eq!(
        noted("checker-protocol = 'testlib'\ncompare = 'exact'", "0"),
        "AC"
    );
    desk("compare = 'exact'").refused(
        "checker-order",
        &["--checker=p/check.rs", "--", "echo", "0"],
    );
}

/// Takes any number that is at least the answer.
const AT_LEAST: &str = "import sys
try: output = int(open(sys.argv[2]).read())
except ValueError: sys.exit(2)
sys.exit(output < int(open(sys.argv[3]).read()))";

#[test]
fn a_verdict_that_depends_on_an_assumed_order_is_refused() {
    if !has("python3") {
        return;
    }
    let desk = |source: &str, protocol: &str| {
        let desk = Desk::with_case("10", "10");
        desk.write("p/check.py", source).write(
            "p/problem.toml",
            format!("checker = 'check.py'\n{protocol}"),
        );
        desk
    };
    let noted =
        |source: &str, protocol, output| desk(source, protocol).noted(&["--", "echo", output]);
    assert_eq!(noted(AT_LEAST, "", "10"), "AC");
    assert_has(
        &desk(AT_LEAST, "").refused("checker-order", &["--", "echo", "11"]),
        &["output on 1", "checker-protocol"],
    );
    assert_eq!(noted(AT_LEAST, "checker-protocol = 'testlib'", "11"), "AC");
    assert_eq!(noted(&format!("# testlib\n{AT_LEAST}"), "", "11"), "AC");
    let same_parity = AT_LEAST.replace("output < int(open(sys.argv[3]).read())", "output % 2");
    assert_eq!(noted(&same_parity, "", "12"), "AC");
}

#[test]
fn the_output_is_shown_whether_a_checker_refuses_it_or_fails_on_it() {
    if has("python3") {
        let desk = desk("checker = 'check.py'");
        let report = desk
            .write("p/check.py", "exit(1)")
            .text(&["--", "echo", "YES 0 1"]);
        assert_has(&report, &["The output is:\n  | YES 0 1\n"]);
        desk.write("p/check.py", "1 / 0")
            .judge(&["--", "echo", "YES 0 1"])
            .code(2)
            .stderr(contains("The solution had printed:\n  | YES 0 1\n"));
    }
}

#[test]
fn a_checker_reads_the_files_beside_it_as_they_are_now() {
    if !has("python3") {
        return;
    }
    let places = [
        "'words.txt'",
        "os.path.join(os.path.dirname(__file__), 'words.txt')",
    ];
    for (checker, place) in ["tools/check.py", "tools"]
        .iter()
        .flat_map(|checker| places.map(|place| (checker, place)))
    {
        let desk = desk(&format!(
            "checker = '{checker}'\nchecker-protocol = 'testlib'"
        ));
        let source =
            format!("import os, sys\nexit(open(sys.argv[2]).read() != open({place}).read())");
        desk.write("p/tools/check.py", source)
            .write("a.py", "print('yes')");
        for (words, verdict) in [("yes\n", "AC"), ("no\n", "WA")] {
            desk.write("p/tools/words.txt", words);
            assert_eq!(desk.verdict(&["a.py"]), verdict, "{checker}, {place}");
        }
    }
}
