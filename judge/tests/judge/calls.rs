//! The verb `trace`.

use crate::{Desk, assert_has, field, has, has_proc, stderr, stdout};
use std::fs;

/// The towers of Hanoi, with the second call's pegs in the wrong order.
const IN_PYTHON: &str = "def hanoi(n, a, b, c):
    if n == 0:
        return 0
    hanoi(n - 1, a, c, b)
    print(a, c)
    hanoi(n - 1, a, b, c)
    return n
hanoi(int(input()), 1, 2, 3)";

const IN_C: &str = r#"#include <stdio.h>
int hanoi(int n, int a, int b, int c) {
    if (n == 0) return 0;
    hanoi(n - 1, a, c, b);
    printf("%d %d\n", a, c);
    hanoi(n - 1, a, b, c);
    return n;
}
int main() { int n; scanf("%d", &n); hanoi(n, 1, 2, 3); }"#;

const IN_RUST: &str = r#"fn hanoi(n: u32, a: u8, b: u8, c: u8) -> u32 {
    if n == 0 { return 0; }
    hanoi(n - 1, a, c, b);
    println!("{a} {c}");
    hanoi(n - 1, a, b, c);
    n
}
fn main() { hanoi(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(), 1, 2, 3); }"#;

const TREE: &str = "hanoi(n=2, a=1, b=2, c=3) -> 2
  hanoi(n=1, a=1, b=3, c=2) -> 1
    hanoi(n=0, a=1, b=2, c=3) -> 0
    | 1 2
    hanoi(n=0, a=1, b=3, c=2) -> 0
  | 1 3
  hanoi(n=1, a=1, b=2, c=3) -> 1  <- printed the first wrong line
    hanoi(n=0, a=1, b=3, c=2) -> 0  (repeats an earlier call)
    | 1 3  <- the first wrong line
    hanoi(n=0, a=1, b=2, c=3) -> 0  (repeats an earlier call)
";

/// The smallest case passes, and the smallest that fails is not the first that does.
fn towers() -> Desk {
    let desk = Desk::with_case("3\n\n\n", "wrong\n");
    desk.write("p/one.in", "1\n").write("p/one.out", "1 3\n");
    desk.write("p/two.in", "2\n\n")
        .write("p/two.out", "1 2\n1 3\n2 3\n");
    desk
}

fn can_run_gdb() -> bool {
    cfg!(target_os = "linux") && has("gdb") && has_proc()
}

#[test]
fn each_language_gives_the_same_tree_of_the_smallest_failing_case() {
    for (tool, file, source) in [
        ("python3", "a.py", IN_PYTHON),
        ("gcc", "a.c", IN_C),
        ("g++", "a.cpp", IN_C),
        ("rustc", "a.rs", IN_RUST),
    ] {
        if has(tool) && (file == "a.py" || can_run_gdb()) {
            let desk = towers();
            desk.write(file, source);
            let command = field(&desk.text(&[file]), "calls");
            assert_eq!(
                stdout(&desk.typed(&command).code(1)),
                format!("{file} on two: WA\n\n{TREE}")
            );
        }
    }
}

#[test]
fn a_case_and_a_depth_can_be_chosen() {
    if has("python3") {
        let desk = towers();
        let traced =
            desk.write("a.py", IN_PYTHON)
                .run(&["trace", "p", "a.py", "--case=one", "--depth=1"]);
        assert_eq!(
            stdout(&traced.success()),
            "a.py on one: AC\n\nhanoi(n=1, a=1, b=2, c=3) -> 1\n  | 1 3\n\n--depth hides 2 deeper calls.\n"
        );
    }
}

#[test]
fn an_output_that_ends_too_soon_has_no_mark_and_says_why() {
    if has("python3") {
        let desk = Desk::with_case("", "1\n2\n");
        let tree = stdout(
            &desk
                .write("a.py", "def say(): print(1)\nsay()")
                .run(&["trace", "p", "a.py"])
                .code(1),
        );
        assert_has(&tree, &["say()\n  | 1\n", "the output ends too soon"]);
    }
}

#[test]
fn a_long_trace_is_folded_round_the_mark_and_long_values_are_shortened() {
    if has("python3") {
        let desk = Desk::with_case("", "1\n".repeat(1000));
        desk.write("a.py", "def say(n, all):\n    print(1 + (n == 700))\nfor n in range(1000): say(n, list(range(99)))");
        let tree = stdout(&desk.run(&["trace", "p", "a.py"]).code(1));
        assert_has(
            &tree,
            &[
                "say(n=700, all=[0, 1, 2, 3, 4, 5, ...])  <- printed the first wrong line",
                "lines folded",
                "has 2,000 lines",
            ],
        );
        assert!(tree.lines().count() <= 200, "{tree}");
    }
}

#[test]
fn an_endless_recursion_is_traced_until_it_crashes() {
    if has("python3") {
        let desk = Desk::with_case("", "1");
        desk.write(
            "a.py",
            "def down(n):\n    return 1 if n == 0 else down(n - 2)\nprint(down(5))",
        );
        let tree = stdout(&desk.typed(&field(&desk.text(&["a.py"]), "calls")).code(1));
        assert_has(
            &tree,
            &[
                "a.py on 1: RE",
                "\n      down(n=-1)\n",
                "<- the program crashed in this call",
            ],
        );
    }
}

#[test]
fn a_lambda_is_a_call_and_an_exit_is_no_error() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        desk.write(
            "a.py",
            "import sys\ndown = lambda n: down(n - 1) if n else sys.exit()\ndown(1)",
        );
        let tree = stdout(&desk.run(&["trace", "p", "a.py"]).success());
        assert_eq!(
            tree,
            "a.py on 1: AC\n\nlambda_at_line_2(n=1)\n  lambda_at_line_2(n=0)\n"
        );
    }
}

#[test]
fn a_result_of_rusts_that_gdb_would_misread_is_not_shown() {
    if can_run_gdb() {
        let source = "fn pair(n: i32) -> (i32, i32) {\n(n, 8)\n}\nfn find(n: i32) -> Option<i32> {\n\
                      if n == 0 { None } else { find(n - 1).or(Some(pair(n).0)) }\n}\nfn main() { find(1); println!(\"3\"); }";
        let desk = Desk::with_case("", "3");
        let tree = stdout(
            &desk
                .write("a.rs", source)
                .run(&["trace", "p", "a.rs"])
                .success(),
        );
        assert_has(
            &tree,
            &[
                "find(n=1) -> <not shown>\n  find(n=0) -> <not shown>\n  pair(n=1) -> <not shown>\n| 3\n",
            ],
        );
    }
}

#[test]
fn containers_are_shown_by_their_items() {
    let in_cpp = "#include <string>\n#include <vector>\nint count(std::vector<int> &all, std::string name) { return all.size(); }\n\
                  int main() { std::vector<int> all{4, 5}; count(all, \"ab\"); }";
    let in_rust = "fn count(all: &Vec<i32>, name: String) -> usize {\nall.len() + name.len() - 2\n}\nfn main() { count(&vec![4, 5], \"ab\".into()); }";
    for (tool, file, source, items) in [
        ("g++", "a.cpp", in_cpp, "{4, 5}"),
        ("rustc", "a.rs", in_rust, "[4, 5]"),
    ] {
        if has(tool) && can_run_gdb() {
            let desk = Desk::with_case("", "");
            let tree = stdout(
                &desk
                    .write(file, source)
                    .run(&["trace", "p", file])
                    .success(),
            );
            assert_has(&tree, &[&format!("count(all={items}, name=\"ab\") -> 2")]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_debugger_that_fails_is_an_error_and_no_empty_tree() {
    if has("gcc") {
        let desk = towers();
        desk.write("a.c", IN_C).tool(
            "gdb",
            ": > stars-judge.record; echo ptrace is denied >&2; exit 1",
        );
        assert_has(
            &stderr(&desk.run(&["trace", "p", "a.c"]).code(2)),
            &["the tracer failed", "ptrace is denied"],
        );
    }
}

#[test]
fn the_manual_shows_what_the_wrong_carpet_gives() {
    if has("python3") {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
        let desk = Desk::empty();
        let tree = stdout(
            &desk
                .run(&[
                    "trace",
                    &format!("{root}/cases/2447"),
                    &format!("{root}/examples/carpet.py"),
                    "--case=n9",
                ])
                .code(1),
        );
        let start = Vec::from_iter(tree.lines().skip(2).take(10)).join("\n");
        for page in ["algorithms.md", "algorithms.ko.md"] {
            assert_has(
                &fs::read_to_string(format!("{root}/docs/{page}")).unwrap(),
                &[&start, "<- the first wrong line"],
            );
        }
    }
}
