//! Printing that never panics, and never lets foreign text drive the terminal.

pub use stars_base::text::{count, escape};

use super::wrap::{COLUMNS, folded};
use crate::store::OutputFile;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use std::io::{ErrorKind, Write};
use std::path::Path;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Prints to standard output, without its colours unless they are wanted.
/// A reader that has left is no error.
pub fn say(text: &str) -> Result<()> {
    print_to(anstream::stdout(), text.as_bytes())
}

/// Like [`say`], but byte for byte: an escape code in a source's string is not taken for a colour.
pub fn say_verbatim(text: &str) -> Result<()> {
    print_to(std::io::stdout(), text.as_bytes())
}

/// Writes a file that the user asked for. If standard output were opened again by name, it would have two places to write at.
pub fn deliver(file: &OutputFile, content: &[u8]) -> Result<()> {
    if file.path == "/dev/stdout" {
        return print_to(std::io::stdout(), content);
    }
    file.write(content)
}

fn print_to(mut stdout: impl Write, text: &[u8]) -> Result<()> {
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        // "No process is on the other end of the pipe."
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(233) => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints to standard error, like [`say`]. If that fails, there is nowhere to report it.
pub fn tell(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Prints an error and its causes to standard error, escaped.
pub fn error(error: &anyhow::Error) {
    let lines = excerpt(format!("{error:#}").as_bytes(), 60).join("\n");
    tell(&format!("{BAD}error{BAD:#}: {lines}\n"));
}

/// A path, escaped, and from the current folder if it lies below it.
pub fn show(path: &Path) -> String {
    escape(stars_base::text::shown_path(path))
}

/// The first `most` lines of `text`, escaped, and a line that counts the rest.
pub(crate) fn excerpt(text: &[u8], most: usize) -> Vec<String> {
    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    let show = |line: &[u8]| {
        let words = line
            .strip_suffix(b"\r")
            .unwrap_or(line)
            .split(|&byte| byte == b'\t');
        super::wrap::clipped(&words.map(escape).collect::<Vec<_>>().join("    "), 300)
    };
    let mut shown: Vec<_> = lines.by_ref().take(most).map(show).collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("... and {}", count(more as u64, "more line"))),
    }
    shown
}

/// The last lines of a program's standard error, escaped. Java and node print
/// an error's cause before its stack frames, so only the first two frames count.
pub(crate) fn last_lines(stderr: &str) -> Vec<String> {
    let mut frames = 0;
    let mut lines = excerpt(stderr.as_bytes(), usize::MAX);
    lines.retain(|line| {
        frames = if line.starts_with("    at ") {
            frames + 1
        } else {
            0
        };
        frames <= 2 && !line.is_empty()
    });
    lines.split_off(lines.len().saturating_sub(8))
}

/// Lines, each indented by two spaces and ended.
pub(crate) fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let indent = |line| format!("  {line}").trim_end().to_owned() + "\n";
    lines.into_iter().map(indent).collect()
}

/// A program's own lines, each indented and behind a bar.
pub(crate) fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    indented(
        lines
            .into_iter()
            .flat_map(|line| behind_bar(&line, COLUMNS - 4)),
    )
}

/// One line of a program's, behind a bar. After `most` columns it goes on in another row, behind a colon.
pub(crate) fn behind_bar(line: &str, most: usize) -> Vec<String> {
    let marks = ["|"].into_iter().chain(std::iter::repeat(":"));
    marks
        .zip(folded(line, most))
        .map(|(mark, part)| format!("{mark} {part}"))
        .collect()
}

/// The rows of the terminal that standard output goes to, or those of a usual one.
pub(crate) fn rows() -> usize {
    let size = console::Term::stdout().size_checked();
    size.map_or(24, |(rows, _)| rows.into())
}
