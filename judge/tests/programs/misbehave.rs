//! Programs that test the judge: `misbehave HOW`. The right answer is `ok`.
//!
//! Each is bounded in memory and output, and ends by itself within a minute.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::time::Duration;
use std::{env, fs, process, thread};

const MB: usize = 1 << 20;

extern "C" {
    fn alarm(seconds: u32) -> u32;
    fn clock() -> i64;
    fn close(fd: i32) -> i32;
    fn fork() -> i32;
    fn raise(signal: i32) -> i32;
    fn setsid() -> i32;
    fn signal(signal: i32, handler: usize) -> usize;
    fn syscall(number: i64, ...) -> i64;
    fn wait(status: *mut i32) -> i32;
}

fn sleep(milliseconds: u64) {
    thread::sleep(Duration::from_millis(milliseconds));
}

/// Runs until this process has used so much CPU time.
fn burn(milliseconds: i64) {
    while unsafe { clock() } < 1000 * milliseconds {
        (0..100_000).for_each(|n| drop(black_box(n)));
    }
}

fn touch(megabytes: usize) -> Vec<u8> {
    black_box(vec![1; megabytes * MB])
}

fn grow() {
    let mut held = Vec::new();
    for _ in 0..500 {
        held.push(touch(1));
        sleep(5);
    }
}

fn children(count: usize, work: fn()) {
    for _ in 0..count {
        if unsafe { fork() } == 0 {
            unsafe { alarm(60) };
            work();
            process::exit(0);
        }
    }
}

fn wait_for_children() {
    while unsafe { wait(&mut 0) } > 0 {}
}

fn recurse(depth: usize) -> usize {
    let frame = black_box([depth as u8; 1024]);
    let below = if depth == 0 { 0 } else { recurse(depth - 1) };
    below + black_box(&frame)[0] as usize
}

/// Tells the test which process to look for afterwards.
fn leave_pid() {
    let file = env::args().nth(2).unwrap();
    fs::write(format!("{file}.part"), process::id().to_string()).unwrap();
    fs::rename(format!("{file}.part"), file).unwrap();
}

fn main() {
    unsafe { alarm(60) };
    match env::args().nth(1).unwrap().as_str() {
        "ok" => {}
        "spin" => burn(30_000),
        "sleep" => sleep(50_000),
        "ignore-signals" => {
            // Hang-up, interrupt, terminate and the CPU limit's own.
            [1, 2, 15, 24]
                .into_iter()
                .for_each(|number| drop(unsafe { signal(number, 1) }));
            burn(30_000);
        }
        "close-and-spin" => {
            unsafe { close(1) + close(2) };
            burn(30_000);
        }
        "cpu-in-threads" => {
            thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| burn(1000)))))
        }
        "cpu-in-children" => {
            children(5, || burn(200));
            wait_for_children();
        }
        "cpu-in-unwaited-children" | "cpu-in-ignored-children" => {
            if env::args().any(|arg| arg.contains("ignored")) {
                unsafe { signal(if cfg!(target_os = "linux") { 17 } else { 20 }, 1) };
            }
            // One after another: each holds the pipe open while it lives.
            for _ in 0..8 {
                let (mut reader, writer) = io::pipe().unwrap();
                children(1, || burn(150));
                drop(writer);
                reader.read_to_end(&mut Vec::new()).unwrap();
            }
        }
        "grow" => grow(),
        "grow-without-main" => {
            thread::spawn(grow);
            // Linux's call that ends one thread.
            unsafe { syscall(if cfg!(target_arch = "x86_64") { 60 } else { 93 }, 0) };
        }
        "spike" => drop(touch(80)),
        "memory-in-children" => {
            children(4, || {
                let _held = touch(30);
                sleep(3000);
            });
            wait_for_children();
        }
        "share-memory" => {
            let _held = touch(30);
            children(4, || sleep(300));
            wait_for_children();
        }
        "flood" => (0..2000).for_each(|_| io::stdout().write_all(&[b'\n'; MB]).unwrap()),
        "segfault" => unsafe {
            signal(11, 0);
            raise(11);
        },
        "abort" => process::abort(),
        "right-then-fail" => {
            println!("ok");
            eprintln!("first words\n{}last words", "filler\n".repeat(5000));
            process::exit(1);
        }
        "recurse" => drop(black_box(recurse(60 * 1024))),
        "untouched" => drop(black_box(vec![0u8; 1024 * MB])),
        "chatter" => (0..50).for_each(|_| io::stderr().write_all(&[b'e'; MB]).unwrap()),
        "babble" => (0..1200).for_each(|_| io::stderr().write_all(&[b'e'; MB]).unwrap()),
        "by-name" => {
            assert_eq!(fs::read_to_string("/dev/stdin").unwrap(), "in\n");
            fs::write("/dev/stdout", "o").unwrap();
            return fs::write("/dev/stdout", "k\n").unwrap();
        }
        "scratch" => {
            assert_eq!(fs::read_dir(".").unwrap().count(), 0);
            fs::create_dir_all("a/b").unwrap();
            fs::write("a/b/c", "scratch").unwrap();
            fs::write(env::temp_dir().join("d"), "scratch").unwrap();
            process::Command::new("chmod")
                .args(["000", "a/b", "a"])
                .status()
                .unwrap();
        }
        "damage-input" => drop(fs::write("/dev/stdin", "damaged")),
        "busy" => burn(700),
        "brief-children" => (0..10).for_each(|_| {
            children(1, || burn(10));
            wait_for_children();
        }),
        "naps" => (0..50_000).for_each(|_| sleep(1)),
        how @ ("background" | "escape" | "escape-and-sleep") => {
            children(1, || {
                if env::args().nth(1).unwrap().starts_with("escape") {
                    unsafe { setsid() };
                }
                leave_pid();
                sleep(50_000);
            });
            while fs::metadata(env::args().nth(2).unwrap()).is_err() {
                sleep(1);
            }
            sleep(if how == "escape-and-sleep" { 50_000 } else { 0 });
        }
        other => panic!("no such behaviour: {other}"),
    }
    println!("ok");
}
