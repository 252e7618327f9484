//! The sizes, counts and times that the manual states. Each test fails if its number changes.
//!
//! No test here waits for a time limit. Its program sends itself the signal that the kernel sends at the limit, and the
//! judge's message then says what the limit was.

use crate::listening::{HEADERS, Listener};
use crate::table::{SHELL, TABLE};
use crate::{Desk, assert_has, field, has, stdout};
use predicates::str::contains;
use std::fs::{self, File};

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

/// A script that ends as if it had used up its CPU time.
const OUT_OF_TIME: &str = "kill -s XCPU $$";

/// A script that writes until it is stopped.
const FLOOD: &str = "cat /dev/zero";

/// A desk at which `.sh` files are programs, since those need no compiling. The solution `a.sh` prints `ok`.
fn desk() -> Desk {
    let desk = Desk::empty();
    desk.write(TABLE, SHELL.replace(", 'a b'", ""))
        .write("a.sh", "echo ok");
    desk
}

/// Like `desk`, with one case that `a.sh` passes.
fn desk_with_case() -> Desk {
    let desk = desk();
    desk.write("p/1.in", "1").write("p/1.out", "ok");
    desk
}

/// Like `desk_with_case`, in a Kattis package that sets no limit.
fn kattis_desk() -> Desk {
    let desk = desk();
    desk.write("p/problem.yaml", "name: Ok")
        .write("p/data/secret/1.in", "1")
        .write("p/data/secret/1.ans", "ok");
    desk
}

/// Like `desk_with_case`, in a testcase.ac problem that has a reference.
fn testcase_ac_desk() -> Desk {
    let desk = desk();
    desk.write("p/metadata.yaml", "title: Ok")
        .write("p/sample_1.in", "1")
        .write("p/sample_1.out", "ok")
        .write("p/correct.sh", "echo ok");
    desk
}

/// Makes the file `name` hold `size` zero bytes, which take no space on most disks.
fn write_zeros(desk: &Desk, name: &str, size: usize) {
    let file = File::create(desk.write(name, "").path(name)).unwrap();
    file.set_len(size as u64).unwrap();
}

/// A script that adds a line with `words` to the desk's file `log`.
fn logging(desk: &Desk, words: &str) -> String {
    format!("echo {words} >>'{}'", desk.path("log").display())
}

/// Checks that the command fails because a program ran out of so many seconds.
#[track_caller]
fn assert_runs_out_of(seconds: u32, desk: &Desk, args: &[&str]) {
    let failed = desk.run(args).code(2);
    assert_has(
        &String::from_utf8_lossy(&failed.get_output().stderr),
        &[&format!("ran out of CPU time ({seconds}s)")],
    );
}

/// The codes of the notes that judging gives.
fn note_codes(desk: &Desk, args: &[&str]) -> Vec<String> {
    let problem = desk.problem(args);
    let notes = problem["diagnostics"].as_array().unwrap().iter();
    Vec::from_iter(notes.map(|note| note["code"].as_str().unwrap().into()))
}

#[test]
fn the_reference_of_stress_gets_4_s_or_the_time_limit() {
    let desk = desk();
    desk.write("p/gen.sh", "echo 1")
        .write("p/brute.sh", OUT_OF_TIME);
    assert_runs_out_of(4, &desk, &["stress", "p", "a.sh", "--time=3s"]);
    assert_runs_out_of(5, &desk, &["stress", "p", "a.sh", "--time=5s"]);
}

#[test]
fn a_generator_gets_60_s() {
    let desk = desk();
    desk.write("p/gen.sh", OUT_OF_TIME);
    assert_runs_out_of(60, &desk, &["stress", "p", "a.sh"]);
}

#[test]
fn a_reference_that_fills_in_answers_gets_60_s() {
    let desk = desk();
    desk.write("p/1.in", "1").write("p/brute.sh", OUT_OF_TIME);
    assert_runs_out_of(60, &desk, &["fill", "p"]);
}

#[test]
fn a_packages_reference_gets_60_s_or_five_times_the_time_limit() {
    let desk = testcase_ac_desk();
    desk.write("p/singlegen_1.sh", "echo 2")
        .write("p/correct.sh", OUT_OF_TIME);
    assert_runs_out_of(60, &desk, &["p", "a.sh", "--time=11s"]);
    assert_runs_out_of(65, &desk, &["p", "a.sh", "--time=13s"]);
}

#[test]
fn a_validator_gets_60_s() {
    let desk = desk_with_case();
    desk.write("p/problem.toml", "validator = 'legal.sh'")
        .write("p/legal.sh", OUT_OF_TIME);
    assert_runs_out_of(60, &desk, &["verify", "p"]);
}

#[test]
fn a_checker_and_an_interactor_get_10_s_or_the_time_limit() {
    for role in ["checker", "interactor"] {
        let desk = desk_with_case();
        desk.write("p/problem.toml", format!("{role} = 'tool.sh'"))
            .write("p/tool.sh", OUT_OF_TIME);
        assert_runs_out_of(10, &desk, &["p", "--time=9s", "--", "true"]);
        assert_runs_out_of(11, &desk, &["p", "--time=11s", "--", "true"]);
    }
}

#[test]
fn a_compiler_gets_60_s() {
    let desk = desk_with_case();
    desk.write(TABLE, format!("{SHELL}build = 'sh {{file}}'"))
        .write("a.sh", OUT_OF_TIME);
    assert_has(
        &desk.text(&["a.sh"]),
        &["CE", "the compiler ran out of CPU time (60s)"],
    );
}

#[test]
fn stress_and_verify_stop_a_solution_at_twice_its_time_limit() {
    let desk = desk_with_case().uncontained();
    // The kernel's limit on CPU time is 2 s past the judge's.
    let solution = logging(&desk, "$(ulimit -t)") + "; echo ok";
    desk.write("p/gen.sh", "echo 2")
        .write("p/submissions/accepted/a.sh", &solution)
        .write("a.sh", solution);
    let limits = |args: &[&str]| {
        desk.write("log", "")
            .run(&[args, &["--time=100s"]].concat())
            .success();
        desk.read("log")
    };
    assert_eq!(limits(&["p", "a.sh"]), "102\n");
    assert_eq!(limits(&["verify", "p", "--no-contain"]), "202\n");
    // After the generator's input, `stress` judges the problem's own case.
    assert_eq!(limits(&["stress", "p", "a.sh", "--runs=1"]), "202\n102\n");
}

#[test]
fn the_debug_build_of_stress_runs_the_users_inputs_of_up_to_64_kb() {
    let desk = desk();
    let only_fails_in_debug = "fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        debug_assert!(!input.starts_with('x'));
        println!(\"ok\");
    }";
    desk.write("p/gen.sh", "echo 1")
        .write("p/own.out", "ok")
        .write("a.rs", only_fails_in_debug);
    let stress_with_input_of = |size: usize| {
        desk.write("p/own.in", "x".repeat(size - 1) + "\n").run(&[
            "stress",
            "p",
            "a.rs",
            "--runs=1",
            "--time=20s",
        ])
    };
    stress_with_input_of(64 * KB + 1).success();
    stress_with_input_of(64 * KB)
        .code(1)
        .stdout(contains("Case own fails in a debug build"));
}

#[test]
fn a_shape_gives_60_inputs_or_200_with_a_reference() {
    let desk = desk().uncontained();
    // The validator sees every input, even one that repeats another and is not run.
    desk.write("p/problem.toml", "shape = 'n=1..3'\nvalidator = 'legal.sh'")
        .write("p/legal.sh", logging(&desk, "seen"));
    let count_inputs = || {
        desk.write("log", "")
            .run(&["stress", "p", "a.sh"])
            .success();
        desk.read("log").lines().count()
    };
    assert_eq!(count_inputs(), 60);
    desk.write("p/brute.sh", "echo ok");
    assert_eq!(count_inputs(), 200);
}

#[test]
fn a_generator_is_called_for_300_seeds_with_sizes_from_1_to_100() {
    let desk = desk().uncontained();
    desk.write("p/gen.sh", logging(&desk, "$1 $2") + "; echo $1");
    desk.run(&["stress", "p", "a.sh", "--jobs=1"]).success();
    let log = desk.read("log");
    let calls = Vec::from_iter(log.lines());
    assert_eq!((calls.len(), calls[0], calls[299]), (300, "1 1", "300 100"));
}

#[test]
fn stress_calls_a_testcase_ac_generator_from_seed_51() {
    let desk = testcase_ac_desk();
    desk.write("p/generator.sh", "echo $1")
        .write("a.sh", "echo wrong");
    desk.run(&["stress", "p", "a.sh"])
        .code(1)
        .stdout(contains("wrong answer on stress-51:"));
}

#[test]
fn stress_makes_at_most_a_million_inputs() {
    desk()
        .run(&["stress", "p", "a.sh", "--runs=1000001"])
        .code(2)
        .stderr(contains("--runs may be 1000000 at most"));
}

#[test]
fn a_reference_may_crash_only_above_size_20() {
    let desk = desk();
    desk.write("p/brute.sh", "read n; [ $n = 1 ] && echo ok");
    desk.run(&["stress", "p", "a.sh", "--shape=n={1,20}", "--runs=9"])
        .code(2)
        .stderr(contains("whose input is \"20\\n\""));
    let passed = desk.run(&["stress", "p", "a.sh", "--shape=n={1,21}", "--runs=9"]);
    assert_has(&stdout(&passed.success()), &["the reference then crashed"]);
}

#[test]
fn inputs_of_up_to_16_mb_are_checked_against_the_shape() {
    let desk = desk_with_case();
    let stress_with_input_of = |size| {
        write_zeros(&desk, "p/1.in", size);
        desk.run(&["stress", "p", "a.sh", "--shape=n=1..2", "--json"])
    };
    stress_with_input_of(16 * MB)
        .code(2)
        .stderr(contains("does not fit the shape"));
    stress_with_input_of(16 * MB + 1)
        .success()
        .stdout(contains("not-held-to-shape"));
    desk.write("p/problem.toml", "shape = 'n=1..2'")
        .run(&["add", "p", "--input-file=p/1.in", "--expected=1"])
        .success()
        .stderr(contains("to check against the shape: 2\n"));
}

#[test]
fn a_shape_may_nest_16_deep_and_have_100_terms_and_bounds_of_1e37() {
    let desk = desk();
    let nested = |depth| "1 times { ".repeat(depth) + "a=7" + &" }".repeat(depth);
    let sum = |terms| format!("a={}", vec!["1"; terms].join("+"));
    let huge = format!("1{}", "0".repeat(37));
    for (at_limit, printed, over_limit, error) in [
        (nested(16), "7", nested(17), "nests too deep"),
        (sum(100), "100", sum(101), "over 100 terms"),
        ("a=1e37".into(), &huge, "a=1e37+1".into(), "beyond 1e37"),
    ] {
        desk.run(&["generate", "--shape", &at_limit])
            .success()
            .stdout(format!("{printed}\n"));
        desk.run(&["generate", "--shape", &over_limit])
            .code(2)
            .stderr(contains(error));
    }
}

#[test]
fn a_case_file_of_over_64_kb_is_gzipped() {
    let desk = desk();
    let line_of = |size: usize| "x".repeat(size - 1) + "\n";
    desk.write("input", line_of(64 * KB))
        .write("answer", line_of(64 * KB + 1));
    desk.run(&["add", "p", "--input-file=input", "--expected-file=answer"])
        .success();
    assert_eq!(desk.list("p"), ["1.in", "1.out.gz"]);
}

#[test]
fn the_output_limit_is_64_mb_or_twice_the_expected_size() {
    let desk = desk_with_case();
    desk.write("a.sh", FLOOD);
    for (expected_size, limit) in [(31 * MB, "64MB"), (33 * MB, "66MB")] {
        write_zeros(&desk, "p/1.out", expected_size);
        let case = &desk.problem(&["a.sh", "--time=20s"])["cases"][0];
        assert_eq!(case["message"], format!("wrote more than {limit}"));
    }
}

#[test]
fn up_to_64_mb_of_standard_error_are_kept() {
    let desk = desk_with_case();
    let stderr_row = |size: usize| {
        // The judge cuts the file while the program runs, so the script waits for that.
        let script = format!(
            "head -c {size} /dev/zero >&2; sleep 0.1
             while find -L /dev/fd/2 -size +{}c | grep -q .; do sleep 0.1; done; exit 1",
            64 * MB
        );
        let report = desk.write("a.sh", script).text(&["a.sh", "--time=10s"]);
        field(&report, "stderr")
    };
    let file = desk.path(&stderr_row(64 * MB));
    assert_eq!(fs::metadata(file).unwrap().len() as usize, 64 * MB);
    assert_has(&stderr_row(64 * MB + 1), &["only its end"]);
}

#[test]
fn a_kattis_package_has_2048_mb_of_memory_8_mb_of_output_and_60_s_for_its_checker() {
    let desk = kattis_desk();
    assert_has(
        &desk.write("a.sh", FLOOD).text(&["a.sh"]),
        &["1s, 2048MB, ", "wrote more than 8MB"],
    );
    desk.write("p/problem.yaml", "validation: custom")
        .write("p/output_validators/check.sh", OUT_OF_TIME);
    assert_runs_out_of(60, &desk, &["p", "--", "true"]);
}

#[test]
fn each_site_has_its_limit_on_a_sources_size() {
    for (desk, site, kilobytes) in [
        (desk_with_case(), "--site=boj", 512),
        (desk_with_case(), "--site=atcoder", 512),
        (desk_with_case(), "--site=codeforces", 64),
        (desk_with_case(), "--site=kattis", 128),
        (kattis_desk(), "--site=kattis", 128),
    ] {
        let is_refused = |size: usize| {
            let start = "echo ok #";
            desk.write("a.sh", start.to_owned() + &"x".repeat(size - start.len()));
            desk.verdict(&["a.sh", site]) == "CE"
        };
        assert!(!is_refused(kilobytes * KB), "{site}");
        assert!(is_refused(kilobytes * KB + 1), "{site}");
        assert_eq!(desk.verdict(&["a.sh", "--site=other"]), "AC");
    }
}

#[test]
fn java_gets_512_mb_of_stack_and_on_baekjoon_1024_to_1920_mb_of_heap() {
    let desk = Desk::with_case("", "-Xms1024m -Xmx1920m -Xss512m");
    desk.tool("javac", "true")
        .tool("java", "echo $(printf '%s\\n' \"$@\" | grep '^-X[ms]')")
        .write("Main.java", "class Main {}");
    assert_eq!(desk.verdict(&["Main.java"]), "AC");
}

#[test]
fn a_word_of_1024_bytes_is_no_number() {
    let desk = Desk::with_case("", "1");
    let verdict = |length: usize| {
        let one = format!("1.{}", "0".repeat(length - 2));
        desk.verdict(&["--tolerance=1e-6", "--", "echo", &one])
    };
    assert_eq!([verdict(1023), verdict(1024)], ["AC", "WA"]);
}

#[test]
fn a_tolerance_of_1_is_refused() {
    let desk = Desk::with_case("1", "1");
    assert_eq!(desk.noted(&["--tolerance=0.999", "--", "cat"]), "AC");
    desk.refused("large-tolerance", &["--tolerance=1", "--", "cat"]);
}

#[test]
fn a_stack_of_under_32_mb_gets_a_note_without_a_crash() {
    let desk = desk_with_case();
    let is_noted = |kilobytes: usize| {
        let line = format!("ulimit -s {kilobytes}; stars-judge p a.sh --json");
        stdout(&desk.shell(&line).success()).contains("small-stack")
    };
    assert!(!is_noted(32 * 1024));
    assert!(is_noted(32 * 1024 - 16));
}

#[test]
fn ten_warnings_are_shown() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::with_case("", "");
    let codes = |warnings: usize| {
        let lacks_return = |number| format!("int f{number}() {{ }}\n");
        let functions = String::from_iter((0..warnings).map(lacks_return));
        note_codes(desk.write("a.c", functions + "int main() {}"), &["a.c"])
    };
    let ten = ["compiler-warning"; 10];
    assert_eq!(codes(10), ten);
    assert_eq!(codes(11), [&ten[..], &["more-warnings"]].concat());
}

#[test]
fn a_failure_shows_ten_lines_of_the_dialogue() {
    let desk = desk_with_case();
    desk.write("p/problem.toml", "interactor = 'listen.sh'")
        .write("p/listen.sh", "cat >/dev/null; exit 1");
    let report = desk.text(&["--", "seq", "11"]);
    let shown = report
        .lines()
        .filter_map(|line| line.trim().strip_prefix("program | "));
    assert_eq!(Vec::from_iter(shown).join(" "), "2 3 4 5 6 7 8 9 10 11");
}

#[test]
fn the_outputs_of_five_inputs_without_answers_are_shown() {
    let desk = desk();
    for number in 1..=6 {
        desk.write(&format!("p/{number}.in"), format!("{number}"));
    }
    let report = desk.text(&["--", "sed", "s/^/printed /"]);
    let is_shown = |number: &u32| report.contains(&format!("printed {number}"));
    assert_eq!(Vec::from_iter((1..=6).filter(is_shown)), [1, 2, 3, 4, 5]);
}

#[test]
fn up_to_five_numbered_cases_are_taken_for_samples() {
    let desk = desk_with_case();
    let are_samples = |count: u32| {
        for number in 2..=count {
            desk.write(&format!("p/{number}.in"), "")
                .write(&format!("p/{number}.out"), "ok");
        }
        desk.text(&["a.sh"]).contains("Only samples were judged")
    };
    assert!(are_samples(5));
    assert!(!are_samples(6));
}

#[test]
fn a_subfolder_with_a_number_from_1000_on_is_another_problems() {
    for (folder, status) in [("999", 0), ("1000", 2)] {
        let desk = desk_with_case();
        desk.write("p/a.sh", "echo ok")
            .write(&format!("p/{folder}/1.in"), "")
            .write(&format!("p/{folder}/1.out"), "ok");
        desk.run(&["p/a.sh"]).code(status);
    }
}

#[test]
fn a_sources_own_folder_may_have_2000_files_that_are_no_cases() {
    let desk = desk_with_case();
    // The source is one of them.
    desk.write("p/a.sh", "echo ok");
    for number in 2..=2000 {
        desk.write(&format!("p/{number}.jpg"), "");
    }
    desk.run(&["p/a.sh"]).success();
    desk.write("p/2001.jpg", "")
        .run(&["p/a.sh"])
        .code(2)
        .stderr(contains("more than one problem's files"));
}

/// Fills the cache with old builds of these sizes, the newest first, and counts those that judging leaves.
fn old_builds_kept(sizes: &[usize]) -> usize {
    let desk = desk_with_case();
    let builds = "cache/stars-judge/builds";
    for (age, &size) in sizes.iter().enumerate() {
        let name = format!("{builds}/old-{age}");
        write_zeros(&desk, &name, size);
        desk.backdate(&name, 1000 + age as u64);
    }
    desk.judge(&["a.sh"]).success();
    let is_old = |name: &&String| name.starts_with("old-");
    desk.list(builds).iter().filter(is_old).count()
}

#[test]
fn the_cache_keeps_100_builds_or_1_gb() {
    // The new build is the hundredth, and is far smaller than 1 MB.
    assert_eq!(old_builds_kept(&[0; 100]), 99);
    assert_eq!(old_builds_kept(&[1023 * MB, MB]), 1);
}

#[test]
fn a_message_to_listen_may_have_16_mb() {
    let desk = Desk::empty();
    let listener = Listener::with(&desk, &["p"]);
    let status = |size: usize| listener.send("POST", HEADERS, &"x".repeat(size));
    // The first is read, and then refused as no JSON.
    assert_eq!([status(16 * MB), status(16 * MB + 1)], ["400", "413"]);
}
