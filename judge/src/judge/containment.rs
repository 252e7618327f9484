//! Which programs are contained, and what each kind of program may read.

use super::Context;
use crate::build::{Builder, Containment, Flavour, Reach, real};
use crate::cases::{self, Case};
use crate::model::{Refusal, Sourced};
use crate::problem::Tool;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Whose a source is, and what it is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Author<'a> {
    /// The user's solution.
    User,
    /// The solution in the file or folder `source`, which is one of several. Its compiler reads only `own_files`.
    Student {
        source: &'a Path,
        own_files: &'a Path,
    },
    /// A solution that comes with the problem.
    Setter,
    /// A generator, a reference, a checker, an interactor or a validator that the user names.
    UsersTool,
    /// One that a package names.
    PackagesTool,
}

impl Author<'_> {
    pub fn of(tool: &Sourced<Tool>) -> Self {
        if tool.from.is_package() {
            Self::PackagesTool
        } else {
            Self::UsersTool
        }
    }
}

/// The places that containment depends on.
pub(super) struct Places {
    private: Arc<[PathBuf]>,
    /// What even the user's own source may not include.
    answers: Arc<[PathBuf]>,
}

impl Context {
    /// What builds the sources of `author`. It fails if those are someone else's, and this machine cannot contain them.
    pub(crate) fn builder_for(&self, mut author: Author) -> Result<Builder<'_>> {
        // Whatever names a tool in a zip came with that zip.
        if author == Author::UsersTool && self.problem.is_zip() {
            author = Author::PackagesTool;
        }
        if !matches!(author, Author::User | Author::UsersTool) {
            self.ensure_others_may_run()?;
        }
        let mut builder = self.builder();
        builder.containment = self.containment(author);
        if let (Author::Student { source, .. }, Some(_)) = (author, &builder.containment) {
            ensure_no_link_leaves(source)?;
        }
        Ok(builder)
    }

    /// Like [`Self::builder_for`], for a solution of the problem's that no flag applies to.
    pub(super) fn setters_builder(&self) -> Result<Builder<'_>> {
        let mut builder = self.builder_for(Author::Setter)?;
        (builder.language, builder.flavour) = (None, Flavour::Judge);
        Ok(builder)
    }

    pub(super) fn ensure_others_may_run(&self) -> Result<()> {
        ensure!(
            !self.wants_containment || stars_run::can_contain(),
            Refusal::CannotContain
        );
        Ok(())
    }

    /// `None` if the user or the machine says that nothing is contained.
    pub(super) fn containment(&self, author: Author) -> Option<Containment> {
        if !self.wants_containment || !stars_run::can_contain() {
            return None;
        }
        let Places { private, answers } = self.places.get_or_init(|| self.find_places());
        let problem = self.problem.folders();
        Some(Containment {
            private: private.clone(),
            compiler: match author {
                Author::User => Reach::AllBut(answers.clone()),
                Author::UsersTool => Reach::AllBut([self.cache.dir().into()].into()),
                Author::Student { own_files, .. } => Reach::Student(vec![real(own_files)]),
                Author::Setter | Author::PackagesTool => Reach::Package(problem.clone()),
            },
            readable: if matches!(author, Author::UsersTool | Author::PackagesTool) {
                problem
            } else {
                Vec::new()
            },
        })
    }

    fn find_places(&self) -> Places {
        let mut private = Containment::always_private(&self.cache);
        private.extend(self.problem.folders());
        private.extend(
            self.target
                .sources
                .iter()
                .flat_map(|source| real(source).parent().map(Into::into)),
        );
        private.extend(self.problem.name().canonicalize());
        private.extend(self.target.private.iter().map(|path| real(path)));
        // A folder in /opt is one project, with its other solutions and its zips.
        let projects = private.iter().filter_map(|path| {
            path.ancestors()
                .find(|folder| folder.parent() == Some("/opt".as_ref()))
        });
        private.extend(Vec::from_iter(projects.map(PathBuf::from)));
        private.sort();
        private.dedup();
        let cases = self
            .inventory()
            .into_iter()
            .flat_map(|inventory| &inventory.cases);
        let answers = cases
            .flat_map(Case::files)
            .cloned()
            .chain([self.cache.dir().into()]);
        Places {
            private: private.into(),
            answers: answers.collect(),
        }
    }

    /// The folder that `source` lies in, unless that has the problem or anyone else's solution too.
    pub(super) fn students_files(&self, source: &Path) -> PathBuf {
        let source = real(source);
        let mut others = [
            Containment::always_private(&self.cache),
            self.problem.folders(),
        ]
        .concat();
        others.extend(
            self.target
                .sources
                .iter()
                .map(|other| real(other))
                .filter(|other| *other != source),
        );
        let is_own = |folder: &&Path| {
            source.is_file() && !others.iter().any(|other| other.starts_with(folder))
        };
        source.parent().filter(is_own).unwrap_or(&source).into()
    }
}

/// The judge itself copies a student's folder into the build, and would follow a link to an answer.
fn ensure_no_link_leaves(folder: &Path) -> Result<()> {
    let top = real(folder);
    let files = if folder.is_dir() {
        cases::files(folder)?
    } else {
        Vec::new()
    };
    match files.iter().find(|file| !real(file).starts_with(&top)) {
        Some(link) => bail!(
            "{} is a link to a file outside its folder: if you trust it, give --no-contain",
            link.display()
        ),
        None => Ok(()),
    }
}
