//! Running a program under limits. All `unsafe` and OS-specific code is here.
//!
//! Each [`Runner`] has a supervisor. On Unix that is a process, and on Windows a job object.

mod attached;
mod dialogue;
mod environment;
mod limits;
mod log;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
mod relay;
mod runner;
mod transcript;
mod wall_time;

pub use attached::attached;
pub use dialogue::{Dialogue, Party, converse};
pub use limits::{Ending, Limit, Limits, Usage};
pub use os::{
    Keyboard, LINKS_STATICALLY, can_contain, catch_signals, measures_queue_time, serve_if_asked,
    stack_ceiling,
};
pub use runner::{Cutoff, Runner};
pub use transcript::{Speaker, Transcript};

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::time::Duration;

const CANNOT_STORE_OUTPUT: &str = "cannot store a program's output";
/// The folder of [`Runner::output`].
const OUTPUT_FOLDER: &str = ".outputs";
const CANNOT_KILL: &str = "a process that the program started cannot be killed";

/// How long killed processes may take to disappear.
const KILL_TIMEOUT: Duration = Duration::from_secs(20);

/// How to start a program.
#[derive(Clone, Debug)]
pub struct Launch {
    pub command: Vec<OsString>,
    /// Paths to be linked into its working folder. A relative one keeps its whole path, and an absolute one its name.
    pub mentions: Vec<PathBuf>,
    /// Added to its environment.
    pub variables: Vec<(OsString, OsString)>,
    pub files: Files,
    /// What it may reach, if it is contained. Set this only where [`can_contain`] holds.
    pub access: Option<Access>,
}

/// The names of the files in its working folder that a program uses in place of the standard streams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Launch {
    pub fn new(command: Vec<OsString>) -> Self {
        Self {
            command,
            mentions: Vec::new(),
            variables: Vec::new(),
            files: Files::default(),
            access: None,
        }
    }

    /// The same, but if it is contained it may also write in `folders`.
    pub fn writing_in(&self, folders: &[&Path]) -> Self {
        let mut launch = self.clone();
        if let Some(access) = &mut launch.access {
            access.writable.extend(folders.iter().map(Into::into));
        }
        launch
    }
}

/// The files and folders that a contained program may reach, besides its working folder, its streams and the paths in its
/// arguments. It opens no socket, signals no other program, and changes no file's permissions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Access {
    pub readable: PathList,
    pub writable: Vec<OsString>,
    /// Whether to watch each system call, which is slow, so that [`Run::denials`] is filled in.
    pub is_traced: bool,
}

/// Paths that go to a supervisor with every job. They stay in JSON until they are needed, since reading them each time would
/// slow a tiny case by some percent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PathList(String);

impl PathList {
    pub fn new(paths: &[PathBuf]) -> Self {
        let names = Vec::from_iter(paths.iter().map(|path| path.as_os_str()));
        Self(serde_json::to_string(&names).unwrap_or_default())
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let names: Vec<OsString> = serde_json::from_str(&self.0).unwrap_or_default();
        names.into_iter().map(Into::into).collect()
    }
}

/// Something that a contained program tried, and was not allowed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Denial {
    /// Opening, making, moving or removing this file.
    File(String),
    Network,
    Signal,
    Permissions,
}

/// A request to a supervisor. Paths are `OsString`s, which serialise even when they are not UTF-8.
#[derive(Debug)]
#[cfg_attr(unix, derive(Serialize, Deserialize))]
#[cfg_attr(windows, allow(dead_code))]
struct Job {
    command: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    kind: JobKind,
    dir: OsString,
    temp_dir: OsString,
    stdin: Option<OsString>,
    stdout: OsString,
    sink: Sink,
    /// For an interactive run, the pipes that replace `stdin` and `stdout`.
    pipes: Option<os::Pipes>,
    stderr: OsString,
    limits: Limits,
    access: Option<Access>,
    /// The paths in its arguments, and those that are linked into its working folder.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    named_paths: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum JobKind {
    /// A solution or a problem's own program. It gets a clean environment.
    Program,
    /// A compiler keeps the user's environment, and has standard error joined to its output.
    Compiler,
}

/// What a program's standard output is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Sink {
    /// The file itself, as on an online judge. node, for one, loses output to a pipe.
    File,
    /// A pipe that leads to the file.
    Pipe,
}

/// What a program is doing. If its threads differ, the state that is listed first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(windows, allow(dead_code))]
enum State {
    Running,
    /// Waiting for its standard input.
    Reading,
    /// Waiting for time to pass.
    Sleeping,
    Unknown,
}

/// The result of one run, as its supervisor reports it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub output_size: u64,
    /// Whether the program opened its output again by name, which empties a file.
    pub reopened_output: bool,
    /// The last kilobytes of the program's standard error.
    pub stderr: String,
    /// How many bytes the program wrote to standard error.
    pub stderr_size: u64,
    /// Whether standard error was such a flood that its file has only the end.
    pub stderr_was_cut: bool,
    /// Whether the program took anything from its standard input.
    pub read_input: bool,
    /// Whether most of its memory was stack when it was stopped for having too much.
    pub filled_stack: bool,
    /// Whether it was to write its output to a file, and made none.
    pub lacks_output_file: bool,
    /// The first few things that it was denied, if it was traced.
    pub denials: Vec<Denial>,
}

impl Run {
    /// A run of which only the ending and the usage are known.
    pub fn new(ending: Ending, usage: Usage) -> Self {
        Self {
            ending,
            usage,
            output_size: 0,
            reopened_output: false,
            stderr: String::new(),
            stderr_size: 0,
            stderr_was_cut: false,
            read_input: true,
            filled_stack: false,
            lacks_output_file: false,
            denials: Vec::new(),
        }
    }
}

/// Which limits a run has exceeded.
struct Exceeded {
    memory: bool,
    cpu: bool,
    output: bool,
    wall: bool,
}

impl Exceeded {
    /// Compares what was measured with `limits`. Each system has its own rule for wall time, so that is left false.
    fn measure(usage: Usage, output_size: u64, stderr_size: u64, limits: &Limits) -> Self {
        Self {
            memory: usage.memory > Some(limits.memory),
            cpu: usage.cpu > Some(limits.cpu),
            output: limits.is_too_much_output(output_size, stderr_size),
            wall: false,
        }
    }

    /// The limit that decides the verdict, if any was exceeded.
    fn deciding_limit(&self) -> Option<Limit> {
        if self.memory {
            Some(Limit::Memory)
        } else if self.cpu {
            Some(Limit::Cpu)
        } else if self.output {
            Some(Limit::Output)
        } else if self.wall {
            Some(Limit::Wall)
        } else {
            None
        }
    }
}

/// Whether a program has read from `input`, a file whose position it shares with us. True if there is no such file.
fn has_read(input: Option<&File>) -> bool {
    input.is_none_or(|mut input| input.stream_position().ok() != Some(0))
}
