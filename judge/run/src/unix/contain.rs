//! Keeping a program to the files that its [`Access`] names, with Linux's Landlock.
//!
//! A ruleset names the rights that it takes away, and then the paths that keep them. What Landlock leaves open is closed by
//! the `filter` of system calls.

use super::sys::{landlock, seccomp, trace};
use super::{filter, tree};
use crate::{Access, Job, JobKind};
use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Command;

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

/// Makes `command`, which is that of `job`, start contained.
pub fn contain(command: &mut Command, job: &Job, access: &Access) -> Result<()> {
    // A program may open its streams again by name, as /dev/stdin, /dev/stdout and /dev/stderr.
    let mut readable = Vec::from_iter(job.stdin.as_deref());
    let mut writable = vec![&*job.dir, &job.stdout, &job.stderr];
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

fn restrict<'a>(
    command: &mut Command,
    kind: JobKind,
    access: &'a Access,
    mut readable: Vec<&'a OsStr>,
    mut writable: Vec<&'a OsStr>,
) -> Result<()> {
    readable.extend(access.readable.iter().map(OsStr::new));
    writable.extend(access.writable.iter().map(OsStr::new));
    writable.extend(DEVICES.map(OsStr::new));
    let abilities = Abilities::of_version(landlock::version());
    let ruleset =
        ruleset(&abilities, &readable, &writable).context("cannot contain the program")?;
    landlock::restrict(command, ruleset);
    seccomp::restrict(command, abilities.filter(kind));
    Ok(())
}

fn ruleset(abilities: &Abilities, readable: &[&OsStr], writable: &[&OsStr]) -> io::Result<OwnedFd> {
    let ruleset = landlock::create_ruleset(abilities.files, abilities.scopes)?;
    for (paths, rights) in [
        (readable, READ | LIST),
        (writable, abilities.files & !MAKE_DEVICE),
    ] {
        for path in paths {
            // A path that does not exist needs no rule.
            let Ok(place) = rustix::fs::open(*path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
            else {
                continue;
            };
            let allowed = match landlock::allow(&ruleset, &place, rights) {
                // It is no folder, and so has fewer rights.
                Err(error) if error.kind() == ErrorKind::InvalidInput => {
                    landlock::allow(&ruleset, &place, rights & (READ | WRITE | TRUNCATE))
                }
                allowed => allowed,
            };
            // Landlock does not restrict a pipe that has no name, and takes no rule for one.
            allowed.or_else(|error| {
                if error.raw_os_error() == Some(libc::EBADFD) {
                    Ok(())
                } else {
                    Err(error)
                }
            })?;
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
