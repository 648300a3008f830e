//! An endless world of tiles, in blocks that can be built in any order.
//!
//! A pattern that wraps is laid everywhere. Then, three times, the plane is cut into squares and
//! the inside of each is solved again within its rim; where that fails, what was there stays. Each
//! cut is shifted along the diagonal, so no cell lies on a rim in all three. Every layer is thus
//! valid, and a block depends only on the fourteen squares under it.

use glam::{I64Vec2, IVec2};

use super::engine::{Area, Fill, Lattice, Wave};
use super::solver::key;
use super::{Failure, Grid, Rules, TileError, solve};
use crate::limits::TILE_BLOCK;
use crate::project::TileGrid;
use crate::stream::{Coord, Source};

const LAYERS: i32 = 3;
/// The longest side of a pattern that is looked for.
const PATTERN: i32 = 16;
/// The work that one pattern or square may take, for each cell and once more.
const EFFORT: u64 = 300;

/// An endless world. Give it to a [`Stream`](crate::stream::Stream), or build blocks one by one.
#[derive(Clone, Debug)]
pub struct World {
    rules: Rules,
    seed: u64,
    side: i32,
    pattern: Grid,
}

impl World {
    /// A world in blocks of `block_size` cells a side, from 4 to [`TILE_BLOCK`].
    ///
    /// It fails where the tiles form no pattern that repeats within 16 × 16 cells.
    pub fn new(rules: &Rules, seed: u64, block_size: u32) -> Result<Self, TileError> {
        let squares = (1..=PATTERN).rev().map(IVec2::splat);
        let others = Area { at: IVec2::ONE, size: IVec2::splat(PATTERN) }.positions().filter(|size| size.x != size.y);
        let pattern = squares
            .chain(others)
            .find_map(|size| fill(Wave::new(rules.adjacency.clone(), Lattice::new(size, true)), key(seed, &[3])));
        let Some(pattern) = pattern else {
            let why = match solve(rules, &TileGrid::new(glam::UVec2::splat(PATTERN as u32), seed)) {
                Err(error) => format!("Even in a plain grid, {}", error.message),
                Ok(_) => "Add a tile that fits beside itself on all sides, such as plain ground.".into(),
            };
            let message =
                format!("no pattern of these tiles was found that repeats within {PATTERN} × {PATTERN} cells. {why}");
            return Err(TileError::new(Failure::NoPattern, None, message));
        };
        Ok(Self { rules: rules.clone(), seed, side: block_size.clamp(4, TILE_BLOCK) as i32, pattern })
    }

    /// The rules that its variants are numbered by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The side of a block, in metres.
    pub fn block_width(&self) -> f64 {
        f64::from(self.side) * self.rules.cell_size()
    }

    /// The column and row in the world of a block's north-west cell.
    pub fn first_cell(&self, block: Coord) -> I64Vec2 {
        IVec2::new(block.x, block.z).as_i64vec2() * i64::from(self.side)
    }

    /// The tiles of one block.
    pub fn block(&self, block: Coord) -> Grid {
        let side = self.side;
        // Where the first square of a layer lies on the canvas. Each layer's squares cover the next one's.
        let start = |layer: i32| layer * side / LAYERS;
        let origin = self.first_cell(block) - i64::from(start(LAYERS - 1));
        let period = self.pattern.size().as_i64vec2();
        let mut canvas = Grid::from_fn(IVec2::splat(LAYERS * side + 1), |cell| {
            self.pattern.at((origin + cell.as_i64vec2()).rem_euclid(period).as_ivec2())
        });
        let lattice = Lattice::new(IVec2::splat(side + 1), false);
        let inside = lattice.whole().grown(-1);
        for layer in 0..LAYERS {
            for square in (Area { at: IVec2::ZERO, size: IVec2::splat(LAYERS - layer) }).positions() {
                let corner = start(layer) + square * side;
                let mut wave = Wave::new(self.rules.adjacency.clone(), lattice);
                for rim in lattice.whole().positions().filter(|&cell| !inside.contains(cell)) {
                    wave.decide(lattice.cell(rim), canvas.at(corner + rim));
                }
                let place = origin + corner.as_i64vec2();
                if let Some(solved) = fill(wave, key(self.seed, &[4, layer as u64, place.x as u64, place.y as u64])) {
                    inside.positions().for_each(|cell| canvas.set(corner + cell, solved.at(cell)));
                }
            }
        }
        Grid::from_fn(IVec2::splat(side), |cell| canvas.at(cell + start(LAYERS - 1)))
    }
}

impl Source for World {
    type Block = Grid;

    fn build(&self, coord: Coord) -> Grid {
        self.block(coord)
    }
}

fn fill(mut wave: Wave, key: u64) -> Option<Grid> {
    wave.settle_base().ok()?;
    let mut fill = Fill::new(wave, key, EFFORT);
    while fill.step().ok()? {}
    Some(Grid::of(&fill.wave))
}
