//! An interactive problem, against its two programs on bare pipes.

use super::{Bench, mark, median, median_ratio, words};
use anyhow::{Result, ensure};
use stars_judge::terminal::say;
use std::process::Stdio;
use std::time::Instant;
use std::{fs, io};

const ROUNDS: usize = 7;
const MAX_RATIO: f64 = 2.0;

/// Its solution is `cat`. Both are as fast as can be, so the judge's share is as large as can be.
const INTERACTOR: &str = r#"fn main() {
    let mut answers = std::io::stdin().lines();
    for number in 0..100_000 {
        println!("{number}");
        assert_eq!(answers.next().unwrap().unwrap(), number.to_string());
    }
}"#;

pub fn run(bench: &Bench) -> Result<()> {
    let dir = bench.folder("dialogue")?;
    let (source, interactor) = (dir.join("ask.rs"), bench.file("ask"));
    fs::write(&source, INTERACTOR)?;
    fs::write(
        dir.join("problem.toml"),
        "interactor = 'ask.rs'\ntime = '60s'",
    )?;
    fs::write(dir.join("1.in"), "")?;
    bench.time(&words(&[&"rustc", &"-O", &source, &"-o", &interactor]), 0)?;
    let on_pipes = || -> Result<f64> {
        let start = Instant::now();
        let ((questions, ask), (answers, answer)) = (io::pipe()?, io::pipe()?);
        let mut cat = bench
            .command(&words(&[&"cat"]))
            .stdin(questions)
            .stdout(answer)
            .spawn()?;
        let status = bench
            .command(&words(&[&interactor]))
            .stdin(Stdio::from(answers))
            .stdout(ask)
            .status()?;
        ensure!(
            status.success() && cat.wait()?.success(),
            "the dialogue failed"
        );
        Ok(start.elapsed().as_secs_f64())
    };
    let judge = words(&[&bench.judge, &dir, &"--", &"cat"]);
    bench.time(&judge, 0)?;
    let (mut ours, mut bare) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(bench.time(&judge, 0)?);
        bare.push(on_pipes()?);
    }
    let ratio = median_ratio(&ours, &bare);
    let (ours, bare, mark) = (median(ours), median(bare), mark(ratio <= MAX_RATIO));
    say(&format!(
        "\n100,000 exchanges: {ours:.2} s, on bare pipes {bare:.2} s  \
         {ratio:.2}x  target {MAX_RATIO}x {mark}\n"
    ))
}
