//! Sources and file names that are not UTF-8.

use crate::{Desk, has};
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
