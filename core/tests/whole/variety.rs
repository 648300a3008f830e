//! Patterns, mirroring, themes, jitter and drops in runs.

use std::sync::Arc;

use chunkwright_core::analysis::{Judgement, Obstacle, Sweep, Verdict};
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::levels::freeze;
use chunkwright_core::project::{Chunk, Gap, Guarantee, Jitter, Kind, Project, SpawnPoint};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{LiveChunk, Program, Sampler, Track, Walk};
use proptest::prelude::*;

use crate::support::*;

fn each_chunk(registry: &Arc<Registry>, seed: u64, distance: f64, mut visit: impl FnMut(LiveChunk)) {
    let mut walk = Walk::new(registry.clone(), seed);
    while let Some(chunk) = walk.next_before(distance).unwrap() {
        visit(chunk);
    }
}

fn places(registry: &Registry, chunk: LiveChunk, prop: &str) -> Vec<DVec3> {
    chunk
        .spawns()
        .filter(|it| registry.prop_id(it.prop).as_str() == prop)
        .map(|it| it.chunk_from_prop.position)
        .collect()
}

#[test]
fn themes_take_turns_each_with_its_transition_entries_and_swaps() {
    let (registry, mut chunks) = (registry(&case("themes")), Vec::new());
    each_chunk(&registry, 3, 50_000.0, |chunk| {
        let (theme, entry) =
            (registry.theme_id(chunk.theme().unwrap()).as_str(), registry.entry_id(chunk.entry().unwrap()));
        assert!(places(&registry, chunk, if theme == "town" { "cart" } else { "car" }).is_empty());
        chunks.push((theme, entry.as_str()));
    });
    let turns: Vec<_> = chunks.chunk_by(|a, b| a.0 == b.0).collect();
    for (number, turn) in turns[..turns.len() - 1].iter().enumerate() {
        let (theme, entry, lengths) = [("town", "street", 510..=720), ("park", "path", 300..=300)][number % 2].clone();
        assert!(lengths.contains(&(turn.len() * 30)), "turn {number} has {} chunks", turn.len());
        assert!(turn[0] == (theme, "gate") || number == 0);
        assert!(turn[1..].iter().all(|chunk| *chunk == (theme, entry)));
    }
}

#[test]
fn patterns_come_by_weight_and_mirrored_by_chance_and_bury_no_coin() {
    let (registry, mut sides, mut streets) = (registry(&case("themes")), Vec::new(), 0.0);
    each_chunk(&registry, 1, 200_000.0, |chunk| {
        let cars = places(&registry, chunk, "car");
        assert!(places(&registry, chunk, "coin").iter().all(|coin| cars.iter().all(|car| car.distance(*coin) > 1.0)));
        streets += f64::from(!cars.is_empty());
        if let [only] = cars[..] {
            assert_eq!(only, DVec3::new(if chunk.is_mirrored() { -2.0 } else { 2.0 }, 0.0, 10.0));
            sides.push(only.x);
        }
    });
    assert!((sides.len() as f64 / streets - 0.75).abs() < 0.03, "{} of {streets}", sides.len());
    assert!((sides.iter().sum::<f64>() / sides.len() as f64).abs() < 0.12);
}

#[test]
fn drops_come_by_distance_and_never_by_chance() {
    let (registry, mut magnets) = (registry(&case("themes")), vec![0.0]);
    each_chunk(&registry, 5, 100_000.0, |chunk| {
        magnets.extend(places(&registry, chunk, "magnet").iter().map(|at| chunk.start() + at.z))
    });
    assert!(
        magnets.len() > 200 && magnets.windows(2).all(|pair| (320.0..=510.0).contains(&(pair[1] - pair[0]))),
        "{magnets:?}"
    );
}

#[test]
fn jitter_fills_its_ranges_and_keeps_to_them() {
    let (registry, mut trees) = (registry(&case("themes")), Vec::new());
    each_chunk(&registry, 0, 30_000.0, |chunk| {
        trees.extend(chunk.spawns().filter(|spawn| spawn.kind == Kind::Scenery))
    });
    type Measure = fn(&chunkwright_core::track::Spawn) -> f64;
    let ranges: [(Measure, f64, f64); 4] = [
        (|tree| tree.chunk_from_prop.position.x.abs(), 6.0, 8.0),
        (|tree| tree.chunk_from_prop.position.z, 10.0, 20.0),
        (|tree| tree.chunk_from_prop.forward().z, -1.0, 1.0),
        (|tree| tree.scale, 0.8, 1.4),
    ];
    for (value, least, most) in ranges {
        let (low, high) =
            trees.iter().map(value).fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        assert!((0.0..0.1).contains(&(low - least)) && (0.0..0.1).contains(&(most - high)), "{low} to {high}");
    }
}

#[test]
fn a_pattern_that_is_too_long_is_never_drawn() {
    let mut project = case("themes");
    project.chunk_mut(&"one-car".into()).unwrap().spawn_points[0].at.z = 30.5;
    let registry = registry(&project);
    each_chunk(&registry, 0, 5_000.0, |chunk| assert_ne!(chunk.pattern(), registry.find_chunk("one-car")));
}

#[test]
fn the_look_blends_into_the_next_theme_before_it_begins() {
    let registry = registry(&case("themes"));
    let (mut track, mut skies) = (Track::new(registry.clone(), 0), Vec::new());
    track.start(|_| {}).unwrap();
    for distance in (0..75).map(|step| f64::from(step) * 10.0) {
        track.advance_to(distance, |_| {}).unwrap();
        skies.push(track.look_at(distance).sky);
    }
    skies.dedup();
    assert_eq!(
        (skies[0], skies[skies.len() - 1]),
        (registry.look().sky, registry.look_in(registry.find_theme("park")).sky)
    );
    assert!(skies.len() >= 6, "{skies:?}");
}

#[test]
fn the_track_keeps_between_its_heights_and_the_guarantee_holds_among_patterns() {
    let mut project = case("variety");
    project.chunk_mut(&"traffic".into()).unwrap().gaps.push(Gap::new(1.0, 29.0));
    project.runner.physics.as_mut().unwrap().air = Default::default();
    for (guarantee, impossible) in [(Guarantee::Off, 4), (Guarantee::Possible, 0)] {
        project.run.guarantee = guarantee;
        let (registry, mut sweep) = (registry(&project), Sweep::default());
        (0..4).for_each(|seed| sweep.add_seed(&registry, seed, 1_200.0));
        assert_eq!(sweep.count(Verdict::Impossible), impossible);
        each_chunk(&registry, 0, 5_000.0, |chunk| assert!((-1.0..=9.0).contains(&chunk.world_from_entry().position.y)));
    }
}

#[test]
fn shares_follow_the_theme_and_the_sockets() {
    let themed = registry(&case("themes"));
    assert_eq!(
        ["town", "park"].map(|id| themed.shares(0.0, None, themed.find_theme(id))),
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    );
    // A tunnel is entered as often as a road follows a road, and is two chunks long, whatever the second's weight.
    let registry = registry(&parse(
        r#"(version: 1, chunks: {"road": (exits: [(at: (0, 0, 9))]), "in": (exits: [(at: (0, 0, 9), socket: "t")]),
            "out": (entry: (socket: "t"), exits: [(at: (0, 0, 9))])},
        registry: {"road": (chunk: "road", safe: true), "in": (chunk: "in"), "out": (chunk: "out", weight: 50)})"#,
    ));
    assert!(registry.shares_by_socket(0.0, None, None).iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-6));
}

/// All that a game sees of a chunk.
fn seen(registry: &Registry, chunk: LiveChunk) -> String {
    let spawns = chunk.spawns().map(|it| {
        format!(
            "{} {:.4} {:.4} {:.4?}",
            registry.prop_id(it.prop),
            it.chunk_from_prop.position + 0.00001,
            it.scale,
            it.phase
        )
    });
    format!("{:?} {:?} {:?} {:?}", chunk.chunk(), chunk.theme(), chunk.gaps(0), Vec::from_iter(spawns))
}

#[test]
fn a_frozen_run_keeps_its_patterns_scales_and_themes() {
    let (mut project, mut live, mut frozen) = (case("variety"), Vec::new(), Vec::new());
    let before = registry(&project);
    each_chunk(&before, 2, 900.0, |chunk| live.push(seen(&before, chunk)));
    let level = Arc::new(freeze(Walk::new(before.clone(), 2), 0.0, 900.0, &mut project.palette).unwrap());
    let after = registry(&file::read(file::to_ron(&project).as_bytes()).unwrap());
    let mut walk = Walk::new(after.clone(), 9).with_program(Program::levels([level]));
    (0..live.len()).for_each(|_| frozen.push(seen(&after, walk.next_chunk().unwrap())));
    assert_eq!(frozen, live);
}

fn pattern() -> impl Strategy<Value = Chunk> {
    let point = (0..3_u32, 2..28_u32, -3..4).prop_map(|(lane, along, aside)| {
        let mut point = SpawnPoint::new(Kind::Obstacle, DVec3::new(f64::from(aside) * 0.2, 0.0, along.into()));
        (point.lane, point.always) = (Some(lane), true);
        point
    });
    (prop::collection::vec(point, 1..7), 0..3_u32, 2..20_u32).prop_map(|(points, lane, from)| {
        let mut chunk = Chunk::default();
        (chunk.spawn_points, chunk.gaps) = (points, vec![Gap::new(from.into(), f64::from(from) + 9.0)]);
        chunk.gaps[0].lanes = vec![lane];
        chunk
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn mirroring_a_placing_mirrors_its_hazards_and_keeps_its_verdict(pattern in pattern(), has_physics: bool) {
        let mut project = case("themes");
        project.runner.physics = has_physics.then(Default::default);
        project.chunks.insert("one-car".into(), pattern.into());
        let registry = registry(&project);
        let (road, pattern) = (registry.find_chunk("road").unwrap(), registry.find_chunk("one-car"));
        let [plain, mirrored] = [false, true].map(|is_mirrored| {
            let sample = Sampler::new(&registry, road, None).laid(pattern, is_mirrored).sample(0);
            Judgement::new(registry.motion(), Obstacle::of_sample(&registry, &sample, 0, 500.0), 450.0..530.0)
        });
        let lanes = |judgement: &Judgement, order: [u32; 3]| {
            Vec::from_iter(judgement.obstacles().iter().map(|it| (it.hazard.from, order.map(|lane| it.hazard.covers(lane)))))
        };
        prop_assert_eq!(lanes(&plain, [0, 1, 2]), lanes(&mirrored, [2, 1, 0]));
        prop_assert_eq!(plain.worst().verdict, mirrored.worst().verdict);
    }

    #[test]
    fn scenery_jitter_mirroring_and_drops_leave_the_picks_alone(seed: u64, left_out in 1..8_u8) {
        let mut varied = case("variety");
        varied.run.guarantee = Guarantee::Off;
        let mut plain = varied.clone();
        if left_out & 1 != 0 {
            plain.chunk_mut(&"road".into()).unwrap().spawn_points[0].jitter = Jitter::default();
        }
        plain.registry.values_mut().filter(|_| left_out & 2 != 0).for_each(|entry| entry.mirror = 0.0);
        plain.pacing.drops.retain(|_| left_out & 4 == 0);
        let picks = |project: &Project| {
            let mut picks = Vec::new();
            each_chunk(&registry(project), seed, 2_000.0, |it| {
                let hazards = Vec::from_iter(it.spawns().filter(|spawn| spawn.kind.is_hazard()).map(|spawn| spawn.prop));
                picks.push((it.entry(), it.pattern(), it.theme(), hazards));
            });
            picks
        };
        prop_assert_eq!(picks(&varied), picks(&plain));
    }

    #[test]
    fn a_varied_run_is_the_same_walked_stepped_and_resumed(seed: u64, steps in prop::collection::vec(1.0..200.0, 1..8)) {
        let (registry, mut walked) = (registry(&case("variety")), Vec::new());
        each_chunk(&registry, seed, 1_800.0, |chunk| walked.push(seen(&registry, chunk)));
        let mut track = Track::new(registry.clone(), seed);
        track.start(|_| {}).unwrap();
        for step in steps {
            track.advance_to(track.distance() + step, |_| {}).unwrap();
            track = Track::resume(registry.clone(), &track.save(), |_| {}).unwrap();
            for chunk in track.chunks() {
                prop_assert_eq!(&seen(&registry, chunk), &walked[chunk.index() as usize]);
            }
        }
    }
}
