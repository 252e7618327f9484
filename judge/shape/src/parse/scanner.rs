//! Reading a shape's text, a piece at a time.

use crate::ShapeError;

pub type Parsed<T> = Result<T, ShapeError>;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    /// The byte that comes next.
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// What has been read since the byte `start`.
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub fn error_at(&self, at: usize, message: impl Into<String>) -> ShapeError {
        ShapeError::new(self.text, at, message)
    }

    pub fn error(&self, message: impl Into<String>) -> ShapeError {
        self.error_at(self.at, message)
    }

    /// Reads `symbol`, if it comes next.
    pub fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        if is_next {
            self.at += symbol.len();
        }
        is_next
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if !self.take(symbol) {
            return Err(self.error(format!("expected {symbol} here")));
        }
        Ok(())
    }

    pub fn take_while(&mut self, is_wanted: impl FnMut(char) -> bool) -> &'a str {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(is_wanted).len();
        self.since(start)
    }

    /// Skips white space, up to the end of the line.
    pub fn skip_spaces(&mut self) {
        self.take_while(|c| c.is_whitespace() && c != '\n');
    }

    /// Like `take`, and also reads any spaces round `symbol`.
    pub fn take_spaced(&mut self, symbol: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let is_next = ahead.take(symbol);
        if is_next {
            ahead.skip_spaces();
            *self = ahead;
        }
        is_next
    }

    /// Reads a name or a keyword. It is empty if none comes next.
    pub fn word(&mut self) -> &'a str {
        if self.rest().starts_with(|c: char| c.is_numeric()) {
            return "";
        }
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    /// Reads `keyword` and the spaces before it, if it comes next and is not the name of a new value.
    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let is_next = ahead.word() == keyword && !ahead.rest().starts_with(['=', ',', '[']);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn is_at_line_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with([';', '\n', '}', '|'])
    }

    pub fn is_at_quote(&self) -> bool {
        self.rest().starts_with(['"', '\''])
    }

    /// Reads text in double or single quotes, when `is_at_quote`. A backslash goes before that quote, or another backslash.
    pub fn quoted(&mut self) -> Parsed<String> {
        let start = self.at;
        let quote = if self.take("'") { "'" } else { "\"" };
        self.at = start + 1;
        let mut text = String::new();
        loop {
            text += self.take_while(|c| !quote.contains(c) && c != '\\' && !c.is_control());
            if self.take(quote) {
                return Ok(text);
            } else if !self.take("\\") {
                return Err(self.error_at(start, "this quote is not closed"));
            } else if self.take(quote) {
                text += quote;
            } else if self.take("\\") {
                text += "\\";
            } else {
                return Err(self.error_at(self.at - 1, "write a backslash as \\\\"));
            }
        }
    }

    /// Reads a number such as `12`, `2e5` or `0.50`, without a sign. Returns its digits as an integer, and how many of
    /// them are after the point.
    pub fn number(&mut self) -> Parsed<(i128, u32)> {
        let start = self.at;
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_owned();
        let mut places = 0;
        if !self.rest().starts_with("..") && self.take(".") {
            let fraction = self.take_while(|c| c.is_ascii_digit());
            if fraction.is_empty() {
                return Err(self.error_at(self.at - 1, "a range has two dots, as in 1..10"));
            }
            digits += fraction;
            places = fraction.len() as u32;
        }
        let mut exponent = Ok(0);
        if self.take("e") || self.take("E") {
            exponent = self.take_while(|c| c.is_ascii_digit()).parse::<u32>();
        }
        let exponent =
            exponent.map_err(|_| self.error("expected digits after the e, as in 1e5"))?;
        let scale = 10i128.checked_pow(exponent.saturating_sub(places));
        let number = digits.parse::<i128>().ok().zip(scale);
        match number.and_then(|(digits, scale)| digits.checked_mul(scale)) {
            Some(number) if places <= 30 => Ok((number, places.saturating_sub(exponent))),
            _ => Err(self.error_at(
                start,
                "this number has too many digits: describe it as a word, such as x=\"0-9\"*100",
            )),
        }
    }
}
