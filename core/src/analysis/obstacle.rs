//! Hazards that know which prop or gap they come from.

use crate::math::Pose;
use crate::motion::Hazard;
use crate::registry::{ChunkIndex, Registry};
use crate::track::{LiveChunk, Sample, Source, Spawn};

/// A hazard of a run, and where it comes from. A prop on a curve or slope gives several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// In metres of the run.
    pub hazard: Hazard,
    /// The prop or gap.
    pub cause: Cause,
    /// The prefab that holds it.
    pub chunk: ChunkIndex,
    /// The pattern that is laid on it.
    pub pattern: Option<ChunkIndex>,
    /// The exit of it that the runner heads for.
    pub exit: usize,
    /// That chunk's index in the run.
    pub index: u64,
    /// That chunk's placement.
    pub world_from_chunk: Pose,
}

/// What in a chunk makes a hazard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// An obstacle or enemy.
    Prop(Spawn),
    /// The gap at that position in the chunk's list.
    Gap(usize),
    /// The whole of it, which the proof skips.
    Trusted,
}

impl Obstacle {
    /// Those on the way to one of a chunk's exits. A trusted chunk is one, which hits nothing.
    pub fn all_of(chunk: LiveChunk<'_>, exit: usize) -> impl Iterator<Item = Self> {
        let (index, world_from_chunk) = (chunk.index(), chunk.world_from_chunk());
        let of = move |cause, hazard| Self {
            hazard,
            cause,
            chunk: chunk.chunk(),
            pattern: chunk.pattern(),
            exit,
            index,
            world_from_chunk,
        };
        let trust = chunk.is_trusted().then(|| chunk.judged_hazards(exit).next()).flatten();
        let own = chunk.hazards(exit).filter(move |_| trust.is_none()).filter_map(move |(source, hazard)| {
            let cause = match source {
                Source::Spawn(position) => Cause::Prop(chunk.spawn(position)?),
                Source::Gap(position) => Cause::Gap(position),
            };
            Some(of(cause, hazard))
        });
        own.chain(trust.map(|trust| of(Cause::Trusted, trust)))
    }

    /// Those of a sample that is the chunk with that index and start.
    pub fn of_sample(registry: &Registry, sample: &Sample, index: u64, start: f64) -> Vec<Self> {
        let Sample { chunk, exit, pattern, .. } = *sample;
        let trust = registry.trust(chunk, exit).map(|trust| (Cause::Trusted, trust));
        let own = sample.hazards.iter().filter(|_| trust.is_none()).map(|&(source, hazard)| match source {
            Source::Spawn(position) => (Cause::Prop(sample.spawns[position]), hazard),
            Source::Gap(position) => (Cause::Gap(position), hazard),
        });
        let placed = |(cause, hazard): (Cause, Hazard)| Self {
            hazard: hazard.shifted(start),
            cause,
            chunk,
            pattern,
            exit,
            index,
            world_from_chunk: Pose::IDENTITY,
        };
        own.chain(trust).map(placed).collect()
    }

    /// The chunk or pattern that has its spawn point or gap, and the position of that there. Those of
    /// nested chunks are numbered on from the last of its own.
    pub fn owner(&self, registry: &Registry) -> (ChunkIndex, usize) {
        match self.cause {
            Cause::Prop(spawn) => registry.point_owner(self.chunk, self.pattern, spawn.point),
            Cause::Gap(position) => registry.gap_owner(self.chunk, self.pattern, self.exit, position),
            Cause::Trusted => (self.chunk, 0),
        }
    }

    /// Whether both come from one placed prop or gap.
    pub fn shares_cause(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    pub(super) fn key(&self) -> (u64, bool, usize) {
        match self.cause {
            Cause::Prop(spawn) => (self.index, false, spawn.point),
            Cause::Gap(position) => (self.index, true, position),
            Cause::Trusted => (self.index, true, usize::MAX),
        }
    }
}
