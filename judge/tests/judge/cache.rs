//! The cache never changes a verdict: no build is stale, and no run loses its files.

use crate::{Desk, assert_has, eventually, has, prints, problem_of, stdout};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use serde_json::Value;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Stdio;

const TABLE: &str = "config/stars-judge/languages.toml";
const BUILDS: &str = "cache/stars-judge/builds";

/// A desk whose one case wants `ok`, and where shell scripts are a language.
fn desk() -> Desk {
    let desk = Desk::with_case("", "ok");
    let shell = "[[language]]\nname = 'sh'\nextensions = ['sh']\nrun = 'sh {dir}/{file}'";
    desk.write(TABLE, shell);
    desk
}

/// Judges with `args`, and calls `meanwhile` while the first case waits in `pause`. Returns the report of a
/// run that must pass.
fn judge_around(desk: &Desk, args: &[&str], meanwhile: impl FnOnce()) -> String {
    let mut judge = desk.process(&[args, &["-j1", "--time=60s"]].concat());
    let judge = judge.stdout(Stdio::piped()).spawn().unwrap();
    eventually("the first case", || desk.path("started").exists());
    meanwhile();
    desk.write("go", "");
    stdout(&judge.wait_with_output().unwrap().assert().success())
}

/// A shell command that says it has started, and waits for `judge_around`.
fn pause(desk: &Desk) -> String {
    let dir = desk.dir.path().display();
    format!("cd '{dir}'; touch started; until [ -e go ]; do sleep 0.1; done")
}

#[test]
fn a_second_judge_prunes_nothing_that_a_live_run_uses() {
    let desk = desk().uncontained();
    desk.write("check.sh", "grep -q ok \"$2\"")
        .write("a.sh", format!("{}; echo ok", pause(&desk)))
        .write("b.sh", "echo ok");
    let report = judge_around(&desk, &["a.sh", "--checker=check.sh"], || {
        for build in desk.list(BUILDS) {
            desk.backdate(&format!("{BUILDS}/{build}"), 1000);
        }
        for number in 0..110 {
            desk.write(&format!("{BUILDS}/newer-{number}"), "");
        }
        assert_eq!(desk.verdict(&["b.sh"]), "AC");
        assert_eq!(desk.list(BUILDS).len(), 102);
    });
    assert_has(&report, &["1 of 1 case accepted"]);
    assert_eq!(desk.list("cache/stars-judge/runs"), ["turn"]);
}

#[test]
fn a_second_judge_replaces_no_build_that_is_being_run() {
    if !has("gcc") {
        return;
    }
    let desk = desk().uncontained();
    desk.write("p/2.in", "")
        .write("p/2.out", "ok")
        .write("p/problem.toml", "time = '20s'\nsite = 'other'");
    desk.write(
        "a.c",
        "#include <stdlib.h>\n#include \"h.h\"\nint main() { return system(RUN); }",
    )
    .write(
        "h.h",
        format!("#define RUN {:?}", pause(&desk) + "; echo ok"),
    );
    let report = judge_around(&desk, &["a.c"], || {
        desk.write("h.h", "#define RUN \"echo no\"");
        assert_eq!(desk.verdict(&["a.c"]), "WA");
    });
    assert_has(&report, &["2 of 2 cases accepted"]);
}

#[test]
fn a_build_that_is_deleted_during_a_run_gives_no_verdict() {
    let desk = desk().uncontained();
    let cache = desk.path("cache").display().to_string();
    let delete = format!("rm -r '{cache}'; echo ok");
    desk.write("p/2.in", "").write("p/2.out", "ok");
    desk.write("a.sh", &delete)
        .judge(&["a.sh", "-j1"])
        .code(2)
        .stderr(contains("the build of a.sh was deleted"));
    desk.write("check.sh", "exit 0")
        .judge(&["--checker=check.sh", "-j1", "--", "sh", "-c", &delete])
        .code(2)
        .stderr(contains("the build of check.sh was deleted"));
}

/// A C program that prints the macro `WORD`, after the lines in `head`.
fn c_source(head: &str) -> String {
    format!("{head}\n#include <stdio.h>\nint main() {{ puts(WORD); }}")
}

const RIGHT: &str = "#define WORD \"ok\"\n";
const WRONG: &str = "#define WORD \"no\"\n";

#[test]
fn a_header_that_changes_or_appears_means_another_build() {
    if !has("gcc") {
        return;
    }
    let own_line = "[[language]]\nname = 'C'
        build = 'gcc {file} -o Main -I {beside}/none -I {beside}/first -I {beside}'";
    let optional = format!("#if __has_include(\"new.h\")\n{WRONG}#else\n{RIGHT}#endif");
    for (table, head, saved) in [
        ("", "#include \"h.h\"", "h.h"),
        ("", "#define NAME \"h.h\"\n#include NAME", "h.h"),
        ("", &optional, "new.h"),
        ("", "#include \"lib/a.h\"", "lib/h.h"),
        (own_line, "#include \"h.h\"", "h.h"),
        (own_line, "#include <h.h>", "first/h.h"),
        (own_line, "#include <h.h>", "none/h.h"),
    ] {
        let desk = desk();
        desk.write(TABLE, table)
            .write("a.c", c_source(head))
            .write("h.h", RIGHT)
            .write("first/other.h", "")
            .write("lib/a.h", "#include \"h.h\"");
        assert_eq!(desk.verdict(&["a.c"]), "AC", "{head}");
        assert_eq!(
            desk.write(saved, WRONG).verdict(&["a.c"]),
            "WA",
            "{head}, {saved}"
        );
    }
}

#[test]
fn a_build_is_reused_until_a_link_to_its_header_leads_elsewhere() {
    if !has("gcc") {
        return;
    }
    let desk = desk();
    desk.write("a.c", c_source("#include \"a-long-name.h\""))
        .write("r", RIGHT)
        .write("w", WRONG);
    symlink("r", desk.path("a-long-name.h")).unwrap();
    assert_eq!(desk.verdict(&["a.c"]), "AC");
    assert_eq!(desk.write("notes.h", "").verdict(&["a.c"]), "AC");
    assert_eq!(desk.list(BUILDS).len(), 1);
    fs::remove_file(desk.path("a-long-name.h")).unwrap();
    symlink("w", desk.path("a-long-name.h")).unwrap();
    assert_eq!(desk.verdict(&["a.c"]), "WA");
}

#[test]
fn a_header_that_is_linked_into_another_folder_includes_from_both() {
    if !has("gcc") {
        return;
    }
    let desk = desk();
    desk.write(
        "a.c",
        c_source("#include \"one/h.h\"\n#include \"two/h.h\""),
    )
    .write("one/h.h", "#include \"word.h\"")
    .write("one/word.h", "")
    .write("two/word.h", RIGHT);
    symlink("../one/h.h", desk.path("two/h.h")).unwrap();
    assert_eq!([desk.verdict(&["a.c"]), desk.verdict(&["a.c"])], ["AC"; 2]);
    assert_eq!(desk.list(BUILDS).len(), 1);
    assert_eq!(desk.write("two/word.h", WRONG).verdict(&["a.c"]), "WA");
}

#[test]
fn a_header_that_is_saved_during_the_build_means_another_build() {
    if !has("gcc") {
        return;
    }
    let compile = "PATH=${PATH#*:} gcc \"$@\" || exit";
    let save = "cp \"$dir/wrong\" \"$dir/h.h\"";
    for (steps, first, kept, second) in [
        ([compile, save], "AC", WRONG, "WA"),
        ([save, compile], "WA", RIGHT, "AC"),
    ] {
        let desk = desk().uncontained();
        let script = format!(
            "dir='{}'\nif [ -e \"$dir/wrong\" ] && grep -qs WORD Main.c; then {}; else {compile}; fi",
            desk.dir.path().display(),
            steps.join("; ")
        );
        desk.tool("gcc", &script)
            .write("a.c", c_source("#include \"h.h\""))
            .write("h.h", RIGHT)
            .write("wrong", WRONG);
        assert_eq!(desk.verdict(&["a.c"]), first);
        fs::remove_file(desk.path("wrong")).unwrap();
        assert_eq!(desk.write("h.h", kept).verdict(&["a.c"]), second);
    }
}

#[test]
fn a_header_outside_a_folder_counts_for_each_of_its_sources() {
    if has("gcc") {
        let desk = desk();
        desk.write("kim/main.c", "void say(); int main() { say(); }")
            .write(
                "kim/say.c",
                c_source("#include \"../h.h\"").replace("int main", "void say"),
            );
        assert_eq!(desk.write("h.h", RIGHT).verdict(&["kim"]), "AC");
        assert_eq!(desk.write("h.h", WRONG).verdict(&["kim"]), "WA");
    }
}

#[test]
fn rust_that_reads_a_file_or_a_variable_as_it_compiles_is_built_again() {
    let desk = desk();
    let prints = |value: &str| format!("fn main() {{ print!(\"{{}}\", {value}); }}");
    desk.write(
        "file.rs",
        prints(&format!("include_str!({:?})", desk.path("word"))),
    )
    .write("variable.rs", prints("env!(\"WORD\")"));
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        assert_eq!(desk.write("word", word).verdict(&["file.rs"]), verdict);
        let mut judge = desk.process(&["variable.rs", "--json"]);
        judge.env("WORD", word);
        assert_eq!(problem_of(judge)["verdict"], verdict);
    }
}

#[test]
fn the_users_own_build_command_runs_again_unless_it_reads_only_its_sources() {
    let entry = "[[language]]\nname = 'Python'\nprobe = []\nrun = 'cat {dir}/word'\nbuild = 'cp {beside}/word .'\n";
    for (promise, verdict) in [("", "WA"), ("reads-only-sources = true", "AC")] {
        let desk = desk();
        desk.write(TABLE, entry.to_owned() + promise)
            .write("a.py", "");
        assert_eq!(desk.write("word", "ok").verdict(&["a.py"]), "AC");
        assert_eq!(desk.write("word", "no").verdict(&["a.py"]), verdict);
    }
}

/// Watches `file`. Each step has the verdict of a round, and a file to save after it with its text.
fn watch(desk: &Desk, file: &str, steps: &[(&str, &str, &str)], last_verdict: &str) {
    let mut judge = desk.process(&[file, "--watch", "--json"]);
    let judge = judge.stdout(File::create(desk.path("rounds")).unwrap());
    let mut judge = judge.stderr(Stdio::null()).spawn().unwrap();
    let wait_for = |verdict: &str| {
        eventually(verdict, || {
            let rounds = desk.read("rounds");
            let last = rounds.lines().last().unwrap_or_default();
            let round: Value = serde_json::from_str(last).unwrap_or_default();
            round["problems"][0]["verdict"] == verdict
        })
    };
    for (verdict, file, text) in steps {
        wait_for(verdict);
        desk.write(file, text);
    }
    wait_for(last_verdict);
    judge.kill().unwrap();
    judge.wait().unwrap();
}

#[test]
fn watching_sees_whatever_a_build_read_or_looked_for() {
    if has("gcc") {
        let desk = desk();
        desk.write("a.c", c_source("# include \"lib/a.h\""));
        let steps = [
            ("CE", "lib/a.h", WRONG),
            ("WA", "lib/a.h", "#include <b.h>"),
            ("CE", "b.h", RIGHT),
        ];
        watch(&desk, "a.c", &steps, "AC");
        // This time the first round finds its build in the cache.
        watch(&desk, "a.c", &[("AC", "b.h", WRONG)], "WA");
    }
}

#[test]
fn watching_sees_the_settings_of_a_packages_groups() {
    let desk = Desk::empty();
    desk.write("p/problem.yaml", "")
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "OK")
        .write("a.rs", prints("ok"));
    let strict = "output_validator_flags: case_sensitive";
    watch(
        &desk,
        "a.rs",
        &[("AC", "p/data/testdata.yaml", strict)],
        "WA",
    );
}

#[test]
fn a_build_that_reads_the_whole_standard_library_is_reused() {
    if has("g++") {
        let desk = desk();
        let source = "#include <bits/stdc++.h>\nint main() { std::puts(\"ok\"); }";
        assert_eq!(desk.write("a.cpp", source).verdict(&["a.cpp"]), "AC");
        let first = desk.list(BUILDS);
        assert_eq!(desk.verdict(&["a.cpp"]), "AC");
        assert_eq!(desk.list(BUILDS), first);
    }
}
