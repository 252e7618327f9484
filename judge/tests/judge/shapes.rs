//! `stress` and `generate` with a shape.

use crate::{Desk, assert_has, field, has, prints, stdout};
use predicates::str::contains;
use serde_json::Value;

const ARRAY: &str = "n=1..20000; a[n]=1..1e9";
const ROUNDS: &str = "t=1..1000; t times { n=1..50; a[n]=1..99 } sum(n)<=2000";

/// A C program whose `main` starts by reading `n`.
fn c_program(globals: &str, rest: &str) -> String {
    format!("#include <stdio.h>\n{globals}\nint main() {{ int n, x; scanf(\"%d\", &n);\n{rest} }}")
}

/// A Rust program that has all the input's `numbers`.
fn rust_program(body: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            {body}
        }}"
    )
}

fn desk(shape: &str, settings: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("p/problem.toml", format!("shape = '{shape}'\n{settings}"));
    desk
}

impl Desk {
    fn stress(&self, args: &[&str], status: i32) -> String {
        stdout(&self.run(&[&["stress", "p"], args].concat()).code(status))
    }

    /// The files that `stress` has saved.
    fn saved(&self) -> Vec<String> {
        let mut files = self.list("p");
        files.retain(|name| name.starts_with("stress") && !name.ends_with(".checks"));
        files
    }

    /// Checks that the search finds the bug that `source` has with `bug`, that the report's rerun line fails too, and
    /// that nothing is found once `cure` replaces it. Returns the report and the saved input, unless that is gzipped.
    fn find_and_mend(&self, file: &str, source: &str, [bug, cure]: [&str; 2]) -> (String, String) {
        assert!(source.contains(bug));
        let report = self.write(file, source).stress(&[file], 1);
        assert_has(
            &report,
            &["may break a promise that the shape does not state"],
        );
        let rerun = field(&report, "rerun");
        self.run(&Vec::from_iter(rerun.split(' ').skip(1))).code(1);
        let input = field(&report, "input  ");
        let input = if input.ends_with(".gz") {
            String::new()
        } else {
            self.read(&input)
        };
        assert_eq!(self.saved().len(), 2);

        let passed = self
            .write(file, source.replace(bug, cure))
            .stress(&[file], 0);
        assert_has(&passed, &["no failure in"]);
        (report, input)
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_overflow_ends_with_three_numbers() {
    if has("gcc") {
        let desk = desk(ARRAY, "");
        let source = c_program(
            "int sum;",
            "while (n--) scanf(\"%d\", &x), sum += x; printf(\"%lld\", (long long) sum);",
        );
        let (report, input) = desk.find_and_mend("a.c", &source, ["int sum", "long long sum"]);
        assert_has(
            &report,
            &["signed integer overflow", "a.c:4", "in a debug build too"],
        );
        assert!(input.starts_with("3\n"), "{input}");
        assert!(desk.saved()[0].ends_with(".any"));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_overflow_in_rust_is_found_in_its_debug_build() {
    let source = rust_program("println!(\"{}\", numbers[0] as i32 * numbers[1] as i32);");
    let (report, input) = desk("a,b=1..1e5", "").find_and_mend("a.rs", &source, ["i32", "i64"]);
    assert_has(&report, &["overflow", "in a debug build too"]);
    let product: i64 = input
        .split_whitespace()
        .map(|word| word.parse::<i64>().unwrap())
        .product();
    assert!((1 << 31..(1 << 31) + 100_000).contains(&product), "{input}");
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_array_that_is_one_too_small_fails_at_the_greatest_size() {
    if has("gcc") {
        let source = c_program(
            "int a[1000];",
            "for (int i = 1; i <= n; i++) scanf(\"%d\", &a[i]); printf(\"%d\", a[n]);",
        );
        let desk = desk("n=1..1000; a[n]=1..1e9", "");
        let (report, input) = desk.find_and_mend("a.c", &source, ["[1000]", "[1001]"]);
        assert_has(&report, &["out of bounds"]);
        assert_eq!(input, format!("1000\n{}\n", ["1"; 1000].join(" ")));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_quadratic_loop_is_a_tle() {
    let source = rust_program(
        "let mut sum = 0;
        for _ in 0..numbers[0] { for j in 0..numbers[0] { sum = std::hint::black_box(sum ^ j); } }
        println!(\"{sum}\");",
    );
    let desk = desk("n=1..1e6", "time = '0.5s'");
    let (report, _) = desk.find_and_mend("a.rs", &source, ["j in 0..numbers[0]", "j in 0..1"]);
    assert_has(&report, &["TLE, time limit exceeded on stress-"]);
}

/// A program that uses as many seconds of CPU time as `seconds` says for `n`, however fast the machine is.
/// It works between looks at the clock: under Wine each look waits for a server, which could use up the wall limit.
fn spending(seconds: &str) -> String {
    format!(
        "import time\nn = int(input())\nend = time.process_time() + {seconds}\nwhile time.process_time() < end: sum(range(50000))"
    )
}

#[test]
fn a_tle_shows_its_growth_only_if_the_times_fit() {
    if has("python3") {
        let desk = desk("n=1..200000", "time = '1s'\nallowance = false");
        let report = desk
            .write("a.py", spending("n * n / 1e9"))
            .stress(&["a.py"], 1);
        assert_has(
            &report,
            &[" s  ########", "grows as n²; about ", "0 s at n = 200,000"],
        );

        let report = desk
            .write("a.py", spending("99 * (n > 5000)"))
            .stress(&["a.py", "--time=0.4s"], 1);
        assert!(
            report.contains("TLE") && !report.contains("grows as") && !report.contains("###"),
            "{report}"
        );
    }
}

#[test]
fn less_than_twice_the_limit_leaves_the_search_incomplete() {
    if has("python3") {
        let desk = desk("n=1..2", "time = '2s'\nallowance = false");
        let run = desk
            .write("a.py", spending("2.1 * (n - 1)"))
            .run(&["stress", "p", "a.py"])
            .code(2);
        assert_has(
            &crate::stderr(&run),
            &["an input with n = 2 took ", "over the limit of 2 s"],
        );
        assert!(desk.saved().is_empty());
    }
}

#[test]
fn deep_recursion_fails_on_a_path() {
    if has("python3") {
        let source = "import sys\nsys.setrecursionlimit(50)\nn = int(input())\nnear = [[] for _ in range(n + 1)]\n\
            for a, b in (map(int, line.split()) for line in sys.stdin): near[a] += [b]; near[b] += [a]\n\
            def visit(v, parent):\n for u in near[v]:\n  if u != parent: visit(u, v)\nvisit(1, 0)";
        let desk = desk("n=1..200; n-1 times tree(1..n)", "");
        let (report, input) = desk.find_and_mend("a.py", source, ["(50)", "(999)"]);
        assert_has(&report, &["RecursionError"]);
        assert!(
            input.contains("\n1 2\n2 3\n3 4\n") && input.lines().count() < 110,
            "{input}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_single_element_is_tried_first() {
    let source = rust_program("println!(\"{}\", numbers[1] + numbers[2]);");
    let (report, input) = desk(ARRAY, "").find_and_mend("a.rs", &source, ["[2]", "[1]"]);
    assert_has(
        &report,
        &["Seed 1, with n = 1, fails", "index out of bounds"],
    );
    assert_eq!(input, "1\n1\n");
}

#[test]
#[cfg_attr(windows, ignore)]
fn ties_are_found_with_a_reference() {
    let last_maximum =
        rust_program("println!(\"{:?}\", (1..numbers.len()).max_by_key(|&i| numbers[i]));");
    let cure = [").max", ").rev().max"];
    let desk = desk(ARRAY, "");
    desk.write("p/brute.rs", last_maximum.replace(cure[0], cure[1]));
    let (report, input) = desk.find_and_mend("a.rs", &last_maximum, cure);
    assert_has(
        &report,
        &["WA, wrong answer", "The input is:\n  | 2\n  | 1 1\n"],
    );
    assert_eq!(input, "2\n1 1\n");
    assert_eq!(desk.read(&format!("p/{}", desk.saved()[1])), "Some(1)\n");
}

#[test]
#[cfg_attr(windows, ignore)]
fn state_that_is_not_reset_needs_two_rounds() {
    let source = rust_program(
        "let (mut at, mut best) = (1, 0);
        while at < numbers.len() {
            // reset
            let end = at + 1 + numbers[at] as usize;
            best = best.max(*numbers[at + 1..end].iter().max().unwrap());
            println!(\"{best}\");
            at = end;
        }",
    );
    let cure = ["// reset", "best = 0;"];
    let desk = desk(ROUNDS, "");
    desk.write("p/brute.rs", source.replace(cure[0], cure[1]));
    assert_eq!(
        desk.find_and_mend("a.rs", &source, cure).1,
        "2\n1\n2\n1\n1\n"
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_wrong_answer_shows_its_own_round() {
    let desk = desk(ROUNDS, "");
    let round = |number| {
        if number == 700 {
            "2\n98 99\n"
        } else {
            "1\n5\n"
        }
    };
    let answer = |number| if number == 700 { "99\n" } else { "5\n" };
    desk.write(
        "p/1.in",
        format!("1000\n{}", String::from_iter((1..=1000).map(round))),
    )
    .write("p/1.out", String::from_iter((1..=1000).map(answer)))
    .write("a.rs", prints(&"5\n".repeat(1000)));
    let report = desk.text(&["a.rs"]);
    assert_has(
        &report,
        &["The input of round 700 of 1,000, from line 1,400, is:\n  | 2\n  | 98 99\n\n"],
    );
    assert!(!report.contains("The input starts"), "{report}");

    desk.write("p/1.out", String::from_iter((1..=999).map(answer)));
    assert_has(
        &desk.text(&["a.rs"]),
        &["The input starts with:\n  | 1000\n"],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_search_that_finds_nothing_says_what_it_tried() {
    let desk = desk("n={3,9,27,81,243,729,2187}", "time = '9s'");
    let report = desk.write("a.rs", prints("ok")).stress(&["a.rs"], 0);
    let last = Vec::from_iter(report.lines().rev().take(2)).join("\n");
    assert_has(
        &last,
        &[
            "7 inputs up to n = 2,187; slowest 0.",
            " s of 9 s;",
            "  answers were not checked: add brute.py",
        ],
    );

    desk.write("p/brute.rs", prints("ok"));
    let json: Value =
        serde_json::from_str(&desk.stress(&["a.rs", "--json", "--max-size=99"], 0)).unwrap();
    let problem = &json["problems"][0];
    assert_eq!(
        (&problem["verdict"], &problem["cases"]),
        (&"AC".into(), &Value::Array(Vec::new()))
    );
    assert_eq!(problem["diagnostics"][0]["code"], "searched");
    assert_has(
        &problem["notes"][0].to_string(),
        &["4 inputs up to n = 81;", "answers were checked\""],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_reference_that_cannot_do_large_inputs_checks_the_small_ones() {
    let hang = "loop { std::thread::park() }";
    for (trouble, why) in [(hang, "was too slow"), ("panic!()", "crashed")] {
        let desk = desk("n={1,10,100,1000}", "");
        let reference = rust_program(&format!(
            "if numbers[0] > 10 {{ {trouble} }} println!(\"ok\");"
        ));
        desk.write("a.rs", prints("ok"))
            .write("p/brute.rs", reference);
        let only = format!(
            "answers were checked only on 2 inputs up to n = 10, since the reference then {why}"
        );
        assert_has(
            &desk.stress(&["a.rs"], 0),
            &["4 inputs up to n = 1,000", &only],
        );
    }
    let desk = desk("n=1..9", "");
    desk.write("a.rs", prints("ok"))
        .write("p/brute.rs", "fn main() { panic!() }");
    desk.run(&["stress", "p", "a.rs"]).code(2).stderr(contains(
        "the reference failed on seed 1, whose input is \"1\\n\"",
    ));
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_generator_needs_no_reference() {
    let desk = Desk::empty();
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(2).unwrap()); }";
    desk.write("p/gen.rs", generator)
        .write("a.rs", rust_program("assert!(numbers[0] < 40);"));
    let passed = desk.stress(&["a.rs", "--max-size=30", "--runs=30"], 0);
    assert_has(
        &passed,
        &["30 inputs up to size = 30;", "answers were not checked"],
    );
    assert_has(
        &desk.stress(&["a.rs", "--runs=100", "--seed=101"], 1),
        &["Seed 140, size 40 fails"],
    );
    assert_eq!(desk.saved(), ["stress-140.any", "stress-140.in"]);
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_interactive_problem_needs_only_its_interactor() {
    let desk = desk("n=1..1000", "interactor = 'ask.rs'");
    let interactor = "fn main() {
        let secret = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        print!(\"{secret}\");
        let reply = std::io::stdin().lines().next().unwrap().unwrap();
        std::process::exit((reply != secret.trim()) as i32);
    }";
    let solution = "fn main() {
        let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!(\"{}\", n.min(99));
    }";
    desk.write("p/ask.rs", interactor).write("a.rs", solution);
    assert_has(
        &desk.stress(&["a.rs"], 1),
        &["WA, wrong answer", "interactor | 100"],
    );
    let [saved] = &desk.saved()[..] else {
        panic!("{:?}", desk.saved())
    };
    assert_eq!(desk.read(&format!("p/{saved}")), "100\n");
    desk.write("a.rs", solution.replace("99", "1000"));
    assert_has(&desk.stress(&["a.rs"], 0), &["answers were checked"]);
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_judging_options_apply_or_are_refused() {
    let desk = desk("n=1..3", "");
    desk.write("p/brute.rs", prints("1.0"))
        .write("a.txt", prints("1.0001"))
        .write("check.rs", "fn main() { std::process::exit(1) }");
    let with = |flags: &[&str], status| {
        desk.stress(&[&["a.txt", "--language=rust"], flags].concat(), status)
    };
    assert_has(
        &with(&["--tolerance=1e-3", "--time=7s"], 0),
        &["tokens within", "s of 7 s"],
    );
    assert_has(
        &with(&["--tolerance=1e-3", "--debug"], 0),
        &["(Rust, debug: "],
    );
    let rerun = field(&with(&["--checker=check.rs"], 1), "rerun");
    assert_has(&rerun, &["--checker check.rs", "--language rust"]);
    let json: Value = serde_json::from_str(&with(&["--json"], 1)).unwrap();
    assert_eq!(json["problems"][0]["cases"][0]["name"], "stress-1");
    assert_eq!(json["problems"][0]["verdict"], "WA");
    for flag in ["--watch", "--case=1"] {
        desk.run(&["stress", "p", "a.txt", flag])
            .code(2)
            .stderr(contains("unexpected argument"));
    }
}

#[test]
fn a_wrong_shape_stops_before_the_search() {
    let desk = Desk::with_case("3\n1 2 30\n", "33");
    desk.write("a.rs", "fn main() { panic!() }");
    for (shape, error) in [
        (
            "n=1..9; a[n]=1..9",
            "1.in:2: this input does not fit the shape",
        ),
        (
            "n=1..9; a[n]=1..9",
            "expected value 3 of 3 in a, an integer in 1..9, but found \"30\"",
        ),
        (
            "n=1..9; a[m]=1..99",
            "  n=1..9; a[m]=1..99\n            ^\n",
        ),
        ("n=1..1e12; a[n]=1..99", "over 512MB"),
    ] {
        desk.run(&["stress", "p", "a.rs", "--shape", shape])
            .code(2)
            .stderr(contains(error));
    }
    desk.write("p/problem.toml", "time = '1s'\nshape = 'n=1..'");
    desk.judge(&["a.rs"])
        .code(2)
        .stderr(contains("problem.toml:2: in the shape: expected a number"));
    assert!(desk.saved().is_empty());
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_shrinking_keeps_the_failure() {
    let desk = desk("n=1..1000", "");
    // Every run after the first failure waits for the signal.
    let source = rust_program(&format!(
        "if std::path::Path::new({marker:?}).exists() {{ std::thread::sleep(std::time::Duration::from_secs(99)); }}
        if numbers[0] > 500 {{ std::fs::write({marker:?}, \"\").unwrap(); panic!() }}",
        marker = desk.path("failed")
    ));
    desk.write("a.rs", source);
    let mut judge = desk.start(crate::JUDGE);
    judge.args(["stress", "p", "a.rs", "--time=60s", "--jobs=1"]);
    let judge = judge.stderr(std::process::Stdio::piped()).spawn().unwrap();
    crate::eventually("the failure to be saved", || desk.saved().len() == 2);
    crate::send(libc::SIGINT, &judge);
    let ended = judge.wait_with_output().unwrap();
    assert!(!ended.status.success());
    assert_has(
        &String::from_utf8_lossy(&ended.stderr),
        &["so far is saved as p/stress-"],
    );
    let input = desk.read(&format!("p/{}", desk.saved()[1]));
    assert!(input.trim().parse::<u32>().unwrap() > 500, "{input}");
}

#[test]
fn generate_prints_one_input() {
    let desk = desk("n=1..100; a[n]=7..7", "");
    let generate = |args: &[&str]| stdout(&desk.run(&[&["generate"], args].concat()).success());
    assert_eq!(
        generate(&["p", "--size=max"]),
        format!("100\n{}\n", ["7"; 100].join(" "))
    );
    assert!(generate(&["p", "--size=medium"]).starts_with("40\n"));
    assert!(generate(&["p"]).len() < 20);
    let with_seed = |seed| generate(&["--shape", "a[9]=1..1e9", "--seed", seed]);
    assert_eq!(with_seed("5"), with_seed("5"));
    assert_ne!(with_seed("5"), with_seed("6"));
    desk.run(&["generate", "tmp"])
        .code(2)
        .stderr(contains("there is no shape"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_ac_on_samples_alone_suggests_a_search() {
    let desk = Desk::with_case("1", "ok");
    let hint = "Only samples were judged. To look further: stars-judge stress p a.rs";
    desk.write("a.rs", prints("ok")).write("b.rs", prints("no"));
    assert_has(
        &desk.text(&["a.rs"]),
        &["To look further:\n  stars-judge stress p a.rs --shape SHAPE\n"],
    );
    desk.write("p/problem.toml", "shape = 'n=1..9'");
    assert_has(&desk.text(&["a.rs"]), &[&format!("{hint}\n")]);
    assert!(!desk.text(&["b.rs"]).contains("stress"));
    desk.write("p/edge.in", "9").write("p/edge.out", "ok");
    assert!(!desk.text(&["a.rs"]).contains("stress"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_solution_that_fails_its_sample_never_passes_a_search() {
    let desk = Desk::with_case("1", "ok");
    let report = desk
        .write("a.rs", prints("no"))
        .stress(&["a.rs", "--shape=n=1..3"], 1);
    assert_has(
        &report,
        &[
            "one of the problem's own cases does",
            "WA, wrong answer on 1",
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_disputed_case_never_takes_the_place_of_the_failure() {
    let desk = Desk::with_case("3", "no");
    let solution = rust_program("println!(\"{}\", if numbers[0] < 3 { \"ok\" } else { \"no\" });");
    desk.write("a.rs", solution)
        .write("p/brute.rs", prints("ok"));
    assert_has(
        &desk.stress(&["a.rs", "--shape=n={1,3,999}", "--runs=2"], 1),
        &["WA, wrong answer on stress-2"],
    );
    assert_eq!(desk.read("p/stress-2.in"), "999\n");
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_sample_is_tried_in_the_debug_build() {
    let desk = Desk::with_case("123456", "ok");
    let solution = rust_program(
        "let lucky = (numbers[0] == 123456) as u8 + 255; println!(\"ok{}\", \"\".repeat(lucky.into()));",
    );
    let report = desk
        .write("a.rs", solution)
        .stress(&["a.rs", "--shape=n=1..1e9"], 1);
    assert_has(
        &report,
        &[
            "Case 1 fails in a debug build",
            "already saved as p/1.in",
            "a.rs --case 1",
        ],
    );
}
