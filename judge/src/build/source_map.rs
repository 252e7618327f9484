//! From the copy that was built back to the user's own files.

use super::recipe::Recipe;
use super::source::Source;
use crate::language::trace::Frame;
use crate::model::Location;
use crate::text;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the judge knows of a program that it built itself.
#[derive(Clone, Debug)]
pub struct SourceMap {
    pub source: Arc<Source>,
    /// With the standard that it needed.
    pub recipe: Recipe,
    /// The build's folder.
    pub dir: PathBuf,
    /// The headers of the user's own that it includes.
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
            let shown = self
                .source
                .path
                .with_file_name(header.strip_prefix(&self.source.beside).ok()?);
            return on_disk(&shown, frame.line);
        }
        let mut location = self.source.location(frame.line)?;
        if let Some((file, line)) = self
            .line_of(frame.line)
            .and_then(|origin| origin.rsplit_once(':'))
        {
            (location.file, location.line) = (file.into(), line.parse().ok()?);
        }
        Some(location)
    }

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
                // The column is the joined file's, so it goes.
                Some(origin) => format!("{origin}{}", without_column(rest)),
                None => format!("{prefix}{piece}"),
            };
        }
        traced
    }
}

/// For what cargo built: it names a workspace's files from its root, and all others in full.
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
    Some(Location {
        file: file.to_string_lossy().into(),
        line,
        text: text::read(file)
            .ok()?
            .lines()
            .nth(line.checked_sub(1)?)?
            .into(),
    })
}

fn without_column(text: &str) -> &str {
    let rest = text
        .strip_prefix(':')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    rest.map_or(text, |rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}
