//! What the crates of the judge share. Nothing here knows a problem, a program or a verdict.

pub mod interrupt;
pub mod scratch;
pub mod text;
pub mod units;
