//! What containment costs where that shows most: on many runs of a program that ends at once.

use super::judge::tiny_cases;
use super::{Bench, command_line, median, median_ratio, met_or_missed, say};
use anyhow::Result;
use std::fs;

const ROUNDS: usize = 21;
const MAX_RATIO: f64 = 1.05;

const COPY: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

pub fn run(bench: &Bench) -> Result<()> {
    if !stars_run::can_contain() {
        return say("\nThis machine cannot contain a program.\n");
    }
    let (cases, source) = (tiny_cases(bench, 1000)?, bench.file("copy.c"));
    fs::write(&source, COPY)?;
    let time = |flag: &str| {
        bench.time(
            &command_line(&[&bench.judge, &cases, &source, &"--jobs=2", &flag]),
            0,
        )
    };
    let (mut contained, mut free) = (Vec::new(), Vec::new());
    for _ in 0..=ROUNDS {
        contained.push(time("--contain")?);
        free.push(time("--no-contain")?);
    }
    // The first round builds the program.
    let (contained, free) = (&contained[1..], &free[1..]);
    let ratio = median_ratio(contained, free);
    say(&format!(
        "\n1,000 tiny cases in C: {:.3} s contained, {:.3} s not, {ratio:.3}x  target {MAX_RATIO}x {}\n",
        median(contained),
        median(free),
        met_or_missed(ratio <= MAX_RATIO)
    ))
}
