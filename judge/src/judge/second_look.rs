//! Running a crash again in a debug build, to find its line. That never changes a verdict.

use super::{Judge, Judged, case};
use crate::build::{Build, Builder, Flavour, Program};
use crate::cases::Case;
use crate::model::{Activity, Crash, Note, Observer, Work};
use crate::run::Runner;
use anyhow::Result;

#[derive(Debug)]
pub struct SecondLook {
    /// The error that the debug build met, if any, or else why it could not be tried.
    pub found: Result<Option<Crash>>,
    pub lacks_sanitizers: bool,
}

impl Judge<'_> {
    /// Takes a second look at the first RE in `judged`, if that is needed and the language allows it.
    pub(crate) fn explain(&self, judged: &mut Judged, build: &Build, observer: Observer) {
        let (Some((number, case)), Ok(program)) = (&judged.first_crash, build) else {
            return;
        };
        let result = &mut judged.cases[*number];
        let has_line = result.crash().is_some_and(|crash| crash.location.is_some());
        let has_checks = program
            .source()
            .is_some_and(|source| !source.language.debug.is_empty());
        if has_line || !has_checks || program.flavour != Flavour::Judge {
            return;
        }
        let builder = Builder::new(&self.cache).observed_by(observer);
        let checked = builder.build_trace(program).and_then(|build| Ok(build?));
        let lacks_sanitizers = checked
            .as_ref()
            .is_ok_and(|checked| checked.notes.contains(&Note::NoSanitizers));
        let found = checked.and_then(|checked| self.crash_of(&checked, case, observer));
        judged
            .notes
            .extend(lacks_sanitizers.then_some(Note::NoSanitizers));
        result.second_look = Some(Box::new(SecondLook {
            found,
            lacks_sanitizers,
        }));
    }

    fn crash_of(
        &self,
        program: &Program,
        case: &Case,
        observer: Observer,
    ) -> Result<Option<Crash>> {
        let _tracing = Activity::start(observer, Work::Tracing(&case.name), 0);
        let attempt = case::judge(&self.rules, &mut Runner::new()?, program, case)?;
        Ok(attempt.outcome.crash().cloned())
    }
}
