//! `new`, `case add` and `case fill`.

use crate::{Workspace, eventually};
use assert_cmd::Command;
use predicates::str::contains;
use std::fs;

/// Repeats `ok` as often as the input says, fails on 0, and waits on 9.
const REFERENCE: &str = r#"fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    print!("{}", "ok\n".repeat(n));
    assert!(n > 0, "not zero");
    if n == 9 {
        std::fs::write("MARK", "").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(50));
    }
}"#;

const UNTOUCHED: [&str; 4] = ["a.in", "a.out", "problem.toml", "slow.rs"];

fn with_reference() -> Workspace {
    let workspace = Workspace::with_problem("ok");
    let reference = REFERENCE.replace("MARK", workspace.path("mark").to_str().unwrap());
    workspace
        .write("cases/1/slow.rs", reference)
        .write("cases/1/problem.toml", "reference = 'slow.rs'");
    workspace
}

#[test]
fn a_size_past_the_problems_limit_is_added_gzipped_and_passes() {
    let workspace = Workspace::ours();
    let id = &workspace.problem_about("carpet");
    workspace
        .xtask(&[
            "case",
            "add",
            id,
            "past-the-limit",
            "--input",
            "6561",
            "--force",
        ])
        .success();
    assert!(
        fs::metadata(workspace.path(&format!("cases/{id}/past-the-limit.out.gz")))
            .unwrap()
            .len()
            < 1 << 20
    );
    workspace
        .xtask(&["judge", id, "--case", "past-the-limit"])
        .success();
}

#[test]
fn both_halves_come_from_a_file_or_a_paste() {
    let workspace = Workspace::with_problem("ok");
    workspace.write("given", "from a file\r\n");
    let add = |args: &[&str], pasted| {
        workspace
            .command(&[&["case", "add", "1"], args].concat())
            .write_stdin(pasted)
            .assert()
    };
    add(&["b", "--input-file", "given"], "pasted\n").success();
    add(&["예제/1", "--expected-file", "given"], "pasted\n").success();
    let read =
        |name: &str| ["in", "out"].map(|end| workspace.read(&format!("cases/1/{name}.{end}")));
    assert_eq!(read("b"), ["from a file\r\n", "pasted\n"]);
    assert_eq!(read("예제/1"), ["pasted\n", "from a file\r\n"]);
    add(&["c", "--input", "-1"], "")
        .code(2)
        .stderr(contains("no expected output came"));
}

#[test]
fn the_answer_is_typed_or_else_comes_from_brute_and_a_missing_one_suggests_fill() {
    let workspace = Workspace::with_problem("ok");
    workspace.write("cases/1/brute.rs", REFERENCE);
    let add = |args: &[&str]| workspace.xtask(&[&["case", "add", "1"], args].concat());
    add(&["b", "--input=2"])
        .success()
        .stderr(contains("Using cases/1/brute.rs"));
    add(&["c", "--input=2", "--expected", "-1"]).success();
    add(&["d", "--input=2", "--expected="]).success();
    let answers = ["b", "c", "d"].map(|name| workspace.read(&format!("cases/1/{name}.out")));
    assert_eq!(answers, ["ok\nok\n", "-1\n", ""]);
    add(&["e", "--input=2", "--expected=1", "--expected-file=-"]).code(2);
    workspace
        .write("cases/1/e.in", "1")
        .xtask(&["judge", "--case=e"])
        .code(2)
        .stderr(contains("add cases/1/e.out, or let the `fill` command"));
}

#[test]
fn a_case_is_only_replaced_when_forced_and_then_whole() {
    let workspace = with_reference();
    for name in ["a", "A"] {
        workspace
            .xtask(&["case", "add", "1", name, "--input", "2"])
            .code(2)
            .stderr(contains("--force"));
    }
    workspace
        .xtask(&["case", "add", "1", "a", "--input", "0", "--force"])
        .code(2);
    assert_eq!(workspace.read("cases/1/a.out"), "ok\n");
    workspace
        .xtask(&["case", "add", "1", "a", "--input", "100000", "--force"])
        .success();
    assert_eq!(
        workspace.list("cases/1"),
        ["a.in", "a.out.gz", "problem.toml", "slow.rs"]
    );
}

#[test]
fn no_name_leads_outside_its_folder() {
    let workspace = with_reference();
    workspace.write("elsewhere/keep", "");
    std::os::unix::fs::symlink("../../elsewhere", workspace.path("cases/1/link")).unwrap();
    let sources = || ["cases", "crates", "elsewhere"].map(|dir| workspace.list(dir));
    let before = sources();
    let absolute = workspace.path("elsewhere/x").display().to_string();
    for name in [
        "../x",
        "a/../../x",
        &absolute,
        "",
        ".hidden",
        "a\\b",
        "a\nb",
        "link/x",
    ] {
        workspace
            .xtask(&["case", "add", "1", name, "--input", "1"])
            .code(2);
        workspace.xtask(&["new", name]).code(2);
    }
    workspace
        .xtask(&["case", "add", "../elsewhere", "x", "--input", "1"])
        .code(2)
        .stderr(contains("unknown problem"));
    assert_eq!(sources(), before);
}

#[test]
fn new_overwrites_nothing() {
    let workspace = Workspace::with_problem("ok");
    workspace.write("cases/2/problem.toml", "# mine");
    let before = ["cases", "crates"].map(|dir| workspace.list(dir));
    for id in ["1", "2"] {
        workspace
            .xtask(&["new", id])
            .code(2)
            .stderr(contains("already exists"));
    }
    assert_eq!(["cases", "crates"].map(|dir| workspace.list(dir)), before);
    assert_eq!(workspace.read("cases/2/problem.toml"), "# mine");
}

#[test]
fn only_a_number_gets_boj_before_it_but_files_that_have_it_still_work() {
    let workspace = Workspace::empty();
    workspace.solve("old", "3");
    for id in ["1000", "abc400_a", "1850A", "build"] {
        workspace.xtask(&["new", id]).success();
    }
    let files = [
        "1850A.rs",
        "abc400_a.rs",
        "boj1000.rs",
        "bojbuild.rs",
        "bojold.rs",
    ];
    assert_eq!(workspace.list("crates/solutions/src/bin"), files);
    for id in ["1000", "abc400_a", "1850A", "build", "old"] {
        workspace
            .write(&format!("cases/{id}/1.in"), "1 2")
            .write(&format!("cases/{id}/1.out"), "3");
    }
    workspace
        .xtask(&["judge"])
        .success()
        .stdout(contains("5 of 5"));
}

#[test]
fn fill_makes_what_is_missing_in_each_layout_or_else_nothing() {
    let workspace = with_reference();
    workspace
        .write("cases/1/b.in", "\u{feff}2\r\n")
        .write("cases/1/input3.txt", "1")
        .write("cases/1/z.in", "0");
    let before = workspace.list("cases/1");
    workspace
        .xtask(&["case", "fill", "1"])
        .code(2)
        .stderr(contains("z.in"))
        .stderr(contains("not zero"));
    assert_eq!(workspace.list("cases/1"), before);
    workspace
        .write("cases/1/z.in", "1")
        .xtask(&["case", "fill", "1"])
        .success();
    let filled =
        ["a.out", "b.out", "output3.txt"].map(|name| workspace.read(&format!("cases/1/{name}")));
    assert_eq!(filled, ["ok\n", "ok\nok\n", "ok\n"]);
}

#[test]
fn the_solution_under_test_is_no_reference() {
    let workspace = Workspace::with_problem("ok");
    workspace.write(
        "cases/1/problem.toml",
        "reference = '../../crates/solutions/src/bin/boj1.rs'",
    );
    workspace
        .xtask(&["case", "add", "1", "b", "--input", "1"])
        .code(2)
        .stderr(contains("solution under test"));
}

#[test]
fn a_reference_that_fails_or_is_interrupted_leaves_nothing() {
    let workspace = with_reference();
    workspace
        .xtask(&["case", "add", "1", "b", "--input", "0"])
        .code(2)
        .stderr(contains("the reference failed"));
    let mut add = workspace
        .process(&["case", "add", "1", "b", "--input", "9", "--no-contain"])
        .spawn()
        .unwrap();
    eventually("the reference to start", || workspace.path("mark").exists());
    Command::new("kill")
        .args(["-INT", &add.id().to_string()])
        .assert()
        .success();
    assert!(!add.wait().unwrap().success());
    assert_eq!(workspace.list("cases/1"), UNTOUCHED);
}
