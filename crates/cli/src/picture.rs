//! A pattern's text as a PNG of one bit a pixel, a row at a time.

use crate::pattern::Pattern;
use anyhow::{Result, ensure};
use std::io::{self, BufWriter, Write};

/// Smaller patterns are scaled up by a whole number to at least this many pixels across.
const MIN_WIDTH: usize = 600;

/// Blank cells, then stars.
const PALETTE: [u8; 6] = [0xff, 0xff, 0xff, 0x1b, 0x2a, 0x5c];

#[derive(Clone, Copy)]
pub struct Picture {
    columns: usize,
    rows: usize,
    /// The pixels across one cell.
    scale: usize,
    /// A cell's height over its width.
    aspect: f64,
}

impl Picture {
    pub fn of(pattern: Pattern) -> Result<Self> {
        // The limits keep both sides under 32,768 pixels, past which many viewers give up.
        let (largest, aspect) = match pattern {
            Pattern::Carpet(_) => (19683, 1.0),
            // N rows over 2N columns: this makes the three sides equal.
            Pattern::Triangle(_) => (12288, 3f64.sqrt()),
        };
        let (columns, rows) = pattern.dimensions();
        ensure!(
            rows <= largest,
            "{rows} is too large for a picture: the limit is N = {largest}"
        );
        let scale = MIN_WIDTH.div_ceil(columns);
        Ok(Self {
            columns,
            rows,
            scale,
            aspect,
        })
    }

    /// The pixel row at which a row of cells starts.
    fn top_of(self, row: usize) -> usize {
        ((row * self.scale) as f64 * self.aspect).round() as usize
    }

    /// Writes to `file` the picture of the text that `write_text` produces.
    pub fn encode(
        self,
        file: &mut dyn Write,
        write_text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut file = BufWriter::new(file);
        let width = self.columns * self.scale;
        let mut encoder = png::Encoder::new(&mut file, width as u32, self.top_of(self.rows) as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_palette(&PALETTE[..]);
        encoder.set_filter(png::Filter::NoFilter);
        let mut png = encoder.write_header()?;
        let mut stream = png.stream_writer()?;
        let mut painter = Painter {
            picture: self,
            out: &mut stream,
            pixels: vec![0; width.div_ceil(8)],
            row: 0,
            column: 0,
        };
        write_text(&mut painter)?;
        stream.finish()?;
        png.finish()?;
        Ok(file.flush()?)
    }
}

/// Takes text and gives rows of pixels.
struct Painter<W> {
    picture: Picture,
    out: W,
    pixels: Vec<u8>,
    row: usize,
    column: usize,
}

impl<W: Write> Write for Painter<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let Picture { scale, .. } = self.picture;
        for &cell in text {
            if cell == b'\n' {
                for _ in self.picture.top_of(self.row)..self.picture.top_of(self.row + 1) {
                    self.out.write_all(&self.pixels)?;
                }
                self.pixels.fill(0);
                (self.row, self.column) = (self.row + 1, 0);
                continue;
            }
            if cell == b'*' {
                for x in self.column * scale..(self.column + 1) * scale {
                    self.pixels[x / 8] |= 0x80 >> (x % 8);
                }
            }
            self.column += 1;
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
