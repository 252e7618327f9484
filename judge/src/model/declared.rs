//! What a problem's author says that one of its solutions must get.

use super::Verdict::{self, *};
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    /// Such as `TLE`.
    pub name: Cow<'static, str>,
    /// Some case must get one of these.
    pub required: Cow<'static, [Verdict]>,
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
            name: Cow::Borrowed(name),
            required: Cow::Borrowed(required),
            permitted,
        }
    }

    /// Either of two verdicts, and no other.
    pub fn or(self, other: Self) -> Self {
        Self {
            name: format!("{} or {}", self.name, other.name).into(),
            required: [self.required, other.required].concat().into(),
            permitted: &[],
        }
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        !verdict.is_failure()
            || self.required.contains(&verdict)
            || self.permitted.contains(&verdict)
    }

    /// A case that only ran is as good as an accepted one here, since it has nothing to fail but its limits.
    pub fn is_met(&self, verdicts: &[Verdict]) -> bool {
        let is_required = |&verdict| {
            self.required
                .contains(if verdict == Ran { &Accepted } else { &verdict })
        };
        verdicts.iter().all(|&verdict| self.allows(verdict)) && verdicts.iter().any(is_required)
    }
}
