//! Keeping a program's writes to its own folder, and the program off TCP, with Linux's Landlock.
//!
//! A ruleset names the rights that it takes away, and then the paths that keep them.

use super::sys::landlock;
use super::tree;
use crate::{Containment, Job};
use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::process::Command;

// The rights over files, numbered as in <linux/landlock.h>.
const WRITE: u64 = 1 << 1;
/// Removing and making every kind of file and folder.
const REMOVE_AND_MAKE: u64 = 0b1_1111_1111 << 4;
const MAKE_DEVICE: u64 = 1 << 6 | 1 << 11;
const MOVE_BETWEEN_FOLDERS: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;

const BIND_AND_CONNECT_TCP: u64 = 0b11;

const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

/// The rights over files and over TCP that this kernel can take away.
fn known_rights() -> (u64, u64) {
    let basic = WRITE | REMOVE_AND_MAKE;
    match landlock::version() {
        0 => (0, 0),
        1 => (basic, 0),
        2 => (basic | MOVE_BETWEEN_FOLDERS, 0),
        3 => (basic | MOVE_BETWEEN_FOLDERS | TRUNCATE, 0),
        _ => (
            basic | MOVE_BETWEEN_FOLDERS | TRUNCATE,
            BIND_AND_CONNECT_TCP,
        ),
    }
}

/// What this kernel can stop a contained program from doing.
pub fn containment() -> Containment {
    match known_rights() {
        _ if !tree::is_visible() => Containment::None,
        (0, _) => Containment::None,
        (_, 0) => Containment::Files,
        _ => Containment::FilesAndTcp,
    }
}

/// Makes `command` start under a ruleset that lets it write only to the job's own files.
pub fn contain(command: &mut Command, job: &Job) -> Result<()> {
    let ruleset = ruleset(job).context("cannot contain the program")?;
    landlock::restrict(command, ruleset);
    Ok(())
}

fn ruleset(job: &Job) -> io::Result<OwnedFd> {
    let (files, tcp) = known_rights();
    let ruleset = landlock::create_ruleset(files, tcp)?;
    // A program may open its own outputs again, as /dev/stdout and /dev/stderr.
    let mut writable = vec![job.dir.as_os_str(), &job.stdout, &job.stderr];
    if let Some(pipes) = &job.pipes {
        writable.push(&pipes.output);
    }
    writable.extend(job.writable.iter().map(OsStr::new));
    writable.extend(DEVICES.map(OsStr::new));
    for path in writable {
        // A path that does not exist needs no rule.
        let Ok(place) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        else {
            continue;
        };
        let place = File::from(place);
        let rights = if place.metadata()?.is_dir() {
            files & !MAKE_DEVICE
        } else {
            files & (WRITE | TRUNCATE)
        };
        landlock::allow(&ruleset, &place, rights)?;
    }
    Ok(ruleset)
}
