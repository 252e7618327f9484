//! What a contained solution cannot do, tried on this test's own files and server.

use crate::packages::polygon;
use crate::{Desk, has, prints, skip};
use predicates::str::contains;
use std::net::TcpListener;

pub fn can_contain(desk: &Desk) -> bool {
    let run = desk.judge(&["--contain", "--", "true"]);
    let said = [&run.get_output().stdout, &run.get_output().stderr]
        .map(|text| String::from_utf8_lossy(text))
        .concat();
    let is_whole = !said.contains("needs Linux 5.13") && !said.contains("older than 6.7");
    is_whole || skip("Landlock with TCP")
}

#[test]
fn it_writes_only_in_its_folder_and_connects_nowhere() {
    let desk = Desk::with_case("", "ok");
    if !can_contain(&desk) || !has("perl") {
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
    ];
    let tutor = desk.path("tutor").display().to_string();
    for flag in ["--contain", "--no-contain"] {
        for attempt in attempts {
            let script = format!("({attempt}) || echo ok");
            let verdict = desk
                .write("tutor/mine", "marks")
                .verdict(&[flag, "--", "bash", "-c", &script, &tutor]);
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
fn several_files_are_contained_unasked_and_every_language_still_runs() {
    let desk = Desk::with_case("", "ok");
    if !can_contain(&desk) {
        return;
    }
    let vandal = format!(
        "fn main() {{ if std::fs::write({:?}, \"\").is_err() {{ println!(\"ok\") }} }}",
        desk.path("p/1.out")
    );
    let mut files = Vec::new();
    for (tool, file, source) in [
        ("rustc", "a.rs", &*vandal),
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint main() { puts(\"ok\"); }",
        ),
        (
            "g++",
            "a.cpp",
            "#include <stdio.h>\nint main() { puts(\"ok\"); }",
        ),
        (
            "javac",
            "a.java",
            "class Main { public static void main(String[] a) { System.out.println(\"ok\"); } }",
        ),
        ("kotlinc-jvm", "a.kt", "fun main() = println(\"ok\")"),
        (
            "python3",
            "a.py",
            "import tempfile; tempfile.TemporaryFile(); print('ok')",
        ),
        ("node", "a.js", "console.log('ok')"),
        (
            "go",
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }",
        ),
    ] {
        files.extend(has(tool).then_some(file));
        desk.write(file, source);
    }
    desk.write("b.rs", prints("ok"))
        .judge(&[&files[..], &["b.rs"]].concat())
        .success();
    for (tool, args) in [
        ("pypy3", ["a.py", "--language=pypy"]),
        ("g++", ["a.cpp", "--debug"]),
    ] {
        assert!(!has(tool) || desk.verdict(&[&args[..], &["--contain"]].concat()) == "AC");
    }
}

#[test]
fn verify_contains_solutions_unless_told_not_to() {
    let desk = Desk::with_case("", "ok");
    if !can_contain(&desk) || !has("python3") {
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
fn where_it_is_unavailable_that_is_said_once_and_asking_for_it_fails() {
    let desk = Desk::with_case("", "ok");
    desk.write("a.rs", prints("ok")).write("b.rs", prints("ok"));
    let judge = |args: &[&str]| desk.command(args).env("STARS_JUDGE_PORTABLE", "1").assert();
    judge(&["p", "a.rs", "b.rs"])
        .success()
        .stdout(contains("not contained").count(1));
    judge(&["p", "a.rs", "--contain"])
        .code(2)
        .stderr(contains("Landlock"));
}

#[test]
fn a_packages_checker_and_interactor_are_contained_unasked() {
    if !can_contain(&Desk::with_case("", "")) || !has("python3") {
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
