//! Copying files into a problem's folder as cases.

use crate::cases::{Case, Check, DebugMark, reader};
use crate::progress::Progress;
use crate::store::Batch;
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use stars_base::interrupt;
use stars_base::units::{Bytes, MAX_CASE_FILE};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Case files above this size are gzipped.
const LARGE: u64 = 64 * 1024;

const PIECE: usize = 64 * 1024;

/// Whether `dir` has a file in the way of a case called `name`, as it may if such a case is ignored.
pub fn is_taken(dir: &Path, name: &str) -> bool {
    ["in", "in.gz", "out", "out.gz"]
        .iter()
        .any(|end| dir.join(format!("{name}.{end}")).exists())
}

/// Copies the files of `draft` into `dir`, in place of `outdated`. If only its limits are judged, it gets a `NAME.any`.
pub fn case(dir: &Path, draft: &Case, outdated: &[PathBuf]) -> Result<Case> {
    let mut batch = Batch::within(dir)?;
    let path = |extension| dir.join(format!("{}.{extension}", draft.name));
    let input = file(&mut batch, &path("in"), &draft.input)?;
    let expected = match draft.check {
        Check::Answer => file(&mut batch, &path("out"), &draft.expected)?,
        Check::Limits => {
            batch.add(&path("any"), b"")?;
            path("any")
        }
        Check::EmptyAnswer | Check::MissingAnswer => path("out"),
    };
    let debug_run = debug_mark(&mut batch, dir, draft)?;
    batch.commit(outdated)?;
    Ok(Case {
        debug_run,
        input,
        expected,
        ..draft.clone()
    })
}

/// Adds the `NAME.checks` of `draft` in `dir`, if it needs one.
pub fn debug_mark(batch: &mut Batch, dir: &Path, draft: &Case) -> Result<Option<DebugMark>> {
    let Some(mark) = &draft.debug_run else {
        return Ok(None);
    };
    let file = dir.join(format!("{}.{}", draft.name, DebugMark::EXTENSION));
    batch.add(&file, mark.text().as_bytes())?;
    Ok(Some(DebugMark { file, ..*mark }))
}

/// Adds a copy of `source`, gzipped if it is large. Returns the path that it will have.
pub fn file(batch: &mut Batch, target: &Path, source: &Path) -> Result<PathBuf> {
    let mut content =
        File::open(source).with_context(|| format!("cannot read {}", source.display()))?;
    let size = content.metadata()?.len();
    ensure!(
        size <= MAX_CASE_FILE,
        "a case file may hold {} at most",
        Bytes(MAX_CASE_FILE)
    );
    let is_packed = reader::is_gzip(source);
    let target = if is_packed || size > LARGE {
        target.with_added_extension("gz")
    } else {
        target.into()
    };
    if is_packed {
        reader::measure(source)?;
    }
    let mut file = batch.create(target.clone())?;
    let copied = if size > LARGE && !is_packed {
        let label = format!("writing {}", target.display());
        compress(
            content,
            file,
            &Progress::start(&label, (size as usize).div_ceil(PIECE)),
        )
    } else {
        io::copy(&mut content, &mut file).map(drop)
    };
    copied.with_context(|| format!("cannot copy {} to {}", source.display(), target.display()))?;
    Ok(target)
}

/// Gzips a piece at a time, so that progress shows and Ctrl-C is heard.
fn compress(mut content: File, file: File, progress: &Progress) -> io::Result<()> {
    let mut packer = GzEncoder::new(file, Compression::default());
    let mut piece = vec![0; PIECE];
    loop {
        interrupt::check()?;
        match content.read(&mut piece)? {
            0 => return packer.try_finish(),
            count => {
                packer.write_all(&piece[..count])?;
                progress.advance();
            }
        }
    }
}
