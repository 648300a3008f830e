use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::project::RegionShape;

/// A world whose blocks say which version of it they came from.
struct Version(u32);

impl Source for Version {
    type Block = u32;

    fn build(&self, coord: Coord) -> u32 {
        assert_ne!(coord, Coord::new(666, 666), "a cursed block");
        self.0
    }
}

fn square(x: i32, z: i32, radius: u32) -> Region {
    Region::new(Coord::new(x, z), radius, RegionShape::Square)
}

/// A stream whose jobs run only when the test says so.
fn held_back() -> (Stream<Version>, impl Fn() -> Vec<Job>) {
    let jobs = Arc::new(Mutex::new(Vec::new()));
    let queue = Arc::clone(&jobs);
    let workers = Workers::pool(move |job| queue.lock().unwrap().push(job));
    (Stream::new(Arc::new(Version(1)), workers), move || std::mem::take(&mut *jobs.lock().unwrap()))
}

fn loaded_by(stream: &mut Stream<Version>, region: Region, budget: usize) -> Vec<Coord> {
    let mut loaded = Vec::new();
    stream.update(region, budget, |event| {
        if let Event::Loaded(coord, _) = event {
            loaded.push(coord);
        }
    });
    loaded
}

#[test]
fn a_radius_of_three_holds_49_blocks_as_a_square_and_29_as_a_circle() {
    assert_eq!(square(5, -5, 3).coords().len(), 49);
    assert_eq!(Region::new(Coord::new(5, -5), 3, RegionShape::Circle).coords().len(), 29);
    assert_eq!([RegionShape::Square, RegionShape::Circle].map(|shape| shape.blocks_within(3)), [49, 29]);
    assert_eq!(square(i32::MAX, i32::MIN, 1).coords().len(), 4);
}

#[test]
fn blocks_arrive_nearest_first_within_the_budget() {
    let mut stream = Stream::new(Arc::new(Version(1)), Workers::inline());
    let frames: Vec<_> = (0..10).map(|_| loaded_by(&mut stream, square(0, 0, 3), 5)).collect();
    assert_eq!(frames.iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 5, 5, 5, 5, 5, 5, 5, 4]);
    assert!(frames.concat().is_sorted_by_key(|coord| coord.x * coord.x + coord.z * coord.z));
    assert!(stream.is_settled());
}

#[test]
fn a_result_for_a_place_that_was_left_is_dropped() {
    let (mut stream, jobs) = held_back();
    loaded_by(&mut stream, square(0, 0, 0), 4);
    jobs().into_iter().for_each(|job| job());
    assert_eq!(loaded_by(&mut stream, square(9, 9, 0), 4), []);
    jobs().into_iter().for_each(|job| job());
    assert_eq!(loaded_by(&mut stream, square(9, 9, 0), 4), [Coord::new(9, 9)]);
}

#[test]
fn a_late_result_for_old_parameters_never_replaces_a_newer_one() {
    let (mut stream, jobs) = held_back();
    loaded_by(&mut stream, square(0, 0, 0), 4);
    let old = jobs();
    stream.set_source(Arc::new(Version(2)), |_| true);
    loaded_by(&mut stream, square(0, 0, 0), 4);
    jobs().into_iter().chain(old).for_each(|job| job());
    loaded_by(&mut stream, square(0, 0, 0), 4);
    assert_eq!(stream.get(Coord::new(0, 0)), Some(&2));
}

#[test]
fn only_blocks_that_differ_are_rebuilt_and_they_stay_meanwhile() {
    let mut stream = Stream::new(Arc::new(Version(1)), Workers::inline());
    loaded_by(&mut stream, square(0, 0, 1), 9);
    stream.set_source(Arc::new(Version(2)), |coord| coord == Coord::new(1, 0));
    loaded_by(&mut stream, square(0, 0, 1), 0);
    assert_eq!((stream.blocks().len(), stream.is_settled()), (9, false));
    assert_eq!(loaded_by(&mut stream, square(0, 0, 1), 9), [Coord::new(1, 0)]);
}

#[test]
fn a_job_that_a_pool_drops_is_issued_again() {
    let (mut stream, jobs) = held_back();
    loaded_by(&mut stream, square(0, 0, 0), 1);
    drop(jobs());
    loaded_by(&mut stream, square(0, 0, 0), 1);
    jobs().into_iter().for_each(|job| job());
    assert_eq!(loaded_by(&mut stream, square(0, 0, 0), 1), [Coord::new(0, 0)]);
}

#[test]
fn clearing_leaves_nothing_behind() {
    let (mut stream, jobs) = held_back();
    loaded_by(&mut stream, square(0, 0, 1), 4);
    jobs().into_iter().for_each(|job| job());
    loaded_by(&mut stream, square(0, 0, 1), 4);
    let mut unloaded = 0;
    stream.clear(|_| unloaded += 1);
    jobs().into_iter().for_each(|job| job());
    assert_eq!((unloaded, stream.blocks().len(), stream.pending().count()), (4, 0, 0));
    assert_eq!(Arc::strong_count(stream.source()), 1);
}

#[test]
#[should_panic = "a cursed block"]
fn a_panic_on_a_worker_reaches_the_caller() {
    let mut stream = Stream::new(Arc::new(Version(1)), Workers::threads(1));
    while !stream.is_settled() {
        loaded_by(&mut stream, square(666, 666, 0), 1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..Default::default() })]

    #[test]
    fn any_road_ends_with_the_region_whole_and_new(
        road in prop::collection::vec((-4..4, -4..4, any::<bool>()), 1..12),
        threads in 0_usize..3,
    ) {
        let mut stream = Stream::new(Arc::new(Version(0)), Workers::threads(threads));
        let mut in_game = BTreeSet::new();
        let mut follow = |event: Event<'_, u32>| match event {
            Event::Loaded(coord, _) => assert!(in_game.insert(coord)),
            Event::Unloaded(coord, _) => assert!(in_game.remove(&coord)),
        };
        for &(x, z, changes) in &road {
            if changes {
                stream.set_source(Arc::new(Version(stream.source().0 + 1)), |_| true);
            }
            stream.update(square(x, z, 2), 7, &mut follow);
        }
        let end = stream.region().unwrap();
        while !stream.is_settled() {
            stream.update(end, 25, &mut follow);
            std::thread::yield_now();
        }
        prop_assert_eq!(in_game, end.coords().into_iter().collect::<BTreeSet<_>>());
        prop_assert!(stream.blocks().all(|(_, &version)| version == stream.source().0));
    }
}
