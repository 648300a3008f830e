//! Tiles around the player, solved on Bevy's task pool.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use chunkwright_core::glam::{DVec3, I64Vec2, UVec2, Vec3Swizzles};
use chunkwright_core::math::Pose;
use chunkwright_core::project::RegionShape;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Event, Region, Source, Stream};
use chunkwright_core::tiles::{self, Grid, Rules, TileError, solve};

use crate::Tile;
use crate::convert::in_scene;
use crate::pool::{Pool, Subject};
use crate::tasks::{BLOCKS_A_FRAME, workers};

/// Which of a tile set's two layouts is meant.
#[derive(Clone, Copy)]
pub enum Extent {
    Grid,
    World,
}

/// A tile set's layout, in blocks. A grid is cut into blocks too, since it may have millions of cells.
pub struct Layout {
    rules: Rules,
    cells: Cells,
    radius: u32,
}

enum Cells {
    Grid { grid: Grid, block_size: u32 },
    World(Box<tiles::World>),
}

impl Layout {
    /// This may take seconds. Without a seed it takes the designer's.
    pub fn solve(registry: &Registry, name: &str, extent: Extent, seed: Option<u64>) -> Result<Self, TileError> {
        let (set, rules) = (registry.tile_set(name)?, registry.tile_rules(name)?);
        let mut wanted = set.grid.clone();
        wanted.seed = seed.unwrap_or(wanted.seed);
        let cells = match extent {
            Extent::Grid => Cells::Grid { grid: solve(&rules, &wanted)?, block_size: set.block_size },
            Extent::World => Cells::World(tiles::World::new(&rules, wanted.seed, set.block_size)?.into()),
        };
        Ok(Self { rules, cells, radius: set.radius })
    }

    fn region_around(&self, point: DVec3) -> Region {
        let width = match &self.cells {
            Cells::Grid { block_size, .. } => f64::from(*block_size) * self.rules.cell_size(),
            Cells::World(world) => world.block_width(),
        };
        Region::new(Coord::containing(point.xz(), width), self.radius, RegionShape::Square)
    }

    fn place(
        &self,
        cell: I64Vec2,
        variant: usize,
        origin: DVec3,
        registry: &Registry,
        pool: &mut Pool,
    ) -> Option<Entity> {
        let (scale, rotation, position) = self.rules.world_from_chunk(variant, cell).to_scale_rotation_translation();
        let (variant, is_mirrored) = (&self.rules.variants()[variant], scale.x < 0.0);
        let chunk = registry.find_chunk(variant.chunk.as_str())?;
        let subject = if is_mirrored { Subject::MirroredChunk(chunk) } else { Subject::Chunk(chunk) };
        let tile = Tile { id: variant.tile.clone(), cell: cell.to_array().into(), is_mirrored };
        Some(pool.take(registry, subject, (tile, in_scene(Pose::new(position, rotation), origin))))
    }
}

impl Source for Layout {
    /// Each cell with its variant.
    type Block = Vec<(I64Vec2, usize)>;

    fn build(&self, coord: Coord) -> Self::Block {
        match &self.cells {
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
        }
    }
}

pub struct Tiling {
    pub stream: Stream<Layout>,
    placed: HashMap<Coord, Vec<Entity>>,
}

impl Tiling {
    pub fn new(layout: Layout) -> Self {
        Self { stream: Stream::new(Arc::new(layout), workers()), placed: HashMap::new() }
    }

    pub fn follow(&mut self, focus: DVec3, origin: DVec3, registry: &Registry, pool: &mut Pool) {
        let layout = self.stream.source().clone();
        self.stream.update(layout.region_around(focus), BLOCKS_A_FRAME, |event| match event {
            Event::Loaded(coord, cells) => {
                let tiles =
                    cells.iter().filter_map(|&(cell, variant)| layout.place(cell, variant, origin, registry, pool));
                self.placed.insert(coord, tiles.collect());
            }
            Event::Unloaded(coord, _) => {
                self.placed.remove(&coord).into_iter().flatten().for_each(|entity| pool.give_back(entity));
            }
            _ => {}
        });
    }
}
