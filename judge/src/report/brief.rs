//! What `new` prints.

use super::evidence::start_of;
use super::rerun::command_line;
use super::terminal::{BOLD, DIM, count, escape, say, show};
use super::wrap::wrapped;
use crate::language::bounds::{StatedBound, StatedRule};
use crate::tasks::brief::{Answers, Brief};
use anyhow::Result;
use stars_base::text::with_commas;
use stars_base::units::{Bytes, Seconds};
use std::ffi::OsString;
use std::path::Path;

/// `is_new` says whether `source` has just been made, and `next` judges it.
pub fn print(brief: &Brief, source: &Path, is_new: bool, next: &[OsString]) -> Result<()> {
    let Brief {
        language, limits, ..
    } = brief;
    let name = escape(&brief.name);
    let mut text = wrapped(&format!(
        "{BOLD}{name}{BOLD:#} {DIM}({}: {}, {}){DIM:#}\n",
        escape(&language.name),
        Seconds(limits.cpu),
        Bytes(limits.memory)
    ));
    text.extend(brief.url.iter().map(|url| format!("  {}\n", escape(url))));
    if let Some((validator, bounds)) = &brief.bounds {
        let file = show(validator.file_name().unwrap_or_default().as_ref());
        text += &format!("\n  {file} states these bounds, and may check more:\n");
        text.extend(
            bounds
                .iter()
                .map(|bound| wrapped(&format!("    {}\n", escape(of_bound(bound))))),
        );
    }
    if let Some([input, answer]) = &brief.example {
        text += &(start_of("input of an example", input) + &start_of("answer", answer)[1..]);
    }
    text += &wrapped(&format!("\n{}\n", escape(of_answers(&brief.answers))));
    let source = show(source);
    text += &if is_new {
        format!("Made {source}.")
    } else {
        format!("{source} is there already, and stays as it is.")
    };
    say(&format!("{text} Next: {}\n", command_line(next)))
}

/// Such as `1 <= N <= 1,000`.
fn of_bound(StatedBound { name, rule }: &StatedBound) -> String {
    let number = |text: &String| text.parse().map_or(text.clone(), with_commas);
    match rule {
        StatedRule::Between(least, most) => {
            format!("{} <= {name} <= {}", number(least), number(most))
        }
        StatedRule::Pattern(pattern) => format!("{name} matches {pattern}"),
    }
}

fn of_answers(answers: &Result<Answers>) -> String {
    let cases = |number: &usize| count(*number as u64, "case");
    match answers {
        Err(error) => format!("Answers cannot be checked yet: {error:#}"),
        Ok(Answers {
            checked: 0,
            unchecked,
        }) => {
            format!(
                "Answers cannot be checked: without a reference, only the limits of {} are judged.",
                cases(unchecked)
            )
        }
        Ok(Answers {
            checked,
            unchecked: 0,
        }) => format!("Answers can be checked, on up to {}.", cases(checked)),
        Ok(Answers { checked, unchecked }) => {
            format!(
                "Answers can be checked on {}. On {unchecked} more, only the limits are judged.",
                cases(checked)
            )
        }
    }
}
