//! What, besides its language, decides how a source is built.

use crate::language::Language;
use crate::site::Site;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub flavour: Flavour,
    /// The only one to try, in place of the site's or the language's own.
    pub standard: Option<String>,
    pub site: Site,
    /// The bytes of stack, where the linker sets them. `None` is enough for the default memory limit.
    pub stack: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flavour {
    /// As the online judge builds it.
    #[default]
    Judge,
    /// With checks, and as the user's own machine would see it.
    Debug,
    /// With checks, but otherwise the program that was judged, to find out why that crashed.
    Trace,
}

impl Recipe {
    pub fn has_checks(&self) -> bool {
        self.flavour != Flavour::Judge
    }

    /// In the order that they are tried. There is always at least one.
    pub fn standards(&self, language: &Language) -> Vec<String> {
        let standards = match (&self.standard, self.site.standards(&language.name)) {
            (Some(only), _) => vec![only.as_str()],
            (None, []) => language.standards(),
            (None, sites) => sites.into(),
        };
        standards.into_iter().map(Into::into).collect()
    }

    pub fn macros(&self) -> &'static [&'static str] {
        match self.flavour {
            Flavour::Debug => &["LOCAL"],
            Flavour::Judge | Flavour::Trace => self.site.facts().macros,
        }
    }
}
