//! An RE is traced to its line in the user's own file.

use crate::{Desk, assert_has, field, has};
use serde_json::json;

/// `source` fails with `error` on its one line that has the word HERE. Returns the report.
#[track_caller]
pub fn traced(desk: &Desk, file: &str, source: &str, flags: &[&str], error: &str) -> String {
    let (line, text) = (1..)
        .zip(source.lines())
        .find(|(_, text)| text.contains("HERE"))
        .unwrap();
    let args = [&[file], flags].concat();
    let report = desk.write(file, source).text(&args);
    assert_has(
        &report,
        &[
            "RE, ",
            error,
            &format!("\n{file}:{line}: error: "),
            &format!("\n  {line} | {:.74}", text.trim()),
        ],
    );
    assert!(
        !report.contains("builds/") && !report.contains("Sanitizer"),
        "{report}"
    );
    let case = desk.problem(&args)["cases"][0].take();
    assert_eq!(case["location"], json!({"file": file, "line": line}));
    report
}

fn desk() -> Desk {
    Desk::with_case("", "ok")
}

#[test]
fn python_names_the_innermost_line_that_is_the_users() {
    for (tool, flags) in [("python3", &[][..]), ("pypy3", &["--language=pypy"])] {
        if has(tool) {
            let desk = desk();
            let source = "import json, sys\nprint('mine', file=sys.stderr)\ndef f():\n    json.loads('?') # HERE\nf()";
            let report = traced(&desk, "내 풀이/a b.py", source, flags, "JSONDecodeError: ");
            assert_has(&report, &["| mine\n"]);
            assert_has(
                &desk.read(&field(&report, "stderr")),
                &["mine\nTraceback", "\"내 풀이/a b.py\", line 5"],
            );
        }
    }
}

/// Java takes many seconds to overflow its usual 512 MB of stack. The trace that it prints is the same with 8 MB.
const JAVA_WITH_SMALL_STACK: &str = r#"
for word; do
    shift
    case $word in -Xss*) word=-Xss8m; esac
    set -- "$@" "$word"
done
PATH=${PATH#*:} exec java "$@"
"#;

#[test]
fn java_passes_over_the_jdks_frames_and_takes_the_root_cause() {
    if has("javac") {
        let class = |body| format!("public class Main {{\n{body}\n}}");
        let main = "public static void main(String[] a) {\n";
        for (body, error) in [
            (
                format!("{main} new java.util.ArrayList<Main>().get(0); // HERE\n}}"),
                "IndexOutOfBoundsException: Index 0",
            ),
            (
                format!("{main} }}\nstatic int n = Integer.parseInt(\"x\"); // HERE"),
                "NumberFormatException",
            ),
            (
                format!(
                    "{main} {0}(); }}\nstatic void {0}() {{ {0}(); }} // HERE",
                    "f".repeat(60)
                ),
                "The stack overflowed",
            ),
        ] {
            let desk = desk();
            desk.tool("java", JAVA_WITH_SMALL_STACK);
            traced(
                &desk,
                "mine.java",
                &class(body),
                &["--memory=4GB", "--time=20s"],
                error,
            );
        }
    }
}

#[test]
fn javas_root_cause_is_the_last_of_several() {
    if has("javac") {
        let source = r#"public class Main {
            public static void main(String[] a) {
                Exception root = new ArithmeticException("the root"); // HERE
                Exception middle = new IllegalStateException("the middle", root);
                throw new RuntimeException("the outermost", middle);
            }
        }"#;
        traced(
            &desk(),
            "mine.java",
            source,
            &["--memory=4GB", "--time=20s"],
            "ArithmeticException: the root",
        );
    }
}

#[test]
fn kotlin_does_too() {
    if has("kotlinc-jvm") {
        let source = "fun main() {\n  \"x\".toInt() // HERE\n}";
        traced(&desk(), "mine.kt", source, &[], "NumberFormatException");
    }
}

#[test]
fn node_keeps_its_error_above_any_number_of_frames() {
    if has("node") {
        for (statement, error) in [
            ("[][0][0] = 1", "TypeError: Cannot set"),
            (
                "require('fs').readFileSync('input.txt')",
                "opens a file that is not there",
            ),
            ("throw 'my words'", "my words"),
        ] {
            traced(
                &desk(),
                "mine.js",
                &format!("let a;\n{statement}; // HERE"),
                &[],
                error,
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn go_and_rust_name_their_panics() {
    let rust = "fn main() {\n  let v = vec![1];\n  println!(\"{}\", v[v.len()]); // HERE\n}";
    traced(
        &desk(),
        "mine.rs",
        rust,
        &[],
        "the len is 1 but the index is 1",
    );
    if has("go") {
        let go = "package main\nimport \"strings\"\nfunc main() {\n  strings.Repeat(\"a\", -1) // HERE\n}";
        traced(&desk(), "mine.go", go, &[], "negative Repeat count");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_whole_of_standard_error_is_kept_although_a_checker_ran_since() {
    let desk = desk();
    desk.write(
        "check.rs",
        "fn main() { eprintln!(\"no\"); std::process::exit(1) }",
    );
    let report = desk.text(&["--checker=check.rs", "--", "sh", "-c", "seq 100000 >&2"]);
    let lines: String = (1..=100_000).map(|n| format!("{n}\n")).collect();
    assert!(desk.read(&field(&report, "stderr")) == lines);
    assert!(!desk.text(&["--", "true"]).contains("stderr"));
}
