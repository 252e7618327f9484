//! How a slow solution's time grows with the size of its input.

use super::request::Request;
use super::series::generator_size;
use super::{Found, InputSource, Search, shape_size};
use crate::model::Verdict;
use crate::progress::Progress;
use anyhow::Result;
use stars_run::Runner;
use stars_shape::InputSize;
use std::time::Duration;

/// Each size that is timed is two thirds of the next, and there are at most this many.
const STEPS: usize = 14;

/// A time that is less than this many seconds above the program's start-up time is mostly noise.
/// Windows only counts CPU time in ticks of 16 ms.
const LEAST_SECONDS: f64 = if cfg!(windows) { 0.08 } else { 0.015 };

/// The timing ends at half the time limit, unless that is less than this.
const LONG_ENOUGH: Duration = Duration::from_millis(500);

/// The fit uses this many of the largest sizes, at least and at most.
const FEWEST_POINTS: usize = 3;
const MOST_POINTS: usize = 5;

/// Every point must be within this factor of the fitted curve.
const TOLERANCE: f64 = 1.35;

pub struct Growth {
    pub points: Vec<(InputSize, Duration)>,
    /// The time grows as the size to this power.
    pub power: i32,
    /// The seconds that an input of this size would take.
    pub estimate: (InputSize, f64),
}

/// After a TLE, times smaller inputs like the one that was `found`, and estimates the time at the greatest size.
/// `None` after any other failure, if the input cannot be made at other sizes, or if the times fit no power of the size.
pub fn measure(search: &Search, found: &Found) -> Result<Option<Growth>> {
    let (InputSource::Made(request, Some(size)), Verdict::TimeLimitExceeded) =
        (&found.source, found.failure.verdict)
    else {
        return Ok(None);
    };
    let greatest = match request {
        Request::Shape(shape, _) => shape
            .greatest_size(shape_size(search.context))?
            .map_or(0, |size| size.value),
        Request::Validator { maker, .. } => maker.greatest_size().map_or(0, |size| size.value),
        Request::Generator(_) => generator_size(search.context) as i128,
    };
    let _timing = Progress::start("time", 0);
    let mut runner = Runner::new()?;
    let input = runner.file("input");
    let mut sizes = vec![size.value];
    for _ in 0..STEPS {
        sizes.insert(0, sizes[0] / 3 * 2);
    }
    sizes.pop();
    let mut points: Vec<(InputSize, Duration)> = Vec::new();
    for wanted in sizes {
        let made = request.at_size(wanted.max(1)).write(&mut runner, &input)?;
        let is_new = |made: &InputSize| {
            points
                .last()
                .is_none_or(|(last, _)| made.value > last.value)
        };
        let Some(made) = made.filter(|made| made.name == size.name && is_new(made)) else {
            continue;
        };
        let case = search.unanswered(&request.to_string(), &input);
        let attempt = search.run_solution(&mut runner, &case)?;
        let time = attempt.time();
        if attempt.outcome.verdict().is_failure() {
            break;
        }
        points.push((made, time));
        if time > (search.time_limit() / 2).max(LONG_ENOUGH) {
            break;
        }
    }
    let greatest = InputSize {
        value: greatest.max(size.value),
        ..size.clone()
    };
    let growth = fit(points, greatest);
    // A curve by which the slow input would have passed does not explain it, as when a loop never ends.
    let seconds_at_size = |growth: &Growth| {
        let (greatest, seconds) = &growth.estimate;
        seconds * (size.value as f64 / greatest.value as f64).powi(growth.power)
    };
    Ok(growth.filter(|growth| seconds_at_size(growth) > search.time_limit().as_secs_f64()))
}

/// Finds the power for which time / size^power is most nearly the same at all `points`, which are in order of size.
fn fit(mut points: Vec<(InputSize, Duration)>, greatest: InputSize) -> Option<Growth> {
    let start_up = points.iter().map(|(_, time)| *time).min()?.as_secs_f64();
    let work = |time: &Duration| time.as_secs_f64() - start_up;
    points.retain(|(_, time)| work(time) > LEAST_SECONDS.max(start_up));
    points.drain(..points.len().saturating_sub(MOST_POINTS));
    if points.len() < FEWEST_POINTS {
        return None;
    }
    // The factor is the geometric mean of those that the points give, and the error is the furthest from it.
    let curve = |power: i32| {
        let factor_of = |(size, time): &(InputSize, Duration)| {
            (work(time) / (size.value as f64).powi(power)).ln()
        };
        let mean = points.iter().map(factor_of).sum::<f64>() / points.len() as f64;
        let errors = points.iter().map(|point| (factor_of(point) - mean).abs());
        (power, mean.exp(), errors.fold(0.0, f64::max).exp())
    };
    let (power, factor, error) = (0..=4).map(curve).min_by(|a, b| a.2.total_cmp(&b.2))?;
    let seconds = start_up + factor * (greatest.value as f64).powi(power);
    (power > 0 && error <= TOLERANCE).then_some(Growth {
        points,
        power,
        estimate: (greatest, seconds),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The power, and the estimate for n = 200,000 in whole seconds, of a program that starts in 30 ms.
    fn fitted(seconds: impl Fn(f64) -> f64) -> Option<(i32, f64)> {
        let size = |value| InputSize {
            name: "n".into(),
            value,
        };
        let sizes = [100, 1_000, 4_000, 6_000, 9_000, 13_500, 20_000, 30_000];
        let point = |n: i128| (size(n), Duration::from_secs_f64(0.03 + seconds(n as f64)));
        let growth = fit(sizes.map(point).into(), size(200_000))?;
        Some((growth.power, growth.estimate.1.round()))
    }

    #[test]
    fn a_power_of_the_size_is_named_and_nothing_else_is() {
        assert_eq!(fitted(|n| n * n / 1e9), Some((2, 40.0)));
        assert_eq!(fitted(|n| n * n * n / 1e13), Some((3, 800.0)));
        assert_eq!(fitted(|n| n / 2e4), Some((1, 10.0)));
        assert_eq!(fitted(|n| n.powf(1.5) / 1e6), None);
        assert_eq!(fitted(|n| 2f64.powf(n / 2500.0) / 100.0), None);
        assert_eq!(fitted(|n| if n > 2000.0 { 1.0 } else { 0.0 }), None);
        assert_eq!(
            fitted(|n| if n > 15000.0 { n * n / 1e9 } else { 0.0 }),
            None
        );
    }
}
