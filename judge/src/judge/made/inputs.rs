//! Making the inputs of planned cases, or finding them made.

use super::programs::{Maker, Makers};
use crate::cases::planned::{GeneratorCommand, Input, Output, Planned};
use crate::cases::{self, Case, Check, reader};
use crate::judge::Context;
use crate::pool;
use crate::progress::Progress;
use crate::store::cache::digest_file;
use crate::store::made::{MadeFile, MadeFiles};
use anyhow::{Context as _, Result, ensure};
use stars_base::scratch::Scratch;
use stars_run::Runner;
use std::fs;
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

pub struct MadeInput {
    pub plan: Arc<Planned>,
    pub file: MadeFile,
}

impl MadeInput {
    /// The case for this input, with no expected output yet.
    pub fn unanswered(&self) -> Case {
        Case {
            input: self.file.path.clone(),
            check: Check::Limits,
            ..Case::planned(&self.plan)
        }
    }
}

/// The input of each of `planned`, in order. Their generators must be among `makers`.
pub fn make(
    context: &Context,
    planned: &[Arc<Planned>],
    makers: &Makers,
) -> Result<Vec<MadeInput>> {
    let found = pool::map(context.jobs(), planned.len(), |number| {
        find(context, &planned[number], makers)
    })?;
    let found = found.into_iter().collect::<Result<Vec<_>>>()?;
    // One run may write the files of several cases.
    let mut runs = Vec::new();
    for (plan, _) in planned
        .iter()
        .zip(&found)
        .filter(|(_, file)| file.is_none())
    {
        if let Input::Generated(call, output) = &plan.input
            && runs.iter().all(|(earlier, _, _)| *earlier != call)
        {
            runs.push((call, output, &plan.name));
        }
    }
    let making = Progress::start("making inputs", runs.len());
    pool::on_runners(context.jobs(), runs.len(), |runner, number| {
        let (call, output, name) = runs[number];
        let run = generate(runner, &makers.generators[&call.generator], call, output);
        run.with_context(|| failure(call, name))?;
        making.advance();
        Ok(Continue(()))
    })?;

    let mut inputs = Vec::new();
    for (plan, found) in planned.iter().zip(found) {
        let file = match found {
            Some(file) => file,
            None => find(context, plan, makers)?.with_context(|| lack(plan))?,
        };
        inputs.push(MadeInput {
            plan: plan.clone(),
            file,
        });
    }
    Ok(inputs)
}

/// The input of `plan`, unless a generator must run for it first.
fn find(context: &Context, plan: &Planned, makers: &Makers) -> Result<Option<MadeFile>> {
    Ok(match &plan.input {
        Input::File(path) => {
            // This also refuses what is no plain file, such as a pipe.
            reader::measure(path)?;
            Some(MadeFile {
                digest: digest_file(path)?,
                path: path.clone(),
            })
        }
        Input::Empty => {
            let scratch = Scratch::new()?;
            let empty = scratch.path().join("empty");
            fs::write(&empty, "")?;
            Some(MadeFiles::of(&context.cache, "empty".as_ref(), "").keep("", &empty)?)
        }
        Input::Generated(call, output) => makers.generators[&call.generator]
            .made
            .find(&request(call, output)),
    })
}

/// Runs a generator, and keeps what it printed, or else every file that it wrote.
fn generate(
    runner: &mut Runner,
    maker: &Maker,
    call: &GeneratorCommand,
    output: &Output,
) -> Result<()> {
    let printed = runner.file("input");
    maker.program.generate(runner, &call.args, &printed)?;
    if let Output::File(_) = output {
        for file in cases::entries(&runner.last_working_folder())? {
            if file.symlink_metadata()?.is_file() {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                maker
                    .made
                    .keep(&request(call, &Output::File(name.into())), &file)?;
            }
        }
        return Ok(());
    }
    ensure!(fs::metadata(&printed)?.len() > 0, "it printed nothing");
    maker.made.keep(&request(call, output), &printed).map(drop)
}

/// What tells an input from the generator's others.
fn request(call: &GeneratorCommand, output: &Output) -> String {
    match output {
        Output::Printed | Output::Random => format!("{:?}", call.args),
        // Polygon takes the file `07` for test 7.
        Output::File(name) => format!("{:?} {}", call.args, name.trim_start_matches('0')),
    }
}

fn failure(call: &GeneratorCommand, case: &str) -> String {
    format!(
        "the generator {} failed to make case {case}",
        call.generator.display()
    )
}

/// The error for an input that is not there although its generator has run.
fn lack(plan: &Planned) -> String {
    match &plan.input {
        Input::Generated(call, Output::File(name)) => {
            format!("{}: it wrote no file {name}", failure(call, &plan.name))
        }
        _ => format!(
            "the input of case {} was deleted from the cache, so judge again",
            plan.name
        ),
    }
}
