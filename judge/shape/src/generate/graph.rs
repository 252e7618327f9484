//! Making the edges of a graph.

use super::dice::{Deck, Dice};
use super::style::{Edges, Values};
use crate::error::DeadEnd;
use crate::expression::Span;
use crate::syntax::Graph;
use std::collections::{HashMap, HashSet};

/// Fails unless `graph` can have `count` edges between these `vertices`.
pub fn ensure_possible(graph: &Graph, vertices: Span, count: i128) -> Result<(), DeadEnd> {
    let size = vertices.count();
    let why = if graph.is_tree && count != size - 1 {
        "a tree has one edge fewer than vertices, as in n-1 times tree(1..n)"
    } else if graph.is_connected && count < size - 1 {
        "there are too few edges to connect the vertices"
    } else if graph.is_simple && count > pairs(size) {
        "there are more edges than pairs of vertices"
    } else if graph.is_acyclic && size == 1 && count > 0 {
        "an edge from the only vertex to itself is a cycle"
    } else {
        return Ok(());
    };
    Err(DeadEnd { at: graph.at, why })
}

/// The `count` edges of a graph that `ensure_possible` has passed.
pub fn edges(
    graph: &Graph,
    vertices: Span,
    count: i128,
    style: Edges,
    dice: &mut Dice,
) -> Vec<[i128; 2]> {
    // Vertices are counted from 0 here. Each edge leads to a later vertex, so there is no directed cycle yet.
    let size = vertices.count();
    let mut edges = Vec::new();
    if graph.is_connected || style != Edges::Random {
        for vertex in 1..size.min(count + 1) {
            let parent = match style {
                Edges::Random => dice.below(vertex),
                Edges::Path | Edges::Chain => vertex - 1,
                Edges::Star => 0,
            };
            edges.push([parent, vertex]);
        }
    }
    if style == Edges::Chain && size > 1 {
        // A graph that need not be simple has the path again and again.
        let gaps = (2..).map(|gap| if graph.is_simple { gap } else { 1 });
        let short = gaps.flat_map(|gap| (0..size - gap).map(move |from| [from, from + gap]));
        edges.extend(short.take(count as usize - edges.len()));
    }
    let mut unused = Deck::new(Span {
        least: 0,
        most: pairs(size) - 1,
    });
    let is_complete = edges.len() as i128 == count;
    let in_tree: HashSet<_> = edges.iter().copied().filter(|_| !is_complete).collect();
    while (edges.len() as i128) < count {
        let edge = if graph.is_simple {
            unused.deal(dice, Values::Random).map(pair)
        } else if graph.is_acyclic {
            Some(pair(dice.below(pairs(size))))
        } else {
            Some([dice.below(size), dice.below(size)])
        };
        edges.extend(edge.filter(|edge| !graph.is_simple || !in_tree.contains(edge)));
    }
    if style == Edges::Random {
        scramble(&mut edges, graph, size, dice);
    }
    for vertex in edges.as_flattened_mut() {
        *vertex += vertices.least;
    }
    edges
}

/// Hides the order in which the edges were made: renames the vertices, shuffles the edges and turns some round.
fn scramble(edges: &mut [[i128; 2]], graph: &Graph, size: i128, dice: &mut Dice) {
    let mut unused = Deck::new(Span {
        least: 0,
        most: size - 1,
    });
    let mut names = HashMap::new();
    for vertex in edges.as_flattened_mut() {
        let name = names.entry(*vertex);
        *vertex = *name.or_insert_with(|| unused.deal(dice, Values::Random).unwrap_or_default());
    }
    dice.shuffle(edges);
    if !graph.is_acyclic {
        edges.iter_mut().for_each(|edge| dice.shuffle(edge));
    }
}

/// How many pairs `size` vertices make. With over 1e18 vertices, only the pairs of the first 1e18 count.
fn pairs(size: i128) -> i128 {
    let size = size.min(10i128.pow(18));
    size * (size - 1) / 2
}

/// The pair with this `number`, in the order 0-1, 0-2, 1-2, 0-3 and so on.
fn pair(number: i128) -> [i128; 2] {
    let later = ((8 * number + 1).isqrt() + 1) / 2;
    [number - pairs(later), later]
}
