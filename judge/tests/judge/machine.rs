//! Odd and broken machines, whose faults are never a solution's verdict.

use crate::languages::compiler_of;
use crate::{Desk, assert_has, has, prints, problem_of};
use predicates::str::contains;
use std::fs;

fn desk() -> Desk {
    Desk::with_case("", "ok")
}

#[test]
fn a_toolchain_that_cannot_build_an_empty_program_gives_no_verdict() {
    for (tool, file, said) in [
        ("javac", "A.java", "Unable to locate a Java Runtime."),
        (
            "rustc",
            "a.rs",
            "error: rustup could not choose a version of rustc to run",
        ),
        ("g++", "a.cpp", "words that nobody has listed"),
    ] {
        let desk = desk();
        desk.tool(tool, &format!("echo '{said}' >&2; exit 1"))
            .write(file, "");
        desk.judge(&[file])
            .code(2)
            .stdout("")
            .stderr(contains(said));
    }
}

#[test]
fn a_disk_that_is_only_too_full_for_this_source_gives_no_verdict() {
    let desk = desk();
    desk.tool(
        "rustc",
        "grep -q println Main.rs || exit 0; echo No space left on device; exit 1",
    );
    desk.write("a.rs", prints("ok"))
        .judge(&["a.rs"])
        .code(2)
        .stderr(contains("No space"));
}

#[test]
fn a_compiler_that_is_starved_killed_or_silent_gives_no_verdict() {
    for (failure, said) in [
        (
            "echo 'cc1plus: out of memory allocating 8 bytes'; exit 1",
            "allocating 8 bytes",
        ),
        ("echo 'virtual memory exhausted'; exit 1", "exhausted"),
        (
            "echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1",
            "Killed",
        ),
        (
            "echo 'Main.cpp:1:1: internal compiler error: Segmentation fault'; exit 4",
            "Segmentation",
        ),
        ("echo Killed; exit 137", "status 137"),
        ("kill -KILL $$", "SIGKILL"),
        ("exit 1", "status 1"),
    ] {
        let desk = desk();
        desk.tool(
            "g++",
            &format!("grep -q heavy Main.cpp || exit 0; {failure}"),
        )
        .write("a.cpp", "heavy")
        .judge(&["a.cpp"])
        .code(2)
        .stdout("")
        .stderr(contains("whether a.cpp compiles"))
        .stderr(contains(said));
    }
}

#[test]
fn a_source_or_a_header_that_speaks_of_memory_still_gets_its_compile_error() {
    if has("gcc") {
        let desk = desk();
        desk.write("a.c", "#error out of memory")
            .write("b.c", "#include \"b.h\"")
            .write("b.h", "char *s = \"out of memory\" + missing;");
        assert_eq!([desk.verdict(&["a.c"]), desk.verdict(&["b.c"])], ["CE"; 2]);
    }
}

#[test]
fn a_runtime_that_cannot_start_gives_no_verdict() {
    let desk = desk();
    desk.tool("javac", "true")
        .tool("java", "echo Could not reserve the heap; exit 1");
    desk.write("A.java", "")
        .judge(&["A.java"])
        .code(2)
        .stderr(contains("Could not reserve"));
    desk.judge(&["--checker=A.java", "--", "echo", "ok"])
        .code(2)
        .stderr(contains("Could not reserve"));
}

#[test]
fn a_compiler_that_lacks_a_later_standard_does_not_hide_the_real_errors() {
    let old = "case $* in *++2b*) echo error: unknown flag; exit 1; esac
               grep -q bad Main.cpp || exit 0; echo Main.cpp: error one, error two; exit 1";
    let problem = desk()
        .tool("g++", old)
        .write("a.cpp", "bad")
        .problem(&["a.cpp"]);
    assert_eq!(problem["message"], "a.cpp: error one, error two\n");
}

#[test]
fn c_that_only_an_older_compiler_takes_is_built() {
    let strict = "case $* in *-fpermissive*) ;; *) echo 'Main.c:1:1: error: no [-Wimplicit-int]'; exit 1; esac";
    let desk = desk();
    desk.tool("gcc", &format!("{strict}\n{}", compiler_of("ok")));
    assert_eq!(desk.write("a.c", "main() {}").noted(&["a.c"]), "AC");
}

#[test]
fn a_build_that_runs_out_of_time_is_not_tried_again() {
    let desk = desk().uncontained();
    let log = desk.path("log").display().to_string();
    desk.tool(
        "g++",
        &format!("grep -qs slow Main.cpp || exit 0; echo ran >>{log}; kill -XCPU $$"),
    );
    let problem = desk.write("a.cpp", "slow").problem(&["a.cpp"]);
    assert_has(
        &problem["message"].to_string(),
        &["the compiler ran out of CPU time"],
    );
    assert_eq!(desk.read("log"), "ran\n");
}

#[test]
fn another_compiler_behind_a_shim_or_another_include_path_means_another_build() {
    let desk = desk();
    let shim = format!("exec {} \"$@\"", desk.path("bin/chosen").display());
    desk.tool("gcc", &shim).write("a.c", "");
    for (word, verdict) in [("ok", "AC"), ("other", "WA")] {
        desk.tool(
            "chosen",
            &format!("echo version {word}; {}", compiler_of(word)),
        );
        assert_eq!(desk.verdict(&["a.c"]), verdict);
    }
    if has("g++") {
        desk.write(
            "a.cpp",
            "#include <cstdio>\n#include <word.h>\nint main() { puts(WORD); }",
        );
        for (word, verdict) in [("ok", "AC"), ("other", "WA")] {
            desk.write(&format!("{word}/word.h"), format!("#define WORD {word:?}"));
            let mut judge = desk.process(&["a.cpp", "--json"]);
            judge.env("CPLUS_INCLUDE_PATH", word);
            assert_eq!(problem_of(judge)["verdict"], verdict);
        }
    }
}

#[test]
fn a_cached_binary_that_was_damaged_is_built_again() {
    let desk = desk();
    assert_eq!(desk.write("a.rs", prints("ok")).verdict(&["a.rs"]), "AC");
    let builds = "cache/stars-judge/builds";
    let binaries = || {
        desk.list(builds)
            .into_iter()
            .map(|build| desk.path(&format!("{builds}/{build}/Main")))
    };
    binaries().for_each(|binary| fs::write(binary, "").unwrap());
    assert_eq!(desk.verdict(&["a.rs"]), "AC");
    binaries().for_each(|binary| fs::remove_file(binary).unwrap());
    assert_eq!(desk.verdict(&["a.rs"]), "AC");
}

#[test]
fn a_package_json_above_the_cache_changes_nothing() {
    if has("node") {
        let desk = desk();
        desk.write("package.json", r#"{"type": "module"}"#)
            .write("a.js", "require('fs').writeSync(1, 'ok')");
        assert_eq!(desk.verdict(&["a.js"]), "AC");
    }
}

#[test]
fn a_program_keeps_the_variables_that_find_its_runtime() {
    let desk = Desk::with_case(
        "echo $LD_LIBRARY_PATH $CONDA_PREFIX $PYENV_VERSION $PATHS",
        "a b c",
    );
    let mut judge = desk.process(&["--json", "--", "sh"]);
    judge.envs([
        ("LD_LIBRARY_PATH", "a"),
        ("CONDA_PREFIX", "b"),
        ("PYENV_VERSION", "c"),
        ("PATHS", "d"),
    ]);
    assert_eq!(problem_of(judge)["verdict"], "AC");
}

#[test]
fn a_limit_on_the_size_of_files_or_a_stub_interpreter_gives_no_verdict() {
    let desk = desk();
    let judged = desk.shell("ulimit -f 100; stars-judge p -- seq 100000");
    judged.code(2).stderr(contains("ulimit -f"));
    desk.tool("python3", "echo Python was not found")
        .write("a.py", "");
    desk.judge(&["a.py"])
        .code(2)
        .stderr(contains("`python3` said: Python was not found"));
}

#[test]
fn a_hard_limit_on_the_stack_is_noted() {
    let judged = desk().shell("ulimit -s 8000; stars-judge p -- echo ok");
    judged
        .success()
        .stdout(contains("limits the stack to 8000KB"));
}

#[test]
fn an_inherited_sigchld_changes_nothing() {
    if has("python3") {
        let desk = desk();
        desk.write("a.py", "print('ok')");
        for setting in [
            "pthread_sigmask(SIG_BLOCK, [SIGCHLD])",
            "signal(SIGCHLD, SIG_IGN)",
        ] {
            let start = format!(
                "from signal import *; import os, sys; {setting}; os.execvp('stars-judge', sys.argv)"
            );
            desk.shell(&format!("python3 -c \"{start}\" p a.py --time=0.5s"))
                .success();
        }
    }
}
