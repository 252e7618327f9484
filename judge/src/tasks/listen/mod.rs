//! Receiving problems from the browser.

mod http;
mod server;

pub use http::{MOST_BODY, Refusal};
pub use server::Server;

use crate::cases::{self, CaseFiles, reader};
use crate::problem::{Address, Message, Problem};
use crate::store::Batch;
use anyhow::Result;
use std::io::Read;
use std::path::{Path, PathBuf};

/// What was stored of a problem from the browser.
pub struct Received {
    pub id: String,
    pub dir: PathBuf,
    pub title: String,
    pub is_interactive: bool,
    /// Whether the folder had settings already, which stay.
    pub was_known: bool,
    pub added: usize,
    /// Samples whose name belongs to another case.
    pub passed_over: Vec<String>,
}

/// Adds to the problem's folder in `root` what that lacks, and changes nothing that is there.
pub fn store(root: &Path, message: &Message) -> Result<Received> {
    let id = Address::read(&message.url).id;
    let dir = root.join(&id);
    let problem = Problem::open_or_new(&dir)?;
    let existing = problem.case_files()?;
    let mut batch = Batch::within(root)?;
    let was_known = !problem.layers.is_empty();
    if !was_known {
        batch.add(&dir.join("problem.toml"), message.settings()?.as_bytes())?;
    }
    let mut added = 0;
    let mut passed_over = Vec::new();
    for (number, sample) in (1..).zip(&message.tests) {
        let name = format!("sample{number}");
        if existing.iter().any(|case| has_input(case, &sample.input)) {
            continue;
        }
        if cases::named(&existing, &name).is_some() {
            passed_over.push(name);
            continue;
        }
        batch.add(
            &problem.root.join(format!("{name}.in")),
            sample.input.as_bytes(),
        )?;
        // What an interactive problem shows as its output is one side of a dialogue, not an answer.
        if !message.is_interactive() {
            batch.add(
                &problem.root.join(format!("{name}.out")),
                sample.output.as_bytes(),
            )?;
        }
        added += 1;
    }
    batch.commit(&[])?;
    Ok(Received {
        id,
        dir,
        title: message.name.clone(),
        is_interactive: message.is_interactive(),
        was_known,
        added,
        passed_over,
    })
}

/// Whether `case` has this input, apart from the spaces that the extension trims.
fn has_input(case: &CaseFiles, input: &str) -> bool {
    let most = 2 * input.len() + 1024;
    let mut text = String::new();
    let read =
        reader::open(&case.input).and_then(|file| file.take(most as u64).read_to_string(&mut text));
    read.is_ok_and(|count| count < most)
        && text
            .trim_end()
            .lines()
            .map(str::trim_end)
            .eq(input.trim_end().lines().map(str::trim_end))
}
