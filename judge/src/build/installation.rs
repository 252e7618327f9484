//! Where the system and a language's toolchain keep their files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, iter};

pub const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/nix",
    "/gnu",
    "/snap",
    "/var/lib/snapd",
    "/proc",
    "/sys",
];

/// What a toolchain has in a folder that it shares with other things, such as `~/.local`.
pub const PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/// The variables that name the folders of toolchains and their version managers.
const VARIABLES: &str = "LD_LIBRARY_PATH JAVA_HOME PYTHONHOME GOROOT DOTNET_ROOT GEM_HOME GEM_PATH CONDA_PREFIX ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR";

/// The files that choose a version, in the current folder or one above it, or in the home folder.
const VERSION_FILES: &str = ".python-version .ruby-version .java-version .tool-versions";

/// Where toolchains that are installed elsewhere keep things in the home folder, by a part of their program's path.
const IN_HOME: [(&str, &str); 6] = [
    ("rust", ".rustup"),
    ("py", ".local/lib"),
    ("go", ".config/go/env"),
    ("go", "go/pkg"),
    ("asdf", ".asdfrc"),
    ("mise", ".config/mise"),
];

/// The files and folders that `programs` may need.
pub fn folders(programs: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = in_variables(VARIABLES.split_whitespace());
    let home = env::home_dir().unwrap_or_default();
    for program in programs {
        // A link, such as a virtual environment's python, has an installation at each end.
        let follow = |link: &PathBuf| Some(link.with_file_name("").join(fs::read_link(link).ok()?));
        for file in iter::successors(Some(program.clone()), follow).take(40) {
            let prefix = prefix(file.parent().unwrap_or(&file));
            folders.extend(base_python(&prefix));
            folders.extend([prefix, file]);
        }
        let has = |word: &str| {
            program.iter().any(|name| {
                name.to_string_lossy()
                    .trim_start_matches('.')
                    .starts_with(word)
            })
        };
        folders.extend(
            IN_HOME
                .iter()
                .filter(|(word, _)| has(word))
                .map(|(_, name)| home.join(name)),
        );
        if has("rust") {
            folders.extend(in_variables(["RUSTUP_HOME"]));
        }
        if has("shims") {
            for folder in env::current_dir()
                .unwrap_or_default()
                .ancestors()
                .chain([&*home])
            {
                folders.extend(
                    VERSION_FILES
                        .split_whitespace()
                        .map(|name| folder.join(name)),
                );
            }
        }
    }
    folders
}

/// The installations on `PATH`. A compiler may be a script that starts any of them.
pub fn on_path() -> Vec<PathBuf> {
    in_variables(["PATH"])
        .iter()
        .map(|folder| prefix(folder))
        .collect()
}

/// The absolute paths that these variables list.
pub fn in_variables<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
    let lists = names.into_iter().filter_map(env::var_os);
    lists
        .flat_map(|list| Vec::from_iter(env::split_paths(&list)))
        .flat_map(std::path::absolute)
        .collect()
}

/// The absolute paths in a command's `words`, such as `/a/b.jar:/a/c.jar`, `-I/a/include` or `--home=/a`.
pub fn named_in(words: &[OsString]) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(words.iter().map(PathBuf::from));
    for word in words.iter().flat_map(|word| word.to_str()) {
        let without_flag = |piece: &str| match piece.strip_prefix('-') {
            Some(flag) => flag.trim_start_matches(char::is_alphabetic).into(),
            None => piece.into(),
        };
        paths.extend(word.split(['=', ':', ',']).map::<PathBuf, _>(without_flag));
    }
    paths.retain(|path| path.is_absolute());
    paths
}

/// The installation whose programs are in `folder`.
fn prefix(folder: &Path) -> PathBuf {
    let is_part = folder.ends_with("bin") || folder.ends_with("shims");
    folder.parent().filter(|_| is_part).unwrap_or(folder).into()
}

/// The installation that a virtual environment of Python was made from.
fn base_python(environment: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(environment.join("pyvenv.cfg")).ok()?;
    let programs = settings
        .lines()
        .find_map(|line| line.strip_prefix("home = "))?;
    Some(prefix(programs.as_ref()))
}
