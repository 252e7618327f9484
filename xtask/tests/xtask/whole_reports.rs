//! Every verb of xtask sees a problem as `stars-judge` does: its rules, its cases and its notes.

use crate::masked::masked;
use crate::{Workspace, prints, stdout};

/// What each verb says of problem 1, whose solution prints `ok`. Cargo's own progress is left out.
fn session(workspace: &Workspace) -> String {
    let mut text = String::new();
    for command in [
        "judge 1",
        "stress 1 --shape n=1..3 --runs 3",
        "verify 1",
        "case fill 1",
        "bundle 1",
        "case add 1 mine --input 3 --expected ok",
    ] {
        let run = workspace.xtask(&Vec::from_iter(command.split(' ')));
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        let is_ours = |line: &&str| {
            !["Compiling", "Blocking"]
                .iter()
                .any(|word| line.contains(word))
        };
        let stderr = String::from_iter(stderr.split_inclusive('\n').filter(is_ours));
        let status = run.get_output().status.code().unwrap();
        text += &format!(
            "$ cargo xtask {command}\n{}{stderr}[exit {status}]\n\n",
            stdout(&run)
        );
    }
    masked(text)
}

#[test]
fn a_folder_that_includes_a_package() {
    let workspace = Workspace::empty();
    workspace
        .solve("1", "ok")
        .write(
            "cases/1/problem.toml",
            "include = '../../base'\ntime = '7s'",
        )
        .write("cases/1/own.in", "1\n")
        .write("cases/1/own.out", "OK\n")
        .write("cases/1/extra.dat", "5")
        .write("base/problem.yaml", "limits: {memory: 300}\ncolour: red")
        .write("base/data/secret/1.in", "2\n")
        .write("base/data/secret/1.ans", "ok\n")
        .write("base/submissions/accepted/a.rs", prints("ok"));
    insta::assert_snapshot!(session(&workspace));
}
