//! Something that can be run: a built source file, or a command as typed.

use super::binary::Binary;
use super::source::Source;
use super::source_map::{SourceMap, locate_in_workspace};
use super::{Build, Containment, Flavour, stack, windows_notes};
use crate::cases;
use crate::language::Language;
use crate::language::trace::{self, Frame};
use crate::model::{Crash, CrashKind, Location, Note};
use crate::store::cache::digest_file;
use anyhow::{Context, Result, bail};
use stars_run::{Launch, Limits, PathList, Run, Runner};
use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};

/// A command line that is ready to run in any folder.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) launch: Launch,
    pub(crate) language: Option<&'static Language>,
    /// How the program was built, if the judge built it.
    pub(crate) source_map: Option<Box<SourceMap>>,
    /// The source, if another tool built it.
    pub(crate) foreign_source: Option<Box<Path>>,
    /// That tool's build with overflow checks, if one is needed.
    pub(super) debug_build: Option<Box<Build>>,
    pub(crate) binary: Binary,
    pub(crate) flavour: Flavour,
    /// Whether it is a debug build that had to do without sanitizers.
    pub(crate) lacks_sanitizers: bool,
    pub(crate) has_warnings: bool,
    /// Whether CPython runs it, although the site would use PyPy.
    pub(crate) stands_in_for_pypy: bool,
    /// A header of the user's own that it needs, and that the site does not have.
    pub(crate) header_missing_online: Option<PathBuf>,
    /// What the user should know before submitting.
    pub(crate) notes: Vec<Note>,
}

impl Program {
    /// An executable that another tool built from `source`. It gets that language's allowance.
    pub fn compiled(executable: &Path, source: &Path) -> Result<Self> {
        Ok(Self {
            language: Some(Language::of(source)?),
            foreign_source: Some(source.into()),
            ..Self::command(&[executable.into()])?
        })
    }

    /// Adds the build with overflow checks, for a program that another tool built.
    pub fn with_debug_build(self, build: Build) -> Self {
        Self {
            debug_build: Some(build.into()),
            ..self
        }
    }

    /// Any command. Relative paths in it keep their meaning, although it runs in another folder.
    pub fn command(words: &[OsString]) -> Result<Self> {
        let (name, args) = words.split_first().context("the command is empty")?;
        let missing = || format!("cannot run {}: no such executable file", name.display());
        let mut found = find_executable(name);
        // Windows's cmd looks in the current folder too.
        if cfg!(windows) && found.is_none() {
            found = find_executable(Path::new(".").join(name).as_ref());
        }
        let mut command = vec![found.with_context(missing)?.into()];
        let mut mentions = Vec::new();
        for arg in args {
            // A bare word may be plain text that a file happens to be named after.
            let looks_like_path = arg
                .to_string_lossy()
                .contains(|c| c == '.' || path::is_separator(c));
            if looks_like_path && Path::new(arg).exists() {
                command.push(path::absolute(arg)?.into());
            } else {
                command.push(arg.clone());
                mentions.extend(paths_in(arg).iter().filter_map(|path| first_step(path)));
            }
        }
        mentions.sort();
        mentions.dedup();
        Ok(Self {
            launch: Launch {
                mentions,
                ..Launch::new(command)
            },
            language: None,
            source_map: None,
            foreign_source: None,
            debug_build: None,
            binary: Binary::default(),
            flavour: Flavour::Judge,
            lacks_sanitizers: false,
            has_warnings: false,
            stands_in_for_pypy: false,
            header_missing_online: None,
            notes: Vec::new(),
        })
    }

    /// For a source that was put together from other files: the `file:line` that each
    /// of its lines came from, so that a stack trace names those.
    pub fn with_origins(mut self, origins: Vec<String>) -> Self {
        if let Some(origin) = &mut self.source_map {
            origin.lines = origins;
        }
        self
    }

    /// Whether a tool made its source of the user's files, as the bundler does.
    pub(crate) fn is_generated(&self) -> bool {
        let map = self.source_map.as_ref();
        map.is_some_and(|map| !map.lines.is_empty())
    }

    /// Marks the program as built in `flavour`, and adds the environment variables that a debug build needs.
    pub(crate) fn flavoured(mut self, flavour: Flavour) -> Self {
        if flavour != Flavour::Judge
            && let Some(language) = self.language
        {
            let variables = language.debug_variables.iter();
            self.launch
                .variables
                .extend(variables.map(|(name, value)| (name.into(), value.into())));
        }
        Self { flavour, ..self }
    }

    /// Lets a Python program import modules from its source's folder. This is only done if it imports
    /// one, since a student's math.py there would hide the real one.
    pub(super) fn with_neighbours(mut self) -> Self {
        if let Some(source) = self.source().filter(|source| source.imports_a_neighbour()) {
            let variables = imports_from(&source.beside);
            let beside = source.beside.clone();
            self.launch.variables.extend(variables);
            if let Some(access) = &mut self.launch.access {
                access.readable = PathList::new(&[access.readable.paths(), vec![beside]].concat());
            }
        }
        self
    }

    /// Makes a command, or what another tool has built, run contained. It may read the paths that it names.
    pub(crate) fn contain(&mut self, containment: &Containment) {
        if self.source_map.is_none() {
            let paths = Vec::from_iter(
                self.launch
                    .command
                    .iter()
                    .map(PathBuf::from)
                    .filter(|path| path.is_absolute()),
            );
            // What lies beside a program that cargo built is no toolchain.
            let programs = if self.foreign_source.is_some() {
                &[]
            } else {
                &paths[..1]
            };
            self.launch.access = Some(containment.of_program(programs, paths.clone()));
        }
        if let Some(Ok(program)) = self.debug_build.as_deref_mut() {
            program.contain(containment);
        }
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        Some(&self.source_map.as_ref()?.source)
    }

    /// Whether the judge built it for a verdict, in a language that has a debug build too.
    pub(crate) fn can_be_built_with_checks(&self) -> bool {
        self.flavour == Flavour::Judge
            && self
                .source()
                .is_some_and(|source| !source.language.debug.is_empty())
    }

    pub(super) fn source_map(&self) -> Result<&SourceMap> {
        self.source_map
            .as_deref()
            .context("the judge did not build it")
    }

    /// The user's own headers that its source read.
    pub(crate) fn own_headers(&self) -> &[PathBuf] {
        self.source_map.as_ref().map_or(&[], |map| &map.headers)
    }

    /// Text that changes whenever something that the program was built from does, or a Python module beside it.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        let map = self.source_map()?;
        let mut fingerprint = map.fingerprint.clone();
        if map.source.imports_a_neighbour() {
            for file in cases::files(&map.source.beside)? {
                if file.extension() == Some("py".as_ref()) {
                    fingerprint += &digest_file(&file)?;
                }
            }
        }
        Ok(fingerprint)
    }

    /// The most stack that this machine allows it.
    pub(crate) fn stack_ceiling(&self) -> u64 {
        match &self.source_map {
            Some(map) => stack::ceiling(map.source.language, map.platform),
            None => stars_run::stack_ceiling(),
        }
    }

    /// The notes that only matter if the program is not accepted. `crash` is its first, if it had any.
    pub(crate) fn notes_on_failure(&self, crash: Option<&Crash>) -> Vec<Note> {
        let Some(map) = &self.source_map else {
            return Vec::new();
        };
        let missed_a_file = crash.is_some_and(|crash| crash.kind == Some(CrashKind::MissingFile));
        let mut notes = Vec::from_iter(map.source.encoding_note());
        notes.extend(crash.and_then(|crash| map.source.blame_import(crash)));
        notes.extend(windows_notes::after_failure(
            &map.source,
            map.platform,
            map.recipe.site,
            missed_a_file,
        ));
        notes
    }

    /// Makes a stack trace name the user's files.
    pub(crate) fn translate(&self, stderr: &str) -> String {
        self.source_map
            .as_ref()
            .map_or(stderr.into(), |origin| origin.translate(stderr))
    }

    /// The error that `stderr` reports, and what the program had printed there before.
    pub(crate) fn crash<'a>(&self, stderr: &'a str) -> Option<(Crash, &'a str)> {
        let trace = trace::read(self.language?.family, stderr)?;
        let crash = Crash {
            kind: trace.kind,
            message: format!("{:.300}", self.translate(&trace.message)),
            location: trace.frames.iter().find_map(|frame| self.locate(*frame)),
        };
        Some((crash, trace.before))
    }

    /// Where `frame` is in the user's files, if it is in them.
    pub(crate) fn locate(&self, frame: Frame) -> Option<Location> {
        match &self.source_map {
            Some(origin) => origin.locate(frame),
            None => locate_in_workspace(frame, self.foreign_source.as_ref()?),
        }
    }

    /// Runs one of a problem's own programs. Its standard error then names the user's files.
    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        args: &[OsString],
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let run = runner.run(&self.launch, args, stdin, stdout, limits);
        self.ensure_present()?;
        let mut run = run?;
        run.stderr = self.translate(&run.stderr);
        Ok(run)
    }

    /// Fails if a file of the program's build has been deleted. The way that a run ended then says nothing about the source.
    pub(crate) fn ensure_present(&self) -> Result<()> {
        if let Some(origin) = &self.source_map
            && let Some(missing) = origin.files.iter().find(|file| !file.exists())
        {
            bail!(
                "the build of {} was deleted while it was in use, so judge again: {} is gone",
                origin.source.shown().display(),
                missing.display()
            );
        }
        Ok(())
    }
}

/// The variables that let Python import modules from `folder`, and write nothing there.
pub(super) fn imports_from(folder: &Path) -> [(OsString, OsString); 2] {
    [
        ("PYTHONPATH".into(), folder.into()),
        ("PYTHONDONTWRITEBYTECODE".into(), "1".into()),
    ]
}

/// A build's source as the user named it, and its language. A command has neither.
pub fn source_and_language(build: &Build) -> Option<(PathBuf, &'static Language)> {
    match build {
        Ok(program) => {
            let path = match program.source() {
                Some(source) => source.shown().into(),
                None => program.foreign_source.as_deref()?.into(),
            };
            Some((path, program.language?))
        }
        Err(error) => error.source.clone(),
    }
}

/// The absolute path of the program that a shell would run for `name`.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
}

/// The existing paths in one argument, which may be a script or `--flag=path`.
pub fn paths_in(arg: &OsStr) -> Vec<PathBuf> {
    let text = arg.to_string_lossy();
    let words = text.split(|c: char| c.is_whitespace() || "\"'`=:;,|&<>()".contains(c));
    let paths = words.chain(text.split(['"', '\''])).map(PathBuf::from);
    paths.filter(|path| path.exists()).collect()
}

/// A relative path as far as its first name: `../a` for `../a/b`.
fn first_step(path: &Path) -> Option<PathBuf> {
    let mut step = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => step.push(component),
            Component::Normal(name) => return Some(step.join(name)),
            Component::RootDir | Component::Prefix(_) => break,
        }
    }
    None
}
