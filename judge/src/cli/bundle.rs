//! `stars-judge bundle`

use super::{JudgeArgs, Solution, Subject, invocation, run};
use crate::build::Build;
use crate::language::{Family, Language};
use crate::problem::{Problem, implied_problem};
use crate::report::{Status, terminal, verbs};
use crate::settings::Contain;
use crate::store::{self, cache::Cache};
use crate::tasks::bundle::{self, Bundle};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Command {
    /// The problem [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// A source in C or C++
    file: PathBuf,
    /// The file to write [default: submit/FILE, beside the source]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Strip the headers' comments and indentation, for a site with a small size limit
    #[arg(long)]
    compact: bool,
    /// Only compile the file, for a problem that has no usable cases
    #[arg(long)]
    no_judge: bool,
    /// Also print the file, and nothing else, on standard output, for piping to a clipboard
    #[arg(long)]
    stdout: bool,
    #[command(flatten)]
    judging: JudgeArgs,
}

impl Command {
    pub fn run(&self, cache: &Cache) -> Result<Status> {
        self.judging.ensure_fit_for_bundle()?;
        ensure!(
            self.file.is_file(),
            "there is no file {}",
            self.file.display()
        );
        self.ensure_language()?;
        let output = self
            .output
            .clone()
            .map_or_else(|| bundle::usual_file(&self.file), Ok)?;
        bundle::ensure_not_among(&output, std::slice::from_ref(&self.file))?;
        bundle::remove_earlier(&output)?;

        let judging = invocation(self.dir.as_deref(), &[(&self.file).into()]);
        let subject = Subject::new(self.problem(cache)?, cache, judging);
        let spec = subject
            .problem
            .spec_with(&self.judging.settings(Contain::No).flags);
        let builder = self.judging.builder(&subject)?.for_problem(&spec);
        let program = match builder.build(&self.file)? {
            Ok(program) => program,
            refused => return self.check_bundle(&subject, refused, &output),
        };
        bundle::ensure_not_among(&output, program.own_headers())?;
        let bundle = Bundle::of(&program, &builder, &spec, self.compact)?;
        let status = self.check_bundle(
            &subject,
            bundle.build(&program, &builder, &output)?,
            &output,
        )?;
        if status != Status::Passed {
            return Ok(status);
        }
        store::replace(&std::path::absolute(&output)?, bundle.text.as_bytes())?;
        let summary = verbs::bundled(&output, &bundle.text, !self.no_judge);
        if self.stdout {
            terminal::tell(&summary);
            terminal::say_verbatim(&bundle.text)?;
        } else {
            terminal::say(&summary)?;
        }
        Ok(status)
    }

    fn ensure_language(&self) -> Result<()> {
        let language = match &self.judging.settings(Contain::No).language {
            Some(name) => Language::named(name)?,
            None => Language::of(&self.file)?,
        };
        match language.family {
            Family::C => Ok(()),
            Family::Rust => {
                bail!("this bundles C and C++: for Rust, use `cargo xtask bundle` in the workspace")
            }
            _ => bail!(
                "this bundles C and C++: in {}, paste the code that you need into the source",
                language.name
            ),
        }
    }

    fn problem(&self, cache: &Cache) -> Result<Problem> {
        let problem = match &self.dir {
            Some(dir) => Problem::open_any(dir, cache)?,
            None if self.no_judge => run::problem_or_defaults(&self.file, cache),
            None => implied_problem(&self.file, cache).map_err(with_advice)?,
        };
        if !self.no_judge {
            problem.cases().map_err(with_advice)?;
        }
        Ok(problem)
    }

    /// Judges `build`, or with `--no-judge` only says whether it compiled.
    fn check_bundle(&self, subject: &Subject, build: Build, output: &Path) -> Result<Status> {
        let status = match build {
            Ok(program) if self.no_judge => {
                verbs::notes(&program.notes);
                Status::Passed
            }
            Err(error) if self.no_judge => {
                verbs::did_not_compile(&error);
                Status::Failed
            }
            build => {
                let mut report = self.judging.report();
                if self.stdout {
                    report.move_to_stderr();
                }
                let judged =
                    self.judging
                        .judge(subject, Solution::Built(build), &|_, _, _| {}, &mut report);
                judged.with_context(|| format!("{} was not written", output.display()))?;
                report.finish()?
            }
        };
        if status != Status::Passed {
            verbs::not_written(output);
        }
        Ok(status)
    }
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    anyhow!("{error:#}\nWith --no-judge, the file is only compiled.")
}
