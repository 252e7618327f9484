//! Unpacking a zip that may have come from anywhere.

use crate::cases::{self, Case, entries};
use crate::store::cache::Cache;
use anyhow::{Context, Result, ensure};
use flate2::CrcReader;
use stars_base::units::{Bytes, MB};
use stars_base::{interrupt, text};
use std::collections::BTreeMap;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

const MOST_ENTRIES: usize = 50_000;
const MOST_BYTES: u64 = 2048 * MB;
/// How many links in a row are followed, as on Linux.
const LONGEST_CHAIN: usize = 40;

/// A folder in the cache with all that is in the zip `file` of a class's work.
pub fn unpacked_export(file: &Path, cache: &Cache) -> Result<PathBuf> {
    super::unpacked::folder(file, "handed-in", cache, |into| {
        unpack(file, into).map(|_| into.into())
    })
}

/// Unpacks into `dir`. Returns that, or the only folder in it.
pub fn unpack(file: &Path, dir: &Path) -> Result<PathBuf> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(file)?))
        .context("it is cut short, damaged, or no zip")?;
    let mut total = Total::default();
    for number in 0..archive.len() {
        total.add(archive.by_index_data(number)?.size())?;
    }
    // A zip's list of files is at its end. If that is lost, the list of a zip inside it may be found in its place.
    archive.validate_header_consistency().context(
        "its list of files does not match its contents, so it may be cut short or damaged",
    )?;
    let mut targets = BTreeMap::new();
    for (number, name) in names(&archive)?.into_iter().enumerate() {
        let mut entry = archive.by_index(number)?;
        if name.ends_with(['/', '\\']) {
            // Some programs list even the top folder, as `/`.
            resolve(&name)
                .map(|place| fs::create_dir_all(dir.join(place)))
                .transpose()?;
            continue;
        }
        let place = resolve(&name).with_context(|| format!("its entry {name} leads outside it"))?;
        let path = dir.join(&place);
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(4096))?;
            let inside =
                resolve(&format!("{name}/../{target}")).filter(|_| !target.starts_with('/'));
            let inside = inside.with_context(|| format!("its link {name} leads outside it"))?;
            targets.insert(place, inside);
        } else {
            let size = entry.size();
            copy(&mut entry, size, &path).with_context(|| format!("cannot unpack {name}"))?;
        }
    }
    let mut links = Links {
        dir,
        targets,
        total,
    };
    while let Some(link) = links.targets.keys().next().cloned() {
        links.replace_with_copy(&link, 0)?;
    }
    Ok(match &entries(dir)?[..] {
        [only] if only.is_dir() => only.clone(),
        _ => dir.into(),
    })
}

/// The name of each entry. Korean Windows writes them in CP949, and a short one may be valid UTF-8 too, so those that the zip
/// does not mark as UTF-8 are decoded together.
fn names(archive: &ZipArchive<BufReader<File>>) -> Result<Vec<String>> {
    const IS_UTF8: u16 = 1 << 11;
    let entries = (0..archive.len())
        .map(|number| archive.by_index_data(number))
        .collect::<Result<Vec<_>, _>>()?;
    let is_marked = |number: usize| entries[number].flags().as_u16() & IS_UTF8 != 0;
    let unmarked = (0..entries.len())
        .filter(|&number| !is_marked(number))
        .map(|number| entries[number].name_raw());
    let (_, encoding) = text::decode_with_encoding(&Vec::from_iter(unmarked).join(&b'\n'));
    let decode = |number: usize| match entries[number].name_raw() {
        name if is_marked(number) => String::from_utf8_lossy(name).into(),
        name => encoding.decode(name).0.into(),
    };
    Ok((0..entries.len()).map(decode).collect())
}

/// False if `file` is a zip that has no case, as one of sources, or only the files of `cases`, as one that was unpacked.
pub fn may_hold_more_cases(file: &Path, cases: &[Case]) -> bool {
    let has_more = || -> Result<bool> {
        let archive = ZipArchive::new(BufReader::new(File::open(file)?))?;
        let mut unseen = HashSet::new();
        for number in 0..archive.len() {
            let entry = archive.by_index_data(number)?;
            let name = text::decode(entry.name_raw()).replace('\\', "/");
            let path = Path::new(&name);
            let is_litter =
                name.ends_with('/') || path.iter().any(cases::is_litter) || path.ends_with("a.out");
            if !is_litter
                && (cases::is_case_file(path) && cases::looks_like_data(&name)
                    || cases::is_archive(&name))
            {
                unseen.insert((entry.size(), entry.crc32()));
            }
        }
        let sizes = HashSet::<u64>::from_iter(unseen.iter().map(|(size, _)| *size));
        for file in cases.iter().flat_map(Case::files) {
            let size = fs::metadata(file)?.len();
            if sizes.contains(&size) {
                let mut reader = CrcReader::new(File::open(file)?);
                io::copy(&mut reader, &mut io::sink())?;
                unseen.remove(&(size, reader.crc().sum()));
            }
        }
        Ok(!unseen.is_empty())
    };
    has_more().unwrap_or(true)
}

/// How much a zip unpacks to.
#[derive(Default)]
pub struct Total {
    entries: usize,
    bytes: u64,
}

impl Total {
    /// Counts one more entry, and fails if that is too much.
    pub fn add(&mut self, size: u64) -> Result<()> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(size);
        ensure!(
            self.entries <= MOST_ENTRIES,
            "it has over {MOST_ENTRIES} entries"
        );
        ensure!(
            self.bytes <= MOST_BYTES,
            "it unpacks to over {}",
            Bytes(MOST_BYTES)
        );
        Ok(())
    }
}

/// A zip's links. Each becomes a copy of its target, so that nothing can be written through one.
struct Links<'a> {
    dir: &'a Path,
    /// The target of each link that is not yet a copy. Both are paths from `dir`.
    targets: BTreeMap<PathBuf, PathBuf>,
    total: Total,
}

impl Links<'_> {
    /// `depth` is the number of links that wait for this one.
    fn replace_with_copy(&mut self, link: &Path, depth: usize) -> Result<()> {
        let name = link.display();
        ensure!(
            depth < LONGEST_CHAIN,
            "its link {name} leads round in a circle, or through over {LONGEST_CHAIN} links"
        );
        let target = self.targets[link].clone();
        while let Some(other) = self.needed_for(&target) {
            self.replace_with_copy(&other, depth + 1)?;
        }
        let original = self.dir.join(target);
        ensure!(
            original.exists(),
            "its link {name} does not lead to a file in it"
        );
        self.copy_tree(&original, &self.dir.join(link))
            .with_context(|| format!("cannot unpack {name}"))?;
        self.targets.remove(link);
        Ok(())
    }

    /// A link that must become a copy before `target` is complete: itself, a folder above it, or a link inside it.
    fn needed_for(&self, target: &Path) -> Option<PathBuf> {
        let above = target
            .ancestors()
            .find(|path| self.targets.contains_key(*path));
        // The paths inside a folder sort directly after it.
        let next = self.targets.range(target.to_owned()..).next();
        let inside = next
            .map(|(link, _)| &**link)
            .filter(|link| link.starts_with(target));
        above.or(inside).map(PathBuf::from)
    }

    /// Copies a file, or a folder with all that is in it. A hard link serves as a copy, and lets a shared case run once.
    fn copy_tree(&mut self, from: &Path, to: &Path) -> Result<()> {
        for entry in WalkDir::new(from) {
            let entry = entry?;
            let mut place = to.to_owned();
            place.extend(entry.path().strip_prefix(from)?);
            let size = entry.metadata()?.len();
            self.total.add(size)?;
            if entry.file_type().is_dir() {
                fs::create_dir(place)?;
            } else if fs::hard_link(entry.path(), &place).is_err() {
                copy(&mut File::open(entry.path())?, size, &place)?;
            }
        }
        Ok(())
    }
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
