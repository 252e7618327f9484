//! The online judges, and how their rules differ. docs/sites.md says how sure each fact is.

use crate::compare::{Comparison, Leniency, Mode};
use serde::Deserialize;
use std::fmt;

/// An online judge. It displays as the name that `problem.toml` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Site {
    /// Baekjoon.
    #[default]
    Boj,
    /// AtCoder.
    Atcoder,
    /// Codeforces, and Polygon.
    Codeforces,
    /// Kattis.
    Kattis,
}

pub struct Facts {
    pub name: &'static str,
    pub mode: Mode,
    pub ignores_case: bool,
    /// Whether slower languages get more time and memory.
    pub has_allowances: bool,
    /// Whether Baekjoon's own rules apply: static data counts as memory, `system` is RE, and so on.
    pub has_baekjoons_rules: bool,
    pub macros: &'static [&'static str],
    /// The flags of the standards that the site offers, for each language where they differ from `languages.toml`.
    standards: &'static [(&'static str, &'static [&'static str])],
    source_kilobytes: usize,
    crates: &'static str,
}

const BOJ: Facts = Facts {
    name: "boj",
    mode: Mode::Boj,
    ignores_case: false,
    has_allowances: true,
    has_baekjoons_rules: true,
    macros: &["ONLINE_JUDGE", "BOJ"],
    standards: &[],
    source_kilobytes: 512,
    crates: "",
};

const ATCODER: Facts = Facts {
    name: "atcoder",
    mode: Mode::Tokens,
    ignores_case: false,
    has_allowances: false,
    has_baekjoons_rules: false,
    macros: &["ONLINE_JUDGE", "ATCODER"],
    standards: &[("C++", &["-std=gnu++23"]), ("Rust", &["--edition=2024"])],
    source_kilobytes: 512,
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
    macros: &["ONLINE_JUDGE"],
    standards: &[("C++", &["-std=c++17", "-std=c++20", "-std=c++23"])],
    source_kilobytes: 64,
    crates: "",
};

const KATTIS: Facts = Facts {
    name: "kattis",
    mode: Mode::Tokens,
    ignores_case: true,
    has_allowances: false,
    has_baekjoons_rules: false,
    macros: &[],
    standards: &[],
    source_kilobytes: 128,
    crates: "",
};

impl Site {
    pub(crate) fn facts(self) -> &'static Facts {
        match self {
            Self::Boj => &BOJ,
            Self::Atcoder => &ATCODER,
            Self::Codeforces => &CODEFORCES,
            Self::Kattis => &KATTIS,
        }
    }

    /// The most bytes that a submission may have.
    pub fn source_limit(self) -> usize {
        1024 * self.facts().source_kilobytes
    }

    /// Whether a Rust submission may use the package of this name.
    pub fn provides_crate(self, package: &str) -> bool {
        self.facts()
            .crates
            .split_whitespace()
            .any(|known| known == package)
    }

    /// The only flags, such as `--edition=2024`, that it offers a language under. None means the usual ones.
    pub fn standards(self, language: &str) -> &'static [&'static str] {
        let mut all = self.facts().standards.iter();
        all.find(|(name, _)| *name == language)
            .map_or(&[], |(_, flags)| flags)
    }

    pub(crate) fn comparison(self) -> Comparison {
        let Facts {
            mode, ignores_case, ..
        } = *self.facts();
        Comparison {
            mode,
            leniency: Leniency {
                ignore_case: ignores_case,
                ..Leniency::default()
            },
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}
