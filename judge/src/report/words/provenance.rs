//! What came from a package.

use crate::model::{Origin, Sourced};
use crate::problem::Spec;
use crate::report::terminal::show;

/// One escaped line, such as `from problem.xml (Polygon): cases, time`.
pub fn provenance(spec: &Spec) -> Option<String> {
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
