//! What is different on Windows.

use crate::{Desk, JUDGE, assert_has, eventually, field, has, problem_of, stdout};
use predicates::str::contains;
use std::path::{self, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

/// A folder with the example `stand-in` under each of its names.
pub fn stand_ins() -> PathBuf {
    static DIR: LazyLock<PathBuf> = LazyLock::new(|| {
        let dir = path::absolute(env!("CARGO_TARGET_TMPDIR"))
            .unwrap()
            .join("stand-ins");
        fs::create_dir_all(&dir).unwrap();
        let program = path::absolute(JUDGE)
            .unwrap()
            .with_file_name("examples")
            .join("stand-in.exe");
        for name in ["cat", "cp", "tr", "echo", "true", "false", "misbehave"] {
            // Another test's process may be running the same copy.
            let copy = dir.join(name).with_extension("exe");
            assert!(
                fs::copy(&program, &copy).is_ok() || copy.exists(),
                "build the examples too"
            );
        }
        dir
    });
    DIR.clone()
}

#[test]
fn each_limit_is_enforced_on_a_program_and_on_its_child() {
    let desk = Desk::with_case("", "ok");
    desk.write("p/problem.toml", "output = '1MB'\nmemory = '150MB'");
    for (how, time, verdict, why) in [
        ("spin", "--time=3s", "TLE", "CPU time"),
        ("sleep", "--time=1s", "TLE", "wall time"),
        ("grow", "--time=20s", "MLE", "150MB"),
        ("flood", "--time=20s", "OLE", "1MB"),
    ] {
        for command in [&["misbehave", how][..], &["misbehave", "parent-of", how]] {
            let case = desk.problem(&[&[time, "--"], command].concat())["cases"][0].take();
            assert!(
                case["verdict"] == verdict && case["message"].as_str().unwrap().contains(why),
                "{command:?}: {case}"
            );
        }
    }
    assert_eq!(desk.temporary_files(), 0);
}

#[test]
fn a_figure_is_measured_or_unknown_but_memory_is_never_zero() {
    let desk = Desk::with_case("", "");
    let problem = desk.problem(&["--", "true"]);
    let case = &problem["cases"][0];
    // A missing figure is only a doubt if the run was long enough to break its limit.
    let is_in_doubt = problem["notes"]
        .to_string()
        .contains("could not be measured");
    assert_eq!(problem["verdict"], if is_in_doubt { "ran" } else { "AC" });
    assert!(
        !is_in_doubt || case["memory_kb"].is_null() || case["cpu_ms"].is_null(),
        "{case}"
    );
    assert!(
        case["memory_kb"]
            .as_u64()
            .is_none_or(|kilobytes| kilobytes > 100),
        "{case}"
    );
    let case = desk.problem(&["--time=1s", "--", "misbehave", "spin"])["cases"][0].take();
    assert!(
        case["cpu_ms"].as_f64() > Some(200.0) && case["memory_kb"].as_u64() > Some(100),
        "{case}"
    );
}

#[test]
fn the_whole_tree_ends_with_the_run_and_with_the_judge() {
    let desk = Desk::with_case("", "");
    let has_stopped = |file: &str| {
        let time = || {
            fs::metadata(desk.path(file))
                .and_then(|file| file.modified())
                .ok()
        };
        let before = time();
        thread::sleep(Duration::from_secs(1));
        before.is_some() && before == time()
    };
    let [left, orphan] = ["left", "orphan"].map(|name| desk.path(name).display().to_string());
    assert_eq!(
        desk.verdict(&["--time=20s", "--", "misbehave", "leave", &left]),
        "AC"
    );
    assert!(has_stopped("left"));

    let mut judge = desk
        .process(&[
            "--time=60s",
            "--",
            "misbehave",
            "parent-of",
            "beat",
            &orphan,
        ])
        .spawn()
        .unwrap();
    eventually("the child to start", || desk.path("orphan").exists());
    judge.kill().and_then(|()| judge.wait()).unwrap();
    thread::sleep(Duration::from_secs(2));
    assert!(has_stopped("orphan"));
}

#[test]
fn exception_codes_are_put_into_words() {
    let desk = Desk::with_case("0", "ok");
    if has("gcc") {
        for (statement, words) in [
            // Wine would report a real one as exit status 0.
            ("exit(0xC00000FD);", "0xC00000FD: a stack overflow"),
            (
                "return *(int *)(long long)n;",
                "0xC0000005: an access violation",
            ),
            ("return 7 / n;", "0xC0000094: a division by zero"),
        ] {
            desk.write(
                "a.c",
                format!(
                    "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n; scanf(\"%d\", &n); {statement} }}"
                ),
            );
            assert_has(&desk.text(&["a.c"]), &["RE", words, "has no sanitizers"]);
        }
    }
}

#[test]
fn the_linker_gives_a_stack_as_large_as_the_memory_limit() {
    if has("gcc") {
        let desk = Desk::with_case("", "ok");
        let source = "int f(int n) { volatile char a[1024]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }\nint main() { f(400000); __builtin_puts(\"ok\"); }";
        assert_eq!(
            desk.write("a.c", source)
                .verdict(&["a.c", "--memory=600MB", "--time=20s"]),
            "AC"
        );
        assert_eq!(desk.write("a.c", "?").verdict(&["a.c"]), "CE");
    }
}

#[test]
fn crlf_is_what_the_online_judge_would_print_as_lf() {
    assert_eq!(
        Desk::with_case("", "o\nk\n").verdict(&["--compare=exact", "--", "misbehave", "crlf"]),
        "AC"
    );
}

#[test]
fn python_is_found_past_the_stores_stub_and_passes_2447_from_a_korean_path_with_a_drive() {
    if has("python3") {
        let desk = Desk::empty();
        fs::create_dir(desk.path("bin")).unwrap();
        fs::copy(stand_ins().join("false.exe"), desk.path("bin/python3.exe")).unwrap();
        let carpet = "n, rows = int(input()), ['*']\nwhile len(rows) < n:\n    \
                      rows = [r * 3 for r in rows] + [r + ' ' * len(r) + r for r in rows] + [r * 3 for r in rows]\nprint(*rows, sep='\\n')";
        let (cases, file) = (
            path::absolute(concat!(env!("CARGO_MANIFEST_DIR"), "/../cases/2447")).unwrap(),
            "내 풀이\\별 (1).py",
        );
        let paths =
            [cases, desk.write(file, carpet).path(file)].map(|path| path.display().to_string());
        desk.run(&[&paths[0], &paths[1]])
            .success()
            .stdout(contains("8 of 8 cases accepted"));

        let report = desk
            .write("p/1.in", "")
            .write("p/1.out", "별")
            .write(file, "print('달')")
            .text(&[file]);
        assert_has(&report, &["1 |달⏎"]);
        assert_eq!(
            field(&report, "rerun"),
            "stars-judge p '내 풀이\\별 (1).py' --case 1"
        );
        desk.write("내 풀이/b.py", "print('별')");
        assert_has(
            &stdout(&desk.judge(&["내 풀이\\*.py"])),
            &["1 of 2 files accepted"],
        );
    }
}

#[test]
fn an_interactor_gives_its_verdicts() {
    if has("python3") {
        let desk = Desk::empty();
        desk.write("p/problem.toml", "interactor = 'game.py'\ninteractor-protocol = 'kattis'\ntime = '2s'\nallowance = false");
        desk.write("p/game.py", crate::interactive::GAME)
            .write("p/1.in", "37");
        for (source, verdict) in [
            (crate::interactive::BISECT, "AC"),
            ("", "WA"),
            ("print('x'); exit(3)", "WA"),
            ("exit(3)", "RE"),
            ("import sys; sys.stdin.read()", "TLE"),
        ] {
            assert_eq!(
                desk.write("a.py", source).verdict(&["a.py"]),
                verdict,
                "{source}"
            );
        }
    }
}

#[test]
fn the_verbs_take_a_wrong_file_to_its_fix() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    let (right, wrong) = ("print(2 * int(input()))", "print(min(6, 2 * int(input())))");
    desk.write("p/a.py", wrong)
        .write("p/brute.py", right)
        .write("p/gen.py", "import sys; print(sys.argv[2])");
    desk.command(&["add", "p", "--input=1"])
        .write_stdin("2\r\n")
        .assert()
        .success();
    desk.write("p/2.in", "2").run(&["fill", "p"]).success();
    assert_eq!(fs::read(desk.path("p/2.out")).unwrap(), b"4\n");
    desk.run(&["p/a.py"]).success();
    desk.run(&["stress", "p/a.py", "--runs=5", "--max-size=5"])
        .code(1)
        .stdout(contains("size 4 fails"));
    desk.command(&["run", "p/a.py"])
        .write_stdin("9")
        .assert()
        .success()
        .stdout("6\r\n");
    desk.write("p/submissions/accepted/a.py", right)
        .write("p/submissions/wrong_answer/b.py", wrong);
    desk.run(&["verify", "p", "--csv=표.csv"]).success();
    assert_has(&desk.read("표.csv"), &["b.py,Python,WA,2,3"]);
}

#[test]
fn the_other_verdicts_and_a_checker_work_although_a_case_is_open_elsewhere() {
    if has("python3") {
        let desk = Desk::with_case("", "a b");
        let _open = fs::File::open(desk.path("p/1.out")).unwrap();
        for (source, verdict) in [
            ("print('a  b')", "PE"),
            ("print('a')", "WA"),
            ("1 / 0", "RE"),
            ("(", "CE"),
        ] {
            assert_eq!(desk.write("a.py", source).verdict(&["a.py"]), verdict);
        }
        desk.write(
            "check.py",
            "import sys; sys.exit(open(sys.argv[2], 'rb').read() != b'b a\\n')",
        );
        desk.write("p/problem.toml", "checker-protocol = 'testlib'");
        for (source, verdict) in [("print('b a')", "AC"), ("print('a b')", "WA")] {
            assert_eq!(
                desk.write("a.py", source)
                    .verdict(&["a.py", "--checker=check.py"]),
                verdict
            );
        }
    }
}

#[test]
fn what_only_fails_on_windows_is_noted_with_what_to_write() {
    let desk = Desk::with_case("3", "3000000000");
    let in_c =
        "#include <iostream>\nint main() { long n; std::cin >> n; std::cout << n * 1000000000; }";
    let in_node = "\nconsole.log(require('fs').readFileSync('/dev/stdin') * 1e9)";
    for (tool, file, source, note, [mistake, advice]) in [
        (
            "g++",
            "a.cpp",
            in_c,
            "WA\nline 2 has a long",
            ["long", "long long"],
        ),
        (
            "node",
            "a.js",
            in_node,
            "RE\nline 2 names /dev/stdin",
            ["('/dev/stdin')", "(0)"],
        ),
    ] {
        if has(tool) {
            assert_has(&desk.write(file, source).noted(&[file]), &[note, advice]);
            assert_eq!(
                desk.write(file, source.replace(mistake, advice))
                    .noted(&[file]),
                "AC"
            );
        }
    }
}

#[test]
fn cpp_builds_under_a_korean_user_name_and_is_marked_as_used() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "1 unset");
    let source = "#include <cstdio>\n#include <cstdlib>\n#include \"a.h\"\n\
        int main() { std::printf(\"%d %s\", N, std::getenv(\"LC_CTYPE\") ? \"set\" : \"unset\"); }";
    desk.write("사용자/a.cpp", source)
        .write("사용자/a.h", "#define N 1")
        .write("사용자/temp/.keep", "");
    let verdict = || {
        let mut judge = desk.process(&["사용자/a.cpp", "--json"]);
        judge
            .env("XDG_CACHE_HOME", desk.path("사용자"))
            .env("TMP", desk.path("사용자/temp"));
        problem_of(judge)["verdict"].take()
    };
    assert_eq!(verdict(), "AC");
    let builds = "사용자/stars-judge/builds";
    let build = format!("{builds}/{}", desk.list(builds)[0]);
    desk.backdate(&build, 5000);
    assert_eq!(verdict(), "AC");
    let used = fs::metadata(desk.path(&build)).unwrap().modified().unwrap();
    assert!(used.elapsed().unwrap_or_default() < Duration::from_secs(1000));
    desk.write("사용자/a.h", "#define N 2");
    assert_eq!(verdict(), "WA");
}
