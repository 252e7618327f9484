//! Kattis's and Polygon's packages, with no settings of ours.

use crate::interactive::{BISECT, GAME};
use crate::{Desk, assert_has, has};
use predicates::str::contains;

pub const NEW: &str = "problem_format_version: 2025-09\n";

/// `cat` prints `actual`.
pub fn kattis(settings: &str, actual: &str, expected: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("p/problem.yaml", settings)
        .write("p/data/secret/g/1.in", actual)
        .write("p/data/secret/g/1.ans", expected);
    desk
}

#[test]
fn kattis_flags_decide_the_comparison() {
    for (flags, actual, verdict) in [
        ("", "YES  100.0", "AC"),
        ("", "yes 100", "WA"),
        ("case_sensitive", "YES 100.0", "WA"),
        ("space_change_sensitive", "YES 100.0", "AC"),
        ("space_change_sensitive", "yes  100.0", "WA"),
        ("space_change_sensitive", "yes 100.0 ", "WA"),
        ("float_tolerance 1e-2", "yes 100.5", "AC"),
        ("float_absolute_tolerance 1e-2", "yes 100.5", "WA"),
        (
            "float_absolute_tolerance 1 float_relative_tolerance 1e-9",
            "yes 100.5",
            "AC",
        ),
        ("float_relative_tolerance 1e-2", "yes 100.5", "AC"),
    ] {
        let desk = kattis(&format!("validator_flags: {flags}"), actual, "yes 100.0");
        assert_eq!(desk.verdict(&["--", "cat"]), verdict, "{flags}: {actual}");
    }
}

#[test]
fn the_nearest_groups_flags_count_and_only_sample_and_secret_have_cases() {
    let desk = kattis(NEW, "1.01", "1");
    desk.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: [float_tolerance, 0.1]",
    );
    for name in ["sample/1", "secret/g/2", "invalid_input/1"] {
        desk.write(&format!("p/data/{name}.in"), "1.01")
            .write(&format!("p/data/{name}.ans"), "1");
    }
    desk.write("p/data/secret/g/2.yaml", "output_validator_args: []")
        .write("p/data/sample/1.out", "1.01")
        .write("p/attachments/x.in", "");
    desk.write("mine", "1")
        .run(&[
            "add",
            "p",
            "--name=mine",
            "--input=1",
            "--expected-file=mine",
        ])
        .success();
    let problem = desk.problem(&["--time=1s", "--", "cat"]);
    let cases = problem["cases"].as_array().unwrap().iter();
    let verdicts = Vec::from_iter(
        cases.map(|case| format!("{} {}", case["name"], case["verdict"]).replace('"', "")),
    );
    assert_eq!(
        verdicts,
        [
            "data/sample/1 WA",
            "data/secret/g/1 AC",
            "data/secret/g/2 WA",
            "mine AC"
        ]
    );
}

#[test]
fn the_header_says_what_was_taken_and_flags_beat_problem_toml_which_beats_the_package() {
    let desk = kattis("name: Echo\nlimits:\n  memory: 100", "1", "1");
    let header = "p Echo (1s, 100MB, tokens in any case)\n  from problem.yaml (Kattis, legacy): cases, memory, output limit, comparison\n";
    assert_has(
        &desk.text(&["--", "cat"]),
        &[header, "by its format's rule it is at least 1s"],
    );
    desk.write("p/domjudge-problem.ini", "name='x'\ntimelimit='3.5'");
    assert_has(
        &desk.text(&["--", "cat"]),
        &["(3.5s, ", "is that in domjudge-problem.ini"],
    );
    desk.write(
        "p/problem.yaml",
        format!("{NEW}type: scoring\nlimits: {{time_limit: 4, memory: 100}}"),
    );
    desk.write("p/problem.toml", "memory = '90MB'\ncompare = 'lines'");
    assert_has(
        &desk.text(&["--", "cat"]),
        &[
            "(4s, 90MB, lines)",
            "2025-09): cases, time, output limit\n",
            "100/100 points",
        ],
    );
    assert_has(
        &desk.text(&["--time=5s", "--", "cat"]),
        &["(5s, 90MB", "): cases, output limit\n"],
    );
}

#[test]
fn a_validator_may_be_a_folder_of_sources_and_gets_the_flags() {
    if !has("g++") {
        return;
    }
    let main = "#include \"near.h\"\n#include <cstdio>\n#include <cstdlib>\n\
                int main(int, char **a) { int n = 0; scanf(\"%d\", &n); return near(n, atoi(a[4])) ? 42 : 43; }";
    for (settings, dir) in [
        ("validation: custom", "output_validators/v"),
        (NEW, "output_validator"),
    ] {
        let desk = kattis(settings, "8", "0");
        desk.write("p/data/testdata.yaml", "output_validator_flags: 7");
        desk.write(&format!("p/{dir}/validate.cc"), main)
            .write(&format!("p/{dir}/near.h"), "bool near(int, int);");
        for (test, verdict) in [("a - b == 1", "AC"), ("a == b", "WA")] {
            desk.write(
                &format!("p/{dir}/near.cpp"),
                format!("bool near(int a, int b) {{ return {test}; }}"),
            );
            assert_eq!(desk.verdict(&["--", "cat"]), verdict);
        }
    }
}

#[test]
fn an_interactive_package_is_no_ordinary_one() {
    if has("python3") {
        for (settings, file) in [
            (
                "validation: custom interactive".into(),
                "output_validators/game.py",
            ),
            (
                format!("{NEW}type: [pass-fail, interactive]"),
                "output_validator/in/__main__.py",
            ),
        ] {
            let desk = kattis(&settings, "37", "");
            desk.write(&format!("p/{file}"), GAME).write("a.py", BISECT);
            assert_eq!(
                [desk.verdict(&["a.py"]), desk.verdict(&["--", "true"])],
                ["AC", "WA"]
            );
        }
    }
}

#[test]
fn what_cannot_be_honoured_is_refused_with_the_reason() {
    let laughs = (1..12).fold("a0: &a0 [x]\n".to_owned(), |text, n| {
        format!(
            "{text}a{n}: &a{n} [{}]\n",
            format!("*a{}, ", n - 1).repeat(9)
        )
    });
    for (settings, file, why) in [
        (format!("{NEW}type: multi-pass"), "x", "it is multi-pass"),
        (
            "problem_format_version: 2099-01".into(),
            "x",
            "format version 2099-01",
        ),
        ("validator_flags: fuzzy".into(), "x", "no flag fuzzy"),
        (
            "limits: {memory: lots}".into(),
            "x",
            "memory must be a number",
        ),
        (
            "validation: custom".into(),
            "x",
            "needs an output validator",
        ),
        (
            "validation: custom".into(),
            "output_validators/v/build",
            "its own build or run script",
        ),
        (
            NEW.into(),
            "output_validator/v.hs",
            "cannot tell the language",
        ),
        (NEW.into(), "include/cpp/grader.cpp", "it has include/"),
        (
            NEW.into(),
            "data/secret/g/1.files/a",
            "a file for the solution's folder",
        ),
        ("name: [".into(), "x", "line 2"),
        (laughs, "x", "repetition limit exceeded"),
        (
            format!("a: {}", "[".repeat(200)),
            "x",
            "recursion limit exceeded",
        ),
    ] {
        kattis(&settings, "1", "1")
            .write(&format!("p/{file}"), "")
            .judge(&["--", "cat"])
            .code(2)
            .stderr(contains(why));
    }
}

/// Two of its three tests are there. The checker takes any multiple of the answer.
pub fn polygon(judging: &str, assets: &str) -> Desk {
    let desk = Desk::empty();
    let checker = "import sys\no, a = (open(f).read().strip() for f in sys.argv[2:])\nsys.exit(not o.isdigit() or int(o) % int(a) > 0)";
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
        <problem><names><name language="korean" value="배수 &amp; 약수"/></names>
        <judging {judging}><testset name="tests">
          <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
          <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset></judging>
        <assets><checker type="testlib"><source path="files/check.py"/></checker>{assets}</assets></problem>"#
    );
    desk.write("p/problem.xml", xml)
        .write("p/problem.toml", "ignore = ['tests/02']")
        .write("p/files/check.py", checker)
        .write("p/statements/example.01", "1")
        .write("p/statements/example.01.a", "9");
    for name in ["01", "03"] {
        desk.write(&format!("p/tests/{name}"), "6")
            .write(&format!("p/tests/{name}.a"), "3");
    }
    desk
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_polygon_package_brings_its_limits_checker_files_and_interactor() {
    if !has("python3") {
        return;
    }
    let desk = polygon(r#"input-file="" output-file="""#, "");
    let header = "p 배수 & 약수 (1.5s, 256MB, checker)\n  from problem.xml (Polygon): cases, time, memory, checker\n";
    assert_has(
        &desk.text(&["--", "cat"]),
        &[header, "2 of 2 cases accepted"],
    );
    assert_has(
        &desk.write("p/problem.toml", "").noted(&["--", "cat"]),
        &[
            "ran\n",
            "lacks 1 test that the judge cannot make: p/tests/02",
        ],
    );
    assert_eq!(desk.verdict(&["--", "echo", "4"]), "WA");

    let desk = polygon(r#"input-file="a.in" output-file="a.out""#, "");
    assert_eq!(
        [
            desk.verdict(&["--", "cp", "a.in", "a.out"]),
            desk.verdict(&["--", "cat"])
        ],
        ["AC", "WA"]
    );

    let desk = polygon(
        "",
        r#"<interactor><source path="files/talk.py"/></interactor>"#,
    );
    desk.write(
        "p/files/talk.py",
        "import sys\nprint(9, flush=True)\nopen(sys.argv[2], 'w').write(input())",
    );
    assert_eq!(
        [
            desk.verdict(&["--", "head", "-1"]),
            desk.verdict(&["--", "echo", "4"])
        ],
        ["AC", "WA"]
    );

    polygon(r#"run-count="2""#, "")
        .judge(&["--", "cat"])
        .code(2)
        .stderr(contains("multi-pass"));
}

#[test]
fn a_polygon_test_without_an_answer_is_judged_only_if_the_problem_is_interactive() {
    if !has("python3") {
        return;
    }
    let ordinary = polygon("", "");
    ordinary
        .write("p/tests/02", "6")
        .write("p/problem.toml", "");
    assert_eq!(ordinary.names(&["--", "cat"]), ["tests/01", "tests/03"]);

    let interactive = polygon(
        "",
        r#"<interactor><source path="files/talk.py"/></interactor>"#,
    );
    interactive
        .write("p/problem.toml", "")
        .write("p/tests/02", "6")
        .write("p/files/talk.py", "")
        .write("p/files/check.py", "");
    assert_eq!(
        interactive.names(&["--", "true"]),
        ["tests/01", "tests/02", "tests/03"]
    );
}

#[test]
fn what_a_package_has_and_goes_unused_gets_a_note() {
    assert_has(
        &polygon("", "")
            .write("p/tests/04", "")
            .text(&["--compare=lines", "--", "cat"]),
        &["may be data went unjudged"],
    );
    let crowded = String::from_iter((0..600).map(|n| format!("a{n}='' ")));
    polygon(&crowded, "")
        .judge(&["--", "cat"])
        .code(2)
        .stderr(contains("over 500 attributes"));
}

#[test]
fn the_last_of_a_repeated_key_counts() {
    let settings = "validator_flags: case_sensitive\nvalidator_flags: float_tolerance 1e-2";
    assert_eq!(
        kattis(settings, "YES 1.001", "yes 1").verdict(&["--", "cat"]),
        "AC"
    );
}

#[test]
fn a_validator_gets_the_packages_validation_time() {
    if has("python3") {
        let settings = format!("{NEW}limits: {{time_limit: 1, validation_time: 2}}");
        kattis(&settings, "x", "x")
            .write("p/output_validator/v.py", "while True: pass")
            .judge(&["--", "cat"])
            .code(2)
            .stderr(contains("ran out of CPU time (2s)"));
    }
}

#[test]
fn a_problem_xml_that_was_cut_short_gives_no_verdict() {
    let desk = Desk::with_case("1", "1");
    for xml in ["", "<?xml version='1.0'?>\n<problem revision='3'>\n<names>"] {
        desk.write("p/problem.xml", xml)
            .judge(&["--", "cat"])
            .code(2)
            .stderr(contains("problem.xml"));
    }
    for xml in ["<problem><title>Sum</title></problem>", "<fps/>"] {
        assert_has(
            &desk
                .write("p/problem.xml", xml)
                .refused("foreign-settings", &["--", "cat"]),
            &["problem.xml"],
        );
    }
}

#[test]
fn numbers_and_merges_are_read_as_problemtools_reads_them() {
    for (limits, heading) in [
        ("{time_limit: 3, memory: 1_024}", "3s, 1024MB"),
        ("{time_limit: 0.5, memory: 02000}", "0.5s, 1024MB"),
        ("{<<: {time_limit: 3, memory: 512}, memory: 64}", "3s, 64MB"),
    ] {
        assert_has(
            &kattis(&format!("limits: {limits}"), "x", "x").text(&["--", "cat"]),
            &[heading],
        );
    }
}

#[test]
fn constants_are_filled_in_in_programs_and_in_a_groups_settings() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    let settings = "problem_format_version: 2025-09\nlimits: {time_limit: 20}\nconstants: {step: 1_0, eps: {value: 1.0e-3, tex: x}}";
    desk.write("p/problem.yaml", settings)
        .write("p/data/secret/1.in", "5\n")
        .write("p/data/secret/1.ans", "15.0001");
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '{{eps}}']\ninput_validator_args: [{{step.value}}]")
        .write("p/submissions/accepted/a.py", "assert '{{eps.tex}}' == 'x'\nprint(int(input()) + {{step}})")
        .write("p/input_validators/v.py", "import sys\nsys.exit(42 if sys.argv[1] == '10' == '{{step}}' else 43)");
    desk.run(&["verify", "p"]).success();
    desk.write("p/output_validator/main.py", "import words")
        .write("p/output_validator/words.py", "N = {{step}}");
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("words.py uses a constant"));
}

#[test]
fn the_flags_may_have_the_name_that_they_have_in_a_group() {
    let desk = Desk::empty();
    desk.write("p/data/secret/1.in", "1.0001")
        .write("p/data/secret/1.ans", "1");
    for (tolerance, verdict) in [("1e-3", "AC"), ("1e-6", "WA")] {
        desk.write(
            "p/problem.yaml",
            format!("output_validator_flags: float_tolerance {tolerance}"),
        );
        assert_eq!(desk.verdict(&["--", "cat"]), verdict);
    }
}
