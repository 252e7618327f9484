//! Carrying a program's two outputs out of their pipes.
//!
//! Pipes, unlike files, survive a program that opens /dev/stdout by name.

use super::sys;
use crate::store::scratch;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

/// Enough for the longest stack trace that Java prints, whose cause comes first.
const STDERR_KEPT: usize = 48 * 1024;

pub struct Output {
    /// Standard output and standard error, until each is closed.
    pipes: [Option<PipeReader>; 2],
    file: File,
    limit: u64,
    pub size: u64,
    pub stderr: Vec<u8>,
}

impl Output {
    /// Returns the ends for the program too. At most `limit` bytes reach the file at `path`.
    pub fn new(path: &Path, limit: u64) -> io::Result<(Self, PipeWriter, PipeWriter)> {
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        sys::prepare_pipe(stdout.as_fd())?;
        sys::prepare_pipe(stderr.as_fd())?;
        let output = Self {
            pipes: [Some(stdout), Some(stderr)],
            file: scratch::overwrite(path)?,
            limit,
            size: 0,
            stderr: Vec::new(),
        };
        Ok((output, stdout_end, stderr_end))
    }

    pub fn fds(&self) -> [Option<BorrowedFd<'_>>; 2] {
        self.pipes
            .each_ref()
            .map(|pipe| pipe.as_ref().map(AsFd::as_fd))
    }

    pub fn is_over_limit(&self) -> bool {
        self.size > self.limit
    }

    /// Reads once from each pipe, and returns how many bytes came.
    pub fn pump(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdout = read(&mut self.pipes[0], buffer)?;
        let room = self.limit.saturating_sub(self.size).min(stdout as u64);
        self.file.write_all(&buffer[..room as usize])?;
        self.size += stdout as u64;

        let stderr = read(&mut self.pipes[1], buffer)?;
        self.stderr
            .extend(&buffer[stderr.saturating_sub(STDERR_KEPT)..stderr]);
        self.stderr
            .drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
        Ok(stdout + stderr)
    }

    /// Reads what is left and ends the file. Bounded, since a process that got away may write for ever.
    pub fn drain(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        for _ in 0..1024 {
            if self.pump(buffer)? == 0 {
                break;
            }
        }
        scratch::cut(&self.file, self.size.min(self.limit))
    }
}

fn read(pipe: &mut Option<PipeReader>, buffer: &mut [u8]) -> io::Result<usize> {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        None | Some(Ok(0)) => {
            *pipe = None;
            Ok(0)
        }
        Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => Ok(0),
        Some(result) => result,
    }
}
