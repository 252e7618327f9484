//! Building the generators and the reference that some planned cases need, side by side.

use crate::cases::Case;
use crate::judge::Author;
use crate::judge::{CaseMaker, Context};
use crate::model::Note;
use crate::pool;
use crate::progress::Progress;
use crate::store::made::MadeFiles;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A program, and the files that it has made in this or any earlier run.
pub struct Maker {
    pub program: CaseMaker,
    pub made: MadeFiles,
    /// Whether it is the user's `brute.*`, which may be too slow for a large input.
    pub is_brute: bool,
}

#[derive(Default)]
pub struct Makers {
    pub generators: HashMap<PathBuf, Maker>,
    pub reference: Option<Maker>,
    /// Whether the reference has been looked for. There may be none that can run.
    has_sought_reference: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted<'a> {
    Generator(&'a Path),
    Reference,
}

impl Makers {
    /// Builds the generators of the `planned` cases, and the reference if they `need_answers`, unless those have been built.
    pub fn build(&mut self, context: &Context, planned: &[Case], need_answers: bool) -> Result<()> {
        let mut wanted = Vec::new();
        for call in planned.iter().filter_map(Case::call) {
            let generator = Wanted::Generator(&call.generator);
            if !self.generators.contains_key(&call.generator) && !wanted.contains(&generator) {
                wanted.push(generator);
            }
        }
        if need_answers && !self.has_sought_reference {
            wanted.push(Wanted::Reference);
        }
        let progress = Progress::start("building the package's programs", wanted.len());
        let built = pool::map(context.jobs(), wanted.len(), |number| {
            let built = build_one(context, wanted[number]);
            progress.advance();
            built
        })?;
        for (wanted, maker) in wanted.iter().zip(built) {
            match wanted {
                Wanted::Generator(source) => self
                    .generators
                    .extend(maker?.map(|maker| (source.into(), maker))),
                Wanted::Reference => (self.reference, self.has_sought_reference) = (maker?, true),
            }
        }
        Ok(())
    }
}

fn build_one(context: &Context, wanted: Wanted) -> Result<Option<Maker>> {
    let mut is_brute = false;
    let program = if let Wanted::Generator(source) = wanted {
        CaseMaker::generator(context, source, Author::PackagesTool)?
    } else if let Some(reference) = context.first_reference(&context.spec.references)? {
        // A package's reference comes first here, since it is fast enough for the largest inputs.
        reference
    } else if let Some(source) = context.brute()? {
        context
            .diagnostics
            .add(Note::AnsweredByBrute(context.problem.shown(&source)));
        is_brute = true;
        CaseMaker::reference(context, &source, Author::UsersTool)?
    } else {
        return Ok(None);
    };
    let mut fingerprint = program.program.fingerprint()?;
    // An answer also depends on where the reference writes it, or on whom it talks to.
    if !matches!(wanted, Wanted::Generator(_)) {
        fingerprint += &format!("{:?}", context.spec.files());
        if let Some(interactor) = &context.deciders()?.interactor {
            fingerprint += &interactor.fingerprint()?;
        }
    }
    Ok(Some(Maker {
        made: MadeFiles::of(&context.cache, &program.source, &fingerprint),
        program,
        is_brute,
    }))
}
