//! `cargo xtask`, run in temporary copies of the workspace.
#![cfg(unix)]

mod bundle;
mod bundle_cargo;
mod bundle_kinds;
mod bundle_macros;
mod cases;
mod daily_loop;
#[path = "../../../judge/tests/judge/deadline.rs"]
mod deadline;
mod judge;
mod large_snapshots;
#[path = "../../../judge/tests/judge/masked.rs"]
mod masked;
mod review;
mod variants;
mod whole_reports;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use deadline::Deadline;
use std::path::{Path, PathBuf};
use std::{fs, process};
use tempfile::TempDir;
use walkdir::WalkDir;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const OUR_MODULES: [&str; 3] = ["carpet_row", "console", "triangle_row"];

fn in_checkout(name: &str) -> String {
    fs::read_to_string(Path::new(CHECKOUT).join(name)).unwrap()
}

struct Workspace {
    /// First, so that the test's processes are killed before their folder is removed.
    deadline: Deadline,
    dir: TempDir,
}

impl Workspace {
    /// No problems, and a library with nothing in it.
    fn empty() -> Self {
        let workspace = Self {
            deadline: Deadline::start(),
            dir: TempDir::new().unwrap(),
        };
        let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
        let uses_core = "[dependencies]\nstars-core.path = '../core'";
        workspace
            .write(
                "Cargo.toml",
                "[workspace]\nmembers = ['crates/*']\nresolver = '2'",
            )
            .write("crates/core/Cargo.toml", package("stars-core"))
            .write("crates/core/src/lib.rs", "")
            .write(
                "crates/solutions/Cargo.toml",
                package("stars-solutions") + uses_core,
            );
        fs::create_dir(workspace.path("cases")).unwrap();
        workspace
    }

    /// The two problems that come with the checkout, without whatever its user has added.
    fn ours() -> Self {
        let workspace = Self::empty();
        let modules = OUR_MODULES.map(|name| format!("crates/core/src/{name}.rs"));
        let problems = ["2447", "2448"].map(|id| {
            [
                format!("cases/{id}"),
                format!("crates/solutions/src/bin/boj{id}.rs"),
            ]
        });
        for part in [
            &modules,
            problems.as_flattened(),
            &["crates/solutions/examples".into()],
        ]
        .concat()
        {
            for file in files(&Path::new(CHECKOUT).join(part)) {
                let name = file.strip_prefix(CHECKOUT).unwrap().to_str().unwrap();
                workspace.write(name, fs::read(&file).unwrap());
            }
        }
        let library = in_checkout("crates/core/src/lib.rs");
        let is_ours = |line: &str| {
            OUR_MODULES
                .iter()
                .any(|name| line == format!("pub mod {name};\n"))
        };
        let lines = library
            .split_inclusive('\n')
            .filter(|line| is_ours(line) || *line == "\n");
        workspace.write("crates/core/src/lib.rs", String::from_iter(lines));
        workspace
    }

    /// Problem 1, with one case, whose solution prints `printed`.
    fn with_problem(printed: &str) -> Self {
        let workspace = Self::empty();
        workspace
            .write("cases/1/a.in", "")
            .write("cases/1/a.out", "ok\n")
            .solve("1", printed);
        workspace
    }

    /// The problem in the checkout whose title names `pattern`.
    fn problem_about(&self, pattern: &str) -> String {
        let title = format!("Sierpinski {pattern}");
        let files = self.list("cases");
        let mut ids = files
            .iter()
            .filter_map(|file| file.strip_suffix("/problem.toml"));
        ids.find(|id| {
            self.read(&format!("cases/{id}/problem.toml"))
                .contains(&title)
        })
        .unwrap()
        .into()
    }

    fn solve(&self, id: &str, printed: &str) -> &Self {
        self.write(
            &format!("crates/solutions/src/bin/boj{id}.rs"),
            prints(printed),
        )
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn append(&self, name: &str, more: &str) -> &Self {
        self.write(name, format!("{}\n{more}", self.read(name)))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files below `dir`, hidden ones too.
    fn list(&self, dir: &str) -> Vec<String> {
        let name = |file: &PathBuf| {
            file.strip_prefix(self.path(dir))
                .unwrap()
                .display()
                .to_string()
        };
        files(&self.path(dir)).iter().map(name).collect()
    }

    fn process(&self, args: &[&str]) -> process::Command {
        let mut command = self.deadline.command(env!("CARGO_BIN_EXE_xtask"));
        command
            .current_dir(&self.dir)
            .args(args)
            .env("CARGO_TARGET_DIR", self.path("target"));
        command
            .env(
                "STARS_JUDGE_CONTAIN",
                if stars_run::can_contain() {
                    "yes"
                } else {
                    "no"
                },
            )
            .env_remove("CI")
            .env_remove("STARS_JUDGE_PROBLEMS")
            .env_remove("INSTA_UPDATE")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        Command::from_std(self.process(args))
    }

    fn xtask(&self, args: &[&str]) -> Assert {
        self.command(args).assert()
    }
}

fn prints(text: &str) -> String {
    format!("fn main() {{ println!({text:?}); }}")
}

fn files(dir: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| !entry.file_type().is_dir())
        .map(|entry| entry.into_path())
        .collect()
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("gave up waiting for {what}");
}
