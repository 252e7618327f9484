//! The languages, as Baekjoon builds and runs them.

pub mod java;

use crate::units::MB;
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

/// Commands are split at spaces. Then these are filled in: `{file}`, the copy
/// of the source; `{dir}`, the build's folder; `{beside}`, the source's own
/// folder; `{standard}`; `{class}`, Java's main class; `{probe}`, what the probe printed.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// The first is the one that the compiler is given.
    pub extensions: &'static [&'static str],
    /// Sees past a version manager's shim: prints the real program's path or version.
    pub probe: &'static [&'static str],
    pub build: &'static str,
    /// Tried in order. The judge offers each as a language of its own.
    pub standards: &'static [&'static str],
    pub run: &'static str,
    /// A limit of t seconds becomes `time.0` × t + `time.1`.
    time: (u32, u64),
    /// The same, in MB.
    memory: (u64, u64),
    /// How the lines start that the runtime prints for an uncaught error.
    pub crash_marks: &'static [&'static str],
}

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    probe: &["rustc", "-vV"],
    build: "rustc {standard} -O -o Main {file}",
    standards: &["--edition=2021", "--edition=2024"],
    run: "{dir}/Main",
    time: (1, 0),
    memory: (1, 16),
    crash_marks: &["thread '"],
};

const LANGUAGES: [Language; 6] = [
    RUST,
    Language {
        name: "C",
        extensions: &["c"],
        probe: &[],
        build: "gcc {file} -o Main -O2 -lm -static {standard} -DONLINE_JUDGE -DBOJ \
                -iquote {beside} -idirafter {beside} -MD -MF Main.d",
        standards: &["-std=gnu11"],
        run: "{dir}/Main",
        time: (1, 0),
        memory: (1, 0),
        crash_marks: &[],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        probe: &[],
        build: "g++ {file} -o Main -O2 -lm -static {standard} -DONLINE_JUDGE -DBOJ \
                -iquote {beside} -idirafter {beside} -MD -MF Main.d",
        standards: &["-std=gnu++17", "-std=gnu++20"],
        run: "{dir}/Main",
        time: (1, 0),
        memory: (1, 0),
        crash_marks: &[],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        probe: &[],
        // Without -UsePerfData, a JVM that is killed leaves a file in /tmp.
        build: "javac -J-XX:-UsePerfData -encoding UTF-8 -d . {file}",
        standards: &[""],
        run: "java -Xmx1920m -Xss512m -Dfile.encoding=UTF-8 -XX:+UseSerialGC -XX:-UsePerfData \
              -DONLINE_JUDGE=1 -DBOJ=1 -cp {dir} {class}",
        time: (2, 1),
        memory: (2, 16),
        crash_marks: &[
            "Exception in thread \"",
            "Error: Could not find",
            "Error: Main method",
        ],
    },
    Language {
        name: "Python",
        extensions: &["py"],
        probe: &["python3", "-c", "import sys; print(sys.executable)"],
        build: "{probe} -W ignore -m py_compile {file}",
        standards: &[""],
        run: "{probe} -W ignore {dir}/{file}",
        time: (3, 2),
        memory: (2, 32),
        crash_marks: &["Traceback (most recent call last)"],
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs"],
        probe: &["node", "-p", "process.execPath"],
        build: "{probe} --check {file}",
        standards: &[""],
        run: "{probe} --stack-size=65536 {dir}/{file}",
        time: (3, 2),
        memory: (2, 0),
        crash_marks: &["    at ", "(Use `node --trace-uncaught"],
    },
];

impl Language {
    pub fn of(source: &Path) -> Result<&'static Self> {
        let extension = source.extension().unwrap_or_default().to_ascii_lowercase();
        let fits = |language: &&Self| language.extensions.iter().any(|known| extension == *known);
        let Some(language) = LANGUAGES.iter().find(fits) else {
            let known = LANGUAGES
                .map(|language| language.extensions.join(" ."))
                .join(" .");
            bail!(
                "cannot tell the language of {}: the known extensions are .{known}. \
                 Judge any other program with `-- COMMAND`",
                source.display()
            );
        };
        Ok(language)
    }

    /// A problem's time and memory limits with this language's allowance.
    pub fn allow(&self, time: Duration, memory: u64) -> (Duration, u64) {
        (
            self.time.0 * time + Duration::from_secs(self.time.1),
            self.memory.0 * memory + self.memory.1 * MB,
        )
    }
}
