//! The `constants` of a Kattis package, which its programs and its groups' settings write as `{{name}}` or `{{name.variant}}`.

use crate::problem::Constants;
use crate::problem::formats::yaml;
use serde_json::Value;

pub fn read(settings: &Value) -> Constants {
    let mut constants = Constants::default();
    let mut add = |name: String, value: &Value| {
        constants.0.extend(
            yaml::scalar(value).map(|text| (format!("{{{{{name}}}}}"), yaml::plain_number(&text))),
        );
    };
    for (name, value) in settings["constants"].as_object().into_iter().flatten() {
        let plain = value.get("value").unwrap_or(value);
        add(name.clone(), plain);
        add(format!("{name}.value"), plain);
        for (variant, value) in value.as_object().into_iter().flatten() {
            add(format!("{name}.{variant}"), value);
        }
    }
    constants
}
