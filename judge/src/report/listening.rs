//! What `listen` says.

use super::rerun::command_line;
use super::terminal::{BOLD, count, escape, indented, say, show, tell};
use super::wrap::{clipped, wrapped};
use crate::problem::Message;
use crate::report::diagnostic::Diagnostic;
use crate::tasks::listen::{MOST_BODY, Received, Rejection};
use anyhow::Result;
use stars_base::units::Bytes;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub fn started(port: u16, dir: &Path) -> Result<()> {
    let place = if dir == "." {
        "this folder".into()
    } else {
        show(dir)
    };
    say(&format!(
        "Listening on 127.0.0.1:{port} for problems to put in {place}. Ctrl-C stops.\n\
         Open a problem or a contest in your browser, and click Competitive Companion's plus.\n"
    ))
}

pub fn made(source: &Path) -> Result<()> {
    say(&format!("\nMade {}", show(source)))
}

pub fn several_templates(files: &[PathBuf]) {
    let files = Vec::from_iter(files.iter().map(|file| show(file)));
    tell(&format!(
        "No sources will be made, since you have several templates: choose with --language.\n{}",
        indented(files)
    ));
}

pub fn received(message: &Message, received: &Received, next: &[OsString]) -> Result<()> {
    let dir = show(&received.dir);
    let title = clipped(&escape(&message.name), 100);
    let mut text = format!(
        "\n{BOLD}{dir}{BOLD:#} {title}: {} added\n",
        count(received.added as u64, "sample")
    );
    if received.was_known {
        text += "  Its settings and cases were there already, and stay as they are.\n";
    }
    for file in &received.differing {
        text += &format!(
            "  Your {} differs from the site's sample, and was kept.\n",
            show(file)
        );
    }
    if !received.differing.is_empty() {
        text += "  To take the site's, delete that case's input and answer, and send the problem again.\n";
    }
    for limit in message.unusable_limits() {
        text += &format!("  note: {}\n", Diagnostic::from(&limit.unusable()));
    }
    if message.is_interactive() {
        text += "  It is interactive: it needs an interactor, and inputs for that, before \
            it can be judged.\n";
    }
    say(&format!(
        "{}  Next: {}\n",
        wrapped(&text),
        command_line(next)
    ))
}

pub fn refused(rejection: &Rejection) {
    let why = match rejection {
        Rejection::Unfinished | Rejection::NotHttp => "it is not HTTP".into(),
        Rejection::Method(method) => format!("its method is {method}, not POST"),
        Rejection::Host(host) => format!("it is for the host {host}"),
        Rejection::Origin(origin) => format!("it comes from the web page {origin}"),
        Rejection::Type(kind) => format!("its type is {kind}, not JSON"),
        Rejection::NoLength => "it states no length".into(),
        Rejection::TooLarge => format!("it is over {}", Bytes(MOST_BODY as u64)),
        Rejection::NoProblem(why) => format!("it is no problem that can be used: {why}"),
    };
    tell(&format!(
        "Refused a request: {}\n",
        clipped(&escape(why), 200)
    ));
}
