//! Sources in each language, as people save them.

use crate::{Desk, assert_has, field, has, problem_of, utf16};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

const ODD_NAME: &str = "내 풀이 (1).v2\u{a0}$(x) '&;#";

fn desk() -> Desk {
    Desk::with_case("", "별\n")
}

/// `source` prints 별. It must pass in every encoding, and be a CE once a web page's space is in it.
fn works(extension: &str, source: &str, rules: &str) {
    let (desk, file) = (desk(), format!("{ODD_NAME}/{ODD_NAME}.{extension}"));
    let crlf = source.replace('\n', "\r\n");
    for saved in [
        encoding_rs::EUC_KR.encode(&crlf).0.into(),
        format!("\u{feff}{crlf}").into(),
        utf16(source, u16::to_le_bytes),
    ] {
        desk.write(&file, saved)
            .judge(&[&file])
            .success()
            .stdout(contains(rules));
    }
    desk.write(&file, format!("{source}\n)"))
        .judge(&[&file])
        .code(1)
        .stdout(contains("CE, compile error"));
    if source.contains("\n  ") {
        desk.write(&file, source.replace("\n  ", "\n\u{a0}\u{a0}"));
        desk.judge(&[&file])
            .code(1)
            .stdout(contains("has a no-break space"));
    }
    assert_eq!(desk.temporary_files(), 0);
}

#[test]
#[cfg_attr(windows, ignore)]
fn rust_works() {
    works(
        "RS",
        "fn main() {\n  println!(\"별\");\n}",
        "Rust: 2s, 272MB",
    );
}

#[test]
fn c_works() {
    if has("gcc") {
        let source = "#include <stdio.h>\nint main() {\n  int class = ONLINE_JUDGE - BOJ; puts(\"별\"); return class; }";
        works("C", source, "C: 2s, 256MB");
    }
}

#[test]
fn cpp_works() {
    if has("g++") {
        works(
            "cc",
            "#include <cstdio>\nint main() {\n  std::puts(\"별\"); }",
            "C++: 2s, 256MB",
        );
    }
}

#[test]
fn java_must_start_in_main_on_baekjoon_and_may_start_anywhere_elsewhere() {
    if has("javac") {
        // On Windows, java only takes a class name that is in the system's code page.
        let class = if cfg!(windows) { "Stars" } else { "별찍기" };
        let body = "{\n  public static void main(String[] a) { System.out.println(\"별\"); } }";
        works(
            "java",
            &format!("public class Main {body}"),
            "Java: 5s, 528MB",
        );
        let desk = desk();
        for (start, verdict) in [
            (&*format!("public class {class}"), "CE\n"),
            ("class Sum", "RE\n"),
            ("package boj.stars; public class Main", "RE\n"),
        ] {
            desk.write("A.java", format!("{start} {body}"));
            assert_has(
                &desk.noted(&["A.java"]),
                &[verdict, "in a class Main", "site = \"other\""],
            );
            assert_eq!(desk.noted(&["A.java", "--site=other"]), "AC");
        }
        desk.run(&["run", "A.java"]).success();
    }
}

#[test]
fn python_works() {
    if has("python3") {
        works(
            "py",
            "# -*- coding: cp949 -*-\nif True:\n  print('별')",
            "Python: 8s, 544MB",
        );
        let desk = desk();
        desk.write("p/problem.toml", "allowance = false")
            .write("a.py", "print('별')");
        desk.judge(&["a.py"])
            .success()
            .stdout(contains("Python: 2s, 256MB"));
    }
}

#[test]
fn go_works() {
    if has("go") {
        let source = "package main\nimport \"fmt\"\nfunc main() {\n  fmt.Println(\"별\") }";
        works("go", source, "Go: 4s, 768MB");
    }
}

#[test]
fn kotlin_works() {
    if has("kotlinc-jvm") {
        let desk = desk();
        desk.write("풀이.kt", "fun main() = println(\"별\")");
        desk.judge(&["풀이.kt"])
            .success()
            .stdout(contains("Kotlin: 5s, 528MB"));
    }
}

#[test]
fn a_named_language_beats_the_extension_and_is_in_the_rerun_line() {
    if has("pypy3") {
        let desk = Desk::with_case("", "pypy\n");
        desk.write("a.txt", "import sys; print(sys.implementation.name)");
        desk.judge(&["a.txt", "--language", "pypy"])
            .success()
            .stdout(contains("PyPy: 8s, 640MB"));
        let rerun = field(&desk.text(&["a.txt", "--language=PY"]), "rerun");
        desk.shell(&rerun)
            .code(1)
            .stdout(contains("Python: 8s").and(contains("cpython")));
        desk.run(&["run", "a.txt", "--language=pypy3"])
            .success()
            .stdout("pypy\n");
        desk.judge(&["a.txt", "--language=cobol"])
            .code(2)
            .stderr(contains("no language cobol: choose from Rust, C,"));
        desk.judge(&["--language=c", "--", "cat"])
            .code(2)
            .stderr(contains("needs a source file"));
    }
}

#[test]
fn javascript_works() {
    if has("node") {
        // Both are too deep for node's default. On Windows it has only 8 MB of stack.
        let depth = if cfg!(windows) { 30_000 } else { 200_000 };
        let source = format!(
            "const f = n => n && 1 + f(n - 1);\nf({depth}); require('fs').writeSync(1, '별');"
        );
        works("js", &source, "JavaScript: 8s, 512MB");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_source_that_needs_a_later_standard_passes_with_a_note() {
    if has("g++") {
        let source = "#include <cstdio>\ntemplate <class T> concept Any = true;\nint main() { std::puts(\"별\"); }";
        desk()
            .write("a.cpp", source)
            .judge(&["a.cpp"])
            .success()
            .stdout(contains("needs -std=gnu++20"));
        let newer = format!(
            "#include <utility>\nenum E {{}}; int n = std::to_underlying(E{{}});\n{source}"
        );
        let noted = desk().write("a.cpp", newer).noted(&["a.cpp"]);
        assert!(noted.starts_with("AC\nthis needs -std=gnu++23"), "{noted}");
    }
}

#[test]
#[cfg(unix)]
fn a_build_is_reused_until_the_source_changes() {
    use std::fs;
    use std::os::unix::fs::MetadataExt;
    let desk = desk();
    let builds = || -> Vec<u64> {
        let entries = fs::read_dir(desk.path("cache/stars-judge/builds")).unwrap();
        entries
            .map(|entry| entry.unwrap().path().join("Main").metadata().unwrap().ino())
            .collect()
    };
    let source = "fn main() { println!(\"별\"); }";
    assert_eq!(desk.write("a.rs", source).verdict(&["a.rs"]), "AC");
    let first = builds();
    assert_eq!(desk.write("b.rs", source).verdict(&["b.rs"]), "AC");
    assert_eq!(builds(), first);
    assert_eq!(
        desk.write("a.rs", source.replace('별', "달"))
            .verdict(&["a.rs"]),
        "WA"
    );
}

/// A compiler whose every program prints `word`.
pub fn compiler_of(word: &str) -> String {
    format!("printf '#!/bin/sh\\necho {word}' > Main; chmod +x Main")
}

#[test]
#[cfg_attr(windows, ignore)]
fn another_compiler_means_another_build() {
    let desk = desk();
    for (word, verdict) in [("별", "AC"), ("other", "WA")] {
        desk.write("a.c", "").tool("gcc", &compiler_of(word));
        assert_eq!(desk.verdict(&["a.c"]), verdict);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_compiler_without_static_libraries_links_dynamically() {
    for message in ["cannot find -lm", "libc++.a(ios.o): undefined reference"] {
        let picky = format!("case \"$*\" in *-static*) echo 'ld: {message}'; exit 1; esac");
        let desk = desk();
        desk.tool("gcc", &format!("{picky}\n{}", compiler_of("별")));
        assert_eq!(desk.write("a.c", "").verdict(&["a.c"]), "AC");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_broken_compiler_is_not_a_compile_error() {
    desk()
        .tool("gcc", "echo 'gcc: cannot execute cc1' >&2; exit 1")
        .write("a.c", "int main() {}")
        .judge(&["a.c"])
        .code(2)
        .stdout("")
        .stderr(contains("does not work").and(contains("cannot execute cc1")));
}

#[test]
fn what_is_missing_is_named_with_status_2() {
    let desk = desk();
    desk.write("a.cpp", "").write("a.zig", "");
    Command::from_std(desk.process(&["a.cpp"]))
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr(contains("needs `g++`"));
    desk.judge(&["a.zig"])
        .code(2)
        .stderr(contains("cannot tell the language of a.zig"));
    desk.judge(&["gone.rs"])
        .code(2)
        .stderr(contains("cannot read gone.rs"));
    desk.judge(&["--", "./gone"])
        .code(2)
        .stderr(contains("cannot run ./gone"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn relative_paths_in_a_command_work_as_typed() {
    let desk = desk();
    desk.write("answer", "별")
        .write("my dir/run.sh", "cat \"$(dirname \"$0\")/../answer\"");
    let up = format!(
        "cat ../{}/answer",
        desk.dir.path().file_name().unwrap().display()
    );
    for command in [
        &["cat", "answer"][..],
        &["sh", "my dir/run.sh"],
        &["sh", "-c", "cat <./answer"],
        &["sh", "-c", "sh 'my dir/run.sh' | cat - /dev/null; : answer"],
        &["sh", "-c", &up],
    ] {
        assert_eq!(
            desk.verdict(&[&["--"], command].concat()),
            "AC",
            "{command:?}"
        );
    }
    assert_eq!(
        desk.write("별", "a file").verdict(&["--", "echo", "별"]),
        "AC"
    );
    assert!(desk.path("answer").exists() && desk.temporary_files() == 0);
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_solution_gets_a_clean_environment() {
    let desk = Desk::with_case("", "[]");
    let mut judge = desk.process(&["--json", "--", "sh", "-c", "echo \"[$PYTHONUNBUFFERED]\""]);
    judge.env("PYTHONUNBUFFERED", "1");
    assert_eq!(problem_of(judge)["verdict"], "AC");
}

#[test]
fn a_folder_of_sources_is_one_program_in_every_language() {
    let go = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(word) }";
    for (tool, [main, code], [other, other_code]) in [
        (
            "rustc",
            ["main.rs", "mod a; fn main() { print!(\"{}\", a::W) }"],
            ["a/mod.rs", "pub const W: &str = WORD;"],
        ),
        (
            "node",
            ["main.js", "console.log(require('./a.js'))"],
            ["a.js", "module.exports = WORD"],
        ),
        (
            "go",
            ["main.go", go],
            ["a.go", "package main\nconst word = WORD"],
        ),
        (
            "python3",
            ["main.py", "import a; print(a.W)"],
            ["a.py", "W = WORD"],
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let desk = Desk::with_case("", "ok");
        desk.write(&format!("kim/{main}"), code);
        for (word, verdict) in [("\"ok\"", "AC"), ("\"no\"", "WA")] {
            desk.write(&format!("kim/{other}"), other_code.replace("WORD", word));
            assert_eq!(desk.verdict(&["kim"]), verdict, "{main}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_compiler_is_never_asked_for_colours() {
    let desk = desk();
    let compiler =
        "grep -q bad Main.c || exit 0; echo \"error [$FORCE_COLOR$CLICOLOR_FORCE]\"; exit 1";
    desk.tool("gcc", compiler).write("a.c", "bad");
    let mut judge = desk.process(&["a.c", "--json"]);
    judge.env("FORCE_COLOR", "1").env("CLICOLOR_FORCE", "1");
    assert_eq!(problem_of(judge)["message"], "error []\n");
}

#[test]
fn an_es_module_runs_without_a_warning_and_its_syntax_is_checked() {
    if !has("node") {
        return;
    }
    let desk = desk();
    let module = "import fs from 'fs';\nfs.writeSync(1, await '별');\n";
    assert_eq!(desk.write("a.mjs", module).noted(&["a.mjs"]), "AC");
    assert_eq!(
        desk.write("a.mjs", "with ({}) {}").verdict(&["a.mjs"]),
        "CE"
    );
    for file in ["a.mjs", "a.js"] {
        let report = desk.write(file, format!("{module})")).text(&[file]);
        assert!(
            report.contains(&format!("CE, compile error:\n{file}:")),
            "{report}"
        );
        // An older node refuses a module in a .js file.
        if desk.write(file, module).verdict(&[file]) != "CE" {
            let report = desk.write(file, format!("{module}null.x")).text(&[file]);
            assert!(
                report.contains(&format!("{file}:3: error: TypeError")),
                "{report}"
            );
            assert!(
                !report.contains("package.json") && !report.contains("file:"),
                "{report}"
            );
        }
    }
}
