//! Grading a class's Python files, compared with running each file on each case without a judge.

use super::{Bench, command_line, median, median_ratio, met_or_missed, say};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Instant;

const FILES: usize = 100;
const CASES: usize = 10;
const ROUNDS: usize = 3;
const MAX_RATIO: f64 = 1.15;
const MAX_MB: f64 = 32.0;

pub fn run(bench: &Bench) -> Result<()> {
    // Find the real interpreter, since a version manager's shim would slow only the bare runs.
    let probe = command_line(&[
        &"python3",
        &"-c",
        &"import sys; print(sys.executable, end='')",
    ]);
    let Ok(python) = bench.command(&probe).output() else {
        return say("\nA class: skipped, since there is no python3\n");
    };
    let python = PathBuf::from(String::from_utf8(python.stdout)?);
    let cases = bench.folder("class-cases")?;
    let class = bench.folder("class")?;
    for number in 0..CASES {
        fs::write(cases.join(format!("{number}.in")), format!("{number} 1\n"))?;
        fs::write(
            cases.join(format!("{number}.out")),
            format!("{}\n", number + 1),
        )?;
    }
    let files: Vec<_> = (0..FILES)
        .map(|number| class.join(format!("{number}.py")))
        .collect();
    let mut judge = command_line(&[&bench.judge, &cases, &"--jobs=2"]);
    judge.extend(files.iter().map(Into::into));
    let mut ours = Vec::new();
    let mut bare = Vec::new();
    for round in 0..ROUNDS {
        // Each round changes every file, so that none is in the judge's cache.
        for (number, file) in files.iter().enumerate() {
            fs::write(
                file,
                format!("print(sum(map(int, input().split())))  # {round} {number}\n"),
            )?;
        }
        ours.push(bench.time(&judge, 0)?);
        bare.push(time_bare(bench, &python, &files, &cases)?);
    }
    let ratio = median_ratio(&ours, &bare);
    let memory = bench.memory(&judge, "")?;
    let ours = median(&ours);
    let bare = median(&bare);
    let mark = met_or_missed(ratio <= MAX_RATIO && memory <= MAX_MB);
    say(&format!(
        "\n{FILES} Python files on {CASES} cases: {ours:.2} s, bare {bare:.2} s  \
         {ratio:.2}x, {memory:.1} MB with the programs  targets {MAX_RATIO}x and \
         {MAX_MB} MB {mark}\n"
    ))
}

/// The seconds that two threads take to run every file on every case, without a judge.
fn time_bare(bench: &Bench, python: &Path, files: &[PathBuf], cases: &Path) -> Result<f64> {
    let run_all = |files: &[PathBuf]| -> Result<()> {
        for file in files {
            for number in 0..CASES {
                let input = File::open(cases.join(format!("{number}.in")))?;
                let mut command = bench.command(&command_line(&[&python, file]));
                let output = command.stdin(input).output()?;
                ensure!(output.status.success(), "{} failed", file.display());
            }
        }
        Ok(())
    };
    let start = Instant::now();
    let (left, right) = files.split_at(files.len() / 2);
    thread::scope(|scope| {
        let other = scope.spawn(|| run_all(left));
        run_all(right).and(other.join().ok().context("a thread panicked")?)
    })?;
    Ok(start.elapsed().as_secs_f64())
}
