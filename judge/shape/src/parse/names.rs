//! The names that a shape sets: which can be seen, and which are sizes.

use crate::expression::Slot;
use crate::syntax::{Influence, Name};

/// How an expression may use a name.
#[derive(Clone, Copy, PartialEq)]
pub enum NameUse {
    Integer,
    /// Only as `len(NAME)`. Words and arrays are used so.
    Length,
    /// Not at all. Decimals are not.
    None,
}

#[derive(Default)]
pub struct Names {
    all: Vec<Name>,
    /// For each slot, those that its own bounds use.
    depends_on: Vec<Vec<Slot>>,
    /// The names that an expression can use here.
    visible: Vec<(String, Slot, NameUse)>,
}

impl Names {
    /// The slot that the next name will get.
    pub fn next_slot(&self) -> Slot {
        self.all.len()
    }

    /// Adds a value that no expression can use, until `reveal` gives it a name.
    pub fn add(&mut self, label: &str, depends_on: Vec<Slot>) -> Slot {
        self.all.push(Name {
            label: label.into(),
            role: Influence::Value,
        });
        self.depends_on.push(depends_on);
        self.all.len() - 1
    }

    pub fn reveal(&mut self, name: &str, slot: Slot, usage: NameUse) {
        self.visible.push((name.into(), slot, usage));
    }

    /// Hides the names that have this slot or a later one.
    pub fn hide_from(&mut self, first: Slot) {
        self.visible.retain(|(_, slot, _)| *slot < first);
    }

    pub fn find(&self, name: &str) -> Option<(Slot, NameUse)> {
        let (_, slot, usage) = self.visible.iter().find(|(own, ..)| own == name)?;
        Some((*slot, *usage))
    }

    /// Whether `name` was set at all, perhaps where it cannot be seen from here.
    pub fn was_set(&self, name: &str) -> bool {
        self.all.iter().any(|other| other.label == name)
    }

    /// Gives each of `slots` this role, unless it has a greater one.
    pub fn promote(&mut self, slots: impl IntoIterator<Item = Slot>, role: Influence) {
        for slot in slots {
            if self.all[slot].role < role {
                self.all[slot].role = role;
            }
        }
    }

    pub fn has_count(&self) -> bool {
        self.all.iter().any(|name| name.role == Influence::Count)
    }

    pub fn finish(mut self) -> Vec<Name> {
        // Whatever bounds a size is a size too. A name only uses earlier ones, so one pass backwards finds them all.
        for slot in (0..self.all.len()).rev() {
            self.promote(self.depends_on[slot].clone(), self.all[slot].role);
        }
        self.all
    }
}
