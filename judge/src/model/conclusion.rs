//! What a solution's verdicts come to.

use super::{Doubt, Verdict};

/// It holds no verdict for the whole solution. That is worked out each time, so it cannot be AC beside a doubt.
#[derive(Clone, Debug)]
pub struct Conclusion {
    first_failure: Option<Verdict>,
    has_accepted_output: bool,
    doubts: Vec<Doubt>,
}

impl Conclusion {
    /// `verdicts` are in the order of the cases.
    pub fn new(verdicts: &[Verdict], doubts: Vec<Doubt>) -> Self {
        Self {
            first_failure: verdicts
                .iter()
                .copied()
                .find(|verdict| verdict.is_failure()),
            has_accepted_output: verdicts.contains(&Verdict::Accepted),
            doubts,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.first_failure {
            Some(failure) => failure,
            None if self.has_accepted_output && self.doubts.is_empty() => Verdict::Accepted,
            None => Verdict::Ran,
        }
    }

    /// Whether nothing failed, but a doubt is open. A `ran` without one means that only the limits were asked for.
    pub fn is_incomplete(&self) -> bool {
        self.first_failure.is_none() && !self.doubts.is_empty()
    }

    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }
}
