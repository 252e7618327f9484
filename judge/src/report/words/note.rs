//! What a user should know although the verdict stands.

use super::extreme;
use crate::model::{Location, Note, Oddity};
use crate::report::diagnostic::{Diagnostic, diagnostic, list};
use os_display::Quotable;
use stars_base::text::{count, shown_path};
use stars_base::units::{Bytes, Seconds};
use stars_run::Denial;

const NO_CONTAIN: &str = "if it needs that and you trust it, give --no-contain";

impl From<&Note> for Diagnostic {
    fn from(note: &Note) -> Self {
        match note {
            // The source, and what the online judge would make of it.
            Note::NeedsStandard(flag) => diagnostic("needs-standard", format!("this needs {flag}"))
                .help("choose that version when you submit"),
            Note::Warning { location, text } => {
                let Location { file, line, .. } = location;

                diagnostic("compiler-warning", format!("{file}:{line}: {text}")).at(file, *line)
            }
            Note::MoreWarnings(more) => diagnostic(
                "more-warnings",
                format!("the compiler has {}", count(*more as u64, "more warning")),
            ),
            Note::OwnHeader { header, source } => diagnostic(
                "own-header",
                format!("the online judge takes one file, so not {}", shown_path(header)),
            )
            .help(&format!("stars-judge bundle {}", source.maybe_quote().external(true))),
            Note::NoAtcoderLibrary(file) => diagnostic("no-atcoder-library", "AtCoder's library is not installed").help(&format!(
                "clone https://github.com/atcoder/ac-library, and put the lines [[language]], name = \"C++\" and \
                 libraries = [\"~/ac-library\"] in {}",
                file.display()
            )),
            Note::MissingLibrary { name, package } => diagnostic("missing-library", format!("the library {name} is not installed"))
                .help(&format!("install it, as with `apt install {package}`")),
            Note::ImportsNeighbour(module) => diagnostic(
                "own-module",
                format!("the online judge takes one file, so importing {module} from beside the source fails"),
            )
            .help("paste the code that you need into the source"),
            Note::StartsIn(source) => diagnostic("starts-in", format!("the program is {}", shown_path(source))),
Note::NotMain(class) => diagnostic(
                "not-main",
                format!("Baekjoon starts Java in a class Main, with no package line and no other public class, and not in {class}"),
            )
            .help(&or_other_site("rename the class, and remove any package line")),
            Note::NoDebugBuild => diagnostic(
                "no-debug-build",
                "the debug build did not compile, so overflows and bad indexes were not looked for",
            )
            .help("judge with --debug to see why"),
            Note::RanWithChecks(case) => diagnostic(
                "ran-with-checks",
                format!("{case}.checks makes that case run in a debug build too, where an error shows that would otherwise be left to chance"),
            ),
            Note::NotHeldToShape(files) => diagnostic(
                "not-held-to-shape",
                format!("the inputs of these cases are too large to check against the shape: {}", list(files)),
            ),
            Note::DroppedInputs(inputs, first) => diagnostic(
                "dropped-inputs",
                format!(
                    "a validator rejected {}, which went untried; of the first it says: {}",
                    count(*inputs as u64, "generated input"),
                    first.short_reason()
                ),
            ),
            Note::WentUpTo(size) => diagnostic("went-up-to", format!("up to {size}")),
            Note::NoExtremes(why, bytes) => extreme::shortfall(*why, *bytes),
            Note::DroppedMade(reasons) => extreme::dropped(reasons),
            Note::FailedOnExtreme(case) => diagnostic("made-input", format!("the judge made the input of {case}, and the problem's validator accepts it"))
                .help(&format!("if the statement forbids it, put ignore = [{case:?}] in problem.toml, or give --ignore {case}")),
            Note::Searched(coverage) => diagnostic("searched", format!("no failure in {coverage}")),
            Note::SourceTooLarge(limit) => diagnostic(
                "source-too-large",
                format!("the online judge refuses a source over {} KB", limit / 1024),
            )
            .help(&or_other_site("shorten it")),
            Note::CallsSystem => diagnostic("calls-system", "Baekjoon gives RE to a program when it calls `system`")
                .help(&or_other_site("remove the call")),
            Note::OutsideImport(module) => diagnostic(
                "outside-import",
                format!("Baekjoon has only Python's standard library, so importing {module} is RE"),
            )
            .help(&or_other_site("do without it")),
            Note::WebSpace { line, space } => diagnostic(
                "web-space",
                format!(
                    "line {line} has {}, as code pasted from a web page often does",
                    web_space(*space)
                ),
            )
            .help("replace each one with a plain space"),
            Note::SourceEncoding { file, encoding } => diagnostic(
                "source-encoding",
                format!("{} is not UTF-8, and was read as {encoding}", shown_path(file)),
            )
            .help("if its text came out wrong, save it again as UTF-8"),

            // The run.
            Note::ReopenedOutput => diagnostic(
                "reopened-output",
                "the program opens /dev/stdout after it has printed, which empties the output \
                 where that is a file, as it may be on the online judge",
            ),
            Note::MayBeOutputLimit(case) => diagnostic(
                "may-be-ole",
                format!(
                    "the output on {case} is over twice the expected size, so the online judge may say OLE"
                ),
            ),
            Note::StoppedEarly => diagnostic(
                "stopped-early",
                "--fail-fast stopped at the first failure, so more cases may pass",
            ),

            // This machine.
            Note::BuiltAsCpp14 => diagnostic(
                "built-as-cpp14",
                "this compiler cannot build its own bits/stdc++.h as C++17, so the source was built as C++14",
            )
            .help("install a newer compiler, or include only the headers that you use"),
            Note::ShortLong(Location { file, line, .. }) => diagnostic(
                "short-long",
                format!("line {line} has a long, which has 32 bits on Windows and 64 on the online judge"),
            )
            .help("write long long, which has 64 on both")
            .at(file, *line),
            Note::NoDevStdin(Location { file, line, .. }) => diagnostic(
                "no-dev-stdin",
                format!("line {line} names /dev/stdin, which the online judge has and Windows lacks"),
            )
            .help("write readFileSync(0), which works on both")
            .at(file, *line),
            Note::NoSanitizers => diagnostic(
                "no-sanitizers",
                "this compiler has no sanitizers, so the debug build only checks containers, \
                 and seldom names a line",
            ),
            Note::NoPyPy => diagnostic(
                "no-pypy",
                "the online judge runs Python on PyPy, but `pypy3` is missing or broken here, so \
                 this was judged with CPython, which is often several times slower",
            )
            .help("install PyPy"),
            Note::SmallStack(bytes) => diagnostic(
                "small-stack",
                format!(
                    "this machine limits the stack to {}, so deep recursion may \
                     crash here and not on the online judge",
                    Bytes(*bytes)
                ),
            ),
            Note::Denied(denial) => {
                let what = match denial {
                    Denial::File(path) => format!("the file {path}"),
                    Denial::Network => "a socket".into(),
                    Denial::Signal => "sending a signal".into(),
                    Denial::Permissions => "changing a file's permissions".into(),
                };
                diagnostic("denied", format!("the program is contained, and was denied {what}")).help(NO_CONTAIN)
            }
            Note::SaidDenied(line) => diagnostic("denied", format!("containment may be the cause of `{line}`")).help(NO_CONTAIN),
            Note::FewerJobs(jobs) => diagnostic(
                "fewer-jobs",
                format!(
                    "--jobs was lowered to {jobs}, the number of cores, since waiting for one \
                     would count as wall time here"
                ),
            ),
            // The problem's rules.
            Note::PaddingUnchecked => diagnostic(
                "padding-unchecked",
                "padding was not checked, since the browser extension trims the ends of a sample's \
                 lines, so this picture may still be PE on the online judge",
            )
            .help("copy the sample's output from the page with its spaces, and use --compare boj"),
            Note::SettingsBelow(file) => diagnostic(
                "settings-below",
                format!("the settings are those of {}", file.display()),
            ),
            Note::Included(dir) => diagnostic(
                "included",
                format!("this includes the cases and rules of {}", shown_path(dir)),
            ),
            Note::FromCph(file) => diagnostic(
                "from-cph",
                format!("the cases and limits are those of {}", shown_path(file)),
            ),
            Note::AlsoFromCph(file) => diagnostic(
                "also-from-cph",
                format!(
                    "the cases in cph/, and any limits that the folder does not set, are those of {}",
                    shown_path(file)
                ),
            ),
            // The problem's files.
            Note::UnusedFiles(files) => diagnostic(
                "unused-files",
                format!(
                    "{} that may be data went unjudged: {}",
                    count(files.len() as u64, "file"),
                    list(files)
                ),
            ),
            Note::EmptyAnswers(inputs) => diagnostic(
                "empty-answer",
                format!(
                    "{} had no expected output, so the checker got an empty one: its verdict \
                     only holds if it does not read that",
                    count(*inputs as u64, "input")
                ),
            ),
            Note::OddFile { file, line, oddity } => odd_file(&shown_path(file), *line, *oddity),

            // Packages, and `verify`.
            Note::TimeFrom(file) => diagnostic(
                "time-from-file",
                format!("the time limit is that in {}", file.file_name().unwrap_or_default().display()),
            ),
            Note::LeastTime(time) => diagnostic(
                "least-time",
                format!("the package gives no time limit, and by its format's rule it is at least {}", Seconds(*time)),
            ),
            Note::DerivedTime(time) => diagnostic(
                "derived-time",
                format!(
                    "the package gives no time limit, and by its format's rule it is {} on this machine",
                    Seconds(*time)
                ),
            ),
            Note::CommunityTests => diagnostic(
                "community-tests",
                "these are the community's tests from testcase.ac, not the site's own",
            ),
            Note::AnsweredByBrute(source) => diagnostic("answered-by-brute", format!("the answers of the made cases are those of {}", shown_path(source))),
            Note::Ungrouped(cases) => diagnostic("ungrouped", format!("the score does not count {} in no group", count(*cases as u64, "failing case"))),
            Note::OwnAnswers => diagnostic(
                "own-answers",
                "this program is the reference, so it made the answers of the generated cases itself",
            )
            .help("name another program with `reference` in problem.toml"),
            Note::UnknownKeys(file, keys) => diagnostic(
                "unknown-keys",
                format!(
                    "{} has keys that its format does not, and they had no effect: {}",
file.file_name().unwrap_or_default().display(),
                    keys.join(", ")
                ),
            ),
            Note::ReferenceSkipped(why) => diagnostic(
                "reference-skipped",
                format!("no answers were made by the reference {why}"),
            ),
            Note::OtherTestsets(names) => diagnostic(
                "other-testsets",
                format!("only the testset `tests` was judged, not {}", names.join(", ")),
            ),
            }
    }
}

fn or_other_site(cure: &str) -> String {
    format!("{cure}, or put site = \"other\" in problem.toml if your site has no such rule")
}

fn odd_file(file: &str, line: u64, oddity: Oddity) -> Diagnostic {
    const RESAVE: &str = "save it again as UTF-8";
    let place = format!("line {line} of {file}");
    let (message, help) = match oddity {
        Oddity::Space(space) => (
            format!(
                "{place} has {}, as text from a web page often does",
                web_space(space)
            ),
            "retype it",
        ),
        Oddity::LoneCr => (
            format!("{place} has a lone CR, which is no line end here"),
            "save it with LF or CRLF",
        ),
        Oddity::Utf16 => (format!("{file} looks like UTF-16 without a BOM"), RESAVE),
        Oddity::Cp949 => (format!("{place} looks like CP949"), RESAVE),
        Oddity::NotUtf8 => (format!("{place} is not UTF-8"), RESAVE),
    };
    diagnostic("odd-case-file", message)
        .help(help)
        .at(file, line as usize)
}

fn web_space(space: char) -> String {
    let kind = match space {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "no-break",
        '\u{3000}' => "full-width",
        _ => "zero-width",
    };
    format!("a {kind} space (U+{:04X})", space as u32)
}
