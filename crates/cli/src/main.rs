//! The `stars` command: the two patterns for people.

mod block;
mod cell;
mod depth;
mod pattern;
mod picture;
mod save;
mod size;
mod trace;
mod view;

use anyhow::{Context, Result};
use cell::CellPosition;
use clap::{CommandFactory, Parser, Subcommand};
use pattern::Pattern;
use picture::Picture;
use stars_core::console;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use view::PatternView;

const EXAMPLES: &str = "\
Examples:
  stars carpet 27
  stars triangle 384 -o triangle.png
  stars carpet 27 --depth 1
  stars triangle 12 --trace
  stars carpet 27 --cell 5,14
  echo 24 | stars triangle";

/// Print the Sierpinski carpet or triangle, as text or as a picture
#[derive(Parser)]
#[command(name = "stars", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true)]
struct StarsArgs {
    #[command(subcommand)]
    command: Option<PatternCommand>,
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

#[derive(Subcommand)]
enum PatternCommand {
    /// N rows of N characters; N is 3, 9, 27, ... 531441
    Carpet(PatternArgs),
    /// N rows of 2N-1 characters; N is 3, 6, 12, ... 393216
    Triangle(PatternArgs),
}

#[derive(clap::Args)]
struct PatternArgs {
    /// The size; read from standard input if left out
    #[arg(allow_negative_numbers = true)]
    n: Option<String>,
    /// Write to FILE: a picture if its name ends in .png, otherwise text
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Stop after K levels, and draw the blocks that are not yet split as solid
    #[arg(long, value_name = "K", value_parser = depth::parse, allow_negative_numbers = true)]
    depth: Option<u32>,
    /// Print the tree of recursive calls; a tree of over 1000 calls needs --depth
    #[arg(long)]
    trace: bool,
    /// Show why one cell is a star or a blank; count from 1, as the judge does
    #[arg(long, value_name = "LINE,COLUMN", value_parser = cell::parse)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["depth", "trace"])]
    cell: Option<CellPosition>,
}

impl PatternArgs {
    fn size(&self) -> Box<dyn Read + '_> {
        if let Some(n) = &self.n {
            return Box::new(n.as_bytes());
        }
        if io::stdin().is_terminal() {
            let _ = write!(io::stderr(), "N: ");
        }
        Box::new(io::stdin().lock())
    }

    fn view(&self) -> PatternView {
        if let Some(cell) = self.cell {
            return PatternView::Cell(cell);
        }
        if self.trace {
            return PatternView::Trace(self.depth);
        }
        match self.depth {
            Some(depth) => PatternView::Depth(depth),
            None => PatternView::Finished,
        }
    }
}

fn main() {
    console::exit_on_error(|| run(&StarsArgs::parse()));
}

fn run(args: &StarsArgs) -> io::Result<()> {
    let (pattern, request) = match &args.command {
        Some(PatternCommand::Carpet(request)) => {
            (Pattern::Carpet(size::CARPET.read(request.size())?), request)
        }
        Some(PatternCommand::Triangle(request)) => (
            Pattern::Triangle(size::TRIANGLE.read(request.size())?),
            request,
        ),
        None => {
            let shell = args
                .completions
                .ok_or(io::Error::other("name a pattern: carpet or triangle"))?;
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut StarsArgs::command(), "stars", &mut script);
            return io::stdout().write_all(&script);
        }
    };
    let view = request.view();
    view.check(pattern).map_err(io::Error::other)?;
    match request.output.as_deref().filter(|path| *path != "-") {
        Some(path) => {
            write_file(pattern, view, path).map_err(|error| io::Error::other(format!("{error:#}")))
        }
        None => view.write(pattern, io::stdout().lock()),
    }
}

fn write_file(pattern: Pattern, view: PatternView, path: &Path) -> Result<()> {
    let is_png = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let picture = if is_png {
        view.check_drawable()?;
        Some(Picture::of(pattern)?)
    } else {
        None
    };
    let saved = save::whole(path, view.bytes(pattern), |file, meter| {
        let write = |out: &mut dyn Write| view.write(pattern, meter.wrap(out));
        match picture {
            Some(picture) => picture.encode(file, write),
            None => Ok(write(file)?),
        }
    });
    saved.with_context(|| format!("cannot write {path:?}"))
}
