//! A made-up problem from `new` to `bundle`: print the largest of N numbers.

use crate::{Workspace, prints};
use predicates::prelude::*;
use predicates::str::contains;

const GENERATOR: &str = r#"fn main() {
    let args: Vec<i64> = std::env::args().skip(1).map(|arg| arg.parse().unwrap()).collect();
    let (seed, size) = (args[0], args[1]);
    println!("{size}");
    for at in 0..size {
        // The first seeds give no negative number, so the first failure is not the smallest.
        println!("{}", (seed * 7 + at) % 9 - if seed > 12 { 9 } else { 0 });
    }
}"#;

const REFERENCE: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().skip(1).map(|n| n.parse::<i64>().unwrap()).max().unwrap());
}"#;

const SOLUTION: &str = "crates/solutions/src/bin/boj77.rs";

#[test]
fn a_problem_goes_from_new_through_stress_and_review_to_a_submission() {
    let workspace = Workspace::empty();
    workspace
        .xtask(&["new", "77"])
        .success()
        .stdout(contains("cargo xtask case add 77"));
    let settings = workspace
        .read("cases/77/problem.toml")
        .replace("# reference = \"brute.py\"", "reference = \"brute.rs\"");
    workspace
        .write("cases/77/problem.toml", settings)
        .write("cases/77/brute.rs", REFERENCE)
        .write("gen.rs", GENERATOR);
    workspace
        .xtask(&["case", "add", "77", "sample", "--input", "3\n1 5 2"])
        .success();
    workspace.xtask(&["judge"]).code(1).stdout(contains("1 WA"));

    let wrong = workspace.read(SOLUTION).replace(
        "let b: i64 = input.read();",
        "let b = (0..a).fold(0, |b, _| input.read::<i64>().max(b));",
    );
    let wrong = wrong.replace("a + b", "b");
    workspace
        .write(SOLUTION, &wrong)
        .xtask(&["judge"])
        .success();

    let stress = |jobs| {
        workspace.xtask(&[
            "stress",
            "77",
            "--generator",
            "gen.rs",
            "--runs",
            "40",
            "--jobs",
            jobs,
        ])
    };
    for jobs in ["4", "1"] {
        stress(jobs)
            .code(1)
            .stdout(contains("Seed 14, size 1 fails").and(contains("line 1, column 1")));
        assert_eq!(
            workspace.list("cases/77")[4..],
            ["stress-14.in", "stress-14.out"]
        );
    }
    assert_eq!(workspace.read("cases/77/stress-14.in"), "1\n-1\n");
    workspace.xtask(&["judge"]).code(1);
    workspace.xtask(&["bundle"]).code(1);

    workspace.write(SOLUTION, wrong.replace("fold(0,", "fold(i64::MIN,"));
    stress("2")
        .success()
        .stdout(contains("no failure in").and(contains("answers were checked (")));
    workspace
        .xtask(&["judge"])
        .success()
        .stdout(contains("2 new snapshots"));
    workspace.xtask(&["review", "--accept"]).success();
    workspace
        .command(&["judge"])
        .env("CI", "true")
        .assert()
        .success();
    workspace.xtask(&["bundle", "77"]).success();
    assert_eq!(
        workspace.read("target/submit/77.rs"),
        format!("// Problem 77\n\n{}", workspace.read(SOLUTION))
    );
}

#[test]
fn a_generator_or_reference_that_fails_is_not_the_solutions_fault() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write("good.rs", prints("ok"))
        .write("bad.rs", "fn main() { panic!() }");
    for (generator, reference, blamed) in [
        ("bad.rs", "good.rs", "generator"),
        ("good.rs", "bad.rs", "reference"),
    ] {
        let run = workspace.xtask(&[
            "stress",
            "1",
            "--generator",
            generator,
            "--reference",
            reference,
        ]);
        run.code(2)
            .stderr(contains(format!("the {blamed} failed")).and(contains("seed 1, size 1")));
    }
    workspace.write("mute.rs", "fn main() {}");
    workspace
        .xtask(&["stress", "1", "--generator=mute.rs", "--reference=good.rs"])
        .code(2)
        .stderr(contains("printed nothing"));
    assert_eq!(workspace.list("cases/1"), ["a.in", "a.out"]);
}

#[test]
fn a_problem_from_the_browser_is_ready_to_judge_and_its_solution_is_never_replaced() {
    use std::io::{BufRead, BufReader, Read, Write};
    let workspace = Workspace::empty();
    let receive = || {
        let mut listener = workspace
            .process(&["listen", "--port=0", "--once"])
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let (mut said, mut line) = (
            BufReader::new(listener.stdout.take().unwrap()),
            String::new(),
        );
        said.read_line(&mut line).unwrap();
        let body = r#"{"name":"A","url":"https://atcoder.jp/contests/abc400/tasks/abc400_a","tests":[{"input":"1 2\n","output":"3\n"}]}"#;
        let mut stream = std::net::TcpStream::connect(line.split(' ').nth(2).unwrap()).unwrap();
        write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        said.read_to_string(&mut line).unwrap();
        assert!(
            listener.wait().unwrap().success()
                && line.ends_with("Next: cargo xtask judge abc400_a\n"),
            "{line}"
        );
    };
    receive();
    workspace
        .xtask(&["judge", "abc400_a"])
        .success()
        .stdout(contains("1 of 1 case accepted"));
    let solution = "crates/solutions/src/bin/abc400_a.rs";
    workspace.write(solution, "mine");
    receive();
    assert_eq!(workspace.read(solution), "mine");
}

#[test]
fn an_interactive_problem_is_judged_and_bundled_but_has_no_snapshots() {
    let workspace = Workspace::with_problem("ok");
    let interactor = "fn main() { std::process::exit((std::io::read_to_string(std::io::stdin()).unwrap() != \"ok\\n\") as i32) }";
    std::fs::remove_file(workspace.path("cases/1/a.out")).unwrap();
    workspace
        .write("cases/1/problem.toml", "interactor = 'talk.rs'")
        .write("cases/1/talk.rs", interactor);
    workspace
        .xtask(&["judge"])
        .success()
        .stdout(contains("no output to keep snapshots of"));
    workspace.xtask(&["bundle"]).success();
    workspace.solve("1", "no").xtask(&["bundle"]).code(1);
}

#[test]
fn new_includes_a_problem_from_the_library_and_its_made_cases_get_no_snapshots() {
    let workspace = Workspace::empty();
    workspace
        .write("library/77/metadata.yaml", "timeLimitMs: 7000")
        .write("library/77/sample_1.in", "1")
        .write("library/77/sample_1.out", "ok")
        .write("library/77/testcase_1.txt", "2")
        .write("library/77/correct.rs", prints("ok"))
        .write("library/77/singlegen.rs", prints("3"));
    let xtask = |args: &[&str]| {
        let mut command = workspace.command(args);
        command.env("STARS_JUDGE_PROBLEMS", workspace.path("library"));
        command.assert().success()
    };
    xtask(&["new", "77"]).stdout(contains("included from STARS_JUDGE_PROBLEMS"));
    xtask(&["new", "78"]).stdout(contains("Put the problem's limits"));
    assert!(!workspace.read("cases/78/problem.toml").contains("include"));

    workspace.solve("77", "ok");
    xtask(&["judge", "77"]).stdout(contains("(Rust: 7s").and(contains("3 of 3 cases accepted")));
    assert_eq!(
        workspace.list("xtask/snapshots"),
        ["77/77/sample_1.snap.new"]
    );
}

#[test]
fn an_overflow_that_stress_found_fails_judge_and_bundle() {
    let workspace = Workspace::empty();
    let solution = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
        println!(\"{}\", line.parse::<u8>().unwrap() + 100); }";
    workspace
        .write("cases/1/a.in", "1")
        .write("cases/1/a.out", "101")
        .write("crates/solutions/src/bin/boj1.rs", solution);
    workspace.xtask(&["judge"]).success();
    workspace
        .xtask(&["stress", "1", "--shape=n=1..255"])
        .code(1);
    for verb in ["judge", "bundle"] {
        workspace
            .xtask(&[verb])
            .code(1)
            .stdout(contains("attempt to add with overflow"));
    }
}
