//! `stars-judge new`

use super::{target, with_context};
use crate::flags::{ContainFlags, Flags};
use crate::language::Language;
use crate::report::{self, Status};
use crate::store::cache::Cache;
use crate::tasks::brief::brief;
use crate::tasks::template::{SourceTemplate, users_templates};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct NewCommand {
    /// A folder, a zip, or a name in STARS_JUDGE_PROBLEMS, such as 1260
    problem: PathBuf,
    /// The language of the source [default: that of your only template, or else C++]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    #[command(flatten)]
    containment: ContainFlags,
}

impl NewCommand {
    pub fn run(self, cache: &Cache) -> Result<Status> {
        let language = match (&self.language, &users_templates()?[..]) {
            (Some(name), _) => Language::named(name)?,
            (None, [only]) => Language::of(only)?,
            (None, _) => Language::named("C++")?,
        };
        let template = SourceTemplate::of(language)?;
        let dir = self.problem;
        with_context(
            &target(Some(dir.clone()), &[]),
            &Flags::from(self.containment),
            cache,
            |context| {
                let id = context.problem.id();
                // A source that is called like a folder beside it, or like a problem in the library, needs no DIR.
                let is_implied = dir.file_name().is_some()
                    && !dir.is_file()
                    && (dir.is_dir() || dir.components().count() == 1);
                let stem = match dir.file_name() {
                    _ if is_implied => dir.components().collect(),
                    Some(_) if !dir.exists() => dir
                        .to_string_lossy()
                        .replace(std::path::is_separator, "-")
                        .into(),
                    _ => PathBuf::from(&id),
                };
                let source = template.source_for(&stem);
                let spec = &context.spec;
                let is_new = template.write(
                    &source,
                    spec.title.as_ref().unwrap_or(&id),
                    spec.url.as_deref().unwrap_or_default(),
                )?;
                let next =
                    template.judge_command((!is_implied).then_some(Path::new(&dir)), &source)?;
                let brief = brief(context, language)?;
                report::verbs::notes(&context.diagnostics);
                report::brief::print(&brief, &source, is_new, &next)?;
                Ok(Status::Passed)
            },
        )
    }
}
