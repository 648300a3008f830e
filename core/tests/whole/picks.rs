//! Which entries and props a run draws.

use std::collections::HashSet;

use chunkwright_core::glam::DVec3;
use chunkwright_core::project::{Band, BandLoop, Breather, Kind, Project, SetPiece, SpawnPoint};
use chunkwright_core::track::{Bar, Reason, Walk};

use crate::support::*;

fn entries(run: &[Placed]) -> Vec<&str> {
    run.iter().map(|chunk| chunk.entry.as_str()).collect()
}

#[test]
fn shares_tend_to_the_weights_after_a_safe_start() {
    assert!((0..50).all(|seed| run(&case("weights"), seed, 1)[0].entry == "safe"));
    assert_shares(&run(&case("weights"), 1, 20_000), &[("straight", 0.625), ("dense", 0.3125), ("safe", 0.0625)]);
}

#[test]
fn safe_entries_without_weight_start_runs_evenly() {
    let mut project = case("bands");
    project.registry.get_mut("bonus").unwrap().safe = true;
    let registry = registry(&project);
    let firsts: Vec<Placed> = (0..10_000).flat_map(|seed| take(Walk::new(registry.clone(), seed), 1)).collect();
    assert_shares(&firsts, &[("start", 0.5), ("bonus", 0.5)]);
}

#[test]
fn a_band_holds_for_the_chunks_that_start_in_it() {
    for chunk in run(&case("bands"), 3, 80) {
        let expected = match chunk.start as u32 {
            0 => ("start", 0.0),
            20..=500 => ("easy", 0.0),
            520..=980 => ("hard", 5.0),
            _ => ("bonus", 10.0),
        };
        assert_eq!((chunk.entry.as_str(), chunk.difficulty), expected);
    }
}

#[test]
fn the_override_replaces_the_difficulty_and_is_clamped() {
    let run = take(Walk::new(registry(&case("bands")), 0).with_difficulty_override(Some(99.0)), 10);
    assert!(run[1..].iter().all(|chunk| chunk.entry == "hard" && chunk.difficulty == 10.0));
}

#[test]
fn counts_are_drawn_evenly_and_capped_by_the_points() {
    let run = run(&case("counts"), 5, 30_000);
    let of = |entry: &str| run.iter().filter(|chunk| chunk.entry == entry).cloned().collect::<Vec<_>>();
    for (count, expected) in [(1, 0.25), (2, 0.25), (3, 0.5)] {
        assert!((share(&of("busy"), |chunk| chunk.count(Kind::Obstacle) == count) - expected).abs() < 0.02);
    }
    let coins = |entry| of(entry).iter().map(|chunk| chunk.count(Kind::Collectible)).collect::<HashSet<_>>();
    assert_eq!(coins("busy"), (3..=7).collect());
    assert_eq!(coins("safe"), (2..=4).collect());
    assert!(of("empty").iter().all(|chunk| chunk.spawns.is_empty()));
    assert!(of("safe").iter().all(|chunk| chunk.count(Kind::Obstacle) == 0));
    let is_repeated = |chunk: &Placed| (1..chunk.spawns.len()).any(|at| chunk.spawns[..at].contains(&chunk.spawns[at]));
    assert!(!run.iter().any(is_repeated));
}

#[test]
fn editing_coins_changes_neither_track_nor_obstacles() {
    let mut edited = case("counts");
    let points = &mut edited.chunk_mut(&"road".into()).unwrap().spawn_points;
    points.insert(0, SpawnPoint::new(Kind::Collectible, DVec3::ONE));
    edited.registry.get_mut("busy").unwrap().max_collectibles = 2;
    let without_coins = |project: &Project| take(Walk::new(registry(project), 9).with_only(&[Kind::Obstacle]), 200);
    assert_eq!(without_coins(&edited), without_coins(&case("counts")));
    assert_ne!(run(&edited, 9, 200), run(&case("counts"), 9, 200));
}

#[test]
fn points_keep_their_chance_their_variant_and_their_props_difficulty() {
    let project = parse(
        r#"(version: 1, run: (first_chunk_safe: false),
        props: {"a": (kind: Obstacle, weight: 3), "b": (kind: Obstacle), "late": (kind: Obstacle, difficulty: (5, 10)), "tree": (kind: Scenery)},
        chunks: {"road": (exits: [(at: (0, 0, 20))], pick_one: {"side": {"left": 3, "right": 1}}, spawn_points: [
            (kind: Obstacle, at: (0, 0, 1), props: ["late"]), (kind: Obstacle, at: (0, 0, 2)),
            (kind: Scenery, at: (9, 0, 3), chance: 0.3),
            (kind: Scenery, at: (5, 0, 4), variant: ("side", "left")), (kind: Scenery, at: (5, 0, 5), variant: ("side", "left")),
            (kind: Scenery, at: (-5, 0, 6), variant: ("side", "right"))])},
        registry: {"road": (chunk: "road", max_obstacles: 1)})"#,
    );
    let run = run(&project, 2, 10_000);
    let has = |chunk: &Placed, z: f64| chunk.spawns.iter().any(|spawn| spawn.2.z == z);
    assert!(
        run.iter()
            .all(|chunk| has(chunk, 2.0) && has(chunk, 4.0) == has(chunk, 5.0) && has(chunk, 4.0) != has(chunk, 6.0))
    );
    assert!((share(&run, |chunk| has(chunk, 3.0)) - 0.3).abs() < 0.02);
    assert!((share(&run, |chunk| has(chunk, 4.0)) - 0.75).abs() < 0.02);
    assert!((share(&run, |chunk| chunk.spawns[0].1 == "a") - 0.75).abs() < 0.02);
    assert!(!run.iter().any(|chunk| chunk.spawns[0].1 == "late"));
}

#[test]
fn a_cooldown_bends_the_shares_and_yields_only_when_nothing_else_is_left() {
    let chunks = run(&case("cooldown"), 4, 20_000);
    assert!(chunks.windows(2).all(|pair| pair[0].entry != pair[1].entry));
    assert_shares(&chunks, &[("straight", 0.462), ("dense", 0.423), ("safe", 0.115)]);
    let mut alone = case("window");
    alone.registry.get_mut("road").unwrap().cooldown = 5;
    assert_eq!(entries(&run(&alone, 0, 3)), ["road"; 3]);
}

#[test]
fn tags_and_the_breather_order_the_entries() {
    let mut project = case("weights");
    project.registry.get_mut("straight").unwrap().tags = vec!["hard".into()];
    project.registry.get_mut("dense").unwrap().only_after = vec!["hard".into()];
    project.registry.get_mut("safe").unwrap().never_after = vec!["hard".into()];
    project.pacing.breather = Some(Breather::new(2, "hard".into()));
    let run = run(&project, 1, 3_000);
    let pairs: HashSet<_> = entries(&run).windows(2).map(|pair| pair.join(" ")).collect();
    let allowed = ["straight straight", "straight dense", "dense straight", "dense safe", "safe straight", "safe safe"];
    assert_eq!(pairs, allowed.map(String::from).into());
    assert!(!entries(&run).windows(3).any(|three| three == ["straight"; 3]));
}

#[test]
fn the_opening_and_set_pieces_come_where_they_are_scripted() {
    let mut project = case("bands");
    project.bands.clear();
    project.pacing.opening = vec!["bonus".into(), "start".into()];
    let mut repeating = SetPiece::new("hard".into(), 90.0);
    repeating.every = Some(70.0);
    project.pacing.set_pieces = vec![repeating, SetPiece::new("bonus".into(), 95.0)];
    let scripted = run(&project, 0, 16).into_iter().filter(|chunk| chunk.entry != "easy");
    let expected = ["bonus 0", "start 20", "hard 100", "bonus 120", "hard 160", "hard 240", "hard 300"];
    assert_eq!(scripted.map(|chunk| format!("{} {}", chunk.entry, chunk.start)).collect::<Vec<_>>(), expected);
}

#[test]
fn bands_blend_and_loop() {
    let mut project = case("weights");
    project.bands = vec![Band::new(100.0, 2.0), Band::new(200.0, 7.0)];
    project.bands[0].blend = true;
    project.bands[1].weights.insert("straight".into(), 2.0);
    project.pacing.band_loop = Some(BandLoop::new(100.0, 300.0));
    let registry = registry(&project);
    assert_eq!(registry.shares(150.0, None, None)[0], 0.5);
    assert_eq!(registry.shares(550.0, None, None)[0], 0.5);
    assert_eq!([50.0, 299.0, 300.0, 400.0].map(|at| registry.difficulty_at(at)), [0.0, 7.0, 2.0, 7.0]);
}

#[test]
fn an_explanation_gives_each_entry_its_chance_or_its_bar_and_changes_nothing() {
    let mut walk = Walk::new(registry(&case("cooldown")), 0).explaining_from(0);
    walk.next_chunk().unwrap();
    assert_eq!(walk.explanation().unwrap().reason, Reason::SafeStart);
    walk.next_chunk().unwrap();
    let candidates = walk.explanation().unwrap().candidates.iter().map(|candidate| (candidate.share, candidate.bar));
    let expected = [(10.0 / 15.0, None), (5.0 / 15.0, None), (0.0, Some(Bar::Cooldown { chunks: 1 }))];
    assert_eq!(candidates.collect::<Vec<_>>(), expected);

    let registry = registry(&squares([1.0, 9.0, 1.0, 1.0]));
    let (mut walk, mut overlaps) = (Walk::new(registry.clone(), 3).explaining_from(0), 0);
    for expected in take(Walk::new(registry.clone(), 3), 150) {
        assert_eq!(Placed::new(&registry, walk.next_chunk().unwrap()), expected);
        let why = walk.explanation().unwrap();
        assert_eq!(registry.entry_id(why.picked).as_str(), expected.entry);
        overlaps += u32::from(matches!(why.candidates[1].bar, Some(Bar::Overlap { .. } | Bar::Pocket)));
    }
    assert!(overlaps > 10);
}
