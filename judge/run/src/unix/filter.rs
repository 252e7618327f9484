//! The system calls that a contained program is denied, as a program for Linux's seccomp.

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

/// io_uring can open a socket too. `socketpair` stays, since it reaches nobody else.
pub const SOCKETS: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];

/// For a kernel that cannot tell a program's own processes from others. `raise` and `abort` use another call.
pub const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_pidfd_send_signal,
];

/// An extended attribute can hold permissions too.
pub const PERMISSIONS: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    libc::SYS_fchmodat,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    // fchmodat2, setxattrat and removexattrat, which have these numbers on every processor.
    452,
    463,
    466,
];

/// The same for a file that is open. Copying a file, as with Rust's `fs::copy`, makes these calls and fails with them, so they
/// seem to work, and do nothing.
pub const PERMISSIONS_OF_OPEN_FILES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchown,
    libc::SYS_fsetxattr,
    libc::SYS_fremovexattr,
];

/// How <linux/audit.h> names this processor. A 32-bit program numbers its calls differently, and is not filtered.
const PROCESSOR: u32 = if cfg!(target_arch = "aarch64") {
    0xC000_00B7
} else if cfg!(target_arch = "riscv64") {
    0xC000_00F3
} else {
    0xC000_003E
};

/// A filter under which the `denied` calls fail with "Permission denied", and the `ignored` ones do nothing.
pub fn of(denied: &[c_long], ignored: &[c_long]) -> Vec<sock_filter> {
    // The offsets in `seccomp_data`.
    const NUMBER: u32 = 0;
    const ARCHITECTURE: u32 = 4;
    let step = |code: u32, k, if_equal, otherwise| sock_filter {
        code: code as u16,
        k,
        jt: if_equal,
        jf: otherwise,
    };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let skip =
        |value, if_equal, otherwise| step(BPF_JMP | BPF_JEQ | BPF_K, value, if_equal, otherwise);
    let end = |result| step(BPF_RET | BPF_K, result, 0, 0);

    let allow = end(libc::SECCOMP_RET_ALLOW);
    let mut filter = vec![
        load(ARCHITECTURE),
        skip(PROCESSOR, 1, 0),
        allow,
        load(NUMBER),
    ];
    for (calls, error) in [(denied, libc::EACCES), (ignored, 0)] {
        for &call in calls {
            filter.extend([
                skip(call as u32, 0, 1),
                end(libc::SECCOMP_RET_ERRNO | error as u32),
            ]);
        }
    }
    filter.push(allow);
    filter
}
