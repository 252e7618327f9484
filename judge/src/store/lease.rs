//! How judges that share a cache tell each other which of its entries they are using.
//!
//! Each run has a folder with a list of its entries, and a file that it keeps locked. The system drops that lock however
//! the run ends, so a folder whose file can be locked belongs to no live run.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const ALIVE: &str = "alive";
/// A file of its own, since on Windows nobody else can read a locked one.
const LIST: &str = "entries";

/// The entries that this run uses. Dropping it gives them up.
#[derive(Debug)]
pub struct Lease {
    _alive: File,
    list: File,
    // Dropped last, since Windows cannot remove open files.
    _dir: TempDir,
}

/// The leases of all runs. Only one judge at a time has this, so no entry is removed just as a run starts to use it.
pub struct Leases {
    dir: PathBuf,
    _turn: File,
}

impl Leases {
    /// Waits until no other judge has the leases in `dir`.
    pub fn lock(dir: &Path) -> io::Result<Self> {
        fs::create_dir_all(dir)?;
        let turn = File::create(dir.join("turn"))?;
        // Some file systems have no locks. The lists still work there.
        let _ = turn.lock();
        Ok(Self {
            dir: dir.into(),
            _turn: turn,
        })
    }

    /// Starts a lease for this run, and clears away those of runs that were killed.
    pub fn start(&self) -> io::Result<Lease> {
        for dir in self.folders().filter(|dir| !is_live(dir)) {
            let _ = fs::remove_dir_all(dir);
        }
        let dir = tempfile::tempdir_in(&self.dir)?;
        let alive = File::create(dir.path().join(ALIVE))?;
        let _ = alive.lock();
        Ok(Lease {
            _alive: alive,
            list: File::create(dir.path().join(LIST))?,
            _dir: dir,
        })
    }

    /// Adds `entry` to this run's `lease`.
    pub fn add(&self, lease: &mut Lease, entry: &Path) -> io::Result<()> {
        writeln!(lease.list, "{}", line_of(entry))
    }

    /// Those of `entries` that no live run is using.
    pub fn unused(&self, mut entries: Vec<PathBuf>) -> Vec<PathBuf> {
        let mut used = HashSet::new();
        for dir in self.folders().filter(|dir| is_live(dir)) {
            let list = fs::read_to_string(dir.join(LIST)).unwrap_or_default();
            used.extend(list.lines().map(String::from));
        }
        entries.retain(|entry| !used.contains(&line_of(entry)));
        entries
    }

    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(&self.dir).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
    }
}

fn is_live(dir: &Path) -> bool {
    let alive = File::options().write(true).open(dir.join(ALIVE));
    alive.is_ok_and(|file| file.try_lock().is_err())
}

/// The line for `entry` in a list: its name, with any line end in it escaped. Its folder is left out, since two runs
/// may reach the cache by different paths.
fn line_of(entry: &Path) -> String {
    format!("{:?}", entry.file_name().unwrap_or_default())
}
