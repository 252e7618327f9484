//! Making a problem's tests stronger: `generate --save`, and the search that `verify` suggests.

use crate::{Desk, assert_has, has, stderr, stdout, unwrapped};
use std::collections::HashSet;

const SUM: &str = "input()\nprint(sum(map(int, input().split())))";

fn sums() -> Option<Desk> {
    let desk = Desk::with_case("1\n5\n", "5\n");
    desk.write("p/problem.toml", "shape = 'n=1..500; a[n]=1..99'")
        .write("p/submissions/accepted/a.py", SUM);
    has("python3").then_some(desk)
}

#[test]
fn saved_inputs_are_new_reach_the_greatest_size_and_have_the_references_answers() {
    let Some(desk) = sums() else { return };
    let said = stdout(&desk.run(&["generate", "p", "--save=6"]).success());
    assert_has(
        &said,
        &[
            "generated-6.in",
            "6 cases with the reference's answers, up to n = 500",
        ],
    );
    assert!(!said.contains("equal"), "{said}");
    desk.run(&["generate", "p", "--save=3"]).success();
    let inputs: HashSet<_> = (1..=9)
        .map(|number| desk.read(&format!("p/generated-{number}.in")))
        .collect();
    assert_eq!(inputs.len(), 9);
    assert!(
        inputs.iter().any(|input| input.starts_with("1\n")),
        "{inputs:?}"
    );
    assert_has(
        &desk.write("a.py", SUM).text(&["a.py"]),
        &["10 of 10 cases accepted"],
    );
}

#[test]
fn a_few_inputs_are_found_although_the_least_is_a_case_already() {
    if has("python3") {
        let desk = Desk::with_case("1\n", "1\n");
        desk.write("p/brute.py", "print(input())");
        assert_has(
            &stdout(
                &desk
                    .run(&["generate", "p", "--save=3", "--shape=n=1..99"])
                    .success(),
            ),
            &["3 cases"],
        );
    }
}

#[test]
fn mostly_equal_answers_are_pointed_out() {
    let Some(desk) = sums() else { return };
    desk.write("p/brute.py", "print('NO')");
    assert_has(
        &unwrapped(&stdout(&desk.run(&["generate", "p", "--save=4"]).success())),
        &["4 of the 4 answers are equal"],
    );
}

#[test]
fn nothing_is_saved_unless_all_can_be() {
    let Some(desk) = sums() else { return };
    let before = desk.list("p");
    desk.write("crash.py", "assert int(input()) < 400");
    for (flag, why) in [
        ("--shape=n=1; a[n]=4..6", "only 2 of 5 inputs were new"),
        ("--reference=crash.py", "the reference failed on seed"),
    ] {
        assert_has(
            &stderr(&desk.run(&["generate", "p", "--save=5", flag]).code(2)),
            &[why],
        );
        assert_eq!(desk.list("p"), before);
    }
}

#[test]
fn the_command_for_a_wrong_solution_that_passes_finds_the_missing_case() {
    let Some(desk) = sums() else { return };
    desk.write(
        "p/submissions/wrong_answer/first.py",
        "input()\nprint(input().split()[0])",
    );
    let report = stdout(&desk.run(&["verify", "p"]).code(1));
    let command = report
        .lines()
        .find(|line| line.contains("stars-judge stress"))
        .expect(&report);
    desk.typed(command).code(1);
    desk.run(&["verify", "p"]).success();
}
