//! Which inputs `stress` tries, and which it keeps.

use crate::{Desk, gzip};
use predicates::str::contains;

/// The input is the size. The solution fails from `threshold` on.
fn failing_from(threshold: u32) -> Desk {
    let desk = Desk::empty();
    let generator = r#"fn main() {
        let size: usize = std::env::args().nth(2).unwrap().parse().unwrap();
        println!("{size} {}", "x".repeat(size / 10));
    }"#;
    let solution = format!(
        r#"fn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let size: u32 = input.split(' ').next().unwrap().parse().unwrap();
            println!("{{}}", size < {threshold});
        }}"#
    );
    desk.write("p/gen.rs", generator)
        .write("p/brute.rs", crate::prints("true"))
        .write("p/a.rs", solution);
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn sizes_reach_the_maximum_and_shrink_back_to_the_first_that_fails() {
    for threshold in [1_000_000, 65_540, 50] {
        failing_from(threshold)
            .run(&["stress", "p/a.rs", "--max-size=1000000", "--runs=20"])
            .code(1)
            .stdout(contains(format!("size {threshold} fails")));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_input_that_a_case_already_has_is_not_saved_again() {
    let desk = failing_from(1);
    let stress = || desk.run(&["stress", "p/a.rs", "--max-size=1"]).code(1);
    let files = || desk.list("p")[3..].to_vec();
    desk.write("p/old.in.gz", gzip(b"1 \r\n"));
    stress().stdout(contains("p/old.in.gz"));
    assert_eq!(files(), ["old.in.gz", "old.out"]);
    stress().stdout(contains("wrong answer on old"));
    desk.write("p/old.out", "false");
    stress().stdout(contains("p/old.out is not what the reference prints"));
    assert_eq!(files(), ["old.in.gz", "old.out"]);
    desk.write("p/old.in.gz", gzip(b"1 \n\n"));
    stress();
    assert_eq!(files()[2..], ["stress-1.in", "stress-1.out"]);
}
