//! How large an input is, in the words of its shape.

use stars_base::text::with_commas;
use std::fmt;

/// The largest of an input's sizes. It displays as `n = 200,000`.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct InputSize {
    pub name: String,
    pub value: i128,
}

impl InputSize {
    /// The larger of two sizes, or the first if they are equal.
    pub fn larger(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let value = |size: &Option<Self>| size.as_ref().map(|size| size.value);
        if value(&second) > value(&first) {
            second
        } else {
            first
        }
    }
}

impl fmt::Display for InputSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, with_commas(self.value))
    }
}
