//! Where the inputs of a search come from: a shape, a generator, or a validator that runs backwards.

use super::sizes::size_at;
use crate::judge::{CaseMaker, InputMaker};
use anyhow::{Context, Result, ensure};
use stars_run::Runner;
use stars_shape::{InputSize, Shape, Style};
use std::path::Path;
use std::{fmt, fs};

/// One input that is yet to be made.
#[derive(Clone, Copy)]
pub enum Request<'a> {
    Shape(&'a Shape, Style),
    Generator(Call<'a>),
    /// No size is to be above `cap`.
    Validator {
        maker: &'a InputMaker,
        seed: u64,
        cap: i64,
    },
}

/// `GENERATOR SEED SIZE`, or `GENERATOR SEED` for a package's generator.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub generator: &'a CaseMaker,
    pub seed: u64,
    pub size: Option<usize>,
}

impl Call<'_> {
    /// `runs` calls with the seeds from this one's on, whose sizes grow from 1 to this one's.
    pub fn series(self, runs: usize) -> impl Fn(usize) -> Self {
        move |number| Self {
            seed: self.seed.wrapping_add(number as u64),
            size: self.size.map(|largest| size_at(number, runs, largest)),
            ..self
        }
    }
}

impl Request<'_> {
    pub fn seed(self) -> u64 {
        match self {
            Self::Shape(_, style) => style.seed,
            Self::Generator(call) => call.seed,
            Self::Validator { seed, .. } => seed,
        }
    }

    /// Whether a package's own generator makes it. Such an input needs no validating.
    pub fn is_trusted(self) -> bool {
        matches!(self, Self::Generator(Call { size: None, .. }))
    }

    /// This request with only its size changed.
    pub fn at_size(self, size: i128) -> Self {
        match self {
            Self::Shape(shape, style) => Self::Shape(shape, style.at_size(size)),
            Self::Validator { maker, seed, .. } => Self::Validator {
                maker,
                seed,
                cap: size as i64,
            },
            Self::Generator(call) => Self::Generator(Call {
                size: call.size.and(Some(size as usize)),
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
            Self::Validator { maker, seed, cap } => {
                let made = maker.make_random(runner, file, seed, cap)?;
                Ok(made
                    .with_context(|| format!("the validator made no input for {self}"))?
                    .size)
            }
            Self::Generator(Call {
                generator,
                seed,
                size,
            }) => {
                let mut args = vec![seed.to_string()];
                args.extend(size.map(|size| size.to_string()));
                let run = generator.generate(runner, &args, file);
                run.with_context(|| format!("the generator failed with {self}"))?;
                let length = fs::metadata(file)?.len();
                ensure!(length > 0, "the generator printed nothing with {self}");
                Ok(size.map(|size| InputSize {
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
            Self::Shape(..) | Self::Validator { .. } => write!(f, "seed {}", self.seed()),
            Self::Generator(call) => match call.size {
                Some(size) => write!(f, "seed {}, size {size}", call.seed),
                None => {
                    let name = call.generator.source.file_name().unwrap_or_default();
                    write!(f, "seed {} of {}", call.seed, name.display())
                }
            },
        }
    }
}
