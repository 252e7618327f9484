//! Programs that misbehave, and the verdict that each must get.

#[cfg(target_os = "linux")]
use crate::ON_ONE_CORE;
use crate::{Deadline, Desk, eventually, gzip, has_proc, problem_of};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use std::sync::LazyLock;
use std::{fs, process};

static MISBEHAVE: LazyLock<String> = LazyLock::new(|| {
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = [
        "--edition=2021",
        "-O",
        "tests/programs/misbehave.rs",
        "--out-dir",
    ];
    let deadline = Deadline::start();
    Command::from_std(deadline.command("rustc"))
        .args(source)
        .arg(dir.path())
        .assert()
        .success();
    let binary = concat!(env!("CARGO_TARGET_TMPDIR"), "/misbehave");
    fs::rename(dir.path().join("misbehave"), binary).unwrap();
    binary.into()
});

const SHORT: &[&str] = &["--time=0.4s"];
const SMALL: &[&str] = &["--memory=64MB", "--time=10s"];
const ROOMY: &[&str] = &["--time=10s"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    /// Linux's own.
    Full,
    /// What macOS uses.
    Portable,
}

const FULL: &[Path] = &[Path::Full];
const BOTH: &[Path] = &[Path::Full, Path::Portable];

fn desk() -> Desk {
    Desk::with_case("in\n", "ok\n")
}

fn run(desk: &Desk, path: Path, flags: &[&str], how: &str) -> Value {
    let mut judge = desk.process(flags);
    judge
        .args(["--json", "--", &MISBEHAVE, how])
        .arg(desk.path("pid"));
    if path == Path::Portable {
        judge.env("STARS_JUDGE_PORTABLE", "1");
    }
    let problem = problem_of(judge);
    assert_eq!(desk.temporary_files(), 0);
    problem["cases"][0].clone()
}

macro_rules! verdicts {
    ($($name:ident: $how:literal, $flags:ident, $paths:ident => $verdict:literal $($why:literal)?;)*) => {$(
        #[test]
        fn $name() {
            for &path in $paths.iter().filter(|&&path| path == Path::Portable || has_proc()) {
                let case = run(&desk(), path, $flags, $how);
                assert_eq!(case["verdict"], $verdict, "{path:?}: {case}");
                $(assert!(case["message"].as_str().unwrap().contains($why), "{path:?}: {case}");)?
            }
        }
    )*};
}

verdicts! {
    a_busy_loop_is_tle: "spin", SHORT, BOTH => "TLE";
    a_busy_loop_runs_out_of_cpu_time: "spin", SHORT, FULL => "TLE" "CPU time";
    sleeping_runs_out_of_wall_time: "sleep", SHORT, BOTH => "TLE" "wall time (2.2s)";
    many_short_sleeps_are_tle: "naps", SHORT, BOTH => "TLE";
    ignoring_signals_is_tle: "ignore-signals", SHORT, BOTH => "TLE";
    closing_stdout_and_spinning_is_tle: "close-and-spin", SHORT, BOTH => "TLE";
    cpu_spread_over_threads_is_tle: "cpu-in-threads", SHORT, BOTH => "TLE";
    cpu_spread_over_children_is_tle: "cpu-in-children", SHORT, BOTH => "TLE";
    cpu_spread_over_unwaited_children_is_tle: "cpu-in-unwaited-children", SHORT, FULL => "TLE";
    cpu_spread_over_ignored_children_is_tle: "cpu-in-ignored-children", SHORT, FULL => "TLE";
    slow_growth_is_mle: "grow", SMALL, BOTH => "MLE";
    a_short_spike_is_mle: "spike", SMALL, BOTH => "MLE";
    memory_spread_over_children_is_mle: "memory-in-children", SMALL, FULL => "MLE";
    endless_output_is_ole: "flood", ROOMY, BOTH => "OLE" "64MB";
    a_signal_is_re: "segfault", ROOMY, BOTH => "RE" "segmentation fault";
    an_abort_is_re: "abort", ROOMY, BOTH => "RE" "SIGABRT";
    the_right_answer_and_status_1_is_re: "right-then-fail", ROOMY, BOTH => "RE" "status 1";
    memory_shared_with_children_counts_once: "share-memory", SMALL, BOTH => "AC";
    deep_recursion_is_accepted: "recurse", ROOMY, BOTH => "AC";
    a_huge_untouched_array_is_accepted: "untouched", SMALL, BOTH => "AC";
    a_gigabyte_on_stderr_is_accepted: "babble", ROOMY, BOTH => "AC";
    fifty_megabytes_on_stderr_are_accepted: "chatter", ROOMY, BOTH => "AC";
    opening_stdin_and_stdout_by_name_is_accepted: "by-name", ROOMY, BOTH => "AC";
}

#[test]
fn slow_growth_is_stopped_near_the_limit() {
    if !has_proc() {
        return;
    }
    for how in ["grow", "grow-without-main"] {
        let memory = run(&desk(), Path::Full, SMALL, how)["memory_kb"]
            .as_u64()
            .unwrap();
        assert!((64 << 10..300 << 10).contains(&memory), "{memory} KB");
    }
}

#[test]
fn a_large_input_need_not_be_read_and_is_not_counted_as_memory() {
    let desk = Desk::with_case(vec![b'7'; 60 << 20], "ok\n");
    let case = run(&desk, Path::Full, &["--memory=16MB"], "ok");
    assert_eq!(case["verdict"], "AC", "{case}");
}

#[test]
fn the_judge_stays_small_under_endless_output() {
    let desk = desk();
    desk.write("q/1.in", "")
        .write("q/1.out", "ok\n")
        .write("q/problem.toml", "output = '200MB'");
    let cache = format!("XDG_CACHE_HOME={}", desk.path("cache").display());
    let inner = [
        "env",
        &cache,
        env!("CARGO_BIN_EXE_stars-judge"),
        "./q",
        "--time=20s",
        "--",
        &MISBEHAVE,
        "flood",
    ];
    let outer = desk.problem(&[&["--time=60s", "--memory=32MB", "--"], &inner[..]].concat());
    assert_eq!(
        outer["cases"][0]["message"], "exited with status 1",
        "{outer}"
    );
}

#[test]
fn the_output_limit_is_twice_the_expected_size_even_across_gzip_members() {
    let desk = Desk::empty();
    let member = gzip(&vec![0; 10 << 20]);
    desk.write("p/1.in", "")
        .write("p/1.out.gz", [member.repeat(7), gzip(b"\n")].concat());
    assert_eq!(
        desk.verdict(&["--time=20s", "--", "head", "-c", "73400320", "/dev/zero"]),
        "AC"
    );
}

#[test]
fn on_kattis_both_streams_together_count_against_the_output_limit() {
    let desk = desk();
    // Neither stream is over 1 MB by itself.
    let spaces = "head -c 700000 /dev/zero | tr '\\0' ' '";
    let in_streams = format!("echo ok; {spaces}; {spaces} >&2");
    let in_file = format!("exec >out.txt; {in_streams}");
    for (settings, script) in [("", &in_streams), ("output-file = 'out.txt'", &in_file)] {
        desk.write("p/problem.toml", format!("output = '1MB'\n{settings}"));
        let case = |site| desk.problem(&[site, "--", "sh", "-c", script])["cases"][0].take();
        assert_eq!(case("--site=atcoder")["verdict"], "AC", "{script}");
        let on_kattis = case("--site=kattis");
        assert_eq!(on_kattis["verdict"], "OLE", "{script}");
        assert_eq!(
            on_kattis["message"],
            "wrote more than 1MB, counting standard error"
        );
    }
}

#[test]
fn on_kattis_standard_error_still_counts_after_its_file_was_cut() {
    let desk = desk();
    desk.write("p/problem.toml", "output = '200MB'");
    let case = run(
        &desk,
        Path::Full,
        &["--site=kattis", "--time=20s"],
        "babble",
    );
    assert_eq!(case["verdict"], "OLE", "{case}");
}

#[test]
fn each_run_has_an_empty_folder_that_goes_away() {
    let desk = desk();
    desk.write("p/2.in", "").write("p/2.out", "ok\n");
    assert_eq!(
        desk.verdict(&["--jobs=1", "--", &MISBEHAVE, "scratch"]),
        "AC"
    );
    assert!(desk.temporary_files() == 0 && !desk.path("a").exists());
}

#[test]
fn a_solution_cannot_damage_a_case_through_its_input() {
    let desk = desk();
    assert_eq!(
        run(&desk, Path::Full, ROOMY, "damage-input")["verdict"],
        "AC"
    );
    assert_eq!(fs::read_to_string(desk.path("p/1.in")).unwrap(), "in\n");
}

#[test]
fn seven_tenths_of_the_limit_pass_on_a_busy_machine() {
    let desk = desk();
    for number in 2..=6 {
        desk.write(&format!("p/{number}.in"), "")
            .write(&format!("p/{number}.out"), "ok");
    }
    assert_eq!(
        desk.verdict(&["--time=1s", "--jobs=6", "--", &MISBEHAVE, "busy"]),
        "AC"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_waited_for_a_core_and_exited_cost_no_wall_time() {
    if !has_proc() {
        return;
    }
    let desk = desk();
    for number in 2..=30 {
        desk.write(&format!("p/{number}.in"), "")
            .write(&format!("p/{number}.out"), "ok");
    }
    // Thirty runs of 0.1 s share one core, so each takes 3 s. The wall limit is 1.9 s.
    let judge = format!(
        "stars-judge p --time=0.3s --jobs=30 -- '{}' brief-children",
        *MISBEHAVE
    );
    desk.shell(&format!("{ON_ONE_CORE} {judge}")).success();
}

fn is_running(desk: &Desk) -> bool {
    let pid = fs::read_to_string(desk.path("pid")).unwrap();
    let state = process::Command::new("ps")
        .args(["-o", "stat=", "-p", &pid])
        .output()
        .unwrap();
    state
        .stdout
        .trim_ascii()
        .first()
        .is_some_and(|&state| state != b'Z')
}

#[test]
fn a_background_child_that_holds_stdout_neither_delays_nor_outlives_the_run() {
    let runs = BOTH.iter().map(|&path| (path, "background"));
    for (path, how) in runs.chain(has_proc().then_some((Path::Full, "escape"))) {
        let desk = desk();
        assert_eq!(run(&desk, path, &[], how)["verdict"], "AC");
        let started = std::time::Instant::now();
        eventually("the child to end", || !is_running(&desk));
        assert!(started.elapsed().as_secs() < 20, "it ended by itself");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_judge_that_is_interrupted_or_killed() {
    use std::os::unix::process::ExitStatusExt;
    if !has_proc() {
        return;
    }
    for signal in [1, 2, 15, 9] {
        let desk = desk();
        let mut judge = desk.process(&["--time=20s", "--", &MISBEHAVE, "escape-and-sleep"]);
        let judge = judge
            .arg(desk.path("pid"))
            .stderr(process::Stdio::piped())
            .spawn()
            .unwrap();
        eventually("the solution to start", || desk.path("pid").exists());
        assert!(is_running(&desk));
        crate::send(signal, &judge);
        // The supervisor shares standard error, so this waits for it too.
        assert_eq!(
            judge.wait_with_output().unwrap().status.signal(),
            Some(signal)
        );
        assert!(
            !is_running(&desk) && desk.temporary_files() == 0,
            "signal {signal}"
        );
    }
}

#[test]
fn a_runtime_error_shows_the_end_of_standard_error() {
    let shown = contains("exited with status 1")
        .and(contains("| last words"))
        .and(contains("first words").not());
    desk()
        .judge(&["--", &MISBEHAVE, "right-then-fail"])
        .code(1)
        .stdout(shown);
}

#[test]
#[cfg(target_os = "linux")]
fn on_the_portable_path_jobs_never_outnumber_cores() {
    let desk = Desk::empty();
    for number in 0..30 {
        desk.write(&format!("p/{number}.in"), "")
            .write(&format!("p/{number}.out"), "");
    }
    // Each run makes a folder that no other may have at the same time.
    let alone = format!(
        "mkdir {0} && sleep 0.02 && rmdir {0}",
        desk.path("busy").display()
    );
    let line =
        format!("STARS_JUDGE_PORTABLE=1 {ON_ONE_CORE} stars-judge p --jobs=30 -- sh -c '{alone}'");
    desk.shell(&line)
        .success()
        .stdout(predicates::str::contains("--jobs was lowered to 1"));
}
