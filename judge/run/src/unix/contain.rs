//! Keeping a program to the files that its [`Access`] names, with Linux's Landlock.
//!
//! A ruleset names the rights that it takes away, and then the paths that keep them. What Landlock leaves open is closed by
//! the `filter` of system calls.

use super::sys::{landlock, seccomp, trace};
use super::{filter, tree};
use crate::{Access, Job, JobKind, OUTPUT_FOLDER, PathList};
use anyhow::{Context, Result};
use rustix::fs::{FileType, Mode, OFlags};
use std::cell::{Cell, RefCell};
use std::ffi::{OsStr, OsString};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

// The rights over files, numbered as in <linux/landlock.h>.
const WRITE: u64 = 1 << 1;
const READ: u64 = 1 << 2;
const LIST: u64 = 1 << 3;
/// Removing and making every kind of file and folder.
const REMOVE_AND_MAKE: u64 = 0b1_1111_1111 << 4;
const MAKE_DEVICE: u64 = 1 << 6 | 1 << 11;
const MOVE_BETWEEN_FOLDERS: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;

/// The scope that lets a program signal only itself and its descendants.
const OWN_SIGNALS: u64 = 1 << 1;

const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

/// What this kernel's Landlock can take away.
struct Abilities {
    files: u64,
    scopes: u64,
}

impl Abilities {
    fn of_this_kernel() -> Self {
        static VERSION: LazyLock<libc::c_long> = LazyLock::new(landlock::version);
        Self::of_version(*VERSION)
    }

    fn of_version(version: libc::c_long) -> Self {
        let since = |first, rights| if version >= first { rights } else { 0 };
        Self {
            files: WRITE
                | READ
                | LIST
                | REMOVE_AND_MAKE
                | since(2, MOVE_BETWEEN_FOLDERS)
                | since(3, TRUNCATE),
            scopes: since(6, OWN_SIGNALS),
        }
    }

    /// The filter of system calls for a job of this kind.
    fn filter(&self, kind: JobKind) -> Vec<libc::sock_filter> {
        let unless = |is_fine: bool, calls: &'static [_]| if is_fine { &[] } else { calls };
        // A linker makes its output executable, and a compiler may stop its own helpers.
        let is_compiler = kind == JobKind::Compiler;
        let denied = [
            filter::SOCKETS,
            unless(is_compiler, filter::PERMISSIONS),
            unless(is_compiler || self.scopes != 0, filter::SIGNALS),
            unless(self.files & TRUNCATE != 0, &[libc::SYS_truncate]),
        ];
        filter::of(
            &denied.concat(),
            unless(is_compiler, filter::PERMISSIONS_OF_OPEN_FILES),
        )
    }
}

/// Whether this machine can contain a program. That takes Linux 5.13.
pub fn can_contain() -> bool {
    tree::is_visible() && landlock::version() > 0
}

thread_local! {
    /// Whether this supervisor has the filter for programs.
    static IS_FILTERED: Cell<bool> = const { Cell::new(false) };
    /// The ruleset of the last run. The next case of the same program mostly needs the same one.
    static LAST: RefCell<Option<(PathRules, Arc<OwnedFd>)>> = const { RefCell::new(None) };
}

/// All that a ruleset is made from.
#[derive(PartialEq)]
struct PathRules {
    readable: PathList,
    /// This run's own paths, each with its rights and the number of its file. A rule holds for a file, and not for its name.
    own: Vec<(OsString, u64, Option<u64>)>,
}

/// Whether the supervisor of `job` may take the filter itself, for its programs to inherit. Installing one for each would add a
/// fifth to the time of a tiny case. Without scopes the filter denies `kill`, which a supervisor needs.
pub fn can_share_filter(job: &Job) -> bool {
    job.access.is_some() && job.kind == JobKind::Program && Abilities::of_this_kernel().scopes != 0
}

/// Makes `command`, which is that of `job`, start contained.
pub fn contain(command: &mut Command, job: &Job, access: &Access) -> Result<()> {
    if can_share_filter(job) && !IS_FILTERED.get() {
        seccomp::restrict_this_thread(&Abilities::of_this_kernel().filter(job.kind))
            .context("cannot contain the program")?;
        IS_FILTERED.set(true);
    }
    // A program may open its streams again by name, as /dev/stdin, /dev/stdout and /dev/stderr.
    let mut readable = Vec::from_iter(job.stdin.iter().chain(&job.named_paths).map(OsStr::new));
    let outputs = Path::new(&job.stdout)
        .parent()
        .filter(|folder| folder.ends_with(OUTPUT_FOLDER));
    let mut writable = vec![&*job.dir, &job.stderr];
    // An interactor's output lies where the solution's would.
    if job.pipes.is_none() {
        writable.push(outputs.map_or(&job.stdout, Path::as_os_str));
    }
    if job.temp_dir != job.dir {
        writable.push(&job.temp_dir);
    }
    if let Some(pipes) = &job.pipes {
        readable.push(&pipes.input);
        writable.push(&pipes.output);
    }
    restrict(command, job.kind, access, readable, writable)?;
    if access.is_traced {
        trace::start(command);
    }
    Ok(())
}

/// Makes `command` start contained, with this process's streams and the working folder `dir`.
pub fn contain_attached(command: &mut Command, access: &Access, dir: &Path) -> Result<()> {
    let writable = vec![dir.as_ref(), "/dev/stdout".as_ref(), "/dev/stderr".as_ref()];
    restrict(
        command,
        JobKind::Program,
        access,
        vec!["/dev/stdin".as_ref()],
        writable,
    )
}

/// `readable` and `writable` are this run's own, and come on top of `access`.
fn restrict(
    command: &mut Command,
    kind: JobKind,
    access: &Access,
    readable: Vec<&OsStr>,
    writable: Vec<&OsStr>,
) -> Result<()> {
    let abilities = Abilities::of_this_kernel();
    // The judge would follow a link that took the place of a solution's output.
    let own_rights = |path: &OsStr| match Path::new(path).ends_with(OUTPUT_FOLDER) {
        true => READ | WRITE | TRUNCATE,
        false => !MAKE_DEVICE,
    };
    let granted = access.writable.iter().map(|path| (&**path, !MAKE_DEVICE));
    let writable = granted
        .chain(writable.into_iter().map(|path| (path, own_rights(path))))
        .map(|(path, rights)| (path, rights & abilities.files));
    let own = readable
        .into_iter()
        .map(|path| (path, READ | LIST))
        .chain(writable);
    let rules = PathRules {
        readable: access.readable.clone(),
        own: own
            .map(|(path, rights)| {
                (
                    path.into(),
                    rights,
                    fs::metadata(path).ok().map(|file| file.ino()),
                )
            })
            .collect(),
    };
    let ruleset = match LAST.take() {
        Some((last, ruleset)) if last == rules => ruleset,
        _ => ruleset(&abilities, &rules)
            .context("cannot contain the program")?
            .into(),
    };
    landlock::restrict(command, ruleset.clone());
    LAST.set(Some((rules, ruleset)));
    if !IS_FILTERED.get() {
        seccomp::restrict(command, abilities.filter(kind));
    }
    Ok(())
}

fn ruleset(abilities: &Abilities, rules: &PathRules) -> io::Result<OwnedFd> {
    let ruleset = landlock::create_ruleset(abilities.files, abilities.scopes)?;
    let readable = rules.readable.paths();
    let readable = readable.iter().map(|path| (path.as_os_str(), READ | LIST));
    let own = rules.own.iter().map(|(path, rights, _)| (&**path, *rights));
    for (path, rights) in readable
        .chain(own)
        .chain(DEVICES.map(|path| (path.as_ref(), abilities.files)))
    {
        // A path that does not exist needs no rule.
        let Ok(place) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        else {
            continue;
        };
        let is_folder = FileType::from_raw_mode(rustix::fs::fstat(&place)?.st_mode).is_dir();
        let possible = if is_folder {
            rights
        } else {
            rights & (READ | WRITE | TRUNCATE)
        };
        match landlock::allow(&ruleset, &place, possible) {
            // Landlock does not restrict a pipe that has no name, and takes no rule for one.
            Err(error) if error.raw_os_error() == Some(libc::EBADFD) => {}
            allowed => allowed?,
        }
    }
    Ok(ruleset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_without_scopes_or_truncation_has_those_calls_filtered() {
        let calls = |version| {
            Vec::from_iter(
                Abilities::of_version(version)
                    .filter(JobKind::Program)
                    .iter()
                    .map(|step| i64::from(step.k)),
            )
        };
        let has = |version| {
            [libc::SYS_kill, libc::SYS_truncate].map(|call| calls(version).contains(&call))
        };
        assert_eq!(
            [1, 3, 6].map(has),
            [[true, true], [true, false], [false, false]]
        );
    }
}
