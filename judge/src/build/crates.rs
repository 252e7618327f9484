//! The crates that a site gives to Rust programs, such as AtCoder's proconio. Cargo builds only those. The source is then
//! compiled by rustc, and contained, like any other.

use super::probe::find_tool;
use super::source::Source;
use crate::language::tokens::tokens;
use crate::progress::Progress;
use crate::site::{Crate, Site};
use crate::store::cache::{Cache, digest};
use crate::store::replace;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use stars_base::text;
use std::ffi::OsString;
use std::process::Command;

/// The crates of `site` that `source` uses, if rustc's `message` misses one of them. A module may have such a name too.
pub fn missed(source: &Source, site: Site, message: &str) -> Vec<Crate> {
    let tokens = tokens(source.language.family, &source.text);
    let is_used = |name: &str| {
        tokens.windows(4).any(|words| match words {
            ["use" | "crate", used, ..] => *used == name,
            [before, used, ":", ":"] => *used == name && *before != ":",
            _ => false,
        })
    };
    let used = Vec::from_iter(site.crates().filter(|each| is_used(&each.name())));
    let is_unresolved = ["E0432", "E0433", "E0463"]
        .iter()
        .any(|code| message.contains(code));
    let is_missed = |each: &Crate| is_unresolved && message.contains(&format!("`{}`", each.name()));
    if used.iter().any(is_missed) {
        used
    } else {
        Vec::new()
    }
}

/// Builds `crates` in the cache, and returns the flags with which rustc finds them.
pub fn build(crates: &[Crate], source: &Source, cache: &Cache) -> Result<Vec<OsString>> {
    let names = Vec::from_iter(crates.iter().map(|each| each.package)).join(", ");
    let _building = Progress::start(&format!("building {names}"), 0);
    run_cargo(crates, source, cache).with_context(|| {
        format!("the site provides {names}, which cargo must download and build once. Or build the program yourself, and judge it with `-- COMMAND`")
    })
}

fn run_cargo(crates: &[Crate], source: &Source, cache: &Cache) -> Result<Vec<OsString>> {
    let mut manifest = String::from(
        "[workspace]\n[package]\nname = 'site'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\n",
    );
    for Crate {
        package,
        version,
        features,
    } in crates
    {
        manifest += &format!(
            "{package} = {{ version = '={version}', features = {} }}\n",
            json!(features)
        );
    }
    let dir = cache.crates().join(digest(manifest.as_bytes()));
    if !dir.join("Cargo.toml").exists() {
        replace(&dir.join("lib.rs"), b"")?;
        replace(&dir.join("Cargo.toml"), manifest.as_bytes())?;
    }
    let target = cache.crates().join("target");
    let built = Command::new(find_tool("cargo".as_ref(), source.language)?)
        .args([
            "build",
            "--release",
            "--quiet",
            "--message-format=json-render-diagnostics",
            "--target-dir",
        ])
        .arg(&target)
        .current_dir(&dir)
        .output()?;
    ensure!(
        built.status.success(),
        "{}",
        text::of_output(&built.stderr).trim()
    );

    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let messages = Vec::from_iter(messages.map_while(Result::ok));
    let mut flags = vec!["-L".into(), target.join("release/deps").into()];
    for each in crates {
        // A crate may also be built for a macro's use, unoptimised, or in another version.
        let is_it = |message: &&Value| {
            message["target"]["name"] == each.name()
                && message["package_id"]
                    .as_str()
                    .is_some_and(|id| id.ends_with(each.version))
        };
        let artifact = messages
            .iter()
            .filter(is_it)
            .max_by_key(|message| message["profile"]["opt_level"] != "0");
        let file = artifact.and_then(|message| message["filenames"][0].as_str());
        let file = file.with_context(|| format!("cargo did not build {}", each.package))?;
        flags.extend(["--extern".into(), format!("{}={file}", each.name()).into()]);
    }
    Ok(flags)
}
