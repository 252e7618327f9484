//! A cause is named when there is evidence for it, and only then.

use crate::{Desk, assert_has, has};

fn sum() -> Desk {
    Desk::with_case("1 2\n", "3\n")
}

#[test]
fn a_file_in_place_of_a_stream_is_named_with_its_line() {
    if has("gcc") {
        let report = |opening: &str, answer: &str| {
            let source = format!(
                "#include <stdio.h>\nint main() {{ int a = 0, b = 0;\n{opening}\nscanf(\"%d %d\", &a, &b); printf(\"%d\", {answer}); }}"
            );
            sum().write("a.c", source).text(&["a.c"])
        };
        let (read, write) = (
            r#"freopen("in.txt", "r", stdin);"#,
            r#"freopen("o", "w", stdout);"#,
        );
        assert_has(&report(read, "a + b"), &["WA", "Line 3 calls freopen"]);
        assert_has(&report(write, "a + b"), &["WA", "Line 3 calls freopen"]);
        for harmless in [
            format!("#ifndef ONLINE_JUDGE\n{read}\n#endif"),
            format!(r#"if (fopen("in.txt", "r")) {read}"#),
        ] {
            let report = report(&harmless, "a - b");
            assert!(
                report.contains("WA") && !report.contains("calls"),
                "{report}"
            );
        }
    }
}

#[test]
fn a_picture_whose_expected_file_was_trimmed_says_so() {
    let padded = "  *  \n * * \n*****\n";
    for (expected, output, is_trimmed) in [
        ("  *\n * *\n*****\n", padded, true),
        // The expected file has padding of its own, or another cell.
        ("  *\n * * \n*****\n", padded, false),
        ("  *\n * *\n** **\n", padded, false),
        // These outputs are no padded pictures.
        ("1\n22\n", "1  \n22  \n", false),
        ("1\n2\n", "1  \n2  \n", false),
    ] {
        let report = Desk::with_case(output, expected).text(&["--", "cat"]);
        let said = ["editor may have trimmed", "padding is too long"].map(|s| report.contains(s));
        assert_eq!(said, [is_trimmed, !is_trimmed], "{report}");
    }
}

#[test]
fn void_main_is_named() {
    if has("gcc") {
        let source = "#include <stdio.h>\nvoid main() { printf(\"%d\\n\", 3); }";
        assert_has(
            &sum().write("a.c", source).text(&["a.c"]),
            &["RE", "Line 2 has void main"],
        );
    }
}

#[test]
fn a_prompt_is_named_if_it_was_printed() {
    if has("python3") {
        let report = |source| sum().write("a.py", source).text(&["a.py"]);
        assert_has(
            &report("\ninput('두 수: ')\nprint(3)"),
            &["input(...) on line 2"],
        );
        assert!(!report("if False: input('두 수: ')\ninput('')\nprint(4)").contains("prompt"));
        assert_has(
            &report("open('input.txt')"),
            &["opens a file that is not there"],
        );
    }
}

#[test]
fn a_leniency_is_suggested_only_if_it_would_pass() {
    for (expected, actual, suggestion) in [
        ("1 0.3333333", "1 0.33333333333", Some("--tolerance 1e-6")),
        ("0.50", "0.5", Some("--tolerance 1e-9")),
        ("YES\nNO", "Yes\nNo", Some("--ignore-case")),
        ("0.3333333 5", "0.33333333333 6", None),
        ("1000000000", "1000000001", None),
        ("YES\nNO", "Yes\nYes", None),
    ] {
        let report = Desk::with_case(actual, expected).text(&["--", "cat"]);
        let report = crate::unwrapped(&report);
        let given = report
            .split("give ")
            .nth(1)
            .map(|rest| rest.split([';', '.']).next().unwrap());
        assert_eq!(given, suggestion, "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_is_told_from_a_growing_heap() {
    if !crate::has_proc() {
        return;
    }
    let report = |body: &str| {
        let source = format!(
            "use std::hint::black_box;\nfn f(n: u64) -> u64 {{ {body} }}\nfn main() {{ f(0); }}"
        );
        sum().write("a.rs", source).text(&["a.rs", "--memory=64MB"])
    };
    let slowly = "if n % 999 == 0 { std::thread::sleep(std::time::Duration::from_millis(1)) }";
    let deep = report(&format!(
        "{slowly} let a = black_box([n; 64]); black_box(f(n + 1)) + black_box(&a)[0]"
    ));
    assert_has(&deep, &["MLE", "The stack overflowed"]);
    let wide = report("black_box(vec![1u8; 200 << 20]); n");
    assert!(wide.contains("MLE") && !wide.contains("stack"), "{wide}");
}

#[test]
fn a_failure_shows_a_short_input_whole_and_the_start_of_a_long_one() {
    let report = |input: &str| Desk::with_case(input, "ok").text(&["--", "true"]);
    assert_has(
        &report("2\n\x1b 4\n"),
        &["The input is:\n  | 2\n  | \\x1b 4\n\n"],
    );
    let lines: String = (1..=9).map(|n| format!("{n}\n")).collect();
    assert_has(
        &report(&lines),
        &["The input starts with:\n  | 1\n", "  | 8\n\n"],
    );
    assert_has(
        &report(&"7".repeat(5000)),
        &[&format!("starts with:\n  | {}...\n", "7".repeat(73))],
    );
}

#[test]
fn everyday_python_mistakes_get_their_own_advice() {
    if has("python3") {
        let report = |source| sum().write("a.py", source).text(&["a.py"]);
        assert_has(&report("print(6 / 2)"), &["the output has a decimal point"]);
        assert!(!report("print(30)").contains("goes on"));
        assert_has(&report("f = lambda: f()\nf()"), &["sys.setrecursionlimit"]);
        let threaded = report("import threading\nthreading.Thread(target=lambda: 1 // 0).start()");
        assert_has(
            &threaded,
            &[
                "WA",
                "an error: ZeroDivisionError",
                "\na.py:2: error: ZeroDivisionError",
            ],
        );
        assert_eq!(
            sum()
                .write("p/7.txt", "print(3)")
                .noted(&["p/7.txt", "--language=py"]),
            "AC"
        );
    }
}

#[test]
fn with_a_tolerance_given_the_advice_is_to_print_more_digits() {
    let desk = Desk::with_case("1.66667", "1.666666666667");
    let report = desk.text(&["--tolerance=1e-6", "--", "cat"]);
    assert_has(&report, &["not within 1e-6. Print more digits"]);
    assert!(!report.contains("give --tolerance"), "{report}");
}

#[test]
fn a_long_output_is_no_risk_of_ole_if_its_numbers_agree() {
    assert_eq!(
        Desk::with_case("4.000000", "4.0").noted(&["--", "cat"]),
        "WA"
    );
    assert_has(
        &Desk::with_case("5.000000", "4.0").noted(&["--", "cat"]),
        &["may say OLE"],
    );
}

#[test]
fn a_program_that_uses_files_is_told_of_the_keys_for_them() {
    if has("python3") {
        for source in [
            "open('add.in')",
            "import sys\nsys.stdout = open('add.out', 'w')",
        ] {
            let report = sum().write("a.py", source).text(&["a.py"]);
            assert_has(&report, &["set input-file and output-file in problem.toml"]);
        }
    }
}

#[test]
#[cfg(unix)]
fn c_that_sleeps_past_its_limit_is_told_to_try_a_debug_build() {
    if has("gcc") {
        let source = "#include <unistd.h>\nint main() { pause(); }";
        let report = sum().write("a.c", source).text(&["a.c", "--time=0.1s"]);
        assert_has(&crate::field(&report, "try"), &["--debug"]);
    }
}

#[test]
fn a_class_gets_the_hint_about_a_tolerance_once() {
    if has("python3") {
        let desk = Desk::with_case("", "0.3333333333");
        desk.write("a.py", "print(1 / 3)")
            .write("b.py", "print(3 ** -1)")
            .write("c.py", "print(7)");
        let report = desk.text(&["a.py", "b.py", "c.py"]);
        assert_has(
            &report,
            &["hint on a.py, b.py: The numbers agree within 1e-9"],
        );
        assert_eq!(report.matches("give --tolerance").count(), 1);
    }
}
