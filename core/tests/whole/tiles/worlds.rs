//! Endless worlds.

use std::collections::HashSet;
use std::sync::Arc;

use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{RegionShape, Side};
use chunkwright_core::stream::{Coord, Region, Stream, Workers};
use chunkwright_core::tiles::{Failure, Grid, Rules, World};

use super::{hash, is_valid, terraces, tile_set};

#[test]
fn blocks_match_at_their_borders_and_differ_inside_also_far_away() {
    let rules = terraces();
    for (side, x, z) in [(16, -1, -1), (4, 0, 7), (11, i32::MAX - 2, i32::MIN)] {
        let world = World::new(&rules, 3, side).unwrap();
        let mut distinct = HashSet::new();
        for (x, z) in [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)] {
            let [block, east, south] = [(x, z), (x + 1, z), (x, z + 1)].map(|(x, z)| world.block(Coord::new(x, z)));
            assert!(is_valid(&rules, &block, false));
            let at = |grid: &Grid, x: u32, y: u32| grid.get(UVec2::new(x, y)).unwrap();
            for along in 0..side {
                assert!(rules.fits(at(&block, side - 1, along), Side::East, at(&east, 0, along)));
                assert!(rules.fits(at(&block, along, side - 1), Side::South, at(&south, along, 0)));
            }
            distinct.insert(block);
        }
        assert_eq!(distinct.len(), 4);
    }
}

#[test]
fn a_place_is_the_same_by_any_road_and_on_any_thread() {
    let visit = |road: &[(i32, i32)], workers: Workers| {
        let mut stream = Stream::new(Arc::new(World::new(&terraces(), 9, 8).unwrap()), workers);
        for &(x, z) in road {
            let region = Region::new(Coord::new(x, z), 1, RegionShape::Square);
            while stream.region() != Some(region) || !stream.is_settled() {
                stream.update(region, 3, |_| {});
            }
        }
        stream.blocks().map(|(coord, block)| (coord, block.clone())).collect::<Vec<_>>()
    };
    let direct = visit(&[(0, 0)], Workers::inline());
    assert_eq!(direct.len(), 9);
    assert_eq!(visit(&[(0, 0), (90, -4), (2, 1), (1, 0), (0, 0)], Workers::threads(2)), direct);
}

#[test]
fn a_set_that_forms_no_pattern_is_refused_with_the_reason() {
    let set = tile_set(r#"tiles: {"lone": (chunk: "c", sockets: (north: "a", east: "b", south: "a", west: "a"))}"#);
    let error = World::new(&Rules::new(&set).unwrap(), 0, 16).unwrap_err();
    assert!(error.failure == Failure::NoPattern && error.message.contains("side of “lone 0”"), "{error}");
}

#[test]
fn a_seed_keeps_its_world_for_ever() {
    let world = World::new(&terraces(), 1, 16).unwrap();
    assert_eq!(
        [(0, 0), (-70_000, 12)].map(|(x, z)| hash(&world.block(Coord::new(x, z)))),
        [636018917836681539, 7342813304945763625]
    );
}
