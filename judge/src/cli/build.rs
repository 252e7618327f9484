//! The flags that say how a solution is built.

use crate::build::{Builder, Flavour};
use crate::language::Language;
use crate::site::Site;
use anyhow::Result;

#[derive(clap::Args, Debug)]
#[command(about = None, long_about = None)]
pub struct BuildArgs {
    /// The source's language, such as pypy or c++ [default: by its extension]
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// The online judge whose rules to follow: its comparison, extra time, standards and macros [default: problem.toml's, or boj]
    #[arg(long, value_name = "NAME")]
    pub site: Option<Site>,
    /// Build with sanitizers and checks, relax the limits, and show standard error
    #[arg(long)]
    pub debug: bool,
}

impl BuildArgs {
    /// `builder` with the language and the flavour that the flags ask for. The site is part of the problem's rules.
    pub fn apply<'a>(&self, mut builder: Builder<'a>) -> Result<Builder<'a>> {
        builder.language = self.language.as_deref().map(Language::named).transpose()?;
        if self.debug {
            builder.flavour = Flavour::Debug;
        }
        Ok(builder)
    }
}
