//! What `verify` says about a problem's inputs.

use super::terminal::{BAD, DIM, GOOD, count, escape, last_lines, quoted, show};
use super::wrap::wrapped;
use crate::model::{IllegalInput, Validation};
use std::path::PathBuf;

pub const UNREJECTED: &str = "it is meant to be invalid, but no validator rejects it";

pub fn text(validation: &Validation) -> String {
    let lax = |input: &PathBuf| wrapped(&format!("{BAD}{}{BAD:#}: {UNREJECTED}\n", show(input)));
    String::from_iter(validation.unrejected.iter().map(lax)) + &of_cases(validation)
}

fn of_cases(validation: &Validation) -> String {
    let inputs = count(validation.input_count as u64, "input");
    let problem = escape(&validation.problem);
    if validation.illegal.is_empty() {
        return format!("{GOOD}{problem}: {inputs} validated, all legal{GOOD:#}\n\n");
    }
    let mut text = String::from_iter(validation.illegal.iter().map(entry));
    let illegal = validation.illegal.len();
    text +=
        &format!("{BAD}{problem}: {inputs} validated, {illegal} illegal and left out{BAD:#}\n\n");
    text
}

fn entry(illegal: &IllegalInput) -> String {
    let case = escape(&illegal.case);
    let mut text = format!(
        "{BAD}Illegal input{BAD:#} in case {case}: {}\n",
        escape(illegal.objection())
    );
    text = wrapped(&text) + &quoted(last_lines(&illegal.reason));
    text + &format!("  {DIM}input{DIM:#}  {}\n\n", show(&illegal.input))
}
