//! `cargo xtask bench`
//!
//! Programs take turns, and each figure is the median of the ratios within a
//! round, so that a machine whose speed drifts still gives steady figures.

mod class;
mod dialogue;
mod edits;
mod judge;
mod solutions;

use crate::cargo;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use stars_judge::Status;
use stars_judge::store::Scratch;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// Measure only this
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Solutions,
    Judge,
    Edits,
    Dialogue,
    Class,
}

/// A command line.
type Words = Vec<OsString>;

fn words(words: &[&dyn AsRef<OsStr>]) -> Words {
    words.iter().map(|word| word.as_ref().to_owned()).collect()
}

struct Bench<'a> {
    workspace: &'a Workspace,
    scratch: Scratch,
    /// `stars-judge`, built in release.
    judge: PathBuf,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let judge = cargo::build(
        &workspace.path("."),
        "stars-judge",
        &["--bin=stars-judge".into()],
        cargo::Profile::Release,
    )?
    .executable("stars-judge")??;
    let bench = Bench {
        workspace,
        scratch: Scratch::new()?,
        judge,
    };
    for part in Part::value_variants()
        .iter()
        .filter(|part| args.part.is_none_or(|only| only == **part))
    {
        match part {
            Part::Solutions => solutions::run(&bench)?,
            Part::Judge => judge::run(&bench)?,
            Part::Edits => edits::run(&bench)?,
            Part::Dialogue => dialogue::run(&bench)?,
            Part::Class => class::run(&bench)?,
        }
    }
    Ok(Status::Passed)
}

impl Bench<'_> {
    fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(self.file(name))?;
        Ok(self.file(name))
    }

    fn command(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .env("XDG_CACHE_HOME", self.file("cache"))
            .stdin(Stdio::null());
        command
    }

    /// The seconds that a command takes. It must exit with `status`.
    fn time(&self, words: &[OsString], status: i32) -> Result<f64> {
        let start = Instant::now();
        let ended = self
            .command(words)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        ensure!(ended.code() == Some(status), "{words:?} ended with {ended}");
        Ok(start.elapsed().as_secs_f64())
    }

    /// The peak resident MB of a command and all its children, as the judge measures it.
    fn memory(&self, command: &[OsString], input: &str) -> Result<f64> {
        let dir = self.folder("memory")?;
        fs::write(dir.join("1.in"), input)?;
        fs::write(dir.join("1.out"), "")?;
        let mut cache = OsString::from("XDG_CACHE_HOME=");
        cache.push(self.file("cache"));
        let mut line = words(&[
            &self.judge,
            &dir,
            &"--json",
            &"--time=600s",
            &"--memory=8GB",
            &"--",
        ]);
        // The judge under measurement would otherwise lose its scratch cache with its environment.
        if Path::new(&command[0]) == self.judge {
            line.extend(["env".into(), cache]);
        }
        let output = self.command(&line).args(command).output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let memory = report["problems"][0]["cases"][0]["memory_kb"].as_f64();
        Ok(memory.with_context(|| format!("cannot measure {command:?}: {report}"))? / 1024.0)
    }
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn median_ratio(above: &[f64], below: &[f64]) -> f64 {
    median(above.iter().zip(below).map(|(above, below)| above / below))
}

fn mark(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
