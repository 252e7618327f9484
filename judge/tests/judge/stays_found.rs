//! What `stress` has found fails every later judging, until the program is mended.

use crate::{Desk, assert_has, has, stderr, stdout};

fn sum_in(kind: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"%lld\\n\", (long long)(({kind})a + b)); }}\n"
    )
}

#[test]
fn an_overflow_that_only_the_debug_build_sees_fails_judging_and_bundle() {
    if !has("gcc") {
        return;
    }
    // The second failure is on the user's own input, and the third is found with all the checks.
    for (input, flag, checks) in [
        ("1 2", "--seed=1", "quick\n"),
        ("2000000000 2000000000", "--seed=1", "quick\n"),
        ("1 2", "--debug", "all\n"),
    ] {
        let desk = Desk::empty();
        desk.write("p/1.in", input)
            .write("p/1.any", "")
            .write("a.c", sum_in("int"));
        desk.run(&["stress", "p", "a.c", "--shape=a,b=1..2e9", flag])
            .code(1);
        let last = desk
            .list("p")
            .into_iter()
            .rfind(|name| name.ends_with(".checks"))
            .unwrap();
        assert_eq!(desk.read(&format!("p/{last}")), checks);

        assert_has(
            &stdout(&desk.judge(&["a.c"]).code(1)),
            &[
                "RE, ",
                "signed integer overflow",
                "a.c:2",
                "in a debug build too",
            ],
        );
        desk.run(&["bundle", "p", "a.c"]).code(1);
        assert_eq!(
            desk.write("a.c", sum_in("long long")).noted(&["a.c"]),
            "ran"
        );
    }
}

#[test]
fn a_case_of_the_users_own_that_fails_only_with_checks_is_marked() {
    if has("gcc") {
        let desk = Desk::with_case("1", "1");
        desk.write("a.c", "#include <stdio.h>\nint a[1], n;\nint main(void) { scanf(\"%d\", &n); volatile int past = a[n]; puts(\"1\"); }\n");
        assert_eq!(desk.verdict(&["a.c"]), "AC");
        desk.run(&["stress", "p", "a.c", "--shape=n=1..1"]).code(1);
        assert_eq!(desk.list("p"), ["1.checks", "1.in", "1.out"]);
        assert_eq!(desk.verdict(&["a.c"]), "RE");
        // A command has no such build.
        assert_eq!(desk.noted(&["--", "cat"]), "AC");
    }
}

#[test]
fn a_marked_case_is_not_ac_without_its_debug_build() {
    if has("gcc") {
        let desk = Desk::with_case("", "");
        desk.write("p/1.checks", "quick\r\n").write(
            "a.c",
            "#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\nint main(void) {}\n",
        );
        assert_has(
            &desk.noted(&["a.c"]),
            &[
                "ran\n",
                "must run in a debug build too, but that could not be built",
            ],
        );
        assert_has(
            &stderr(&desk.write("p/1.checks", "some").judge(&["a.c"]).code(2)),
            &["1.checks must say quick or all"],
        );
    }
}

#[test]
fn a_failure_that_comes_and_goes_is_reported_as_it_was_seen() {
    if has("python3") {
        let desk = Desk::with_case("1", "1").uncontained();
        let mark = desk.path("crashed");
        let once = format!(
            "import os\nn = int(input())\nif n > 50 and not os.path.exists({mark:?}):\n  open({mark:?}, 'w')\n  os.kill(os.getpid(), 11)\nprint(n)"
        );
        let run = desk
            .write("a.py", once)
            .run(&[
                "stress",
                "p",
                "a.py",
                "--shape=n=1..100",
                "--json",
                "--csv=m.csv",
                "-j1",
            ])
            .code(1);
        let problem =
            &serde_json::from_str::<serde_json::Value>(&stdout(&run)).unwrap()["problems"][0];
        assert_eq!(
            [&problem["verdict"], &problem["cases"][0]["verdict"]],
            ["RE", "RE"]
        );
        assert_has(&desk.read("m.csv"), &[",RE,0,1,stress-", "SIGSEGV"]);
        assert_has(&stderr(&run), &["comes and goes"]);
    }
}
