//! Unpacking a zip that may have come from anywhere.

use crate::cases::entries;
use crate::interrupt;
use crate::text;
use crate::units::{Bytes, MB};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use zip::ZipArchive;

const MOST_ENTRIES: usize = 50_000;
const MOST_BYTES: u64 = 2048 * MB;

/// Unpacks into `dir`. Returns that, or the only folder in it.
pub fn unpack(file: &Path, dir: &Path) -> Result<PathBuf> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(file)?))
        .context("it is cut short, damaged, or no zip")?;
    ensure!(
        archive.len() <= MOST_ENTRIES,
        "it has over {MOST_ENTRIES} entries"
    );
    let mut room = MOST_BYTES;
    for number in 0..archive.len() {
        take_room(&mut room, archive.by_index_data(number)?.size())?;
    }
    // A zip's list of files is at its end. If that is lost, the list of a zip inside it may be found in its place.
    archive.validate_header_consistency().context(
        "its list of files does not match its contents, so it may be cut short or damaged",
    )?;
    let mut links = Vec::new();
    for number in 0..archive.len() {
        let mut entry = archive.by_index(number)?;
        // Korean Windows writes names in CP949.
        let name = text::decode(entry.name_raw());
        let path =
            dir.join(resolve(&name).with_context(|| format!("its entry {name} leads outside it"))?);
        if name.ends_with(['/', '\\']) {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(4096))?;
            let inside =
                resolve(&format!("{name}/../{target}")).filter(|_| !target.starts_with('/'));
            links.push((
                path,
                dir.join(inside.with_context(|| format!("its link {name} leads outside it"))?),
            ));
        } else {
            let size = entry.size();
            copy(&mut entry, size, &path).with_context(|| format!("cannot unpack {name}"))?;
        }
    }
    // Each link becomes a copy of its target, so that nothing can be written through one.
    for (link, target) in links {
        let name = link.strip_prefix(dir)?.display();
        ensure!(
            target.is_file(),
            "its link {name} does not lead to a file in it"
        );
        take_room(&mut room, target.metadata()?.len())?;
        copy(&mut File::open(&target)?, MOST_BYTES, &link)
            .with_context(|| format!("cannot unpack {name}"))?;
    }
    Ok(match &entries(dir)[..] {
        [only] if only.is_dir() => only.clone(),
        _ => dir.into(),
    })
}

fn take_room(room: &mut u64, size: u64) -> Result<()> {
    *room = room
        .checked_sub(size)
        .with_context(|| format!("it unpacks to over {}", Bytes(MOST_BYTES)))?;
    Ok(())
}

/// Makes a new file, a piece at a time so that Ctrl-C is heard.
fn copy(from: &mut impl Read, stated: u64, to: &Path) -> Result<()> {
    let mut from = from.take(stated + 1);
    let mut to = File::create_new(to)?;
    while io::copy(&mut (&mut from).take(MB), &mut to)? > 0 {
        interrupt::check()?;
    }
    ensure!(from.limit() > 0, "it is larger than the zip says");
    Ok(())
}

/// A name as a path of plain parts, or `None` if it is absolute or climbs above its start.
fn resolve(name: &str) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => path.pop().then_some(())?,
            // On Windows, `a/c:b` would lead to another drive.
            Component::Normal(name) if !cfg!(windows) || !name.to_string_lossy().contains(':') => {
                path.push(name)
            }
            _ => return None,
        }
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use std::path::Component;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_name_gives_plain_parts_unless_it_climbs_out(parts in prop::collection::vec("a|\\.|\\.\\.", 1..7), slash in "[/\\\\]") {
            let mut depths = parts.iter().scan(0, |depth, part| {
                *depth += i32::from(part == "a") - i32::from(part == "..");
                Some(*depth)
            });
            let path = super::resolve(&parts.join(&slash));
            prop_assert_eq!(path.is_none(), depths.any(|depth| depth < 0));
            prop_assert!(path.unwrap_or_default().components().all(|part| part == Component::Normal("a".as_ref())));
        }
    }
}
