//! Tiles, judged from outside: by pairs worked out apart from the product, and by brute force.

mod brute_force;
mod checks;
mod grids;
mod plain_xml;
mod rules;
mod worlds;
mod xml;

use chunkwright_core::glam::UVec2;
use chunkwright_core::project::{Side, TileGrid, TileSet};
use chunkwright_core::tiles::{Grid, Rules, read_xml};

/// A hard set with every symmetry: its ledges have a high side, and can never just end.
const TERRACES: &str = include_str!("Terraces.xml");

fn terraces() -> Rules {
    Rules::new(&read_xml(TERRACES.as_bytes()).unwrap()).unwrap()
}

fn tile_set(ron: &str) -> TileSet {
    let project = chunkwright_core::file::read(format!("(version: 1, tile_sets: {{\"set\": ({ron})}})").as_bytes());
    TileSet::clone(project.unwrap().tile_sets.get("set").unwrap())
}

fn square(side: u32, seed: u64) -> TileGrid {
    TileGrid::new(UVec2::splat(side), seed)
}

/// The cell on that side of one, if there is one.
fn beside(size: UVec2, wrap: bool, cell: UVec2, side: Side) -> Option<UVec2> {
    let next = cell.as_ivec2() + side.step();
    let folded = next.rem_euclid(size.as_ivec2());
    (wrap || folded == next).then_some(folded.as_uvec2())
}

fn is_valid(rules: &Rules, grid: &Grid, wrap: bool) -> bool {
    grid.cells().all(|(cell, variant)| {
        let fits = |side| {
            beside(grid.size(), wrap, cell, side).is_none_or(|next| rules.fits(variant, side, grid.get(next).unwrap()))
        };
        Side::ALL.into_iter().all(fits)
    })
}

/// Whether every walkable cell can be reached from the first.
fn is_connected(rules: &Rules, size: UVec2, wrap: bool, cells: &[usize]) -> bool {
    let index = |cell: UVec2| (cell.y * size.x + cell.x) as usize;
    let walkable = |cell: usize| &rules.variants()[cells[cell]].walkable;
    let mut unreached: Vec<bool> = (0..cells.len()).map(|cell| !walkable(cell).is_empty()).collect();
    let mut stack = Vec::from_iter(unreached.iter().position(|&is| is));
    while let Some(cell) = stack.pop() {
        if std::mem::take(&mut unreached[cell]) {
            let position = UVec2::new(cell as u32 % size.x, cell as u32 / size.x);
            for &side in walkable(cell) {
                let next = beside(size, wrap, position, side).map(index);
                stack.extend(next.filter(|&next| walkable(next).contains(&side.opposite())));
            }
        }
    }
    !unreached.contains(&true)
}

fn variants_of(grid: &Grid) -> Vec<usize> {
    grid.rows().flatten().collect()
}

/// FNV-1a over the variants.
fn hash(grid: &Grid) -> u64 {
    grid.rows()
        .flatten()
        .fold(0xcbf2_9ce4_8422_2325, |hash, variant| (hash ^ variant as u64).wrapping_mul(0x100_0000_01b3))
}
