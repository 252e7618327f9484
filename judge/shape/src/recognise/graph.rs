//! Checking what a graph promises.

use crate::components::Components;
use crate::expression::Span;
use crate::syntax::Graph;
use std::collections::{HashMap, HashSet};

/// The first promise that `edges` break: the place of the edge that shows it, and what was expected there. Where the
/// graph as a whole breaks it, that is the last edge.
pub fn broken_promise(
    graph: &Graph,
    vertices: Span,
    edges: &[[i128; 2]],
) -> Option<(usize, &'static str)> {
    let mut components = Components::default();
    let mut pairs = HashSet::new();
    for (place, &[a, b]) in edges.iter().enumerate() {
        if graph.is_connected && !components.join(a, b) && graph.is_tree {
            return Some((
                place,
                "an edge that closes no cycle, since the graph is a tree",
            ));
        }
        if graph.is_simple && !graph.is_tree && (a == b || !pairs.insert([a.min(b), a.max(b)])) {
            return Some((
                place,
                "a new pair of different vertices, since the graph is simple",
            ));
        }
    }
    let last = edges.len().saturating_sub(1);
    if graph.is_connected && components.joins() != vertices.count() - 1 {
        return Some((last, "the edges up to here to connect all the vertices"));
    }
    if graph.is_acyclic && has_directed_cycle(edges) {
        return Some((last, "no directed cycle in the edges up to here"));
    }
    None
}

/// Removes the vertices that no edge leads to, again and again. Only a cycle is never reached that way.
fn has_directed_cycle(edges: &[[i128; 2]]) -> bool {
    let mut targets: HashMap<i128, Vec<i128>> = HashMap::new();
    let mut incoming: HashMap<i128, usize> = HashMap::new();
    for &[from, to] in edges {
        targets.entry(from).or_default().push(to);
        *incoming.entry(to).or_default() += 1;
    }
    let mut free = Vec::from_iter(targets.keys().copied());
    free.retain(|vertex| !incoming.contains_key(vertex));
    while let Some(vertex) = free.pop() {
        for target in targets.remove(&vertex).unwrap_or_default() {
            let count = incoming.entry(target).or_default();
            *count -= 1;
            if *count == 0 {
                free.push(target);
            }
        }
    }
    !targets.is_empty()
}
