//! Running a program in this process's own folder and streams, with no limits.

use super::{Launch, os};
use crate::Ending;
use anyhow::{Context, Result};
use stars_base::scratch::Scratch;
use stars_base::text;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a program on the user's terminal, with `stack` bytes of stack. If there is a `case`, the program reads its first file
/// as it would a case's input, and any output file that the launch names is copied to the second.
/// If there is a `listener`, it gets the lines of standard error in place of the terminal.
pub fn attached(
    launch: &Launch,
    stack: u64,
    case: Option<[&Path; 2]>,
    listener: Option<&mut dyn FnMut(&str)>,
) -> Result<Ending> {
    let (program, args) = launch
        .command
        .split_first()
        .context("the command is empty")?;
    let mut command = Command::new(program);
    let _attached = os::attach(command.args(args).envs(launch.variables.clone()), stack);
    // A contained program may write in its working folder, so that must not be the user's. Nor may a case's files replace any there.
    let has_files = launch.files.input.is_some() || launch.files.output.is_some();
    let scratch = (launch.access.is_some() || has_files)
        .then(Scratch::new)
        .transpose()?;
    let file = |name: &Option<String>| Some(scratch.as_ref()?.path().join(name.as_ref()?));
    if let Some([input, _]) = case {
        command.stdin(File::open(input)?);
        file(&launch.files.input)
            .map(|copy| fs::copy(input, copy))
            .transpose()?;
    }
    #[cfg(target_os = "linux")]
    if let Some((access, scratch)) = launch.access.as_ref().zip(scratch.as_ref()) {
        os::contain_attached(&mut command, access, scratch.path())?;
    }
    if let Some(scratch) = &scratch {
        command
            .current_dir(scratch.path())
            .env("TMPDIR", scratch.path());
    }
    if listener.is_some() {
        command.stderr(Stdio::piped());
    }
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", program.display()))?;
    if let Some((stderr, listener)) = child.stderr.take().zip(listener) {
        let _ = text::for_each_line(stderr, |line| {
            listener(&String::from_utf8_lossy(line));
            Ok(())
        });
    }
    let ending = os::ending_of(child.wait()?);
    if let Some((output, [_, copy])) = file(&launch.files.output)
        .filter(|output| output.is_file())
        .zip(case)
    {
        fs::copy(output, copy)?;
    }
    Ok(ending)
}
