//! `stars-judge stress`

use super::{present, rounds, target, with_report};
use crate::flags::{Flags, ReportFlags, RuleFlags, SearchFlags};
use crate::judge::{Context, Purpose, Solution, judge_build};
use crate::model::{Coverage, Note, Verdict};
use crate::problem::{Target, Tenancy};
use crate::report::{Report, Status, search, verbs};
use crate::store::cache::Cache;
use crate::tasks::stress::{
    Found, InputSource, Request, Saved, Search, SearchTools, Smallest, Swept,
};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::slice;

/// Each input leaves a small record, which must fit in memory.
const MOST_RUNS: usize = 1_000_000;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct StressCommand {
    /// The problem [default: the folder with FILE's name beside it, or else FILE's own]
    dir: Option<PathBuf>,
    /// The solution to test
    file: PathBuf,
    #[command(flatten)]
    args: StressArgs,
}

impl StressCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let target = target(self.dir, slice::from_ref(&self.file));
        self.args.run(&target, cache, &Solution::Source(self.file))
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct StressArgs {
    #[command(flatten)]
    search: SearchFlags,
    /// Run only the full debug build, under relaxed limits
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

impl StressArgs {
    /// Searches for an input on which `solution` fails, saves it as a case, and reports on it.
    pub fn run(self, target: &Target, cache: &Cache, solution: &Solution) -> Result<Status> {
        let Self {
            search,
            debug,
            rules,
            reports,
        } = self;
        ensure!(
            search.runs.is_none_or(|runs| runs.get() <= MOST_RUNS),
            "--runs may be {MOST_RUNS} at most"
        );
        let flags = &Flags {
            search,
            debug,
            rules,
            reports,
            ..Flags::default()
        };
        rounds(
            flags,
            cache,
            |_| {},
            |report| {
                with_report(target, cache, report, |context, report| {
                    stress(context, solution, report)
                });
            },
        )
    }
}

fn stress(context: &mut Context, solution: &Solution, report: &mut Report) -> Result<()> {
    let tools = SearchTools::build(context)?;
    verbs::using(
        tools.reference.as_ref().map(|tool| &tool.source),
        &context.spec.reference,
    );
    verbs::using(
        tools.generator.as_ref().map(|tool| &tool.source),
        &context.spec.generator,
    );
    context.purpose = Purpose::Search;
    let build = solution.build(context)?;
    let command = &context.target.judge_command;
    let judge = |cases: &[_]| judge_build(context, &build, cases, context.jobs(), None);
    let Ok(program) = &build else {
        return present(context, &judge(&[])?, command, report);
    };
    verbs::doubts(&tools.validators.doubts);
    context.derive_time(&context.whole_cases()?)?;
    let search = Search::new(context, &tools, program)?;
    let coverages = match search.run()? {
        Swept::Failed(found) => return show_failure(&search, *found, report),
        Swept::Passed(coverages) => coverages,
    };
    // A search that found nothing must not end in AC for a solution that fails its sample.
    let mut cases = context.all_cases()?;
    cases.retain(|case| !case.lacks_answer());
    let judged = judge(&cases)?;
    if judged.verdict().is_failure() {
        report.notice(search::OWN_CASE_FAILS, Status::Failed)?;
        return present(context, &judged, command, report);
    }
    let is_checked = coverages.iter().any(Coverage::has_answers);
    let verdict = if is_checked {
        Verdict::Accepted
    } else {
        Verdict::Ran
    };
    let judged = judged.into_search(
        verdict,
        coverages.iter().filter_map(Coverage::doubt).collect(),
    );
    for coverage in coverages {
        context.diagnostics.add(Note::Searched(coverage.into()));
    }
    present(context, &judged, command, report)
}

/// Saves a failure, makes it smaller or measures its growth, and shows it as judging would.
fn show_failure<'a>(search: &Search<'a>, found: Found<'a>, report: &mut Report) -> Result<()> {
    let context = search.context;
    let mut smallest = Smallest::new(search, found)?;
    let studied = smallest.study();
    let Smallest {
        found,
        saved,
        growth,
        ..
    } = smallest;
    let is_fully_shrunk = studied.inspect_err(|_| search::cut_short(&saved))?;
    report.notice(
        &search::found(&found.source, &saved, is_fully_shrunk),
        Status::Failed,
    )?;

    let judged = judge_build(
        context,
        &Ok(search.solution.clone()),
        slice::from_ref(saved.case()),
        1,
        None,
    )?;
    let mut command = context.target.judge_command.clone();
    if let Saved::InCache(..) = saved {
        command.clear();
    } else if context.problem.tenancy == Tenancy::Shared {
        command.insert(1, context.problem.root.clone().into());
    }
    if !judged.verdict().is_failure() {
        present(
            context,
            &judged.into_earlier(found.result),
            &command,
            report,
        )?;
        return report.notice(search::passed_after_all(&saved), Status::Failed);
    }
    present(context, &judged, &command, report)?;
    if let Some(growth) = growth {
        report.notice(&search::growth(&growth), Status::Failed)?;
    }
    let is_generators = matches!(found.source, InputSource::Made(Request::Generator(_), _));
    if matches!(saved, Saved::New(_)) && !is_generators && search.tools.validators.is_empty() {
        report.notice(search::MAY_BREAK_A_PROMISE, Status::Failed)?;
    }
    Ok(())
}
