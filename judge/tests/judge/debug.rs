//! Debug builds: asked for with `--debug`, or made unasked to explain a crash.

use crate::traces::traced;
use crate::{Desk, assert_has, field, has};
use predicates::prelude::*;
use predicates::str::contains;

fn desk() -> Desk {
    Desk::with_case("0\n", "ok")
}

/// A program in which `n` is 0, although the compiler cannot know that.
fn cpp(above: &str, body: &str) -> String {
    format!(
        "#include <cstdio>\n#include <vector>\n{above}\nint main() {{\n  int n; std::scanf(\"%d\", &n);\n  {body}\n}}"
    )
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_crash_in_cpp_is_traced_to_its_line_unasked() {
    if !has("g++") {
        return;
    }
    for (above, body, error) in [
        ("int *p;", "return p[n]; // HERE", "a null pointer"),
        (
            "int a[3];",
            "a[n + 900000000] = 1; // HERE",
            "an index is out of bounds (index 900000000",
        ),
        (
            "",
            "std::vector<int> v(n + 1); return v[2] | 1; // HERE",
            "an index is out of bounds",
        ),
        // On ARM, a division by zero gives 0, so the exit status has to make it an RE.
        ("", "return 1 + 7 / n; // HERE", "a division by zero"),
        (
            "int f(int n) { std::printf(\"%d\", n); } // HERE",
            "f(n);",
            "a missing return",
        ),
        (
            "",
            "std::vector<int>(2).at(n + 2); // HERE",
            "uncaught exception (std::out_of_range: vector",
        ),
        (
            "void f(int n) { volatile char a[400 << 20]; a[n] = 1; } // HERE",
            "f(n);",
            "The stack overflowed",
        ),
    ] {
        let report = traced(&desk(), "my a.cpp", &cpp(above, body), &[], error);
        assert!(
            report.find("  1  RE") < report.find("A debug build finds"),
            "{report}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_second_look_is_at_the_program_that_was_judged_and_changes_no_verdict() {
    if !has("gcc") {
        return;
    }
    let desk = desk();
    desk.write("p/2.in", "1")
        .write("p/2.out", "ok")
        .write("f.h", "int f(int n) {\n return 5 / (n - 1); }");
    let source = "#include <stdio.h>\n#include \"f.h\"\nint main() { int n;\n#ifndef ONLINE_JUDGE\nreturn 0;\n#endif\n\
                  scanf(\"%d\", &n); printf(\"%d\", f(n)); return n; }";
    let problem = desk.write("a.c", source).problem(&["a.c"]);
    assert_eq!(problem["verdict"], "WA");
    assert_eq!(
        problem["cases"][1]["location"],
        serde_json::json!({"file": "f.h", "line": 2})
    );
    assert_has(
        &desk.text(&["a.c"]),
        &["RE, runtime error on 2:\n  A debug build finds: a division by zero"],
    );

    let heisenbug =
        "#include <stdio.h>\nint main() {\n#ifdef __OPTIMIZE__\nreturn 3;\n#endif\nputs(\"ok\"); }";
    desk.write("a.c", heisenbug)
        .judge(&["a.c"])
        .code(1)
        .stdout(contains("2 RE").and(contains("finds nothing more")));
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_wa_gets_a_second_look_and_suggests_debug_which_both_find_the_overflow() {
    let rust = "fn main() {\n  let n = std::hint::black_box(i32::MAX);\n  println!(\"{}\", n + 1); // HERE\n}";
    let cpp = cpp("", "std::printf(\"%d\", (n + 100000) * 100000); // HERE");
    for (tool, file, source, error) in [
        ("rustc", "a.rs", rust, "attempt to add with overflow"),
        (
            "g++",
            "a.cpp",
            &cpp,
            "a signed integer overflow (100000 * 100000",
        ),
    ] {
        if has(tool) {
            let desk = desk();
            let plain = desk.write(file, source).text(&[file]);
            assert_has(
                &plain,
                &["WA, wrong answer", "A debug build finds", "// HERE"],
            );
            let suggestion = field(&plain, "try");
            desk.shell(&suggestion).code(1).stdout(contains(error));
            let report = traced(&desk, file, source, &["--debug"], error);
            assert_has(&field(&report, "rerun"), &["--debug"]);
            let sentence = contains(error)
                .and(contains("// HERE"))
                .and(contains("runtime error: 1").not());
            desk.command(&["run", file, "--debug"])
                .write_stdin("0")
                .assert()
                .code(1)
                .stderr(sentence.and(contains("#0").not()));
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn debug_is_local_relaxed_and_talkative_and_forgives_leaks() {
    if has("g++") {
        let body = "int unused; new int[9];\n#if defined LOCAL && !defined ONLINE_JUDGE\n\
                    std::fputs(\"thinking\", stderr); std::puts(\"ok\");\n#endif";
        let desk = desk();
        let report = desk
            .write("a.cpp", cpp("", body))
            .text(&["a.cpp", "--debug"]);
        assert_has(
            &report,
            &[
                "(C++, debug: 20s, 1536MB",
                "  1  AC",
                "| thinking",
                "\na.cpp:6: warning: unused variable",
            ],
        );
        let plain = desk.noted(&["a.cpp"]);
        assert_eq!(plain, "WA");
    }
    desk()
        .judge(&["--debug", "--", "cat"])
        .code(2)
        .stderr(contains("--debug needs a source file"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn without_sanitizers_it_says_so_and_still_checks_containers() {
    if crate::has_real_gcc() {
        let desk = desk();
        let refusal = "case \"$*\" in *-fsanitize*) echo 'ld: cannot find -lasan'; exit 1; esac";
        desk.tool(
            "g++",
            &format!("{refusal}\nPATH=${{PATH#*:}} exec g++ \"$@\""),
        );
        desk.write("a.cpp", cpp("", "std::vector<int> v(n); return v[2];"));
        for flags in [&["a.cpp"][..], &["a.cpp", "--debug"]] {
            assert_has(
                &desk.text(flags),
                &["RE", "has no sanitizers", "an index is out of bounds"],
            );
        }
    }
}

#[test]
fn three_warnings_are_notes_on_a_cached_build_too() {
    if has("gcc") {
        let source = "#include <stdio.h>\nint f() { }\nint *g() { int n; return &n; }\n\
                      int main() { int unused; if (0) printf(\"%d\", 1LL); puts(\"ok\"); }";
        let desk = desk();
        let first = desk.write("a.c", source).noted(&["a.c"]);
        let mut starts = Vec::from_iter(first.lines().map(|line| line.split(' ').next().unwrap()));
        // GCC and clang give their warnings in different orders.
        starts.sort();
        assert_eq!(starts, ["AC", "a.c:2:", "a.c:3:", "a.c:4:"], "{first}");
        assert_eq!(
            desk.write("b.c", source).noted(&["b.c"]),
            first.replace("a.c", "b.c")
        );
    }
}

#[test]
fn a_python_tle_suggests_pypy() {
    if has("python3") && has("pypy3") {
        let desk = desk();
        desk.write("p/problem.toml", "allowance = false\ntime = '1s'");
        desk.write(
            "a.py",
            "import sys\nwhile sys.implementation.name != 'pypy': pass\nprint('ok')",
        );
        desk.shell(&field(&desk.text(&["a.py"]), "try"))
            .success()
            .stdout(contains("PyPy"));
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_guarded_freopen_is_blamed_on_debug_and_not_on_the_student() {
    if has("gcc") {
        let source = "#include <stdio.h>\nint main() { int n = 1;\n#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"r\", stdin);\n#endif\n\
                      scanf(\"%d\", &n); if (!n) puts(\"ok\"); }";
        assert_has(
            &desk().write("a.c", source).text(&["a.c", "--debug"]),
            &["Line 4 opens a file", "since --debug"],
        );
    }
}
