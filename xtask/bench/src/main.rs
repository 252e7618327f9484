//! `cargo xtask bench`: measures the solutions and the judge against their speed and memory targets.
//!
//! The programs being compared run in turn, once each in every round. A reported ratio is the median
//! of the rounds' ratios, so it stays steady on a machine whose speed drifts.

mod args;
mod class;
mod containment;
mod dialogue;
mod edits;
mod gradebook;
mod judge;
mod package;
mod solutions;
mod stress;

use anyhow::{Context, Result, ensure};
use args::{BenchArgs, BenchPart};
use clap::{Parser, ValueEnum};
use stars_base::scratch::Scratch;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// A program and its arguments.
type CommandLine = Vec<OsString>;

fn command_line(words: &[&dyn AsRef<OsStr>]) -> CommandLine {
    words.iter().map(|word| word.as_ref().to_owned()).collect()
}

struct Bench {
    scratch: Scratch,
    /// The path of `stars-judge`, built in release.
    judge: PathBuf,
}

fn main() -> ExitCode {
    // Ctrl-C then waits until the temporary folder, which holds hundreds of MB, is removed.
    stars_run::catch_signals();
    if let Err(error) = run(&BenchArgs::parse()) {
        eprintln!("error: {error:#}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

/// Runs the benchmark. The current folder must be the workspace's.
fn run(args: &BenchArgs) -> Result<()> {
    let judge = cargo_build("stars-judge", "--bin=stars-judge")?;
    let bench = Bench {
        scratch: Scratch::new()?,
        judge,
    };
    let parts = match args.part {
        Some(part) => vec![part],
        None => BenchPart::value_variants().to_vec(),
    };
    for part in parts {
        match part {
            BenchPart::Solutions => solutions::run(&bench)?,
            BenchPart::Judge => judge::run(&bench)?,
            BenchPart::Containment => containment::run(&bench)?,
            BenchPart::Edits => edits::run(&bench)?,
            BenchPart::Dialogue => dialogue::run(&bench)?,
            BenchPart::Class => class::run(&bench)?,
            BenchPart::Gradebook => gradebook::run(&bench)?,
            BenchPart::Stress => stress::run(&bench)?,
            BenchPart::Package => package::run(&bench)?,
        }
    }
    Ok(())
}

impl Bench {
    /// A path in the benchmark's temporary folder.
    fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(self.file(name))?;
        Ok(self.file(name))
    }

    /// A command with no input, whose cache is in the temporary folder.
    fn command(&self, command_line: &[OsString]) -> Command {
        let mut command = Command::new(&command_line[0]);
        command
            .args(&command_line[1..])
            .env("XDG_CACHE_HOME", self.file("cache"))
            .stdin(Stdio::null());
        command
    }

    /// The seconds that a command takes. It must exit with `status`.
    fn time(&self, command_line: &[OsString], status: i32) -> Result<f64> {
        let start = Instant::now();
        let ended = self
            .command(command_line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        ensure!(
            ended.code() == Some(status),
            "{command_line:?} ended with {ended}"
        );
        Ok(start.elapsed().as_secs_f64())
    }

    /// The peak resident MB of a command and all its children, as the judge measures it.
    fn memory(&self, command: &[OsString], input: &str) -> Result<f64> {
        let dir = self.folder("memory")?;
        fs::write(dir.join("1.in"), input)?;
        fs::write(dir.join("1.out"), "")?;
        let mut cache = OsString::from("XDG_CACHE_HOME=");
        cache.push(self.file("cache"));
        let mut line = command_line(&[
            &self.judge,
            &dir,
            &"--json",
            &"--time=600s",
            &"--memory=8GB",
            &"--",
        ]);
        // A judged program loses its environment. When that program is the judge itself,
        // `env` gives it the temporary cache back.
        if Path::new(&command[0]) == self.judge {
            line.extend(["env".into(), cache]);
        }
        let output = self.command(&line).args(command).output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let memory = report["problems"][0]["cases"][0]["memory_kb"].as_f64();
        Ok(memory.with_context(|| format!("cannot measure {command:?}: {report}"))? / 1024.0)
    }
}

/// Builds one program of `package` in release, and returns its path. `target` is a flag such as `--bin=NAME`.
fn cargo_build(package: &str, target: &str) -> Result<PathBuf> {
    let output = Command::new("cargo")
        .args(["build", "--release", "--package", package, target])
        .arg("--message-format=json-render-diagnostics")
        // Quiet, but for a progress bar once the build has taken half a second.
        .args([
            "--quiet",
            "--config=term.progress.when='always'",
            "--config=term.progress.width=80",
        ])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let executable = |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
    let path = messages.map_while(Result::ok).find_map(executable);
    path.with_context(|| format!("cargo could not build {target} of {package}"))
}

/// Prints to standard output. A reader that has left, such as `head`, is no error.
fn say(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The median of `above[round] / below[round]` over the rounds.
fn median_ratio(above: &[f64], below: &[f64]) -> f64 {
    let ratios: Vec<_> = above
        .iter()
        .zip(below)
        .map(|(above, below)| above / below)
        .collect();
    median(&ratios)
}

fn met_or_missed(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
