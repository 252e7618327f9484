//! `add` on a real terminal.

use crate::{Desk, JUDGE, eventually, send};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::tcgetattr;
use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Child, Stdio};

struct Terminal {
    keys: File,
    device: File,
}

impl Terminal {
    fn new() -> Self {
        let keys = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&keys, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keys)
            .and_then(|()| pty::unlockpt(&keys))
            .unwrap();
        let name = pty::ptsname(&keys, Vec::new())
            .unwrap()
            .into_string()
            .unwrap();
        let device = File::options()
            .read(true)
            .write(true)
            .custom_flags(libc::O_NOCTTY)
            .open(name);
        Self {
            keys: keys.into(),
            device: device.unwrap(),
        }
    }

    fn modes(&self) -> String {
        format!("{:?}", tcgetattr(&self.device).unwrap())
    }

    fn press(&self, keys: &str) {
        (&self.keys).write_all(keys.as_bytes()).unwrap();
    }

    /// Starts `add`, and waits for its first word.
    fn add(&self, desk: &Desk) -> Child {
        let mut add = desk.start(JUDGE);
        add.args(["add", "p"])
            .stdin(self.device.try_clone().unwrap())
            .stdout(Stdio::null())
            .stderr(File::create(desk.path("log")).unwrap());
        let add = add.spawn().unwrap();
        // A screen takes what is echoed.
        let mut echo = self.keys.try_clone().unwrap();
        std::thread::spawn(move || std::io::copy(&mut echo, &mut std::io::sink()));
        eventually("the prompt", || !desk.read("log").is_empty());
        add
    }
}

#[test]
fn a_line_of_any_length_arrives_whole_and_can_be_edited() {
    let (desk, terminal) = (Desk::empty(), Terminal::new());
    let (before, long) = (terminal.modes(), "12345 ".repeat(10_000));
    let mut add = terminal.add(&desk);
    terminal.press(&format!(
        "{long}\r별달\x7f!\nwrong\x15a bc \x17d\n\x04no end\x04\x04"
    ));
    assert!(add.wait().unwrap().success(), "{}", desk.read("log"));
    assert!(desk.read("p/1.in") == format!("{long}\n별!\na d\n"));
    assert_eq!(desk.read("p/1.out"), "no end");
    assert_eq!(terminal.modes(), before);
}

#[test]
fn the_terminal_is_restored_after_a_signal_or_an_error() {
    let (desk, terminal) = (Desk::empty(), Terminal::new());
    let before = terminal.modes();
    for signal in [Some(1), Some(2), Some(15), None] {
        let mut add = terminal.add(&desk);
        assert_ne!(terminal.modes(), before);
        match signal {
            Some(signal) => send(signal, &add),
            None => terminal.press("\x04"),
        }
        assert!(!add.wait().unwrap().success());
        assert_eq!(
            (terminal.modes(), desk.list("p").len()),
            (before.clone(), 0)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_was_pasted_before_the_prompt_counts_unless_the_terminal_cut_it() {
    for (length, status) in [(100, 0), (5000, 2)] {
        let (desk, terminal) = (Desk::empty(), Terminal::new());
        let line = "7".repeat(length) + "\n";
        terminal.press(&format!("{line}\x04ok\n\x04"));
        eventually("the line", || {
            rustix::io::ioctl_fionread(&terminal.device).unwrap() > 0
        });
        assert_eq!(terminal.add(&desk).wait().unwrap().code(), Some(status));
        match status {
            0 => assert_eq!([desk.read("p/1.in"), desk.read("p/1.out")], [&line, "ok\n"]),
            _ => assert!(desk.read("log").contains("paste it again") && desk.list("p").is_empty()),
        }
    }
}
