//! Making an input that fits a shape.

mod caps;
mod dice;
mod graph;
mod line;
mod retry;
mod rounds;
mod style;
mod values;

pub use dice::Dice;
pub use style::{Edges, Forms, Held, Sizes, Style, Values};

use super::error::DeadEnd;
use super::expression::Slot;
use super::syntax::{Influence, Part};
use super::{Shape, ShapeError};
use crate::InputSize;
use dice::Position;
use retry::{Try, Unit};
use rounds::Rounds;
use stars_base::units::{Bytes, MAX_CASE_FILE};

/// An input of so few rounds is worth no second, slower search.
const FEW_ROUNDS: i128 = 16;

pub struct Input {
    pub text: String,
    pub size: Option<InputSize>,
}

impl Shape {
    pub fn generate(&self, style: Style) -> Result<Input, ShapeError> {
        let (style, caps) = self.settle(style);
        let hasty = self.generate_within(style, caps.clone());
        let wanted = Generator::run(self, style, &caps, Detail::Sketch).map_or(0, |sketch| {
            match sketch.largest {
                // So rare a condition has made even the sketch give up nearly all its rounds.
                Some((_, 0..=2)) => sketch.highest_aim,
                largest => largest.map_or(0, |(_, size)| size),
            }
        });
        let reached = hasty
            .as_ref()
            .map_or(Some(0), |input| Some(input.size.as_ref()?.value));
        if !matches!(style.sizes, Sizes::At(_))
            || wanted <= FEW_ROUNDS
            || reached.is_none_or(|size| size >= wanted / 2)
        {
            return hasty;
        }
        // A condition that seldom holds fails somewhere in any long input, unless each line is tried far more often.
        match Generator::run(self, style, &caps, Detail::Patient) {
            Ok(Made { text, largest, .. }) => Ok(Input {
                text,
                size: self.describe(largest),
            }),
            Err(
                stop @ Stop::GaveUp(DeadEnd {
                    why: line::TOO_RARE,
                    ..
                }),
            ) => Err(self.error(stop)),
            Err(_) => hasty,
        }
    }

    /// Makes an input with sizes up to `caps`, or with smaller ones if those lead to dead ends.
    fn generate_within(&self, style: Style, mut caps: Vec<i128>) -> Result<Input, ShapeError> {
        let mut last_size = i128::MAX;
        loop {
            let sketch = Generator::run(self, style, &caps, Detail::Sketch)
                .map_err(|stop| self.error(stop))?;
            let stop = match Generator::run(self, style, &caps, Detail::Whole) {
                Ok(Made { text, largest, .. }) => {
                    let size = self.describe(largest);
                    return Ok(Input { text, size });
                }
                Err(stop) => stop,
            };
            // Some dead ends only show in later rounds, as when distinct values run out. Fewer rounds may avoid them.
            match sketch.largest {
                Some((slot, size))
                    if size < last_size && !matches!(stop, Stop::TooLarge { .. }) =>
                {
                    caps[slot] = if last_size == i128::MAX {
                        size / 4 * 3
                    } else {
                        size / 2
                    };
                    last_size = size;
                }
                _ => return Err(self.error(stop)),
            }
        }
    }

    /// The size of the input that `style` gives, found without making it. Fails if there is none, or if it would be
    /// too large for a case.
    pub(super) fn size_of(&self, style: Style) -> Result<Option<InputSize>, ShapeError> {
        let (style, caps) = self.settle(style);
        let sketch =
            Generator::run(self, style, &caps, Detail::Sketch).map_err(|stop| self.error(stop))?;
        Ok(self.describe(sketch.largest))
    }

    /// The style that can be had, which holds no size that cannot be held, and the cap on each size.
    fn settle(&self, style: Style) -> (Style, Vec<i128>) {
        let unchecked = match (caps::fitting(self, style), style.sizes) {
            (Some(caps), _) => return (style, caps),
            _ if style.held != Held::None => {
                return self.settle(Style {
                    held: Held::None,
                    ..style
                });
            }
            (None, Sizes::At(size) | Sizes::UpTo(size)) => size,
            (None, Sizes::Least) => i128::MAX,
        };
        (style, vec![unchecked; self.names.len()])
    }

    fn describe(&self, largest: Option<(Slot, i128)>) -> Option<InputSize> {
        largest.map(|(slot, value)| InputSize {
            name: self.names[slot].label.clone(),
            value,
        })
    }

    fn error(&self, stop: Stop) -> ShapeError {
        let (at, message) = match stop {
            Stop::DeadEnd(DeadEnd { at, why }) | Stop::GaveUp(DeadEnd { at, why }) => {
                (at, format!("no input fits the shape: {why}"))
            }
            Stop::TooLarge { at } => {
                let limit = Bytes(MAX_CASE_FILE);
                let help = "lower a bound, or add one such as sum(n)<=2e5";
                (
                    at,
                    format!("this can make an input of over {limit}, the limit for a case: {help}"),
                )
            }
        };
        ShapeError::new(&self.text, at, message)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Makes the input.
    Whole,
    /// Makes the input, with very many tries for each line, and with no smaller sizes than are wanted.
    Patient,
    /// Writes only the first of anything that repeats, and takes the rest to be as long.
    Sketch,
    /// A sketch that only asks whether the sizes fit. It tries few other values, and does not mind the input's length.
    Probe,
}

impl Detail {
    fn writes_all(self) -> bool {
        matches!(self, Self::Whole | Self::Patient)
    }
}

struct Made {
    text: String,
    /// The effort that went into failed tries.
    waste: usize,
    /// The largest count, and its slot.
    largest: Option<(Slot, i128)>,
    highest_aim: i128,
}

/// What a sketch knows of the text that it has left out.
#[derive(Clone, Copy, Default)]
struct Sketched {
    bytes: i128,
    /// The place in the shape at which the input became too large. It may yet turn out to be a dead end.
    too_large_at: Option<usize>,
}

enum Stop {
    /// Other values earlier in the input may do better.
    DeadEnd(DeadEnd),
    /// There were too many dead ends, and this was the last.
    GaveUp(DeadEnd),
    TooLarge {
        at: usize,
    },
}

impl From<DeadEnd> for Stop {
    fn from(dead_end: DeadEnd) -> Self {
        Self::DeadEnd(dead_end)
    }
}

/// Walks a shape and writes an input. `line`, `values`, `rounds` and `retry` have the steps.
struct Generator<'a> {
    shape: &'a Shape,
    style: Style,
    /// How large each size may be, by its slot.
    caps: &'a [i128],
    dice: Dice,
    /// The current value of each name, by its slot.
    values: Vec<i128>,
    text: String,
    mode: Detail,
    sketched: Sketched,
    largest: Option<(Slot, i128)>,
    /// The largest count of any try, failed or not.
    highest_aim: i128,
    /// The effort that went into failed tries.
    waste: usize,
    /// The most bytes that `text` has had before a try failed.
    longest: usize,
}

impl<'a> Generator<'a> {
    fn run(shape: &'a Shape, style: Style, caps: &'a [i128], mode: Detail) -> Result<Made, Stop> {
        let mut generator = Self {
            shape,
            style,
            caps,
            dice: Dice::new(style.seed),
            values: vec![0; shape.names.len()],
            text: String::new(),
            mode,
            sketched: Sketched::default(),
            largest: None,
            highest_aim: 0,
            waste: 0,
            longest: 0,
        };
        generator.retry(Unit::Input, |generator, own| {
            generator.parts(&shape.parts, &mut Rounds::single(), own)
        })?;
        match generator.sketched.too_large_at {
            Some(at) if mode == Detail::Sketch => Err(Stop::TooLarge { at }),
            _ => Ok(Made {
                text: generator.text,
                waste: generator.waste,
                largest: generator.largest,
                highest_aim: generator.highest_aim,
            }),
        }
    }

    fn parts(
        &mut self,
        parts: &'a [Part],
        rounds: &mut Rounds<'a>,
        outer: Try,
    ) -> Result<(), Stop> {
        for part in parts {
            match part {
                Part::Line(forms) => self.line(forms, rounds, outer)?,
                Part::Repetition(repetition) => self.repetition(repetition, outer)?,
            }
        }
        Ok(())
    }

    /// Calls `write` for each of `count` positions. `at` is the place to blame if that is too much.
    fn repeat(
        &mut self,
        count: i128,
        at: usize,
        mut write: impl FnMut(&mut Self, Position) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.ensure_room(count, at)?;
        if !self.mode.writes_all() && count > 0 {
            let before = self.length();
            write(self, Position { place: 0, count })?;
            // Even a round that writes nothing takes time.
            let others = (self.length() - before).max(1).saturating_mul(count - 1);
            self.sketched.bytes = self.sketched.bytes.saturating_add(others);
        } else {
            for place in 0..count {
                write(self, Position { place, count })?;
            }
        }
        self.ensure_room(0, at)
    }

    fn length(&self) -> i128 {
        self.sketched.bytes.saturating_add(self.text.len() as i128)
    }

    fn ensure_room(&mut self, more: i128, at: usize) -> Result<(), Stop> {
        if self.length().saturating_add(more) > MAX_CASE_FILE.into() {
            if self.mode.writes_all() {
                return Err(Stop::TooLarge { at });
            }
            self.sketched.too_large_at.get_or_insert(at);
        }
        Ok(())
    }

    /// How a word's letters are chosen. After a failed try they are random, since the style's may have been refused.
    fn letters(&self, attempt: Try) -> Values {
        if attempt.is_first() {
            self.style.values
        } else {
            Values::Random
        }
    }

    fn note_size(&mut self, slot: Slot, value: i128) {
        let is_largest = self.largest.is_none_or(|(_, largest)| value > largest);
        if is_largest && self.shape.role(slot) == Influence::Count {
            self.largest = Some((slot, value));
            self.highest_aim = self.highest_aim.max(value);
        }
    }
}
