//! Seeded property tests of the readers.

use super::kattis::flags;
use super::{polygon, yaml};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use std::fs;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance 0.5",
    "float_relative_tolerance 0.25",
    "float_tolerance",
];

const YAML: &str = "a|b|: |- |\n|  |[|]|{|}|, |&x |*x|&y |*y|1e-6|'|\"|#|---|별|!!int ";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_flag_sets_its_own_part_in_any_order(chosen in prop::collection::vec(select(&FLAGS[..]), 0..5)) {
        let words = Vec::from_iter(chosen.join(" ").split_whitespace().map(String::from));
        let has = |number: usize| chosen.contains(&FLAGS[number]);
        let read = flags::leniency(&words).ok().map(|leniency| {
            let errors = leniency.tolerance.map_or([0.0; 2], |error| [error.absolute, error.relative]);
            [!leniency.ignore_case, leniency.exact_spaces, errors[0] == 0.5, errors[1] == 0.25]
        });
        prop_assert_eq!(read, (!has(4)).then(|| [0, 1, 2, 3].map(has)));
    }

    #[test]
    fn any_yaml_is_a_map_or_nothing_or_an_error(pieces in prop::collection::vec(select(Vec::from_iter(YAML.split('|'))), 0..16)) {
        if let Ok(settings) = yaml::parse(&pieces.concat()) {
            prop_assert!(settings.is_object() || settings.is_null());
        }
    }

    #[test]
    fn polygons_tests_are_those_on_disk_and_never_outside(
        folder in select(&["t", "./t", "t/../t", "t/../..", "/t", "..\\t"][..]),
        width in 0..4usize,
        present in prop::collection::btree_set(1..13u64, 1..5),
    ) {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("t")).unwrap();
        for (number, end) in present.iter().flat_map(|number| [(number, ""), (number, ".a")]) {
            fs::write(dir.path().join(format!("t/{number:0width$}{end}")), "").unwrap();
        }
        let xml = format!(
            "<problem><judging><testset \
             name='tests'><time-limit>1</time-limit><memory-limit>1</memory-limit><test-count>12</test-count>\
             <input-path-pattern>{folder}/%0{width}d</input-path-pattern><answer-path-pattern>{folder}/%0{width}d.a</answer-path-pattern>\
             </testset></judging></problem>"
        );
        let found = polygon::parse(&dir.path().join("problem.xml"), &xml).ok().map(|layer| layer.cases.len());
        prop_assert_eq!(found, ["t", "./t"].contains(&folder).then_some(present.len()));
    }
}
