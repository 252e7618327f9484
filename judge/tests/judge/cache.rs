//! The cache never changes a verdict: no build is stale, and no run loses its files.

use crate::{Desk, assert_has, eventually, has, stdout};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::process::Stdio;

const TABLE: &str = "config/stars-judge/languages.toml";
const BUILDS: &str = "cache/stars-judge/builds";

/// A desk whose one case wants `ok`, and where shell scripts are a language.
fn desk() -> Desk {
    let desk = Desk::with_case("", "ok");
    let shell = "[[language]]\nname = 'sh'\nextensions = ['sh']\nrun = 'sh {dir}/{file}'";
    desk.write(TABLE, shell);
    desk
}

/// Judges with `args`, and calls `meanwhile` while the first case waits in `pause`. Returns the report of a
/// run that must pass.
fn judge_around(desk: &Desk, args: &[&str], meanwhile: impl FnOnce()) -> String {
    let mut judge = desk.process(&[args, &["-j1", "--time=60s"]].concat());
    let judge = judge.stdout(Stdio::piped()).spawn().unwrap();
    eventually("the first case", || desk.path("started").exists());
    meanwhile();
    desk.write("go", "");
    stdout(&judge.wait_with_output().unwrap().assert().success())
}

/// A shell command that says it has started, and waits for `judge_around`.
fn pause(desk: &Desk) -> String {
    let dir = desk.dir.path().display();
    format!("cd '{dir}'; touch started; until [ -e go ]; do sleep 0.1; done")
}

#[test]
fn a_second_judge_prunes_nothing_that_a_live_run_uses() {
    let desk = desk();
    desk.write("check.sh", "grep -q ok \"$2\"")
        .write("a.sh", format!("{}; echo ok", pause(&desk)))
        .write("b.sh", "echo ok");
    let report = judge_around(&desk, &["a.sh", "--checker=check.sh"], || {
        for build in desk.list(BUILDS) {
            desk.backdate(&format!("{BUILDS}/{build}"), 1000);
        }
        for number in 0..110 {
            desk.write(&format!("{BUILDS}/newer-{number}"), "");
        }
        assert_eq!(desk.verdict(&["b.sh"]), "AC");
        assert_eq!(desk.list(BUILDS).len(), 102);
    });
    assert_has(&report, &["1 of 1 case accepted"]);
    assert_eq!(desk.list("cache/stars-judge/runs"), ["turn"]);
}

#[test]
fn a_second_judge_replaces_no_build_that_is_being_run() {
    if !has("gcc") {
        return;
    }
    let desk = desk();
    desk.write("p/2.in", "").write("p/2.out", "ok");
    desk.write(
        "a.c",
        "#include <stdlib.h>\n#include \"h.h\"\nint main() { return system(RUN); }",
    )
    .write(
        "h.h",
        format!("#define RUN {:?}", pause(&desk) + "; echo ok"),
    );
    let report = judge_around(&desk, &["a.c"], || {
        desk.write("h.h", "#define RUN \"echo no\"");
        assert_eq!(desk.verdict(&["a.c"]), "WA");
    });
    assert_has(&report, &["2 of 2 cases accepted"]);
}

#[test]
fn a_build_that_is_deleted_during_a_run_gives_no_verdict() {
    let desk = desk();
    let cache = desk.path("cache").display().to_string();
    let delete = format!("rm -r '{cache}'; echo ok");
    desk.write("p/2.in", "").write("p/2.out", "ok");
    desk.write("a.sh", &delete)
        .judge(&["a.sh", "-j1"])
        .code(2)
        .stderr(contains("the build of a.sh was deleted"));
    desk.write("check.sh", "exit 0")
        .judge(&["--checker=check.sh", "-j1", "--", "sh", "-c", &delete])
        .code(2)
        .stderr(contains("the build of check.sh was deleted"));
}
