//! The first verdict on a problem whose tests are programs, compared with only compiling those programs.

use super::{Bench, command_line, median, median_ratio, met_or_missed, say};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

const ROUNDS: usize = 5;
const MAX_RATIO: f64 = 0.5;
const MAX_EXTREMES_RATIO: f64 = 1.5;

/// The header has this many functions that are not inline, which makes it about as slow to compile as the real testlib.
const FUNCTIONS: usize = 200;

/// The problem is to add up some numbers.
const PROGRAMS: [(&str, &str); 3] = [
    (
        "generator.cpp",
        "int main(int, char **args) { int seed = std::atoi(args[1]);
           for (int at = 0; at < 1000; at++) std::cout << describe0({{\"n\", {seed, at}}}).size() + seed << ' '; }",
    ),
    (
        "correct.cpp",
        "int main() { long long sum = 0; for (int n; std::cin >> n;) sum += n; std::cout << sum; }",
    ),
    (
        "checker.cpp",
        "int main(int, char **args) { std::string found, wanted;
           std::ifstream(args[2]) >> found; std::ifstream(args[3]) >> wanted; return found != wanted; }",
    ),
];

const SOLUTION: &str = "#include <bits/stdc++.h>
int main() { std::cout << std::accumulate(std::istream_iterator<int>(std::cin), {}, 0LL); }";

const VALIDATOR: &str = r#"#include "testlib.h"
int main(int count, char **args) { registerValidation(count, args);
  int n = inf.readInt(1, 100000, "n"); inf.readEoln(); inf.readInts(n, 1, 1000000000, "a"); inf.readEoln(); inf.readEof(); }"#;

pub fn run(bench: &Bench) -> Result<()> {
    if bench
        .time(&command_line(&[&"g++", &"--version"]), 0)
        .is_err()
    {
        return say("\nA package: skipped, since there is no g++\n");
    }
    let headers = bench.folder("clone/third_party/testlib")?;
    fs::write(headers.join("testlib.h"), large_header())?;
    let made = bench.file("cache/stars-judge/made");
    let judge = |dir: &Path| {
        bench.time(
            &command_line(&[&bench.judge, &dir, &dir.with_extension("cpp")]),
            0,
        )
    };
    let very_first = judge(&new_problem(bench, ROUNDS)?)?;

    let mut first = Vec::new();
    let mut second = Vec::new();
    let mut bare = Vec::new();
    let mut makes_nothing_again = true;
    for round in 0..ROUNDS {
        let dir = new_problem(bench, round)?;
        first.push(judge(&dir)?);
        let before = files_with_times(&made)?;
        second.push(judge(&dir)?);
        makes_nothing_again &= !before.is_empty() && before == files_with_times(&made)?;
        let compile = |(name, _): &(&str, &str)| {
            let source = dir.join(name);
            let program = bench.file("program");
            let words = command_line(&[
                &"g++",
                &"-O2",
                &"-std=gnu++23",
                &"-I",
                &headers,
                &source,
                &"-o",
                &program,
            ]);
            bench.time(&words, 0)
        };
        bare.push(PROGRAMS.iter().map(compile).sum::<Result<f64>>()?);
    }
    let ratio = median_ratio(&first, &bare);
    say(&format!(
        "\nA new problem with a generator, a reference and a checker\n  \
         Its first verdict {:.2} s  g++ alone {:.2} s {ratio:5.2}x  target {MAX_RATIO}x {}; the very first run {very_first:.2} s\n  \
         A second run      {:.2} s  target: it makes nothing again, {}\n",
        median(&first),
        median(&bare),
        met_or_missed(ratio <= MAX_RATIO),
        median(&second),
        met_or_missed(makes_nothing_again)
    ))?;
    extremes(bench)
}

/// What a validator adds to the first judging of a problem, compared with compiling the solution.
fn extremes(bench: &Bench) -> Result<()> {
    let made = bench.file("cache/stars-judge/made");
    let judge = |dir: &Path| {
        bench.time(
            &command_line(&[&bench.judge, &dir, &dir.with_extension("cpp")]),
            0,
        )
    };
    let (mut added, mut bare) = (Vec::new(), Vec::new());
    let mut makes_nothing_again = true;
    for round in 0..=ROUNDS {
        let plain = judge(&new_problem(bench, 100 + round)?)?;
        let dir = new_problem(bench, 200 + round)?;
        fs::write(
            dir.join("validator.cpp"),
            format!("{VALIDATOR}\n// {round}"),
        )?;
        let whole = judge(&dir)?;
        let before = files_with_times(&made)?;
        judge(&dir)?;
        makes_nothing_again &= before == files_with_times(&made)?;
        // The first round precompiles the header.
        if round > 0 {
            added.push(whole - plain);
            let compile = command_line(&[
                &"g++",
                &"-O2",
                &"-std=gnu++23",
                &dir.with_extension("cpp"),
                &"-o",
                &bench.file("program"),
            ]);
            bare.push(bench.time(&compile, 0)?);
        }
    }
    let ratio = median_ratio(&added, &bare);
    say(&format!(
        "  Extreme cases add {:.2} s  g++ alone {:.2} s {ratio:5.2}x  target {MAX_EXTREMES_RATIO}x {}; nothing is made again, {}\n",
        median(&added),
        median(&bare),
        met_or_missed(ratio <= MAX_EXTREMES_RATIO),
        met_or_missed(makes_nothing_again)
    ))
}

/// A stand-in for `testlib.h`.
fn large_header() -> String {
    let mut text = String::from("#ifndef LARGE_H\n#define LARGE_H\n");
    for name in
        "algorithm cstdlib fstream functional iostream map set sstream string vector".split(' ')
    {
        text += &format!("#include <{name}>\n");
    }
    for number in 0..FUNCTIONS {
        text += &format!(
            "std::string describe{number}(const std::map<std::string, std::vector<int>> &all) {{
               std::ostringstream text;
               for (auto &entry : all) for (int value : entry.second) text << entry.first + \"{number}\" << value;
               return text.str();
             }}\n"
        );
    }
    text + "#endif\n"
}

/// The folder of a problem that no other `round` has, with its solution beside it.
fn new_problem(bench: &Bench, round: usize) -> Result<PathBuf> {
    let dir = bench.folder(&format!("clone/testcase/boj/{round}"))?;
    fs::write(dir.join("metadata.yaml"), "timeLimitMs: 2000")?;
    for (name, code) in PROGRAMS {
        fs::write(
            dir.join(name),
            format!("#include \"testlib.h\"\n{code}\n// {round}"),
        )?;
    }
    fs::write(dir.with_extension("cpp"), format!("{SOLUTION}\n// {round}"))?;
    Ok(dir)
}

fn files_with_times(dir: &Path) -> Result<Vec<(PathBuf, SystemTime)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(dir).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push((entry.path().into(), entry.metadata()?.modified()?));
        }
    }
    Ok(files)
}
