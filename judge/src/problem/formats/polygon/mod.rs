//! Polygon's packages, which Codeforces's problems are made in.

mod scoring;
mod testset;

use super::problem_toml::FileName;
use crate::model::Verdict::*;
use crate::model::{Declared, Note, Origin, Protocol};
use crate::problem::submissions::{self, REJECTED, Rules, SLOW, WRONG};
use crate::problem::{Dialect, Dialects, Layer, Submission, Tool};
use crate::site::Site;
use anyhow::{Context, Error, Result, anyhow, ensure};
use roxmltree::{Document, Node};
use stars_base::text;
use stars_base::units::{Size, Time};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// The parts of a package that hold no tests.
const KNOWN: [&str; 9] = [
    "documents",
    "files",
    "scripts",
    "solutions",
    "statement-sections",
    "statements",
    "stresses",
    "submissions",
    "tags",
];

/// How the types of C++ sources end, with the standard that each means. C++17 is the judge's usual one.
const STANDARDS: [(&str, &str); 4] = [
    ("++11", "-std=gnu++11"),
    ("++14", "-std=gnu++14"),
    ("++20", "-std=gnu++20"),
    ("++23", "-std=gnu++23"),
];

/// Reads a `problem.xml`. It is another judge's if it is whole, and has no `judging` element.
pub fn read(file: &Path) -> Result<Option<Layer>> {
    if !file.is_file() {
        return Ok(None);
    }
    let xml = text::read(file)?;
    // A file that was cut short may have lost that element, and with it a checker.
    let is_cut_short =
        !xml.contains("</problem>") && (xml.contains("<problem") || xml.trim().is_empty());
    if !xml.contains("<judging") && !is_cut_short {
        return Ok(None);
    }
    let layer = parse(file, &xml);
    layer
        .map(Some)
        .with_context(|| format!("cannot judge the package {}", file.display()))
}

pub fn parse(file: &Path, xml: &str) -> Result<Layer> {
    // The parser compares each attribute with every other, which takes long if there are many.
    ensure!(
        xml.split('<').all(|tag| tag.matches('=').count() <= 500),
        "an element has over 500 attributes"
    );
    let document = Document::parse(xml)?;
    let root = document.root_element();
    let judging = find(root, "judging").context("it has no <judging> in its root")?;
    ensure_supported(root, judging)?;
    let sets = judging
        .children()
        .filter(|node| node.has_tag_name("testset"));
    let (main_sets, other_sets): (Vec<_>, Vec<_>) =
        sets.partition(|set| set.attribute("name") == Some("tests"));
    let tests = *main_sets
        .first()
        .context("it has no testset called tests")?;

    let dir = file.parent().unwrap_or(file);
    let title = find(root, "names/name").and_then(|name| name.attribute("value"));
    let time = Duration::from_millis(number(tests, "time-limit")?);
    let mut layer = Layer {
        origin: Origin::Package {
            file: file.into(),
            format: "Polygon",
        },
        title: title.map(Into::into),
        site: Some(Site::Codeforces),
        time: Some(Time::new(time).map_err(Error::msg)?),
        memory: Some(Size::new(number(tests, "memory-limit")?).map_err(Error::msg)?),
        checker: tool(dir, root, "assets/checker")?,
        interactor: tool(dir, root, "assets/interactor")?,
        input_file: file_name(judging, "input-file", "stdin")?,
        output_file: file_name(judging, "output-file", "stdout")?,
        submissions: solutions(dir, root)?,
        validators: validators(dir, root)?,
        references: references(dir, root)?,
        dialects: dialects(dir, root)?,
        known_paths: KNOWN.iter().map(|name| dir.join(name)).collect(),
        ..Layer::default()
    };
    testset::read(&mut layer, dir, root, tests)?;
    let name = |set: &Node| set.attribute("name").unwrap_or_default().to_owned();
    let names: Vec<_> = other_sets.iter().map(name).collect();
    if !names.is_empty() {
        layer
            .known_paths
            .extend(names.iter().map(|name| dir.join(name)));
        layer.notes.push(Note::OtherTestsets(names));
    }
    Ok(layer)
}

fn ensure_supported(root: Node, judging: Node) -> Result<()> {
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
    Ok(())
}

/// How each source is built, going by its `type`, such as `cpp.g++17` or `python.pypy3`.
fn dialects(dir: &Path, root: Node) -> Result<Dialects> {
    let mut dialects = Dialects::default();
    for source in root
        .descendants()
        .filter(|node| node.has_tag_name("source"))
    {
        let Some(path) = source.attribute("path") else {
            continue;
        };
        let kind = source.attribute("type").unwrap_or_default();
        let language = match kind {
            "python.2" | "python.pypy2" => Some("Python 2"),
            _ if kind.starts_with("python.pypy3") => Some("PyPy"),
            _ => None,
        };
        let standard = STANDARDS.iter().find(|(end, _)| kind.ends_with(end));
        let dialect = Dialect {
            language,
            standard: standard.map(|(_, flag)| *flag),
            testlib: Some(dir.join("files")),
            ..Dialect::default()
        };
        dialects.insert(&inside(dir, path)?, dialect);
    }
    Ok(dialects)
}

/// The checker or the interactor at `path` in the XML.
fn tool(dir: &Path, root: Node, path: &str) -> Result<Option<Tool>> {
    let Some(node) = find(root, path) else {
        return Ok(None);
    };
    let source = source_of(node).with_context(|| format!("it has no source for its {path}"))?;
    Ok(Some(Tool::new(
        inside(dir, source)?,
        Some(Protocol::Testlib),
    )))
}

fn source_of<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    find(node, "source")?.attribute("path")
}

/// The file that the attribute `key` names in place of a standard `stream`.
fn file_name(judging: Node, key: &str, stream: &str) -> Result<Option<String>> {
    match judging.attribute(key) {
        Some(name) if !name.is_empty() && name != stream => {
            let name =
                FileName::try_from(name.to_owned()).map_err(|why| anyhow!("{key}: {why}"))?;
            Ok(Some(name.0))
        }
        _ => Ok(None),
    }
}

fn solutions(dir: &Path, root: Node) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    for solution in find(root, "assets/solutions")
        .iter()
        .flat_map(Node::children)
    {
        if let Some(source) = source_of(solution) {
            all.push(Submission {
                source: inside(dir, source)?,
                declared: solution.attribute("tag").and_then(by_tag),
            });
        }
    }
    all.extend(submissions::in_folders(dir, Rules::Lenient)?);
    Ok(all)
}

fn validators(dir: &Path, root: Node) -> Result<Vec<Tool>> {
    let assets = find(root, "assets")
        .into_iter()
        .flat_map(|assets| assets.descendants());
    let sources = assets
        .filter(|node| node.has_tag_name("validator"))
        .filter_map(source_of);
    sources
        .map(|source| Ok(Tool::new(inside(dir, source)?, None)))
        .collect()
}

/// The main solution, and then the other accepted ones.
fn references(dir: &Path, root: Node) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for tag in ["main", "accepted"] {
        let solutions = find(root, "assets/solutions")
            .into_iter()
            .flat_map(|all| all.children());
        let tagged = solutions.filter(|solution| solution.attribute("tag") == Some(tag));
        for source in tagged.filter_map(source_of) {
            all.push(inside(dir, source)?);
        }
    }
    all.retain(|source| source.exists());
    Ok(all)
}

fn by_tag(tag: &str) -> Option<Declared> {
    Some(match tag {
        "main" | "accepted" => Declared::ACCEPTED,
        "wrong-answer" => Declared::new("WA", WRONG, &[]),
        "presentation-error" => Declared::new("PE", &[PresentationError], &[]),
        "time-limit-exceeded" => Declared::new("TLE", SLOW, &[]),
        "memory-limit-exceeded" => Declared::new("MLE", &[MemoryLimitExceeded], &[]),
        "time-limit-exceeded-or-accepted" => {
            Declared::new("TLE or AC", &[TimeLimitExceeded, Accepted], &[])
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Declared::new("TLE or MLE", &[TimeLimitExceeded, MemoryLimitExceeded], &[])
        }
        "rejected" => REJECTED,
        _ => return None,
    })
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
