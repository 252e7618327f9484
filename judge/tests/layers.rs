//! The shape of the judge's source, as docs/architecture.md gives it.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// A module may use only those in the rows above its own.
const ROWS: &[&[&str]] = &[
    &["progress", "store"],
    &["model"],
    &["compare", "language", "pool"],
    &["cases", "site"],
    &["problem"],
    &["build", "flags"],
    &["diagnose"],
    &["judge"],
    &["tasks"],
    &["report"],
    &["cli"],
    &["lib", "main"],
];

/// Each source file below `folder`: its path from there, its top module, and its code without comments.
fn sources(folder: &str) -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let files = WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |file: &Path| {
        let path = file
            .strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let module = path.split(['/', '.']).next().unwrap().to_owned();
        let text = fs::read_to_string(file).unwrap();
        let lines = text.lines().filter(|line| !line.trim().starts_with("//"));
        (path, module, lines.collect::<Vec<_>>().join("\n"))
    };
    let rust = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    rust.map(|file| read(&file)).collect()
}

fn row(module: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&module))
}

#[test]
fn modules_use_only_the_rows_above_them() {
    for (path, module, code) in sources("src") {
        let own_row = row(&module).unwrap_or_else(|| panic!("{module} is in no row"));
        for rest in code.split("crate::").skip(1) {
            // A group in braces, or a name from the root, is in no row and so fails too.
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_above = row(used).is_some_and(|row| row < own_row);
            assert!(used == module || is_above, "{path} uses crate::{rest:.30}");
        }
        let depth = path.trim_end_matches("/mod.rs").split('/').count();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        assert!(
            !code.contains(&"super::".repeat(depth)),
            "{path} reaches the root through super"
        );
    }
}

#[test]
fn only_report_prints_only_the_command_line_sees_clap_and_nothing_is_hidden() {
    // The supervisor's standard output is its pipe to the judge, and `walk` only asks where it leads.
    // A Windows console that does not edit lines does not echo either.
    let printing = [
        "src/report/",
        "src/progress.rs",
        "run/src/unix/mod.rs",
        "src/cases/walk.rs",
        "run/src/windows/keyboard.rs",
    ];
    let rules: [(&str, &[&str]); 7] = [
        ("print!", &[]),
        ("println!", &[]),
        ("::stdout", &printing),
        ("::stderr", &printing),
        ("clap", &["src/cli/", "src/flags.rs", "src/report/mod.rs"]),
        (
            "unsafe {",
            &["run/src/unix/sys.rs", "run/src/windows/sys.rs"],
        ),
        ("doc(hidden)", &[]),
    ];
    let all = sources("").into_iter();
    for (path, _, code) in all.filter(|(_, folder, _)| folder != "tests") {
        for (word, places) in rules {
            let is_allowed = places.iter().any(|place| path.starts_with(place));
            assert!(is_allowed || !code.contains(word), "{path} has {word}");
        }
    }
}

#[test]
fn only_the_view_reads_the_judges_results_and_no_report_calls_the_judge() {
    for (path, _, code) in sources("src")
        .iter()
        .filter(|(_, module, _)| module == "report")
    {
        let may_read = path.starts_with("report/view/") || path == "report/mod.rs";
        assert!(
            may_read || !code.contains("crate::judge"),
            "{path} reads the judge's results"
        );
        assert!(!code.contains("judge_"), "{path} calls the judge");
    }
}

#[test]
fn only_report_reads_the_diagnostics() {
    for (path, module, code) in sources("src") {
        let may_read = module == "report" || path == "model/diagnostics.rs";
        assert!(
            may_read || !code.contains("for_report"),
            "{path} reads the diagnostics"
        );
        let mut words = code.split(|c: char| !c.is_alphanumeric());
        assert!(
            may_read || !words.any(|word| word == "Diagnostic"),
            "{path} has the words of a note"
        );
    }
}

#[test]
fn no_two_types_share_a_name() {
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut files_by_name = BTreeMap::<String, BTreeSet<String>>::new();
    for folder in [
        "",
        "../crates/cli/src",
        "../xtask/src",
        "../xtask/bench/src",
    ] {
        // Windows has its own form of some types for Unix, and only one of the two is ever compiled.
        let is_wanted =
            |path: &str| !path.starts_with("tests/") && !path.starts_with("run/src/windows/");
        for (path, _, code) in sources(folder).iter().filter(|(path, ..)| is_wanted(path)) {
            for found in definition.captures_iter(code) {
                files_by_name
                    .entry(found[1].into())
                    .or_default()
                    .insert(format!("{folder}/{path}"));
            }
        }
    }
    assert!(files_by_name.contains_key("Context") && files_by_name.contains_key("Workspace"));
    files_by_name.retain(|_, files| files.len() > 1);
    assert_eq!(files_by_name, BTreeMap::new());
}

#[test]
fn the_manual_lists_every_diagnostic_code() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = String::from_iter(sources("src/report").into_iter().map(|(.., code)| code));
    let manual = fs::read_to_string(root.join("../docs/diagnostics.md")).unwrap();
    let calls = ["diagnostic(", "unused("].map(|call| source.split(call).skip(1));
    let arguments = calls.into_iter().flatten().map(str::trim_start);
    let codes = arguments.filter_map(|rest| rest.strip_prefix('"')?.split('"').next());
    let listed = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split("` |").next())
        .flat_map(|cell| cell.split("`, `"));
    assert_eq!(BTreeSet::from_iter(codes), BTreeSet::from_iter(listed));
}

/// The figures in the manual that no quick run can show: the source file and its words, and the page and its words.
/// `tests/judge/thresholds.rs` holds the others by running the judge.
const FIGURES: [[&str; 4]; 10] = [
    [
        "src/tasks/stress/sweep.rs",
        "SLOW: Duration = Duration::from_secs(1);",
        "stress",
        "runs of over a second",
    ],
    [
        "src/tasks/stress/sweep.rs",
        "PATIENCE: Duration = Duration::from_secs(15);",
        "stress",
        "add up to 15 s",
    ],
    [
        "src/tasks/stress/shrink.rs",
        "BUDGET: Duration = Duration::from_secs(10);",
        "stress",
        "or after 10 s",
    ],
    [
        "src/tasks/listen/server.rs",
        "PATIENCE: Duration = Duration::from_secs(10);",
        "sites",
        "silent for 10 s",
    ],
    [
        "src/tasks/listen/server.rs",
        "[1327, 4244, 6174, 10042, 10043, 10045, 27121]",
        "sites",
        "1327, 4244, 6174, 10042, 10043, 10045 and 27121",
    ],
    [
        "src/build/stack.rs",
        "NODE_ONLINE: u64 = 64 * MB;",
        "platforms",
        "and 64 MB online",
    ],
    [
        "run/src/limits.rs",
        "memory: 4096 * MB,",
        "stress",
        "4 GB each time",
    ],
    [
        "run/src/unix/supervise.rs",
        "JobKind::Program => 10,",
        "judging",
        "samples them every 10 ms",
    ],
    [
        "run/src/wall_time.rs",
        "PROBE_TIME: Duration = Duration::from_millis(200);",
        "platforms",
        "runs for 0.2 s",
    ],
    [
        "run/src/wall_time.rs",
        "MAX_SLOWDOWN: f64 = 30.0;",
        "platforms",
        "less than 1/30 of a core",
    ],
];

#[test]
fn the_manual_has_the_figures_that_the_source_has() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for [file, code, page, words] in FIGURES {
        for (file, text) in [(file, code), (&format!("../docs/{page}.md"), words)] {
            let content = fs::read_to_string(root.join(file)).unwrap();
            assert!(content.contains(text), "{file} no longer has {text:?}");
        }
    }
}
