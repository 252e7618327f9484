//! A source file as the online judge would receive it from its web form.

use super::folder::Folder;
use super::neighbours::Neighbours;
use super::stand_ins::Guard;
use crate::cases::is_compiled;
use crate::language::directives::{Directive, directives};
use crate::language::{Family, Language, java, python, users_file};
use crate::model::{Crash, Location, Note, Oddity};
use crate::problem::Constants;
use crate::site::Site;
use anyhow::{Context, Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_8};
use stars_base::text;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

/// A source file, decoded and ready to be copied into a build's folder.
#[derive(Clone, Debug)]
pub struct Source {
    pub language: &'static Language,
    /// The file's path, as the user typed it.
    pub path: PathBuf,
    /// The file's text, with LF line ends.
    pub text: String,
    /// The encoding that `text` was decoded from.
    pub encoding: &'static Encoding,
    /// The file's own bytes, if those are built in place of `text`: Python that declares its coding decodes itself.
    pub verbatim: Option<Vec<u8>>,
    /// The name of the copy that is compiled. The user's own name never reaches a compiler.
    pub file_name: String,
    /// The class to run, for Java.
    pub main_class: String,
    /// The folder that the user's file is in.
    pub beside: PathBuf,
    /// More folders in which C and C++ look for headers.
    pub header_folders: Vec<PathBuf>,
    /// The rest of the program, if it is a whole folder.
    pub folder: Option<Folder>,
    pub neighbours: Neighbours,
    pub guard: Option<Guard>,
    /// What watches it run, for a profile or a trace.
    pub instrument: Option<Guard>,
}

impl Source {
    /// Reads a source file, or the main source of a folder. Its language is the `named` one, or else that of its
    /// extension on `site`. A user's folder may have a file for each problem, so `problem` names the one that is meant.
    pub fn read(
        path: &Path,
        named: Option<&'static Language>,
        site: Site,
        problem: Option<&str>,
    ) -> Result<Self> {
        if path.is_dir() {
            let folder = Folder::read(path, problem)
                .with_context(|| format!("cannot use the folder {}", path.display()))?;
            let mut source = Self::read(&folder.main, named, site, problem)?;
            // C and C++ find their headers where they lie. Other languages look beside the copy that is built.
            if source.language.family != Family::C {
                let home = folder.main.with_file_name("");
                for file in folder.files.iter().filter(|file| !is_compiled(file)) {
                    if let Ok(name) = file.strip_prefix(&home) {
                        source.neighbours.add(&source.beside, name)?;
                    }
                }
            }
            return Ok(Self {
                folder: Some(folder),
                ..source
            });
        }
        let bytes = text::read_bytes(path)?;
        let (text, encoding) = text::decode_with_encoding(&bytes);
        let mut text = text.replace("\r\n", "\n");
        let language = named.map_or_else(|| site.language_of(path), Ok)?;
        if let Some(missing) = language.libraries.iter().find(|folder| !folder.is_dir()) {
            let file = users_file().unwrap_or_default();
            bail!(
                "`libraries` in {} has {}, which is no folder",
                file.display(),
                missing.display()
            );
        }
        let mut verbatim = None;
        if language.family == Family::Python && python::declares_coding(&text) {
            if Encoding::for_bom(&bytes).is_some() {
                // An editor has saved the file as Unicode, so its coding line is out of date.
                text = python::without_coding_line(&text);
            } else {
                verbatim = Some(bytes);
            }
        }
        let names = match language.family {
            Family::Java => java::names(&text),
            _ => java::JavaNames {
                file_stem: "Main".into(),
                main_class: "Main".into(),
            },
        };
        // To node, `.mjs` says that the source is an ES module.
        let is_module = language.family == Family::Node
            && path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case("mjs"));
        let extension = if is_module {
            "mjs"
        } else {
            &language.extensions[0]
        };
        Ok(Self {
            language,
            path: path.into(),
            text,
            encoding,
            verbatim,
            file_name: format!("{}.{extension}", names.file_stem),
            main_class: names.main_class,
            beside: path::absolute(path)?.parent().unwrap_or(path).into(),
            header_folders: language.libraries.clone(),
            folder: None,
            neighbours: Neighbours::default(),
            guard: None,
            instrument: None,
        })
    }

    /// Fills in a package's `constants`. Only the main source is built from a copy, so no other file may have any.
    pub fn fill_in(&mut self, constants: &Constants) -> Result<()> {
        for file in self
            .folder
            .iter()
            .flat_map(|folder| &folder.files)
            .filter(|_| !constants.0.is_empty())
        {
            if text::read(file).is_ok_and(|text| constants.fill(&text) != text) {
                bail!(
                    "{} uses a constant, and the judge fills those in only in the main source",
                    file.display()
                );
            }
        }
        let filled = constants.fill(&self.text);
        if filled != self.text {
            (self.text, self.verbatim) = (filled, None);
        }
        Ok(())
    }

    /// The language's program that does nothing, if the table has one.
    pub fn empty(language: &'static Language, beside: &Path) -> Option<Self> {
        Some(Self::ours(language, language.empty.as_ref()?, beside))
    }

    /// A program of the judge's own.
    pub fn ours(language: &'static Language, text: &str, beside: &Path) -> Self {
        Self {
            language,
            path: "a test program".into(),
            text: text.into(),
            encoding: UTF_8,
            verbatim: None,
            file_name: format!("Main.{}", language.extensions[0]),
            main_class: "Main".into(),
            beside: beside.into(),
            header_folders: Vec::new(),
            folder: None,
            neighbours: Neighbours::default(),
            guard: None,
            instrument: None,
        }
    }

    /// A note that says how the source was decoded, unless it is UTF-8.
    pub fn encoding_note(&self) -> Option<Note> {
        let encoding = if self.encoding == UTF_8 {
            return None;
        } else if self.verbatim.is_some() {
            "its coding line says"
        } else if self.encoding == EUC_KR {
            "CP949"
        } else {
            self.encoding.name()
        };
        Some(Note::SourceEncoding {
            file: self.path.clone(),
            encoding,
        })
    }

    /// The file or the folder that the user named.
    pub fn shown(&self) -> &Path {
        self.folder
            .as_ref()
            .map_or(&self.path, |folder| &folder.dir)
    }

    /// The path of one of its headers, as the user would write it.
    pub fn shown_header(&self, header: &Path) -> PathBuf {
        match header.strip_prefix(&self.beside) {
            Ok(rest) => self.path.with_file_name("").join(rest),
            Err(_) => text::shown_path(header).into(),
        }
    }

    pub fn location(&self, line: usize) -> Option<Location> {
        Some(Location {
            file: self.path.to_string_lossy().into(),
            line,
            text: format!("{:.300}", self.text.lines().nth(line.checked_sub(1)?)?),
        })
    }

    /// The content of the copy that is built.
    pub fn bytes(&self) -> &[u8] {
        self.verbatim.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Makes the folder `dir`, with all that the compiler needs.
    pub fn write_into(&self, dir: &Path) -> Result<()> {
        let write = |name: &str, content: &[u8]| {
            let file = dir.join(name);
            fs::create_dir_all(file.parent().unwrap_or(dir))
                .and_then(|()| fs::write(file, content))
                .with_context(|| format!("cannot write in {}", dir.display()))
        };
        for (name, text) in &self.language.files {
            // What lies in `spare` is for a compiler that has no such header, and a user who has none either.
            let is_users = |header| {
                self.own_folders()
                    .any(|folder| folder.join(header).is_file())
            };
            if !name.strip_prefix("spare/").is_some_and(is_users) {
                write(name, text.as_bytes())?;
            }
        }
        self.neighbours.copy(&self.beside, dir)?;
        for guard in self.guard.iter().chain(&self.instrument) {
            write(&guard.file_name, guard.text.as_bytes())?;
        }
        write(&self.file_name, self.bytes())
    }

    /// The files to give the compiler. The main one is last, since the compiler only lists the headers of the last.
    pub fn units(&self) -> Vec<OsString> {
        let mut units = Vec::new();
        for other in self.folder.iter().flat_map(|folder| &folder.others) {
            if self.language.family != Family::Go {
                units.push(other.into());
            } else if other.parent() == Some(&self.beside) {
                // Go takes only files of one folder, so it gets the copy.
                units.extend(other.file_name().map(Into::into));
            }
        }
        units.push((&self.file_name).into());
        units
    }

    /// The user's folders in which C and C++ look for headers.
    pub fn own_folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.beside].into_iter().chain(&self.header_folders)
    }

    /// Whether it has a line such as `#include "math.h"` for a file in `folder`.
    pub fn quotes_a_file_in(&self, folder: &Path) -> bool {
        directives(self.text.as_bytes()).into_iter().any(|directive| {
            matches!(directive, Directive::Named { name, is_quoted: true, .. } if folder.join(name).is_file())
        })
    }

    /// The modules that a Python source imports from its own folder.
    fn imported_neighbours(&self) -> Vec<String> {
        if self.language.family != Family::Python {
            return Vec::new();
        }
        let mut modules = python::outside_imports(&self.text);
        modules.retain(|module| {
            let path = self.beside.join(module);
            path.is_dir() || path.with_extension("py").is_file()
        });
        modules
    }

    pub fn imports_a_neighbour(&self) -> bool {
        !self.imported_neighbours().is_empty()
    }

    /// A note on the site's rule that explains a `crash` for want of a Python module.
    pub fn blame_import(&self, crash: &Crash) -> Option<Note> {
        let (_, name) = crash.message.split_once("No module named '")?;
        let module = name.split(['\'', '.']).next()?.to_owned();
        if self.folder.is_none() && self.imported_neighbours().contains(&module) {
            return Some(Note::ImportsNeighbour(module));
        }
        (self.guard.is_some() && !python::is_standard(&module))
            .then_some(Note::OutsideImport(module))
    }

    /// A note on a special space, such as a web page's no-break space, if the compiler's `message` points at a line
    /// that has one.
    pub fn blame_web_space(&self, message: &str) -> Option<Note> {
        // Python points at line 0, meaning the whole file, if the declared coding cannot decode it.
        let blames_every_line = message.contains(", line 0\n");
        self.text.lines().zip(1..).find_map(|(line, number)| {
            let space = line.chars().find(|c| Oddity::SPACES.contains(c))?;
            let marks = [
                format!(":{number}:"),
                format!(":{number}\n"),
                format!("line {number}\n"),
            ];
            let is_blamed = blames_every_line || marks.iter().any(|mark| message.contains(mark));
            is_blamed.then_some(Note::WebSpace {
                line: number,
                space,
            })
        })
    }
}
