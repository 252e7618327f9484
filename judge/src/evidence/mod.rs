//! What is gathered about a failing case so that a person can see what went wrong.

mod cause;
mod window;

pub use cause::Cause;
pub use window::{Row, Window};

use crate::cache;
use crate::cases::{Case, reader};
use crate::compare::{Comparison, Mismatch};
use crate::run::Run;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub struct Evidence {
    pub case: Case,
    /// Where the program's output is kept.
    pub output: PathBuf,
    pub stderr: Vec<u8>,
    pub cause: Option<Cause>,
    /// Expected and actual, round the mismatch.
    pub windows: Option<[Window; 2]>,
}

impl Evidence {
    /// Looks at `output`, then moves it to `keep_at`.
    pub fn gather(
        case: &Case,
        run: &Run,
        compared: Option<(Comparison, Mismatch)>,
        output: &Path,
        keep_at: &Path,
    ) -> Result<Self> {
        let (mut cause, mut windows) = (None, None);
        if let Some((comparison, mismatch)) = compared {
            let actual_at = |place| Window::read(&mut comparison.view(File::open(output)?), place);
            let expected = Window::read(&mut reader::open(&case.expected)?, mismatch.expected)?;
            let mut actual = actual_at(mismatch.actual)?;
            // A line end can match a space, so the two places may be on different lines.
            let alongside = match mismatch.actual == mismatch.expected {
                true => actual.clone(),
                false => actual_at(mismatch.expected)?,
            };
            cause = Cause::of_content(run, mismatch, &expected, &actual);
            if let (None, Some(found)) = (
                cause,
                Cause::of_layout(comparison.mode, &expected, &alongside),
            ) {
                (cause, actual) = (Some(found), alongside);
            }
            windows = Some([expected, actual]);
        }
        keep(output, keep_at).with_context(|| format!("cannot write {}", keep_at.display()))?;
        Ok(Self {
            case: case.clone(),
            output: keep_at.into(),
            stderr: run.stderr.clone(),
            cause,
            windows,
        })
    }
}

fn keep(output: &Path, at: &Path) -> std::io::Result<()> {
    let folder = at.parent().unwrap_or(at);
    fs::create_dir_all(folder)?;
    cache::prune(folder);
    // Renaming over a file would make ext4 write the new one to disk first.
    let _ = fs::remove_file(at);
    fs::rename(output, at).or_else(|_| fs::copy(output, at).map(drop))
}
