//! Ordinary Rust must survive bundling.
//!
//! In each test cargo's build and the bundle must both print `ok`, and whatever
//! is marked `dropped` must be gone.

use crate::Workspace;
use predicates::str::contains;

/// `files` are in the library's `src`. Returns the bundle.
pub fn bundles(solution: &str, files: &[(&str, &str)]) -> String {
    let workspace = Workspace::with_problem("");
    workspace.write("crates/solutions/src/bin/boj1.rs", solution);
    for (name, text) in files {
        workspace.write(&format!("crates/core/src/{name}"), text);
    }
    workspace.xtask(&["judge"]).success();
    workspace
        .xtask(&["bundle"])
        .success()
        .stderr(contains("could not tell").count(usize::from(solution.contains("unforeseeable"))));
    let text = workspace.read("target/submit/1.rs");
    assert!(!text.to_lowercase().contains("dropped"), "{text}");
    text
}

pub const OK: &str = "pub fn ok() { println!(\"ok\"); }";
const UNUSED: &str = "pub struct Dropped; pub fn other() {}";

#[test]
fn nested_modules_and_mod_rs() {
    let text = bundles(
        "fn main() { stars_core::a::b::c::d::ok() }",
        &[
            (
                "lib.rs",
                "pub mod a;\n\n// Its comment is dropped too.\npub mod dropped; // dropped\n",
            ),
            (
                "a/mod.rs",
                "// Kept.\npub mod b; pub mod dropped { pub fn f() {} }",
            ),
            ("a/b.rs", "pub mod c {\n    pub mod d;\n}\n"),
            ("a/b/c/d.rs", &format!("{OK} // No line end follows.")),
            ("dropped.rs", UNUSED),
        ],
    );
    assert!(
        text.contains("// Kept.") && text.contains(&format!("\n{}pub fn ok", " ".repeat(20))),
        "{text}"
    );
}

#[test]
fn path_attributes_in_the_library_and_the_solution() {
    let text = bundles(
        "#[path = \"../../../core/src/own.rs\"]\nmod own;\nfn main() { own::run() }",
        &[
            ("lib.rs", "pub mod a;"),
            ("a.rs", "#[path = \"odd dir/x.rs\"]\npub mod b;\n"),
            (
                "odd dir/x.rs",
                "#[path = \"deep\"] pub mod c { pub mod d; }",
            ),
            ("odd dir/deep/d.rs", OK),
            ("own.rs", "pub fn run() { stars_core::a::b::c::d::ok() }"),
        ],
    );
    assert!(!text.contains("#[path"));
}

#[test]
fn grouped_renamed_and_glob_imports() {
    bundles(
        "use stars_core::{self as lib, a::{self, one as uno}, b::*};\nuse {::stars_core::c as sea, std::io};\n\
         mod inner { use stars_core::*; pub fn f() { e::one() } }\n\
         fn main() { uno(); a::one(); one(); sea::one(); inner::f(); let _ = io::stdin(); ::stars_core::a::one(); lib::d::ok() }",
        &[
            (
                "lib.rs",
                "pub mod a; pub mod b; pub mod c; pub mod d; pub mod e; pub mod io;",
            ),
            ("a.rs", "pub fn one() {}"),
            ("b.rs", "pub fn one() {}"),
            ("c.rs", "pub fn one() {}"),
            ("d.rs", OK),
            ("e.rs", "pub fn one() {}"),
            ("io.rs", UNUSED),
        ],
    );
}

#[test]
fn reexports_at_the_root_and_in_a_prelude() {
    bundles(
        "use stars_core::prelude::*;\nfn main() { stars_core::fine(); let _ = (HashMap::<u8, u8>::new(), Up); 1.twice(); deep() }",
        &[
            (
                "lib.rs",
                "mod a; mod b; mod dropped; mod ext; mod way;\npub use crate::{a::ok as fine, dropped::Dropped};\n\
                 /// Dropped.\npub use dropped::*;\npub use self::b::*;\n\
                 pub mod prelude { pub use crate::{deep, other, ext::Twice, way::Way::*}; pub use std::collections::*; }",
            ),
            ("a.rs", OK),
            ("b.rs", "pub fn deep() {}"),
            ("dropped.rs", UNUSED),
            (
                "ext.rs",
                "pub trait Twice { fn twice(&self) {} } impl Twice for i32 {}",
            ),
            ("way.rs", "pub enum Way { Up }"),
        ],
    );
}

#[test]
fn super_self_and_restricted_visibility() {
    bundles(
        "fn main() { stars_core::a::b::run() }",
        &[
            (
                "lib.rs",
                "pub mod a; mod c; mod d; mod dropped; pub(crate) fn root() {}",
            ),
            (
                "a.rs",
                "use super::*;\npub(in crate::a) fn mine() { root(); d::f() }\npub mod b { pub fn run() { super::mine(); self::super::super::c::ok() } }",
            ),
            ("c.rs", OK),
            ("d.rs", "pub(super) fn f() {}"),
            ("dropped.rs", UNUSED),
        ],
    );
}

#[test]
fn test_items_and_doctests() {
    let text = bundles(
        "fn main() { stars_core::a::S.run() }\n#[cfg(test)]\nmod dropped { use stars_core::dropped::*; }",
        &[
            (
                "lib.rs",
                "pub mod a; pub mod dropped; #[cfg(test)] mod dropped_and_missing;",
            ),
            (
                "a.rs",
                "#[cfg(test)] use crate::dropped::{self, Dropped};\n/// Kept.\n///\n/// # Examples\n/// ```\n/// dropped();\n/// ```\npub struct S;\n\
                 #[cfg(all(unix, test))] const DROPPED: S = S {};\n#[test] fn dropped() {}\n\
                 #[cfg(test)] impl Dropped<{ 1 }> for S { }\n\
                 impl S {\n    #[cfg(test)]\n    pub(crate) const fn dropped() -> Vec<u8> { vec![] }\n\
                 #[cfg(not(test))] pub fn run(self) { self.either() }\n#[cfg(any(test, unix))] fn either(self) { println!(\"ok\") } }",
            ),
            ("dropped.rs", UNUSED),
        ],
    );
    assert!(text.contains("/// Kept.\n        pub struct S;"), "{text}");
}

#[test]
fn included_files() {
    bundles(
        "fn main() { stars_core::a::run() }",
        &[
            ("lib.rs", "pub mod a;"),
            (
                "a/mod.rs",
                r##"pub fn run() {
                    assert_eq!(include_str!("../data/별.txt"), "\"#\\ {별}\r\n \n");
                    assert_eq!(std::include_bytes!(r"../data/별.txt")[..3], *b"\"#\\");
                    println!(include_str!("word"));
                }"##,
            ),
            ("data/별.txt", "\"#\\ {별}\r\n \n"),
            ("a/word", "ok"),
        ],
    );
}

#[test]
fn raw_and_multi_line_strings_stay_byte_for_byte() {
    let tile = "  *  \n\n\n * * {\n\n}\n   \n// *****\n/// ```\n";
    let library = format!(
        "pub const RAW: &str = r#\"{tile}\"#;\npub const PLAIN: &str = \"{tile}//\";\n#[cfg(test)]\nfn dropped() {{}}\npub const JOINED: &str = \"a\\\n   b\";"
    );
    let solution = format!(
        "use stars_core::a::*;\nfn main() {{ assert_eq!([RAW, PLAIN, JOINED], [{tile:?}, concat!({tile:?}, \"//\"), \"ab\"]); println!(\"ok\") }}"
    );
    bundles(&solution, &[("lib.rs", "pub mod a;"), ("a.rs", &library)]);
}

#[test]
fn text_that_only_looks_like_a_path() {
    let text = bundles(
        "fn main() { stars_core::a::run() } // stars_core::b",
        &[
            ("lib.rs", "pub mod a; pub mod b;"),
            (
                "a.rs",
                "/* crate::b::other() */\npub fn run() { let _ = '\"'; assert_eq!(\"crate::b\".len() + stringify!(crate::b).len(), 16); println!(\"ok\") }",
            ),
            ("b.rs", UNUSED),
        ],
    );
    assert!(text.contains("/* crate::b::other() */"));
}

#[test]
fn variables_named_like_the_crate_or_a_module() {
    bundles(
        "use stars_core::*;\nstruct S { stars_core: u8 }\nmod inner { pub fn f(stars_core: u8) -> u8 { stars_core::a::ok(); stars_core } }\n\
         fn main() { let (stars_core, b) = (1, 2); let s = S { stars_core }; inner::f(s.stars_core + b); }",
        &[
            ("lib.rs", "pub mod a; pub mod b;"),
            ("a.rs", OK),
            ("b.rs", UNUSED),
        ],
    );
}

#[test]
fn a_bom_crlf_and_korean_comments() {
    let text = bundles(
        "\u{feff}//! 별 찍기\r\n/* 가 */ fn main() { /* 나 */ stars_core::a::run() }\r\n",
        &[
            ("lib.rs", "\u{feff}// 모듈\r\npub mod a;\r\nmod b;\r\n"),
            (
                "a.rs",
                "\u{feff}/// 설명\r\npub fn run() { /* 다 */ assert_eq!(\"별\r\n\".len(), 4); crate::b::ok() }\r\n",
            ),
            ("b.rs", OK),
        ],
    );
    assert!(
        text.contains("/// 설명")
            && text.contains("/* 다 */")
            && !text.contains(['\r', '\u{feff}'])
    );
}

#[test]
fn impls_in_modules_that_no_path_names() {
    bundles(
        "use stars_core::a::{Fallback, S};\nfn main() { S.run(); 1u8.run(); let _: String = S.into(); }",
        &[
            (
                "lib.rs",
                "pub mod a; mod more; mod convert; mod numbers; mod dropped; mod dropped_too;",
            ),
            (
                "a.rs",
                "pub struct S; pub trait Fallback { fn run(&self) {} } impl Fallback for S {}",
            ),
            (
                "more.rs",
                "const _: () = { impl crate::a::S { pub fn run(&self) { println!(\"ok\") } } };",
            ),
            (
                "convert.rs",
                "use crate::a::S; impl From<S> for String { fn from(_: S) -> Self { Self::new() } }",
            ),
            (
                "numbers.rs",
                "pub fn unused() {} macro_rules! each { ($($t:ty),*) => { $(impl crate::a::Fallback for $t {})* } } each!(u8, u16);",
            ),
            (
                "dropped.rs",
                "pub struct Dropped; impl crate::a::Fallback for Dropped {}",
            ),
            (
                "dropped_too.rs",
                "impl From<crate::a::S> for crate::dropped::Dropped { fn from(_: crate::a::S) -> Self { Self } }",
            ),
        ],
    );
}

#[test]
fn what_is_private_to_the_library_stays_hidden_from_the_solution() {
    bundles(
        "use stars_core::a::*;\ntrait Run { fn run(&self) { println!(\"ok\") } }\nimpl Run for S {}\n\
         fn main() { let _: Result<u8, _> = \"1\".parse(); S.run() }",
        &[
            ("lib.rs", "pub mod a; pub(crate) fn root() {}"),
            (
                "a.rs",
                "pub(crate) type Result<T> = Option<T>; pub struct S; mod deep { impl super::S { pub(crate) fn run(&self) {} } }",
            ),
        ],
    );
}

#[test]
fn many_layers_of_glob_reexports() {
    let layer = |n: usize| {
        format!(
            "pub mod m{n} {{ pub use crate::m{}::*; pub use crate::m{}::*; }}\n",
            n - 1,
            n - 2
        )
    };
    let library = format!(
        "pub mod m0 {{ {OK} }} pub mod m1 {{}}\n{}",
        String::from_iter((2..60).map(layer))
    );
    bundles(
        "use stars_core::m59::*;\nfn main() { drop(1); ok() }",
        &[("lib.rs", &library)],
    );
}

#[test]
fn statements_for_tests_or_features_go_and_comments_stay_in_place() {
    let text = bundles(
        "fn main() { stars_core::a::run() }",
        &[
            (
                "lib.rs",
                "// Copyright me\npub mod dropped;\npub mod a; // 자료 구조\n",
            ),
            (
                "a.rs",
                "/// Runs.\n///\n/// # Examples\n///\n/// Dropped:\n/// ```ignore\n/// run()\n/// ```\npub fn run() {\n\
                 #[cfg(test)] let dropped = S::<A, B> {};\n#[cfg(test)] { dropped(); }\n\
                 #[cfg(feature = \"local\")] eprintln!(env!(\"DROPPED\"));\nprintln!(\"ok\");\n}",
            ),
            ("dropped.rs", UNUSED),
        ],
    );
    assert!(
        text.contains("// Copyright me") && text.contains("pub mod a { // 자료 구조\n"),
        "{text}"
    );
}

const LICENCE: &str = "// Permission is granted,\n// under the MIT License,\n// to anyone.";

#[test]
fn licence_comments_stay_whole() {
    let library = format!("//! Mine.\n//!\n//! © me\n\n{LICENCE}\npub mod dropped;\n{OK}");
    let text = bundles(
        "fn main() { stars_core::ok() }",
        &[("lib.rs", &library), ("dropped.rs", "")],
    );
    for line in LICENCE.lines().chain(["//! © me"]) {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_compact_library_loses_its_comments_and_indentation_but_no_byte_of_a_string() {
    let tile = "  * // a \n\n  /* b */ \n ";
    let library = format!(
        "{LICENCE}\n\n/// Dropped.\npub mod a {{\n    //! Dropped.\n\n    /* Dropped /* twice */\n    */\n    \
         pub const/**/TILES: [&str; 2] = [r\"{tile}\", /* \" dropped */ \"//\"]; // dropped\n    \
         pub const HALF: u8 = '/' as u8 / 2;\n}}\n"
    );
    let solution = format!(
        "// Mine.\nfn main() {{\n    assert_eq!(stars_core::a::TILES, [{tile:?}, \"//\"]);\n    println!(\"ok\");\n}}\n"
    );
    let workspace = Workspace::with_problem("");
    workspace
        .write("crates/core/src/lib.rs", library)
        .write("crates/solutions/src/bin/boj1.rs", &solution);
    workspace.xtask(&["bundle", "--compact"]).success();
    let expected = format!(
        "{LICENCE}\npub mod a {{\npub const TILES: [&str; 2] = [r\"{tile}\",   \"//\"];\n\
         pub const HALF: u8 = '/' as u8 / 2;\n}}\n}}\n"
    );
    let text = workspace.read("target/submit/1.rs");
    assert!(
        text.starts_with(&format!("// Problem 1\n\n{solution}")),
        "{text}"
    );
    assert_eq!(text.split_once("mod stars_core {\n").unwrap().1, expected);
}
