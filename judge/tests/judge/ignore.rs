//! The key `ignore`, and `--ignore`.

use crate::{Desk, assert_has, field, stdout};

const CAT: [&str; 2] = ["--", "cat"];

fn with_cases(names: &[&str]) -> Desk {
    let desk = Desk::empty();
    for name in names {
        desk.write(&format!("p/{name}.in"), "a")
            .write(&format!("p/{name}.out"), "a");
    }
    desk
}

#[test]
fn a_pattern_names_a_case_a_file_or_a_folder() {
    let desk = with_cases(&["1", "1.5", "[x]", "old/1", "old/deep/1", "older", "예제"]);
    let all = desk.names(&CAT);
    for (pattern, gone) in [
        ("1", &["1"][..]),
        ("1.in", &["1"]),
        ("1.*", &["1", "1.5"]),
        ("[x]", &["[x]"]),
        ("old", &["old/1", "old/deep/1"]),
        ("./old/", &["old/1", "old/deep/1"]),
        ("old/*", &["old/1", "old/deep/1"]),
        ("old\\deep", &["old/deep/1"]),
        ("old*", &["old/1", "old/deep/1", "older"]),
        ("\u{110b}\u{1168}\u{110c}\u{1166}", &["예제"]),
        ("nothing", &[]),
    ] {
        let mut left = all.clone();
        left.retain(|name| !gone.contains(&name.as_str()));
        assert_eq!(left.len() + gone.len(), 7);
        desk.write("p/problem.toml", format!("ignore = ['{pattern}']"));
        assert_eq!(desk.names(&CAT), left, "{pattern}");
        desk.write("p/problem.toml", "");
        assert_eq!(
            desk.names(&["--ignore", pattern, "--", "cat"]),
            left,
            "{pattern}"
        );
    }
}

#[test]
fn what_is_ignored_is_not_read() {
    let desk = with_cases(&["1"]);
    desk.write("p/old/2.out", "").write("p/3.out", "");
    let error = desk.judge(&["--ignore=old", "--", "cat"]).code(2);
    error.stderr(predicates::str::contains(
        "put ignore = [\"3.out\"] in problem.toml",
    ));
    desk.write("p/problem.toml", "ignore = ['3.out', 'old']");
    assert_eq!(desk.noted(&CAT), "AC");
}

#[test]
fn an_included_problem_is_ignored_under_its_name_and_by_its_own_key() {
    let desk = with_cases(&["1", "../q/1", "../q/2", "../q/3"]);
    desk.write("p/problem.toml", "include = '../q'\nignore = ['q/2']")
        .write("q/problem.toml", "ignore = ['1']");
    assert_eq!(desk.names(&CAT), ["1", "q/3"]);
}

#[test]
fn a_new_case_never_takes_the_place_of_an_ignored_one() {
    let desk = with_cases(&["1", "2"]);
    desk.write("p/problem.toml", "ignore = ['2']");
    desk.run(&["add", "p", "--input=b", "--expected=b"]).code(0);
    assert_eq!([desk.read("p/2.in"), desk.read("p/3.in")], ["a", "b\n"]);
}

#[test]
fn the_rerun_line_keeps_the_flag() {
    let desk = with_cases(&["1"]);
    let report = stdout(&desk.judge(&["--ignore=old", "--", "echo", "b"]).code(1));
    assert_has(&field(&report, "rerun"), &["--ignore old --case 1"]);
}
