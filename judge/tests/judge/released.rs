//! What scripts depend on: whole documents, their figures, and the rerun line.

use crate::{Desk, field};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use std::fs;

/// Runs its input as a script.
const SHELL: [&str; 2] = ["--", "sh"];

/// A case for each verdict that needs no long wait.
fn every_verdict() -> Desk {
    let desk = Desk::empty();
    for (name, script) in [
        ("1-right", "echo a b"),
        ("2-wrong", "echo a c"),
        ("3-spaced", "echo 'a  b'"),
        ("4-failing", "echo oops >&2; exit 3"),
        ("5-long", "seq 1000"),
    ] {
        desk.write(&format!("p/{name}.in"), script)
            .write(&format!("p/{name}.out"), "a b\n");
    }
    desk.write("p/problem.toml", "output = '1KB'");
    desk
}

/// One document for results, one for a CE, and one for a problem that could not be judged.
fn documents(read: impl Fn(&Desk, &[&str]) -> String) -> String {
    let desk = every_verdict();
    let refuses = "grep -q bad Main.c || exit 0; echo 'Main.c:1: error: <bad>'; exit 1";
    desk.tool("gcc", refuses).write("a.c", "bad");
    [&SHELL[..], &["a.c"], &["gone.c"]]
        .map(|args| read(&desk, args))
        .join("\n\n")
}

/// Replaces each number that follows `key`.
fn mask(text: &str, key: &str) -> String {
    let is_figure = |c: char| c.is_ascii_digit() || c == '.';
    let mut pieces = text.split(key);
    let mut masked = pieces.next().unwrap().to_owned();
    for piece in pieces {
        assert!(piece.starts_with(is_figure), "{key}{piece}");
        masked += &format!("{key}N{}", piece.trim_start_matches(is_figure));
    }
    masked
}

#[test]
#[cfg_attr(windows, ignore)]
fn json_documents() {
    let documents = documents(|desk, args| {
        let line = desk.text(&[&["--json"], args].concat());
        assert_eq!(line.lines().count(), 1);
        let pretty = format!("{:#}", serde_json::from_str::<Value>(&line).unwrap());
        ["\"cpu_ms\": ", "\"wall_ms\": ", "\"memory_kb\": "]
            .iter()
            .fold(pretty, |text, key| mask(&text, key))
    });
    insta::assert_snapshot!(documents);
}

#[test]
#[cfg_attr(windows, ignore)]
fn junit_documents() {
    let documents = documents(|desk, args| {
        desk.judge(&[&["--junit=report.xml"], args].concat());
        mask(&desk.read("report.xml"), "time=\"")
    });
    insta::assert_snapshot!(documents);
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_figures_of_a_sleeping_program_are_in_their_units() {
    let desk = Desk::with_case("sleep 1", "");
    let problem = desk.problem(&["--time=20s", "--junit=report.xml", "--", "sh"]);
    let figure = |name| problem["cases"][0][name].as_f64().unwrap();
    assert!((0.0..500.0).contains(&figure("cpu_ms")), "{problem}");
    assert!((1e3..60e3).contains(&figure("wall_ms")), "{problem}");
    assert!((100.0..60e3).contains(&figure("memory_kb")), "{problem}");
    let xml = desk.read("report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let seconds = document.descendants().find_map(|n| n.attribute("time"));
    let seconds: f64 = seconds.unwrap().parse().unwrap();
    assert!((1e3 * seconds - figure("wall_ms")).abs() < 1.0, "{xml}");
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_rerun_line_judges_the_failing_case_alone_under_the_same_rules() {
    for name in ["2", "it's $(two)", "-2", "예\t제"] {
        let desk = Desk::with_case("1", "1");
        desk.write(&format!("p/{name}.in"), "a")
            .write(&format!("p/{name}.out"), "b");
        let flags = ["--time=9s", "--memory=99MB", "--compare=lines", "--", "cat"];
        let same_failure = contains("(9s, 99MB, lines)").and(contains("0 of 1 case accepted"));
        desk.shell(&field(&desk.text(&flags), "rerun"))
            .code(1)
            .stdout(same_failure);
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_cache_drops_its_oldest_builds_and_outputs() {
    let desk = Desk::with_case("", "ok");
    let kinds = ["builds", "outputs"].map(|kind| format!("cache/stars-judge/{kind}"));
    for dir in &kinds {
        for age in 1..=120 {
            let entry = format!("{dir}/old-{age}");
            desk.write(&entry, "").backdate(&entry, 1000 + age);
        }
    }
    desk.write("a.rs", "fn main() {}").judge(&["a.rs"]).code(1);
    for dir in &kinds {
        let has = |age| desk.path(&format!("{dir}/old-{age}")).exists();
        assert!(has(1) && has(95) && !has(101) && !has(120), "{dir}");
        assert!(fs::read_dir(desk.path(dir)).unwrap().count() <= 101);
    }
}
