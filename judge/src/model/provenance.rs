//! Which of a run's rules came from a package.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Taken {
    pub file: PathBuf,
    pub format: Format,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    KattisLegacy,
    Kattis,
    Polygon,
}

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Cases,
    Time,
    Memory,
    Output,
    Comparison,
    Checker,
    Interactor,
    Files,
}
