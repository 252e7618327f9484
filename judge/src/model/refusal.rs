//! Why the judge gives no verdict: any could be wrong. `report::words` has the words, with the line that settles each.

use super::{IllegalInput, Role, Strays};
use stars_base::units::Tolerance;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Sources with the name of a checker or an interactor, in a problem that names none.
    UnusedTool(Role, Strays),
    /// A Kattis package has this output validator, and does not ask for it.
    UnusedValidator(PathBuf),
    /// Settings in a format that the judge does not read.
    ForeignSettings(Strays),
    /// This file of DOMjudge's names a comparison that only that judge has.
    ForeignComparison(PathBuf),
    /// Some cases lie in subfolders that have these settings of their own.
    UnreadSettings(Strays),
    /// These subfolders look like problems of their own.
    SeveralProblems(Strays),
    /// The folder is only a part of the package that has this file of settings.
    PartOfPackage(PathBuf),
    /// The browser, CPH or a package gave a limit that is out of range. This is its key in `problem.toml`.
    UnusableLimit(&'static str),
    /// A package's `file` has a `key` that is most likely a slip for the `meant` one.
    MisspeltKey {
        file: PathBuf,
        key: String,
        meant: &'static str,
        flag: &'static str,
    },
    /// A tolerance of 1 or more.
    LargeTolerance(Tolerance),
    /// The settings in this file ask for a checker or a comparison, but the interactor decides alone.
    InteractorDecides(PathBuf),
    /// A verb that needs only the rules could not read the problem beside the source, for this reason.
    ProblemNotRead(String),
    /// This checker accepted an output that is nonsense, maybe because an expected output is `lacking`.
    CheckerAcceptsNonsense {
        checker: PathBuf,
        lacking: Option<PathBuf>,
    },
    /// This checker, whose protocol nothing names, accepts the output on `case` only in testlib's order.
    CheckerOrder { checker: PathBuf, case: String },
    /// Other people's programs are to run, and this machine cannot contain them.
    CannotContain,
    /// CPython ran out of time on this case, in place of the site's PyPy.
    NoPyPy(String),
    /// The program crashed on `case`, and this machine lets a stack grow to only so many `bytes`.
    SmallStack { case: String, bytes: u64 },
    /// A `generator` made only so many different `inputs` in its `runs`.
    GeneratorIgnoresSeed {
        generator: PathBuf,
        inputs: usize,
        runs: usize,
    },
    /// The input of a case that was to be added is illegal. What was pasted is `kept` in these files, by flag.
    IllegalInput {
        illegal: Box<IllegalInput>,
        kept: Vec<(&'static str, PathBuf)>,
    },
}

impl std::error::Error for Refusal {}
