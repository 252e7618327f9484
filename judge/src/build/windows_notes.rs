//! What works on the online judge and fails on Windows, where no flag can help.

use super::platform::Platform;
use super::source::Source;
use crate::language::Family;
use crate::language::tokens::tokens;
use crate::model::Note;
use crate::site::Site;
use stars_base::text;

/// Notes for a `source` that has failed. `missed_a_file` says whether it crashed while opening one.
pub fn after_failure(
    source: &Source,
    platform: Platform,
    site: Site,
    missed_a_file: bool,
) -> Option<Note> {
    let family = source.language.family;
    let at = |token: &str| {
        let offset = token.as_ptr().addr() - source.text.as_ptr().addr();
        source.location(text::line_at(&source.text, offset))
    };
    // Codeforces runs on Windows too.
    if site == Site::Codeforces {
        return None;
    }
    match family {
        Family::C if matches!(platform, Platform::Windows { .. }) => {
            at(plain_long(&tokens(family, &source.text))?).map(Note::ShortLong)
        }
        Family::Node if cfg!(windows) && missed_a_file => {
            let mut tokens = tokens(family, &source.text).into_iter();
            at(tokens.find(|token| token.contains("/dev/stdin"))?).map(Note::NoDevStdin)
        }
        _ => None,
    }
}

/// The first `long` that is no part of `long long` or `long double`.
fn plain_long<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    if tokens.windows(2).any(|pair| pair == ["define", "long"]) {
        return None;
    }
    let is_of_a_type =
        |token: &&str| ["long", "int", "unsigned", "signed", "double"].contains(token);
    tokens
        .split(|token| !is_of_a_type(token))
        .find_map(|words| {
            let mut longs = words.iter().filter(|word| **word == "long");
            let first = longs.next()?;
            (longs.next().is_none() && !words.contains(&"double")).then_some(*first)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    #[test]
    fn only_a_plain_long_under_mingw_is_noted() {
        let mingw = Platform::named_in("x86_64-w64-mingw32");
        let line = |text: &str, platform, site| {
            let source = Source::ours(Language::named("C++").unwrap(), text, ".".as_ref());
            match after_failure(&source, platform, site, false)? {
                Note::ShortLong(location) => Some(location.line),
                other => panic!("{other:?}"),
            }
        };
        for (text, expected) in [
            ("long long a;\nlong b;", Some(2)),
            ("\n\nvector<unsigned long int> v;", Some(3)),
            (
                "long double x; unsigned long long y; long int long z;",
                None,
            ),
            ("// long\nputs(\"long\"); int longest;", None),
            ("#define long int64_t\nlong a;", None),
        ] {
            assert_eq!(line(text, mingw, Site::default()), expected, "{text}");
        }
        assert_eq!(line("long a;", Platform::Unix, Site::default()), None);
        assert_eq!(line("long a;", mingw, Site::Codeforces), None);
    }
}
