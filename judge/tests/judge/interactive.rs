//! Interactors, and the order of verdicts.

use crate::{Desk, assert_has, field, has, native};
use predicates::prelude::*;
use predicates::str::contains;

/// A guessing game in Kattis's protocol. It stays a moment after a rejection, so that a solution can end first.
pub const GAME: &str = "\
import sys, time
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    word = sys.stdin.readline().strip()
    if not word.isdigit():
        break
    print('=' if int(word) == secret else '<' if secret < int(word) else '>', flush=True)
    if int(word) == secret:
        sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('never found')
print(-1, flush=True)
time.sleep(0.2)
sys.exit(43)
";

pub const BISECT: &str = "\
low, high = 1, 100
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == '=': break
    low, high = (low, middle - 1) if reply == '<' else (middle + 1, high)
";

fn game(interactor: &str, protocol: &str) -> Desk {
    let desk = Desk::empty();
    let settings =
        format!("interactor = 'game.py'\ninteractor-protocol = '{protocol}'\noutput = '1MB'");
    desk.write("p/problem.toml", settings)
        .write("p/game.py", interactor)
        .write("p/1.in", "37");
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_guessing_game_gives_each_verdict_in_its_order_every_time() {
    if !has("python3") {
        return;
    }
    let desk = game(GAME, "kattis");
    assert_eq!(desk.write("a.py", BISECT).noted(&["a.py"]), "AC");
    for number in 2..=6 {
        desk.write(&format!("p/{number}.in"), "37");
    }
    for (script, verdict) in [
        ("echo 37; read r", "AC"),
        ("echo 37; read r; seq 50000", "AC"),
        ("true", "WA"),
        ("echo x; read r; exit 3", "WA"),
        ("echo x; exit 3", "WA"),
        ("echo x; while :; do :; done", "WA"),
        ("exit 3", "RE"),
        ("echo 1; read r; kill -SEGV $$", "RE"),
        ("echo 37; read r; exit 3", "RE"),
        ("echo 1; while :; do :; done", "TLE"),
        ("echo 37; read r; sleep 60", "TLE"),
        ("cat /dev/zero", "OLE"),
    ] {
        let problem = desk.problem(&["--time=0.3s", "--jobs=6", "--", "sh", "-c", script]);
        let cases = problem["cases"].as_array().unwrap();
        assert!(
            cases.len() == 6 && cases.iter().all(|case| case["verdict"] == verdict),
            "{script}: {problem}"
        );
    }
    assert_eq!(desk.temporary_files(), 0);
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_failure_shows_the_last_exchanges_and_keeps_a_bounded_transcript() {
    if !has("python3") {
        return;
    }
    let report = game(GAME, "kattis").text(&["--", "sh", "-c", "echo 50; read r; echo huh"]);
    let dialogue = "     program | 50\n  interactor | <\n     program | huh\n  interactor | -1\n";
    assert_has(
        &report,
        &[
            "interactive)",
            "the interactor says\n  never found",
            dialogue,
        ],
    );

    let desk = game(
        "for n in range(30000):\n  print(n, flush=True); input()\nexit(43)",
        "kattis",
    );
    let report = desk.text(&["--time=20s", "--", "cat"]);
    assert_has(
        &report,
        &[
            "The dialogue ends with:",
            "interactor | 29999\n     program | 29999\n",
        ],
    );
    let transcript = desk.read(&field(&report, "dialogue"));
    assert!(
        transcript.starts_with("(272244 earlier bytes") && transcript.ends_with("<29999\n>29999\n")
    );
}

#[test]
fn when_both_sides_wait_a_flush_is_suggested() {
    if has("python3") {
        let desk = game(GAME, "kattis");
        desk.write("a.py", "import sys\nprint(50)\nsys.stdin.readline()");
        let advice = || {
            contains("TLE")
                .and(contains("missing flush"))
                .and(contains("Neither side said"))
        };
        #[cfg(unix)]
        if crate::has_proc() {
            let mut judge = desk.command(&["p", "a.py", "--time=1000s"]);
            judge
                .timeout(std::time::Duration::from_secs(100))
                .assert()
                .code(1)
                .stdout(advice());
        }
        let mut portable = desk.command(&["p", "a.py", "--time=0.5s", "--site=kattis"]);
        portable
            .env("STARS_JUDGE_PORTABLE", "1")
            .assert()
            .code(1)
            .stdout(advice());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_interactors_time_and_memory_are_not_the_solutions() {
    if has("python3") && crate::has_proc() {
        let slow = "import time\nheld = b'x' * (200 << 20)\nwhile time.process_time() < 1: pass\ntime.sleep(2.5)\n";
        let desk = game(&format!("{slow}{GAME}"), "kattis");
        let problem = desk.problem(&[
            "--time=0.3s",
            "--memory=50MB",
            "--",
            "sh",
            "-c",
            "echo 37; read r",
        ]);
        assert_eq!(problem["verdict"], "AC");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_judge_that_waits_for_a_core_costs_the_solution_no_wall_time() {
    if has("python3") && crate::has_proc() {
        // The two talk for 3 s, which is more than the wall limit of 2.5 s.
        let talker = "import time\nend = time.time() + 3\nwhile time.time() < end:\n  print(1, flush=True); input()\nexit(42)";
        let desk = game(talker, "kattis");
        // A process of the usual priority takes the core from the judge, whose priority is low.
        let core = crate::ON_ONE_CORE;
        desk.shell(&format!(
            "{core} timeout 20 sh -c 'while :; do :; done' &
             {core} nice -n 15 stars-judge p --time=0.5s -- cat; status=$?
             kill $!; exit $status"
        ))
        .success();
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn what_a_testlib_interactor_leaves_is_checked() {
    if !has("python3") {
        return;
    }
    let copier = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(sys.stdin.readline())";
    let desk = game(copier, "testlib");
    let echo = ["--", "sh", "-c", "read n; echo $n"];
    desk.judge(&echo)
        .code(2)
        .stderr(contains("no checker and no expected output"));
    assert_eq!(desk.write("p/1.out", "37").verdict(&echo), "AC");
    assert_eq!(desk.verdict(&["--", "true"]), "WA");
    desk.write("no.py", "exit(1)");
    assert_eq!(
        desk.verdict(&[&["--checker=no.py"], &echo[..]].concat()),
        "WA"
    );
    for (status, verdict) in [(0, "AC"), (1, "WA"), (2, "PE")] {
        assert_eq!(
            desk.write("p/game.py", format!("exit({status})"))
                .verdict(&["--", "true"]),
            verdict
        );
    }
}

#[test]
fn when_the_interactor_closes_its_output_the_solution_sees_the_end() {
    if !has("python3") {
        return;
    }
    let asker =
        "import os\nos.write(1, b'4 5 6')\nos.close(1)\nos._exit(42 if input() == '15' else 43)";
    let desk = game(asker, "kattis");
    let mut inputs = vec!["sys.stdin"];
    if cfg!(unix) {
        inputs.push("(time.sleep(0.5) or open('/dev/stdin'))");
    }
    for input in inputs {
        let adder = format!("import sys, time\nprint(sum(map(int, {input}.read().split())))");
        assert_eq!(
            desk.write("a.py", adder).verdict(&["a.py"]),
            "AC",
            "{input}"
        );
    }
    let mut portable = desk.command(&["p", "a.py"]);
    portable.env("STARS_JUDGE_PORTABLE", "1").assert().success();
}

#[test]
#[cfg_attr(windows, ignore)]
fn when_the_solution_closes_its_output_and_waits_the_interactor_sees_the_end() {
    if !has("python3") {
        return;
    }
    let reader = "import sys\nsaid = sys.stdin.read()\nprint('bye', flush=True)\nexit(42 if said == 'a\\n' else 43)";
    let desk = game(reader, "kattis");
    for (script, verdict) in [
        ("echo a; exec >&-; read r", "AC"),
        ("echo b; exec >&-; read r", "WA"),
        ("exec >&-; exit 3", "RE"),
    ] {
        assert_eq!(
            desk.verdict(&["--", "sh", "-c", script]),
            verdict,
            "{script}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn on_kattis_what_a_solution_says_and_its_standard_error_share_the_output_limit() {
    if has("python3") {
        let desk = game("import sys\nsys.stdin.read()\nexit(42)", "kattis");
        let script = "head -c 700000 /dev/zero; head -c 700000 /dev/zero >&2";
        for (site, verdict) in [("--site=atcoder", "AC"), ("--site=kattis", "OLE")] {
            assert_eq!(desk.verdict(&[site, "--", "sh", "-c", script]), verdict);
        }
    }
}

#[test]
fn an_interactor_that_fails_by_itself_gives_no_verdict() {
    if has("python3") {
        for (source, protocol, why) in [
            ("exit(0)", "kattis", "a Kattis interactor exits with 42"),
            ("exit(3)", "testlib", "exited with status 3"),
            ("1 / 0", "testlib", "ZeroDivisionError"),
        ] {
            let named =
                contains(native("the interactor p/game.py failed on case 1")).and(contains(why));
            game(source, protocol)
                .judge(&["--", "false"])
                .code(2)
                .stderr(named);
        }
    }
}

#[test]
fn the_other_verbs_work_or_say_why_not() {
    let desk = game("", "kattis");
    desk.write("a.py", "")
        .run(&["add", "p", "--input=5"])
        .success();
    assert_eq!(desk.read("p/2.in"), "5\n");
    let with_reference = ["stress", "p", "a.py", "--reference=b.py"];
    for verb in [&with_reference[..], &["fill", "p"]] {
        desk.run(verb).code(2).stderr(contains("interactive"));
    }
}

#[test]
fn a_checker_gets_an_empty_answer_where_there_is_none_with_a_note() {
    if has("python3") {
        let desk = Desk::empty();
        let checker = "import sys\ni, o, a = (open(f).read() for f in sys.argv[1:])\nsys.exit(i != o or a != '')";
        desk.write("p/1.in", "7")
            .write("p/check.py", checker)
            .write("p/problem.toml", "checker = 'check.py'");
        assert_has(
            &desk.noted(&["--", "cat"]),
            &["AC\n1 input had no expected output, so the checker got an empty one"],
        );
        assert_eq!(desk.verdict(&["--", "true"]), "WA");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn on_the_portable_path_a_crash_after_a_long_silence_stays_an_re() {
    if has("python3") {
        // A dying program's output is closed a moment before the judge learns of its end.
        let script = "echo 1; sleep 2; exec >&-; sleep 0.1; exit 3";
        let desk = game(GAME, "kattis");
        let mut judge = desk.process(&["--json", "--time=20s", "--", "sh", "-c", script]);
        judge.env("STARS_JUDGE_PORTABLE", "1");
        assert_eq!(crate::problem_of(judge)["verdict"], "RE");
    }
}
