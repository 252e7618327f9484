//! Reading a tracer's record into a tree of calls. The record has a line of JSON for each [`TraceEvent`], with the number of bytes
//! that the program had `printed` by then.

use crate::compare::Place;
use crate::model::Verdict;
use serde::Deserialize;
use stars_base::text::is_continuation;
use std::collections::HashSet;

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum TraceEvent {
    Call {
        function: String,
        arguments: Vec<(String, String)>,
    },
    Return {
        value: Option<String>,
    },
    /// An error has left the call.
    Throw,
    /// The tracer has recorded as many calls as it may.
    Cut,
}

#[derive(Deserialize)]
struct RecordLine {
    #[serde(flatten)]
    event: TraceEvent,
    printed: usize,
}

pub struct Traced {
    pub case: String,
    /// What the case gets without the tracer.
    pub verdict: Verdict,
    pub tree: CallTree,
    /// Whether the tree lacks the end of the run, because that took too long or printed too much.
    pub is_incomplete: bool,
}

#[derive(Debug, Default)]
pub struct CallTree {
    /// The calls and what they printed, in the order in which those began.
    pub rows: Vec<TreeRow>,
    /// The row that shows the failure: the text that is wrong, or the call in which the program ended.
    pub marked: Option<usize>,
    /// How many calls were recorded, if the program went on after those.
    pub cut_after: Option<usize>,
    /// How many calls were deeper than the tree goes.
    pub too_deep: usize,
}

#[derive(Debug)]
pub struct TreeRow {
    /// How many calls it is inside.
    pub depth: usize,
    /// The row of the innermost of those.
    pub parent: Option<usize>,
    pub step: TreeStep,
}

#[derive(Debug)]
pub enum TreeStep {
    Call(TracedCall),
    /// A line of the output with its line end, or a part of one.
    Printed(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TracedCall {
    pub function: String,
    pub arguments: Vec<(String, String)>,
    pub end: CallEnd,
    /// Whether an earlier call had the same arguments and the same result.
    pub is_repeat: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CallEnd {
    Returned(Option<String>),
    Threw,
    Unfinished,
}

/// How the traced case fails.
#[derive(Clone, Copy, PartialEq)]
pub enum TracedFailure {
    /// This place of the output is the first that is wrong.
    Output(Place),
    Crash,
}

impl CallTree {
    /// The tree of `record`, down to `depth` calls. What a deeper call printed of `output` counts for the call that led to it.
    pub fn read(record: &str, output: &[u8], depth: usize, failure: Option<TracedFailure>) -> Self {
        let wrong_byte = match failure {
            Some(TracedFailure::Output(place)) => offset_of(place, output),
            _ => None,
        };
        let mut reader = TreeReader {
            tree: Self::default(),
            output,
            wrong_byte,
            printed: 0,
            unfinished: Vec::new(),
        };
        let mut finished = HashSet::new();
        // The calls that are too deep and have not ended, and the call in which an error arose that has not been caught.
        let (mut hidden, mut thrower, mut calls) = (0, None, 0);
        // A kill may cut the last line short.
        for RecordLine { event, printed } in record
            .lines()
            .map_while(|line| serde_json::from_str(line).ok())
        {
            calls += usize::from(matches!(event, TraceEvent::Call { .. }));
            let end = match event {
                TraceEvent::Cut => {
                    reader.add_printed(printed);
                    reader.tree.cut_after = Some(calls);
                    return reader.tree;
                }
                TraceEvent::Call { .. } if reader.unfinished.len() >= depth => {
                    hidden += 1;
                    reader.tree.too_deep += 1;
                    continue;
                }
                TraceEvent::Call {
                    function,
                    arguments,
                } => {
                    reader.add_printed(printed);
                    let row = reader.add(TreeStep::Call(TracedCall {
                        function,
                        arguments,
                        end: CallEnd::Unfinished,
                        is_repeat: false,
                    }));
                    reader.unfinished.push(row);
                    thrower = None;
                    continue;
                }
                _ if hidden > 0 => {
                    hidden -= 1;
                    continue;
                }
                TraceEvent::Return { value } => CallEnd::Returned(value),
                TraceEvent::Throw => CallEnd::Threw,
            };
            reader.add_printed(printed);
            if let Some(row) = reader.unfinished.pop()
                && let TreeStep::Call(call) = &mut reader.tree.rows[row].step
            {
                thrower = thrower.or(Some(row)).filter(|_| end == CallEnd::Threw);
                call.end = end;
                call.is_repeat = call.is_shown_whole() && !finished.insert(call.clone());
            }
        }
        reader.add_printed(output.len());
        if failure == Some(TracedFailure::Crash) {
            reader.tree.marked = thrower.or(reader.unfinished.last().copied());
        }
        reader.tree
    }
}

impl TracedCall {
    /// Values that are shortened, or are only called `<pointer>`, may differ although they look alike.
    fn is_shown_whole(&self) -> bool {
        self.arguments
            .iter()
            .all(|(_, value)| !value.contains("...") && !value.starts_with('<'))
    }
}

struct TreeReader<'a> {
    tree: CallTree,
    output: &'a [u8],
    wrong_byte: Option<usize>,
    /// How much of the output has its rows.
    printed: usize,
    /// The rows of the calls that have begun and not ended.
    unfinished: Vec<usize>,
}

impl TreeReader<'_> {
    /// Adds a row inside the current call, and returns its number.
    fn add(&mut self, step: TreeStep) -> usize {
        self.tree.rows.push(TreeRow {
            depth: self.unfinished.len(),
            parent: self.unfinished.last().copied(),
            step,
        });
        self.tree.rows.len() - 1
    }

    /// Adds the rows of the output before the byte `end`.
    fn add_printed(&mut self, end: usize) {
        let new = self
            .output
            .get(self.printed..end.min(self.output.len()))
            .unwrap_or_default();
        for piece in new.split_inclusive(|&byte| byte == b'\n') {
            let row = self.add(TreeStep::Printed(piece.into()));
            if self
                .wrong_byte
                .is_some_and(|wrong| (self.printed..self.printed + piece.len()).contains(&wrong))
            {
                self.tree.marked = Some(row);
            }
            self.printed += piece.len();
        }
    }
}

/// The byte of `output` at `place`, or else the last one of that line. `None` if the output ends before that line.
fn offset_of(place: Place, output: &[u8]) -> Option<usize> {
    let mut lines = output.split_inclusive(|&byte| byte == b'\n');
    let start: usize = lines
        .by_ref()
        .take(place.line as usize - 1)
        .map(<[u8]>::len)
        .sum();
    let line = lines.next()?;
    let mut characters = (0..line.len()).filter(|&at| !is_continuation(line[at]));
    Some(
        start
            + characters
                .nth(place.column as usize - 1)
                .unwrap_or(line.len() - 1),
    )
}
