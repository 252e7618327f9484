use std::io::{self, IoSlice, Write};

/// Draws the row of this number on a line that is blank, or has an earlier row on it.
pub type Draw = fn(usize, &mut [u8]);

/// Writes `height` lines, in pieces that line up with the kernel's pages.
pub fn write(mut out: impl Write, width: usize, height: usize, draw: Draw) -> io::Result<()> {
    const PIECE: usize = 64 * 1024;
    let line = width + 1;
    let mut buffer = vec![b' '; PIECE + 2 * line];
    let (mut start, mut end) = (0, 0);
    for row in 0..height {
        draw(row, &mut buffer[end..end + width]);
        buffer[end + width] = b'\n';
        end += line;
        if end - start >= PIECE {
            let rest = (end - start) % PIECE;
            let pieces = &buffer[start..end - rest];
            // Stdout would split a plain write at a line end. An error comes again below.
            let sent = out.write_vectored(&[IoSlice::new(pieces)]).unwrap_or(0);
            out.write_all(&pieces[sent..])?;
            // The rest goes to the end of the first line, so the others stay in place.
            buffer.copy_within(end - rest..end, line - rest);
            (start, end) = (line - rest, line);
        }
    }
    out.write_all(&buffer[start..end])?;
    out.flush()
}
