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
        let pieces = [
            "a.js:1: error: RangeError",
            "The stack overflowed",
            "limits the stack to",
        ];
        assert_has(&stdout(&judged), &pieces);
    }
}

#[test]
fn a_systems_own_limit_on_the_stack_is_only_noted_after_a_crash() {
    for (script, is_noted) in [
        ("echo ok", false),
        ("exit 3", false),
        ("kill -SEGV $$", true),
    ] {
        let desk = Desk::with_case(script, "ok");
        let report = stdout(&desk.shell(&format!("{MACOS_STACK}; stars-judge p -- sh")));
        assert_eq!(
            report.contains("limits the stack to 65520KB"),
            is_noted,
            "{report}"
        );
    }
}
