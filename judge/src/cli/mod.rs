//! The verbs of `stars-judge`, one file each. `cargo xtask` calls the same ones.
//!
//! A verb turns its arguments into a [`Target`] and [`Flags`], and does its work inside [`with_context`].

mod add;
mod bundle;
mod case_input;
#[cfg(feature = "program")]
mod command;
mod fill;
mod generate;
#[cfg(feature = "program")]
mod grade;
mod judge;
mod listen;
mod new;
mod paste;
mod rounds;
mod run;
mod stress;
mod trace;
mod verify;
mod watched;

pub use add::AddArgs;
pub use bundle::BundleArgs;
#[cfg(feature = "program")]
pub use command::main;
pub use fill::fill;
pub use judge::judge;
pub use listen::ListenArgs;
pub use rounds::rounds;
pub use stress::StressArgs;
pub use verify::verify;
pub use watched::Watched;

use crate::flags::Flags;
use crate::judge::{Context, Judged, look_again};
use crate::problem::Target;
use crate::report::{Report, verbs};
use crate::store::cache::Cache;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Opens the problem, and lets `verb` work on it. However that ends, the notes that it has not shown are shown then.
pub fn with_context<T>(
    target: &Target,
    flags: &Flags,
    cache: &Cache,
    verb: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<T> {
    let mut context = Context::open(target, flags, cache)?;
    let result = verb(&mut context);
    verbs::notes(&context.diagnostics);
    result
}

/// Like [`with_context`], for a verb that adds to `report`. An error goes into the report too.
pub fn with_report(
    target: &Target,
    cache: &Cache,
    report: &mut Report,
    verb: impl FnOnce(&mut Context, &mut Report) -> Result<()>,
) {
    if let Err(error) = with_context(target, report.flags, cache, |context| verb(context, report)) {
        report.fail_solutions(&target.id(), &target.sources, &error);
    }
}

/// Adds one solution's results to `report`: its verdicts at once, and then the line of any crash or TLE.
fn present(
    context: &Context,
    judged: &Judged,
    command: &[OsString],
    report: &mut Report,
) -> Result<()> {
    report.add(context, judged, command, || look_again(context, judged))
}

/// The target of `stars-judge [DIR] FILE...`.
fn target(dir: Option<PathBuf>, files: &[PathBuf]) -> Target {
    // A name that starts with a dash would be taken for a flag.
    let word = |path: &PathBuf| -> OsString {
        let has_dash = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        if has_dash {
            Path::new(".").join(path).into()
        } else {
            path.into()
        }
    };
    let file = files.first().map_or("FILE".into(), word);
    let command = |start: &[&str]| {
        let words = start
            .iter()
            .map(OsString::from)
            .chain(dir.as_ref().map(word));
        words.chain([file.clone()]).collect()
    };
    Target {
        judge_command: command(&["stars-judge"]),
        stress_command: (!files.is_empty()).then(|| command(&["stars-judge", "stress"])),
        sources: files.into(),
        dir,
        ..Target::default()
    }
}
