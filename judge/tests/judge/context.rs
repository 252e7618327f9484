//! Every verb sees the same problem, however that is stored.

use crate::listening::message;
use crate::zips::zip;
use crate::{Desk, assert_has, has, unwrapped};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Prints 3, which is right for the first case of each problem here and wrong for the second. It tells its site too.
const SOLUTION: &str = r#"#include <stdio.h>
int main() {
#if defined BOJ
    fputs("built for boj\n", stderr);
#elif defined ATCODER
    fputs("built for atcoder\n", stderr);
#elif defined ONLINE_JUDGE
    fputs("built for codeforces\n", stderr);
#else
    fputs("built for kattis\n", stderr);
#endif
    puts("3");
}
"#;

const FOLDER: [(&str, &str); 7] = [
    (
        "problem.toml",
        "time = '7s'\nmemory = '300MB'\nsite = 'atcoder'",
    ),
    ("1.in", "1 2\n"),
    ("1.out", "3\n"),
    ("2.in", "2 2\n"),
    ("2.out", "4\n"),
    ("extra.dat", "5"),
    ("submissions/accepted/a.c", SOLUTION),
];

/// What plain judging makes of a problem, and so what every other verb must.
struct Expected {
    site: &'static str,
    rules: &'static str,
    cases: [&'static str; 2],
    codes: &'static [&'static str],
}

const OF_FOLDER: Expected = Expected {
    site: "atcoder",
    rules: "7s, 300MB, tokens",
    cases: ["1", "2"],
    codes: &["unused-files"],
};

fn desk_with(folder: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::empty();
    for (name, text) in files {
        desk.write(&format!("{folder}/{name}"), text);
    }
    desk
}

/// Gives the problem `dir` to each verb. The solution is `q.c`, so a verb without DIR finds `q`.
fn assert_verbs_agree(desk: &Desk, dir: &str, expected: Expected) {
    if !has("gcc") {
        return;
    }
    desk.write("q.c", SOLUTION);
    let said = |args: &[&str]| {
        // The desk is the source's own folder here, so the cases in the cache must be hidden, as they are in a home folder.
        let output = desk
            .command(args)
            .env("XDG_CACHE_HOME", desk.path(".cache"))
            .output()
            .unwrap();
        unwrapped(&String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let judged: Value = serde_json::from_str(&said(&[dir, "q.c", "--json"])).unwrap();
    let diagnostics = judged["problems"][0]["diagnostics"].as_array().unwrap();
    let diagnostics = Vec::from_iter(
        diagnostics
            .iter()
            .filter(|each| each["code"] != "unmeasured"),
    );
    assert_eq!(
        Vec::from_iter(diagnostics.iter().map(|each| &each["code"])),
        expected.codes
    );

    let (is_zip, is_cph) = (dir.ends_with(".zip"), dir.ends_with(".prob"));
    let shape = "--shape=a,b=1..9";
    let mut tables = vec![
        said(&[dir, "q.c"]),
        said(&["stress", dir, "q.c", shape, "--runs=2"]),
        said(&["bundle", dir, "q.c"]),
    ];
    let mut others = vec![
        said(&["generate", dir, shape]),
        said(&["fill", dir]),
        said(&["verify", dir]),
        said(&["new", dir]),
    ];
    assert_has(
        &others[3],
        &["(C++: ", "Answers can be checked, on up to 2 cases"],
    );
    if cfg!(target_os = "linux") && has("gdb") {
        others.push(said(&["trace", dir, "q.c"]));
        assert_has(&others[4], &[&format!("q.c on {}: WA", expected.cases[1])]);
    }
    if !is_cph {
        let verified = &others[2];
        assert!(
            verified.contains(&format!("({})", expected.rules)),
            "{verified}"
        );
        assert!(
            verified.contains(&format!("1/2  {} ", expected.cases[1])),
            "{verified}"
        );
    }
    if !is_zip {
        tables.extend([
            said(&["q.c"]),
            said(&["stress", "q.c", shape, "--runs=2"]),
            said(&["bundle", "q.c"]),
        ]);
        let run = said(&["run", "q.c"]);
        assert!(
            run.contains(&format!("built for {}", expected.site)),
            "{run}"
        );
        others.push(run);
    }
    if !is_cph {
        desk.write(".class/kim/q.c", SOLUTION);
        others.push(said(&["grade", dir, ".class", "-o", ".marks"]));
        assert_has(
            &desk.read(".marks/kim.txt"),
            &["q.c: WA, 1 of 2 cases accepted"],
        );
    }
    others.push(said(&["add", dir, "--input=3 3", "--expected=6"]));

    for table in &tables {
        assert!(
            table.contains(&format!("(C: {})", expected.rules)),
            "{table}"
        );
        let rows = table.lines().filter(|line| line.contains(" ms "));
        let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace().take(2))));
        assert_eq!(
            rows,
            [[expected.cases[0], "AC"], [expected.cases[1], "WA"]],
            "{table}"
        );
    }
    let messages = Vec::from_iter(
        diagnostics
            .iter()
            .map(|each| each["message"].as_str().unwrap()),
    );
    let with_slashes = |text: &str| text.replace('\\', "/");
    let messages = Vec::from_iter(messages.into_iter().map(with_slashes));
    for text in tables.iter().chain(&others) {
        let text = with_slashes(text);
        let on_machine = ["be measured", "no sanitizers", "contained"];
        let is_on_machine = |line: &str| on_machine.iter().any(|words| line.contains(words));
        let is_note = |line: &&str| line.trim_start().starts_with("note") && !is_on_machine(line);
        let notes: BTreeSet<_> = text.lines().filter(is_note).collect();
        for message in &messages {
            assert!(text.contains(message), "no {message:?} in:\n{text}");
        }
        for note in notes {
            assert!(
                messages.iter().any(|message| note.contains(message)),
                "{note:?} is new in:\n{text}"
            );
        }
    }
}

#[test]
fn a_folder() {
    assert_verbs_agree(&desk_with("q", &FOLDER), "q", OF_FOLDER);
}

#[test]
fn a_zip() {
    let desk = Desk::empty();
    desk.write("q.zip", zip(&FOLDER));
    assert_verbs_agree(&desk, "q.zip", OF_FOLDER);
}

#[test]
fn an_include() {
    let desk = desk_with("base", &FOLDER);
    desk.write("q/problem.toml", "include = '../base'");
    let expected = Expected {
        cases: ["base/1", "base/2"],
        codes: &["unused-files", "included"],
        ..OF_FOLDER
    };
    assert_verbs_agree(&desk, "q", expected);
}

#[test]
fn a_name_in_the_library() {
    let desk = desk_with(".library/q", &FOLDER).with_problems_in(&[".library"]);
    let codes = &["unused-files", "included"];
    assert_verbs_agree(&desk, "q", Expected { codes, ..OF_FOLDER });
}

#[test]
fn a_kattis_package() {
    let files = [
        ("problem.yaml", "limits: {memory: 300}\ncolour: red"),
        (".timelimit", "7"),
        ("data/sample/1.in", "1 2\n"),
        ("data/sample/1.ans", "3\n"),
        ("data/secret/2.in", "2 2\n"),
        ("data/secret/2.ans", "4\n"),
        ("submissions/accepted/a.c", SOLUTION),
    ];
    let expected = Expected {
        site: "kattis",
        rules: "7s, 300MB, tokens in any case",
        cases: ["data/sample/1", "data/secret/2"],
        codes: &["time-from-file", "unknown-keys"],
    };
    assert_verbs_agree(&desk_with("q", &files), "q", expected);
}

#[test]
fn a_polygon_package() {
    let xml = r#"<problem><judging><testset name="tests">
        <time-limit>7000</time-limit><memory-limit>314572800</memory-limit><test-count>2</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset><testset name="pretests"/></judging>
        <assets><solutions><solution tag="main"><source path="solutions/a.c"/></solution></solutions></assets></problem>"#;
    let files = [
        ("problem.xml", xml),
        ("tests/01", "1 2\n"),
        ("tests/01.a", "3\n"),
        ("tests/02", "2 2\n"),
        ("tests/02.a", "4\n"),
        ("solutions/a.c", SOLUTION),
    ];
    let expected = Expected {
        site: "codeforces",
        rules: "7s, 300MB, tokens",
        cases: ["tests/01", "tests/02"],
        codes: &["other-testsets"],
    };
    assert_verbs_agree(&desk_with("q", &files), "q", expected);
}

#[test]
fn a_testcase_ac_package() {
    let metadata = "title: Sum\nexternalLink: https://www.acmicpc.net/problem/1000\ntimeLimitMs: 7000\nmemoryLimitMb: 300\ncolour: red";
    let files = [
        ("metadata.yaml", metadata),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
        ("sample_2.in", "2 2\n"),
        ("sample_2.out", "4\n"),
        ("correct_a.c", SOLUTION),
    ];
    let expected = Expected {
        site: "boj",
        rules: "7s, 300MB, boj, community's tests",
        cases: ["sample_1", "sample_2"],
        codes: &["community-tests", "unknown-keys"],
    };
    assert_verbs_agree(&desk_with("q", &files), "q", expected);
}

#[test]
fn a_problem_in_cph() {
    let mut problem = message("https://atcoder.jp/contests/abc1/tasks/abc1_a");
    problem["tests"] =
        json!([{"input": "1 2\n", "output": "3\n"}, {"input": "2 2\n", "output": "4\n"}]);
    let desk = Desk::empty();
    desk.write(".cph/.q.c_0f.prob", problem.to_string());
    let expected = Expected {
        rules: "1.5s, 128MB, tokens",
        codes: &["from-cph"],
        ..OF_FOLDER
    };
    assert_verbs_agree(&desk, ".cph/.q.c_0f.prob", expected);
}
