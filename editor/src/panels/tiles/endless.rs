//! The endless world of the open set, streamed around the camera.

use std::sync::Arc;

use chunkwright_core::project::{RegionShape, TileSet};
use chunkwright_core::stream::{Coord, Region, Stream, Workers};
use chunkwright_core::tiles::{Rules, TileError, World};
use egui::Stroke;
use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::view::{MOST_CELLS_AROUND, draw_tiles};
use crate::scene::{Depth, DrawList, Fog};
use crate::tasks::Job;
use crate::workbench::Workbench;

const BLOCKS_PER_FRAME: usize = 8;

#[derive(Default)]
pub struct Endless {
    source: Option<Arc<TileSet>>,
    job: Job<Result<World, TileError>>,
    stream: Option<Result<Stream<World>, TileError>>,
}

impl Endless {
    pub fn update(&mut self, workbench: &Workbench, set: &Arc<TileSet>, centre: DVec2) {
        if !self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, set)) {
            let set = self.source.insert(set.clone()).clone();
            self.job.start(&workbench.waker, move |_| World::new(&Rules::new(&set)?, set.grid.seed, set.block_size));
        }
        // A new stream, because the old one's blocks number their variants by other rules.
        if let Some(world) = self.job.poll() {
            self.stream = Some(world.map(|world| Stream::new(Arc::new(world), Workers::pool(rayon::spawn))));
        }
        if let Some(Ok(stream)) = &mut self.stream {
            let block = Coord::containing(centre, stream.source().block_width());
            stream.update(Region::new(block, set.radius, RegionShape::Square), BLOCKS_PER_FRAME, |_| {});
            if !stream.is_settled() {
                workbench.ctx.request_repaint();
            }
        }
    }

    pub fn error(&self) -> Option<&TileError> {
        self.stream.as_ref()?.as_ref().err()
    }

    pub fn status(&self) -> String {
        let Some((stream, region)) = self.stream.iter().flatten().find_map(|stream| Some((stream, stream.region()?)))
        else {
            return "No world".into();
        };
        let Coord { x, z } = region.centre();
        format!("Over block {x}, {z} · {} loaded · {} on the way", stream.blocks().len(), stream.pending().count())
    }

    /// Draws what lies within the fog, which hides where the loaded blocks end.
    pub fn draw(&self, list: &mut DrawList, workbench: &Workbench, centre: DVec3, borders: Option<Stroke>) {
        let (Some(Ok(stream)), Some(set)) = (&self.stream, &self.source) else { return };
        let (world, rules) = (stream.source(), stream.source().rules());
        let reach =
            (f64::from(set.radius.max(1)) * world.block_width()).min(f64::from(MOST_CELLS_AROUND) * rules.cell_size());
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
        draw_tiles(list, workbench, rules, cells.filter(|(cell, _)| is_near(*cell)));
        for ((coord, _), stroke) in near_blocks().zip(borders.into_iter().cycle()) {
            let corner = |(x, z)| coord.corner(world.block_width()) + DVec2::new(x, z) * world.block_width();
            let points =
                [(1.0, 0.0), (0.0, 0.0), (0.0, 1.0)].map(corner).map(|point| DVec3::new(point.x, 0.0, point.y));
            list.polyline(points, stroke, Depth::OnTop);
        }
    }
}
