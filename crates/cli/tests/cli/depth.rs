//! `--depth`

use crate::{assert_quiet_on_a_closed_pipe, printed, refused, stars, textbook};
use std::fs;
use tempfile::tempdir;

/// A grid on which every call of one level has filled its block.
fn solid_blocks(name: &str, n: usize, level: usize) -> String {
    let width = if name == "carpet" { n } else { 2 * n - 1 };
    let mut grid = vec![vec![' '; width]; n];
    for call in textbook::calls(name, n) {
        if call.level != level {
            continue;
        }
        for down in 0..call.size {
            let line = &mut grid[call.row + down];
            if name == "carpet" {
                line[call.column..call.column + call.size].fill('*');
            } else {
                line[call.column - down..=call.column + down].fill('*');
            }
        }
    }
    grid.iter()
        .map(|line| String::from_iter(line) + "\n")
        .collect()
}

#[test]
fn every_level_matches_a_naive_grid() {
    for (name, n, deepest_call) in [
        ("carpet", 3, 1),
        ("carpet", 243, 5),
        ("triangle", 3, 0),
        ("triangle", 192, 6),
    ] {
        for level in 0..=deepest_call {
            let arguments = format!("{name} {n} --depth {level}");
            assert_eq!(
                printed(&arguments),
                solid_blocks(name, n, level),
                "{arguments}"
            );
        }
    }
}

#[test]
fn the_last_level_is_the_pattern_and_one_more_is_refused() {
    for (pattern, last) in [
        ("carpet 3", 1),
        ("carpet 729", 6),
        ("triangle 3", 1),
        ("triangle 768", 9),
    ] {
        assert_eq!(
            printed(&format!("{pattern} --depth {last}")),
            printed(pattern)
        );
        let next = last + 1;
        assert_eq!(
            refused(&format!("{pattern} --depth {next} -o level.txt")),
            format!("error: {pattern} has no level {next}: --depth goes from 0 to {last}\n")
        );
    }
}

#[test]
fn a_depth_that_is_no_number_of_levels_is_refused() {
    for depth in ["-1", "1.5", "deep", "", "99999999999999999999"] {
        let error = refused(&format!("carpet 9 --depth {depth}"));
        assert!(error.contains("K is a number of levels"), "{error}");
    }
}

#[test]
fn a_level_is_saved_as_text_with_n_from_standard_input() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("level.txt");
    stars(&["triangle", "--depth", "0", "-o"])
        .arg(&file)
        .write_stdin("3\n")
        .assert()
        .success()
        .stdout("");
    assert_eq!(fs::read_to_string(file).unwrap(), "  *  \n *** \n*****\n");
}

#[test]
fn the_largest_sizes_stream_and_stop_at_a_closed_pipe() {
    assert_quiet_on_a_closed_pipe("carpet 531441 --depth 11");
    assert_quiet_on_a_closed_pipe("triangle 393216 --depth 17");
}
