//! Picking cases, jobs, stopping early and watching.

use crate::{Desk, eventually};
use predicates::str::contains;
use std::fs::{self, File};
#[cfg(unix)]
use std::process::Stdio;

/// Each input is how long to sleep, and what to print.
const NAP: [&str; 4] = ["--", "sh", "-c", "read t word; sleep $t; echo $word"];

fn desk(cases: &[(&str, &str)]) -> Desk {
    let desk = Desk::empty();
    for (name, input) in cases {
        desk.write(&format!("p/{name}.in"), input)
            .write(&format!("p/{name}.out"), "ok");
    }
    desk
}

#[test]
fn a_pattern_is_a_whole_name_or_else_a_glob_or_part_of_a_name() {
    let desk = desk(&[("n3", "ok"), ("n384", "ok"), ("sample", "ok")]);
    for (pattern, names) in [
        ("n3", &["n3"][..]),
        ("n*", &["n3", "n384"]),
        ("amp", &["sample"]),
    ] {
        assert_eq!(desk.names(&["--case", pattern, "--", "cat"]), names);
    }
    desk.judge(&["--case=[x", "--", "cat"])
        .code(2)
        .stderr(contains("no case matches --case [x"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn results_and_the_detailed_failure_are_in_case_order_whatever_the_jobs() {
    let desk = desk(&[
        ("1", "0.2 ok"),
        ("2", "0.4 slow"),
        ("3", "0 quick"),
        ("4", "0 ok"),
    ]);
    for jobs in ["--jobs=1", "--jobs=4"] {
        assert_eq!(
            desk.names(&[&[jobs], &NAP[..]].concat()),
            ["1", "2", "3", "4"]
        );
        assert_eq!(
            desk.names(&[&[jobs, "--fail-fast"], &NAP[..]].concat()),
            ["1", "2"]
        );
        desk.judge(&[&[jobs], &NAP[..]].concat())
            .stdout(contains("wrong answer on 2"));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn fail_fast_abandons_cases_that_are_already_running() {
    let desk = desk(&[("1", "0.2 wrong"), ("2", "50 ok")]);
    let script = format!("{}; [ $t = 50 ] && touch \"$0\"; true", NAP[3]);
    let mark = desk.path("finished");
    assert_eq!(
        desk.names(&[
            "--fail-fast",
            "-j2",
            "--time=60s",
            "--",
            "sh",
            "-c",
            &script,
            mark.to_str().unwrap()
        ]),
        ["1"]
    );
    assert!(!mark.exists());
}

#[test]
#[cfg_attr(windows, ignore)]
fn watching_survives_a_compile_error_and_sees_renames_and_new_cases() {
    let desk = desk(&[("1", "")]);
    desk.write("a.rs", "fn main() {");
    let log = File::create(desk.path("log")).unwrap();
    let mut judge = desk.process(&["a.rs", "--watch", "--junit=p/report.xml"]);
    let mut judge = judge
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let log = || fs::read_to_string(desk.path("log")).unwrap();
    let wait_for = |text| {
        eventually(text, || {
            log()
                .rsplit("Watching")
                .nth(1)
                .is_some_and(|round| round.contains(text))
        })
    };
    let outcome = std::panic::catch_unwind(|| {
        wait_for("1 CE");
        for (word, summary) in [("no", "1 WA"), ("ok", "1 of 1 case accepted")] {
            desk.write(
                ".a.rs.swp",
                format!("fn main() {{ println!(\"{word}\"); }}"),
            );
            fs::rename(desk.path(".a.rs.swp"), desk.path("a.rs")).unwrap();
            wait_for(summary);
        }
        desk.write("p/more/2.in", "");
        wait_for("has no expected output");
        desk.write("p/more/2.out", "ok");
        wait_for("2 of 2 cases accepted");
        // Its own reads and its own report must not start more rounds.
        let rounds = log().matches("Watching").count();
        std::thread::sleep(std::time::Duration::from_millis(1500));
        assert!(log().matches("Watching").count() <= rounds + 1, "{}", log());
    });
    judge.kill().unwrap();
    judge.wait().unwrap();
    assert!(outcome.is_ok(), "{}", log());
}

#[test]
#[cfg(unix)]
fn watching_follows_links_and_replaced_folders_and_not_its_own_log() {
    let desk = Desk::empty();
    let make = |dir: &str| {
        desk.write(&format!("{dir}/q/1.in"), "a");
        std::os::unix::fs::symlink(
            desk.path("far/answer"),
            desk.path(&format!("{dir}/q/1.out")),
        )
        .unwrap();
    };
    desk.write("far/answer", "a");
    make("top");
    let mut judge = desk.start(crate::JUDGE);
    let judge = judge
        .args(["top/q", "--watch", "--", "cat"])
        .stdout(Stdio::piped());
    let mut judge = judge
        .stderr(File::create(desk.path("rounds")).unwrap())
        .spawn()
        .unwrap();
    let mut tee = desk.start("tee");
    tee.arg("top/q/log1.txt")
        .stdin(judge.stdout.take().unwrap());
    let mut tee = tee
        .stdout(File::create(desk.path("log")).unwrap())
        .spawn()
        .unwrap();
    let wait_for = |text| eventually(text, || desk.read("log").contains(text));
    let outcome = std::panic::catch_unwind(|| {
        wait_for("1 of 1 case accepted");
        std::thread::sleep(std::time::Duration::from_millis(1500));
        assert_eq!(desk.read("rounds").matches("Watching").count(), 1);
        desk.write("far/answer", "b");
        wait_for("1 WA");
        make("new");
        fs::rename(desk.path("top"), desk.path("old")).unwrap();
        fs::rename(desk.path("new"), desk.path("top")).unwrap();
        desk.write("top/q/1.in", " b");
        wait_for("1 PE");
    });
    judge.kill().unwrap();
    judge.wait().and(tee.wait()).unwrap();
    assert!(outcome.is_ok(), "{}", desk.read("log"));
}
