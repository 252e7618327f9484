//! `stars-judge generate`

use super::folder;
use crate::problem::Problem;
use crate::report::{Status, terminal};
use anyhow::{Context, Result};
use stars_shape::{Scale, Shape};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Command {
    /// The problem's folder [default: the current one]
    dir: Option<PathBuf>,
    #[command(flatten)]
    args: ShapeArgs,
    /// How large the input is
    #[arg(long, default_value = "tiny")]
    size: ScaleArg,
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        let mut shape = self.args.shape()?;
        if shape.is_none() || self.dir.is_some() {
            let problem = Problem::open(&folder(self.dir.as_deref(), None)?)?;
            shape = shape.or(problem.spec.shape);
        }
        let shape = shape.context(
            "there is no shape: give one such as --shape 'n=1..1e5; a[n]=1..1e9', or put it in problem.toml",
        )?;
        let style = shape.style(self.size.into(), self.args.seed_or(1))?;
        terminal::say_verbatim(&shape.generate(style)?.text)?;
        Ok(Status::Passed)
    }
}

/// The flags that say which inputs are made.
#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct ShapeArgs {
    /// What a legal input looks like, such as 'n=1..1e5; a[n]=1..1e9' [default: problem.toml's]
    #[arg(long, value_name = "TEXT")]
    shape: Option<String>,
    /// The first input's seed. The same seed gives the same input [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ShapeArgs {
    pub fn seed_or(&self, usual: u64) -> u64 {
        self.seed.unwrap_or(usual)
    }

    pub fn shape(&self) -> Result<Option<Arc<Shape>>> {
        let shape = self.shape.as_deref().map(Shape::parse).transpose();
        Ok(shape.context("in --shape")?.map(Arc::new))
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
