//! The files that a program's two outputs go to.

use crate::Limits;
use crate::log::Log;
use crate::{Job, Sink};
use rustix::process::{Resource, getrlimit};
use stars_base::scratch;
use stars_base::units::MB;
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

pub struct OutputFiles {
    stdout: File,
    pub stderr: Log,
    /// Open while standard output is carried to its file.
    pipe: Option<PipeReader>,
    limits: Limits,
}

impl OutputFiles {
    /// Makes the files. Also returns the descriptors to give the program as its standard output and standard error.
    pub fn new(job: &Job) -> io::Result<(Self, [OwnedFd; 2])> {
        let mut output = Self {
            stdout: scratch::recreate(job.stdout.as_ref())?,
            stderr: Log::open(job.stderr.as_ref())?,
            pipe: None,
            limits: job.limits,
        };
        let stdout = match job.sink {
            Sink::File => output.stdout.try_clone()?.into(),
            Sink::Pipe => {
                let (reader, writer) = io::pipe()?;
                rustix::io::ioctl_fionbio(&reader, true)?;
                output.pipe = Some(reader);
                writer.into()
            }
        };
        let ends = [stdout, output.stderr.file.try_clone()?.into()];
        Ok((output, ends))
    }

    pub fn pipe(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Carries one piece from the pipe to the file, and says whether there was any.
    pub fn pump(&mut self, buffer: &mut [u8]) -> io::Result<bool> {
        match self.pipe.as_mut().map(|pipe| pipe.read(buffer)) {
            None | Some(Ok(0)) => self.pipe = None,
            Some(Ok(count)) => return self.stdout.write_all(&buffer[..count]).map(|()| true),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            Some(Err(error)) => return Err(error),
        }
        Ok(false)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    pub fn is_over_limit(&self) -> io::Result<bool> {
        let stderr_size = self.stderr.written()?;
        Ok(self.limits.is_too_much_output(self.size()?, stderr_size))
    }

    /// Whether the program opened its output again by name. Writes through the descriptor that it was given move our
    /// position too, but those through a new one do not. `size` is what [`Self::finish`] returned.
    pub fn was_reopened(&self, size: u64) -> io::Result<bool> {
        Ok((&self.stdout).stream_position()? != size)
    }

    /// Takes what is left in the pipe, and drops what is past the limit. Returns how many bytes the program wrote to
    /// standard output, or fails if the disk may have refused some.
    pub fn finish(&mut self, buffer: &mut [u8]) -> io::Result<u64> {
        // A process that escaped being killed may write for ever, so stop at the limit.
        while self.pipe.is_some() && !self.is_over_limit()? && self.pump(buffer)? {}
        let size = self.size()?;
        let ceiling = getrlimit(Resource::Fsize).maximum;
        if size <= self.limits.output && ceiling.is_some_and(|ceiling| size >= ceiling) {
            return Err(io::Error::other(
                "this machine limits the size of a file (ulimit -f)",
            ));
        }
        let disk = rustix::fs::fstatvfs(&self.stdout)?;
        // The disk seems full. Some file systems always say so, and only a trial write can tell.
        if disk.f_bavail.saturating_mul(disk.f_frsize) < MB {
            self.stdout.write_all(buffer)?;
            self.stdout.set_len(size)?;
        }
        if size > self.limits.output {
            self.stdout.set_len(self.limits.output)?;
        }
        Ok(size)
    }
}
