use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

/// Reads N, which must be one of `sizes` and the only text in `input`.
pub fn read_size(input: impl Read, sizes: &[usize]) -> io::Result<usize> {
    let message = format!("bad input: N must be one of {sizes:?}");
    match read_text(input)?.map(|text| text.trim().parse()) {
        Some(Ok(n)) if sizes.contains(&n) => Ok(n),
        _ => Err(io::Error::new(ErrorKind::InvalidInput, message)),
    }
}

/// Reads to the first line with text, so a terminal needs no Ctrl-D. Gives `None` at 4 KB.
pub fn read_text(input: impl Read) -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (BufReader::new(input.take(4096)), Vec::new());
    // Notepad may start a file with U+FEFF, the byte order mark.
    let decode = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\u{feff}', "");
    while decode(&bytes).trim().is_empty() && input.read_until(b'\n', &mut bytes)? > 0 {}
    bytes.extend(input.buffer()); // More lines may have come with that one.
    Ok((bytes.len() < 4096).then(|| decode(&bytes)))
}

/// Runs `program`. If it fails, this prints the error and exits with status 2.
pub fn exit_on_error(program: impl FnOnce() -> io::Result<()>) {
    // A broken pipe is no failure: the reader has seen enough, as `head` does.
    let is_failure = |error: &io::Error| error.kind() != ErrorKind::BrokenPipe;
    if let Some(error) = program().err().filter(is_failure) {
        let _ = writeln!(io::stderr(), "error: {error}");
        std::process::exit(2);
    }
}
