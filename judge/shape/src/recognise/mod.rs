//! Checking that an input fits a shape.

mod graph;
mod line;
mod reading;

pub use reading::{ReadPart, Reading, Round, Skeleton, Token};

use super::Shape;
use super::error::DeadEnd;
use super::expression::Span;
use super::syntax::{Comparable, Form, Key, Part, Repetition};
use line::{Expected, LineReader};
use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Where an input stops fitting its shape.
#[derive(Debug)]
pub struct Misfit {
    /// Counted from 1.
    pub line: usize,
    expected: String,
    found: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, but found {}", self.expected, self.found)
    }
}

impl Shape {
    /// Takes `text` apart. Lines end in `\n`. Spaces round a value, and empty lines at the end, do not matter.
    pub fn recognise(&self, text: String) -> Result<Reading<'_>, Misfit> {
        self.read(text, true)
    }

    /// Like `recognise`, but it forgets each value once that is checked, and so takes little memory.
    pub fn skeleton(&self, text: String) -> Result<Skeleton<'_>, Misfit> {
        self.read(text, false).map(Skeleton)
    }

    fn read(&self, text: String, keeps_values: bool) -> Result<Reading<'_>, Misfit> {
        let mut recogniser = Recogniser {
            keeps_values,
            shape: self,
            text: &text,
            at: 0,
            values: vec![0; self.names.len()],
            tokens: Vec::new(),
        };
        match recogniser.whole(&self.parts) {
            Ok(parts) => Ok(Reading {
                tokens: recogniser.tokens,
                parts,
                text,
            }),
            Err(expected) => Err(misfit(&text, expected)),
        }
    }
}

fn misfit(text: &str, Expected { at, what }: Expected) -> Misfit {
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let rest = line.get(at - line_start..).unwrap_or_default().trim_ascii();
    let found = if text[line_start..].trim_ascii().is_empty() {
        "the end of the input".into()
    } else if line.trim_ascii().is_empty() {
        "an empty line".into()
    } else if rest.is_empty() {
        format!("the line {}", quoted(line.trim_ascii()))
    } else {
        quoted(rest)
    };
    Misfit {
        line: 1 + text[..at].matches('\n').count(),
        expected: what,
        found,
    }
}

fn quoted(text: &str) -> String {
    let more = if text.chars().nth(40).is_some() {
        "..."
    } else {
        ""
    };
    format!("\"{text:.40}{more}\"")
}

struct Recogniser<'t, 'a> {
    shape: &'a Shape,
    text: &'t str,
    /// The start of the next line.
    at: usize,
    /// The current value of each name, by its slot.
    values: Vec<i128>,
    tokens: Vec<Token<'a>>,
    /// Whether `tokens` keeps those of arrays and of finished rounds.
    keeps_values: bool,
}

/// What the earlier rounds of a repetition had for `distinct` and `sorted`.
#[derive(Default)]
struct EarlierRounds {
    /// A hash of each combination, with the place of its `distinct` in the shape. It is too long for two to collide.
    seen: HashSet<[u64; 2]>,
    last_sorted: Vec<Comparable>,
}

impl<'a> Recogniser<'_, 'a> {
    /// Reads `parts`, after which the input must end.
    fn whole(&mut self, parts: &'a [Part]) -> Result<Vec<ReadPart>, Expected> {
        let read = self.parts(parts, &mut EarlierRounds::default())?;
        let rest = self.text[self.at..].trim_ascii_start();
        if !rest.is_empty() {
            return Err(Expected {
                at: self.text.len() - rest.len(),
                what: "the end of the input".into(),
            });
        }
        Ok(read)
    }

    fn parts(
        &mut self,
        parts: &'a [Part],
        keys: &mut EarlierRounds,
    ) -> Result<Vec<ReadPart>, Expected> {
        let mut read = Vec::with_capacity(parts.len());
        for (place, part) in parts.iter().enumerate() {
            read.push(match part {
                Part::Line(forms) => self.line(forms, keys)?,
                Part::Repetition(repetition) => self.repetition(repetition, &parts[place + 1..])?,
            });
        }
        Ok(read)
    }

    fn line_end(&self) -> usize {
        let length = self.text[self.at..].find('\n');
        length.map_or(self.text.len(), |length| self.at + length)
    }

    /// Reads a line in the first of `forms` that fits. If none does, those that got furthest say what was expected.
    fn line(&mut self, forms: &'a [Form], keys: &mut EarlierRounds) -> Result<ReadPart, Expected> {
        let end = self.line_end();
        let first_token = self.tokens.len();
        let mut furthest = Expected {
            at: self.at,
            what: String::new(),
        };
        for (place, form) in forms.iter().enumerate() {
            let mut reader = LineReader {
                shape: self.shape,
                text: &self.text[..end],
                at: self.at,
                values: &mut self.values,
                tokens: &mut self.tokens,
                keeps_arrays: self.keeps_values || form.has_keys(),
            };
            let fields = reader.read(form);
            let expected = match fields.and_then(|fields| self.add_keys(form, fields, keys)) {
                Ok(fields) => {
                    self.at = self.text.len().min(end + 1);
                    return Ok(ReadPart::Line {
                        form: place,
                        fields,
                    });
                }
                Err(expected) => expected,
            };
            self.tokens.truncate(first_token);
            if furthest.what.is_empty() || expected.at > furthest.at {
                furthest = expected;
            } else if expected.at == furthest.at {
                furthest.what += &format!(" or {}", expected.what);
            }
        }
        Err(furthest)
    }

    /// Checks a line's `distinct` and `sorted`, given the tokens of its `fields`, which it hands back.
    fn add_keys(
        &self,
        form: &Form,
        fields: Vec<Range<usize>>,
        keys: &mut EarlierRounds,
    ) -> Result<Vec<Range<usize>>, Expected> {
        if !form.has_keys() {
            return Ok(fields);
        }
        let mut values = Vec::new();
        for (field, tokens) in form.fields.iter().zip(&fields) {
            let tokens = &self.tokens[tokens.clone()];
            let texts = tokens.iter().map(|token| &self.text[token.text.clone()]);
            let number = tokens.first().map_or(0, |token| token.number);
            values.push(field.comparable(number, Vec::from_iter(texts).join(" ").trim_ascii()));
        }
        let expected = |what: &str| Expected {
            at: self.line_end(),
            what: what.into(),
        };
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let hash = |key: &Key| [0, 1].map(|half| hasher.hash_one((half, key.at, key.of(&values))));
        let own = Vec::from_iter(form.distinct.iter().map(hash));
        if own.iter().any(|key| keys.seen.contains(key)) {
            return Err(expected(
                "values that no earlier round has, since they are distinct",
            ));
        }
        if let Some(key) = &form.sorted {
            if key.of(&values) < keys.last_sorted {
                return Err(expected(
                    "values that are not below the last round's, since they are sorted",
                ));
            }
            keys.last_sorted = key.of(&values);
        }
        keys.seen.extend(own);
        Ok(fields)
    }

    /// Reads a repetition, which the parts `after` follow.
    fn repetition(
        &mut self,
        repetition: &'a Repetition,
        after: &'a [Part],
    ) -> Result<ReadPart, Expected> {
        let counts = repetition.count.lengths(&self.values, 0);
        let counts = counts.map_err(|dead_end| self.impossible(dead_end))?;
        let count_token = repetition.count.is_range().then_some(self.tokens.len());
        if count_token.is_some() {
            self.tokens.push(Token {
                field: None,
                number: 0,
                span: counts,
                text: self.at..self.at,
            });
        }
        let (mut rounds, mut starts) = (Vec::new(), Vec::new());
        let graph = repetition
            .graph
            .as_ref()
            .filter(|graph| graph.has_promises());
        let (mut edges, mut edge_places) = (Vec::new(), Vec::new());
        let mut keys = EarlierRounds::default();
        let mut totals = vec![Some(0i128); repetition.sums.len()];
        while !self.is_over(repetition, starts.len() as i128, counts, after)? {
            let first_token = self.tokens.len();
            starts.push(self.at);
            let parts = self.parts(&repetition.parts, &mut keys)?;
            let round = Round {
                tokens: first_token..self.tokens.len(),
                parts,
            };
            if let Some(ends) = graph.and_then(|graph| round.edge(graph, &self.tokens)) {
                edges.push(ends.map(|end| self.tokens[end].number));
                edge_places.push(self.tokens[ends[0]].text.start);
            }
            if self.keeps_values {
                rounds.push(round);
            } else {
                self.tokens.truncate(first_token);
            }
            for (total, sum) in totals.iter_mut().zip(&repetition.sums) {
                let both = total.zip(sum.term.value(&self.values));
                *total = both.and_then(|(total, term)| total.checked_add(term));
            }
        }
        if let Some(token) = count_token {
            self.tokens[token].number = starts.len() as i128;
        }
        for (total, sum) in totals.into_iter().zip(&repetition.sums) {
            let limit = sum.limit.span(&self.values);
            let limit = limit.map_err(|dead_end| self.impossible(dead_end))?;
            if total.is_none_or(|total| total > limit.most) {
                return Err(Expected {
                    at: starts.last().copied().unwrap_or(self.at),
                    what: format!("{} over the rounds up to this one", sum.text),
                });
            }
        }
        if let Some(graph) = graph.filter(|graph| graph.is_connected || !starts.is_empty()) {
            let vertices = graph
                .vertices
                .span(&self.values)
                .map_err(|dead_end| self.impossible(dead_end))?;
            if let Some((place, what)) = graph::broken_promise(graph, vertices, &edges) {
                return Err(Expected {
                    at: edge_places.get(place).copied().unwrap_or(self.at),
                    what: what.into(),
                });
            }
        }
        starts.push(self.at);
        Ok(ReadPart::Rounds {
            starts,
            count: count_token,
            rounds,
        })
    }

    /// Whether a repetition ends here, after `done` rounds of the `counts` that it may have.
    fn is_over(
        &mut self,
        repetition: &Repetition,
        done: i128,
        counts: Span,
        after: &'a [Part],
    ) -> Result<bool, Expected> {
        if repetition.ends_at(&self.text[self.at..self.line_end()]) && done < counts.least {
            return Err(Expected {
                at: self.at,
                what: format!("another round, since there are at least {}", counts.least),
            });
        }
        // A few empty lines may be missing at the end. Without this limit, billions of them would be waited for.
        if done > self.text.len() as i128 + 1000 {
            return Err(Expected {
                at: self.at,
                what: format!("{} rounds", counts.least),
            });
        }
        if done < counts.least || done == counts.most {
            return Ok(done == counts.most);
        }
        if repetition.end.is_some() {
            return Ok(repetition.ends_at(&self.text[self.at..self.line_end()]));
        }
        // Only an outermost repetition can lack an end. It stops where the rest of the shape takes the rest of the input.
        let at = self.at;
        let token_count = self.tokens.len();
        let does_rest_fit = self.whole(after).is_ok();
        self.at = at;
        self.tokens.truncate(token_count);
        Ok(does_rest_fit)
    }

    fn impossible(&self, dead_end: DeadEnd) -> Expected {
        Expected::impossible(self.at, dead_end)
    }
}
