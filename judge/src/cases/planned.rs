//! Cases whose input or answer is yet to be made by a package's programs.

use std::ffi::OsString;
use std::path::PathBuf;

/// Where a planned case gets its input. The judge makes the files that it lacks in the cache.
#[derive(Debug)]
pub enum Plan {
    /// The package has the input, and only the answer is to be made.
    File(PathBuf),
    /// The problem has no input.
    Empty,
    Generated(GeneratorCommand, GeneratorOutput),
    /// The validator, run backwards, makes the one of `stars_extreme::EXTREMES` with this number.
    Extreme(usize),
}

/// One run of a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratorCommand {
    pub generator: PathBuf,
    pub args: Vec<String>,
}

/// Where a generator leaves an input.
#[derive(Clone, Debug, PartialEq)]
pub enum GeneratorOutput {
    Printed,
    /// It prints a random input, which is only a case if no earlier one is the same.
    Random,
    /// It writes several inputs as files, and this one has this name.
    File(String),
}

impl GeneratorCommand {
    /// The generator's path, and then its arguments.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = vec![self.generator.clone().into()];
        words.extend(self.args.iter().map(Into::into));
        words
    }
}
