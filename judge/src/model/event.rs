//! What the judge tells an observer while it works.

use super::Verdict;
use std::path::Path;

/// Called with each event, on the thread where it happens.
pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);

/// Something that has just happened.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Some work has begun. The number is that of its steps, or 0 if they cannot be counted.
    Started(Work<'a>, u64),
    /// This many more steps of the current work are done.
    Advanced(u64),
    /// The current work is over, whether or not it went well.
    Finished,
    /// A case has its verdict. This is not said of the cases that a package's programs make.
    Judged {
        /// The case's name.
        case: &'a str,
        /// Its verdict.
        verdict: Verdict,
        /// What the program printed. The file is gone once the observer returns.
        output: &'a Path,
    },
}

/// What may take long enough to be worth a progress bar.
#[derive(Clone, Copy, Debug)]
pub enum Work<'a> {
    /// Compiling this source.
    Building(&'a Path),
    /// Precompiling a header for later builds.
    Precompiling,
    /// Judging the problem of this name. A step is a case.
    Judging(&'a str),
    /// Making cases with a package's programs. The text says which part, and a step is a program or a case.
    Making(&'a str),
    /// Checking that inputs are legal. A step is an input.
    Validating,
    /// Judging many solutions. A step is a solution.
    Grading,
    /// Running this case again in a debug build.
    Tracing(&'a str),
    /// Running the reference on this input.
    Answering(&'a Path),
    /// Writing this gzip file. A step is a byte of its content.
    Compressing(&'a Path),
    /// Looking for a failing input. A step is an input.
    Searching,
    /// Looking for a shorter failing input.
    Shrinking,
    /// Timing a slow solution on smaller inputs.
    Timing,
}

/// Work that lasts as long as this value does.
pub struct Activity<'a>(Observer<'a>);

impl<'a> Activity<'a> {
    pub fn start(observer: Observer<'a>, work: Work, steps: u64) -> Self {
        observer(Event::Started(work, steps));
        Self(observer)
    }

    pub fn advance(&self, steps: u64) {
        self.0(Event::Advanced(steps));
    }
}

impl Drop for Activity<'_> {
    fn drop(&mut self) {
        self.0(Event::Finished);
    }
}
