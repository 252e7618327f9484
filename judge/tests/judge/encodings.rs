//! Sources and file names that are not UTF-8.

use crate::{Desk, assert_has, has, utf16};
use encoding_rs::EUC_KR;

fn cp949(text: &str) -> Vec<u8> {
    EUC_KR.encode(text).0.into()
}

#[test]
#[cfg(target_os = "linux")]
fn short_korean_names_in_cp949_are_decoded() {
    use std::os::unix::ffi::OsStrExt;
    // In the order of a report. 똠 is in CP949, but not in the older EUC-KR.
    let names = ["가", "경계값", "똠", "반례", "별", "예제", "큰수", "테스트"];
    let desk = Desk::empty();
    for name in names {
        for extension in ["in", "out"] {
            let file = cp949(&format!("{name}.{extension}"));
            let path = desk.path("p").join(std::ffi::OsStr::from_bytes(&file));
            std::fs::write(path, "1").unwrap();
        }
    }
    assert_eq!(desk.names(&["--", "cat"]), names);
}

#[test]
fn a_source_in_another_legacy_encoding_is_recognised() {
    if has("python3") {
        let greeting = "Привет, это проверка кодировки";
        let source = format!("print('{greeting}')");
        let desk = Desk::with_case("", greeting);
        desk.write("a.py", encoding_rs::WINDOWS_1251.encode(&source).0);
        assert_eq!(desk.noted(&["a.py"]), "AC");
    }
}

#[test]
fn python_that_declares_its_coding_is_left_to_python() {
    if has("python3") {
        // These bytes are valid CP949 too.
        let desk = Desk::with_case("", "Äpfel");
        desk.write(
            "a.py",
            b"#!/usr/bin/python3\n# coding: latin-1\nprint('\xc4pfel')",
        );
        assert_eq!(desk.noted(&["a.py"]), "AC");

        // In CP949, 치 has the bytes that ġ has in UTF-8.
        let desk = Desk::with_case("", "치");
        desk.write("a.py", cp949("# -*- coding: cp949 -*-\nprint('치')"));
        assert_eq!(desk.noted(&["a.py"]), "AC");
    }
}

#[test]
fn a_comment_that_python_would_not_take_for_a_coding_line_is_not_one() {
    if has("python3") {
        let desk = Desk::with_case("", "별");
        for start in [
            "# coding: 연습",
            "import sys\n# coding: cp949",
            "\n\n# coding: cp949",
        ] {
            desk.write("a.py", cp949(&format!("{start}\nprint('별')")));
            assert_eq!(desk.noted(&["a.py"]), "AC", "{start}");
        }
    }
}

#[test]
fn a_failing_source_that_is_not_utf8_gets_a_note_on_how_it_was_read() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "별");
    for (source, verdict, encoding) in [
        (cp949("print('달')"), "WA", "CP949"),
        (cp949("print('별'"), "CE", "CP949"),
        (utf16("print('달')", u16::to_le_bytes), "WA", "UTF-16LE"),
        (
            cp949("# coding: latin-1\nprint('별')"),
            "WA",
            "its coding line says",
        ),
    ] {
        let noted = desk.write("a.py", source).noted(&["a.py"]);
        assert!(noted.starts_with(verdict), "{noted}");
        assert_has(
            &noted,
            &[&format!("a.py is not UTF-8, and was read as {encoding}")],
        );
    }
    assert_eq!(
        desk.write("a.py", cp949("print('별')")).noted(&["a.py"]),
        "AC"
    );
    assert_eq!(
        desk.write("a.py", "\u{feff}print('달')").noted(&["a.py"]),
        "WA"
    );
}
