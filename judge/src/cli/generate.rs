//! `stars-judge generate`

use super::{target, with_context};
use crate::cases::reader;
use crate::flags::{ContainFlags, Flags, InputFlags};
use crate::judge::{Context, InputMaker};
use crate::model::{NoExtremes, Note};
use crate::report::{Status, terminal, verbs};
use crate::store::cache::Cache;
use crate::tasks::stress::{SearchTools, stock};
use anyhow::{Context as _, Result, anyhow};
use stars_run::Runner;
use stars_shape::{Scale, Shape};
use std::num::NonZeroUsize;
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
    /// Save this many inputs as cases, in the sizes and styles of `stress`, with the reference's answers
    #[arg(long, value_name = "N", conflicts_with = "size")]
    save: Option<NonZeroUsize>,
    /// The solution that answers them [default: problem.toml's, brute.*, or an accepted submission]
    #[arg(long, value_name = "FILE", requires = "save")]
    reference: Option<PathBuf>,
    /// The largest size to save [default: the greatest]
    #[arg(long, value_name = "N", requires = "save")]
    max_size: Option<NonZeroUsize>,
    #[command(flatten)]
    containment: ContainFlags,
}

impl GenerateCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let mut flags = Flags::from(self.containment);
        flags.search.inputs = self.inputs;
        if let Some(count) = self.save {
            (flags.search.reference, flags.search.max_size) = (self.reference, self.max_size);
            return with_context(&target(self.dir, &[]), &flags, cache, |context| {
                save(context, count.get())
            });
        }
        let seed = flags.search.inputs.seed.unwrap_or(1);
        let of_shape =
            |shape: &Shape| anyhow::Ok(shape.generate(shape.style(self.size.into(), seed)?)?.text);
        // A shape that is typed needs no problem, so it works in any folder.
        let input = match flags.search.inputs.parsed_shape()? {
            Some(shape) if self.dir.is_none() => of_shape(&shape)?,
            _ => with_context(
                &target(self.dir, &[]),
                &flags,
                cache,
                |context| match &context.spec.shape {
                    Some(shape) => of_shape(shape),
                    None => of_validator(context, self.size, seed),
                },
            )?,
        };
        terminal::say_verbatim(&input)?;
        Ok(Status::Passed)
    }
}

fn save(context: &Context, count: usize) -> Result<Status> {
    let mut tools = SearchTools::build(context)?;
    if tools.reference.is_none() {
        tools.reference = context.reference(&context.accepted_solutions()?)?;
    }
    verbs::using(
        tools.reference.as_ref().map(|reference| &reference.source),
        &context.flags.search.reference,
    );
    verbs::stocked(&stock(context, &tools, count)?)?;
    Ok(Status::Passed)
}

fn of_validator(context: &Context, size: ScaleArg, seed: u64) -> Result<String> {
    const NO_SHAPE: &str = "there is no shape: give one such as --shape 'n=1..1e5; a[n]=1..1e9', or put it in problem.toml";
    let maker = InputMaker::of(context)?.map_err(|why| {
        if why != NoExtremes::NoValidator {
            context.diagnostics.add(Note::NoExtremes(why, None));
        }
        anyhow!(NO_SHAPE)
    })?;
    let cap = match size {
        ScaleArg::Tiny => 6,
        ScaleArg::Medium => maker
            .greatest_size()
            .map_or(6, |size| size.value.max(36).isqrt() as i64),
        ScaleArg::Max => i64::MAX,
    };
    if cap == i64::MAX && !maker.has_greatest_sizes() {
        context
            .diagnostics
            .add(Note::NoExtremes(NoExtremes::SizesNotReached, None));
    }
    let mut runner = Runner::new()?;
    let file = runner.file("input");
    maker
        .make_plain(&mut runner, &file, seed, cap)?
        .context(NO_SHAPE)?;
    Ok(reader::text(&file)?)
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
