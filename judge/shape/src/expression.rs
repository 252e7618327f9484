//! Integer expressions and conditions, and their values.

use super::error::DeadEnd;

/// The number of a name in its shape. The names' current values are kept in a slice, in this order.
pub type Slot = usize;

/// No bound may be larger than this, so that the difference of two bounds always fits in an `i128`.
const LARGEST_BOUND: u128 = 10u128.pow(37);

/// A condition is an expression too, whose value is 1 if it holds and 0 if it does not.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    /// An integer's value, or the length of a word or an array.
    Name(Slot),
    Operation(Box<Expression>, Operator, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    And,
    Or,
}

impl Expression {
    pub fn join(self, operator: Operator, right: Self) -> Self {
        Self::Operation(self.into(), operator, right.into())
    }

    /// `None` if it overflows or divides by zero.
    pub fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(slot) => Some(values[*slot]),
            Self::Operation(left, operator, right) => match (left.value(values)?, operator) {
                // The right side is skipped, as in `b!=0 and a%b==0`.
                (0, Operator::And) => Some(0),
                (1, Operator::Or) => Some(1),
                (left, _) => operator.apply(left, right.value(values)?),
            },
        }
    }

    pub fn is_condition(&self) -> bool {
        use Operator::*;
        matches!(
            self,
            Self::Operation(
                _,
                Less | AtMost | Equal | Unequal | AtLeast | Greater | And | Or,
                _
            )
        )
    }

    /// The names that it uses.
    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(slot) => vec![*slot],
            Self::Operation(left, _, right) => [left.slots(), right.slots()].concat(),
        }
    }
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Less => Some((left < right).into()),
            Self::AtMost => Some((left <= right).into()),
            Self::Equal => Some((left == right).into()),
            Self::Unequal => Some((left != right).into()),
            Self::AtLeast => Some((left >= right).into()),
            Self::Greater => Some((left > right).into()),
            // The left side has not decided, so the right one does.
            Self::And | Self::Or => Some(right),
        }
    }
}

/// `LEAST..MOST`, both included. A single expression is both.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// Where it starts in the shape's text.
    pub at: usize,
    pub least: Expression,
    pub most: Expression,
}

/// The values that some bounds have. `least` is never above `most`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub least: i128,
    pub most: i128,
}

impl Bounds {
    pub fn constant(at: usize, least: i128, most: i128) -> Self {
        Self {
            at,
            least: Expression::Number(least),
            most: Expression::Number(most),
        }
    }

    pub fn is_range(&self) -> bool {
        self.least != self.most
    }

    pub fn slots(&self) -> Vec<Slot> {
        [self.least.slots(), self.most.slots()].concat()
    }

    pub fn span(&self, values: &[i128]) -> Result<Span, DeadEnd> {
        let dead_end = |why| DeadEnd { at: self.at, why };
        let value = |bound: &Expression| {
            let value = bound.value(values);
            let value = value.filter(|value| value.unsigned_abs() <= LARGEST_BOUND);
            value.ok_or(dead_end("this divides by zero, or is beyond 1e37"))
        };
        let least = value(&self.least)?;
        let most = value(&self.most)?;
        if least > most {
            return Err(dead_end("this range is empty"));
        }
        Ok(Span { least, most })
    }

    /// Like `span`, for the length of something that must have at least `shortest` elements.
    pub fn lengths(&self, values: &[i128], shortest: i128) -> Result<Span, DeadEnd> {
        let Span { least, most } = self.span(values)?;
        if most < shortest {
            let why = match shortest {
                0 => "this count is negative",
                _ => "only the last word of a line may be empty",
            };
            return Err(DeadEnd { at: self.at, why });
        }
        let least = least.max(shortest);
        Ok(Span { least, most })
    }
}

impl Span {
    /// How many values it has.
    pub fn count(self) -> i128 {
        self.most - self.least + 1
    }

    pub fn contains(self, value: i128) -> bool {
        self.least <= value && value <= self.most
    }

    /// Its value that is nearest to `wanted`.
    pub fn nearest(self, wanted: i128) -> i128 {
        wanted.clamp(self.least, self.most)
    }

    /// Its values that are at most `radius` away from `nearest(centre)`.
    pub fn around(self, centre: i128, radius: i128) -> Self {
        let centre = self.nearest(centre);
        Self {
            least: self.nearest(centre.saturating_sub(radius)),
            most: self.nearest(centre.saturating_add(radius)),
        }
    }
}
