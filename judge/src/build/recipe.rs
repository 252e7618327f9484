//! What, besides its language, decides how a source is built.

use super::Containment;
use crate::language::Language;
use crate::site::Site;
use crate::store::cache::Checks;
use stars_base::units::MB;
use std::ffi::OsString;

/// The memory limit that sizes a heap for a program that is no solution.
const AMPLE_MEMORY: u64 = 1024 * MB;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub flavour: Flavour,
    /// The only standard to try, in place of the site's or the language's own.
    pub standard: Option<String>,
    /// The standard to try before the site's or the language's own.
    pub first_standard: Option<&'static str>,
    pub site: Site,
    /// The site whose macros are defined.
    pub macros_of: Site,
    /// The size of the stack in bytes, for Windows and macOS, where the linker sets it. `None` gives enough for the
    /// default memory limit.
    pub stack: Option<u64>,
    /// A solution's memory limit in bytes, with its language's allowance.
    pub memory: Option<u64>,
    /// Added to the compiler's command.
    pub more_flags: Vec<OsString>,
    /// Whether the folders of the user's headers are kept from the compiler.
    pub is_alone: bool,
    pub containment: Option<Containment>,
}

/// What a build is for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flavour {
    /// For a verdict: built as the online judge builds it.
    #[default]
    Judge,
    /// For `--debug`: with run-time checks, and with `LOCAL` defined in place of the site's macros.
    Debug,
    /// For finding out why a judged program crashed: with run-time checks, and with the site's macros.
    Trace,
    /// For `stress`: like `Trace`, but with only the checks that are fast enough for large inputs.
    Search,
}

impl Recipe {
    pub fn has_checks(&self) -> bool {
        self.flavour != Flavour::Judge
    }

    pub fn checks(&self) -> Checks {
        match self.flavour {
            Flavour::Judge => Checks::None,
            Flavour::Search => Checks::Quick,
            Flavour::Debug | Flavour::Trace => Checks::All,
        }
    }

    /// The flags that add its run-time checks.
    pub fn check_flags(&self, language: &Language) -> Vec<String> {
        match self.checks() {
            Checks::None => Vec::new(),
            // These come last, since they may turn a sanitizer's check off.
            Checks::Quick if !language.quick_debug.is_empty() => {
                [&language.sanitizers[..], &language.quick_debug].concat()
            }
            Checks::Quick | Checks::All => [&language.debug[..], &language.sanitizers].concat(),
        }
    }

    /// The standards to try, in order. There is always at least one.
    pub fn standards(&self, language: &Language) -> Vec<String> {
        let mut standards = match (&self.standard, self.site.standards(&language.name)) {
            (Some(only), _) => vec![only.as_str()],
            (None, []) => language.standards(),
            (None, sites) => sites.into(),
        };
        if let (Some(first), None) = (self.first_standard, &self.standard) {
            standards.retain(|other| *other != first);
            standards.insert(0, first);
        }
        standards.into_iter().map(Into::into).collect()
    }

    /// The values of `{heap}`.
    pub fn heap_flags(&self) -> Vec<OsString> {
        let flags = self.site.java_flags(self.memory.unwrap_or(AMPLE_MEMORY));
        flags.into_iter().map(Into::into).collect()
    }

    pub fn macros(&self) -> &'static [&'static str] {
        match self.flavour {
            Flavour::Debug => &["LOCAL"],
            Flavour::Judge | Flavour::Trace | Flavour::Search => self.macros_of.facts().macros,
        }
    }
}
