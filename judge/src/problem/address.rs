//! What a problem's URL says: its site, and a name for its folder.

use crate::site::Site;
use crate::store::cache::digest;

/// Windows lets no folder have these names.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Each site's domains, with its mirrors and short links.
const DOMAINS: [(&str, Site); 9] = [
    ("acmicpc.net", Site::Boj),
    ("boj.kr", Site::Boj),
    ("icpc.me", Site::Boj),
    ("atcoder.jp", Site::Atcoder),
    ("codeforces.com", Site::Codeforces),
    ("codeforces.ml", Site::Codeforces),
    ("codeforces.net", Site::Codeforces),
    ("codeforc.es", Site::Codeforces),
    ("kattis.com", Site::Kattis),
];

pub struct Address {
    /// `None` if it is no web address. CPH has a file's path there, for a problem that was typed in.
    pub site: Option<Site>,
    /// Up to 64 ASCII letters, digits, `-` and `_`.
    pub id: String,
    /// False if the URL is of no known form, and may be that of a page with several problems.
    pub names_one_problem: bool,
}

impl Address {
    /// The address of the problem with this `title`. On Codeforces's page of a whole contest, only that has its letter.
    pub fn of_problem(url: &str, title: &str) -> Self {
        let page = url
            .split(['?', '#'])
            .next()
            .unwrap_or(url)
            .trim_end_matches('/');
        let own = page.strip_suffix("/problems").zip(title.split_once('.'));
        let own =
            own.map(|(contest, (letter, _))| Self::read(&format!("{contest}/problem/{letter}")));
        own.filter(|own| own.names_one_problem)
            .unwrap_or_else(|| Self::read(url))
    }

    pub fn read(url: &str) -> Self {
        let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
        let path = rest
            .split(['?', '#'])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let parts = Vec::from_iter(path.split('/').filter(|part| !part.is_empty()));
        let (host, parts) = parts
            .split_first()
            .map_or(("", &[][..]), |(host, parts)| (*host, parts));
        let domain = host.split(':').next().unwrap_or_default();
        let is_at = |known: &str| domain == known || domain.ends_with(&format!(".{known}"));
        let known = DOMAINS.into_iter().find(|(known, _)| is_at(known));
        let is_web = url.starts_with("http://") || url.starts_with("https://");
        let site = known
            .map(|(_, site)| site)
            .or(is_web.then_some(Site::Other));
        let id = match (site, parts) {
            (Some(Site::Boj), ["problem", id])
            | (Some(Site::Atcoder), [.., "tasks", id])
            | (Some(Site::Kattis), [.., "problems", id]) => id.to_string(),
            (
                Some(Site::Codeforces),
                [.., "contest" | "gym", contest, "problem", letter]
                | ["problemset", "problem", contest, letter],
            ) => format!("cf{contest}_{letter}"),
            _ => String::new(),
        };
        let is_plain = id.starts_with(|c: char| c.is_ascii_alphanumeric())
            && id
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        if is_plain && id.len() <= 64 && !DEVICES.contains(&id.as_str()) {
            return Self {
                site,
                id,
                names_one_problem: true,
            };
        }
        // The digest keeps apart two problems whose URLs end alike.
        let words = parts
            .last()
            .unwrap_or(&host)
            .split(|c: char| !c.is_ascii_alphanumeric());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let name = if name.is_empty() { "problem" } else { &name };
        Self {
            site,
            names_one_problem: false,
            id: format!("{name:.40}-{:.6}", digest(url.as_bytes())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_sites_give_their_own_ids_and_others_a_digest() {
        for (url, site, id) in [
            (
                "https://www.acmicpc.net/problem/2448",
                Some(Site::Boj),
                "2448",
            ),
            (
                "https://atcoder.jp/contests/abc400/tasks/abc400_a?lang=en",
                Some(Site::Atcoder),
                "abc400_a",
            ),
            (
                "https://codeforces.com/contest/4/problem/A",
                Some(Site::Codeforces),
                "cf4_a",
            ),
            (
                "https://m1.codeforces.com/problemset/problem/4/A/",
                Some(Site::Codeforces),
                "cf4_a",
            ),
            (
                "http://codeforc.es/contest/4/problem/A",
                Some(Site::Codeforces),
                "cf4_a",
            ),
            (
                "https://codeforces.ml/contest/4/problem/A",
                Some(Site::Codeforces),
                "cf4_a",
            ),
            (
                "https://m2.codeforces.net:443/contest/4/problem/A",
                Some(Site::Codeforces),
                "cf4_a",
            ),
            (
                "https://codeforces.com/gym/100/problem/B1",
                Some(Site::Codeforces),
                "cf100_b1",
            ),
            (
                "https://open.kattis.com/problems/hello",
                Some(Site::Kattis),
                "hello",
            ),
        ] {
            let address = Address::read(url);
            assert_eq!((address.site, &*address.id), (site, id));
        }
        assert_eq!(Address::read("C:\\contest\\a.cpp").site, None);
        let [a, b] = [
            "https://notacmicpc.net/problem/2448",
            "https://a.example/problem/2448",
        ]
        .map(Address::read);
        assert!(
            a.site == Some(Site::Other)
                && a.id.starts_with("2448-")
                && b.id.starts_with("2448-")
                && a.id != b.id
        );
    }
}
