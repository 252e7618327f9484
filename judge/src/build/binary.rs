//! Facts read from a compiled C or C++ program. Unlike its source, it has no macros or `#if` left to mislead.

use object::{Object, ObjectSection, ObjectSymbol, ReadCache, SectionKind};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::Path;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Binary {
    /// The bytes of its global and static variables and constants.
    pub static_data: u64,
    pub calls_system: bool,
    pub calls_freopen: bool,
    pub calls_tmpfile: bool,
}

impl Binary {
    /// Reads the executable at `path`. `None` if it is not in a known format.
    pub fn read(path: &Path) -> Option<Self> {
        // `ReadCache` reads only the parts that are asked for, however large the file is.
        let bytes = ReadCache::new(File::open(path).ok()?);
        let file = object::File::parse(&bytes).ok()?;
        let data = file.sections().filter(|section| is_data(section.kind()));
        // The C library's `system` is an undefined or a weak symbol. A function of the program's own with that name
        // is neither.
        let mut from_library = file
            .symbols()
            .filter(|symbol| symbol.is_undefined() || symbol.is_weak());
        // On Windows, a program calls the C library through a table whose entries are named `__imp_NAME`.
        let imports_system = file
            .symbols()
            .any(|symbol| symbol.name() == Ok("__imp_system"));
        Some(Self {
            static_data: data
                .map(|section| section.size())
                .fold(0, u64::saturating_add),
            calls_freopen: file
                .symbols()
                .any(|symbol| symbol.name().is_ok_and(|name| name.contains("freopen"))),
            // A static program has the library's own name for it too.
            calls_tmpfile: file.symbols().any(|symbol| {
                symbol.name().is_ok_and(|name| {
                    name == "__new_tmpfile"
                        || symbol.is_undefined() && name.split('@').next() == Some("tmpfile")
                })
            }),
            calls_system: imports_system
                || from_library.any(|symbol| symbol.name().is_ok_and(is_system)),
        })
    }
}

fn is_data(kind: SectionKind) -> bool {
    use SectionKind::{Data, ReadOnlyData, Tls, UninitializedData, UninitializedTls};
    matches!(
        kind,
        Data | UninitializedData | ReadOnlyData | Tls | UninitializedTls
    )
}

/// Whether `symbol` names the function `system`. Linux may add a version to the name, and macOS adds an underscore.
fn is_system(symbol: &str) -> bool {
    matches!(symbol.split('@').next(), Some("system" | "_system"))
}

/// Whether a linker's `message` says that the data does not fit a program's 2 GB.
pub fn is_too_large_to_link(message: &str) -> bool {
    let signs = [
        "relocation truncated to fit",
        "relocation overflow",
        "failed to convert GOTPCREL relocation",
    ];
    let is_sign = |line: &str| {
        signs.iter().any(|sign| line.contains(sign))
            || (line.contains("relocation") && line.contains("out of range"))
    };
    super::failure::own_lines(message).any(is_sign)
}
