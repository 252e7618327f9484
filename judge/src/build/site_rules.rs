//! Making a solution fail here as it would by its site's own rules. Only what it does when it runs counts.

use super::stand_ins::Guard;
use super::{Build, Builder, CompileError, CompileFailure, Recipe, Source};
use crate::language::Family;
use crate::model::Note;
use anyhow::Result;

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

impl Builder<'_> {
    /// Builds a solution as its site would take it.
    pub(super) fn build_submission(&self, mut source: Source, recipe: &Recipe) -> Result<Build> {
        if !self.follows_site_rules {
            return self.build_with_stand_ins(source, recipe, false);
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
            return self.build_with_stand_ins(source, recipe, false);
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
                    text: PYTHON_GUARD.into(),
                })
            }
            _ => {}
        }
        let mut build = self.build_with_stand_ins(source, recipe, true)?;
        match &mut build {
            Ok(program) => program.notes.extend(note),
            Err(error) => error.notes.extend(note),
        }
        Ok(build)
    }
}
