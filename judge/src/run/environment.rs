//! What a program keeps of the user's environment.

use super::JobKind;
use std::ffi::OsString;
use std::{env, path};

/// Enough for a program to find its own runtime. A name that ends in `_` is a prefix.
const KEPT: &str = "PATH HOME LD_LIBRARY_PATH DYLD_ NIX_LD NIX_LD_ XDG_DATA_HOME XDG_CONFIG_HOME \
    JAVA_HOME PYTHONHOME GOROOT DOTNET_ROOT GEM_HOME GEM_PATH CARGO_HOME RUSTUP_ \
    CONDA_ MAMBA_ VIRTUAL_ENV PYENV_ RBENV_ NODENV_ JENV_ GOENV_ ASDF_ MISE_ NVM_ VOLTA_ SDKMAN_";

/// Without the first, no program on Windows can so much as get a random number.
const KEPT_ON_WINDOWS: &str = "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA \
    LOCALAPPDATA PROGRAMDATA \
    NUMBER_OF_PROCESSORS PROCESSOR_ARCHITECTURE";

const SEARCH_PATHS: [&str; 5] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
];

pub(super) fn variables(kind: JobKind) -> Vec<(OsString, OsString)> {
    let is_kept = |name: &str| match kind {
        JobKind::Program => {
            let fits = |kept: &str| kept == name || (kept.ends_with('_') && name.starts_with(kept));
            KEPT.split_whitespace().any(fits)
                || cfg!(windows) && KEPT_ON_WINDOWS.split_whitespace().any(fits)
        }
        // An online judge's compiler is not started by cargo.
        JobKind::Compiler => {
            name == "CARGO_HOME" || !name.starts_with("CARGO_") && !name.starts_with("LC_")
        }
    };
    let mut variables: Vec<_> = env::vars_os()
        // Windows has `Path`, and takes it for `PATH`.
        .map(|(name, value)| {
            (
                if cfg!(windows) {
                    name.to_ascii_uppercase()
                } else {
                    name
                },
                value,
            )
        })
        .filter(|(name, _)| name.to_str().is_some_and(is_kept))
        .collect();
    // A compiler runs in another folder than the one that these were written for.
    for (_, paths) in variables
        .iter_mut()
        .filter(|(name, _)| SEARCH_PATHS.iter().any(|known| name == known))
    {
        let absolute = env::split_paths(paths).map(|path| path::absolute(&path).unwrap_or(path));
        *paths = env::join_paths(absolute).unwrap_or(paths.clone());
    }
    // Not LANG, which makes every program load twelve locale files.
    variables.push(("LC_CTYPE".into(), "C.UTF-8".into()));
    variables.extend(cfg!(windows).then(|| ("PYTHONUTF8".into(), "1".into())));
    // Where pyenv looks for a .python-version, since the program runs elsewhere.
    if let (None, Ok(here)) = (env::var_os("PYENV_DIR"), env::current_dir()) {
        variables.push(("PYENV_DIR".into(), here.into()));
    }
    variables
}
