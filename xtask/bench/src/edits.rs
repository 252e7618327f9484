//! The time from saving a file to its verdict, compared with the plain compile and run commands.

use super::{Bench, CommandLine, command_line, median, median_ratio, met_or_missed, say};
use anyhow::Result;
use std::fs;
use std::path::Path;

const ROUNDS: usize = 9;

const CPP: &str = "#include <bits/stdc++.h>\nint main() \
    { std::vector<int> v{2, 1}; std::sort(v.begin(), v.end()); std::cout << v[0]; }\n//";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { System.out.println(1); } }\n//";
const PYTHON: &str = "print(1)\n#";

/// How much time the judge may take, relative to the plain commands.
enum Goal {
    Ratio(f64),
    AddedMilliseconds(f64),
}

pub fn run(bench: &Bench) -> Result<()> {
    say("\nFrom an edit to its verdict\n")?;
    let dir = bench.folder("edits")?;
    fs::write(dir.join("1.in"), "")?;
    fs::write(dir.join("1.out"), "1\n")?;
    let [cpp, java, python] = ["a.cpp", "Main.java", "a.py"].map(|name| dir.join(name));
    let gxx = command_line(&[
        &"g++",
        &cpp,
        &"-o",
        &bench.file("a"),
        &"-O2",
        &"-static",
        &"-std=gnu++17",
    ]);
    let classes = bench.folder("classes")?;
    let javac = [
        command_line(&[&"javac", &"-d", &classes, &java]),
        command_line(&[&"java", &"-cp", &classes, &"Main"]),
    ];
    measure(
        bench,
        "C++, against g++",
        (&cpp, CPP),
        &[gxx],
        Goal::Ratio(0.3),
    )?;
    measure(
        bench,
        "Java, against javac, java",
        (&java, JAVA),
        &javac,
        Goal::Ratio(1.0),
    )?;
    let bare = [command_line(&[&"python3", &python])];
    measure(
        bench,
        "Python, against the run",
        (&python, PYTHON),
        &bare,
        Goal::AddedMilliseconds(60.0),
    )
}

/// Times the judge and the `bare` commands on `file`, and prints a row. `source` must end in a
/// comment: each round appends its number to that, so that the judge's cache is never hit.
fn measure(
    bench: &Bench,
    name: &str,
    (file, source): (&Path, &str),
    bare: &[CommandLine],
    goal: Goal,
) -> Result<()> {
    let judge = command_line(&[&bench.judge, &file.with_file_name(""), &file]);
    let time_bare = || {
        bare.iter()
            .map(|command| bench.time(command, 0))
            .sum::<Result<f64>>()
    };
    fs::write(file, source)?;
    if time_bare().is_err() {
        return say(&format!("  {name:26}skipped: it is not installed\n"));
    }
    let first = bench.time(&judge, 0)?;
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for round in 0..ROUNDS {
        fs::write(file, format!("{source}{round}"))?;
        ours.push(bench.time(&judge, 0)?);
        theirs.push(time_bare()?);
    }
    let result = match goal {
        Goal::Ratio(most) => {
            let ratio = median_ratio(&ours, &theirs);
            format!(
                "{ratio:5.2}x  target {most}x {}",
                met_or_missed(ratio <= most)
            )
        }
        Goal::AddedMilliseconds(most) => {
            let differences: Vec<_> = ours
                .iter()
                .zip(&theirs)
                .map(|(ours, theirs)| ours - theirs)
                .collect();
            let added = 1000.0 * median(&differences);
            format!(
                "{added:+4.0} ms  target {most} ms {}",
                met_or_missed(added <= most)
            )
        }
    };
    let ours = median(&ours);
    let theirs = median(&theirs);
    say(&format!(
        "  {name:26}{ours:7.3} s  bare {theirs:5.3} s {result}; the very first run {first:.2} s\n"
    ))
}
