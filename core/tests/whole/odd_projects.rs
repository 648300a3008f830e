//! Whatever numbers a project holds, it is refused or runs; nothing panics or hangs.

use chunkwright_core::file;
use chunkwright_core::track::Track;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

const ODD: &str = "0 -1 1 0.01 1e-9 0.5 3 90 180 -360 999 1e6 -1e6 1e9 4294967295 1e300 NaN inf";
const GOAL: f64 = 10_000.0;

/// A project that uses all that a format has, up to where its endless run is complete.
fn text(name: &str) -> String {
    let text = String::from_utf8(case_bytes(name)).unwrap();
    text.split_once("palette:").unwrap().0.to_owned() + ")"
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_project_that_passes_check_runs_10_km_or_ends_with_an_error(
        changes in prop::collection::vec((any::<Index>(), select(ODD.split(' ').collect::<Vec<_>>())), 1..4),
        name in select(&["everything", "variety"]),
        seed: u64,
    ) {
        let text = text(name);
        let mut words: Vec<&str> = text.split_inclusive([' ', '(', ',', ')', '}']).flat_map(|word| <[&str; 2]>::from(word.split_at(word.len() - 1))).collect();
        let numbers: Vec<usize> = (0..words.len()).filter(|&at| words[at].parse::<f64>().is_ok()).skip(1).collect();
        changes.into_iter().for_each(|(at, odd)| words[*at.get(&numbers)] = odd);
        let project = file::read(words.concat().as_bytes()).map_err(|problem| TestCaseError::reject(problem.message))?;
        let report = check(&project);
        prop_assert_eq!(report.registry.is_none(), report.problems.iter().any(|problem| problem.is_error()));
        let registry = report.registry.ok_or(TestCaseError::reject("it has an error"))?;
        let mut track = Track::new(registry, seed);
        match track.start(|_| {}).and_then(|()| track.advance_to(GOAL, |_| {})) {
            Ok(()) => prop_assert!(track.distance() == GOAL && track.pose_at(GOAL).position.is_finite()),
            Err(error) => prop_assert!(error.to_string().starts_with("seed "), "{}", error),
        }
    }
}
