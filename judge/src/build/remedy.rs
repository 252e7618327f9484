//! Changes to a compiler's command, where this machine's compiler differs from the online judge's.

use super::failure::own_lines;
use super::source::Source;
use std::ffi::OsString;

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    /// Lets `#include <mine.h>` find a header in the user's folders. That is not done at once, since a program called
    /// `queue` there would then hide the library's header.
    SearchOwnFolders,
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
    pub const ALL: [Self; 5] = [
        Self::SearchOwnFolders,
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
        source: &Source,
    ) -> bool {
        let language = source.language;
        let mut lines = own_lines(message);
        let length = command.len();
        match self {
            Self::RefuseWebSpaces if lines.any(|line| line.contains("[-Wunicode-whitespace]")) => {
                command.push("-Werror=unicode-whitespace".into())
            }
            _ if !has_failed => {}
            Self::SearchOwnFolders => {
                let name = missing_header(message).unwrap_or_default();
                for folder in source
                    .own_folders()
                    .filter(|folder| folder.join(name).is_file())
                {
                    command.extend(["-I".into(), folder.into()]);
                }
            }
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

/// The name in GCC's `fatal error: NAME: No such file or directory`, or in clang's `'NAME' file not found`.
pub fn missing_header(message: &str) -> Option<&str> {
    own_lines(message).find_map(|line| {
        let (_, rest) = line.split_once("error: ")?;
        let (name, _) = rest
            .split_once(": No such file")
            .or(rest.split_once("' file not found"))?;
        Some(name.trim_start_matches('\''))
    })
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
