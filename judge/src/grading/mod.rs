//! Judging many solutions on one problem.

pub mod verify;

use crate::build::{Build, Builder};
use crate::interrupt;
use crate::judge::{Judge, Judged, Settings, pool};
use crate::model::{Activity, Declared, Note, Observer, Work};
use crate::problem::{Inventory, Problem};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub struct Entry {
    pub source: PathBuf,
    /// If another tool has built it.
    pub built: Option<Build>,
    pub declared: Option<Declared>,
}

pub enum Grade {
    Judged(Box<Judged>),
    /// It could not be judged, which stops no other.
    Failed(anyhow::Error),
    Interrupted,
}

pub fn note_all(grades: &mut [Grade], notes: &[Note]) {
    for grade in grades {
        if let Grade::Judged(judged) = grade {
            judged.notes.extend_from_slice(notes);
        }
    }
}

pub struct Grader<'a> {
    pub problem: &'a Problem,
    pub inventory: &'a Inventory,
    pub builder: Builder<'a>,
    pub observer: Observer<'a>,
}

impl Grader<'_> {
    /// A grade for each of `entries`, in their order. Each job takes a whole solution, and so builds run side by side.
    pub fn grade(&self, entries: &[Entry], settings: &Settings) -> Result<Vec<Grade>> {
        let (asked, jobs) = (settings.jobs, pool::jobs_or_cores(settings.jobs));
        let threads = jobs.min(entries.len()).max(1);
        let settings = Settings {
            jobs: NonZeroUsize::new(jobs / threads),
            ..settings.clone()
        };
        let judge = Judge::with(self.problem, settings, &self.builder)?;
        judge.ensure_picks(self.inventory)?;
        let grading = Activity::start(self.observer, Work::Grading, entries.len() as u64);
        let (next, grades) = (
            AtomicUsize::new(0),
            Vec::from_iter(entries.iter().map(|_| OnceLock::new())),
        );
        let work = || {
            while interrupt::check().is_ok() {
                let number = next.fetch_add(1, Relaxed);
                let Some(entry) = entries.get(number) else {
                    break;
                };
                grades[number].get_or_init(|| self.grade_one(&judge, entry));
                grading.advance(1);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If there can be no more threads, those that there are do all the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let mut grades = Vec::from_iter(
            grades
                .into_iter()
                .map(|grade| grade.into_inner().unwrap_or(Grade::Interrupted)),
        );
        note_all(&mut grades, pool::fewer_jobs(asked).as_slice());
        Ok(grades)
    }

    fn grade_one(&self, judge: &Judge, entry: &Entry) -> Grade {
        let quiet: Observer = &|_| {};
        let build = entry.built.clone().map_or_else(
            || {
                self.builder
                    .observed_by(quiet)
                    .for_problem(judge.spec())
                    .build(&entry.source)
            },
            Ok,
        );
        match build.and_then(|build| judge.run_folder(&build, self.inventory, quiet)) {
            Ok(judged) => Grade::Judged(Box::new(Judged {
                declared: entry.declared,
                ..judged
            })),
            Err(_) if interrupt::check().is_err() => Grade::Interrupted,
            Err(error) => Grade::Failed(error),
        }
    }
}
