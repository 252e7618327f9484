//! Functions that are linked in place of the C library's.

use super::{Build, Builder, Flavour, Recipe, Source};
use crate::model::Note;
use anyhow::Result;

/// What the stand-ins for `system` write to standard error before they end the program.
pub const SYSTEM_CALLED: &str = "stars-judge: system was called\n";

const SYSTEM: &str = r#"#include <stdio.h>
#include <stdlib.h>
int system(const char *command) {
    (void)command;
    fputs("stars-judge: system was called\n", stderr);
    _Exit(1);
}
"#;

/// The library's `tmpfile` always uses /tmp, where a contained program cannot write.
const TMPFILE: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    unlink(name);
    return fdopen(file, "w+b");
}
"#;

/// A file of the judge's own that is built or started with a source.
#[derive(Clone, Debug)]
pub struct Guard {
    pub file_name: String,
    pub text: String,
}

impl Builder<'_> {
    /// Builds `source`. If it turns out to call a function that needs a stand-in, it is built again with that.
    pub(super) fn build_with_stand_ins(
        &self,
        mut source: Source,
        recipe: &Recipe,
        forbids_system: bool,
    ) -> Result<Build> {
        let program = match self.build_source(source.clone().into(), recipe)? {
            Ok(program) => program,
            refused => return Ok(refused),
        };
        // With `--debug`, the call may be in code that the site's macros leave out.
        let for_site = Recipe {
            flavour: Flavour::Judge,
            ..recipe.clone()
        };
        let calls_system = forbids_system
            && program.binary.calls_system
            && self
                .build_source(source.clone().into(), &for_site)?
                .is_ok_and(|program| program.binary.calls_system);
        let calls_tmpfile = program.binary.calls_tmpfile && recipe.containment.is_some();
        let needed = [
            calls_system.then_some(SYSTEM),
            calls_tmpfile.then_some(TMPFILE),
        ];
        let text = String::from_iter(needed.into_iter().flatten());
        if text.is_empty() {
            return Ok(Ok(program));
        }
        let file_name = format!("Guard.{}", source.language.extensions[0]);
        source.guard = Some(Guard { file_name, text });
        let mut program = self.build_source(source.into(), recipe)??;
        program
            .notes
            .extend(calls_system.then_some(Note::CallsSystem));
        Ok(Ok(program))
    }
}
