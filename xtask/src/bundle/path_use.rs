//! The paths that a module's text has in it.

/// A module's number in its tree.
pub type ModuleId = usize;

/// What the last name in a path can be. A variable is never a module of its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A module, or a type that has more of the path in it.
    Parent,
    Item,
    Macro,
    Any,
}

impl NameKind {
    pub fn may_be_module(self) -> bool {
        matches!(self, Self::Parent | Self::Any)
    }
}

#[derive(Clone)]
pub struct PathUse {
    pub path: Vec<String>,
    pub kind: NameKind,
    pub at: usize,
}

/// One leaf of a `use` tree.
pub struct Import {
    pub module: ModuleId,
    pub path: Vec<String>,
    /// The name that it brings in; `None` for a glob.
    pub name: Option<String>,
    /// A `pub use` in the library, which reaches nothing unless it is used.
    pub is_reexport: bool,
}
