//! Judging without naming the folder of cases.

use crate::{Desk, field, prints, stdout};
use predicates::str::contains;

#[test]
#[cfg_attr(windows, ignore)]
fn a_files_cases_are_in_its_namesake_or_else_in_its_own_folder() {
    let desk = Desk::with_case("", "own");
    desk.write("p/a.rs", prints("own"));
    desk.run(&["p/a.rs"]).success();
    let inside = |args| desk.command(args).current_dir(desk.path("p")).assert();
    inside(&["a.rs"]).success().stdout(contains("p (Rust"));
    inside(&["--", "echo", "own"]).success();

    desk.write("p/a/2.in", "").write("p/a/2.out", "namesake");
    let report = stdout(&desk.run(&["p/a.rs"]).code(1));
    assert_eq!(field(&report, "expected"), "p/a/2.out");
    assert_eq!(field(&report, "rerun"), "stars-judge p/a.rs --case 2");
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_search_that_wanders_asks_for_the_folder() {
    let asks = || contains("name the folder of cases");
    for other in ["b", "2447", "1000-sum"] {
        let desk = Desk::empty();
        desk.write("p/a.rs", prints("ok")).write("p/b.py", "");
        desk.write(&format!("p/{other}/1.in"), "")
            .write(&format!("p/{other}/1.out"), "ok");
        desk.run(&["p/a.rs"]).code(2).stderr(asks());
        desk.run(&["p", "p/a.rs"]).success();
    }

    let desk = Desk::with_case("", "ok");
    desk.write("p/a.rs", prints("ok"))
        .write("p/tests/2.in", "")
        .write("p/tests/2.out", "ok");
    desk.run(&["p/a.rs"]).success().stdout(contains("2 of 2"));
    desk.command(&["p/a.rs"])
        .env("HOME", desk.path("p"))
        .assert()
        .code(2)
        .stderr(asks());
    for number in 0..2001 {
        desk.write(&format!("p/photos/{number}.jpg"), "");
    }
    desk.run(&["p/a.rs"]).code(2).stderr(asks());
}

#[test]
fn a_lone_word_that_is_no_file_is_explained() {
    let desk = Desk::with_case("", "");
    desk.run(&["p"]).code(2).stderr(contains("name the FILE"));
    desk.run(&["q"])
        .code(2)
        .stderr(contains("no file or folder q"));
}
