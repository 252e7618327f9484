//! Signals while a case is being written.

use crate::{Desk, JUDGE, eventually, send};
use predicates::str::contains;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

/// Digits that take a while to compress.
fn noise(length: usize) -> Vec<u8> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let states = std::iter::successors(Some(1), next);
    states
        .map(|state| b'0' + (state >> 30) as u8)
        .take(length)
        .collect()
}

#[test]
fn a_signal_while_a_case_is_compressed_changes_nothing() {
    let desk = Desk::with_case("old", "old");
    desk.write("big", noise(1 << 20).repeat(200));
    for signal in [1, 2, 15] {
        let mut add = desk.start(JUDGE);
        add.args([
            "add",
            "p",
            "--name=1",
            "--force",
            "--input-file=big",
            "--expected-file=big",
        ]);
        let mut add = add.stdout(Stdio::null()).spawn().unwrap();
        eventually("the draft", || desk.list("p").len() > 2);
        send(signal, &add);
        assert_eq!(add.wait().unwrap().signal(), Some(signal));
        assert_eq!(desk.list("p"), ["1.in", "1.out"], "signal {signal}");
        assert_eq!(
            (desk.read("p/1.in"), desk.temporary_files()),
            ("old".into(), 0)
        );
    }
}

#[test]
fn a_damaged_gzip_file_replaces_no_case() {
    let desk = Desk::with_case("old", "old");
    desk.write("bad.gz", "plain")
        .run(&[
            "add",
            "p",
            "--name=1",
            "--force",
            "--input=1",
            "--expected-file=bad.gz",
        ])
        .code(2)
        .stderr(contains("damaged gzip file bad.gz"));
    assert_eq!(desk.list("p"), ["1.in", "1.out"]);
}

#[test]
fn under_nohup_a_hang_up_is_still_ignored() {
    let desk = Desk::with_case("touch \"$0\"; sleep 1", "");
    let mut judge = desk.start("nohup");
    judge.args([
        JUDGE,
        "p",
        "--time=20s",
        "--",
        "sh",
        "-c",
        "eval \"$(cat)\"",
    ]);
    let mut judge = judge
        .arg(desk.path("started"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the solution to start", || desk.path("started").exists());
    send(1, &judge);
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}
