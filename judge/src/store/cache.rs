//! Where builds and failing outputs are kept between runs.

use super::lease::{Lease, Leases};
use super::stamp::Stamps;
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use stars_base::scratch::{self, Scratch};
use stars_base::units::MB;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, io};
use walkdir::WalkDir;

/// How many entries are kept in each of the cache's folders (builds, outputs, headers, packages and made cases), and how many
/// bytes.
const MAX_ENTRIES: usize = 100;
const MAX_BYTES: u64 = 1024 * MB;

/// A scratch folder in the cache is some judge's unfinished work, until it is this old.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A folder for builds and failing outputs. It can be deleted between runs.
#[derive(Clone, Debug)]
pub struct Cache {
    dir: PathBuf,
    run: Arc<Mutex<ThisRun>>,
}

/// What the cache remembers in memory during one run of the judge.
#[derive(Debug, Default)]
struct ThisRun {
    /// The entries that this run has asked for. They are never pruned, since it may yet run them or show their paths.
    in_use: HashSet<PathBuf>,
    /// Tells other judges of those entries.
    lease: Option<Lease>,
    /// The folders that this run has already pruned.
    pruned: HashSet<PathBuf>,
    /// What compilers and interpreters printed when asked for their version or path, by the command that asked.
    answers: HashMap<String, String>,
    wanted_headers: BTreeSet<WantedHeader>,
    /// What this run's builds depend on, as it looked when they read it.
    inputs: Stamps,
}

/// A precompiled header that a build could have used.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WantedHeader {
    pub kind: HeaderKind,
    pub language: String,
    pub standard: String,
    pub checks: Checks,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeaderKind {
    /// `bits/stdc++.h`
    Standard,
    /// A `testlib.h` with this content. Packages that have the same one share its precompiled form.
    Testlib(Vec<u8>),
}

/// The run-time checks that a build has. A header only suits builds with the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checks {
    None,
    /// Those that are fast enough for large inputs.
    Quick,
    All,
}

impl Cache {
    /// The cache in `dir`. Only the user may enter it, since it holds students' builds and packages' secret tests.
    pub fn at(dir: &Path) -> Result<Self> {
        // If it cannot be made, then whatever needs to write there reports that.
        let _ = fs::create_dir_all(dir).and_then(|()| scratch::make_private(dir));
        Ok(Self {
            dir: path::absolute(dir)?,
            run: Arc::default(),
        })
    }

    /// `stars-judge` in `$XDG_CACHE_HOME`, or else in `~/.cache`, or on Windows in `%LOCALAPPDATA%`.
    pub fn of_user() -> Result<Self> {
        let chosen = env::var_os("XDG_CACHE_HOME").filter(|dir| !dir.is_empty());
        let dir = if let Some(dir) = chosen {
            PathBuf::from(dir)
        } else if cfg!(windows)
            && let Some(dir) = env::var_os("LOCALAPPDATA")
        {
            PathBuf::from(dir)
        } else {
            let home = env::home_dir().context("no home folder: set XDG_CACHE_HOME")?;
            home.join(".cache")
        };
        Self::at(&dir.join("stars-judge"))
    }

    /// A cache in this folder for a new run, which has nothing in use yet.
    pub(crate) fn for_another_run(&self) -> Self {
        Self {
            dir: self.dir.clone(),
            run: Arc::default(),
        }
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder in which the contained compiler of a language may keep a cache of its own.
    pub(crate) fn of_compiler(&self, language: &str) -> PathBuf {
        self.dir.join("compilers").join(digest(language.as_bytes()))
    }

    pub(crate) fn builds(&self) -> PathBuf {
        self.dir.join("builds")
    }

    /// The folder of the latest build with this key, if there is one.
    pub(crate) fn latest_build(&self, key: &str) -> Option<PathBuf> {
        let has_key = |name: &OsStr| name.as_encoded_bytes().starts_with(key.as_bytes());
        let (_, latest) = dated_entries(&self.builds(), has_key).pop()?;
        Some(self.claim(latest))
    }

    /// The place for another build with this key, whose files are in `scratch` so far. No build ever replaces an
    /// earlier one, which another judge may be running.
    pub(crate) fn new_build(&self, key: &str, scratch: &Scratch) -> PathBuf {
        let unique = digest(scratch.path().as_os_str().as_encoded_bytes());
        self.claim(self.builds().join(format!("{key}-{unique:.8}")))
    }

    /// The file that keeps an output of the latest failure of the problem `id`. `places` are its folders and files,
    /// which tell it from other problems with that id.
    pub(crate) fn output(&self, id: &str, places: &[&Path], extension: &str) -> PathBuf {
        let places = Vec::from_iter(places.iter().map(|place| place.canonicalize().ok()));
        let unique = digest(format!("{places:?}").as_bytes());
        self.claim(
            self.dir
                .join("outputs")
                .join(format!("{id:.40}-{unique:.8}.{extension}")),
        )
    }

    /// Marks `entry` as recently used, and keeps every judge from pruning it during this run.
    fn claim(&self, entry: PathBuf) -> PathBuf {
        let mut run = self.this_run();
        if run.in_use.insert(entry.clone()) {
            // If the cache cannot be written to, then whatever needs to write there reports that.
            let _ = self.add_to_lease(&mut run.lease, &entry);
        }
        let _ = filetime::set_file_mtime(&entry, filetime::FileTime::now());
        entry
    }

    fn add_to_lease(&self, lease: &mut Option<Lease>, entry: &Path) -> io::Result<()> {
        let leases = self.leases()?;
        let lease = match lease {
            Some(lease) => lease,
            None => lease.insert(leases.start()?),
        };
        leases.add(lease, entry)
    }

    fn leases(&self) -> io::Result<Leases> {
        Leases::lock(&self.dir.join("runs"))
    }

    fn this_run(&self) -> MutexGuard<'_, ThisRun> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The answer to `question`. `ask` is only called the first time in a run.
    pub(crate) fn remember(
        &self,
        question: String,
        ask: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        if let Some(answer) = self.this_run().answers.get(&question) {
            return Ok(answer.clone());
        }
        let answer = ask()?;
        self.this_run().answers.insert(question, answer.clone());
        Ok(answer)
    }

    /// The folder in which cargo builds the crates that sites provide.
    pub(crate) fn crates(&self) -> PathBuf {
        self.dir.join("crates")
    }

    pub(crate) fn headers(&self) -> PathBuf {
        self.dir.join("headers")
    }

    /// The folder for the precompiled header with this key.
    pub(crate) fn header(&self, key: &str) -> PathBuf {
        self.claim(self.headers().join(key))
    }

    pub(crate) fn packages(&self) -> PathBuf {
        self.dir.join("packages")
    }

    /// The folder for the unpacked problem with this key.
    pub(crate) fn package(&self, key: &str) -> PathBuf {
        self.claim(self.packages().join(key))
    }

    /// The folder that records what the judge last wrote to each of the user's files.
    pub(super) fn written(&self) -> PathBuf {
        self.dir.join("written")
    }

    pub(crate) fn made(&self) -> PathBuf {
        self.dir.join("made")
    }

    /// The folder for the inputs or answers that the program with this key has made.
    pub(crate) fn made_by(&self, key: &str) -> PathBuf {
        self.claim(self.made().join(key))
    }

    pub(crate) fn want_header(&self, wanted: WantedHeader) {
        self.this_run().wanted_headers.insert(wanted);
    }

    pub(crate) fn take_wanted_headers(&self) -> Vec<WantedHeader> {
        Vec::from_iter(std::mem::take(&mut self.this_run().wanted_headers))
    }

    /// Remembers that a build of this run depends on the paths in `stamps`.
    pub(crate) fn depend_on(&self, stamps: &Stamps) {
        self.this_run().inputs.merge(stamps);
    }

    pub(crate) fn take_inputs(&self) -> Stamps {
        std::mem::take(&mut self.this_run().inputs)
    }

    /// Starts another run, so that the entries which earlier runs used may be pruned.
    pub(crate) fn release(&self) {
        *self.this_run() = ThisRun::default();
    }

    /// Lets `write` make the file that [`Self::output`] named.
    pub(crate) fn keep(
        &self,
        file: &Path,
        write: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<()> {
        let folder = file.parent().unwrap_or(file);
        // Renaming over a file would make ext4 write the new one to disk first.
        let _ = fs::remove_file(file);
        let kept = fs::create_dir_all(folder).and_then(|()| write(file));
        self.prune(folder);
        kept.with_context(|| format!("cannot write {}", file.display()))
    }

    /// Removes the least recently used entries of `dir` until it is within the limits, but none that a live run uses.
    /// It does so once in a run.
    pub(crate) fn prune(&self, dir: &Path) {
        if !self.this_run().pruned.insert(dir.into()) {
            return;
        }
        let mut count = 0;
        let mut bytes = 0;
        let mut excess = Vec::new();
        for (date, path) in dated_entries(dir, |_| true).into_iter().rev() {
            let size = size_of_tree(&path);
            let fits = count < MAX_ENTRIES && bytes + size <= MAX_BYTES;
            let is_abandoned = date.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
            let is_unfinished = scratch::is_scratch(&path) && !is_abandoned;
            if fits || is_unfinished || self.this_run().in_use.contains(&path) {
                count += 1;
                bytes += size;
            } else {
                excess.push(path);
            }
        }
        let Ok(leases) = self.leases() else { return };
        for path in leases.unused(excess) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}

/// The entries of `dir` whose names are `wanted`, each with the time of its last use, the oldest first.
fn dated_entries(dir: &Path, wanted: impl Fn(&OsStr) -> bool) -> Vec<(SystemTime, PathBuf)> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut dated: Vec<_> = entries
        .filter(|entry| wanted(&entry.file_name()))
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    dated.sort();
    dated
}

fn size_of_tree(path: &Path) -> u64 {
    let entries = WalkDir::new(path).into_iter().flatten();
    entries
        .filter_map(|entry| Some(entry.metadata().ok()?.len()))
        .sum()
}

/// The first half of the SHA-256 of `bytes`, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// Like [`digest`], for a file's content.
pub fn digest_file(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut digest = Sha256::new();
    let mut piece = vec![0; 16 * 1024];
    loop {
        match file.read(&mut piece)? {
            0 => return Ok(hex(&digest.finalize())),
            count => digest.update(&piece[..count]),
        }
    }
}

fn hex(digest: &[u8]) -> String {
    digest[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_bounds_the_size_but_spares_what_the_run_has_named() {
        let temp = tempfile::tempdir().unwrap();
        let cache = Cache::at(temp.path()).unwrap();
        let keep = |id: &str, size| {
            let file = cache.output(id, &[], "txt");
            cache
                .keep(&file, |file| File::create(file)?.set_len(size))
                .unwrap();
            file
        };
        let mut named = vec![keep("a", 600 * MB), keep("b", 600 * MB)];
        named.extend((0..110).map(|number| keep(&number.to_string(), 1)));
        assert!(named.iter().all(|file| file.exists()));

        named[2..]
            .iter()
            .for_each(|file| fs::remove_file(file).unwrap());
        cache.release();
        keep("c", 1);
        assert_eq!(named.iter().filter(|file| file.exists()).count(), 1);
    }

    #[test]
    fn pruning_spares_what_another_run_uses_or_is_making_until_that_run_ends() {
        let temp = tempfile::tempdir().unwrap();
        let [first, second] = [(); 2].map(|()| Cache::at(temp.path()).unwrap());
        let scratch = Scratch::within(&first.builds()).unwrap();
        let files = [first.new_build("a", &scratch), scratch.path().join("draft")];
        for file in &files {
            File::create(file).unwrap().set_len(2 * MAX_BYTES).unwrap();
        }
        second.prune(&second.builds());
        assert_eq!(files.each_ref().map(|file| file.exists()), [true, true]);

        drop(first);
        second.release();
        second.prune(&second.builds());
        assert_eq!(files.each_ref().map(|file| file.exists()), [false, true]);
    }
}
