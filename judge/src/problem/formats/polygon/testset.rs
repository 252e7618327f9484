//! The tests of a Polygon package. A standard package lacks the generated inputs, and all the answers.

use super::{find, inside, number, scoring, source_of, text_of};
use crate::cases::Case;
use crate::cases::planned::{GeneratorCommand, GeneratorOutput, Plan};
use crate::problem::Layer;
use anyhow::{Context, Result, ensure};
use roxmltree::Node;
use std::path::{Path, PathBuf};

const MOST_TESTS: u64 = 100_000;

/// Gives `layer` the tests of `testset` that are there, and plans those that the package's programs can make.
pub fn read(layer: &mut Layer, dir: &Path, root: Node, testset: Node) -> Result<()> {
    let count = number(testset, "test-count")?;
    ensure!(count <= MOST_TESTS, "it has over {MOST_TESTS} tests");
    let inputs = text_of(testset, "input-path-pattern")?;
    let answers = text_of(testset, "answer-path-pattern")?;
    let generators = generators(dir, root)?;
    let mut entries = find(testset, "tests")
        .into_iter()
        .flat_map(|all| all.children())
        .filter(Node::is_element);
    let has_reference = !layer.references.is_empty();
    let is_interactive = layer.interactor.is_some();
    let (mut described, mut secret) = (Vec::new(), Vec::new());
    for test in 1..=count {
        let entry = entries.next();
        let name = fill(inputs, test)?;
        let input = inside(dir, &name)?;
        let answer = inside(dir, &fill(answers, test)?)?;
        described.extend(entry.map(|entry| (name.clone(), entry)));
        if entry.and_then(|entry| entry.attribute("sample")) != Some("true") {
            secret.push(name.clone());
        }
        let mut args = vec!["--testset".to_owned(), "tests".into()];
        if let Some(group) = entry.and_then(|entry| entry.attribute("group")) {
            args.extend(["--group".into(), group.into()]);
        }
        for validator in &mut layer.validators {
            validator.arguments.insert(name.clone(), args.clone());
        }
        if input.exists() && answer.exists() {
            layer.cases.push(Case::new(&name, &input, &answer));
            continue;
        }
        if input.exists() && is_interactive && !has_reference {
            layer.cases.push(Case::unanswered(&name, &input, &answer));
            continue;
        }
        let plan = match entry {
            _ if !answer.exists() && !has_reference && !is_interactive => None,
            _ if input.exists() => Some(Plan::File(input.clone())),
            Some(entry) => {
                generated(entry, &generators).with_context(|| format!("in test {test}"))?
            }
            None => None,
        };
        match plan {
            Some(plan) => layer.cases.push(Case::planned(
                &name,
                plan,
                answer.exists().then_some(answer),
            )),
            None => {
                layer.missing_tests.push(input.clone());
                layer.known_paths.extend([input, answer]);
            }
        }
    }
    scoring::read(layer, testset, &described);
    layer.secret = Some(secret).filter(|names| !names.is_empty());
    ensure!(
        layer.has_cases(),
        "none of its {count} tests is there with its answer: download the full package"
    );
    Ok(())
}

/// The sources that a test's `cmd` may name.
fn generators(dir: &Path, root: Node) -> Result<Vec<PathBuf>> {
    let executables = find(root, "files/executables")
        .into_iter()
        .flat_map(|all| all.children());
    executables
        .filter_map(source_of)
        .map(|path| inside(dir, path))
        .collect()
}

/// The input that a `<test>` describes with its `cmd`, unless it has none or the package has no generators.
fn generated(entry: Node, generators: &[PathBuf]) -> Result<Option<Plan>> {
    let Some(command) = entry.attribute("cmd").filter(|_| !generators.is_empty()) else {
        return Ok(None);
    };
    let mut args = words(command);
    ensure!(!args.is_empty(), "its cmd is empty");
    let name = args.remove(0);
    let is_named = |source: &&PathBuf| {
        source.file_stem() == Some(name.trim_end_matches(".exe").as_ref())
            || source.ends_with(&name)
    };
    let generator = generators.iter().find(is_named);
    let generator = generator
        .with_context(|| format!("the generator {name} is not among the package's executables"))?;
    let output = match entry.attribute("from-file") {
        Some(file) => GeneratorOutput::File(file.into()),
        None => GeneratorOutput::Printed,
    };
    let call = GeneratorCommand {
        generator: generator.clone(),
        args,
    };
    Ok(Some(Plan::Generated(call, output)))
}

/// Splits a command at its spaces, except between double quotes. No other character has a meaning.
fn words(command: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for c in command.chars() {
        if c == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if c.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(c);
        }
    }
    words.extend(word);
    words
}

/// Puts `number` into a pattern such as `tests/%02d.a`.
fn fill(pattern: &str, number: u64) -> Result<String> {
    let parts = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width: u8 = format!("0{width}").parse().ok()?;
        Some((before, usize::from(width), after))
    };
    let (before, width, after) =
        parts().with_context(|| format!("{pattern} is no pattern such as tests/%02d"))?;
    Ok(format!("{before}{number:0width$}{after}"))
}
