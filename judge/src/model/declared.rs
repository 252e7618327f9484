//! What a problem's author says that one of its solutions must get.

use super::Verdict::{self, *};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declared {
    /// Such as `TLE`.
    pub name: &'static str,
    /// Some case must get one of these.
    pub required: &'static [Verdict],
    /// Other cases may get these too, or AC.
    pub permitted: &'static [Verdict],
}

impl Declared {
    pub const ACCEPTED: Self = Self::new("AC", &[Accepted], &[]);

    /// In `verify`, a solution is only stopped at this many times its time limit,
    /// to show whether it is too slow by a safe margin.
    pub const OVERTIME: u32 = 2;

    pub const fn new(
        name: &'static str,
        required: &'static [Verdict],
        permitted: &'static [Verdict],
    ) -> Self {
        Self {
            name,
            required,
            permitted,
        }
    }

    pub fn allows(self, verdict: Verdict) -> bool {
        verdict == Accepted || self.required.contains(&verdict) || self.permitted.contains(&verdict)
    }

    pub fn is_met(self, verdicts: &[Verdict]) -> bool {
        verdicts.iter().all(|&verdict| self.allows(verdict))
            && verdicts
                .iter()
                .any(|verdict| self.required.contains(verdict))
    }
}
