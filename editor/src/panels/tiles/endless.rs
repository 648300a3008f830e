//! The endless world of the open set, streamed around the camera.

use std::sync::Arc;

use chunkwright_core::project::{RegionShape, TileSet};
use chunkwright_core::stream::{Coord, Region, Stream, Workers};
use chunkwright_core::tiles::{Rules, TileError, World};
use egui::Stroke;
use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::view::{MOST_CELLS_AROUND, draw_tiles};
use crate::scene::{Depth, DrawList, Fog};
use crate::tasks::{Derived, Same};
use crate::workbench::Workbench;

const BLOCKS_PER_FRAME: usize = 8;

#[derive(Default)]
pub struct Endless {
    world: Derived<Same<TileSet>, Result<Arc<World>, TileError>>,
    stream: Option<Stream<World>>,
    radius: u32,
    seed: u64,
}

impl Endless {
    pub fn update(&mut self, workbench: &Workbench, set: &Arc<TileSet>, centre: DVec2) {
        let world = self.world.get(&workbench.waker, Same(set.clone()), |Same(set), _| {
            World::new(&Rules::new(&set)?, set.grid.seed, set.block_size).map(Arc::new)
        });
        // A new stream, because the old one's blocks number their variants by other rules.
        let world = world.and_then(|world| world.as_ref().ok());
        self.stream.take_if(|stream| world.is_none_or(|world| !std::ptr::eq(&**world, &**stream.source())));
        (self.radius, self.seed) = (set.radius, set.grid.seed);
        if let Some(world) = world {
            let stream = self.stream.get_or_insert_with(|| Stream::new(world.clone(), Workers::pool(rayon::spawn)));
            let block = Coord::containing(centre, stream.source().block_width());
            stream.update(Region::new(block, set.radius, RegionShape::Square), BLOCKS_PER_FRAME, |_| {});
            if !stream.is_settled() {
                workbench.ctx.request_repaint();
            }
        }
    }

    pub fn error(&self) -> Option<&TileError> {
        self.world.latest()?.as_ref().err()
    }

    pub fn status(&self) -> String {
        let Some((stream, region)) = self.stream.as_ref().and_then(|stream| Some((stream, stream.region()?))) else {
            return "No world".into();
        };
        let Coord { x, z } = region.centre();
        format!("Over block {x}, {z} · {} loaded · {} on the way", stream.blocks().len(), stream.pending().count())
    }

    pub fn census(&self) -> Option<super::library::Census<'_>> {
        let stream = self.stream.as_ref()?;
        let (rules, mut counts) = (stream.source().rules(), vec![0; stream.source().rules().variants().len()]);
        // Of a large world, the nearest blocks stand for the rest.
        let near = stream.region()?.coords().into_iter().take(25).filter_map(|coord| stream.get(coord));
        near.flat_map(|grid| grid.cells()).for_each(|(_, variant)| counts[variant] += 1);
        Some(super::library::Census { rules, counts })
    }

    /// Draws what lies within the fog, which hides where the loaded blocks end.
    pub fn draw(&self, list: &mut DrawList, workbench: &Workbench, centre: DVec3, borders: Option<Stroke>) {
        let Some(stream) = &self.stream else { return };
        let (world, rules) = (stream.source(), stream.source().rules());
        let reach =
            (f64::from(self.radius.max(1)) * world.block_width()).min(f64::from(MOST_CELLS_AROUND) * rules.cell_size());
        list.environment.fog = Some(Fog { distance: reach, centre: Some(centre) });
        let is_near = |cell: I64Vec2| {
            ((cell.as_dvec2() + 0.5) * rules.cell_size()).distance(centre.xz()) < reach + rules.cell_size()
        };
        let near_blocks = || {
            let middle = |coord: Coord| coord.corner(world.block_width()) + world.block_width() / 2.0;
            stream.blocks().filter(move |(coord, _)| middle(*coord).distance(centre.xz()) < reach + world.block_width())
        };
        let cells = near_blocks().flat_map(|(coord, grid)| {
            grid.cells().map(move |(cell, variant)| (world.first_cell(coord) + cell.as_i64vec2(), variant))
        });
        draw_tiles(list, workbench, rules, self.seed, cells.filter(|(cell, _)| is_near(*cell)));
        for ((coord, _), stroke) in near_blocks().zip(borders.into_iter().cycle()) {
            let corner = |(x, z)| coord.corner(world.block_width()) + DVec2::new(x, z) * world.block_width();
            let points =
                [(1.0, 0.0), (0.0, 0.0), (0.0, 1.0)].map(corner).map(|point| DVec3::new(point.x, 0.0, point.y));
            list.polyline(points, stroke, Depth::OnTop);
        }
    }
}
