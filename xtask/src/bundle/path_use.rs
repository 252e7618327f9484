//! The paths that appear in a module's text, such as `grid::Grid::new`, and its imports.

/// A module's index in `Tree::modules`.
pub type ModuleId = usize;

/// What the last name in a path can refer to, judging by the tokens after it.
/// This keeps a variable called `grid` from being taken for the module `grid`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A module or a type, as `grid` is in `grid::Grid`.
    Parent,
    /// A type or a value, but not a module.
    Item,
    /// A macro, as `grid` is in `grid!()`.
    Macro,
    /// Any of the other kinds, as `grid` is in `use crate::grid;`.
    Any,
}

impl NameKind {
    pub fn may_be_module(self) -> bool {
        matches!(self, Self::Parent | Self::Any)
    }
}

/// One appearance of a path in a module's text.
#[derive(Clone)]
pub struct PathUse {
    pub path: Vec<String>,
    pub kind: NameKind,
    /// The byte of the file at which the path starts.
    pub at: usize,
}

/// One name or glob that a `use` brings in. `use a::{b, c::*};` has two.
pub struct Import {
    pub module: ModuleId,
    pub path: Vec<String>,
    /// The name that is brought into scope, or `None` for a glob.
    pub name: Option<String>,
    /// Whether this is a `pub use` in the library. Its target is bundled only if some path goes through it.
    pub is_reexport: bool,
}
