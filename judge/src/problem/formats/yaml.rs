//! Reading a YAML file of settings, whose values may be written in several ways.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use stars_base::text;
use std::path::Path;

/// The file's keys and values. One that is missing or empty has none.
pub fn read(path: &Path) -> Result<Value> {
    if !path.exists() {
        return Ok(Value::Null);
    }
    parse(&text::read(path)?).with_context(|| format!("cannot use {}", path.display()))
}

/// Real packages repeat keys. In a JSON value the last one counts, as it does on Kattis.
pub fn parse(text: &str) -> Result<Value> {
    let mut settings: Value = serde_norway::from_str(text)?;
    if has_merge(&settings) {
        let mut merged: serde_norway::Value = serde_norway::from_str(text)?;
        merged.apply_merge()?;
        settings = serde_json::to_value(merged)?;
        ensure!(
            !has_merge(&settings),
            "it merges with << a map that has << itself"
        );
    }
    ensure!(
        settings.is_object() || settings.is_null(),
        "it must have keys with values"
    );
    Ok(settings)
}

fn has_merge(value: &Value) -> bool {
    value
        .as_object()
        .is_some_and(|map| map.contains_key("<<") || map.values().any(has_merge))
}

pub fn keys(map: &Value) -> impl Iterator<Item = &String> {
    map.as_object().into_iter().flat_map(|map| map.keys())
}

/// Text, a number or a truth value, as text.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The words of a string, or the items of a list. `None` if `key` is not there.
pub fn words(map: &Value, key: &str) -> Result<Option<Vec<String>>> {
    let words = match &map[key] {
        Value::Null => return Ok(None),
        Value::Array(items) => items.iter().map(scalar).collect(),
        value => scalar(value).map(|text| text.split_whitespace().map(Into::into).collect()),
    };
    words
        .map(Some)
        .with_context(|| format!("{key} must be words or a list of them"))
}

/// `None` if `key` is not there.
pub fn number(map: &Value, key: &str) -> Result<Option<f64>> {
    if map[key].is_null() {
        return Ok(None);
    }
    let number = scalar(&map[key]).and_then(|text| plain_number(&text).parse().ok());
    number
        .map(Some)
        .with_context(|| format!("{key} must be a number"))
}

/// `text` in plain digits, if it is a number such as `1_024`, or `02000` in octal. Those are YAML 1.1's, which problemtools reads.
pub fn plain_number(text: &str) -> String {
    let digits = text.replace('_', "");
    if !text.starts_with(|c: char| c.is_ascii_digit()) || digits.parse::<f64>().is_err() {
        return text.into();
    }
    let octal = digits
        .strip_prefix('0')
        .and_then(|rest| u64::from_str_radix(rest, 8).ok());
    octal.map_or(digits, |number| number.to_string())
}

/// False if `key` is not there.
pub fn flag(map: &Value, key: &str) -> Result<bool> {
    let value = map[key].as_bool().or(map[key].is_null().then_some(false));
    value.with_context(|| format!("{key} must be true or false"))
}
