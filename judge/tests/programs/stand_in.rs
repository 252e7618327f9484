//! Stands in for `cat`, `cp`, `echo`, `tr`, `true` and `false` under those names, and otherwise misbehaves as it is told.
//!
//! Each behaviour is bounded, and ends by itself within a minute.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

fn child(args: &[&str]) -> io::Result<process::Child> {
    Command::new(env::current_exe()?).args(args).spawn()
}

fn main() -> io::Result<()> {
    let name = env::current_exe()?
        .file_stem()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned();
    let args = Vec::from_iter(env::args().skip(1));
    let started = Instant::now();
    let is_early = || started.elapsed() < Duration::from_secs(50);
    match (&*name, &Vec::from_iter(args.iter().map(String::as_str))[..]) {
        ("true", _) => {}
        ("false", _) => process::exit(1),
        ("echo", words) => println!("{}", words.join(" ")),
        ("cat", []) => io::copy(&mut io::stdin(), &mut io::stdout()).map(drop)?,
        ("cat", [file]) => io::stdout().write_all(&fs::read(file)?)?,
        ("cp", [from, to]) => fs::copy(from, to).map(drop)?,
        ("tr", [old, new]) => print!("{}", io::read_to_string(io::stdin())?.replace(old, new)),
        (_, ["spin"]) => while is_early() {},
        (_, ["sleep"]) => thread::sleep(Duration::from_secs(50)),
        (_, ["grow"]) => {
            let _held = black_box(vec![1u8; 300 << 20]);
            thread::sleep(Duration::from_secs(50));
        }
        (_, ["flood"]) => (0..200).try_for_each(|_| io::stdout().write_all(&[b'x'; 1 << 20]))?,
        (_, ["crlf"]) => print!("o\r\nk\r\n"),
        (_, ["parent-of", how @ ..]) => child(how)?.wait().map(drop)?,
        // The test sees from the file whether it still lives.
        (_, ["beat", file]) => {
            while is_early() {
                fs::write(file, format!("{:?}", started.elapsed()))?;
                thread::sleep(Duration::from_millis(10));
            }
        }
        (_, ["leave", file]) => {
            child(&["beat", file])?;
            while is_early() && fs::metadata(file).is_err() {}
        }
        other => panic!("no such behaviour: {other:?}"),
    }
    Ok(())
}
