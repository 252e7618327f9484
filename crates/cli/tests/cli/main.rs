mod cell;
mod depth;
mod docs;
mod size;
mod textbook;
mod trace;

use assert_cmd::Command;
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use tempfile::tempdir;

const STARS: &str = env!("CARGO_BIN_EXE_stars");
const TIMEOUT: Duration = Duration::from_secs(60);

fn stars(args: &[&str]) -> Command {
    let mut command = Command::new(STARS);
    command.args(args).timeout(TIMEOUT);
    command
}

/// What a successful `stars` prints, given its arguments with spaces between them.
fn printed(arguments: &str) -> String {
    let words: Vec<_> = arguments.split(' ').collect();
    let result = stars(&words).assert().success().stderr("");
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// The error of a `stars` that must exit with status 2, and print and save nothing.
fn refused(arguments: &str) -> String {
    let dir = tempdir().unwrap();
    let words: Vec<_> = arguments.split(' ').collect();
    let result = stars(&words).current_dir(&dir).assert().code(2).stdout("");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 0);
    String::from_utf8(result.get_output().stderr.clone()).unwrap()
}

/// Runs `stars` into a pipe whose reader has left, and expects status 0 and no message.
fn assert_quiet_on_a_closed_pipe(arguments: &str) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = std::process::Command::new(STARS)
        .args(arguments.split(' '))
        .stdout(writer)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + TIMEOUT;
    while child.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child
        .wait_with_output()
        .unwrap()
        .assert()
        .success()
        .stderr("");
}

#[test]
fn n_comes_from_an_argument_or_from_standard_input() {
    stars(&["carpet", "3"])
        .assert()
        .success()
        .stdout("***\n* *\n***\n");
    stars(&["triangle"])
        .write_stdin("3\r\n")
        .assert()
        .success()
        .stdout("  *  \n * * \n*****\n");
}

#[test]
fn a_bad_size_says_what_is_valid() {
    for n in ["10", "-3", "many", ""] {
        stars(&["carpet", n])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("3, 9, 27"));
    }
}

#[test]
fn there_is_help_a_version_and_completions() {
    stars(&["--help"])
        .assert()
        .success()
        .stdout(contains("stars carpet 27"));
    stars(&["--version"])
        .assert()
        .success()
        .stdout(contains(env!("CARGO_PKG_VERSION")));
    stars(&["--completions", "bash"])
        .assert()
        .success()
        .stdout(contains("triangle"));
}

#[test]
fn a_name_that_is_not_png_gets_text_and_nothing_else_is_left() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("별.txt"), "longer old content").unwrap();
    stars(&["carpet", "3", "-o", "별.txt"])
        .current_dir(&dir)
        .assert()
        .success()
        .stdout("");
    assert_eq!(
        fs::read_to_string(dir.path().join("별.txt")).unwrap(),
        "***\n* *\n***\n"
    );
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
}

/// A PNG's width and height, and whether each pixel is dark.
fn decode(path: &Path) -> (usize, usize, Vec<bool>) {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgb).unwrap();
    (
        frame.width as usize,
        frame.height as usize,
        rgb.chunks(3).map(|pixel| pixel[0] < 128).collect(),
    )
}

#[test]
fn a_picture_has_every_cell_of_the_text_in_natural_proportions() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("picture.PNG");
    for (arguments, proportion) in [
        ("carpet 9", 1.0),
        ("carpet 729", 1.0),
        ("carpet 27 --depth 2", 1.0),
        ("triangle 24", 0.87),
        ("triangle 384", 0.87),
        ("triangle 24 --depth 1", 0.87),
    ] {
        let words: Vec<_> = arguments.split(' ').collect();
        stars(&words).arg("-o").arg(&file).assert().success();
        let (width, height, dark) = decode(&file);
        assert!(width >= 600 && (height as f64 / width as f64 - proportion).abs() < 0.02);
        let text = printed(arguments);
        let rows: Vec<_> = text.lines().collect();
        for (row, line) in rows.iter().enumerate() {
            let y = (2 * row + 1) * height / (2 * rows.len());
            let pixel = |column| dark[y * width + (2 * column + 1) * width / (2 * line.len())];
            let drawn: String = (0..line.len())
                .map(|column| if pixel(column) { '*' } else { ' ' })
                .collect();
            assert_eq!(drawn, *line, "{arguments}, row {row}");
        }
    }
}

#[test]
fn a_size_too_large_for_a_picture_is_refused_with_the_limit() {
    let dir = tempdir().unwrap();
    stars(&["carpet", "59049", "-o", "c.png"])
        .current_dir(&dir)
        .assert()
        .code(2)
        .stderr(contains("19683"));
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn an_interrupted_write_leaves_the_old_file_alone() {
    use std::os::unix::process::ExitStatusExt;
    let dir = tempdir().unwrap();
    let file = dir.path().join("old.png");
    fs::write(&file, "old").unwrap();
    let mut child = std::process::Command::new(STARS)
        .args(["triangle", "12288", "-o"])
        .arg(&file)
        .spawn()
        .unwrap();
    while fs::read_dir(&dir).unwrap().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
    }
    Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .assert()
        .success();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
}
