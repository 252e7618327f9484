//! Cases that a package's programs make, as in Polygon's standard packages.

use crate::{Desk, assert_has, field, has, stdout};
use predicates::str::contains;
use std::fs;

/// Prints its arguments, each in brackets.
const GENERATOR: &str = "import sys\nprint(''.join(f'[{word}]' for word in sys.argv[1:]))";
/// Prints the length of the input's line.
const MAIN: &str = "print(len(input()))";

/// A standard package with a manual test and then `tests`, which are the attributes of generated ones.
pub fn standard(tests: &[&str], assets: &str) -> Desk {
    let desk = Desk::empty();
    let entries = String::from_iter(
        tests
            .iter()
            .map(|test| format!("<test method='generated' {test}/>")),
    );
    let count = tests.len() + 1;
    let xml = format!(
        "<problem><judging><testset name='tests'>
           <time-limit>5000</time-limit><memory-limit>268435456</memory-limit><test-count>{count}</test-count>
           <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
           <tests><test method='manual'/>{entries}</tests>
         </testset></judging>
         <files><executables>
           <executable><source path='files/gen.py'/></executable><executable><source path='files/many.py'/></executable>
         </executables></files>
         <assets>{assets}<solutions>
           <solution tag='accepted'><source path='solutions/other.py'/></solution>
           <solution tag='main'><source path='solutions/main.py'/></solution>
         </solutions></assets></problem>"
    );
    desk.write("p/problem.xml", xml)
        .write("p/tests/01", "manual\r\n")
        .write("p/files/gen.py", GENERATOR)
        .write("p/solutions/main.py", MAIN)
        .write("p/solutions/other.py", MAIN)
        .write("right.py", MAIN);
    desk
}

/// Makes `program` add a line to a log at each run, which it only can with `--no-contain`.
fn log_runs(desk: &Desk, program: &str, source: &str) {
    let log = desk.path("log");
    desk.write(
        program,
        format!("open({log:?}, 'a').write('{program}\\n')\n{source}"),
    );
}

/// The runs of generators and of the main solution since the last call.
fn take_runs(desk: &Desk) -> [usize; 2] {
    let log = fs::read_to_string(desk.path("log")).unwrap_or_default();
    desk.write("log", "");
    ["files/", "main.py"].map(|name| log.matches(name).count())
}

fn logged(tests: &[&str]) -> Desk {
    let desk = standard(tests, "").uncontained();
    log_runs(&desk, "p/files/gen.py", GENERATOR);
    log_runs(&desk, "p/solutions/main.py", MAIN);
    desk
}

#[test]
fn each_cmd_is_split_into_words_without_a_shell_and_main_gives_the_answer() {
    if !has("python3") {
        return;
    }
    let desk = standard(&["cmd='gen 1  2'", r#"cmd='gen "a b" $(x); *'"#], "");
    desk.write("p/solutions/other.py", "print(0)");
    assert_eq!(
        desk.names(&["right.py"]),
        ["tests/01", "tests/02", "tests/03"]
    );
    assert_has(
        &desk.text(&["right.py"]),
        &["tests/01  ", "gen.py, 2 cases  AC", "3 of 3 cases accepted"],
    );

    desk.write(
        "wrong.py",
        "line = input()\nprint(len(line) * ('a b' not in line))",
    );
    let report = desk.text(&["wrong.py"]);
    assert_has(&report, &["tests/02  AC", "WA, wrong answer on tests/03"]);
    assert_eq!(desk.read(&field(&report, "input")), "[a b][$(x);][*]\n");
    assert_eq!(desk.read(&field(&report, "expected")), "15\n");
    assert_has(&field(&report, "made by"), &["gen.py", " 'a b' "]);
    assert_eq!(desk.list("p/tests"), ["01"]);
    assert_eq!(desk.temporary_files(), 0);
}

#[test]
fn a_case_is_made_once_and_again_when_its_program_changes_or_its_file_is_damaged() {
    if !has("python3") {
        return;
    }
    let desk = logged(&["cmd='gen 1'", "cmd='gen 22'"]);
    let judge = || (desk.verdict(&["right.py"]), take_runs(&desk));
    assert_eq!(judge(), ("AC".into(), [2, 3]));
    assert_eq!(judge(), ("AC".into(), [0, 0]));

    log_runs(
        &desk,
        "p/files/gen.py",
        "import sys, words\nprint(words.word * int(sys.argv[1]))",
    );
    desk.write("p/files/words.py", "word = 'a'");
    assert_eq!(judge(), ("AC".into(), [2, 2]));
    desk.write("p/files/words.py", "word = 'bb'");
    assert_eq!(judge(), ("AC".into(), [2, 2]));

    log_runs(&desk, "p/solutions/main.py", "print(len(input()) % 44)");
    assert_eq!(judge(), ("WA".into(), [0, 3]));
    let report = desk.text(&["right.py"]);
    desk.write(&field(&report, "expected"), "44\n");
    assert_eq!(judge(), ("WA".into(), [0, 1]));
}

#[test]
fn existing_cases_come_first_and_nothing_is_made_that_is_not_needed() {
    if !has("python3") {
        return;
    }
    let desk = logged(&["cmd='gen 1'", "cmd='gen 22'", "cmd='gen 333'"]);
    desk.write("p/tests/04", "last").write("p/tests/04.a", "4");
    let judge = |source: &str, flags: &[&str]| {
        desk.write("a.py", source);
        let names = desk.names(&[&["a.py"], flags].concat());
        (names.join(" "), take_runs(&desk))
    };
    assert_eq!(judge("print(", &[]), ("".into(), [0, 0]));
    assert_eq!(
        judge("print(0)", &["--fail-fast"]),
        ("tests/04".into(), [0, 0])
    );
    assert_eq!(
        judge("print(4)", &["--fail-fast"]),
        ("tests/04 tests/01".into(), [0, 1])
    );
    assert_eq!(judge(MAIN, &["--case", "03"]), ("tests/03".into(), [1, 1]));
    assert_eq!(
        judge(MAIN, &[]),
        ("tests/04 tests/01 tests/02 tests/03".into(), [1, 1])
    );
}

#[test]
fn one_run_of_a_generator_may_write_several_tests() {
    if !has("python3") {
        return;
    }
    let desk = standard(
        &["cmd='many x' from-file='2'", "cmd='many x' from-file='3'"],
        "",
    )
    .uncontained();
    log_runs(
        &desk,
        "p/files/many.py",
        "open('2', 'w').write('ab')\nopen('03', 'w').write('abc')",
    );
    desk.write("a.py", "print({'manual': 6, 'ab': 2, 'abc': 3}[input()])");
    assert_has(&desk.text(&["a.py"]), &["3 of 3 cases accepted"]);
    assert_eq!(take_runs(&desk), [1, 0]);

    desk.write("p/files/many.py", "open('2', 'w').write('ab')");
    desk.judge(&["a.py"])
        .code(2)
        .stderr(contains("failed to make case tests/03: it wrote no file 3"));
}

#[test]
fn a_program_that_fails_is_the_judges_error_and_no_verdict() {
    if !has("python3") {
        return;
    }
    for (program, source, pieces) in [
        (
            "files/gen.py",
            "import sys\nsys.exit('no seed')",
            ["gen.py failed to make case tests/02", "no seed"],
        ),
        (
            "files/gen.py",
            "",
            ["gen.py failed to make case tests/02", "it printed nothing"],
        ),
        (
            "files/gen.py",
            "print(",
            ["cannot build the generator", "SyntaxError"],
        ),
        (
            "solutions/main.py",
            "print(1 // 0)",
            ["main.py failed on case tests/01", "ZeroDivisionError"],
        ),
    ] {
        let desk = standard(&["cmd='gen 1'"], "");
        desk.write(&format!("p/{program}"), source);
        let run = desk.judge(&["right.py", "--json"]).code(2);
        assert_has(&String::from_utf8_lossy(&run.get_output().stderr), &pieces);
        assert_has(&stdout(&run), &[r#""problems":[]"#]);
    }
    standard(&["cmd='lost 1'"], "")
        .judge(&["right.py"])
        .code(2)
        .stderr(contains(
            "in test 2: the generator lost is not among the package's executables",
        ));
}

#[test]
fn a_reference_whose_language_is_missing_gives_way_or_is_named() {
    if !has("python3") {
        return;
    }
    let desk = standard(&["cmd='gen 1'"], "");
    let xml = desk.read("p/problem.xml").replace("main.py", "main.odd");
    desk.write("p/problem.xml", xml)
        .write("p/solutions/main.odd", "");
    assert_has(
        &desk.noted(&["right.py"]),
        &["AC\n", "main.odd: the judge does not know its language"],
    );

    let language = "[[language]]\nname = 'Odd'\nextensions = ['odd']\nrun = 'no-such-tool {file}'";
    desk.write("config/stars-judge/languages.toml", language);
    let why = "main.odd: Odd needs `no-such-tool`, which is not on PATH";
    assert_has(&desk.noted(&["right.py"]), &["AC\n", why]);

    fs::remove_file(desk.path("p/solutions/other.py")).unwrap();
    desk.judge(&["right.py"])
        .code(2)
        .stderr(contains("no reference answered 2 inputs"))
        .stdout(contains("tests/01  ran"));
    let said = desk.judge(&["right.py"]);
    assert_has(&(crate::stdout(&said) + &crate::stderr(&said)), &[why]);
}

#[test]
fn an_interactive_tests_answer_is_what_the_interactor_leaves_after_the_main_solution() {
    if !has("python3") {
        return;
    }
    let desk = standard(
        &["cmd='gen 1'"],
        "<interactor><source path='files/talk.py'/></interactor>",
    );
    let talk = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    desk.write("p/files/talk.py", talk)
        .write("six.py", "input()\nprint(6)");
    assert_eq!(desk.verdict(&["right.py"]), "AC");
    assert_has(&desk.text(&["six.py"]), &["tests/01  AC", "tests/02  WA"]);
}

#[test]
fn a_generators_first_failures_get_rows_of_their_own_and_a_class_shares_the_cases() {
    if !has("python3") {
        return;
    }
    let commands = Vec::from_iter((5..13).map(|number| format!("cmd='gen {number}'")));
    let desk = logged(&Vec::from_iter(commands.iter().map(String::as_str)));
    desk.write("four.py", "print(6 if input() == 'manual' else 4)");
    assert_has(
        &desk.text(&["four.py", "right.py"]),
        &["WA  4/9", "AC  9/9"],
    );
    assert_eq!(take_runs(&desk), [8, 9]);
    let report = desk.text(&["four.py"]);
    let rows = report.lines().filter(|line| line.contains(" ms "));
    let rows =
        Vec::from_iter(rows.map(|row| Vec::from_iter(row[..21].split_whitespace()).join(" ")));
    let expected = [
        "tests/01 AC",
        "gen.py, 3 cases AC",
        "tests/02 WA",
        "tests/03 WA",
        "tests/04 WA",
        "gen.py, 2 cases WA",
    ];
    assert_eq!(rows, expected);
}

#[test]
#[cfg(unix)]
fn generators_and_references_are_contained() {
    if crate::containment::can_contain() && has("python3") {
        for (program, source) in [("p/files/gen.py", GENERATOR), ("p/solutions/main.py", MAIN)] {
            let desk = standard(&["cmd='gen 1'"], "");
            log_runs(&desk, program, source);
            desk.judge(&["right.py"])
                .code(2)
                .stderr(contains("PermissionError"));
            assert_eq!(take_runs(&desk), [0, 0]);
        }
    }
}

#[test]
fn a_brute_force_answers_the_made_cases_that_it_is_fast_enough_for() {
    if has("python3") {
        let desk = Desk::empty();
        desk.write("q/metadata.yaml", "timeLimitMs: 1000")
            .write(
                "q/generator.py",
                "import sys; print(int(sys.argv[1]) % 3 + 2)",
            )
            .write("p/problem.toml", "include = '../q'")
            .write(
                "p/brute.py",
                "n = int(input())\nwhile n > 9: pass\nprint(n * n)",
            )
            .write("right.py", "print(int(input()) ** 2)")
            .write("wrong.py", "print(int(input()) * 2)");
        assert_eq!(
            [desk.verdict(&["right.py"]), desk.verdict(&["wrong.py"])],
            ["AC", "WA"]
        );
        // It is never its own reference.
        assert_eq!(desk.verdict(&["p/brute.py"]), "ran");
        desk.write("q/singlegen.py", "print(1000)");
        assert_has(
            &desk.noted(&["right.py"]),
            &[
                "ran\n",
                "those of p/brute.py",
                "no reference answered 1 input,",
            ],
        );
        // The package's own reference comes first.
        desk.write("q/correct.py", "print(int(input()) ** 2)");
        assert_eq!(desk.verdict(&["right.py"]), "AC");
    }
}
