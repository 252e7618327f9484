//! Reading a sampler's record. Its form is that of Python's `faulthandler`, with two more kinds of line:
//!
//! ```text
//! Stack                                 starts a sample; so does "Timeout"
//!   File "Main.py", line 3 in fib       a frame, the innermost first
//! memory 1048576                        how many bytes the program has now
//! calls 90000 45000 fib                 a recursive function's calls so far, and how many were repeats
//! ```
//!
//! A native program only knows addresses, so it writes `at ADDRESS` for a frame, and an address for a function's name.

use crate::build::INSTRUMENT;
use crate::language::trace::Frame;
use crate::model::{BusyRecursion, Location, Resource, Sampled};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

const MOST_LINES: usize = 3;
/// A line that has a smaller share is not worth showing.
const LEAST_PERCENT: u64 = 10;
/// Fewer samples of the time say nothing.
const LEAST_SAMPLES: usize = 10;
/// Counting slows Python down, so this many counted calls stand for millions.
const MANY_CALLS: u64 = 20_000;

struct StackSample {
    /// The innermost frame that is the user's.
    location: Option<Location>,
    /// How many bytes the memory grew by, while it was taken.
    growth: u64,
}

/// What `record` says of the use of `resource`. `peak` is the most memory that the run had, and `locate` knows the user's files.
pub fn read(
    record: &str,
    resource: Resource,
    peak: u64,
    locate: impl Fn(Frame) -> Option<Location>,
) -> Sampled {
    let mut samples: Vec<StackSample> = Vec::new();
    let mut recursion: Option<BusyRecursion> = None;
    // The memory at the last measurement, and how many samples had been taken by then.
    let (mut memory, mut measured) = (None, 0);
    let last = format!("memory {peak}");
    for line in record.lines().chain([last.as_str()]) {
        if line.starts_with("Stack") || line.starts_with("Timeout") {
            samples.push(StackSample {
                location: None,
                growth: 0,
            });
        } else if let Some((frame, sample)) = frame(line).zip(samples.last_mut()) {
            sample.location = sample.location.take().or_else(|| locate(frame));
        } else if let Some(now) = line
            .strip_prefix("memory ")
            .and_then(|bytes| bytes.parse::<u64>().ok())
        {
            let since = &mut samples[measured..];
            if !since.is_empty() || memory.is_none() {
                let before = memory.unwrap_or(0);
                let share = now.saturating_sub(before) / since.len().max(1) as u64;
                since.iter_mut().for_each(|sample| sample.growth = share);
                (memory, measured) = (Some(now.max(before)), samples.len());
            }
        } else if let Some(counted) = calls(line).filter(|counted| {
            recursion
                .as_ref()
                .is_none_or(|other| counted.calls > other.calls)
        }) {
            recursion = Some(counted);
        }
    }
    match resource {
        Resource::Time if samples.len() < LEAST_SAMPLES => Sampled::default(),
        Resource::Time => Sampled {
            lines: busiest_lines(&samples, |_| 1),
            recursion: recursion
                .filter(|counted| counted.calls >= MANY_CALLS || counted.repeats_itself()),
        },
        Resource::Memory => Sampled {
            lines: busiest_lines(&samples, |sample| sample.growth),
            recursion: None,
        },
    }
}

fn frame(line: &str) -> Option<Frame<'_>> {
    let (up_to_path, rest) = line.rsplit_once("\", line ")?;
    Some(Frame {
        up_to_path,
        line: rest.split(' ').next()?.parse().ok()?,
    })
}

fn calls(line: &str) -> Option<BusyRecursion> {
    let mut words = line.strip_prefix("calls ")?.splitn(3, ' ');
    Some(BusyRecursion {
        calls: words.next()?.parse().ok()?,
        repeats: words.next()?.parse().ok()?,
        function: words.next()?.into(),
    })
}

fn busiest_lines(
    samples: &[StackSample],
    weight: impl Fn(&StackSample) -> u64,
) -> Vec<(Location, u64)> {
    let total = samples.iter().map(&weight).sum::<u64>().max(1);
    let mut lines: Vec<(Location, u64)> = Vec::new();
    for (sample, location) in samples
        .iter()
        .filter_map(|sample| Some((sample, sample.location.as_ref()?)))
    {
        match lines.iter_mut().find(|(known, _)| known == location) {
            Some((_, sum)) => *sum += weight(sample),
            None => lines.push((location.clone(), weight(sample))),
        }
    }
    lines.sort_by_key(|(_, sum)| Reverse(*sum));
    lines.truncate(MOST_LINES);
    lines
        .iter_mut()
        .for_each(|(_, sum)| *sum = (100 * *sum + total / 2) / total);
    lines.retain(|(_, percent)| *percent >= LEAST_PERCENT);
    lines
}

/// The addresses in a native program's `record`, one on a line, as `addr2line` reads them.
pub fn addresses(record: &str) -> String {
    let lines = record
        .lines()
        .filter(|line| line.starts_with("at ") || line.starts_with("calls "));
    let distinct = BTreeSet::from_iter(lines.filter_map(|line| line.rsplit(' ').next()));
    String::from_iter(distinct.iter().map(|address| format!("{address}\n")))
}

/// A native program's `record` with names in place of its addresses. `table` is what `addr2line -afiC` printed for those.
pub fn with_names(record: &str, table: &str) -> String {
    // For each address: a function and its `FILE:LINE`, and then the same for each function that it was inlined into.
    let mut places = HashMap::new();
    for entry in format!("\n{table}").split("\n0x").skip(1) {
        let mut lines = entry.lines().map(str::to_owned);
        let address = lines.next().unwrap_or_default();
        places.insert(
            address.trim_start_matches('0').to_owned(),
            Vec::from_iter(lines),
        );
    }
    let mut named = String::new();
    for sample in record.split_inclusive("Stack\n") {
        let mut text = String::new();
        for line in sample.lines() {
            let (start, address) = line.rsplit_once(' ').unwrap_or_default();
            let pairs = places
                .get(address)
                .into_iter()
                .flat_map(|lines| lines.chunks_exact(2));
            if start == "at" {
                for (file, number) in pairs.filter_map(|pair| pair[1].rsplit_once(':')) {
                    text += &format!("  File \"{file}\", line {number}\n");
                }
            } else if let Some(outermost) = pairs.last().filter(|_| start.starts_with("calls ")) {
                text += &format!("{start} {}\n", plain_name(&outermost[0]));
            } else {
                text += &format!("{line}\n");
            }
        }
        // The time that the instrument takes to count a call is not the program's.
        if !text
            .lines()
            .next()
            .is_some_and(|innermost| innermost.contains(INSTRUMENT))
        {
            named += &text;
        }
    }
    named
}

/// Such as `fib` for `long fib<long>(int)`.
fn plain_name(signature: &str) -> &str {
    let start = signature.split(['(', '<']).next().unwrap_or_default();
    start.rsplit(' ').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(record: &str, resource: Resource, peak: u64) -> Vec<(usize, u64)> {
        let locate = |frame: Frame| {
            frame.is_in("Main.c").then(|| Location {
                file: "a.c".into(),
                line: frame.line,
                text: String::new(),
            })
        };
        let lines = read(record, resource, peak, locate).lines;
        lines
            .into_iter()
            .map(|(location, percent)| (location.line, percent))
            .collect()
    }

    fn sample(line: usize) -> String {
        format!(
            "Stack\n  File \"lib.h\", line 1 in sort\n  File \"/b/Main.c\", line {line} in f\n  File \"/b/Main.c\", line 99 in main\n"
        )
    }

    #[test]
    fn time_in_a_library_counts_for_the_line_that_called_it() {
        let record = sample(3).repeat(6) + &sample(7).repeat(13) + &sample(8);
        assert_eq!(shares(&record, Resource::Time, 0), [(7, 65), (3, 30)]);
        assert_eq!(shares(&sample(3).repeat(9), Resource::Time, 0), []);
    }

    #[test]
    fn memory_counts_for_the_samples_that_were_taken_while_it_grew() {
        let record = format!(
            "memory 500\n{}memory 500\n{}memory 700\n{}",
            sample(1).repeat(50),
            sample(2),
            sample(3).repeat(2)
        );
        assert_eq!(shares(&record, Resource::Memory, 1500), [(3, 80), (2, 20)]);
    }

    #[test]
    fn addresses_get_their_lines_and_the_instruments_own_samples_go() {
        let record = "Stack\nat 1a\nat 2b\ncalls 7 0 2b\nStack\nat 3c\nat 2b\nStack\nat 2b\n";
        assert_eq!(addresses(record), "1a\n2b\n3c\n");
        let table = format!(
            "0x001a\nswap\nlib.h:4\nf(int)\nMain.c:5 (discriminator 2)\n0x002b\nlong f<long>(int)\nMain.c:9\n0x003c\nenter\n{INSTRUMENT}.c:1\n"
        );
        let named = with_names(record, &table);
        assert_eq!(
            Vec::from_iter(named.lines().filter_map(frame).map(|frame| frame.line)),
            [4, 5, 9, 9]
        );
        assert_eq!(named.matches("Stack").count(), 2);
        assert!(named.contains("calls 7 0 f\n"), "{named}");
    }
}
