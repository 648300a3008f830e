//! The window, its events and its pools.

use std::collections::HashSet;

use chunkwright_core::glam::DVec3;
use chunkwright_core::project::{Ending, Guarantee, Project, Value};
use chunkwright_core::track::{Event, Program, ResumeError, Track, TrackError, Walk};
use proptest::prelude::*;

use crate::allocator::ALLOCATIONS;
use crate::support::*;

fn started(project: &Project, seed: u64) -> Track {
    let mut track = Track::new(registry(project), seed);
    track.start(|_| {}).unwrap();
    track
}

fn indices(track: &Track) -> Vec<u64> {
    track.chunks().map(|chunk| chunk.index()).collect()
}

#[test]
fn a_chunk_exactly_at_the_despawn_distance_stays() {
    let mut track = started(&case("window"), 0);
    for (distance, expected) in [(0.0, 0..=4), (50.0, 0..=7), (50.5, 1..=7), (1000.0, 48..=54)] {
        track.advance_to(distance, |_| {}).unwrap();
        assert_eq!(indices(&track), expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_run_starts_with_its_initial_chunks() {
    let mut project = case("window");
    project.run.initial_chunks = 9;
    assert_eq!(started(&project, 0).chunks().len(), 9);
}

#[test]
fn stopping_keeps_the_world_and_resetting_gives_the_run_again_with_new_handles() {
    let mut track = started(&town(), 4);
    let listing = |track: &Track| track.chunks().map(|chunk| Placed::new(track.registry(), chunk)).collect::<Vec<_>>();
    let (first, handles) = (listing(&track), track.chunks().map(|chunk| chunk.handle()).collect::<HashSet<_>>());
    track.stop();
    track.advance_to(500.0, |event| panic!("{event:?} while stopped")).unwrap();
    assert_eq!(listing(&track), first);
    track.start(|_| {}).unwrap();
    track.advance_to(500.0, |_| {}).unwrap();
    track.reset(|_| {});
    assert_eq!((track.chunks().len(), track.origin()), (0, DVec3::ZERO));
    let counts =
        track.pools().chunks().map(|(_, counts)| counts).chain(track.pools().props().map(|(_, counts)| counts));
    assert!(counts.into_iter().all(|counts| counts.active == 0 && counts.idle == counts.peak && counts.peak > 0));
    track.start(|_| {}).unwrap();
    assert_eq!(listing(&track), first);
    assert!(track.chunks().all(|chunk| !handles.contains(&chunk.handle())));
}

#[test]
fn no_two_live_things_share_a_slot() {
    let (mut track, mut taken) = (Track::new(registry(&town()), 1), HashSet::new());
    let mut on_event = |event: Event<'_>| {
        let (Event::Spawned(chunk) | Event::Despawned(chunk)) = event else { return };
        let props = chunk.spawns().map(|spawn| ("prop", spawn.prop.get(), spawn.slot));
        for slot in props.chain([("chunk", chunk.chunk().get(), chunk.slot())]) {
            assert!(if matches!(event, Event::Spawned(_)) { taken.insert(slot) } else { taken.remove(&slot) });
        }
    };
    track.start(&mut on_event).unwrap();
    track.advance_to(2_000.0, &mut on_event).unwrap();
    let pools = track.pools();
    let active: u32 =
        pools.chunks().map(|(_, pool)| pool.active).chain(pools.props().map(|(_, pool)| pool.active)).sum();
    assert_eq!(active as usize, taken.len());
}

#[test]
fn a_run_allocates_only_when_a_pool_reaches_a_new_peak() {
    let mut guarded = town();
    guarded.run.guarantee = Guarantee::Fair;
    for project in [case("counts"), town(), guarded] {
        let mut track = started(&project, 11);
        let peaks = |track: &Track| -> u32 {
            track
                .pools()
                .chunks()
                .map(|(_, pool)| pool.peak)
                .chain(track.pools().props().map(|(_, pool)| pool.peak))
                .sum()
        };
        let mut steps_with_peaks = 0;
        for step in 1..3_000 {
            let (before, peaks_before) = (ALLOCATIONS.get(), peaks(&track));
            track.advance_to(f64::from(step) * 3.0, |_| {}).unwrap();
            let is_peak = peaks(&track) > peaks_before;
            assert!(is_peak || ALLOCATIONS.get() == before, "step {step} allocated");
            steps_with_peaks += u32::from(is_peak);
        }
        assert!(steps_with_peaks < 100, "{steps_with_peaks} new peaks");
    }
}

#[test]
fn a_thousand_kilometres_neither_drift_nor_part() {
    let (mut walk, mut end) = (Walk::new(registry(&case("long-run")), 0), DVec3::ZERO);
    while let Some(chunk) = walk.next_before(1e6).unwrap() {
        let expected = chunk.index() as f64 * 20.1;
        assert_eq!(chunk.world_from_entry().position, end);
        assert!((chunk.start() - expected).abs() < 1e-6 && (end.z - expected).abs() < 1e-4);
        end = chunk.world_from_exit(0).unwrap().position;
    }
    assert!(end.z >= 1e6);
}

#[test]
fn the_origin_follows_the_player_on_all_three_axes() {
    let mut project = case("window");
    project.chunk_mut(&"road".into()).unwrap().exits[0].at = DVec3::new(3.0, 2.0, 20.0);
    let (mut track, mut shifted) = (started(&project, 0), DVec3::ZERO);
    let on_event = |event: Event<'_>| match event {
        Event::OriginShifted { by, .. } => shifted += by,
        Event::Spawned(chunk) => assert!(chunk.scene_from_chunk().position.length() < 1_200.0),
        _ => {}
    };
    track.advance_to(1e7, on_event).unwrap();
    assert!(shifted.abs_diff_eq(track.origin(), 1e-6) && shifted.min_element() > 9e5);
    assert!(track.pose_at(1e7).position.distance(track.origin()) < 1_100.0);
}

#[test]
fn a_distance_that_is_no_number_or_too_far_is_an_error() {
    for distance in [f64::NAN, f64::INFINITY, 2e9] {
        assert_eq!(started(&case("window"), 0).advance_to(distance, |_| {}), Err(TrackError::TooFar));
    }
}

#[test]
fn a_save_that_is_damaged_newer_or_of_another_registry_is_refused() {
    let saved = String::from_utf8(started(&town(), 0).save()).unwrap();
    let resume = |project: &Project, saved: &str| Track::resume(registry(project), saved.as_bytes(), |_| {}).err();
    let (mut repainted, mut retuned) = (town(), town());
    repainted.chunk_mut(&"left".into()).unwrap().parts[0].lit = false;
    repainted.chunk_mut(&"left".into()).unwrap().properties = [("score", Value::Integer(1))].into_iter().collect();
    retuned.registry.get_mut("left").unwrap().weight = 9.0;
    assert_eq!(resume(&repainted, &saved.replace('\n', "\r\n")), None);
    assert_eq!(resume(&retuned, &saved), Some(ResumeError::OtherRegistry));
    assert_eq!(resume(&town(), &saved.replacen(" 2 ", " 3 ", 1)), Some(ResumeError::NewerVersion));
    for damaged in ["", &saved[..saved.len() / 2], &saved.replacen("\"slot\":0", "\"slot\":9", 1)] {
        assert_eq!(resume(&town(), damaged), Some(ResumeError::Damaged));
    }
}

fn events(project: &Project, seed: u64, steps: &[f64]) -> Vec<String> {
    let (registry, mut log) = (registry(project), Vec::new());
    let mut track = Track::new(registry.clone(), seed);
    let mut on_event = |event: Event<'_>| {
        log.push(match event {
            Event::Spawned(chunk) => format!("{:?} {:?}", Placed::new(&registry, chunk), chunk.scene_from_chunk()),
            other => format!("{other:?}"),
        });
    };
    track.start(&mut on_event).unwrap();
    for step in steps.iter().cycle() {
        track.advance_to((track.distance() + step).min(600.0), &mut on_event).unwrap();
        if track.distance() == 600.0 {
            break;
        }
    }
    log
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_run_is_the_same_at_any_step_size(seed: u64, steps in prop::collection::vec(0.05..90.0, 1..6)) {
        prop_assert_eq!(events(&town(), seed, &steps), events(&town(), seed, &[600.0]));
    }

    #[test]
    fn a_resumed_run_goes_on_exactly_as_the_saved_one(seed: u64, distance in 0.0..900.0, plays_levels: bool) {
        let mut track = Track::new(registry(&case(if plays_levels { "sewing" } else { "town" })), seed);
        let registry = track.registry().clone();
        if let Some(program) = Program::named(&registry, "second") {
            track.load(program.then(Ending::Loop), |_| {});
        }
        track.start(|_| {}).and_then(|()| track.advance_to(distance, |_| {})).unwrap();
        let mut spawned = 0;
        let resumed = Track::resume(registry.clone(), &track.save(), |_| spawned += 1).unwrap();
        prop_assert_eq!(spawned, track.chunks().len());
        let [kept, resumed] = [track, resumed].map(|mut track| {
            let mut log = Vec::new();
            track.advance_to(distance + 600.0, |event| log.push(match event {
                Event::Spawned(chunk) => format!("{chunk:?} {:?} {:?}", chunk.scene_from_chunk(), chunk.spawns().collect::<Vec<_>>()),
                other => format!("{other:?}"),
            })).unwrap();
            log
        });
        prop_assert_eq!(kept, resumed);
    }

    #[test]
    fn a_walk_lists_what_a_track_passes_and_a_clone_goes_on_alike(seed: u64) {
        let mut track = started(&town(), seed);
        let (registry, mut passed) = (track.registry().clone(), Vec::new());
        for leg in 1..=6 {
            track = track.clone();
            let before = track.clone();
            track.advance_to(f64::from(leg) * 100.0, |event| match event {
                Event::Despawned(chunk) if chunk.index() == passed.len() as u64 => passed.push(Placed::new(&registry, chunk)),
                _ => {}
            }).unwrap();
            prop_assert_eq!(before.pose_at(track.distance() - 20.0), track.pose_at(track.distance() - 20.0));
        }
        prop_assert_eq!(take(Walk::new(registry.clone(), seed), passed.len()), passed);
    }
}
