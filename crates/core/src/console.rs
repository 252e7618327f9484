use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

/// Reads N and calls `print(N)`. N must be 3, multiplied by `growth` up to `most_steps` times.
pub fn solve(growth: usize, most_steps: u32, print: fn(usize) -> io::Result<()>) {
    let is_legal = |n: &usize| (0..=most_steps).any(|steps| *n == 3 * growth.pow(steps));
    let error = match read_number().filter(is_legal).map(print) {
        None => format!("bad input: N must be one of 3, 3*{growth}, ... 3*{growth}^{most_steps}"),
        Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe => error.to_string(),
        Some(_) => return, // All is printed, or the reader has left, as `head` does.
    };
    let _ = writeln!(io::stderr(), "error: {error}");
    std::process::exit(2);
}

fn read_number() -> Option<usize> {
    let mut input = BufReader::new(io::stdin().take(4096));
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}'; // Notepad may add a BOM.
    let mut text = String::new();
    while text.chars().all(is_blank) && input.read_line(&mut text).ok()? > 0 {}
    text += &String::from_utf8_lossy(input.buffer()); // More text after N is an error.
    let number = text.trim_matches(is_blank).parse().ok()?;
    (text.len() < 4096).then_some(number)
}
