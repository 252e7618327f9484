//! A language's compiler, as it is installed here.

use super::includes::{self, SHOW_SEARCH_PATH, SearchPath};
use super::inputs::Inputs;
use super::own_headers::HeaderFolders;
use super::platform::Platform;
use super::probe::{find_tool, interpreter};
use super::recipe::Recipe;
use super::remedy::Remedy;
use super::source::Source;
use super::{CompileError, alone, failure, stack};
use crate::language::{Blank, Family, Language, Template};
use crate::model::Fault;
use crate::store::cache::{self, Cache};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use stars_base::units::MB;
use stars_run::{Ending, Launch, Limits, Runner};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

/// A compiler's CPU time. It may take twice as long by the clock, so that one which loops runs out of this first.
const TIME: Duration = Duration::from_secs(60);

const VERSION_TIME: Duration = Duration::from_secs(10);

/// What compilers read from the environment that can change what they build.
const VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH \
    GCC_EXEC_PREFIX COMPILER_PATH SDKROOT DEVELOPER_DIR CCC_OVERRIDE_OPTIONS NIX_CFLAGS_COMPILE \
    CLASSPATH JAVA_HOME JDK_JAVAC_OPTIONS JAVA_TOOL_OPTIONS _JAVA_OPTIONS RUSTC_BOOTSTRAP";

/// The starts of a site's flags that clang refuses.
const GCC_ONLY: [&str; 2] = ["-fconstexpr-loop-limit", "-fconstexpr-ops-limit"];

pub struct Toolchain {
    pub language: &'static Language,
    pub recipe: Recipe,
    pub cache: Cache,
    /// The standards to try, in order. There is always at least one.
    pub standards: Vec<String>,
    /// Started when it is first needed. Finding a precompiled header or a built Python file runs no program.
    runner: Option<Runner>,
    probed: String,
    /// The headers and sources that the source which was last prepared may include.
    pub included_sources: Vec<PathBuf>,
    /// Whether the user has precompiled a header that this source may include.
    meets_precompiled_header: bool,
}

/// How a source came to compile.
#[derive(Default, Serialize, Deserialize)]
pub struct Compiled {
    pub standard: String,
    /// What the compiler printed.
    pub message: String,
    pub lacks_sanitizers: bool,
    /// Whether `standard` is C++14 only because the compiler's own header fails under a later one.
    pub is_cpp14_fallback: bool,
}

impl Toolchain {
    pub fn find(language: &'static Language, recipe: &Recipe, cache: &Cache) -> Result<Self> {
        Ok(Self {
            language,
            recipe: recipe.clone(),
            standards: recipe.standards(language),
            runner: None,
            included_sources: Vec::new(),
            meets_precompiled_header: false,
            cache: cache.clone(),
            probed: interpreter(language, cache)?,
        })
    }

    pub fn runner(&mut self) -> Result<&mut Runner> {
        let runner = self.runner.take().map_or_else(Runner::new, Ok)?;
        Ok(self.runner.insert(runner))
    }

    pub fn first_standard(&self) -> &str {
        &self.standards[0]
    }

    /// Fills in one of the language's commands, and finds its program.
    pub fn command(
        &self,
        template: &Template,
        source: &Source,
        dir: &Path,
        standard: &str,
    ) -> Result<Vec<OsString>> {
        let mut command = template.fill(|blank| match blank {
            Blank::Files => source.units(),
            Blank::File => vec![(&source.file_name).into()],
            Blank::Dir => vec![dir.into()],
            Blank::Beside => vec![(&source.beside).into()],
            // Before version 17, clang only knows C++23 by the name of its draft, which every compiler takes.
            Blank::Standard => standard
                .split_whitespace()
                .map(|flag| flag.replace("++23", "++2b").into())
                .collect(),
            Blank::Exe => vec![env::consts::EXE_SUFFIX.into()],
            Blank::Class => vec![(&source.main_class).into()],
            Blank::Probe => vec![(&self.probed).into()],
            Blank::Heap => self.recipe.heap_flags(),
            Blank::Stack => vec![(stack::for_node() / 1024).to_string().into()],
            Blank::Macro => self.recipe.macros().iter().map(Into::into).collect(),
        });
        command.retain(|word| stars_run::LINKS_STATICALLY || word != "-static");
        if let Some(program) = command.first_mut() {
            *program = find_tool(program, self.language)?.into();
        }
        Ok(command)
    }

    fn build_command(
        &mut self,
        source: &Source,
        dir: &Path,
        standard: &str,
    ) -> Result<Vec<OsString>> {
        let mut command = self.command(&self.language.build, source, dir, standard)?;
        if self.language.family == Family::C && !command.is_empty() {
            if self.recipe.is_alone {
                command = alone::without_own_folders(command);
            }
            // These go before the source, since the compiler only lists the headers of the last file.
            if let Some(at) = command.iter().position(|word| *word == *source.file_name) {
                let ours = source.guard.iter().chain(&source.instrument);
                command.splice(at..at, ours.map(|file| (&file.file_name).into()));
            }
            for folder in &source.header_folders {
                // Given both flags for one folder, GCC drops the first, and a system header would hide the user's.
                let flag = if source.quotes_a_file_in(folder) {
                    "-iquote"
                } else {
                    "-idirafter"
                };
                command.extend([flag.into(), folder.into()]);
            }
            let is_only_gccs = |word: &OsString| {
                GCC_ONLY
                    .iter()
                    .any(|flag| word.to_string_lossy().starts_with(flag))
            };
            if command.iter().any(is_only_gccs) && self.identify(&command[0])?.contains("clang") {
                command.retain(|word| !is_only_gccs(word));
            }
            // The compiler's list shows which headers are the user's own.
            if !command.iter().any(|word| word == "-MF") {
                command.extend(["-MD", "-MF", "Main.d"].map(Into::into));
            }
            // On Windows a testlib validator would otherwise insist on CRLF, and inputs have LF here.
            if cfg!(windows) && source.text.contains("testlib") {
                command.push("-DFOR_LINUX".into());
            }
        }
        command.extend_from_slice(&self.recipe.more_flags);
        // gdb finds the code that shows a vector or a string beside the shared library.
        if source.instrument.is_some() {
            command.retain(|word| word != "-static");
        }
        if self.recipe.has_checks() && !command.is_empty() {
            // The sanitizers are shared libraries.
            command.retain(|word| word != "-static");
            command.extend(
                self.recipe
                    .check_flags(self.language)
                    .into_iter()
                    .map(Into::into),
            );
        }
        if let Some(flags) = &self.language.stack {
            let flag = self.platform(source)?.stack_flag(flags, self.recipe.stack);
            command.extend(flag.map(Into::into));
        }
        Ok(command)
    }

    /// The system that the compiler builds for. It is only asked where the answer can matter.
    pub fn platform(&mut self, source: &Source) -> Result<Platform> {
        let language = self.language;
        if cfg!(target_os = "linux") || language.stack.is_none() || language.build.is_empty() {
            return Ok(Platform::Unix);
        }
        let command = self.command(&language.build, source, Path::new(""), "")?;
        let compiler = command.first().context("the build command is empty")?;
        let printed = match language.family {
            Family::C => self.ask(compiler, &["-dumpmachine".into()])?,
            _ => self.identify(compiler)?,
        };
        Ok(match Platform::named_in(&printed) {
            Platform::Unix if cfg!(windows) => Platform::OtherOnWindows,
            named => named,
        })
    }

    /// A digest of all that decides what `source` is built into, but for its [`Inputs`].
    pub fn key(&mut self, source: &Source) -> Result<String> {
        let language = self.language;
        let command = self.build_command(source, Path::new(""), "")?;
        let compiler = command
            .first()
            .map(|program| self.identify(program))
            .transpose()?;
        let variables = Vec::from_iter(VARIABLES.split_whitespace().map(env::var_os));
        // A relative path in one of them means something else in each folder.
        let is_relative = |list: &OsString| env::split_paths(list).any(|path| path.is_relative());
        let here = variables
            .iter()
            .flatten()
            .any(is_relative)
            .then(env::current_dir);
        let recipe = (
            command,
            &self.standards,
            &language.files,
            language.reads_only_sources,
            variables,
            here,
            source.folder.as_ref().map(|folder| &folder.contents),
            (
                &source.neighbours,
                &source.guard,
                &source.instrument,
                &source.file_name,
            ),
            self.recipe.is_alone,
            // What was built with more in reach may have used it.
            self.recipe
                .containment
                .as_ref()
                .map(|containment| containment.compiler.key()),
        );
        let settings = format!("{compiler:?}{recipe:?}{}\n", self.probed);
        Ok(cache::digest(
            &[settings.as_bytes(), source.bytes()].concat(),
        ))
    }

    /// The compiler's file, and what it says of itself, which changes when a shim picks another.
    fn identify(&mut self, compiler: &OsStr) -> Result<String> {
        let file = fs::metadata(compiler)?;
        let stamp = format!("{} {:?}", file.len(), file.modified()?);
        if self.language.version.is_empty() {
            return Ok(stamp);
        }
        Ok(stamp + &self.ask(compiler, &self.language.version)?)
    }

    /// What `compiler` prints when it is given `args`. It is only asked once.
    fn ask(&mut self, compiler: &OsStr, args: &[String]) -> Result<String> {
        let mut command = vec![compiler.to_owned()];
        command.extend(args.iter().map(Into::into));
        self.cache.clone().remember(format!("{command:?}"), || {
            let runner = self.runner()?;
            Ok(runner
                .compile(
                    &Launch::new(command),
                    &runner.file(""),
                    limits(VERSION_TIME),
                )?
                .1)
        })
    }

    /// Makes the folder `dir` for building `source`, and returns what else the build will depend on.
    pub fn prepare(&mut self, source: &Source, dir: &Path) -> Result<Inputs> {
        let language = self.language;
        let mut inputs = Inputs::default();
        source.write_into(dir)?;
        if language.build.is_empty() {
            return Ok(inputs);
        }
        if language.family == Family::C {
            let search = self.search_path(source, dir)?;
            inputs.has_unknown = search.is_none();
            let search = search.unwrap_or_default().ending_in(source.own_folders());
            let command = self.build_command(source, dir, "")?;
            includes::follow(&source.file_name, &command, dir, &search, &mut inputs);
            self.included_sources = inputs.sources();
            self.meets_precompiled_header = inputs.has_precompiled_header();
        } else {
            let is_jvm = matches!(language.family, Family::Java | Family::Kotlin);
            let has_class_path = is_jvm && env::var_os("CLASSPATH").is_some();
            inputs.has_unknown = !language.reads_only_sources || has_class_path;
        }
        Ok(inputs)
    }

    /// Those of the files that the build of `source` in `dir` has `listed` which are the user's own headers.
    pub fn own_headers(
        &mut self,
        source: &Source,
        dir: &Path,
        listed: &[PathBuf],
    ) -> Result<Vec<PathBuf>> {
        if self.language.family != Family::C || listed.is_empty() {
            return Ok(Vec::new());
        }
        let lists = alone::VARIABLES.into_iter().filter_map(env::var_os);
        let mut added =
            Vec::from_iter(lists.flat_map(|list| Vec::from_iter(env::split_paths(&list))));
        for word in self.build_command(source, dir, "")? {
            let word = word.to_string_lossy();
            added.push(word.strip_prefix("-I").unwrap_or(&word).into());
        }
        let folders = HeaderFolders::new(source, self.search_path(source, dir)?.as_ref(), &added);
        let is_own =
            |file: &&PathBuf| !source.units().contains(&file.into()) && folders.is_own(file);
        Ok(listed.iter().filter(is_own).cloned().collect())
    }

    /// Where the compiler looks for the headers of `source` when it builds in `dir`, if it tells.
    fn search_path(&mut self, source: &Source, dir: &Path) -> Result<Option<SearchPath>> {
        let blank = Source {
            header_folders: source.header_folders.clone(),
            ..Source::ours(self.language, "", &source.beside)
        };
        let standard = self.standards[0].clone();
        // Its includes choose the flags, although the compiler only gets a blank file.
        let includer = Source {
            text: source.text.clone(),
            ..blank.clone()
        };
        let mut command = self.build_command(&includer, ".".as_ref(), &standard)?;
        command.extend(SHOW_SEARCH_PATH.map(Into::into));
        let printed = self.cache.clone().remember(format!("{command:?}"), || {
            let runner = self.runner()?;
            let place = runner.file("blank");
            blank.write_into(&place)?;
            Ok(runner
                .compile(&Launch::new(command), &place, limits(VERSION_TIME))?
                .1)
        })?;
        Ok(SearchPath::parse(&printed, dir))
    }

    /// What the compiler prints for `source` with every `#if` decided, and the includes and macros left in. The macros that
    /// tell the place or the time are fixed, so that two results can be compared.
    pub fn preprocess(&mut self, source: &Source) -> Result<Result<Vec<u8>, CompileError>> {
        let dir = self.runner()?.file("preprocessed");
        self.prepare(source, &dir)?;
        let standard = self.first_standard().to_owned();
        // With `-E`, the file that `-o` names gets that text in place of a program.
        let mut flags = Vec::from(
            [
                "-E",
                "-dD",
                "-dI",
                "-Wno-builtin-macro-redefined",
                "-w",
                "-D__LINE__=1",
            ]
            .map(Into::into),
        );
        for name in ["FILE", "FILE_NAME", "DATE", "TIME", "TIMESTAMP"] {
            flags.push(format!("-D__{name}__=\"{}\"", source.file_name).into());
        }
        if let Err(error) = self.attempt_with(source, &dir, &standard, &flags)? {
            return Ok(Err(error));
        }
        fs::read(dir.join("Main"))
            .map(Ok)
            .context("the compiler left no preprocessed source: its command must have `-o Main`")
    }

    /// Runs the build command in `dir` under one standard, with `more` flags after it.
    pub fn attempt_with(
        &mut self,
        source: &Source,
        dir: &Path,
        standard: &str,
        more: &[OsString],
    ) -> Result<Result<Compiled, CompileError>> {
        let mut command = self.build_command(source, dir, standard)?;
        let limits = limits(TIME);
        command.extend_from_slice(more);
        // GCC takes a precompiled header without checking its age, but only for the first include.
        if self.meets_precompiled_header {
            fs::write(dir.join("empty.h"), "")?;
            command.extend(["-include", "empty.h"].map(Into::into));
        }
        let mut compiler = self.compiler(&command, source);
        let (mut ending, mut message) = self.runner()?.compile(&compiler, dir, limits)?;
        let mut lacks_sanitizers = false;
        for remedy in Remedy::ALL {
            let has_failed = matches!(ending, Ending::Exited(status) if status != 0);
            if remedy.apply(&mut compiler.command, &message, has_failed, source) {
                lacks_sanitizers |= remedy == Remedy::DropSanitizers;
                (ending, message) = self.runner()?.compile(&compiler, dir, limits)?;
            }
        }
        if ending == Ending::Exited(0) {
            return Ok(Ok(Compiled {
                standard: standard.into(),
                message,
                lacks_sanitizers,
                is_cpp14_fallback: false,
            }));
        }
        let Some(failure) = failure::refusal(ending, limits, &message, &source.text) else {
            bail!(Fault::Compiler {
                source: source.shown().into(),
                ending,
                limits,
                message
            });
        };
        Ok(Err(CompileError {
            failure,
            ..CompileError::new(message)
        }))
    }
}

fn limits(time: Duration) -> Limits {
    Limits {
        output: 4 * MB,
        wall: 2 * time,
        ..Limits::for_tool(time)
    }
}
