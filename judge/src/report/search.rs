//! What `stress` says besides a verdict.

use super::rerun::command_line;
use super::terminal::{DIM, count, escape, show, tell};
use super::wrap::{COLUMNS, width, wrapped};
use crate::cases::reader;
use crate::tasks::stress::growth::Growth;
use crate::tasks::stress::{InputSource, Request, Saved};
use std::ffi::OsString;

/// The longest bar of a growth has this many cells.
const BAR: f64 = 40.0;

/// Says where the failure is, when Ctrl-C or an error ends the search after it was found.
pub fn cut_short(saved: &Saved) {
    let input = show(&saved.case().input);
    tell(&format!(
        "The smallest failing input so far is saved as {input}.\n"
    ));
}

/// Such as "Seed 3, size 2 fails. Its input of 8 bytes is saved as stress-3.in."
pub fn found(source: &InputSource, saved: &Saved, is_fully_shrunk: bool) -> String {
    let input = show(&saved.case().input);
    let expected = show(&saved.case().expected);
    let fate = match saved {
        Saved::New(_) => format!("is saved as {input}"),
        Saved::Known(_) => format!("is already saved as {input}"),
        Saved::InCache(..) => format!("is kept for a while as {input}"),
        Saved::Answered(_) => {
            format!("is already saved as {input}, and now has the reference's answer")
        }
        Saved::Disputed(_) => {
            format!("is already saved as {input}, but {expected} is not what the reference prints")
        }
    };
    let length = count(reader::size_hint(&saved.case().input), "byte");
    let mut text = match source {
        InputSource::Made(request @ Request::Generator(_), _) => {
            let call = escape(request.to_string()).replacen("seed", "Seed", 1);
            format!("{call} fails. Its input of {length} {fate}.\n")
        }
        InputSource::Made(request, size) => {
            let size = size
                .as_ref()
                .map_or(String::new(), |size| format!(", with {size},"));
            format!(
                "Seed {}{} fails. The smallest failing input found, of {length}, {fate}.\n",
                request.seed(),
                escape(size)
            )
        }
        InputSource::Case(name) => {
            format!(
                "Case {} fails in a debug build. The smallest failing input found, of {length}, {fate}.\n",
                escape(name)
            )
        }
    };
    if let Saved::InCache(_, why) = saved {
        text += &format!("It could not be saved as a case: {}.\n", escape(why));
    }
    if !is_fully_shrunk {
        text += "Shrinking was cut short, so a smaller input may fail too.\n";
    }
    wrapped(&text) + "\n"
}

/// A bar for each time, and then a line such as "The time grows as n²; about 40 s at n = 200,000."
pub fn growth(growth: &Growth) -> String {
    let sizes = Vec::from_iter(
        growth
            .points
            .iter()
            .map(|(size, _)| escape(size.to_string())),
    );
    let longest = growth
        .points
        .iter()
        .map(|(_, time)| *time)
        .max()
        .unwrap_or_default();
    let mut text = String::new();
    for (size, (_, time)) in super::table::padded(sizes).iter().zip(&growth.points) {
        let bar = "#".repeat((BAR * time.div_duration_f64(longest)).ceil() as usize);
        text += &format!("  {size}  {:5.2} s  {bar}\n", time.as_secs_f64());
    }
    let (size, seconds) = &growth.estimate;
    let power = match growth.power {
        1 => "",
        2 => "²",
        3 => "³",
        _ => "⁴",
    };
    let sentence = format!(
        "The time grows as {}{power}; {} at {size}.",
        size.name,
        roughly(*seconds)
    );
    format!("{text}  {}\n\n", escape(sentence))
}

/// Such as "about 40 s" or "about 3 hours".
fn roughly(seconds: f64) -> String {
    match seconds {
        ..20.0 => format!("about {seconds:.0} s"),
        ..200.0 => format!("about {:.0} s", (seconds / 10.0).round() * 10.0),
        ..7_200.0 => format!("about {:.0} minutes", seconds / 60.0),
        ..172_800.0 => format!("about {:.0} hours", seconds / 3_600.0),
        ..31_536_000.0 => format!("about {:.0} days", seconds / 86_400.0),
        _ => "over a year".into(),
    }
}

pub const OWN_CASE_FAILS: &str =
    "No generated input fails, but one of the problem's own cases does.\n\n";

pub const MAY_BREAK_A_PROMISE: &str = "This input fits the shape, but it may break a promise that the shape does not\n  state. \
    If it does, delete the case and add that promise to the shape.\n\n";

/// What to say when the failure does not come again on the saved case.
pub fn passed_after_all(saved: &Saved) -> &'static str {
    match saved {
        Saved::Disputed(_) => "It passes that case: check the reference, and the case.\n",
        _ => "It passed when it was run again: the failure comes and goes.\n",
    }
}

pub fn suggestion(command: &[OsString]) -> String {
    let command = command_line(command);
    let start = format!("{DIM}Only samples were judged. To look further:{DIM:#}");
    let gap = if width(&start) + 1 + width(&command) > COLUMNS {
        "\n  "
    } else {
        " "
    };
    format!("{start}{gap}{command}\n")
}
