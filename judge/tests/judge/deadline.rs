//! A time limit for a test and for the processes that it starts. xtask's tests use this file too.

use std::ffi::OsStr;
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// Far more than the slowest test needs, even on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// How long a test has to return after its processes were killed.
const GRACE: Duration = Duration::from_secs(20);

/// Fails the current test if it is not dropped in time.
///
/// On Unix, the processes started through `command` are killed when the time is up, which wakes a
/// test that is waiting for one. They are also killed when the `Deadline` is dropped.
/// If the test is still stuck, as it will be on Windows, the whole test binary exits and names it.
pub struct Deadline {
    end: Instant,
    finished: Sender<()>,
    /// `None` on Windows, which has no process groups to kill.
    group_leader: Option<Child>,
}

impl Deadline {
    pub fn start() -> Self {
        Self::after(TIME_LIMIT)
    }

    pub fn after(limit: Duration) -> Self {
        let end = Instant::now() + limit;
        let test = thread::current().name().unwrap_or("a test").to_owned();
        let mut group_leader = start_group_leader();
        let leader_input = group_leader.as_mut().and_then(|leader| leader.stdin.take());
        let (finished, has_finished) = mpsc::channel();
        thread::spawn(move || {
            let times_out =
                |wait| has_finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let is_late = times_out(limit);
            // Closing the leader's input kills the group.
            drop(leader_input);
            if is_late && times_out(GRACE) {
                stop_all_tests(&test);
            }
        });
        Self {
            end,
            finished,
            group_leader,
        }
    }

    /// Like `Command::new`, for a process that must not outlive this deadline.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.assert_in_time();
        let mut command = Command::new(program);
        // Outside the terminal's own process group, reading the keyboard would suspend a process.
        command.stdin(Stdio::null());
        #[cfg(unix)]
        if let Some(leader) = &self.group_leader {
            command.process_group(leader.id() as i32);
        }
        command
    }

    fn assert_in_time(&self) {
        assert!(Instant::now() < self.end, "the test passed its deadline");
    }
}

impl Drop for Deadline {
    fn drop(&mut self) {
        let _ = self.finished.send(());
        if let Some(leader) = &mut self.group_leader {
            let _ = leader.wait();
        }
        // A second panic would abort the test binary.
        if !thread::panicking() {
            self.assert_in_time();
        } else if Instant::now() >= self.end {
            eprintln!("the test passed its deadline, so its processes were killed");
        }
    }
}

/// Starts a shell in a new process group. It kills that group when its standard input closes, so
/// nothing is left behind even if the test binary dies of Ctrl-C.
#[cfg(unix)]
fn start_group_leader() -> Option<Child> {
    let leader = Command::new("sh")
        .args(["-c", "read line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .spawn();
    Some(leader.unwrap())
}

#[cfg(windows)]
fn start_group_leader() -> Option<Child> {
    None
}

/// A thread cannot be killed, so the only way to end a stuck test is to end the test binary.
fn stop_all_tests(stuck_test: &str) -> ! {
    // Not eprintln!, which the test runner would hide.
    let _ = writeln!(
        io::stderr(),
        "{stuck_test} passed its deadline and is stuck: stopping all tests"
    );
    if cfg!(windows) {
        // /T includes every process that this one started.
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &process::id().to_string()])
            .status();
    }
    process::exit(101)
}

#[test]
#[cfg(unix)]
#[should_panic = "the test passed its deadline"]
fn a_test_that_hangs_fails_and_its_processes_are_killed() {
    let deadline = Deadline::after(Duration::from_secs(3));
    // `output` returns only when the shell and its background child have both closed the pipe.
    let hung = deadline
        .command("sh")
        .args(["-c", "sleep 100 & sleep 100"])
        .output();
    assert_eq!(hung.unwrap().status.code(), None);
}
