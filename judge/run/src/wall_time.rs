//! The time that counts against a wall limit. Waiting for a core is the machine's fault, so it does not count.
//!
//! Linux shows what each thread is doing, and [`SleepMeter`] finds the time in which none had any use for a core.
//! Other systems do not show that, so there [`WallLimit`] grows with the load on the machine.

use super::os;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A longer time between two samples means that the judge itself was held up, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// How long the judge asks for a core to see how busy the machine is. A scheduler takes several turns in this time.
const PROBE_TIME: Duration = Duration::from_millis(200);

/// If this much time passes between two readings of the clock, another program had the core.
const LOST_CORE: Duration = Duration::from_micros(500);

/// On a machine that slows programs down by more than this factor, the judge gives up.
const MAX_SLOWDOWN: f64 = 30.0;

/// One thread at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Thread {
    pub id: u32,
    /// Whether it is running, or is waiting for a core.
    pub is_runnable: bool,
    /// How long it has run or waited for a core since it started. A wait only shows here once it is over.
    pub awake: Duration,
}

/// Measures how long a group of threads were all asleep, from samples of them.
#[derive(Debug, Default)]
pub struct SleepMeter {
    /// Each thread's time awake at the last sample.
    awake: BTreeMap<u32, Duration>,
}

impl SleepMeter {
    /// How much of the time that has `passed` since the last sample was spent asleep. Where the system shows no
    /// `threads`, that is all of it.
    ///
    /// Adding up the threads' own waits would miss those of a child that has exited. So no time counts while any
    /// thread is runnable: whichever child is alive at a sample stands for those that came and went before it.
    pub fn sample(&mut self, passed: Duration, threads: &[Thread]) -> Duration {
        let since_last = |thread: &Thread| {
            let before = self.awake.get(&thread.id).copied();
            thread.awake.saturating_sub(before.unwrap_or_default())
        };
        let awake: Duration = threads.iter().map(since_last).sum();
        self.awake = threads
            .iter()
            .map(|thread| (thread.id, thread.awake))
            .collect();
        if threads.iter().any(|thread| thread.is_runnable) {
            Duration::ZERO
        } else {
            passed.saturating_sub(awake).min(LONGEST_GAP)
        }
    }
}

/// A program's wall limit. It is stretched on a busy machine that cannot tell sleeping from waiting for a core.
#[derive(Debug)]
pub struct WallLimit {
    limit: Duration,
    /// The most that the machine was seen to slow a program down: 4 if it gave a quarter of a core.
    slowdown: f64,
}

impl WallLimit {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            slowdown: 1.0,
        }
    }

    /// Whether a program that has been `charged` this much time must be stopped. Fails if the machine is too busy to
    /// tell.
    pub fn is_exceeded(&mut self, charged: Duration) -> Result<bool> {
        self.is_exceeded_with(charged, || {
            if os::measures_queue_time() {
                1.0
            } else {
                measure_slowdown()
            }
        })
    }

    /// Like `is_exceeded`. It only calls `slowdown`, which takes time, when the limit seems to be exceeded.
    fn is_exceeded_with(
        &mut self,
        charged: Duration,
        slowdown: impl FnOnce() -> f64,
    ) -> Result<bool> {
        if charged.div_f64(self.slowdown) <= self.limit {
            return Ok(false);
        }
        self.slowdown = self.slowdown.max(slowdown());
        ensure!(
            self.slowdown <= MAX_SLOWDOWN,
            "this machine is too busy to tell whether a program is asleep or is waiting for a \
             core: close other programs, and try again"
        );
        Ok(charged.div_f64(self.slowdown) > self.limit)
    }
}

/// Keeps a core busy for a moment, and returns how many times longer that took than the time on the core.
fn measure_slowdown() -> f64 {
    let started = Instant::now();
    let mut last = started;
    let mut on_core = Duration::ZERO;
    while last - started < PROBE_TIME {
        let now = Instant::now();
        if now - last < LOST_CORE {
            on_core += now - last;
        }
        last = now;
    }
    (last - started).div_duration_f64(on_core)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn asleep(id: u32, awake: u64) -> Thread {
        Thread {
            id,
            is_runnable: false,
            awake: ms(awake),
        }
    }

    fn runnable(id: u32, awake: u64) -> Thread {
        Thread {
            is_runnable: true,
            ..asleep(id, awake)
        }
    }

    /// The milliseconds of sleep that each sample adds, when they are 100 ms apart.
    fn sleep_in(samples: &[&[Thread]]) -> Vec<u128> {
        let mut meter = SleepMeter::default();
        let sleep = |threads: &&[Thread]| meter.sample(ms(100), threads).as_millis();
        samples.iter().map(sleep).collect()
    }

    #[test]
    fn a_sleeping_program_is_charged_all_but_its_time_awake() {
        let samples: [&[Thread]; 3] = [&[asleep(1, 30)], &[asleep(1, 30)], &[asleep(1, 35)]];
        assert_eq!(sleep_in(&samples), [70, 100, 95]);
    }

    #[test]
    fn a_wait_for_a_core_is_free_before_it_is_over() {
        let samples: [&[Thread]; 3] = [&[runnable(1, 0)], &[runnable(1, 0)], &[asleep(1, 290)]];
        assert_eq!(sleep_in(&samples), [0, 0, 0]);
    }

    #[test]
    fn a_parent_is_not_charged_for_children_that_waited_and_exited() {
        let parent = asleep(1, 0);
        let samples: [&[Thread]; 3] = [
            &[parent, runnable(2, 90)],
            &[parent, runnable(5, 0)],
            &[parent, runnable(9, 10)],
        ];
        assert_eq!(sleep_in(&samples), [0, 0, 0]);
    }

    #[test]
    fn threads_that_take_turns_are_not_charged_when_each_is_seen_asleep() {
        let samples: [&[Thread]; 2] = [
            &[asleep(1, 40), asleep(2, 60)],
            &[asleep(1, 110), asleep(2, 90)],
        ];
        assert_eq!(sleep_in(&samples), [0, 0]);
    }

    #[test]
    fn an_earlier_wait_does_not_excuse_a_later_sleep() {
        let samples: [&[Thread]; 2] = [&[asleep(1, 9000)], &[asleep(1, 9000)]];
        assert_eq!(sleep_in(&samples), [0, 100]);
    }

    #[test]
    fn all_time_counts_where_no_thread_is_seen_unless_the_judge_was_held_up() {
        assert_eq!(sleep_in(&[&[]]), [100]);
        assert_eq!(SleepMeter::default().sample(ms(60_000), &[]), LONGEST_GAP);
    }

    #[test]
    fn a_limit_grows_with_the_worst_load_that_was_seen() {
        let mut limit = WallLimit::new(ms(1000));
        let mut is_exceeded = |charged, slowdown: Option<f64>| {
            let measure = || slowdown.expect("the load was measured needlessly");
            limit.is_exceeded_with(ms(charged), measure).unwrap()
        };
        assert!(!is_exceeded(999, None));
        assert!(!is_exceeded(1001, Some(4.0)));
        assert!(!is_exceeded(3999, None));
        assert!(is_exceeded(4001, Some(1.0)));
    }

    #[test]
    fn a_machine_that_is_far_too_busy_gives_no_verdict() {
        for slowdown in [31.0, f64::INFINITY] {
            let result = WallLimit::new(ms(1000)).is_exceeded_with(ms(1001), || slowdown);
            assert!(result.unwrap_err().to_string().contains("too busy"));
        }
    }
}
