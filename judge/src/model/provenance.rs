//! Where a setting came from.

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// The command line.
    Flags,
    /// The user's own file of settings, such as `problem.toml`.
    Settings(PathBuf),
    /// A package's file of settings. `format` is a name for people, such as "Polygon".
    Package { file: PathBuf, format: &'static str },
    /// Nothing set it, so it is the site's or the judge's own.
    #[default]
    Default,
}

impl Origin {
    pub fn is_package(&self) -> bool {
        matches!(self, Self::Package { .. })
    }
}

/// A setting's value, and where it came from.
#[derive(Clone, Debug)]
pub struct Sourced<T> {
    pub value: T,
    pub from: Origin,
}

impl<T> Sourced<T> {
    /// A value that nothing has set.
    pub fn default(value: T) -> Self {
        Self {
            value,
            from: Origin::Default,
        }
    }
}
