//! Which inputs `stress` tries, and which it keeps.

use crate::Desk;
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
fn sizes_reach_the_maximum_and_shrink_back_to_the_first_that_fails() {
    for threshold in [1_000_000, 65_540, 50] {
        failing_from(threshold)
            .run(&["stress", "p/a.rs", "--max-size=1000000", "--runs=20"])
            .code(1)
            .stdout(contains(format!("size {threshold} fails")));
    }
}
