//! Which round of an input, such as test 700 of 1,000, a wrong line of the output belongs to.

use super::Head;
use crate::cases::{Case, reader};
use stars_base::text;
use stars_shape::{LARGEST_INPUT, Shape};
use std::io;

pub struct WrongRound {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    /// The line of the input on which it starts.
    pub line: usize,
    pub input: Head,
}

/// The round of the expected output's `wrong_line`, if the input fits `shape` and has one round for each such line.
pub fn find(shape: &Shape, case: &Case, wrong_line: u64) -> io::Result<Option<WrongRound>> {
    if reader::size_hint(&case.input) > LARGEST_INPUT {
        return Ok(None);
    }
    let mut lines = 0;
    let mut count = 0;
    text::for_each_line(reader::open(&case.expected)?, |piece| {
        // Empty lines at the end do not count. A long line may come in several pieces.
        if !piece.trim_ascii().is_empty() {
            count = lines + 1;
        }
        lines += usize::from(piece.ends_with(b"\n"));
        Ok(())
    })?;
    if count < 2 {
        return Ok(None);
    }
    let Ok(reading) = shape.skeleton(reader::text(&case.input)?) else {
        return Ok(None);
    };
    let number = wrong_line as usize;
    let Some((line, input)) = reading.round(number - 1, count) else {
        return Ok(None);
    };
    Ok(Some(WrongRound {
        number,
        count,
        line,
        input: Head::read(input.as_bytes())?,
    }))
}
