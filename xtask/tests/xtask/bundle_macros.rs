//! Macros must survive bundling too.

use crate::bundle_kinds::{OK, bundles};

#[test]
fn crate_paths_inside_macro_arguments_and_bodies() {
    bundles(
        "macro_rules! go { () => { stars_core::a::run() } }\nmod inner { pub fn f() { go!() } }\nfn main() { inner::f() }",
        &[
            (
                "lib.rs",
                "#[macro_use] mod macros; pub mod a; mod b; mod c; #[macro_use] mod dropped {macro_rules! no { () => {} }}",
            ),
            (
                "macros.rs",
                "macro_rules! letter { () => {{ use crate::c::K; K }} }",
            ),
            (
                "a.rs",
                "pub fn run() { for _ in 0..crate::b::ONE { println!(\"{}{}\", vec![crate::b::O][0], letter!()); } }",
            ),
            ("b.rs", "pub const O: char = 'o'; pub const ONE: u8 = 1;"),
            ("c.rs", "pub const K: char = 'k';"),
        ],
    );
}

const MACROS: [(&str, &str); 3] = [
    (
        "lib.rs",
        "//! Dropped.\n#![warn(missing_docs)]\nmod deep { mod macros; }\npub mod say;\npub mod prelude { pub use crate::{say, quiet}; }",
    ),
    (
        "deep/macros.rs",
        "/// Says it.\n#[macro_export]\nmacro_rules! say { () => { $crate::inner!(); } }\n\
         #[macro_export(local_inner_macros)]\nmacro_rules! inner { () => { quiet!(); $crate::say::ok() } }\n\
         #[cfg(debug_assertions)] #[macro_export] macro_rules! quiet { () => {} }\n\
         #[cfg(not(debug_assertions))] #[macro_export] macro_rules! quiet { () => {{ use $crate::say::ok as _; }} }\n\
         #[macro_export] macro_rules! dropped { () => {} }",
    ),
    ("say.rs", OK),
];

#[test]
fn exported_macros_by_path_and_by_import() {
    let text = bundles("fn main() { stars_core::say!(); }", &MACROS);
    assert!(text.contains("/// Says it."));
    bundles("use stars_core::say;\nfn main() { say!(); }", &MACROS);
    bundles(
        "use stars_core::prelude::*;\nfn main() { quiet!(); say!(); }",
        &MACROS,
    );
}

#[test]
fn exported_macros_by_extern_crate() {
    bundles(
        "#[macro_use]\nextern crate stars_core;\nmod inner { pub fn f() { say!(); } }\nfn main() { quiet!(); inner::f() }",
        &MACROS,
    );
    bundles(
        "extern crate stars_core as lib;\nuse stars_core;\nfn main() { lib::say!(); }",
        &MACROS,
    );
}

#[test]
fn a_path_that_a_macro_builds_falls_back_to_the_whole_library() {
    bundles(
        "macro_rules! unforeseeable { ($m:ident) => { stars_core::$m::ok() } }\nfn main() { unforeseeable!(a) }",
        &[("lib.rs", "pub mod a;"), ("a.rs", OK)],
    );
}

#[test]
fn impls_through_an_alias_or_a_macro_with_local_helpers() {
    bundles(
        "use stars_core::a::*;\nfn main() { let _ = W(1) + W(2); W(1).run() }",
        &[
            ("lib.rs", "pub mod a; mod special; mod ops;"),
            (
                "a.rs",
                "pub struct W<T>(pub T); pub trait Run { fn run(&self) {} } impl<T> Run for W<T> {}",
            ),
            (
                "special.rs",
                "type I = crate::a::W<i32>; impl I { pub fn run(&self) { println!(\"ok\") } }",
            ),
            (
                "ops.rs",
                "use crate::a::W; fn helper() {}\nmacro_rules! op { ($t:ident, $f:ident) => {\n\
                 impl std::ops::$t for W<i32> { type Output = (); fn $f(self, _: Self) { helper() } } } }\nop!(Add, add);",
            ),
        ],
    );
}

#[test]
fn an_exported_macro_named_like_one_of_stds() {
    let files = [
        ("lib.rs", "pub mod a; mod z;"),
        ("a.rs", "pub fn k() -> String { format!(\"{}\", 'k') }"),
        (
            "z.rs",
            "#[macro_export] macro_rules! format { ($($t:tt)*) => { 'o' } }",
        ),
    ];
    for import in [
        "use stars_core::format;",
        "#[macro_use] extern crate stars_core;",
    ] {
        bundles(
            &format!(
                "{import}\nfn main() {{ println!(\"{{}}{{}}\", format!(), stars_core::a::k()) }}"
            ),
            &files,
        );
    }
}

#[test]
fn a_macro_that_writes_main_and_other_names_for_the_library() {
    bundles(
        "extern crate stars_core as lib;\nuse stars_core::{self, a};\nlib::a::start!(solve);\n\
         mod s { pub fn f() { lib::a::run() } }\nfn solve() { a::nothing(); s::f() }",
        &[
            (
                "lib.rs",
                "#![recursion_limit = \"512\"]\nextern crate self as stars_core;\npub mod a; mod b;",
            ),
            (
                "a.rs",
                "pub fn nothing() {} pub fn run() { stars_core::b::ok() }\n\
                 #[macro_export] macro_rules! __start { ($f:ident) => { fn main() { crate::$f() } } }\npub use __start as start;",
            ),
            ("b.rs", OK),
        ],
    );
}

#[test]
fn a_prelude_brings_only_what_is_used_even_if_macros_define_it() {
    bundles(
        "use stars_core::prelude::*;\nfn main() { let _: (usize, _) = (usize::ONE, Made); Named.run(); println!(\"{WORD}\") }",
        &[
            (
                "lib.rs",
                "mod word; mod one; mod made; mod named; mod more; mod dropped;\n\
                 pub mod prelude { pub use crate::{dropped::*, made::*, named::*, one::*, word::*}; }",
            ),
            ("word.rs", "pub const WORD: &str = \"ok\";"),
            (
                "one.rs",
                "pub trait One { const ONE: Self; } impl One for usize { const ONE: Self = 1; }",
            ),
            (
                "made.rs",
                "macro_rules! make { () => { pub struct Made; } } make!();",
            ),
            (
                "named.rs",
                "macro_rules! make { ($n:ident) => { pub struct $n; } } make!(Named);",
            ),
            (
                "more.rs",
                "impl crate::named::Named { pub fn run(&self) {} }",
            ),
            (
                "dropped.rs",
                "pub trait Zero {} macro_rules! zero { ($($t:ty)*) => { $(impl Zero for $t {})* } } zero!(i32 usize);\n\
                 thread_local!(static COUNT: usize = 0);",
            ),
        ],
    );
}
