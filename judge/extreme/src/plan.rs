//! How each place in a validator chooses its values.

use crate::Backwards;
use crate::trial::Trial;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::Write;

/// How a place chooses between its bounds, or among the letters of a word. `stand-in/run.h` lists these in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum PlaceStyle {
    #[default]
    Random,
    /// The lower bound plus the shift.
    Least,
    /// The upper bound less the shift.
    Greatest,
    /// One random value, every time.
    Equal,
    /// One of the least few.
    Narrow,
    Rising,
    Falling,
    /// The lower bound plus the shift, and then each next value.
    Counting,
    /// Random, and different every time.
    Shuffled,
    /// Different too from the values of all other places that have this style.
    Unused,
    /// Less with each line and each column, but for a last cell that cannot be reached downhill.
    Slope,
    /// Every other value once, and from then on the one that the shift names: a maze with one start and one exit.
    Once,
    /// These four compare with the value that was read just before, at any place.
    Above,
    Below,
    Same,
    Other,
    /// This value and the next are an edge of a connected simple graph. With a shift of 1, the greater vertex comes first.
    Tree,
    Path,
    Star,
    /// This value and the next are a new pair each time. With a shift of 1, the two differ.
    Pairs,
    Palindrome,
    /// A word that the validator's source compares with: any, or with a shift the one of that number.
    Literal,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaceRule {
    /// Whether more is read when its value, or its word's length, is greater.
    pub is_size: bool,
    pub style: PlaceStyle,
    pub shift: i64,
    pub rounding: Rounding,
    /// An upper bound on a number or on a word's length, in place of a greater one.
    pub cap: Option<i64>,
    pub length_style: PlaceStyle,
    pub length_of: Option<LengthOf>,
    /// The only letters that this word may have, if any are given.
    pub letters: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rounding {
    #[default]
    None,
    /// Down to a number that leaves `rest` when it is divided by `step`.
    Multiple { step: i64, rest: i64 },
    /// Down to the lower bound times a power of this.
    Power(i64),
}

/// A word's length is the last value of the place with this `key`, `times` this, `plus` that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LengthOf {
    pub key: String,
    /// Whether that place reads a number, and not another word.
    pub is_number: bool,
    pub times: i64,
    pub plus: i64,
}

/// All that decides one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputPlan {
    pub(crate) seed: u32,
    /// By the key of their place, which is its line in the validator and its name, as in `12:n`.
    pub(crate) rules: BTreeMap<String, PlaceRule>,
    /// The rule of any other place.
    pub(crate) usual: PlaceRule,
    /// The lines of the input that are drawn at random in spite of the rules, each with a seed of its own.
    pub(crate) redrawn_lines: BTreeMap<i64, u32>,
    /// How many rounds an input has that does not state their number.
    pub(crate) rounds: i64,
    /// The 0 or -1 that ends those rounds, unless the end of the file does.
    pub(crate) terminator: Option<i64>,
    pub(crate) literals: Vec<String>,
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Errand {
    /// To see what the validator reads when its checks are turned off.
    Survey,
    /// To see whether the input would be legal.
    Try,
    Print,
    /// To print the input that follows the plan, with each number brought within its bounds.
    Replay,
}

impl InputPlan {
    pub(crate) fn rule(&mut self, key: &str) -> &mut PlaceRule {
        self.rules
            .entry(key.into())
            .or_insert_with(|| self.usual.clone())
    }

    /// Gives the place with this `key` another `rule`. A number that becomes a word's length becomes a size too.
    pub(crate) fn change(&mut self, key: &str, rule: PlaceRule) {
        if let Some(length) = &rule.length_of
            && !self.rule(&length.key).is_size
            && length.is_number
        {
            let cap = self
                .rules
                .values()
                .filter(|rule| rule.is_size)
                .filter_map(|rule| rule.cap)
                .max()
                .or(Some(self.rounds));
            *self.rule(&length.key) = PlaceRule {
                is_size: true,
                style: PlaceStyle::Greatest,
                cap,
                ..PlaceRule::default()
            };
        }
        *self.rule(key) = rule;
    }

    /// Runs the validator, and stops it after `most_values`.
    pub(crate) fn run(
        &self,
        validator: &mut dyn Backwards,
        errand: Errand,
        most_values: i64,
    ) -> Result<Trial> {
        Ok(Trial::parse(
            &validator.run(&self.text(errand, most_values))?,
        ))
    }

    /// Makes the validator print `input` with each number within its bounds, and without what is left over. Returns whether
    /// that is legal.
    pub fn replay(validator: &mut dyn Backwards, input: &str) -> Result<bool> {
        let plan = Self::default().text(Errand::Replay, input.len() as i64 + 100);
        Ok(Trial::parse(&validator.run(&(plan + input))?).is_legal())
    }

    /// The plan as `start` in `stand-in/run.h` reads it.
    fn text(&self, errand: Errand, most_values: i64) -> String {
        let flags = [
            matches!(errand, Errand::Print | Errand::Replay),
            errand != Errand::Survey,
            errand == Errand::Replay,
        ];
        let [prints, checks, replays] = flags.map(u8::from);
        let mut text = format!(
            "{} {prints} {checks} {replays} {} {} {most_values} {} {} {}\n{}\n",
            self.seed,
            self.rounds,
            self.terminator.unwrap_or(1),
            self.rules.len(),
            self.redrawn_lines.len(),
            self.literals.len(),
            self.usual.text()
        );
        for (key, rule) in &self.rules {
            let _ = writeln!(text, "={key} {} {}", u8::from(rule.is_size), rule.text());
        }
        text.extend(
            self.redrawn_lines
                .iter()
                .map(|(line, seed)| format!("{line} {seed}\n")),
        );
        text.extend(self.literals.iter().map(|word| format!("={word}\n")));
        text
    }
}

impl PlaceRule {
    fn text(&self) -> String {
        let LengthOf {
            key, times, plus, ..
        } = self.length_of.clone().unwrap_or_default();
        let (step, rest) = match self.rounding {
            Rounding::None => (1, 0),
            Rounding::Multiple { step, rest } => (step, rest),
            Rounding::Power(base) => (-base, 0),
        };
        format!(
            "{} {} {} {step} {rest} {} {times} {plus} ={key} ={}",
            self.style as u8,
            self.length_style as u8,
            self.shift,
            self.cap.unwrap_or(-1),
            self.letters
        )
    }

    pub(crate) fn in_style(&self, style: PlaceStyle, shift: i64) -> Self {
        Self {
            style,
            shift,
            ..self.clone()
        }
    }
}
