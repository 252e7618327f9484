//! Files that are no cases.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Whether a file or folder was left by a system or an editor.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let known = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || known.contains(&name.as_str())
}

/// `a.out` is also the name that C compilers give to programs.
pub fn is_compiler_output(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.ends_with("a.out")
        && path.is_file()
        && File::open(path).is_ok_and(|mut file| file.read_exact(&mut magic).is_ok())
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}
