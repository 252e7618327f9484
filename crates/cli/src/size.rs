//! Checking N, and saying what is wrong with a bad one.

use stars_core::console;
use std::io::{self, Read};

/// The sizes 3·base^k, for k from 0 to `max_k`.
pub struct ValidSizes {
    base: usize,
    max_k: u32,
}

pub const CARPET: ValidSizes = ValidSizes { base: 3, max_k: 11 };
pub const TRIANGLE: ValidSizes = ValidSizes { base: 2, max_k: 17 };

impl ValidSizes {
    fn check(&self, n: usize) -> io::Result<usize> {
        let mut sizes = (0..=self.max_k).map(|k| 3 * self.base.pow(k));
        Err(self.refuse(match sizes.find(|&size| size >= n) {
            Some(size) if size == n => return Ok(n),
            Some(3) => format!("{n} is too small"),
            Some(next) => format!("{n} falls between {} and {next}", next / self.base),
            None => format!("{n} is too large"),
        }))
    }

    /// The N that is the only text in `input`.
    pub fn read(&self, input: impl Read) -> io::Result<usize> {
        let Some(text) = console::read_text(input)? else {
            return Err(self.refuse("the input is too long".into()));
        };
        match (text.trim(), text.trim().parse()) {
            (_, Ok(n)) => self.check(n),
            ("", _) => Err(self.refuse("the input is empty".into())),
            (text, _) => Err(self.refuse(format!("{:?} is no size", format!("{text:.48}")))),
        }
    }

    /// An error of one line, which says `why` there is no valid N and what is valid.
    fn refuse(&self, why: String) -> io::Error {
        let [a, b, c, max] = [0, 1, 2, self.max_k].map(|k| 3 * self.base.pow(k));
        let valid = format!("{a}, {b}, {c}, ... {max} (3*{}^k)", self.base);
        io::Error::other(format!("{why}: N must be one of {valid}"))
    }
}

#[cfg(test)]
mod tests {
    use super::{CARPET, TRIANGLE};

    #[test]
    fn exactly_the_listed_sizes_are_valid() {
        let candidates = || (0..600_000).chain([3 << 18, 3usize.pow(13), usize::MAX]);
        let carpets: Vec<_> = candidates().filter(|&n| CARPET.check(n).is_ok()).collect();
        assert_eq!(carpets, Vec::from_iter((1..=12).map(|k| 3usize.pow(k))));
        let triangles: Vec<_> = candidates()
            .filter(|&n| TRIANGLE.check(n).is_ok())
            .collect();
        assert_eq!(triangles, Vec::from_iter((0..=17).map(|k| 3 << k)));
    }

    #[test]
    fn endless_input_is_refused() {
        for byte in [b' ', b'\n', b'3', b'0', 0] {
            let input = std::io::repeat(byte);
            assert_eq!(
                CARPET.read(input).unwrap_err().to_string(),
                "the input is too long: N must be one of 3, 9, 27, ... 531441 (3*3^k)"
            );
        }
    }
}
