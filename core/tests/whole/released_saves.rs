//! The runs that the first release saved, in `tests/formats/v1/saves`, go on as if they had never stopped.

use std::sync::Arc;

use chunkwright_core::project::Ending;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, Program, Track};

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../tests/formats/v1/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A project with forks, levels and the guarantee. The longer its slide, the more the prover has to remember.
pub fn crossroads(slide_length: &str) -> Arc<Registry> {
    let text = fixture("crossroads.ron").replace("slide_length: (7, 14)", &format!("slide_length: {slide_length}"));
    Registry::from_bytes(text.as_bytes()).unwrap()
}

/// What the game is told, and where the track then stands, in the next two kilometres.
pub fn future(mut track: Track) -> Vec<String> {
    let tell = |event: Event<'_>| match event {
        Event::Spawned(chunk) => {
            let (spawns, pose) = (chunk.spawns().collect::<Vec<_>>(), chunk.scene_from_chunk());
            format!("{chunk:?} {:?} {:?} {} {pose:?} {spawns:?}", chunk.entry(), chunk.column(), chunk.slot())
        }
        other => format!("{other:?}"),
    };
    let mut told: Vec<String> = track.chunks().map(Event::Spawned).map(tell).collect();
    track.advance_to(track.distance() + 2_000.0, |event| told.push(tell(event))).unwrap();
    let pools = (track.pools().chunks().collect::<Vec<_>>(), track.pools().props().collect::<Vec<_>>());
    told.push(format!("{} {} {pools:?}", track.distance(), track.origin()));
    told
}

fn play(track: &mut Track, distance: f64) {
    track.start(|_| {}).unwrap();
    track.advance_to(distance, |_| {}).unwrap();
}

#[track_caller]
fn assert_resumes(name: &str, unbroken: Track) {
    let resumed = Track::resume(unbroken.registry().clone(), fixture(name).as_bytes(), |_| {}).unwrap();
    assert_eq!(future(resumed), future(unbroken), "{name}");
}

#[test]
fn with_the_guarantee_on() {
    for (name, slide_length) in [("guarantee", "(7, 14)"), ("long-slide", "(14, 14)"), ("longest-slide", "(45, 45)")] {
        let mut track = Track::new(crossroads(slide_length), 7);
        play(&mut track, 760.0);
        assert_resumes(&format!("{name}.save"), track);
    }
}

#[test]
fn in_the_middle_of_a_fork_in_a_second_run() {
    let mut track = Track::new(crossroads("(7, 14)"), 3);
    play(&mut track, 300.0);
    track.reseed(11, |_| {});
    track.set_choices(&[1, 0, 0, 1, 1, 0]);
    track.set_difficulty_override(Some(7.5));
    play(&mut track, 400.0);
    while track.next_fork().is_none_or(|(fork, _)| fork.start() + 2.0 > track.distance()) {
        track.advance_to(track.distance() + 1.0, |_| {}).unwrap();
    }
    track.choose(1 - track.next_fork().unwrap().1).unwrap();
    assert_resumes("fork.save", track);
}

#[test]
fn inside_a_level() {
    for (name, is_queueing) in [("level.save", false), ("level-queued.save", true)] {
        let mut track = Track::new(crossroads("(7, 14)"), 5);
        let named = |track: &Track, name| Program::named(track.registry(), name).unwrap();
        track.load(named(&track, "all"), |_| {});
        play(&mut track, 30.0);
        if is_queueing {
            track.queue(named(&track, "first").starting_at(2).then(Ending::Loop));
        }
        assert!(track.chunks().all(|chunk| chunk.column().is_some()));
        assert_resumes(name, track);
    }
}
