//! Making inputs by running a testlib validator backwards. This crate knows no process or file.
//!
//! The validator is built against [`STAND_IN`], in which `inf.readInt(1, n)` chooses a value and prints it. If it runs to its
//! end, what it printed is legal. A [`InputPlan`] says how each place in the validator chooses. A [`Study`] finds out which places are
//! sizes, `repair`s the plan until the validator's own checks pass, and `grow`s the sizes to their bounds. Each of the
//! [`EXTREMES`] is then that plan in another `flavour`.

mod flavour;
mod grow;
mod hints;
mod plan;
mod repair;
mod shrink;
mod study;
mod trial;

pub use flavour::{EXTREMES, Extreme, PrintedInput};
pub use plan::InputPlan;
pub use shrink::shrink;
pub use study::Study;

/// The `testlib.h` to build a validator against.
pub const STAND_IN: &str = concat!(
    "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n",
    include_str!("../stand-in/run.h"),
    include_str!("../stand-in/pattern.h"),
    include_str!("../stand-in/values.h"),
    include_str!("../stand-in/testlib.h"),
    "#endif\n"
);

/// Raise this when the search changes, so that what an older one found is not reused.
pub const VERSION: &str = "1";

/// A validator that has been built against [`STAND_IN`].
pub trait Backwards {
    /// Runs it with `plan` as its standard input, and returns its standard error. That is empty if it hangs.
    fn run(&mut self, plan: &str) -> anyhow::Result<String>;

    /// Whether the search has had its time, and should make do with what it has found.
    fn is_out_of_time(&self) -> bool;
}
