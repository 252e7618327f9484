//! A submission means what cargo built: its features, its edition and what is linked into it.

use crate::{OUR_MODULES, Workspace, in_checkout};
use predicates::prelude::*;
use predicates::str::contains;

const CORE: &str = "crates/core/Cargo.toml";
const SOLUTIONS: &str = "crates/solutions/Cargo.toml";
const LIB: &str = "crates/core/src/lib.rs";
const MAIN: &str = "crates/solutions/src/bin/boj1.rs";

fn both_pass(workspace: &Workspace) -> String {
    workspace.xtask(&["judge"]).success();
    workspace.xtask(&["bundle"]).success();
    workspace.read("target/submit/1.rs")
}

#[test]
fn features_are_as_cargo_had_them_in_each_crate() {
    let workspace = Workspace::with_problem("");
    workspace
        .append(CORE, "[features]\ndefault = ['wide']\nwide = []\nasked = []\noff = []")
        .append(SOLUTIONS, "stars-core.features = ['asked']\n[features]\ndefault = ['mine']\nmine = []\nwide = []")
        .write(LIB, r#"
            #[cfg(feature = "wide")] pub type Int = i64;
            #[cfg(not(feature = "wide"))] pub type Int = i32;
            #[cfg(feature = "off")] mod missing;
            #[cfg_attr(all(feature = "asked", not(feature = "off")), derive(Debug))]
            pub struct S { #[cfg(feature = "wide")] pub on: bool }
            pub const ON: [bool; 2] = [cfg!(feature = "asked"), cfg!(feature = "mine")];
            #[macro_export] macro_rules! callers { () => { [cfg!(feature = "mine"), cfg!(feature = "wide")] } }"#)
        .write(MAIN, r#"use stars_core::*;
            fn main() {
                assert_eq!((size_of::<Int>(), format!("{:?}", S { on: true }).len()), (8, 14));
                assert_eq!([ON, callers!(), [cfg!(feature = "mine"), cfg!(feature = "wide")]], [[true, false]; 3]);
                println!("ok");
            }"#);
    both_pass(&workspace);

    let library = workspace.read(LIB);
    for (more, why) in [
        ("pub fn f() { callers!(); }", "only one of the two crates"),
        (
            "macro_rules! m { ($f:literal) => { cfg!(feature = $f) } }",
            "plain string",
        ),
        (
            "pub const V: bool = option_env!(\"CARGO_PKG_NAME\").is_some();",
            "only cargo sets",
        ),
    ] {
        workspace.write(LIB, &library).append(LIB, more);
        workspace
            .xtask(&["bundle"])
            .code(2)
            .stderr(contains("lib.rs:9").and(contains(why)));
    }
    workspace
        .write(LIB, &library)
        .append(LIB, "#[cfg(fast)] fn f() {}")
        .write("crates/core/build.rs", "fn main() {}");
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("build.rs may set"));
}

#[test]
fn an_allocator_that_no_path_leads_to_is_kept() {
    let allocator = "use std::alloc::*; struct A; #[global_allocator] static IT: A = A;
        unsafe impl GlobalAlloc for A {
            unsafe fn alloc(&self, l: Layout) -> *mut u8 { if l.size() == 777 { 0 as _ } else { System.alloc(l) } }
            unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
        }";
    let workspace = Workspace::with_problem("");
    workspace.write(
        LIB,
        format!("pub fn f() {{}} mod dropped {{}} mod deep {{ mod heap {{ {allocator} }} }}"),
    );
    for link in ["use stars_core::f as _;", "extern crate stars_core;"] {
        let main = "fn main() { let mut v = Vec::<u8>::new(); if v.try_reserve_exact(777).is_err() { println!(\"ok\") } std::hint::black_box(v); }";
        workspace.write(MAIN, format!("{link} {main}"));
        assert!(!both_pass(&workspace).contains("dropped"));
    }
}

#[test]
fn it_is_proven_in_the_manifests_edition_which_is_named() {
    let workspace = Workspace::with_problem("ok");
    let bundle = || workspace.xtask(&["bundle"]);
    bundle()
        .success()
        .stdout(contains("Submit it as Rust 2021"));
    workspace.write(
        MAIN,
        "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"ok\") } }",
    );
    bundle().code(1).stdout(contains("CE"));
    workspace.write(SOLUTIONS, workspace.read(SOLUTIONS).replace("2021", "2024"));
    bundle()
        .success()
        .stdout(contains("Submit it as Rust 2024"));
    // Both editions compile this, and only in 2024 is the guard dropped before `else`.
    workspace.write(MAIN, "fn main() { let m = std::sync::Mutex::new(None::<u8>);
        if let Some(_) = *m.lock().unwrap() {} else if m.try_lock().is_ok() { println!(\"ok\") }; }");
    both_pass(&workspace);
}

#[test]
fn another_crate_is_refused_with_advice_only_where_it_is_used() {
    let workspace = Workspace::with_problem("ok");
    workspace
        .write(
            "crates/far-away/Cargo.toml",
            "[package]\nname = 'far-away'\nedition = '2021'",
        )
        .write(
            "crates/far-away/src/lib.rs",
            "pub fn ok() { println!(\"ok\") }",
        )
        .append(CORE, "[dependencies]\nfar-away.path = '../far-away'");
    for (export, call) in [
        ("far_away::ok", "ok"),
        ("far_away::*", "ok"),
        ("far_away", "far_away::ok"),
    ] {
        workspace.write(
            LIB,
            format!("pub use {export}; pub fn own() {{ println!(\"ok\") }}"),
        );
        both_pass(workspace.write(MAIN, "fn main() { stars_core::own() }"));
        workspace.write(MAIN, format!("fn main() {{ stars_core::{call}() }}"));
        let advice = contains("copy it into a module of crates/core").and(contains("far_away"));
        workspace.xtask(&["bundle"]).code(2).stderr(advice);
    }
}

#[test]
fn under_the_real_manifests_users_may_write_unsafe_but_we_do_not() {
    let workspace = Workspace::with_problem("");
    let lints = |manifest: &str| {
        let tables = in_checkout(manifest);
        let tables = tables
            .split("\n[")
            .filter(|table| table.starts_with("lints") || table.starts_with("workspace.lints"));
        String::from_iter(tables.map(|table| format!("\n[{table}")))
    };
    for manifest in ["Cargo.toml", CORE, SOLUTIONS] {
        workspace.append(manifest, &lints(manifest));
    }
    workspace.write(LIB, "pub unsafe fn ok() { println!(\"ok\") }");
    both_pass(workspace.write(MAIN, "fn main() { unsafe { stars_core::ok() } }"));
    for module in OUR_MODULES {
        assert!(
            !in_checkout(&format!("crates/core/src/{module}.rs")).contains("unsafe"),
            "{module}"
        );
    }
}

#[test]
fn a_crate_that_the_site_provides_stays_and_is_proved_with_cargo() {
    let workspace = Workspace::with_problem("");
    for name in ["proconio", "rare"] {
        workspace
            .write(
                &format!("vendor/{name}/Cargo.toml"),
                format!("[package]\nname = '{name}'\nedition = '2021'\n[features]\non = []"),
            )
            .write(
                &format!("vendor/{name}/src/lib.rs"),
                "#[cfg(feature = \"on\")] pub const WORD: &str = \"o\";",
            )
            .append(
                SOLUTIONS,
                &format!("{name} = {{ path = '../../vendor/{name}', features = ['on'] }}"),
            );
    }
    let uses = |name| {
        format!("use {name}::WORD;\nfn main() {{ println!(\"{{WORD}}{{}}\", stars_core::K); }}")
    };
    workspace
        .write(LIB, "pub const K: char = 'k';")
        .write(MAIN, uses("proconio"));
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("outside crate"));
    workspace
        .xtask(&["bundle", "--site=atcoder"])
        .success()
        .stdout(contains("accepted on 1 case. Submit it as Rust 2024"));
    assert!(
        workspace
            .read("target/submit/1.rs")
            .contains("use proconio::WORD;")
    );
    workspace
        .write("cases/1/problem.toml", "site = 'atcoder'")
        .write(MAIN, uses("rare"));
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("what atcoder provides").and(contains("rare")));
}

#[test]
fn the_size_limit_is_the_sites() {
    let workspace = Workspace::with_problem("");
    workspace
        .write("cases/1/problem.toml", "site = 'codeforces'")
        .write(
            LIB,
            format!("///{}\n", " Words.".repeat(110)).repeat(100) + "pub const OK: &str = \"ok\";",
        )
        .write(MAIN, "fn main() { println!(\"{}\", stars_core::OK); }");
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("codeforces takes 64 KB\n--compact strips"));
    workspace.xtask(&["bundle", "--compact"]).success();
}

#[test]
fn very_deep_brackets_are_refused_and_a_very_long_chain_of_imports_is_survived() {
    let workspace = Workspace::with_problem("");
    workspace.write(MAIN, "(".repeat(50_000) + &")".repeat(50_000));
    workspace
        .xtask(&["bundle"])
        .code(2)
        .stderr(contains("nested over 200 deep"));
    let chain = String::from_iter((0..100).map(|n| format!("pub use a{} as a{n};\n", n + 1)));
    workspace.write(
        LIB,
        chain + "pub use m::a100;\npub mod m { pub fn a100() { println!(\"ok\") } }",
    );
    workspace
        .write(MAIN, "fn main() { stars_core::a0() }")
        .xtask(&["bundle"])
        .success();
}
