//! A tile set laid out for a game, in blocks.

use glam::{DVec2, I64Vec2, UVec2};

use super::{Grid, Rules, TileError, World, solve};
use crate::project::RegionShape;
use crate::registry::Registry;
use crate::stream::{Coord, Region, Source};

/// Which of a tile set's two layouts is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// The finite grid.
    Grid,
    /// The endless world.
    World,
}

/// The tiles of a set, for a [`Stream`](crate::stream::Stream). A grid is cut into blocks too, since it may have
/// millions of cells.
#[derive(Debug)]
pub struct Layout {
    rules: Rules,
    cells: Cells,
    seed: u64,
    radius: u32,
}

#[derive(Debug)]
enum Cells {
    Grid { grid: Grid, block_size: u32 },
    World(Box<World>),
}

impl Layout {
    /// This may take seconds. Without a seed it takes the designer's.
    pub fn solve(registry: &Registry, name: &str, extent: Extent, seed: Option<u64>) -> Result<Self, TileError> {
        let (set, rules) = (registry.tile_set(name)?, registry.tile_rules(name)?);
        let mut wanted = set.grid.clone();
        wanted.seed = seed.unwrap_or(wanted.seed);
        let cells = match extent {
            Extent::Grid => Cells::Grid { grid: solve(&rules, &wanted)?, block_size: set.block_size },
            Extent::World => Cells::World(World::new(&rules, wanted.seed, set.block_size)?.into()),
        };
        Ok(Self { rules, cells, seed: wanted.seed, radius: set.radius })
    }

    /// The rules that its variants are numbered by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed, as [`Registry::tile_spawns`] takes it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The side of a block, in metres.
    pub fn block_width(&self) -> f64 {
        match &self.cells {
            Cells::Grid { block_size, .. } => f64::from(*block_size) * self.rules.cell_size(),
            Cells::World(world) => world.block_width(),
        }
    }

    /// The blocks that are kept around a point (x, z).
    pub fn region_around(&self, point: DVec2) -> Region {
        Region::new(Coord::containing(point, self.block_width()), self.radius, RegionShape::Square)
    }
}

impl Source for Layout {
    /// Each cell that [is drawn](super::Variant::is_drawn), with its variant.
    type Block = Vec<(I64Vec2, usize)>;

    fn build(&self, coord: Coord) -> Self::Block {
        let mut cells: Self::Block = match &self.cells {
            Cells::World(world) => {
                let first = world.first_cell(coord);
                world.block(coord).cells().map(|(cell, variant)| (first + cell.as_i64vec2(), variant)).collect()
            }
            Cells::Grid { grid, block_size } => {
                let side = i64::from(*block_size);
                let first = I64Vec2::new(coord.x.into(), coord.z.into()) * side;
                let cells = (0..side * side).map(|number| first + I64Vec2::new(number % side, number / side));
                cells.filter_map(|cell| Some((cell, grid.get(UVec2::try_from(cell).ok()?)?))).collect()
            }
        };
        cells.retain(|&(_, variant)| self.rules.variants()[variant].is_drawn());
        cells
    }
}
