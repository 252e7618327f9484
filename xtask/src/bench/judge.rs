//! The judge against online-judge-tools, and against itself at ten times the load.

use super::{Bench, Words, mark, median, median_ratio, words};
use crate::cargo;
use crate::variant::Target;
use anyhow::{Result, ensure};
use stars_judge::terminal::say;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

const ROUNDS: usize = 5;
const MAX_MB: f64 = 32.0;

/// Ten times the load may take this many times as long and still count as linear.
const MAX_GROWTH: f64 = 13.0;

pub fn run(bench: &Bench) -> Result<()> {
    against_oj(bench)?;
    say(&format!(
        "\nTen times the load; targets {MAX_GROWTH}x the time and {MAX_MB} MB\n"
    ))?;
    let tiny = [tiny_cases(bench, 1000)?, tiny_cases(bench, 10_000)?];
    growth(
        bench,
        "1,000 to 10,000 cases",
        tiny.map(|dir| ours(bench, &dir, &[&"cat"])),
        0,
    )?;
    for (name, line_end) in [("30 to 300 MB", b'\n'), ("the same, no line ends", b' ')] {
        let runs = [
            large_output(bench, 30, line_end)?,
            large_output(bench, 300, line_end)?,
        ];
        growth(bench, name, runs, 1)?;
    }
    let daily = words(&[&"cargo", &"xtask", &"judge", &"2447", &"2448"]);
    let seconds = (0..ROUNDS)
        .map(|_| bench.time(&daily, 0))
        .collect::<Result<Vec<_>>>()?;
    say(&format!(
        "\ncargo xtask judge, nothing to rebuild: {:.2} s\n",
        median(seconds)
    ))
}

fn ours(bench: &Bench, dir: &Path, command: &[&dyn AsRef<OsStr>]) -> Words {
    [
        words(&[&bench.judge, &dir, &"--jobs=2", &"--"]),
        words(command),
    ]
    .concat()
}

fn against_oj(bench: &Bench) -> Result<()> {
    // oj asks PyPI for updates unless its cache says that it just has.
    let fresh = serde_json::json!({"time": u32::MAX, "version": "0.0.0"});
    let cache = serde_json::json!({"online-judge-tools": fresh, "online-judge-api-client": fresh});
    fs::write(
        bench.folder("cache/online-judge-tools")?.join("pypi.json"),
        cache.to_string(),
    )?;
    let has_oj = bench.time(&words(&[&"oj", &"--version"]), 0).is_ok();
    say(match has_oj {
        true => "stars-judge against oj, two jobs each\n",
        false => {
            "oj is absent, so there are no ratios: pip install online-judge-tools==11.5.1 setuptools\n"
        }
    })?;

    // oj reads no gzip and forgives no padding, so it gets the solution's own outputs to compare with.
    let target = Target::default_of(bench.workspace, "2448");
    let solution = cargo::executable(bench.workspace, &target)??;
    let (all, one) = (bench.folder("all")?, bench.folder("one")?);
    for n in (0..=10).map(|k| 3 << k) {
        let input = all.join(format!("n{n}.in"));
        fs::write(&input, format!("{n}\n"))?;
        let mut command = bench.command(&words(&[&solution]));
        command
            .stdin(File::open(&input)?)
            .stdout(File::create(input.with_extension("out"))?);
        ensure!(command.status()?.success(), "the solution failed on {n}");
    }
    for name in ["n3072.in", "n3072.out"] {
        fs::copy(all.join(name), one.join(name))?;
    }
    let (mut wrong, wrong_file) = (fs::read(one.join("n3072.out"))?, bench.file("wrong"));
    let middle = wrong.len() / 2;
    let star = wrong[middle..]
        .iter()
        .position(|&cell| cell == b'*')
        .unwrap_or(0);
    wrong[middle + star] = b' ';
    fs::write(&wrong_file, wrong)?;

    let (cases, tiny) = (
        std::path::absolute(bench.workspace.cases("2448"))?,
        tiny_cases(bench, 1000)?,
    );
    let on_real = |pattern: &str, command: &[&dyn AsRef<OsStr>]| {
        let mut line = ours(bench, &cases, command);
        line.insert(2, format!("--case={pattern}").into());
        line
    };
    // oj splits its command as a shell would.
    let quoted = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', "'\\''"));
    let oj = |dir: &Path, command: String| {
        words(&[&"oj", &"test", &"-j2", &"-d", &dir, &"-c", &command])
    };
    let workloads = [
        (
            "the 11 cases of 2448",
            10.0,
            0,
            on_real("n*", &[&solution]),
            oj(&all, quoted(&solution)),
        ),
        (
            "1,000 tiny cases",
            10.0,
            0,
            ours(bench, &tiny, &[&"cat"]),
            oj(&tiny, "cat".into()),
        ),
        (
            "one wrong cell in 18.9 MB",
            50.0,
            1,
            on_real("n3072", &[&"cat", &wrong_file]),
            oj(&one, format!("cat {}", quoted(&wrong_file))),
        ),
    ];
    for (name, target, status, ours, theirs) in workloads {
        let entrants = [ours, theirs];
        let times = interleave(bench, &entrants[..1 + usize::from(has_oj)], status)?;
        let mut row = format!("  {name:26}{:7.3} s", median(times[0].clone()));
        if let [ours, theirs] = &times[..] {
            let (ratio, theirs) = (median_ratio(theirs, ours), median(theirs.clone()));
            row += &format!(
                "  oj {theirs:5.2} s {ratio:6.1}x  target {target}x {}",
                mark(ratio >= target)
            );
        }
        say(&(row + "\n"))?;
    }
    Ok(())
}

fn interleave(bench: &Bench, commands: &[Words], status: i32) -> Result<Vec<Vec<f64>>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter().zip(&mut times) {
            times.push(bench.time(command, status)?);
        }
    }
    Ok(times)
}

fn growth(bench: &Bench, name: &str, runs: [Words; 2], status: i32) -> Result<()> {
    let times = interleave(bench, &runs, status)?;
    let (ratio, memory) = (
        median_ratio(&times[1], &times[0]),
        bench.memory(&runs[1], "")?,
    );
    let [small, large] = [0, 1].map(|at| median(times[at].clone()));
    let mark = mark(ratio <= MAX_GROWTH && memory <= MAX_MB);
    say(&format!(
        "  {name:26}{small:7.3} s to {large:5.2} s {ratio:6.1}x {memory:5.1} MB  {mark}\n"
    ))
}

fn tiny_cases(bench: &Bench, count: usize) -> Result<PathBuf> {
    let dir = bench.folder(&format!("tiny-{count}"))?;
    for number in 0..count {
        for end in ["in", "out"] {
            fs::write(dir.join(format!("{number}.{end}")), format!("{number}\n"))?;
        }
    }
    Ok(dir)
}

/// A run whose output has this many MB, and is wrong in its very last cell.
fn large_output(bench: &Bench, megabytes: usize, line_end: u8) -> Result<Words> {
    let dir = bench.folder(&format!("large-{megabytes}"))?;
    let mut row = b"** *".repeat(256);
    row[1023] = line_end;
    fs::write(dir.join("1.in"), "")?;
    for (name, last) in [("1.out", b"*\n"), ("wrong", b"#\n")] {
        let mut file = BufWriter::new(File::create(dir.join(name))?);
        (0..megabytes * 1024).try_for_each(|_| file.write_all(&row))?;
        file.write_all(last)?;
        file.into_inner()?.sync_all()?;
    }
    Ok(ours(bench, &dir, &[&"cat", &dir.join("wrong")]))
}
