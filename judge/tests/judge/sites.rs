//! `site` and `--site`.

use crate::{Desk, assert_has, field, has};

#[test]
fn a_site_chooses_the_comparison_unless_something_else_does() {
    for (settings, flags, actual, verdict) in [
        ("", &[][..], "Yes  1", "PE"),
        (
            "url = 'https://atcoder.jp/contests/a/tasks/b'",
            &[],
            "Yes  1",
            "AC",
        ),
        ("site = 'atcoder'", &[], "Yes  1", "AC"),
        ("site = 'atcoder'", &[], "YES 1", "WA"),
        ("site = 'other'", &[], "Yes  1", "AC"),
        ("site = 'other'", &[], "YES 1", "WA"),
        ("site = 'atcoder'", &["--site=kattis"], "YES 1", "AC"),
        ("site = 'kattis'", &["--tolerance=0.1"], "YES 1.01", "AC"),
        ("site = 'kattis'\nignore-case = false", &[], "YES 1", "WA"),
        ("compare = 'lines'", &["--site=codeforces"], "Yes  1", "WA"),
    ] {
        let desk = Desk::with_case(actual, "Yes 1");
        desk.write("p/problem.toml", settings);
        assert_eq!(
            desk.verdict(&[flags, &["--", "cat"]].concat()),
            verdict,
            "{settings} {flags:?}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn only_baekjoon_has_allowances() {
    let desk = Desk::with_case("", "ok");
    let report = desk
        .write("a.rs", "fn main() {}")
        .text(&["a.rs", "--site=codeforces"]);
    assert_has(&report, &["(Rust: 2s, 256MB, tokens)"]);
    assert_has(&field(&report, "rerun"), &["--site codeforces"]);
    assert_has(
        &desk.text(&["a.rs", "--site=other"]),
        &["(Rust: 2s, 256MB, tokens)"],
    );
    desk.write("p/problem.toml", "site = 'kattis'\nallowance = true");
    assert_has(
        &desk.text(&["a.rs"]),
        &["(Rust: 2s, 272MB, tokens in any case)"],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn macros_standards_and_baekjoons_own_rules_follow_the_site() {
    if !has("g++") {
        return;
    }
    let mut source = "#include <cstdio>\n#include <cstdlib>\nchar big[300 << 20];\nint main() { if (*big) system(big);\n".to_owned();
    for name in ["ONLINE_JUDGE", "BOJ", "ATCODER", "__STRICT_ANSI__"] {
        source += &format!("#ifdef {name}\nputs(\"{name}\");\n#endif\n");
    }
    source += "printf(\"%d\", __cplusplus > 202002); }";
    for (site, printed, result) in [
        (
            "boj",
            "",
            "MLE\nBaekjoon gives RE to a program when it calls `system`",
        ),
        ("atcoder", "ONLINE_JUDGE ATCODER 1", "AC"),
        ("codeforces", "ONLINE_JUDGE __STRICT_ANSI__ 0", "AC"),
        ("kattis", "1", "AC"),
        ("other", "0", "AC"),
    ] {
        let desk = Desk::with_case("", printed);
        let noted = desk
            .write("a.cpp", &source)
            .noted(&["a.cpp", "--site", site]);
        assert_eq!(noted.split(':').next(), Some(result));
    }
}

#[test]
fn javas_garbage_is_no_mle_on_any_site_but_what_it_keeps_is() {
    if !has("javac") {
        return;
    }
    let source = "public class Main { static Object kept, garbage;
        public static void main(String[] args) {
            kept = new byte[new java.util.Scanner(System.in).nextInt() << 20];
            for (int i = 0; i < 3_000_000; i++) garbage = new int[32];
            System.out.println(\"ok\"); } }";
    let desk = Desk::with_case("", "ok");
    desk.write("Main.java", source);
    for (site, kept_megabytes, verdict) in [
        ("boj", "1", "AC"),
        ("kattis", "1", "AC"),
        ("kattis", "300", "MLE"),
        ("atcoder", "1", "AC"),
        ("codeforces", "1", "AC"),
        ("other", "150", "AC"),
        ("other", "300", "MLE"),
    ] {
        desk.write("p/1.in", kept_megabytes);
        let args = ["Main.java", "--time=20s", "--site", site];
        assert_eq!(desk.verdict(&args), verdict, "{site} {kept_megabytes}");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn kattis_runs_python_on_pypy_or_says_that_it_could_not() {
    if !has("pypy3") {
        return;
    }
    let desk = Desk::with_case("", "pypy");
    let source = "import sys; print(sys.implementation.name)";
    desk.write("a.py", source).write("b.py3", source);
    assert_eq!(desk.noted(&["a.py", "--site=kattis"]), "AC");
    assert_eq!(desk.noted(&["b.py3", "--site=kattis"]), "AC");
    desk.write("p/1.out", "cpython").tool("pypy3", "exit 127");
    assert_eq!(desk.noted(&["b.py3", "--site=other"]), "AC");
    assert_eq!(
        desk.noted(&["a.py", "--site=kattis", "--language=python"]),
        "AC"
    );
    let noted = desk.noted(&["a.py", "--site=kattis"]);
    assert_has(
        &noted,
        &["AC\nthe online judge runs Python on PyPy", "install PyPy"],
    );
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_capital_c_means_cpp_on_kattis_for_a_checker_too() {
    if has("g++") {
        let desk = Desk::with_case("", "ok");
        desk.write(
            "a.C",
            "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
        )
        .write("check.C", "#include <cstdio>\nint main() { return 1; }");
        assert_eq!(desk.verdict(&["a.C", "--site=kattis"]), "AC");
        assert_eq!(
            desk.verdict(&["a.C", "--site=kattis", "--checker=check.C"]),
            "WA"
        );
        assert_eq!(desk.verdict(&["a.C"]), "CE");
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_kattis_package_has_its_own_limit_on_a_sources_size() {
    let desk = Desk::empty();
    desk.write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "ok")
        .write("a.rs", crate::prints("ok") + &" ".repeat(3000));
    let with_limit = |kilobytes: u32| {
        let settings = format!("limits: {{time_limit: 5, code: {kilobytes}}}");
        desk.write("p/problem.yaml", settings).noted(&["a.rs"])
    };
    assert_eq!(with_limit(3), "AC");
    assert_has(&with_limit(2), &["CE\n", "refuses a source over 2 KB"]);
}

#[test]
fn a_problems_own_program_gets_the_sites_macros_under_any_standard() {
    if !has("g++") {
        return;
    }
    // C++20 has no `>>` into a pointer, and AtCoder and Kattis have only C++23.
    let reference = "#include <iostream>\nint main() { char word[9]; std::cin >> word + 1;\n\
        #ifdef ONLINE_JUDGE\nstd::cout << \"online \";\n#endif\n\
        #ifdef ATCODER\nstd::cout << \"atcoder \";\n#endif\n\
        #ifdef BOJ\nstd::cout << \"boj \";\n#endif\nstd::cout << word + 1; }";
    let desk = Desk::empty();
    for (site, answer) in [
        ("boj", "online boj a"),
        ("atcoder", "online atcoder a"),
        ("kattis", "a"),
    ] {
        desk.write(&format!("{site}/problem.toml"), format!("site = '{site}'"))
            .write(&format!("{site}/brute.cpp"), reference)
            .write(&format!("{site}/1.in"), "a");
        desk.run(&["fill", site]).success();
        assert_eq!(desk.read(&format!("{site}/1.out")), answer);
    }
    // The reference was written for the problem's site, so `--site` only counts for it where the problem names none.
    for (dir, settings, answer) in [
        ("named", "site = 'boj'", "online boj 1"),
        ("plain", "", "1"),
    ] {
        desk.write(&format!("{dir}/problem.toml"), settings)
            .write(&format!("{dir}/brute.cpp"), reference)
            .write("a.c", "int main() {}");
        desk.run(&["stress", dir, "a.c", "--site=kattis", "--shape=n=1..1"])
            .code(1);
        assert_eq!(desk.read(&format!("{dir}/stress-1.out")), answer);
    }
}

#[test]
fn a_url_decides_the_site_unless_one_is_named_whatever_the_comparison() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.write("a.py", "");
    // Only Baekjoon gives Python more time.
    for (settings, time) in [
        ("url = 'https://cses.fi/1'", "1s"),
        ("url = 'https://codeforces.ml/1'", "1s"),
        ("url = 'https://cses.fi/1'\nsite = 'boj'", "5s"),
        ("url = 'https://boj.kr/1'", "5s"),
        ("url = 'my notes'", "5s"),
    ] {
        for compare in ["", "compare = 'lines'", "compare = 'tokens'"] {
            desk.write(
                "p/problem.toml",
                format!("{settings}\ntime = '1s'\n{compare}"),
            );
            let report = desk.text(&["a.py"]);
            assert_has(&report, &[&format!(": {time}, ")]);
            assert!(!report.contains("note"), "{report}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn atcoder_has_its_own_flags_for_cpp_and_python() {
    let desk = Desk::with_case("", "");
    let verdicts = |file, source: &str| {
        ["atcoder", "other"].map(|site| desk.write(file, source).verdict(&[file, "--site", site]))
    };
    if crate::has_real_gcc() {
        let deep = "constexpr int f(int n) { return n ? f(n - 1) + 1 : 0; } constexpr int v = f(800); int main() {}";
        assert_eq!(verdicts("a.cpp", deep), ["AC", "CE"]);
        let long = "constexpr int f() { int s = 0; for (int i = 0; i < 500; i++) for (int k = 0; k < 500; k++) s ^= i + k; return s; }
                    constexpr int v = f(); int main() {}";
        assert_eq!(verdicts("a.cpp", long), ["CE", "AC"]);
        #[cfg(target_arch = "x86_64")]
        assert_eq!(
            verdicts(
                "a.c",
                "#ifndef __SSE4_2__\n#error old\n#endif\nint main(void) {}"
            ),
            ["AC", "CE"]
        );
    }
    if has("python3") {
        let digits = "import sys\nassert not hasattr(sys, 'get_int_max_str_digits') or sys.get_int_max_str_digits() == 0";
        assert_eq!(verdicts("a.py", digits)[0], "AC");
    }
    if has("clang++") {
        desk.tool("g++", "exec clang++ \"$@\"");
        assert_eq!(verdicts("a.cpp", "int main() {}"), ["AC", "AC"]);
    }
}

#[test]
fn java_has_each_sites_stack_and_properties() {
    if has("javac") {
        let desk = Desk::with_case("", "");
        let source = r#"public class Main { public static void main(String[] args) {
            var flags = java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments();
            System.out.print(flags.contains("-Xss64m") + " " + Boolean.getBoolean("ONLINE_JUDGE"));
        } }"#;
        for (site, printed) in [
            ("boj", "false false"),
            ("kattis", "true false"),
            ("codeforces", "true true"),
        ] {
            desk.write("a.java", source).write("p/1.out", printed);
            assert_eq!(
                desk.verdict(&["a.java", "--site", site, "--time=20s"]),
                "AC",
                "{site}"
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore)]
fn a_crate_that_atcoder_provides_is_built_or_else_there_is_no_verdict() {
    let desk = Desk::with_case("", "3");
    // Cargo takes its packages from a folder here, and never from the network.
    let config = "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'vendor'";
    desk.write(".cargo/config.toml", config)
        .write("vendor/proconio/.cargo-checksum.json", r#"{"files": {}}"#)
        .write(
            "vendor/proconio/Cargo.toml",
            "[package]\nname = 'proconio'\nversion = '0.5.0'\n[features]\nderive = []",
        )
        .write("vendor/proconio/src/lib.rs", "pub const N: u8 = 3;");
    desk.write(
        "a.rs",
        "use proconio::N;\nfn main() { let num: u8 = N; println!(\"{num}\") }",
    );
    assert_eq!(
        ["atcoder", "boj"].map(|site| desk.verdict(&["a.rs", "--site", site])),
        ["AC", "CE"]
    );
    assert_eq!(desk.verdict(&["a.rs", "--site=atcoder", "--debug"]), "AC");
    assert_eq!(
        desk.write("b.rs", "use proconio::M;\nfn main() {}")
            .verdict(&["b.rs", "--site=atcoder"]),
        "CE"
    );
    let error = crate::stderr(
        &desk
            .write("c.rs", "use itertools::Itertools;\nfn main() {}")
            .judge(&["c.rs", "--site=atcoder"])
            .code(2),
    );
    assert_has(&error, &["the site provides itertools", "-- COMMAND"]);
}
