//! Parsing expressions, conditions and ranges.

use super::names::{NameUse, Names};
use super::scanner::{Parsed, Scanner};
use crate::expression::{Bounds, Expression, Operator};

/// An expression may have this many terms. That also limits how deep it nests, and so the stack that it needs.
const MOST_TERMS: usize = 100;

/// A symbol that starts another comes after it.
const COMPARISONS: [(&str, Operator); 7] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("=", Operator::Equal),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// Reads an integer expression. One that is `is_enclosed` in brackets may have spaces.
pub fn integer(scanner: &mut Scanner, names: &Names, is_enclosed: bool) -> Parsed<Expression> {
    let mut parser = ExpressionParser::new(scanner, names, is_enclosed);
    parser.integer_from(ExpressionParser::sum)
}

pub fn condition(scanner: &mut Scanner, names: &Names) -> Parsed<Expression> {
    let mut parser = ExpressionParser::new(scanner, names, true);
    parser.condition_from(ExpressionParser::either)
}

/// Reads `LEAST..MOST`, or a single expression.
pub fn bounds(scanner: &mut Scanner, names: &Names, is_enclosed: bool) -> Parsed<Bounds> {
    let at = scanner.at;
    let least = integer(scanner, names, is_enclosed)?;
    let is_range = if is_enclosed {
        scanner.take_spaced("..")
    } else {
        scanner.take("..")
    };
    let most = if is_range {
        integer(scanner, names, is_enclosed)?
    } else {
        least.clone()
    };
    Ok(Bounds { at, least, most })
}

/// Reads one expression. Its functions go from the operators that bind loosest to those that bind tightest.
struct ExpressionParser<'p, 't> {
    scanner: &'p mut Scanner<'t>,
    names: &'p Names,
    allows_spaces: bool,
    terms: usize,
}

type Level<'p, 't> = fn(&mut ExpressionParser<'p, 't>) -> Parsed<Expression>;

impl<'p, 't> ExpressionParser<'p, 't> {
    fn new(scanner: &'p mut Scanner<'t>, names: &'p Names, allows_spaces: bool) -> Self {
        Self {
            scanner,
            names,
            allows_spaces,
            terms: 0,
        }
    }

    fn take(&mut self, symbol: &str) -> bool {
        if self.allows_spaces {
            self.scanner.take_spaced(symbol)
        } else {
            self.scanner.take(symbol)
        }
    }

    fn operator(&mut self, table: &[(&str, Operator)]) -> Option<Operator> {
        let (_, operator) = table.iter().find(|(symbol, _)| self.take(symbol))?;
        Some(*operator)
    }

    fn integer_from(&mut self, level: Level<'p, 't>) -> Parsed<Expression> {
        let expression = level(self)?;
        self.as_integer(expression)
    }

    fn as_integer(&self, expression: Expression) -> Parsed<Expression> {
        if expression.is_condition() {
            return Err(self
                .scanner
                .error("expected a number before this, not a condition"));
        }
        Ok(expression)
    }

    fn condition_from(&mut self, level: Level<'p, 't>) -> Parsed<Expression> {
        self.scanner.skip_spaces();
        let expression = level(self)?;
        self.as_condition(expression)
    }

    fn as_condition(&self, expression: Expression) -> Parsed<Expression> {
        if !expression.is_condition() {
            return Err(self
                .scanner
                .error("expected a comparison here, such as <, <= or !="));
        }
        Ok(expression)
    }

    fn either(&mut self) -> Parsed<Expression> {
        self.conditions("or", Operator::Or, Self::both)
    }

    fn both(&mut self) -> Parsed<Expression> {
        self.conditions("and", Operator::And, Self::comparison)
    }

    fn conditions(
        &mut self,
        keyword: &str,
        operator: Operator,
        level: Level<'p, 't>,
    ) -> Parsed<Expression> {
        let mut left = level(self)?;
        while self.scanner.take_keyword(keyword) {
            left = self.as_condition(left)?;
            left = left.join(operator, self.condition_from(level)?);
        }
        Ok(left)
    }

    /// `a<b<c` means `a<b and b<c`.
    fn comparison(&mut self) -> Parsed<Expression> {
        let mut left = self.sum()?;
        let mut chain: Option<Expression> = None;
        while let Some(operator) = self.operator(&COMPARISONS) {
            left = self.as_integer(left)?;
            let right = self.integer_from(Self::sum)?;
            let link = left.join(operator, right.clone());
            chain = Some(match chain {
                Some(chain) => chain.join(Operator::And, link),
                None => link,
            });
            left = right;
        }
        Ok(chain.unwrap_or(left))
    }

    fn sum(&mut self) -> Parsed<Expression> {
        self.integers(&SUMS, Self::product)
    }

    fn product(&mut self) -> Parsed<Expression> {
        self.integers(&PRODUCTS, Self::power)
    }

    fn integers(&mut self, table: &[(&str, Operator)], level: Level<'p, 't>) -> Parsed<Expression> {
        let mut left = level(self)?;
        while let Some(operator) = self.operator(table) {
            left = self.as_integer(left)?;
            left = left.join(operator, self.integer_from(level)?);
        }
        Ok(left)
    }

    /// As in mathematics, `-2^31` is `-(2^31)`, and `2^3^2` is `2^(3^2)`.
    fn power(&mut self) -> Parsed<Expression> {
        self.terms += 1;
        if self.terms > MOST_TERMS {
            let message = format!("this expression nests too deep, or has over {MOST_TERMS} terms");
            return Err(self.scanner.error(message));
        }
        if self.take("-") {
            let positive = self.integer_from(Self::power)?;
            return Ok(Expression::Number(0).join(Operator::Subtract, positive));
        }
        let base = self.term()?;
        if !self.take("^") {
            return Ok(base);
        }
        let base = self.as_integer(base)?;
        Ok(base.join(Operator::Power, self.integer_from(Self::power)?))
    }

    fn term(&mut self) -> Parsed<Expression> {
        let at = self.scanner.at;
        if self
            .scanner
            .rest()
            .starts_with(|c: char| c.is_ascii_digit())
        {
            return match self.scanner.number()? {
                (number, 0) => Ok(Expression::Number(number)),
                _ => Err(self.scanner.error_at(
                    at,
                    "an expression has only integers, and a decimal's bounds are plain numbers, as in x=0.0..9.9",
                )),
            };
        }
        let word = self.scanner.word();
        if !self.scanner.take("(") {
            return self.name(at, word, NameUse::Integer);
        }
        self.scanner.skip_spaces();
        let outer = std::mem::replace(&mut self.allows_spaces, true);
        let inner = match word {
            "" => self.either()?,
            "min" => self.integers(&[(",", Operator::Min)], Self::sum)?,
            "max" => self.integers(&[(",", Operator::Max)], Self::sum)?,
            "len" => {
                let at = self.scanner.at;
                let name = self.scanner.word();
                self.name(at, name, NameUse::Length)?
            }
            _ => {
                return Err(self
                    .scanner
                    .error_at(at, "the functions are min, max and len"));
            }
        };
        self.allows_spaces = outer;
        self.scanner.skip_spaces();
        self.scanner.expect(")")?;
        Ok(inner)
    }

    fn name(&self, at: usize, name: &str, wanted: NameUse) -> Parsed<Expression> {
        let message = match self.names.find(name) {
            Some((slot, usage)) if usage == wanted => return Ok(Expression::Name(slot)),
            Some((_, NameUse::Integer)) => format!("{name} is an integer, and has no length"),
            Some((_, NameUse::Length)) => {
                format!("{name} is not an integer: an expression can only use len({name})")
            }
            Some((_, NameUse::None)) => {
                format!("{name} is a decimal, and an expression has only integers")
            }
            None if name.is_empty() => "expected a number or a name here".into(),
            None if self.names.was_set(name) => {
                format!("{name} cannot be seen outside its repetition, or its side of the |")
            }
            None => format!("{name} has no value yet: set it first, as in {name}=1..10"),
        };
        Err(self.scanner.error_at(at, message))
    }
}
