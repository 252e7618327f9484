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
