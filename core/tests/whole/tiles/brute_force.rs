//! Small random sets and grids, against trying every filling.

use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{Pin, Reroll, Side, Sides, Tile, TileGrid, TileRef, TileSet};
use chunkwright_core::tiles::{Failure, Rules, solve};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{beside, is_connected, is_valid, variants_of};

fn name(tile: usize) -> TileRef {
    format!("t{tile}").into()
}

/// Tiles as (sockets, walkable sides), followed by `padding` that fit nothing and widen the bit sets.
fn rules(tiles: &[([u8; 4], u8)], padding: usize) -> Rules {
    let mut set = TileSet::default();
    for number in (0..padding).map(|number| number + tiles.len()).chain(0..tiles.len()) {
        let mut tile = Tile::new("chunk".into());
        if let Some((sockets, open)) = tiles.get(number) {
            tile.sockets = Sides::from_fn(|side| Some(sockets[side as usize].to_string().into()));
            tile.walkable = Side::ALL.into_iter().filter(|&side| open >> side as u8 & 1 == 1).collect();
        }
        set.tiles.insert(name(number).tile, tile);
    }
    Rules::new(&set).unwrap()
}

/// Whether the last of `cells` keeps the pins, the border, and the rules towards those before it.
fn last_holds(rules: &Rules, grid: &TileGrid, cells: &[usize]) -> bool {
    let (index, variant) = (cells.len() as u32 - 1, cells[cells.len() - 1]);
    let cell = UVec2::new(index % grid.size.x, index / grid.size.x);
    let fits = |side: Side| match (beside(grid.size, grid.wrap, cell, side), &grid.border[side]) {
        (Some(next), _) => {
            cells.get((next.y * grid.size.x + next.x) as usize).is_none_or(|&other| rules.fits(variant, side, other))
        }
        (None, Some(border)) => rules.fits(variant, side, rules.named(border)[0]),
        (None, None) => true,
    };
    let pin = grid.pins.iter().rfind(|pin| pin.at == cell);
    Side::ALL.into_iter().all(fits)
        && pin.is_none_or(|pin| pin.tiles.iter().any(|tile| rules.named(tile).contains(&variant)))
}

fn can_be_finished(rules: &Rules, grid: &TileGrid, cells: &mut Vec<usize>) -> bool {
    if cells.len() as u32 == grid.size.element_product() {
        return !grid.connected || is_connected(rules, grid.size, grid.wrap, cells);
    }
    (0..rules.variants().len()).any(|variant| {
        cells.push(variant);
        let can = last_holds(rules, grid, cells) && can_be_finished(rules, grid, cells);
        cells.pop();
        can
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_small_grid_is_solved_exactly_when_it_can_be(
        tiles in vec((prop::array::uniform4(0..2_u8), prop_oneof![Just(0), Just(15), 0..16_u8]), 3..7),
        padding in prop_oneof![4 => Just(0_usize), 1 => Just(62)],
        size in (1..4_u32, 1..5_u32),
        (wrap, connected, seed) in (prop::bool::weighted(0.3), prop::bool::weighted(0.3), any::<u64>()),
        border in prop::array::uniform4(prop::option::weighted(0.15, 0..3_usize)),
        pins in vec((0..3_u32, 0..4_u32, vec(0..3_usize, 1..3)), 0..3),
    ) {
        let rules = rules(&tiles, padding);
        let mut grid = TileGrid::new(size.into(), seed);
        (grid.wrap, grid.connected, grid.border) = (wrap, connected, Sides::from_fn(|side| border[side as usize].map(name)));
        grid.pins = pins.into_iter().map(|(x, y, tiles)| Pin::new(UVec2::new(x, y), tiles.into_iter().map(name).collect())).collect();
        grid.rerolls.push(Reroll::new(UVec2::ONE, UVec2::splat(2), 1));
        match solve(&rules, &grid) {
            Ok(solved) => {
                let cells = variants_of(&solved);
                prop_assert!(is_valid(&rules, &solved, wrap));
                prop_assert!((1..=cells.len()).all(|count| last_holds(&rules, &grid, &cells[..count])));
                prop_assert!(!connected || is_connected(&rules, grid.size, wrap, &cells));
            }
            Err(error) => {
                prop_assert_eq!(error.failure, Failure::Impossible, "{}", error);
                prop_assert!(!can_be_finished(&rules, &grid, &mut Vec::new()), "{}", error);
            }
        }
    }
}
