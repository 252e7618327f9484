//! A class's Python files, against only running each on each case.

use super::{Bench, mark, median, median_ratio, words};
use anyhow::{Context, Result, ensure};
use stars_judge::terminal::say;
use std::fs::{self, File};
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

const FILES: usize = 100;
const CASES: usize = 10;
const ROUNDS: usize = 3;
const MAX_RATIO: f64 = 1.15;
const MAX_MB: f64 = 32.0;

pub fn run(bench: &Bench) -> Result<()> {
    // The interpreter itself, since a version manager's shim would slow only the bare runs.
    let probe = words(&[
        &"python3",
        &"-c",
        &"import sys; print(sys.executable, end='')",
    ]);
    let Ok(python) = bench.command(&probe).output() else {
        return say("\nA class: skipped, since there is no python3\n");
    };
    let python = PathBuf::from(String::from_utf8(python.stdout)?);
    let (cases, class) = (bench.folder("class-cases")?, bench.folder("class")?);
    for number in 0..CASES {
        fs::write(cases.join(format!("{number}.in")), format!("{number} 1\n"))?;
        fs::write(
            cases.join(format!("{number}.out")),
            format!("{}\n", number + 1),
        )?;
    }
    let files = Vec::from_iter((0..FILES).map(|number| class.join(format!("{number}.py"))));
    let run_bare = |files: &[PathBuf]| -> Result<()> {
        for (file, number) in files
            .iter()
            .flat_map(|file| (0..CASES).map(move |number| (file, number)))
        {
            let input = File::open(cases.join(format!("{number}.in")))?;
            let output = bench
                .command(&words(&[&python, file]))
                .stdin(input)
                .output()?;
            ensure!(output.status.success(), "{} failed", file.display());
        }
        Ok(())
    };
    let mut judge = words(&[&bench.judge, &cases, &"--jobs=2"]);
    judge.extend(files.iter().map(Into::into));
    let (mut ours, mut bare) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        // New each round, so that none is in the cache.
        for (number, file) in files.iter().enumerate() {
            fs::write(
                file,
                format!("print(sum(map(int, input().split())))  # {round} {number}\n"),
            )?;
        }
        ours.push(bench.time(&judge, 0)?);
        let (start, (left, right)) = (Instant::now(), files.split_at(FILES / 2));
        thread::scope(|scope| {
            let other = scope.spawn(|| run_bare(left));
            run_bare(right).and(other.join().ok().context("a thread panicked")?)
        })?;
        bare.push(start.elapsed().as_secs_f64());
    }
    let (ratio, memory) = (median_ratio(&ours, &bare), bench.memory(&judge, "")?);
    let (ours, bare, mark) = (
        median(ours),
        median(bare),
        mark(ratio <= MAX_RATIO && memory <= MAX_MB),
    );
    say(&format!(
        "\n{FILES} Python files on {CASES} cases: {ours:.2} s, bare {bare:.2} s  \
         {ratio:.2}x, {memory:.1} MB with the programs  targets {MAX_RATIO}x and \
         {MAX_MB} MB {mark}\n"
    ))
}
