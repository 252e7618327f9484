//! Making inputs from a shape, and a whole search for a failing one.

use super::{Bench, command_line, median, median_ratio, met_or_missed, say};
use anyhow::Result;
use std::fs;

const ROUNDS: usize = 7;

const PYTHON_GENERATOR: &str =
    "import random\nn = 10**6\nprint(n)\nprint(*(random.randint(1, 10**9) for _ in range(n)))";

/// A right solution: for each value, the number of smaller ones. It ends in a comment, which each round changes.
const SOLUTION: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    vector<int> sorted = a;
    sort(sorted.begin(), sorted.end());
    for (int x : a) cout << lower_bound(sorted.begin(), sorted.end(), x) - sorted.begin() << '\\n';
}
//";

pub fn run(bench: &Bench) -> Result<()> {
    say("\nShapes\n")?;
    generating(bench)?;
    searching(bench)
}

fn generating(bench: &Bench) -> Result<()> {
    let generate = |count: usize| {
        let shape = format!("n=1..{count}; a[n]=1..1e9");
        command_line(&[&bench.judge, &"generate", &"--size=max", &"--shape", &shape])
    };
    let [small, large] = [500_000, 5_000_000].map(|count| bench.memory(&generate(count), ""));
    let (small, large) = (small?, large?);
    say(&format!(
        "  {:26}{small:7.1} MB, and {large:.1} MB for ten times as many {:5.2}x  target 10x {}\n",
        "Memory, 500,000 numbers",
        large / small,
        met_or_missed(large / small <= 10.0)
    ))?;

    let name = "A million numbers";
    let python = command_line(&[&"python3", &"-c", &PYTHON_GENERATOR]);
    if bench.time(&python, 0).is_err() {
        return say(&format!("  {name:26}skipped: Python is not installed\n"));
    }
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for _ in 0..ROUNDS {
        ours.push(bench.time(&generate(1_000_000), 0)?);
        theirs.push(bench.time(&python, 0)?);
    }
    let ratio = median_ratio(&theirs, &ours);
    say(&format!(
        "  {name:26}{:7.3} s  Python {:5.3} s {ratio:5.1}x as fast  target 5x {}\n",
        median(&ours),
        median(&theirs),
        met_or_missed(ratio >= 5.0)
    ))
}

fn searching(bench: &Bench) -> Result<()> {
    let name = "A search after an edit";
    let dir = bench.folder("stress")?;
    let file = dir.join("a.cpp");
    let search = command_line(&[
        &bench.judge,
        &"stress",
        &dir,
        &file,
        &"--shape",
        &"n=1..2e5; a[n]=1..1e9",
    ]);
    let gxx = command_line(&[
        &"g++",
        &file,
        &"-o",
        &bench.file("a"),
        &"-O2",
        &"-static",
        &"-std=gnu++17",
    ]);
    fs::write(&file, SOLUTION)?;
    if bench.time(&gxx, 0).is_err() {
        return say(&format!("  {name:26}skipped: g++ is not installed\n"));
    }
    let first = bench.time(&search, 0)?;
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for round in 0..ROUNDS {
        fs::write(&file, format!("{SOLUTION}{round}"))?;
        ours.push(bench.time(&search, 0)?);
        theirs.push(bench.time(&gxx, 0)?);
    }
    let ratio = median_ratio(&ours, &theirs);
    say(&format!(
        "  {name:26}{:7.3} s  g++ {:5.3} s {ratio:5.2}x  target 2.5x {}; the very first run {first:.2} s\n",
        median(&ours),
        median(&theirs),
        met_or_missed(ratio <= 2.5)
    ))
}
