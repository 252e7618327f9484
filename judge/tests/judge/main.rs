//! `stars-judge`, run as a user runs it.
//!
//! On Windows, the tests that need a Unix shell, rustc or a recent GCC are ignored, and `windows` covers their ground.

mod accounting;
#[cfg(unix)]
mod bundle;
#[cfg(unix)]
mod cache;
mod calls;
mod case_files;
mod causes;
mod checkers;
mod class;
#[cfg(unix)]
mod containment;
mod context;
mod deadline;
mod debug;
mod editors;
mod encodings;
// The GCC that the tests have on Windows is too old for the stand-in for testlib.h.
#[cfg(unix)]
mod extremes;
mod files;
mod gradebook;
mod header;
mod ignore;
mod implied;
mod include;
mod incomplete;
mod interactive;
#[cfg(unix)]
mod interrupts;
mod languages;
#[cfg(unix)]
mod limits;
mod listening;
#[cfg(unix)]
mod machine;
mod made;
mod manual;
mod masked;
mod online;
mod options;
#[cfg(target_os = "linux")]
mod ordinary;
mod overwriting;
mod own_code;
mod packages;
#[cfg(unix)]
mod pasting;
mod points;
mod practice;
#[cfg(unix)]
mod precompiling;
mod profiles;
mod refusals;
mod released;
mod reports;
mod shapes;
mod sites;
mod spec;
#[cfg(unix)]
mod stays_found;
mod stress;
mod stronger;
#[cfg(unix)]
mod systems;
mod table;
mod templates;
mod testcase_ac;
#[cfg(unix)]
mod thresholds;
mod time_limit;
mod traces;
mod unchecked;
mod validators;
mod verbs;
mod verify;
mod whitespace;
#[cfg(unix)]
mod whole_reports;
#[cfg(windows)]
mod windows;
mod zips;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use deadline::Deadline;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, process, thread};
use tempfile::TempDir;

const JUDGE: &str = env!("CARGO_BIN_EXE_stars-judge");

/// Put before a command in a shell, this keeps it to one of the cores that the shell may use.
#[cfg(target_os = "linux")]
const ON_ONE_CORE: &str = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')";

/// A user's folder, with the problem in `p/`, and its own cache and temporary files.
struct Desk {
    /// First, so that the test's processes are killed before their folder is removed.
    deadline: Deadline,
    dir: TempDir,
    /// The folders for `STARS_JUDGE_PROBLEMS`.
    problems: Vec<PathBuf>,
    /// False where the machine cannot contain, as a user there would have it.
    contains: bool,
}

impl Desk {
    fn empty() -> Self {
        let desk = Self {
            deadline: Deadline::start(),
            dir: TempDir::new().unwrap(),
            problems: Vec::new(),
            contains: stars_run::can_contain(),
        };
        fs::create_dir(desk.path("p")).unwrap();
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    fn with_case(input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> Self {
        let desk = Self::empty();
        desk.write("p/1.in", input).write("p/1.out", expected);
        desk
    }

    fn with_problems_in(mut self, folders: &[&str]) -> Self {
        self.problems = folders.iter().map(|name| self.path(name)).collect();
        self
    }

    /// For a test whose programs or compilers write to its files.
    fn uncontained(mut self) -> Self {
        self.contains = false;
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(name)).unwrap();
        if cfg!(windows) {
            text.replace("\r\n", "\n")
        } else {
            text
        }
    }

    /// The names in a folder, hidden ones too.
    fn list(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(dir)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Makes a file or folder look so many seconds old.
    fn backdate(&self, name: &str, seconds: u64) {
        let then = SystemTime::now() - Duration::from_secs(seconds);
        filetime::set_file_mtime(self.path(name), then.into()).unwrap();
    }

    /// Puts a shell script first on the `PATH`.
    fn tool(&self, name: &str, script: &str) -> &Self {
        let file = format!("bin/{name}");
        self.write(&file, format!("#!/bin/sh\n{script}\n"));
        #[cfg(unix)]
        fs::set_permissions(
            self.path(&file),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        self
    }

    /// Gives the desk a `g++` that is the shell command `compiler`, but that fails at once to precompile a header.
    /// That saves seconds in a test that builds only once.
    fn never_precompile_with(&self, compiler: &str) -> &Self {
        let refusal = "case $1 in all.hpp) exit 1; esac";
        let compile = format!("PATH=${{PATH#*:}} exec {compiler} \"$@\"");
        self.tool("g++", &format!("{refusal}\n{compile}"))
    }

    /// Any program, at this desk.
    fn start(&self, program: &str) -> process::Command {
        #[cfg(unix)]
        let_children_receive_sighup();
        let judges = path::absolute(JUDGE).unwrap().with_file_name("");
        let first = [
            self.path("bin"),
            judges,
            #[cfg(unix)]
            bare_python(),
            #[cfg(windows)]
            windows::stand_ins(),
        ];
        let rest = env::var_os("PATH").unwrap();
        let path = env::join_paths(first.into_iter().chain(env::split_paths(&rest)));
        let mut command = self.deadline.command(program);
        command
            .current_dir(&self.dir)
            .env("PATH", path.unwrap())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env(
                "STARS_JUDGE_PROBLEMS",
                env::join_paths(&self.problems).unwrap(),
            )
            // Go's cache would follow XDG_CACHE_HOME, and each test would compile Go's library again.
            .env("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go-cache"))
            .env(
                "STARS_JUDGE_CONTAIN",
                if self.contains { "yes" } else { "no" },
            )
            .env("TMPDIR", self.path("tmp"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    fn shell(&self, line: &str) -> Assert {
        Command::from_std(self.start("bash"))
            .args(["-c", line])
            .assert()
    }

    /// Runs a command that the judge has printed, if none of its words is quoted. Unlike `shell`, this works on Windows.
    fn typed(&self, line: &str) -> Assert {
        self.run(&Vec::from_iter(line.split_whitespace().skip(1)))
    }

    fn process(&self, args: &[&str]) -> process::Command {
        let mut command = self.start(JUDGE);
        command.arg("p").args(args);
        command
    }

    /// The judge, with no folder put before `args`.
    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::from_std(self.start(JUDGE));
        command.args(args);
        command
    }

    fn run(&self, args: &[&str]) -> Assert {
        self.command(args).assert()
    }

    fn judge(&self, args: &[&str]) -> Assert {
        Command::from_std(self.process(args)).assert()
    }

    fn text(&self, args: &[&str]) -> String {
        stdout(&self.judge(args))
    }

    fn problem(&self, args: &[&str]) -> Value {
        problem_of(self.process(&[&["--json"], args].concat()))
    }

    fn verdict(&self, args: &[&str]) -> String {
        self.problem(args)["verdict"].as_str().unwrap().into()
    }

    /// The verdict and the notes, a line each.
    fn noted(&self, args: &[&str]) -> String {
        let problem = self.problem(args);
        let notes = problem["notes"].as_array().unwrap().iter();
        // macOS has this one after a crash.
        let notes = notes.filter(|note| !note.to_string().contains("limits the stack"));
        let lines = [&problem["verdict"]].into_iter().chain(notes);
        Vec::from_iter(lines.map(|line| line.as_str().unwrap())).join("\n")
    }

    fn names(&self, args: &[&str]) -> Vec<String> {
        let cases = self.problem(args)["cases"].as_array().unwrap().clone();
        cases
            .iter()
            .map(|case| case["name"].as_str().unwrap().into())
            .collect()
    }

    fn temporary_files(&self) -> usize {
        fs::read_dir(self.path("tmp")).unwrap().count()
    }
}

/// A folder whose `python3` is this machine's, in a virtual environment with no packages.
///
/// The tests start Python thousands of times. A version manager's shim, or the start-up hooks of installed packages,
/// can make each start take several times as long. Without Python, the folder does not exist.
#[cfg(unix)]
fn bare_python() -> PathBuf {
    use std::sync::LazyLock;
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
        let deadline = Deadline::start();
        let python = |args: &[&str]| deadline.command("python3").args(args).output();
        let asked = python(&["-S", "-c", "import sys; print(sys.executable)"]);
        let interpreter = asked.map(|run| run.stdout).unwrap_or_default();
        // Each interpreter has an environment of its own, so that the tests follow `PATH`.
        let name = String::from_utf8_lossy(&interpreter)
            .trim()
            .replace('/', "-");
        let environment = target.join(format!("venv{name}"));
        if !environment.exists() {
            // Another run of the tests must not see it half made.
            let draft = TempDir::new_in(&target).unwrap();
            let made = python(&[
                "-m",
                "venv",
                "--without-pip",
                draft.path().to_str().unwrap(),
            ]);
            if made.is_ok_and(|run| run.status.success()) {
                let _ = fs::rename(&draft, &environment);
            }
        }
        environment.join("bin")
    });
    FOLDER.clone()
}

/// The one problem in a `--json` run, whose exit status must agree with its verdict.
fn problem_of(mut judge: process::Command) -> Value {
    let output = judge.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let mut document = serde_json::from_slice::<Value>(&output.stdout).expect(&stderr);
    let problem = document["problems"].get_mut(0).expect(&stderr).take();
    let status = match (
        problem["verdict"].as_str().expect(&stderr),
        document["errors"][0].is_null(),
    ) {
        ("AC" | "ran", true) => 0,
        ("ran", false) => 2,
        (_, true) => 1,
        (verdict, false) => panic!("{verdict} beside an error: {stderr}"),
    };
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    problem
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        let has = |text: &str| text.contains(piece) || text.contains(&native(piece));
        assert!(
            has(text) || has(&unwrapped(text)),
            "no {piece:?} in:\n{text}"
        );
    }
}

/// `text` with each line that a report broke at 80 columns joined again.
pub fn unwrapped(text: &str) -> String {
    let mut joined = String::new();
    let mut last = "";
    for line in text.split_inclusive('\n') {
        let rest = line.trim_start_matches(' ');
        let word = rest.split(' ').next().unwrap().trim_end();
        if rest.len() < line.len() && last.trim_end().len() + 1 + word.len() > 80 {
            joined.pop();
            joined += " ";
            joined += rest;
        } else {
            joined += line;
        }
        last = line;
    }
    joined
}

/// `text` with this system's separator in its paths.
fn native(text: &str) -> String {
    text.replace('/', path::MAIN_SEPARATOR_STR)
}

/// A Rust program that prints `text`.
fn prints(text: &str) -> String {
    format!("fn main() {{ println!({text:?}); }}")
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// What follows `name` at the foot of a failure's report.
fn field(report: &str, name: &str) -> String {
    let mut lines = report.lines().rev();
    let value = lines.find_map(|line| line.trim().strip_prefix(name));
    value.expect(report).trim().into()
}

/// Whether `tool` is installed. Without it a test says that it skipped, or fails in CI.
fn has(tool: &str) -> bool {
    /// Each tool is asked only once, since some are slow to start.
    static INSTALLED: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let tool = if cfg!(windows) && tool == "python3" {
        "python"
    } else {
        tool
    };
    let mut known = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    let found = *known.entry(tool.into()).or_insert_with(|| {
        Deadline::start()
            .command(tool)
            .arg(match tool {
                "go" => "version",
                "kotlinc-jvm" => "-version",
                _ => "--version",
            })
            .output()
            .is_ok_and(|run| run.status.success())
    });
    // Debian's Kotlin is too old for its Java.
    let is_optional = tool == "kotlinc-jvm" || env::var_os("CI").is_none();
    assert!(found || is_optional, "CI needs {tool}");
    found || skip(tool)
}

/// Whether the judge can watch a running program, as on Linux. Otherwise a test says that it skipped.
fn has_proc() -> bool {
    cfg!(target_os = "linux") && env::var_os("STARS_JUDGE_PORTABLE").is_none() || skip("/proc")
}

/// Whether `g++` is GCC, and not clang under that name. Otherwise a test says that it skipped.
fn has_real_gcc() -> bool {
    let is_gcc = || {
        let version = Deadline::start()
            .command("g++")
            .arg("--version")
            .output()
            .unwrap()
            .stdout;
        !String::from_utf8_lossy(&version).contains("clang")
    };
    has("g++") && (is_gcc() || skip("GCC"))
}

/// Says that this test was skipped for want of something, and returns false.
fn skip(wanted: &str) -> bool {
    // Not eprintln!, which the test runner would hide.
    let _ = writeln!(
        io::stderr(),
        "skipped {}: no {wanted}",
        thread::current().name().unwrap()
    );
    false
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Under `nohup` the tests ignore SIGHUP. Their children would inherit that, and so would not
/// react when a test sends it. A handler is not inherited, so this installs one that does nothing.
#[cfg(unix)]
fn let_children_receive_sighup() {
    use std::sync::{Once, atomic::AtomicBool};
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // The shell survives its own SIGHUP only if the signal is ignored.
        let shell = process::Command::new("sh")
            .args(["-c", "kill -s HUP $$"])
            .status();
        if shell.unwrap().success() {
            static UNREAD: AtomicBool = AtomicBool::new(false);
            signal_hook::flag::register(libc::SIGHUP, &UNREAD).unwrap();
        }
    });
}

fn send(signal: i32, to: &process::Child) {
    let args = [format!("-{signal}"), to.id().to_string()];
    Command::new("kill").args(args).assert().success();
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}
