//! A program that is a folder of sources, as packages have them.

use crate::cases::is_litter;
use crate::language::tokens::{Piece, is_word, pieces, tokens};
use crate::language::{Family, Language};
use crate::store::cache::digest_file;
use anyhow::{Result, bail, ensure};
use stars_base::text;
use std::path::{self, Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Debug)]
pub struct Folder {
    pub dir: PathBuf,
    pub main: PathBuf,
    /// The absolute paths of the folder's other sources.
    pub others: Vec<PathBuf>,
    /// Every file in the folder but `main`.
    pub files: Vec<PathBuf>,
    /// The name and the digest of every file in the folder, for the build's cache key.
    pub contents: String,
    /// Whether `main` is the only source and has a name that can only mean this problem.
    pub is_plain: bool,
}

impl Folder {
    /// For a user's solution, `problem` is the name of the problem that it is judged on.
    pub fn read(dir: &Path, problem: Option<&str>) -> Result<Self> {
        let has_script = ["build", "run"].iter().any(|name| dir.join(name).is_file());
        ensure!(
            !has_script,
            "it has its own build or run script, and the judge runs no scripts"
        );
        let mut sources = Vec::new();
        let mut files = Vec::new();
        let mut contents = String::new();
        let walk = WalkDir::new(dir)
            .follow_links(true)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in walk.filter_entry(|entry| !is_litter(entry.file_name())) {
            let path = entry?.into_path();
            if path.is_file() {
                contents += &format!("{:?} {}\n", path.file_name(), digest_file(&path)?);
                files.push(path.clone());
                if let Ok(language) = Language::of(&path) {
                    sources.push((path, language));
                }
            }
        }
        let starts = starts(&sources, problem);
        // A macro may hide `main`.
        let all = Vec::from_iter(sources.iter().map(|(path, _)| path.clone()));
        let main = choose(if starts.is_empty() { &all } else { &starts }, problem)?.to_owned();
        let language = Language::of(&main)?;
        let is_plain = sources.len() == 1
            && (is_called(&main, "main") || problem.is_none_or(|name| is_called(&main, name)));
        // Another place to start is another program.
        sources.retain(|(path, _)| *path != main && !starts.contains(path));
        if let Some((_, other)) = sources
            .iter()
            .find(|(_, other)| other.family != language.family)
        {
            bail!(
                "it has sources in both {} and {}",
                language.name,
                other.name
            );
        }
        let others = sources
            .iter()
            .map(|(path, _)| path::absolute(path))
            .collect::<Result<_, _>>()?;
        files.retain(|file| *file != main);
        Ok(Self {
            dir: dir.into(),
            main,
            others,
            files,
            contents,
            is_plain,
        })
    }
}

/// The sources in which a program may start: those that have a `main`, or the scripts that are no module of another.
fn starts(sources: &[(PathBuf, &Language)], problem: Option<&str>) -> Vec<PathBuf> {
    let texts = Vec::from_iter(
        sources
            .iter()
            .map(|(path, _)| text::read(path).unwrap_or_default()),
    );
    let is_start = |at: &usize| {
        let (path, language) = &sources[*at];
        if !matches!(
            language.family,
            Family::Python | Family::Node | Family::Other
        ) {
            return tokens(language.family, &texts[*at])
                .windows(2)
                .any(|pair| pair == ["main", "("]);
        }
        let has_its_name =
            is_called(path, "main") || problem.is_some_and(|name| is_called(path, name));
        let imports_it = |other: usize| {
            let (importer, language) = &sources[other];
            let is_test = text::of_path(importer.file_stem().unwrap_or_default().as_ref())
                .to_lowercase()
                .contains("test");
            other != *at && !is_test && imports(language.family, &texts[other], path)
        };
        has_its_name && texts[*at].contains("__main__")
            || !path.ends_with("__init__.py") && !(0..sources.len()).any(imports_it)
    };
    let starts = (0..sources.len()).filter(is_start);
    starts.map(|at| sources[at].0.clone()).collect()
}

/// Whether a line of the script `source` has `import` or `require` and the name of `module`, outside its comments.
fn imports(family: Family, source: &str, module: &Path) -> bool {
    let code = pieces(family, source)
        .into_iter()
        .filter(|(piece, _)| *piece != Piece::Comment);
    String::from_iter(code.map(|(_, text)| text))
        .lines()
        .any(|line| {
            let is_import = tokens(family, line)
                .iter()
                .any(|word| *word == "import" || word.starts_with("require"));
            is_import
                && line
                    .split(|c| !is_word(c))
                    .any(|word| module.file_stem() == Some(word.as_ref()))
        })
}

/// The only one of `starts`, or else the one with the name of the `problem`, or else the one called main.
fn choose<'a>(starts: &'a [PathBuf], problem: Option<&str>) -> Result<&'a Path> {
    // A package's folder is one program for sure, so there a script that asks whether it was started is the one.
    let tests_name = |path: &Path| {
        problem.is_none() && text::read(path).is_ok_and(|text| text.contains("__main__"))
    };
    let tests: [&dyn Fn(&Path) -> bool; 4] = [
        &|_| true,
        &|path| problem.is_some_and(|name| is_called(path, name)),
        &|path| is_called(path, "main") || is_called(path, "__main__"),
        &tests_name,
    ];
    for test in tests {
        if let [only] = Vec::from_iter(starts.iter().filter(|path| test(path)))[..] {
            return Ok(only);
        }
    }
    match starts {
        [a, b, ..] => bail!(
            "it does not show which of its sources to start, such as {} or {}: name that file, or call it main",
            a.display(),
            b.display()
        ),
        _ => bail!("it has no source in a known language"),
    }
}

fn is_called(source: &Path, name: &str) -> bool {
    let plain = |name: &str| text::composed(name).to_lowercase();
    plain(&text::of_path(
        source.file_stem().unwrap_or_default().as_ref(),
    )) == plain(name)
}
