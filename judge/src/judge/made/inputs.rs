//! Making the inputs of planned cases, or finding them made.

use super::programs::{Maker, Makers};
use crate::cases::planned::{GeneratorCommand, GeneratorOutput, Plan};
use crate::cases::{self, Case, reader};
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

/// A planned case that has its input, and that input's digest.
pub struct MadeInput {
    pub case: Case,
    pub digest: String,
}

/// The input of each of `planned`, in order. Their generators must be among `makers`.
pub fn make(context: &Context, planned: &[Case], makers: &Makers) -> Result<Vec<MadeInput>> {
    let found = pool::map(context.jobs(), planned.len(), |number| {
        find(context, &planned[number], makers)
    })?;
    let found = found.into_iter().collect::<Result<Vec<_>>>()?;
    // One run may write the files of several cases.
    let mut runs = Vec::new();
    for (case, _) in planned
        .iter()
        .zip(&found)
        .filter(|(_, file)| file.is_none())
    {
        if let Some(Plan::Generated(call, output)) = case.plan.as_deref()
            && runs.iter().all(|(earlier, _, _)| *earlier != call)
        {
            runs.push((call, output, &case.name));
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
    for (case, found) in planned.iter().zip(found) {
        let file = match found {
            Some(file) => file,
            None => find(context, case, makers)?.with_context(|| lack(case))?,
        };
        inputs.push(MadeInput {
            case: Case {
                input: file.path,
                ..case.clone()
            },
            digest: file.digest,
        });
    }
    Ok(inputs)
}

/// The input of `case`, unless a generator must run for it first.
fn find(context: &Context, case: &Case, makers: &Makers) -> Result<Option<MadeFile>> {
    Ok(match case.plan.as_deref() {
        Some(Plan::File(_) | Plan::Extreme(_)) | None => {
            let path = &case.input;
            // This also refuses what is no plain file, such as a pipe.
            reader::measure(path)?;
            Some(MadeFile {
                digest: digest_file(path)?,
                path: path.clone(),
            })
        }
        Some(Plan::Empty) => {
            let scratch = Scratch::new()?;
            let empty = scratch.path().join("empty");
            fs::write(&empty, "")?;
            Some(MadeFiles::of(&context.cache, "empty".as_ref(), "").keep("", &empty)?)
        }
        Some(Plan::Generated(call, output)) => makers.generators[&call.generator]
            .made
            .find(&request(call, output)),
    })
}

/// Runs a generator, and keeps what it printed, or else every file that it wrote.
fn generate(
    runner: &mut Runner,
    maker: &Maker,
    call: &GeneratorCommand,
    output: &GeneratorOutput,
) -> Result<()> {
    let printed = runner.file("input");
    maker.program.generate(runner, &call.args, &printed)?;
    if let GeneratorOutput::File(_) = output {
        for file in cases::entries(&runner.last_working_folder())? {
            if file.symlink_metadata()?.is_file() {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                maker
                    .made
                    .keep(&request(call, &GeneratorOutput::File(name.into())), &file)?;
            }
        }
        return Ok(());
    }
    ensure!(fs::metadata(&printed)?.len() > 0, "it printed nothing");
    maker.made.keep(&request(call, output), &printed).map(drop)
}

/// What tells an input from the generator's others.
fn request(call: &GeneratorCommand, output: &GeneratorOutput) -> String {
    match output {
        GeneratorOutput::Printed | GeneratorOutput::Random => format!("{:?}", call.args),
        // Polygon takes the file `07` for test 7.
        GeneratorOutput::File(name) => format!("{:?} {}", call.args, name.trim_start_matches('0')),
    }
}

fn failure(call: &GeneratorCommand, case: &str) -> String {
    format!(
        "the generator {} failed to make case {case}",
        call.generator.display()
    )
}

/// The error for an input that is not there although its generator has run.
fn lack(case: &Case) -> String {
    match case.plan.as_deref() {
        Some(Plan::Generated(call, GeneratorOutput::File(name))) => {
            format!("{}: it wrote no file {name}", failure(call, &case.name))
        }
        _ => format!(
            "the input of case {} was deleted from the cache, so judge again",
            case.name
        ),
    }
}
