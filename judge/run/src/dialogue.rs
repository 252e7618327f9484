//! A solution and an interactor, each with its own supervisor, talking through the judge.
//!
//! Which of two processes ends first is a race, so it decides nothing. When the solution fails,
//! the interactor gets all that it said but no end of input. If that is enough for the interactor
//! to end, it counts as having ended first. If it waits for more, it is stopped.
//!
//! A program that closes its output and lives on is different: the other side sees the end of its input.

use super::State::{Reading, Running, Sleeping, Unknown};
use super::relay::{Relay, lock};
use super::wall_time::{SleepMeter, WallLimit};
use super::{Job, Launch, Run, Runner, Speaker, State, Transcript, os};
use crate::{Ending, Limit, Limits};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How long each side's end is waited for in one turn of the loop.
const POLL_TIMEOUT: Duration = Duration::from_millis(2);

/// How often the judge checks what each side is doing.
const CHECK_PERIOD: Duration = Duration::from_millis(20);

/// If nothing is said and neither side runs for this long, no more is expected.
const SILENCE: Duration = Duration::from_secs(1);

/// An interactor that is still alive this long after its output was closed did not close it by exiting.
const EXIT_TIME: Duration = Duration::from_millis(100);

/// One of the two programs of a dialogue, and how to run it.
pub struct Party<'a> {
    pub runner: &'a mut Runner,
    pub launch: &'a Launch,
    pub args: &'a [OsString],
    pub limits: Limits,
}

/// How a dialogue went.
pub struct Dialogue {
    pub solution: Run,
    /// `None` if the interactor was stopped because it waited for a solution that had failed.
    pub interactor: Option<Run>,
    /// Whether the solution was stopped because each side waited for the other.
    pub is_deadlock: bool,
    pub transcript: Transcript,
}

/// Runs both programs until each has ended. If the interactor ends first, `is_content` is asked about its run, and
/// the solution is stopped if the answer is no.
pub fn converse(
    solution: Party,
    interactor: Party,
    is_content: impl Fn(&Run) -> bool,
) -> Result<Dialogue> {
    let transcript = Arc::default();
    let (solution, to_solution, from_solution) = RunningParty::start(solution)?;
    let (interactor, to_interactor, from_interactor) = RunningParty::start(interactor)?;
    let mut conversation = Conversation {
        solution,
        interactor,
        answers: Relay::start(Speaker::Solution, from_solution, to_interactor, &transcript)?,
        questions: Relay::start(
            Speaker::Interactor,
            from_interactor,
            to_solution,
            &transcript,
        )?,
        sleep_meter: SleepMeter::default(),
        transcript,
        last_check: Instant::now(),
        bytes_at_last_check: 0,
        silence: Duration::ZERO,
        questions_ended: None,
        answers_ended: None,
        is_deadlock: false,
        is_abandoned: false,
    };
    while conversation.solution.run.is_none() || conversation.interactor.run.is_none() {
        conversation.solution.poll()?;
        conversation.interactor.poll()?;
        match &conversation.interactor.run {
            Some(run) if is_content(run) => conversation.questions.hang_up(),
            Some(_) => conversation.solution.is_stopping = true,
            None if conversation.solution.has_succeeded() => conversation.answers.hang_up(),
            None => {}
        }
        if conversation.last_check.elapsed() >= CHECK_PERIOD {
            conversation.check()?;
        }
    }
    // Both ends are closed by now, so each relay has only what is left in its pipe.
    let deadline = Instant::now() + SILENCE;
    while (conversation.questions.is_busy() || conversation.answers.is_busy())
        && Instant::now() < deadline
    {
        thread::sleep(Duration::from_micros(100));
    }
    conversation.finish()
}

/// A dialogue that is under way.
struct Conversation<'a> {
    solution: RunningParty<'a>,
    interactor: RunningParty<'a>,
    /// Carries what the solution says.
    answers: Relay,
    /// Carries what the interactor says.
    questions: Relay,
    sleep_meter: SleepMeter,
    transcript: Arc<Mutex<Transcript>>,
    last_check: Instant,
    /// How many bytes both sides had said by `last_check`.
    bytes_at_last_check: u64,
    /// How long nothing has been said while neither side worked.
    silence: Duration,
    /// When the interactor's output was first seen to be closed.
    questions_ended: Option<Instant>,
    /// When the solution's output was first seen to be closed.
    answers_ended: Option<Instant>,
    is_deadlock: bool,
    /// Whether the interactor is being stopped because it waits for a solution that has failed.
    is_abandoned: bool,
}

impl Conversation<'_> {
    /// Updates the clocks, and stops a side that has no reason to go on.
    fn check(&mut self) -> Result<()> {
        let passed = std::mem::replace(&mut self.last_check, Instant::now()).elapsed();
        // This is read before the states, or else an interactor could seem to wait for what is still on its way.
        let is_delivered = !self.answers.is_busy();
        let (solution, interactor) = (self.solution.state(), self.interactor.state());
        let answered = lock(&self.transcript).count(Speaker::Solution);
        let asked = lock(&self.transcript).count(Speaker::Interactor);
        self.update_clocks(passed, answered + asked, solution, interactor);
        self.end_questions_if_closed(interactor);
        self.end_answers_if_closed(is_delivered, solution);
        self.repeat_ends();
        self.stop_solution_if_due(answered, solution, interactor)?;
        self.stop_interactor_if_due(is_delivered, interactor)
    }

    /// How much of the time that has `passed` both programs and both relays spent asleep. While a relay waits for a
    /// core, both programs wait for it, and that is the fault of neither.
    fn time_asleep(&mut self, passed: Duration) -> Duration {
        let mut threads = self.solution.runner.supervisor.threads();
        threads.extend(self.answers.sample());
        threads.extend(self.interactor.runner.supervisor.threads());
        threads.extend(self.questions.sample());
        self.sleep_meter.sample(passed, &threads)
    }

    /// Adds the time that has `passed` to the silence and to each side's idle time, where it counts as that.
    fn update_clocks(
        &mut self,
        passed: Duration,
        bytes_said: u64,
        solution: Option<State>,
        interactor: Option<State>,
    ) {
        let asleep = self.time_asleep(passed);
        let is_working = |state| matches!(state, Some(Running | Sleeping));
        if bytes_said == self.bytes_at_last_check
            && !is_working(solution)
            && !is_working(interactor)
        {
            self.silence += asleep;
        } else {
            self.silence = Duration::ZERO;
        }
        self.bytes_at_last_check = bytes_said;

        // A side is not idle while it runs, which the CPU limit covers, or while it waits for the other side's work.
        if solution != Some(Running) && !is_working(interactor) {
            self.solution.idle += asleep;
        }
        if interactor == Some(Sleeping) {
            self.interactor.idle += passed;
        } else if solution.is_none() && interactor != Some(Running) {
            self.interactor.idle += asleep;
        }
    }

    /// Ends the solution's input if the interactor has closed its output and lives on. An interactor that is exiting
    /// may have rejected the solution, which is then stopped before it can crash for want of input.
    fn end_questions_if_closed(&mut self, interactor: Option<State>) {
        if interactor.is_none() || self.questions.is_busy() || self.questions.has_hung_up() {
            return;
        }
        let ended = self.questions_ended.get_or_insert_with(Instant::now);
        if interactor == Some(Reading) || ended.elapsed() >= EXIT_TIME {
            self.questions.hang_up();
            self.silence = Duration::ZERO;
        }
    }

    /// Ends the interactor's input if the solution has closed its output and now waits. A crash closes the output
    /// too, and must not become a WA for saying too little, however long a busy machine takes to report it.
    fn end_answers_if_closed(&mut self, is_delivered: bool, solution: Option<State>) {
        if !is_delivered || self.answers.has_hung_up() || self.solution.is_stopping {
            return;
        }
        // Silence from before the output was closed does not show that the solution is still alive.
        let ended = self.answers_ended.get_or_insert_with(Instant::now);
        let is_alive = solution == Some(Reading) || ended.elapsed() >= SILENCE;
        if is_alive && self.is_waiting(solution) {
            self.answers.hang_up();
            self.silence = Duration::ZERO;
        }
    }

    /// Tells each side whose input has ended of that again, in case it has opened its input anew.
    fn repeat_ends(&self) {
        if self.questions.has_hung_up() {
            self.solution.input.repeat_end();
        }
        if self.answers.has_hung_up() {
            self.interactor.input.repeat_end();
        }
    }

    /// Whether a side in this state waits for input, as far as the judge can tell.
    fn is_waiting(&self, state: Option<State>) -> bool {
        state == Some(Reading) || (state == Some(Unknown) && self.silence >= SILENCE)
    }

    /// Stops the solution if it is out of time, is in a deadlock, or has `answered` more bytes than it may.
    fn stop_solution_if_due(
        &mut self,
        answered: u64,
        solution: Option<State>,
        interactor: Option<State>,
    ) -> Result<()> {
        let is_late = self.solution.is_late()?;
        if solution.is_some() && interactor.is_some() && !self.solution.is_stopping {
            self.is_deadlock = self.silence >= SILENCE
                && (is_late || [solution, interactor] == [Some(Reading); 2]);
        }
        self.solution.is_stopping |=
            is_late || self.is_deadlock || answered > self.solution.limits.output;
        Ok(())
    }

    /// Stops the interactor if it is out of time, or waits for more from a solution that has failed.
    /// `is_delivered` says whether it has been sent all that the solution said.
    fn stop_interactor_if_due(
        &mut self,
        is_delivered: bool,
        interactor: Option<State>,
    ) -> Result<()> {
        let wants_more = is_delivered && self.is_waiting(interactor);
        self.is_abandoned |= self.solution.has_failed() && wants_more;
        self.interactor.is_stopping |= self.is_abandoned || self.interactor.is_late()?;
        Ok(())
    }

    fn finish(self) -> Result<Dialogue> {
        let transcript = lock(&self.transcript).clone();
        let mut solution = self.solution.run.context("the solution has not ended")?;
        let limits = self.solution.limits;
        solution.output_size = transcript.count(Speaker::Solution);
        if limits.is_too_much_output(solution.output_size, solution.stderr_size) {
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

/// One program of a dialogue that is under way.
struct RunningParty<'a> {
    runner: &'a mut Runner,
    limits: Limits,
    input: os::InputPipe,
    run: Option<Run>,
    /// The time that counts against the program's wall limit.
    idle: Duration,
    wall_limit: WallLimit,
    is_stopping: bool,
}

impl<'a> RunningParty<'a> {
    /// Starts the program. Also returns the pipe to its input and the pipe from its output.
    fn start(party: Party<'a>) -> Result<(Self, File, File)> {
        let Party {
            runner,
            launch,
            args,
            limits,
        } = party;
        let (pipes, to, from) = os::Pipes::new(&runner.file("")).context("cannot make a pipe")?;
        // The supervisor cannot tell which side is keeping the other waiting, so `Conversation` enforces the wall
        // limit.
        let unhurried = Limits {
            wall: Duration::from_secs(24 * 3600),
            ..limits
        };
        let job = Job {
            pipes: Some(pipes),
            ..runner.job(launch, args, unhurried)?
        };
        runner.supervisor.begin(&job)?;
        let input = job.pipes.context("the job has no pipes")?.release();
        let side = Self {
            runner,
            limits,
            input,
            run: None,
            idle: Duration::ZERO,
            wall_limit: WallLimit::new(limits.wall),
            is_stopping: false,
        };
        Ok((side, to, from))
    }

    /// Passes on a request to stop, and collects the program's result if it has ended.
    fn poll(&mut self) -> Result<()> {
        self.runner.ensure_wanted()?;
        if self.run.is_none() {
            if self.is_stopping {
                self.runner.supervisor.stop();
            }
            self.run = self.runner.supervisor.poll(POLL_TIMEOUT)?;
        }
        Ok(())
    }

    /// What the program is doing, or `None` once it has ended.
    fn state(&self) -> Option<State> {
        let state = || self.runner.supervisor.state(&self.input);
        self.run.is_none().then(state)
    }

    /// Whether the program has run out of wall time, and is yet to be stopped.
    fn is_late(&mut self) -> Result<bool> {
        Ok(self.run.is_none() && !self.is_stopping && self.wall_limit.is_exceeded(self.idle)?)
    }

    fn has_succeeded(&self) -> bool {
        self.run.is_some() && !self.has_failed()
    }

    fn has_failed(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.ending != Ending::Exited(0))
    }
}
