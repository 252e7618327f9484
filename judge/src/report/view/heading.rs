//! The rules that a solution was judged by, and where they came from.

use super::Heading;
use crate::build::Flavour;
use crate::judge::{Context, Judged};
use crate::model::{Origin, Sourced};
use crate::problem::{Decider, Spec};
use crate::report::diagnostic::Diagnostic;
use crate::report::terminal::show;

pub fn heading(context: &Context, judged: &Judged, diagnostics: &[Diagnostic]) -> Heading {
    let spec = &context.spec;
    let program = judged.build.as_ref();
    let plain_limits = spec.limits_with(context.time_limit(), None, 0);
    let source_of_cases = diagnostics.iter().find(|each| each.is_source_of_cases());
    Heading {
        source_of_cases: source_of_cases.map(|found| found.message.clone()),
        title: spec.title.clone(),
        is_debug: program.is_ok_and(|program| program.flavour == Flavour::Debug),
        limits: program.map_or(plain_limits, |program| context.limits(program, 0)),
        plain_limits,
        decider: decider(&spec.decider),
        provenance: provenance(spec).filter(|_| source_of_cases.is_none()),
    }
}

fn decider(decider: &Decider) -> String {
    let comparisons = match decider {
        Decider::Interactor { .. } => return "interactive".into(),
        Decider::Checker(_) => return "checker".into(),
        Decider::Compare(comparisons) => &comparisons.value,
    };
    let leniency = comparisons.usual.leniency;
    let mut text = comparisons.usual.mode.to_string();
    if let Some(tolerance) = leniency.tolerance {
        text += &format!(" within {tolerance}");
    }
    if leniency.ignore_case {
        text += " in any case";
    }
    if leniency.exact_spaces {
        text += " with the same spaces";
    }
    if !comparisons.others.is_empty() {
        text += " and others";
    }
    text
}

/// One escaped line, such as `from problem.xml (Polygon): cases, time`.
fn provenance(spec: &Spec) -> Option<String> {
    let package = &spec.cases_from;
    let Origin::Package { file, format } = package else {
        return None;
    };
    fn origin<T>(setting: Option<&Sourced<T>>) -> Option<&Origin> {
        Some(&setting?.from)
    }
    let settings = [
        ("cases", Some(package)),
        ("time", Some(&spec.time.from)),
        ("memory", Some(&spec.memory.from)),
        ("output limit", origin(spec.output.as_ref())),
        ("comparison", origin(spec.decider.comparisons())),
        ("checker", origin(spec.decider.checker())),
        ("interactor", origin(spec.decider.interactor())),
        ("file names", origin(spec.input_file.as_ref())),
        ("file names", origin(spec.output_file.as_ref())),
    ];
    let from_package = settings.iter().filter(|(_, from)| *from == Some(package));
    let mut names: Vec<_> = from_package.map(|(name, _)| *name).collect();
    names.dedup();
    let file = show(file.file_name().unwrap_or_default().as_ref());
    Some(format!("from {file} ({format}): {}", names.join(", ")))
}
