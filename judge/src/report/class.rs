//! The table of many solutions, and its summary.

use super::row::Row;
use super::table::{figures, padded, title};
use super::terminal::{BAD, DIM, GOOD, NOTE, count, escape, shorten, show};
use crate::grading::verify::OVERTIME;
use crate::judge::{Judged, Outcome};
use crate::model::{Declared, Ending, Limit, Verdict};
use crate::units::{Bytes, Seconds};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const NOT_JUDGED: &str = "not judged";

pub fn table(rows: &[Row], judged: &[Judged]) -> String {
    let column = |cell: fn(&Row) -> String| padded(rows.iter().map(cell).collect());
    let sources = column(|row| escape(&row.source));
    let verdicts = column(verdict);
    let scores = column(|row| {
        row.passed
            .map_or(String::new(), |(passed, all)| format!("{passed}/{all}"))
    });
    let failures = column(|row| escape(&row.first_failure));
    let mut text = judged.first().map_or(String::new(), |judged| {
        title(judged, judged.spec.limits(None, 0), None)
    });
    text += &allowances(judged);
    for (at, row) in rows.iter().enumerate() {
        let style = if row.is_as_hoped { GOOD } else { BAD };
        let figures = if row.has_run() {
            figures(row.time, row.memory)
        } else {
            String::new()
        };
        let reason = shorten(&escape(row.reason.lines().next().unwrap_or_default()), 80);
        let (source, verdict, score, failure) =
            (&sources[at], &verdicts[at], &scores[at], &failures[at]);
        text += format!(
            "  {source}  {style}{verdict}{style:#}  {score}  {failure} {figures:20}  {reason}"
        )
        .trim_end();
        text.push('\n');
    }
    text += &notes(rows);
    let failed = rows
        .iter()
        .zip(&sources)
        .filter(|(row, _)| !row.is_as_hoped);
    let kept =
        String::from_iter(failed.filter_map(|(row, source)| {
            Some(format!("  {source}  {}\n", show(row.kept.as_ref()?)))
        }));
    if !kept.is_empty() {
        text += &format!(
            "\n{DIM}What each printed at its first failure, or else the compiler:{DIM:#}\n{kept}"
        );
    }
    text + &margins(judged) + "\n"
}

/// A line for each language whose limits are not those in the title.
fn allowances(all: &[Judged]) -> String {
    let differs = |judged: &&Judged| {
        (judged.limits.cpu, judged.limits.memory)
            != (
                judged.spec.limits(None, 0).cpu,
                judged.spec.limits(None, 0).memory,
            )
    };
    let line = |judged: &Judged| {
        let (language, limits) = (
            escape(judged.language_name().unwrap_or_default()),
            judged.limits,
        );
        format!(
            "  {DIM}{language} gets {}, {}{DIM:#}\n",
            Seconds(limits.cpu),
            Bytes(limits.memory)
        )
    };
    String::from_iter(BTreeSet::from_iter(all.iter().filter(differs).map(line)))
}

fn verdict(row: &Row) -> String {
    match (row.verdict, row.declared) {
        (None, _) => NOT_JUDGED.into(),
        (Some(verdict), Some(declared)) if !row.is_as_hoped => {
            format!("{verdict}, but declared {}", declared.name)
        }
        (Some(verdict), _) => verdict.to_string(),
    }
}

/// A note on every program that ran is about the problem or the machine, and is said once.
fn notes(rows: &[Row]) -> String {
    let ran = Vec::from_iter(rows.iter().filter(|row| row.has_run()));
    let is_common = |note: &String| ran.len() > 1 && ran.iter().all(|row| row.notes.contains(note));
    let common = ran
        .iter()
        .take(1)
        .flat_map(|row| &row.notes)
        .filter(|note| is_common(note));
    let mut text =
        String::from_iter(common.map(|note| format!("  {NOTE}note{NOTE:#}: {}\n", escape(note))));
    for row in rows {
        for note in row.notes.iter().filter(|note| !is_common(note)) {
            text += &format!(
                "  {NOTE}note on {}{NOTE:#}: {}\n",
                escape(&row.source),
                escape(note)
            );
        }
    }
    text
}

/// In `verify`, the solutions that come closest to the time limit from each side.
fn margins(all: &[Judged]) -> String {
    let share = |judged: &Judged| {
        judged
            .worst_time()
            .unwrap_or_default()
            .div_duration_f64(judged.limits.cpu)
    };
    let by_share = |a: &&Judged, b: &&Judged| share(a).total_cmp(&share(b));
    let accepted = all.iter().filter(|judged| {
        judged.declared == Some(Declared::ACCEPTED) && judged.worst_time().is_some()
    });
    let is_slow = |judged: &&Judged| {
        let is_declared = judged
            .declared
            .is_some_and(|declared| declared.required.contains(&Verdict::TimeLimitExceeded));
        let is_over = judged.cases.iter().any(|case| {
            matches!(
                case.outcome,
                Outcome::Stopped(Ending::Exceeded(Limit::Cpu), _)
            )
        });
        is_declared && (is_over || judged.verdict() == Verdict::Accepted && !judged.is_as_hoped())
    };
    let mut text = String::new();
    for (label, judged) in [
        ("slowest accepted", accepted.max_by(by_share)),
        (
            "fastest too slow",
            all.iter().filter(is_slow).min_by(by_share),
        ),
    ] {
        if let Some(judged) = judged {
            let (time, limit) = (judged.worst_time().unwrap_or_default(), judged.limits.cpu);
            let stopped = if time >= OVERTIME * limit {
                " and stopped"
            } else {
                ""
            };
            let source = escape(judged.source().unwrap_or_default());
            text += &format!(
                "\n  {DIM}{label}{DIM:#}  {:.2} s{stopped}, against a limit of {}: {source}",
                time.as_secs_f64(),
                Seconds(limit)
            );
        }
    }
    if !text.is_empty() {
        text.push('\n');
    }
    text
}

pub fn summary(rows: &[Row], elapsed: Duration) -> String {
    let mut others = BTreeMap::<_, usize>::new();
    for row in rows.iter().filter(|row| !row.is_as_hoped) {
        *others
            .entry((row.verdict.is_none(), row.verdict))
            .or_default() += 1;
    }
    let good = rows.len() - others.values().sum::<usize>();
    let hope = if rows.iter().any(|row| row.declared.is_some()) {
        "as declared"
    } else {
        "accepted"
    };
    let mut text = format!("{good} of {} {hope}", count(rows.len() as u64, "file"));
    for ((_, verdict), number) in &others {
        text += &format!(
            ", {number} {}",
            verdict.map_or(NOT_JUDGED.into(), |verdict| verdict.to_string())
        );
    }
    let style = if others.is_empty() { GOOD } else { BAD };
    format!(
        "{style}{text}{style:#} {DIM}({:.2} s){DIM:#}\n",
        elapsed.as_secs_f64()
    )
}
