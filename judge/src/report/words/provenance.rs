//! What came from a package.

use crate::model::{Format, Rule, Taken};
use crate::report::terminal::show;

/// One escaped line.
pub fn taken(
    Taken {
        file,
        format,
        rules,
    }: &Taken,
) -> String {
    let format = match format {
        Format::KattisLegacy => "Kattis, legacy",
        Format::Kattis => "Kattis, 2025-09",
        Format::Polygon => "Polygon",
    };
    let name = |rule: &Rule| match rule {
        Rule::Cases => "cases",
        Rule::Time => "time",
        Rule::Memory => "memory",
        Rule::Output => "output limit",
        Rule::Comparison => "comparison",
        Rule::Checker => "checker",
        Rule::Interactor => "interactor",
        Rule::Files => "file names",
    };
    let file = show(file.file_name().unwrap_or_default().as_ref());
    format!(
        "from {file} ({format}): {}",
        Vec::from_iter(rules.iter().map(name)).join(", ")
    )
}
