//! One student's mark for one problem, with a failure that the student may see.

use super::{Entry, staging};
use crate::cases::{Case, Ignore, reader};
use crate::judge::{Context, Judged, judge_build, look_again};
use crate::model::{Doubt, Findings, Score};
use crate::problem::Scoring;
use anyhow::{Result, ensure};
use stars_base::scratch::Scratch;

/// A problem that is ready for a whole class.
pub struct SetProblem {
    pub context: Context,
    pub cases: Vec<Case>,
    pub max: f64,
    /// Whether it gives points of its own, so that a verdict alone is no mark.
    has_points: bool,
    secret: Ignore,
}

pub struct Marked {
    /// The results on every case. Only their verdicts may reach the student.
    pub judged: Judged,
    /// `None` if a doubt is open.
    pub score: Option<Score>,
    /// The smallest failing case that is not secret, judged again by itself.
    pub shown: Option<(Judged, Findings)>,
    pub secret_failures: usize,
    /// Where its files were laid out.
    pub stage: Scratch,
}

impl Marked {
    pub fn doubts(&self) -> &[Doubt] {
        self.judged.conclusion.doubts()
    }
}

impl SetProblem {
    /// Makes all that every solution needs, so that a broken problem stops the grading before it starts.
    pub fn new(mut context: Context) -> Result<Self> {
        let cases = context.prepare_for_class()?;
        // A slip in a pattern would show its cases to the whole class.
        let written = context
            .problem
            .all_layers()
            .filter(|layer| !layer.origin.is_package());
        for pattern in written.flat_map(|layer| layer.secret.iter().flatten()) {
            let secret = Ignore::new([pattern]);
            ensure!(
                cases.iter().any(|case| secret.has(&case.name)),
                "no case's name fits {pattern:?} under secret in problem.toml"
            );
        }
        let groups = context.groups()?;
        let points: f64 = groups.iter().map(|group| group.points).sum();
        let has_points = groups.iter().any(|group| group.points > 0.0)
            || matches!(context.spec.scoring, Some(Scoring::Unfit(_)));
        Ok(Self {
            cases,
            has_points,
            max: if points > 0.0 { points } else { Score::USUAL },
            secret: Ignore::new(&context.spec.secret),
            context,
        })
    }

    /// Judges the file of `entry`, which is one of a student's `own`, on `jobs` cases at a time.
    pub fn mark(&self, entry: &Entry, own: &[&Entry], jobs: usize) -> Result<Marked> {
        let context = &self.context;
        let stage = Scratch::new()?;
        let build = staging::solution(entry, own, stage.path())?.build(context)?;
        let judged = judge_build(context, &build, &self.cases, jobs, None)?;
        let score = judged
            .score
            .clone()
            .or(Score::usual(judged.verdict()).filter(|_| !self.has_points));
        let failed = judged
            .cases
            .iter()
            .filter(|result| result.verdict().is_failure())
            .map(|result| &result.case);
        let (secret, open): (Vec<_>, Vec<_>) = failed.partition(|case| self.secret.has(&case.name));
        // Nothing in these results can have come from a secret case.
        let judge_again = |case: &Case| {
            let alone = judge_build(
                context,
                &build,
                &[Case {
                    plan: None,
                    ..case.clone()
                }],
                1,
                None,
            )?;
            let findings = look_again(context, &alone);
            anyhow::Ok((alone, findings))
        };
        let shown = open
            .into_iter()
            .min_by_key(|case| reader::size_hint(&case.input))
            .map(judge_again)
            .transpose()?;
        Ok(Marked {
            secret_failures: secret.len(),
            score,
            shown,
            stage,
            judged,
        })
    }
}
