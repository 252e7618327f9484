//! Building a source file, once for each content, set of flags and compiler.

mod access;
mod alone;
mod binary;
mod compile;
mod containment;
mod crates;
mod error;
mod failure;
mod folder;
mod header;
mod includes;
mod inputs;
mod installation;
mod instrument;
mod listing;
mod neighbours;
mod own_headers;
mod platform;
mod precompiling;
mod probe;
mod program;
mod recipe;
mod record;
mod remedy;
mod site_rules;
mod source;
mod source_map;
mod stack;
mod stand_ins;
mod toolchain;
mod warnings;
mod windows_notes;

pub use containment::{Containment, Reach, real};
pub use error::{CompileError, CompileFailure};
pub use header::want_header_for;
pub use instrument::{INSTRUMENT, RECORD, ensure_traceable};
pub use precompiling::{Background, precompile_wanted};
pub use program::{Program, paths_in, source_and_language};
pub use recipe::Flavour;
pub use stand_ins::SYSTEM_CALLED;

use crate::language::{Family, Language};
use crate::model::{Fault, Note};
use crate::problem::Spec;
use crate::progress::Progress;
use crate::store;
use crate::store::cache::{Cache, digest};
use anyhow::{Context, Result, ensure};
use listing::Listing;
use recipe::Recipe;
use record::Record;
use source::Source;
use source_map::SourceMap;
use stars_base::scratch::{Scratch, retry_while_in_use};
use stars_run::{Ending, Limits, Runner};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use toolchain::Toolchain;

/// A program, or the reason for its CE.
pub type Build = Result<Program, CompileError>;

/// Builds programs into a cache.
#[derive(Clone)]
pub struct Builder<'a> {
    cache: &'a Cache,
    spec: &'a Spec,
    /// The language that the user named for a solution, in place of the one that its extension implies.
    pub(crate) language: Option<&'static Language>,
    pub(crate) flavour: Flavour,
    standard: Option<&'a str>,
    follows_site_rules: bool,
    shown_as: Option<&'a Path>,
    /// The problem's name, if the solutions are users' and not its own.
    pub(crate) problem: Option<&'a str>,
    pub(crate) containment: Option<Containment>,
}

impl<'a> Builder<'a> {
    /// A builder for the problem that has `spec`. The `language` and the `flavour` are those of solutions.
    pub(crate) fn new(
        cache: &'a Cache,
        spec: &'a Spec,
        language: Option<&'static Language>,
        flavour: Flavour,
        containment: Option<Containment>,
    ) -> Self {
        Self {
            cache,
            spec,
            language,
            flavour,
            standard: None,
            follows_site_rules: true,
            shown_as: None,
            problem: None,
            containment,
        }
    }

    /// Builds a source that gets no verdict, and so need not keep such rules as the name of Java's class.
    pub(crate) fn without_site_rules(self) -> Self {
        Self {
            follows_site_rules: false,
            ..self
        }
    }

    /// Makes every message call the source `name`, in place of its path.
    pub(crate) fn shown_as(self, name: &'a Path) -> Self {
        Self {
            shown_as: Some(name),
            ..self
        }
    }

    /// Builds under this flag alone, such as `--edition=2024`, instead of trying each standard.
    pub fn standard(self, flag: &'a str) -> Self {
        Self {
            standard: Some(flag),
            ..self
        }
    }

    /// Builds a source file as the online judge would, or finds it built.
    pub fn build(&self, path: &Path) -> Result<Build> {
        let (mut source, recipe) = self.read(path, self.language, self.problem)?;
        source.path = self.shown_as.map_or(source.path, PathBuf::from);
        let recipe = Recipe {
            flavour: self.flavour,
            standard: self.standard.map(Into::into),
            stack: Some(self.spec.limits(None, 0).stack),
            memory: Some(self.spec.limits(Some(source.language), 0).memory),

            site: self.spec.site.value,
            macros_of: self.spec.site.value,
            ..recipe
        };
        let note = self.choose_python(&mut source)?;
        let start = source
            .folder
            .as_ref()
            .filter(|folder| !folder.is_plain && self.problem.is_some());
        let start = start.map(|folder| Note::StartsIn(folder.main.clone()));
        let mut build = self.build_submission(source.clone(), &recipe)?;
        // The workspace names its standard, and has its own versions of the crates.
        if let (Err(error), Family::Rust, None) = (&build, source.language.family, self.standard) {
            let missed = crates::missed(&source, recipe.site, &error.message);
            if !missed.is_empty() {
                let more_flags = crates::build(&missed, &source, self.cache)?;
                build = self.build_submission(
                    source,
                    &Recipe {
                        more_flags,
                        ..recipe
                    },
                )?;
            }
        }
        match &mut build {
            Ok(program) => {
                program.stands_in_for_pypy = note.is_some();
                program.notes.extend([start, note].into_iter().flatten());
            }
            Err(error) => error.notes.extend([start, note].into_iter().flatten()),
        }
        Ok(build)
    }

    /// Makes a Python source a PyPy one, on a site that runs it so. Returns a note if there is no PyPy here.
    fn choose_python(&self, source: &mut Source) -> Result<Option<Note>> {
        let is_python = self.language.is_none() && source.language.name == "Python";
        if !is_python || !self.spec.site.value.facts().runs_python_on_pypy {
            return Ok(None);
        }
        let pypy = Language::named("PyPy")?;
        if probe::interpreter(pypy, self.cache).is_err() {
            return Ok(Some(Note::NoPyPy));
        }
        source.language = pypy;
        Ok(None)
    }

    /// `program` in a `flavour` that has run-time checks. `None` if it has no such build.
    pub(crate) fn with_checks(&self, program: &Program, flavour: Flavour) -> Result<Option<Build>> {
        match program.debug_build.as_deref() {
            Some(given) => Ok(Some(
                given.clone().map(|program| program.flavoured(flavour)),
            )),
            None => program
                .can_be_built_with_checks()
                .then(|| self.build_again(program, flavour))
                .transpose(),
        }
    }

    /// Builds the source of `program` again, in a `flavour` that has run-time checks.
    pub(crate) fn build_again(&self, program: &Program, flavour: Flavour) -> Result<Build> {
        let origin = program.source_map()?;
        let recipe = Recipe {
            flavour,
            ..origin.recipe.clone()
        };
        let build = self.build_source(origin.source.clone(), &recipe)?;
        Ok(build.map(|program| program.with_origins(origin.lines.clone())))
    }

    /// Builds the source of `program` again, as another `language` that reads the same text.
    pub(crate) fn build_as(&self, program: &Program, language: &'static Language) -> Result<Build> {
        let origin = program.source_map()?;
        let source = Source {
            language,
            ..Source::clone(&origin.source)
        };
        self.build_source(source.into(), &origin.recipe)
    }

    /// The source at `path`, and the recipe for a problem's own program. What a package says of it counts unless its language is `named`.
    fn read(
        &self,
        path: &Path,
        named: Option<&'static Language>,
        problem: Option<&str>,
    ) -> Result<(Source, Recipe)> {
        let dialect = self.spec.dialects.of(path).cloned().unwrap_or_default();
        let language = match named {
            Some(named) => Some(named),
            None => dialect.language.map(Language::named).transpose()?,
        };
        let mut source = Source::read(path, language, self.spec.site.value, problem)?;
        source.fill_in(&dialect.constants)?;
        if let Some(folder) = dialect.testlib {
            source.header_folders.push(std::path::absolute(folder)?);
        }
        let recipe = Recipe {
            first_standard: dialect.standard.filter(|_| named.is_none()),
            macros_of: self.spec.own_site,
            containment: self.containment.clone(),
            ..Recipe::default()
        };
        Ok((source, recipe))
    }

    /// Finds `source` built in the cache, or else compiles it into there.
    fn build_source(&self, source: Arc<Source>, recipe: &Recipe) -> Result<Build> {
        let mut toolchain = Toolchain::find(source.language, recipe, self.cache)?;
        let key = toolchain.key(&source)?;
        let latest = self.cache.latest_build(&key);
        let built = match latest.and_then(|dir| Some((Record::load_current(&dir)?, dir))) {
            Some((record, dir)) => {
                self.cache.depend_on(&record.inputs.stamps);
                Ok((record, dir))
            }
            None => {
                let _building = Progress::start(&format!("building {}", source.path.display()), 0);
                self.compile(&key, &source, &mut toolchain)?
            }
        };
        let (record, dir) = match built {
            Ok(built) => built,
            Err(error) => {
                let mut error = error.explained(&source);
                if recipe.containment.is_some() {
                    error.notes.extend(Note::denial_in(&error.message));
                }
                return Ok(Err(error));
            }
        };
        let notes = record.notes(&source, toolchain.first_standard(), recipe);
        let mut launch = toolchain.launch(&source, &dir)?;
        if source.guard.is_some() && source.language.family == Family::Python {
            launch.variables.extend(program::imports_from(&dir));
        }
        let fingerprint = key + &record.digest_of_inputs();
        let platform = toolchain.platform(&source)?;
        let program = Program {
            launch,
            language: Some(source.language),
            binary: record.binary,
            flavour: Flavour::Judge,
            foreign_source: None,
            debug_build: None,
            stands_in_for_pypy: false,
            lacks_sanitizers: record.compiled.lacks_sanitizers,
            has_warnings: !warnings::notes(&record.compiled.message, &source, recipe.flavour)
                .is_empty(),
            header_missing_online: record.header_missing_online(&source, recipe).cloned(),
            notes,
            source_map: Some(Box::new(SourceMap {
                fingerprint,
                platform,
                headers: record.own_headers,
                recipe: Recipe {
                    standard: Some(record.compiled.standard),
                    ..recipe.clone()
                },
                source,
                files: record::files(&dir),
                dir,
                lines: Vec::new(),
            })),
        };
        Ok(Ok(program.flavoured(recipe.flavour)))
    }

    /// Compiles `source` in a scratch folder. Unless there is a compile error, moves the finished build into the cache
    /// under `key`, and returns its record and its folder.
    fn compile(
        &self,
        key: &str,
        source: &Source,
        toolchain: &mut Toolchain,
    ) -> Result<Result<(Record, PathBuf), CompileError>> {
        let scratch = Scratch::within(&self.cache.builds())?;
        let draft = scratch.path().join("draft");
        let mut inputs = toolchain.prepare(source, &draft)?;
        let compiled = compile::compile(toolchain, source, &draft, &inputs);
        let listing = Listing::read(&draft, self.cache);
        inputs.finish(&listing);
        // `--watch` needs the inputs of a build that failed too.
        self.cache.depend_on(&inputs.stamps);
        let record = match compiled? {
            Ok(compiled) => {
                let own_headers = toolchain.own_headers(source, &draft, &listing.files)?;
                Record::save(&draft, source, compiled, inputs, own_headers)?
            }
            Err(mut error) => {
                // node names the copy by its full path.
                let folder = draft.join("");
                error.message = error.message.replace(&*folder.to_string_lossy(), "");
                return Ok(Err(error));
            }
        };
        let dir = self.cache.new_build(key, &scratch);
        retry_while_in_use(|| fs::rename(&draft, &dir))
            .with_context(|| format!("cannot write {}", dir.display()))?;
        drop(scratch);
        self.cache.prune(&self.cache.builds());
        Ok(Ok((record, dir)))
    }

    /// Fails unless a program that does nothing can be built and run in the same way as the one that `origin`
    /// describes.
    pub(crate) fn ensure_runs(&self, origin: &SourceMap) -> Result<()> {
        let language = origin.source.language;
        let Some(source) = Source::empty(language, &self.cache.builds()) else {
            return Ok(());
        };
        let program = self.build_source(source.into(), &origin.recipe)??;
        let mut runner = Runner::new()?;
        let output = runner.file(".output");
        let limits = Limits::for_tool(Duration::from_secs(10));
        let run = program.run(&mut runner, &[], None, &output, limits)?;
        let message = String::from_utf8_lossy(&fs::read(output)?).into_owned() + &run.stderr;
        let language = language.name.clone();
        ensure!(
            run.ending == Ending::Exited(0),
            Fault::Toolchain { language, message }
        );
        Ok(())
    }

    /// Builds one of the problem's own programs, which errors call by its `role`, such as "generator". A CE is then an error.
    pub(crate) fn build_tool(&self, role: &str, path: &Path) -> Result<Program> {
        self.build_own(role, path, |_| Ok(()))
    }

    /// Like `build_tool`, but the program can read the files beside it that it names, both from its working folder
    /// and beside its copy.
    pub(crate) fn build_tool_with_data(&self, role: &str, path: &Path) -> Result<Program> {
        let mut program = self.build_own(role, path, |source| {
            source.neighbours.add_named(&source.beside, &source.text)
        })?;
        if let Some(origin) = &program.source_map {
            program.launch.mentions = origin.source.neighbours.copies_in(&origin.dir);
        }
        Ok(program)
    }

    /// Builds a testlib validator against the stand-in for `testlib.h`, with which it prints an input.
    pub(crate) fn build_backwards(&self, path: &Path) -> Result<Program> {
        let folder = self
            .cache
            .header(&digest(stars_extreme::STAND_IN.as_bytes()));
        if !folder.join("testlib.h").exists() {
            store::replace(
                &folder.join("testlib.h"),
                stars_extreme::STAND_IN.as_bytes(),
            )?;
        }
        self.build_own("validator", path, |source| {
            // As the first include it can be precompiled, and its guard keeps the real header out.
            source.text.insert_str(0, "#include \"testlib.h\"\n");
            let beside = std::mem::replace(&mut source.beside, folder);
            source.header_folders.insert(0, beside);
            Ok(())
        })
    }

    fn build_own(
        &self,
        role: &str,
        path: &Path,
        prepare: impl FnOnce(&mut Source) -> Result<()>,
    ) -> Result<Program> {
        let program = self
            .read(path, None, None)
            .and_then(|(mut source, recipe)| {
                prepare(&mut source)?;
                Ok(self.build_with_stand_ins(source, &recipe, false)??)
            });
        let program =
            program.with_context(|| format!("cannot build the {role} {}", path.display()))?;
        // A JVM that cannot start exits with status 1, which from a checker would mean WA.
        if let Some(origin) = &program.source_map
            && matches!(origin.source.language.family, Family::Java | Family::Kotlin)
        {
            self.ensure_runs(origin)?;
        }
        Ok(program.with_neighbours())
    }
}
