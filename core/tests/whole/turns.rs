//! Tracks that turn and fork. The overlap check here shares no code with the generator's.

use std::collections::{HashMap, HashSet};

use chunkwright_core::check::Code;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::{Angles, Pose};
use chunkwright_core::project::{Anchor, Chunk, Project, Shape};
use chunkwright_core::track::{Event, Track, TrackError, Walk};
use proptest::prelude::*;

use crate::support::*;

/// A chunk's one box, as high as a jumping runner, less 6 mm on every side.
#[derive(Clone, Copy)]
struct Block {
    world_from_centre: Pose,
    half: DVec3,
}

impl Block {
    fn new(chunk: &Chunk, world_from_chunk: Pose) -> Self {
        let Shape::Box { size } = chunk.parts[0].shape else { panic!("these chunks are boxes") };
        let centre = Pose::new(chunk.parts[0].at.with_y(1.35), chunk.parts[0].rotation());
        Self { world_from_centre: world_from_chunk * centre, half: size.with_y(3.1) / 2.0 - 0.006 }
    }

    /// Whether an edge of the other box passes through this one, found by clipping it.
    fn is_pierced_by(self, other: Self) -> bool {
        let own_from_other = self.world_from_centre.inverse() * other.world_from_centre;
        let corner = |bits: u32| {
            let sign = |bit: u32| if bits >> bit & 1 == 1 { 1.0 } else { -1.0 };
            // A hair smaller, so that no line lies in a face, where clipping would divide 0 by 0.
            own_from_other.transform_point((other.half - 1e-6) * DVec3::new(sign(0), sign(1), sign(2)))
        };
        // Edges, and the diagonals too, for boxes that lie in each other's planes.
        (0..8).flat_map(|a| (0..a).map(move |b| (a, b))).any(|(a, b)| {
            let (from, step) = (corner(a), corner(b) - corner(a));
            let (one, other) = ((-self.half - from) / step, (self.half - from) / step);
            one.min(other).max_element().max(0.0) < one.max(other).min_element().min(1.0)
        })
    }
}

/// Plays to that distance, and fails if two chunks that are alive together overlap.
fn play_without_overlap(project: &Project, seed: u64, distance: f64) -> Result<(), TrackError> {
    let registry = registry(project);
    let mut track = Track::new(registry.clone(), seed);
    let mut alive: HashMap<_, (Block, Vec<DVec3>, u64)> = HashMap::new();
    let mut on_event = |event: Event<'_>| match event {
        Event::Spawned(chunk) => {
            let block = Block::new(registry.chunk(chunk.chunk()), chunk.world_from_chunk());
            for (other, exits, index) in alive.values() {
                let is_before = index + 1 == chunk.index() && exits.contains(&chunk.world_from_entry().position);
                let is_near = block.world_from_centre.position.distance(other.world_from_centre.position) < 30.0;
                let overlaps = is_near && (block.is_pierced_by(*other) || other.is_pierced_by(block));
                assert!(is_before || !overlaps, "seed {seed}: chunk {} overlaps chunk {index}", chunk.index());
            }
            let exits = (0..chunk.exits()).map(|exit| chunk.world_from_exit(exit).unwrap().position);
            alive.insert(chunk.handle(), (block, exits.collect(), chunk.index()));
        }
        Event::Despawned(chunk) => _ = alive.remove(&chunk.handle()).unwrap(),
        _ => {}
    };
    track.start(&mut on_event)?;
    track.advance_to(distance, &mut on_event)
}

#[test]
fn a_city_never_shares_a_square_and_keeps_its_turns() {
    let city = squares([3.0, 4.0, 2.0, 0.0]);
    (0..3).for_each(|seed| play_without_overlap(&city, seed, 20_000.0).unwrap());
    let run = run(&city, 0, 3_000);
    for (entry, nominal) in [("straight", 3.0 / 9.0), ("left", 4.0 / 9.0), ("right", 2.0 / 9.0)] {
        assert!((share(&run, |chunk| chunk.entry == entry) - nominal).abs() < 0.1, "{entry}");
    }
}

#[test]
fn a_track_of_nearly_all_left_turns_walks_into_no_pocket() {
    for (weights, spawn_distance) in
        [([1.0, 1e3, 0.0, 0.0], 300.0), ([0.0, 50.0, 1.0, 0.0], 100.0), ([1.0, 30.0, 1.0, 9.0], 150.0)]
    {
        let mut project = squares(weights);
        project.run.spawn_distance = spawn_distance;
        play_without_overlap(&project, 5, 4_000.0).unwrap();
    }
}

#[test]
fn a_fork_is_no_way_out_while_its_other_exit_is_blocked() {
    let free = squares([4.0, 4.0, 0.0, 1.0]);
    let mut forced = free.clone();
    let mut approach = square(&[0.0]);
    approach.exits[0].socket = "fork".into();
    register(&mut forced, "approach", approach, 1.0);
    forced.chunk_mut(&"fork".into()).unwrap().entry.socket = "fork".into();
    for project in [&free, &forced] {
        (0..10).for_each(|seed| play_without_overlap(project, seed, 2_000.0).unwrap());
        assert!(share(&run(project, 0, 1_000), |chunk| chunk.entry == "fork") > 0.03);
    }
}

#[test]
fn a_spiral_is_self_crossing_unless_it_climbs_clear_of_itself() {
    let mut spiral = squares([0.0, 1.0, 0.0, 0.0]);
    for (rise, expected) in [(0.0, true), (0.5, true), (1.5, false)] {
        spiral.chunk_mut(&"left".into()).unwrap().exits[0].at.y = rise;
        assert_eq!(codes(&spiral).contains(&Code::SelfCrossing), expected, "rising {rise}");
    }
    play_without_overlap(&spiral, 0, 1_000.0).unwrap();
}

#[test]
fn a_wide_circle_is_self_crossing_only_if_its_initial_chunks_close_it() {
    let (mut circle, mut quarter) = (Project::default(), Chunk::default());
    quarter.exits = vec![anchor([40.0, 0.0, 40.0], 90.0)];
    register(&mut circle, "quarter", quarter, 1.0);
    assert_eq!(codes(&circle), [Code::SelfCrossing]);
    circle.run.initial_chunks = 4;
    assert_eq!(codes(&circle), []);
}

#[test]
fn a_run_that_gets_stuck_names_the_place() {
    let mut project = squares([1.0, 1.0, 0.0, 0.0]);
    project.registry.get_mut("straight").unwrap().difficulty.1 = 4.0;
    let mut walk = Walk::new(registry(&project), 0).with_difficulty_override(Some(9.0));
    let error = (0..9).find_map(|_| walk.next_chunk().err()).unwrap();
    assert!(matches!(&error, TrackError::Stuck { place, .. } if place.index == 4), "{error}");
    assert!(error.to_string().starts_with("seed 0, chunk 4 at 31.416 m"), "{error}");
}

#[test]
fn wide_scenery_that_keeps_an_entry_out_is_named_and_can_be_made_hollow() {
    let mut project = squares([1.0, 0.0, 0.0, 0.0]);
    let mut hill = slab([1.0, 5.0, 60.0], [3.0, 2.5, 5.0]);
    hill.name = "hill".into();
    let mut wide = square(&[0.0]);
    wide.parts.push(hill);
    register(&mut project, "wide", wide, 1.0);
    let report = check(&project);
    let problem = report.problems.iter().find(|problem| problem.code == Code::NeverPlaced).unwrap();
    assert!(
        problem.to_string().starts_with("registry.wide")
            && problem.message.contains("part 1 (\"hill\") of chunks.wide")
    );
    problem.fix.as_ref().unwrap().apply(&mut project);
    assert_eq!(codes(&project), []);
}

#[test]
fn a_choice_changes_nothing_before_its_fork_and_nothing_that_was_visible() {
    let registry = registry(&squares([3.0, 1.0, 1.0, 1.0]));
    for seed in 0..6 {
        let [left, right] = [0, 1].map(|exit| take(Walk::new(registry.clone(), seed).with_choices(&[exit]), 60));
        let fork = left.iter().position(|chunk| chunk.entry == "fork").unwrap();
        assert_eq!(left[..=fork], right[..=fork]);
        let side = |run: &[Placed]| {
            run[fork].world_from_entry.inverse().transform_point(run[fork + 1].world_from_entry.position).x
        };
        assert!(side(&left) > 4.9 && side(&right) < -4.9);

        let mut track = Track::new(registry.clone(), seed);
        track.start(|_| {}).unwrap();
        track.advance_to(left[fork].start + 7.8, |_| {}).unwrap();
        let visible: Vec<Placed> = track.chunks().map(|chunk| Placed::new(&registry, chunk)).collect();
        for branch in [&left, &right] {
            assert!(visible.contains(&branch[fork + 1]));
        }
        assert!(matches!(track.choose(2), Err(TrackError::NoSuchExit { exits: 2, .. })));
        track.choose(1).unwrap();
        let mut taken = None;
        track
            .advance_to(left[fork].start + 7.9, |event| {
                taken = taken.or(if let Event::ForkTaken { exit, .. } = event { Some(exit) } else { None })
            })
            .unwrap();
        assert_eq!(taken, Some(1));
        assert!(track.way().all(|(chunk, _)| right.contains(&Placed::new(&registry, chunk))));
        assert!(!track.chunks().any(|chunk| Placed::new(&registry, chunk) == left[fork + 1]));
    }
}

#[test]
fn every_branch_is_built_to_the_spawn_distance_and_their_number_is_capped() {
    let mut project = squares([2.0, 1.0, 1.0, 3.0]);
    project.run.max_branches = 4;
    let (mut track, mut most) = (Track::new(registry(&project), 2), 0);
    track.start(|_| {}).unwrap();
    for step in 0..300 {
        track.advance_to(f64::from(step) * 7.0, |_| {}).unwrap();
        let key = |index: u64, pose: Pose| (index, pose.position.to_array().map(f64::to_bits));
        let entries: HashSet<_> = track.chunks().map(|chunk| key(chunk.index(), chunk.world_from_entry())).collect();
        let exits = track.chunks().flat_map(|chunk| (0..chunk.exits()).map(move |exit| (chunk, exit)));
        let open = exits.filter(|&(chunk, exit)| chunk.exit().is_none_or(|taken| taken == exit));
        let ends: Vec<_> = open
            .filter(|&(chunk, exit)| !entries.contains(&key(chunk.index() + 1, chunk.world_from_exit(exit).unwrap())))
            .collect();
        assert!(ends.iter().all(|(chunk, _)| chunk.end() >= track.distance() + 100.0));
        most = most.max(ends.len());
    }
    assert_eq!(most, 4);
}

#[test]
fn at_the_cap_a_branch_that_only_a_fork_fits_waits_for_the_next_choice() {
    let mut project = squares([0.0, 0.0, 0.0, 1.0]);
    let run = &mut project.run;
    (run.spawn_distance, run.despawn_distance, run.initial_chunks, run.max_branches) = (20.0, 0.0, 1, 3);
    play_without_overlap(&project, 1, 1_000.0).unwrap();
}

/// A box from the entry to a turned, and perhaps pitched, exit.
fn bend((length, yaw, pitch, width): (f64, f64, f64, f64)) -> Chunk {
    let heading = |yaw: f64, pitch: f64| Angles { yaw, pitch, roll: 0.0 }.rotation();
    let (mut chunk, end) = (Chunk::default(), heading(yaw / 2.0, 0.0) * DVec3::Z * length);
    chunk.exits = vec![Anchor::new(Pose::new(end, heading(yaw, pitch)))];
    chunk.parts = vec![slab([width, 0.2, length], (end / 2.0).with_y(-0.1).into())];
    chunk.parts[0].yaw = yaw / 2.0;
    chunk
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_set_of_curves_overlaps_or_gets_stuck_beside_a_straight(
        bends in prop::collection::vec(((8.0..20.0, -110.0..110.0, prop_oneof![Just(0.0), -20.0..20.0], 2.0..6.0), 0.1..9.0), 1..5),
        has_fork: bool,
        seed: u64,
    ) {
        let mut project = squares([0.0, 0.0, 0.0, f64::from(has_fork)]);
        register(&mut project, "straight", bend((12.0, 0.0, 0.0, 4.0)), 0.5);
        for (number, (shape, weight)) in bends.into_iter().enumerate() {
            register(&mut project, &format!("bend-{number}"), bend(shape), weight);
        }
        prop_assert_eq!(play_without_overlap(&project, seed, 1_500.0), Ok(()));
    }
}
