//! A solution and an interactor, each with its own supervisor, talking through the judge.
//!
//! Which of two processes ends first is a race, so it decides nothing. When the solution fails,
//! the interactor gets all that it said but no end of input. If that is enough for the interactor
//! to end, it counts as having ended first. If it waits for more, it is stopped.

use super::relay::{self, Relay, hang_up, is_busy, lock};
use super::{Job, Launch, Run, Runner, Speaker, State, Transcript, os};
use crate::model::{Ending, Limit, Limits};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How long each side's end is waited for in one turn of the loop.
const PATIENCE: Duration = Duration::from_millis(2);

/// How often the two sides' states are looked at.
const PERIOD: Duration = Duration::from_millis(20);

/// After this long with nothing said and nobody running, nothing more is expected.
const SILENCE: Duration = Duration::from_secs(1);

pub struct Party<'a> {
    pub runner: &'a mut Runner,
    pub launch: &'a Launch,
    pub args: &'a [OsString],
    pub limits: Limits,
}

pub struct Dialogue {
    pub solution: Run,
    /// `None` if it was stopped, since it waited for a solution that had failed.
    pub interactor: Option<Run>,
    /// Whether the solution was stopped because each side waited for the other.
    pub is_deadlock: bool,
    pub transcript: Transcript,
}

/// Once the interactor has ended, the solution goes on only if `is_content` with that run.
pub fn converse(
    solution: Party,
    interactor: Party,
    is_content: impl Fn(&Run) -> bool,
) -> Result<Dialogue> {
    let transcript = Arc::default();
    let (solution, to_solution, from_solution) = Side::start(solution)?;
    let (interactor, to_interactor, from_interactor) = Side::start(interactor)?;
    let answers = relay::start(Speaker::Solution, from_solution, to_interactor, &transcript)?;
    let mut questions = Some(relay::start(
        Speaker::Interactor,
        from_interactor,
        to_solution,
        &transcript,
    )?);
    let mut talk = Talk {
        solution,
        interactor,
        answers: Some(answers),
        transcript,
        looked: Instant::now(),
        heard: 0,
        silence: Duration::ZERO,
        is_deadlock: false,
        is_abandoned: false,
    };
    while talk.solution.run.is_none() || talk.interactor.run.is_none() {
        talk.solution.attend()?;
        talk.interactor.attend()?;
        match &talk.interactor.run {
            Some(run) if is_content(run) => hang_up(&mut questions),
            Some(_) => talk.solution.is_stopping = true,
            None if talk.solution.has_failed() || talk.solution.is_stopping => {}
            None => hang_up(&mut talk.answers),
        }
        if talk.looked.elapsed() >= PERIOD {
            talk.look();
        }
    }
    // Both ends are closed by now, so each relay has only what is left in its pipe.
    let deadline = Instant::now() + SILENCE;
    while [&questions, &talk.answers]
        .iter()
        .any(|relay| is_busy(relay))
        && Instant::now() < deadline
    {
        thread::sleep(Duration::from_micros(100));
    }
    talk.finish()
}

struct Talk<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    /// Carries what the solution says.
    answers: Option<Relay>,
    transcript: Arc<Mutex<Transcript>>,
    looked: Instant,
    /// The bytes that had been said at that look.
    heard: u64,
    silence: Duration,
    is_deadlock: bool,
    is_abandoned: bool,
}

impl Talk<'_> {
    /// Keeps both clocks, and stops a side that has no reason to go on.
    fn look(&mut self) {
        use State::{Reading, Running, Sleeping, Unknown};
        let passed = std::mem::replace(&mut self.looked, Instant::now()).elapsed();
        let is_delivered = !is_busy(&self.answers);
        let (solution, interactor) = (self.solution.state(), self.interactor.state());
        let [answered, asked] =
            [Speaker::Solution, Speaker::Interactor].map(|who| lock(&self.transcript).count(who));
        let is_working = |state| matches!(state, Some(Running | Sleeping));
        let is_silent =
            self.heard == answered + asked && !is_working(solution) && !is_working(interactor);
        self.silence = if is_silent {
            self.silence + passed
        } else {
            Duration::ZERO
        };
        self.heard = answered + asked;

        // Running is the CPU limit's business, and waiting for the other side's work is nobody's fault.
        if solution != Some(Running) && !is_working(interactor) {
            self.solution.idle += passed;
        }
        if interactor == Some(Sleeping) || solution.is_none() && interactor != Some(Running) {
            self.interactor.idle += passed;
        }
        let is_late = self.solution.idle > self.solution.limits.wall;
        if solution.is_some() && interactor.is_some() && !self.solution.is_stopping {
            self.is_deadlock = self.silence >= SILENCE
                && (is_late || [solution, interactor] == [Some(Reading); 2]);
        }
        self.solution.is_stopping |=
            is_late || self.is_deadlock || answered > self.solution.limits.output;

        let wants_more = interactor == Some(Reading) && is_delivered
            || interactor == Some(Unknown) && self.silence >= SILENCE;
        self.is_abandoned |= self.solution.has_failed() && wants_more;
        self.interactor.is_stopping |=
            self.is_abandoned || self.interactor.idle > self.interactor.limits.wall;
    }

    fn finish(self) -> Result<Dialogue> {
        let transcript = lock(&self.transcript).clone();
        let mut solution = self.solution.run.context("the solution has not ended")?;
        solution.output_size = transcript.count(Speaker::Solution);
        if solution.output_size > self.solution.limits.output {
            solution.ending = Ending::Exceeded(Limit::Output);
        }
        let was_stopped =
            |run: &Run| self.is_abandoned && run.ending == Ending::Exceeded(Limit::Wall);
        Ok(Dialogue {
            solution,
            interactor: self.interactor.run.filter(|run| !was_stopped(run)),
            is_deadlock: self.is_deadlock,
            transcript,
        })
    }
}

struct Side<'a> {
    runner: &'a mut Runner,
    limits: Limits,
    /// Kept until the program has been reaped, since it holds the pipes open.
    job: Option<Job>,
    run: Option<Run>,
    /// What counts against its wall limit.
    idle: Duration,
    is_stopping: bool,
}

impl<'a> Side<'a> {
    /// Also returns the pipes to it and from it.
    fn start(
        Party {
            runner,
            launch,
            args,
            limits,
        }: Party<'a>,
    ) -> Result<(Self, File, File)> {
        let (line, to, from) = os::Line::new(&runner.file("")).context("cannot make a pipe")?;
        // The supervisor cannot tell whose time it is.
        let unhurried = Limits {
            wall: Duration::from_secs(24 * 3600),
            ..limits
        };
        let job = Job {
            line: Some(line),
            ..runner.job(launch, args, unhurried)?
        };
        runner.supervisor.begin(&job)?;
        let side = Self {
            runner,
            limits,
            job: Some(job),
            run: None,
            idle: Duration::ZERO,
            is_stopping: false,
        };
        Ok((side, to, from))
    }

    fn attend(&mut self) -> Result<()> {
        self.runner.ensure_wanted()?;
        if self.run.is_none() {
            if self.is_stopping {
                self.runner.supervisor.stop();
            }
            self.run = self.runner.supervisor.poll(PATIENCE)?;
        }
        self.job.take_if(|_| self.run.is_some());
        Ok(())
    }

    /// `None` once it has ended.
    fn state(&self) -> Option<State> {
        Some(
            self.runner
                .supervisor
                .state(self.job.as_ref()?.line.as_ref()?),
        )
    }

    fn has_failed(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.ending != Ending::Exited(0))
    }
}
