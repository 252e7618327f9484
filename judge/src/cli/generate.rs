//! `stars-judge generate`

use super::{target, with_context};
use crate::flags::{Flags, InputFlags};
use crate::report::{Status, terminal};
use crate::store::cache::Cache;
use anyhow::{Context, Result};
use stars_shape::Scale;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct GenerateCommand {
    /// The problem [default: the current folder]
    dir: Option<PathBuf>,
    #[command(flatten)]
    inputs: InputFlags,
    /// How large the input is
    #[arg(long, default_value = "tiny")]
    size: ScaleArg,
}

impl GenerateCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let mut flags = Flags::default();
        flags.search.inputs = self.inputs;
        // A shape that is typed needs no problem, so it works in any folder.
        let shape = match flags.search.inputs.parsed_shape()? {
            Some(shape) if self.dir.is_none() => shape,
            _ => with_context(&target(self.dir, &[]), &flags, cache, |context| {
                context.spec.shape.clone().context(
                    "there is no shape: give one such as --shape 'n=1..1e5; a[n]=1..1e9', or put it in problem.toml",
                )
            })?,
        };
        let style = shape.style(self.size.into(), flags.search.inputs.seed.unwrap_or(1))?;
        terminal::say_verbatim(&shape.generate(style)?.text)?;
        Ok(Status::Passed)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScaleArg {
    Tiny,
    Medium,
    Max,
}

impl From<ScaleArg> for Scale {
    fn from(size: ScaleArg) -> Self {
        match size {
            ScaleArg::Tiny => Self::Tiny,
            ScaleArg::Medium => Self::Medium,
            ScaleArg::Max => Self::Max,
        }
    }
}
