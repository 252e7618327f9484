//! Judging an interactive problem, compared with joining its two programs directly by pipes.

use super::{Bench, command_line, median, median_ratio, met_or_missed, say};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;
use std::{fs, io};

const ROUNDS: usize = 7;
const MAX_RATIO: f64 = 2.0;

/// An interactor whose solution is `cat`. Neither does any work, so the judge's overhead shows in full.
const INTERACTOR: &str = r#"fn main() {
    let mut answers = std::io::stdin().lines();
    for number in 0..100_000 {
        println!("{number}");
        assert_eq!(answers.next().unwrap().unwrap(), number.to_string());
    }
}"#;

pub fn run(bench: &Bench) -> Result<()> {
    let dir = bench.folder("dialogue")?;
    let source = dir.join("ask.rs");
    let interactor = bench.file("ask");
    fs::write(&source, INTERACTOR)?;
    fs::write(
        dir.join("problem.toml"),
        "interactor = 'ask.rs'\ntime = '60s'",
    )?;
    fs::write(dir.join("1.in"), "")?;
    bench.time(
        &command_line(&[&"rustc", &"-O", &source, &"-o", &interactor]),
        0,
    )?;

    let judge = command_line(&[&bench.judge, &dir, &"--", &"cat"]);
    bench.time(&judge, 0)?;
    let mut ours = Vec::new();
    let mut bare = Vec::new();
    for _ in 0..ROUNDS {
        ours.push(bench.time(&judge, 0)?);
        bare.push(time_on_pipes(bench, &interactor)?);
    }
    let ratio = median_ratio(&ours, &bare);
    let ours = median(&ours);
    let bare = median(&bare);
    let mark = met_or_missed(ratio <= MAX_RATIO);
    say(&format!(
        "\n100,000 exchanges: {ours:.2} s, on bare pipes {bare:.2} s  \
         {ratio:.2}x  target {MAX_RATIO}x {mark}\n"
    ))
}

/// The seconds that the dialogue takes with `cat` joined directly to the interactor.
fn time_on_pipes(bench: &Bench, interactor: &Path) -> Result<f64> {
    let start = Instant::now();
    let (questions, ask) = io::pipe()?;
    let (answers, answer) = io::pipe()?;
    let mut cat = bench
        .command(&command_line(&[&"cat"]))
        .stdin(questions)
        .stdout(answer)
        .spawn()?;
    let status = bench
        .command(&command_line(&[&interactor]))
        .stdin(Stdio::from(answers))
        .stdout(ask)
        .status()?;
    ensure!(
        status.success() && cat.wait()?.success(),
        "the dialogue failed"
    );
    Ok(start.elapsed().as_secs_f64())
}
