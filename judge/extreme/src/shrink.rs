//! Making a failing input smaller, with no knowledge of its form.
//!
//! The input's own words are the tape of the validator's choices. An edit of it need not be legal: it is replayed through the
//! validator, which brings each number within its bounds and drops what is left over.

/// The words of each line.
type Tape = Vec<Vec<String>>;

/// The line and the column of a word.
type Spot = (usize, usize);

struct TapeEditor<'a, Stop> {
    tape: Tape,
    attempt: &'a mut dyn FnMut(&str) -> Result<Option<String>, Stop>,
}

/// Edits `input` until no edit helps. `attempt` replays an edit, and returns the result if that is smaller and still fails.
pub fn shrink<Stop>(
    input: &str,
    attempt: &mut dyn FnMut(&str) -> Result<Option<String>, Stop>,
) -> Result<(), Stop> {
    let mut shrinking = TapeEditor {
        tape: tape_of(input),
        attempt,
    };
    loop {
        let before = shrinking.tape.clone();
        shrinking.lower_numbers(1)?;
        shrinking.drop_lines()?;
        shrinking.drop_columns()?;
        shrinking.lower_numbers(usize::MAX)?;
        if shrinking.tape == before {
            return Ok(());
        }
    }
}

fn tape_of(input: &str) -> Tape {
    input
        .lines()
        .map(|line| line.split_whitespace().map(Into::into).collect())
        .collect()
}

/// The lengths of the pieces to drop from `count` things: a half, a quarter and so on.
fn halves(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count / 2), |length| Some(length / 2))
        .take_while(|&length| length > 0)
}

/// How many things a line has: its words, or the letters of its only word.
fn width(line: &[String]) -> usize {
    match line {
        [word] if word.is_ascii() => word.len(),
        _ => line.len(),
    }
}

impl<Stop> TapeEditor<'_, Stop> {
    fn adopt(&mut self, edited: &Tape) -> Result<bool, Stop> {
        let text = String::from_iter(edited.iter().map(|line| line.join(" ") + "\n"));
        let smaller = (self.attempt)(&text)?;
        Ok(smaller.map(|input| self.tape = tape_of(&input)).is_some())
    }

    fn number(&self, (line, column): Spot) -> Option<i64> {
        self.tape.get(line)?.get(column)?.parse().ok()
    }

    /// The numbers before `line` that may count things, with their values: those of the first line, and of the nearest short ones.
    fn counts_before(&self, line: usize) -> Vec<(Spot, usize)> {
        let alone = (1..line)
            .rev()
            .take(1000)
            .filter(|&at| self.tape[at].len() != self.tape[line].len() && self.tape[at].len() <= 3);
        let lines = alone.take(1).chain((line > 0).then_some(0));
        let spots =
            lines.flat_map(|at| (0..self.tape[at].len().min(4)).map(move |column| (at, column)));
        spots
            .filter_map(|spot| Some((spot, self.number(spot)?.try_into().ok()?)))
            .collect()
    }

    /// Tries `edited` with each of `counts` lowered by `dropped`, and then as it is.
    fn adopt_with_count(
        &mut self,
        edited: Tape,
        counts: &[(Spot, usize)],
        dropped: usize,
    ) -> Result<bool, Stop> {
        for &((line, column), count) in counts.iter().filter(|(_, count)| *count >= dropped) {
            let mut counted = edited.clone();
            if let Some(word) = counted
                .get_mut(line)
                .and_then(|words| words.get_mut(column))
            {
                *word = (count - dropped).to_string();
            }
            if self.adopt(&counted)? {
                return Ok(true);
            }
        }
        self.adopt(&edited)
    }

    fn drop_lines(&mut self) -> Result<(), Stop> {
        for length in halves(self.tape.len()).chain([2, 3]) {
            let mut start = 1;
            while start + length <= self.tape.len() {
                let mut edited = self.tape.clone();
                edited.drain(start..start + length);
                let counts = self.counts_before(start);
                // The lines may be as many rounds, or together one.
                let is_dropped = self.adopt_with_count(edited.clone(), &counts, length)?
                    || length > 1 && length <= 3 && self.adopt_with_count(edited, &counts, 1)?;
                start += if is_dropped { 0 } else { length };
            }
        }
        Ok(())
    }

    /// Drops the same words or letters from a line and from those below it that are as wide, as a table's rows are.
    fn drop_columns(&mut self) -> Result<(), Stop> {
        let mut line = 0;
        while line < self.tape.len() {
            let is_first_of_its_width =
                line == 0 || width(&self.tape[line - 1]) != width(&self.tape[line]);
            for length in halves(width(&self.tape[line])).filter(|_| is_first_of_its_width) {
                let mut start = 0;
                while let Some(wide) = self
                    .tape
                    .get(line)
                    .map(|words| width(words))
                    .filter(|wide| start + length <= *wide && length < *wide)
                {
                    let mut edited = self.tape.clone();
                    for words in edited[line..]
                        .iter_mut()
                        .take_while(|words| width(words) == wide)
                    {
                        match &mut words[..] {
                            [word] => drop(word.drain(start..start + length)),
                            _ => drop(words.drain(start..start + length)),
                        }
                    }
                    let mut counts = self.counts_before(line);
                    counts.retain(|(_, count)| *count == wide);
                    start += if self.adopt_with_count(edited, &counts, length)? {
                        0
                    } else {
                        length
                    };
                }
            }
            line += 1;
        }
        Ok(())
    }

    /// Brings each number of the first `lines` nearer to 0, by a binary search. A lower count drops the end of what it counts.
    fn lower_numbers(&mut self, lines: usize) -> Result<(), Stop> {
        let mut spot = (0, 0);
        while spot.0 < self.tape.len().min(lines) {
            let mut step = self.number(spot).unwrap_or(0);
            while let Some(value) = self.number(spot).filter(|value| step != 0 && *value != 0) {
                let mut edited = self.tape.clone();
                edited[spot.0][spot.1] = (value - step).to_string();
                let is_lower = self.adopt(&edited)?;
                let most = self.number(spot).unwrap_or(0);
                step = if is_lower
                    && step.unsigned_abs() <= most.unsigned_abs()
                    && step.signum() == most.signum()
                {
                    step
                } else {
                    step / 2
                };
            }
            let has_next = self
                .tape
                .get(spot.0)
                .is_some_and(|words| spot.1 + 1 < words.len());
            spot = if has_next {
                (spot.0, spot.1 + 1)
            } else {
                (spot.0 + 1, 0)
            };
        }
        Ok(())
    }
}
