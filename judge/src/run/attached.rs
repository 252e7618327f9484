//! Running a program in this process's own folder and streams, with no limits.

use super::{Launch, os};
use crate::model::Ending;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

/// A longer line is handed over in pieces.
const LONGEST_LINE: u64 = 64 * 1024;

/// If there is a `listener`, it gets the lines of standard error in place of the terminal.
pub fn attached(
    launch: &Launch,
    stack: u64,
    listener: Option<&mut dyn FnMut(&str)>,
) -> Result<Ending> {
    let (program, args) = launch
        .command
        .split_first()
        .context("the command is empty")?;
    let mut command = Command::new(program);
    let _attached = os::attach(command.args(args).envs(launch.variables.clone()), stack);
    if listener.is_some() {
        command.stderr(Stdio::piped());
    }
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", program.display()))?;
    if let Some((stderr, listener)) = child.stderr.take().zip(listener) {
        let (mut stderr, mut line) = (BufReader::new(stderr), Vec::new());
        while (&mut stderr)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|count| count > 0)
        {
            listener(&String::from_utf8_lossy(&line));
            line.clear();
        }
    }
    Ok(os::ending_of(child.wait()?))
}
