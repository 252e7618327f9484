use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut input = InputWords(text.split_ascii_whitespace());
    let mut out = BufWriter::new(io::stdout().lock());

    let a: i64 = input.read();
    let b: i64 = input.read();
    writeln!(out, "{}", a + b)?;

    out.flush()
}

/// The words of the input.
struct InputWords<'a>(SplitAsciiWhitespace<'a>);

impl InputWords<'_> {
    fn read<T: FromStr>(&mut self) -> T {
        let word = self.0.next().expect("the input has ended");
        word.parse()
            .unwrap_or_else(|_| panic!("cannot read {:?} as this type", word))
    }
}
