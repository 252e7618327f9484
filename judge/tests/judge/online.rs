//! Programs whose verdict on the online judge is known.

use crate::{Desk, assert_has, has};

#[test]
fn node_loses_no_output_when_it_exits_and_holds_none_in_memory() {
    if has("node") {
        let desk = Desk::with_case("", format!("{}\n", "*".repeat(999)).repeat(60_000));
        let source = "for (let i = 0; i < 600; i++) console.log(Array(100).fill('*'.repeat(999)).join('\\n'));
                      process.exit();";
        desk.write("a.js", source);
        assert_eq!(desk.noted(&["a.js"]), "AC");
        let flood = "for (let i = 0; i < 3000; i++) console.error(('' + i).padEnd(1e5));";
        desk.write("a.js", format!("{flood}{source}"));
        assert_eq!(
            desk.noted(&["--time=20s", "--memory=200MB", "--", "node", "a.js"]),
            "AC"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_is_a_file_and_a_program_that_empties_it_is_told() {
    let desk = Desk::with_case("", "a\nbc\n");
    let script = |script| desk.noted(&["--", "sh", "-c", script]);
    assert_eq!(script("test -f /dev/stdout && echo a && echo bc"), "AC");
    assert_eq!(script("echo a bc >/dev/stdout"), "AC");
    assert_has(
        &script("echo a; echo bc >/dev/stdout"),
        &["AC\n", "opens /dev/stdout"],
    );
}
