//! Problems from the browser, and from CPH's files.

use crate::{Desk, JUDGE, assert_has, field, has, stdout};
use predicates::str::contains;
use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

pub const HEADERS: &str =
    "Host: localhost:1327\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

pub fn message(url: &str) -> Value {
    json!({
        "name": "별 찍기 \"11\" A/B", "group": "", "url": url, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{"input": " * \n", "output": " *\n"}, {"input": "2\n", "output": "2\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1},
    })
}

pub struct Listener {
    child: Child,
    said: BufReader<ChildStdout>,
    address: String,
}

impl Listener {
    fn start(desk: &Desk) -> Self {
        Self::with(desk, &["p", "--once"])
    }

    pub fn with(desk: &Desk, args: &[&str]) -> Self {
        let mut judge = desk.start(JUDGE);
        judge
            .args(["listen", "--port=0"])
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = judge.spawn().unwrap();
        let (mut said, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        said.read_line(&mut line).unwrap();
        Self {
            child,
            said,
            address: line.split(' ').nth(2).unwrap().into(),
        }
    }

    /// Returns the status of the answer.
    pub fn send(&self, method: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!(
            "{method} / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        io::read_to_string(stream).unwrap()[9..12].into()
    }

    pub fn post(&self, message: &Value) {
        assert_eq!(self.send("POST", HEADERS, &message.to_string()), "200");
    }

    /// Returns what it printed.
    pub fn finish(mut self, messages: &[Value]) -> String {
        for message in messages {
            self.post(message);
        }
        let said = io::read_to_string(&mut self.said).unwrap();
        assert!(self.child.wait().unwrap().success());
        said
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn a_problem_that_is_in_the_library_is_included_with_its_own_comparison_or_checker() {
    if !has("python3") {
        return;
    }
    let desk = crate::testcase_ac::clone("").with_problems_in(&["clone"]);
    let post = |url| {
        let mut message = message(url);
        message["tests"] = json!([{"input": "4\n", "output": "8\n"}]);
        Listener::start(&desk).finish(&[message]);
    };
    post("https://open.kattis.com/problems/1000");
    assert!(!desk.read("p/1000/problem.toml").contains("include"));
    std::fs::remove_dir_all(desk.path("p/1000")).unwrap();
    post("https://www.acmicpc.net/problem/1000");
    assert_has(&desk.read("p/1000/problem.toml"), &["include = \"1000\"\n"]);
    desk.run(&["p/1000", "right.py"])
        .success()
        .stdout(contains("9 of 9 cases accepted"));

    // The browser's sample was trimmed, so only the included cases can show wrong padding.
    let reference = "print(2 * int(input()), end='')\nprint('   \\n*')";
    desk.write("clone/testcase/boj/1000/correct_a.py", reference)
        .write("p/1000/sample1.out", "8\n*")
        .write("bare.py", "print(2 * int(input()))\nprint('*')");
    let report = stdout(&desk.run(&[
        "p/1000",
        "bare.py",
        "--case",
        "sample1",
        "--case",
        "testcase_7",
    ]));
    assert_has(&report, &["sample1          AC", "1000/testcase_7  PE"]);

    desk.write("clone/testcase/boj/1000/problem.toml", "checker = 'no.py'")
        .write(
            "clone/testcase/boj/1000/no.py",
            "import sys\nsys.exit('never')",
        );
    desk.run(&["p/1000", "bare.py", "--fail-fast"])
        .code(1)
        .stdout(contains("never"));
}

#[test]
fn a_whole_contest_arrives_ready_to_judge() {
    let desk = Desk::empty();
    let urls = [
        "https://www.acmicpc.net/problem/2448",
        "https://atcoder.jp/contests/abc400/tasks/abc400_a",
        "https://codeforces.com/contest/4/problem/B",
    ];
    let mut contest = urls.map(message);
    contest
        .iter_mut()
        .for_each(|message| message["batch"]["size"] = 3.into());
    contest[2]["interactive"] = true.into();
    assert_has(
        &Listener::start(&desk).finish(&contest),
        &[
            "2 samples added",
            "Next: stars-judge p",
            "It is interactive",
        ],
    );
    assert_eq!(desk.list("p"), ["2448", "abc400_a", "cf4_b"]);
    let judge = |dir| desk.run(&[dir, "--jobs=1", "--", "cat"]);
    judge("p/2448")
        .success()
        .stdout(contains("2448 별 찍기 \"11\" A/B (1.5s, 128MB, lines)"));
    judge("p/abc400_a")
        .success()
        .stdout(contains("128MB, tokens)"));
    judge("p/cf4_b")
        .code(2)
        .stderr(contains("the problem is interactive"));
}

#[test]
fn an_unknown_site_is_stored_as_other() {
    let desk = Desk::empty();
    Listener::start(&desk).finish(&[message("https://cses.fi/problemset/task/1068")]);
    let settings = desk.read(&format!("p/{}/problem.toml", desk.list("p")[0]));
    assert!(
        settings.contains("site = \"other\"\n") && !settings.contains("compare"),
        "{settings}"
    );
}

#[test]
fn a_trimmed_picture_is_accepted_with_a_warning() {
    let triangle = "  *\n * *\n*****\n";
    let boj = "https://www.acmicpc.net/problem/2448";
    for (url, input, output, flags, is_warned) in [
        (boj, triangle, triangle, &[][..], true),
        (boj, triangle, triangle, &["--compare=boj"], false),
        (boj, "wrong", triangle, &[], false),
        (boj, "1 2\n3\n", "1 2\n3\n", &[], false),
        (
            "https://open.kattis.com/problems/2448",
            triangle,
            triangle,
            &[],
            false,
        ),
    ] {
        let desk = Desk::empty();
        let mut problem = message(url);
        problem["tests"] = json!([{"input": input, "output": output}]);
        Listener::start(&desk).finish(&[problem]);
        let run = desk.run(&[&["p/2448"], flags, &["--", "cat"]].concat());
        let report = stdout(&run.code(i32::from(input != output)));
        assert_eq!(
            report.contains("padding was not checked"),
            is_warned,
            "{report}"
        );
    }
}

#[test]
fn a_limit_that_is_out_of_range_is_named() {
    let desk = Desk::empty();
    let mut problem = message("https://www.acmicpc.net/problem/1");
    problem["timeLimit"] = 0.into();
    desk.write("a.prob", problem.to_string());
    desk.run(&["a.prob", "--time=9s", "--", "cat"]).success();
    let judged = crate::stderr(&desk.run(&["a.prob", "--", "cat"]).code(2));
    for said in [judged, Listener::start(&desk).finish(&[problem])] {
        assert_has(
            &said,
            &["the time limit that came with the problem is out of range"],
        );
        assert!(!said.contains("memory limit"), "{said}");
    }
}

#[test]
fn an_interactive_sample_is_saved_without_its_output() {
    let desk = Desk::empty();
    let mut interactive = message("https://www.acmicpc.net/problem/1");
    interactive["interactive"] = true.into();
    Listener::start(&desk).finish(&[interactive]);
    assert_eq!(
        desk.list("p/1"),
        ["problem.toml", "sample1.in", "sample2.in"]
    );
}

#[test]
fn receiving_again_overwrites_nothing() {
    let desk = Desk::empty();
    let mut again = message("https://www.acmicpc.net/problem/1");
    Listener::start(&desk).finish(&[again.clone()]);
    let mine = ["p/1/problem.toml", "p/1/sample1.out", "p/1/sample2.in"];
    for file in mine {
        desk.write(file, "# mine");
    }
    again["tests"]
        .as_array_mut()
        .unwrap()
        .push(json!({"input": "3", "output": "3"}));
    assert_has(
        &Listener::start(&desk).finish(&[again]),
        &[
            "1 sample added",
            "Your p/1/sample1.out differs",
            "Your p/1/sample2.in differs",
        ],
    );
    assert_eq!(
        (
            mine.map(|file| desk.read(file)),
            desk.read("p/1/sample3.in")
        ),
        (["# mine"; 3].map(String::from), "3".into())
    );
}

#[test]
fn receiving_again_adds_a_lost_answer_and_does_not_mind_padding() {
    let desk = Desk::empty();
    let again = [message("https://www.acmicpc.net/problem/1")];
    Listener::start(&desk).finish(&again);
    desk.write("p/1/sample1.out", " * \r\n");
    std::fs::remove_file(desk.path("p/1/sample2.out")).unwrap();
    let said = Listener::start(&desk).finish(&again);
    assert!(!said.contains("differs"), "{said}");
    assert_eq!(desk.read("p/1/sample2.out"), "2\n");
}

#[test]
fn a_problem_is_acknowledged_only_once_it_is_stored() {
    let desk = Desk::empty();
    desk.write("p/1", "a file in the folder's place");
    let mut listener = Listener::start(&desk);
    let send = |number: usize| {
        let mut problem = message(&format!("https://www.acmicpc.net/problem/{number}"));
        problem["batch"]["size"] = 99.into();
        problem["tests"] = (0..30)
            .map(|n| json!({"input": n.to_string(), "output": ""}))
            .collect();
        listener.send("POST", HEADERS, &problem.to_string())
    };
    assert_eq!(send(1), "500");
    for number in 2..10 {
        assert_eq!(send(number), "200");
    }
    listener.child.kill().unwrap();
    listener.child.wait().unwrap();
    for number in 2..10 {
        assert_eq!(desk.list(&format!("p/{number}")).len(), 61);
    }
}

#[test]
fn what_is_not_the_extension_is_refused_and_a_stalled_client_blocks_nobody() {
    let desk = Desk::empty();
    let listener = Listener::start(&desk);
    let mut stalled = TcpStream::connect(&listener.address).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nHo").unwrap();
    let good = message("https://www.acmicpc.net/problem/1");
    let mut escaping = good.clone();
    escaping["output"] = json!({"type": "file", "fileName": "../../x"});
    for (method, (old, new), body, status) in [
        (
            "POST",
            ("chrome-extension://abc", "https://page.example"),
            good.to_string(),
            "403",
        ),
        (
            "POST",
            ("chrome-extension://abc", "null"),
            good.to_string(),
            "403",
        ),
        (
            "POST",
            ("localhost", "localhost.page.example"),
            good.to_string(),
            "403",
        ),
        (
            "POST",
            ("application/json", "text/plain"),
            good.to_string(),
            "415",
        ),
        ("PUT", ("", ""), good.to_string(), "405"),
        ("POST", ("", ""), " ".repeat(17 << 20), "413"),
        ("POST", ("", ""), "{}".into(), "400"),
        ("POST", ("", ""), escaping.to_string(), "400"),
    ] {
        assert_eq!(
            listener.send(method, &HEADERS.replace(old, new), &body),
            status,
            "{new}"
        );
    }
    stalled.set_nonblocking(true).unwrap();
    assert!(stalled.peek(&mut [0]).is_err(), "it was waited for");
    listener.finish(&[message("https://atcoder.jp/contests/a/tasks/..")]);
    assert_eq!(desk.list("."), ["cache", "p", "tmp"]);
    assert!(desk.list("p").concat().starts_with("problem-") && desk.list("p").len() == 1);
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_source_is_judged_on_its_newest_file_in_cph() {
    let desk = Desk::empty();
    let mut own = message("/moved/a.rs");
    own["tests"] = json!([{"id": 7, "input": "", "output": "1\n"}]);
    desk.write("a.rs", "fn main() { println!(\"1  \"); }");
    desk.write(".cph/.a.rs_old_0f.prob", "another source's")
        .write(".cph/.a.rs_11.prob", "stale")
        .backdate(".cph/.a.rs_11.prob", 100);
    desk.write(".cph/.a.rs_0f.prob", own.to_string());
    for args in [&["a.rs"][..], &[".cph/.a.rs_0f.prob", "a.rs"]] {
        assert_has(
            &stdout(&desk.run(args).success()),
            &["(Rust: 1.5s, 144MB, lines)", "those of .cph"],
        );
    }
    own["tests"][0]["output"] = "".into();
    desk.write(".cph/.a.rs_0f.prob", own.to_string())
        .run(&["a.rs"])
        .code(2)
        .stdout(contains("No verdict on 1"));
}

/// A desk where `p/a.py` prints its input, which is right for its one case in CPH.
fn desk_with_cph() -> Desk {
    let desk = Desk::empty();
    let mut own = message("/p/a.py");
    own["tests"] = json!([{"input": "1\n", "output": "1\n"}]);
    desk.write("p/a.py", "print(input())")
        .write("p/.cph/.a.py_0f.prob", own.to_string());
    desk
}

#[test]
fn saved_cases_are_judged_with_those_in_cph() {
    if !has("python3") {
        return;
    }
    for dir in ["p", "p/a"] {
        let desk = desk_with_cph();
        desk.run(&["add", dir, "--input=2", "--expected=3"])
            .success();
        let report = stdout(&desk.run(&["p/a.py"]).code(1));
        assert_has(&report, &["cph/1  AC", "1      WA", "1 of 2 cases", "6.5s"]);
        assert_eq!(field(&report, "rerun"), "stars-judge p/a.py --case 1");
        desk.run(&["p/.cph/.a.py_0f.prob", "p/a.py"]).success();

        desk.write(
            &format!("{dir}/problem.toml"),
            "time = '1s'\ntolerance = 0.5",
        );
        let report = stdout(&desk.run(&["p/a.py"]).success());
        assert_has(&report, &["2 of 2 cases", ": 5s"]);

        let mut empty = message("/p/a.py");
        empty["tests"] = json!([]);
        desk.write("p/.cph/.a.py_0f.prob", empty.to_string());
        desk.run(&["p/a.py"])
            .success()
            .stdout(contains("1 of 1 case"));
    }
}

#[test]
fn saved_cases_that_may_be_another_sources_are_named_and_not_judged() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_cph();
    desk.write("p/b.py", "").write("p/.cph/.b.py_0f.prob", "");
    for name in ["stress-1", "b1", "b/1"] {
        desk.write(&format!("p/{name}.in"), "2")
            .write(&format!("p/{name}.out"), "3");
    }
    let named = "only CPH's cases were judged, and not p/stress-1.in\n";
    assert_has(&crate::stderr(&desk.run(&["p/a.py"]).code(2)), &[named]);
    std::fs::remove_dir_all(desk.path("p/b")).unwrap();
    for file in ["p/b1.in", "p/b1.out"] {
        std::fs::remove_file(desk.path(file)).unwrap();
    }
    assert_has(&crate::stderr(&desk.run(&["p/a.py"]).code(2)), &[named]);
}

#[test]
fn a_source_in_cph_is_searched_with_its_limits_and_samples() {
    if has("python3") {
        let desk = desk_with_cph();
        let stress = |shape| desk.run(&["stress", "p/a.py", "--shape", shape]);
        stress("n=1..2").success().stdout(contains(" s of 6.5 s"));
        stress("n=2..3").code(2).stderr(contains("but found \"1\""));
    }
}

#[test]
fn settings_beside_several_problems_in_cph_hold_for_judging_and_for_a_search() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_cph();
    desk.write("p/b.py", "")
        .write("p/.cph/.b.py_0f.prob", "")
        .write("p/a.py", "print(int(input()) + 0.01)")
        .write("p/brute.py", "print(input())");
    desk.run(&["p/a.py"]).code(1);
    desk.write("p/problem.toml", "tolerance = 0.1\nshape = 'n=1..3'");
    desk.run(&["p/a.py"]).success();
    desk.run(&["stress", "p/a.py"]).success();
}

#[test]
fn a_search_does_not_go_without_the_reference_of_a_folder_that_may_be_another_problems() {
    if !has("python3") {
        return;
    }
    let desk = desk_with_cph();
    desk.write("p/b.py", "")
        .write("p/b1.in", "2")
        .write("p/b1.out", "2")
        .write("p/brute.py", "input(); print(1)");
    desk.run(&["p/a.py"]).success();
    desk.run(&["stress", "p/a.py", "--shape=n=1..3"])
        .code(2)
        .stderr(contains("b1.in may be a case of another problem"));
}

#[test]
fn the_problems_of_one_page_get_a_folder_each() {
    for (url, start) in [
        ("https://codeforces.com/contest/7/problems", "cf7_"),
        ("https://atcoder.jp/contests/a/tasks_print", "tasks-print-"),
    ] {
        let desk = Desk::empty();
        for name in ["A. Sum", "B. Product", "B. Product", "A. Sum"] {
            let mut message = message(url);
            (message["name"], message["tests"]) =
                (name.into(), json!([{"input": name, "output": "1"}]));
            Listener::start(&desk).finish(&[message]);
        }
        let folders = desk.list("p");
        assert!(
            folders.len() == 2 && folders.iter().all(|name| name.starts_with(start)),
            "{folders:?}"
        );
        assert!(
            folders
                .iter()
                .all(|name| desk.list(&format!("p/{name}")).len() == 3)
        );
    }
}
