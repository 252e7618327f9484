//! What a program keeps of the user's environment.

use super::JobKind;
use std::ffi::OsString;
use std::{env, path};

/// The variables that a program keeps: enough to find its own runtime. A name that ends in `_` is a prefix.
const KEPT: &str = "PATH HOME LD_LIBRARY_PATH DYLD_ NIX_LD NIX_LD_ XDG_DATA_HOME XDG_CONFIG_HOME \
    JAVA_HOME PYTHONHOME GOROOT DOTNET_ROOT GEM_HOME GEM_PATH CARGO_HOME RUSTUP_ \
    CONDA_ MAMBA_ VIRTUAL_ENV PYENV_ RBENV_ NODENV_ JENV_ GOENV_ ASDF_ MISE_ NVM_ VOLTA_ SDKMAN_";

/// Kept on Windows too. Without `SYSTEMROOT`, a program there cannot even get a random number.
const KEPT_ON_WINDOWS: &str = "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA \
    LOCALAPPDATA PROGRAMDATA \
    NUMBER_OF_PROCESSORS PROCESSOR_ARCHITECTURE";

/// Variables that list folders for a compiler to search.
const SEARCH_PATHS: [&str; 5] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
];

/// Whether a job of this kind inherits the variable `name` from the user.
fn is_inherited(name: &str, kind: JobKind) -> bool {
    match kind {
        JobKind::Program => {
            let fits = |kept: &str| kept == name || (kept.ends_with('_') && name.starts_with(kept));
            KEPT.split_whitespace().any(fits)
                || (cfg!(windows) && KEPT_ON_WINDOWS.split_whitespace().any(fits))
        }
        JobKind::Compiler => {
            // An online judge's compiler is not started by cargo.
            let is_cargos = name.starts_with("CARGO_") && name != "CARGO_HOME";
            // The judge reads a compiler's message, so that must not have the colours of `FORCE_COLOR` and its kin.
            !is_cargos && !name.starts_with("LC_") && !name.contains("COLOR")
        }
    }
}

/// The environment for a job of this kind.
pub(super) fn variables(kind: JobKind) -> Vec<(OsString, OsString)> {
    let mut variables = Vec::new();
    for (mut name, mut value) in env::vars_os() {
        // Windows ignores the case of a name, and usually spells `PATH` as `Path`.
        if cfg!(windows) {
            name.make_ascii_uppercase();
        }
        if !name.to_str().is_some_and(|name| is_inherited(name, kind)) {
            continue;
        }
        // A compiler runs in another folder than the user's, where relative paths would lead nowhere.
        if SEARCH_PATHS.iter().any(|known| name == *known) {
            let absolute =
                env::split_paths(&value).map(|path| path::absolute(&path).unwrap_or(path));
            value = env::join_paths(absolute).unwrap_or(value);
        }
        variables.push((name, value));
    }
    if cfg!(windows) {
        // Not LC_CTYPE: MSYS2's assembler and linker would then read a Korean path, which they get in CP949, as UTF-8.
        variables.push(("PYTHONUTF8".into(), "1".into()));
    } else {
        // Setting LANG would also select UTF-8, but makes every program load twelve locale files.
        variables.push(("LC_CTYPE".into(), "C.UTF-8".into()));
    }
    // The program runs in another folder, so tell pyenv where to look for the user's .python-version.
    if env::var_os("PYENV_DIR").is_none()
        && let Ok(here) = env::current_dir()
    {
        variables.push(("PYENV_DIR".into(), here.into()));
    }
    variables
}
