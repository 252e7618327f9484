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
