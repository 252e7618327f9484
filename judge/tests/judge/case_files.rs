//! Case folders as people have them.

use crate::{Desk, assert_has, gzip, native, stdout, utf16};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs::File;
#[cfg(unix)]
use std::os::unix::fs::symlink;

const CAT: &[&str] = &["--", "cat"];

#[test]
fn a_file_gives_the_same_verdicts_however_it_was_saved() {
    let saved = [
        "별 1\r\n2\r\n".into(),
        "\u{feff}별 1\n2\n".into(),
        "별 1\n2".into(),
        utf16("별 1\r\n2\r\n", u16::to_le_bytes),
        utf16("별 1\n2", u16::to_be_bytes),
    ];
    for (content, mode) in saved
        .iter()
        .flat_map(|content| [(content, "exact"), (content, "boj")])
    {
        for desk in [
            Desk::with_case(content, "별 1\n2\n"),
            Desk::with_case("별 1\n2\n", content),
        ] {
            assert_eq!(
                desk.verdict(&["--compare", mode, "--", "cat"]),
                "AC",
                "{content:?}"
            );
            let wrong = desk.problem(&["--compare", mode, "--", "tr", "1", "7"]);
            assert_eq!(wrong["cases"][0]["mismatch"]["column"], 3, "{content:?}");
        }
    }
}

#[test]
fn an_output_that_is_the_expected_file_byte_for_byte_is_exact() {
    let desk = Desk::with_case("", "a\r\nb");
    assert_eq!(
        desk.verdict(&["--compare=exact", "--", "cat", "p/1.out"]),
        "AC"
    );
}

#[test]
fn every_layout_is_read_in_natural_order_and_litter_is_skipped() {
    let desk = Desk::empty();
    let cases = [
        ("2", "2.in", "2.ans"),
        ("9", "9.in.txt", "9.out.txt"),
        ("10", "10.IN", "10.Out"),
        ("a/b/예제", "a/b/예제.in", "a/b/예제.out"),
        ("in/2", "in/2.txt", "OUT/2.txt"),
        ("input", "input.txt", "output.txt"),
        ("Input2", "Input2.txt", "output2.TXT"),
        ("y", "y.in.gz", "y.out"),
        ("z", "z.in", "z.out.GZ"),
    ];
    for (name, input, expected) in cases {
        for file in [input, expected] {
            let is_packed = file.to_lowercase().ends_with(".gz");
            desk.write(
                &format!("p/{file}"),
                if is_packed {
                    gzip(name.as_bytes())
                } else {
                    name.into()
                },
            );
        }
    }
    for litter in [
        ".DS_Store",
        "._2.in",
        "__MACOSX/3.in",
        "in/Thumbs.db",
        "2.in~",
        "notes.txt",
        "a.out",
    ] {
        desk.write(&format!("p/{litter}"), "\x7fELF");
    }
    #[cfg(unix)]
    symlink("nowhere", desk.path("p/.#2.in")).unwrap();
    assert_eq!(desk.names(CAT), cases.map(|(name, ..)| name));
    assert_eq!(desk.verdict(CAT), "AC");
}

#[test]
fn the_layouts_of_contests_are_read_where_both_halves_exist() {
    let desk = Desk::empty();
    let cases = [
        ("1", "1.in", "1.out"),
        ("2", "2.in", "2.sol"),
        ("3", "3.in", "3.OK"),
        ("5", "5.dat", "5.ans"),
        ("a/SUM", "a/SUM.INP", "a/sum.out"),
        ("g.in.1", "g.in.1", "g.expect.1"),
        ("I.1", "I.1", "O.1"),
        ("in/1.random_01", "in/1.random_01", "out/1.random_01"),
        ("in/4", "in/4.in", "out/4.sol"),
        ("in/small_ans", "in/small_ans.txt", "out/small_ans.txt"),
        ("in/small_in", "in/small_in.txt", "out/small_in.txt"),
        ("t.in.1a", "t.in.1a", "t.out.1a"),
        ("t.in.1o", "t.in.1o", "t.out.1o"),
        ("t.in.c", "t.in.c", "t.out.c"),
        ("test_in/big", "test_in/big.txt", "test_out/big.txt"),
        ("tests/01", "tests/01", "tests/01.a"),
    ];
    for (name, input, expected) in cases {
        desk.write(&format!("p/{input}"), name)
            .write(&format!("p/{expected}"), name);
    }
    for other in [
        "in/README.md",
        "out/README.md",
        "input.py",
        "output.py",
        "#2.in#",
        "1.dat",
        "1.sol",
        "Makefile.in",
        "9.sol",
        "I.9",
        "99",
    ] {
        desk.write(&format!("p/{other}"), other);
    }
    assert_eq!(desk.names(CAT), cases.map(|(name, ..)| name));
    assert_has(
        &desk.noted(CAT),
        &[
            "ran\n",
            "may be data went unjudged: p/1.dat",
            "but went unjudged: p/9.sol",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn korean_names_pair_however_they_are_encoded() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::empty();
    let apart = "\u{1107}\u{1167}\u{11af}";
    desk.write(&format!("p/{apart}.in"), "1")
        .write("p/별.out", "1");
    for name in ["가.in", "가.out", "나.in", "나.out"] {
        let bytes = encoding_rs::EUC_KR.encode(name).0;
        std::fs::write(
            desk.path("p").join(std::ffi::OsStr::from_bytes(&bytes)),
            &name[..3],
        )
        .unwrap();
    }
    assert_eq!(desk.names(CAT), [apart, "가", "나"]);
    assert_eq!(desk.verdict(CAT), "AC");
    assert_eq!(desk.names(&["--case=별", "--", "cat"]), [apart]);
}

#[test]
fn data_that_went_unused_is_counted_and_named() {
    let desk = Desk::with_case("1", "1");
    for other in [
        "a.cpp",
        "README.txt",
        "notes.txt",
        "2447.pdf",
        "#1.in#",
        "1.in.bak",
        "Makefile",
    ] {
        desk.write(&format!("p/{other}"), "");
    }
    desk.write("p/2447", "\x7fELF");
    assert_eq!(desk.noted(CAT), "AC");
    desk.write("p/big.question", "").write("p/more/7.txt", "");
    assert_has(
        &desk.noted(CAT),
        &["AC\n2 files", ": p/big.question, p/more/7.txt"],
    );
    let desk = Desk::empty();
    desk.write("p/1.q", "")
        .judge(CAT)
        .code(2)
        .stderr(contains(native("p/1.q is in no layout")));
}

#[test]
fn an_input_without_an_answer_is_run_and_shown_and_blocks_no_other_case() {
    let desk = Desk::with_case("1", "1");
    desk.write("p/mine.in", "hello");
    let run = desk
        .judge(CAT)
        .code(2)
        .stderr(contains(native("add p/mine.out")));
    assert_has(
        &stdout(&run),
        &[
            "  1     AC",
            "  mine  ran",
            "No verdict on mine",
            "| hello",
            "1 of 1 case passed",
        ],
    );
    let json: serde_json::Value =
        serde_json::from_str(&desk.text(&["--json", "--", "cat"])).unwrap();
    assert_eq!(json["problems"][0]["verdict"], "ran");
    assert_eq!(json["errors"][0]["id"], "p");
    desk.judge(&["--case=1", "--", "cat"]).success();
    desk.judge(&["--case=mine", "--json", "--", "cat"])
        .code(2)
        .stdout(contains(r#""verdict":"AC""#).not());
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_problem_toml_in_a_subfolder_is_used_or_refused() {
    let desk = Desk::empty();
    desk.write("p/sum/sum/1.in", "1")
        .write("p/sum/sum/1.out", "1");
    desk.write("p/sum/sum/problem.toml", "memory = '1KB'");
    assert_eq!(
        desk.noted(CAT),
        native("MLE\nthe settings are those of p/sum/sum/problem.toml")
    );
    desk.write("p/sum/sum/problem.toml", "name = 'foreign'")
        .refused("unread-settings", CAT);
    desk.write("p/sum/sum/problem.toml", "memory = '1KB'");
    desk.write("p/2.in", "").write("p/2.out", "");
    assert_has(
        &desk.refused("unread-settings", CAT),
        &["p/sum/sum/problem.toml"],
    );
}

#[test]
fn what_is_odd_in_a_failing_cases_files_is_named() {
    let far = format!("{}\n\n\u{3000}", "별".repeat(50_000));
    for (content, named) in [
        ("1\n2\u{a0}3".into(), "line 2 of FILE has a no-break space"),
        (far.into(), "line 3 of FILE has a full-width space"),
        ("\u{200b}1".into(), "line 1 of FILE has a zero-width space"),
        ("1\r\n2\r3".into(), "line 2 of FILE has a lone CR"),
        (
            utf16("1 별\n", u16::to_le_bytes)[2..].to_vec(),
            "FILE looks like UTF-16",
        ),
        (
            encoding_rs::EUC_KR.encode("1\n별").0.into(),
            "line 2 of FILE looks like CP949",
        ),
        (b"\xff\xff".to_vec(), "line 1 of FILE is not UTF-8"),
    ] {
        for file in ["p/1.in", "p/1.out"] {
            let desk = Desk::with_case("별\r\n", "\u{feff}별");
            let noted = desk.write(file, &content).noted(&["--", "echo"]);
            assert_has(&noted, &[&named.replace("FILE", file)]);
            assert_eq!(noted.lines().count(), 2, "{noted}");
        }
        assert_eq!(Desk::with_case(&content, &content).noted(CAT), "AC");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn the_judges_own_files_are_no_cases() {
    let desk = Desk::with_case("1", "1");
    desk.shell("stars-judge p -- cat >p/out.txt 2>p/2.in")
        .success();
}

#[test]
fn a_broken_folder_is_an_error_that_names_the_file_whatever_the_program_does() {
    let whole = gzip("1\n".repeat(100_000).as_bytes());
    let mut bad_checksum = whole.clone();
    bad_checksum[whole.len() - 6] ^= 1;
    type Files<'a> = &'a [(&'a str, &'a [u8])];
    let broken: [(Files, &str); 8] = [
        (
            &[("lone.out", b"")],
            "lone.out is an expected output with no input",
        ),
        (&[("1.ans", b"")], "1.ans and p/1.out"),
        (&[("1.out.gz", b"")], "1.out and p/1.out.gz"),
        (
            &[("2.in", b""), ("2.out.gz", &whole[..whole.len() / 2])],
            "damaged gzip file p/2.out.gz",
        ),
        (
            &[("2.in", b""), ("2.out.gz", &bad_checksum)],
            "damaged gzip file p/2.out.gz",
        ),
        (
            &[("2.in", b""), ("2.out.gz", b"")],
            "damaged gzip file p/2.out.gz",
        ),
        (
            &[("2.in.gz", b"plain text"), ("2.out", b"")],
            "damaged gzip file p/2.in.gz",
        ),
        (&[("problem.toml.txt", b"")], "rename p/problem.toml.txt"),
    ];
    for (files, message) in broken {
        let desk = Desk::with_case("1", "1");
        for (name, content) in files {
            desk.write(&format!("p/{name}"), content);
        }
        for program in ["cat", "false"] {
            desk.judge(&["--", program])
                .code(2)
                .stderr(contains(native(message)));
        }
    }
}

#[test]
#[cfg(unix)]
fn no_cases_a_link_loop_and_a_named_pipe_are_errors() {
    Desk::empty()
        .judge(CAT)
        .code(2)
        .stderr(contains("p has no cases"));
    let desk = Desk::with_case("1", "1");
    symlink(".", desk.path("p/again")).unwrap();
    desk.judge(CAT)
        .code(2)
        .stderr(contains("p/again is a link loop"));
    let desk = Desk::empty();
    assert_cmd::Command::new("mkfifo")
        .arg(desk.write("p/1.out", "").path("p/1.in"))
        .assert()
        .success();
    desk.judge(CAT)
        .code(2)
        .stderr(contains("p/1.in: it is not a plain file"));
}

#[test]
fn a_case_past_the_size_limit_is_refused() {
    let desk = Desk::with_case("", "");
    File::create(desk.path("p/1.in"))
        .unwrap()
        .set_len(513 << 20)
        .unwrap();
    desk.judge(CAT)
        .code(2)
        .stderr(contains("1.in").and(contains("512MB")));
    let desk = Desk::empty();
    desk.write("p/1.in", "")
        .write("p/1.out.gz", gzip(&vec![b'*'; 8 << 20]).repeat(200));
    desk.judge(CAT)
        .code(2)
        .stderr(contains("1.out.gz").and(contains("512MB")));
}

#[test]
fn a_bad_problem_toml_is_named_with_its_line() {
    for (line, why) in [
        ("timeout = '1s'", "unknown field `timeout`"),
        ("time = 2", "needs its unit"),
        ("memory = 'lots'", "needs its unit"),
        ("compare = 'fuzzy'", "unknown variant"),
        ("allowance = 'time'", "true, false or \"memory\""),
        ("ignore-case = true\ncompare = 'lines'", "needs compare"),
        ("tolerance = -1", "zero or more"),
        ("tolerance = nan", "finite"),
        ("tolerance = 0.1\ncompare = 'exact'", "needs compare"),
        ("checker-protocol = 'kattis'", "needs a checker"),
        ("url = “pasted”", "string"),
        ("time =\u{a0}'1s'", "U+00A0, which only looks like a space"),
    ] {
        let desk = Desk::with_case("1", "1");
        desk.write("p/problem.toml", format!("title = 'x'\r\n{line}\r\n"));
        desk.judge(CAT)
            .code(2)
            .stderr(contains(native("p/problem.toml:2: ")).and(contains(why)));
    }
}

#[test]
fn problem_toml_is_read_however_it_was_saved() {
    let text = "title = '별 찍기'\r\ntime = '1.5s'";
    for saved in [
        format!("\u{feff}{text}").into(),
        utf16(text, u16::to_le_bytes),
        encoding_rs::EUC_KR.encode(text).0.into(),
    ] {
        let desk = Desk::with_case("1", "1");
        desk.write("p/Problem.TOML", saved)
            .judge(CAT)
            .success()
            .stdout(contains("p 별 찍기 (1.5s, 256MB, boj)"));
    }
}
