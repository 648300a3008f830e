//! Levels through the generator.

use std::sync::Arc;

use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::glam::DVec3;
use chunkwright_core::levels::{Fault, distances, faults, freeze};
use chunkwright_core::motion::Move;
use chunkwright_core::project::{Ending, Entry, Kind, Level, Project, SpawnPoint, Thread};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, Program, Track, TrackError, Walk};
use proptest::prelude::*;

use crate::level_text::levels;
use crate::support::*;

fn play(registry: &Arc<Registry>, program: Program, distance: f64) -> Vec<Placed> {
    let (mut walk, mut placed) = (Walk::new(registry.clone(), 0).with_program(program), Vec::new());
    while let Some(chunk) = walk.next_before(distance).unwrap() {
        placed.push(Placed { entry: registry.chunk_id(chunk.chunk()).to_string(), ..Placed::new(registry, chunk) });
    }
    placed
}

fn named(registry: &Registry, name: &str) -> Program {
    Program::named(registry, name).unwrap()
}

fn terrain(codes: &[u32]) -> Arc<Level> {
    let mut level = Level::default();
    level.thread_mut(Thread::Terrain).extend(codes);
    Arc::new(level)
}

#[test]
fn a_level_places_its_columns_and_its_props() {
    let registry = registry(&case("sewing"));
    let first = play(&registry, named(&registry, "first"), 1e9);
    let chunks: Vec<_> = first.iter().map(|chunk| (chunk.entry.as_str(), chunk.start, chunk.spawns.len())).collect();
    assert_eq!(chunks, [("long", 0.0, 0), ("crater", 30.0, 0), ("short", 45.0, 1), ("ramp", 55.0, 0)]);
    assert_eq!(first[2].world_from_entry.transform_point(first[2].spawns[0].2), DVec3::new(1.5, 0.0, 49.0));
    let second = play(&registry, named(&registry, "second"), 1e9);
    assert_eq!(second[3].spawns, [(Kind::Enemy, "drone".to_owned(), DVec3::Z * 6.0)]);
}

#[test]
fn always_points_take_their_first_prop_and_other_points_stay_empty() {
    let mut project = case("sewing");
    let mut always = SpawnPoint::new(Kind::Obstacle, DVec3::X);
    (always.always, always.chance) = (true, 0.01);
    let points = vec![always, SpawnPoint::new(Kind::Scenery, DVec3::Y), SpawnPoint::new(Kind::Scenery, DVec3::Z)];
    project.chunk_mut(&"long".into()).unwrap().spawn_points = points;
    let registry = registry(&project);
    let places =
        |name| play(&registry, named(&registry, name), 1.0)[0].spawns.iter().map(|at| at.2).collect::<Vec<_>>();
    assert_eq!((places("first"), places("second")), (vec![DVec3::X], vec![DVec3::X, DVec3::Y]));
}

#[test]
fn a_loop_returns_to_column_0_wherever_it_started() {
    let registry = registry(&case("sewing"));
    let run = play(&registry, named(&registry, "first").starting_at(3).then(Ending::Loop), 50.0);
    assert_eq!(run.iter().map(|chunk| chunk.entry.as_str()).collect::<Vec<_>>(), ["ramp", "long", "crater"]);
    assert_eq!(play(&registry, Program::levels([terrain(&[])]).then(Ending::Loop), 50.0), []);
}

#[test]
fn a_game_goes_from_levels_into_the_endless_run_and_back_without_a_gap() {
    let mut project = case("sewing");
    project.registry.insert("endless".into(), Entry::new("ramp".into()));
    let registry = registry(&project);
    let (mut track, mut kinds, mut end) = (Track::new(registry.clone(), 0), String::new(), DVec3::ZERO);
    let mut on_event = |event: Event<'_>| {
        if let Event::Spawned(chunk) = event {
            assert_eq!(
                chunk.world_from_entry().position,
                std::mem::replace(&mut end, chunk.world_from_exit(0).unwrap().position)
            );
            kinds += &chunk.column().map_or("e".to_owned(), |at| at.column.to_string());
        }
    };
    track.load(Program::levels([terrain(&[1; 7])]), &mut on_event);
    track.start(&mut on_event).unwrap();
    track.queue(named(&registry, "first").then(Ending::Endless));
    track.advance_to(200.0, &mut on_event).unwrap();
    track.switch_to(named(&registry, "second").starting_at(1));
    assert_eq!(track.end(), None);
    track.advance_to(900.0, &mut on_event).unwrap();
    assert_eq!((kinds.as_str(), track.end(), track.chunks().len()), ("01234560123ee123", Some(338.0), 0));
}

#[test]
fn a_million_columns_play_in_a_window_of_constant_size() {
    let registry = registry(&case("sewing"));
    let mut track = Track::new(registry, 0);
    track.load(Program::levels([terrain(&[2; 1_000_000])]).starting_at(900_000), |_| {});
    track.start(|_| {}).unwrap();
    track.advance_to(999_000.0, |_| {}).unwrap();
    assert_eq!(track.chunks().last().unwrap().column().unwrap().column, 999_909);
    assert!(track.pools().chunks().map(|(_, pool)| pool.peak).sum::<u32>() <= 15);
}

#[test]
fn a_code_that_cannot_be_played_is_an_error_that_names_its_cell() {
    for (codes, code) in [([1, 0], Code::BadNumber), ([1, 9], Code::UnknownReference)] {
        let mut project = case("sewing");
        project.levels.insert("bad".into(), terrain(&codes));
        let problem = &check(&project).problems[0];
        assert!(problem.code == code && problem.to_string().starts_with("levels.bad: terrain, column 1"), "{problem}");
        let mut walk = Walk::new(registry(&case("sewing")), 0).with_program(Program::levels([terrain(&codes)]));
        walk.next_chunk().unwrap();
        assert!(matches!(walk.next_chunk(), Err(TrackError::UnknownCode { at, .. }) if at.column == 1));
    }
}

#[test]
fn sockets_that_differ_and_overlaps_are_found_by_column() {
    let mut project = squares([1.0, 1.0, 1.0, 0.0]);
    project.registry.remove("right");
    project.chunk_mut(&"right".into()).unwrap().entry.socket = "odd".into();
    ["straight", "left", "right"].into_iter().for_each(|name| _ = project.palette.terrain.code_for(&name.into()));
    project.levels.insert("knot".into(), terrain(&[1, 3, 1, 2, 2, 2, 1]));
    let found = faults(&registry(&project), project.levels.get("knot").unwrap());
    assert!(
        matches!(found[..], [Fault::Sockets { column: 1, .. }, Fault::Overlap { column: 6, earlier: 2, .. }]),
        "{found:?}"
    );
    assert_eq!(codes(&project), [Code::SocketMismatch, Code::Overlap]);
}

/// Forks, turns, coins and obstacles, some of them `always` on an entry that is also used as a safe one.
fn source() -> Project {
    let mut project = town();
    project.chunk_mut(&"straight".into()).unwrap().spawn_points[0].always = true;
    project.chunk_mut(&"left".into()).unwrap().spawn_points =
        vec![SpawnPoint::new(Kind::Collectible, DVec3::new(1.0, 0.5, 3.3))];
    let mut safe = Entry::new("straight".into());
    (safe.safe, safe.max_collectibles) = (true, 0);
    project.registry.insert("rest".into(), safe);
    project
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn starting_at_a_column_gives_what_playing_up_to_it_does(level in levels(), skipped: prop::sample::Index) {
        let (registry, column) = (registry(&case("sewing")), skipped.index(level.columns()));
        let distance = distances(&registry, &level).nth(column).unwrap();
        let program = Program::levels([Arc::new(level)]);
        let whole = play(&registry, program.clone(), 1e9);
        let late = play(&registry, program.starting_at(column).with_head_start(distance), 1e9);
        prop_assert_eq!(late[0].world_from_entry.position, DVec3::ZERO);
        let essence = |run: &[Placed]| run.iter().map(|at| (at.entry.clone(), at.start, at.spawns.clone())).collect::<Vec<_>>();
        prop_assert_eq!(essence(&late), essence(&whole[column..]));
    }

    #[test]
    fn a_frozen_run_equals_its_source_also_once_saved_and_exported(seed: u64, from in 0.0..200.0) {
        let (mut project, source) = (source(), registry(&source()));
        let level = freeze(Walk::new(source.clone(), seed), from, from + 300.0, &mut project.palette).unwrap();
        project.levels.insert("lucky".into(), Arc::new(level.clone()));
        project.registry = Default::default();
        let frozen = registry(&parse(&file::to_ron(&registry(&project).export())));
        let mut replay = Walk::new(frozen.clone(), 99).with_program(named(&frozen, "lucky").with_head_start(level.head_start));
        let mut original = Walk::new(source.clone(), seed);
        while let Some(was) = original.next_before(from + 300.0).unwrap() {
            if was.end() > from {
                let is = replay.next_chunk().unwrap();
                prop_assert_eq!((frozen.chunk_id(is.chunk()), is.start(), is.exit()), (source.chunk_id(was.chunk()), was.start(), was.exit()));
                prop_assert_eq!(Placed::new(&frozen, is).spawns, Placed::new(&source, was).spawns);
                let turns = is.spawns().zip(was.spawns()).map(|(is, was)| is.chunk_from_prop.forward() - was.chunk_from_prop.forward());
                prop_assert!(turns.into_iter().all(|turn| turn.length() < 1e-7));
                prop_assert_eq!(is.hazards(is.exit().unwrap()).count(), was.hazards(was.exit().unwrap()).count());
            }
        }
        prop_assert_eq!(replay.next_chunk().err(), Some(TrackError::Ended));
    }
}

#[test]
fn a_game_lists_the_levels_playlists_and_bands_by_name() {
    let registry = registry(&parse(
        r#"(version: 1, chunks: {"a": (exits: [(at: (0, 0, 9))])}, palette: (terrain: {1: "a"}),
            levels: {"two": (terrain: [1, 1]), "one": (terrain: [1])}, playlists: {"all": (levels: ["one"])},
            bands: [(name: "Later", from: 50, difficulty: 1)])"#,
    ));
    let levels: Vec<_> = registry.levels().map(|(id, level)| (id.as_str(), level.columns())).collect();
    assert_eq!(levels, [("two", 2), ("one", 1)]);
    assert_eq!(registry.playlists().map(|id| id.as_str()).collect::<Vec<_>>(), ["all"]);
    assert_eq!([49.0, 50.0].map(|distance| registry.band_name_at(distance)), [None, Some("Later")]);
}

#[test]
fn a_level_starts_at_its_head_start_only_when_asked_to() {
    let registry = registry(&case("head-start"));
    let starts = |program| Vec::from_iter(play(&registry, program, 1e4).iter().map(|chunk| chunk.start));
    let leap = named(&registry, "leap");
    assert_eq!(starts(leap.clone()), [0.0, 30.0, 60.0]);
    assert_eq!(starts(leap.clone().at_head_start()), [2_000.0, 2_030.0, 2_060.0]);
    assert_eq!(starts(leap.clone().at_head_start().starting_at(2)), [2_060.0]);
    assert_eq!(starts(leap.starting_at(2).at_head_start()), [2_060.0]);
    assert_eq!(Program::default().at_head_start().start(&registry), 0.0);
}

#[test]
fn the_pit_can_be_jumped_at_the_head_start_which_a_save_and_a_reset_keep() {
    let registry = registry(&case("head-start"));
    let can_be_jumped = |track: &Track| {
        let (_, pit) = track.chunks().flat_map(|chunk| chunk.hazards(0)).next().unwrap();
        let motion = registry.motion();
        motion.move_length(Move::Jump, motion.speed_at(pit.from)) > pit.to - pit.from
    };
    let mut track = Track::new(registry.clone(), 0);
    track.load(named(&registry, "leap"), |_| {});
    track.start(|_| {}).unwrap();
    assert!(!can_be_jumped(&track));

    track.load(named(&registry, "leap").at_head_start(), |_| {});
    track.start(|_| {}).unwrap();
    assert!(can_be_jumped(&track));
    assert_eq!((track.distance(), track.pose_at(2_000.0).position), (2_000.0, DVec3::ZERO));

    track.advance_to(2_025.0, |_| {}).unwrap();
    let mut resumed = Track::resume(registry.clone(), &track.save(), |_| {}).unwrap();
    assert_eq!((resumed.distance(), resumed.end()), (2_025.0, Some(2_090.0)));
    resumed.reset(|_| {});
    assert_eq!(resumed.distance(), 2_000.0);
}
