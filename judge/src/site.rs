//! The online judges, and how their rules differ. docs/evidence.md says how sure each fact is.

use crate::compare::{Comparison, Mode};
use crate::language::Language;
use anyhow::Result;
use serde::Deserialize;
use stars_base::units::MB;
use std::fmt;
use std::path::Path;

/// An online judge. It displays as the name that `problem.toml` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    /// Baekjoon.
    #[default]
    Boj,
    Atcoder,
    /// Codeforces, and Polygon.
    Codeforces,
    Kattis,
    /// An online judge whose rules are not known. It compares tokens, and has no allowances and no macros.
    Other,
}

/// How a site sizes the heap of Java and Kotlin.
#[derive(Clone, Copy)]
enum Heap {
    /// Baekjoon's sizes, which are the same for every problem. They only suit a site that doubles the memory limit.
    Fixed,
    /// The heap has the size of the memory limit from the start.
    WholeLimit,
    /// The heap starts small and may grow to the memory limit, so that garbage is collected before it causes an MLE.
    Growing,
}

pub struct Facts {
    pub name: &'static str,
    pub mode: Mode,
    pub ignores_case: bool,
    /// Whether slower languages get more time and memory.
    pub has_allowances: bool,
    /// Whether Baekjoon's own rules apply: static data counts as memory, `system` is RE, and so on.
    pub has_baekjoons_rules: bool,
    /// Whether standard error counts against the output limit.
    pub counts_stderr: bool,
    pub macros: &'static [&'static str],
    /// The flags of the standards that the site offers, for each language where they differ from `languages.toml`.
    standards: &'static [(&'static str, &'static [&'static str])],
    /// The extensions that mean another language on this site than in `languages.toml`. Letter case counts.
    extensions: &'static [(&'static str, &'static str)],
    /// Whether the site's Python is PyPy.
    pub runs_python_on_pypy: bool,
    heap: Heap,
    /// The JVM's other flags.
    java_flags: &'static [&'static str],
    /// Added to a program's environment.
    pub variables: &'static [(&'static str, &'static str)],
    source_kilobytes: Option<usize>,
    crates: &'static str,
}

const BOJ: Facts = Facts {
    name: "boj",
    mode: Mode::Boj,
    ignores_case: false,
    has_allowances: true,
    has_baekjoons_rules: true,
    counts_stderr: false,
    macros: &["ONLINE_JUDGE", "BOJ"],
    standards: &[],
    extensions: &[],
    runs_python_on_pypy: false,
    heap: Heap::Fixed,
    java_flags: &["-Xss512m"],
    variables: &[],
    source_kilobytes: Some(512),
    crates: "",
};

const ATCODER: Facts = Facts {
    name: "atcoder",
    mode: Mode::Tokens,
    ignores_case: false,
    has_allowances: false,
    has_baekjoons_rules: false,
    counts_stderr: false,
    macros: &["ONLINE_JUDGE", "ATCODER"],
    standards: &[
        ("C", &["-std=gnu11 -march=native"]),
        (
            "C++",
            &[
                "-std=gnu++23 -march=native -fconstexpr-depth=1024 -fconstexpr-loop-limit=524288 -fconstexpr-ops-limit=2097152",
            ],
        ),
        ("Rust", &["--edition=2024"]),
    ],
    extensions: &[],
    runs_python_on_pypy: false,
    heap: Heap::Growing,
    java_flags: &["-Xss512m"],
    variables: &[("PYTHONINTMAXSTRDIGITS", "0")],
    source_kilobytes: Some(512),
    crates: "ac-library-rs alga amplify amplify_derive amplify_num argio ascii az \
        bitset-fixed bitvec bstr btreemultimap \
        counter easy-ext either \
        fixedbitset getrandom glidesort hashbag im-rc indexing indexmap itertools itertools-num lazy_static libm maplit \
        memoise multimap multiversion nalgebra ndarray num num-bigint num-complex num-derive num-integer num-iter \
        num-rational num-traits omniswap once_cell ordered-float pathfinding permutohedron petgraph primal proconio rand \
        rand_chacha rand_core rand_distr rand_hc rand_pcg rand_xorshift rand_xoshiro recur-fn regex rpds rustc-hash \
        smallvec static_assertions statrs superslice tap text_io thiserror varisat",
};

const CODEFORCES: Facts = Facts {
    name: "codeforces",
    mode: Mode::Tokens,
    ignores_case: false,
    has_allowances: false,
    has_baekjoons_rules: false,
    counts_stderr: false,
    macros: &["ONLINE_JUDGE"],
    standards: &[("C++", &["-std=c++17", "-std=c++20", "-std=c++23"])],
    extensions: &[],
    runs_python_on_pypy: false,
    heap: Heap::Growing,
    java_flags: &["-Xss64m", "-DONLINE_JUDGE=true"],
    variables: &[],
    source_kilobytes: Some(64),
    crates: "",
};

const KATTIS: Facts = Facts {
    name: "kattis",
    mode: Mode::Tokens,
    ignores_case: true,
    has_allowances: false,
    has_baekjoons_rules: false,
    counts_stderr: true,
    macros: &[],
    standards: &[("C++", &["-std=gnu++23"])],
    extensions: &[("C", "C++")],
    runs_python_on_pypy: true,
    heap: Heap::WholeLimit,
    java_flags: &["-Xss64m"],
    variables: &[],
    source_kilobytes: Some(128),
    crates: "",
};

const OTHER: Facts = Facts {
    name: "other",
    mode: Mode::Tokens,
    ignores_case: false,
    has_allowances: false,
    has_baekjoons_rules: false,
    counts_stderr: false,
    macros: &[],
    standards: &[],
    extensions: &[],
    runs_python_on_pypy: false,
    heap: Heap::Growing,
    java_flags: &["-Xss512m"],
    variables: &[],
    source_kilobytes: None,
    crates: "",
};

impl Site {
    pub(crate) fn facts(self) -> &'static Facts {
        match self {
            Self::Boj => &BOJ,
            Self::Atcoder => &ATCODER,
            Self::Codeforces => &CODEFORCES,
            Self::Kattis => &KATTIS,
            Self::Other => &OTHER,
        }
    }

    /// The most bytes that a submission may have, if that is known.
    pub(crate) fn source_limit(self) -> Option<usize> {
        Some(1024 * self.facts().source_kilobytes?)
    }

    /// Whether a Rust submission may use the package of this name.
    pub fn provides_crate(self, package: &str) -> bool {
        self.facts()
            .crates
            .split_whitespace()
            .any(|known| known == package)
    }

    /// Whether a C++ submission may include the headers in a folder of this name, such as `<atcoder/dsu>`.
    pub(crate) fn provides_headers_in(self, folder: &str) -> bool {
        self == Self::Atcoder && folder == "atcoder"
    }

    /// The only flags, such as `--edition=2024`, that it offers a language under. None means the usual ones.
    pub fn standards(self, language: &str) -> &'static [&'static str] {
        let mut all = self.facts().standards.iter();
        all.find(|(name, _)| *name == language)
            .map_or(&[], |(_, flags)| flags)
    }

    /// The language that a file's extension names on this site.
    pub(crate) fn language_of(self, source: &Path) -> Result<&'static Language> {
        for (extension, language) in self.facts().extensions {
            if source.extension() == Some(extension.as_ref()) {
                return Language::named(language);
            }
        }
        Language::of(source)
    }

    /// The JVM's flags, for a program whose memory limit is `memory` bytes.
    pub(crate) fn java_flags(self, memory: u64) -> Vec<String> {
        let others = self.facts().java_flags.iter().map(|flag| flag.to_string());
        self.heap_flags(memory).into_iter().chain(others).collect()
    }

    fn heap_flags(self, memory: u64) -> Vec<String> {
        // The JVM refuses to start with a tiny heap, which would hide the MLE.
        let limit = (memory / MB).max(16);
        match self.facts().heap {
            Heap::Fixed => vec!["-Xms1024m".into(), "-Xmx1920m".into()],
            Heap::WholeLimit => vec![format!("-Xms{limit}m"), format!("-Xmx{limit}m")],
            // -Xmn is the part for new objects. It is usually a third of the heap, which one large array cannot use.
            Heap::Growing => vec![
                format!("-Xmn{}m", limit / 8),
                format!("-Xms{}m", limit / 4),
                format!("-Xmx{limit}m"),
            ],
        }
    }

    pub(crate) fn comparison(self) -> Comparison {
        let mut comparison = self.facts().mode.strictly();
        comparison.leniency.ignore_case = self.facts().ignores_case;
        comparison
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}
