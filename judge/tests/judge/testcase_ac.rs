//! Folders in testcase.ac's format.

use crate::{Desk, assert_has, field, has, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

const COMMUNITY: &str = "these are the community's tests from testcase.ac, not the site's own";

/// Where `clone` puts its problem.
pub const PROBLEM: &str = "clone/testcase/boj/1000";

/// Prints twice its input.
pub const RIGHT: &str = "print(2 * int(input()))";

/// A clone with one problem, whose generator has the five inputs from 10 to 14.
pub fn clone(metadata: &str) -> Desk {
    let desk = Desk::empty();
    let metadata = format!(
        "title: \"두 배\"\nexternalLink: \"https://www.acmicpc.net/problem/1000\"\n{metadata}"
    );
    for (name, text) in [
        ("metadata.yaml", metadata.as_str()),
        ("correct_a.py", RIGHT),
        (
            "generator_small.py",
            "import sys\n_, seed = sys.argv\nprint(10 + int(seed) % 5)",
        ),
        ("singlegen_big.py", "print(10 ** 9)"),
        ("sample_1.in", "1\n"),
        ("sample_1.out", "2\n"),
        ("additional_1.in", "12\n"),
        ("testcase_7.txt", "7"),
    ] {
        desk.write(&format!("{PROBLEM}/{name}"), text);
    }
    desk.write("clone/third_party/testlib/testlib.h", "")
        .write("right.py", RIGHT);
    desk
}

/// A solution that is only wrong for this input.
pub fn wrong_on(input: u32) -> String {
    format!("n = int(input())\nprint(2 * n + (n == {input}))")
}

/// The names of the cases in a `--json` run.
pub fn names(mut judge: std::process::Command) -> Vec<String> {
    judge.arg("--json");
    let cases = crate::problem_of(judge)["cases"]
        .as_array()
        .unwrap()
        .clone();
    Vec::from_iter(
        cases
            .iter()
            .map(|case| case["name"].as_str().unwrap().into()),
    )
}

fn names_in(desk: &Desk, args: &[&str]) -> String {
    let mut judge = desk.start(crate::JUDGE);
    judge.arg(PROBLEM).args(args);
    names(judge).join(" ")
}

#[test]
fn its_cases_are_the_fixed_inputs_the_distinct_random_ones_and_the_single_generators() {
    if !has("python3") {
        return;
    }
    let desk = clone("timeLimitMs: 1500\nmemoryLimitMb: 128");
    let before = desk.list(PROBLEM);
    // Seed 2 repeats additional_1, and each seed from 6 on repeats an earlier one.
    assert_eq!(
        names_in(&desk, &["right.py"]),
        "sample_1 additional_1 testcase_7 generator_small/1 generator_small/3 generator_small/4 generator_small/5 singlegen_big"
    );
    let report = stdout(&desk.run(&[PROBLEM, "right.py"]).success());
    let header = "1000 두 배 (Python: 6.5s, 288MB, boj, community's tests)\n  sample_1";
    assert_has(
        &report,
        &[
            header,
            "generator_small.py, 4 cases  AC",
            "8 of 8 cases accepted",
        ],
    );
    assert!(
        report.contains(&format!(" s)\n1000: {COMMUNITY}\n")),
        "{report}"
    );
    // Wine often has a note on a figure that could not be measured.
    assert!(
        cfg!(windows) || report.matches("note").count() == 1,
        "{report}"
    );
    assert_has(&report, &["note: the largest input had 11 bytes"]);

    for (input, case) in [
        (7, "testcase_7"),
        (14, "generator_small/4"),
        (1_000_000_000, "singlegen_big"),
    ] {
        desk.write("wrong.py", wrong_on(input));
        let report = stdout(&desk.run(&[PROBLEM, "wrong.py"]).code(1));
        assert_has(
            &report,
            &[&format!("wrong answer on {case}:"), "7 of 8 cases accepted"],
        );
        assert_has(&field(&report, "rerun"), &[&format!("--case {case}")]);
        assert_eq!(names_in(&desk, &["wrong.py", "--case", case]), case);
    }
    assert_eq!(desk.list(PROBLEM), before);
}

#[test]
fn fifty_seeds_are_used_and_an_answer_file_beats_the_reference() {
    if !has("python3") {
        return;
    }
    let desk = clone("");
    desk.write(
        &format!("{PROBLEM}/generator_small.py"),
        "import sys\nprint(100 + int(sys.argv[1]))",
    )
    .write(&format!("{PROBLEM}/singlegen_big.py.out"), "0")
    .write(&format!("{PROBLEM}/testcase_2.in.txt"), "2")
    .write(&format!("{PROBLEM}/testcase_2.out.txt"), "0");
    let report = stdout(&desk.run(&[PROBLEM, "right.py"]).code(1));
    let rows = Vec::from_iter(
        report
            .lines()
            .map(|row| Vec::from_iter(row.split_whitespace()).join(" ")),
    );
    assert_has(
        &rows.join("\n"),
        &[
            "generator_small.py, 50 cases AC",
            "singlegen_big WA",
            "testcase_2 WA",
            "53 of 55 cases",
        ],
    );
}

#[test]
fn verify_judges_the_correct_and_the_rejected_in_the_languages_that_are_pinned() {
    if !has("python3") || !has("pypy3") {
        return;
    }
    let desk = clone("codes:\n  correct_b.py: pypy3");
    desk.write(
        &format!("{PROBLEM}/correct_b.py"),
        format!("import __pypy__\n{RIGHT}"),
    )
    .write(&format!("{PROBLEM}/correct_0.rb"), "puts 1")
    .write(&format!("{PROBLEM}/rejected_a.py"), wrong_on(13));
    let run = desk.run(&["verify", PROBLEM]).code(2);
    assert_has(
        &crate::stderr(&run),
        &["skipped: clone/testcase/boj/1000/correct_0.rb"],
    );
    let report = stdout(&run);
    assert_has(&report, &["3 of 3 files as declared", "PyPy gets"]);
    assert_has(&report, &["community's tests)", COMMUNITY]);

    desk.write(&format!("{PROBLEM}/rejected_a.py"), wrong_on(15));
    desk.run(&["verify", PROBLEM])
        .code(1)
        .stdout(contains("AC, but declared not AC"));
}

#[test]
#[cfg_attr(windows, ignore)]
fn its_checker_is_cpp23_finds_testlib_at_the_top_and_gets_trimmed_outputs() {
    if !has("python3") || !has("g++") {
        return;
    }
    let desk = clone("isSpecialJudge: true");
    desk.run(&[PROBLEM, "right.py"]).code(2).stderr(contains(
        "many right outputs, but the package has no checker",
    ));
    desk.run(&[PROBLEM, "right.py", "--compare", "boj"])
        .success();

    let library = "#include <stdio.h>\n#include <string.h>\nstatic char text[2][99];\n\
        inline char *whole(char **names, int at) { fread(text[at], 1, 98, fopen(names[2 + at], \"r\")); return text[at]; }";
    let checker = "#include <string.h>\n#include \"testlib.h\"\nint main(int, char **names) {\n\
        if (__cplusplus <= 202002) return 3;\n\
        return strcmp(whole(names, 0), strcat(whole(names, 1), \"\\n\\n a  b\")) != 0; }";
    desk.write("clone/third_party/testlib/testlib.h", library)
        .write(&format!("{PROBLEM}/checker.cpp"), checker)
        .write(
            "padded.py",
            "print(2 * int(input()), ' \\n\\t\\n a  b \\n\\n')",
        );
    desk.run(&[PROBLEM, "padded.py"]).success();
    desk.run(&[PROBLEM, "right.py"]).code(1);
}

#[test]
fn a_problem_may_lack_an_input_a_reference_a_limit_or_its_metadata() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    desk.write("p/metadata.yaml", "timeLimitMs: 1000");
    desk.judge(&["--", "cat"])
        .code(2)
        .stderr(contains("its package has only settings"));
    desk.write("p/metadata.yaml", "outputOnly: true\ntimeLimitMs: 0")
        .write("p/correct.py", "print('dog')");
    desk.refused("unusable-limit", &["--", "echo", "dog"]);
    desk.write("p/metadata.yaml", "outputOnly: true\ntimeLimit: 3");
    assert_has(
        &desk.refused("unknown-keys", &["--", "echo", "dog"]),
        &["write timeLimitMs"],
    );
    desk.write("p/problem.toml", "time = '3s'");
    assert_eq!(
        ["dog", "cat"].map(|word| desk.verdict(&["--", "echo", word])),
        ["AC", "WA"]
    );

    let desk = clone("");
    fs::remove_file(desk.path(&format!("{PROBLEM}/metadata.yaml"))).unwrap();
    desk.run(&[PROBLEM, "right.py"])
        .stdout(contains("8 of 8 cases accepted"));

    let desk = clone("");
    fs::remove_file(desk.path(&format!("{PROBLEM}/correct_a.py"))).unwrap();
    let run = desk
        .run(&[PROBLEM, "right.py"])
        .code(2)
        .stderr(contains("no reference answered 7 inputs"));
    assert_has(
        &stdout(&run),
        &["1 of 1 case passed, 7 ran with no answer to check"],
    );
}

#[test]
fn an_ordinary_folder_with_such_names_is_judged_as_before() {
    let desk = Desk::with_case("1", "1");
    desk.write("p/correct.py", "").write("p/generator.py", "");
    assert_eq!(desk.noted(&["--", "cat"]), "AC");
    desk.write("p/metadata.yaml", "week: 3");
    assert_eq!(desk.noted(&["--", "cat"]), "AC");
}

#[test]
fn stress_goes_on_with_later_seeds_and_saves_beside_the_source() {
    if !has("python3") {
        return;
    }
    let desk = clone("").with_problems_in(&["clone"]);
    desk.write(
        &format!("{PROBLEM}/generator_small.py"),
        "import sys\n_, seed = sys.argv\nprint(100 + int(seed))",
    );
    let before = desk.list(PROBLEM);
    let stress = |source: &str| {
        desk.write("1000.py", source)
            .run(&["stress", "1000.py", "--runs", "5"])
    };
    stress(RIGHT)
        .success()
        .stdout(contains("no failure in 5 inputs").and(contains("answers were checked (")));
    stress(&wrong_on(150))
        .code(1)
        .stdout(contains("one of the problem's own cases does"))
        .stdout(contains("on generator_small/50"));
    assert!(!desk.path("1000").exists());

    stress(&wrong_on(155))
        .code(1)
        .stdout(contains("Seed 55 of generator_small.py fails"));
    assert_eq!(
        desk.list("1000"),
        ["problem.toml", "stress-55.in", "stress-55.out"]
    );
    assert_eq!(desk.read("1000/stress-55.out"), "310\n");
    desk.run(&["1000.py"])
        .code(1)
        .stdout(contains("54 of 55 cases accepted"));
    assert_eq!(desk.list(PROBLEM), before);
}

#[test]
fn stress_with_a_shape_uses_the_reference_and_only_inputs_that_the_validator_accepts() {
    if !has("python3") {
        return;
    }
    let desk = clone("").with_problems_in(&["clone"]);
    let validator = format!("{PROBLEM}/validator.py");
    desk.write(&validator, "assert int(input()) % 2, 'even'");
    let stress = |source: &str| {
        desk.write("1000.py", source);
        desk.run(&["stress", "1000.py", "--shape", "n=1..6", "--runs", "30"])
    };
    let report = stdout(&stress(&wrong_on(2)).success());
    assert_has(
        &report,
        &[
            "no failure in 3 inputs",
            "answers were checked",
            "it says: AssertionError: even",
        ],
    );

    // The least input that fails is 4, but that is illegal.
    let report = stdout(&stress("n = int(input())\nprint(2 * min(n, 3))").code(1));
    assert_has(&report, &["  | 5\n"]);
    assert!(!report.contains("may break a promise"), "{report}");

    desk.write(&validator, "assert False, 'never'");
    stress(RIGHT)
        .code(2)
        .stderr(contains("every input that was made is illegal"))
        .stderr(contains("never"));
}

#[test]
fn nothing_passes_because_a_file_was_misread_or_no_output_was_checked() {
    if !has("python3") {
        return;
    }
    let desk = clone("");
    let metadata = format!("{PROBLEM}/metadata.yaml");
    desk.write(&metadata, "title: a: b")
        .run(&[PROBLEM, "right.py"])
        .code(2)
        .stderr(contains("metadata.yaml"));
    desk.write(&metadata, "tags: [x]")
        .run(&[PROBLEM, "right.py"])
        .stdout(contains("8 of 8"))
        .stdout(contains("tags"));

    let checker = format!("{PROBLEM}/checker.py");
    desk.write(&checker, "import sys\nsys.exit(1)")
        .run(&[PROBLEM, "right.py"])
        .code(1);
    for name in ["checker.py", "correct_a.py", "sample_1.out"] {
        fs::remove_file(desk.path(&format!("{PROBLEM}/{name}"))).unwrap();
    }
    desk.write(&metadata, "timeLimitMs: 2000");
    desk.run(&[PROBLEM, "--", "echo", "junk"])
        .code(2)
        .stderr(contains("no reference answered 8 inputs"));
    desk.run(&[PROBLEM, "--", "false"]).code(1);
}

#[test]
fn a_pinned_language_applies_however_the_path_is_written() {
    if !has("python3") || !has("pypy3") {
        return;
    }
    let desk = clone("codes:\n  correct_a.py: pypy3");
    let source = format!("p/../{PROBLEM}/correct_a.py");
    desk.run(&[PROBLEM, &source, "--case", "sample_1"])
        .success()
        .stdout(contains("(PyPy: "));
}

#[test]
fn stress_needs_no_reference_in_the_package_and_leaves_its_cases_to_the_one_that_is_there() {
    if !has("python3") {
        return;
    }
    let desk = clone("");
    // Like a brute force, this reference cannot answer the package's largest case.
    desk.write("slow.py", "n = int(input())\nassert n < 100\nprint(2 * n)");
    let stress =
        |more: &[&str]| desk.run(&[&["stress", PROBLEM, "right.py", "--runs", "3"], more].concat());
    stress(&["--reference", "slow.py"])
        .success()
        .stdout(contains("no failure in 3 inputs").and(contains("answers were checked (")));

    for name in ["correct_a.py", "sample_1.in", "sample_1.out"] {
        fs::remove_file(desk.path(&format!("{PROBLEM}/{name}"))).unwrap();
    }
    assert_has(
        &stdout(&stress(&[]).success()),
        &["no failure in 3 inputs", "answers were not checked"],
    );
}

#[test]
fn a_solution_that_made_the_answers_itself_is_told_so_except_in_verify() {
    if !has("python3") {
        return;
    }
    let desk = clone("");
    let warning = "made the answers of the generated cases itself";
    let text = |args: &[&str]| crate::unwrapped(&stdout(&desk.run(args).success()));
    let reference = format!("{PROBLEM}/correct_a.py");
    assert_has(&text(&[PROBLEM, &reference]), &[warning]);
    for args in [[PROBLEM, "right.py"], ["verify", PROBLEM]] {
        assert!(!text(&args).contains(warning), "{args:?}");
    }
}

#[test]
fn a_generator_finds_testlib_at_the_top_of_the_clone() {
    if !has("python3") || !has("g++") {
        return;
    }
    let desk = clone("codes:\n  singlegen_mine.cpp: cpp17");
    desk.write(
        "clone/third_party/testlib/testlib.h",
        "#include <cstdio>\nconst int N = 77;",
    )
    .write(
        &format!("{PROBLEM}/singlegen_mine.cpp"),
        "#include \"testlib.h\"\nint main() { printf(\"%d\", N); }",
    )
    .write("wrong.py", wrong_on(77));
    let run = desk.run(&[PROBLEM, "wrong.py", "--case", "singlegen_mine"]);
    run.code(1)
        .stdout(contains("wrong answer on singlegen_mine"));
}

#[test]
fn a_reference_that_cannot_be_built_gives_way_and_the_last_leaves_the_run_incomplete() {
    if !has("python3") || !has("gcc") {
        return;
    }
    let desk = Desk::with_case("1", "3");
    desk.write("p/metadata.yaml", "timeLimitMs: 9000")
        .write("p/testcase_2.txt", "2")
        .write("a.py", "print(3)");
    desk.write("p/correct_a.py", "print(3")
        .write("p/correct_b.c", "#include <boost/no/such.h>");
    assert_has(
        &desk.noted(&["a.py"]),
        &[
            "ran\n",
            "correct_a.py: it does not compile: SyntaxError",
            "Boost is not installed",
            "libboost-dev",
        ],
    );
    assert_eq!(desk.write("b.py", "print(4)").verdict(&["b.py"]), "WA");
    assert_has(
        &desk.write("p/correct_c.py", "print(3)").noted(&["a.py"]),
        &["AC\n", "correct_b.c"],
    );
}
