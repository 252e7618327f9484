//! `--variant`: a problem's other solutions, by name.

use crate::{Workspace, in_checkout, prints};
use predicates::prelude::*;
use predicates::str::contains;

const EXAMPLES: &str = "crates/solutions/examples";

#[test]
fn the_recursive_variants_are_short_submissions_that_the_readmes_quote() {
    let workspace = Workspace::ours();
    workspace
        .xtask(&["bundle", "--variant", "recursive"])
        .success()
        .stdout(contains("accepted on 8 cases").and(contains("accepted on 12 cases")))
        .stdout(contains("--variant takes cell, grid, recursive\n"));
    let files = workspace.list("target/submit");
    assert_eq!(files, ["2447_recursive.rs", "2448_recursive.rs"]);
    for file in files {
        let text = workspace.read(&format!("target/submit/{file}"));
        assert!(text.lines().count() <= 40, "{text}");
        assert!(text.contains("BufWriter") && !text.contains("stars_core"));
    }
    let source = in_checkout(&format!("{EXAMPLES}/boj2447_recursive.rs"));
    let function = &source[source.find("fn draw").unwrap()..source.find("\nfn main").unwrap()];
    let code = |text: &str| -> String {
        let lines = text.lines().filter(|line| !line.trim().starts_with("//"));
        lines.collect()
    };
    for readme in ["README.md", "README.ko.md"] {
        assert!(
            code(&in_checkout(readme)).contains(&code(function)),
            "{readme}"
        );
    }
}

#[test]
fn a_variant_is_judged_by_name_may_use_core_and_has_no_snapshots() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("crates/core/src/lib.rs", "pub const WORD: &str = \"ok\";")
        .write(&format!("{EXAMPLES}/boj1_wrong.rs"), prints("no"))
        .write(&format!("{EXAMPLES}/boj1_broken.rs"), prints("{unknown}"))
        .write(
            &format!("{EXAMPLES}/boj1_my_way/main.rs"),
            "fn main() { println!(\"{}\", stars_core::WORD) }",
        );
    for verb in ["judge", "bundle"] {
        workspace.xtask(&[verb, "1", "--variant=my_way"]).success();
        workspace.xtask(&[verb, "1", "--variant=broken"]).code(1);
    }
    let rerun = || contains("cargo xtask judge 1 --variant wrong --");
    let wrong = |verb| workspace.xtask(&[verb, "1", "--variant=wrong"]).code(1);
    wrong("judge").stdout(rerun());
    wrong("bundle").stdout(rerun());
    assert_eq!(workspace.list("target/submit"), ["1_my_way.rs"]);
    assert_eq!(workspace.list("xtask/snapshots"), [""; 0]);
}

#[test]
fn an_unknown_variant_lists_the_problems_own_and_all_problems_means_those_that_have_it() {
    let workspace = Workspace::empty();
    for id in ["abc", "abc_a"] {
        workspace
            .write(&format!("cases/{id}/1.in"), "")
            .write(&format!("cases/{id}/1.out"), "ok")
            .write(&format!("crates/solutions/src/bin/{id}.rs"), prints("ok"));
    }
    for name in [
        "abc_slow.rs",
        "abc_quick.rs",
        "abc_a_other.rs",
        "abc_notes.txt",
    ] {
        workspace.write(&format!("{EXAMPLES}/{name}"), prints("ok"));
    }
    for verb in ["judge", "bundle"] {
        for variant in ["typo", "a_other", "../../src/bin/abc"] {
            workspace
                .xtask(&[verb, "abc", "--variant", variant])
                .code(2)
                .stderr(contains(format!(
                    "no variant {variant}: it has quick, slow."
                )));
        }
        workspace
            .xtask(&[verb, "--variant=typo"])
            .code(2)
            .stderr(contains("it has quick, slow.").and(contains("it has other.")));
        workspace
            .xtask(&[verb, "--variant=slow"])
            .success()
            .stderr(contains("left out abc_a: no variant slow"));
    }
}

#[test]
fn a_variant_never_replaces_or_removes_another_problems_submission() {
    let workspace = Workspace::empty();
    for id in ["abc", "abc_a"] {
        workspace
            .write(&format!("cases/{id}/1.in"), "")
            .write(&format!("cases/{id}/1.out"), "ok")
            .write(&format!("crates/solutions/src/bin/{id}.rs"), prints("ok"));
    }
    workspace.xtask(&["bundle", "abc_a"]).success();
    let submission = workspace.read("target/submit/abc_a.rs");
    let bundle = || workspace.xtask(&["bundle", "abc", "--variant=a"]).code(2);
    bundle().stderr(contains("no variant a"));
    assert_eq!(workspace.read("target/submit/abc_a.rs"), submission);
    workspace.write(&format!("{EXAMPLES}/abc_a.rs"), prints("ok"));
    bundle().stderr(contains(
        "target/submit/abc_a.rs is for a submission of problem abc_a: rename crates/solutions/examples/abc_a.rs",
    ));
    assert_eq!(workspace.read("target/submit/abc_a.rs"), submission);
}

#[test]
fn bundling_a_deleted_variant_removes_its_old_submission_unless_that_was_edited() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("cases/2/a.in", "")
        .write("cases/2/a.out", "ok")
        .write(&format!("{EXAMPLES}/boj2_old.rs"), prints("ok"));
    workspace.write("target/submit/1.rs", "");
    let bundle_and_delete = || {
        let source = format!("{EXAMPLES}/boj1_old.rs");
        workspace
            .write(&source, prints("ok"))
            .xtask(&["bundle", "1", "--variant=old"])
            .success();
        std::fs::remove_file(workspace.path(&source)).unwrap();
    };
    bundle_and_delete();
    workspace.xtask(&["bundle", "1", "--variant=old"]).code(2);
    assert_eq!(workspace.list("target/submit"), ["1.rs"]);

    bundle_and_delete();
    workspace.xtask(&["bundle", "--variant=old"]).success();
    assert_eq!(workspace.list("target/submit"), ["1.rs", "2_old.rs"]);

    bundle_and_delete();
    workspace
        .write("target/submit/1_old.rs", "mine")
        .xtask(&["bundle", "1", "--variant=old"])
        .code(2);
    assert_eq!(workspace.read("target/submit/1_old.rs"), "mine");
}
