//! Common mistakes in a source. Most can be harmless, so one is only named if the run shows its effect too.

use super::{Cause, FailedRun, Head};
use crate::build::Flavour;
use crate::cases::reader;
use crate::language::Family;
use crate::language::tokens::tokens;
use crate::model::CrashKind;
use stars_base::text;
use stars_run::{Ending, Files};
use std::fs::File;
use std::io;

/// The line of `token`, which is a slice of the text `code`.
fn line_of(token: &str, code: &str) -> usize {
    text::line_at(code, token.as_ptr().addr() - code.as_ptr().addr())
}

/// The mistake in the source that explains `failure`, if there is one.
pub fn find(failure: &FailedRun) -> io::Result<Option<Cause>> {
    let files = failure.spec.files();
    // Prompts and files mean something else beside an interactor, or where the problem asks for files.
    let has_plain_streams =
        failure.spec.decider.interactor().is_none() && files == Files::default();
    match failure.crash.and_then(|crash| crash.kind) {
        Some(CrashKind::MissingFile) if has_plain_streams => {
            return Ok(Some(Cause::MissingFile));
        }
        Some(CrashKind::StackOverflow) => return Ok(Some(Cause::StackOverflow)),
        Some(CrashKind::RecursionLimit) => return Ok(Some(Cause::RecursionLimit)),
        _ if failure.run.filled_stack => return Ok(Some(Cause::StackOverflow)),
        _ => {}
    }
    if failure.run.lacks_output_file && matches!(failure.run.ending, Ending::Exited(_)) {
        return Ok(Some(Cause::NoOutputFile(files)));
    }
    let Some(source) = failure.program.source() else {
        return Ok(None);
    };
    let (family, code) = (source.language.family, &source.text);
    let tokens = tokens(family, code);
    Ok(match family {
        Family::C if !has_plain_streams => void_main(failure, code, &tokens),
        Family::C => uses_file(failure, code, &tokens).or(void_main(failure, code, &tokens)),
        Family::Python if has_plain_streams => {
            prompt(failure, code, &tokens)?.or(uses_file(failure, code, &tokens))
        }
        _ => None,
    })
}

/// Blames a call that opens a file in place of a standard stream.
fn uses_file(failure: &FailedRun, code: &str, tokens: &[&str]) -> Option<Cause> {
    let call = (0..tokens.len()).find_map(|at| file_call(failure, &tokens[at..]))?;
    let line = line_of(call, code);
    let tests_a_macro = tokens.contains(&"ONLINE_JUDGE") || tokens.contains(&"LOCAL");
    if failure.program.flavour == Flavour::Debug && tests_a_macro {
        return Some(Cause::UsesFileInDebug { line });
    }
    Some(Cause::UsesFile {
        line,
        call: call.into(),
    })
}

/// The function's name, if `tokens` start with a call that opens a file for a stream which the program left unused.
fn file_call<'a>(failure: &FailedRun, tokens: &[&'a str]) -> Option<&'a str> {
    let calls_freopen = failure.program.binary.calls_freopen;
    let ignored_input = || !failure.run.read_input && reader::size_hint(&failure.case.input) > 1;
    let printed_nothing = failure.run.output_size == 0 && failure.run.ending == Ending::Exited(0);
    let is_file = |name: &str| name.starts_with(['"', '\'']) && !name.contains("/dev/");
    match *tokens {
        [call @ "freopen", "(", _, ",", _, ",", stream, ..] if calls_freopen => {
            let is_unused =
                (stream == "stdin" && ignored_input()) || (stream == "stdout" && printed_nothing);
            is_unused.then_some(call)
        }
        [call @ "fopen", "(", name, ..] | [call @ "ifstream", _, "(", name, ..] => {
            let has_other_cause = calls_freopen || failure.crash.is_some();
            (is_file(name) && !has_other_cause && ignored_input()).then_some(call)
        }
        ["stdout", "=", call @ "open", "(", name, ..] | [call @ "ofstream", _, "(", name, ..] => {
            (is_file(name) && printed_nothing).then_some(call)
        }
        _ => None,
    }
}

/// Blames `void main` for a bad exit status. Such a program exits with whatever was last in a register.
fn void_main(failure: &FailedRun, code: &str, tokens: &[&str]) -> Option<Cause> {
    let has_bad_status = matches!(failure.run.ending, Ending::Exited(status) if status != 0);
    let words = tokens.windows(2).find(|pair| *pair == ["void", "main"])?;
    let calls_exit = tokens.contains(&"exit");
    (has_bad_status && failure.crash.is_none() && !calls_exit)
        .then(|| Cause::VoidMain(line_of(words[0], code)))
}

/// Blames Python's `input("prompt")`, if the prompt is in the output and not in the expected one.
fn prompt(failure: &FailedRun, code: &str, tokens: &[&str]) -> io::Result<Option<Cause>> {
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
            line: line_of(string, code),
        })
    }))
}
