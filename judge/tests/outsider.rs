//! A program that uses the library as an outsider does.
//!
//! Released items must keep working, so add to this file and change nothing in it.

use anyhow::Result;
use clap::Parser;
use stars_judge::{
    Build, Cache, Case, CompileError, Judge, Judged, Options, Problem, Program, Report, Status,
    Verdict,
};
use std::path::Path;
use std::process::ExitCode;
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
