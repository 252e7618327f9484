//! Wrong outputs, to try a checker on.

use crate::cases::reader;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// A checker is suspect if it accepts every decoy in one of these.
///
/// One with the wrong protocol takes the decoy for the answer, and may refuse an answer that it
/// cannot parse. So some decoys have the answer's shape. Both directions are needed, since a
/// sound checker may accept any output that beats the answer.
pub const SUSPICIONS: [&[Decoy]; 3] = [
    &[Decoy::Nonsense],
    &[Decoy::Higher, Decoy::Lower],
    &[Decoy::Empty],
];

#[derive(Clone, Copy)]
pub enum Decoy {
    Nonsense,
    /// The expected output with each digit one higher, or one lower.
    Higher,
    Lower,
    Empty,
}

impl Decoy {
    pub fn write(self, expected: &Path, decoy: &Path) -> io::Result<()> {
        let digits = match self {
            Self::Nonsense => return fs::write(decoy, "nonsense -918273645546372819 ?! zq7\n"),
            Self::Empty => return fs::write(decoy, ""),
            // What 0 to 9 become. No number gains a leading zero.
            Self::Higher => b"1234567898",
            Self::Lower => b"2212345678",
        };
        let mut expected = reader::open(expected)?;
        let mut decoy = File::create(decoy)?;
        let mut piece = vec![0; 16 * 1024];
        loop {
            let count = expected.read(&mut piece)?;
            if count == 0 {
                return Ok(());
            }
            for digit in piece[..count]
                .iter_mut()
                .filter(|byte| byte.is_ascii_digit())
            {
                *digit = digits[usize::from(*digit - b'0')];
            }
            decoy.write_all(&piece[..count])?;
        }
    }

    /// Other numbers may be another right answer, and so may nothing where nothing is expected.
    pub fn is_surely_wrong(self, expected: &Path) -> bool {
        match self {
            Self::Nonsense => true,
            Self::Higher | Self::Lower => false,
            Self::Empty => reader::size_hint(expected) > 1,
        }
    }
}
