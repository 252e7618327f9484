//! What a program keeps of the user's environment.

use super::JobKind;
use std::env;
use std::ffi::OsString;

/// Enough for a program to find its own runtime. A name that ends in `_` is a prefix.
const KEPT: &str = "PATH HOME LD_LIBRARY_PATH DYLD_ NIX_LD NIX_LD_ XDG_DATA_HOME XDG_CONFIG_HOME \
    JAVA_HOME PYTHONHOME GOROOT DOTNET_ROOT GEM_HOME GEM_PATH CARGO_HOME RUSTUP_ \
    CONDA_ MAMBA_ VIRTUAL_ENV PYENV_ RBENV_ NODENV_ JENV_ GOENV_ ASDF_ MISE_ NVM_ VOLTA_ SDKMAN_";

pub(super) fn variables(kind: JobKind) -> Vec<(OsString, OsString)> {
    let is_kept = |name: &str| match kind {
        JobKind::Program => {
            let fits = |kept: &str| kept == name || (kept.ends_with('_') && name.starts_with(kept));
            KEPT.split_whitespace().any(fits)
        }
        // An online judge's compiler is not started by cargo.
        JobKind::Compiler => {
            name == "CARGO_HOME" || !name.starts_with("CARGO_") && !name.starts_with("LC_")
        }
    };
    let mut variables: Vec<_> = env::vars_os()
        .filter(|(name, _)| name.to_str().is_some_and(is_kept))
        .collect();
    // Not LANG, which makes every program load twelve locale files.
    variables.push(("LC_CTYPE".into(), "C.UTF-8".into()));
    // Where pyenv looks for a .python-version, since the program runs elsewhere.
    if let (None, Ok(here)) = (env::var_os("PYENV_DIR"), env::current_dir()) {
        variables.push(("PYENV_DIR".into(), here.into()));
    }
    variables
}
