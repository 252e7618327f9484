//! A program that uses the library as an outsider does.
//!
//! Released items must keep working, so add to this file and change nothing in it.

use anyhow::Result;
use clap::Parser;
use stars_judge::{
    Build, Cache, Case, CompileError, Judge, Judged, Options, Problem, Program, Report, Status,
    Verdict,
};
use stars_judge::{Builder, Event, Mode, Place, Settings};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

/// Its own flags have names that the judge's command uses too, so `Options` may not take them.
#[derive(Parser)]
struct Args {
    #[arg(long)]
    debug: bool,
    #[arg(long)]
    checker: Option<String>,
    #[arg(long)]
    tolerance: Option<String>,
    #[arg(long)]
    language: Option<String>,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    stars_judge::main(|| {
        // A runner that asks for a list, as nextest does, is told of one test.
        let has = |flag| env::args().any(|arg| arg == flag);
        if has("--list") && !has("--ignored") {
            println!("outsider: test");
        }
        if has("--list") || !cfg!(unix) {
            return Ok(Status::Passed);
        }
        let dir = tempfile::tempdir()?;
        for (name, text) in [
            ("1.in", "a"),
            ("1.out", "a"),
            ("2.in", "b  c"),
            ("2.out", "b c"),
            ("bad.rs", "fn main() { missing }"),
        ] {
            fs::write(dir.path().join(name), text)?;
        }
        let cache = Cache::at(&dir.path().join(".cache"))?;
        judges_and_reports(dir.path(), &cache)?;
        sets_limits_and_reads_each_result(dir.path(), &cache)?;
        builds_for_the_problems_own_site(dir.path(), &cache)?;
        println!("outsider: 1 passed, 0 failed");
        Ok(Status::Passed)
    })
}

fn judges_and_reports(dir: &Path, cache: &Cache) -> Result<()> {
    fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}
    is_shareable::<(Cache, Case, CompileError, Judge, Judged, Options)>();
    is_shareable::<(Problem, Program, Report, Status, Verdict)>();

    let problem = Problem::open(dir)?;
    let cases: Vec<Case> = problem.cases()?;
    assert_eq!(Vec::from_iter(cases.iter().map(Case::name)), ["1", "2"]);
    let cat: Build = Ok(Program::command(&["cat".into()])?);
    let bad: Build = Program::build(&dir.join("bad.rs"), cache)?;
    assert!(bad.as_ref().is_err_and(|e| e.to_string().contains("E0425")));

    for (flag, build, verdict, status) in [
        ("--debug", &cat, "PE", Status::Failed),
        ("--compare=tokens", &cat, "AC", Status::Passed),
        ("--case=1", &cat, "AC", Status::Passed),
        ("--jobs=1", &bad, "CE", Status::Failed),
    ] {
        let options = Args::try_parse_from(["outsider", flag])?.options;
        let judge: Judge<'_> = Judge::new(&problem, &options, cache)?;
        let judged: Judged = judge.run(build, &cases)?;
        assert_eq!(judged.verdict().to_string(), verdict);
        let mut report: Report<'_> = Report::new(&options);
        report.add(judged, &["outsider".into()])?;
        assert_eq!(report.finish()?, status);
    }
    assert!(Verdict::Accepted < Verdict::WrongAnswer);
    assert!(Verdict::RuntimeError < Verdict::CompileError);
    Ok(())
}

fn sets_limits_and_reads_each_result(dir: &Path, cache: &Cache) -> Result<()> {
    let (problem, builder) = (Problem::open(dir)?, Builder::new(cache));
    let (cases, cat) = (problem.cases()?, Ok(Program::command(&["cat".into()])?));
    let judge = |settings| Judge::with(&problem, settings, &builder);
    let verdict = |settings| anyhow::Ok(judge(settings)?.run(&cat, &cases)?.verdict());

    let printed = Mutex::new(Vec::new());
    let judged = judge(Settings::default())?.run_observed(&cat, &cases, &|event| {
        if let Event::Judged {
            case: "2", output, ..
        } = event
        {
            *printed.lock().unwrap() = fs::read(output).unwrap();
        }
    })?;
    assert_eq!(*printed.lock().unwrap(), b"b  c\n");
    let [first, second] = judged.cases() else {
        panic!("{judged:?}")
    };
    assert_eq!(
        (first.name(), first.verdict(), first.mismatch()),
        ("1", Verdict::Accepted, None)
    );
    assert_eq!(second.mismatch(), Some(Place { line: 1, column: 3 }));
    assert!(first.memory() > Some(100_000) && first.cpu_time().unwrap() < Duration::from_secs(1));
    assert!(first.wall_time() > Duration::ZERO);

    let roomy = Settings::default().time(Duration::from_secs(9))?;
    assert_eq!(
        verdict(roomy.clone().compare(Mode::Tokens))?,
        Verdict::Accepted
    );
    assert_eq!(
        verdict(roomy.clone().memory(1024)?)?,
        Verdict::MemoryLimitExceeded
    );
    assert!(roomy.clone().time(Duration::MAX).is_err());

    let mistyped = verdict(roomy.clone().only("typo")).unwrap_err();
    assert_eq!(mistyped.to_string(), "no case matches --case typo");
    assert!(judge(roomy)?.run(&cat, &[]).is_err());
    Ok(())
}

fn builds_for_the_problems_own_site(dir: &Path, cache: &Cache) -> Result<()> {
    // `gen` is a keyword in Rust 2024, which is AtCoder's only edition.
    let source = dir.join("old.rs");
    fs::write(&source, "fn main() { let gen = 1; print!(\"{gen}\") }")?;
    for (site, compiles) in [("boj", true), ("atcoder", false)] {
        fs::write(dir.join("problem.toml"), format!("site = '{site}'"))?;
        let problem = Problem::open(dir)?;
        let judge = Judge::with(&problem, Settings::default(), &Builder::new(cache))?;
        assert_eq!(judge.build(&source)?.is_ok(), compiles, "{site}");
    }
    Ok(())
}
