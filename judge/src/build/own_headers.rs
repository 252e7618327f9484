//! Telling the user's own headers from the compiler's, among those that a build read.

use super::containment::real;
use super::includes::SearchPath;
use super::source::Source;
use std::path::{Path, PathBuf};

/// Whether `folder` has part of the standard library, whatever put it on the search path. A home-made `bits/stdc++.h` is no part.
pub fn is_standard(folder: &Path) -> bool {
    [
        "stdio.h",
        "stddef.h",
        "cstdio",
        "bits/c++config.h",
        "sys/cdefs.h",
        "__config_site",
    ]
    .iter()
    .any(|name| folder.join(name).exists())
}

/// The real folders in which a build looks for headers, and whether each is the user's.
pub struct HeaderFolders(Vec<(PathBuf, bool)>);

impl HeaderFolders {
    /// `added` is the rest of what adds folders: the compiler's command, and variables such as `CPLUS_INCLUDE_PATH`.
    /// `search` is `None` for a compiler that does not tell its own folders.
    pub fn new(source: &Source, search: Option<&SearchPath>, added: &[PathBuf]) -> Self {
        let added = Vec::from_iter(added.iter().map(|folder| real(folder)));
        let mut folders = Vec::new();
        for folder in search.iter().flat_map(|search| search.folders()) {
            let folder = real(folder);
            // Every compiler searches /usr/local/include, but what lies there was put there by the user.
            let is_own = (added.contains(&folder) || folder.ends_with("local/include"))
                && !is_standard(&folder);
            folders.push((folder, is_own));
        }
        // These come last, so that they win where a folder is listed twice.
        let own = source.own_folders();
        folders.extend(own.map(|folder| (real(folder), true)));
        if search.is_none() {
            folders.extend(
                source
                    .beside
                    .ancestors()
                    .last()
                    .map(|root| (real(root), false)),
            );
        }
        Self(folders)
    }

    /// The nearest folder above `header` decides, since a compiler may be installed below the source's own.
    /// A header that is in none of them was reached by a path such as `../lib/x.hpp`, and so is the user's.
    pub fn is_own(&self, header: &Path) -> bool {
        let header = real(header);
        let above = self
            .0
            .iter()
            .filter(|(folder, _)| header.starts_with(folder));
        let nearest = above.max_by_key(|(folder, _)| folder.as_os_str().len());
        nearest.is_none_or(|(_, is_own)| *is_own)
    }
}
