//! Running cargo to build the workspace's own programs, and reading its messages.

use crate::variant::CargoTarget;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use stars_base::scratch::Scratch;
use stars_judge::{Build, CompileError, Program, Solution, terminal};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, slice, thread};

pub fn command(dir: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(dir);
    cargo
}

/// Runs `cargo ARGS...` in the workspace, and returns its standard output.
pub fn output(workspace: &Workspace, args: &[&str]) -> Result<String> {
    let output = command(&workspace.path("."))
        .args(args)
        .arg("--color=never")
        .output()
        .context("cannot run cargo")?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo {} failed:\n{stderr}",
        args[0]
    );
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The messages of one `cargo build`, which say for each program where it is or why it failed.
pub struct BuildOutput {
    messages: Vec<Value>,
    stderr: String,
}

#[derive(Clone, Copy)]
pub enum CargoProfile {
    Release,
    /// With overflow checks and debug assertions.
    Dev,
}

/// Builds as many of `targets` as compile. Each is a flag such as `--bin=NAME`.
pub fn build(
    root: &Path,
    package: &str,
    targets: &[String],
    profile: CargoProfile,
) -> Result<BuildOutput> {
    let profile_flag = match profile {
        CargoProfile::Release => "--release",
        CargoProfile::Dev => "--profile=dev",
    };
    let mut child = command(root)
        .args([
            "build",
            profile_flag,
            "--keep-going",
            "--message-format=json",
            "--color=never",
        ])
        .args(["--package", package])
        .args(targets)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot run cargo")?;
    let stdout = child.stdout.take().context("no pipes to cargo")?;
    let stderr = child.stderr.take().context("no pipes to cargo")?;
    let stderr = thread::spawn(|| pass_on_progress(BufReader::new(stderr)));
    let stdout = io::read_to_string(stdout)?;
    child.wait()?;
    Ok(BuildOutput {
        messages: stdout
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect(),
        stderr: stderr.join().unwrap_or_default(),
    })
}

/// Prints cargo's progress lines as they come, and returns the rest of its standard error.
fn pass_on_progress(stderr: impl BufRead) -> String {
    let mut rest = String::new();
    for line in stderr.lines().map_while(Result::ok) {
        match line.split_whitespace().next() {
            Some("Compiling" | "Blocking" | "Downloading") => {
                terminal::tell(&(terminal::escape(line) + "\n"));
            }
            _ => rest += &(line + "\n"),
        }
    }
    rest
}

/// Fails unless cargo, as the workspace configures it, can build an empty program.
fn ensure_working(workspace: &Workspace) -> Result<()> {
    let scratch = Scratch::within(&workspace.path("target"))?;
    let dir = scratch.path();
    let manifest = "[workspace]\n[package]\nname = 'empty'\nedition = '2021'\n[[bin]]\nname \
        = 'empty'\npath = 'main.rs'";
    fs::write(dir.join("Cargo.toml"), manifest)?;
    fs::write(dir.join("main.rs"), "fn main() {}")?;
    let mut cargo = command(dir);
    cargo.args(["build", "--release", "--quiet", "--color=never"]);
    let output = cargo.output().context("cannot run cargo")?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo does not work on this machine, whatever the source:\n{message}"
    );
    Ok(())
}

impl BuildOutput {
    /// Whether there is an error that points at no source line, such as one from the linker or a full disk.
    fn has_error_outside_sources(&self) -> bool {
        let mut diagnostics = self.messages.iter().map(|message| &message["message"]);
        diagnostics
            .any(|diagnostic| diagnostic["level"] == "error" && diagnostic["spans"][0].is_null())
    }

    /// The path of the program `binary`, or the compile errors in it and in the libraries that it needs.
    /// The outer `Err` means that cargo failed without any compile error.
    pub fn executable(&self, binary: &str) -> Result<Result<PathBuf, CompileError>> {
        let mut errors = String::new();
        for message in &self.messages {
            let target = &message["target"];
            let diagnostic = &message["message"];
            let is_program = target["kind"][0] == "bin" || target["kind"][0] == "example";
            if is_program && target["name"] != binary {
                continue;
            }
            if let Some(executable) = message["executable"].as_str() {
                return Ok(Ok(executable.into()));
            }
            if diagnostic["level"] == "error" {
                errors += diagnostic["rendered"].as_str().unwrap_or_default();
            }
        }
        if errors.is_empty() {
            bail!("cargo could not build {binary}:\n{}", self.stderr);
        }
        Ok(Err(CompileError::new(errors)))
    }
}

/// The solutions of several problems, built together.
pub struct Solutions<'a> {
    workspace: &'a Workspace,
    built: Option<BuildOutput>,
}

impl<'a> Solutions<'a> {
    pub fn build(
        workspace: &'a Workspace,
        targets: &[CargoTarget],
        profile: CargoProfile,
    ) -> Result<Self> {
        let present = targets.iter().filter(|target| target.source.is_file());
        let flags: Vec<_> = present.map(CargoTarget::cargo_flag).collect();
        let built = if flags.is_empty() {
            None
        } else {
            Some(build(
                &workspace.path("."),
                "stars-solutions",
                &flags,
                profile,
            )?)
        };
        Ok(Self { workspace, built })
    }

    pub fn executable(&self, target: &CargoTarget) -> Result<Result<PathBuf, CompileError>> {
        let advice = "write it, or judge another file with --solution";
        ensure!(
            target.source.is_file(),
            "problem {} has no {}: {advice}",
            target.problem,
            target.source.display()
        );
        let built = self.built.as_ref().context(advice)?;
        let executable = built.executable(&target.name)?;
        if executable.is_err() && built.has_error_outside_sources() {
            ensure_working(self.workspace)?;
        }
        Ok(executable)
    }

    /// The program to judge, with its build in the dev profile if the judge needs that too.
    pub fn solution(&self, target: &CargoTarget, needs_debug_build: bool) -> Result<Solution> {
        let build = match self.program(target)? {
            Ok(program) if needs_debug_build => {
                let dev = Self::build(self.workspace, slice::from_ref(target), CargoProfile::Dev)?;
                Ok(program.with_debug_build(dev.program(target)?))
            }
            build => build,
        };
        Ok(Solution::Built(build.into()))
    }

    fn program(&self, target: &CargoTarget) -> Result<Build> {
        Ok(match self.executable(target)? {
            Ok(executable) => Ok(Program::compiled(&executable, &target.source)?),
            Err(error) => Err(error.in_source(&target.source)),
        })
    }
}

/// Builds one solution in release.
pub fn executable(
    workspace: &Workspace,
    target: &CargoTarget,
) -> Result<Result<PathBuf, CompileError>> {
    Solutions::build(workspace, slice::from_ref(target), CargoProfile::Release)?.executable(target)
}

/// Prepares `file` for judging. If it is the problem's default solution, cargo builds it, since it
/// may use `stars-core`. The judge builds any other file itself.
pub fn solution(
    workspace: &Workspace,
    id: &str,
    file: &Path,
    profile: CargoProfile,
    needs_debug_build: bool,
) -> Result<Solution> {
    if !workspace.is_solution(id, file) {
        return Ok(Solution::Source(file.into()));
    }
    let target = CargoTarget::default_of(workspace, id);
    let built = Solutions::build(workspace, slice::from_ref(&target), profile)?;
    built.solution(&target, needs_debug_build)
}
