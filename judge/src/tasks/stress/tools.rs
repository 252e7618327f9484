//! What a search needs besides the solution: where its inputs come from, and what checks them.

use super::shape_size;
use crate::cases::{Case, split_at_planned};
use crate::judge::{
    Author, CaseMaker, Context, InputMaker, Validators, misfit, note_too_large_for_shape,
};
use crate::model::{NoExtremes, Note};
use anyhow::{Result, bail, ensure};
use stars_shape::Shape;
use std::sync::Arc;

/// A problem that has several sources of inputs is searched with each, unless a flag names one.
pub struct SearchTools {
    pub shape: Option<Arc<Shape>>,
    pub generator: Option<CaseMaker>,
    /// A package's generators, which take only a seed.
    pub seeded_generators: Vec<CaseMaker>,
    /// The problem's testlib validator, which makes inputs where there is no shape.
    pub maker: Option<InputMaker>,
    pub reference: Option<CaseMaker>,
    pub validators: Validators,
}

impl SearchTools {
    pub fn build(context: &Context) -> Result<Self> {
        let Context { spec, flags, .. } = context;
        let names_shape = flags.search.inputs.shape.is_some();
        let names_generator = flags.search.generator.is_some();
        let cases = context.all_cases()?;
        context.deciders()?;
        let shape = spec.shape.clone().filter(|_| !names_generator);
        if let Some(shape) = &shape {
            shape.greatest_size(shape_size(context))?;
            ensure_inputs_fit(context, shape, split_at_planned(&cases).0)?;
        }
        // An interactor needs no reference, so one that merely lies in the folder is left alone.
        let mut reference = None;
        if !context.problem.is_interactive() || spec.reference.is_some() {
            reference = context.reference(&spec.references)?;
        }
        let mut generator = None;
        if !names_shape && let Some(source) = context.generator_source()? {
            generator = Some(CaseMaker::generator(context, &source, Author::UsersTool)?);
        }
        let mut seeded_generators = Vec::new();
        for source in spec
            .seeded_generators
            .iter()
            .filter(|_| !names_shape && !names_generator)
        {
            seeded_generators.push(CaseMaker::generator(context, source, Author::PackagesTool)?);
        }
        let maker = if shape.is_none() && !names_generator {
            Some(InputMaker::of(context)?)
        } else {
            None
        };
        let (maker, lack) = match maker {
            Some(Err(why)) if why != NoExtremes::NoValidator => (None, Some(why)),
            maker => (maker.and_then(Result::ok), None),
        };
        if let Some(why) = lack.or(maker
            .iter()
            .any(|maker| !maker.has_greatest_sizes())
            .then_some(NoExtremes::SizesNotReached))
        {
            context.diagnostics.add(Note::NoExtremes(why, None));
        }
        let mut validators = Validators::default();
        if shape.is_some() || generator.is_some() || maker.is_some() {
            validators = Validators::build(context)?;
        } else {
            ensure!(
                !seeded_generators.is_empty(),
                "there is no generator and no shape: describe the input, as in --shape 'n=1..1e5; a[n]=1..1e9', \
                 or put a generator such as gen.py beside the cases. To check answers too, add a reference such as brute.py"
            );
        }
        Ok(Self {
            shape,
            generator,
            seeded_generators,
            maker,
            reference,
            validators,
        })
    }
}

/// Fails unless the inputs of `cases` fit `shape`. One that does not shows that the shape is wrong.
fn ensure_inputs_fit(context: &Context, shape: &Shape, cases: &[Case]) -> Result<()> {
    for Case { input, .. } in cases {
        if let Some((line, reason)) = misfit(shape, input)? {
            let input = context.problem.shown(input);
            bail!(
                "{}:{line}: this input does not fit the shape\n{reason}",
                input.display()
            );
        }
    }
    note_too_large_for_shape(context, cases);
    Ok(())
}
