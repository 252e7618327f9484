//! The outputs and pictures in the docs are what `stars` makes.

use crate::{decode, stars};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::tempdir;

fn in_docs(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs")
        .join(name)
}

/// The arguments of each `$ stars` line on a page, with the output that follows it.
fn examples(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(in_docs(page)).unwrap();
    let mut examples = Vec::new();
    for after_prompt in text.split("$ stars ").skip(1) {
        let example = after_prompt.split("```").next().unwrap();
        let (arguments, output) = example.split_once('\n').unwrap();
        examples.push((arguments.to_owned(), output.to_owned()));
    }
    assert!(!examples.is_empty(), "{page} has no examples");
    examples
}

#[test]
fn pasted_outputs_are_what_the_commands_print() {
    for page in ["algorithms.md", "algorithms.ko.md", "patterns.md"] {
        for (arguments, pasted) in examples(page) {
            let words: Vec<_> = arguments.split(' ').collect();
            let output = stars(&words).output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            // The pages leave out trailing spaces, which editors would remove anyway.
            let lines: Vec<_> = text.lines().map(str::trim_end).collect();
            assert_eq!(pasted, lines.join("\n") + "\n", "{page}: stars {arguments}");
        }
    }
}

#[test]
fn both_languages_show_the_same_examples() {
    assert_eq!(examples("algorithms.md"), examples("algorithms.ko.md"));
}

#[test]
fn the_pictures_of_the_levels_are_what_the_commands_draw() {
    let dir = tempdir().unwrap();
    let fresh = dir.path().join("fresh.png");
    for (name, n, last) in [("carpet", "27", 3), ("triangle", "24", 4)] {
        for level in 0..=last {
            let depth = level.to_string();
            stars(&[name, n, "--depth", &depth, "-o"])
                .arg(&fresh)
                .assert()
                .success();
            let picture = in_docs(&format!("images/{name}-{n}-depth-{depth}.png"));
            assert!(
                decode(&picture) == decode(&fresh),
                "draw it again: stars {name} {n} --depth {depth} -o {}",
                picture.display()
            );
        }
    }
}
