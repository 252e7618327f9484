//! Printing rows about as fast as the kernel takes them.

use std::io::{self, ErrorKind, IoSlice, Write};

/// Writes of one power-of-two size line up with the kernel's pages.
const PIECE: usize = 64 * 1024;

/// Writes `height` lines, each drawn by `draw` straight into the buffer.
pub(crate) fn write(
    mut out: impl Write,
    (width, height): (usize, usize),
    draw: impl Fn(usize, &mut [u8]),
) -> io::Result<()> {
    let mut buffer = vec![0; PIECE + width];
    let mut used = 0;
    for row in 0..height {
        draw(row, &mut buffer[used..used + width]);
        buffer[used + width] = b'\n';
        used += width + 1;
        if used >= PIECE {
            let whole = used - used % PIECE;
            // Stdout cuts a plain write at its last line end, but not a vectored one.
            let sent = match out.write_vectored(&[IoSlice::new(&buffer[..whole])]) {
                Err(e) if e.kind() == ErrorKind::Interrupted => 0,
                result => result?,
            };
            out.write_all(&buffer[sent..whole])?;
            buffer.copy_within(whole..used, 0);
            used -= whole;
        }
    }
    out.write_all(&buffer[..used])?;
    out.flush()
}
