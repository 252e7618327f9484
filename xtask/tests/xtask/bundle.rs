//! Our own submissions, and what is never handed over.

use crate::{Deadline, Workspace, in_checkout, stdout};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use std::env;
use std::io::{self, Write};

/// Each pattern, its smallest size, and the pattern that must leave no trace in it.
const OURS: [(&str, &str, &str); 2] = [
    ("carpet", "***\n* *\n***\n", "triangle"),
    ("triangle", "  *  \n * * \n*****\n", "carpet"),
];

fn compiles_without_warnings(rustc: &str, editions: &[&str]) {
    let workspace = Workspace::ours();
    for (pattern, smallest, _) in OURS {
        let id = workspace.problem_about(pattern);
        let file = format!("target/submit/{id}.rs");
        workspace
            .xtask(&["bundle", &id])
            .success()
            .stdout(contains(&file).and(contains("bytes")));
        for edition in editions {
            let args = ["-O", "--edition", edition, &file, "-o", "main"];
            Command::from_std(workspace.deadline.command(rustc))
                .args(args)
                .current_dir(&workspace.dir)
                .assert()
                .success()
                .stderr("");
            Command::from_std(workspace.deadline.command(workspace.path("main")))
                .write_stdin("3")
                .assert()
                .success()
                .stdout(smallest);
        }
    }
}

#[test]
fn ours_compile_without_warnings_in_every_edition() {
    compiles_without_warnings("rustc", &["2015", "2018", "2021", "2024"]);
}

#[test]
fn ours_compile_without_warnings_on_rust_1_63() {
    let rustc = env::var("OLD_RUSTC").unwrap_or("/usr/bin/rustc".into());
    let version = Deadline::start().command(&rustc).arg("--version").output();
    if version.is_ok_and(|version| version.stdout.starts_with(b"rustc 1.63")) {
        return compiles_without_warnings(&rustc, &["2018", "2021"]);
    }
    assert!(
        env::var_os("CI").is_none(),
        "CI needs rustc 1.63 at OLD_RUSTC"
    );
    // Not eprintln!, which the test runner would hide.
    let _ = writeln!(
        io::stderr(),
        "skipped the old compiler: set OLD_RUSTC to a rustc 1.63"
    );
}

#[test]
fn ours_are_short_clean_and_the_same_everywhere() {
    let (here, there) = (Workspace::ours(), Workspace::ours());
    for (pattern, _, other) in OURS {
        let id = &here.problem_about(pattern);
        let text = stdout(&here.xtask(&["bundle", id, "--stdout"]).success());
        there.xtask(&["bundle", id]).success();
        assert_eq!(text, there.read(&format!("target/submit/{id}.rs")));
        assert!(text.lines().count() <= 75, "{text}");
        assert!(text.starts_with(&format!("// Problem {id}: ")));
        assert_eq!(text.find("fn "), text.find("fn main"));
        let (main, _) = text.split_once("mod stars_core").unwrap();
        let (_, after_reading) = main.split_once("let n = read_size(").unwrap();
        assert!(after_reading.contains("::draw(row, n, "), "{main}");
        assert!(text.contains("/// # Complexity"));
        let screen: String = text.split_inclusive('\n').take(40).collect();
        let (_, drawing) = screen
            .split_once("->")
            .and_then(|(_, rest)| rest.split_once("pub fn draw"))
            .unwrap();
        assert!(drawing.contains("\n        }\n"), "{screen}");
        for unwanted in [other, "unsafe", "assert", "test", "crates/", "allow"] {
            assert!(!text.to_lowercase().contains(unwanted), "{unwanted}");
        }
    }
}

/// The lines of the function `draw` in `text`, without comments or indentation.
fn draw_function(text: &str) -> Vec<&str> {
    let from_draw = &text[text.find("fn draw(").unwrap()..];
    let lines = from_draw.lines().map(str::trim);
    let mut function = Vec::new();
    let mut open_braces = 0;
    for line in lines.filter(|line| !line.starts_with("//")) {
        function.push(line);
        open_braces += line.matches('{').count();
        open_braces -= line.matches('}').count();
        if open_braces == 0 {
            break;
        }
    }
    function
}

#[test]
fn ours_hold_the_recursion_that_the_manual_teaches() {
    let workspace = Workspace::ours();
    for (id, page, recursive_call) in [
        ("2447", "README.md", "draw(row % third, third, line);"),
        (
            "2448",
            "crates/solutions/examples/boj2448_recursive.rs",
            "draw(row - half, half, line);",
        ),
    ] {
        let text = stdout(
            &workspace
                .xtask(&["bundle", id, "--stdout", "--no-judge"])
                .success(),
        );
        assert_eq!(draw_function(&text), draw_function(&in_checkout(page)));
        assert!(draw_function(&text).contains(&recursive_call), "{text}");
    }
}

#[test]
fn a_failure_is_explained_and_removes_the_old_file() {
    let workspace = Workspace::with_problem("ok");
    for (printed, why) in [
        ("wrong", "line 1, column 1"),
        ("{unknown}", "src/bin/boj1.rs:1 "),
    ] {
        workspace.solve("1", "ok").xtask(&["bundle"]).success();
        workspace
            .solve("1", printed)
            .xtask(&["bundle", "--stdout"])
            .code(1)
            .stdout("")
            .stderr(contains(why));
        assert_eq!(workspace.list("target/submit"), [""; 0]);
    }
}

#[test]
fn what_cannot_be_bundled_is_refused_with_its_file_and_line() {
    for (line, why) in [
        ("use rand::Rng;", "outside crate"),
        ("pub fn g() -> u8 { rand::random() }", "outside crate"),
        ("extern crate rand;", "outside crate"),
        ("const HOME: &str = env!(\"HOME\");", "env!"),
        ("include!(\"more.rs\");", "include!"),
        ("#[path = \"b.rs\"] pub mod 별", "needs `;` or a block"),
        (
            "#[macro_export] macro_rules! dbg { () => {} } fn g() { dbg!(); }",
            "its own dbg!",
        ),
        (
            "const A: &str = include_str!(concat!(\"a\", \".txt\"));",
            "plain string",
        ),
        ("const A: &str = include_str!(\"gone.txt\");", "gone.txt"),
        (
            "fn g() { #[path = \"lib.rs\"] mod inner; }",
            "directly in a module",
        ),
    ] {
        let workspace = Workspace::with_problem("ok");
        workspace
            .write("crates/core/src/lib.rs", "pub mod a;")
            .write("crates/core/src/a.rs", format!("pub fn f() {{}}\n\n{line}"));
        workspace.xtask(&["bundle"]).success();
        workspace.write(
            "crates/solutions/src/bin/boj1.rs",
            "fn main() { stars_core::a::f() }",
        );
        workspace
            .xtask(&["bundle"])
            .code(2)
            .stderr(contains("crates/core/src/a.rs:3").and(contains(why)));
        assert_eq!(workspace.list("target/submit"), [""; 0]);
    }
}

#[test]
fn a_file_over_512_kb_is_refused() {
    Workspace::with_problem(&"ok".repeat(270_000))
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("512 KB"));
}

#[test]
fn a_half_typed_macro_that_is_not_reached_does_no_harm() {
    let workspace = Workspace::with_problem("ok");
    workspace.write(
        "crates/core/src/lib.rs",
        "#[macro_export] macro_rules println",
    );
    workspace.xtask(&["bundle"]).success();
}

#[test]
fn the_bundlers_modules_use_only_earlier_ones() {
    let order = [
        "file", "item", "features", "path_use", "names", "tree", "scan", "read", "resolve", "reach",
    ];
    for (at, module) in order.iter().enumerate() {
        let text = std::fs::read_to_string(format!("src/bundle/{module}.rs")).unwrap();
        for later in &order[at..] {
            assert!(
                !text.contains(&format!("super::{later}::")),
                "{module} uses {later}"
            );
        }
    }
}

#[test]
fn a_panic_points_at_the_line_that_it_came_from() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("crates/core/src/lib.rs", "pub mod a;")
        .write("crates/core/src/a.rs", "pub fn f() {\n\n    panic!()\n}")
        .write(
            "crates/solutions/src/bin/boj1.rs",
            "fn main() { stars_core::a::f() }",
        );
    let place = contains("crates/core/src/a.rs:3: error: explicit panic\n  3 | panic!()");
    workspace
        .xtask(&["bundle"])
        .code(1)
        .stdout(place.and(contains("bundle.rs").not()));
}

#[test]
fn a_library_that_is_partly_unused_gives_no_warnings() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write(
            "crates/core/src/lib.rs",
            "pub fn f() { println!(\"ok\") } pub fn unused() {}",
        )
        .write(
            "crates/solutions/src/bin/boj1.rs",
            "#![deny(warnings)]\nfn main() { stars_core::f() }",
        );
    workspace.xtask(&["bundle"]).success();
}

#[test]
fn without_judging_it_is_only_compiled_and_says_so() {
    let workspace = Workspace::empty();
    workspace.write("cases/1/lone.in", "").solve("1", "ok");
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("--no-judge"));
    let unjudged = || workspace.xtask(&["bundle", "--no-judge"]);
    unjudged()
        .success()
        .stdout(contains("compiled alone but NOT judged"));
    assert_eq!(workspace.list("target/submit"), ["1.rs"]);
    workspace.solve("1", "{unknown}");
    unjudged().code(1).stderr(contains("boj1.rs:1"));
    assert_eq!(workspace.list("target/submit"), [""; 0]);
}
