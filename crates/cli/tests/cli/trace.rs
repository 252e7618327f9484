//! `--trace`

use crate::{assert_quiet_on_a_closed_pipe, printed, refused, stars, textbook};
use std::fs;
use tempfile::tempdir;

/// The lines of a trace, without the legend and the blocks' names.
fn traced_calls(arguments: &str) -> Vec<String> {
    let mut calls = Vec::new();
    for line in printed(arguments).lines().skip(1) {
        let (call, _name) = line.split_once(" (").unwrap();
        calls.push(call.to_owned());
    }
    calls
}

fn textbook_calls(name: &str, n: usize, depth: usize) -> Vec<String> {
    let calls = textbook::calls(name, n);
    calls
        .iter()
        .filter(|call| call.level <= depth)
        .map(textbook::TextbookCall::line)
        .collect()
}

#[test]
fn the_calls_are_those_of_the_textbook_in_order() {
    for (name, n) in [
        ("carpet", 3),
        ("carpet", 27),
        ("triangle", 3),
        ("triangle", 96),
    ] {
        assert_eq!(
            traced_calls(&format!("{name} {n} --trace")),
            textbook_calls(name, n, usize::MAX)
        );
    }
}

#[test]
fn a_depth_prints_every_call_down_to_that_level_however_many() {
    for (name, n, last) in [("carpet", 81, 4), ("triangle", 192, 7)] {
        for depth in 0..=last {
            assert_eq!(
                traced_calls(&format!("{name} {n} --trace --depth {depth}")),
                textbook_calls(name, n, depth)
            );
        }
        let error = refused(&format!("{name} {n} --trace --depth {}", last + 1));
        assert!(error.contains(&format!("from 0 to {last}")), "{error}");
    }
}

#[test]
fn a_large_tree_asks_for_a_depth_that_fits() {
    for (pattern, calls, depth, shown) in [
        ("carpet 81", 4681_u64, 3, 585),
        ("carpet 531441", 78_536_544_841, 3, 585),
        ("triangle 192", 1093, 5, 364),
    ] {
        assert_eq!(
            refused(&format!("{pattern} --trace")),
            format!(
                "error: {pattern} makes {calls} calls, and --trace alone prints at most 1000: \
                 add --depth {depth} to see {shown} of them\n"
            )
        );
        assert_eq!(
            traced_calls(&format!("{pattern} --trace --depth {depth}")).len(),
            shown
        );
    }
    assert!(printed("carpet --help").contains("1000 calls"));
}

#[test]
fn a_trace_is_saved_as_text_but_not_as_a_picture() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("calls.txt");
    stars(&["carpet", "9", "--trace", "-o"])
        .arg(&file)
        .assert()
        .success()
        .stdout("");
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        printed("carpet 9 --trace")
    );
    assert!(refused("carpet 9 --trace -o calls.PNG").contains("--trace prints text"));
}

#[test]
fn the_largest_tree_streams_and_stops_at_a_closed_pipe() {
    assert_quiet_on_a_closed_pipe("carpet 531441 --trace --depth 12");
}
