//! Ordinary programs do not notice that they are contained.

use crate::containment::can_contain;
use crate::{Desk, has};
use std::os::unix::fs::symlink;

const C: &str = r#"#include <pthread.h>
#include <stdio.h>
static char word[9];
static void *work(void *file) { fputs(word, (FILE *)file); rewind((FILE *)file); return 0; }
int main(void) {
    pthread_t thread;
    FILE *file = tmpfile();
    if (fscanf(fopen("/dev/stdin", "r"), "%8s", word) != 1) return 1;
    pthread_create(&thread, 0, work, file);
    pthread_join(thread, 0);
    puts(fgets(word, 9, file));
}"#;

/// Each copies `/dev/stdin` to a temporary file in a thread, and prints that file.
const PROGRAMS: [(&str, &str, &str); 9] = [
    (
        "mcs",
        "a.cs",
        r#"using System.IO;
        class Program { static void Main() {
            var file = Path.GetTempFileName();
            System.Threading.Tasks.Task.Run(() => File.WriteAllText(file, System.Console.ReadLine())).Wait();
            System.Console.WriteLine(File.ReadAllText(file).Substring((int)System.Numerics.BigInteger.Zero));
        } }"#,
    ),
    ("gcc", "a.c", C),
    ("g++", "a.cpp", C),
    (
        "rustc",
        "a.rs",
        r#"fn main() {
            let file = std::env::temp_dir().join("t");
            std::thread::scope(|scope| drop(scope.spawn(|| std::fs::copy("/dev/stdin", &file).unwrap())));
            print!("{}", std::fs::read_to_string(file).unwrap());
        }"#,
    ),
    (
        "javac",
        "a.java",
        r#"import java.nio.file.*;
        class Main { public static void main(String[] args) throws Exception {
            Path file = Files.createTempFile("t", "");
            var task = new java.util.concurrent.FutureTask<>(() -> Files.write(file, Files.readAllBytes(Path.of("/dev/stdin"))));
            new Thread(task).start();
            System.out.print(Files.readString(task.get()));
        } }"#,
    ),
    (
        "kotlinc-jvm",
        "a.kt",
        r#"import java.io.File
        fun main() {
            val file = File.createTempFile("temp", "")
            kotlin.concurrent.thread { file.writeText(File("/dev/stdin").readText()) }.join()
            print(file.readText())
        }"#,
    ),
    (
        "python3",
        "a.py",
        "import tempfile, threading\nwith tempfile.TemporaryDirectory() as folder, open(folder + '/t', 'w+') as file:\n  \
         thread = threading.Thread(target=lambda: file.write(open('/dev/stdin').read()))\n  \
         thread.start(); thread.join(); file.seek(0); print(file.read())",
    ),
    (
        "node",
        "a.js",
        r#"const fs = require("fs"), file = require("os").tmpdir() + "/t";
        fs.promises.writeFile(file, fs.readFileSync("/dev/stdin")).then(() => console.log(fs.readFileSync(file, "utf8")));"#,
    ),
    (
        "go",
        "a.go",
        r#"package main
        import "os"
        func main() {
            file, _ := os.CreateTemp("", "t")
            done := make(chan bool)
            go func() { text, _ := os.ReadFile("/dev/stdin"); file.Write(text); done <- true }()
            <-done
            text, _ := os.ReadFile(file.Name())
            os.Stdout.Write(text)
        }"#,
    ),
];

#[test]
fn every_language_has_threads_temporary_files_and_dev_stdin() {
    if !can_contain() {
        return;
    }
    let desk = Desk::with_case("ok", "ok");
    let mut files = Vec::new();
    for (tool, file, source) in PROGRAMS {
        files.extend(has(tool).then_some(file));
        desk.write(file, source);
    }
    desk.judge(&files).success();
    for (tool, args) in [
        ("pypy3", ["a.py", "--language=pypy"]),
        ("g++", ["a.cpp", "--debug"]),
        ("rustc", ["a.rs", "--debug"]),
    ] {
        assert!(!has(tool) || desk.verdict(&args) == "AC", "{args:?}");
    }
}

#[test]
fn a_wrong_answer_is_never_blamed_on_what_a_runtime_tries_by_itself() {
    if !can_contain() {
        return;
    }
    let desk = Desk::with_case("ok", "no");
    let mut files = Vec::new();
    for (tool, file, source) in PROGRAMS {
        files.extend(has(tool).then_some(file));
        desk.write(file, source);
    }
    let reports = [
        desk.text(&files),
        desk.text(&["a.cpp", "--debug"]),
        desk.text(&["a.py", "--language=pypy"]),
    ]
    .concat();
    assert!(
        reports.contains(&format!("{} WA", files.len())) && !reports.contains("contain"),
        "{reports}"
    );
}

/// The layouts of pyenv and asdf, of conda and nvm, and of a link in `~/.local/bin`.
#[test]
fn a_toolchain_in_the_home_folder_reads_its_own_files_and_no_others_there() {
    if !can_contain() {
        return;
    }
    for (folder, prefix) in [
        (".manager/shims", ".manager"),
        ("miniconda/envs/ps/bin", "miniconda/envs/ps"),
        (".local/bin", ".local/share/tools/v1"),
    ] {
        let desk = Desk::with_case("", "ok");
        let home = desk.path("home");
        let tool = home.join(folder).join("mine");
        desk.tool(
            "draft",
            &format!(". {}/{prefix}/data/start", home.display()),
        );
        desk.write(&format!("home/{prefix}/data/start"), "exec sh \"$@\"")
            .write("home/.local/share/notes", "no");
        desk.write(&format!("home/{folder}/other"), "")
            .write(&format!("home/{prefix}/bin/other"), "");
        let real = home.join(prefix).join("bin/real");
        std::fs::rename(desk.path("bin/draft"), &real).unwrap();
        symlink(real, &tool).unwrap();
        let language = "[[language]]\nname = 'mine'\nextensions = ['my']\nbuild = 'mine -n {file}'\nrun = 'mine {dir}/{file}'";
        desk.write("config/stars-judge/languages.toml", language);
        desk.write("a.my", "cat ~/.local/share/notes || echo ok")
            .write("b.my", "echo ok");
        desk.shell(&format!(
            "HOME={0} PATH={0}/{folder}:$PATH stars-judge p a.my b.my",
            home.display()
        ))
        .success();
    }
}
