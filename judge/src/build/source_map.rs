//! From the copy that was built back to the user's own files.

use super::platform::Platform;
use super::recipe::Recipe;
use super::source::Source;
use crate::language::trace::Frame;
use crate::model::Location;
use stars_base::text;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How the judge built a program, so that a line of the built copy can be traced to the user's own file.
#[derive(Clone, Debug)]
pub struct SourceMap {
    /// A digest of the source, its headers, the flags and the compiler.
    pub fingerprint: String,
    pub source: Arc<Source>,
    /// The recipe that built it, with the standard that the source turned out to need.
    pub recipe: Recipe,
    pub platform: Platform,
    /// The build's folder.
    pub dir: PathBuf,
    /// The files in that folder, which the program needs for as long as it is run.
    pub files: Vec<PathBuf>,
    /// The user's own headers that the source includes.
    pub headers: Vec<PathBuf>,
    /// For a source that was put together from others, the `file:line` that each line came from.
    pub lines: Vec<String>,
}

impl SourceMap {
    /// Where `frame` is in the user's files, if it is in them.
    pub fn locate(&self, frame: Frame) -> Option<Location> {
        if !frame.is_in(&self.source.file_name) {
            let is_named = |header: &&PathBuf| frame.is_in(&header.to_string_lossy());
            let header = self.headers.iter().find(is_named)?;
            return on_disk(&self.source.shown_header(header), frame.line);
        }
        let mut location = self.source.location(frame.line)?;
        if let Some(origin) = self.line_of(frame.line)
            && let Some((file, line)) = origin.rsplit_once(':')
        {
            location.file = file.into();
            location.line = line.parse().ok()?;
        }
        Some(location)
    }

    /// The `file:line` that a line of a combined source came from.
    fn line_of(&self, line: usize) -> Option<&String> {
        self.lines.get(line.checked_sub(1)?)
    }

    /// Makes a stack trace name the user's files.
    pub fn translate(&self, stderr: &str) -> String {
        let Source {
            file_name, path, ..
        } = &*self.source;
        if self.lines.is_empty() {
            let dir = self.dir.display();
            return stderr
                .replace(&format!("file://{dir}/"), "")
                .replace(&format!("{dir}/"), "")
                .replace(&format!("{dir}\\"), "")
                .replace(file_name, &path.to_string_lossy());
        }
        let prefix = format!("{file_name}:");
        let mut pieces = stderr.split(&prefix);
        let mut traced = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
            let (number, rest) = piece.split_at(digits);
            traced += &match number.parse().ok().and_then(|line| self.line_of(line)) {
                // The column belongs to the combined file, so it is dropped.
                Some(origin) => format!("{origin}{}", without_column(rest)),
                None => format!("{prefix}{piece}"),
            };
        }
        traced
    }
}

/// Where `frame` is, for a program that cargo built from `source`. cargo names a workspace's files from its root, and
/// all others by absolute paths.
pub fn locate_in_workspace(frame: Frame, source: &Path) -> Option<Location> {
    let file = Path::new(frame.up_to_path.rsplit(' ').next()?);
    if !file.is_relative() || file.extension()? != source.extension()? {
        return None;
    }
    source
        .ancestors()
        .find_map(|root| on_disk(&root.join(file), frame.line))
}

fn on_disk(file: &Path, line: usize) -> Option<Location> {
    let content = text::read(file).ok()?;
    let text = content.lines().nth(line.checked_sub(1)?)?;
    Some(Location {
        file: file.to_string_lossy().into(),
        line,
        text: text.into(),
    })
}

/// `text` without a column, such as `:12`, at its start.
fn without_column(text: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    match text.strip_prefix(':') {
        Some(rest) if rest.starts_with(is_digit) => rest.trim_start_matches(is_digit),
        _ => text,
    }
}
