//! The words for what a setter claims of a solution, and for what it got instead.

use crate::model::{Claim, Points, Score, Verdict};
use stars_base::text::count;

/// Why `claim` does not hold of a solution with these `verdicts`, each with its case's name.
pub fn false_claim(claim: &Claim, verdicts: &[(&str, Verdict)], score: Option<&Score>) -> String {
    let got = score.map_or("no score".into(), |score| format!("{score} points"));
    match claim {
        Claim::PartOfPoints => format!("it must get a part of the points, but got {got}"),
        Claim::Score { group, least, most } => {
            let range = if least == most {
                Points(*least).to_string()
            } else {
                format!("{} to {}", Points(*least), Points(*most))
            };
            match group {
                Some(name) => {
                    let own = score.and_then(|score| score.points_in(name));
                    format!(
                        "it must get {range} points in {name}, but got {}",
                        own.map_or("none".into(), |points| points.to_string())
                    )
                }
                None => format!("it must get {range} points, but got {got}"),
            }
        }
        Claim::Grades(declared) => {
            let grades = Claim::grades(verdicts, score);
            let mut both = (1..).zip(declared.iter().zip(&grades));
            match both.find(|(_, (allowed, grade))| !allowed.contains(grade)) {
                Some((number, (allowed, grade))) if declared.len() == grades.len() => {
                    format!(
                        "its group {number} must get {}, but got {grade}",
                        names(allowed)
                    )
                }
                _ => format!(
                    "it declares {} for {}",
                    count(declared.len() as u64, "grade"),
                    count(grades.len() as u64, "group")
                ),
            }
        }
        Claim::Cases {
            patterns,
            permitted,
            required,
        } => {
            let mut own = verdicts
                .iter()
                .filter(|(case, _)| Claim::fits(patterns, case));
            match own.find(|(_, verdict)| !permitted.contains(verdict)) {
                Some((case, verdict)) => format!(
                    "it must get {} on {case}, but got {verdict}",
                    names(permitted)
                ),
                None => {
                    let pattern = patterns.last().map_or("", |pattern| pattern.as_str());
                    format!("it must get {} on some case of {pattern}", names(required))
                }
            }
        }
    }
}

/// The verdicts that a setter's words name, without those that such a word only takes in.
fn names(verdicts: &[Verdict]) -> String {
    use Verdict::*;
    let is_implied = |verdict: &Verdict| match verdict {
        Ran | PartialCredit | PresentationError | OutputLimitExceeded => true,
        MemoryLimitExceeded => verdicts.contains(&RuntimeError),
        _ => false,
    };
    Vec::from_iter(
        verdicts
            .iter()
            .filter(|verdict| !is_implied(verdict))
            .map(Verdict::to_string),
    )
    .join(" or ")
}
