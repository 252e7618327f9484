use std::io::{self, IoSlice, Write};

/// `draw(row, line)` draws a row on a line that is blank, or has an earlier row on it.
pub type Draw = fn(usize, &mut [u8]);

/// Draws `height` rows into a buffer, and writes it in pieces of 64 KB, which is quickest.
pub fn write(mut out: impl Write, width: usize, height: usize, draw: Draw) -> io::Result<()> {
    const PIECE: usize = 64 * 1024;
    let line = width + 1;
    let mut buffer = vec![b' '; PIECE + 2 * line];
    let (mut start, mut end) = (0, 0); // `buffer[start..end]` is drawn but not yet written.
    for row in 0..height {
        draw(row, &mut buffer[end..end + width]);
        buffer[end + width] = b'\n';
        end += line;
        if end - start >= PIECE {
            let spare = (end - start) % PIECE;
            let pieces = &buffer[start..end - spare];
            // Stdout would split a plain write at a line end. If this fails, `write_all` says why.
            let sent = out.write_vectored(&[IoSlice::new(pieces)]).unwrap_or(0);
            out.write_all(&pieces[sent..])?;
            // The spare bytes move to the end of the first line, so each line keeps its place.
            buffer.copy_within(end - spare..end, line - spare);
            (start, end) = (line - spare, line);
        }
    }
    out.write_all(&buffer[start..end])?;
    out.flush()
}
