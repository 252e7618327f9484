//! Finding a change in an output that is too large for its snapshot to hold.

use crate::{Workspace, in_checkout, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

/// Makes a problem's solution print the output of its recursive variant, after `edit` has changed `line`.
fn solve_with(workspace: &Workspace, id: &str, edit: &str) {
    let source = in_checkout(&format!("crates/solutions/examples/boj{id}_recursive.rs"));
    let write = "out.write_all(&line)?;";
    assert!(source.contains(write));
    let edited = source.replace(
        write,
        &format!("let mut line = line.clone(); {edit}; {write}"),
    );
    workspace.write(&format!("crates/solutions/src/bin/boj{id}.rs"), edited);
}

fn accept_case(workspace: &Workspace, id: &str, case: &str) {
    workspace.xtask(&["judge", id, "--case", case]).success();
    workspace.xtask(&["review", "--accept"]).success();
}

/// What `review` shows of the pending snapshots, which must fit 80 columns.
fn review(workspace: &Workspace) -> String {
    let mut review = workspace.command(&["review"]);
    let shown = stdout(&review.write_stdin("q\n").assert().success());
    assert!(
        shown.lines().all(|line| line.chars().count() <= 80),
        "{shown}"
    );
    shown
}

/// The rows that the pending snapshot has and the accepted one lacks, without their pictures.
fn changed_bands(workspace: &Workspace, snapshot: &str) -> Vec<String> {
    let accepted = workspace.read(&format!("xtask/snapshots/{snapshot}.snap"));
    let pending = workspace.read(&format!("xtask/snapshots/{snapshot}.snap.new"));
    let rows = pending
        .lines()
        .filter(|row| row.contains('|') && !accepted.contains(row));
    rows.map(|row| row.split_whitespace().next().unwrap().into())
        .collect()
}

#[test]
fn one_changed_cell_is_shown_in_a_window_or_else_by_its_band() {
    let workspace = Workspace::ours();
    accept_case(&workspace, "2448", "n3072");
    solve_with(&workspace, "2448", "if row == 2000 { line[1073] = b' ' }");
    let place = "1 of 3072 lines changed, starting at line 2001, column 1074.";
    let judge = || workspace.xtask(&["judge", "2448", "--case=n3072"]).code(1);
    judge().stdout(contains(place));
    assert_eq!(changed_bands(&workspace, "2448/n3072"), ["1921-2048"]);
    let shown = review(&workspace);
    let margin = "·".repeat(30);
    for piece in [
        place,
        "-verdict: AC\n",
        "From column 1042:",
        &format!("-2001 |{margin}*****·"),
        &format!("+2001 |{margin}**·**·"),
        &format!("\n{}^\n 2002 |", " ".repeat(39)),
    ] {
        assert!(shown.contains(piece), "no {piece:?} in {shown}");
    }

    fs::remove_dir_all(workspace.path("target/judge")).unwrap();
    let band = "1 band changed, starting in lines 1921-2048.";
    assert!(review(&workspace).contains(band));
    judge().stdout(contains(band));
}

#[test]
fn changes_that_stay_accepted_are_placed_and_summarised() {
    let workspace = Workspace::ours();
    accept_case(&workspace, "2447", "n81");
    let judge = || {
        let judged = workspace.xtask(&["judge", "2447", "--case=n81"]);
        judged.code(1).stdout(contains("1 of 1 case accepted"))
    };
    solve_with(&workspace, "2447", "if row == 48 { line[n] = b' ' }");
    judge().stdout(contains(
        "2 lines became 1 line, starting at line 49, column 82.",
    ));
    assert_eq!(changed_bands(&workspace, "2447/n81")[0], "49-52");
    solve_with(&workspace, "2447", "line.insert(n, b' ')");
    judge();
    assert!(review(&workspace).contains("every line gained a trailing space"));
}

#[test]
fn a_version_1_snapshot_matches_in_ci_until_it_is_rewritten() {
    let workspace = Workspace::ours();
    let file = "xtask/snapshots/2447/n81.snap";
    let released = in_checkout("xtask/tests/version1/carpet-81.snap");
    assert!(released.contains("picture: lines 1-30, columns 1-78"));
    workspace.write(file, &released);
    let judge = |variable, value| {
        let mut judge = workspace.command(&["judge", "2447", "--case=n81"]);
        judge.env(variable, value).assert()
    };
    // The second run has the copy that the first one kept.
    for _ in 0..2 {
        judge("CI", "true")
            .success()
            .stdout(contains("snapshot").not());
        assert_eq!(workspace.list("xtask/snapshots"), ["2447/n81.snap"]);
        assert_eq!(workspace.read(file), released);
    }
    solve_with(&workspace, "2447", "line.insert(n, b' ')");
    judge("CI", "false")
        .code(1)
        .stdout(contains("81 of 81 lines changed"));
    fs::remove_dir_all(workspace.path("target/judge")).unwrap();
    assert!(review(&workspace).contains("is version 1"));

    solve_with(&workspace, "2447", "");
    judge("INSTA_UPDATE", "force").success();
    assert_eq!(workspace.read(file), in_checkout(file));
    assert!(
        workspace
            .read(file)
            .contains("|#####    #####             #####    #####|")
    );
}

#[test]
fn a_picture_that_was_edited_by_hand_no_longer_matches() {
    let workspace = Workspace::ours();
    accept_case(&workspace, "2447", "n81");
    let file = "xtask/snapshots/2447/n81.snap";
    workspace.write(file, workspace.read(file).replacen("###", "# #", 1));
    workspace.xtask(&["judge", "2447", "--case=n81"]).code(1);
}

/// Makes problem 1 print the numbers up to `last`, a line each, and makes that the right answer.
fn count_to(workspace: &Workspace, last: u32) {
    let numbers: Vec<_> = (1..=last).map(|number| number.to_string()).collect();
    let text = numbers.join("\n");
    workspace.solve("1", &text).write("cases/1/a.out", &text);
}

/// A workspace whose accepted snapshot has the numbers up to 40, and whose pending one has those up to 46.
fn with_lines_appended() -> Workspace {
    let workspace = Workspace::with_problem("");
    count_to(&workspace, 40);
    workspace.xtask(&["judge"]).success();
    workspace.xtask(&["review", "--accept"]).success();
    count_to(&workspace, 46);
    workspace.xtask(&["judge"]).code(1);
    workspace
}

#[test]
fn a_run_that_writes_no_snapshot_keeps_the_pending_ones_copy() {
    let workspace = with_lines_appended();
    count_to(&workspace, 50);
    let mut judge = workspace.command(&["judge"]);
    let judged = judge.env("INSTA_UPDATE", "no").assert();
    judged.stdout(contains("10 lines added"));
    let shown = review(&workspace);
    assert!(
        shown.contains("6 lines added, starting at line 41"),
        "{shown}"
    );
}

#[test]
fn a_damaged_pending_snapshot_can_only_be_rejected() {
    let workspace = with_lines_appended();
    let file = "xtask/snapshots/1/a.snap";
    let pending_file = "xtask/snapshots/1/a.snap.new";
    let accepted = workspace.read(file);
    let pending = workspace.read(pending_file);
    let complaint = || contains("a.snap.new is damaged");
    let cut_at = |text| &pending[..pending.find(text).unwrap()];
    for damaged in [
        "",
        "---\n[",
        "nonsense\n",
        cut_at("lines: "),
        cut_at("45-46"),
        &pending[..pending.len() - 2],
    ] {
        workspace
            .write(pending_file, damaged)
            .write("xtask/snapshots/1/b.snap.new", &pending);
        let reviewed = workspace.xtask(&["review", "--accept"]).code(2);
        reviewed
            .stderr(complaint())
            .stdout("1 accepted, 0 rejected, 1 still pending.\n");
        assert_eq!(workspace.read(file), accepted, "{damaged}");
    }
    let mut review = workspace.command(&["review"]);
    let rejected = review.write_stdin("r\n").assert().success();
    rejected.stdout(complaint());
    assert_eq!(workspace.list("xtask/snapshots"), ["1/a.snap", "1/b.snap"]);
}

#[test]
fn bands_that_were_appended_count_as_changed() {
    let workspace = with_lines_appended();
    fs::remove_dir_all(workspace.path("target/judge")).unwrap();
    let shown = review(&workspace);
    assert!(
        shown.contains("3 bands changed, starting in lines 41-42."),
        "{shown}"
    );
}

/// The pictures in the snapshots of a solution that prints each of `outputs`.
fn pictures<const N: usize>(outputs: [String; N]) -> [String; N] {
    let workspace = Workspace::empty();
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    workspace.write("crates/solutions/src/bin/boj1.rs", echo);
    for (case, output) in outputs.iter().enumerate() {
        workspace
            .write(&format!("cases/1/{case}.in"), output)
            .write(&format!("cases/1/{case}.out"), output);
    }
    workspace.xtask(&["judge"]).success();
    std::array::from_fn(|case| {
        let snapshot = workspace.read(&format!("xtask/snapshots/1/{case}.snap.new"));
        snapshot.split_once("picture: ").unwrap().1.into()
    })
}

#[test]
fn a_snapshot_holds_a_whole_output_of_up_to_30_lines_of_78_characters() {
    let stars = |lines: usize, columns: usize| ("*".repeat(columns) + "\n").repeat(lines);
    let pictures = pictures([stars(30, 78), stars(31, 78), stars(30, 79)]);
    let is_whole = pictures.map(|picture| picture.starts_with("whole"));
    assert_eq!(is_whole, [true, false, false]);
}

#[test]
fn a_cells_shade_changes_at_5_25_and_50_percent() {
    // A picture has 56 columns, so each cell of this line is 100 bytes.
    let cells = [0, 1, 4, 5, 24, 25, 49, 50].map(|stars| format!("{:100}", "*".repeat(stars)));
    let [picture] = pictures([format!("{:5600}\n", cells.concat())]);
    assert!(picture.contains("| ..::++# "), "{picture}");
}

#[test]
fn a_band_is_drawn_from_16_of_its_lines() {
    // Each band has 32 lines. Of every second line, half are a star: more or fewer lines would give another shade.
    let [picture] = pictures([" \n \n*\n \n".repeat(256)]);
    assert!(picture.starts_with("each cell is 32 by 1 "), "{picture}");
    assert_eq!(picture.matches("|#|").count(), 32, "{picture}");
}
