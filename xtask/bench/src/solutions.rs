//! The solutions' speed, compared with a baseline: a program that only writes as many constant bytes.

use super::{
    Bench, CommandLine, cargo_build, command_line, median, median_ratio, met_or_missed, say,
};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

const ROUNDS: usize = 101;
const MEMORY_ROUNDS: usize = 5;
const MAX_RATIO: f64 = 1.5;
const MAX_MB: f64 = 2.5;
const MAX_RECURSIVE_RATIO: f64 = 2.0;

/// Each problem, its largest input, and the size of that output.
const WORKLOADS: [(&str, &str, u64); 2] = [
    ("2447", "2187\n", 4_785_156),
    ("2448", "3072\n", 18_874_368),
];

/// The baseline is timed with writes of each of these sizes, and the fastest size counts.
const WRITE_SIZES_KB: [u64; 4] = [32, 64, 128, 256];

/// A program to time.
struct Entrant {
    name: String,
    command: CommandLine,
    /// The most time that the program may take, as a multiple of the baseline's.
    max_ratio: Option<f64>,
}

/// Where a timed program's output goes.
#[derive(Clone, Copy)]
enum Destination {
    File,
    Pipe,
}

pub fn run(bench: &Bench) -> Result<()> {
    let writer = compile(bench, "xtask/bench/examples/constant_writer.rs")?;
    for (id, input, size) in WORKLOADS {
        let mut bundling = bench.command(&command_line(&[&"cargo", &"xtask", &"bundle", &id]));
        ensure!(bundling.status()?.success(), "{id} does not pass");
        let mut entrants = Vec::new();
        let mut enter = |name: &str, command, max_ratio| {
            entrants.push(Entrant {
                name: name.into(),
                command,
                max_ratio,
            });
        };
        for piece in WRITE_SIZES_KB {
            let command = command_line(&[&writer, &size.to_string(), &(piece * 1024).to_string()]);
            enter(&format!("constant, {piece} KB writes"), command, None);
        }
        let solution = cargo_build("stars-solutions", &format!("--bin=boj{id}"))?;
        enter("solution", command_line(&[&solution]), Some(MAX_RATIO));
        let bundle = compile(bench, &format!("target/submit/{id}.rs"))?;
        enter("bundle", command_line(&[&bundle]), Some(MAX_RATIO));
        for name in variants(id)? {
            let variant = cargo_build("stars-solutions", &format!("--example=boj{id}_{name}"))?;
            let max_ratio = (name == "recursive").then_some(MAX_RECURSIVE_RATIO);
            enter(&name, command_line(&[&variant]), max_ratio);
        }
        say(&format!(
            "{id}, N = {}, {ROUNDS} rounds; targets {MAX_RATIO}x (recursive: {MAX_RECURSIVE_RATIO}x) and {MAX_MB} MB\n",
            input.trim()
        ))?;
        compare(bench, &entrants, input)?;
    }
    Ok(())
}

/// The names of a problem's variants in order: `grid` for `examples/boj2447_grid.rs`.
fn variants(id: &str) -> Result<Vec<String>> {
    let prefix = format!("boj{id}_");
    let mut names = Vec::new();
    for entry in fs::read_dir("crates/solutions/examples")? {
        let example = entry?.path();
        let stem = example.file_stem().unwrap_or_default().to_string_lossy();
        let is_program =
            example.extension() == Some("rs".as_ref()) || example.join("main.rs").is_file();
        if is_program && let Some(name) = stem.strip_prefix(&prefix) {
            names.push(name.into());
        }
    }
    names.sort();
    Ok(names)
}

/// Compiles one Rust file as an online judge does, and returns the program's path.
fn compile(bench: &Bench, source: &str) -> Result<PathBuf> {
    let name = Path::new(source).file_stem().unwrap_or_default();
    let binary = bench.scratch.path().join(name);
    bench.time(
        &command_line(&[&"rustc", &"--edition=2021", &"-O", &source, &"-o", &binary]),
        0,
    )?;
    Ok(binary)
}

/// Times the programs writing to a file and to a pipe, and prints a row for each.
fn compare(bench: &Bench, entrants: &[Entrant], input: &str) -> Result<()> {
    fs::write(bench.file("input"), input)?;
    let file_times = time_rounds(bench, entrants, Destination::File)?;
    let pipe_times = time_rounds(bench, entrants, Destination::Pipe)?;
    say(&format!(
        "  {:24}{:>17}{:>17}{:>10}\n",
        "", "to a file", "to a pipe", "resident"
    ))?;
    for (at, entrant) in entrants.iter().enumerate() {
        let mut row = format!("  {:24}", entrant.name);
        let mut ratios = Vec::new();
        for times in [&file_times, &pipe_times] {
            let ratio = median_ratio(&times[at], baseline(times));
            row += &format!("{:7.1} ms {ratio:5.2}x", 1000.0 * median(&times[at]));
            ratios.push(ratio);
        }
        let mut samples = Vec::new();
        for _ in 0..MEMORY_ROUNDS {
            samples.push(bench.memory(&entrant.command, input)?);
        }
        let memory = median(&samples);
        row += &format!("{memory:7.1} MB");
        if let Some(max_ratio) = entrant.max_ratio {
            let is_fast = ratios.iter().all(|&ratio| ratio <= max_ratio);
            row += &format!("  {}", met_or_missed(is_fast && memory <= MAX_MB));
        }
        say(&(row + "\n"))?;
    }
    say("\n")
}

/// Each program's time in seconds, for every round.
fn time_rounds(
    bench: &Bench,
    entrants: &[Entrant],
    destination: Destination,
) -> Result<Vec<Vec<f64>>> {
    let mut times = vec![Vec::new(); entrants.len()];
    for round in 0..ROUNDS {
        for turn in 0..entrants.len() {
            // Each round starts with the next program, so that none is always first.
            let at = (turn + round) % entrants.len();
            times[at].push(time(bench, &entrants[at].command, destination)?);
        }
    }
    Ok(times)
}

/// The times of the fastest constant writer. The constant writers come first in `times`.
fn baseline(times: &[Vec<f64>]) -> &[f64] {
    let writers = times[..WRITE_SIZES_KB.len()].iter();
    let fastest = writers.min_by(|a, b| median(a).total_cmp(&median(b)));
    fastest.map_or(&[], Vec::as_slice)
}

/// The seconds from a program's start to its exit, including storing or reading all its output.
fn time(bench: &Bench, command: &CommandLine, destination: Destination) -> Result<f64> {
    let mut command = bench.command(command);
    let output = bench.file("output");
    let _ = fs::remove_file(&output);
    command.stdin(File::open(bench.file("input"))?);
    command.stdout(match destination {
        Destination::File => File::create_new(output)?.into(),
        Destination::Pipe => Stdio::piped(),
    });
    let mut buffer = vec![0; 64 * 1024];
    let start = Instant::now();
    let mut child = command.spawn()?;
    if let Some(mut pipe) = child.stdout.take() {
        while pipe.read(&mut buffer)? > 0 {}
    }
    let status = child.wait()?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(start.elapsed().as_secs_f64())
}
