//! Finding out what a contained program is denied, by stopping it before and after each system call.

use super::filter;
use super::sys::Pid;
use super::sys::trace::{self, Stop};
use crate::Denial;
use libc::c_long;
use std::collections::HashMap;
use std::ffi::CStr;
use std::fs::File;
use std::os::unix::fs::FileExt;

const MOST_KEPT: usize = 8;

/// The calls that take a path, each with the number of that argument.
const FILE_CALLS: &[(c_long, usize)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, 0),
    (libc::SYS_execve, 0),
    (libc::SYS_truncate, 0),
    (libc::SYS_openat, 1),
    (libc::SYS_mkdirat, 1),
    (libc::SYS_unlinkat, 1),
    (libc::SYS_renameat2, 1),
];

#[derive(Default)]
pub struct Tracer {
    /// The call that each thread is in: its number and its arguments.
    calls: HashMap<Pid, (c_long, [u64; 6])>,
    pub denials: Vec<Denial>,
}

impl Tracer {
    /// Looks at a thread that `signal` has stopped, and lets it go on.
    pub fn on_stop(&mut self, thread: Pid, signal: i32) {
        match trace::stop_of(thread) {
            Stop::Before { call, args } => drop(self.calls.insert(thread, (call, args))),
            Stop::After {
                error: libc::EACCES | libc::EPERM,
            } => {
                let denial = self
                    .calls
                    .get(&thread)
                    .and_then(|&(call, args)| denial(thread, call, args));
                if self.denials.len() < MOST_KEPT {
                    self.denials
                        .extend(denial.filter(|denial| !self.denials.contains(denial)));
                }
            }
            Stop::After { .. } | Stop::Other => {}
        }
        trace::resume(thread, signal);
    }
}

fn denial(thread: Pid, call: c_long, args: [u64; 6]) -> Option<Denial> {
    if call == libc::SYS_socket {
        // The C library tries a Unix socket whenever it looks up a user, and does well without it.
        return (args[0] != libc::AF_UNIX as u64).then_some(Denial::Network);
    } else if filter::PERMISSIONS.contains(&call) {
        return Some(Denial::Permissions);
    } else if filter::SIGNALS.contains(&call) {
        return Some(Denial::Signal);
    }
    let (_, path_at) = FILE_CALLS.iter().find(|(known, _)| *known == call)?;
    let mut bytes = [0; 4096];
    let memory = File::open(format!("/proc/{thread}/mem")).ok()?;
    memory.read_at(&mut bytes, args[*path_at]).ok()?;
    let path = CStr::from_bytes_until_nul(&bytes).ok()?;
    Some(Denial::File(path.to_string_lossy().into()))
}
