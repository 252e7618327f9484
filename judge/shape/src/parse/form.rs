//! Parsing what one line holds.

use super::names::{NameUse, Names};
use super::scanner::{Parsed, Scanner};
use super::values::{self, Domain};
use super::{RoundRules, expressions};
use crate::expression::{Bounds, Slot};
use crate::syntax::{Array, Condition, Field, Form, Graph, Influence, Key, Kind};

/// Reads one form. `rounds` is the repetition that it is in, if any.
pub fn form(
    scanner: &mut Scanner,
    names: &mut Names,
    rounds: Option<&mut RoundRules>,
) -> Parsed<Form> {
    scanner.skip_spaces();
    let mut parser = FormParser {
        form: Form {
            at: scanner.at,
            ..Form::default()
        },
        first_slot: names.next_slot(),
        scanner,
        names,
        rounds,
    };
    parser.item()?;
    loop {
        let item_end = parser.scanner.at;
        if parser.is_at_end()? {
            break;
        }
        if parser.scanner.at == item_end {
            parser.touching_item()?;
        } else if !parser.promise()? {
            parser.item()?;
        }
    }
    parser.finish()
}

struct FormParser<'p, 't> {
    scanner: &'p mut Scanner<'t>,
    names: &'p mut Names,
    rounds: Option<&'p mut RoundRules>,
    form: Form,
    /// The names before this one were set on earlier lines.
    first_slot: Slot,
}

impl FormParser<'_, '_> {
    /// Reads the spaces after an item, and returns whether the line ends there.
    fn is_at_end(&mut self) -> Parsed<bool> {
        let item_end = self.scanner.at;
        self.scanner.skip_spaces();
        let message = if self.scanner.is_at_line_end() {
            return Ok(true);
        } else if self.form.condition.is_some() {
            "a condition ends its line, so expected a ; here"
        } else if self.scanner.rest().starts_with(['+', '-', '*', '/', '.']) {
            "expected the next value here: a range or an expression has no spaces outside parentheses"
        } else if self.scanner.at == item_end
            && !self.scanner.is_at_quote()
            && !self.scanner.since(0).ends_with(['"', '\''])
        {
            "expected a space or a ; here"
        } else {
            return Ok(false);
        };
        Err(self.scanner.error(message))
    }

    fn item(&mut self) -> Parsed<()> {
        let at = self.scanner.at;
        if self.scanner.is_at_quote() {
            let text = values::fixed_text(self.scanner)?;
            self.add_field("", &text, None);
            Ok(())
        } else if self.scanner.take("tree(") {
            self.edge(at, true)
        } else if self.scanner.take("edge(") {
            self.edge(at, false)
        } else if self.scanner.rest().starts_with("sum(") {
            let message = "sum comes after a repetition's }, as in t times { n=1..9 } sum(n)<=20";
            Err(self.scanner.error(message))
        } else {
            self.named_values()
        }
    }

    /// Reads an item that no space comes before. Fixed text must show where one value ends and the next begins.
    fn touching_item(&mut self) -> Parsed<()> {
        let (at, place) = (self.scanner.at, self.form.fields.len());
        // Fixed text loses the spaces at its ends, and they would be missed here.
        let ends_in_space = |text: &str| text.trim_end_matches(['"', '\'']).ends_with(' ');
        let mut has_space = ends_in_space(self.scanner.since(0));
        self.item()?;
        has_space |= self
            .scanner
            .since(at)
            .trim_start_matches(['"', '\''])
            .starts_with(' ');
        let [before, field] = &mut self.form.fields[place - 1..=place] else {
            return Ok(());
        };
        field.touches = true;
        let is_plain = |field: &Field| {
            field.array.is_none()
                && field
                    .fixed_text()
                    .is_none_or(|text| !text.is_empty() && !text.contains(' '))
        };
        let is_clear = before.fixed_text().is_some()
            || field
                .fixed_text()
                .is_some_and(|text| !text.starts_with(|sign| before.may_go_on_with(sign)));
        if has_space || !is_plain(before) || !is_plain(field) || !is_clear {
            let message = "expected a space or a ; here: only single values may touch, with fixed text between them that cannot be part of the first";
            return Err(self.scanner.error_at(at, message));
        }
        Ok(())
    }

    /// Reads `n=1..9`, `r,c=1..9` or `a[n]=1..9`.
    fn named_values(&mut self) -> Parsed<()> {
        let mut named = vec![self.name_and_count()?];
        while self.scanner.take_spaced(",") {
            named.push(self.name_and_count()?);
        }
        if !self.scanner.take("=") {
            return Err(self
                .scanner
                .error("expected = and a range here, as in n=1..10"));
        }
        let domain = values::domain(self.scanner, self.names)?;
        for (at, name, count) in named {
            if self.names.find(&name).is_some() {
                let message = format!("{name} has a value already: choose another name");
                return Err(self.scanner.error_at(at, message));
            }
            let usage = match count {
                Some(_) => NameUse::Length,
                None => domain.usage,
            };
            let slot = self.add_field(&name, &domain, count);
            self.names.reveal(&name, slot, usage);
        }
        Ok(())
    }

    /// Reads `n` or `a[n]`, and returns its place too.
    fn name_and_count(&mut self) -> Parsed<(usize, String, Option<Bounds>)> {
        let at = self.scanner.at;
        let name = self.scanner.word().to_owned();
        if name.is_empty() {
            let message = "expected a value here, such as n=1..10 or \"text\"";
            return Err(self.scanner.error(message));
        }
        if !self.scanner.take_spaced("[") {
            return Ok((at, name, None));
        }
        let count = expressions::bounds(self.scanner, self.names, true)?;
        if count.is_range() {
            let message = "an array's count is one number, as in n=1..10; a[n]=1..9";
            return Err(self.scanner.error_at(count.at, message));
        }
        self.scanner.skip_spaces();
        self.scanner.expect("]")?;
        Ok((at, name, Some(count)))
    }

    fn add_field(&mut self, name: &str, domain: &Domain, count: Option<Bounds>) -> Slot {
        let used = domain.bounds.slots();
        let slot = if let Kind::Word { .. } = domain.kind {
            self.names.promote(used.clone(), Influence::Count);
            let slot = self.names.add(&format!("len({name})"), used);
            if domain.bounds.is_range() {
                self.names.promote([slot], Influence::Count);
            }
            slot
        } else {
            let earlier = used.iter().filter(|slot| **slot < self.first_slot);
            self.names.promote(earlier.copied(), Influence::Bound);
            self.names.add(name, used)
        };
        self.names
            .promote(count.iter().flat_map(Bounds::slots), Influence::Count);
        self.form.fields.push(Field {
            slot,
            bounds: domain.bounds.clone(),
            kind: domain.kind.clone(),
            touches: false,
            array: count.map(|count| Array {
                count,
                is_distinct: false,
                is_sorted: false,
            }),
        });
        slot
    }

    /// Reads the rest of `tree(1..n)` or `edge(1..n) simple`, which starts at `at`.
    fn edge(&mut self, at: usize, is_tree: bool) -> Parsed<()> {
        self.scanner.skip_spaces();
        let vertices = expressions::bounds(self.scanner, self.names, true)?;
        self.scanner.skip_spaces();
        if !vertices.is_range() && vertices.least.slots().len() == 1 {
            return Err(self
                .scanner
                .error_at(vertices.at, "expected a range here, such as 1..n"));
        }
        self.scanner.expect(")")?;
        self.names.promote(vertices.slots(), Influence::Count);
        let domain = Domain::integers(vertices.clone());
        let mut graph = Graph {
            at,
            ends: [(); 2].map(|()| self.add_field("a vertex", &domain, None)),
            vertices,
            is_tree,
            is_simple: is_tree,
            is_connected: is_tree,
            is_acyclic: false,
        };
        loop {
            if self.scanner.take_keyword("simple") {
                graph.is_simple = true;
            } else if self.scanner.take_keyword("connected") {
                graph.is_connected = true;
            } else if self.scanner.take_keyword("acyclic") {
                graph.is_acyclic = true;
            } else {
                break;
            }
        }
        match &mut self.rounds {
            Some(rounds) if rounds.graph.is_none() && rounds.is_fixed(&graph.vertices) => {
                rounds.graph = Some(graph);
            }
            // An edge that promises nothing is just two vertices, and can stand anywhere.
            _ if !graph.has_promises() => {}
            _ => {
                let message = "a graph needs a repetition of its own, whose rounds share the vertices, as in \
                    n-1 times tree(1..n)";
                return Err(self.scanner.error_at(at, message));
            }
        }
        Ok(())
    }

    /// Reads `if`, `distinct` or `sorted`. Returns false if none of them comes next.
    fn promise(&mut self) -> Parsed<bool> {
        let at = self.scanner.at;
        let last = self.form.fields.last_mut();
        let array = last.and_then(|field| field.array.as_mut());
        if self.scanner.take_keyword("if") {
            self.scanner.skip_spaces();
            let at = self.scanner.at;
            let expression = expressions::condition(self.scanner, self.names)?;
            self.form.condition = Some(Condition {
                at,
                text: self.scanner.since(at).into(),
                expression,
            });
        } else if self.scanner.take_keyword("distinct") {
            match array {
                Some(array) if !self.scanner.rest().starts_with('(') => array.is_distinct = true,
                _ => {
                    let key = self.key(at)?;
                    self.form.distinct.push(key);
                }
            }
        } else if self.scanner.take_keyword("sorted") {
            match array {
                Some(array) if !self.scanner.rest().starts_with('(') => array.is_sorted = true,
                _ => self.form.sorted = Some(self.sort_key(at)?),
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The fields that are named in parentheses, or else all the fields so far.
    fn key(&mut self, at: usize) -> Parsed<Key> {
        let mut fields = Vec::from_iter(0..self.form.fields.len());
        if self.scanner.take_spaced("(") {
            fields = vec![self.field_of_line()?];
            while self.scanner.take_spaced(",") {
                fields.push(self.field_of_line()?);
            }
            self.scanner.skip_spaces();
            self.scanner.expect(")")?;
        }
        let Some(rounds) = &self.rounds else {
            let message = "this is about an array or the rounds of a repetition, and here is neither: \
                between the values of one line, write a condition such as if a<b";
            return Err(self.scanner.error_at(at, message));
        };
        let is_fixed = |&place: &usize| {
            let field = &self.form.fields[place];
            field.array.is_none() && !field.is_word() && rounds.is_fixed(&field.bounds)
        };
        Ok(Key {
            at,
            has_fixed_bounds: fields.iter().all(is_fixed),
            fields,
        })
    }

    fn sort_key(&mut self, at: usize) -> Parsed<Key> {
        let key = self.key(at)?;
        let is_array = |&place: &usize| self.form.fields[place].array.is_some();
        match &mut self.rounds {
            Some(rounds) if !rounds.is_sorted && !key.fields.iter().any(is_array) => {
                rounds.is_sorted = true;
                Ok(key)
            }
            _ => {
                let message = "a repetition is sorted in only one way, and not by an array";
                Err(self.scanner.error_at(at, message))
            }
        }
    }

    /// Reads a name, and returns its place among the line's fields.
    fn field_of_line(&mut self) -> Parsed<usize> {
        let at = self.scanner.at;
        let slot = self.names.find(self.scanner.word()).map(|(slot, _)| slot);
        let mut fields = self.form.fields.iter();
        let place = fields.position(|field| Some(field.slot) == slot);
        place.ok_or_else(|| {
            self.scanner
                .error_at(at, "expected a name from this line here")
        })
    }

    /// Only a single word at the end of its line may be empty or hold spaces. Any other could not be told from its
    /// neighbours.
    fn finish(mut self) -> Parsed<Form> {
        let count = self.form.fields.len();
        for (place, field) in self.form.fields.iter_mut().enumerate() {
            if let Kind::Word {
                letters,
                may_be_empty,
            } = &mut field.kind
            {
                *may_be_empty = place + 1 == count && field.array.is_none();
                if letters.contains(&' ') && !*may_be_empty {
                    let message = "a word that may hold spaces must be the last value of its line";
                    return Err(self.scanner.error_at(field.bounds.at, message));
                }
            }
        }
        Ok(self.form)
    }
}
