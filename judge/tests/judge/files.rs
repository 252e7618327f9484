//! `input-file` and `output-file`.

use crate::{Desk, assert_has};
use predicates::str::contains;

fn desk() -> Desk {
    let desk = Desk::with_case("1 2", "1 2");
    desk.write(
        "p/problem.toml",
        "input-file = 'sum.in'\noutput-file = '합.out'\noutput = '1KB'",
    );
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_files_take_the_place_of_the_streams() {
    for (script, verdict) in [
        ("cat sum.in > 합.out; echo chatter", "AC"),
        ("cat > 합.out", "WA"),
        ("cat sum.in", "WA"),
        ("seq 1000 > 합.out", "OLE"),
    ] {
        assert_eq!(
            desk().verdict(&["--", "sh", "-c", script]),
            verdict,
            "{script}"
        );
    }
    assert_has(
        &desk().text(&["--", "cat"]),
        &["The program made no 합.out", "Its input is in sum.in"],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_reference_uses_them_too() {
    let desk = desk();
    desk.write("p/2.in", "5")
        .write("p/brute.rs", "fn main() { println!(\"5\"); }");
    desk.run(&["fill", "p"])
        .code(2)
        .stderr(contains("it made no 합.out"));
    desk.write(
        "p/brute.rs",
        "fn main() { std::fs::copy(\"sum.in\", \"합.out\").unwrap(); }",
    );
    desk.run(&["fill", "p"]).success();
    assert_eq!(desk.read("p/2.out"), "5\n");
}

#[test]
fn a_name_with_a_folder_is_refused() {
    for name in ["../x", "/tmp/x", "..", "a\\b", ""] {
        let desk = desk();
        desk.write("p/problem.toml", format!("\noutput-file = '{name}'"));
        desk.judge(&["--", "cat"])
            .code(2)
            .stderr(contains("problem.toml:2: this needs a file's name"));
    }
}
