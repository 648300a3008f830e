//! What a game does to a run under way, and the repro codes and saves that remember it.

use std::sync::Arc;

use chunkwright_core::analysis::{ReproCode, ReproError};
use chunkwright_core::project::{DifficultyRange, Kind, Level, Prop};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, Program, Refusal, Track, Walk};
use proptest::prelude::*;

use crate::support::*;

fn advance(track: &mut Track, metres: f64) {
    track.advance_to(track.distance() + metres, |_| {}).unwrap();
}

fn window(track: &Track) -> Vec<Placed> {
    track.chunks().map(|chunk| Placed::new(track.registry(), chunk)).collect()
}

/// The preset, with a level of its first entry's chunk.
fn with_level(name: &str) -> Arc<Registry> {
    let mut project = (**preset(name).project()).clone();
    let chunk = project.registry.values().next().unwrap().chunk.clone();
    let text = format!(
        r#"(version: 1, palette: (terrain: {{1: "{chunk}"}}), levels: {{"own": (terrain: [1, 1, 1], head_start: 250.5)}})"#
    );
    (project.palette, project.levels) = (parse(&text).palette, parse(&text).levels);
    registry(&project)
}

#[test]
fn a_requested_entry_comes_next_and_once_though_it_has_no_weight() {
    let mut track = started(&registry(&case("engines")), 1);
    assert_eq!(track.request("boss"), Err(Refusal::NoSuchEntry("boss".into())));
    let next = track.chunks().last().unwrap().index() + 1;
    track.request("walled").unwrap();
    let mut track = Track::resume(track.registry().clone(), &track.save(), |_| {}).unwrap();
    let mut walls = Vec::new();
    let hear = |event: Event<'_>| match event {
        Event::Spawned(chunk) if chunk.hazards(0).count() > 0 => walls.push(chunk.index()),
        _ => {}
    };
    track.advance_to(2_000.0, hear).unwrap();
    assert_eq!((walls, track.requests()), (vec![next], 0));
    assert_eq!((0..99).find(|_| track.request("road").is_err()), Some(64));
}

#[test]
fn a_level_that_joins_waits_for_its_socket_and_leaves_no_seed_tilted() {
    let registry = with_level("coaster");
    let tilted = |change: fn(&mut Track, Program)| {
        let is_tilted = |&seed: &u64| {
            let (mut track, mut lowest) = (started(&registry, seed), Vec::new());
            advance(&mut track, 700.0);
            change(&mut track, Program::named(&registry, "own").unwrap());
            let hear = |event: Event<'_>| match event {
                Event::Spawned(chunk) if chunk.level().is_some() => lowest.push(chunk.world_from_entry().up().y),
                _ => {}
            };
            track.advance_to(3_000.0, hear).unwrap();
            assert_eq!(lowest.len(), 3);
            lowest[0] < 0.999
        };
        (0..200).filter(is_tilted).count()
    };
    assert!(tilted(Track::switch_to) > 20);
    assert_eq!(tilted(Track::join), 0);
}

#[test]
fn an_override_between_two_ranges_takes_the_nearer() {
    let mut project = case("engines");
    project.registry.get_mut("road").unwrap().difficulty = DifficultyRange(0.0, 5.0);
    let walled = project.registry.get_mut("walled").unwrap();
    (walled.difficulty, walled.weight) = (DifficultyRange(8.0, 9.0), 1.0);
    for (wanted, entry, used) in [(6.0, "road", 5.0), (7.0, "walled", 8.0), (10.0, "walled", 9.0)] {
        let run = take(Walk::new(registry(&project), 1).with_difficulty_override(Some(wanted)), 20);
        assert!(run[1..].iter().all(|placed| (placed.entry.as_str(), placed.difficulty) == (entry, used)), "{wanted}");
    }
}

#[test]
fn a_turn_is_refused_without_a_fork_or_an_exit_and_once_it_would_throw_the_player() {
    assert_eq!(started(&registry(&case("engines")), 1).turn(0), Err(Refusal::NoFork));
    let mut track = started(&preset("temple"), 1);
    while track.next_fork().is_none() {
        advance(&mut track, 5.0);
    }
    let (end, exits) = track.next_fork().map(|(fork, _)| (fork.end(), fork.exits())).unwrap();
    assert_eq!(track.turn(7), Err(Refusal::NoSuchExit(exits)));
    let mut results = Vec::new();
    while track.distance() < end - 0.5 {
        let before = track.scene_pose_at(track.distance()).position;
        results.push(track.turn((track.next_fork().unwrap().1 + 1) % exits));
        assert!(track.scene_pose_at(track.distance()).position.distance(before) <= 0.5);
        advance(&mut track, 0.25);
    }
    assert_eq!((&results[0], results.last().unwrap()), (&Ok(()), &Err(Refusal::TooLate)));
}

#[test]
fn what_was_taken_or_cleared_stays_away_after_a_resume() {
    let mut track = started(&preset("runner"), 4);
    advance(&mut track, 900.0);
    let (chunk, coin) = track.chunks().find_map(|chunk| Some((chunk.handle(), chunk.pickups(0).next()?.0))).unwrap();
    assert!(track.take(chunk, coin, |_| {}) && !track.take(chunk, coin, |_| {}) && !track.take(chunk, 9_999, |_| {}));
    let mut cleared = 0;
    track.clear_ahead(30.0, |event| cleared += usize::from(matches!(event, Event::Taken { .. })));
    let mut track = Track::resume(track.registry().clone(), &track.save(), |_| {}).unwrap();
    assert!(cleared > 0 && track.chunk(chunk).unwrap().pickups(0).all(|(position, _)| position != coin));
    let motion = track.registry().motion().clone();
    let until = motion.distance_at(motion.time_at(900.0) + 30.0);
    let mut first = f64::INFINITY;
    while track.distance() < until {
        let hazards = track.chunks().flat_map(|chunk| chunk.hazards(0)).map(|(_, hazard)| hazard.from);
        first = hazards.filter(|&from| from > 900.0).fold(first, f64::min);
        advance(&mut track, 20.0);
    }
    assert!((until..until + 150.0).contains(&first), "{first} {until}");
}

#[test]
fn a_save_goes_on_after_a_patch_on_the_same_track_or_else_at_the_same_distance() {
    let mut project = (**preset("temple").project()).clone();
    let mut track = started(&registry(&project), 9);
    track.set_choices(&[1, 1, 0, 0, 1]);
    advance(&mut track, 600.0);
    track.set_difficulty_override(Some(2.0));
    advance(&mut track, 2_000.0);
    let saved = String::from_utf8(track.save()).unwrap();
    let mut unused = Prop::new(Kind::Enemy);
    unused.named_only = true;
    project.props.insert("unused".into(), unused.into());
    assert!(Track::resume(registry(&project), saved.as_bytes(), |_| {}).is_err());
    assert_eq!(window(&Track::resume_patched(registry(&project), &saved, |_| {}).unwrap()), window(&track));

    let mut far = started(&registry(&case("engines")), 1);
    advance(&mut far, 150_000.0);
    for (old, distance) in [(saved, 2_600.0), (String::from_utf8(far.save()).unwrap(), 150_000.0)] {
        let other = Track::resume_patched(preset("runner"), &old, |_| {}).unwrap();
        assert!(other.distance() == distance && other.chunks().any(|it| (it.start()..it.end()).contains(&distance)));
    }
}

#[test]
fn the_code_of_a_plain_run_is_as_released_and_that_of_a_level_notices_its_edits() {
    let registry = with_level("runner");
    let mut track = started(&registry, 5);
    advance(&mut track, 321.0);
    assert_eq!(ReproCode::of(&track), Ok(ReproCode::new(&registry, 5, 321.0, &[])));
    track.load(Program::named(&registry, "own").unwrap(), |_| {});
    let (code, mut edited) = (ReproCode::of(&track).unwrap(), (**registry.project()).clone());
    edited.level_mut(&"own".into()).unwrap().head_start = 1.0;
    assert!(code.matches(&registry) && !code.matches(&crate::support::registry(&edited)));
    track.switch_to(Program::levels([Arc::new(Level::default())]));
    assert_eq!(ReproCode::of(&track), Err(ReproError::Untold));
}

#[test]
fn a_stored_steered_run_and_its_code_still_open() {
    let stored = |name: &str| {
        std::fs::read(format!("{}/../tests/formats/v2/steered/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let registry = Registry::from_bytes(&stored("export.json")).unwrap();
    let track = Track::resume(registry.clone(), &stored("run.save"), |_| {}).unwrap();
    let code: ReproCode = String::from_utf8(stored("code.txt")).unwrap().parse().unwrap();
    assert!(code.matches(&registry) && ReproCode::of(&track).unwrap() == code);
    assert!(track.requests() == 1 && track.chunks().next().unwrap().spawn(0).unwrap().is_taken);
    let run = take(Walk::new(registry.clone(), code.seed).with_script(&code.script(&registry).unwrap()), 7);
    let walls: Vec<_> =
        run.iter().filter(|placed| placed.entry == "walled").map(|placed| (placed.start, placed.difficulty)).collect();
    assert_eq!(walls, [(360.0, 2.5), (400.0, 2.5)]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_repro_code_leads_to_the_very_spot_whatever_the_game_did(
        seed: u64,
        starts_in_level: bool,
        calls in prop::collection::vec((0..8_u8, 0..100_usize, 0..150_u8), 0..25),
    ) {
        static TEMPLE: std::sync::LazyLock<Arc<Registry>> = std::sync::LazyLock::new(|| with_level("temple"));
        let level = || Program::named(&TEMPLE, "own").unwrap().then(chunkwright_core::project::Ending::Endless);
        let mut track = Track::new(TEMPLE.clone(), seed);
        if starts_in_level {
            track.load(level().at_head_start(), |_| {});
        }
        track.start(|_| {}).unwrap();
        for (call, number, metres) in calls {
            match call {
                0 => track.set_difficulty_override((number % 5 > 0).then_some(number as f64 / 9.7)),
                1 => track.request(TEMPLE.entry_id(TEMPLE.entries().cycle().nth(number).unwrap()).as_str()).unwrap(),
                2 => track.join(level()),
                3 => track.queue(level().starting_at(1)),
                4 => track = Track::resume(TEMPLE.clone(), &track.save(), |_| {}).unwrap(),
                _ => _ = track.turn(number % 2),
            }
            prop_assume!(track.advance_to(track.distance() + f64::from(metres), |_| {}).is_ok());
        }
        let code: ReproCode = ReproCode::of(&track).unwrap().to_string().parse().unwrap();
        let mut opened = Track::new(TEMPLE.clone(), code.seed);
        opened.set_choices(&code.choices);
        opened.follow(&code.script(&TEMPLE).unwrap());
        opened.start(|_| {}).unwrap();
        opened.advance_to(track.distance(), |_| {}).unwrap();
        prop_assert!(code.matches(&TEMPLE));
        // A level that was queued at the very end may have been placed a moment sooner.
        prop_assert!(window(&opened).starts_with(&window(&track)));
    }
}
