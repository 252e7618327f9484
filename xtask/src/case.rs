//! `cargo xtask case`

use crate::store::Batch;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use stars_judge::internal::terminal::{say, show, tell};
use stars_judge::internal::{CaseFiles, Expected, Runner, Scratch};
use stars_judge::{Case, Problem, Program, Status};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Add one case. What no option or reference gives, you are asked to paste
    Add(Add),
    /// Make every missing expected output with the problem's reference
    Fill {
        /// A folder in cases/
        problem: String,
    },
}

#[derive(clap::Args)]
pub struct Add {
    /// A folder in cases/
    problem: String,
    /// The case's name, such as big or edge/zero
    name: String,
    /// The input itself
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// A file with the input
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    input_file: Option<PathBuf>,
    /// A file with the expected output, or - to paste it [default: run the reference]
    #[arg(long, value_name = "FILE")]
    expected_file: Option<PathBuf>,
    /// Replace a case of this name
    #[arg(long)]
    force: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    match args {
        Args::Add(args) => add(workspace, &workspace.id(&args.problem)?, args),
        Args::Fill { problem } => fill(workspace, &workspace.id(problem)?),
    }
}

fn add(workspace: &Workspace, id: &str, args: &Add) -> Result<Status> {
    let (problem, name) = (workspace.problem(id)?, &args.name);
    check_name(name)?;
    let mut outdated = Vec::new();
    if let Some(old) = find(&problem, name)? {
        ensure!(
            args.force,
            "{} already exists: --force replaces the case",
            old.input.display()
        );
        outdated.push(old.input);
        if let Expected::Present(expected) = old.expected {
            outdated.push(expected);
        }
    }
    // Everything is read before any temporary folder exists, so that Ctrl-C ends a paste at once.
    let input = match (&args.input, &args.input_file) {
        (Some(text), _) if text.ends_with('\n') || text.is_empty() => {
            Given::spool(text.as_bytes())?
        }
        (Some(text), _) => Given::spool(format!("{text}\n").as_bytes())?,
        (None, file) => Given::read(file.as_deref(), "input", "--input or --input-file")?,
    };
    let expected = match (args.expected_file.as_deref(), problem.reference()) {
        (None, Some(reference)) => Err(build_reference(workspace, id, &reference)?),
        (file, _) => Ok(Given::read(
            file,
            "expected output",
            "--expected-file, or a reference in problem.toml",
        )?),
    };
    let scratch = Scratch::new()?;
    let input = input.at(scratch.path().join("input"))?;
    let output = scratch.path().join("expected");
    let expected = match expected {
        Ok(given) => given.at(output)?,
        Err(reference) => {
            let run = reference.capture(&mut Runner::new()?, &[], Some(&input), &output);
            run.context("the reference failed, so no case was added")?;
            output
        }
    };
    let saved = save(&workspace.cases(id), name, [&input, &expected], &outdated)?;
    let [input, expected] = saved.map(|file| show(&file));
    say(&format!(
        "Added {input} and {expected}. Next: cargo xtask judge {id}\n"
    ))?;
    Ok(Status::Passed)
}

fn fill(workspace: &Workspace, id: &str) -> Result<Status> {
    let problem = workspace.problem(id)?;
    let files = problem.case_files()?.into_iter();
    let missing: Vec<_> = files
        .filter_map(|case| match case.expected {
            Expected::Missing(wanted) => Some((case.input, wanted)),
            Expected::Present(_) => None,
        })
        .collect();
    if missing.is_empty() {
        say("Every input has its expected output.\n")?;
        return Ok(Status::Passed);
    }
    let reference = problem
        .reference()
        .context("problem.toml names no reference to run")?;
    let reference = build_reference(workspace, id, &reference)?;
    let (mut runner, mut batch) = (Runner::new()?, Batch::within(&workspace.cases(id))?);
    let (output, mut made) = (runner.file("expected"), String::new());
    for (input, wanted) in missing {
        let run = reference.capture(&mut runner, &[], Some(&input), &output);
        run.with_context(|| {
            format!(
                "the reference failed on {}, so nothing was added",
                input.display()
            )
        })?;
        made += &format!("Added {}\n", show(&batch.add_case_file(&wanted, &output)?));
    }
    batch.commit(&[])?;
    say(&made)?;
    Ok(Status::Passed)
}

pub fn build_reference(workspace: &Workspace, id: &str, source: &Path) -> Result<Program> {
    ensure!(
        !workspace.is_solution(id, source),
        "the reference {} is the solution under test: expected outputs must come from another program",
        source.display()
    );
    let build = Program::build(source, &workspace.cache).and_then(|build| Ok(build?));
    build.with_context(|| format!("cannot build the reference {}", source.display()))
}

/// The case called `name`, in any letter case, as the judge pairs files.
pub fn find(problem: &Problem, name: &str) -> Result<Option<CaseFiles>> {
    let mut cases = problem.case_files()?.into_iter();
    Ok(cases.find(|case| case.name.to_lowercase() == name.to_lowercase()))
}

/// Copies an input and its expected output into `dir`, and returns their paths there.
pub fn save(
    dir: &Path,
    name: &str,
    files: [&Path; 2],
    outdated: &[PathBuf],
) -> Result<[PathBuf; 2]> {
    let mut batch = Batch::within(dir)?;
    let input = batch.add_case_file(&dir.join(format!("{name}.in")), files[0])?;
    let expected = batch.add_case_file(&dir.join(format!("{name}.out")), files[1])?;
    batch.commit(outdated)?;
    Ok([input, expected])
}

/// A name must stay inside the folder, not look like litter, and check out on Windows.
fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.+=,()".contains(c);
    let is_good = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(is_allowed) && part.len() <= 200
    };
    if !name.split('/').all(is_good) {
        bail!(
            "{name:?} cannot name a case: start with a letter or digit, as in big, n-1 or edge/zero"
        );
    }
    Ok(())
}

/// Text from the user.
enum Given {
    Named(PathBuf),
    /// In a file that has no name, and so needs no cleaning up.
    Spooled(File),
}

impl Given {
    /// From `file`, or else from a paste.
    fn read(file: Option<&Path>, what: &str, instead: &str) -> Result<Self> {
        match file.filter(|file| *file != "-") {
            Some(file) if file.is_file() => return Ok(Self::Named(file.into())),
            Some(pipe) => {
                let spooled = File::open(pipe).map_err(Into::into).and_then(Self::spool);
                return spooled.with_context(|| format!("cannot read {}", pipe.display()));
            }
            None if io::stdin().is_terminal() => {
                tell(&format!(
                    "Paste the {what}, then press Ctrl-D on a line of its own:\n"
                ));
            }
            None => {}
        }
        match Self::spool(io::stdin())? {
            Self::Spooled(file) if file.metadata()?.len() == 0 => {
                bail!("no {what} came: paste it, or give {instead}")
            }
            pasted => Ok(pasted),
        }
    }

    fn spool(text: impl Read) -> Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut text.take(Case::MAX_FILE_SIZE + 1), &mut file)?;
        file.rewind()?;
        Ok(Self::Spooled(file))
    }

    /// A path to the text: its own, or else `spare`.
    fn at(self, spare: PathBuf) -> Result<PathBuf> {
        match self {
            Self::Named(path) => Ok(path),
            Self::Spooled(mut file) => {
                io::copy(&mut file, &mut File::create(&spare)?)?;
                Ok(spare)
            }
        }
    }
}
