//! The workspace's problems, and the paths of their cases, solutions and snapshots.
//!
//! A problem's id is the name of its folder in `cases/`, such as `2447`.

use anyhow::{Context, Result, bail, ensure};
use stars_judge::{Cache, Target};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const SOLUTIONS: &str = "crates/solutions";

/// Names that cargo or this workspace already uses in `target/release`, so no solution may have them.
const RESERVED_NAMES: [&str; 8] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "stars",
    "stars-bench",
    "stars-judge",
    "xtask",
];

pub struct Workspace {
    /// The workspace's folder. It is empty if that is the current folder, so that messages have short paths.
    root: PathBuf,
    pub cache: Cache,
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("the current folder is gone")?;
        let root = here.ancestors().find(|dir| dir.join(SOLUTIONS).is_dir());
        let root = root.with_context(|| format!("no folder above this one has {SOLUTIONS}"))?;
        Ok(Self {
            root: if root == here {
                PathBuf::new()
            } else {
                root.into()
            },
            cache: Cache::at(&root.join("target/judge"))?,
        })
    }

    pub fn path(&self, from_root: impl AsRef<Path>) -> PathBuf {
        self.root.join(from_root)
    }

    pub fn cases(&self, id: &str) -> PathBuf {
        self.path("cases").join(id)
    }

    pub fn snapshots(&self) -> PathBuf {
        self.path("xtask/snapshots")
    }

    /// The name of the problem's binary: `boj1000` for 1000, and `abc400_a` for itself.
    pub fn binary(&self, id: &str) -> String {
        let prefixed = format!("boj{id}");
        let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
        let needs_prefix =
            is_number || RESERVED_NAMES.contains(&id) || self.source("src/bin", &prefixed).exists();
        if needs_prefix { prefixed } else { id.into() }
    }

    /// The source of the problem's solution, or where it would be.
    pub fn solution(&self, id: &str) -> PathBuf {
        self.source("src/bin", &self.binary(id))
    }

    /// The source of the program `name` in a folder of the solutions' crate, as cargo looks for it.
    pub fn source(&self, folder: &str, name: &str) -> PathBuf {
        let folder = self.path(SOLUTIONS).join(folder);
        let in_subfolder = folder.join(name).join("main.rs");
        if in_subfolder.exists() {
            in_subfolder
        } else {
            folder.join(format!("{name}.rs"))
        }
    }

    /// Whether `file` is the problem's default solution, even if it is reached by another path or a link.
    pub fn is_solution(&self, id: &str, file: &Path) -> bool {
        let solution = self.solution(id).canonicalize().ok();
        solution.is_some() && solution == file.canonicalize().ok()
    }

    /// The ids of the problems that were `named`, without repeats. If none was named, all the ids.
    pub fn ids(&self, named: &[String]) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for name in named {
            let id = self.id(name);
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        if ids.is_empty() {
            ids = self.all_ids()?;
        }
        ensure!(
            !ids.is_empty(),
            "cases/ has no problems: start one with `cargo xtask new 1000`"
        );
        Ok(ids)
    }

    /// The id of the problem that `name` means. `name` may be a path to its folder, such as `.` or `cases/2447/`.
    pub fn id(&self, name: &str) -> String {
        let is_path = name.starts_with('.') || name.contains('\\') || Path::new(name).is_absolute();
        if is_path && let Some(id) = self.id_of_folder(Path::new(name)) {
            return id;
        }
        name.trim_end_matches('/')
            .trim_start_matches("cases/")
            .into()
    }

    /// The name of the folder `dir`, if it is directly inside `cases/`.
    fn id_of_folder(&self, dir: &Path) -> Option<String> {
        let dir = dir.canonicalize().ok()?;
        let cases = self.path("cases").canonicalize().ok()?;
        if dir.parent()? != cases {
            return None;
        }
        Some(dir.file_name()?.to_string_lossy().into_owned())
    }

    /// Fails unless `cases/` has the problem.
    pub fn ensure_known(&self, id: &str) -> Result<()> {
        let known = self.all_ids()?;
        if !known.iter().any(|known| known == id) {
            let advice = if Path::new(id).is_file() {
                "To judge a file, put --solution before it"
            } else {
                "`cargo xtask new PROBLEM` starts one"
            };
            bail!(
                "unknown problem {id}: cases/ has [{}]. {advice}",
                known.join(", ")
            );
        }
        Ok(())
    }

    /// A problem as the judge's verbs take it. `flags` make `cargo xtask judge` choose the solution that is meant.
    pub fn target(&self, id: &str, flags: &[OsString]) -> Result<Target> {
        self.ensure_known(id)?;
        let command = |verb| [&["cargo", "xtask", verb, id].map(OsString::from), flags].concat();
        // `stress` takes the default solution or a file, but no variant and no command.
        let can_stress = flags.first().is_none_or(|flag| flag == "--solution");
        Ok(Target {
            dir: Some(self.cases(id)),
            sources: vec![self.solution(id)],
            judge_command: command("judge"),
            stress_command: can_stress.then(|| command("stress")),
            ..Target::default()
        })
    }

    /// The id of every problem: numbers first, in numeric order, and then other names.
    pub fn all_ids(&self) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for entry in fs::read_dir(self.path("cases")).context("cannot read cases/")? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() && !name.starts_with('.') && name != "__MACOSX" {
                ids.push(name);
            }
        }
        ids.sort_by_key(|id| (id.parse().unwrap_or(u64::MAX), id.clone()));
        Ok(ids)
    }
}
