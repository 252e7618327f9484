//! Judging, and the life of a snapshot.

use crate::{Deadline, Workspace, eventually, prints, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use std::{env, fs};

#[test]
fn every_case_in_the_checkout_is_accepted_and_matches_its_snapshot() {
    // In place, since a solution may depend on anything. It writes only to target/.
    let deadline = Deadline::start();
    let run = assert_cmd::Command::from_std(deadline.command(env!("CARGO_BIN_EXE_xtask")))
        .args(["judge", "--json"])
        .current_dir(crate::CHECKOUT)
        .env("INSTA_UPDATE", "no")
        .assert()
        .success();
    let report: Value = serde_json::from_str(&stdout(&run)).unwrap();
    let problems = report["problems"].as_array().unwrap();
    let cases: Vec<_> = problems
        .iter()
        .flat_map(|problem| problem["cases"].as_array().unwrap())
        .collect();
    assert!(cases.len() >= 20 && cases.iter().all(|case| case["verdict"] == "AC"));
}

#[test]
fn a_new_snapshot_is_pending_and_only_fails_in_ci() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("cases/1/deep/b.1.in", "")
        .write("cases/1/deep/b.1.out", "ok");
    workspace
        .xtask(&["judge"])
        .success()
        .stdout(contains("2 new snapshots pending (a, deep/b.1)"));
    workspace
        .command(&["judge"])
        .env("CI", "true")
        .assert()
        .code(1);
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap.new", "deep/b.1.snap.new"]
    );
    workspace
        .xtask(&["review", "--accept"])
        .success()
        .stdout(contains("2 accepted"));
    workspace
        .command(&["judge"])
        .env("CI", "true")
        .assert()
        .success()
        .stdout(contains("snapshot").not());
}

#[test]
fn instas_own_assertion_accepts_the_snapshot_files() {
    let workspace = Workspace::with_problem("ok ");
    workspace.xtask(&["judge"]).success();
    workspace.xtask(&["review", "--accept"]).success();
    // The digest is what sha256sum prints for "ok \n".
    let output = "verdict: AC\nlines: 1\nbytes: 4\nsha256: 716e7780eea876e503402a28f826c2524628e4bd4f57de09adb7b643b6eafcf4\npicture: whole\n|ok |";
    insta::with_settings!({snapshot_path => workspace.path("xtask/snapshots/1"), prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("a", output);
    });
    assert!(workspace.read("xtask/snapshots/1/a.snap").contains(output));
}

#[test]
fn a_changed_snapshot_shows_its_diff_and_fails_although_the_answer_is_right() {
    let workspace = Workspace::with_problem("ok");
    workspace.xtask(&["judge"]).success();
    workspace.xtask(&["review", "--accept"]).success();
    let diff = || contains("-|ok|").and(contains("+|ok |"));
    workspace
        .solve("1", "ok ")
        .xtask(&["judge"])
        .code(1)
        .stdout(diff().and(contains("1 of 1 case accepted")));
    let json = workspace.xtask(&["judge", "--json"]).code(1).stderr(diff());
    assert!(serde_json::from_str::<Value>(&stdout(&json)).is_ok());
    workspace.solve("1", "ok").xtask(&["judge"]).success();
    assert_eq!(workspace.list("xtask/snapshots/1"), ["a.snap"]);
}

#[test]
fn insta_update_decides_what_is_written_and_junit_has_a_changed_snapshot_as_a_failure() {
    let workspace = Workspace::with_problem("ok");
    let judge = |update, status, files: &[&str]| {
        let mut judge = workspace.command(&["judge", "--junit=report.xml"]);
        judge.env("INSTA_UPDATE", update).assert().code(status);
        assert_eq!(workspace.list("xtask/snapshots/1"), files, "{update}");
    };
    judge("no", 0, &[]);
    judge("sometimes", 2, &[]);
    judge("unseen", 0, &["a.snap"]);
    workspace.solve("1", "ok ");
    judge("no", 1, &["a.snap"]);
    let xml = workspace.read("report.xml");
    for piece in [
        r#"tests="2" failures="1""#,
        r#"name="snapshot of a""#,
        "+|ok |",
    ] {
        assert!(xml.contains(piece), "{xml}");
    }
    judge("unseen", 1, &["a.snap", "a.snap.new"]);
    judge("always", 0, &["a.snap"]);
    assert!(workspace.read("xtask/snapshots/1/a.snap").contains("|ok |"));
}

#[test]
fn accepting_a_snapshot_never_turns_a_wrong_answer_into_a_pass() {
    let workspace = Workspace::with_problem("wrong");
    workspace.xtask(&["judge"]).code(1);
    workspace
        .command(&["review"])
        .write_stdin("a\n")
        .assert()
        .success()
        .stdout(contains("1 accepted"));
    workspace.xtask(&["judge"]).code(1).stdout(contains("1 WA"));
}

#[test]
fn review_shows_each_diff_and_asks() {
    let workspace = Workspace::with_problem("ok");
    for name in ["b", "c"] {
        workspace
            .write(&format!("cases/1/{name}.in"), "")
            .write(&format!("cases/1/{name}.out"), "ok");
    }
    workspace.xtask(&["judge"]).success();
    workspace
        .command(&["review"])
        .write_stdin("what\na\nr\ns\n")
        .assert()
        .success()
        .stdout(contains("+|ok|").count(3));
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap", "c.snap.new"]
    );
    workspace
        .xtask(&["review"])
        .code(2)
        .stderr(contains("--accept"));
    workspace.xtask(&["review", "--reject"]).success();
    assert_eq!(workspace.list("xtask/snapshots/1"), ["a.snap"]);
}

#[test]
fn review_takes_problems_in_natural_order_counts_and_accepts_the_rest() {
    let workspace = Workspace::with_problem("ok");
    for case in ["1/n27", "1/n9", "1/n100", "2/a"] {
        workspace
            .write(&format!("cases/{case}.in"), "")
            .write(&format!("cases/{case}.out"), "ok");
    }
    workspace.solve("2", "ok").xtask(&["judge"]).success();
    workspace
        .xtask(&["review", "3"])
        .code(2)
        .stderr(contains("unknown problem 3"));
    let mut review = workspace.command(&["review", "1"]);
    let run = review.write_stdin("s\nr\nall\n").assert().success();
    run.stdout(contains(
        "2 of 4, verdict AC\nxtask/snapshots/1/n9.snap is new",
    ))
    .stdout(contains(
        "3 of 4, verdict AC\nxtask/snapshots/1/n27.snap is new",
    ))
    .stdout(contains("2 accepted, 1 rejected, 1 still pending."));
    assert_eq!(
        workspace.list("xtask/snapshots"),
        ["1/a.snap.new", "1/n100.snap", "1/n27.snap", "2/a.snap.new"]
    );
}

#[test]
fn a_snapshot_whose_case_is_gone_is_reported() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("xtask/snapshots/1/old.snap", "")
        .write("xtask/snapshots/2/a.snap", "");
    workspace
        .xtask(&["judge"])
        .success()
        .stdout(contains("1/old.snap is gone").and(contains("2/a.snap is gone")));
}

#[test]
fn other_programs_are_judged_from_any_folder_and_never_snapshotted() {
    let workspace = Workspace::with_problem("ok");
    workspace.write("mine/a.rs", prints("wrong"));
    let judge = |args: &[&str]| {
        workspace
            .command(args)
            .current_dir(workspace.path("mine"))
            .assert()
    };
    judge(&["judge", "1", "--solution", "a.rs"])
        .code(1)
        .stdout(contains("cargo xtask judge 1 --solution a.rs --case a"));
    judge(&["judge", "1", "--", "echo", "ok"]).success();
    assert!(!workspace.path("xtask").exists());
}

#[test]
fn in_a_problems_folder_a_dot_names_the_problem() {
    let workspace = Workspace::with_problem("ok");
    workspace.write("cases/2/a.in", "");
    let inside = |args: &[&str]| {
        workspace
            .command(args)
            .current_dir(workspace.path("cases/1"))
            .assert()
    };
    inside(&[
        "case",
        "add",
        ".",
        "b",
        "--input=1",
        "--expected-file=a.out",
    ])
    .success()
    .stdout("Added b.in and b.out. Next: cargo xtask judge 1\n");
    inside(&["judge", "./"])
        .success()
        .stdout(contains("2 of 2 cases accepted"));
    inside(&["judge", "../2"])
        .code(2)
        .stderr(contains("problem 2 has no"));
}

#[test]
fn a_problem_that_cannot_be_judged_does_not_stop_the_others() {
    let workspace = Workspace::with_problem("{unknown}");
    workspace
        .write("cases/3/a.in", "")
        .write("cases/3/a.out", "ok")
        .solve("3", "ok");
    let others = || {
        contains("CE, compile error")
            .and(contains("boj1.rs:1"))
            .and(contains("1 of 1 case accepted"))
    };
    workspace.xtask(&["judge"]).code(1).stdout(others());
    workspace
        .xtask(&["judge", "--fail-fast"])
        .code(1)
        .stdout(contains("\n1 CE ("));
    workspace.xtask(&["new", "2"]).success();
    workspace
        .xtask(&["judge"])
        .code(2)
        .stdout(others())
        .stderr(contains("cases/2 has no cases"));
}

#[test]
fn a_missing_linker_is_no_compile_error_but_a_missing_symbol_is() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .command(&["judge"])
        .env("RUSTFLAGS", "-Clinker=no-such-linker")
        .assert()
        .code(2)
        .stderr(contains("does not work").and(contains("no-such-linker")));
    let unlinkable = "extern \"C\" { fn nowhere(); } fn main() { unsafe { nowhere() } }";
    workspace.write("crates/solutions/src/bin/boj1.rs", unlinkable);
    workspace.xtask(&["judge"]).code(1).stdout(contains("1 CE"));
}

#[test]
fn an_unknown_problem_or_none_at_all_is_an_error() {
    Workspace::empty()
        .xtask(&["judge"])
        .code(2)
        .stderr(contains("cases/ has no problems"));
    Workspace::with_problem("ok")
        .xtask(&["judge", "9"])
        .code(2)
        .stderr(contains("unknown problem 9: cases/ has [1]"));
}

#[test]
fn watching_sees_a_change_to_core() {
    let workspace = Workspace::with_problem("ok");
    workspace.write(
        "crates/solutions/src/bin/boj1.rs",
        "fn main() { println!(\"{}\", stars_core::WORD); }",
    );
    let log = fs::File::create(workspace.path("log")).unwrap();
    let mut judge = workspace
        .process(&["judge", "--watch"])
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let outcome = std::panic::catch_unwind(|| {
        eventually("the compile error", || {
            workspace.read("log").contains("1 CE")
        });
        workspace.write("crates/core/src/lib.rs", "pub const WORD: &str = \"ok\";");
        eventually("the fix", || {
            workspace.read("log").contains("1 of 1 case accepted")
        });
    });
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert!(outcome.is_ok(), "{}", workspace.read("log"));
}

#[test]
fn debug_checks_the_workspaces_own_solution_and_leaves_its_snapshots_alone() {
    let workspace = Workspace::with_problem("ok");
    let file = "crates/solutions/src/bin/boj1.rs";
    workspace.write(file, "fn main() {\n  std::hint::black_box(std::hint::black_box(255u8) + 1);\n  println!(\"ok\");\n}");
    let line = contains(format!(
        "{file}:2: error: attempt to add with overflow\n  2 | std::hint"
    ));
    workspace.xtask(&["judge", "--debug"]).code(1).stdout(line);
    assert!(!workspace.path("xtask/snapshots/1").exists());
    workspace.xtask(&["judge"]).success();
}

#[test]
fn our_cases_catch_the_classic_mistakes() {
    let workspace = Workspace::ours();
    for (id, verdicts) in [
        ("2447", &["AC", "RE", "TLE", "WA"][..]),
        ("2448", &["AC", "RE", "PE"]),
    ] {
        let report: Value = serde_json::from_str(&stdout(
            &workspace.xtask(&["verify", id, "--json"]).success(),
        ))
        .unwrap();
        let problems = report["problems"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(
                problems
                    .iter()
                    .map(|problem| problem["verdict"].as_str().unwrap())
            ),
            verdicts
        );
    }
}

#[test]
fn several_solutions_get_a_row_each() {
    let workspace = Workspace::with_problem("ok");
    let own = "--solution=crates/solutions/src/bin/boj1.rs";
    let rows = contains("boj1.rs  AC  1/1").and(contains("1 of 2 files accepted, 1 WA"));
    workspace
        .write("b.rs", prints("no"))
        .xtask(&["judge", "1", own, "--solution=b.rs"])
        .code(1)
        .stdout(rows);
}

#[test]
fn under_ci_a_snapshot_whose_case_is_gone_fails_and_nothing_is_left_pending() {
    let workspace = Workspace::with_problem("ok");
    let in_ci = || workspace.command(&["judge"]).env("CI", "true").assert();
    in_ci()
        .code(1)
        .stdout(contains("1 new snapshot (a): not written"));
    assert!(!workspace.path("xtask/snapshots/1/a.snap.new").exists());
    workspace.xtask(&["judge"]).success();
    workspace.xtask(&["review", "--accept"]).success();
    in_ci().success();
    for orphan in ["1/old.snap", "2/a.snap"] {
        let file = format!("xtask/snapshots/{orphan}");
        workspace.write(&file, "");
        in_ci()
            .code(1)
            .stdout(contains(format!("{orphan} is gone")));
        std::fs::remove_file(workspace.path(&file)).unwrap();
    }
}
