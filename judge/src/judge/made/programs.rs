//! Building the generators and the reference that some planned cases need, side by side.

use super::Workshop;
use crate::build::Builder;
use crate::cases::planned::Planned;
use crate::judge::CaseMaker;
use crate::model::Note;
use crate::pool;
use crate::progress::Progress;
use crate::store::made::MadeFiles;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A program, and the files that it has made in this or any earlier run.
pub struct Maker {
    pub program: CaseMaker,
    pub made: MadeFiles,
}

#[derive(Default)]
pub struct Programs {
    pub generators: HashMap<PathBuf, Maker>,
    pub reference: Option<Maker>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted<'a> {
    Generator(&'a Path),
    Reference,
}

impl Programs {
    /// Builds what `planned` needs, unless that has been built.
    pub fn build_for(&mut self, planned: &[Arc<Planned>], workshop: &Workshop) -> Result<()> {
        let mut wanted = self.missing_generators(planned);
        let needs_reference = planned.iter().any(|case| case.answer.is_none());
        if needs_reference && self.reference.is_none() && !workshop.rules.spec.references.is_empty()
        {
            wanted.push(Wanted::Reference);
        }
        self.build(&wanted, workshop)
    }

    /// Like `build_for`, but without the reference.
    pub fn build_generators(
        &mut self,
        planned: &[Arc<Planned>],
        workshop: &Workshop,
    ) -> Result<()> {
        self.build(&self.missing_generators(planned), workshop)
    }

    fn missing_generators<'a>(&self, planned: &'a [Arc<Planned>]) -> Vec<Wanted<'a>> {
        let mut missing = Vec::new();
        for call in planned.iter().filter_map(|case| case.call()) {
            let generator = Wanted::Generator(&call.generator);
            if !self.generators.contains_key(&call.generator) && !missing.contains(&generator) {
                missing.push(generator);
            }
        }
        missing
    }

    fn build(&mut self, wanted: &[Wanted], workshop: &Workshop) -> Result<()> {
        let work = "building the package's programs";
        let building = Progress::start(work, wanted.len());
        let built = pool::map(workshop.jobs, wanted.len(), |number| {
            let built = build_one(wanted[number], workshop);
            building.advance();
            built
        })?;
        for (wanted, built) in wanted.iter().zip(built) {
            let (maker, notes) = built?;
            self.notes.extend(notes);
            match wanted {
                Wanted::Generator(source) => self.generators.insert(source.into(), maker),
                Wanted::Reference => self.reference.replace(maker),
            };
        }
        Ok(())
    }
}

fn build_one(wanted: Wanted, workshop: &Workshop) -> Result<(Maker, Vec<Note>)> {
    let spec = &workshop.rules.spec;
    let builder = Builder::new(workshop.cache).with_dialects(&spec.dialects);
    let (program, notes) = match wanted {
        Wanted::Generator(source) => (CaseMaker::generator(source, &builder)?, Vec::new()),
        Wanted::Reference => CaseMaker::first_reference(&spec.references, spec, &builder)?,
    };
    let mut fingerprint = program.program.fingerprint()?;
    // An answer also depends on where the reference writes it, or on whom it talks to.
    if wanted == Wanted::Reference {
        fingerprint += &format!("{:?}", spec.files());
        if let Some(interactor) = &workshop.rules.interactor {
            fingerprint += &interactor.fingerprint()?;
        }
    }
    let maker = Maker {
        made: MadeFiles::of(workshop.cache, &program.source, &fingerprint),
        program: program.contained_if(workshop.is_contained),
    };
    Ok((maker, notes))
}
