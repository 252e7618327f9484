//! Writing a file whole or not at all, with progress.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Less text than this is written before a progress bar could be read.
const LARGE: u64 = 32 << 20;

/// Counts text on its way out, and stops it after Ctrl-C.
pub struct Meter {
    bar: ProgressBar,
    signal: Arc<AtomicUsize>,
}

impl Meter {
    pub fn wrap<'a>(&'a self, out: &'a mut dyn Write) -> impl Write + 'a {
        Metered(self, out)
    }
}

struct Metered<'a>(&'a Meter, &'a mut dyn Write);

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(meter, out) = self;
        if meter.signal.load(Relaxed) != 0 {
            return Err(io::Error::other("interrupted"));
        }
        out.write(bytes)
            .inspect(|&count| meter.bar.inc(count as u64))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// Lets `write` fill the file at `path` from `total` bytes of text.
/// If it fails or is interrupted, a file that was there stays as it was.
pub fn whole(
    path: &Path,
    total: u64,
    write: impl FnOnce(&mut File, &Meter) -> Result<()>,
) -> Result<()> {
    let bar = if total < LARGE {
        ProgressBar::hidden()
    } else {
        ProgressBar::new(total)
    };
    bar.set_style(
        ProgressStyle::with_template("[{bar:30}] {percent}%, {eta} left")?.progress_chars("=> "),
    );
    let meter = Meter {
        bar,
        signal: Arc::default(),
    };
    let result = match fs::metadata(path) {
        // A device or a pipe cannot be replaced.
        Ok(old) if !old.is_file() => write(&mut File::create(path)?, &meter),
        old => {
            for signal in [SIGINT, SIGTERM] {
                signal_hook::flag::register_usize(signal, meter.signal.clone(), signal as usize)?;
            }
            replace(path, old.ok(), |file| write(file, &meter))
        }
    };
    meter.bar.finish_and_clear();
    match meter.signal.load(Relaxed) {
        0 => {}
        signal => signal_hook::low_level::emulate_default_handler(signal as i32)?,
    }
    result
}

fn replace(
    path: &Path,
    old: Option<fs::Metadata>,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    // Through a link, it is the target that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Made by hand to get a new file's usual permissions, not a temporary file's.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        anyhow::ensure!(!old.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
