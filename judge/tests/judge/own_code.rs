//! A student's own headers and modules, which the online judge does not have.

use crate::{Desk, assert_has, has, problem_of};
use predicates::str::contains;

pub const TABLE: &str = "config/stars-judge/languages.toml";
const PRINT: &str = "#include <stdio.h>\nint main() { printf(\"%d\", one()); }";
const ONE: &str = "inline int one() { return 1; }";

#[test]
#[cfg_attr(windows, ignore)]
fn any_header_of_the_users_gets_a_note_wherever_it_was_found() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "1");
    desk.write(
        TABLE,
        "[[language]]\nname = 'C++'\nlibraries = ['~/home-lib', 'config-lib']",
    );
    for (include, file) in [
        ("\"a.hpp\"", "src/a.hpp"),
        ("\"../lib/b.hpp\"", "lib/b.hpp"),
        ("<c.hpp>", "home-lib/c.hpp"),
        ("\"deep/d.hpp\"", "config/stars-judge/config-lib/deep/d.hpp"),
        ("<e.hpp>", "env-lib/e.hpp"),
    ] {
        desk.write("home-lib/x", "")
            .write("config/stars-judge/config-lib/x", "")
            .write("env-lib/x", "");
        desk.write(file, ONE)
            .write("src/a.cpp", format!("#include {include}\n{PRINT}"));
        let mut judge = desk.process(&["src/a.cpp", "--json"]);
        judge
            .env("HOME", desk.path(""))
            .env("CPLUS_INCLUDE_PATH", desk.path("env-lib"));
        let problem = problem_of(judge);
        assert_eq!(
            (&problem["verdict"], &problem["diagnostics"][0]["code"]),
            (&"AC".into(), &"own-header".into()),
            "{file}"
        );
        let name = file.rsplit('/').next().unwrap();
        assert_has(
            problem["notes"][0].as_str().unwrap(),
            &["takes one file", name, "stars-judge bundle "],
        );
    }
    desk.judge(&["src/a.cpp"])
        .code(2)
        .stderr(contains("home-lib, which is no folder"));

    desk.write(TABLE, "").write(
        "src/a.cpp",
        format!("#include <vector>\n#ifdef LOCAL\n#include \"a.hpp\"\n#endif\n{ONE}\n{PRINT}"),
    );
    assert_eq!(desk.noted(&["src/a.cpp"]), "AC");
}

#[test]
#[cfg_attr(windows, ignore)]
fn atcoders_library_is_explained_when_missing_and_is_the_users_own_on_other_sites() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "1");
    desk.write("a.cpp", format!("#include <atcoder/all>\n{PRINT}"));
    assert_has(
        &desk.noted(&["a.cpp"]),
        &["CE\n", "libraries = [\"~/ac-library\"] in ", TABLE],
    );
    desk.write("config/stars-judge/acl/atcoder/all", ONE)
        .write(TABLE, "[[language]]\nname = 'C++'\nlibraries = ['acl']");
    assert_eq!(desk.noted(&["a.cpp", "--site", "atcoder"]), "AC");
    assert_has(&desk.noted(&["a.cpp"]), &["AC\n", "takes one file"]);
}

#[test]
fn python_that_imports_a_module_beside_it_is_told_why_that_fails() {
    if has("python3") {
        let desk = Desk::with_case("", "1");
        desk.write("mine.py", "one = 1")
            .write("a.py", "from mine import one\nprint(one)");
        for site in ["boj", "atcoder"] {
            assert_eq!(
                desk.noted(&["a.py", "--site", site]),
                "RE\nthe online judge takes one file, so importing mine from beside the source fails: \
 paste the code that you need into the source"
            );
        }
    }
}

#[test]
fn a_header_in_quotes_is_the_users_although_the_system_has_one_of_its_name() {
    if !has("g++") {
        return;
    }
    for folder in ["src", "config/stars-judge/lib"] {
        let desk = Desk::with_case("", "1");
        desk.write(TABLE, "[[language]]\nname = 'C++'\nlibraries = ['lib']")
            .write("config/stars-judge/lib/x", "");
        desk.write(&format!("{folder}/search.h"), ONE)
            .write(&format!("{folder}/angled.h"), "");
        for more in ["", "#include <angled.h>\n"] {
            desk.write("src/a.cpp", format!("#include \"search.h\"\n{more}{PRINT}"));
            assert_has(&desk.noted(&["src/a.cpp"]), &["AC\n", "search.h"]);
        }
        // A compiled program is no header.
        desk.write(&format!("{folder}/cstdio"), "\x7fELF").write(
            "src/a.cpp",
            format!("#include <cstdio>\n#include \"search.h\"\n{PRINT}"),
        );
        assert_eq!(desk.verdict(&["src/a.cpp"]), "AC");
    }
}

#[test]
#[cfg(unix)]
fn a_header_that_the_user_has_precompiled_is_read_as_it_is_now() {
    if has("gcc") {
        let desk = Desk::with_case("", "1");
        desk.write("n.h", "enum { N = 1 };")
            .shell("gcc -O2 -std=gnu11 n.h")
            .success();
        desk.write("n.h", "enum { N = 2 };").write(
            "a.c",
            "#include \"n.h\"\n#include <stdio.h>\nint main(void) { printf(\"%d\", N); }",
        );
        assert_has(&desk.noted(&["a.c"]), &["WA\n", "n.h"]);
        desk.run(&["bundle", "a.c", "--no-judge"]).success();
        assert_has(&desk.read("submit/a.c"), &["N = 2"]);
    }
}
