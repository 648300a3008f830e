//! Keeps the blocks of an endless world built around a point: terrain chunks, or blocks of tiles.
//!
//! ```
//! use std::sync::Arc;
//! use chunkwright_core::project::RegionShape;
//! use chunkwright_core::stream::{Coord, Region, Source, Stream, Workers};
//!
//! struct Chequers;
//! impl Source for Chequers {
//!     type Block = bool;
//!     fn build(&self, coord: Coord) -> bool {
//!         (coord.x ^ coord.z) & 1 == 0
//!     }
//! }
//!
//! let mut stream = Stream::new(Arc::new(Chequers), Workers::inline());
//! let region = Region::new(Coord::new(0, 0), 1, RegionShape::Square);
//! while !stream.is_settled() {
//!     stream.update(region, 4, |_event| { /* add or remove the block in the game */ });
//! }
//! assert_eq!(stream.blocks().len(), 9);
//! ```

mod region;
mod workers;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};

pub use region::{Coord, Region};
pub use workers::{Job, Workers};

/// An endless world.
pub trait Source: Send + Sync + 'static {
    /// One square piece of it.
    type Block: Send + 'static;

    /// Builds a block. The result must depend on nothing but `self` and `coord`.
    fn build(&self, coord: Coord) -> Self::Block;
}

/// What happened in a stream. A block that is rebuilt is unloaded, and its successor loaded at once.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, B> {
    /// A block has arrived.
    Loaded(Coord, &'a B),
    /// A block is about to be freed.
    Unloaded(Coord, &'a B),
}

/// The blocks in a region, and the building of those that are missing.
pub struct Stream<S: Source> {
    source: Arc<S>,
    workers: Workers,
    region: Option<Region>,
    blocks: BTreeMap<Coord, Loaded<S::Block>>,
    /// What is missing or outdated and not yet being built, the nearest last.
    waiting: Vec<Coord>,
    building: Vec<Ticket<S::Block>>,
    needs_plan: bool,
}

struct Loaded<B> {
    block: B,
    outdated: bool,
}

/// The claim on a job's result. The job holds the slot weakly, so dropping this cancels it.
struct Ticket<B> {
    coord: Coord,
    slot: Arc<Mutex<Option<std::thread::Result<B>>>>,
}

impl<S: Source> Stream<S> {
    /// An empty stream.
    pub fn new(source: Arc<S>, workers: Workers) -> Self {
        let (blocks, waiting, building) = Default::default();
        Self { source, workers, region: None, blocks, waiting, building, needs_plan: true }
    }

    /// The world that blocks are built from.
    pub fn source(&self) -> &Arc<S> {
        &self.source
    }

    /// Changes the world, and has the blocks rebuilt for which `differs` is true.
    ///
    /// Such a block stays until its successor is ready, and one that was being built is dropped.
    pub fn set_source(&mut self, source: Arc<S>, mut differs: impl FnMut(Coord) -> bool) {
        self.source = source;
        self.building.retain(|ticket| !differs(ticket.coord));
        for (&coord, loaded) in &mut self.blocks {
            loaded.outdated = loaded.outdated || differs(coord);
        }
        self.needs_plan = true;
    }

    /// Call once a frame. Frees what is outside `region`, and builds what it lacks, nearest first.
    ///
    /// At most `budget` blocks are loaded in one call, and at most that many are being built.
    pub fn update(&mut self, region: Region, budget: usize, mut on_event: impl FnMut(Event<'_, S::Block>)) {
        if self.needs_plan || self.region != Some(region) {
            self.plan(region, &mut on_event);
        }
        let loaded = self.collect(budget, &mut on_event);
        while self.building.len() < budget
            && let Some(coord) = self.waiting.pop()
        {
            self.start(coord);
        }
        self.collect(budget - loaded, &mut on_event);
    }

    /// Frees every block and drops all that are being built.
    pub fn clear(&mut self, mut on_event: impl FnMut(Event<'_, S::Block>)) {
        let old = std::mem::replace(self, Self::new(Arc::clone(&self.source), self.workers.clone()));
        old.blocks().for_each(|(coord, block)| on_event(Event::Unloaded(coord, block)));
    }

    /// The block at that place, if it is loaded.
    pub fn get(&self, coord: Coord) -> Option<&S::Block> {
        self.blocks.get(&coord).map(|loaded| &loaded.block)
    }

    /// The loaded blocks, in the order of their places.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = (Coord, &S::Block)> {
        self.blocks.iter().map(|(&coord, loaded)| (coord, &loaded.block))
    }

    /// The places whose blocks were missing or outdated at the last update.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn pending(&self) -> impl Iterator<Item = Coord> {
        self.building.iter().map(|ticket| ticket.coord).chain(self.waiting.iter().rev().copied())
    }

    /// The region of the last update.
    pub fn region(&self) -> Option<Region> {
        self.region
    }

    /// Whether the region of the last update is whole and up to date.
    pub fn is_settled(&self) -> bool {
        !self.needs_plan && self.pending().next().is_none()
    }

    fn plan(&mut self, region: Region, on_event: &mut impl FnMut(Event<'_, S::Block>)) {
        for (coord, gone) in self.blocks.extract_if(.., |&coord, _| !region.contains(coord)) {
            on_event(Event::Unloaded(coord, &gone.block));
        }
        self.building.retain(|ticket| region.contains(ticket.coord));
        let mut building: Vec<Coord> = self.building.iter().map(|ticket| ticket.coord).collect();
        building.sort_unstable();
        self.waiting = region.coords();
        self.waiting.retain(|coord| {
            self.blocks.get(coord).is_none_or(|loaded| loaded.outdated) && building.binary_search(coord).is_err()
        });
        self.waiting.reverse();
        (self.region, self.needs_plan) = (Some(region), false);
    }

    fn start(&mut self, coord: Coord) {
        let slot = Arc::new(Mutex::new(None));
        let (claim, source) = (Arc::downgrade(&slot), Arc::clone(&self.source));
        self.building.push(Ticket { coord, slot });
        self.workers.run(Box::new(move || {
            if claim.strong_count() == 0 {
                return;
            }
            let result = catch_unwind(AssertUnwindSafe(|| source.build(coord)));
            if let Some(slot) = claim.upgrade()
                && let Ok(mut slot) = slot.lock()
            {
                *slot = Some(result);
            }
        }));
    }

    /// Loads up to `budget` finished blocks, and returns how many.
    fn collect(&mut self, budget: usize, on_event: &mut impl FnMut(Event<'_, S::Block>)) -> usize {
        let mut count = 0;
        self.building.retain(|Ticket { coord, slot }| {
            if count == budget {
                return true;
            }
            // Read before the slot, so that a job which ends in between is not taken for a lost one.
            let job_is_alive = Arc::weak_count(slot) > 0;
            let Some(result) = slot.lock().ok().and_then(|mut slot| slot.take()) else {
                self.waiting.extend((!job_is_alive).then_some(*coord));
                return job_is_alive;
            };
            let block = result.unwrap_or_else(|panic| resume_unwind(panic));
            if let Some(old) = self.blocks.remove(coord) {
                on_event(Event::Unloaded(*coord, &old.block));
            }
            on_event(Event::Loaded(*coord, &block));
            self.blocks.insert(*coord, Loaded { block, outdated: false });
            count += 1;
            false
        });
        count
    }
}

#[cfg(test)]
mod tests;
