//! A placed chunk and its props, as the generator keeps them and as a game sees them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::branches::Branch;
use super::fill::{FillSpec, Filled, Filler, Filling, Mend};
use super::space::BodyId;
use super::{Column, Reason};
use crate::math::Pose;
use crate::motion::{Hazard, Mover};
use crate::path::CentreLine;
use crate::project::{Kind, Movement, Prop};
use crate::registry::{ChunkGeometry, ChunkIndex, Distance, EntryIndex, PropIndex, Registry, WayHazards};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// How many chunks were placed before it in this run, on any branch.
    pub ordinal: u64,
    pub index: u64,
    pub branch: Branch,
    pub origin: Origin,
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

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Entry(EntryIndex),
    Column(Column),
}

impl Node {
    #[inline]
    pub fn entry(&self) -> Option<EntryIndex> {
        if let Origin::Entry(entry) = self.origin { Some(entry) } else { None }
    }

    /// `None` for a column of a level, where nothing is drawn.
    #[inline]
    pub fn fill_spec(&self, registry: &Registry, seed: u64) -> Option<FillSpec> {
        Some(FillSpec::new(seed, self.branch, self.index, self.difficulty, registry.rule(self.entry()?), self.mend))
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
    pub(super) seed: u64,
    pub(super) node: &'a Node,
    pub(super) filling: &'a Filling,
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
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn ordinal(self) -> u64 {
        self.node.ordinal
    }

    /// The registry entry that placed it, if one did.
    pub fn entry(self) -> Option<EntryIndex> {
        self.node.entry()
    }

    /// The column of a level that placed it, if one did.
    pub fn column(self) -> Option<Column> {
        if let Origin::Column(column) = self.node.origin { Some(column) } else { None }
    }

    /// How that entry was picked.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn reason(self) -> Reason {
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
        self.geometry().exits.len()
    }

    /// The exit taken. `None` at a fork whose choice has not yet taken effect.
    pub fn exit(self) -> Option<usize> {
        self.node.exit.map(usize::from)
    }

    /// Its placement.
    #[inline]
    pub fn world_from_chunk(self) -> Pose {
        self.node.world_from_entry * self.geometry().entry_from_chunk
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
        self.geometry().exits.get(exit).map(|exit| exit.placed(self.node.world_from_entry))
    }

    /// The path to one of its exits, in the chunk's space.
    pub fn centre_line(self, exit: usize) -> Option<&'a CentreLine> {
        self.registry.centre_line(self.node.chunk, exit)
    }

    /// The props on it.
    #[inline]
    pub fn spawns(self) -> impl ExactSizeIterator<Item = Spawn> + Clone + 'a {
        let Self { registry, node, filling, .. } = self;
        filling
            .props
            .iter()
            .map(move |&filled| Spawn::new(registry, node.chunk, filling, filled, || self.phase(filled.point)))
    }

    fn phase(self, point: u32) -> f64 {
        let prefab = self.registry.prefab(self.node.chunk);
        let drawn = self.node.fill_spec(self.registry, self.seed).map(|fill_spec| fill_spec.phase(prefab, point));
        drawn.unwrap_or_else(|| self.filling.sewn_phase(prefab, point))
    }

    /// How one of its props moves, if it does, with the path that is nearest to it.
    pub(super) fn mover(self, spawn: &Spawn) -> Option<(&'a CentreLine, Mover)> {
        let movement = self.registry.prop(spawn.prop).motion?;
        let beside =
            self.geometry().exits.iter().map(|exit| (&exit.line, exit.line.locate(spawn.chunk_from_prop.position)));
        let (line, place) = beside.min_by(|a, b| a.1.x.abs().total_cmp(&b.1.x.abs()))?;
        Some((line, Mover { movement, phase: spawn.phase.unwrap_or(0.0), at: self.start() + place.z }))
    }

    /// Whether the proof skips it.
    pub fn is_trusted(self) -> bool {
        self.geometry().is_trusted
    }

    /// Its [hazards](Self::hazards) as the proof takes them.
    #[inline]
    pub(crate) fn judged_hazards(self, exit: usize) -> impl Iterator<Item = Hazard> + 'a {
        let trust = self.registry.trust(self.node.chunk, exit).map(|trust| trust.shifted(self.start()));
        let own = self.hazards(exit).take(if trust.is_some() { 0 } else { usize::MAX });
        own.map(|(_, hazard)| hazard).chain(trust)
    }

    fn hazards_at(self, way: &WayHazards, spawn: Spawn) -> impl Iterator<Item = Hazard> + use<> {
        let hazards = way.corridor.prop(spawn.chunk_from_prop, self.registry.prop(spawn.prop));
        hazards.into_iter().map(move |hazard| hazard.with_phase(|| spawn.phase.unwrap_or(0.0)))
    }

    /// What the runner can hit on the way to an exit, in metres of the run.
    #[inline]
    pub fn hazards(self, exit: usize) -> impl Iterator<Item = (Source, Hazard)> + 'a {
        let (start, way) = (self.start(), self.registry.hazards(self.node.chunk).get(exit));
        // A level may put any prop anywhere, so its hazards are in no table.
        let (drawn, sewn) = if self.entry().is_some() { (&self.filling.props[..], 0) } else { (&[][..], usize::MAX) };
        let of_way = move |way: &'a WayHazards| {
            let spawns = self.spawns().take(sewn).enumerate().filter(|(_, spawn)| spawn.kind.is_hazard());
            hazards_of(way, drawn, move |point| self.phase(point)).chain(spawns.flat_map(move |(position, spawn)| {
                self.hazards_at(way, spawn).map(move |hazard| (Source::Spawn(position), hazard))
            }))
        };
        way.into_iter().flat_map(of_way).map(move |(source, hazard)| (source, hazard.shifted(start)))
    }

    /// Where the runner can pick up a collectible on the way to an exit, in metres of the run, each
    /// with its position in [`spawns`](Self::spawns). They are worked out at each call.
    pub fn pickups(self, exit: usize) -> impl Iterator<Item = (usize, Hazard)> + 'a {
        self.registry.hazards(self.node.chunk).get(exit).into_iter().flat_map(move |way| {
            let collectibles = self.spawns().enumerate().filter(|(_, spawn)| spawn.kind == Kind::Collectible);
            collectibles.flat_map(move |(position, spawn)| {
                self.hazards_at(way, spawn).map(move |stretch| (position, stretch.shifted(self.start())))
            })
        })
    }

    /// What the guarantee had to do to it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn mending(self) -> Mending {
        Mending {
            redrawn: self.node.mend.redraws > 0,
            thinned: self.node.mend.removed != 0,
            replaced: self.node.is_replacement,
        }
    }

    fn geometry(self) -> &'a ChunkGeometry {
        self.registry.geometry(self.node.chunk)
    }
}

impl std::fmt::Debug for LiveChunk<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("LiveChunk");
        fields.field("handle", &self.handle()).field("index", &self.index()).field("start", &self.start());
        fields.field("chunk", self.registry.chunk_id(self.chunk())).field("spawns", &self.filling.props.len()).finish()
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
pub(crate) fn hazards_of(
    way: &WayHazards,
    filling: &[Filled],
    phase: impl Fn(u32) -> f64 + Copy,
) -> impl Iterator<Item = (Source, Hazard)> {
    let of_props = filling.iter().enumerate().flat_map(move |(position, filled)| {
        way.of(filled.point, filled.prop, move || phase(filled.point))
            .map(move |hazard| (Source::Spawn(position), hazard))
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
    /// A level's props that stand on no point are numbered on from there.
    pub point: usize,
    /// Which instance from the prop's pool it is.
    pub slot: u32,
    /// Where it stands on the chunk. [`Track::prop_pose`](super::Track::prop_pose) gives where a mover is.
    pub chunk_from_prop: Pose,
    /// If it swings or blinks, how far through its period it is as the runner passes, from 0 to 1.
    pub phase: Option<f64>,
}

impl Spawn {
    #[inline]
    fn new(
        registry: &Registry,
        chunk: ChunkIndex,
        filling: &Filling,
        Filled { prop, point, slot }: Filled,
        phase: impl FnOnce() -> f64,
    ) -> Self {
        let chunk_from_prop = filling.pose(registry.prefab(chunk), point);
        let Prop { kind, motion, .. } = **registry.prop(prop);
        let phase = motion.is_some_and(Movement::has_phase).then(phase);
        Self { prop, kind, point: point as usize, slot, chunk_from_prop, phase }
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
    let fill_spec =
        FillSpec { seed, branch: Branch::default(), index: 0, difficulty, safe, counts, mend: Mend::default() };
    let (prefab, mut filling) = (registry.prefab(chunk), Filling::default());
    Filler::default().fill(prefab, &fill_spec, &Kind::ALL, &mut filling.props);
    filling
        .props
        .iter()
        .map(|&filled| Spawn::new(registry, chunk, &filling, filled, || fill_spec.phase(prefab, filled.point)))
        .collect()
}
