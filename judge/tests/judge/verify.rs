//! `verify`: each solution must get its declared verdict.

use crate::packages::polygon;
use crate::{Desk, assert_has, has, stdout};
use predicates::str::contains;
use serde_json::Value;

/// Solutions are scripts, which get the case's input as `$n`. There are two cases, and `$n` is right.
fn desk(settings: (&str, &str)) -> Desk {
    let desk = Desk::empty();
    let shell = "[[language]]\nname = 'sh'\nextensions = ['sh']\nbuild = 'sh -n {file}'\nrun = 'sh {dir}/{file}'";
    desk.write("config/stars-judge/languages.toml", shell)
        .write(settings.0, settings.1);
    for n in ["1", "2"] {
        desk.write(&format!("p/data/secret/{n}.in"), n)
            .write(&format!("p/data/secret/{n}.ans"), n);
    }
    desk
}

const SPIN: &str = "while :; do :; done";

fn submit(desk: &Desk, name: &str, [first, second]: [&str; 2]) {
    desk.write(
        &format!("p/submissions/{name}.sh"),
        format!("read n; if [ $n = 1 ]; then {first}; else {second}; fi"),
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn each_folder_has_its_formats_rule() {
    let own = ("p/problem.toml", "time = '0.2s'");
    let new = (
        "p/problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}",
    );
    let (right, wrong, crash) = ("echo $n", "echo 0", "exit 1");
    for (settings, folder, script, status) in [
        (own, "accepted", [right, right], 0),
        (own, "accepted", [right, wrong], 1),
        (own, "wrong_answer", [right, wrong], 0),
        (own, "wrong_answer", [right, right], 1),
        (own, "wrong_answer", [wrong, crash], 1),
        (own, "wrong_answer", [wrong, "("], 1),
        (own, "time_limit_exceeded", [wrong, SPIN], 0),
        (new, "time_limit_exceeded", [wrong, SPIN], 1),
        (own, "run_time_error", [wrong, crash], 0),
        (new, "run_time_error", [wrong, crash], 1),
        (new, "rejected", [wrong, crash], 0),
    ] {
        let desk = desk(settings);
        submit(&desk, &format!("{folder}/a"), script);
        submit(&desk, "accepted/right", [right; 2]);
        desk.run(&["verify", "p", "--junit=report.xml"])
            .code(status);
        assert_eq!(
            desk.read("report.xml").contains("<failure"),
            status == 1,
            "{folder} {script:?}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn it_shows_the_margins_and_works_out_a_kattis_limit() {
    let desk = desk(("p/problem.yaml", "limits: {time_multiplier: 1}"));
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("no solutions to verify"));
    submit(&desk, "accepted/a", ["echo $n"; 2]);
    submit(&desk, "time_limit_exceeded/b", ["echo $n", SPIN]);
    submit(&desk, "wrong_answer/c", ["echo $n"; 2]);
    submit(&desk, "partially_accepted/d", ["echo $n"; 2]);
    let run = desk.run(&["verify", "p"]).code(1);
    let report = stdout(&run) + &crate::stderr(&run);
    assert_has(
        &report,
        &[
            "AC, but declared WA",
            "by its format's rule it is 1s",
            "nothing was verified of p/submissions/partially_accepted",
            "slowest accepted  0.",
            "and stopped, against a limit of 1s: p/submissions/time_limit_exceeded/b.sh",
            "2 of 3 files as declared",
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn kattis_multiplies_the_slowest_time_by_5_in_the_legacy_format_and_by_2_in_the_new() {
    if !has("python3") {
        return;
    }
    // The solution watches its own CPU time, so a busy machine does not change what it uses.
    let solution = "import time\nwhile time.process_time() < 0.62: pass";
    // The limit is rounded up to a second. These hold for any time above 0.6s and up to 1s.
    for (version, expected_seconds) in [("legacy", 4..=5), ("2025-09", 2..=2)] {
        let desk = Desk::empty();
        desk.write(
            "p/problem.yaml",
            format!("problem_format_version: {version}"),
        )
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "")
        .write("p/submissions/accepted/a.py", solution);
        // Not `success`: a very busy machine may stop the second run, which has the short limit.
        let report = crate::unwrapped(&stdout(&desk.run(&["verify", "p"])));
        let (_, rest) = report
            .split_once("by its format's rule it is ")
            .expect(&report);
        let seconds: u32 = rest.split('s').next().unwrap().parse().unwrap();
        assert!(expected_seconds.contains(&seconds), "{version}: {report}");
    }
}

#[test]
fn polygons_tags_are_declarations() {
    if has("python3") {
        let tagged = |tag, name| {
            format!(r#"<solution tag="{tag}"><source path="solutions/{name}.py"/></solution>"#)
        };
        let desk = polygon(
            "",
            &format!(
                "<solutions>{}{}</solutions>",
                tagged("main", "a"),
                tagged("wrong-answer", "b")
            ),
        );
        desk.write("p/solutions/a.py", "print(9)")
            .write("p/solutions/b.py", "print(4)");
        let json: Value =
            serde_json::from_str(&stdout(&desk.run(&["verify", "p", "--json"]).success())).unwrap();
        assert_eq!(
            [0, 1].map(|at| json["problems"][at]["declared"].clone()),
            ["AC", "WA"]
        );
        desk.write("p/solutions/b.py", "print(3)")
            .run(&["verify", "p"])
            .code(1);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_tag_in_the_source_beats_its_folder() {
    let (right, wrong, crash) = ("echo $n", "echo 0", "exit 1");
    for (folder, tag, script, declared, status) in [
        (
            "wrong_answer",
            "WRONG-ANSWER, RUN-ERROR",
            [wrong, crash],
            "WA or RE",
            0,
        ),
        ("wrong_answer", "run_time_error */", [wrong, crash], "RE", 1),
        ("mixed", "CORRECT,TIMELIMIT", [right, right], "AC or TLE", 0),
        ("mixed", "CORRECT,TIMELIMIT", [right, wrong], "AC or TLE", 1),
    ] {
        let desk = desk(("p/problem.toml", ""));
        submit(&desk, &format!("{folder}/a"), script);
        submit(&desk, "accepted/right", [right; 2]);
        let file = format!("p/submissions/{folder}/a.sh");
        desk.write(
            &file,
            format!("# @EXPECTED_RESULTS@: {tag}\n{}", desk.read(&file)),
        );
        let json = stdout(&desk.run(&["verify", "p", "--json"]).code(status));
        let json: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["problems"][1]["declared"], declared);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_skipped_source_leaves_the_proof_incomplete_and_a_document_does_not() {
    let desk = desk(("p/problem.toml", ""));
    submit(&desk, "accepted/a", ["echo $n"; 2]);
    for (name, content) in [
        ("README.md", ""),
        ("a.exe", "MZ"),
        ("b.py", "#!/usr/bin/env python2\nprint 1"),
        ("team/main.rb", ""),
    ] {
        desk.write(&format!("p/submissions/accepted/{name}"), content);
    }
    let run = desk
        .run(&["verify", "p"])
        .code(2)
        .stdout(contains("1 of 1 file as declared"));
    assert_has(
        &crate::stderr(&run),
        &["were skipped: p/submissions/accepted/b.py, p/submissions/accepted/team\n"],
    );
    desk.run(&["verify", "p", "--ignore=*/b.py", "--ignore=*/team"])
        .code(0);
}

#[test]
#[cfg_attr(windows, ignore)]
fn polygons_programs_are_built_as_their_types_say_and_find_testlib() {
    if !has("python3") || !has("g++") {
        return;
    }
    let desk = polygon(
        "",
        r#"<solutions>
          <solution tag="main"><source path="solutions/a.cpp" type="cpp.g++14"/></solution>
          <solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>
        </solutions>"#,
    );
    let prints_6_in_cpp14 =
        "#include <testlib.h>\nint main() { printf(\"%ld\", __cplusplus - 201396); }";
    desk.write("p/files/testlib.h", "#include <stdio.h>\n")
        .write("p/solutions/a.cpp", prints_6_in_cpp14)
        .write("p/solutions/old.py", "print 6");
    let run = desk
        .run(&["verify", "p"])
        .code(2)
        .stdout(contains("1 of 1 file as declared"));
    assert_has(&crate::stderr(&run), &["skipped: p/solutions/old.py"]);
}

#[test]
fn a_broken_checker_fails_a_problem_that_has_no_solution_to_judge() {
    let desk = Desk::empty();
    desk.write("p/1.in", "1")
        .write("p/1.out", "1")
        .write("p/check.rs", "fn main() {")
        .write("p/problem.toml", "shape = 'n=1..2'\nchecker = 'check.rs'");
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("cannot build the checker"));
}
