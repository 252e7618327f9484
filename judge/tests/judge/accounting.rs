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
