//! Laying layers over each other. This is the only place that knows which setting beats which.

use super::Setting;
use super::spec::{Comparisons, Decider, Spec};
use super::{Allowance, Dialects, Layer, Tool};
use crate::cases::natural;
use crate::compare::{Comparison, Leniency, Mode};
use crate::model::{Diagnostics, Origin, Protocol, Refusal, Sourced};
use crate::site::Site;
use anyhow::{Result, bail, ensure};
use stars_base::units::MB;
use std::collections::BTreeMap;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: u64 = 256 * MB;

/// Takes each setting from the first of `layers` that has it, or else from the site.
pub fn resolve(layers: &[&Layer], diagnostics: &Diagnostics) -> Spec {
    let mut own_layers = layers.to_vec();
    own_layers.sort_by_key(|layer| layer.origin == Origin::Flags);
    let (site, own_site) = (site(layers), site(&own_layers).value);
    let time = first(layers, |layer| Some(layer.time?.get()));
    let memory = first(layers, |layer| Some(layer.memory?.get()));
    let package = layers.iter().find(|layer| layer.has_cases());

    for note in layers.iter().flat_map(|layer| &layer.notes) {
        diagnostics.add(note.clone());
    }
    let decider = decider(layers, site.value);

    let reference = value(layers, |layer| layer.reference.clone());
    // The reference that is given to one search may be a brute force, which cannot answer the problem's largest cases.
    let lasting = |layer: &Layer| {
        layer
            .reference
            .clone()
            .filter(|_| layer.origin != Origin::Flags)
    };
    let mut references = Vec::from_iter(value(layers, lasting));
    references.extend(layers.iter().flat_map(|layer| layer.references.clone()));
    let mut dialects = Dialects::default();
    for layer in layers {
        dialects.merge(&layer.dialects);
    }
    Spec {
        title: value(layers, |layer| layer.title.clone()),
        url: value(layers, |layer| layer.url.clone()),
        time_factor: value(layers, |layer| layer.time_factor).filter(|_| time.is_none()),
        time: time.unwrap_or(Sourced::default(DEFAULT_TIME)),
        memory: memory.unwrap_or(Sourced::default(DEFAULT_MEMORY)),
        output: first(layers, |layer| Some(layer.output?.get())),
        source_limit: value(layers, |layer| layer.source_limit).or(site.value.source_limit()),
        allowance: allowance(layers, site.value),
        skips_padding: skips_padding(layers, site.value),
        site,
        own_site,
        decider,
        input_file: first(layers, |layer| layer.input_file.clone()),
        output_file: first(layers, |layer| layer.output_file.clone()),
        reference,
        references,

        generator: value(layers, |layer| layer.generator.clone()),
        seeded_generators: layers
            .iter()
            .flat_map(|layer| layer.seeded_generators.clone())
            .collect(),
        shape: value(layers, |layer| layer.shape.clone()),
        validators: validators(layers),
        scoring: value(layers, |layer| layer.scoring.clone()),
        secret: secret(layers),
        dialects,
        cases_from: package.map_or(Origin::Default, |layer| layer.origin.clone()),
    }
}

/// Fails if `flags` ask for something that cannot apply to the problem that has `layers`.
pub fn ensure_flags_apply(flags: &Layer, layers: &[&Layer], spec: &Spec) -> Result<()> {
    ensure!(
        !flags.is_lenient() || flags.mode() == Some(Mode::Tokens),
        "--tolerance and --ignore-case need --compare tokens, or no --compare"
    );
    if let Decider::Interactor { tool, then: None } = &spec.decider {
        let given = [
            ("--checker", flags.checker.is_some()),
            ("--tolerance", flags.tolerance.is_some()),
            ("--ignore-case", flags.ignore_case.is_some()),
            ("--compare", flags.compare.is_some()),
        ];
        if let Some((flag, _)) = given.iter().find(|(_, is_given)| *is_given) {
            bail!(
                "{flag} cannot apply: the Kattis interactor {} gives the verdict, and leaves no output to check",
                tool.value.source.display()
            );
        }
    }
    if let Some(package) = layers.iter().find(|layer| layer.needs_checker)
        && !judges_output(flags)
        && !layers.iter().any(|layer| chooses_decider(layer))
    {
        bail!(
            "{} says that the problem has many right outputs, but the package has no checker: \
             give --checker or --tolerance, or --compare boj to accept only the reference's output",
            package.file().unwrap_or("".as_ref()).display()
        );
    }
    let lone_protocol = layers
        .iter()
        .find_map(|layer| layer.lone_protocol_error.as_ref());
    if let Some(error) = lone_protocol
        && flags.checker.is_none()
        && layers.iter().all(|layer| layer.checker.is_none())
    {
        bail!("{error}");
    }
    Ok(())
}

/// The first value that `get` finds in `layers`, and where it was.
fn first<T>(layers: &[&Layer], get: impl Fn(&Layer) -> Option<T>) -> Option<Sourced<T>> {
    layers.iter().find_map(|layer| {
        Some(Sourced {
            value: get(layer)?,
            from: layer.origin.clone(),
        })
    })
}

fn value<T>(layers: &[&Layer], get: impl Fn(&Layer) -> Option<T>) -> Option<T> {
    layers.iter().find_map(|layer| get(layer))
}

/// The site that a layer names, or else the one that a `url` leads to.
pub fn site(layers: &[&Layer]) -> Sourced<Site> {
    first(layers, |layer| layer.site)
        .or_else(|| first(layers, |layer| layer.site_of_url))
        .unwrap_or(Sourced::default(Site::default()))
}

fn allowance(layers: &[&Layer], site: Site) -> Allowance {
    let usual = site.facts().has_allowances;
    let allowed = value(layers, |layer| layer.allowance).unwrap_or(Allowance {
        time: usual,
        memory: usual,
    });
    // A limit such as "1 초 (추가 시간 없음)" forbids any extra.
    let is_time_final = value(layers, |layer| layer.time).is_some_and(|time| time.is_final());
    let is_memory_final = value(layers, |layer| layer.memory).is_some_and(|size| size.is_final());
    Allowance {
        time: allowed.time && !is_time_final,
        memory: allowed.memory && !is_memory_final,
    }
}

/// The patterns of every layer, down to one that says that nothing is secret.
fn secret(layers: &[&Layer]) -> Vec<String> {
    let lists = layers.iter().filter_map(|layer| layer.secret.clone());
    lists
        .take_while(|patterns| !patterns.is_empty())
        .flatten()
        .collect()
}

fn validators(layers: &[&Layer]) -> Vec<Sourced<Tool>> {
    let mut all = Vec::new();
    for layer in layers {
        all.extend(layer.validators.iter().map(|tool| Sourced {
            value: tool.clone(),
            from: layer.origin.clone(),
        }));
    }
    all
}

fn decider(layers: &[&Layer], site: Site) -> Decider {
    let output_layers = &output_layers(layers);
    let of_output = match checker(output_layers) {
        Some(checker) => Decider::Checker(checker),
        None => Decider::Compare(comparisons(output_layers, site)),
    };
    match first(layers, |layer| layer.interactor.clone()) {
        Some(tool) => Decider::Interactor {
            then: (tool.value.protocol() != Protocol::Kattis).then(|| of_output.into()),
            tool,
        },
        None => of_output,
    }
}

/// Whether a layer says how an output is judged.
fn judges_output(layer: &Layer) -> bool {
    layer.checker.is_some() || layer.mode().is_some()
}

/// Whether a layer only asks for the `lines` comparison because the browser trimmed its samples.
fn has_trimmed_samples(layer: &Layer) -> bool {
    layer.site_of_url.is_some() && layer.compare == Some(Mode::Lines) && layer.checker.is_none()
}

/// The layers that have a say in how an output is judged. A comparison for trimmed samples only stands in for the
/// site's, so it gives way to any other, such as the checker of an included problem.
fn output_layers<'a>(layers: &[&'a Layer]) -> Vec<&'a Layer> {
    let mut others = layers.to_vec();
    others.retain(|layer| !has_trimmed_samples(layer));
    if others.iter().any(|layer| judges_output(layer)) {
        return others;
    }
    layers.into()
}

fn skips_padding(layers: &[&Layer], site: Site) -> bool {
    site.comparison().mode == Mode::Boj
        && output_layers(layers).into_iter().any(has_trimmed_samples)
}

/// The first checker, unless a layer above it asks for a comparison instead.
fn checker(layers: &[&Layer]) -> Option<Sourced<Tool>> {
    let layer = layers.iter().find(|layer| judges_output(layer))?;
    let mut checker = first(&[layer], |layer| layer.checker.clone())?;
    if checker.value.protocol.is_none() {
        checker.value.protocol = value(layers, |layer| layer.checker_protocol);
    }
    Some(checker)
}

fn comparisons(layers: &[&Layer], site: Site) -> Sourced<Comparisons> {
    let package = layers
        .iter()
        .find(|layer| !layer.case_leniencies.is_empty());
    let mut others = BTreeMap::new();
    for (case, &leniency) in package.iter().flat_map(|layer| &layer.case_leniencies) {
        let mode = Mode::Tokens;
        others.insert(
            case.clone(),
            adjusted(layers, Comparison { mode, leniency }),
        );
    }
    // The last case is a secret one, and so the best model for a case that the user adds.
    let usual = match others.iter().max_by_key(|(name, _)| natural(name)) {
        Some((_, last)) => *last,
        None => adjusted(layers, site.comparison()),
    };
    // A package's own cases were not trimmed.
    if skips_padding(layers, site) {
        for case in layers.iter().flat_map(|layer| &layer.cases) {
            others.insert(case.name.clone(), site.comparison());
        }
    }
    others.retain(|_, comparison| *comparison != usual);
    let named_by = layers.iter().find(|layer| layer.compare.is_some());
    Sourced {
        value: Comparisons { usual, others },
        from: named_by
            .or(package)
            .map_or(Origin::Default, |layer| layer.origin.clone()),
    }
}

/// A package's or a site's comparison, with what `layers` change in it.
fn adjusted(layers: &[&Layer], base: Comparison) -> Comparison {
    let mode = value(layers, Layer::mode).unwrap_or(base.mode);
    if mode != Mode::Tokens {
        return mode.strictly();
    }
    // A comparison that is asked for by name keeps none of the base's leniency.
    let base = match value(layers, |layer| layer.compare) {
        Some(_) => Leniency::default(),
        None => base.leniency,
    };
    let leniency = Leniency {
        tolerance: value(layers, |layer| layer.tolerance).or(base.tolerance),
        ignore_case: value(layers, |layer| layer.ignore_case).unwrap_or(base.ignore_case),
        exact_spaces: base.exact_spaces,
    };
    Comparison { mode, leniency }
}

/// Why the rules that `layers` make, which are `spec`, cannot give a verdict.
pub fn refusal(layers: &[&Layer], spec: &Spec) -> Option<Refusal> {
    for (at, layer) in layers.iter().enumerate() {
        let others = || layers[..at].iter().chain(&layers[at + 1..]);
        let is_given = |setting| match setting {
            Setting::Time => others().any(|other| other.time.is_some()),
            Setting::Memory => others().any(|other| other.memory.is_some()),
            Setting::Decider => others().any(|other| chooses_decider(other)),
        };
        if let Some((_, refusal)) = layer.gaps.iter().find(|(setting, _)| !is_given(*setting)) {
            return Some(refusal.clone());
        }
    }
    if let Decider::Interactor { then: None, .. } = spec.decider {
        let file = layers
            .iter()
            .filter(|layer| chooses_decider(layer))
            .find_map(|layer| layer.file())?;
        return Some(Refusal::InteractorDecides(file.into()));
    }
    let Comparisons { usual, others } = &spec.decider.comparisons()?.value;
    let mut tolerances = others
        .values()
        .chain([usual])
        .filter_map(|comparison| comparison.leniency.tolerance);
    tolerances
        .find(|tolerance| tolerance.relative >= 1.0)
        .map(Refusal::LargeTolerance)
}

/// Whether someone chose, in this layer, how an output is judged.
pub fn chooses_decider(layer: &Layer) -> bool {
    judges_output(layer) && !has_trimmed_samples(layer)
}
