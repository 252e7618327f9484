//! Every file in a problem's folder is used, or else named.

use crate::packages::{NEW, kattis};
use crate::{Desk, assert_has, gzip};

/// A link to itself cannot be read, even by root.
#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    for folder in ["output_validator", "include", "submissions"] {
        let desk = kattis(NEW, "x", "x");
        std::os::unix::fs::symlink(folder, desk.path("p").join(folder)).unwrap();
        desk.judge(&["--", "cat"])
            .code(2)
            .stderr(predicates::str::contains(format!("cannot read p/{folder}")));
    }
}

#[test]
fn the_flags_of_a_gzipped_case_and_those_in_a_map_count() {
    let desk = kattis(NEW, "x", "x");
    desk.write("p/data/secret/2.in.gz", gzip(b"x"))
        .write("p/data/secret/2.ans", "X");
    assert_eq!(desk.verdict(&["--", "cat"]), "AC");
    desk.write(
        "p/data/secret/2.yaml",
        "output_validator_args: [case_sensitive]",
    );
    assert_eq!(desk.verdict(&["--", "cat"]), "WA");

    for (flags, verdict) in [("", "AC"), (", flags: case_sensitive", "WA")] {
        let desk = kattis("", "x", "X");
        let settings = format!("output_validator_flags: {{name: default{flags}}}");
        desk.write("p/data/testdata.yaml", settings);
        assert_eq!(desk.verdict(&["--", "cat"]), verdict);
    }
}

#[test]
fn of_several_time_limits_the_formats_own_counts_and_then_a_contests() {
    for (settings, header) in [("limits: {time_limit: 2}", "(2s, "), ("", "(5s, ")] {
        let desk = kattis(settings, "x", "x");
        desk.write("p/.timelimit", "5\n")
            .write("p/domjudge-problem.ini", "timelimit='7'");
        assert_has(
            &desk.text(&["--", "cat"]),
            &[header, "1 of 1 case accepted"],
        );
    }
}

#[test]
fn a_package_with_only_samples_says_so() {
    let desk = Desk::empty();
    desk.write("p/problem.yaml", "limits: {time_limit: 2}")
        .write("p/data/sample/1.in", "x")
        .write("p/data/sample/1.ans", "x")
        .write("p/data/secret/testdata.yaml", "");
    assert_has(
        &desk.noted(&["--", "cat"]),
        &["ran\n", "no test in p/data/secret"],
    );
}

#[test]
fn an_archive_beside_the_cases_is_named() {
    for name in ["secret.zip", "more/tests.tar.gz", "DATA.7Z"] {
        let desk = Desk::with_case("x", "x");
        let noted = desk.write(&format!("p/{name}"), "").noted(&["--", "cat"]);
        assert_has(
            &noted,
            &["ran\n", &format!("any cases in p/{name} went unjudged")],
        );
    }
}

#[test]
fn a_folder_without_cases_names_what_it_has() {
    let desk = Desk::empty();
    desk.write("p/sum.zip", "");
    let run = desk.judge(&["--", "cat"]).code(2);
    let error = String::from_utf8_lossy(&run.get_output().stderr);
    assert_has(&error, &["has no cases", "p/sum.zip"]);
}

#[test]
fn korean_words_pair_an_input_with_its_answer() {
    // The last name is `출력.txt` as macOS stores it, letter by letter.
    let decomposed = "\u{110e}\u{116e}\u{11af}\u{1105}\u{1167}\u{11a8}.txt";
    for (input, answer, name) in [
        ("예제입력1.txt", "예제출력1.txt", "예제입력1"),
        ("예제 입력 2", "예제 출력 2", "예제 입력 2"),
        ("입력/1.txt", "정답/1.txt", "입력/1"),
        ("입력.txt", decomposed, "입력"),
    ] {
        let desk = Desk::empty();
        desk.write(&format!("p/{input}"), "x")
            .write(&format!("p/{answer}"), "y");
        assert_eq!(desk.names(&["--", "cat"]), [name]);
        assert_eq!(desk.noted(&["--", "echo", "y"]), "AC");
    }
    let desk = Desk::with_case("x", "x");
    let noted = desk.write("p/입력2.txt", "x").noted(&["--", "cat"]);
    assert_has(&noted, &["ran\n", "went unjudged: p/입력2.txt"]);
}

#[test]
fn half_a_case_at_the_top_of_a_package_leaves_the_run_incomplete() {
    for name in ["figure.in", "old.ans"] {
        let desk = kattis("limits: {time_limit: 2}", "x", "x");
        let noted = desk.write(&format!("p/{name}"), "9").noted(&["--", "cat"]);
        assert_has(&noted, &["ran\n", &format!("went unjudged: p/{name}")]);
    }
}
