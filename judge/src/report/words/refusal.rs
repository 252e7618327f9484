//! Why the judge gives no verdict, and the line or the flag that settles it.

use super::doubt::or_ignore;
use crate::model::{Refusal, Role};
use crate::report::diagnostic::{Diagnostic, diagnostic, list};
use crate::report::rerun::command_line;
use stars_base::text::{count, shown_path};
use stars_base::units::Bytes;
use std::fmt;

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Diagnostic::from(self).as_error())
    }
}

impl From<&Refusal> for Diagnostic {
    fn from(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::UnusedTool(role, files) => {
                let message = format!("{} looks like the problem's {role}, but nothing names it", list(&files.paths));
                let line = format!("put {role} = {:?} in problem.toml", files.patterns[0]);
                match role {
                    Role::Checker => diagnostic("unused-checker", message),
                    Role::Interactor => diagnostic("unused-interactor", message),
                }
                .help(&or_ignore(&line, files))
            }
            Refusal::UnusedValidator(path) => diagnostic(
                "unused-validator",
                format!("the package has the output validator {}, but does not ask for it", shown_path(path)),
            )
            .help("put validation: custom in problem.yaml, or give --compare tokens to do without it"),
            Refusal::ForeignSettings(files) => diagnostic(
                "foreign-settings",
                format!("the judge does not read the limits and the checker in {}", list(&files.paths)),
            )
            .help(&or_ignore("copy them into problem.toml, as in time = \"1s\"", files)),
            Refusal::ForeignComparison(file) => diagnostic(
                "foreign-settings",
                format!("{} names a comparison of DOMjudge's own", shown_path(file)),
            )
            .help("say how outputs are judged with --checker FILE, --tolerance 1e-6 or --compare tokens"),
            Refusal::UnreadSettings(files) => diagnostic(
                "unread-settings",
                format!("the cases beside {} would be judged without those settings, so this may be several problems", list(&files.paths)),
            )
            .help(&or_ignore("name one problem's folder as DIR", files)),
            Refusal::SeveralProblems(folders) => diagnostic(
                "several-problems",
                format!("this folder seems to hold several problems, such as {}", list(&folders.paths)),
            )
            .help(&or_ignore("name one problem's folder as DIR, or put an empty problem.toml in this one if it is one problem", folders)),
            Refusal::PartOfPackage(file) => diagnostic(
                "unread-settings",
                format!("this folder is a part of a package, whose rules are in {}", shown_path(file)),
            )
            .help("name the package as DIR and pick cases with --case, or give this folder a problem.toml of its own"),
            Refusal::UnusableLimit(key) => {
                let example = if *key == "time" { "2s" } else { "256MB" };
                diagnostic("unusable-limit", format!("the {key} limit that came with the problem is out of range"))
                    .help(&format!("set one, as with --{key} {example}, or {key} = \"{example}\" in problem.toml"))
            }
            Refusal::MisspeltKey { file, key, meant, flag } => diagnostic(
                "unknown-keys",
                format!("{} has the key {key}, which its format does not have there", shown_path(file)),
            )
            .help(&format!("write {meant} in its place, or give {flag}")),
            Refusal::LargeTolerance(tolerance) => diagnostic(
                "large-tolerance",
                format!("a tolerance of {tolerance} accepts almost any number"),
            )
            .help("give one below 1, as with --tolerance 1e-6, or tolerance = 1e-6 in problem.toml"),
            Refusal::InteractorDecides(file) => diagnostic(
                "interactor-decides",
                format!("the checker or comparison in {} cannot apply, since a Kattis interactor decides alone", shown_path(file)),
            )
            .help("remove that key"),
            Refusal::ProblemNotRead(why) => diagnostic("problem-not-read", format!("the problem's site and limits cannot be read: {why}"))
                .help("mend that, or name the site to do without them, as with --site boj"),
            Refusal::CheckerAcceptsNonsense { checker, lacking } => diagnostic(
                "checker-accepts-nonsense",
                format!("the checker {} accepts even nonsense or an empty output, so its AC would mean nothing", shown_path(checker)),
            )
            .help(&match lacking {
                Some(answer) => format!("if it reads the expected output, add {}", shown_path(answer)),
                None => "mend it, set checker-protocol = \"boj\" or \"kattis\" if it is theirs, or give --compare tokens in its place".into(),
            }),
            Refusal::CheckerOrder { checker, case } => diagnostic(
                "checker-order",
                format!(
                    "the checker {} accepts the output on {case} when it is called with INPUT OUTPUT ANSWER, but not \
                     with Baekjoon's INPUT ANSWER OUTPUT",
                    shown_path(checker)
                ),
            )
            .help("put checker-protocol = \"testlib\" in problem.toml for the first, or checker-protocol = \"boj\""),
            Refusal::CannotContain => diagnostic(
                "cannot-contain",
                "this would run other people's programs, and only Linux 5.13 or later with Landlock can keep them from your files",
            )
            .help("if you trust them, give --no-contain, or set STARS_JUDGE_CONTAIN=no once for all runs"),
            Refusal::NoPyPy(case) => diagnostic(
                "no-pypy",
                format!("CPython ran out of time on case {case}, but the online judge runs Python on PyPy, which is missing or broken here"),
            )
            .help("install pypy3, or give --language python to take CPython's verdict"),
            Refusal::SmallStack { case, bytes } => diagnostic(
                "small-stack",
                format!(
                    "the program crashed on case {case}, maybe only because this machine limits the stack to {}, which is \
                     less than the online judge gives",
                    Bytes(*bytes)
                ),
            )
            .help("judge on Linux after `ulimit -s unlimited`, or give --debug to see the crash"),
            Refusal::GeneratorIgnoresSeed { generator, inputs, runs } => diagnostic(
                "generator-ignores-seed",
                format!(
                    "the generator {} ignores its seed, and made only {} in {runs} runs",
                    shown_path(generator),
                    count(*inputs as u64, "input")
                ),
            )
            .help("seed it with its first argument, as with srand(atoi(argv[1])) or random.seed(sys.argv[1])"),
            Refusal::IllegalInput { illegal, kept } => {
                let files = kept.iter().flat_map(|(flag, file)| [flag.into(), file.into()]);
                let flags = Vec::from_iter(["--force".into()].into_iter().chain(files));
                diagnostic(
                    "illegal-input",
                    format!("this input is illegal, since {}: {}", illegal.objection(), illegal.short_reason()),
                )
                .help(&format!("to add it all the same, give {}", command_line(&flags)))
            }
        }
    }
}
