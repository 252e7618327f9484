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
        desk.write("내 lib/once.hpp", "#pragma once\n#include <stdio.h>\nint one = 1;\n")
            .write("내 lib/guarded.hpp", guarded)
            .write("src/plus.inc", "+ two\n")
            .write("src/debug.hpp", "#error only for LOCAL\n")
            .write(
                "src/a.cpp",
                "#ifdef LOCAL\n#include \"debug.hpp\"\n#include \"../내 lib/once.hpp\"\n#endif\n\
                 auto text = R\"(\n#include \"plus.inc\"\n)\";\n\
                 #if __has_include(\"../내 lib/guarded.hpp\")\n  #  include \"../내 lib/guarded.hpp\" /* two\nlines */\n#endif\n\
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
