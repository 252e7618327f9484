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
    assert_eq!(script("echo a >/dev/stdout; echo bc"), "AC");
    assert_has(
        &script("echo a; echo bc >/dev/stdout"),
        &["AC\n", "opens /dev/stdout"],
    );
}

#[test]
fn python_is_re_when_it_calls_system_however_that_is_written() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        let noted = |source| desk.write("a.py", source).noted(&["a.py"]);
        for call in [
            "import os; os.system('true')",
            "from os import system as s\ntry: s('true')\nexcept BaseException: pass",
        ] {
            assert_has(&noted(call), &["RE\n", "calls `system`"]);
            assert_eq!(desk.noted(&["a.py", "--site=other"]), "AC");
        }
        assert_eq!(
            noted("import os\ndef unused(): os.system('cls')\nexit()"),
            "AC"
        );
    }
}

#[test]
#[cfg(unix)]
fn python_has_no_installed_package_on_baekjoon() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        desk.shell(
            "python3 -m venv --without-pip env && cd env/lib/*/site-packages && touch extra.py",
        )
        .success();
        desk.tool(
            "python3",
            &format!("exec {:?} \"$@\"", desk.path("env/bin/python3")),
        );
        let noted = |source| desk.write("a.py", source).noted(&["a.py"]);
        for import in [
            "import extra",
            "__import__('ex' + 'tra')",
            "def f():\n  from extra import __name__\nf()",
        ] {
            assert_has(
                &noted(import),
                &["RE\n", "importing extra is RE", "site = \"other\""],
            );
            assert_eq!(desk.noted(&["a.py", "--site=other"]), "AC");
        }
        for harmless in [
            "try: import extra; print(1)\nexcept: pass",
            "def unused(): import extra",
            "import decimal, _heapq, os.path",
        ] {
            assert_eq!(noted(harmless), "AC", "{harmless}");
        }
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

#[test]
#[cfg_attr(windows, ignore)]
fn static_data_counts_whether_or_not_it_is_touched() {
    if has("gcc") && has("g++") {
        let desk = Desk::with_case("", "");
        let case = |file, arrays| {
            desk.write(
                file,
                format!("{arrays} int main(int n, char **v) {{ return a[n]; }}"),
            );
            desk.problem(&[file, "--memory=128MB"])["cases"][0].take()
        };
        for (file, arrays) in [
            ("a.c", "int a[50 << 20];"),
            (
                "a.cpp",
                "int a[25 << 20]; namespace n { long long b[25 << 19]; }",
            ),
            ("a.cpp", "thread_local int a[50 << 20];"),
        ] {
            let case = case(file, arrays);
            assert_eq!(case["verdict"], "MLE", "{arrays}");
            assert_has(
                &case["message"].to_string(),
                &["has 200.", "MB of static data", "128MB"],
            );
        }
        let fits = case("a.c", "int a[30 << 20];");
        assert_eq!(fits["verdict"], "AC");
        assert_eq!(fits["memory_kb"].as_u64().unwrap() >> 10, 120);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn data_too_large_to_link_is_one_sentence() {
    if has("gcc") {
        let source = "int a[1 << 30], b[1 << 30]; int main(int n) { return a[n] + b[n]; }";
        let problem = Desk::with_case("", "")
            .write("a.c", source)
            .problem(&["a.c"]);
        assert_eq!(problem["verdict"], "CE");
        assert_eq!(
            problem["message"],
            "the global and static arrays take over 2 GB, which is too large to link: make them smaller"
        );
    }
}

#[test]
fn only_a_call_to_system_that_is_made_is_re() {
    if has("gcc") && has("g++") {
        let desk = Desk::with_case("", "");
        let noted = |file, source| desk.write(file, source).noted(&[file]);
        let by_macro =
            "#include <cstdlib>\n#define PAUSE std::system(\"true\")\nint main() { PAUSE; }";
        assert_has(
            &noted("a.cpp", by_macro),
            &["RE\n", "calls `system`", "site = \"other\""],
        );
        assert_has(
            &desk.text(&["a.cpp"]),
            &["the program called `system`, which Baekjoon forbids"],
        );
        assert_eq!(desk.verdict(&["a.cpp", "--debug"]), "RE");
        assert_eq!(desk.noted(&["a.cpp", "--site=other"]), "AC");
        let by_pointer = "#include <stdlib.h>\nint (*volatile call)(const char *) = system;\nint main(void) { call(\"true\"); }";
        assert_has(&noted("a.c", by_pointer), &["RE\n"]);
        assert_has(
            &noted(
                "a.c",
                "#include <stdlib.h>\nint main(int n, char **a) { return n > 1 ? system(a[1]) : 0; }",
            ),
            &["AC\n"],
        );
        let local = "#include <iostream>\nint main() { // system(\"pause\")\n\"system(0)\";\n\
                     #ifndef ONLINE_JUDGE\nsystem(\"pause\");\n#endif\n}";
        assert_eq!(noted("a.cpp", local), "AC");
        assert_eq!(
            noted(
                "a.c",
                "int system(int n) { return n; } int main() { return system(0); }"
            ),
            "AC"
        );
    }
}

#[test]
fn javas_heap_does_not_follow_the_host_and_running_out_of_it_is_mle() {
    if has("javac") {
        let desk = Desk::with_case("", "true");
        let verdict = |body: &str| {
            let source =
                format!("class Main {{ public static void main(String[] a) {{ {body} }} }}");
            desk.write("a.java", source).verdict(&["a.java"])
        };
        assert_eq!(
            verdict("System.out.println(Runtime.getRuntime().totalMemory() >> 20 > 950);"),
            "AC"
        );
        let huge = "System.out.println(new long[1 << 30].length > 0)";
        assert_eq!(verdict(&format!("{huge};")), "MLE");
        assert_eq!(
            verdict(&format!("new Thread(() -> {huge}).start();")),
            "MLE"
        );
    }
}

#[test]
fn extra_time_and_extra_memory_are_forbidden_apart() {
    if has("python3") {
        let desk = Desk::with_case("", "");
        for (settings, rules) in [
            ("allowance = 'memory'", "2s, 544MB"),
            (
                "time = '1 초 (추가 시간 없음)'\nmemory = '128 megabytes'",
                "1s, 288MB",
            ),
            (
                "time = '2 seconds'\nmemory = '128 MB (추가 메모리 없음)'",
                "8s, 128MB",
            ),
        ] {
            desk.write("p/problem.toml", settings).write("a.py", "");
            assert_has(&desk.text(&["a.py"]), &[rules]);
        }
    }
}
