//! The user's own languages.toml.

use crate::Desk;
use predicates::prelude::*;
use predicates::str::contains;

pub const TABLE: &str = "config/stars-judge/languages.toml";
pub const SHELL: &str =
    "[[language]]\nname = 'Shell'\nextensions = ['sh']\nrun = ['sh', '{dir}/{file}', 'a b']\n";

#[test]
#[cfg_attr(windows, ignore)]
fn it_adds_a_language() {
    let desk = Desk::with_case("", "a b");
    desk.write("a.sh", "echo \"$1\"")
        .write(TABLE, format!("{SHELL}time = {{ plus = 3 }}"));
    desk.judge(&["a.sh"])
        .success()
        .stdout(contains("Shell: 5s, 256MB"));
    desk.write(TABLE, format!("{SHELL}build = 'sh -n {{file}}'"));
    assert_eq!(desk.write("a.sh", "(").verdict(&["a.sh"]), "CE");
    assert_eq!(desk.write("a.sh", "exit 3").verdict(&["a.sh"]), "RE");
}

#[test]
#[cfg_attr(windows, ignore)]
fn it_changes_only_the_keys_that_it_has() {
    let desk = Desk::with_case("", "ONLINE_JUDGE BOJ");
    desk.write("a.rs", "fn main() {}")
        .write(TABLE, "[[language]]\nname = 'rust'\nrun = 'echo {macro}'");
    desk.judge(&["a.rs"])
        .success()
        .stdout(contains("Rust: 2s, 272MB"));
    assert_eq!(desk.write("a.rs", "?").verdict(&["a.rs"]), "CE");
}

#[test]
fn its_mistakes_are_named_with_their_line() {
    let desk = Desk::with_case("", "");
    for (more, line, why) in [
        ("biuld = 'cc'", 5, "unknown field `biuld`"),
        ("build = 'cc {flie}'", 5, "{flie} is not one of"),
        ("[[language]]\nname = 'Ruby'", 5, "needs a `run`"),
        (
            "\n[[language]]\nname = 'C'\nextensions = ['.c']",
            6,
            "without dots",
        ),
        ("[[languages]]", 5, "unknown field `languages`"),
    ] {
        desk.write("a.sh", "")
            .write(TABLE, format!("{SHELL}{more}"));
        let named = contains(format!("languages.toml:{line}: ")).and(contains(why));
        desk.judge(&["a.sh"]).code(2).stderr(named);
    }
}

#[test]
fn it_is_never_read_from_a_problems_folder() {
    let desk = Desk::with_case("", "");
    desk.write("a.sh", "")
        .write("p/languages.toml", SHELL)
        .write("p/stars-judge/languages.toml", SHELL);
    let mut judge = desk.command(&["p", "a.sh"]);
    judge
        .env("XDG_CONFIG_HOME", "p")
        .env("HOME", desk.path("home"));
    judge
        .assert()
        .code(2)
        .stderr(contains("cannot tell the language"));
}
