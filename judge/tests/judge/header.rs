//! `bits/stdc++.h`: precompiled, or supplied where the compiler has none.

use crate::{Desk, assert_has, has};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

#[test]
#[cfg_attr(windows, ignore)]
fn it_is_precompiled_after_the_first_verdict_and_never_changes_a_program() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "4").uncontained();
    let log = desk.path("log");
    desk.tool(
        "g++",
        &format!(
            "echo \"$*\" >'{}'; PATH=${{PATH#*:}} exec g++ \"$@\"",
            log.display()
        ),
    );
    let main = "int main() { std::cout << sizeof(int) * BOJ; }";
    let headers = || {
        let dirs = fs::read_dir(desk.path("cache/stars-judge/headers"))
            .into_iter()
            .flatten();
        let files = dirs.map(|dir| dir.unwrap().path().join("all.hpp.gch"));
        Vec::from_iter(files.filter(|file| file.exists()))
    };
    desk.write("a.cpp", format!("{INCLUDE}{main}"));
    let mut judge = desk
        .process(&["a.cpp", "--json"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let verdict = BufReader::new(judge.stdout.take().unwrap()).lines().next();
    assert_has(&verdict.unwrap().unwrap(), &["\"AC\""]);
    assert_eq!(headers().len(), 0);
    assert!(judge.wait().unwrap().success());
    assert_eq!((headers().len(), desk.temporary_files()), (1, 0));

    let judged = |source: String| {
        (
            desk.write("a.cpp", source).verdict(&["a.cpp"]),
            desk.read("log").contains("-include"),
        )
    };
    let accepted = |uses_header| ("AC".to_owned(), uses_header);
    assert_eq!(
        judged(format!(
            "// mine\n#define _CRT_SECURE_NO_WARNINGS\n{INCLUDE}{main}"
        )),
        accepted(true)
    );
    // With the header first, the assertion would stay in, and fail.
    let asserts = "int main() { assert(false); std::cout << 4; }";
    assert_eq!(
        judged(format!("#define NDEBUG\n{INCLUDE}{asserts}")),
        accepted(false)
    );

    fs::write(&headers()[0], "damaged").unwrap();
    assert_eq!(judged(format!("{INCLUDE}\n{main}")).0, "AC");
    assert!(headers()[0].metadata().unwrap().len() > 1 << 20);

    // With a bits/stdc++.h of the user's own beside the source, the precompiled one is left out.
    desk.write("bits/stdc++.h", "#include <iostream>\n");
    assert_eq!(
        judged(format!("#include \"bits/stdc++.h\"\n{main}")),
        accepted(false)
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn ours_is_used_where_the_compiler_has_none() {
    if has("clang++") {
        let desk = Desk::with_case("", "1");
        desk.tool("g++", "exec clang++ -stdlib=libc++ \"$@\"");
        for edit in ["", "// with the precompiled header"] {
            let main = "int main() { std::map<int, std::string> m{{0, \"1\"}}; std::cout << m[_LIBCPP_VERSION < 0]; }";
            assert_eq!(
                desk.write("a.cpp", format!("{INCLUDE}{main}{edit}"))
                    .noted(&["a.cpp"]),
                "AC"
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_users_own_is_preferred_to_ours() {
    if has("clang++") {
        let desk = Desk::with_case("", "mine");
        desk.tool("g++", "exec clang++ -stdlib=libc++ \"$@\"")
            .write(
                "bits/stdc++.h",
                "#include <cstdio>\n#define WORD \"mine\"\n",
            )
            .write("a.cpp", format!("{INCLUDE}int main() {{ puts(WORD); }}"));
        assert_eq!(desk.verdict(&["a.cpp"]), "AC");
    }
}

/// A desk with a stand-in for g++. Once the header is made, a build that uses it runs the shell command `with_header`.
fn desk_with_header(with_header: &str) -> Desk {
    let desk = Desk::with_case("", "1").uncontained();
    let compiler = format!(
        "case $* in *-include*) grep -q edited Main.cpp && {{ {with_header}; }}; esac
         printf '#!/bin/sh\\nprintf 1' > Main; chmod +x Main"
    );
    desk.tool("g++", &compiler).write("a.cpp", INCLUDE);
    assert_eq!(desk.verdict(&["a.cpp"]), "AC");
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn however_a_build_fails_with_it_the_source_is_built_without_it() {
    for failure in [
        "echo Main.cpp:1:1: error: odd; exit 1",
        "exit 1",
        "kill -SEGV $$",
    ] {
        let desk = desk_with_header(&format!("echo >>\"$XDG_CACHE_HOME/tried\"; {failure}"));
        desk.write("a.cpp", format!("{INCLUDE}// edited"));
        assert_eq!(desk.noted(&["a.cpp"]), "AC");
        assert_eq!(desk.read("cache/tried"), "\n");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn it_is_not_forced_on_the_other_sources_of_a_folder() {
    let desk = desk_with_header("printf '#!/bin/sh\\nprintf forced' > Main; chmod +x Main; exit");
    desk.write("kim/main.cpp", format!("{INCLUDE}// edited"));
    assert_eq!(desk.verdict(&["kim"]), "WA");
    assert_eq!(desk.write("kim/other.cpp", "").verdict(&["kim"]), "AC");
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_testlib_is_precompiled_once_for_all_packages_that_have_the_same() {
    if !has("g++") {
        return;
    }
    let desk = Desk::empty().uncontained();
    let log = desk.path("log");
    let script = format!(
        "echo \"$*\" >>'{}'; PATH=${{PATH#*:}} exec g++ \"$@\"",
        log.display()
    );
    desk.tool("g++", &script);
    // Each package's checker exits with the number in its testlib.
    let judge = |package: &str, status: u8| {
        let testlib = format!(
            "#ifndef T\n#define T\n#include <cstdio>\nint status() {{ return {status}; }}\n#endif\n"
        );
        desk.write("log", "")
            .write(&format!("{package}/testlib.h"), testlib)
            .write(
                &format!("{package}/check.cpp"),
                "#include \"testlib.h\"\nint main(int, char **a) { return status() || fgetc(fopen(a[2], \"r\")) == 'n'; }",
            )
            .write(&format!("{package}/problem.toml"), "checker = 'check.cpp'")
            .write(&format!("{package}/1.in"), "")
            .write(&format!("{package}/1.out"), "");
        let status = desk
            .run(&[package, "--", "true"])
            .get_output()
            .status
            .code();
        let log = desk.read("log");
        let builds = log.lines().filter(|line| {
            line.contains(package) && line.contains("-o Main") && !line.contains("-fsyntax-only")
        });
        (
            status,
            Vec::from_iter(builds.map(|line| line.contains("-include"))),
        )
    };
    assert_eq!(judge("first", 0), (Some(0), vec![false]));
    assert_eq!(judge("second", 0), (Some(0), vec![true]));
    assert_eq!(judge("third", 1), (Some(1), vec![false]));
    assert_eq!(desk.list("cache/stars-judge/headers").len(), 2);
}
