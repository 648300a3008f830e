//! Hazards that know which prop or gap they come from.

use crate::math::Pose;
use crate::motion::Hazard;
use crate::registry::ChunkIndex;
use crate::track::{LiveChunk, Source, Spawn};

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
        let of = move |cause, hazard| Self { hazard, cause, chunk: chunk.chunk(), index, world_from_chunk };
        let trust = chunk.is_trusted().then(|| chunk.judged_hazards(exit).next()).flatten();
        let own = chunk.hazards(exit).filter(move |_| trust.is_none()).filter_map(move |(source, hazard)| {
            let cause = match source {
                Source::Spawn(position) => Cause::Prop(chunk.spawns().nth(position)?),
                Source::Gap(position) => Cause::Gap(position),
            };
            Some(of(cause, hazard))
        });
        own.chain(trust.map(|trust| of(Cause::Trusted, trust)))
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
