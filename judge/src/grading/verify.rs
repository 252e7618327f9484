//! Proving a problem's tests by the solutions that come with it.

use super::{Entry, Grade, Grader, note_all};
use crate::judge::Settings;
use crate::model::{Declared, Note};
use crate::units::Time;
use anyhow::{Result, anyhow, ensure};
use std::time::Duration;

/// A solution is only stopped at this many times its limit, to show whether it is too slow by a safe margin.
pub const OVERTIME: u32 = 2;

/// What accepted solutions get while the limit is being worked out from them.
const PROVISIONAL: Duration = Duration::from_secs(60);

pub struct Verified {
    pub entries: Vec<Entry>,
    pub grades: Vec<Grade>,
}

pub fn verify(grader: &Grader, settings: &Settings) -> Result<Verified> {
    let (mut entries, mut undeclared) = (Vec::new(), Vec::new());
    for crate::problem::Submission { source, declared } in grader.problem.submissions() {
        match declared {
            Some(_) => entries.push(Entry {
                source,
                built: None,
                declared,
            }),
            None => undeclared.push(source),
        }
    }
    ensure!(
        !entries.is_empty(),
        "{} has no solutions to verify: put them in submissions/accepted, \
         wrong_answer, time_limit_exceeded or run_time_error",
        grader.problem.dir.display()
    );
    let mut notes =
        Vec::from_iter((!undeclared.is_empty()).then_some(Note::Undeclared(undeclared)));
    let mut settings = Settings {
        overtime: OVERTIME,
        ..settings.clone()
    };
    if let Some(time) = derive_time(grader, &entries, &settings)? {
        settings.flags.time = Some(time);
        notes.push(Note::DerivedTime(time.get()));
    }
    let mut grades = grader.grade(&entries, &settings)?;
    let has_accepted = entries
        .iter()
        .any(|entry| entry.declared == Some(Declared::ACCEPTED));
    notes.extend((!has_accepted).then_some(Note::NoneAccepted));
    note_all(&mut grades, &notes);
    for (entry, grade) in entries.iter_mut().zip(&mut grades) {
        entry.source = grader.problem.shown(&entry.source);
        if let Grade::Judged(judged) = grade
            && let Some((source, _)) = &mut judged.solution
        {
            source.clone_from(&entry.source);
        }
    }
    Ok(Verified { entries, grades })
}

/// Kattis's limit where nothing gives one: a multiple of the slowest accepted time, rounded up to a second.
fn derive_time(grader: &Grader, entries: &[Entry], settings: &Settings) -> Result<Option<Time>> {
    let Some(factor) = grader.problem.spec_with(&settings.flags).time_factor else {
        return Ok(None);
    };
    let accepted = entries
        .iter()
        .filter(|entry| entry.declared == Some(Declared::ACCEPTED));
    let accepted = Vec::from_iter(accepted.map(|entry| Entry {
        source: entry.source.clone(),
        built: None,
        declared: None,
    }));
    let provisional = Settings {
        overtime: 1,
        ..settings.clone().time(PROVISIONAL)?
    };
    let time_of = |grade: &Grade| match grade {
        Grade::Judged(judged) if judged.is_as_hoped() => judged.worst_time(),
        _ => None,
    };
    let Some(slowest) = grader
        .grade(&accepted, &provisional)?
        .iter()
        .filter_map(time_of)
        .max()
    else {
        return Ok(None);
    };
    let seconds = (slowest.as_secs_f64() * factor).ceil().max(1.0);
    Time::new(Duration::from_secs(seconds as u64))
        .map(Some)
        .map_err(|why| anyhow!(why))
}
