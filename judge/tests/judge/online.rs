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

#[test]
fn what_would_fail_there_in_python_is_noted_twice_but_not_from_comments_or_strings() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        let noted = |source| desk.write("a.py", source).noted(&["a.py"]);
        let harmless = "import os.path, sys as numpy # import scipy\nfrom math import (e,\npi)\n\
                        '\\nimport numpy; os.system(1)'\ndef f(): yield from numpy";
        assert_eq!(noted(harmless), "AC");
        assert_eq!(noted("try: import numpy\nexcept ImportError: pass"), "AC");
        assert_has(
            &noted("import os; os.system('true')"),
            &["AC\n", "calls `system`"],
        );
        let outside = "def unused():\n  import re, numpy.fft as f\n  if 1: from sympy.abc import x";
        assert_has(&noted(outside), &["AC\n", "importing numpy, sympy is RE"]);
        let report = desk.text(&["a.py"]);
        let (table, summary) = report.split_once("accepted").unwrap();
        assert!(
            table.contains("sympy") && summary.contains("sympy"),
            "{report}"
        );
    }
}

#[test]
fn a_wrong_output_over_twice_the_size_may_be_ole_there() {
    let desk = Desk::with_case("", "abc\n");
    assert_eq!(desk.noted(&["--", "echo", "1234567"]), "WA");
    assert_has(
        &desk.noted(&["--", "echo", "12345678"]),
        &["WA\n", "on 1 is over twice", "OLE"],
    );
}
