//! Which sizes `stars` takes, and what it says about the others.

use crate::{STARS, TIMEOUT, printed, refused, stars};
use std::io::Read;
use std::process::{Command, Stdio};
use std::thread;

#[test]
fn every_listed_size_is_valid() {
    for n in (1..=12).map(|k| 3usize.pow(k)) {
        let call = printed(&format!("carpet {n} --trace --depth 0"));
        assert!(call.ends_with(&format!("size {n} (whole)\n")), "{call}");
    }
    for n in (0..=17).map(|k| 3 << k) {
        let call = printed(&format!("triangle {n} --trace --depth 0"));
        assert!(call.ends_with(&format!("size {n} (whole)\n")), "{call}");
    }
}

#[test]
fn a_refusal_names_the_nearest_sizes_and_the_valid_ones() {
    assert_eq!(
        refused("triangle 10"),
        "error: 10 falls between 6 and 12: N must be one of 3, 6, 12, ... 393216 (3*2^k)\n"
    );
    assert_eq!(
        refused("triangle 786432"),
        "error: 786432 is too large: N must be one of 3, 6, 12, ... 393216 (3*2^k)\n"
    );
}

#[test]
fn a_refusal_says_what_is_wrong_with_the_input() {
    let long_word = "x".repeat(100);
    let cut_short = " ".repeat(4095) + "30";
    let inputs: [(&[u8], &str); 9] = [
        (b"1", "1 is too small"),
        (b"10", "10 falls between 9 and 27"),
        (b"1594323", "1594323 is too large"),
        (b"\xef\xbb\xbf\n \n", "the input is empty"),
        (b"3\n4\n", r#""3\n4" is no size"#),
        (b"\x1b[2J", r#""\u{1b}[2J" is no size"#),
        (b"\xff\n", "\"\u{fffd}\" is no size"),
        (
            long_word.as_bytes(),
            &format!("{:?} is no size", "x".repeat(48)),
        ),
        (cut_short.as_bytes(), "the input is too long"),
    ];
    for (input, why) in inputs {
        let run = stars(&["carpet"]).write_stdin(input).assert();
        run.code(2).stdout("").stderr(format!(
            "error: {why}: N must be one of 3, 9, 27, ... 531441 (3*3^k)\n"
        ));
    }
}

/// Whether what `stars` prints starts with `expected`. The rest is too long to wait for.
fn starts_with(arguments: [&str; 2], expected: String) -> bool {
    let mut command = Command::new(STARS);
    let mut child = command
        .args(arguments)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let (sender, is_same) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let mut start = vec![0; expected.len()];
        sender.send(stdout.read_exact(&mut start).is_ok() && start == expected.as_bytes())
    });
    let is_same = is_same.recv_timeout(TIMEOUT);
    child.kill().unwrap();
    child.wait().unwrap();
    is_same.unwrap()
}

#[test]
fn the_largest_sizes_stream_their_first_rows() {
    let rows = ["***", "* *", "***", "***   ***"].map(|cell| cell.repeat(531_441 / cell.len()));
    assert!(starts_with(["carpet", "531441"], rows.join("\n")));

    let rows = ["*", "* *", "*****"].map(|row| {
        let margin = " ".repeat((786_431 - row.len()) / 2);
        format!("{margin}{row}{margin}\n")
    });
    assert!(starts_with(["triangle", "393216"], rows.concat()));
}
