//! Why a run is incomplete, and what would complete it.

use crate::model::{Doubt, Strays};
use crate::report::diagnostic::{Diagnostic, diagnostic, list};
use os_display::Quotable;
use stars_base::text::count;
use stars_base::units::Seconds;

impl From<&Doubt> for Diagnostic {
    fn from(doubt: &Doubt) -> Self {
        let unused = |code, strays: &Strays, [before, after]: [&str; 2], cure: &str| {
            diagnostic(code, format!("{before}{}{after}", list(&strays.paths)))
                .help(&or_ignore(cure, strays))
        };
        match doubt {
            Doubt::Unanswered { inputs, input, wanted, pattern } => {
                let others = match inputs - 1 {
                    0 => String::new(),
                    more => format!(", like {}", count(more as u64, "more input")),
                };
                diagnostic("no-answer", format!("{} has no expected output{others}", input.display())).help(&format!(
                    "add {}, or let the `fill` command make it with a reference solution, or give --ignore={}",
                    wanted.display(),
                    pattern.maybe_quote().external(true)
                ))
            }
            Doubt::NoReference(0) => diagnostic("no-reference", "no case could be made, so nothing was judged").help("add a sample with `stars-judge add`"),
            Doubt::NoReference(inputs) => diagnostic(
                "no-reference",
                format!("no reference answered {}, so only the limits were judged there", count(*inputs as u64, "input")),
            )
            .help("put a solution that you trust beside the cases as brute.py, or name a faster one with reference = \"FILE\" in problem.toml"),
            Doubt::MissingTests(tests) => unused(
                "missing-tests",
                tests,
                [&format!("the package lacks {} that the judge cannot make: ", count(tests.paths.len() as u64, "test")), ""],
                "get the full package",
            ),
            Doubt::NoSecretTests(folder) => unused(
                "no-secret-tests",
                folder,
                ["the package has no test in ", ", so only its samples were judged"],
                "get the full package",
            ),
            Doubt::Unscored(why) => diagnostic("unscored", format!("the package's points cannot be counted, since {why}"))
                .help("give its groups under [points] in problem.toml, or leave that table empty to judge without points"),
            Doubt::UnopenedArchives(files) => unused("unopened-archive", files, ["any cases in ", " went unjudged"], "unpack it"),
            Doubt::UnusedFiles(files) => unused(
                "unused-files",
                files,
                ["these are named like cases, but went unjudged: ", ""],
                "give each its other half beside the cases",
            ),
            Doubt::LeftOutBesideCph(files) => unused(
                "only-cph",
                files,
                ["only CPH's cases were judged, and not ", ""],
                "move them with their answers into a folder that has the source's name",
            ),
            Doubt::Unmeasured(case) => diagnostic(
                "unmeasured",
                format!("the time or the memory on case {case} could not be measured, so its limit was not checked"),
            )
            .help("judge again with --jobs 1"),
            Doubt::NoTimeLimit(case, least) => diagnostic(
                "no-time-limit",
                format!(
                    "case {case} took over {}, and the package has no time limit and no accepted solution to work one out from",
                    Seconds(*least)
                ),
            )
            .help("set one, as with --time 2s, or time = \"2s\" in problem.toml"),
            Doubt::NoChecks(case, why) => diagnostic("no-checks", format!("case {case} must run in a debug build too, but that {why}"))
                .help(&format!("judge with --debug to see why, or delete {case}.checks")),
            Doubt::SlightlySlow { size, time, limit } => diagnostic(
                "slightly-slow",
                format!(
                    "an input{} took {:.2} s, which is over the limit of {} s",
                    size.as_ref().map_or(String::new(), |size| format!(" with {size}")),
                    time.as_secs_f64(),
                    limit.as_secs_f64()
                ),
            )
            .help("make the program faster, or give --max-size if the real tests are smaller"),
            Doubt::ValidatorNotRun(validator, why) => unused(
                "validator-not-run",
                validator,
                ["the inputs were not checked by the validator ", &format!(": {why}")],
                "make it run here",
            ),
            Doubt::Undeclared(files) => unused(
                "undeclared",
                files,
                ["nothing was verified of ", ""],
                "declare a verdict that the judge knows",
            ),
            Doubt::SkippedSubmissions(files) => unused(
                "skipped-submissions",
                files,
                ["these are in no language that the judge knows, and were skipped: ", ""],
                "add the language to languages.toml",
            ),
            Doubt::NothingChecked => diagnostic("nothing-checked", "no case has an expected output, so nothing shows that a solution is right")
                .help("add one in place of a NAME.any"),
            Doubt::NoneAccepted => diagnostic("none-accepted", "no solution is declared AC, so nothing shows that the tests can be passed")
                .help("put a right solution in submissions/accepted"),
        }
    }
}

/// The `cure`, and then the line and the flag that say that `strays` are no part of the problem.
pub fn or_ignore(cure: &str, strays: &Strays) -> String {
    let flag = match &strays.patterns[..] {
        [only] if only.starts_with('-') => {
            format!("--ignore={}", only.maybe_quote().external(true))
        }
        [only] => format!("--ignore {}", only.maybe_quote().external(true)),
        _ => "--ignore for each".into(),
    };
    let key = toml::Value::from(strays.patterns.clone());
    format!("{cure}, or put ignore = {key} in problem.toml, or give {flag}")
}
