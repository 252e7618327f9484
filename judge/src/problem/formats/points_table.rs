//! The table `[points]` in `problem.toml`.

use crate::model::{Group, Payment};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// Each pattern of cases, with what those are worth.
pub type PointsTable = BTreeMap<String, Spanned<PointsEntry>>;

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct PointsEntry(PointsKeys);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PointsKeys {
    points: f64,
    #[serde(default)]
    each: bool,
    #[serde(default)]
    needs: Vec<String>,
}

impl TryFrom<toml::Value> for PointsEntry {
    type Error = String;

    /// A bare number is short for a table with only `points`.
    fn try_from(mut value: toml::Value) -> Result<Self, String> {
        if !value.is_table() {
            value = toml::Table::from_iter([("points".into(), value)]).into();
        }
        let keys: PointsKeys = value
            .try_into()
            .map_err(|error: toml::de::Error| error.message().to_owned())?;
        if !(0.0..=1e9).contains(&keys.points) {
            return Err("points are a number from 0 to a billion".into());
        }
        Ok(Self(keys))
    }
}

/// The groups in the order of the file, each named by its pattern. An error has its place in the file.
pub fn groups(table: &PointsTable) -> Result<Vec<Group>, (usize, String)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(_, entry)| entry.span().start);
    let group = |(pattern, entry): (&String, &Spanned<PointsEntry>)| {
        let PointsKeys {
            points,
            each,
            needs,
        } = &entry.get_ref().0;
        if let Some(unknown) = needs.iter().find(|needed| !table.contains_key(*needed)) {
            return Err((
                entry.span().start,
                format!("it needs {unknown:?}, which is no key of [points]"),
            ));
        }
        let payment = if *each {
            Payment::ForEach
        } else {
            Payment::ForAll
        };
        Ok(Group {
            needs: needs.clone(),
            ..Group::new(pattern, *points, payment, [])
        })
    };
    entries.into_iter().map(group).collect()
}
