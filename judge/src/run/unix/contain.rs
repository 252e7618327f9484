//! Keeping a program's writes to its own folder, and the program off TCP, with Linux's Landlock.

use super::{sys, tree};
use crate::run::{Containment, Job};
use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, path_beneath_rules,
};
use std::ffi::OsStr;
use std::process::Command;

/// The first with TCP. An older kernel does what it can of it.
const VERSION: ABI = ABI::V4;

const DEVICES: [&str; 5] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];

/// What this kernel can do.
pub fn containment() -> Containment {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let files = strict()
        .handle_access(AccessFs::WriteFile)
        .and_then(Ruleset::create);
    let network = strict()
        .handle_access(AccessNet::ConnectTcp)
        .and_then(Ruleset::create);
    match (tree::is_visible() && files.is_ok(), network.is_ok()) {
        (false, _) => Containment::None,
        (true, false) => Containment::Files,
        (true, true) => Containment::FilesAndTcp,
    }
}

pub fn contain(command: &mut Command, job: &Job) -> Result<()> {
    // Its own outputs, since a program may open them again as /dev/stdout.
    let own = [&job.dir, &job.stdout, &job.stderr]
        .into_iter()
        .chain(job.line.as_ref().map(|line| &line.output));
    let writable = own
        .map(|path| path.as_os_str())
        .chain(DEVICES.map(OsStr::new));
    let writing = AccessFs::from_write(VERSION);
    let rules = Ruleset::default()
        .handle_access(writing)
        .and_then(|rules| rules.handle_access(AccessNet::from_all(VERSION)))
        .and_then(Ruleset::create)
        .and_then(|rules| {
            rules.add_rules(path_beneath_rules(
                writable,
                writing & !(AccessFs::MakeChar | AccessFs::MakeBlock),
            ))
        });
    sys::restrict(command, rules.context("cannot contain the program")?);
    Ok(())
}
