//! The table of many solutions, with a line for each, and its summary.

use super::Status;
use super::table::{figures, labelled_note, last_line, note, padded, source_of_cases, title};
use super::terminal::{BAD, DIM, GOOD, NOTE, count, escape, show};
use super::view::{ResultView, SolutionView, View, results};
use super::wrap::{COLUMNS, clipped, width, wrapped};
use crate::model::{Declared, Verdict};
use stars_base::units::{Bytes, Seconds};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub fn table(class: &[SolutionView]) -> String {
    let mut text = String::new();
    if let Some((first, result)) = results(class).next() {
        text += &title(
            &first.problem,
            &result.heading,
            None,
            result.heading.plain_limits,
        );
    }
    let sources = padded(class.iter().map(source).collect());
    text += &allowances(class);
    text += &rows(class, &sources);
    text += &notes(class);
    text += &wrapped(&hints(class));
    text += &artifacts(class, &sources);
    text += &searches(class);
    text + &wrapped(&margins(class)) + "\n"
}

/// The verdict's letters, or "not judged".
pub fn verdict_name(verdict: Option<Verdict>) -> String {
    verdict.map_or("not judged".into(), |verdict| verdict.to_string())
}

/// The verdict, and what was declared if that is something else.
pub fn verdict(solution: &SolutionView) -> String {
    match (solution.row_verdict(), &solution.declared) {
        (Some(verdict), _)
            if solution
                .result
                .as_ref()
                .is_some_and(|result| result.false_claim.is_some()) =>
        {
            format!("{verdict}, not as declared")
        }
        (Some(verdict), Some(declared)) if !solution.is_as_hoped() => {
            format!("{verdict}, but declared {}", declared.name)
        }
        (verdict, _) => verdict_name(verdict),
    }
}

fn source(solution: &SolutionView) -> String {
    escape(solution.source.as_deref().unwrap_or_default())
}

fn rows(class: &[SolutionView], sources: &[String]) -> String {
    let column = |cell: fn(&SolutionView) -> Option<String>| {
        padded(
            class
                .iter()
                .map(|row| cell(row).unwrap_or_default())
                .collect(),
        )
    };
    let verdicts = column(|row| Some(verdict(row)));
    let scores = column(|row| {
        let result = row.result.as_ref()?;
        if let Some(score) = &result.score {
            return Some(format!("{score} points"));
        }
        let only_ran = result
            .cases
            .iter()
            .filter(|case| case.verdict == Verdict::Ran)
            .count();
        let score = format!("{}/{}", result.passed(), result.case_count - only_ran);
        Some(match only_ran {
            0 => score,
            _ => format!("{score}, {only_ran} ran"),
        })
    });
    let failures = column(|row| Some(escape(&row.deciding_case()?.name)));
    let mut text = String::new();
    for (at, row) in class.iter().enumerate() {
        let style = if row.is_as_hoped() { GOOD } else { BAD };
        let figures = match row.result.as_ref().filter(|result| result.has_run()) {
            Some(result) => figures(result.worst_time(), result.worst_memory()),
            None => String::new(),
        };
        let reason = escape(row.row_reason().lines().next().unwrap_or_default());
        let mut line = format!(
            "  {}  {style}{}{style:#}  {}  {} {figures:20}  ",
            sources[at], verdicts[at], scores[at], failures[at]
        );
        if width(&line) + width(&reason) > COLUMNS {
            line = line.trim_end().to_owned() + "\n      ";
        }
        line += &clipped(&reason, COLUMNS - 6);
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// A line for each language whose limits are not those in the title.
fn allowances(class: &[SolutionView]) -> String {
    let mut lines = BTreeSet::new();
    for (solution, result) in results(class) {
        let (own, plain) = (result.heading.limits, result.heading.plain_limits);
        if own.cpu != plain.cpu || own.memory != plain.memory {
            lines.insert(format!(
                "  {DIM}{} gets {}, {}{DIM:#}\n",
                escape(solution.language.unwrap_or_default()),
                Seconds(own.cpu),
                Bytes(own.memory)
            ));
        }
    }
    lines.into_iter().collect()
}

/// A note on the problem is said once, and so is one that every program that ran has.
fn notes(class: &[SolutionView]) -> String {
    let all = results(class).map(|(_, result)| result);
    let ran: Vec<_> = all.filter(|result| result.has_run()).collect();
    let is_on_all =
        |each| ran.len() > 1 && ran.iter().all(|result| result.diagnostics.contains(each));
    let mut common = Vec::new();
    let mut text = String::new();
    for (solution, result) in results(class) {
        for (at, each) in result.diagnostics.iter().enumerate() {
            if each.is_conclusion() {
                continue;
            } else if at < result.own_count && !is_on_all(each) {
                text += &labelled_note("  ", &format!("note on {}", source(solution)), each);
            } else if !common.contains(&each) && !each.is_source_of_cases() {
                common.push(each);
            }
        }
    }
    String::from_iter(common.into_iter().map(note)) + &text
}

/// The likely causes of failures, each with the solutions that it explains.
fn hints(class: &[SolutionView]) -> String {
    let mut explained = BTreeMap::<String, Vec<String>>::new();
    for (solution, result) in results(class).filter(|(_, result)| !result.is_as_hoped) {
        if let Some(cause) = result.cause() {
            explained.entry(cause).or_default().push(source(solution));
        }
    }
    let hint = |(cause, sources): (String, Vec<String>)| {
        format!("  {NOTE}hint on {}{NOTE:#}: {cause}\n", sources.join(", "))
    };
    explained.into_iter().map(hint).collect()
}

fn artifacts(class: &[SolutionView], sources: &[String]) -> String {
    let mut lines = String::new();
    for (solution, source) in class.iter().zip(sources) {
        if let Some(result) = solution
            .result
            .as_ref()
            .filter(|result| !result.is_as_hoped)
            && let Some(file) = &result.artifact
        {
            lines += &format!("  {source}  {}\n", show(file));
        }
    }
    if lines.is_empty() {
        return lines;
    }
    format!("\n{DIM}What each printed at its first failure, or else the compiler:{DIM:#}\n{lines}")
}

/// In `verify`, the commands that look for the tests that are missing.
fn searches(class: &[SolutionView]) -> String {
    let commands = results(class).filter_map(|(_, result)| result.search.as_ref());
    match String::from_iter(commands.map(|command| format!("  {command}\n"))) {
        lines if lines.is_empty() => lines,
        lines => format!(
            "\n{DIM}To look for a case against each wrong solution that passed:{DIM:#}\n{lines}"
        ),
    }
}

/// In `verify`, the solutions that come closest to the time limit from each side.
fn margins(class: &[SolutionView]) -> String {
    let share_of_limit = |(_, result): &(&SolutionView, &ResultView)| {
        let time = result.worst_time().unwrap_or_default();
        time.div_duration_f64(result.heading.limits.cpu)
    };
    let mut by_time: Vec<_> = results(class)
        .filter(|(_, result)| result.has_run())
        .collect();
    by_time.sort_by(|a, b| share_of_limit(a).total_cmp(&share_of_limit(b)));
    let slowest_accepted = by_time.iter().rfind(|(solution, result)| {
        solution
            .declared
            .as_ref()
            .is_some_and(Declared::is_accepted)
            && result.worst_time().is_some()
    });
    let fastest_too_slow = by_time
        .iter()
        .find(|(solution, result)| is_too_slow(solution, result));

    let mut text = String::new();
    for (label, found) in [
        ("slowest accepted", slowest_accepted),
        ("fastest too slow", fastest_too_slow),
    ] {
        let Some((solution, result)) = found else {
            continue;
        };
        let time = result.worst_time().unwrap_or_default();
        let limit = result.heading.limits.cpu;
        let stopped = if time >= Declared::OVERTIME * limit {
            " and stopped"
        } else {
            ""
        };
        text += &format!(
            "\n  {DIM}{label}{DIM:#}  {:.2} s{stopped}, against a limit of {}: {}",
            time.as_secs_f64(),
            Seconds(limit),
            source(solution)
        );
    }
    if !text.is_empty() {
        text.push('\n');
    }
    text
}

/// Whether a solution that is declared TLE ran out of CPU time, or else passed although it should not.
fn is_too_slow(solution: &SolutionView, result: &ResultView) -> bool {
    let must_be_slow = |declared: &Declared| {
        declared.required.contains(&Verdict::TimeLimitExceeded)
            && !declared.required.contains(&Verdict::WrongAnswer)
    };
    let has_passed_wrongly =
        result.conclusion.verdict() == Verdict::Accepted && !result.is_as_hoped;
    solution.declared.as_ref().is_some_and(must_be_slow)
        && (has_passed_wrongly || result.cases.iter().any(|case| case.ran_out_of_cpu))
}

pub fn summary(view: &View, status: Status, elapsed: Duration) -> String {
    let class = &view.solutions;
    // Those that were not judged come last.
    let mut others = BTreeMap::<(bool, Option<Verdict>), usize>::new();
    let is_verify = class.iter().any(|solution| solution.declared.is_some());
    // A solution that only ran may be all that was asked for, but it is not accepted.
    let is_good = |solution: &SolutionView| {
        solution.is_as_hoped() && (is_verify || solution.row_verdict() == Some(Verdict::Accepted))
    };
    for solution in class.iter().filter(|solution| !is_good(solution)) {
        let verdict = solution.row_verdict();
        *others.entry((verdict.is_none(), verdict)).or_default() += 1;
    }
    let good = class.len() - others.values().sum::<usize>();
    let hope = if is_verify { "as declared" } else { "accepted" };
    let mut parts = vec![format!(
        "{good} of {} {hope}",
        count(class.len() as u64, "file")
    )];
    for (&(_, verdict), number) in &others {
        parts.push(format!("{number} {}", verdict_name(verdict)));
    }
    let illegal: usize = view.validations.iter().map(|each| each.illegal.len()).sum();
    if illegal > 0 {
        parts.push(count(illegal as u64, "illegal input"));
    }
    let unrejected: usize = view
        .validations
        .iter()
        .map(|each| each.unrejected.len())
        .sum();
    if unrejected > 0 {
        parts.push(count(unrejected as u64, "invalid input") + " not rejected");
    }
    if !view.doubts.is_empty() {
        parts.push("but the proof is incomplete".into());
    }
    last_line(&parts, status == Status::Passed, elapsed) + &source_of_cases(class)
}
