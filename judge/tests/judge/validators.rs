//! Input validators and shapes, in `verify` and `add`, and the reference that `fill` takes.

use crate::made::standard;
use crate::packages::kattis;
use crate::testcase_ac::{PROBLEM, clone};
use crate::{Desk, assert_has, has, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

const ECHO: &str = "print(input())";

/// A validator that exits with `legal` for a number up to its argument, or up to 9 if it has none.
fn at_most(legal: u8) -> String {
    format!(
        "import sys\nmost = int((sys.argv[1:] or [9])[0])\nn = int(input())\n\
         if n > most: sys.exit(f'{{n}} is over {{most}}')\nsys.exit({legal})"
    )
}

/// A Kattis package with the cases 1 and `big/1`, whose input is 50.
fn package() -> Desk {
    let desk = kattis("limits: {time_limit: 5}", "1", "1");
    desk.write("p/data/secret/big/1.in", "50")
        .write("p/data/secret/big/1.ans", "50")
        .write("p/input_validators/v.py", at_most(42))
        .write("p/submissions/accepted/a.py", ECHO);
    desk
}

#[test]
fn an_illegal_input_fails_verify_with_its_case_and_reason_in_every_report() {
    if !has("python3") {
        return;
    }
    let desk = package();
    let report = stdout(&desk.run(&["verify", "p", "--junit", "r.xml"]).code(1));
    assert_has(
        &report,
        &[
            "Illegal input in case data/secret/big/1: the validator ",
            "v.py rejects it\n  | 50 is over 9\n",
            "2 inputs validated, 1 illegal",
            "AC  1/1",
            "1 of 1 file as declared, 1 illegal input",
        ],
    );
    assert_has(
        &desk.read("r.xml"),
        &["input of data/secret/big/1", "50 is over 9"],
    );
    let json: Value =
        serde_json::from_str(&stdout(&desk.run(&["verify", "p", "--json"]).code(1))).unwrap();
    let [illegal] = &json["illegal_inputs"].as_array().unwrap()[..] else {
        panic!("{json}")
    };
    assert_eq!(
        json!([illegal["id"], illegal["case"], illegal["message"]]),
        json!(["p", "data/secret/big/1", "50 is over 9"])
    );
    // Judging a solution runs no validator.
    assert_eq!(
        desk.noted(&["p/submissions/accepted/a.py", "--language=python"]),
        "AC"
    );

    desk.write("p/input_validators/v.py", at_most(0));
    let run = desk.run(&["verify", "p"]).code(1);
    run.stdout(contains("it exited with status 0, and not with 42").and(contains("2 illegal")));
}

#[test]
fn a_kattis_validator_gets_the_flags_that_its_group_has_for_it() {
    if !has("python3") {
        return;
    }
    for (settings, status) in [
        ("input_validator_flags: 50", 0),
        ("input_validator_flags: {name: v, flags: 50}", 0),
        ("input_validator_flags: {name: other, flags: 50}", 1),
        ("input_validator_args: ['50']", 0),
        ("input_validator_args: {v.py: ['50']}", 0),
        ("input_validator_args: {other: ['50']}", 1),
    ] {
        let desk = package();
        desk.write("p/data/secret/big/testdata.yaml", settings);
        assert_eq!(
            desk.run(&["verify", "p"]).get_output().status.code(),
            Some(status),
            "{settings}"
        );
    }
}

#[test]
fn a_validator_that_cannot_run_is_named_and_only_the_users_own_is_an_error() {
    if !has("python3") {
        return;
    }
    let desk = package();
    desk.write("p/input_validators/v.py", "print(")
        .write("p/input_validators/grammar.ctd", "EOF")
        .write("p/input_validators/testlib.h", "")
        .write("p/input_validators/README.md", "");
    let report = crate::stderr(&desk.run(&["verify", "p"]).code(2));
    assert_has(
        &report,
        &["grammar.ctd: the judge does not know", "v.py: SyntaxError"],
    );
    assert_eq!(
        crate::unwrapped(&report)
            .matches("were not checked by the validator")
            .count(),
        2
    );

    desk.write("p/input_validators/v.py", "import no_such_module");
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("v.py failed on case").and(contains("no_such_module")));

    desk.write("p/problem.toml", "validator = 'lost.py'");
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("cannot build the validator").and(contains("lost.py")));
}

#[test]
fn made_inputs_are_validated_before_the_reference_sees_them() {
    if !has("python3") {
        return;
    }
    let desk = clone("");
    desk.write(
        &format!("{PROBLEM}/validator.py"),
        "assert int(input()) != 13, 'unlucky'",
    )
    .write(
        &format!("{PROBLEM}/correct_a.py"),
        "n = int(input())\nassert n != 13\nprint(2 * n)",
    );
    let report = stdout(&desk.run(&["verify", PROBLEM]).code(1));
    assert_has(
        &report,
        &[
            "in case generator_small/3:",
            "AssertionError: unlucky",
            "8 inputs validated, 1 illegal",
            "AC  7/7",
        ],
    );

    let validators = "<validators><validator><source path='files/v.py'/></validator></validators>";
    let desk = standard(&["cmd='gen 1' group='easy'", "cmd='gen 2'"], validators);
    desk.write(
        "p/files/v.py",
        "import sys\nsys.exit(' '.join(sys.argv[1:]) if len(sys.argv) > 3 else 0)",
    );
    let report = stdout(&desk.run(&["verify", "p"]).code(1));
    assert_has(
        &report,
        &[
            "in case tests/02:",
            "| --testset tests --group easy\n",
            "3 inputs validated, 1 illegal",
        ],
    );
}

#[test]
fn problem_tomls_validator_and_shape_are_checked_even_without_solutions_and_add_refuses() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("5", "5");
    desk.write("p/problem.toml", "validator = 'v.py'\nshape = 'n=2..99'")
        .write("p/v.py", at_most(0));
    desk.run(&["verify", "p"])
        .code(2)
        .stderr(contains("no solution is declared AC"))
        .stdout("p: 1 input validated, all legal\n\n");

    let add = |input| desk.run(&["add", "p", "--input", input, "--expected", input]);
    add("7").success().stderr("");
    add("10")
        .code(2)
        .stderr(contains("this input is illegal, since the validator").and(contains("10 is over")));
    add("1").code(2).stderr(contains(
        "illegal, since it does not fit the shape: on line 1",
    ));
    assert!(!desk.path("p/3.in").exists());
    desk.run(&["add", "p", "--input=10", "--expected=10", "--force"])
        .success();
    // What was pasted is not lost.
    let pasted = desk
        .command(&["add", "p", "--expected=1"])
        .write_stdin("1\n")
        .assert()
        .code(2);
    let error = crate::stderr(&pasted);
    let (_, kept) = error
        .trim_end()
        .split_once("--force --input-file ")
        .unwrap();
    desk.run(&[
        "add",
        "p",
        "--expected=1",
        "--force",
        "--input-file",
        kept.trim_matches('\''),
    ])
    .success();
    let report = stdout(&desk.run(&["verify", "p"]).code(1));
    assert_has(
        &report,
        &[
            "in case 3: the validator",
            "in case 4: it does not fit the shape",
            "4 inputs validated, 2 illegal",
        ],
    );

    desk.write("p/v.py", "print(");
    add("8")
        .success()
        .stderr(contains("the input was not validated"));
    assert_eq!(desk.read("p/5.in"), "8\n");
}

#[test]
fn fill_takes_an_accepted_submission_and_add_takes_testcase_acs_reference() {
    if !has("python3") {
        return;
    }
    let desk = package();
    desk.write("p/data/secret/2.in", "7")
        .write("p/submissions/accepted/README.md", "")
        .write("p/submissions/wrong_answer/0.py", "print(0)");
    desk.run(&["fill", "p"])
        .success()
        .stderr(contains("Using ").and(contains("a.py")));
    assert_eq!(desk.read("p/data/secret/2.ans"), "7\n");

    let desk = clone("").with_problems_in(&["clone"]);
    desk.run(&["add", "1000", "--input", "21"]).success();
    assert_eq!(desk.read("1000/1.out"), "42\n");
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_note_on_a_rust_validator_that_does_not_compile_has_its_first_error() {
    if !has("python3") || !has("rustc") {
        return;
    }
    let desk = package();
    desk.write("p/input_validators/v.py", "exit(42)")
        .write("p/input_validators/w.rs", "fn main() { lost(); }");
    assert_has(
        &crate::stderr(&desk.run(&["verify", "p"]).code(2)),
        &["error[E0425]"],
    );
}

#[test]
fn a_new_case_gets_the_rules_of_the_group_with_the_highest_number() {
    if !has("python3") {
        return;
    }
    let desk = package();
    for (group, flags) in [
        (9, "input_validator_flags: 50"),
        (
            10,
            "input_validator_flags: 99\noutput_validator_flags: float_tolerance 0.1",
        ),
    ] {
        let dir = format!("p/data/secret/z{group}");
        desk.write(&format!("{dir}/testdata.yaml"), flags)
            .write(&format!("{dir}/1.in"), "1")
            .write(&format!("{dir}/1.ans"), "1");
    }
    let added = desk.run(&[
        "add",
        "p",
        "--name",
        "mine",
        "--input",
        "70",
        "--expected",
        "70.5",
    ]);
    added.success().stderr("");
    assert_eq!(desk.verdict(&["--case", "mine", "--", "cat"]), "AC");
}

#[test]
fn kattis_validates_its_own_inputs_byte_for_byte_and_must_reject_the_invalid_ones() {
    if !has("python3") {
        return;
    }
    let desk = Desk::empty();
    let strict =
        "import re, sys\nsys.exit(42 if re.fullmatch(rb'\\d\\n', sys.stdin.buffer.read()) else 43)";
    desk.write("p/problem.yaml", "name: N")
        .write("p/input_validators/v.py", strict)
        .write("p/submissions/accepted/a.py", "");
    desk.write("p/data/secret/0.in", "1\n")
        .write("p/data/secret/0.ans", "")
        .write("p/data/secret/1.ans", "");
    // A case of the user's own is cleaned for the validator, as it is for the solution.
    desk.write("p/mine.in", "1\r\n").write("p/mine.out", "");
    for (input, status) in [("1\r\n", 1), ("\u{feff}1\n", 1), ("1", 1), ("1\n", 0)] {
        desk.write("p/data/secret/1.in", input)
            .run(&["verify", "p"])
            .code(status);
    }
    desk.write("p/data/invalid_input/crlf.in", "1\r\n")
        .run(&["verify", "p"])
        .success();
    let run = desk
        .write("p/data/invalid_input/lax.in", "1\n")
        .run(&["verify", "p"])
        .code(1);
    assert_has(
        &crate::stdout(&run),
        &[
            "p/data/invalid_input/lax.in: it is meant to be invalid",
            "1 invalid input not rejected",
        ],
    );
}
