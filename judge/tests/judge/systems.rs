//! The online judge's verdict with another system's compiler, processor or stack. Stand-ins play those on Linux.

use crate::{Desk, assert_has, has, stdout};

/// macOS lets a stack grow to this many KB.
const MACOS_STACK: &str = "ulimit -s 65520";

#[test]
fn node_names_an_overflow_of_the_stack_that_it_really_has() {
    if has("node") {
        let desk = Desk::with_case("", "ok");
        desk.write("a.js", "const f = n => 1 + f(n + 1);\nf(0);");
        let judged = desk
            .shell(&format!("{MACOS_STACK}; stars-judge p a.js"))
            .code(1);
        let pieces = ["a.js:1: error: RangeError", "The stack overflowed"];
        assert_has(&stdout(&judged), &pieces);
    }
}

#[test]
fn a_crash_that_a_systems_small_stack_may_explain_is_refused() {
    for (script, flag, status) in [
        ("echo ok", "", 0),
        ("exit 3", "", 1),
        ("kill -FPE $$", "", 1),
        ("kill -SEGV $$", "", 2),
        ("kill -SEGV $$", "--memory=32MB", 1),
    ] {
        let desk = Desk::with_case(script, "ok");
        let run = desk
            .shell(&format!("{MACOS_STACK}; stars-judge p {flag} -- sh"))
            .code(status);
        let said = stdout(&run) + &crate::stderr(&run);
        assert_eq!(
            said.contains("limits the stack to 65520KB"),
            status == 2,
            "{said}"
        );
    }
}

#[test]
fn a_char_is_signed_although_the_compiler_would_make_it_unsigned() {
    for (compiler, file) in [("gcc", "a.c"), ("g++", "a.cpp")] {
        if has(compiler) {
            let desk = Desk::with_case("", "-1");
            desk.tool(
                compiler,
                &format!("PATH=${{PATH#*:}} exec {compiler} -funsigned-char \"$@\""),
            )
            .write(
                file,
                "#include <stdio.h>\nint main() { char c = EOF; printf(\"%d\", c); }",
            );
            assert_eq!(desk.noted(&[file]), "AC");
        }
    }
}

#[test]
fn gccs_own_helpers_work_with_libcxx() {
    if has("clang++") {
        let desk = Desk::with_case("", "2 -2 7 3000000000 0 3 40 6");
        let source = "#include <bits/stdc++.h>\n#include <numeric>\nusing namespace std;\nint main() {
            long long all[] = {__gcd(4, 6), __gcd(4, -6), __gcd(0u, 7u), std::__gcd(6000000000LL, 9000000000LL),
                __lg(1), __lg(15u), std::__lg(1LL << 40), gcd(-12, 18)};
            for (long long each : all) cout << each << ' '; }";
        desk.never_precompile_with("clang++ -stdlib=libc++")
            .write("a.cpp", source);
        assert_eq!(desk.noted(&["a.cpp"]), "AC");
    }
}

#[test]
fn a_compiler_whose_header_fails_as_cpp17_builds_as_cpp14_and_says_so() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "201402");
    let script = format!(
        "PATH=${{PATH#*:}} exec g++ -isystem '{}' \"$@\"",
        desk.path("system").display()
    );
    desk.tool("g++", &script)
        .write("system/bits/stdc++.h", "#include <cstdio>\n#include <bits/newer.h>\n")
        .write("system/bits/newer.h", "#if __cplusplus > 201402L\nbroken;\n#endif\ntemplate <class T> void call(T f) { f(); }\n");
    let noted = |body: &str| {
        let source = format!("#include <bits/stdc++.h>\nint main() {{ {body} }}");
        desk.write("a.cpp", source).noted(&["a.cpp"])
    };
    let right = "printf(\"%ld\", __cplusplus);";
    // The second finds the first one's build, and the third uses the precompiled header.
    for (body, verdict) in [(right, "AC"), (right, "AC"), ("", "WA"), ("mistake;", "CE")] {
        assert_has(
            &noted(body),
            &[
                &format!("{verdict}\nthis compiler cannot"),
                "built as C++14",
            ],
        );
    }
    let report = desk.text(&["a.cpp"]);
    assert!(
        report.contains("mistake") && !report.contains("broken"),
        "{report}"
    );

    // An error in a header that works by itself is the source's own, even if C++14 would take it.
    desk.write("system/bits/newer.h", "#if __cplusplus > 201402L\ntemplate <class T> void call(T f) { f(); }\n#else\nvoid call(int);\n#endif\n");
    assert_eq!(noted("call(1);"), "CE");
}
