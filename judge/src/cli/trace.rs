//! `stars-judge trace`

use super::{target, with_context};
use crate::build::ensure_traceable;
use crate::flags::{Flags, RuleFlags};
use crate::judge::{Solution, trace};
use crate::report::{Status, call_tree, use_colour, verbs};
use crate::store::cache::Cache;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::slice;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct TraceCommand {
    /// The problem [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// A source in Python, C, C++ or Rust
    file: PathBuf,
    /// The case to run [default: the smallest that fails, or else the smallest]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Show only so many levels of calls
    #[arg(long, value_name = "K")]
    depth: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl TraceCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let target = target(self.dir, slice::from_ref(&self.file));
        let flags = Flags {
            rules: self.rules,
            case: Vec::from_iter(self.case),
            ..Flags::default()
        };
        use_colour(flags.rules.color);
        with_context(&target, &flags, cache, |context| {
            let build = Solution::Source(self.file.clone()).build(context)?;
            let Ok(program) = &build else {
                return Ok(verbs::built(&context.diagnostics, &build));
            };
            program.language.map(ensure_traceable).transpose()?;
            let traced = trace(
                context,
                program,
                self.depth.map_or(usize::MAX, NonZeroUsize::get),
            )?;
            verbs::notes(&context.diagnostics);
            call_tree::print(&self.file, &traced)?;
            Ok(if traced.verdict.is_failure() {
                Status::Failed
            } else {
                Status::Passed
            })
        })
    }
}
