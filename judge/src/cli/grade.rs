//! `stars-judge grade`

use super::target;
use crate::cases::Ignore;
use crate::flags::{Flags, RuleFlags};
use crate::judge::Context;
use crate::pool;
use crate::problem::{Target, problems_in};
use crate::progress::Progress;
use crate::report::gradebook::{Feedback, Gradebook};
use crate::report::{Status, use_colour, verbs};
use crate::store::cache::Cache;
use crate::tasks::grade::{self, Entry, FilesPattern, SetProblem, Sorter};
use anyhow::{Context as _, Result, ensure};
use stars_base::{interrupt, text};
use std::env;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
pub struct GradeCommand {
    /// A problem, or a folder of problems
    dir: PathBuf,
    /// What the students handed in: a folder or a zip
    submissions: PathBuf,
    /// The folder for marks.csv, files.csv and each student's feedback
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// How the submissions are named, with {student}, {file} and *
    #[arg(long, value_name = "PATTERN", default_value = "{student}/{file}")]
    files: FilesPattern,
    /// A CSV with a column `student`. Everyone on it gets a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Replace marks and feedback even if they have been edited, or are another class's
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl GradeCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let started = Instant::now();
        use_colour(self.rules.color);
        ensure!(
            !self.rules.fail_fast,
            "--fail-fast cannot apply: points need the verdict of every case"
        );
        ensure!(
            !self.output.is_file(),
            "{} is a file, and -o needs a folder",
            self.output.display()
        );
        let dirs = problems_in(&self.dir, &[&self.submissions, &self.output])?;
        let problems = dirs
            .iter()
            .map(|dir| self.open(dir, cache))
            .collect::<Result<Vec<_>>>()?;
        let names = Vec::from_iter(problems.iter().map(|problem| problem.context.problem.id()));
        let book = Gradebook {
            folder: &self.output,
            cache,
            force: self.force,
            problems: &names,
        };

        let mut tutors = Vec::from_iter(dirs.iter().chain(&self.roster).map(PathBuf::as_path));
        tutors.push(&self.output);
        let files = grade::list(&self.submissions, &tutors, cache)?;
        ensure!(
            !files.is_empty(),
            "{} has no files",
            self.submissions.display()
        );
        let wrapper = grade::wrapper(&files).filter(|_| self.submissions.is_file());
        let old = book.old_files()?;
        let sorter = Sorter {
            pattern: &self.files,
            problems: &names,
            ignore: Ignore::new(&self.rules.ignore),
            has_language: self.rules.build.language.is_some(),
            old: &old,
        };
        let entries = sorter.sort(files, wrapper.as_deref());
        self.ensure_no_case_is_ignored(&dirs, &entries, cache)?;
        let students = grade::students(&entries, self.roster.as_deref())?;
        book.ensure_nothing_is_lost(&old, &entries, &students)?;
        book.write_files(
            &entries,
            &Vec::from_iter(sorter.more_columns().map(|at| old.columns[at].clone())),
        )?;

        let private = self.private_folders(&problems, cache);
        let jobs = pool::jobs(self.rules.jobs);
        let jobs_each = jobs / jobs.min(students.len()).max(1);
        let progress = Progress::start("students", students.len());
        // Only the marks are kept, so the memory does not grow with the class.
        let rows = pool::map(jobs, students.len(), |number| {
            let student = &students[number];
            let mut feedback = Feedback::new(student, &private);
            for (number, problem) in problems.iter().enumerate() {
                interrupt::check()?;
                let work = grade::work(student, number, problem, jobs_each);
                feedback.add(&names[number], problem, &work);
            }
            interrupt::check()?;
            let (text, row) = feedback.finish();
            book.write_feedback(student, &text)?;
            progress.advance();
            Ok(row)
        })?;
        drop(progress);
        let rows = rows.into_iter().collect::<Result<Vec<_>>>()?;
        book.write_marks(&students, &rows)?;
        book.print(&entries, &students, &rows, started.elapsed())
    }

    fn open(&self, dir: &Path, cache: &Cache) -> Result<SetProblem> {
        let mut flags = Flags {
            rules: self.rules.clone(),
            ..Flags::default()
        };
        let others = Vec::from_iter(
            [&self.submissions, &self.output]
                .into_iter()
                .chain(&self.roster)
                .cloned(),
        );
        // The class's files may lie in the problem's folder, and are no part of it.
        let inside = |path: &PathBuf| {
            Some(text::of_path(
                path.canonicalize()
                    .ok()?
                    .strip_prefix(dir.canonicalize().ok()?)
                    .ok()?,
            ))
        };
        flags.rules.ignore.extend(
            others
                .iter()
                .filter_map(inside)
                .map(|name| glob::Pattern::escape(&name)),
        );
        let target = Target {
            private: [others, vec![self.dir.clone()]].concat(),
            ..target(Some(dir.into()), &[])
        };
        let problem = Context::open(&target, &flags, cache).and_then(SetProblem::new);
        let problem = problem.with_context(|| format!("cannot grade {}", dir.display()))?;
        verbs::notes(&problem.context.diagnostics);
        Ok(problem)
    }

    /// Fails if a pattern that leaves out a student's file leaves out a case too, which would change the marks.
    fn ensure_no_case_is_ignored(
        &self,
        dirs: &[PathBuf],
        entries: &[Entry],
        cache: &Cache,
    ) -> Result<()> {
        let is_for_files = |pattern: &&String| {
            entries
                .iter()
                .any(|entry| entry.is_ignored_by(&Ignore::new([*pattern])))
        };
        let patterns = Vec::from_iter(self.rules.ignore.iter().filter(is_for_files));
        for dir in dirs.iter().filter(|_| !patterns.is_empty()) {
            let case_count = |ignore: Vec<String>| {
                let flags = Flags {
                    rules: RuleFlags {
                        ignore,
                        ..self.rules.clone()
                    },
                    ..Flags::default()
                };
                let context = Context::open(&target(Some(dir.clone()), &[]), &flags, cache).ok()?;
                Some(context.inventory().ok()?.cases.len())
            };
            let others = self
                .rules
                .ignore
                .iter()
                .filter(|pattern| !patterns.contains(pattern));
            ensure!(
                case_count(others.cloned().collect()) <= case_count(self.rules.ignore.clone()),
                "--ignore would leave out cases of {} as well as students' files: make its pattern narrower, as with an extension",
                dir.display()
            );
        }
        Ok(())
    }

    /// The folders whose paths say something about the tutor's machine.
    fn private_folders(&self, problems: &[SetProblem], cache: &Cache) -> Vec<PathBuf> {
        let mut folders = vec![cache.dir().into(), env::temp_dir()];
        folders.extend(env::home_dir().into_iter().chain(env::current_dir()));
        folders.extend(
            [&self.dir, &self.submissions]
                .into_iter()
                .flat_map(dunce::canonicalize),
        );
        for problem in problems.iter().map(|problem| &problem.context.problem) {
            folders.extend(problem.folders().into_iter().chain([problem.dir.clone()]));
        }
        folders
    }
}
