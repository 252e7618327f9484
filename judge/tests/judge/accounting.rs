//! Every file in a problem's folder is used, or else named.

use crate::packages::{NEW, kattis};
use crate::{Desk, assert_has, gzip};
use predicates::str::contains;

/// A link to itself cannot be read, even by root.
#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    for folder in ["output_validator", "include", "submissions"] {
        let desk = kattis(NEW, "x", "x");
        std::os::unix::fs::symlink(folder, desk.path("p").join(folder)).unwrap();
        desk.judge(&["--", "cat"])
            .code(2)
            .stderr(contains(format!("cannot read p/{folder}")));
    }
}

#[test]
fn the_flags_of_a_gzipped_case_and_those_in_a_map_count() {
    let desk = kattis(NEW, "x", "x");
    desk.write("p/data/secret/2.in.gz", gzip(b"x"))
        .write("p/data/secret/2.ans", "X");
    assert_eq!(desk.verdict(&["--", "cat"]), "AC");
    desk.write(
        "p/data/secret/2.yaml",
        "output_validator_args: [case_sensitive]",
    );
    assert_eq!(desk.verdict(&["--", "cat"]), "WA");

    for (flags, verdict) in [("", "AC"), (", flags: case_sensitive", "WA")] {
        let desk = kattis("", "x", "X");
        let settings = format!("output_validator_flags: {{name: default{flags}}}");
        desk.write("p/data/testdata.yaml", settings);
        assert_eq!(desk.verdict(&["--", "cat"]), verdict);
    }
}
