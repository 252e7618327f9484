//! `stars-judge bundle`: one file from a C or C++ source and the user's headers.

use crate::own_code::TABLE;
use crate::{Desk, assert_has, has, stdout};
use predicates::prelude::*;
use predicates::str::contains;

const PRINT: &str = "#include <stdio.h>\nint main() { printf(\"%d\", answer()); }\n";
const ANSWER: &str = "static inline int answer(void) { return 7; }\n";

/// What `file` prints when it is compiled in a folder that has nothing else.
pub fn run_alone(desk: &Desk, file: &str, input: &str) -> String {
    desk.write("alone/a.cpp", desk.read(file));
    let line = format!("cd alone && g++ -DONLINE_JUDGE -Werror a.cpp && echo '{input}' | ./a.out");
    stdout(&desk.shell(&line).success())
}

/// The bundle of `src/a.cpp`, without its first line.
fn bundled(desk: &Desk, flags: &[&str]) -> String {
    desk.run(&[&["bundle", "p", "src/a.cpp"], flags].concat())
        .success();
    desk.read("src/submit/a.cpp")
        .split_once('\n')
        .unwrap()
        .1
        .into()
}

#[test]
fn each_header_that_the_judged_build_reads_is_put_in_place_once_with_either_compiler() {
    for compiler in ["g++", "clang++"] {
        if !has(compiler) {
            continue;
        }
        let desk = Desk::with_case("", "7");
        if compiler == "clang++" {
            desk.tool("g++", "exec clang++ \"$@\"");
        }
        let guarded = "\u{feff}#ifndef 둘\r\n#define 둘\r\n#include \"once.hpp\"\r\nint two = 2 * one;\r\n#endif";
        desk.write(
            "내 lib/once.hpp",
            "#pragma once\n#include <stdio.h>\nint one = 1;\n",
        )
        .write("내 lib/guarded.hpp", guarded)
        .write("src/plus.inc", "+ two\n")
        .write("src/debug.hpp", "#error only for LOCAL\n")
        .write(
            "src/a.cpp",
            "#ifdef LOCAL\n#include \"debug.hpp\"\n#include \"../내 lib/once.hpp\"\n#endif\n\
                 auto text = R\"(\n#include \"plus.inc\"\n)\";\n\
                 #if 1\n  #  include \"../내 lib/guarded.hpp\" /* two\nlines */\n#endif\n\
                 #include \"../내 lib/../내 lib/guarded.hpp\"\n#include \"../내 lib/once.hpp\"\n\
                 int answer() { return 3\n#include \"plus.inc\"\n#include <plus.inc>\n; }\n"
                .to_owned()
                + PRINT,
        );
        assert_eq!(
            bundled(&desk, &[]),
            "#ifdef LOCAL\n#include \"debug.hpp\"\n#include \"../내 lib/once.hpp\"\n#endif\n\
             auto text = R\"(\n#include \"plus.inc\"\n)\";\n\
             #if 1\n#ifndef 둘\n#define 둘\n#include <stdio.h>\nint one = 1;\nint two = 2 * one;\n#endif\n/* two\nlines */\n#endif\n\
             int answer() { return 3\n+ two\n+ two\n; }\n"
                .to_owned()
                + PRINT,
            "{compiler}"
        );
        assert_eq!(run_alone(&desk, "src/submit/a.cpp", ""), "7");
    }
}

#[test]
fn the_note_on_a_header_has_the_command_that_bundles_it_and_c_works_too() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::with_case("", "7.0001");
    desk.write("lib/x.h", ANSWER)
        .write("src/my a.c", format!("#include \"../lib/x.h\"\n{PRINT}"));
    let problem = desk.problem(&["src/my a.c", "--tolerance", "0.01"]);
    let command = problem["diagnostics"][0]["help"].as_str().unwrap();
    assert_has(command, &["stars-judge bundle p 'src/my a.c' --tolerance"]);
    let report = stdout(&desk.shell(command).success());
    assert_has(
        &report,
        &[
            "1 of 1 case accepted",
            "src/submit/my a.c: ",
            "compiled alone and accepted",
        ],
    );
    assert!(!report.contains("one file"), "{report}");
}

#[test]
fn atcoders_library_stays_on_atcoder_and_elsewhere_must_fit() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "7");
    let comment = format!("    //{}\n", " A long comment.".repeat(60));
    let large = format!("{}int unused;\n", comment.repeat(100));
    desk.write(TABLE, "[[language]]\nname = 'C++'\nlibraries = ['acl']")
        .write(
            "config/stars-judge/acl/atcoder/all",
            "#include \"atcoder/dsu\"\n#include \"atcoder/fft\"\n",
        )
        .write("config/stars-judge/acl/atcoder/dsu", ANSWER)
        .write("config/stars-judge/acl/atcoder/fft", large)
        .write("src/mine.hpp", "#include <atcoder/all>\n")
        .write("src/a.cpp", format!("#include \"mine.hpp\"\n{PRINT}"));
    assert_eq!(
        bundled(&desk, &["--site", "atcoder"]),
        format!("#include <atcoder/all>\n{PRINT}")
    );

    let run = desk
        .run(&["bundle", "p", "src/a.cpp", "--site", "codeforces"])
        .code(2);
    run.stderr(
        contains("codeforces takes 64 KB")
            .and(contains("only the parts that you use"))
            .and(contains("--compact")),
    );
    assert!(!desk.path("src/submit/a.cpp").exists());
    assert_eq!(
        bundled(&desk, &["--site", "codeforces", "--compact"]),
        format!("{ANSWER}int unused;\n{PRINT}")
    );
}

#[test]
fn compact_leaves_the_source_itself_and_a_crash_names_the_headers_own_line() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("1", "7");
    let header = "// Copyright me\n\n/* Reads\n   a number. */\nint answer() {\n    int n;\n    scanf(\"%d\", &n);\n    return 7 / n;\n}\n";
    let main = "#include <stdio.h>\n#include \"x.hpp\"\n  // Mine\nint main() { printf(\"%d\", answer()); }\n";
    desk.write("src/x.hpp", header).write("src/a.cpp", main);
    let text = bundled(&desk, &["--compact"]);
    assert_has(
        &text,
        &[
            "// Copyright me\nint answer() {\nint n;\n",
            "}\n  // Mine\n",
        ],
    );

    desk.write(
        "src/x.hpp",
        header.replace("7 / n", "*(volatile int *)(n - 1L)"),
    );
    let run = desk.run(&["bundle", "p", "src/a.cpp", "--compact"]).code(1);
    run.stdout(contains("src/x.hpp:8"))
        .stderr(contains("src/submit/a.cpp was not written"));
    assert!(!desk.path("src/submit/a.cpp").exists());
}

#[test]
fn it_writes_only_a_proven_file_and_never_over_the_users_own() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "8");
    let source = format!("#include \"x.hpp\"\nauto red = \"\x1b[31m\";\n{PRINT}");
    desk.write("src/x.hpp", ANSWER)
        .write("src/a.cpp", &source)
        .write("out.cpp", "mine");
    let bundle = |flags: &[&str]| desk.run(&[&["bundle", "p", "src/a.cpp"], flags].concat());
    bundle(&["-o", "out.cpp", "--force"])
        .code(1)
        .stdout(contains("WA"));
    assert_eq!(desk.read("out.cpp"), "mine");
    for own in ["src/a.cpp", "src/x.hpp"] {
        bundle(&["-o", own, "--force"])
            .code(2)
            .stderr(contains("would overwrite it"));
    }
    assert_eq!(
        [desk.read("src/a.cpp"), desk.read("src/x.hpp")],
        [&source, ANSWER]
    );
    desk.write("src/submit/a.cpp", "mine");
    bundle(&[]).code(2).stderr(contains("would be overwritten"));
    bundle(&["--case", "1"])
        .code(2)
        .stderr(contains("unexpected argument '--case'"));

    desk.write("out.cpp", "")
        .run(&["bundle", "src/a.cpp", "-o", "out.cpp"])
        .code(2)
        .stderr(contains("--no-judge"));
    let run = desk
        .run(&[
            "bundle",
            "src/a.cpp",
            "-o",
            "out.cpp",
            "--no-judge",
            "--stdout",
        ])
        .success();
    assert_eq!(stdout(&run), desk.read("out.cpp"));
    assert_has(&stdout(&run), &[ANSWER, "\x1b[31m"]);
    run.stderr(contains("NOT judged"));

    desk.write("a.py", "")
        .run(&["bundle", "p", "a.py"])
        .code(2)
        .stderr(contains("in Python, paste the code"));
}

#[test]
fn the_headers_are_put_in_place_however_the_compiler_found_them() {
    if !has("g++") {
        return;
    }
    for standing in ["yes", "no"] {
        let desk = Desk::with_case("", "7");
        let bundle = |list: &str| {
            let mut command = desk.command(&["bundle", "p", "a.cpp"]);
            command
                .env("STARS_JUDGE_CONTAIN", standing)
                .env("CPLUS_INCLUDE_PATH", list)
                .assert()
        };
        let tested = "#include <stdio.h>\n#if __has_include(<x.h>)\nint n = 7;\n#else\nint n = 8;\n#endif\nint main() { printf(\"%d\", n); }";
        desk.write("lib/x.h", ANSWER)
            .write("lib/bits/stdc++.h", "#include <cstdio>\n");
        let own_command = format!(
            "[[language]]\nname = 'C++'\nbuild = 'g++ -I {} {{file}} -o Main'",
            desk.path("lib").display()
        );
        for (table, list) in [("", "lib"), (&own_command, "")] {
            desk.write(TABLE, table)
                .write("a.cpp", format!("#include \"x.h\"\n{PRINT}"));
            bundle(list).success();
            assert_eq!(run_alone(&desk, "submit/a.cpp", ""), "7");
            desk.write("a.cpp", tested);
            bundle(list)
                .code(2)
                .stderr(contains("a.cpp:2: this `__has_include`"));
        }
    }
}

#[test]
fn what_the_site_would_build_otherwise_is_refused_with_its_line() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::empty();
    desk.write("a.h", "enum { A = 1 };\n")
        .write("outer.h", "#include \"a.h\"\n")
        .write("level.h", "\nint level = __INCLUDE_LEVEL__;\n");
    let bundle = |start: &str| {
        desk.write(
            "s.c",
            format!(
                "{start}\n#define V 1\n#else\n#define V 2\n#endif\nint main(void) {{ return V; }}\n"
            ),
        );
        desk.run(&["bundle", "s.c", "--no-judge"])
    };
    for (start, place) in [
        (
            "#if __has_include( \"a.h\" )\n#include \"a.h\"",
            "s.c:1: this `__has_include`",
        ),
        ("#define H \"a.h\"\n#if __has_include(H)", "s.c:2: this"),
        (
            "#include \"outer.h\"\n#if 1 && \\\n__has_include(\"./a.h\")",
            "s.c:3: this",
        ),
        (
            "#include \"level.h\"\n#if 1",
            "level.h:2: with your headers in place",
        ),
    ] {
        bundle(start).code(2).stderr(contains(place));
        assert!(!desk.path("submit/s.c").exists());
    }
    bundle("#if __has_include(<stdio.h>) || __has_include(\"a.h\")").success();
    bundle("#if defined(LOCAL) && __has_include(\"a.h\")").success();
}

#[test]
fn odd_lines_in_a_source_or_a_header_keep_their_meaning() {
    if !has("g++") {
        return;
    }
    let includes_itself = format!(
        "#if __INCLUDE_LEVEL__ == 0\n#include __FILE__\n{PRINT}#else\n#include \"x.h\"\n#endif\n"
    );
    let plain = format!("#include \"x.h\"\n{PRINT}");
    for (source, header) in [
        (&includes_itself, ANSWER.to_owned()),
        (&plain, format!("#pragma once /* Two\nlines. */\n{ANSWER}")),
        (&plain, format!("/* Two\nlines. */ #pragma once\n{ANSWER}")),
        (&plain, format!("{ANSWER}// It ends with \\\n")),
        (
            &plain,
            "#include <assert.h>\nint answer() { assert(1); return 7; }\n".into(),
        ),
    ] {
        let desk = Desk::with_case("", "7");
        desk.write("src/a.cpp", source).write("src/x.h", &header);
        let text = bundled(&desk, &[]);
        assert!(
            text.contains("return 7") && !text.contains("once"),
            "{header}"
        );
    }
}
