//! The judge's speed, compared with online-judge-tools (`oj`) and with itself at ten times the load.

use super::{
    Bench, CommandLine, cargo_build, command_line, median, median_ratio, met_or_missed, say,
};
use anyhow::{Result, ensure};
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
        tiny.map(|dir| judge_command(bench, &dir, &[&"cat"])),
        0,
    )?;
    for (name, line_end) in [("30 to 300 MB", b'\n'), ("the same, no line ends", b' ')] {
        let runs = [
            large_output(bench, 30, line_end)?,
            large_output(bench, 300, line_end)?,
        ];
        growth(bench, name, runs, 1)?;
    }
    let daily = command_line(&[&"cargo", &"xtask", &"judge", &"2447", &"2448"]);
    let seconds = (0..ROUNDS)
        .map(|_| bench.time(&daily, 0))
        .collect::<Result<Vec<_>>>()?;
    say(&format!(
        "\ncargo xtask judge, nothing to rebuild: {:.2} s\n",
        median(&seconds)
    ))
}

/// The command line that judges `command` on the cases in `dir`.
fn judge_command(bench: &Bench, dir: &Path, command: &[&dyn AsRef<OsStr>]) -> CommandLine {
    [
        command_line(&[&bench.judge, &dir, &"--jobs=2", &"--"]),
        command_line(command),
    ]
    .concat()
}

/// One job that both the judge and oj are timed on.
struct Workload {
    name: &'static str,
    /// How many times as fast as oj the judge must be.
    min_speedup: f64,
    /// The exit status that both commands must end with.
    status: i32,
    ours: CommandLine,
    oj: CommandLine,
}

fn against_oj(bench: &Bench) -> Result<()> {
    let has_oj = prepare_oj(bench)?;
    say(if has_oj {
        "stars-judge against oj, two jobs each\n"
    } else {
        "oj is absent, so there are no ratios: pip install online-judge-tools==11.5.1 setuptools\n"
    })?;
    for workload in workloads(bench)? {
        let Workload {
            name,
            min_speedup,
            status,
            ours,
            oj,
        } = workload;
        let commands = if has_oj { vec![ours, oj] } else { vec![ours] };
        let times = interleave(bench, &commands, status)?;
        let mut row = format!("  {name:26}{:7.3} s", median(&times[0]));
        if let [ours, theirs] = &times[..] {
            let ratio = median_ratio(theirs, ours);
            let theirs = median(theirs);
            let mark = met_or_missed(ratio >= min_speedup);
            row += &format!("  oj {theirs:5.2} s {ratio:6.1}x  target {min_speedup}x {mark}");
        }
        say(&(row + "\n"))?;
    }
    Ok(())
}

/// Stops oj from checking for updates, and returns whether it is installed.
fn prepare_oj(bench: &Bench) -> Result<bool> {
    // oj asks PyPI for updates unless its cache says that it just has.
    let fresh = serde_json::json!({"time": u32::MAX, "version": "0.0.0"});
    let cache = serde_json::json!({"online-judge-tools": fresh, "online-judge-api-client": fresh});
    let file = bench.folder("cache/online-judge-tools")?.join("pypi.json");
    fs::write(file, cache.to_string())?;
    Ok(bench.time(&command_line(&[&"oj", &"--version"]), 0).is_ok())
}

/// Writes the files that the workloads need, and returns their commands.
fn workloads(bench: &Bench) -> Result<[Workload; 3]> {
    let solution = cargo_build("stars-solutions", "--bin=boj2448")?;
    let all = cases_for_oj(bench, &solution)?;
    let one = bench.folder("one")?;
    for name in ["n3072.in", "n3072.out"] {
        fs::copy(all.join(name), one.join(name))?;
    }
    let wrong_file = bench.file("wrong");
    fs::write(
        &wrong_file,
        without_one_star(fs::read(one.join("n3072.out"))?),
    )?;

    let cases = std::path::absolute("cases/2448")?;
    let tiny = tiny_cases(bench, 1000)?;
    let on_real_cases = |pattern: &str, command: &[&dyn AsRef<OsStr>]| {
        let mut line = judge_command(bench, &cases, command);
        line.insert(2, format!("--case={pattern}").into());
        line
    };
    // oj splits its command as a shell would.
    let quoted = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', "'\\''"));
    let oj = |dir: &Path, command: String| {
        command_line(&[&"oj", &"test", &"-j2", &"-d", &dir, &"-c", &command])
    };
    Ok([
        Workload {
            name: "the 11 cases of 2448",
            min_speedup: 10.0,
            status: 0,
            ours: on_real_cases("n*", &[&solution]),
            oj: oj(&all, quoted(&solution)),
        },
        Workload {
            name: "1,000 tiny cases",
            min_speedup: 10.0,
            status: 0,
            ours: judge_command(bench, &tiny, &[&"cat"]),
            oj: oj(&tiny, "cat".into()),
        },
        Workload {
            name: "one wrong cell in 18.9 MB",
            min_speedup: 50.0,
            status: 1,
            ours: on_real_cases("n3072", &[&"cat", &wrong_file]),
            oj: oj(&one, format!("cat {}", quoted(&wrong_file))),
        },
    ])
}

/// Makes a folder of 2448's cases whose expected outputs are those of `solution` itself.
/// oj cannot use the real cases, since it reads no gzip and does not ignore trailing spaces.
fn cases_for_oj(bench: &Bench, solution: &Path) -> Result<PathBuf> {
    let dir = bench.folder("all")?;
    for n in (0..=10).map(|k| 3 << k) {
        let input = dir.join(format!("n{n}.in"));
        fs::write(&input, format!("{n}\n"))?;
        let mut command = bench.command(&command_line(&[&solution]));
        command
            .stdin(File::open(&input)?)
            .stdout(File::create(input.with_extension("out"))?);
        ensure!(command.status()?.success(), "the solution failed on {n}");
    }
    Ok(dir)
}

/// Blanks the first star in the second half of `output`.
fn without_one_star(mut output: Vec<u8>) -> Vec<u8> {
    let middle = output.len() / 2;
    let star = output[middle..].iter().position(|&cell| cell == b'*');
    output[middle + star.unwrap_or(0)] = b' ';
    output
}

/// Runs the commands in turn for every round, and returns each command's times in seconds.
fn interleave(bench: &Bench, commands: &[CommandLine], status: i32) -> Result<Vec<Vec<f64>>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter().zip(&mut times) {
            times.push(bench.time(command, status)?);
        }
    }
    Ok(times)
}

/// Prints how much longer the second of `runs` takes than the first, and its memory.
fn growth(bench: &Bench, name: &str, runs: [CommandLine; 2], status: i32) -> Result<()> {
    let times = interleave(bench, &runs, status)?;
    let ratio = median_ratio(&times[1], &times[0]);
    let memory = bench.memory(&runs[1], "")?;
    let small = median(&times[0]);
    let large = median(&times[1]);
    let mark = met_or_missed(ratio <= MAX_GROWTH && memory <= MAX_MB);
    say(&format!(
        "  {name:26}{small:7.3} s to {large:5.2} s {ratio:6.1}x {memory:5.1} MB  {mark}\n"
    ))
}

pub fn tiny_cases(bench: &Bench, count: usize) -> Result<PathBuf> {
    let dir = bench.folder(&format!("tiny-{count}"))?;
    for number in 0..count {
        for end in ["in", "out"] {
            fs::write(dir.join(format!("{number}.{end}")), format!("{number}\n"))?;
        }
    }
    Ok(dir)
}

/// The command line that judges an output of this many MB, which is wrong in its very last cell.
fn large_output(bench: &Bench, megabytes: usize, line_end: u8) -> Result<CommandLine> {
    let dir = bench.folder(&format!("large-{megabytes}"))?;
    let mut row = b"** *".repeat(256);
    row[1023] = line_end;
    fs::write(dir.join("1.in"), "")?;
    for (name, last) in [("1.out", b"*\n"), ("wrong", b"#\n")] {
        let mut file = BufWriter::new(File::create(dir.join(name))?);
        for _ in 0..megabytes * 1024 {
            file.write_all(&row)?;
        }
        file.write_all(last)?;
        file.into_inner()?.sync_all()?;
    }
    Ok(judge_command(bench, &dir, &[&"cat", &dir.join("wrong")]))
}
