//! Ever coarser ground from the edge of a stream's chunks to the terrain's horizon.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::I64Vec2;

use super::changes::Changes;
use super::chunk::Range;
use super::{Ground, TerrainChunk};
use crate::stream::{Coord, Event, Region, Stream};

/// The widest block is 2 to this power chunks.
const TOP: u8 = 16;

/// A square of 2 to the power of `level` chunks on a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    level: u8,
    coord: Coord,
}

impl Block {
    /// Its first and last chunk.
    fn span(self) -> [I64Vec2; 2] {
        let first = I64Vec2::new(self.coord.x.into(), self.coord.z.into()) << self.level;
        [first, first + (1_i64 << self.level) - 1]
    }

    fn overlaps(self, other: Self) -> bool {
        let ([first, last], [other_first, other_last]) = (self.span(), other.span());
        first.cmple(other_last).all() && other_first.cmple(last).all()
    }
}

/// The far ground around a [`Stream`]. Its blocks are [`TerrainChunk`]s without scattered props, and each is known by its
/// `coord` together with its `level`. Their number grows with the logarithm of the distance.
#[derive(Debug, Default)]
pub struct Horizon {
    planned: Option<(Arc<Ground>, Region)>,
    blocks: BTreeMap<Block, TerrainChunk>,
    /// What is missing or outdated, the finest last.
    waiting: Vec<Block>,
    /// What stays only until the blocks that replace it are there.
    leaving: Vec<Block>,
}

impl Horizon {
    /// Call after each update of `near`. It builds up to `budget` blocks on the calling thread.
    pub fn follow(&mut self, near: &Stream<Ground>, budget: usize, mut on_event: impl FnMut(Event<'_, TerrainChunk>)) {
        let (ground, Some(region)) = (near.source(), near.region()) else { return };
        if !self.planned.as_ref().is_some_and(|planned| Arc::ptr_eq(&planned.0, ground) && planned.1 == region) {
            self.plan(ground, region);
        }
        for block in self.waiting.split_off(self.waiting.len().saturating_sub(budget)) {
            let chunk = ground.block(block.coord, block.level, Range::Far);
            self.blocks.remove(&block).inspect(|old| on_event(Event::Unloaded(block.coord, old)));
            on_event(Event::Loaded(block.coord, &chunk));
            self.blocks.insert(block, chunk);
        }
        let pending: Vec<Block> = near.pending().map(|coord| Block { level: 0, coord }).collect();
        for block in self
            .leaving
            .extract_if(.., |block| !self.waiting.iter().chain(&pending).any(|other| other.overlaps(*block)))
        {
            self.blocks.remove(&block).inspect(|old| on_event(Event::Unloaded(block.coord, old)));
        }
    }

    /// The loaded blocks.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = &TerrainChunk> {
        self.blocks.values()
    }

    /// Whether it was whole and up to date after the last call.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty() && self.leaving.is_empty()
    }

    fn plan(&mut self, ground: &Arc<Ground>, region: Region) {
        let wanted = wanted(ground, region);
        let old = self.planned.replace((ground.clone(), region)).map_or_else(|| ground.clone(), |(old, _)| old);
        let changes = Changes::between(&old, ground);
        let is_due = |block: &Block| {
            !self.blocks.contains_key(block)
                || self.waiting.contains(block)
                || self.leaving.contains(block)
                || changes.reach(ground.block_grid(block.coord, block.level))
        };
        self.waiting = wanted.iter().rev().copied().filter(is_due).collect();
        self.leaving = self.blocks.keys().copied().filter(|block| wanted.binary_search(block).is_err()).collect();
    }
}

/// The blocks that tile the ground around a region, in order. Each is at least its own width from the middle, and those
/// that touch the region are single chunks, whose borders are its own.
fn wanted(ground: &Ground, region: Region) -> Vec<Block> {
    let (terrain, centre) = (ground.terrain(), region.centre());
    let (reach, middle) = (terrain.horizon / terrain.chunk_size, I64Vec2::new(centre.x.into(), centre.z.into()));
    let roots = (0..9).map(|index| Block {
        level: TOP,
        coord: Coord::new((centre.x >> TOP) + index % 3 - 1, (centre.z >> TOP) + index / 3 - 1),
    });
    let (mut open, mut wanted): (Vec<Block>, _) = (roots.filter(|_| reach > 0.0).collect(), Vec::new());
    let is_near =
        |offset: I64Vec2| region.contains(Coord::new((middle.x + offset.x) as i32, (middle.y + offset.y) as i32));
    while let Some(block @ Block { level, coord }) = open.pop() {
        let [first, last] = block.span();
        let offset = middle.clamp(first, last) - middle;
        if offset.as_dvec2().length() > reach || level == 0 && is_near(offset) {
            continue;
        }
        if level == 0 || offset.abs().max_element() >= 1 << level && !is_near(offset - offset.signum()) {
            wanted.push(block);
            continue;
        }
        let child =
            |index: i32| Some(Coord::new(coord.x.checked_mul(2)? + index % 2, coord.z.checked_mul(2)? + index / 2));
        open.extend((0..4).filter_map(child).map(|coord| Block { level: level - 1, coord }));
    }
    wanted.sort_unstable();
    wanted
}
