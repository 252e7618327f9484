//! Reading a small YAML file that may have come from anywhere.

use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::Path;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

/// About the bytes that it may take once each alias has been copied out.
const MOST_EXPANDED: usize = 4 << 20;
const NODE_SIZE: usize = 64;
const MOST_DEPTH: usize = 32;

/// A file that is missing or empty has no keys.
pub fn read(path: &Path) -> Result<Yaml> {
    if !path.exists() {
        return Ok(Yaml::Null);
    }
    parse(&text::read(path)?).with_context(|| format!("cannot use {}", path.display()))
}

pub fn parse(text: &str) -> Result<Yaml> {
    ensure_bounded(text)?;
    match YamlLoader::load_from_str(text)?.into_iter().next() {
        Some(map @ Yaml::Hash(_)) => Ok(map),
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
        Some(_) => bail!("it must have keys with values"),
    }
}

/// Counts without copying. Nine lists that each name the one before nine times would fill any memory.
fn ensure_bounded(text: &str) -> Result<()> {
    let (mut parser, mut total) = (Parser::new_from_str(text), 0);
    // For each open list or map: its anchor, and the total before it.
    let (mut open, mut anchored) = (Vec::new(), HashMap::new());
    loop {
        let before = total;
        total += NODE_SIZE;
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::Alias(anchor) => total += anchored.get(&anchor).unwrap_or(&0),
            Event::Scalar(text, _, anchor, _) => {
                total += text.len();
                anchored.insert(anchor, text.len());
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, before))
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, start)| (anchor, total - start)))
            }
            _ => {}
        }
        ensure!(total <= MOST_EXPANDED, "it expands to over 4 MB");
        ensure!(
            open.len() <= MOST_DEPTH,
            "it is nested over {MOST_DEPTH} deep"
        );
    }
}

pub fn is_set(value: &Yaml) -> bool {
    !value.is_badvalue() && !value.is_null()
}

pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The words of a string, or the items of a list. `None` if `key` is not there.
pub fn words(map: &Yaml, key: &str) -> Result<Option<Vec<String>>> {
    let words = match &map[key] {
        value if !is_set(value) => return Ok(None),
        Yaml::Array(items) => items.iter().map(scalar).collect(),
        value => scalar(value).map(|text| text.split_whitespace().map(Into::into).collect()),
    };
    words
        .map(Some)
        .with_context(|| format!("{key} must be words or a list of them"))
}

pub fn number(map: &Yaml, key: &str) -> Result<Option<f64>> {
    if !is_set(&map[key]) {
        return Ok(None);
    }
    let number = scalar(&map[key]).and_then(|text| text.parse().ok());
    number
        .map(Some)
        .with_context(|| format!("{key} must be a number"))
}
