//! How `grade` grows with the class.

use super::{Bench, CommandLine, command_line, median, median_ratio, met_or_missed, say};
use anyhow::Result;
use std::fs;

const ROUNDS: usize = 3;
const SIZES: [usize; 2] = [30, 300];
const CASES: usize = 5;
const MAX_RATIO: f64 = 11.0;

/// A peak is sampled while programs come and go, so two equal ones may differ by this factor.
const SAME_MEMORY: f64 = 1.1;

pub fn run(bench: &Bench) -> Result<()> {
    if bench
        .time(&command_line(&[&"python3", &"--version"]), 0)
        .is_err()
    {
        return say("\nA gradebook: skipped, since there is no python3\n");
    }
    let problem = bench.folder("homework/sum")?;
    for number in 0..CASES {
        fs::write(
            problem.join(format!("{number}.in")),
            format!("{number} 1\n"),
        )?;
        fs::write(
            problem.join(format!("{number}.out")),
            format!("{}\n", number + 1),
        )?;
    }
    let (mut times, mut peaks) = ([vec![], vec![]], [vec![], vec![]]);
    for round in 0..ROUNDS {
        for (at, size) in SIZES.into_iter().enumerate() {
            times[at].push(bench.time(&new_class(bench, size, 2 * round)?, 0)?);
            peaks[at].push(bench.memory(&new_class(bench, size, 2 * round + 1)?, "")?);
        }
    }
    let [time, memory] = [&times, &peaks].map(|[small, large]| median_ratio(large, small));
    say(&format!(
        "\nGrading {} students {:.2} s, {:.1} MB; {} students {:.2} s, {:.1} MB\n  \
         time {time:.2}x  target {MAX_RATIO}x {}; memory {memory:.2}x  target the same, {}\n",
        SIZES[0],
        median(&times[0]),
        median(&peaks[0]),
        SIZES[1],
        median(&times[1]),
        median(&peaks[1]),
        met_or_missed(time <= MAX_RATIO),
        met_or_missed(memory <= SAME_MEMORY)
    ))
}

/// The command that grades a class whose files no earlier `round` had. Every third student is wrong.
fn new_class(bench: &Bench, size: usize, round: usize) -> Result<CommandLine> {
    let name = format!("class-{size}-{round}");
    for student in 0..size {
        let function = if student % 3 == 0 { "max" } else { "sum" };
        let source = format!("print({function}(map(int, input().split())))  # {name} {student}\n");
        fs::write(
            bench.folder(&format!("{name}/{student}"))?.join("sum.py"),
            source,
        )?;
    }
    let [problems, class, marks] =
        ["homework", &name, &format!("{name}-marks")].map(|name| bench.file(name));
    Ok(command_line(&[
        &bench.judge,
        &"grade",
        &problems,
        &class,
        &"-o",
        &marks,
        &"--jobs=2",
    ]))
}
