//! Pools of chunk and prop instances, which size themselves.

use serde::{Deserialize, Serialize};

use super::fill::Filling;
use crate::registry::{ChunkIndex, PropIndex, Registry};

/// Hands out the numbers 0 to peak − 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Pool {
    idle: Vec<u32>,
    peak: u32,
}

impl Pool {
    #[inline]
    fn take(&mut self) -> u32 {
        self.idle.pop().unwrap_or_else(|| self.grow())
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.peak += 1;
        self.idle.reserve(self.peak as usize);
        self.peak - 1
    }

    fn counts(&self) -> PoolCounts {
        let idle = self.idle.len() as u32;
        PoolCounts { active: self.peak - idle, idle, peak: self.peak }
    }
}

/// How full one pool is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolCounts {
    /// Instances in the world.
    pub active: u32,
    /// Instances waiting to be used again.
    pub idle: u32,
    /// The most that were ever in the world at once, which is how many exist.
    pub peak: u32,
}

/// A pool for each chunk and each prop. A game keeps one object for each slot of each pool.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pools {
    chunks: Vec<Pool>,
    props: Vec<Pool>,
    /// The props on each slot of each chunk's pool.
    fillings: Vec<Vec<Filling>>,
    /// The sum of the peaks of the chunks' pools.
    instances: usize,
}

impl Pools {
    pub(super) fn new(registry: &Registry) -> Self {
        let (chunks, props) = (registry.project().chunks.len(), registry.project().props.len());
        let pools = |count| vec![Pool::default(); count];
        Self { chunks: pools(chunks), props: pools(props), fillings: vec![Vec::new(); chunks], instances: 0 }
    }

    /// The pool of each chunk, in the project's order.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (ChunkIndex, PoolCounts)> {
        self.chunks.iter().enumerate().map(|(position, pool)| (ChunkIndex::at(position), pool.counts()))
    }

    /// The pool of each prop, in the project's order.
    pub fn props(&self) -> impl ExactSizeIterator<Item = (PropIndex, PoolCounts)> {
        self.props.iter().enumerate().map(|(position, pool)| (PropIndex::at(position), pool.counts()))
    }

    /// No more chunks than this can be alive without a new peak.
    pub(super) fn instances(&self) -> usize {
        self.instances
    }

    /// Takes a slot for the chunk, and one for each prop that `fill` puts on it.
    #[inline]
    pub(super) fn take(
        &mut self,
        chunk: ChunkIndex,
        new: impl FnOnce() -> Filling,
        fill: impl FnOnce(&mut Filling),
    ) -> u32 {
        let slot = self.chunks[chunk.get()].take();
        let fillings = &mut self.fillings[chunk.get()];
        if slot as usize == fillings.len() {
            fillings.push(new());
            self.instances += 1;
        }
        let filling = &mut fillings[slot as usize];
        fill(filling);
        for filled in &mut filling.props {
            filled.slot = self.props[filled.prop.get()].take();
        }
        slot
    }

    #[inline]
    pub(super) fn filling(&self, chunk: ChunkIndex, slot: u32) -> &Filling {
        &self.fillings[chunk.get()][slot as usize]
    }

    /// Returns a chunk's slot and all that it spawned.
    #[inline]
    pub(super) fn give_back(&mut self, chunk: ChunkIndex, slot: u32) {
        let filling = &mut self.fillings[chunk.get()][slot as usize];
        for filled in &filling.props {
            self.props[filled.prop.get()].idle.push(filled.slot);
        }
        filling.clear();
        self.chunks[chunk.get()].idle.push(slot);
    }
}
