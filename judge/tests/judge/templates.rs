//! From a problem in the browser to a source, and judging that with the shortest command.

use crate::listening::{Listener, message};
use crate::{Desk, assert_has, field, has};
use predicates::str::contains;
use serde_json::{Value, json};

const TEMPLATES: &str = "config/stars-judge/templates";

/// Baekjoon's problem 1000, whose sample has this output for the input 7.
pub fn problem(output: &str) -> Value {
    let mut message = message("https://www.acmicpc.net/problem/1000");
    message["tests"] = json!([{"input": "7\n", "output": output}]);
    message["timeLimit"] = 10_000.into();
    message["memoryLimit"] = 1024.into();
    message
}

/// Receives the problem, and returns the command that is printed to judge it.
fn listen(desk: &Desk, flags: &[&str]) -> String {
    let said = Listener::with(desk, &[&["--once"], flags].concat()).finish(&[problem("7")]);
    field(&said, "Next:")
}

#[test]
#[cfg_attr(windows, ignore)]
fn each_of_our_templates_runs_with_the_command_that_is_printed() {
    for (language, tool, command) in [
        ("c", "gcc", "1000.c"),
        ("c++", "g++", "1000.cpp"),
        ("go", "go", "1000.go"),
        ("java", "javac", "1000.java"),
        ("kotlin", "kotlinc-jvm", "1000.kt"),
        ("node", "node", "1000.js"),
        ("pypy", "pypy3", "1000.py --language pypy"),
        ("python", "python3", "1000.py"),
        ("rust", "rustc", "1000.rs"),
    ] {
        if has(tool) {
            let desk = Desk::empty();
            desk.never_precompile_with("g++");
            assert_eq!(
                listen(&desk, &["--language", language]),
                format!("stars-judge {command}")
            );
            desk.run(&Vec::from_iter(command.split(' ')))
                .success()
                .stdout(contains("1 of 1 case accepted"));
            assert_eq!(desk.temporary_files(), 0);
        }
    }
}

#[test]
fn the_users_only_template_needs_no_flag_and_no_source_is_overwritten() {
    let desk = Desk::empty();
    desk.write(&format!("{TEMPLATES}/main.py"), "# 내 것\r\n")
        .write(&format!("{TEMPLATES}/notes.txt"), "");
    assert_has(
        &listen(&desk, &["contest"]),
        &["stars-judge ", "contest/1000.py"],
    );
    assert_eq!(
        std::fs::read(desk.path("contest/1000.py")).unwrap(),
        "# 내 것\r\n".as_bytes()
    );
    desk.write("contest/1000.py", "solved");
    listen(&desk, &["contest"]);
    assert_eq!(desk.read("contest/1000.py"), "solved");

    desk.write(&format!("{TEMPLATES}/Main.cc"), "// mine");
    assert_eq!(listen(&desk, &[]), "stars-judge 1000 FILE");
    assert_eq!(listen(&desk, &["--language", "cpp"]), "stars-judge 1000.cc");
    assert_eq!(desk.read("1000.cc"), "// mine");

    desk.write(
        "config/stars-judge/languages.toml",
        "[[language]]\nname = 'Ruby'\nextensions = ['rb']\nrun = 'ruby'",
    );
    desk.run(&["listen", "--language", "ruby"])
        .code(2)
        .stderr(contains("no template for Ruby"));
    desk.run(&["listen", "--language", "cobol"])
        .code(2)
        .stderr(contains("there is no language cobol"));
}

#[test]
fn without_arguments_the_folders_only_solution_is_judged() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    desk.run(&[]).code(2).stderr(contains("Usage:"));
    desk.write("a.py", "print(1)")
        .write("brute.py", "")
        .write("a/1.in", "")
        .write("a/1.out", "2");
    desk.run(&[])
        .code(1)
        .stdout(contains("stars-judge a.py --case 1"));
    desk.run(&["--tolerance", "0.9"]).success();
    desk.write("b.py", "")
        .run(&[])
        .code(2)
        .stderr(contains("2 sources, such as a.py and b.py"));
}

#[test]
#[cfg(unix)]
fn a_posted_problem_ends_as_one_accepted_file_although_its_source_uses_a_header_two_folders_away() {
    if !has("g++") {
        return;
    }
    let desk = Desk::empty();
    let template = "#include <iostream>\n#include \"../../lib/math/square.hpp\"\n\
        int main() { int n; std::cin >> n; std::cout << n; }\n";
    desk.write(&format!("{TEMPLATES}/main.cpp"), template)
        .write(
            "lib/math/square.hpp",
            "#pragma once\n#include \"../types.hpp\"\nbig square(big n) { return n * n; }\n",
        )
        .write("lib/types.hpp", "#pragma once\nusing big = long long;\n");
    let said = Listener::with(&desk, &["boj/week1", "--once"]).finish(&[problem("49")]);
    let judge = field(&said, "Next:");
    desk.shell(&judge).code(1);

    desk.write(
        "boj/week1/1000.cpp",
        template.replace("<< n", "<< square(n)"),
    );
    let bundle = "stars-judge bundle boj/week1/1000.cpp";
    desk.shell(&judge).success().stdout(contains(bundle));
    desk.shell(bundle)
        .success()
        .stdout(contains("1 of 1 case accepted"));
    assert_eq!(
        crate::bundle::run_alone(&desk, "boj/week1/submit/1000.cpp", "7"),
        "49"
    );
    desk.run(&["boj/week1/1000", "alone/a.cpp"]).success();
}
