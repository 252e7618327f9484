//! The table of one solution, with a line for each case, and the summary of such tables.

use super::Status;
use super::rows::{Row, rows};
use super::terminal::{BAD, BOLD, DIM, GOOD, NOTE, behind_bar, count, escape, last_lines};
use super::view::{Heading, ResultView, SolutionView, View, results};
use super::wrap::{COLUMNS, after_path, clipped, width, wrapped};
use crate::model::{Location, Points, Score, Verdict};
use crate::report::diagnostic::Diagnostic;
use stars_base::units::{Bytes, MB, Seconds};
use stars_run::Limits;
use std::collections::BTreeMap;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// Beside a very long name, which is a path, a row still has this many columns of its reason.
const LEAST_REASON: usize = 12;

/// Such as `2447 Sierpinski carpet (C: 1s, 256MB, boj)`, with a second line for a setter's package.
pub fn title(problem: &str, heading: &Heading, language: Option<&str>, limits: Limits) -> String {
    let mut name = escape(problem);
    if let Some(title) = &heading.title {
        name += &format!(" {}", escape(title));
    }
    let language = match language {
        Some(language) if heading.is_debug => format!("{}, debug: ", escape(language)),
        Some(language) => format!("{}: ", escape(language)),
        None => String::new(),
    };
    // The summary says whose these are in a whole sentence.
    let tests = if heading.source_of_cases.is_some() {
        ", community's tests"
    } else {
        ""
    };
    let rules = format!(
        "{}, {}, {}{tests}",
        Seconds(limits.cpu),
        Bytes(limits.memory),
        heading.decider
    );
    let mut text = format!("{BOLD}{name}{BOLD:#} {DIM}({language}{rules}){DIM:#}\n");
    if let Some(line) = &heading.provenance {
        text += &format!("  {DIM}{line}{DIM:#}\n");
    }
    wrapped(&text)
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

/// The title and the rows, without what has been printed already for so many `previewed` cases.
pub fn cases(solution: &SolutionView, result: &ResultView, previewed: Option<usize>) -> String {
    let language = solution.language.filter(|_| result.has_run());
    let mut text = title(
        &solution.problem,
        &result.heading,
        language,
        result.heading.limits,
    );
    if previewed.is_some() {
        text.clear();
    }
    let (earlier, later) = result.cases.split_at(previewed.unwrap_or(0));
    let (earlier, rows) = (rows(earlier), rows(later));
    let names = padded(earlier.iter().chain(&rows).map(Row::name).collect());
    for (row, name) in rows.iter().zip(&names[earlier.len()..]) {
        let case = row.first;
        let verdict = case.verdict;
        let style = match verdict {
            Verdict::Accepted => GOOD,
            Verdict::Ran => DIM,
            _ => BAD,
        };
        let figures = figures(row.worst_time(), row.worst_memory());
        let reason = row.only_case().and_then(|case| case.reason.as_deref());
        let start = format!("  {name}  {style}{verdict:<3}{style:#} {figures}  ");
        let room = COLUMNS.saturating_sub(width(&start)).max(LEAST_REASON);
        text += (start + &clipped(reason.unwrap_or_default(), room)).trim_end();
        text.push('\n');
        let stderr = row.only_case().and_then(|case| case.stderr.as_deref());
        let lines = last_lines(stderr.unwrap_or_default());
        for row in lines.iter().flat_map(|line| behind_bar(line, COLUMNS - 6)) {
            text += &format!("    {row}\n");
        }
    }
    text.extend(result.score.as_ref().map(groups));
    text
}

/// A line for each group, with its points and why it lost any.
pub fn groups(score: &Score) -> String {
    let names = padded(
        score
            .groups
            .iter()
            .map(|group| escape(&group.name))
            .collect(),
    );
    let points = padded(
        score
            .groups
            .iter()
            .map(|group| format!("{}/{}", group.points, group.max))
            .collect(),
    );
    let mut text = String::from("\n");
    for (group, (name, points)) in score.groups.iter().zip(names.iter().zip(points)) {
        let why = match (&group.failure, &group.lacks) {
            (Some((_, verdict @ Verdict::CompileError)), _) => verdict.to_string(),
            (Some((case, verdict)), _) => format!("{verdict} on {}", escape(case)),
            (None, Some(needed)) => format!("needs {}", escape(needed)),
            (None, None) => String::new(),
        };
        let style = if why.is_empty() { GOOD } else { BAD };
        text += &format!("  {name}  {style}{}{style:#}", points.trim_end());
        text += format!("{}  {why}", &points[points.trim_end().len()..]).trim_end();
        text.push('\n');
    }
    text
}

pub fn notes(result: &ResultView) -> String {
    let is_community = result.heading.source_of_cases.is_some();
    let notes = result.diagnostics.iter();
    let mut text = String::from_iter(
        notes
            .filter(|each| !(each.is_conclusion() || is_community && each.is_about_origin()))
            .map(note),
    );
    // Without a failure, the doubts are errors, and come last.
    if !result.conclusion.is_incomplete() {
        text.extend(
            result
                .conclusion
                .doubts()
                .iter()
                .map(|doubt| note(&doubt.into())),
        );
    }
    text
}

pub fn note(diagnostic: &Diagnostic) -> String {
    labelled_note("  ", "note", diagnostic)
}

/// A note after `indent` and a `label`. A compiler's warning is `FILE:LINE: warning: MESSAGE` instead, which editors jump to.
pub fn labelled_note(indent: &str, label: &str, diagnostic: &Diagnostic) -> String {
    if let Some((Location { file, line, .. }, message)) = diagnostic.compiler_warning() {
        return after_path(
            &escape(file),
            &format!(":{line}: {NOTE}warning{NOTE:#}: {}\n", escape(message)),
        );
    }
    let start = format!("{indent}{NOTE}{label}{NOTE:#}: ");
    match &diagnostic.help {
        // A command gets a line of its own, so that it can be pasted.
        Some(command) if command.starts_with("stars-judge ") => {
            wrapped(&format!("{start}{}:\n", escape(&diagnostic.message)))
                + &format!("{indent}  {}\n", escape(command))
        }
        _ => wrapped(&format!("{start}{}\n", escape(diagnostic.to_string()))),
    }
}

pub fn summary(view: &View, status: Status, elapsed: Duration) -> String {
    let mut verdicts = BTreeMap::<Verdict, u64>::new();
    let mut total = 0;
    let mut only_ran = 0;
    for (_, result) in view.results() {
        for case in &result.cases {
            if case.verdict == Verdict::Ran {
                only_ran += 1;
            } else {
                total += 1;
                *verdicts.entry(case.verdict).or_default() += 1;
            }
        }
        if !result.has_run() {
            *verdicts.entry(Verdict::CompileError).or_default() += 1;
        }
    }
    let accepted = verdicts.remove(&Verdict::Accepted).unwrap_or(0);
    let mut parts = Vec::new();
    let scores = Vec::from_iter(
        view.results()
            .filter_map(|(_, result)| result.score.as_ref()),
    );
    if !scores.is_empty() {
        let sum =
            |part: fn(&Score) -> Points| Points(scores.iter().map(|score| part(score).0).sum());
        parts.push(format!(
            "{}/{} points",
            sum(|score| score.points),
            sum(|score| score.max)
        ));
    }
    let is_incomplete = view
        .results()
        .any(|(_, result)| result.conclusion.is_incomplete());
    if total > 0 {
        let word = if is_incomplete { "passed" } else { "accepted" };
        parts.push(format!("{accepted} of {} {word}", count(total, "case")));
    }
    let diagnostics = view.results().flat_map(|(_, result)| &result.diagnostics);
    for conclusion in diagnostics.filter(|each| each.is_conclusion()) {
        parts.push(escape(&conclusion.message).replace("; answers", ";\n  answers"));
    }
    for (verdict, number) in verdicts {
        parts.push(format!("{number} {verdict}"));
    }
    if only_ran > 0 {
        parts.push(format!("{only_ran} ran with no answer to check"));
    }
    let unjudged = view.solutions.len() - view.results().count();
    if unjudged > 0 {
        parts.push(format!("{} not judged", count(unjudged as u64, "problem")));
    }
    if is_incomplete {
        parts.push("but the run is incomplete".into());
    }
    last_line(&parts, status == Status::Passed, elapsed) + &source_of_cases(&view.solutions)
}

/// A line for below a summary, if the cases could be taken for the site's own.
pub fn source_of_cases(solutions: &[SolutionView]) -> String {
    let mut problems = Vec::new();
    let mut text = String::new();
    for (solution, result) in results(solutions) {
        if let Some(sentence) = &result.heading.source_of_cases {
            problems.push(escape(&solution.problem));
            text.clone_from(sentence);
        }
    }
    problems.dedup();
    if problems.is_empty() {
        return text;
    }
    wrapped(&format!("{}: {text}\n", problems.join(", ")))
}

pub fn last_line(parts: &[String], is_good: bool, elapsed: Duration) -> String {
    let style = if is_good { GOOD } else { BAD };
    let seconds = elapsed.as_secs_f64();
    wrapped(&format!(
        "{style}{}{style:#} {DIM}({seconds:.2} s){DIM:#}\n",
        parts.join(", ")
    ))
}
