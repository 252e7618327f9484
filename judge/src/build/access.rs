//! The commands that compile and run a source, each with what it may reach if it is contained.

use super::containment::{Containment, Reach, all_but, real};
use super::own_headers::is_standard;
use super::source::Source;
use super::toolchain::Toolchain;
use super::{alone, installation};
use anyhow::Result;
use stars_run::{Access, Launch};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// The variables that name the user's own libraries.
const LIBRARIES: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "GOPATH",
];

impl Toolchain {
    /// How `source` is started, once it has been built in `dir`.
    pub fn launch(&self, source: &Source, dir: &Path) -> Result<Launch> {
        let mut launch = Launch::new(self.command(&self.language.run, source, dir, "")?);
        let variables = self.recipe.macros_of.facts().variables.iter();
        launch
            .variables
            .extend(variables.map(|(name, value)| (name.into(), value.into())));
        if let Some(containment) = &self.recipe.containment {
            // A program may need its compiler's libraries, such as the sanitizers.
            let build = self.command(&self.language.build, source, dir, "")?;
            let mut programs = Vec::from_iter(
                [&build, &launch.command]
                    .into_iter()
                    .flat_map(|command| command.first())
                    .map(PathBuf::from),
            );
            programs.retain(|program| !program.starts_with(dir));
            let installed = [
                installation::folders(&programs),
                installation::named_in(&launch.command),
            ]
            .concat();
            let own = [&[dir.into()], &containment.readable[..]].concat();
            launch.access = Some(containment.access(installed, own));
        }
        Ok(launch)
    }

    /// How the compiler's `command` for `source` is started.
    pub fn compiler(&self, command: &[OsString], source: &Source) -> Launch {
        let mut launch = Launch::new(command.into());
        if self.recipe.is_alone {
            launch.variables.extend(alone::variables());
        }
        if let Some(containment) = &self.recipe.containment {
            // A compiler with a cache of its own, as Go has, cannot write that in the home folder.
            let own_cache = self.cache.of_compiler(&self.language.name);
            let _ = fs::create_dir_all(&own_cache);
            launch.variables.extend([
                ("XDG_CACHE_HOME".into(), own_cache.clone().into()),
                ("CCACHE_DISABLE".into(), "1".into()),
            ]);
            let caches = installation::in_variables(["GOCACHE"])
                .into_iter()
                .inspect(|cache| drop(fs::create_dir_all(cache)));
            launch.access = Some(Access {
                writable: caches.chain([own_cache]).map(Into::into).collect(),
                ..self.compilers_access(containment, command, source)
            });
        }
        launch
    }

    fn compilers_access(
        &self,
        containment: &Containment,
        command: &[OsString],
        source: &Source,
    ) -> Access {
        let programs = Vec::from_iter(command.first().map(PathBuf::from));
        let mut installed = [installation::folders(&programs), installation::on_path()].concat();
        let mut own = vec![self.cache.headers(), self.cache.crates()];
        match &containment.compiler {
            Reach::AllBut(hidden) => own.extend(all_but(
                "/".as_ref(),
                &Vec::from_iter(hidden.iter().map(|path| real(path))),
            )),
            Reach::Student(folders) | Reach::Package(folders) => {
                own.extend_from_slice(folders);
                installed.extend(installation::in_variables(LIBRARIES));
                installed.extend(
                    installation::named_in(command)
                        .into_iter()
                        .filter(|path| *path != source.beside),
                );
                installed.extend_from_slice(&source.header_folders);
            }
            // What is left of these is the standard library.
            Reach::Alone => {
                installed.extend(installation::named_in(command));
                installed.extend(
                    installation::in_variables(alone::VARIABLES)
                        .into_iter()
                        .filter(|folder| is_standard(folder)),
                );
                installed.extend(installation::in_variables(["LIBRARY_PATH"]));
            }
        }
        if matches!(containment.compiler, Reach::Package(_)) {
            own.extend_from_slice(&self.included_sources);
        }
        containment.access(installed, own)
    }
}
