//! `--cell`

use crate::{assert_quiet_on_a_closed_pipe, printed, refused, textbook};

/// The textbook's calls whose blocks contain a cell, which is counted from 0.
fn calls_around(name: &str, n: usize, row: usize, column: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for call in textbook::calls(name, n) {
        if !(call.row..call.row + call.size).contains(&row) {
            continue;
        }
        let is_inside = match name {
            "carpet" => (call.column..call.column + call.size).contains(&column),
            _ => column.abs_diff(call.column) <= row - call.row,
        };
        if is_inside {
            lines.push(call.line());
        }
    }
    lines
}

#[test]
fn every_cell_agrees_with_the_printed_pattern_and_the_textbook_calls() {
    for (name, n) in [
        ("carpet", 3),
        ("carpet", 9),
        ("triangle", 3),
        ("triangle", 12),
    ] {
        for (row, text) in printed(&format!("{name} {n}")).lines().enumerate() {
            for (column, character) in text.chars().enumerate() {
                let answer = printed(&format!("{name} {n} --cell {},{}", row + 1, column + 1));
                let content = if character == '*' { "star" } else { "blank" };
                let verdict = format!("Line {}, column {} is a {content}.\n", row + 1, column + 1);
                assert!(answer.starts_with(&verdict), "{name} {n}: {answer}");

                let lines = answer
                    .lines()
                    .filter(|line| line.trim().starts_with("row "));
                let calls: Vec<_> = lines.map(|line| line.split_once(" (").unwrap().0).collect();
                assert_eq!(calls, calls_around(name, n, row, column), "{answer}");
            }
        }
    }
}

#[test]
fn each_kind_of_cell_gets_its_own_reason() {
    for (arguments, reason) in [
        ("carpet 9 --cell 9,9", "it draws one star"),
        ("carpet 9 --cell 5,5", "size 9 splits into 8 parts"),
        ("carpet 9 --cell 2,2", "size 3 splits into 8 parts"),
        ("carpet 9 --cell 1,10", "is the line end"),
        ("carpet 531441 --cell 531441,531441", "it draws one star"),
        ("triangle 6 --cell 2,4", "left margin"),
        ("triangle 6 --cell 2,8", "right margin"),
        (
            "triangle 6 --cell 2,11",
            "column 5 and its last star is in column 7",
        ),
        ("triangle 6 --cell 6,6", "upside-down triangle"),
        (
            "triangle 6 --cell 5,9",
            "\n       *\n    * [ ] *\n *  *  *  *  *\n",
        ),
        (
            "triangle 6 --cell 6,7",
            "\n       *\n    *     *\n[*] *  *  *  *\n",
        ),
        ("triangle 6 --cell 6,12", "is a blank.\n\nIt is padding"),
        ("triangle 6 --cell 1,13", "is the line end"),
    ] {
        let answer = printed(arguments);
        assert!(answer.contains(reason), "{arguments}: {answer}");
    }
}

#[test]
fn a_cell_that_is_outside_or_malformed_is_refused() {
    for (arguments, reason) in [
        ("carpet 9 --cell 10,1", "its lines are 1 to 9"),
        ("carpet 9 --cell 1,11", "its columns are 1 to 9, and 10 is"),
        ("triangle 6 --cell 7,1", "its lines are 1 to 6"),
        (
            "triangle 6 --cell 1,14",
            "its columns are 1 to 12, and 13 is",
        ),
        ("carpet 9 --cell 0,1", "count from 1"),
        ("carpet 9 --cell 1,0", "count from 1"),
    ] {
        let error = refused(arguments);
        assert!(error.contains(reason), "{arguments}: {error}");
    }
    for cell in [
        "",
        "5",
        "5,",
        ",5",
        "1,2,3",
        "-1,2",
        "1:2",
        "별,1",
        "1,99999999999999999999",
    ] {
        let error = refused(&format!("carpet 9 --cell {cell}"));
        assert!(error.contains("such as 5,14"), "{cell}: {error}");
    }
    let error = refused(&format!("carpet 9 --cell 1,{}", usize::MAX));
    assert!(error.contains("is outside carpet 9"), "{error}");
}

#[test]
fn a_cell_goes_with_no_other_view_and_into_no_picture() {
    assert!(refused("carpet 9 --cell 1,1 --depth 1").contains("cannot be used with"));
    assert!(refused("carpet 9 --cell 1,1 --trace").contains("cannot be used with"));
    assert!(refused("carpet 9 --cell 1,1 -o cell.png").contains("--cell prints text"));
}

#[test]
fn an_explanation_stops_at_a_closed_pipe() {
    assert_quiet_on_a_closed_pipe("triangle 6 --cell 5,9");
}
