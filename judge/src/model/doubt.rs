//! Why a run without a failure is still no AC. `report::words` has the words for each.

use stars_shape::InputSize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// So many inputs have no expected output. The first is `input`, whose answer would be `wanted`.
    Unanswered {
        inputs: usize,
        input: PathBuf,
        wanted: PathBuf,
        /// For `ignore`, to leave that input out.
        pattern: String,
    },
    /// No reference made the answers of so many inputs. With 0, not even an input could be made.
    NoReference(usize),
    /// A package lists these tests, and has neither their files nor a program that the judge can make them with.
    MissingTests(Strays),
    /// A package has only its samples.
    NoSecretTests(Strays),
    /// A package has points that the judge cannot count, for this reason.
    Unscored(String),
    /// Archives in the problem's folder, which may hold more cases.
    UnopenedArchives(Strays),
    /// Files that are named like cases, but belong to none.
    UnusedFiles(Strays),
    /// Only CPH's cases were judged, and not these in the source's folder.
    LeftOutBesideCph(Strays),
    /// This case has no figure for its time or its memory, and ran long enough to break the limit.
    Unmeasured(String),
    /// A package has no time limit, none could be worked out, and this case took more than the least that it may be.
    NoTimeLimit(String, Duration),
    /// This case must run in a debug build too, and that proved nothing for this reason.
    NoChecks(String, &'static str),
    /// A generated input took `time`, which is over the `limit` but not by enough to be a failure.
    SlightlySlow {
        size: Option<InputSize>,
        time: Duration,
        limit: Duration,
    },
    /// This input validator could not be run, for this reason.
    ValidatorNotRun(Strays, String),
    /// These are among a problem's solutions, but declare nothing that the judge can check.
    Undeclared(Strays),
    /// These are among a problem's solutions, but in a language that the judge does not know.
    SkippedSubmissions(Strays),
    /// No solution that comes with the problem is declared to pass.
    NoneAccepted,
    /// In `verify`, every case asks for the limits alone.
    NothingChecked,
}

/// Files or cases that went unused.
#[derive(Clone, Debug, PartialEq)]
pub struct Strays {
    /// As the user knows them.
    pub paths: Vec<PathBuf>,
    /// The patterns for `ignore` that would leave them all out.
    pub patterns: Vec<String>,
}
