//! When a header is precompiled, and when it is not.

use crate::listening::Listener;
use crate::templates::problem;
use crate::{Desk, eventually, has, send};
use std::fs::{self, File};
use std::process::Stdio;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

/// How many headers are ready.
fn headers(desk: &Desk) -> usize {
    let folders = fs::read_dir(desk.path("cache/stars-judge/headers"))
        .into_iter()
        .flatten();
    folders
        .filter(|dir| dir.as_ref().unwrap().path().join("flags.json").exists())
        .count()
}

/// Gives the desk a `g++` that runs the shell command `first`, and then compiles with a small `bits/stdc++.h`.
///
/// The real header takes seconds to read, and what it holds has no bearing on when it is precompiled.
fn use_small_header(desk: &Desk, first: &str) {
    let folder = desk.path("system");
    let compile = format!("PATH=${{PATH#*:}} exec g++ -isystem {folder:?} \"$@\"");
    desk.tool("g++", &format!("{first}\n{compile}"))
        .write("system/bits/stdc++.h", "#include <iostream>\n");
}

/// A desk whose compiler hangs when it is to precompile, once it has made the file `started`.
fn desk_that_never_precompiles() -> Desk {
    let desk = Desk::with_case("", "1");
    let started = desk.path("started");
    let hang = format!("case \"$*\" in all.hpp*) touch {started:?}; exec sleep 100;; esac");
    use_small_header(&desk, &hang);
    desk
}

#[test]
fn one_header_serves_every_site_and_folder_and_none_follows_a_compile_error_or_a_crash() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "1");
    use_small_header(&desk, "");
    desk.write("a.cpp", format!("{INCLUDE}int main() {{ oops }}"));
    assert_eq!((desk.verdict(&["a.cpp"]), headers(&desk)), ("CE".into(), 0));
    desk.write(
        "a.cpp",
        format!("{INCLUDE}int main() {{ return *(volatile int *)0; }}"),
    );
    for (site, folder) in [("boj", "."), ("other", "p")] {
        let mut judge = desk.command(&["--site", site]);
        judge.args([desk.path("p"), desk.path("a.cpp")]);
        judge
            .current_dir(desk.path(folder))
            .env("JAVA_HOME", "/opt/java")
            .assert()
            .code(1);
        assert_eq!(headers(&desk), 1, "{site}");
    }
}

#[test]
fn ctrl_c_skips_it_and_leaves_the_exit_status() {
    if !has("g++") {
        return;
    }
    for (printed, status) in [(1, 0), (2, 1)] {
        let desk = desk_that_never_precompiles();
        desk.write(
            "a.cpp",
            format!("{INCLUDE}int main() {{ std::cout << {printed}; }}"),
        );
        let mut judge = desk
            .process(&["a.cpp"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        eventually("precompiling", || desk.path("started").exists());
        send(libc::SIGINT, &judge);
        assert_eq!(judge.wait().unwrap().code(), Some(status));
        assert_eq!((headers(&desk), desk.temporary_files()), (0, 0));
    }
}

#[test]
fn watch_judges_the_next_save_without_waiting_for_it() {
    if !has("g++") {
        return;
    }
    let desk = desk_that_never_precompiles();
    desk.write(
        "a.cpp",
        format!("{INCLUDE}int main() {{ std::cout << 2; }}"),
    );
    let mut judge = desk.process(&["a.cpp", "--watch"]);
    let mut judge = judge
        .stdout(File::create(desk.path("log")).unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("precompiling", || desk.path("started").exists());
    desk.write("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }");
    eventually("the next verdict", || {
        desk.read("log").contains("1 of 1 case accepted")
    });
    send(libc::SIGINT, &judge);
    assert_eq!(
        (judge.wait().unwrap().code(), desk.temporary_files()),
        (None, 0)
    );
}

#[test]
fn listen_makes_it_while_it_is_idle_and_does_not_wait_for_it_to_end() {
    if !has("g++") {
        return;
    }
    let desk = Desk::empty();
    use_small_header(&desk, "");
    let listener = Listener::with(&desk, &["--language", "c++"]);
    listener.post(&problem("7"));
    eventually("the header", || headers(&desk) == 1);
    drop(listener);
    desk.run(&["1000.cpp"]).success();
    assert_eq!(headers(&desk), 1);

    let desk = desk_that_never_precompiles();
    let listener = Listener::with(&desk, &["--language", "c++", "--once"]);
    eventually("precompiling", || desk.path("started").exists());
    listener.finish(&[problem("7")]);
    assert_eq!((headers(&desk), desk.temporary_files()), (0, 0));
}
