//! The verbs of `stars-judge`, one file each.
//!
//! `cargo xtask` flattens their arguments into its own.

mod add;
mod build;
mod bundle;
mod case_input;
mod command;
mod fill;
mod generate;
mod judge;
mod judging;
mod listen;
mod paste;
mod run;
mod stress;
mod subject;
mod verify;
mod watch;
mod watched;

pub use crate::cases::natural as natural_order;
pub use crate::grading::Solution;
pub use add::AddArgs;
pub use command::main;
pub use fill::fill;
pub use judging::JudgeArgs;
pub use listen::ListenArgs;
pub use stress::StressArgs;
pub use subject::Subject;
pub use watched::Watched;

use crate::judge::{Judge, Judged};
use crate::problem::{cph, implied_folder};
use crate::report::Report;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Adds one solution's results to `report`: its verdicts at once, and then the line of any crash.
fn present(subject: &Subject, judge: &Judge, judged: &Judged, report: &mut Report) -> Result<()> {
    report.show_verdicts(judged, &subject.invocation)?;
    let second_look = judge.second_look(judged);
    report.add_shown(judged, second_look, &subject.invocation)
}

/// DIR, or else the folder that FILE implies.
fn folder(dir: Option<&Path>, file: Option<&Path>) -> Result<PathBuf> {
    match (dir, file) {
        (Some(dir), _) => Ok(dir.into()),
        (None, Some(file)) if !file.exists() => {
            bail!("there is no file or folder {}", file.display())
        }
        (None, file) => implied_folder(file),
    }
}

/// What names the problem of a FILE that is judged without DIR: its file in CPH, or else the folder that it implies.
fn problem_of(file: &Path) -> Result<PathBuf> {
    cph::file_of(file).map_or_else(|| folder(None, Some(file)), Ok)
}

/// `stars-judge [DIR]`, and then `rest`.
fn invocation(dir: Option<&Path>, rest: &[OsString]) -> Vec<OsString> {
    let mut words = vec!["stars-judge".into()];
    words.extend(dir.map(OsString::from));
    words.extend_from_slice(rest);
    words
}
