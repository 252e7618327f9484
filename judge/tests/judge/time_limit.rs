//! A Kattis package that states no time limit.

use crate::packages::kattis;
use crate::{Desk, assert_has, has, stdout};

/// A Python program that prints `x` after so many seconds of CPU time.
fn spending(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}: pass\nprint('x')")
}

fn package(multiplier: u32) -> Desk {
    let desk = kattis(
        &format!("limits: {{time_multiplier: {multiplier}}}"),
        "x",
        "x",
    );
    desk.write("p/problem.toml", "site = 'other'");
    desk
}

#[test]
fn the_limit_is_worked_out_once_a_run_needs_more_than_a_second() {
    if has("python3") {
        let desk = package(20);
        let log = desk.path("log");
        desk.write(
            "p/submissions/accepted/a.py",
            format!("open({log:?}, 'a').write('ran')\n{}", spending(0.3)),
        )
        .write("quick.py", "print('x')")
        .write("slow.py", spending(2.5));
        assert_has(
            &desk.noted(&["quick.py", "--no-contain"]),
            &["AC\n", "at least 1s"],
        );
        assert!(!log.exists());
        for _ in 0..2 {
            assert_has(
                &desk.noted(&["slow.py", "--no-contain"]),
                &["AC\n", "s on this machine"],
            );
            assert_eq!(desk.read("log"), "ran");
        }
    }
}

#[test]
fn a_limit_that_is_worked_out_may_be_less_than_the_usual_two_seconds() {
    if has("python3") {
        let desk = package(1);
        desk.write("p/submissions/accepted/a.py", "print('x')")
            .write("slow.py", spending(1.6));
        assert_has(
            &stdout(&desk.judge(&["slow.py"]).code(1)),
            &["(Python: 1s, ", "TLE"],
        );
    }
}

#[test]
fn without_a_solution_that_passes_a_run_of_over_a_second_gets_no_verdict() {
    if has("python3") {
        let desk = package(5);
        desk.write("p/submissions/accepted/wrong.py", "print('y')");
        for seconds in [1.4, 99.0] {
            let problem = desk
                .write("slow.py", spending(seconds))
                .problem(&["slow.py"]);
            assert_eq!(
                [&problem["verdict"], &problem["diagnostics"][0]["code"]],
                ["ran", "no-time-limit"]
            );
        }
        assert_eq!(desk.verdict(&["slow.py", "--time=0.2s"]), "TLE");
    }
}
