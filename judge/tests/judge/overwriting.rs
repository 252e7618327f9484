//! The judge replaces only what it wrote itself, unless it is forced.

use crate::{Desk, assert_has, has, stderr};

#[cfg(unix)]
const SOURCE: &str = "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n";

fn class() -> Option<Desk> {
    let desk = Desk::with_case("", "3");
    desk.write("a.py", "print(3)").write("=b.py", "print(4)");
    has("python3").then_some(desk)
}

#[test]
fn a_csv_that_was_edited_is_kept_and_nothing_is_judged() {
    let Some(desk) = class() else { return };
    let args = ["a.py", "=b.py", "--csv=marks.csv"];
    for _ in 0..2 {
        desk.judge(&args).code(1);
    }
    let edited = desk.read("marks.csv").replacen("AC", "late", 1);
    let refused = desk
        .write("marks.csv", &edited)
        .judge(&args)
        .code(2)
        .stdout("");
    assert_has(&stderr(&refused), &["marks.csv has other text", "--force"]);
    assert_eq!(desk.read("marks.csv"), edited);
    desk.judge(&["a.py", "--csv=marks.csv", "--force"]).code(0);
    assert_eq!(desk.read("marks.csv").lines().count(), 2);
}

#[test]
fn a_csv_loses_no_students_row() {
    let Some(desk) = class() else { return };
    desk.judge(&["a.py", "--csv=marks.csv"]).code(0);
    desk.judge(&["./a.py", "=b.py", "--csv=marks.csv"]).code(1);
    let marks = desk.read("marks.csv");
    let refused = desk.judge(&["a.py", "--csv=marks.csv"]).code(2).stdout("");
    assert_has(&stderr(&refused), &["has a row for '=b.py"]);
    desk.run(&[
        "stress",
        "p",
        "a.py",
        "--shape=n=1..2",
        "--ignore=1",
        "--csv=marks.csv",
    ])
    .code(2);
    desk.write("q/1.in", "")
        .write("q/1.out", "3")
        .run(&["q", "a.py", "=b.py", "--csv=marks.csv"])
        .code(2);
    assert_eq!(desk.read("marks.csv"), marks);
    let output = format!("marks_outputs/{}", desk.list("marks_outputs")[0]);
    desk.write(&output, "mine");
    desk.judge(&["=b.py", "a.py", "--csv=marks.csv"]).code(1);
    assert_eq!(desk.read(&output), "mine");
}

#[test]
#[cfg(unix)]
fn a_bundle_replaces_only_an_earlier_one_that_is_unchanged() {
    if has("gcc") {
        let desk = Desk::with_case("", "3");
        desk.write("a.c", SOURCE).write("debug.h", "mine");
        desk.run(&["bundle", "p", "a.c", "-o", "debug.h"])
            .code(2)
            .stdout("");
        for _ in 0..2 {
            desk.run(&["bundle", "p", "a.c"]).code(0);
        }
        let edited = desk.read("submit/a.c") + "// mine\n";
        desk.write("submit/a.c", &edited)
            .run(&["bundle", "p", "a.c"])
            .code(2)
            .stdout("");
        // Even a forced bundle that fails leaves the edit.
        desk.write("p/1.out", "4")
            .run(&["bundle", "p", "a.c", "--force"])
            .code(1);
        assert_eq!(
            [desk.read("debug.h"), desk.read("submit/a.c")],
            ["mine", &edited]
        );
        desk.run(&["bundle", "p", "a.c", "--force", "--no-judge"])
            .code(0);
        assert!(!desk.read("submit/a.c").contains("mine"));
    }
}

#[test]
#[cfg(unix)]
fn a_link_and_a_pipe_are_written_through() {
    if has("gcc") {
        let desk = Desk::with_case("", "3");
        desk.write("a.c", SOURCE);
        for (command, sign) in [
            ("bundle p a.c -o", "// Made by"),
            ("p a.c --csv", "a.c,C,AC"),
            ("p a.c --junit", "<testsuites"),
        ] {
            let script = format!(
                "set -e; rm -rf link real pipe; mkdir real; ln -s real/file link; mkfifo pipe; cat pipe > piped &
                for to in link link pipe; do stars-judge {command} $to; done; wait; test -L link; test -p pipe
                stars-judge {command} /dev/stdout > printed"
            );
            desk.shell(&script).success();
            for file in ["real/file", "piped", "printed"] {
                assert_has(&desk.read(file), &[sign]);
            }
        }
    }
}

/// Kills the judge just before its `KILL_AT`th change to a case file.
#[cfg(target_os = "linux")]
const KILLER: &str = r#"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void count(const char *path) {
    static int changes;
    if (strstr(path, "big.") && ++changes == atoi(getenv("KILL_AT"))) raise(SIGKILL);
}
int rename(const char *from, const char *to) { count(to); return renameat(AT_FDCWD, from, AT_FDCWD, to); }
int unlink(const char *path) { count(path); return unlinkat(AT_FDCWD, path, 0); }
"#;

#[test]
#[cfg(target_os = "linux")]
fn a_kill_leaves_no_input_with_another_ones_answer() {
    if !has("gcc") {
        return;
    }
    let statuses = [1, 2, 3, 4, 5].map(|step| {
        let desk = Desk::with_case("x", "x");
        desk.write("p/big.in", "old").write("p/big.out", "old").write("kill.c", KILLER);
        let run = desk.shell(&format!(
            "gcc -shared -fPIC kill.c -o kill.so
            KILL_AT={step} LD_PRELOAD=$PWD/kill.so stars-judge add p --name big --input new --expected new --force; exit $?"
        ));
        assert_eq!(desk.noted(&["--", "cat"]), "AC", "killed at {step}");
        run.get_output().status.code().unwrap()
    });
    assert_eq!(statuses, [137, 137, 137, 137, 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_cache_and_the_run_folders_are_private() {
    let desk = Desk::with_case("", "700");
    desk.shell("umask 022; mkdir -p cache/stars-judge; stars-judge p -- sh -c 'stat -c %a $(dirname $PWD)' >&2 && stat -c %a cache/stars-judge")
        .stdout("700\n");
}
