use assert_cmd::Command;
use predicates::prelude::*;
use std::io::{Read, Write};
use std::process::{self, Child, Stdio};

const CARPET: &str = env!("CARGO_BIN_EXE_boj2447");
const TRIANGLE: &str = env!("CARGO_BIN_EXE_boj2448");

fn output(program: impl AsRef<std::ffi::OsStr>, input: &str) -> String {
    let run = Command::new(program)
        .write_stdin(input)
        .assert()
        .success()
        .stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// Compiles a reference on its own, and returns its output for each size.
fn reference(name: &str) -> impl Fn(usize) -> String {
    let dir = tempfile::tempdir().unwrap();
    let binary = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Command::new("rustc")
        .args(["--edition=2021", "-O", &format!("examples/{name}.rs"), "-o"])
        .arg(dir.path().join(&binary))
        .assert()
        .success();
    move |n| output(dir.path().join(&binary), &n.to_string())
}

#[test]
fn the_carpet_matches_both_references_at_every_legal_size() {
    let references = [reference("boj2447_grid"), reference("boj2447_cell")];
    for n in (1..=7).map(|k| 3usize.pow(k)) {
        let carpet = output(CARPET, &n.to_string());
        assert!(
            references.iter().all(|reference| reference(n) == carpet),
            "N = {n}"
        );
    }
}

#[test]
fn the_triangle_is_the_reference_one_column_narrower_at_every_legal_size() {
    let reference = reference("boj2448_grid");
    for n in (0..=10).map(|k| 3 << k) {
        let widened = output(TRIANGLE, &n.to_string()).replace('\n', " \n");
        assert!(widened == reference(n), "N = {n}");
    }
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
    for (program, input) in inputs
        .iter()
        .flat_map(|&input| [(CARPET, input), (TRIANGLE, input)])
    {
        let one_line = predicate::str::is_match(r"^error: [^\n\x1b]+: N must be one of 3, .*\n$");
        Command::new(program)
            .write_stdin(input)
            .assert()
            .code(2)
            .stdout("")
            .stderr(one_line.unwrap());
    }
}

#[test]
fn a_line_that_is_not_text_is_not_passed_over() {
    Command::new(CARPET)
        .write_stdin(*b"\xff\n3\n")
        .assert()
        .code(2)
        .stdout("");
}

fn start(program: &str, line: &str, stdout: Stdio) -> Child {
    let mut command = process::Command::new(program);
    command
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(line.as_bytes())
        .unwrap();
    child
}

#[test]
fn a_typed_line_is_answered_while_the_input_is_still_open() {
    let mut child = start(CARPET, "3\n", Stdio::piped());
    let mut answer = String::new();
    child
        .stdout
        .take()
        .unwrap()
        .read_to_string(&mut answer)
        .unwrap();
    assert_eq!(answer, "***\n* *\n***\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(TRIANGLE, "393216\n", Stdio::piped());
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    use assert_cmd::assert::OutputAssertExt;
    for line in ["3\n", "2187\n"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ended = start(CARPET, line, full.into()).wait_with_output().unwrap();
        ended
            .assert()
            .code(2)
            .stderr(predicate::str::contains("No space left"));
    }
}
