//! `stars-judge bundle`, and the steps that every bundle goes through: join, build alone, judge, write.

use super::{present, target, with_context};
use crate::cases::Case;
use crate::flags::{Flags, RuleFlags};
use crate::judge::{Context, Solution, judge_solution};
use crate::model::Verdict;
use crate::problem::Fallback;
use crate::report::{Report, Status, terminal, verbs};
use crate::store::OutputFile;
use crate::store::cache::Cache;
use crate::tasks::bundle::{self, Bundle};
use anyhow::{Context as _, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::slice;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct BundleCommand {
    /// The problem [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// A source in C or C++
    file: PathBuf,
    /// The file to write [default: submit/FILE, beside the source]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    args: BundleArgs,
    #[command(flatten)]
    rules: RuleFlags,
}

impl BundleCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let Self {
            dir,
            file,
            output,
            args,
            rules,
        } = self;
        ensure!(file.is_file(), "there is no file {}", file.display());
        bundle::ensure_language(&file, rules.build.language.as_deref())?;
        let output = output.unwrap_or_else(|| {
            file.with_file_name("submit")
                .join(file.file_name().unwrap_or_default())
        });
        bundle::ensure_not_among(&output, slice::from_ref(&file))?;
        args.make_way(&output, cache)?;

        let mut target = target(dir, slice::from_ref(&file));
        if args.no_judge {
            target.fallback = Fallback::Defaults;
        } else if target.dir.is_none() {
            target.place().map_err(with_advice)?;
        }
        with_context(
            &target,
            &Flags {
                rules,
                ..Flags::default()
            },
            cache,
            |context| {
                args.run(context, &output, || {
                    bundle::join(context, &file, &output, args.compact)
                })
            },
        )
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct BundleArgs {
    /// Strip the comments and indentation of your headers or library, for a site with a small size limit
    #[arg(long)]
    pub compact: bool,
    /// Only compile the file, for a problem that has no usable cases
    #[arg(long)]
    no_judge: bool,
    /// Also print the file, and nothing else, on standard output, for piping to a clipboard
    #[arg(long)]
    pub stdout: bool,
    /// Replace the file even if it is not as an earlier bundle left it
    #[arg(long)]
    force: bool,
}

impl BundleArgs {
    fn file<'a>(&self, path: &'a Path, cache: &'a Cache) -> OutputFile<'a> {
        OutputFile {
            path,
            cache,
            force: self.force,
        }
    }

    /// Fails if `output` has the user's work. An earlier bundle is removed, so that it is not submitted if this one fails.
    pub fn make_way(&self, output: &Path, cache: &Cache) -> Result<()> {
        let file = self.file(output, cache);
        file.ensure_replaceable()?;
        file.remove_if_ours()
    }

    /// Writes what `join` makes to `output`, if the site takes its size, it compiles, and it is accepted.
    pub fn run(
        &self,
        context: &Context,
        output: &Path,
        join: impl FnOnce() -> Result<Bundle>,
    ) -> Result<Status> {
        let cases = (!self.no_judge).then(|| context.cases().map_err(with_advice));
        let cases = cases.transpose()?;
        let bundle = join()?;
        bundle.ensure_fits(&context.spec, self.compact)?;
        let (status, passed) = match &cases {
            Some(cases) => {
                let judged = self.judge(context, &bundle, cases);
                judged.with_context(|| format!("{} was not written", output.display()))?
            }
            None => (verbs::built(&context.diagnostics, &bundle.build), 0),
        };
        if status != Status::Passed {
            verbs::not_written(output, status);
            return Ok(status);
        }
        terminal::deliver(&self.file(output, &context.cache), bundle.text.as_bytes())?;
        let summary = verbs::bundled(output, &bundle, passed);
        if self.stdout {
            terminal::tell(&summary);
            terminal::say_verbatim(&bundle.text)?;
        } else {
            terminal::say(&summary)?;
        }
        Ok(status)
    }

    /// The status of the report, and how many cases were accepted.
    fn judge(&self, context: &Context, bundle: &Bundle, cases: &[Case]) -> Result<(Status, usize)> {
        let mut report = Report::new(&context.flags, &context.cache);
        report.uses_stderr = self.stdout;
        let solution = Solution::Built(bundle.build.clone().into());
        let judged = judge_solution(context, &solution, cases, context.jobs(), None)?;
        present(context, &judged, &context.target.judge_command, &mut report)?;
        let accepted = judged
            .cases
            .iter()
            .filter(|case| case.verdict() == Verdict::Accepted);
        Ok((report.finish()?, accepted.count()))
    }
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    anyhow!("{error:#}\nWith --no-judge, the file is only compiled.")
}
