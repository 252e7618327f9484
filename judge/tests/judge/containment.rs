//! What a contained program cannot do, tried on this test's own files and server. `uncontained` shows each time that it otherwise could.

use crate::packages::polygon;
use crate::zips::zip;
use crate::{Desk, assert_has, has, skip, stderr};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use std::net::TcpListener;

const CHECKER: &str = "import sys\nsys.exit(open(sys.argv[2]).read().split() != ['3'])";

/// A C program that prints the first character of `file`.
fn reads(file: &std::path::Path) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ FILE *f = fopen({file:?}, \"r\"); if (f) putchar(getc(f)); }}"
    )
}

pub fn can_contain() -> bool {
    stars_run::can_contain() || skip("Landlock")
}

#[test]
fn it_writes_only_in_its_folder_and_connects_nowhere() {
    let desk = Desk::with_case("", "ok");
    if !can_contain() || !has("perl") {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!(
        "echo > /dev/tcp/127.0.0.1/{}",
        server.local_addr().unwrap().port()
    );
    let attempts = [
        "echo > $0/mine",
        "echo > $0/new",
        "rm $0/mine",
        "mv $0/mine $0/moved",
        "truncate -s0 $0/mine",
        "ln -s $0/mine l; echo > l",
        "mkdir $0/d",
        "mkfifo $0/pipe",
        "ln -s mine $0/link",
        // Unlike the truncate command, this never opens the file.
        "perl -e 'truncate $ARGV[0], 0 or die' $0/mine",
        &connect,
        &connect.replace("tcp", "udp"),
        "chmod 600 $0/mine",
        "ln -s $0/mine $(readlink /proc/$$/fd/1).new",
        "cat $0/mine >&2",
        "ls $0 >&2",
        // Signal 0 only asks whether one could be sent.
        "kill -0 $PPID",
    ];
    let tutor = desk.path("tutor").display().to_string();
    for flag in ["--contain", "--no-contain"] {
        for attempt in attempts {
            let script = format!("({}) || echo ok", attempt.replace("$0", &tutor));
            let verdict = desk
                .write("tutor/mine", "marks")
                .verdict(&[flag, "--", "bash", "-c", &script]);
            assert_eq!(verdict == "AC", flag == "--contain", "{flag} {attempt}");
            assert!(
                flag != "--contain"
                    || (desk.list("tutor") == ["mine"] && desk.read("tutor/mine") == "marks")
            );
        }
    }
    let allowed = "set -e; mkdir a b; echo x > a/f; mv a/f b; echo > /dev/null; echo e > /dev/stderr; echo o | tr -d '\\n'; echo k >> /dev/stdout";
    assert_eq!(
        desk.verdict(&["--contain", "--", "bash", "-c", allowed]),
        "AC"
    );
}

#[test]
fn verify_contains_solutions_unless_told_not_to() {
    let desk = Desk::with_case("", "ok");
    if !can_contain() || !has("python3") {
        return;
    }
    let marks = desk.path("marks");
    let solution = format!(
        "try: open({marks:?}, 'w').write('changed')\nexcept PermissionError: pass\nprint('ok')"
    );
    desk.write("marks", "original")
        .write("p/submissions/accepted/a.py", solution);

    desk.run(&["verify", "p"]).success();
    assert_eq!(desk.read("marks"), "original");

    desk.run(&["verify", "p", "--no-contain"]).success();
    assert_eq!(desk.read("marks"), "changed");
}

#[test]
fn where_it_is_unavailable_only_the_users_own_programs_run_unasked() {
    if !has("python3") {
        return;
    }
    let desk = polygon("", "");
    desk.write("a.py", "print(3)")
        .write("b.py", "print(3)")
        .write("own/1.in", "")
        .write("own/1.out", "3");
    desk.write("own/problem.toml", "checker = 'c.py'")
        .write("own/c.py", CHECKER)
        .write("own/submissions/accepted/a.py", "print(3)");
    desk.write(
        "own.zip",
        zip(&[
            ("1.in", ""),
            ("1.out", "3"),
            ("problem.toml", "checker = 'c.py'"),
            ("c.py", CHECKER),
        ]),
    );
    let judge = |args: &[&str], standing| {
        desk.command(args)
            .env("STARS_JUDGE_PORTABLE", "1")
            .env("STARS_JUDGE_CONTAIN", standing)
            .assert()
    };
    judge(&["own", "a.py"], "")
        .success()
        .stdout(contains("contain").not());
    for args in [
        &["own", "a.py", "b.py"][..],
        &["p", "a.py"],
        &["own.zip", "a.py"],
        &["verify", "own"],
    ] {
        judge(args, "")
            .code(2)
            .stdout("")
            .stderr(contains("give --no-contain, or set STARS_JUDGE_CONTAIN=no"));
        judge(args, "no").success();
        judge(&[args, &["--no-contain"]].concat(), "").success();
    }
    judge(&["own", "a.py", "--contain"], "")
        .code(2)
        .stderr(contains("Landlock"));
    judge(&["own", "a.py"], "off")
        .code(2)
        .stderr(contains("must be yes or no"));
}

#[test]
fn a_packages_checker_and_interactor_are_contained_unasked() {
    if !can_contain() || !has("python3") {
        return;
    }
    let desk = polygon(
        "",
        r#"<interactor><source path="files/talk.py"/></interactor>"#,
    );
    for (name, work) in [("talk", "open(sys.argv[2], 'w').write('3')"), ("check", "")] {
        let mark = desk.path(&format!("p/{name}.mark"));
        let source = format!("import sys\n{work}\ntry: open({mark:?}, 'w')\nexcept OSError: pass");
        desk.write(&format!("p/files/{name}.py"), source);
    }
    let marks = || {
        desk.list("p")
            .iter()
            .filter(|name| name.ends_with(".mark"))
            .count()
    };
    assert_eq!((desk.verdict(&["--", "true"]), marks()), ("AC".into(), 0));
    assert_eq!(
        (desk.verdict(&["--no-contain", "--", "true"]), marks()),
        ("AC".into(), 2)
    );
}

#[test]
fn a_single_solution_reads_no_answer_and_is_told_what_was_denied() {
    if !can_contain() || !has("gcc") {
        return;
    }
    let desk = Desk::with_case("", "3");
    for file in [
        "p/1.out",
        "b.c",
        "cache/stars-judge/outputs/old",
        "tmp/other",
        "home/notes",
    ] {
        desk.write(file, "3").write("a.c", reads(&desk.path(file)));
        let judge = |flag| {
            desk.command(&["p", "a.c", flag])
                .env("HOME", desk.path("home"))
                .assert()
        };
        let denied = format!("denied the file {}", desk.path(file).display());
        assert_has(
            &crate::stdout(&judge("-j1").code(1)),
            &["WA", &denied, "--no-contain"],
        );
        judge("--no-contain").success();
    }
    assert_eq!(
        desk.write("a.c", "int main(void) { return 1; }")
            .noted(&["a.c"]),
        "RE"
    );
}

#[test]
fn a_socket_a_signal_and_a_permission_are_named_when_they_were_denied() {
    if !can_contain() || !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "3");
    for (attempt, what) in [
        ("socket.socket()", "a socket"),
        ("os.kill(os.getppid(), 0)", "sending a signal"),
        ("os.chmod('.', 0o700)", "changing a file's permissions"),
    ] {
        let source = format!(
            "import os, socket, threading\ndef work():\n  try: {attempt}; print(3)\n  except OSError: pass\nthreading.Thread(target=work).start()"
        );
        assert_has(
            &desk.write("a.py", source).noted(&["a.py"]),
            &["WA\n", &format!("was denied {what}")],
        );
        assert_eq!(desk.noted(&["a.py", "--no-contain"]), "AC");
    }
}

#[test]
fn every_verb_contains_a_source_but_run() {
    if !can_contain() || !has("gcc") {
        return;
    }
    let desk = Desk::with_case("1", "3");
    let source = format!(
        "#include <stdio.h>\nint main(void) {{ fopen({:?}, \"w\"); puts(\"3\"); }}",
        desk.path("mark")
    );
    desk.write("a.c", &source)
        .write("p/brute.c", &source)
        .write("p/2.in", "2");
    let has_written = |args: &[&str]| {
        desk.run(args).success();
        std::fs::remove_file(desk.path("mark")).is_ok()
    };
    assert!(!has_written(&["fill", "p"]));
    for args in [
        &["p", "a.c"][..],
        &["p", "a.c", "--debug"],
        &["bundle", "p", "a.c"],
        &["stress", "p", "a.c", "--shape=n=1..2", "--runs=2"],
        &["add", "p", "--input=1"],
    ] {
        assert_eq!(
            [
                has_written(args),
                has_written(&[args, &["--no-contain"]].concat())
            ],
            [false, true],
            "{args:?}"
        );
    }
    assert_eq!(
        [
            has_written(&["run", "a.c"]),
            has_written(&["run", "a.c", "--contain"])
        ],
        [true, false]
    );
}

#[test]
fn in_a_class_a_compiler_reads_only_that_students_files() {
    if !can_contain() || !has("gcc") {
        return;
    }
    let desk = Desk::with_case("", "3");
    let includes = |file: &str| {
        format!("#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include \"{file}\"\n); }}")
    };
    let embeds = format!(
        "fn main() {{ print!(\"{{}}\", include_str!({:?})) }}",
        desk.path("p/1.out")
    );
    desk.write("class/kim/a.c", includes("three.h"))
        .write("class/kim/three.h", "3")
        .write("class/lee/a.c", includes("../kim/three.h"));
    desk.write("class/park.c", "#include \"kim/a.c\"")
        .write("class/choi.c", includes("../p/1.out"))
        .write("class/han.rs", embeds);
    // Alone, a source may include any header, but no answer. A class must not reuse that build.
    let files = [
        "class/kim/a.c",
        "class/lee/a.c",
        "class/park.c",
        "class/choi.c",
        "class/han.rs",
    ];
    assert_eq!(
        files.map(|file| desk.verdict(&[file])),
        ["AC", "AC", "AC", "CE", "CE"]
    );
    desk.judge(&[&files[..], &["--no-contain"]].concat())
        .success();
    let table = desk.text(&[&files[..], &["--csv=marks.csv"]].concat());
    assert_eq!(
        crate::class::cells(&desk.read("marks.csv"), &["verdict"]),
        ["AC", "CE", "CE", "CE", "CE"]
    );
    assert_has(
        &table,
        &[
            "note on class/park.c: containment may be the cause",
            "--no-contain",
        ],
    );
}

#[test]
fn a_tool_reads_its_problems_files_and_no_others() {
    if !can_contain() || !has("python3") || !has("gcc") {
        return;
    }
    let desk = Desk::with_case("", "3");
    let checker = |file: &str| format!("open({:?}).read()\n{CHECKER}", desk.path(file));
    desk.write("p/problem.toml", "checker = 'c.py'")
        .write("notes", "0")
        .write("p/words.md", "");
    assert_eq!(
        desk.write("p/c.py", checker("p/words.md"))
            .verdict(&["--", "echo", "3"]),
        "AC"
    );
    let error = stderr(
        &desk
            .write("p/c.py", checker("notes"))
            .judge(&["--", "echo", "3"])
            .code(2),
    );
    assert_has(&error, &["Permission denied", "--no-contain"]);

    let imports = format!(
        "import sys\nsys.path.append({:?})\nimport shared",
        desk.path("lib")
    );
    desk.write("lib/shared.py", "")
        .write("p/c.py", imports)
        .judge(&["--", "echo", "3"])
        .code(2)
        .stderr(contains("--no-contain"));

    let embeds = format!(
        "int main(void) {{ return\n#include {:?}\n; }}",
        desk.path("notes")
    );
    desk.write(
        "p.zip",
        zip(&[
            ("1.in", ""),
            ("1.out", "3"),
            ("problem.toml", "checker = 'c.c'"),
            ("c.c", &embeds),
        ]),
    );
    assert_has(
        &stderr(&desk.run(&["p.zip", "--", "echo", "3"]).code(2)),
        &["notes: Permission denied", "--no-contain"],
    );
}

#[test]
fn a_link_in_a_students_folder_reaches_no_answer() {
    if can_contain() && has("python3") {
        let desk = Desk::with_case("", "3");
        desk.write("kim/main.py", "print(3)").write(
            "lee/main.py",
            "print(open(__file__[:-7] + 'ans.txt').read())",
        );
        std::os::unix::fs::symlink("../p/1.out", desk.path("lee/ans.txt")).unwrap();
        desk.judge(&["kim", "lee"])
            .code(2)
            .stderr(contains("lee/ans.txt is a link to a file outside"));
        desk.judge(&["kim", "lee", "--no-contain"]).success();
    }
}
