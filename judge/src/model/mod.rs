//! Plain values that the other modules share. `report` has the words for them.

mod limits;
mod verdict;

pub use limits::{Ending, Limit, Limits, Usage};
pub use verdict::Verdict;
