//! Where the inputs of a search come from: a shape, or the user's generator.

use super::sizes::size_at;
use crate::judge::CaseMaker;
use crate::model::InputSize;
use crate::run::Runner;
use crate::shape::{Shape, Style};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::{fmt, fs};

/// One input that is yet to be made.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    Shape(&'a Shape, Style),
    Generator(Call<'a>),
}

/// `GENERATOR SEED SIZE`
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub generator: &'a CaseMaker,
    pub seed: u64,
    pub size: usize,
}

impl Call<'_> {
    /// `runs` calls with the seeds from this one's on, whose sizes grow from 1 to this one's.
    pub fn series(self, runs: usize) -> impl Fn(usize) -> Self {
        move |number| Self {
            seed: self.seed.wrapping_add(number as u64),
            size: size_at(number, runs, self.size),
            ..self
        }
    }
}

impl Request<'_> {
    pub fn seed(self) -> u64 {
        match self {
            Self::Shape(_, style) => style.seed,
            Self::Generator(call) => call.seed,
        }
    }

    /// This request with only its size changed.
    pub fn at_size(self, size: i128) -> Self {
        match self {
            Self::Shape(shape, style) => Self::Shape(shape, style.at_size(size)),
            Self::Generator(call) => Self::Generator(Call {
                size: size as usize,
                ..call
            }),
        }
    }

    /// Makes the input in `file`, and returns its size if it has one.
    pub fn write(self, runner: &mut Runner, file: &Path) -> Result<Option<InputSize>> {
        match self {
            Self::Shape(shape, style) => {
                let input = shape.generate(style)?;
                fs::write(file, input.text).context("cannot store an input")?;
                Ok(input.size)
            }
            Self::Generator(Call {
                generator,
                seed,
                size,
            }) => {
                let run = generator.generate(runner, &[seed.to_string(), size.to_string()], file);
                run.with_context(|| format!("the generator failed with {self}"))?;
                let length = fs::metadata(file)?.len();
                ensure!(length > 0, "the generator printed nothing with {self}");
                Ok(Some(InputSize {
                    name: "size".into(),
                    value: size as i128,
                }))
            }
        }
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(_, style) => write!(f, "seed {}", style.seed),
            Self::Generator(call) => write!(f, "seed {}, size {}", call.seed, call.size),
        }
    }
}
