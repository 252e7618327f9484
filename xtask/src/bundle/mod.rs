//! `cargo xtask bundle`: joins a solution and the library into one file to submit.
//!
//! 1. [`read`] turns the source files into a [`tree`] of modules, and records the edits that each needs.
//! 2. [`reach`] selects the modules that the solution uses.
//! 3. [`write`] copies their original text into one file, and applies the edits.
//! 4. [`assemble`] runs steps 2 and 3, and compiles the result.
//!
//! The judge's own `bundle` does the rest: it judges the result, and only then writes it.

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

use crate::variant::{self, CargoTarget};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use assemble::Assembler;
use manifest::Manifests;
use stars_judge::cli::{self, BundleArgs};
use stars_judge::terminal::{self, escape};
use stars_judge::{Bundle, ContainFlags, Context, Flags, Site, Status};

/// The library's crate name, which is also the name of its module in the bundle.
const LIBRARY: &str = "stars_core";

#[derive(clap::Args)]
pub struct BundleTask {
    /// Problems to bundle: names of folders in cases/, or . from inside one [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Bundle this variant from crates/solutions/examples, such as recursive, instead of the default solution
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    shared: BundleArgs,
    #[command(flatten)]
    containment: ContainFlags,
    /// The online judge whose size limit, editions, crates and rules apply [default: the site in problem.toml, or boj]
    #[arg(long, value_name = "NAME")]
    site: Option<Site>,
}

pub fn run(workspace: &Workspace, args: &BundleTask) -> Result<Status> {
    let variant = args.variant.as_deref();
    let ids = variant::problems(workspace, &args.problems, variant)?;
    ensure!(
        !args.shared.stdout || ids.len() == 1,
        "--stdout prints one file: name one problem"
    );
    if let Some(variant) = variant {
        clear_deleted_variant(workspace, &args.problems, variant)?;
    }
    let mut worst = Status::Passed;
    for id in &ids {
        let status = CargoTarget::find(workspace, id, variant)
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
fn bundle(workspace: &Workspace, target: &CargoTarget, args: &BundleTask) -> Result<Status> {
    let id = &target.problem;
    let file = destination::path(workspace, target);
    destination::ensure_unshared(workspace, target)?;
    args.shared.make_way(&file, &workspace.cache)?;
    let problem = workspace.target(id, &variant::flags(target.variant.as_deref()))?;
    let mut flags = Flags::from(args.containment);
    flags.rules.build.site = args.site;
    let status = cli::with_context(&problem, &flags, &workspace.cache, |context| {
        args.shared.run(context, &file, || {
            join(workspace, target, context, args.shared.compact)
        })
    })?;
    let variants = variant::variants(workspace, id);
    if status == Status::Passed && !variants.is_empty() && !args.shared.stdout {
        terminal::say(&format!(
            "  --variant takes {}\n",
            escape(variants.join(", "))
        ))?;
    }
    Ok(status)
}

/// Joins the solution with the modules of the library that it needs, and builds that alone.
fn join(
    workspace: &Workspace,
    target: &CargoTarget,
    context: &Context,
    is_compact: bool,
) -> Result<Bundle> {
    let solution = &target.source;
    let library = workspace.path("crates/core/src/lib.rs");
    ensure!(solution.is_file(), "there is no {}", solution.display());
    let name = match &context.spec.title {
        Some(title) => format!("{}: {title}", target.problem),
        None => target.problem.clone(),
    };
    let assembler = Assembler {
        workspace,
        context,
        target,
        tree: &read::read(solution, &library, Manifests::read(workspace)?)?,
        header: format!("// Problem {}\n", escape(name)),
        is_compact,
    };
    assembler.assemble()
}
