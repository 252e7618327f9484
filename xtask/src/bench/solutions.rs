//! The solutions against a program that only writes as many bytes.

use super::{Bench, Words, mark, median, median_ratio, words};
use crate::variant::{Target, variants};
use crate::{bundle, cargo, store};
use anyhow::{Result, ensure};
use stars_judge::Status;
use stars_judge::terminal::say;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

const ROUNDS: usize = 101;
const MAX_RATIO: f64 = 1.15;
const MAX_MB: f64 = 2.5;
const MAX_RECURSIVE_RATIO: f64 = 2.0;

/// Each problem, its largest input, and the size of that output.
const WORKLOADS: [(&str, &str, u64); 2] = [
    ("2447", "2187\n", 4_785_156),
    ("2448", "3072\n", 18_874_368),
];

/// The floor for each sink is the fastest of these sizes of write.
const PIECES_KB: [u64; 4] = [32, 64, 128, 256];

struct Entrant {
    name: String,
    command: Words,
    /// Its target, as a multiple of the floor's time.
    max_ratio: Option<f64>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let workspace = bench.workspace;
    let writer = compile(bench, &workspace.path("xtask/examples/constant_writer.rs"))?;
    for (id, input, size) in WORKLOADS {
        let target = Target::default_of(workspace, id);
        ensure!(
            bundle::bundle(workspace, &target, &bundle::Args::default())? == Status::Passed,
            "{id} does not pass"
        );
        let mut entrants = Vec::new();
        let mut enter = |name: &str, command, max_ratio| {
            entrants.push(Entrant {
                name: name.into(),
                command,
                max_ratio,
            });
        };
        for piece in PIECES_KB {
            let command = words(&[&writer, &size.to_string(), &(piece * 1024).to_string()]);
            enter(&format!("constant, {piece} KB writes"), command, None);
        }
        let solution = cargo::executable(workspace, &target)??;
        enter("solution", words(&[&solution]), Some(MAX_RATIO));
        let bundle = compile(bench, &bundle::path(workspace, &target))?;
        enter("bundle", words(&[&bundle]), Some(MAX_RATIO));
        for name in variants(workspace, id) {
            let variant =
                cargo::executable(workspace, &Target::find(workspace, id, Some(&name))?)??;
            let max_ratio = (name == "recursive").then_some(MAX_RECURSIVE_RATIO);
            enter(&name, words(&[&variant]), max_ratio);
        }
        say(&format!(
            "{id}, N = {}, {ROUNDS} rounds; targets {MAX_RATIO}x (recursive: {MAX_RECURSIVE_RATIO}x) and {MAX_MB} MB\n",
            input.trim()
        ))?;
        race(bench, &entrants, input)?;
    }
    Ok(())
}

fn compile(bench: &Bench, source: &Path) -> Result<PathBuf> {
    let binary = bench
        .scratch
        .path()
        .join(source.file_stem().unwrap_or_default());
    bench.time(
        &words(&[&"rustc", &"--edition=2021", &"-O", &source, &"-o", &binary]),
        0,
    )?;
    Ok(binary)
}

fn race(bench: &Bench, entrants: &[Entrant], input: &str) -> Result<()> {
    fs::write(bench.file("input"), input)?;
    let mut times = vec![[Vec::new(), Vec::new()]; entrants.len()];
    for (sink, to_pipe) in [false, true].into_iter().enumerate() {
        for round in 0..ROUNDS {
            // Each round starts with the next entrant, so that none always follows the same one.
            for turn in (0..entrants.len()).map(|turn| (turn + round) % entrants.len()) {
                times[turn][sink].push(time(bench, &entrants[turn].command, to_pipe)?);
            }
        }
    }
    say(&format!(
        "  {:24}{:>17}{:>17}{:>10}\n",
        "", "to a file", "to a pipe", "resident"
    ))?;
    let floors = [0, 1].map(|sink| {
        let writers = times[..PIECES_KB.len()]
            .iter()
            .map(|writer| &writer[sink][..]);
        let typical = |times: &[f64]| median(times.iter().copied());
        writers
            .min_by(|a, b| typical(a).total_cmp(&typical(b)))
            .unwrap_or_default()
    });
    for (entrant, own) in entrants.iter().zip(&times) {
        let ratios = [0, 1].map(|sink| median_ratio(&own[sink], floors[sink]));
        let cell = |sink: usize| {
            format!(
                "{:7.1} ms {:5.2}x",
                1000.0 * median(own[sink].clone()),
                ratios[sink]
            )
        };
        let memory = median(
            (0..5)
                .map(|_| bench.memory(&entrant.command, input))
                .collect::<Result<Vec<_>>>()?,
        );
        let mark = entrant.max_ratio.map_or("", |most| {
            mark(ratios.iter().all(|&ratio| ratio <= most) && memory <= MAX_MB)
        });
        let row = format!(
            "  {:24}{}{}{memory:7.1} MB  {mark}",
            entrant.name,
            cell(0),
            cell(1)
        );
        say(&format!("{}\n", row.trim_end()))?;
    }
    say("\n")
}

/// The seconds from start to exit, with every byte stored or read.
fn time(bench: &Bench, command: &Words, to_pipe: bool) -> Result<f64> {
    let (mut command, output) = (bench.command(command), bench.file("output"));
    store::remove(&output)?;
    command.stdin(File::open(bench.file("input"))?);
    command.stdout(if to_pipe {
        Stdio::piped()
    } else {
        File::create(output)?.into()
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
