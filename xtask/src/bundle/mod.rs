//! `cargo xtask bundle`: joins a solution and the library into one file to submit.
//!
//! 1. [`read`] turns the source files into a [`tree`] of modules, and records the edits that each needs.
//! 2. [`reach`] selects the modules that the solution uses.
//! 3. [`write`] copies their original text into one file, and applies the edits.
//! 4. [`assemble`] runs steps 2 and 3, and compiles the result.
//!
//! The submission is saved only after it has compiled alone and passed every case.

mod assemble;
mod check;
mod compact;
mod destination;
mod features;
mod file;
mod item;
mod lines;
mod manifest;
mod names;
mod path_use;
mod reach;
mod read;
mod resolve;
mod scan;
mod site_crates;
mod tree;
mod write;

pub use destination::path;

use crate::store;
use crate::variant::{self, Target};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use assemble::{Assembler, Submission};
use manifest::Manifests;
use stars_judge::terminal::{self, count, escape, show};
use stars_judge::{
    Build, Builder, Case, Judge, Options, Problem, Report, Settings, Site, Status, Verdict,
};
use std::path::Path;

/// The library's crate name, which is also the name of its module in the bundle.
const LIBRARY: &str = "stars_core";

#[derive(clap::Args, Default)]
pub struct Args {
    /// Problems to bundle: names of folders in cases/, or . from inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Bundle this variant from crates/solutions/examples, such as recursive, instead of the default solution
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Also print the submission, and nothing else, on standard output, for piping to a clipboard
    #[arg(long)]
    stdout: bool,
    /// Strip the library's comments and indentation, for a site with a small size limit
    #[arg(long)]
    compact: bool,
    /// Compile the submission without judging it, for a problem that has no usable cases
    #[arg(long)]
    no_judge: bool,
    /// The online judge whose size limit, editions, crates and rules apply [default: the site in problem.toml, or boj]
    #[arg(long, value_name = "NAME")]
    site: Option<Site>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let variant = args.variant.as_deref();
    let ids = variant::problems(workspace, &args.problems, variant)?;
    ensure!(
        !args.stdout || ids.len() == 1,
        "--stdout prints one file: name one problem"
    );
    if let Some(variant) = variant {
        clear_deleted_variant(workspace, &args.problems, variant)?;
    }
    let mut worst = Status::Passed;
    for id in &ids {
        let status = Target::find(workspace, id, variant)
            .and_then(|target| bundle(workspace, &target, args))
            .unwrap_or_else(|error| {
                terminal::error(&error.context(format!("cannot bundle {id}")));
                Status::Broken
            });
        worst = worst.max(status);
    }
    Ok(worst)
}

/// Deletes the old submissions of `variant` for those of the problems `named` that no longer have it.
fn clear_deleted_variant(workspace: &Workspace, named: &[String], variant: &str) -> Result<()> {
    for id in workspace.ids(named)? {
        let known = variant::variants(workspace, &id);
        if !known.iter().any(|known| known == variant) {
            destination::clear(workspace, &id, Some(variant))?;
        }
    }
    Ok(())
}

/// Bundles one solution, and writes the file if it compiles and passes its cases.
pub fn bundle(workspace: &Workspace, target: &Target, args: &Args) -> Result<Status> {
    let id = &target.problem;
    let file = path(workspace, target);
    destination::ensure_unshared(workspace, target)?;
    destination::clear(workspace, id, target.variant.as_deref())?;
    let problem = workspace.problem(id)?;
    let site = args.site.unwrap_or(problem.site());
    let cases = if args.no_judge {
        Vec::new()
    } else {
        usable_cases(&problem)?
    };
    let solution = &target.source;
    let library = workspace.path("crates/core/src/lib.rs");
    ensure!(solution.is_file(), "there is no {}", solution.display());
    let assembler = Assembler {
        workspace,
        target,
        tree: &read::read(solution, &library, Manifests::read(workspace)?)?,
        header: header(id, &problem),
        is_compact: args.compact,
        site,
    };
    let submission = assembler.assemble()?;

    let status = if args.no_judge {
        report_compile_error(&submission.build, &file)
    } else {
        judge(workspace, target, &problem, site, &submission.build, &cases)?
    };
    if status != Status::Passed {
        return Ok(status);
    }
    store::replace(&file, submission.text.as_bytes())?;

    let judging = if args.no_judge {
        "but NOT judged".into()
    } else {
        format!("and accepted on {}", count(cases.len() as u64, "case"))
    };
    let summary = summary(workspace, target, &submission, &judging);
    if args.stdout {
        terminal::tell(&summary);
        terminal::say_verbatim(&submission.text)?;
    } else {
        terminal::say(&summary)?;
    }
    Ok(Status::Passed)
}

/// The submission's first line, such as `// Problem 1000: A+B`.
fn header(id: &str, problem: &Problem) -> String {
    let name = match problem.title() {
        Some(title) => format!("{id}: {title}"),
        None => id.to_owned(),
    };
    format!("// Problem {}\n", escape(name))
}

/// Prints the compiler's error, if there is one, and returns the status that goes with it.
fn report_compile_error(build: &Build, file: &Path) -> Status {
    let Err(error) = build else {
        return Status::Passed;
    };
    terminal::error(&anyhow::anyhow!(
        "it does not compile, so {} was not written:\n{error}",
        file.display()
    ));
    Status::Failed
}

/// Tells the user where the submission is. `judging` is such as "and accepted on 8 cases".
fn summary(
    workspace: &Workspace,
    target: &Target,
    submission: &Submission,
    judging: &str,
) -> String {
    let Submission { text, edition, .. } = submission;
    let mut summary = format!(
        "{}: {}, {}; compiled alone {judging}. Submit it as Rust {edition}\n",
        show(&path(workspace, target)),
        count(text.len() as u64, "byte"),
        count(text.lines().count() as u64, "line"),
    );
    let variants = variant::variants(workspace, &target.problem);
    if !variants.is_empty() {
        summary += &format!("  --variant takes {}\n", escape(variants.join(", ")));
    }
    summary
}

/// The problem's cases. If they cannot be read, the error suggests `--no-judge`.
fn usable_cases(problem: &Problem) -> Result<Vec<Case>> {
    let cases = problem.cases();
    cases.map_err(|error| anyhow::anyhow!("{error:#}\nWith --no-judge, it is only compiled."))
}

/// Judges the compiled submission. If it passes, only the judge's warnings are printed.
fn judge(
    workspace: &Workspace,
    target: &Target,
    problem: &Problem,
    site: Site,
    build: &Build,
    cases: &[Case],
) -> Result<Status> {
    let options = Options::default();
    let judge = Judge::with(
        problem,
        Settings::default().site(site),
        &Builder::new(&workspace.cache),
    )?;
    let judged = judge.run(build, cases)?;
    if judged.verdict() == Verdict::Accepted {
        for warning in judged.warnings() {
            terminal::tell(&format!("note: {}\n", escape(warning)));
        }
        return Ok(Status::Passed);
    }
    let mut report = Report::new(&options).on_stderr();
    let flags = variant::flags(target.variant.as_deref());
    report.add(judged, &Workspace::invocation(&target.problem, &flags))?;
    let unwritten = format!("{} was not written.\n", show(&path(workspace, target)));
    report.notice(&unwritten, Status::Failed)?;
    report.finish()
}
