//! Common mistakes in a source. Each needs a sign in the run as well, since most can be harmless.

use super::{Cause, Failure, Head};
use crate::cases::reader;
use crate::language::Family;
use crate::language::tokens::tokens;
use crate::model::{CrashKind, Ending};
use crate::text;
use std::fs::File;
use std::io;

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub family: Family,
    pub text: &'a str,
}

impl Code<'_> {
    /// The line of `token`, which is a slice of the text.
    fn line(self, token: &str) -> usize {
        text::line_at(self.text, token.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

pub fn find(failure: &Failure) -> io::Result<Option<Cause>> {
    match failure.crash.and_then(|crash| crash.kind) {
        Some(CrashKind::MissingFile) if failure.has_plain_streams => {
            return Ok(Some(Cause::MissingFile));
        }
        Some(CrashKind::StackOverflow) => return Ok(Some(Cause::StackOverflow)),
        Some(CrashKind::RecursionLimit) => return Ok(Some(Cause::RecursionLimit)),
        _ if failure.run.filled_stack => return Ok(Some(Cause::StackOverflow)),
        _ => {}
    }
    if let Some(cause) = unused_file(failure) {
        return Ok(Some(cause));
    }
    let Some(code) = failure.code else {
        return Ok(None);
    };
    let tokens = tokens(code.family, code.text);
    Ok(match code.family {
        Family::C if !failure.has_plain_streams => void_main(failure, code, &tokens),
        Family::C => uses_file(failure, code, &tokens).or(void_main(failure, code, &tokens)),
        Family::Python if failure.has_plain_streams => {
            prompt(failure, code, &tokens)?.or(uses_file(failure, code, &tokens))
        }
        _ => None,
    })
}

fn unused_file(failure: &Failure) -> Option<Cause> {
    let has_ended = matches!(failure.run.ending, Ending::Exited(_));
    (failure.run.lacks_output_file && has_ended).then(|| Cause::NoOutputFile(failure.files.clone()))
}

/// The program left its input unread or printed nothing, and a call takes a file for that stream.
fn uses_file(failure: &Failure, code: Code, tokens: &[&str]) -> Option<Cause> {
    let ignored_input = !failure.run.read_input && reader::size_hint(&failure.case.input) > 1;
    let printed_nothing = failure.run.output_size == 0 && failure.run.ending == Ending::Exited(0);
    let is_file = |name: &str| name.starts_with(['"', '\'']) && !name.contains("/dev/");
    (0..tokens.len()).find_map(|at| {
        let call = match tokens[at..] {
            [call @ "freopen", "(", _, ",", _, ",", stream, ..] if failure.calls_freopen => {
                (stream == "stdin" && ignored_input || stream == "stdout" && printed_nothing)
                    .then_some(call)
            }
            [call @ "fopen", "(", name, ..] | [call @ "ifstream", _, "(", name, ..] => {
                (is_file(name)
                    && ignored_input
                    && !failure.calls_freopen
                    && failure.crash.is_none())
                .then_some(call)
            }
            ["stdout", "=", call @ "open", "(", name, ..]
            | [call @ "ofstream", _, "(", name, ..] => {
                (is_file(name) && printed_nothing).then_some(call)
            }
            _ => None,
        }?;
        if failure.is_debug
            && tokens
                .iter()
                .any(|token| ["ONLINE_JUDGE", "LOCAL"].contains(token))
        {
            return Some(Cause::UsesFileInDebug {
                line: code.line(call),
            });
        }
        Some(Cause::UsesFile {
            line: code.line(call),
            call: call.into(),
        })
    })
}

/// Its exit status is whatever was last in a register.
fn void_main(failure: &Failure, code: Code, tokens: &[&str]) -> Option<Cause> {
    let has_bad_status = matches!(failure.run.ending, Ending::Exited(status) if status != 0);
    let words = tokens.windows(2).find(|pair| *pair == ["void", "main"])?;
    let calls_exit = tokens.contains(&"exit");
    (has_bad_status && failure.crash.is_none() && !calls_exit)
        .then(|| Cause::VoidMain(code.line(words[0])))
}

/// The text given to `input` is in the output, and not in the expected one.
fn prompt(failure: &Failure, code: Code, tokens: &[&str]) -> io::Result<Option<Cause>> {
    if failure.run.ending != Ending::Exited(0) {
        return Ok(None);
    }
    let heads = [
        Head::read(File::open(failure.output)?)?,
        Head::read(reader::open(&failure.case.expected)?)?,
    ];
    let [actual, expected] = heads.map(|head| String::from_utf8_lossy(&head.bytes).into_owned());
    Ok((0..tokens.len()).find_map(|at| {
        let (["input", "(", "f", string, ..] | ["input", "(", string, ..]) = tokens[at..] else {
            return None;
        };
        let text = string
            .strip_prefix(['"', '\''])?
            .split(['"', '\'', '{', '\\'])
            .next()?
            .trim();
        let is_printed = actual.contains(text) && !expected.contains(text);
        is_printed.then(|| Cause::Prompt {
            line: code.line(string),
        })
    }))
}
