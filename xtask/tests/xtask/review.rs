//! What `review` does with the snapshots of wrong outputs.

use crate::{Workspace, stdout};

/// Four pending snapshots: `a` and `c` are AC, `b` is WA and `d` is PE.
fn with_mixed_verdicts() -> Workspace {
    let workspace = Workspace::with_problem("o k");
    for (case, expected) in [("a", "o k"), ("b", "no"), ("c", "o k"), ("d", " o k")] {
        workspace
            .write(&format!("cases/1/{case}.in"), "")
            .write(&format!("cases/1/{case}.out"), expected);
    }
    workspace.xtask(&["judge"]).code(1);
    workspace
}

#[test]
fn each_snapshot_is_shown_with_its_verdict_and_any_can_be_accepted_singly() {
    let workspace = with_mixed_verdicts();
    let mut review = workspace.command(&["review"]);
    let run = review.write_stdin("a\na\nq\n").assert().success();
    insta::assert_snapshot!("one_at_a_time", stdout(&run));
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap", "b.snap", "c.snap.new", "d.snap.new"]
    );
}

#[test]
fn the_accept_flag_leaves_what_is_not_ac_and_says_so() {
    let workspace = with_mixed_verdicts();
    let run = workspace.xtask(&["review", "--accept"]).code(1).stderr("");
    insta::assert_snapshot!("accept_flag", stdout(&run));
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap", "b.snap.new", "c.snap", "d.snap.new"]
    );
    workspace.xtask(&["review", "--reject"]).success();
    assert_eq!(workspace.list("xtask/snapshots/1"), ["a.snap", "c.snap"]);
}

#[test]
fn the_key_for_all_leaves_what_is_not_ac_even_the_one_on_screen() {
    let workspace = with_mixed_verdicts();
    let mut review = workspace.command(&["review"]);
    let run = review.write_stdin("s\nl\n").assert().code(1).stderr("");
    insta::assert_snapshot!("key_for_all", stdout(&run));
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap.new", "b.snap.new", "c.snap", "d.snap.new"]
    );
}

#[test]
fn a_run_that_was_stopped_is_left_too_and_a_damaged_file_decides_the_status() {
    let workspace = Workspace::empty();
    let stopped = "---\nsource: x\nexpression: output\n---\nverdict: TLE\n";
    workspace
        .write("xtask/snapshots/1/a.snap.new", "nonsense")
        .write("xtask/snapshots/1/b.snap.new", stopped);
    let run = workspace.xtask(&["review", "--accept"]).code(2);
    insta::assert_snapshot!("stopped_and_damaged", stdout(&run));
    assert_eq!(
        workspace.list("xtask/snapshots/1"),
        ["a.snap.new", "b.snap.new"]
    );
}

#[test]
fn insta_update_always_accepts_a_wrong_output_and_the_run_still_fails() {
    let workspace = Workspace::with_problem("wrong");
    let mut judge = workspace.command(&["judge"]);
    judge.env("INSTA_UPDATE", "always").assert().code(1);
    assert_eq!(workspace.list("xtask/snapshots/1"), ["a.snap"]);
}
