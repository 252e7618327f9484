//! `stars-judge add`

use super::case_input::{CaseText, Stdin};
use super::{target, with_context};
use crate::cases::Case;
use crate::flags::ContainFlags;
use crate::judge::{CaseMaker, Context, Validators, validate};
use crate::model::Refusal;
use crate::problem::Fallback;
use crate::report::{Status, terminal, verbs};
use crate::store::cache::Cache;
use crate::tasks::add::CaseSlot;
use anyhow::bail;
use anyhow::{Context as _, Result};
use stars_base::scratch::Scratch;
use std::fs;
use std::path::Path;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct AddCommand {
    /// The problem's folder, which is made if it is missing [default: the current one]
    dir: Option<PathBuf>,
    /// The case's name, such as big or edge/zero [default: the next number]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    args: AddArgs,
}

impl AddCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let mut target = target(self.dir, &[]);
        target.fallback = Fallback::NewFolder;
        with_context(&target, &self.args.containment.into(), cache, |context| {
            self.args.run(context, self.name.as_deref())
        })
    }
}

/// The flags that say where a new case comes from.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct AddArgs {
    /// The input itself
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// A file with the input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    input_file: Option<PathBuf>,
    /// The expected output itself [default: what problem.toml's reference, or brute.*, prints]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expected: Option<String>,
    /// A file with the expected output, or - to paste it
    #[arg(long, value_name = "FILE", conflicts_with = "expected")]
    expected_file: Option<PathBuf>,
    /// Replace the case if one of this name exists, and add it even if its input is illegal
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub containment: ContainFlags,
}

enum AnswerSource {
    Text(CaseText),
    Reference(Box<CaseMaker>),
}

impl AddArgs {
    /// Adds a case, under the next number if it has no `name`. What no flag or
    /// reference gives is read from standard input.
    pub fn run(&self, context: &Context, name: Option<&str>) -> Result<Status> {
        verbs::doubts(context.doubts());
        let slot = match name {
            Some(name) => CaseSlot::named(&context.problem, name, self.force)?,
            None => CaseSlot::next(&context.problem)?,
        };
        // Everything is read before any temporary folder exists, so that Ctrl-C ends a read at once.
        let (input, answer) = self.read(context)?;
        let scratch = Scratch::new()?;
        let is_pasted = self.input.is_none() && matches!(input, CaseText::Spooled(_));
        let input = input.at(scratch.path().join("input"))?;
        let mut pasted = Vec::from_iter(is_pasted.then(|| ("--input-file", input.clone())));
        let case = match answer {
            AnswerSource::Text(given) => {
                let is_pasted = self.expected.is_none() && matches!(given, CaseText::Spooled(_));
                let expected = given.at(scratch.path().join("expected"))?;
                pasted.extend(is_pasted.then(|| ("--expected-file", expected.clone())));
                self.ensure_legal(context, slot.name(), &input, pasted)?;
                slot.save(&input, &expected)?
            }
            AnswerSource::Reference(reference) => {
                self.ensure_legal(context, slot.name(), &input, pasted)?;
                slot.save_answered(&input, &reference)?
            }
        };
        verbs::added(&case, &context.target.judge_command)?;
        Ok(Status::Passed)
    }

    /// Fails if the problem rejects `input`. The `pasted` files, each with the flag that takes one, are then kept in the cache.
    fn ensure_legal(
        &self,
        context: &Context,
        name: &str,
        input: &Path,
        mut pasted: Vec<(&'static str, PathBuf)>,
    ) -> Result<()> {
        if self.force {
            return Ok(());
        }
        let validation = Validators::build(context).and_then(|validators| {
            verbs::doubts(&validators.doubts);
            validate(context, &validators, &[Case::new(name, input, "".as_ref())])
        });
        // A broken validator does not keep the case from being added.
        let validation = validation
            .map_err(|error| terminal::error(&error.context("the input was not validated")));
        let Some(illegal) = validation
            .ok()
            .flatten()
            .and_then(|mut validation| validation.illegal.pop())
        else {
            return Ok(());
        };
        for (flag, file) in &mut pasted {
            let kept = context.cache.output(
                flag.trim_start_matches('-'),
                &[context.problem.name()],
                "txt",
            );
            context
                .cache
                .keep(&kept, |copy| fs::copy(&*file, copy).map(drop))?;
            *file = kept;
        }
        bail!(Refusal::IllegalInput {
            illegal: illegal.into(),
            kept: pasted
        })
    }

    fn read(&self, context: &Context) -> Result<(CaseText, AnswerSource)> {
        // The reference is built and the files are checked first, since an error after a paste would lose it.
        let problem = &context.problem;
        let is_given = self.expected.is_some() || self.expected_file.is_some();
        let mut reference = None;
        if !is_given && !problem.is_interactive() {
            reference = find_reference(context)?;
        }
        let expected_file = self.expected_file.as_deref().filter(|file| *file != "-");
        if let Some(file) = expected_file {
            fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
        }

        let mut stdin = Stdin::default();
        let input = match (&self.input, &self.input_file) {
            (Some(text), _) => CaseText::typed(text)?,
            (None, Some(file)) if file != "-" => CaseText::file(file)?,
            _ => stdin.read("input", "--input or --input-file")?,
        };
        let answer = if let Some(reference) = reference {
            AnswerSource::Reference(reference.into())
        } else if let Some(text) = &self.expected {
            AnswerSource::Text(CaseText::typed(text)?)
        } else if let Some(file) = expected_file {
            drop(stdin);
            AnswerSource::Text(CaseText::file(file)?)
        } else if problem.is_interactive() {
            AnswerSource::Text(CaseText::typed("")?)
        } else {
            let instead = "--expected or --expected-file, or put brute.py beside the cases";
            AnswerSource::Text(stdin.read("expected output", instead)?)
        };
        Ok((input, answer))
    }
}

/// The user's own reference, or else testcase.ac's. In other packages, an answer that no flag gives is pasted.
fn find_reference(context: &Context) -> Result<Option<CaseMaker>> {
    let is_testcase_ac = context
        .problem
        .all_layers()
        .any(|layer| layer.is_from_community);
    let reference = context.reference(if is_testcase_ac {
        &context.spec.references
    } else {
        &[]
    })?;
    verbs::using(
        reference.as_ref().map(|tool| &tool.source),
        &context.spec.reference,
    );
    Ok(reference)
}
