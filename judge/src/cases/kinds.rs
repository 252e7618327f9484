//! Telling from a file's name that it is no case: a source, a document or litter.

use super::layout::{USUAL, has_word};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const PROGRAMS: &str = "c cc cpp cxx c++ py py3 rs java kt kts go js cjs mjs ts cs rb pl pas dpr hs ml swift scala lua php d";
const SCRIPTS: &str = "sh bat cmd ps1 cmake mk ipynb";
const HEADERS: &str = "h hh hpp hxx inc tcc";
const ARCHIVES: &str = "zip kpp tar tgz 7z rar xz bz2 zst egg alz";

/// Documents, pictures, settings, and what compilers and editors leave.
const OTHERS: &str = "md rst tex pdf html htm css doc docx hwp hwpx xlsx pptx png jpg jpeg gif svg bmp \
    toml yaml yml xml ini cfg conf lock prob iml sln vcxproj filters user cbp dev \
    jar class o obj exe dll so dylib pdb ilk gch pyc \
    bak orig old swp tmp log err dmp stackdump snap new";

/// The stems of files for people and build tools.
const NAMES: &str = "readme license licence copying makefile cmakelists requirements";

const SCRATCH_INPUTS: &str = "in input in.txt input.txt";

/// A saved output has a name such as `a.out` or `my_output.txt`: a word of the first list, and others of either.
const OUTPUT_WORDS: &str = "out output ans answer";
const SCRATCH_WORDS: &str = "a nohup gmon log debug err error result res my mine test tmp temp txt";

/// What systems and build tools leave.
const LITTER: &str = "__macosx __pycache__ thumbs.db desktop.ini cmakefiles node_modules venv";

fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// The stem and the last extension, past any `.gz`.
fn split(path: &str) -> (&str, &str) {
    let file = path.rsplit('/').next().unwrap_or(path);
    let (file, _) = super::layout::split_extension(file, ".gz");
    file.rsplit_once('.').unwrap_or((file, ""))
}

pub fn is_source(path: &str) -> bool {
    is_listed(PROGRAMS, split(path).1) || is_script_or_header(path)
}

pub fn is_script_or_header(path: &str) -> bool {
    is_listed(SCRIPTS, split(path).1) || is_header(path)
}

pub fn is_header(path: &str) -> bool {
    is_listed(HEADERS, split(path).1)
}

pub fn is_archive(path: &str) -> bool {
    is_listed(ARCHIVES, split(path).1)
}

/// Whether nothing in its name says that the file is something else.
pub fn may_be_data(path: &str) -> bool {
    let (stem, extension) = split(path);
    let first_word = stem.split(|c: char| !c.is_ascii_alphabetic()).next();
    // After `t.in.a` and `t.in.b`, the file `t.in.c` is a case and no C source.
    let is_lettered = extension.len() == 1
        && stem
            .rsplit_once('.')
            .is_some_and(|(_, word)| has_word(word));
    (is_lettered || !is_source(path) && !is_archive(path) && !is_listed(OTHERS, extension))
        // `config.h.in` is a build tool's template.
        && !(extension == "in" && stem.starts_with("config."))
        && !first_word.is_some_and(|word| is_listed(NAMES, word))
}

/// Whether the user would want to know that the file was left out: `big.res` or `3.txt`, but not `memo2.txt`.
pub fn looks_like_data(path: &str) -> bool {
    let (stem, extension) = split(path);
    let is_everyday = extension.is_empty() || is_listed("txt json csv", extension);
    // `judge.log.1` is an old log.
    let is_copy = is_listed(OTHERS, split(stem).1);
    may_be_data(path)
        && !is_copy
        && (!is_everyday || stem.parse::<u8>().is_ok() || is_named_like_case(path))
}

/// Whether its name is that of half a case, as `2.in`, `big.sol` and `t.in.1a` are, and `put in memo.txt` is not.
pub fn is_named_like_case(path: &str) -> bool {
    let (stem, extension) = split(path);
    let is_numbered = has_word(path) && stem.contains(|c: char| c.is_ascii_digit());
    let has_sign = has_word(extension)
        || is_listed("any a", extension)
        || is_numbered
        || USUAL.read(path).is_some();
    has_sign && may_be_data(path)
}

/// Whether a file of this name, without its other half, is only what trying a program by hand leaves.
pub fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let words = Vec::from_iter(name.split(['.', '_', '-']));
    let is_output = |word: &&str| is_listed(OUTPUT_WORDS, word);
    let is_scratch = |word: &&str| is_output(word) || is_listed(SCRATCH_WORDS, word);
    // `1.my.out` is what a program printed for `1.in`.
    let is_of_a_case = matches!(words[..], [_, "my" | "mine" | "actual", _]);
    is_listed(SCRATCH_INPUTS, &name)
        || words.iter().any(is_output) && (is_of_a_case || words.iter().all(is_scratch))
}

/// Whether a file or folder was left by a system or an editor.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.ends_with(":zone.identifier")
        || is_listed(LITTER, &name)
}

/// Whether the file is a compiled program or library, as `a.out` or `2447` may be.
pub fn is_compiled(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut magic).is_ok())
        && matches!(
            &magic,
            b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"!<ar" | b"MZ\x90\0"
        )
}
