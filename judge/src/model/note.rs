//! What a user should know although the verdict stands. `report::words` has the words for each.

use super::{Coverage, IllegalInput, Location};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The source only compiles with this flag, such as `-std=gnu++20`.
    NeedsStandard(String),
    /// The compiler cannot build its own `bits/stdc++.h` under the site's standard.
    BuiltAsCpp14,
    /// One of the compiler's warnings.
    Warning { location: Location, text: String },
    /// The compiler has this many more warnings than are shown.
    MoreWarnings(usize),
    /// The compiler has no sanitizers for the debug build.
    NoSanitizers,
    /// The source compiles, but not with the checks of a debug build.
    NoDebugBuild,
    /// This case crashed, and runs in a debug build too.
    RanWithChecks(String),
    /// These inputs are too large to be checked against the shape.
    NotHeldToShape(Vec<PathBuf>),
    /// A search dropped this many inputs as illegal, of which this is the first.
    DroppedInputs(usize, Box<IllegalInput>),
    /// A search found no failing input.
    Searched(Box<Coverage>),
    /// A source that failed has a `long` here, which is 32 bits wide on Windows.
    ShortLong(Location),
    /// A source for node names `/dev/stdin` here, which Windows lacks.
    NoDevStdin(Location),
    /// The site runs Python on PyPy, which is missing here.
    NoPyPy,
    /// The `source` includes this `header` of the user's own.
    OwnHeader { header: PathBuf, source: PathBuf },
    /// A header of AtCoder's library was not found. The path is that of the user's `languages.toml`.
    NoAtcoderLibrary(PathBuf),
    /// A Python program failed to import this module from its source's folder.
    ImportsNeighbour(String),
    /// A Java source has a package or a public class other than `Main`, and starts in this class.
    NotMain(String),
    /// The solution is a folder, and was started in this source.
    StartsIn(PathBuf),
    /// The source is over this many bytes.
    SourceTooLarge(usize),
    /// The program has a call to `system`.
    CallsSystem,
    /// A Python program failed to import this module, which is not in the standard library.
    OutsideImport(String),
    /// This case's wrong output is over twice the size of the expected one.
    MayBeOutputLimit(String),
    /// This machine lets a stack grow to fewer bytes than the memory limit.
    SmallStack(u64),
    /// A source includes a header of this library, which Debian has in `package`.
    MissingLibrary {
        name: &'static str,
        package: &'static str,
    },
    /// The extreme cases went up to this size.
    WentUpTo(stars_shape::InputSize),
    /// No input has the greatest sizes, and the largest had so many bytes.
    NoExtremes(super::NoExtremes, Option<u64>),
    /// A reason for each made input that was dropped.
    DroppedMade(Vec<super::Dropped>),
    /// The first failure is on this extreme case.
    FailedOnExtreme(String),
    /// A contained program that failed was denied this.
    Denied(stars_run::Denial),
    /// A contained program or compiler that failed printed this line about a denial.
    SaidDenied(String),
    /// Only this many jobs ran at once, one for each core.
    FewerJobs(usize),
    /// `--fail-fast` left some of a solution's cases out.
    StoppedEarly,
    /// A picture was accepted on a sample whose lines the browser extension had trimmed.
    PaddingUnchecked,
    /// Files that may be data, although they are not named like cases.
    UnusedFiles(Vec<PathBuf>),
    /// The settings came from this file in a subfolder.
    SettingsBelow(PathBuf),
    /// The cases and rules of the problem in this folder lie under the user's own.
    Included(PathBuf),
    /// The cases and the settings came from this file of CPH's.
    FromCph(PathBuf),
    /// The cases in this file of CPH's were judged with the folder's.
    AlsoFromCph(PathBuf),
    /// A package's time limit came from this file.
    TimeFrom(PathBuf),
    /// A package has no time limit, and no run has yet needed more than the least that its format could give.
    LeastTime(Duration),
    /// A package has no time limit, and this one follows from its accepted solutions.
    DerivedTime(Duration),
    /// This file of a package's has these keys, which its format does not.
    UnknownKeys(PathBuf, Vec<String>),
    /// The cases are testcase.ac's, and not the online judge's.
    CommunityTests,
    /// The package has no reference, so this `brute.*` makes the answers.
    AnsweredByBrute(PathBuf),
    /// The solution is the reference that made the answers.
    OwnAnswers,
    /// So many failing cases are in no group that has points.
    Ungrouped(usize),
    /// A reference could not run here, so a later one made the answers. The text names it, and says why.
    ReferenceSkipped(String),
    /// A package has these sets of tests besides its main one.
    OtherTestsets(Vec<String>),
    /// This many inputs have no expected output, and the checker was given an empty one.
    EmptyAnswers(usize),
    /// A file of the first failing case has something on this line that does not show on a screen.
    OddFile {
        file: PathBuf,
        line: u64,
        oddity: Oddity,
    },
    /// The program lost output by opening it by name, and was judged on a pipe.
    ReopenedOutput,
    /// A line that the compiler refused has a space that only looks like one.
    WebSpace { line: usize, space: char },
    /// A source that failed is not UTF-8, and was read in this encoding.
    SourceEncoding {
        file: PathBuf,
        encoding: &'static str,
    },
}

/// Something in a file that does not show on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Oddity {
    /// One of [`Self::SPACES`].
    Space(char),
    LoneCr,
    /// UTF-16 without a BOM.
    Utf16,
    Cp949,
    NotUtf8,
}

impl Oddity {
    /// The spaces that web pages put in text: no-break, full-width, and zero-width ones.
    pub const SPACES: [char; 8] = [
        '\u{a0}', '\u{2007}', '\u{202f}', '\u{3000}', '\u{200b}', '\u{200c}', '\u{2060}',
        '\u{feff}',
    ];
}

impl Note {
    /// The note on the first line of `printed` that tells of a denial, in any runtime's words.
    pub fn denial_in(printed: &str) -> Option<Self> {
        let signs = [
            "permission denied",
            "operation not permitted",
            "eacces",
            "accessdenied",
        ];
        let tells = |line: &&str| signs.iter().any(|sign| line.to_lowercase().contains(sign));
        printed
            .lines()
            .find(tells)
            .map(|line| Self::SaidDenied(format!("{:.200}", line.trim())))
    }
}
