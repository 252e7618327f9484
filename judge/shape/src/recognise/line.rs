//! Reading one line in one form.

use super::reading::Token;
use crate::error::DeadEnd;
use crate::expression::Span;
use crate::syntax::{Field, Form, Kind, Shape};
use std::ops::Range;

/// What should have come at the byte `at` of the input.
pub struct Expected {
    pub at: usize,
    pub what: String,
}

impl Expected {
    /// For an input whose earlier values leave nothing that could come at `at`.
    pub fn impossible(at: usize, DeadEnd { why, .. }: DeadEnd) -> Self {
        Self {
            at,
            what: format!("other values before this, since with these the shape fails ({why})"),
        }
    }
}

pub struct LineReader<'r, 'a> {
    pub shape: &'a Shape,
    /// The input, up to the end of this line.
    pub text: &'r str,
    /// The byte that comes next.
    pub at: usize,
    pub values: &'r mut [i128],
    pub tokens: &'r mut Vec<Token<'a>>,
    /// Whether the values of an array stay in `tokens`.
    pub keeps_arrays: bool,
}

impl<'a> LineReader<'_, 'a> {
    /// Reads the whole line into `tokens`, and returns those of each field.
    pub fn read(&mut self, form: &'a Form) -> Result<Vec<Range<usize>>, Expected> {
        let mut fields = Vec::new();
        let line = self.text;
        for (place, field) in form.fields.iter().enumerate() {
            if field.touches
                && !field.may_go_on_with(' ')
                && line[self.at..].starts_with(|c: char| c.is_ascii_whitespace())
            {
                return Err(Expected {
                    at: self.at,
                    what: "no space before this".into(),
                });
            }
            if let Some(next) = form.fields.get(place + 1).filter(|next| next.touches) {
                self.text = &line[..self.end_before(field, next)];
            }
            let first = self.tokens.len();
            let count = field.count(self.values);
            let number = match count.map_err(|dead_end| Expected::impossible(self.at, dead_end))? {
                Some(count) => self.array(field, count)?,
                None => self.value(field, None)?,
            };
            self.text = line;
            self.values[field.slot] = field.value(number);
            fields.push(first..self.tokens.len());
        }
        let extra = self.word();
        if !extra.is_empty() {
            return Err(Expected {
                at: extra.start,
                what: "the end of the line".into(),
            });
        }
        match &form.condition {
            Some(condition) if !form.holds(self.values) => Err(Expected {
                at: self.at,
                what: format!("values for which {}", condition.text),
            }),
            _ => Ok(fields),
        }
    }

    /// Where the value of `field` ends at the latest, given that `next` touches it.
    fn end_before(&self, field: &Field, next: &Field) -> usize {
        let rest = self.text[self.at..].trim_ascii_start();
        // The first character may be a minus sign.
        let mut places = rest.char_indices().skip(1).map(|(place, _)| place);
        let length = match (field.fixed_text(), next.fixed_text()) {
            (Some(own), _) => rest.starts_with(own).then_some(own.len()),
            (None, text) => {
                places.find(|&place| text.is_some_and(|text| rest[place..].starts_with(text)))
            }
        };
        self.text.len() - rest.len() + length.unwrap_or(rest.len())
    }

    /// Reads `count` values, and returns that count.
    fn array(&mut self, field: &'a Field, count: i128) -> Result<i128, Expected> {
        let is_sorted = field.array.iter().any(|array| array.is_sorted);
        let is_distinct = field.array.iter().any(|array| array.is_distinct);
        let mut values = Vec::new();
        for place in 1..=count {
            let number = self.value(field, Some((place, count)))?;
            if let Some(Token { text, .. }) =
                self.tokens.last().filter(|_| is_sorted || is_distinct)
            {
                // A word is compared by its letters, and anything else by its number.
                values.push(if field.is_word() {
                    (0, text.start, text.end)
                } else {
                    (number, text.start, text.start)
                });
            }
            if !self.keeps_arrays {
                self.tokens.pop();
            }
            if is_sorted && values.len() == 2 {
                self.check_order(&values, is_distinct)?;
                values.remove(0);
            }
        }
        values
            .sort_unstable_by_key(|&(number, start, end)| (number, &self.text[start..end], start));
        self.check_order(&values, is_distinct)?;
        Ok(count)
    }

    /// Checks that `values` rise. Each is a number, and the start and the end of a word.
    fn check_order(
        &self,
        values: &[(i128, usize, usize)],
        is_distinct: bool,
    ) -> Result<(), Expected> {
        for pair in values.windows(2) {
            let [earlier, later] =
                [pair[0], pair[1]].map(|(number, start, end)| (number, &self.text[start..end]));
            let what = if earlier > later {
                "a value that is not below the one before it, since the array is sorted"
            } else if earlier == later && is_distinct {
                "a new value, since the array is distinct"
            } else {
                continue;
            };
            return Err(Expected {
                at: pair[1].1,
                what: what.into(),
            });
        }
        Ok(())
    }

    /// Reads one value, and returns its number. In an array, `element` says which it is of how many.
    fn value(&mut self, field: &'a Field, element: Option<(i128, i128)>) -> Result<i128, Expected> {
        let span = field.span(self.values);
        let span = span.map_err(|dead_end| Expected::impossible(self.at, dead_end))?;
        let start = self.at;
        let mut text = self.word();
        let number = match &field.kind {
            Kind::Integer => decimal(&self.text[text.clone()], 0),
            Kind::Decimal { places } => decimal(&self.text[text.clone()], *places),
            Kind::Set(members) => {
                // The members are in order, so going backwards tries "push front" before "push".
                let mut places = (0..members.len()).rev();
                let place = places.find(|&place| self.phrase(start, &members[place].text));
                text.end = self.at.max(text.start);
                place.map(|place| place as i128)
            }
            Kind::Word { letters, .. } => {
                if letters.contains(&' ') {
                    text = self.rest_of_line(field, start, span);
                }
                let word = &self.text[text.clone()];
                let is_spelled = word.chars().all(|c| letters.binary_search(&c).is_ok());
                is_spelled.then(|| word.chars().count() as i128)
            }
        };
        let Some(number) = number.filter(|number| span.contains(*number)) else {
            let name = &self.shape.names[field.slot].label;
            return Err(Expected {
                at: text.start,
                what: describe(field, span, name, element),
            });
        };
        self.tokens.push(Token {
            field: Some(field),
            number,
            span,
            text,
        });
        Ok(number)
    }

    /// Reads up to the next space. The range is empty at the end of the line.
    fn word(&mut self) -> Range<usize> {
        let rest = self.text[self.at..].trim_ascii_start();
        let start = self.text.len() - rest.len();
        let length = rest.bytes().position(|byte| byte.is_ascii_whitespace());
        self.at = start + length.unwrap_or(rest.len());
        start..self.at
    }

    /// Whether the words of `phrase` come from `start` on. If so, they are read.
    fn phrase(&mut self, start: usize, phrase: &str) -> bool {
        self.at = start;
        let text = self.text;
        let mut words = phrase.split_ascii_whitespace();
        words.all(|word| word == &text[self.word()])
    }

    /// Reads a word that may hold spaces, from `start` on. Spaces at its end are dropped if it is too long with them.
    fn rest_of_line(&mut self, field: &Field, start: usize, lengths: Span) -> Range<usize> {
        let follows_a_value = !field.touches && start > 0 && !self.text[..start].ends_with('\n');
        let start = (start + usize::from(follows_a_value)).min(self.text.len());
        let mut word = &self.text[start..];
        if word.chars().count() as i128 > lengths.most {
            word = word.trim_ascii_end();
        }
        self.at = self.text.len();
        start..start + word.len()
    }
}

/// The number of a decimal with at most so many `places`: its digits without the point.
fn decimal(text: &str, places: u32) -> Option<i128> {
    if text.starts_with('+') || !text.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let Some((whole, fraction)) = text.split_once('.') else {
        return text.parse::<i128>().ok()?.checked_mul(10i128.pow(places));
    };
    let missing = places.checked_sub(fraction.len().try_into().ok()?)?;
    let digits = [whole, fraction].concat().parse::<i128>().ok();
    let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .filter(|_| is_plain)?
        .checked_mul(10i128.pow(missing))
}

/// Such as "n, an integer in 1..100".
fn describe(field: &Field, span: Span, name: &str, element: Option<(i128, i128)>) -> String {
    let mut range = String::new();
    field.write(span.least, &mut range);
    range += "..";
    field.write(span.most, &mut range);
    let kind = match &field.kind {
        Kind::Integer => format!("an integer in {range}"),
        Kind::Decimal { .. } => format!("a decimal in {range}"),
        Kind::Set(members) => {
            let texts = members.iter().map(|member| format!("\"{}\"", member.text));
            Vec::from_iter(texts).join(" or ")
        }
        Kind::Word { .. } if span.count() == 1 => {
            format!("a word of {} of the shape's letters", span.most)
        }
        Kind::Word { .. } => format!(
            "a word of {}..{} of the shape's letters",
            span.least, span.most
        ),
    };
    let name = name.trim_start_matches("len(").trim_end_matches(')');
    match element {
        Some((place, count)) => format!("value {place} of {count} in {name}, {kind}"),
        None if name.is_empty() => kind,
        None => format!("{name}, {kind}"),
    }
}
