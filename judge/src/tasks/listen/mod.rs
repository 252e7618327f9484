//! Receiving problems from the browser.

mod http;
mod server;

pub use http::{MOST_BODY, Rejection};
pub use server::Server;

use crate::cases::{self, Case, reader};
use crate::problem::{Address, Message, Problem};
use crate::store::Batch;
use anyhow::Result;
use std::io::Read;
use std::path::{Path, PathBuf};

/// What was stored of a problem from the browser.
pub struct Received {
    pub id: String,
    pub dir: PathBuf,
    /// Whether the folder had settings already, which stay.
    pub was_known: bool,
    pub added: usize,
    /// The files that stay as they are, although the site's sample now has other text.
    pub differing: Vec<PathBuf>,
}

/// Adds to the problem's folder in `root` what that lacks, and changes nothing that is there.
pub fn store(root: &Path, message: &Message) -> Result<Received> {
    let mut address = Address::of_problem(&message.url, &message.name);
    let has_another = |dir: &Path| {
        let layers = dir
            .is_dir()
            .then(|| Problem::in_folder(dir))
            .and_then(Result::ok)
            .map_or(Vec::new(), |problem| problem.layers);
        layers.iter().any(|layer| {
            layer
                .title
                .as_ref()
                .is_some_and(|title| *title != message.name)
        })
    };
    if !address.names_one_problem && has_another(&root.join(&address.id)) {
        address = Address::read(&format!("{}#{}", message.url, message.name));
    }
    let Address { id, site, .. } = address;
    let dir = root.join(&id);
    let problem = if dir.exists() {
        Problem::in_folder(&dir)?
    } else {
        Problem::without_settings(&dir)
    };
    let existing = problem.case_files()?;
    let mut batch = Batch::within(root)?;
    let was_known = !problem.layers.is_empty();
    let mut added = 0;
    let mut differing = Vec::new();
    for (number, sample) in (1..).zip(&message.tests) {
        let name = format!("sample{number}");
        let mut twins = existing.clone();
        twins.retain(|case| has_text(&case.input, &sample.input));
        if let Some(twin) = cases::named(&twins, &name).or(twins.first()) {
            let agrees =
                |case: &Case| case.has_answer() && has_text(&case.expected, &sample.output);
            if message.is_interactive() || twins.iter().any(agrees) {
                continue;
            }
            if twin.lacks_answer() {
                batch.add(&twin.expected, sample.output.as_bytes())?;
                added += 1;
            } else if twin.has_answer() {
                differing.push(twin.expected.clone());
            }
            continue;
        }
        if let Some(namesake) = cases::named(&existing, &name) {
            differing.push(namesake.input.clone());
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
    // This is added last, so that it is in place before any case.
    if !was_known {
        let include = Problem::include_line(&dir, site.unwrap_or_default());
        let settings = include.unwrap_or_default() + &message.settings()?;
        batch.add(&dir.join("problem.toml"), settings.as_bytes())?;
    }
    batch.commit(&[])?;
    Ok(Received {
        id,
        dir,

        was_known,
        added,
        differing,
    })
}

/// Whether a case's `file` has this text, apart from the spaces that the extension trims.
fn has_text(file: &Path, sample: &str) -> bool {
    // Padding may make a picture much larger than its trimmed sample.
    let most = 2 * sample.len() + (1 << 20);
    let mut text = String::new();
    let read = reader::open(file).and_then(|file| file.take(most as u64).read_to_string(&mut text));
    let lines = text.trim_end().lines().map(str::trim_end);
    read.is_ok_and(|count| count < most) && lines.eq(sample.trim_end().lines().map(str::trim_end))
}
