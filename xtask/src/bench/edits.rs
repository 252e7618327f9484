//! From saving a file to its verdict, against the bare commands that other tools run.

use super::{Bench, Words, mark, median, median_ratio, words};
use anyhow::Result;
use stars_judge::terminal::say;
use std::fs;
use std::path::Path;

const ROUNDS: usize = 9;

const CPP: &str = "#include <bits/stdc++.h>\nint main() \
    { std::vector<int> v{2, 1}; std::sort(v.begin(), v.end()); std::cout << v[0]; }\n//";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { System.out.println(1); } }\n//";
const PYTHON: &str = "print(1)\n#";

enum Target {
    Ratio(f64),
    AddedMilliseconds(f64),
}

pub fn run(bench: &Bench) -> Result<()> {
    say("\nFrom an edit to its verdict\n")?;
    let dir = bench.folder("edits")?;
    fs::write(dir.join("1.in"), "")?;
    fs::write(dir.join("1.out"), "1\n")?;
    let [cpp, java, python] = ["a.cpp", "Main.java", "a.py"].map(|name| dir.join(name));
    let gxx = words(&[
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
        words(&[&"javac", &"-d", &classes, &java]),
        words(&[&"java", &"-cp", &classes, &"Main"]),
    ];
    measure(
        bench,
        "C++, against g++",
        (&cpp, CPP),
        &[gxx],
        Target::Ratio(0.45),
    )?;
    measure(
        bench,
        "Java, against javac, java",
        (&java, JAVA),
        &javac,
        Target::Ratio(1.0),
    )?;
    let bare = [words(&[&"python3", &python])];
    measure(
        bench,
        "Python, against the run",
        (&python, PYTHON),
        &bare,
        Target::AddedMilliseconds(60.0),
    )
}

/// `source` ends in a comment, to which each round adds another number.
fn measure(
    bench: &Bench,
    name: &str,
    (file, source): (&Path, &str),
    bare: &[Words],
    target: Target,
) -> Result<()> {
    let judge = words(&[&bench.judge, &file.with_file_name(""), &file]);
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
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        fs::write(file, format!("{source}{round}"))?;
        ours.push(bench.time(&judge, 0)?);
        theirs.push(time_bare()?);
    }
    let result = match target {
        Target::Ratio(most) => {
            let ratio = median_ratio(&ours, &theirs);
            format!("{ratio:5.2}x  target {most}x {}", mark(ratio <= most))
        }
        Target::AddedMilliseconds(most) => {
            let added =
                1000.0 * median(ours.iter().zip(&theirs).map(|(ours, theirs)| ours - theirs));
            format!("{added:+4.0} ms  target {most} ms {}", mark(added <= most))
        }
    };
    let (ours, theirs) = (median(ours), median(theirs));
    say(&format!(
        "  {name:26}{ours:7.3} s  bare {theirs:5.3} s {result}; the very first run {first:.2} s\n"
    ))
}
