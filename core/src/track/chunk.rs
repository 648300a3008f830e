//! A placed chunk and its props, as the generator keeps them and as a game sees them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Reason;
use super::branches::Branch;
use super::fill::{Filled, Filler, Mend, Recipe};
use super::space::BodyId;
use crate::math::Pose;
use crate::motion::Hazard;
use crate::path::CentreLine;
use crate::project::Kind;
use crate::registry::{ChunkIndex, Course, Distance, EntryIndex, Prefab, PropIndex, Registry, WayHazards};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Node {
    /// How many chunks were placed before it in this run, on any branch.
    pub ordinal: u64,
    pub index: u64,
    pub branch: Branch,
    pub entry: EntryIndex,
    pub chunk: ChunkIndex,
    pub start: Distance,
    /// At the exit taken or, while that is open, at the nearest.
    pub end: Distance,
    /// `None` at a fork whose choice has not yet taken effect.
    pub exit: Option<u8>,
    pub difficulty: f64,
    pub world_from_entry: Pose,
    pub reason: Reason,
    pub mend: Mend,
    /// Whether the guarantee turned another entry down first.
    pub is_replacement: bool,
    pub body: Option<BodyId>,
    /// Its place in the chunk's pool, once it has spawned.
    pub slot: u32,
}

impl Node {
    #[inline]
    pub fn recipe(&self, registry: &Registry, seed: u64) -> Recipe {
        Recipe::new(seed, self.branch, self.index, self.difficulty, registry.rule(self.entry), self.mend)
    }
}

/// Names a spawned chunk. One [`Track`](super::Track) never uses a handle twice, even after a reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(pub(super) u64);

/// A chunk that has been placed. *World* means unshifted world coordinates, and *scene* those
/// around the [`origin`](super::Track::origin), which stay small enough for `f32`.
#[derive(Clone, Copy)]
pub struct LiveChunk<'a> {
    pub(super) registry: &'a Registry,
    pub(super) node: &'a Node,
    pub(crate) filling: &'a [Filled],
    pub(super) first_handle: u64,
    pub(super) origin: DVec3,
}

impl<'a> LiveChunk<'a> {
    /// What names it from its spawning to its despawning.
    pub fn handle(self) -> Handle {
        Handle(self.first_handle + self.node.ordinal)
    }

    /// How many chunks lie before it on its way from the start. Chunks on two branches may share one.
    pub fn index(self) -> u64 {
        self.node.index
    }

    /// How many chunks were placed before it in this run, on any branch.
    pub fn ordinal(self) -> u64 {
        self.node.ordinal
    }

    /// The registry entry that placed it, if one did.
    pub fn entry(self) -> Option<EntryIndex> {
        Some(self.node.entry)
    }

    /// How that entry was picked.
    pub fn reason(self) -> Reason {
        self.node.reason
    }

    /// Its prefab.
    pub fn chunk(self) -> ChunkIndex {
        self.node.chunk
    }

    /// Which instance from that prefab's pool it is.
    pub fn slot(self) -> u32 {
        self.node.slot
    }

    /// The distance at which it starts.
    pub fn start(self) -> f64 {
        self.node.start.metres()
    }

    /// Its length by the exit taken or, at a fork that is still open, by the shortest path.
    pub fn length(self) -> f64 {
        (self.node.end - self.node.start).metres()
    }

    /// The distance at which it ends. At an open fork, that is where the choice takes effect.
    pub fn end(self) -> f64 {
        self.node.end.metres()
    }

    /// The difficulty at which it was drawn and filled.
    pub fn difficulty(self) -> f64 {
        self.node.difficulty
    }

    /// How many exits it has.
    pub fn exits(self) -> usize {
        self.course().exits.len()
    }

    /// The exit taken. `None` at a fork whose choice has not yet taken effect.
    pub fn exit(self) -> Option<usize> {
        self.node.exit.map(usize::from)
    }

    /// Its placement.
    #[inline]
    pub fn world_from_chunk(self) -> Pose {
        self.node.world_from_entry * self.course().entry_from_chunk
    }

    /// Its placement relative to the origin as it is now. This is what a game hands to its renderer.
    pub fn scene_from_chunk(self) -> Pose {
        let Pose { position, rotation } = self.world_from_chunk();
        Pose::new(position - self.origin, rotation)
    }

    /// Where its entry is.
    pub fn world_from_entry(self) -> Pose {
        self.node.world_from_entry
    }

    /// Where one of its exits is.
    pub fn world_from_exit(self, exit: usize) -> Option<Pose> {
        self.course().exits.get(exit).map(|exit| exit.placed(self.node.world_from_entry))
    }

    /// The path to one of its exits, in the chunk's space.
    pub fn centre_line(self, exit: usize) -> Option<&'a CentreLine> {
        self.registry.centre_line(self.node.chunk, exit)
    }

    /// The props on it.
    #[inline]
    pub fn spawns(self) -> impl ExactSizeIterator<Item = Spawn> + Clone + 'a {
        let prefab = self.registry.prefab(self.node.chunk);
        self.filling.iter().map(move |&filled| Spawn::new(prefab, filled))
    }

    /// What the runner can hit on the way to an exit, in metres of the run.
    #[inline]
    pub fn hazards(self, exit: usize) -> impl Iterator<Item = (Source, Hazard)> + 'a {
        let (start, filling) = (self.start(), self.filling);
        let way = self.registry.hazards(self.node.chunk).get(exit);
        way.into_iter()
            .flat_map(move |way| hazards_of(way, filling))
            .map(move |(source, hazard)| (source, hazard.shifted(start)))
    }

    /// What the guarantee had to do to it.
    pub fn mending(self) -> Mending {
        Mending {
            redrawn: self.node.mend.redraws > 0,
            thinned: self.node.mend.removed != 0,
            replaced: self.node.is_replacement,
        }
    }

    fn course(self) -> &'a Course {
        self.registry.course(self.node.chunk)
    }
}

impl std::fmt::Debug for LiveChunk<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("LiveChunk");
        fields.field("handle", &self.handle()).field("index", &self.index()).field("start", &self.start());
        fields.field("chunk", self.registry.chunk_id(self.chunk())).field("spawns", &self.filling.len()).finish()
    }
}

/// What makes a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The prop with that position in [`LiveChunk::spawns`].
    Spawn(usize),
    /// The gap with that position in the chunk.
    Gap(usize),
}

/// The hazards of a filled chunk, in metres from its entry.
#[inline]
pub(crate) fn hazards_of(way: &WayHazards, filling: &[Filled]) -> impl Iterator<Item = (Source, Hazard)> {
    let of_props = filling.iter().enumerate().flat_map(|(position, filled)| {
        way.of(filled.point, filled.prop).map(move |hazard| (Source::Spawn(position), hazard))
    });
    way.gaps.iter().map(|&(position, hazard)| (Source::Gap(position), hazard)).chain(of_props)
}

/// How the guarantee stepped in at one chunk. All false: it did not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mending {
    /// Its obstacles and enemies were drawn again.
    pub redrawn: bool,
    /// Some were left out.
    pub thinned: bool,
    /// It stands in for an entry that could not be mended.
    pub replaced: bool,
}

/// A prop on a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// Which prop.
    pub prop: PropIndex,
    /// Its kind.
    pub kind: Kind,
    /// Its spawn point's position among the chunk's own points and then those of nested chunks.
    pub point: usize,
    /// Which instance from the prop's pool it is.
    pub slot: u32,
    /// Where it stands on the chunk.
    pub chunk_from_prop: Pose,
}

impl Spawn {
    #[inline]
    fn new(prefab: &Prefab, Filled { prop, point, slot }: Filled) -> Self {
        let at = &prefab.points[point as usize];
        Self { prop, kind: at.kind, point: point as usize, slot, chunk_from_prop: at.chunk_from_prop }
    }
}

/// One way in which a run could fill a chunk, by the counts of that entry or else the default ones.
pub fn sample_filling(
    registry: &Registry,
    chunk: ChunkIndex,
    entry: Option<EntryIndex>,
    difficulty: f64,
    seed: u64,
) -> Vec<Spawn> {
    let default = crate::project::Entry::new(registry.chunk_id(chunk).clone());
    let entry = entry.map_or(&default, |entry| registry.entry(entry));
    let (safe, counts) = (entry.safe, entry.counts());
    let recipe = Recipe { seed, branch: Branch::default(), index: 0, difficulty, safe, counts, mend: Mend::default() };
    let (prefab, mut filling) = (registry.prefab(chunk), Vec::new());
    Filler::default().fill(prefab, &recipe, &Kind::ALL, &mut filling);
    filling.into_iter().map(|filled| Spawn::new(prefab, filled)).collect()
}
