//! Polygon's packages, which Codeforces's problems are made in.

use super::{Helper, Package};
use crate::cases::{CaseFiles, Expected};
use crate::model::{Format, Note, Protocol};
use crate::problem::formats::problem_toml::FileName;
use crate::run::Files;
use crate::text;
use crate::units::{Size, Time};
use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

const MOST_TESTS: u64 = 100_000;

/// `None` unless `dir` has a `problem.xml` with a `judging` element.
pub fn read(dir: &Path) -> Result<Option<Package>> {
    let file = dir.join("problem.xml");
    if !file.is_file() {
        return Ok(None);
    }
    parse(dir, &text::read(&file)?)
        .with_context(|| format!("cannot judge the package {}", file.display()))
}

pub fn parse(dir: &Path, xml: &str) -> Result<Option<Package>> {
    if !xml.contains("<judging") {
        return Ok(None);
    }
    // The parser compares each attribute with every other.
    ensure!(
        xml.split('<').all(|tag| tag.matches('=').count() <= 500),
        "an element has over 500 attributes"
    );
    let document = Document::parse(xml)?;
    let root = document.root_element();
    let judging = find(root, "judging").context("it has no <judging> in its root")?;
    ensure!(
        judging
            .attribute("run-count")
            .is_none_or(|count| count == "1"),
        "it is multi-pass, which the judge cannot do"
    );
    let is_grader =
        |node: Node| node.has_tag_name("asset") && node.attribute("name") == Some("solution");
    ensure!(
        !root.descendants().any(is_grader),
        "it compiles solutions with a grader, which the judge cannot do"
    );
    let sets = judging
        .children()
        .filter(|node| node.has_tag_name("testset"));
    let (mains, others): (Vec<_>, Vec<_>) =
        sets.partition(|set| set.attribute("name") == Some("tests"));
    let tests = *mains.first().context("it has no testset called tests")?;

    let helper = |path| -> Result<_> {
        let source = find(root, path).and_then(|source| source.attribute("path"));
        source
            .map(|source| Ok(Helper::new(inside(dir, source)?, Protocol::Testlib)))
            .transpose()
    };
    let file_name = |key, stream| {
        let name = judging
            .attribute(key)
            .filter(|name| !name.is_empty() && *name != stream);
        name.map(|name| {
            FileName::try_from(name.to_owned())
                .map(|name| name.0)
                .map_err(|why| anyhow!("{key}: {why}"))
        })
        .transpose()
    };
    let mut package = Package {
        title: find(root, "names/name")
            .and_then(|name| name.attribute("value"))
            .map(Into::into),
        time: Some(
            Time::new(Duration::from_millis(number(tests, "time-limit")?))
                .map_err(|why| anyhow!(why))?,
        ),
        memory: Some(Size::new(number(tests, "memory-limit")?).map_err(|why| anyhow!(why))?),
        checker: helper("assets/checker/source")?,
        interactor: helper("assets/interactor/source")?,
        files: Files {
            input: file_name("input-file", "stdin")?,
            output: file_name("output-file", "stdout")?,
        },
        ..Package::new(dir.join("problem.xml"), Format::Polygon)
    };
    for role in ["assets/checker", "assets/interactor"] {
        ensure!(
            find(root, role).is_none_or(|node| find(node, "source").is_some()),
            "it has no source for its {role}"
        );
    }
    for solution in find(root, "assets/solutions")
        .into_iter()
        .flat_map(|all| all.children())
    {
        if let Some(source) = find(solution, "source").and_then(|source| source.attribute("path")) {
            package.tagged.push((
                inside(dir, source)?,
                solution.attribute("tag").unwrap_or_default().into(),
            ));
        }
    }
    read_tests(&mut package, dir, tests)?;
    let has_points = tests
        .descendants()
        .any(|node| node.has_attribute("points") || node.has_tag_name("group"));
    package.notes.extend(has_points.then_some(Note::Unscored));
    let names = Vec::from_iter(
        others
            .iter()
            .map(|set| set.attribute("name").unwrap_or_default().to_owned()),
    );
    package
        .notes
        .extend((!names.is_empty()).then_some(Note::OtherTestsets(names)));
    Ok(Some(package))
}

/// The standard download lacks the generated inputs, and the answers.
fn read_tests(package: &mut Package, dir: &Path, tests: Node) -> Result<()> {
    let count = number(tests, "test-count")?;
    ensure!(count <= MOST_TESTS, "it has over {MOST_TESTS} tests");
    let (inputs, answers) = (
        text_of(tests, "input-path-pattern")?,
        text_of(tests, "answer-path-pattern")?,
    );
    for test in 1..=count {
        let name = fill(inputs, test)?;
        let (input, answer) = (inside(dir, &name)?, inside(dir, &fill(answers, test)?)?);
        let expected = match (input.exists(), answer.exists()) {
            (true, true) => Expected::Present(answer),
            (true, false) if package.interactor.is_some() => Expected::Missing(answer),
            _ => continue,
        };
        package.cases.push(CaseFiles {
            name,
            input,
            expected,
        });
    }
    ensure!(
        !package.cases.is_empty(),
        "none of its {count} tests is there with its answer: download the full package"
    );
    // The number of tests may not have kept up with the folder.
    let next = inside(dir, &fill(inputs, count + 1)?)?;
    package
        .notes
        .extend(next.exists().then(|| Note::UnusedFiles(vec![next])));
    let missing = count as usize - package.cases.len();
    package
        .notes
        .extend((missing > 0).then_some(Note::MissingTests {
            missing,
            all: count as usize,
        }));
    Ok(())
}

/// Puts `number` into a pattern such as `tests/%02d.a`.
pub fn fill(pattern: &str, number: u64) -> Result<String> {
    let parts = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        Some((
            before,
            format!("0{width}").parse::<u8>().ok()?.into(),
            after,
        ))
    };
    let (before, width, after): (_, usize, _) =
        parts().with_context(|| format!("{pattern} is no pattern such as tests/%02d"))?;
    Ok(format!("{before}{number:0width$}{after}"))
}

fn inside(dir: &Path, path: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(path.replace('\\', "/"));
    let is_inside = relative
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(is_inside, "the path {path} leads outside the package");
    Ok(dir.join(relative))
}

/// The first element at a path such as `assets/checker`.
fn find<'a>(node: Node<'a, 'a>, path: &str) -> Option<Node<'a, 'a>> {
    path.split('/').try_fold(node, |node, name| {
        node.children().find(|child| child.has_tag_name(name))
    })
}

fn text_of<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    let text = find(node, name).and_then(|child| child.text());
    text.map(str::trim)
        .with_context(|| format!("it has no <{name}>"))
}

fn number(node: Node, name: &str) -> Result<u64> {
    text_of(node, name)?
        .parse()
        .with_context(|| format!("<{name}> must be a whole number"))
}
