//! A zip in place of a folder.

use crate::{Desk, assert_has, field, stdout};
use predicates::str::contains;
use std::fs;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A content that starts with `->` is a link's target.
pub fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) = (
        ZipWriter::new(Cursor::new(Vec::new())),
        SimpleFileOptions::default(),
    );
    for (name, content) in entries {
        match content.strip_prefix("->") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => {
                zip.start_file(name, options).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    for at in Vec::from_iter(memchr::memmem::find_iter(bytes, old)) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
}

#[test]
fn a_zipped_kattis_package_is_judged_whole_even_after_a_cleaner() {
    let desk = Desk::empty();
    let mut bytes = zip(&[
        ("__MACOSX/._third", ""),
        (
            "third/problem.yaml",
            "validator_flags: float_tolerance 1e-3",
        ),
        ("third/data/sample/1.in", "0.3333"),
        ("third/data/sample/1.ans", "0.333333"),
        ("third\\data\\secret\\NAME.in", "0.5"),
        ("third/data/secret/NAME.ans", "->../sample/1.ans"),
    ]);
    replace(&mut bytes, b"NAME", &encoding_rs::EUC_KR.encode("예제").0);
    desk.write("대회.zip", bytes);
    for _ in 0..2 {
        let report = stdout(&desk.run(&["대회.zip", "--", "cat"]).code(1));
        assert_has(
            &report,
            &["대회 (1s", "data/sample/1     AC", "data/secret/예제  WA"],
        );
        desk.run(&Vec::from_iter(field(&report, "rerun").split(' ').skip(1)))
            .code(1)
            .stdout(contains("0 of 1 case"));
        fs::remove_file(desk.path(&field(&report, "input"))).unwrap();
    }
}

#[test]
fn a_zip_may_list_its_top_folder_and_have_links_to_links_and_to_folders() {
    let desk = Desk::empty();
    let entries = [
        ("/", ""),
        ("a/1.in", "->../b/1.in"),
        ("a/1.out", "->../b/1.out"),
        ("b", "->c"),
        ("c/1.in", "->../d/1.in"),
        ("c/1.out", "->1.in"),
        ("d/1.in", "same"),
        ("d/1.out", "other"),
    ];
    desk.write("p.zip", zip(&entries));
    assert_has(
        &stdout(&desk.run(&["p.zip", "--", "cat"]).code(1)),
        &["a/1  AC", "b/1  AC", "c/1  AC", "d/1  WA"],
    );
}

#[test]
fn a_zip_that_leads_outside_or_is_too_large_is_refused_and_leaves_nothing() {
    let desk = Desk::empty();
    let outside = desk.path("outside").display().to_string();
    let content = "x".repeat(0x1234);
    let stating = |size: u32| {
        let mut bytes = zip(&[("1.in", &content)]);
        replace(&mut bytes, &0x1234u32.to_le_bytes(), &size.to_le_bytes());
        bytes
    };
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    (0..=50_000).for_each(|n| {
        many.add_directory(n.to_string(), SimpleFileOptions::default())
            .unwrap()
    });
    for (bytes, why) in [
        (zip(&[("a/../../../../../../outside", "")]), "leads outside"),
        (zip(&[(&outside, "")]), "leads outside"),
        (
            zip(&[("a", "->../../../../.."), ("a/outside", "")]),
            "link a leads outside",
        ),
        (
            zip(&[("1.in", &format!("->{outside}"))]),
            "link 1.in leads outside",
        ),
        (zip(&[("a", "->b"), ("b", "->a")]), "round in a circle"),
        (zip(&[("a/1.in", ""), ("a/b", "->.")]), "round in a circle"),
        (
            zip(&[("a", "->b"), ("b", "->../c")]),
            "link b leads outside",
        ),
        (
            zip(&[("a", "->b"), ("b", "->c")]),
            "link b does not lead to a file",
        ),
        (stating(3 << 30), "unpacks to over 2048MB"),
        (stating(5), "cannot unpack 1.in"),
        (many.finish().unwrap().into_inner(), "over 50000 entries"),
        (b"not a zip".into(), "cannot use p.zip"),
    ] {
        desk.write("p.zip", bytes)
            .run(&["p.zip", "--", "cat"])
            .code(2)
            .stderr(contains(why));
        assert_eq!(desk.list("cache/stars-judge/packages"), [""; 0]);
        assert_eq!(desk.list("."), ["cache", "p", "p.zip", "tmp"]);
    }
}

#[test]
fn a_zip_that_is_cut_short_or_lists_only_some_of_its_files_is_refused() {
    let sample = [("1.in", "1"), ("1.out", "1")];
    let secret = [("2.in", "2"), ("2.out", "other")];
    let whole = zip(&[sample, secret].concat());

    let mut outer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    outer.start_file("sample.zip", stored).unwrap();
    outer.write_all(&zip(&sample)).unwrap();
    let outer = outer.finish().unwrap().into_inner();

    // The last record has the number of entries twice.
    let mut miscounted = whole.clone();
    miscounted[whole.len() - 14] = 2;
    miscounted[whole.len() - 12] = 2;
    let mut repeated = whole.clone();
    replace(&mut repeated, b"2.in", b"1.in");

    let desk = Desk::empty();
    for bytes in [
        &whole[..whole.len() - 30],
        &outer[..outer.len() - 30],
        &miscounted,
        &repeated,
        &[zip(&secret), zip(&sample)].concat(),
    ] {
        desk.write("p.zip", bytes)
            .run(&["p.zip", "--", "cat"])
            .code(2)
            .stderr(contains("cut short"));
    }
}

#[test]
fn verify_names_a_solution_by_its_place_in_the_zip() {
    if crate::has("python3") {
        let desk = Desk::empty();
        desk.write(
            "p.zip",
            zip(&[
                ("1.in", ""),
                ("1.out", ""),
                ("submissions/run_time_error/a.py", "def ("),
            ]),
        );
        let run = desk.run(&["verify", "p.zip"]).code(1);
        let report = stdout(&run) + &crate::stderr(&run);
        assert_has(
            &report,
            &[
                "  p.zip/submissions/run_time_error/a.py  CE",
                "SyntaxError",
                "no solution is declared AC",
            ],
        );
    }
}

#[test]
fn a_name_in_cp949_that_is_also_valid_utf8_is_read_like_the_others() {
    // The zip is made with stand-ins of the same lengths, since the library writes only UTF-8.
    let mut bytes = zip(&[
        ("AAAA/problem.toml", "time = '5s'"),
        ("AAAA/BBBB1.in", "x"),
        ("AAAA/BBBB1.out", "x"),
    ]);
    for (stand_in, korean) in [(b"AAAA", "치킨"), (b"BBBB", "예제")] {
        while let Some(at) = bytes.windows(4).position(|window| window == stand_in) {
            bytes[at..at + 4].copy_from_slice(&encoding_rs::EUC_KR.encode(korean).0);
        }
    }
    let desk = Desk::empty();
    let report = crate::stdout(
        &desk
            .write("p.zip", bytes)
            .run(&["p.zip", "--", "cat"])
            .success(),
    );
    crate::assert_has(&report, &["(5s, ", "예제1"]);
}
