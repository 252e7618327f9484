//! Cases whose input or answer is yet to be made by a package's programs.

use std::ffi::OsString;
use std::path::PathBuf;

/// A case as its package describes it. The judge makes its files in the cache.
#[derive(Clone, Debug)]
pub struct Planned {
    pub name: String,
    pub input: Input,
    /// The file with its expected output. Without one, the package's reference makes that.
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf),
    /// The problem has no input.
    Empty,
    Generated(GeneratorCommand, Output),
}

/// One run of a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratorCommand {
    pub generator: PathBuf,
    pub args: Vec<String>,
}

/// Where a generator leaves an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Printed,
    /// It prints a random input, which is only a case if no earlier one is the same.
    Random,
    /// It writes several inputs as files, and this one has this name.
    File(String),
}

impl Planned {
    pub fn call(&self) -> Option<&GeneratorCommand> {
        match &self.input {
            Input::Generated(call, _) => Some(call),
            Input::File(_) | Input::Empty => None,
        }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.input, Input::Generated(_, Output::Random))
    }

    /// The files that it has in the package already.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let input = match &self.input {
            Input::File(file) => Some(file),
            Input::Empty | Input::Generated(..) => None,
        };
        input.into_iter().chain(&self.answer)
    }
}

impl GeneratorCommand {
    /// The generator's path, and then its arguments.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = vec![self.generator.clone().into()];
        words.extend(self.args.iter().map(Into::into));
        words
    }
}
