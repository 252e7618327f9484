//! Common mistakes in a source. Most can be harmless, so one is only named if the run shows its effect too.

use super::{Cause, Failure, Head};
use crate::cases::reader;
use crate::language::Family;
use crate::language::tokens::tokens;
use crate::model::CrashKind;
use stars_base::text;
use stars_run::Ending;
use std::fs::File;
use std::io;

/// The text of a solution's source, and the family of its language.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub family: Family,
    pub text: &'a str,
}

impl SourceText<'_> {
    /// The line of `token`, which is a slice of the text.
    fn line(self, token: &str) -> usize {
        text::line_at(self.text, token.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

/// The mistake in the source that explains `failure`, if there is one.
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

/// Blames a call that opens a file in place of a standard stream.
fn uses_file(failure: &Failure, code: SourceText, tokens: &[&str]) -> Option<Cause> {
    let call = (0..tokens.len()).find_map(|at| file_call(failure, &tokens[at..]))?;
    let line = code.line(call);
    let tests_a_macro = tokens.contains(&"ONLINE_JUDGE") || tokens.contains(&"LOCAL");
    if failure.is_debug && tests_a_macro {
        return Some(Cause::UsesFileInDebug { line });
    }
    Some(Cause::UsesFile {
        line,
        call: call.into(),
    })
}

/// The function's name, if `tokens` start with a call that opens a file for a stream which the program left unused.
fn file_call<'a>(failure: &Failure, tokens: &[&'a str]) -> Option<&'a str> {
    let ignored_input = || !failure.run.read_input && reader::size_hint(&failure.case.input) > 1;
    let printed_nothing = failure.run.output_size == 0 && failure.run.ending == Ending::Exited(0);
    let is_file = |name: &str| name.starts_with(['"', '\'']) && !name.contains("/dev/");
    match *tokens {
        [call @ "freopen", "(", _, ",", _, ",", stream, ..] if failure.calls_freopen => {
            let is_unused =
                (stream == "stdin" && ignored_input()) || (stream == "stdout" && printed_nothing);
            is_unused.then_some(call)
        }
        [call @ "fopen", "(", name, ..] | [call @ "ifstream", _, "(", name, ..] => {
            let has_other_cause = failure.calls_freopen || failure.crash.is_some();
            (is_file(name) && !has_other_cause && ignored_input()).then_some(call)
        }
        ["stdout", "=", call @ "open", "(", name, ..] | [call @ "ofstream", _, "(", name, ..] => {
            (is_file(name) && printed_nothing).then_some(call)
        }
        _ => None,
    }
}

/// Blames `void main` for a bad exit status. Such a program exits with whatever was last in a register.
fn void_main(failure: &Failure, code: SourceText, tokens: &[&str]) -> Option<Cause> {
    let has_bad_status = matches!(failure.run.ending, Ending::Exited(status) if status != 0);
    let words = tokens.windows(2).find(|pair| *pair == ["void", "main"])?;
    let calls_exit = tokens.contains(&"exit");
    (has_bad_status && failure.crash.is_none() && !calls_exit)
        .then(|| Cause::VoidMain(code.line(words[0])))
}

/// Blames Python's `input("prompt")`, if the prompt is in the output and not in the expected one.
fn prompt(failure: &Failure, code: SourceText, tokens: &[&str]) -> io::Result<Option<Cause>> {
    if failure.run.ending != Ending::Exited(0) {
        return Ok(None);
    }
    let actual = Head::read(File::open(failure.output)?)?;
    let actual = String::from_utf8_lossy(&actual.bytes);
    let expected = Head::read(reader::open(&failure.case.expected)?)?;
    let expected = String::from_utf8_lossy(&expected.bytes);
    Ok((0..tokens.len()).find_map(|at| {
        let (["input", "(", "f", string, ..] | ["input", "(", string, ..]) = tokens[at..] else {
            return None;
        };
        // The prompt's plain text ends at its closing quote, a placeholder or an escape.
        let inside = string.strip_prefix(['"', '\''])?;
        let text = inside.split(['"', '\'', '{', '\\']).next()?.trim();
        let is_printed = actual.contains(text) && !expected.contains(text);
        is_printed.then(|| Cause::Prompt {
            line: code.line(string),
        })
    }))
}
