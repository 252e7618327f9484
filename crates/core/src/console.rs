use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

/// Calls `print` with the N on standard input, which must be 3·`base`^k with k ≤ `max_k`.
pub fn solve(base: usize, max_k: u32, print: fn(usize) -> io::Result<()>) {
    let size = read_number().filter(|&n| (0..=max_k).any(|k| n == 3 * base.pow(k)));
    let error = match size.map(print) {
        None => format!("bad input: N must be one of 3, 3*{base}, ... 3*{base}^{max_k}"),
        Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe => error.to_string(),
        Some(_) => return,
    };
    let _ = writeln!(io::stderr(), "error: {error}");
    std::process::exit(2);
}

fn read_number() -> Option<usize> {
    let mut input = BufReader::new(io::stdin().take(4096));
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut text = String::new();
    while text.chars().all(is_blank) && input.read_line(&mut text).ok()? > 0 {}
    text += &String::from_utf8_lossy(input.buffer());
    let number = text.trim_matches(is_blank).parse().ok()?;
    (text.len() < 4096).then_some(number)
}
