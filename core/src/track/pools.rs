//! Pools of chunk and prop instances, which size themselves.

use super::filling::Filling;
use super::saved::require;
use crate::registry::{ChunkIndex, PropIndex, Registry};

/// Hands out the numbers 0 to peak − 1.
#[derive(Clone, Debug, Default)]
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

    /// `None` unless the slots together are 0 to peak − 1, each once.
    fn restore(mut idle: Vec<u32>, mut active: Vec<u32>) -> Option<Self> {
        idle.reserve(active.len());
        active.extend(&idle);
        active.sort_unstable();
        let peak = u32::try_from(active.len()).ok()?;
        active.into_iter().eq(0..peak).then_some(Self { idle, peak })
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
#[derive(Clone, Debug)]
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

    /// Of the chunks' pools, and of the props'.
    pub(super) fn idle_slots(&self) -> (Vec<Vec<u32>>, Vec<Vec<u32>>) {
        let Self { chunks, props, fillings: _, instances: _ } = self;
        [chunks, props].map(|pools| pools.iter().map(|pool| pool.idle.clone()).collect()).into()
    }

    /// The pools that have those idle slots, and those chunks of the registry in the others.
    pub(super) fn restore(
        registry: &Registry,
        idle_chunks: Vec<Vec<u32>>,
        idle_props: Vec<Vec<u32>>,
        live: Vec<(ChunkIndex, u32, Filling)>,
    ) -> Option<Self> {
        let project = registry.project();
        let [mut chunks, mut props] = [project.chunks.len(), project.props.len()].map(|pools| vec![Vec::new(); pools]);
        for (chunk, slot, filling) in &live {
            chunks[chunk.get()].push(*slot);
            filling.props.iter().for_each(|filled| props[filled.prop.get()].push(filled.slot));
        }
        let pools = |idle: Vec<Vec<u32>>, active: Vec<Vec<u32>>| -> Option<Vec<Pool>> {
            require(idle.len() == active.len())?;
            idle.into_iter().zip(active).map(|(idle, active)| Pool::restore(idle, active)).collect()
        };
        let (chunks, props) = (pools(idle_chunks, chunks)?, pools(idle_props, props)?);
        let mut fillings: Vec<_> = chunks.iter().map(|pool| vec![Filling::default(); pool.peak as usize]).collect();
        live.into_iter().for_each(|(chunk, slot, filling)| fillings[chunk.get()][slot as usize] = filling);
        Some(Self { instances: fillings.iter().map(Vec::len).sum(), chunks, props, fillings })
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

    pub(super) fn filling_mut(&mut self, chunk: ChunkIndex, slot: u32) -> &mut Filling {
        &mut self.fillings[chunk.get()][slot as usize]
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
