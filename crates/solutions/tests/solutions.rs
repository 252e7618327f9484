//! The solutions and their variants, run as an online judge runs them.

use std::io::{Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const CARPET: &str = env!("CARGO_BIN_EXE_boj2447");
const TRIANGLE: &str = env!("CARGO_BIN_EXE_boj2448");

const CARPET_SIZES: &str = "3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049, 177147, 531441";
const TRIANGLE_SIZES: &str = "3, 6, 12, 24, 48, 96, 192, 384, 768, 1536, 3072, \
                              6144, 12288, 24576, 49152, 98304, 196608, 393216";

/// The result of `work`, which fails the test if it takes over two minutes.
fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result.recv_timeout(Duration::from_secs(120)).unwrap()
}

/// Starts `program` and writes `input` to it, but leaves its input open.
fn start(program: &str, input: &[u8], stdout: Stdio) -> Child {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let child = command.stdout(stdout).spawn().unwrap();
    // A program that refuses its input may exit before it has read all of it.
    let _ = child.stdin.as_ref().unwrap().write_all(input);
    child
}

fn finish(child: Child) -> Output {
    in_time(|| child.wait_with_output().unwrap())
}

fn output(program: &str, input: &str) -> String {
    let run = finish(start(program, input.as_bytes(), Stdio::piped()));
    assert_eq!((run.status.code(), run.stderr), (Some(0), Vec::new()));
    String::from_utf8(run.stdout).unwrap()
}

/// The exit status and the message with which `program` refuses `input`.
fn refusal(program: &str, input: &[u8]) -> (Option<i32>, String) {
    let run = finish(start(program, input, Stdio::piped()));
    assert_eq!(run.stdout, b"");
    (run.status.code(), String::from_utf8(run.stderr).unwrap())
}

/// Compiles a variant on its own, and returns the program.
fn variant(name: &str) -> String {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let program = format!("{folder}/{name}{}", std::env::consts::EXE_SUFFIX);
    let source = format!("examples/{name}.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-O", &source, "-o", &program]);
    assert!(finish(rustc.spawn().unwrap()).status.success());
    program
}

#[test]
fn the_carpets_variants_agree_at_every_legal_size() {
    let variants = ["boj2447_grid", "boj2447_cell", "boj2447_recursive"].map(variant);
    for n in (1..=7).map(|k| 3usize.pow(k).to_string()) {
        let carpet = output(CARPET, &n);
        for program in &variants {
            assert!(output(program, &n) == carpet, "{program}, N = {n}");
        }
    }
    let (status, message) = refusal(&variants[2], b"2");
    assert!(
        status == Some(1) && message.contains("3, 9, 27"),
        "{message}"
    );
}

#[test]
fn the_triangles_variants_agree_at_every_legal_size_and_the_grid_is_one_column_wider() {
    let [grid, recursive] = ["boj2448_grid", "boj2448_recursive"].map(variant);
    for n in (0..=10).map(|k| (3 << k).to_string()) {
        let triangle = output(TRIANGLE, &n);
        assert!(output(&recursive, &n) == triangle, "N = {n}");
        assert!(
            output(&grid, &n) == triangle.replace('\n', " \n"),
            "N = {n}"
        );
    }
    let (status, message) = refusal(&recursive, b"4");
    assert!(
        status == Some(1) && message.contains("3, 6, 12"),
        "{message}"
    );
}

#[test]
fn n_is_read_however_it_was_saved() {
    for input in [
        "3",
        "3\n",
        "3\r\n",
        "\u{feff}3\r\n",
        "\n\r\n \t3 \n\n",
        "\u{feff}\n+03",
    ] {
        assert_eq!(output(CARPET, input), "***\n* *\n***\n");
        assert_eq!(output(TRIANGLE, input), "  *  \n * * \n*****\n");
    }
}

#[test]
fn anything_else_gets_status_2_and_one_line() {
    let (digits, endless) = ("9".repeat(40), "3\n".repeat(50_000));
    let cut_short = " ".repeat(4095) + "30";
    let inputs = [
        "",
        "\n",
        "0",
        "-3",
        "10",
        "3.0",
        "별\x1b[2J",
        "3 3",
        "1594323",
        "3\n4\n",
        &cut_short,
        &digits,
        &endless,
    ];
    for input in inputs {
        for (program, sizes) in [(CARPET, CARPET_SIZES), (TRIANGLE, TRIANGLE_SIZES)] {
            let message = format!("error: bad input: N must be one of [{sizes}]\n");
            assert_eq!(refusal(program, input.as_bytes()), (Some(2), message));
        }
    }
}

#[test]
fn a_line_that_is_not_text_is_not_passed_over() {
    assert_eq!(refusal(CARPET, b"\xff\n3\n").0, Some(2));
}

#[test]
fn a_typed_line_is_answered_while_the_input_is_still_open() {
    let mut child = start(CARPET, b"3\n", Stdio::piped());
    let mut stdout = child.stdout.take().unwrap();
    let answer = in_time(move || {
        let mut answer = String::new();
        stdout.read_to_string(&mut answer).unwrap();
        answer
    });
    assert_eq!(answer, "***\n* *\n***\n");
    assert!(finish(child).status.success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(TRIANGLE, b"393216\n", Stdio::piped());
    drop(child.stdout.take());
    let ended = finish(child);
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for line in ["3\n", "2187\n"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ended = finish(start(CARPET, line.as_bytes(), full.into()));
        assert_eq!(ended.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("No space left"));
    }
}
