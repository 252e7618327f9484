//! What, besides its language, decides how a source is built.

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub flavour: Flavour,
    /// The only one to try, in place of the language's own.
    pub standard: Option<String>,
    /// What the online judge defines.
    pub macros: &'static [&'static str],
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

    pub fn macros(&self) -> &'static [&'static str] {
        match self.flavour {
            Flavour::Debug => &["LOCAL"],
            Flavour::Judge | Flavour::Trace => self.macros,
        }
    }
}
