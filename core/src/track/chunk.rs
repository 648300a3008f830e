//! A placed chunk and its props, as the generator keeps them and as a game sees them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::branches::Branch;
use super::fill::{FillSpec, Filled, Mend, Site};
use super::filling::Filling;
use super::space::BodyId;
use super::{Column, Reason};
use crate::math::Pose;
use crate::mesh::{PlacedPart, pit};
use crate::motion::{Hazard, Mover};
use crate::path::CentreLine;
use crate::project::{Gap, Kind, LevelId, Movement, Prop, Properties};
use crate::registry::{
    ChunkGeometry, ChunkIndex, Distance, EntryIndex, Layout, Placement, Prefab, PropIndex, Registry, ThemeIndex,
    WayHazards,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// How many chunks were placed before it in this run, on any branch.
    pub ordinal: u64,
    pub index: u64,
    pub branch: Branch,
    pub origin: Origin,
    pub chunk: ChunkIndex,
    pub layout: Layout,
    pub theme: Option<ThemeIndex>,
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
    /// Whether it is the last column of its level.
    pub ends_level: bool,
    /// That level's position in the registry, if it is there.
    pub level: Option<u32>,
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
    pub fn fill_spec<'a>(&self, registry: &'a Registry, seed: u64) -> Option<FillSpec<'a>> {
        let site = Site { seed, branch: self.branch, index: self.index, mend: self.mend };
        Some(FillSpec::new(registry, self.entry()?, self.layout, site, self.theme, self.difficulty))
    }
}

/// Names a spawned chunk. One [`Track`](super::Track) never uses a handle twice, even after a reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(pub(super) u64);

impl Handle {
    /// It as a number, to hand to other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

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

    /// The name of that column's level, if it is one of the registry's.
    pub fn level(self) -> Option<&'a LevelId> {
        self.registry.level_id(self.node.level?)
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

    /// The chunk that was laid on it as a pattern, if one was.
    pub fn pattern(self) -> Option<ChunkIndex> {
        self.prefab().pattern
    }

    /// Whether its spawn points and gaps are mirrored left to right. Its parts never are.
    pub fn is_mirrored(self) -> bool {
        self.prefab().is_mirrored
    }

    /// The theme that it belongs to, if any.
    pub fn theme(self) -> Option<ThemeIndex> {
        self.node.theme
    }

    /// Where there is no floor on the way to an exit: its prefab's gaps and then its pattern's, as they were laid.
    pub fn gaps(self, exit: usize) -> &'a [Gap] {
        self.filling.gaps.as_ref().or(self.prefab().gaps.get(exit)).map_or(&[], Vec::as_slice)
    }

    /// Dark patches, in the chunk's space, for the gaps that its prefab was not built with: a pattern's, and
    /// mirrored ones. Each call builds their meshes anew.
    pub fn pits(self) -> Vec<PlacedPart> {
        let runner = &self.registry.project().runner;
        let ways = self.geometry().exits.iter().enumerate().flat_map(|(exit, way)| {
            let is_new = |gap: &&Gap| {
                let lacks = |gap: &Gap, lane| gap.lanes.is_empty() || gap.lanes.contains(&lane);
                let is_built = |own: &Gap| {
                    (own.from, own.to) == (gap.from, gap.to)
                        && (0..runner.lanes).all(|lane| lacks(own, lane) == lacks(gap, lane))
                };
                !way.gaps.iter().any(is_built)
            };
            self.gaps(exit).iter().filter(is_new).flat_map(|gap| pit(gap, &way.line, runner)).collect::<Vec<_>>()
        });
        ways.collect()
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
        let Self { registry, filling, .. } = self;
        let drawn = self.node.fill_spec(registry, self.seed);
        filling.props.iter().map(move |&filled| match &drawn {
            Some(fill_spec) => fill_spec.spawn(filled),
            None => filling.sewn_spawn(registry, self.prefab(), filled),
        })
    }

    /// The prop with that position in [`spawns`](Self::spawns).
    pub fn spawn(self, position: usize) -> Option<Spawn> {
        let &filled = self.filling.props.get(position)?;
        Some(match self.node.fill_spec(self.registry, self.seed) {
            Some(fill_spec) => fill_spec.spawn(filled),
            None => self.filling.sewn_spawn(self.registry, self.prefab(), filled),
        })
    }

    /// The designer's own values on the spawn point of one of its props. `None` where a level put it on no point.
    pub fn point_properties(self, spawn: &Spawn) -> Option<&'a Properties> {
        self.prefab().points.get(spawn.point).map(|point| &point.properties)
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

    /// What the runner can hit on the way to an exit, in metres of the run.
    #[inline]
    pub fn hazards(self, exit: usize) -> impl Iterator<Item = (Source, Hazard)> + 'a {
        let (start, drawn) = (self.start(), self.node.fill_spec(self.registry, self.seed));
        let sewn = if drawn.is_none() { self.sewn_hazards(exit) } else { Vec::new() };
        let drawn = drawn.into_iter().flat_map(move |fill_spec| fill_spec.hazards(exit, &self.filling.props));
        let standing = drawn.chain(sewn).filter(move |&(source, _)| self.filling.has(source));
        standing.map(move |(source, hazard)| (source, hazard.shifted(start)))
    }

    /// A level may put any prop anywhere, so its hazards are in no table.
    fn sewn_hazards(self, exit: usize) -> Vec<(Source, Hazard)> {
        let Some(way) = self.registry.hazards(self.node.chunk, self.prefab()).get(exit) else { return Vec::new() };
        let gaps = way.corridor.gaps(self.gaps(exit)).map(|(position, hazard)| (Source::Gap(position), hazard));
        let props =
            self.spawns().enumerate().filter(|(_, spawn)| spawn.kind.is_hazard()).flat_map(|(position, spawn)| {
                spawn.hazards(self.registry, way).into_iter().map(move |hazard| (Source::Spawn(position), hazard))
            });
        gaps.chain(props).collect()
    }

    /// Where the runner can pick up a collectible on the way to an exit, in metres of the run, each
    /// with its position in [`spawns`](Self::spawns).
    pub fn pickups(self, exit: usize) -> impl Iterator<Item = (usize, Hazard)> + 'a {
        let (registry, prefab, start) = (self.registry, self.prefab(), self.start());
        registry.hazards(self.node.chunk, prefab).get(exit).into_iter().flat_map(move |way| {
            let table = registry.pickups(prefab, way);
            self.filling.props.iter().enumerate().flat_map(move |(position, filled)| {
                let row = table.get(filled.point as usize).filter(|_| !filled.is_taken).map_or(&[][..], Vec::as_slice);
                let tabled = row.iter().filter(move |(prop, _)| *prop == filled.prop);
                // Jitter, drops and levels put props where the table has none.
                let is_elsewhere = !filled.is_taken
                    && tabled.clone().next().is_none()
                    && registry.prop(filled.prop).kind == Kind::Collectible;
                let spawn = move || self.spawn(position).expect("it is one of its props");
                let elsewhere = if is_elsewhere { spawn().hazards(registry, way) } else { Vec::new() };
                let tabled = tabled.map(move |(_, stretch)| stretch.with_phase(|| spawn().phase.unwrap_or(0.0)));
                tabled.chain(elsewhere).map(move |stretch| (position, stretch.shifted(start)))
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

    #[inline]
    fn prefab(self) -> &'a Prefab {
        self.registry.laid(self.node.chunk, self.node.layout)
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
    /// The gap with that position in [`LiveChunk::gaps`].
    Gap(usize),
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
    /// Its spawn point's position among the chunk's own points and then those of nested chunks and of its pattern.
    /// A level's props that stand on no point are numbered on from there.
    pub point: usize,
    /// Which instance from the prop's pool it is.
    pub slot: u32,
    /// Where it stands on the chunk. [`Track::prop_pose`](super::Track::prop_pose) gives where a mover is.
    pub chunk_from_prop: Pose,
    /// The factor on its size, around its spawn point.
    pub scale: f64,
    /// If it swings or blinks, how far through its period it is as the runner passes, from 0 to 1.
    pub phase: Option<f64>,
    /// Whether the game has [taken](super::Track::take) it. Then it is not to be shown, and nothing hits it.
    pub is_taken: bool,
}

impl Spawn {
    #[inline]
    pub(super) fn new(
        registry: &Registry,
        Filled { prop, point, slot, is_taken }: Filled,
        Placement { chunk_from_prop, scale, .. }: Placement,
        phase: impl FnOnce() -> f64,
    ) -> Self {
        let Prop { kind, motion, .. } = **registry.prop(prop);
        let phase = motion.is_some_and(Movement::has_phase).then(phase);
        Self { prop, kind, point: point as usize, slot, chunk_from_prop, scale, phase, is_taken }
    }

    /// What its hit box takes up of a way, in metres from the entry.
    pub(super) fn hazards(&self, registry: &Registry, way: &WayHazards) -> Vec<Hazard> {
        let hazards = way.corridor.scaled_prop(self.chunk_from_prop, registry.prop(self.prop), self.scale);
        hazards.into_iter().map(|hazard| hazard.with_phase(|| self.phase.unwrap_or(0.0))).collect()
    }
}
