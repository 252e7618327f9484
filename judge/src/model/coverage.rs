//! What a search for a failing input tried, and what it could not check.

use super::Doubt;
use stars_base::text::count;
use stars_shape::InputSize;
use std::fmt;
use std::time::Duration;

/// It displays as "60 inputs up to n = 200,000; slowest 0.31 s of 2 s; answers were checked".
#[derive(Clone, Debug, PartialEq)]
pub struct Coverage {
    pub inputs: usize,
    pub largest: Option<InputSize>,
    pub slowest: Duration,
    pub slowest_size: Option<InputSize>,
    pub time_limit: Duration,
    /// How far the outputs were checked. `None` without a reference or an interactor.
    pub answers: Option<Checked>,
    /// How far the inputs were run in a debug build too. `None` if there is no such build.
    pub debug_build: Option<Checked>,
}

/// How far a check went, of those that may be too slow for large inputs.
#[derive(Clone, Debug, PartialEq)]
pub enum Checked {
    All,
    Some {
        inputs: usize,
        largest: Option<InputSize>,
        /// What happened on the next input, such as "was too slow".
        why: &'static str,
    },
}

impl Coverage {
    /// Whether any output was checked.
    pub fn has_answers(&self) -> bool {
        !matches!(self.answers, None | Some(Checked::Some { inputs: 0, .. }))
    }

    pub fn doubt(&self) -> Option<Doubt> {
        (self.slowest > self.time_limit).then(|| Doubt::SlightlySlow {
            size: self.slowest_size.clone(),
            time: self.slowest,
            limit: self.time_limit,
        })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}; slowest {:.2} s of {} s",
            inputs_up_to(self.inputs, &self.largest),
            self.slowest.as_secs_f64(),
            self.time_limit.as_secs_f64()
        )?;
        if let Some(Checked::Some {
            inputs,
            largest,
            why,
        }) = &self.debug_build
        {
            let inputs = inputs_up_to(*inputs, largest);
            write!(f, "; the debug build ran {inputs}, and then {why}")?;
        }
        match &self.answers {
            None => write!(f, "; answers were not checked: add brute.py"),
            Some(Checked::All) => write!(f, "; answers were checked"),
            Some(Checked::Some {
                inputs,
                largest,
                why,
            }) => {
                let inputs = inputs_up_to(*inputs, largest);
                write!(
                    f,
                    "; answers were checked only on {inputs}, since the reference then {why}"
                )
            }
        }
    }
}

fn inputs_up_to(inputs: usize, largest: &Option<InputSize>) -> String {
    let inputs = count(inputs as u64, "input");
    match largest {
        Some(size) => format!("{inputs} up to {size}"),
        None => inputs,
    }
}
