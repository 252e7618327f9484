//! The second look at a TLE or an MLE: its line, and its cause.

use crate::{Desk, assert_has, has, has_proc, unwrapped};

/// Judges `source` within 1 s and 64 MB on an input that is not tiny, and returns its verdict, its line and the report.
fn profiled(file: &str, source: &str) -> (String, Option<u64>, String) {
    let desk = Desk::with_case("1 ".repeat(200), "ok");
    desk.write(
        "p/problem.toml",
        "time = '1s'\nmemory = '64MB'\nallowance = false",
    )
    .write(file, source);
    // A PyPy that is broken is not suggested, and takes no time.
    desk.tool("pypy3", "exit 1");
    let case = &desk.problem(&[file])["cases"][0];
    let report = unwrapped(&desk.text(&[file]));
    (
        case["verdict"].as_str().unwrap().into(),
        case["location"]["line"].as_u64(),
        report,
    )
}

#[test]
#[cfg_attr(windows, ignore)]
fn time_in_a_library_counts_for_the_line_that_called_it() {
    for (tool, file, source) in [
        (
            "python3",
            "a.py",
            "queue = list(range(300000))\nwhile queue:\n    queue.insert(0, queue.pop(0))",
        ),
        (
            "gcc",
            "a.c",
            "#include <string.h>\nchar text[1 << 22]; volatile long sum; int main() { memset(text, 'a', sizeof text - 1); for (volatile int i = 0;; i ^= 1)\nsum += strlen(text + i);\n}",
        ),
        (
            "javac",
            "Main.java",
            "public class Main { public static void main(String[] args) { int[] all = new int[1 << 20];\nwhile (true)\njava.util.Arrays.sort(all);\n} }",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() { let mut all = vec![1; 1 << 20];\nloop { all.push(2);\nstd::hint::black_box(all.remove(0));\n} }",
        ),
    ] {
        if has(tool) && has_proc() {
            let (verdict, line, report) = profiled(file, source);
            assert_eq!((verdict.as_str(), line), ("TLE", Some(3)), "{report}");
            assert_has(
                &report,
                &[&format!("\n{file}:3: error: "), "% of the time went here"],
            );
            assert!(
                !report.contains("PyPy")
                    && !report.contains("endless")
                    && !report.contains("recursion"),
                "{report}"
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn an_mle_shows_where_the_memory_grew() {
    for (tool, file, source) in [
        (
            "python3",
            "a.py",
            "rows = []\nwhile True:\n    rows.append([len(rows) + i for i in range(999)])",
        ),
        (
            "gcc",
            "a.c",
            "#include <stdlib.h>\nint main() { for (;;) {\nvolatile char *block = malloc(999); for (int i = 0; i < 999; i++) block[i] = 1;\n} }",
        ),
    ] {
        if has(tool) && has_proc() {
            let (verdict, line, report) = profiled(file, source);
            assert_eq!((verdict.as_str(), line), ("MLE", Some(3)), "{report}");
            assert_has(&report, &["% of the memory was taken here"]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_recursion_is_only_blamed_for_what_the_run_shows() {
    let fib = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(90)";
    let ways = "long ways(int n) {\n return n < 3 ? 1 : ways(n - 1) + ways(n - 2) + ways(n - 3); }\nvolatile int n = 90; int main() { return ways(n); }";
    for (tool, file, source, cause) in [
        (
            "python3",
            "a.py",
            fib,
            "fib is called again and again with the same arguments",
        ),
        ("gcc", "a.c", ways, "The recursion of ways made "),
    ] {
        if has(tool) && has_proc() {
            let (_, _, report) = profiled(file, source);
            assert_has(
                &report,
                &[cause, &format!("calls     stars-judge trace p {file}")],
            );
        }
    }
}

#[test]
fn a_tle_on_a_tiny_input_is_called_an_endless_loop() {
    if has("python3") {
        let desk = Desk::with_case("5\n", "0");
        desk.write("p/problem.toml", "time = '1s'\nallowance = false")
            .write("a.py", "n = int(input())\nwhile n: n = (n + 1) // 2");
        let report = unwrapped(&desk.text(&["a.py"]));
        assert_has(
            &report,
            &[
                "The input has only 2 bytes, so suspect an endless loop",
                "a.py:2: error",
            ],
        );
        assert!(!report.contains("PyPy"), "{report}");
    }
}
