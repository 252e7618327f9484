//! The verb `grade`.

use crate::masked::masked;
use crate::zips::zip;
use crate::{Desk, assert_has, has, stderr, stdout, unwrapped};
use assert_cmd::assert::Assert;
use std::fs;

const SUM: &str = "print(sum(map(int, input().split())))";
const MAX: &str = "print(max(map(int, input().split())))";

/// Two problems in `hw`, of which `sum` has points and secret cases, and these files in `in`.
fn class(files: &[(&str, &str)]) -> Option<Desk> {
    let desk = Desk::empty();
    for (case, input, answer) in [
        ("sum/small/1", "10 20 30", "60"),
        ("sum/small/2", "1 2", "3"),
        ("sum/large/1", "777001 5", "777006"),
        ("max/1", "4 9", "9"),
    ] {
        desk.write(&format!("hw/{case}.in"), input)
            .write(&format!("hw/{case}.out"), answer);
    }
    desk.write(
        "hw/sum/problem.toml",
        "title = 'A+B'\nsecret = ['large/*']\n[points]\n'small/*' = 40\n'large/*' = 60",
    );
    for (name, text) in files {
        desk.write(&format!("in/{name}"), text);
    }
    has("python3").then_some(desk)
}

fn grade(desk: &Desk, flags: &[&str]) -> Assert {
    desk.run(&[&["grade", "hw", "in", "-o", "marks"], flags].concat())
}

/// The rows of a CSV in `marks`, without the header.
fn rows(desk: &Desk, file: &str) -> Vec<String> {
    desk.read(&format!("marks/{file}"))
        .lines()
        .skip(1)
        .map(Into::into)
        .collect()
}

/// Edits the row of `file` in `files.csv`, and saves that as Korean Excel does.
fn edit(desk: &Desk, file: &str, column: usize, text: &str) {
    let old = stars_base::text::read(&desk.path("marks/files.csv")).unwrap();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(old.as_bytes());
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in reader.deserialize::<Vec<String>>() {
        let mut row = row.unwrap();
        if row[0] == file {
            row[column] = text.into();
        }
        writer.write_record(row).unwrap();
    }
    let new = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    desk.write("marks/files.csv", encoding_rs::EUC_KR.encode(&new).0);
}

#[test]
fn a_class_gets_marks_and_feedback() {
    let wrong = "numbers = input().split()\nassert len(numbers) > 2\nprint(0)";
    let files = [
        ("kim/Sum.PY", SUM),
        ("kim/my_max.py", MAX),
        ("lee/sum.py", wrong),
        ("lee/max.py", "if"),
        ("박/sum.py", SUM),
        ("박/.DS_Store", ""),
    ];
    let Some(desk) = class(&files) else { return };
    desk.write(
        "roster.csv",
        encoding_rs::EUC_KR
            .encode("Class A;\r\nno;Student\r\n1;박\r\n2;최\r\n3;lee\r\n;\r\n")
            .0,
    );
    let said = stdout(&grade(&desk, &["--roster=roster.csv"]).success());
    let files = ["marks.csv", "files.csv", "kim.txt", "lee.txt", "최.txt"]
        .map(|name| format!("--- {name}\n{}", desk.read(&format!("marks/{name}"))));
    let text = (said + &files.concat()).replace('\r', "");
    insta::assert_snapshot!(masked(text).replace('\\', "/"));
}

#[test]
fn feedback_has_nothing_from_a_secret_case_and_no_path() {
    let leaky = "import sys, os\nline = input()\nprint(__file__, os.getcwd(), line, file=sys.stderr)\n\
                 if len(line) != 3: open('/' + line)\nprint(line)";
    let only_secret =
        "line = input()\nassert '7' not in line, line\nprint(sum(map(int, line.split())))";
    let Some(desk) = class(&[
        ("a/sum.py", leaky),
        ("b/sum.py", only_secret),
        ("c/sum.c", "#include \"own.h\"\n"),
        ("c/own.h", "int = ;"),
    ]) else {
        return;
    };
    if has("gcc") {
        desk.run(&[
            "grade",
            desk.path("hw").to_str().unwrap(),
            desk.path("in").to_str().unwrap(),
            "-o",
            "marks",
        ])
        .success();
        let [a, b, c] = ["a", "b", "c"].map(|name| desk.read(&format!("marks/{name}.txt")));
        assert_has(
            &a,
            &[
                "WA, wrong answer on small/2",
                "Standard error ends with",
                "1 secret case",
            ],
        );
        assert_has(&b, &["40/100 points", "RE on large/1", "1 secret case"]);
        assert_has(&c, &["CE, compile error", "own.h:1"]);
        let folder = desk
            .path("")
            .file_name()
            .unwrap()
            .to_string_lossy()
            .into_owned();
        for text in [a, b, c] {
            assert!(
                !text.contains("777") && !text.contains(&folder) && !text.contains("in/"),
                "{text}"
            );
        }
    }
}

#[test]
fn a_packages_secret_cases_are_secret_unless_its_settings_say_otherwise() {
    let Some(desk) = class(&[("a/echo.py", "print(0)")]) else {
        return;
    };
    desk.write("echo/problem.yaml", "name: Echo")
        .write("echo/data/secret/1.in", "4242")
        .write("echo/data/secret/1.ans", "4242");
    let feedback = || {
        desk.run(&["grade", "echo", "in", "-o", "marks", "--time=5s"])
            .success();
        desk.read("marks/a.txt")
    };
    assert!(!feedback().contains("4242"));
    desk.write("echo/problem.toml", "secret = []");
    assert_has(&feedback(), &["| 4242"]);
}

#[test]
fn what_is_open_is_listed_and_the_next_run_obeys_the_tutor() {
    let files = [
        ("김/main.py", MAX),
        ("김/sum.py", "print(3)"),
        ("김/sum (1).py", SUM),
        ("lee/sum.py", SUM),
        ("lee/max.py.txt", MAX),
        ("stray_max.py", MAX),
    ];
    let Some(desk) = class(&files) else { return };
    assert_has(
        &unwrapped(&stderr(&grade(&desk, &[]).code(2))),
        &["5 files left open", "김/main.py: its name has no problem's"],
    );
    assert_eq!(
        rows(&desk, "marks.csv"),
        ["lee,open,100,100", "김,missing,open,0"]
    );
    assert_eq!(rows(&desk, "files.csv").len(), 6);

    edit(&desk, "김/main.py", 2, "MAX");
    edit(&desk, "김/sum (1).py", 2, "sum");
    edit(&desk, "lee/max.py.txt", 2, "-");
    edit(&desk, "stray_max.py", 1, "lee");
    for _ in 0..2 {
        grade(&desk, &[]).success();
        assert_eq!(
            rows(&desk, "marks.csv"),
            ["lee,100,100,200", "김,100,100,200"]
        );
    }
    // A late file is not passed over because of an earlier choice.
    desk.write("in/김/sum_final.py", SUM);
    for _ in 0..2 {
        assert_has(
            &unwrapped(&stderr(&grade(&desk, &[]).code(2))),
            &["sum_final.py: it came after you chose"],
        );
    }
    edit(&desk, "김/sum_final.py", 2, "summ");
    assert_has(
        &unwrapped(&stderr(&grade(&desk, &[]).code(2))),
        &["no problem has the name that you typed"],
    );
}

#[test]
fn a_zip_of_zips_is_opened_and_a_better_pattern_replaces_a_wrong_one() {
    let Some(desk) = class(&[]) else { return };
    let inner = zip(&[("work/sum.py", SUM), ("work/max.py", MAX)]);
    let mut writer = zip::ZipWriter::new(fs::File::create(desk.path("all.zip")).unwrap());
    for (name, bytes) in [
        ("export/Kim Min_11_assignsubmission_file/hw.zip", &inner[..]),
        ("export/Lee_12_assignsubmission_file/sum.py", SUM.as_bytes()),
        ("export/Lee_13_assignsubmission_file/max.py", MAX.as_bytes()),
        ("export/Park_14_assignsubmission_file/sum.zip", b"damaged"),
    ] {
        writer
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut writer, bytes).unwrap();
    }
    writer.finish().unwrap();
    desk.run(&["grade", "hw", "all.zip", "-o", "marks"]).code(2);
    let run = desk
        .run(&[
            "grade",
            "hw",
            "all.zip",
            "-o",
            "marks",
            "--files={student}_*_assignsubmission_file*/{file}",
        ])
        .code(2);
    assert_has(
        &unwrapped(&stderr(&run)),
        &[
            "two students seem to have this name",
            "sum.zip: it cannot be read",
        ],
    );
    assert_eq!(
        rows(&desk, "marks.csv"),
        [
            "Kim Min,100,100,200",
            "Lee,open,open,0",
            "Park,missing,open,0"
        ]
    );
    assert_eq!(
        desk.list("marks"),
        [
            "Kim Min.txt",
            "Lee.txt",
            "Park.txt",
            "files.csv",
            "marks.csv"
        ]
    );
}

#[test]
fn names_stay_text_in_cells_and_in_file_names() {
    let Some(desk) = class(&[("007/max.py", MAX), ("=1+1/max.py", MAX)]) else {
        return;
    };
    desk.write(
        "roster.csv",
        "student\n7\n../up\nCON\nkim\nKim\n\"a,\"\"b\"\n",
    );
    grade(&desk, &["--roster=roster.csv"]).success();
    let students = Vec::from_iter(
        rows(&desk, "marks.csv")
            .into_iter()
            .map(|row| row.rsplitn(4, ',').last().unwrap().to_owned()),
    );
    assert_eq!(
        students,
        ["'007", "../up", "CON", "kim", "Kim", "\"a,\"\"b\"", "'=1+1"]
    );
    let names = desk.list("marks");
    assert_eq!(names.len(), 9);
    assert_has(
        &names.join(" "),
        &[
            "007.txt",
            "_.._up.txt",
            "_CON.txt",
            "kim-",
            "Kim-",
            "a,_b.txt",
            "=1+1.txt",
        ],
    );
    // A spreadsheet that drops the zeros has changed nobody's name.
    desk.write(
        "marks/files.csv",
        desk.read("marks/files.csv").replace("'007", "7"),
    );
    grade(&desk, &["--roster=roster.csv"]).success();
    assert_eq!(rows(&desk, "marks.csv")[0], "'007,100,missing,100");
}

#[test]
fn the_tutors_work_and_other_marks_are_not_replaced() {
    let Some(desk) = class(&[("kim/sum.py", SUM)]) else {
        return;
    };
    grade(&desk, &[]).success();
    desk.write(
        "marks/files.csv",
        "file,student,problem,remark\nkim/sum.py,kim,sum,late\n",
    );
    grade(&desk, &[]).success();
    assert!(rows(&desk, "files.csv")[0].ends_with(",late"));
    for file in ["marks/kim.txt", "marks/marks.csv"] {
        desk.write(file, "mine");
        assert_has(&stderr(&grade(&desk, &[]).code(2)), &["--force"]);
        assert_eq!(desk.read(file), "mine");
        grade(&desk, &["--force"]).success();
    }
    desk.write("other/lee/sum.py", SUM);
    assert_has(
        &stderr(&desk.run(&["grade", "hw", "other", "-o", "marks"]).code(2)),
        &["has marks for kim"],
    );
    assert_has(
        &stderr(&desk.run(&["grade", "hw/max", "in", "-o", "marks"]).code(2)),
        &["has marks for sum"],
    );
}

#[test]
fn a_doubt_gives_no_mark_and_the_class_may_lie_among_the_problems() {
    let Some(desk) = class(&[]) else { return };
    desk.write("hw/in/kim/max.py", MAX)
        .write("hw/in/kim/sum.py", SUM)
        .write("hw/max/2.in", "1 2");
    let run = desk.run(&["grade", "hw", "hw/in", "-o", "marks"]).code(2);
    assert_has(&unwrapped(&stderr(&run)), &["2.in has no expected output"]);
    assert_eq!(rows(&desk, "marks.csv"), ["kim,open,100,100"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_student_can_use_their_own_header_but_nobody_elses_file() {
    let source = |header: &str| {
        format!("#include <stdio.h>\n#include \"{header}\"\nint main() {{ printf(\"%d\", NINE); }}")
    };
    let (own, stolen) = (source("../lib/nine.h"), source("../a/lib/nine.h"));
    let Some(desk) = class(&[
        ("a/src/max.c", &own),
        ("a/lib/nine.h", "#define NINE 9"),
        ("b/max.c", &stolen),
        ("c/.keep", ""),
    ]) else {
        return;
    };
    if has("gcc") && stars_run::can_contain() {
        std::os::unix::fs::symlink("../a/src/max.c", desk.path("in/c/max.c")).unwrap();
        assert_has(
            &stderr(&grade(&desk, &[]).code(2)),
            &["c/max.c: it is a link"],
        );
        assert_eq!(
            rows(&desk, "marks.csv"),
            ["a,100,missing,100", "b,0,missing,0", "c,open,missing,0"]
        );
    }
}

#[test]
fn a_secret_pattern_that_fits_nothing_or_an_ignore_that_fits_a_case_stops_the_grading() {
    let Some(desk) = class(&[("kim/sum.py", SUM), ("kim/small.py", "")]) else {
        return;
    };
    assert_has(
        &unwrapped(&stderr(&grade(&desk, &["--ignore=small*"]).code(2))),
        &["would leave out cases of"],
    );
    grade(&desk, &["--ignore=small*.py"]).success();
    desk.write("hw/sum/problem.toml", "secret = ['Large/*']");
    assert_has(
        &unwrapped(&stderr(&grade(&desk, &[]).code(2))),
        &["no case's name fits \"Large/*\""],
    );
}

#[test]
fn a_program_may_have_several_files_even_in_a_flat_export() {
    let files = [
        (
            "a_1_71_max.py",
            "from helper import best\nprint(best(input()))",
        ),
        (
            "a_1_72_helper.py",
            "def best(line): return max(line.split())",
        ),
        (
            "b_2_73_max.c",
            "#include <stdio.h>\n#include \"own.h\"\nint main() { printf(\"%d\", nine()); }",
        ),
        ("b_2_74_own.h", "int nine(void);"),
        ("b_2_75_nine.c", "int nine(void) { return 9; }"),
    ];
    let Some(desk) = class(&files).filter(|_| has("gcc")) else {
        return;
    };
    let pattern = ["--files={student}_*_*_{file}"];
    grade(&desk, &pattern).code(2);
    assert_eq!(rows(&desk, "marks.csv")[0], "a,100,missing,100");
    edit(&desk, "a_1_72_helper.py", 2, "-");
    edit(&desk, "b_2_75_nine.c", 2, "max+");
    grade(&desk, &pattern).success();
    assert_eq!(
        rows(&desk, "marks.csv"),
        ["a,100,missing,100", "b,100,missing,100"]
    );
}

#[test]
fn an_empty_folder_is_a_student_and_so_is_the_only_folder_of_a_zip() {
    let Some(desk) = class(&[("kim/max.py", MAX)]) else {
        return;
    };
    fs::create_dir(desk.path("in/lee")).unwrap();
    grade(&desk, &[]).success();
    assert_eq!(
        rows(&desk, "marks.csv"),
        ["kim,100,missing,100", "lee,missing,missing,0"]
    );
    desk.write(
        "one.zip",
        zip(&[("kim/sum/a.py", SUM), ("kim/max/a.py", MAX)]),
    );
    desk.run(&["grade", "hw", "one.zip", "-o", "marks"])
        .success();
    assert_eq!(rows(&desk, "marks.csv"), ["kim,100,100,200"]);
}
