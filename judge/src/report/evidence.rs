//! The evidence about a failure, as it is shown.

use super::terminal::{BAD, BOLD, behind_bar, escape, excerpt, indented, last_lines, quoted};
use super::view::FailureView;
use super::wrap::{COLUMNS, after_path, clipped, width, wrapped};
use super::{panes, words};
use crate::diagnose::{Cause, Evidence, Exchanges, Head, WrongRound};
use crate::model::{Crash, CrashKind, Location, SecondLook};
use stars_base::text::with_commas;
use stars_run::Speaker;

pub const ERROR_LINES: usize = 8;
const INPUT_LINES: usize = 8;
/// What is left of a row after the indent and the bar.
const INPUT_COLUMNS: usize = COLUMNS - 4;
const DIALOGUE_COLUMNS: usize = COLUMNS - 15;

/// What running a case again in a debug build showed. `has_crash` says whether a crash is on the screen already.
pub fn second_look(look: &SecondLook, has_crash: bool) -> String {
    match &look.found {
        Ok(Some(crash)) => {
            let is_new_overflow = crash.kind == Some(CrashKind::StackOverflow) && !has_crash;
            let cause = is_new_overflow.then(|| words::cause(&Cause::StackOverflow));
            let finding = format!(
                "\n  A debug build finds: {}\n{}",
                escape(words::crash(crash)),
                indented(cause)
            );
            wrapped(&finding) + &source_line(crash)
        }
        Ok(None) => "\n  A debug build finds nothing more.\n".into(),
        Err(error) => {
            let why = excerpt(error.as_bytes(), ERROR_LINES);
            format!("\n  A debug build could not be tried:\n{}", quoted(why))
        }
    }
}

/// The start of the input, or else the round that went wrong. A short input is shown whole, and then its round too.
pub fn input(evidence: &Evidence) -> String {
    let start = start_of("input", &evidence.input);
    let Some(WrongRound {
        number,
        count,
        line,
        input,
    }) = &evidence.round
    else {
        return start;
    };
    let [number, count, line] = [number, count, line].map(|number| with_commas(*number as i128));
    let round = start_of(
        &format!("input of round {number} of {count}, from line {line},"),
        input,
    );
    if fits_on_screen(&evidence.input) {
        start + &round
    } else {
        round
    }
}

/// The lines of `head`, escaped, with a dot for each space that ends one. A line that goes on in the file ends in "...".
fn lines_of(head: &Head) -> Vec<String> {
    let show = |line: &[u8]| {
        let whole = line.strip_suffix(b"\n");
        let text = whole.unwrap_or(line);
        let spaces = text.iter().rev().take_while(|&&byte| byte == b' ').count();
        if whole.is_none() && !head.is_whole {
            // The cut may be inside a character.
            let start = text
                .utf8_chunks()
                .last()
                .map_or(0, |chunk| chunk.invalid().len());
            return excerpt(&[&text[..text.len() - start], b"..."].concat(), 1).concat();
        }
        excerpt(
            &[&text[..text.len() - spaces], "·".repeat(spaces).as_bytes()].concat(),
            1,
        )
        .concat()
    };
    head.bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(show)
        .collect()
}

fn fits_on_screen(head: &Head) -> bool {
    let lines = lines_of(head);
    let is_narrow = |line: &String| width(line) <= INPUT_COLUMNS;
    head.is_whole && lines.len() <= INPUT_LINES && lines.iter().all(is_narrow)
}

/// The start of a file, under a line such as "The input is". `name` says which file it is.
pub fn start_of(name: &str, head: &Head) -> String {
    if head.bytes.is_empty() {
        return format!("\n  The {name} is empty.\n");
    }
    let mut lines = lines_of(head);
    lines.truncate(INPUT_LINES);
    let verb = if fits_on_screen(head) {
        "is"
    } else {
        "starts with"
    };
    format!(
        "\n  The {name} {verb}:\n{}",
        quoted(lines.iter().map(|line| clipped(line, INPUT_COLUMNS)))
    )
}

/// The line of a crash, if that is known.
pub fn source_line(crash: &Crash) -> String {
    let at = |location| {
        format!(
            "\n{}",
            at_line(
                location,
                &format!("{BAD}error{BAD:#}"),
                &words::crash(crash)
            )
        )
    };
    crash.location.as_ref().map(at).unwrap_or_default()
}

/// `FILE:LINE: LABEL: MESSAGE`, which editors jump to, and below it that line of the user's source.
pub fn at_line(Location { file, line, text }: &Location, label: &str, message: &str) -> String {
    let place = after_path(
        &format!("{BOLD}{}", escape(file)),
        &format!(":{line}:{BOLD:#} {label}: {}", escape(message)),
    );
    let number = line.to_string();
    let margin = " ".repeat(number.len());
    let rows = behind_bar(
        &excerpt(text.trim().as_bytes(), 1).concat(),
        COLUMNS - 5 - margin.len(),
    );
    format!(
        "{place}\n  {number} {}\n",
        rows.join(&format!("\n  {margin} "))
    )
}

/// The cause and the line of any error, as far as those are known.
pub fn cause(failure: &FailureView) -> String {
    let evidence = &failure.evidence;
    let mut text = wrapped(&indented(evidence.cause.as_ref().map(words::cause)));
    text.extend(failure.crash.as_ref().map(source_line));
    if let Some(crash) = &evidence.side_crash {
        text += &wrapped(&format!(
            "  It also reported an error: {}\n",
            escape(words::crash(crash))
        ));
        text += &source_line(crash);
    }
    text
}

/// The two windows, the dialogue and the end of standard error, as far as there are any.
/// `hide` takes out of standard error what must not show.
pub fn outputs(failure: &FailureView, hide: &dyn Fn(&str) -> String) -> String {
    let evidence = &failure.evidence;
    let mut text = String::new();
    if let Some(windows) = &evidence.windows {
        text += &format!("\n{}", indented(panes::side_by_side(windows)));
    }
    text.extend(evidence.output.iter().map(|head| start_of("output", head)));
    text.extend(evidence.exchanges.as_ref().map(exchanges));
    let stderr = last_lines(&hide(&evidence.stderr));
    if !stderr.is_empty() {
        text += "\n  Standard error ends with:\n";
        text += &quoted(stderr);
    }
    text
}

fn exchanges(Exchanges { lines, is_whole }: &Exchanges) -> String {
    if lines.is_empty() {
        return "\n  Neither side said anything.\n".into();
    }
    let row = |(speaker, line): &(Speaker, Vec<u8>)| {
        let name = match speaker {
            Speaker::Solution => "program",
            Speaker::Interactor => "interactor",
        };
        let remark = if line.ends_with(b"\n") {
            ""
        } else {
            "  (no line end)"
        };
        format!(
            "{name:>10} | {}{remark}",
            clipped(&excerpt(line, 1).concat(), DIALOGUE_COLUMNS - remark.len())
        )
    };
    let title = if *is_whole {
        "The dialogue"
    } else {
        "The dialogue ends with"
    };
    format!("\n  {title}:\n{}", indented(lines.iter().map(row)))
}
