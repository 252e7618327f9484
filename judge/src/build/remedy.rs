//! Changes to a compiler's command, where this machine's compiler differs from the online judge's.

use super::failure::own_lines;
use crate::language::Language;
use std::ffi::OsString;

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    /// Makes a no-break space an error, as it is for the online judge's GCC. clang only warns of it.
    RefuseWebSpaces,
    /// Adds the language's `permissive` flags. A newer compiler refuses what the online judge's only warns of.
    Permit,
    /// Drops `-static`. Some distributions install no static libraries, and some have an incomplete static libc++.
    LinkDynamically,
    /// Drops the sanitizers' flags. MinGW has no sanitizers, and some distributions keep them in other packages.
    DropSanitizers,
}

impl Remedy {
    pub const ALL: [Self; 4] = [
        Self::RefuseWebSpaces,
        Self::Permit,
        Self::DropSanitizers,
        Self::LinkDynamically,
    ];

    /// Changes `command` if the compiler's `message` calls for that, and says whether it did.
    pub fn apply(
        self,
        command: &mut Vec<OsString>,
        message: &str,
        has_failed: bool,
        language: &Language,
    ) -> bool {
        let mut lines = own_lines(message);
        let length = command.len();
        match self {
            Self::RefuseWebSpaces if lines.any(|line| line.contains("[-Wunicode-whitespace]")) => {
                command.push("-Werror=unicode-whitespace".into())
            }
            _ if !has_failed => {}
            Self::Permit if lines.any(is_promoted_warning) => {
                command.extend(language.permissive.iter().map(Into::into))
            }
            Self::LinkDynamically
                if message.contains("cannot find -l") || message.contains("libc++.a(") =>
            {
                command.retain(|word| word != "-static")
            }
            Self::DropSanitizers if lines.any(lacks_sanitizer) => {
                command.retain(|word| language.sanitizers.iter().all(|flag| word != flag.as_str()));
            }
            _ => {}
        }
        command.len() != length
    }
}

/// Whether `line` is a warning that the compiler treats as an error, such as one that ends in `[-Wimplicit-int]`.
fn is_promoted_warning(line: &str) -> bool {
    line.contains(" error: ") && line.contains(" [-W")
}

fn lacks_sanitizer(line: &str) -> bool {
    let signs = [
        "-lasan",
        "-lubsan",
        "libasan",
        "libubsan",
        "libsanitizer",
        "clang_rt.",
        "-fsanitize",
        "-no-pie",
    ];
    signs.iter().any(|sign| line.contains(sign))
}
