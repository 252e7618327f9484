//! Notes.

use crate::judge::Judged;
use crate::model::{Note, Oddity};
use crate::report::terminal::{count, show};
use crate::units::{Bytes, Seconds};
use std::path::PathBuf;

impl Judged {
    /// What casts doubt on an AC, such as a checker that accepts anything, a line each.
    pub fn warnings(&self) -> Vec<String> {
        self.notes
            .iter()
            .filter(|each| each.is_warning())
            .map(note)
            .collect()
    }
}

/// One line, not yet escaped.
pub fn note(note: &Note) -> String {
    match note {
        Note::NeedsStandard(flag) => {
            format!("this needs {flag}: choose that version when you submit")
        }
        Note::Warning { location, text, .. } => {
            format!("{}:{}: {text}", location.file, location.line)
        }
        Note::MoreWarnings(more) => {
            format!("the compiler has {}", count(*more as u64, "more warning"))
        }
        Note::NoSanitizers => "this compiler has no sanitizers, so the debug build only checks \
            containers, and seldom names a line"
            .into(),
        Note::OwnHeader(header) => format!(
            "the online judge takes one file, so not {}",
            header.display()
        ),
        Note::NotMain(class) => format!(
            "the online judge insists on a class named Main, with no package line \
             and no other public class; this program starts in {class}"
        ),
        Note::SourceTooLarge(limit) => {
            format!("the online judge refuses a source over {} KB", limit / 1024)
        }
        Note::ReopenedOutput => {
            "the program opens /dev/stdout after it has printed, which empties the output \
             where that is a file, as it may be on the online judge"
                .into()
        }
        Note::CallsSystem => {
            "the program calls `system`, for which the online judge gives RE: remove the call"
                .into()
        }
        Note::OutsideImports(modules) => format!(
            "the online judge has only Python's standard library, so importing {} is RE there",
            modules.join(", ")
        ),
        Note::MayBeOutputLimit(case) => format!(
            "the output on {case} is over twice the expected size, so the online judge may say OLE"
        ),
        Note::SmallStack(bytes) => format!(
            "this machine limits the stack to {} (ulimit -Hs), so deep recursion may \
             crash here and not on the online judge",
            Bytes(*bytes)
        ),
        Note::Uncontained => {
            "this machine has no Landlock, so the programs were not contained: they \
             could change your files"
                .into()
        }
        Note::FewerJobs(jobs) => format!(
            "--jobs was lowered to {jobs}, the number of cores, since waiting for one \
             would count as wall time here"
        ),
        Note::Unmeasured => {
            "a time or a memory shown as ? could not be measured, so its limit was \
             not checked"
                .into()
        }
        Note::StoppedEarly => {
            "--fail-fast stopped at the first failure, so more cases may pass".into()
        }
        Note::NoneAccepted => {
            "no solution is declared AC, so nothing shows that the tests can be passed".into()
        }
        Note::NetworkOpen => {
            "this kernel is older than 6.7, so the programs' writes were contained, \
             but not their connections"
                .into()
        }
        Note::DerivedTime(time) => format!(
            "the package gives no time limit, and by its format's rule it is {} on \
             this machine",
            Seconds(*time)
        ),
        Note::Undeclared(files) => format!("nothing was verified of {}", list(files)),
        Note::CheckerAcceptsNonsense(checker) => format!(
            "the checker {} accepts even nonsense or an empty output, so its AC may \
             mean nothing: check which file it reads, \
             and whether it needs checker-protocol = \"boj\" or \"kattis\"",
            checker.display()
        ),
        Note::LargeTolerance(tolerance) => format!(
            "a tolerance of {tolerance} accepts almost any number: has it lost the \
             minus of its exponent, as in 1e-6?"
        ),
        Note::UnusedFiles(files) => format!(
            "{} that may be data went unjudged: {}",
            count(files.len() as u64, "file"),
            list(files)
        ),
        Note::SettingsBelow(file) => format!("the settings are those of {}", file.display()),
        Note::FromCph(file) => format!("the cases and limits are those of {}", show(file)),
        Note::UnreadSettings(files) => format!(
            "the settings in {} were not used: judge that folder by itself",
            list(files)
        ),
        Note::ForeignSettings(files) => format!(
            "the judge does not read {}: put its limits and checker in problem.toml, \
             or in flags",
            list(files)
        ),
        Note::TimeFrom(file) => format!(
            "the time limit is that in {}",
            show(file.file_name().unwrap_or_default().as_ref())
        ),
        Note::NoTimeLimit(time) => format!(
            "the package gives no time limit, so {} was used: set another with \
             --time, such as the one that `stars-judge verify` works out",
            Seconds(*time)
        ),
        Note::UnknownKeys(keys) => format!(
            "problem.yaml has keys that its format does not, and they had no effect: {}",
            keys.join(", ")
        ),
        Note::UnusedValidator(path) => format!(
            "{} was not used, since problem.yaml has neither `validation: custom` nor \
             a newer version",
            show(path)
        ),
        Note::InteractorDecides(file) => format!(
            "the checker or comparison in {} was not used, since a Kattis interactor decides alone",
            show(file)
        ),
        Note::ProblemNotRead(why) => format!("the problem's site and limits were not used: {why}"),
        Note::Unscored => {
            "the package has scores or subtasks, which are not counted: AC means that \
             every case passed"
                .into()
        }
        Note::MissingTests { missing, all } => format!(
            "{missing} of the package's {all} tests went unjudged, since an input or \
             an answer is missing: download the full package"
        ),
        Note::OtherTestsets(names) => format!(
            "only the testset `tests` was judged, not {}",
            names.join(", ")
        ),
        Note::Unanswered(inputs) => format!(
            "{} had no expected output, and got no verdict",
            count(*inputs as u64, "input")
        ),
        Note::EmptyAnswers(inputs) => format!(
            "{} had no expected output, so the checker got an empty one: its verdict only holds if it does not read that",
            count(*inputs as u64, "input")
        ),
        Note::OddFile { file, line, oddity } => odd_file(&show(file), *line, *oddity),
        Note::WebSpace { line, space } => format!(
            "line {line} has {}, as code pasted from a web page often does: \
             replace each one with a plain space",
            web_space(*space)
        ),
    }
}

fn list(files: &[PathBuf]) -> String {
    const MOST: usize = 8;
    let names: Vec<_> = files.iter().take(MOST).map(|file| show(file)).collect();
    match files.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

fn odd_file(file: &str, line: u64, oddity: Oddity) -> String {
    const RESAVE: &str = "save it again as UTF-8";
    match oddity {
        Oddity::Space(space) => format!(
            "line {line} of {file} has {}, as text from a web page often does: retype it",
            web_space(space)
        ),
        Oddity::LoneCr => format!(
            "line {line} of {file} has a lone CR, which is no line end here: save it with LF or CRLF"
        ),
        Oddity::Utf16 => format!("{file} looks like UTF-16 without a BOM: {RESAVE}"),
        Oddity::Cp949 => format!("line {line} of {file} looks like CP949: {RESAVE}"),
        Oddity::NotUtf8 => format!("line {line} of {file} is not UTF-8: {RESAVE}"),
    }
}

fn web_space(space: char) -> String {
    let kind = match space {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "no-break",
        '\u{3000}' => "full-width",
        _ => "zero-width",
    };
    format!("a {kind} space (U+{:04X})", space as u32)
}
