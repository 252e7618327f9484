//! Reading a case file as if it had been saved cleanly, a piece at a time.

use super::layout::split_extension;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use stars_base::text::Lf;
use stars_base::units::{Bytes, MAX_CASE_FILE};
use stars_base::{interrupt, scratch};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The bytes of a case file, decompressed. Its errors name the file.
pub struct Raw {
    path: PathBuf,
    source: Box<dyn Read>,
    size: u64,
}

impl Raw {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_file(path).map_err(|error| named(path, "cannot read", &error))?;
        Ok(Self {
            path: path.into(),
            source: if is_gzip(path) {
                Box::new(MultiGzDecoder::new(file))
            } else {
                Box::new(file)
            },
            size: 0,
        })
    }
}

impl Read for Raw {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check()?;
        let trouble = if is_gzip(&self.path) {
            "damaged gzip file"
        } else {
            "cannot read"
        };
        let count = self
            .source
            .read(buffer)
            .map_err(|e| named(&self.path, trouble, &e))?;
        self.size += count as u64;
        if self.size > MAX_CASE_FILE {
            return Err(named(&self.path, "cannot use", &too_large()));
        }
        Ok(count)
    }
}

pub fn is_gzip(path: &Path) -> bool {
    !split_extension(&path.to_string_lossy(), ".gz").1.is_empty()
}

fn open_file(path: &Path) -> io::Result<File> {
    // The kind of file is checked first, since opening a named pipe would wait for ever.
    match fs::metadata(path)? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a plain file")),
        metadata if metadata.len() > MAX_CASE_FILE => Err(too_large()),
        _ => File::open(path),
    }
}

fn too_large() -> io::Error {
    let limit = Bytes(MAX_CASE_FILE);
    io::Error::other(format!(
        "it is over the limit of {limit} for a case file, uncompressed"
    ))
}

fn named(path: &Path, trouble: &str, error: &io::Error) -> io::Error {
    io::Error::other(format!("{trouble} {}: {error}", path.display()))
}

/// The size of a case file without reading it. A gzip file states only that of its last member.
pub fn size_hint(path: &Path) -> u64 {
    let hint = || -> io::Result<u64> {
        if !is_gzip(path) {
            return Ok(fs::metadata(path)?.len());
        }
        let mut file = open_file(path)?;
        let mut trailer = [0; 4];
        file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut trailer)?;
        Ok(u32::from_le_bytes(trailer).into())
    };
    // A damaged file gets its error later, when it is read.
    hint().unwrap_or(0).min(MAX_CASE_FILE)
}

/// A case file as UTF-8 without a BOM, with LF line ends and a final one.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let text = decoder
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Raw::open(path)?);
    Ok(Terminated {
        source: Lf::new(text),
        last: b'\n',
    })
}

/// Makes a private, clean copy of a case file, which a program may do anything to.
pub fn copy_clean(case_file: &Path, copy: &Path) -> io::Result<()> {
    let file = scratch::overwrite(copy).map_err(|error| named(copy, "cannot write", &error))?;
    // `io::copy` empties the buffer whenever it has under 8 KB free, which with the default size is after every read.
    let mut file = BufWriter::with_capacity(16 * 1024, file);
    let size = io::copy(&mut open(case_file)?, &mut file)?;
    scratch::cut(&file.into_inner()?, size)
}

/// Like [`copy_clean`], but only undoes gzip.
pub fn copy_raw(case_file: &Path, copy: &Path) -> io::Result<()> {
    io::copy(&mut Raw::open(case_file)?, &mut scratch::recreate(copy)?).map(drop)
}

/// A whole case file, cleaned, with a replacement character for any byte that is not UTF-8.
pub fn text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// The size of a case file, found by reading all of it, and so any damage too.
pub fn measure(path: &Path) -> io::Result<u64> {
    io::copy(&mut Raw::open(path)?, &mut io::sink())
}

/// Adds a line end to text that lacks its last one.
struct Terminated<R> {
    source: R,
    last: u8,
}

impl<R: Read> Read for Terminated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = self.source.read(buffer)?;
        if count == 0 && self.last != b'\n' {
            count = (&b"\n"[..]).read(buffer)?;
        }
        self.last = buffer[..count].last().copied().unwrap_or(self.last);
        Ok(count)
    }
}
