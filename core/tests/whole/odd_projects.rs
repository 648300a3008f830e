//! Whatever numbers a project holds, it is refused or runs; nothing panics or hangs.

use chunkwright_core::file;
use chunkwright_core::track::Track;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

const ODD: &[&str] = &[
    "0",
    "-1",
    "1",
    "0.01",
    "1e-9",
    "0.5",
    "3",
    "90",
    "180",
    "-360",
    "999",
    "1e6",
    "-1e6",
    "1e9",
    "4294967295",
    "1e300",
    "NaN",
    "inf",
];

/// The town with its settings and pacing written out, so that their numbers can change too.
fn text() -> String {
    let settings = r#"run: (guarantee: Fair, spawn_distance: 100, despawn_distance: 30, initial_chunks: 5, max_branches: 8, origin_shift: 50),
        runner: (lanes: 3, lane_width: 1.5, start_speed: 10, acceleration: 0.2, height: 1.7, jump_length: (6, 12), margin: 0.03),
        pacing: (set_pieces: [(entry: "start", at: 40, every: 300)], breather: (after: 2, hard: "hard"), band_loop: (from: 100, to: 900))"#;
    String::from_utf8(case_bytes("town")).unwrap().replace("run: (guarantee: Fair)", settings)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_project_that_passes_check_runs_or_ends_with_an_error(
        changes in prop::collection::vec((any::<Index>(), select(ODD)), 1..4),
        seed: u64,
    ) {
        let text = text();
        let mut words: Vec<&str> = text.split_inclusive([' ', '(', ',', ')', '}']).flat_map(|word| <[&str; 2]>::from(word.split_at(word.len() - 1))).collect();
        let numbers: Vec<usize> = (0..words.len()).filter(|&at| words[at].parse::<f64>().is_ok()).skip(1).collect();
        changes.into_iter().for_each(|(at, odd)| words[*at.get(&numbers)] = odd);
        let Ok(project) = file::read(words.concat().as_bytes()) else { return Ok(()) };
        let report = check(&project);
        prop_assert_eq!(report.registry.is_none(), report.problems.iter().any(|problem| problem.is_error()));
        let Some(registry) = report.registry else { return Ok(()) };
        let mut track = Track::new(registry, seed);
        match track.start(|_| {}).and_then(|()| track.advance_to(1_000.0, |_| {})) {
            Ok(()) => prop_assert!(track.distance() == 1_000.0 && track.pose_at(1_000.0).position.is_finite()),
            Err(error) => prop_assert!(error.to_string().starts_with("seed "), "{}", error),
        }
    }
}
