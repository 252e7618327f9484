//! Points for groups of cases, in each format.

use crate::masked::masked;
use crate::zips::zip;
use crate::{Desk, assert_has, has, stderr, stdout, unwrapped};
use serde_json::{Value, json};

/// Writes cases whose answer is their input, which is the last letter of their names.
fn echoes(desk: &Desk, names: &[&str], [input, answer]: [&str; 2]) {
    for name in names {
        let text = format!("{}\n", &name[name.len() - 1..]);
        desk.write(&format!("p/{name}{input}"), &text)
            .write(&format!("p/{name}{answer}"), &text);
    }
}

/// A solution that is only wrong for the inputs among these `letters`.
fn wrong_on(letters: &str) -> String {
    format!("word = input()\nprint('no' if word in {letters:?} else word)")
}

/// The points of that solution, or null.
fn points(desk: &Desk, letters: &str) -> Value {
    desk.write("a.py", wrong_on(letters))
        .problem(&["a.py", "--time=5s", "--language=python"])["score"]["points"]
        .clone()
}

fn with_table(table: &str) -> Option<Desk> {
    let desk = Desk::empty();
    echoes(
        &desk,
        &["s", "small/a", "small/b", "large/c", "large/d", "large/e"],
        [".in", ".out"],
    );
    desk.write("p/problem.toml", format!("[points]\n{table}"));
    has("python3").then_some(desk)
}

const TABLE: &str = r#""small/*" = 40
"large/*" = { points = 60, each = true, needs = ["small/*"] }"#;

/// A Kattis package with the sample `s`, the group `g1` of `a` and `b`, and the group `g2` of `c` and `d`.
fn kattis(files: &[(&str, &str)]) -> Option<Desk> {
    let desk = Desk::empty();
    let names = [
        "data/sample/s",
        "data/secret/g1/a",
        "data/secret/g1/b",
        "data/secret/g2/c",
        "data/secret/g2/d",
    ];
    echoes(&desk, &names, [".in", ".ans"]);
    for (name, text) in files {
        desk.write(&format!("p/{name}"), text);
    }
    has("python3").then_some(desk)
}

const LEGACY: [(&str, &str); 5] = [
    ("problem.yaml", "type: scoring"),
    (
        "data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    ),
    (
        "data/secret/testdata.yaml",
        "grader_flags: accept_if_any_accepted",
    ),
    (
        "data/secret/g1/testdata.yaml",
        "on_reject: break\naccept_score: 20\ngrader_flags: min",
    ),
    ("data/secret/g2/testdata.yaml", "accept_score: 40"),
];

const CURRENT: [(&str, &str); 3] = [
    (
        "problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring",
    ),
    (
        "data/secret/g1/test_group.yaml",
        "max_score: 20\nrequire_pass: sample",
    ),
    (
        "data/secret/g2/test_group.yaml",
        "max_score: 80\nscore_aggregation: sum\nrequire_pass: [secret/g1]",
    ),
];

/// Accepts a number, and writes that to `file`. Any other output must be the answer, and gets `full`.
fn scoring_validator(file: &str, full: &str) -> String {
    format!(
        "import sys\ngot, want = sys.stdin.read().strip(), open(sys.argv[2]).read().strip()\n\
         if got != want and not got.replace('.', '').isdigit(): sys.exit(43)\n\
         if got != want or {full}: open(sys.argv[3] + '/{file}', 'w').write(str({full}) if got == want else got)\nsys.exit(42)"
    )
}

fn giving(text: &str, letter: char) -> String {
    format!("word = input()\nprint({text:?} if word == '{letter}' else word)")
}

#[test]
fn a_table_pays_for_all_or_for_each_and_only_after_what_is_needed() {
    let Some(desk) = with_table(TABLE) else {
        return;
    };
    assert_eq!(
        ["", "s", "d", "cde", "a"].map(|letters| points(&desk, letters)),
        [100, 100, 80, 40, 0]
    );
    assert_has(
        &desk.write("a.py", wrong_on("s")).text(&["a.py"]),
        &["the score does not count 1 failing case in no group"],
    );
    let groups = json!([{"name": "small/*", "points": 40, "max": 40}, {"name": "large/*", "points": 40, "max": 60}]);
    let problem = desk.write("a.py", wrong_on("d")).problem(&["a.py"]);
    assert_eq!(
        problem["score"],
        json!({"points": 80, "max": 100, "groups": groups})
    );
    assert_eq!(problem["verdict"], "WA");
    let report = masked(desk.write("a.py", wrong_on("b")).text(&["a.py"]));
    // Windows writes paths and commands in its own way.
    if cfg!(unix) {
        insta::assert_snapshot!(report);
    }

    desk.write("right.py", wrong_on("")).write("broken.py", "(");
    let table = desk.text(&["a.py", "right.py", "broken.py", "--csv=m.csv"]);
    assert_has(
        &table,
        &["WA  0/100 points", "AC  100/100 points", "CE  0/100 points"],
    );
    assert_has(&desk.read("m.csv"), &[",score,max_score,", ",p,,100,100,"]);
}

#[test]
fn there_is_no_score_unless_every_case_was_judged() {
    let Some(desk) = with_table(TABLE) else {
        return;
    };
    desk.write("a.py", wrong_on("c"));
    for flag in ["--case=small", "--fail-fast"] {
        assert_eq!(
            desk.problem(&["a.py", flag])["score"],
            Value::Null,
            "{flag}"
        );
    }
    desk.write("p/large/f.in", "f");
    assert_eq!(desk.problem(&["a.py"])["score"], Value::Null);
}

#[test]
fn a_mistake_in_the_table_is_named() {
    for (table, why) in [
        ("'tiny/*' = 5", "no case fits \"tiny/*\""),
        ("'small/*' = -5", "from 0 to"),
        (
            "'small/*' = { points = 5, needs = ['s'] }",
            "it needs \"s\", which is no key",
        ),
        ("'small/*' = { points = 5, eachh = true }", "eachh"),
    ] {
        let Some(desk) = with_table(table) else {
            return;
        };
        assert_has(&stderr(&desk.judge(&["--", "cat"]).code(2)), &[why]);
    }
}

#[test]
fn an_included_problem_keeps_its_points() {
    for desk in [with_table(TABLE), kattis(&LEGACY)].into_iter().flatten() {
        desk.write("q/problem.toml", "include = '../p'\ntime = '5s'")
            .write("a.py", wrong_on("cde"));
        assert!(
            ["40/100 points", "20/100 points"]
                .iter()
                .any(|score| stdout(&desk.run(&["q", "a.py"])).contains(score))
        );
    }
}

#[test]
fn a_legacy_package_inherits_its_rules_and_may_stop_at_a_failure() {
    let Some(desk) = kattis(&LEGACY) else { return };
    assert_eq!(
        ["s", "b", "c", "cd"].map(|letters| points(&desk, letters)),
        [100, 80, 60, 20]
    );
    desk.write(
        "p/data/secret/testdata.yaml",
        "on_reject: break\ngrader_flags: sum",
    );
    assert_eq!(
        ["b", "c", "d"].map(|letters| points(&desk, letters)),
        [0, 20, 60]
    );
    desk.write("p/data/testdata.yaml", "range: 0 101");
    assert_eq!(["", "s"].map(|letters| points(&desk, letters)), [101, 0]);
}

#[test]
fn groups_of_one_case_may_inherit_all_their_flags() {
    let secret = (
        "data/secret/testdata.yaml",
        "on_reject: break\ngrader_flags: accept_if_any_accepted",
    );
    let first = ("data/secret/g1/testdata.yaml", "accept_score: 20");
    let Some(desk) = kattis(&[&LEGACY[..], &[secret, first]].concat()) else {
        return;
    };
    for file in ["g1/b.in", "g1/b.ans"] {
        std::fs::remove_file(desk.path(&format!("p/data/secret/{file}"))).unwrap();
    }
    assert_eq!(
        ["", "c", "a"].map(|letters| points(&desk, letters)),
        [100, 20, 0]
    );
}

#[test]
fn a_package_that_does_not_fit_is_incomplete_until_a_table_settles_it() {
    for (file, text, why) in [
        (
            "data/secret/g2/testdata.yaml",
            "grading: custom",
            "it has a custom grader",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "grader_flags: avg",
            "takes the avg of its cases",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "reject_score: 1",
            "has a reject_score",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "accept_score: 90",
            "over its range",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: max",
            "takes the max of its groups",
        ),
        (
            "problem.yaml",
            "type: scoring\ngrading: {objective: min}",
            "a lower score is better",
        ),
    ] {
        let Some(desk) = kattis(&[&LEGACY[..], &[(file, text)]].concat()) else {
            return;
        };
        assert_has(
            &unwrapped(&stderr(&desk.judge(&["--", "cat"]).code(2))),
            &[why, "[points]"],
        );
        let problem = desk.problem(&["--", "cat"]);
        assert_eq!(
            (&problem["verdict"], &problem["score"]),
            (&json!("ran"), &Value::Null)
        );
        assert_eq!(
            desk.write("p/problem.toml", "[points]")
                .verdict(&["--", "cat"]),
            "AC"
        );
    }
}

#[test]
fn a_current_package_needs_its_groups_through_others() {
    let Some(desk) = kattis(&CURRENT) else { return };
    assert_eq!(
        ["", "d", "a", "s"].map(|letters| points(&desk, letters)),
        [100, 60, 0, 0]
    );
}

#[test]
fn a_validators_score_is_a_part_of_the_case_and_never_ac() {
    let legacy = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        (
            "data/secret/g1/testdata.yaml",
            "range: 0 40\ngrader_flags: min",
        ),
        ("data/secret/g2/testdata.yaml", "range: 0 80"),
        (
            "data/testdata.yaml",
            "on_reject: continue\nrange: 0 120\ngrader_flags: ignore_sample",
        ),
    ];
    for (settings, folder, validator, given, wanted) in [
        (
            &[&LEGACY[..], &legacy].concat()[..],
            "output_validators/v",
            scoring_validator("score.txt", "40"),
            "10",
            90,
        ),
        (
            &CURRENT,
            "output_validator",
            scoring_validator("score.txt", "0"),
            "10",
            70,
        ),
        (
            &CURRENT,
            "output_validator",
            scoring_validator("score_multiplier.txt", "0"),
            "0.5",
            80,
        ),
    ] {
        let Some(desk) = kattis(settings) else { return };
        desk.write(&format!("p/{folder}/v.py"), validator)
            .write("a.py", giving(given, 'c'));
        let flags = ["a.py", "--time=5s", "--language=python"];
        let problem = desk.problem(&flags);
        assert_eq!(
            (&problem["verdict"], &problem["score"]["points"]),
            (&json!("PC"), &json!(wanted))
        );
        assert_eq!(desk.write("a.py", wrong_on("")).verdict(&flags), "AC");
        assert_has(
            &unwrapped(&stderr(
                &desk.write("a.py", giving("41", 'c')).judge(&flags).code(2),
            )),
            &["gave \"41\" as the case's points"],
        );
    }
}

const QUITP: &str = "import sys\ngot, want = (open(file).read().strip() for file in sys.argv[2:4])\n\
                     if got.isdigit(): print('points', got, 'nearly', file=sys.stderr)\nsys.exit(7 if got.isdigit() else int(got != want))";

#[test]
fn a_testlib_checker_gives_percent_in_a_plain_folder() {
    if has("python3") {
        let desk = Desk::with_case("a", "a");
        desk.write("p/check.py", QUITP).write(
            "p/problem.toml",
            "checker = 'check.py'\nchecker-protocol = 'testlib'",
        );
        desk.write("half.py", "print(50)")
            .write("full.py", "print(100)")
            .write("none.py", "print('b')");
        let table = stdout(&desk.judge(&["half.py", "full.py", "none.py"]).code(1));
        assert_has(
            &table,
            &[
                "PC  50/100 points",
                "AC  100/100 points",
                "WA  0/100 points",
            ],
        );
        assert_has(
            &desk.text(&["half.py"]),
            &[
                "PC, partly correct on 1: the output earned 50% of the case's points\n  points 50 nearly",
            ],
        );
    }
}

#[test]
fn a_polygon_package_has_both_policies_and_either_kind_of_checkers_points() {
    let xml = |attribute: &str| {
        format!(
            r#"<problem><judging {attribute}><testset name="tests">
            <time-limit>5000</time-limit><memory-limit>314572800</memory-limit><test-count>4</test-count>
            <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
            <tests><test group="x" points="0"/><test group="x" points="30"/><test group="y" points="20"/><test group="y" points="50"/></tests>
            <groups><group name="x" points="30" points-policy="complete-group"/>
            <group name="y" points-policy="each-test"><dependencies><dependency group="x"/></dependencies></group></groups>
            </testset></judging><assets><checker><source path="check.py"/></checker></assets></problem>"#
        )
    };
    if has("python3") {
        let desk = Desk::empty();
        for (number, letter) in (1..).zip(["a", "b", "c", "d"]) {
            desk.write(&format!("p/tests/{number}"), letter)
                .write(&format!("p/tests/{number}.a"), letter);
        }
        desk.write("p/problem.xml", xml(""))
            .write("p/check.py", QUITP);
        assert_eq!(
            ["", "c", "d", "a"].map(|letters| points(&desk, letters)),
            [100, 80, 50, 0]
        );
        let partial =
            || desk.write("a.py", giving("10", 'd')).problem(&["a.py"])["score"]["points"].clone();
        assert_eq!(partial(), 60);
        let unpaid = xml("").replace("complete-group", "each-test");
        assert_eq!(
            desk.write("p/problem.xml", unpaid)
                .write("a.py", giving("0", 'a'))
                .verdict(&["a.py"]),
            "PC"
        );
        desk.write(
            "p/problem.xml",
            xml(r#"treat-points-from-checker-as-percent="true""#),
        );
        assert_eq!(partial(), 55);
    }
}

#[test]
fn verify_holds_partial_solutions_grades_and_declared_scores() {
    let listed = "'*/{one,two}.py': {authors: A, score: [50, 70], secret/g1: {permitted: [AC]}}\nother/*: {secret/g2: {required: [TLE]}}";
    let Some(desk) = kattis(&[&CURRENT[..], &[("submissions/submissions.yaml", listed)]].concat())
    else {
        return;
    };
    let graded = |grades: &str| format!("# @EXPECTED_GRADES@ {grades}\n{}", wrong_on("c"));
    let good = [
        ("accepted/a.py", wrong_on("")),
        ("partially_accepted/b.py", graded("AC WA")),
        ("mine/one.py", wrong_on("d")),
    ];
    for (name, source) in good {
        desk.write(&format!("p/submissions/{name}"), source);
    }
    let verify = || desk.run(&["verify", "p", "--time=5s", "--language=python"]);
    // One pattern fits no solution yet.
    let incomplete = verify().code(2);
    assert_has(&stdout(&incomplete), &["3 of 3 files as declared"]);
    assert_has(&stderr(&incomplete), &["nothing was verified of", "other"]);
    for (name, source) in [
        ("partially_accepted/all.py", wrong_on("")),
        ("partially_accepted/none.py", wrong_on("a")),
        ("wrong_answer/grades.py", graded("WA AC")),
        ("wrong_answer/few.py", graded("AC")),
        ("mine/two.py", wrong_on("cd")),
        ("other/fast.py", wrong_on("d")),
    ] {
        desk.write(&format!("p/submissions/{name}"), source);
    }
    assert_has(
        &stdout(&verify().code(1)),
        &[
            "3 of 9 files as declared",
            "a part of the points, but got 100/100",
            "a part of the points, but got 0/100",
            "its group 1 must get WA, but got AC",
            "it declares 1 grade for 2 groups",
            "it must get 50 to 70 points, but got 20/100",
            "it must get TLE on some case of secret/g2",
        ],
    );
}

#[test]
#[cfg(unix)]
fn cases_that_are_links_to_one_file_run_once_unless_their_answers_differ() {
    let desk = Desk::empty();
    echoes(&desk, &["g1/a"], [".in", ".out"]);
    desk.write("p/g2/a.out", "")
        .write("p/g3/a.out", "other")
        .write("p/problem.toml", "[points]\ng1 = 1\ng2 = 2\ng3 = 4");
    std::fs::remove_file(desk.path("p/g2/a.out")).unwrap();
    for (target, link) in [
        ("../g1/a.in", "p/g2/a.in"),
        ("../g1/a.out", "p/g2/a.out"),
        ("../g1/a.in", "p/g3/a.in"),
    ] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    let command = format!("echo >>'{}'; cat", desk.path("runs").display());
    assert_eq!(
        desk.problem(&["--", "sh", "-c", &command])["score"]["points"],
        3
    );
    assert_eq!(desk.read("runs"), "\n\n");
}

#[test]
fn a_zip_is_scored_like_its_folder() {
    if has("python3") {
        let desk = Desk::empty();
        let cases = [
            ("data/secret/g1/a.in", "a"),
            ("data/secret/g1/a.ans", "a"),
            ("data/secret/g2/c.in", "c"),
            ("data/secret/g2/c.ans", "c"),
        ];
        desk.write("p.zip", zip(&[&LEGACY[..], &cases].concat()))
            .write("a.py", wrong_on("c"));
        assert_has(
            &stdout(&desk.run(&["p.zip", "a.py", "--time=5s"]).code(1)),
            &["20/60 points"],
        );
    }
}
