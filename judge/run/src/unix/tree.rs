//! The supervisor's descendants, as Linux's `/proc` shows them.
//!
//! Processes come and go while they are read, so one that is gone counts as nothing.

use super::sys::{self, Pid};
use crate::State;
use crate::wall_time::Thread;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

#[cfg(target_os = "linux")]
const READS: &[libc::c_long] = &[libc::SYS_read, libc::SYS_readv];
#[cfg(target_os = "linux")]
const SLEEPS: &[libc::c_long] = &[libc::SYS_nanosleep, libc::SYS_clock_nanosleep];
#[cfg(not(target_os = "linux"))]
const READS: &[libc::c_long] = &[];
#[cfg(not(target_os = "linux"))]
const SLEEPS: &[libc::c_long] = &[];

/// Whether `/proc` can be read. Setting `STARS_JUDGE_PORTABLE` hides it, to try on Linux what the judge does on
/// macOS.
pub fn is_visible() -> bool {
    env::var_os("STARS_JUDGE_PORTABLE").is_none() && Path::new("/proc/self/stat").exists()
}

/// Every process below `supervisor`. Parents come before their children, so a child that is reaped meanwhile is not
/// counted twice.
pub fn descendants(supervisor: Pid) -> Vec<Pid> {
    // Only kernels with CONFIG_PROC_CHILDREN list a process's children.
    let is_listed = Path::new("/proc/thread-self/children").exists();
    let children = if is_listed {
        listed_children
    } else {
        searched_children
    };
    let mut found = children(supervisor);
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        found.extend(children(pid));
        next += 1;
    }
    found
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten();
    entries.flatten().map(|entry| entry.path())
}

fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace()
        .map(|word| word.parse().unwrap_or(0))
        .collect()
}

fn listed_children(pid: Pid) -> Vec<Pid> {
    let pids = threads(pid).flat_map(|thread| numbers(&read(thread.join("children"))));
    pids.map(|pid| pid as Pid).filter(|&pid| pid > 0).collect()
}

fn searched_children(parent: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| stat(pid).parent == parent).collect()
}

/// What one process has used so far.
pub struct Stat {
    parent: Pid,
    pub own_cpu: Duration,
    /// The CPU time of the children that the process has waited for.
    pub children_cpu: Duration,
    pub resident: u64,
}

pub fn stat(pid: Pid) -> Stat {
    let mut stat = stat_in(Path::new(&format!("/proc/{pid}")));
    // Once its main thread has exited, a process's memory only shows in the others.
    if stat.resident == 0 {
        stat.resident = threads(pid)
            .map(|thread| stat_in(&thread).resident)
            .find(|&bytes| bytes > 0)
            .unwrap_or(0);
    }
    stat
}

fn stat_in(dir: &Path) -> Stat {
    let (tick, page) = sys::proc_units();
    let fields = numbers(&stat_fields(dir));
    let field = |number: usize| fields.get(number - 3).copied().unwrap_or(0);
    Stat {
        parent: field(4) as Pid,
        own_cpu: tick * (field(14) + field(15)) as u32,
        children_cpu: tick * (field(16) + field(17)) as u32,
        resident: field(24) * page,
    }
}

/// The fields of proc_pid_stat(5) from the third on. They follow the process's name, which is in brackets and may hold
/// any character.
fn stat_fields(dir: &Path) -> String {
    let stat = read(dir.join("stat"));
    let fields = stat.rsplit_once(") ").map(|(_, fields)| fields);
    fields.unwrap_or_default().into()
}

/// The letter for what a thread is doing, such as `R` for runnable and `Z` for ended. `None` if the thread is gone.
fn state_letter(thread: &Path) -> Option<char> {
    stat_fields(thread).chars().next()
}

/// Resident memory, with each shared page split among those that share it.
pub fn share_of_memory(pid: Pid) -> u64 {
    let share = |thread: PathBuf| {
        let rollup = read(thread.join("smaps_rollup"));
        let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        numbers(line).first().copied()
    };
    1024 * threads(pid).find_map(share).unwrap_or(0)
}

/// What the threads below `supervisor` are doing, where their standard input is the pipe `input`.
pub fn state(supervisor: Pid, input: &Path) -> State {
    let threads = descendants(supervisor).into_iter().flat_map(threads);
    // With no thread, the program is about to start or has just ended.
    threads
        .filter(|thread| !matches!(state_letter(thread), None | Some('Z' | 'X')))
        .map(|thread| state_of(&thread, input))
        .min()
        .unwrap_or(State::Running)
}

/// What one thread is doing. Its `syscall` file has `running`, or else the number and the arguments of the system
/// call that it waits in.
fn state_of(thread: &Path, input: &Path) -> State {
    let call = read(thread.join("syscall"));
    let mut words = call.split_whitespace();
    let name = words.next().unwrap_or_default();
    let first_argument = words
        .next()
        .and_then(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    let is_input =
        |fd| fs::read_link(thread.join(format!("fd/{fd}"))).is_ok_and(|file| file == input);
    let is_one_of =
        |calls: &[libc::c_long]| name.parse().is_ok_and(|number| calls.contains(&number));
    match name {
        "running" => State::Running,
        _ if is_one_of(READS) && first_argument.is_some_and(is_input) => State::Reading,
        _ if is_one_of(SLEEPS) => State::Sleeping,
        _ => State::Unknown,
    }
}

/// The size of the main thread's stack.
pub fn stack(pid: Pid) -> u64 {
    let status = read(format!("/proc/{pid}/status"));
    let line = status.lines().find_map(|line| line.strip_prefix("VmStk:"));
    1024 * numbers(line.unwrap_or_default()).first().unwrap_or(&0)
}

/// The folder in `/proc` of the thread that calls this.
pub fn current_thread() -> Option<PathBuf> {
    fs::canonicalize("/proc/thread-self").ok()
}

/// A sample of every thread of `pids`.
pub fn sample_threads(pids: &[Pid]) -> Vec<Thread> {
    let threads = pids.iter().flat_map(|&pid| threads(pid));
    threads.map(|thread| sample_thread(&thread)).collect()
}

/// A sample of the thread that has this folder in `/proc`.
pub fn sample_thread(thread: &Path) -> Thread {
    let id = thread.file_name().and_then(|id| id.to_str()?.parse().ok());
    // The first two numbers are the nanoseconds on a core, and those spent waiting for one.
    let times = numbers(&read(thread.join("schedstat")));
    Thread {
        id: id.unwrap_or(0),
        // A thread that has gone since it was listed has only just run.
        is_runnable: matches!(state_letter(thread), None | Some('R')),
        awake: Duration::from_nanos(times.iter().take(2).sum()),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::{self, Command, Stdio};

    #[test]
    fn a_child_is_found_without_the_kernels_list() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let found = super::searched_children(process::id() as i32);
        child.wait().unwrap();
        assert_eq!(found, [child.id() as i32]);
    }
}
