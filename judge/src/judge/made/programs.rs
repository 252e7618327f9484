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
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted<'a> {
    Generator(&'a Path),
    Reference,
    Brute(&'a Path),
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
        let mut brute = None;
        if need_answers && self.reference.is_none() {
            // A package's reference comes first here, since it is fast enough for the largest inputs.
            if context.spec.references.is_empty() {
                brute = context.brute()?;
            } else {
                wanted.push(Wanted::Reference);
            }
        }
        wanted.extend(brute.as_deref().map(Wanted::Brute));
        let progress = Progress::start("building the package's programs", wanted.len());
        let built = pool::map(context.jobs(), wanted.len(), |number| {
            let built = build_one(context, wanted[number]);
            progress.advance();
            built
        })?;
        for (wanted, maker) in wanted.iter().zip(built) {
            match wanted {
                Wanted::Generator(source) => self.generators.insert(source.into(), maker?),
                Wanted::Reference | Wanted::Brute(_) => self.reference.replace(maker?),
            };
        }
        Ok(())
    }
}

fn build_one(context: &Context, wanted: Wanted) -> Result<Maker> {
    let program = match wanted {
        Wanted::Generator(source) => CaseMaker::generator(context, source, Author::PackagesTool)?,
        Wanted::Reference => context.first_reference(&context.spec.references)?,
        Wanted::Brute(source) => {
            context
                .diagnostics
                .add(Note::AnsweredByBrute(context.problem.shown(source)));
            CaseMaker::reference(context, source, Author::UsersTool)?
        }
    };
    let mut fingerprint = program.program.fingerprint()?;
    // An answer also depends on where the reference writes it, or on whom it talks to.
    if !matches!(wanted, Wanted::Generator(_)) {
        fingerprint += &format!("{:?}", context.spec.files());
        if let Some(interactor) = &context.deciders()?.interactor {
            fingerprint += &interactor.fingerprint()?;
        }
    }
    Ok(Maker {
        made: MadeFiles::of(&context.cache, &program.source, &fingerprint),
        program,
        is_brute: matches!(wanted, Wanted::Brute(_)),
    })
}
