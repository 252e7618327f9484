//! The system calls that std does not offer, made safe.

use crate::Limits;
use stars_base::units::MB;
use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub type Pid = libc::pid_t;

/// Waits until any of `fds` can be read or `timeout` passes, and says which can.
pub fn poll<const N: usize>(
    fds: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut fds = fds.map(|fd| libc::pollfd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    let timeout = i32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
    // SAFETY: the pointer and the length are those of `fds`.
    if unsafe { libc::poll(fds.as_mut_ptr(), N as libc::nfds_t, timeout) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(fds.map(|fd| fd.revents != 0))
}

/// Asks to become the parent of every orphaned descendant. Only Linux can.
pub fn adopt_orphans() -> bool {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes no pointer.
    return unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) } == 0;
    #[cfg(not(target_os = "linux"))]
    false
}

/// Gives `command` its own session and the kernel's limits.
///
/// CPU time and file size are only backstops. Address space is left alone:
/// limiting it kills Java and node, and would turn MLE into RE.
pub fn confine(command: &mut Command, limits: &Limits) {
    let wanted = [
        (libc::RLIMIT_STACK, limits.stack.next_multiple_of(MB)),
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_CPU, limits.cpu.as_secs() + 2),
        (libc::RLIMIT_FSIZE, limits.output + 1024 * MB),
    ];
    // SAFETY: between fork and exec this only makes a system call.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            Ok(())
        });
    }
    limit(
        command,
        wanted.map(|(resource, value)| (resource as _, value)),
    );
}

/// Gives `command` a larger stack, and leaves it on this process's terminal.
pub fn attach(command: &mut Command, stack: u64) -> Attached {
    limit(
        command,
        [(libc::RLIMIT_STACK as _, stack.next_multiple_of(MB))],
    );
    Attached
}

/// What [`attach`] returns. Unlike on Windows, there is nothing to undo when it is dropped.
pub struct Attached;

/// Sets the soft limits of `command`, which on Linux will also die with this process.
fn limit<const N: usize>(command: &mut Command, wanted: [(u8, u64); N]) {
    // SAFETY: between fork and exec this only makes system calls, on values that it owns.
    unsafe {
        command.pre_exec(move || {
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            for (resource, value) in wanted {
                let mut limit = libc::rlimit {
                    rlim_cur: 0,
                    rlim_max: 0,
                };
                libc::getrlimit(resource.into(), &mut limit);
                limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
                libc::setrlimit(resource.into(), &limit);
            }
            Ok(())
        });
    }
}

/// The largest stack that a program can be given.
pub fn stack_ceiling() -> u64 {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Stack);
    limit.maximum.unwrap_or(u64::MAX)
}

/// Unblocks all signals, and stops ignoring SIGCHLD. With either inherited from a parent, no child could be waited
/// for.
pub fn forget_inherited_signals() {
    // SAFETY: the set is a live local, and the default action is no function.
    unsafe {
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::pthread_sigmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        if is_ignored(libc::SIGCHLD) {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
    }
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new one the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a named pipe.
pub fn make_pipe(path: &OsStr) -> io::Result<()> {
    let path = CString::new(path.as_encoded_bytes())?;
    // SAFETY: the pointer is to a live string that ends in a NUL.
    match unsafe { libc::mkfifo(path.as_ptr(), 0o600) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Kills the process `pid`, or the group `-pid`, if it still exists.
pub fn kill(pid: Pid) {
    // SAFETY: no pointers are involved.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

pub enum Reaped {
    /// A child has ended. Its figures include those of the children that it waited for.
    Child {
        pid: Pid,
        status: ExitStatus,
        cpu: Duration,
        peak_memory: u64,
    },
    /// A thread that is being traced has stopped.
    #[cfg(target_os = "linux")]
    Stopped {
        pid: Pid,
        signal: i32,
    },
    NoneEnded,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage),
            usage,
        )
    };
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let memory_unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    match pid {
        ..0 => Reaped::NoChildren,
        0 => Reaped::NoneEnded,
        #[cfg(target_os = "linux")]
        pid if libc::WIFSTOPPED(status) => Reaped::Stopped {
            pid,
            signal: libc::WSTOPSIG(status),
        },
        pid => Reaped::Child {
            pid,
            status: ExitStatus::from_raw(status),
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * memory_unit,
        },
    }
}

/// The units of `/proc/PID/stat`: a clock tick, and the bytes in a page.
pub fn proc_units() -> (Duration, u64) {
    // SAFETY: no pointers are involved.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|n| unsafe { libc::sysconf(n) });
    (Duration::from_secs(1) / ticks.max(1) as u32, page as u64)
}

#[cfg(target_os = "linux")]
fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    match result {
        ..0 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}

/// Gives up setuid programs, as a thread must before it may restrict itself.
#[cfg(target_os = "linux")]
fn forgo_privileges() -> io::Result<()> {
    let (yes, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
    // SAFETY: no pointers are involved.
    checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, yes, unused, unused, unused) }.into())
        .map(drop)
}

/// Landlock's three system calls. See `man 7 landlock`.
#[cfg(target_os = "linux")]
pub mod landlock {
    use super::checked;
    use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::{io, ptr};

    /// The kernel's version of Landlock, or 0 if it has none.
    pub fn version() -> libc::c_long {
        const ASK_VERSION: u32 = 1;
        let nothing = ptr::null::<u8>();
        // SAFETY: with this flag the call reads no memory.
        unsafe {
            libc::syscall(
                libc::SYS_landlock_create_ruleset,
                nothing,
                0usize,
                ASK_VERSION,
            )
        }
        .max(0)
    }

    /// A ruleset that takes away these rights over files, and has these scopes.
    pub fn create_ruleset(files: u64, scopes: u64) -> io::Result<OwnedFd> {
        let rights = [files, 0, scopes];
        let size = size_of_val(&rights);
        // SAFETY: `rights` has the layout of `landlock_ruleset_attr`, and the result is a new descriptor.
        unsafe {
            let fd = libc::syscall(libc::SYS_landlock_create_ruleset, &rights, size, 0u32);
            Ok(OwnedFd::from_raw_fd(checked(fd)? as _))
        }
    }

    /// Gives `rights` back for a file, or for everything below a folder.
    pub fn allow(ruleset: &OwnedFd, place: &OwnedFd, rights: u64) -> io::Result<()> {
        const PATH_BENEATH: u32 = 1;
        #[repr(C, packed)]
        struct Rule(u64, i32);
        let rule = Rule(rights, place.as_raw_fd());
        let fd = ruleset.as_raw_fd();
        // SAFETY: `rule` has the layout of `landlock_path_beneath_attr`.
        let result =
            unsafe { libc::syscall(libc::SYS_landlock_add_rule, fd, PATH_BENEATH, &rule, 0u32) };
        checked(result).map(drop)
    }

    /// Puts `command` under `ruleset`, or else makes starting it fail.
    pub fn restrict(command: &mut Command, ruleset: std::sync::Arc<OwnedFd>) {
        // SAFETY: between fork and exec this only makes system calls that take no pointer.
        unsafe {
            command.pre_exec(move || {
                super::forgo_privileges()?;
                let fd = ruleset.as_raw_fd();
                checked(libc::syscall(libc::SYS_landlock_restrict_self, fd, 0u32)).map(drop)
            });
        }
    }
}

/// See `man 2 seccomp`.
#[cfg(target_os = "linux")]
pub mod seccomp {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    /// Puts `command` under `filter`, or else makes starting it fail.
    pub fn restrict(command: &mut Command, filter: Vec<libc::sock_filter>) {
        // SAFETY: between fork and exec this only makes system calls.
        unsafe { command.pre_exec(move || restrict_this_thread(&filter)) };
    }

    /// The filter also holds for every process that this thread starts.
    pub fn restrict_this_thread(filter: &[libc::sock_filter]) -> std::io::Result<()> {
        super::forgo_privileges()?;
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut(),
        };
        // Without this flag, older kernels slow a filtered program down to guard against speculative execution.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: `program` has the address and the length of `filter`, which the kernel only reads.
        super::checked(unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &program,
            )
        })
        .map(drop)
    }
}

/// Following a program's system calls. See `man 2 ptrace`.
#[cfg(target_os = "linux")]
pub mod trace {
    use super::Pid;
    use libc::c_long;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    /// Where a thread has stopped.
    pub enum Stop {
        Before { call: c_long, args: [u64; 6] },
        After { error: i32 },
        Other,
    }

    /// Makes `command` stop as it starts, for this thread to trace it. Where that is forbidden, it just runs.
    pub fn start(command: &mut Command) {
        // SAFETY: between fork and exec this only makes a system call that takes no pointer.
        unsafe {
            command.pre_exec(|| {
                libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize);
                Ok(())
            });
        }
    }

    pub fn stop_of(thread: Pid) -> Stop {
        const GET_SYSCALL_INFO: c_long = 0x420e;
        // A `ptrace_syscall_info`: its first byte is the kind of stop, and the details start at the fourth word.
        let mut info = [0u64; 11];
        // SAFETY: the kernel writes at most the given size to `info`.
        unsafe {
            libc::syscall(
                libc::SYS_ptrace,
                GET_SYSCALL_INFO,
                c_long::from(thread),
                size_of_val(&info),
                &mut info,
            )
        };
        let [kind, _, _, value, args @ .., _] = info;
        match kind.to_ne_bytes()[0] {
            1 => Stop::Before {
                call: value as c_long,
                args,
            },
            2 => Stop::After {
                error: i32::try_from(value.wrapping_neg()).unwrap_or(0),
            },
            _ => Stop::Other,
        }
    }

    /// Lets a thread that `signal` stopped run to its next system call. Any thread or process that it starts is traced too.
    pub fn resume(thread: Pid, signal: i32) {
        let is_of_a_call = signal == libc::SIGTRAP | 0x80;
        let is_of_tracing = is_of_a_call || signal == libc::SIGTRAP || signal == libc::SIGSTOP;
        let options = libc::PTRACE_O_TRACESYSGOOD
            | libc::PTRACE_O_TRACECLONE
            | libc::PTRACE_O_TRACEFORK
            | libc::PTRACE_O_TRACEVFORK;
        // SAFETY: no pointers are involved.
        unsafe {
            if !is_of_a_call {
                libc::ptrace(libc::PTRACE_SETOPTIONS, thread, 0usize, options as usize);
            }
            libc::ptrace(
                libc::PTRACE_SYSCALL,
                thread,
                0usize,
                if is_of_tracing { 0 } else { signal as usize },
            );
        }
    }
}
