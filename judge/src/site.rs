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
    /// The crates that Rust may use, each as `NAME=VERSION+FEATURE`.
    crates: &'static str,
}

/// A package that a site gives to Rust programs.
pub struct Crate {
    pub package: &'static str,
    pub version: &'static str,
    pub features: Vec<&'static str>,
}

impl Crate {
    /// What a source calls it: `ac_library` for `ac-library-rs`.
    pub fn name(&self) -> String {
        self.package.trim_end_matches("-rs").replace('-', "_")
    }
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
    crates: "ac-library-rs=0.2.0 alga=0.9.3 amplify=4.9.0 amplify_derive=4.0.1 amplify_num=0.5.3 argio=0.2.0 ascii=1.1.0 \
        az=1.2.1 bitset-fixed=0.1.0 bitvec=1.0.1 bstr=1.12.0 btreemultimap=0.1.1 counter=0.7.0 easy-ext=1.0.2 either=1.15.0 \
        fixedbitset=0.5.7 getrandom=0.3.3 glidesort=0.1.2 hashbag=0.1.12 im-rc=15.1.0 indexing=0.4.1 indexmap=2.11.0 \
        itertools=0.14.0 itertools-num=0.1.3 lazy_static=1.5.0 libm=0.2.15 maplit=1.0.2 memoise=0.3.2 multimap=0.10.1 \
        multiversion=0.8.0 nalgebra=0.34.0 ndarray=0.16.1 num=0.4.3 num-bigint=0.4.6 num-complex=0.4.6 num-derive=0.4.2 \
        num-integer=0.1.46 num-iter=0.1.45 num-rational=0.4.2 num-traits=0.2.19 omniswap=0.1.0 once_cell=1.21.3 \
        ordered-float=5.0.0 pathfinding=4.14.0 permutohedron=0.2.4 petgraph=0.8.2 primal=0.3.3 proconio=0.5.0+derive \
        rand=0.9.2 rand_chacha=0.9.0 rand_core=0.9.3 rand_distr=0.5.1 rand_hc=0.4.0 rand_pcg=0.9.0 rand_xorshift=0.4.0 \
        rand_xoshiro=0.7.0 recur-fn=2.2.0 regex=1.11.2 rpds=1.1.1 rustc-hash=2.1.1 \
        smallvec=1.15.1+const_generics+const_new+write+union static_assertions=1.1.0 statrs=0.18.0 superslice=1.0.0 \
        tap=1.0.1 text_io=0.1.13 thiserror=2.0.16 varisat=0.2.2",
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
        self.crates().any(|known| known.package == package)
    }

    pub(crate) fn crates(self) -> impl Iterator<Item = Crate> {
        self.facts().crates.split_whitespace().filter_map(|entry| {
            let mut parts = entry.split(['=', '+']);
            Some(Crate {
                package: parts.next()?,
                version: parts.next()?,
                features: parts.collect(),
            })
        })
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
