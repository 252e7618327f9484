//! Making a solution fail here as it would by its site's own rules. Only what it does when it runs counts.

use super::{Build, Builder, CompileError, CompileFailure, Flavour, Recipe, Source};
use crate::language::Family;
use crate::model::Note;
use anyhow::Result;

/// What the stand-ins for `system` write to standard error before they end the program.
pub const SYSTEM_CALLED: &str = "stars-judge: system was called\n";

/// Linked in place of the C library's function.
const C_GUARD: &str = r#"#include <stdio.h>
#include <stdlib.h>
int system(const char *command) {
    (void)command;
    fputs("stars-judge: system was called\n", stderr);
    _Exit(1);
}
"#;

/// Python runs a module of this name when it starts. `-S` would hide the packages too, but also `exit`.
const PYTHON_GUARD: &str = r#"import os, sys
def system(command):
    os.write(2, b"stars-judge: system was called\n")
    os._exit(1)
os.system = system
for at, folder in enumerate(sys.path):
    if os.path.basename(folder) in ("site-packages", "dist-packages"):
        del sys.path[at:]
        break
"#;

/// A file of the judge's own that is built or started with a solution, to hold it to Baekjoon's rules.
#[derive(Clone, Debug)]
pub struct Guard {
    pub file_name: String,
    pub text: &'static str,
}

impl Builder<'_> {
    /// Builds a solution as its site would take it.
    pub(super) fn build_submission(&self, mut source: Source, recipe: &Recipe) -> Result<Build> {
        if !self.follows_site_rules {
            return self.build_source(source.into(), recipe);
        }
        if let Some(limit) = self
            .spec
            .source_limit
            .filter(|limit| source.text.len() > *limit)
        {
            let mut error = CompileError {
                failure: CompileFailure::TooLong(source.text.len()),
                ..CompileError::new(String::new())
            };
            error.notes.push(Note::SourceTooLarge(limit));
            return Ok(Err(error.explained(&source)));
        }
        if !recipe.site.facts().has_baekjoons_rules {
            return self.build_source(source.into(), recipe);
        }
        let mut note = None;
        match source.language.family {
            Family::Java
                if source.main_class != "Main" || !source.file_name.starts_with("Main.") =>
            {
                source.file_name = format!("Main.{}", source.language.extensions[0]);
                note = Some(Note::NotMain(std::mem::replace(
                    &mut source.main_class,
                    "Main".into(),
                )));
            }
            Family::Python => {
                source.guard = Some(Guard {
                    file_name: "sitecustomize.py".into(),
                    text: PYTHON_GUARD,
                })
            }
            _ => {}
        }
        let mut build = self.build_source(source.clone().into(), recipe)?;
        let calls_system = |build: &Build| {
            build
                .as_ref()
                .is_ok_and(|program| program.binary.calls_system)
        };
        // With `--debug`, the call may be in code that the site's macros leave out.
        let for_site = Recipe {
            flavour: Flavour::Judge,
            ..recipe.clone()
        };
        if calls_system(&build)
            && calls_system(&self.build_source(source.clone().into(), &for_site)?)
        {
            source.guard = Some(Guard {
                file_name: format!("Guard.{}", source.language.extensions[0]),
                text: C_GUARD,
            });
            build = Ok(self.build_source(source.into(), recipe)??);
            note = Some(Note::CallsSystem);
        }
        match &mut build {
            Ok(program) => program.notes.extend(note),
            Err(error) => error.notes.extend(note),
        }
        Ok(build)
    }
}
