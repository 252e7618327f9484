//! Parsing a shape: its lines and its repetitions.

mod expressions;
mod form;
mod names;
mod scanner;
mod values;

use super::expression::{Bounds, Slot};
use super::syntax::{Form, Graph, Influence, Kind, Part, Repetition, Sum};
use super::{Shape, ShapeError};
use names::Names;
use scanner::{Parsed, Scanner};

/// Repetitions may nest this deep.
const DEEPEST: usize = 16;

impl Shape {
    pub fn parse(text: &str) -> Result<Self, ShapeError> {
        let mut parser = ShapeParser {
            scanner: Scanner::new(text),
            names: Names::default(),
            open: Vec::new(),
        };
        let mut parts = parser.parts()?;
        if !parser.scanner.rest().is_empty() {
            return Err(parser.scanner.error("this } closes nothing"));
        }
        parser.find_ends(&mut parts, true)?;
        if !parser.names.has_count() {
            // The input is as long whatever it holds, but the work usually grows with its first integer.
            parser
                .names
                .promote(first_integer(&parts), Influence::Count);
        }
        Ok(Self {
            text: text.into(),
            parts,
            names: parser.names.finish(),
        })
    }
}

struct ShapeParser<'t> {
    scanner: Scanner<'t>,
    names: Names,
    /// The repetitions that are being read, from the outermost to the innermost.
    open: Vec<RoundRules>,
}

/// What the lines of a repetition have said about all its rounds.
struct RoundRules {
    /// The names from this one on are set anew in each round.
    first_slot: Slot,
    is_sorted: bool,
    graph: Option<Graph>,
}

impl RoundRules {
    /// Whether `bounds` are the same in every round.
    fn is_fixed(&self, bounds: &Bounds) -> bool {
        bounds.slots().iter().all(|slot| *slot < self.first_slot)
    }
}

impl ShapeParser<'_> {
    /// Reads up to a `}` or the end of the text.
    fn parts(&mut self) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        loop {
            self.scanner.take_while(|c| c.is_whitespace() || c == ';');
            let rest = self.scanner.rest();
            if !parts.is_empty() && (rest.is_empty() || rest.starts_with('}')) {
                return Ok(parts);
            }
            parts.push(self.part()?);
            self.scanner.skip_spaces();
            if !self.scanner.is_at_line_end() {
                return Err(self.scanner.error("expected a ; here"));
            }
        }
    }

    fn part(&mut self) -> Parsed<Part> {
        if self.is_at_repetition() {
            Ok(Part::Repetition(self.repetition()?.into()))
        } else {
            self.line().map(Part::Line)
        }
    }

    /// Whether `times` follows the next word.
    fn is_at_repetition(&self) -> bool {
        let mut ahead = self.scanner;
        let mut depth = 0;
        ahead.take_while(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            !";\n\"'".contains(c) && (depth > 0 || !c.is_whitespace())
        });
        ahead.take_keyword("times")
    }

    fn line(&mut self) -> Parsed<Vec<Form>> {
        let first_slot = self.names.next_slot();
        let mut forms = vec![self.form()?];
        while self.scanner.take("|") {
            self.names.hide_from(first_slot);
            forms.push(self.form()?);
            self.names.hide_from(first_slot);
        }
        // A graph needs an edge in every round, and here some rounds may take another form.
        let is_on_line = |graph: &mut Graph| forms.len() > 1 && graph.ends[0] >= first_slot;
        if let Some(rounds) = self.open.last_mut()
            && let Some(graph) = rounds.graph.take_if(is_on_line)
            && graph.has_promises()
        {
            let message =
                "a graph needs an edge in every round, so it cannot be on one side of a |";
            return Err(self.scanner.error_at(graph.at, message));
        }
        Ok(forms)
    }

    fn form(&mut self) -> Parsed<Form> {
        form::form(&mut self.scanner, &mut self.names, self.open.last_mut())
    }

    fn repetition(&mut self) -> Parsed<Repetition> {
        if self.open.len() == DEEPEST {
            let message = format!("this nests too deep: {DEEPEST} repetitions are the most");
            return Err(self.scanner.error(message));
        }
        let count = expressions::bounds(&mut self.scanner, &self.names, false)?;
        if !self.scanner.take_keyword("times") {
            return Err(self.scanner.error("expected times here"));
        }
        let count_slot = self.names.add("rounds", Vec::new());
        self.names.promote(count.slots(), Influence::Count);
        if count.is_range() {
            self.names.promote([count_slot], Influence::Count);
        }
        self.open.push(RoundRules {
            first_slot: count_slot,
            is_sorted: false,
            graph: None,
        });
        self.scanner.skip_spaces();
        let brace = self.scanner.at;
        let mut sums = Vec::new();
        let mut parts = if self.scanner.take("{") {
            let parts = self.parts()?;
            if !self.scanner.take("}") {
                return Err(self.scanner.error_at(brace, "this { is not closed"));
            }
            while self.scanner.take_keyword("sum") {
                sums.push(self.sum(count_slot)?);
            }
            parts
        } else {
            vec![self.part()?]
        };
        self.find_ends(&mut parts, false)?;
        self.names.hide_from(count_slot);
        Ok(Repetition {
            count,
            count_slot,
            end: None,
            parts,
            sums,
            graph: self.open.pop().and_then(|rounds| rounds.graph),
        })
    }

    /// Reads the rest of `sum(n)<=2e5`, after a repetition whose own names start at `first_slot`.
    fn sum(&mut self, first_slot: Slot) -> Parsed<Sum> {
        let at = self.scanner.at - "sum".len();
        self.scanner.expect("(")?;
        self.scanner.skip_spaces();
        let term = expressions::integer(&mut self.scanner, &self.names, true)?;
        self.scanner.skip_spaces();
        self.scanner.expect(")")?;
        if !self.scanner.take_spaced("<=") {
            return Err(self.scanner.error("expected <= here"));
        }
        let limit = expressions::bounds(&mut self.scanner, &self.names, false)?;
        if limit.is_range() || limit.slots().iter().any(|slot| *slot >= first_slot) {
            let message = "expected one number here, which is the same for all the rounds";
            return Err(self.scanner.error_at(limit.at, message));
        }
        self.names.promote(term.slots(), Influence::Count);
        Ok(Sum {
            at,
            text: self.scanner.since(at).into(),
            term,
            limit,
        })
    }

    /// Gives each repetition whose count is not stated the fixed line that ends it. One that `is_outermost` may do
    /// without, since the end of the input shows where it stops.
    fn find_ends(&self, parts: &mut [Part], mut is_outermost: bool) -> Parsed<()> {
        for place in 0..parts.len() {
            let end = parts.get(place + 1).and_then(fixed_line);
            if let Part::Repetition(repetition) = &mut parts[place]
                && repetition.count.is_range()
            {
                if end.is_none() && !std::mem::take(&mut is_outermost) {
                    let message = "no program could tell where this repetition ends: print its count, or follow \
                        it with a line of fixed text such as \"0\"";
                    return Err(self.scanner.error_at(repetition.count.at, message));
                }
                repetition.end = end;
            }
        }
        Ok(())
    }
}

/// The text of a line that is always the same.
fn fixed_line(part: &Part) -> Option<String> {
    let Part::Line(forms) = part else { return None };
    let [form] = &forms[..] else { return None };
    let mut line = String::new();
    for field in &form.fields {
        field.separate(&mut line);
        line += field.fixed_text()?;
    }
    Some(line)
}

/// The first value of the input, if that is an integer that cannot be negative.
fn first_integer(parts: &[Part]) -> Option<Slot> {
    let Part::Line(forms) = parts.first()? else {
        return None;
    };
    let field = forms.first()?.fields.first()?;
    let is_integer = match &field.kind {
        Kind::Integer => field.bounds.span(&[]).is_ok_and(|span| span.least >= 0),
        Kind::Set(members) => members
            .iter()
            .all(|member| member.text == member.value.to_string()),
        Kind::Decimal { .. } | Kind::Word { .. } => false,
    };
    (is_integer && field.array.is_none()).then_some(field.slot)
}
