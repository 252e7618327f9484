//! The connected parts of a graph, as a disjoint-set forest.

use std::collections::HashMap;

/// Maps a vertex to its parent. A vertex that is missing is the root of its own part.
#[derive(Default)]
pub struct Components(HashMap<i128, i128>);

impl Components {
    pub fn root(&mut self, mut vertex: i128) -> i128 {
        while let Some(&parent) = self.0.get(&vertex) {
            // Skipping a generation keeps later searches short.
            let grandparent = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(vertex, grandparent);
            vertex = grandparent;
        }
        vertex
    }

    /// Joins the parts of two vertices. Returns false if they were one part already.
    pub fn join(&mut self, a: i128, b: i128) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
        a != b
    }

    /// How many joins there were. A graph is connected when that is one less than its vertices.
    pub fn joins(&self) -> i128 {
        self.0.len() as i128
    }
}
