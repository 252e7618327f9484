//! The input validators of a Kattis package.

use super::{Version, constants, data};
use crate::cases::{entries, is_source, may_be_data};
use crate::model::Protocol;
use crate::problem::formats::yaml;
use crate::problem::{Layer, Tool};
use anyhow::Result;
use serde_json::Value;
use std::path::Path;

/// Gives `layer` the validators. One that cannot be used does not keep a solution from being judged.
pub fn read(layer: &mut Layer, dir: &Path, settings: &Value, version: Version) -> Result<()> {
    for folder in ["input_validators", "input_format_validators"] {
        for source in entries(&dir.join(folder))? {
            if !is_validator(&source) {
                continue;
            }
            let flags = |settings: &Value| flags_for(&source, settings);
            let cases = [&layer.cases[..], &layer.invalid_inputs].concat();
            let arguments =
                data::read_arguments(dir, version, &cases, &[], &constants::read(settings), flags);
            match arguments {
                Ok(arguments) => layer.validators.push(Tool {
                    arguments,
                    ..Tool::new(source, Some(Protocol::Kattis))
                }),
                Err(error) => layer
                    .unusable_validators
                    .push((source, format!("{error:#}"))),
            }
        }
    }
    Ok(())
}

/// False for what only lies beside the validators, such as a header, a README or a list of words.
fn is_validator(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => true,
        Some("ctd" | "viva") => true,
        Some("h" | "hh" | "hpp" | "hxx" | "inc") => false,
        Some(_) => is_source(&name),
        None => may_be_data(&name),
    }
}

/// The flags that the settings of a group or a case give `validator`. A map gives them only to those that it names.
fn flags_for(validator: &Path, settings: &Value) -> Result<Option<Vec<String>>> {
    let is_named =
        |name: &str| [validator.file_name(), validator.file_stem()].contains(&Some(name.as_ref()));
    let key = if settings["input_validator_args"].is_null() {
        "input_validator_flags"
    } else {
        "input_validator_args"
    };
    let map = &settings[key];
    if !map.is_object() {
        return yaml::words(settings, key);
    }
    // The legacy form is `{name: NAME, flags: FLAGS}`, and the current one `{NAME: FLAGS}`.
    let own_key = match map["name"].as_str() {
        Some(name) => is_named(name).then_some("flags"),
        None => yaml::keys(map)
            .map(String::as_str)
            .find(|name| is_named(name)),
    };
    let words = own_key.map(|key| yaml::words(map, key)).transpose()?;
    Ok(Some(words.flatten().unwrap_or_default()))
}
