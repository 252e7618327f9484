//! A line for each case, and the summary.

use super::terminal::{BAD, BOLD, DIM, GOOD, NOTE, count, escape, last_lines, shorten};
use super::{Status, words};
use crate::judge::{Judged, Outcome};
use crate::language::Language;
use crate::model::{Limits, Note, Verdict};
use crate::units::{Bytes, MB, Seconds};
use std::collections::BTreeMap;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

pub fn title(judged: &Judged, limits: Limits, language: Option<&Language>) -> String {
    let title = judged
        .spec
        .title
        .as_ref()
        .map_or(String::new(), |title| format!(" {}", escape(title)));
    let (id, rules) = (escape(&judged.id), rules(judged, limits, language));
    let mut text = format!("{BOLD}{id}{title}{BOLD:#} {DIM}({rules}){DIM:#}\n");
    text.extend(words::provenance(&judged.spec).map(|line| format!("  {DIM}{line}{DIM:#}\n")));
    text
}

/// The cells of a column, all as wide as the widest.
pub fn padded(cells: Vec<String>) -> Vec<String> {
    let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
    cells
        .iter()
        .map(|cell| format!("{cell}{}", " ".repeat(width - cell.width())))
        .collect()
}

pub fn figures(time: Option<Duration>, memory: Option<u64>) -> String {
    let memory = memory.map_or("?".into(), |bytes| {
        format!("{:.1}", bytes as f64 / MB as f64)
    });
    let time = time.map_or("?".into(), |time| {
        format!("{:.1}", time.as_secs_f64() * 1000.0)
    });
    format!("{time:>7} ms {memory:>6} MB")
}

pub fn problem(judged: &Judged) -> String {
    let mut text = title(judged, judged.limits, judged.language);
    let names = padded(judged.cases.iter().map(|case| escape(&case.name)).collect());
    for (case, name) in judged.cases.iter().zip(names) {
        let verdict = case.verdict();
        let style = if verdict == Verdict::Accepted {
            GOOD
        } else {
            BAD
        };
        let row = format!(
            "  {name}  {style}{verdict:<3}{style:#} {}  {}",
            figures(case.cpu_time(), case.memory()),
            shorten(&reason(&case.outcome).unwrap_or_default(), 60),
        );
        text += row.trim_end();
        text.push('\n');
        let stderr = last_lines(case.stderr.as_deref().unwrap_or_default());
        text.extend(
            stderr
                .iter()
                .map(|line| format!("    {DIM}|{DIM:#} {line}\n")),
        );
    }
    text + &notes(&judged.notes)
}

pub fn notes(notes: &[Note]) -> String {
    let line = |note| format!("  {NOTE}note{NOTE:#}: {}\n", escape(words::note(note)));
    notes.iter().map(line).collect()
}

/// The language, the limits and the comparison, such as `C: 2s, 256MB, boj`.
fn rules(judged: &Judged, limits: Limits, language: Option<&Language>) -> String {
    let end = if judged.is_debug { ", debug: " } else { ": " };
    let language = language.map(|language| escape(&language.name) + end);
    let (time, memory) = (Seconds(limits.cpu), Bytes(limits.memory));
    let mut text = format!("{}{time}, {memory}, ", language.unwrap_or_default());
    if judged.spec.decider.interactor().is_some() {
        return text + "interactive";
    }
    let Some(all) = judged.spec.decider.comparisons() else {
        return text + "checker";
    };
    let comparison = all.value.usual;
    text += comparison.mode.name();
    if let Some(tolerance) = comparison.leniency.tolerance {
        text += &format!(" within {tolerance}");
    }
    if comparison.leniency.ignore_case {
        text += " in any case";
    }
    if comparison.leniency.exact_spaces {
        text += " with the same spaces";
    }
    if !all.value.others.is_empty() {
        text += " and others";
    }
    text
}

/// Why a case got its verdict, in one escaped line.
pub fn reason(outcome: &Outcome) -> Option<String> {
    match outcome {
        Outcome::Stopped(ending, limits) => Some(words::ending(*ending, limits)),
        Outcome::Crashed(crash) => {
            let place = crash
                .location
                .as_ref()
                .map(|place| format!("line {}: ", place.line));
            Some(place.unwrap_or_default() + &escape(words::crash(crash)))
        }
        Outcome::StaticData { size, limit } => Some(format!(
            "has {:.1} MB of static data, over the limit of {}",
            *size as f64 / MB as f64,
            Bytes(*limit)
        )),
        Outcome::OutOfHeap => Some("ran out of memory: OutOfMemoryError".into()),
        Outcome::Compared(mismatch) => {
            mismatch.map(|m| format!("line {}, column {}", m.expected.line, m.expected.column))
        }
        Outcome::Deadlock => Some("waited for the interactor, which waited for it".into()),
        Outcome::Checked(.., message) => message.lines().next().map(escape),
    }
}

pub fn summary(judged: &[Judged], unjudged: usize, status: Status, elapsed: Duration) -> String {
    let mut verdicts = BTreeMap::<_, u64>::new();
    let cases = || judged.iter().flat_map(|problem| &problem.cases);
    let unbuilt = judged
        .iter()
        .filter(|problem| problem.compile_error.is_some());
    for verdict in cases()
        .map(|case| case.verdict())
        .chain(unbuilt.map(Judged::verdict))
    {
        *verdicts.entry(verdict).or_default() += 1;
    }
    let accepted = verdicts.remove(&Verdict::Accepted).unwrap_or(0);
    let total = cases().count() as u64;
    let mut parts = Vec::from_iter(
        (total > 0).then(|| format!("{accepted} of {} accepted", count(total, "case"))),
    );
    parts.extend(
        verdicts
            .iter()
            .map(|(verdict, number)| format!("{number} {verdict}")),
    );
    if unjudged > 0 {
        parts.push(format!("{} not judged", count(unjudged as u64, "problem")));
    }
    let style = if status == Status::Passed { GOOD } else { BAD };
    let (parts, seconds) = (parts.join(", "), elapsed.as_secs_f64());
    format!("{style}{parts}{style:#} {DIM}({seconds:.2} s){DIM:#}\n") + &warnings(judged)
}

/// The notes that a reader of the last lines alone must not miss.
fn warnings(judged: &[Judged]) -> String {
    let mut text = String::new();
    for problem in judged {
        let about = if judged.len() > 1 {
            format!(" on {}", escape(&problem.id))
        } else {
            String::new()
        };
        for warning in problem.warnings() {
            text += &format!("{NOTE}note{about}{NOTE:#}: {}\n", escape(warning));
        }
    }
    text
}
