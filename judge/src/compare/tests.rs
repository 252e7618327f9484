//! The streaming comparisons against naive ones that hold both outputs whole.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Hands out a few bytes at a time, to put buffer boundaries everywhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

fn streamed(how: Comparison, texts: [&str; 2], steps: [usize; 2]) -> Option<Mismatch> {
    let [mut expected, actual] = [0, 1].map(|i| Trickle(texts[i].as_bytes(), steps[i]));
    how.run(&mut expected, actual).unwrap()
}

fn comparison(mode: Mode, tolerance: Option<f64>) -> Comparison {
    let tolerance = tolerance.map(|error| error.try_into().unwrap());
    Comparison {
        mode,
        leniency: Leniency {
            exact_spaces: false,
            tolerance,
            ignore_case: false,
        },
    }
}

fn whole(mode: Mode, tolerance: Option<f64>, texts: [&str; 2]) -> Option<Mismatch> {
    streamed(comparison(mode, tolerance), texts, [usize::MAX; 2])
}

fn place_of(text: &[char], index: usize) -> Place {
    let lines: Vec<_> = text[..index].split(|&c| c == '\n').collect();
    Place {
        line: lines.len() as u64,
        column: lines[lines.len() - 1].len() as u64 + 1,
    }
}

/// Whether the failure is a presentation error, and its place.
fn naive_boj(expected: &str, actual: &str) -> Option<(bool, Place)> {
    let actual = actual.replace("\r\n", "\n");
    let walk = |e: &[char], a: &[char]| {
        let (mut i, mut j) = (0, 0);
        loop {
            let (skip_e, skip_a) = match (&e[i..], &a[j..]) {
                ([], []) => return None,
                (['\n', ..], [' ', '\n', ..]) => (1, 2),
                ([' ', '\n', ..], ['\n', ..]) => (2, 1),
                (['\n', ..], [' ', ..]) | ([' ', ..], ['\n', ..]) => (1, 1),
                ([x, ..], [y, ..]) if x == y => (1, 1),
                _ => return Some(place_of(e, i)),
            };
            (i, j) = (i + skip_e, j + skip_a);
        }
    };
    let chars = |text: &str| text.chars().collect::<Vec<_>>();
    walk(&chars(expected.trim_end()), &chars(actual.trim_end()))?;

    Some((
        expected.split_whitespace().eq(actual.split_whitespace()),
        walk(&chars(expected), &chars(&actual))?,
    ))
}

fn naive_accepts(how: Comparison, expected: &str, actual: &str) -> bool {
    fn lines(text: &str) -> Vec<&str> {
        text.trim_end().split('\n').map(str::trim_end).collect()
    }
    let same_word = |(e, a): (&str, &str)| match (
        how.leniency.tolerance.map(|error| error.absolute),
        e.parse::<f64>(),
        a.parse::<f64>(),
    ) {
        (Some(tolerance), Ok(e), Ok(a)) => (e - a).abs() <= tolerance * e.abs().max(1.0),
        _ => e == a,
    };
    let (wanted, got) = (expected.split_whitespace(), actual.split_whitespace());
    match how.mode {
        Mode::Boj => naive_boj(expected, actual).is_none(),
        Mode::Exact => expected == actual,
        Mode::Lines => lines(expected) == lines(actual),
        Mode::Tokens => {
            wanted.clone().count() == got.clone().count() && wanted.zip(got).all(same_word)
        }
    }
}

/// Two outputs that mostly agree, so that differences come late and are often forgiven.
fn outputs() -> impl Strategy<Value = (String, String)> {
    let pieces = [
        "*", "1", ".", "별", "볕", " ", " ", "\n", "\n", " \n", "\t", "\r\n", "\r", "",
    ];
    let piece = || prop::sample::select(pieces.to_vec()).prop_map(String::from);
    let run = (prop::sample::select(vec!["*", " ", "별"]), 0..1100usize);
    let pair = prop_oneof![
        12 => piece().prop_map(|piece| (piece.clone(), piece)),
        1 => run.prop_map(|(piece, count)| (piece.repeat(count), piece.repeat(count))),
        2 => (piece(), piece()),
    ];
    prop::collection::vec(pair, 0..16).prop_map(|pairs| {
        let (expected, actual): (String, String) = pairs.into_iter().unzip();
        (expected.replace('\r', ""), actual)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn streaming_agrees_with_the_naive_rules(
        (expected, actual) in outputs(),
        steps in [1..70usize, 1..70usize],
    ) {
        let texts = [expected.as_str(), actual.as_str()];
        let plain = [Mode::Boj, Mode::Exact, Mode::Lines, Mode::Tokens].map(|mode| (mode, None));
        for (mode, tolerance) in plain.into_iter().chain([(Mode::Tokens, Some(0.13))]) {
            let how = comparison(mode, tolerance);
            let found = streamed(how, texts, steps);
            prop_assert_eq!(found.is_none(), naive_accepts(how, &expected, &actual), "{:?}", how);
            prop_assert_eq!(found, whole(mode, tolerance, texts), "{:?}", how);
            if mode == Mode::Boj {
                let found = found.map(|found| (found.kind == Difference::Spacing, found.expected));
                prop_assert_eq!(found, naive_boj(&expected, &actual));
            }
        }
    }
}

#[test]
fn every_mode_finds_one_wrong_character_at_a_buffer_boundary() {
    for at in [32 * 1024 - 1, 32 * 1024, 64 * 1024 - 1, 64 * 1024, 100_000] {
        let [expected, actual] = ["별", "볕"].map(|odd| format!("{}{odd}**\n", "*".repeat(at)));
        for mode in [Mode::Boj, Mode::Exact, Mode::Lines, Mode::Tokens] {
            let place = whole(mode, None, [&expected, &actual]).unwrap().expected;
            assert_eq!((place.line, place.column), (1, at as u64 + 1), "{mode}");
        }
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_finite_numbers() {
    for (expected, actual, accepted) in [
        ("0.5", "0.500001", true),
        ("0.5", "0.500002", false),
        ("1000000", "1.000001e6", true),
        ("1000000", "1000002", false),
        ("0", "-0.0", true),
        ("1", "nan", false),
        ("nan", "nan", true),
        ("nan", "NaN", false),
        ("inf", "infinity", false),
        ("1e308", "inf", false),
    ] {
        let found = whole(Mode::Tokens, Some(1e-6), [expected, actual]);
        assert_eq!(found.is_none(), accepted, "{expected} and {actual}");
    }
}
