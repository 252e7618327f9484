//! Reading and checking N.

use std::io::{self, BufRead, ErrorKind, Write};
use std::{error, fmt};

/// Why there is no valid N, in one line that also says what is valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeError(String);

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for SizeError {}

/// The sizes 3·base^k, for k from 0 to `max_k`.
pub(crate) struct Sizes {
    pub base: usize,
    pub max_k: u32,
}

impl Sizes {
    pub fn check(&self, n: usize) -> Result<usize, SizeError> {
        let mut sizes = (0..=self.max_k).map(|k| 3 * self.base.pow(k));
        Err(self.refuse(match sizes.find(|&size| size >= n) {
            Some(size) if size == n => return Ok(n),
            Some(3) => format!("{n} is too small"),
            Some(next) => format!("{n} falls between {} and {next}", next / self.base),
            None => format!("{n} is too large"),
        }))
    }

    /// Stops after the first line with text, so a terminal needs no Ctrl-D.
    pub fn read(&self, input: impl BufRead) -> io::Result<usize> {
        let (mut input, mut bytes) = (input.take(4096), Vec::new());
        let text = loop {
            let length = bytes.write(input.fill_buf()?)?;
            input.consume(length);
            let text = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
            if length == 0 || text.trim_start().contains('\n') {
                break text;
            }
        };
        let size = match (text.trim(), text.trim().parse()) {
            _ if input.limit() == 0 => Err(self.refuse("the input is too long".into())),
            (_, Ok(n)) => self.check(n),
            ("", _) => Err(self.refuse("the input is empty".into())),
            (text, _) => Err(self.refuse(format!("{:?} is no size", format!("{text:.48}")))),
        };
        size.map_err(|why| io::Error::new(ErrorKind::InvalidInput, why))
    }

    fn refuse(&self, why: String) -> SizeError {
        let [a, b, c, max] = [0, 1, 2, self.max_k].map(|k| 3 * self.base.pow(k));
        let valid = format!("{a}, {b}, {c}, ... {max} (3*{}^k)", self.base);
        SizeError(format!("{why}: N must be one of {valid}"))
    }
}
