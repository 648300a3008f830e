//! A chunk as the generator sees it: its ways through, its footprint and its spawn points.

use std::sync::{Arc, OnceLock};

use glam::{DMat3, DQuat, DVec3};

use super::hazards::WayHazards;
use super::{ChunkIndex, Distance, Extremes, Footprint, PropIndex};
use crate::math::{Pose, about};
use crate::mesh::{Expanded, PlacedPoint, expand_chunk};
use crate::path::CentreLine;
use crate::project::{Chunk, DifficultyRange, Gap, Jitter, Kind, Project, PropId, Properties, Variants, Volume, Way};
use crate::random::Random;

/// What of a chunk does not depend on the props.
#[derive(Debug)]
pub(crate) struct ChunkGeometry {
    pub entry_from_chunk: Pose,
    pub exits: Vec<Exit>,
    pub shortest: Distance,
    pub longest: Distance,
    pub volumes: Vec<Volume>,
    pub footprint: Footprint,
    pub extremes: Extremes,
    /// Whether it has hazards outside the counts, which the guarantee cannot thin.
    pub has_uncounted_hazards: bool,
    pub has_gaps: bool,
    /// How far ahead of the entry the nearest gap, or spawn point for a hazard, is. Without end where one is
    /// scaled or jittered.
    pub nearest_hazard: f64,
    pub is_trusted: bool,
}

#[derive(Debug)]
pub(crate) struct Exit {
    /// In the chunk's space.
    pub line: CentreLine,
    /// Those of an assembly's rooms too.
    pub gaps: Vec<Gap>,
    pub length: Distance,
    pub entry_from_exit: Pose,
    /// The direction of travel, in the entry's space.
    pub forward: DVec3,
    pub turns: bool,
    /// Halfway along the line, in the chunk's space.
    pub middle: Pose,
}

impl ChunkGeometry {
    pub fn new(chunk: &Chunk, ways: Vec<Way>, volumes: Vec<Volume>, points: &[PlacedPoint]) -> Self {
        let entry_from_chunk = chunk.entry.pose().inverse();
        let exit = |(anchor, Way { line, gaps }): (&crate::project::Anchor, Way)| {
            let mut entry_from_exit = entry_from_chunk * anchor.pose();
            let turns = entry_from_exit.rotation.xyz().length_squared() > 1e-28;
            if !turns {
                entry_from_exit.rotation = DQuat::IDENTITY;
            }
            let length = Distance::from_metres(line.length());
            let middle = line.pose_at(line.length() / 2.0);
            Exit { line, gaps, length, middle, entry_from_exit, forward: entry_from_exit.forward(), turns }
        };
        let exits: Vec<Exit> = chunk.exits.iter().zip(ways).map(exit).collect();
        let footprint = Footprint::new(&volumes);
        let gaps = || exits.iter().flat_map(|exit| &exit.gaps);
        let most_gaps = exits.iter().map(|exit| exit.gaps.len()).max().unwrap_or(chunk.gaps.len());
        let extremes = Extremes::new(entry_from_chunk.inverse(), &exits, &footprint, points.len() + most_gaps);
        let hazards = || points.iter().filter(|placed| placed.point.kind.is_hazard());
        let ahead = hazards().map(|placed| match placed.point.scale == 1.0 && placed.point.jitter.is_none() {
            true => entry_from_chunk.transform_point(placed.chunk_from_prop.position).z,
            false => f64::NEG_INFINITY,
        });
        Self {
            shortest: extremes.shortest,
            longest: extremes.longest,
            has_uncounted_hazards: hazards().any(|placed| placed.variant.is_some() || placed.point.always),
            has_gaps: gaps().next().is_some(),
            nearest_hazard: ahead.chain(gaps().map(|gap| gap.from)).fold(f64::INFINITY, f64::min),
            is_trusted: chunk.trusted,
            entry_from_chunk,
            exits,
            volumes,
            footprint,
            extremes,
        }
    }

    pub fn is_fork(&self) -> bool {
        self.exits.len() > 1
    }
}

impl Exit {
    /// Where this exit is once the chunk's entry is at `world_from_entry`.
    #[inline]
    pub fn placed(&self, world_from_entry: Pose) -> Pose {
        let position = world_from_entry.transform_point(self.entry_from_exit.position);
        let rotation = world_from_entry.rotation;
        Pose::new(position, if self.turns { (rotation * self.entry_from_exit.rotation).normalize() } else { rotation })
    }
}

/// A chunk together with the props. What depends on those is worked out when it is first asked for,
/// so that an edit of a prop costs little for the chunks that no run comes to.
#[derive(Debug)]
pub(crate) struct CompiledChunk {
    pub geometry: Arc<ChunkGeometry>,
    /// Without its parts.
    expanded: Arc<Expanded>,
    prefab: OnceLock<Box<Prefab>>,
}

impl CompiledChunk {
    pub fn new(geometry: Arc<ChunkGeometry>, expanded: Arc<Expanded>) -> Self {
        Self { geometry, expanded, prefab: OnceLock::new() }
    }

    #[inline]
    pub(super) fn prefab(&self, project: &Project, index: ChunkIndex, props: &PropChoices) -> &Prefab {
        self.prefab.get_or_init(|| {
            // The check expands no chunk without exits. Only a tile asks for the points of one.
            let tile = project.chunks.at(index.get()).filter(|_| self.geometry.exits.is_empty());
            let late = tile.and_then(|(_, chunk)| expand_chunk(project, chunk).ok());
            Box::new(Prefab::new(late.as_ref().unwrap_or(&self.expanded), &self.geometry, project, props))
        })
    }

    pub(super) fn laid(
        &self,
        project: &Project,
        props: &PropChoices,
        pattern: Option<ChunkIndex>,
        is_mirrored: bool,
    ) -> Prefab {
        let (mut expanded, exits) = (Expanded::clone(&self.expanded), &self.geometry.exits);
        let added = pattern.and_then(|pattern| project.chunks.at(pattern.get())).map(|(_, added)| added);
        added.into_iter().for_each(|added| expanded.lay(added, &exits[0].line, &project.runner));
        if is_mirrored {
            expanded.mirror(|exit| &exits[exit].line);
        }
        let mut prefab = Prefab { pattern, is_mirrored, ..Prefab::new(&expanded, &self.geometry, project, props) };
        for gaps in &mut prefab.gaps {
            gaps.extend(added.iter().flat_map(|added| &added.gaps).cloned());
            gaps.iter_mut().filter(|_| is_mirrored).for_each(|gap| *gap = gap.mirrored(project.runner.lanes));
        }
        prefab
    }

    /// How many spawn points it has, those of nested chunks too. A pattern's are numbered on from there.
    pub fn points(&self) -> usize {
        self.expanded.points.len()
    }
}

/// A chunk's spawn points and gaps, as it was authored or in another [layout](super::Layout).
#[derive(Debug)]
pub(crate) struct Prefab {
    pub points: Vec<Point>,
    /// For each exit.
    pub gaps: Vec<Vec<Gap>>,
    pub pattern: Option<ChunkIndex>,
    pub is_mirrored: bool,
    /// No collectible lies farther along.
    pub last_collectible: f64,
    /// In the order of [`Kind::ALL`].
    pub kinds: [KindPoints; 4],
    pub groups: Vec<Group>,
    pub sewn: SewnPoints,
    pub(super) hazards: OnceLock<Vec<WayHazards>>,
}

#[derive(Debug)]
pub(crate) struct Point {
    pub kind: Kind,
    pub chunk_from_prop: Pose,
    pub scale: f64,
    /// The metres along the nearest centre line.
    pub along: f64,
    pub spread: Option<Box<Spread>>,
    pub chance: f64,
    /// Whether it is `always` or scenery, which a tile fills whatever its chance.
    pub is_certain_in_tiles: bool,
    pub phase: Option<f64>,
    pub choices: Arc<Choices>,
    pub properties: Properties,
}

/// A point's jitter, and what that is measured along.
#[derive(Debug)]
pub(crate) struct Spread {
    pub jitter: Jitter,
    /// `None`: the path to `exit`.
    axes: Option<DMat3>,
    exit: usize,
}

/// Where one placing has a prop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub chunk_from_prop: Pose,
    pub scale: f64,
    pub along: f64,
}

impl Point {
    #[inline]
    pub fn at_rest(&self) -> Placement {
        Placement { chunk_from_prop: self.chunk_from_prop, scale: self.scale, along: self.along }
    }

    /// With one draw of its jitter. A mirrored chunk gets the mirror image of the same draw.
    pub fn jittered(&self, geometry: &ChunkGeometry, is_mirrored: bool, random: &mut Random) -> Placement {
        let Some(Spread { jitter, axes, exit }) = self.spread.as_deref() else { return self.at_rest() };
        let side = if is_mirrored { -1.0 } else { 1.0 };
        let [left, up, along, yaw] = [(); 4].map(|()| random.between((-1.0, 1.0)));
        let (offset, rest) = (jitter.at * DVec3::new(side * left, up, along), self.chunk_from_prop);
        let moved = match (axes, geometry.exits.get(*exit)) {
            (None, Some(Exit { line, .. })) => {
                rest.carried(line.pose_at(self.along), line.pose_at(self.along + offset.z), offset)
            }
            _ => Pose::new(rest.position + axes.unwrap_or(DMat3::IDENTITY) * offset, rest.rotation),
        };
        Placement {
            chunk_from_prop: Pose::new(moved.position, moved.rotation * about(DVec3::Y, side * yaw * jitter.yaw)),
            scale: self.scale * random.between(jitter.scale),
            along: self.along + offset.z,
        }
    }
}

/// The props that a point draws among.
#[derive(Debug)]
pub(crate) struct Choices {
    pub props: Vec<Choice>,
    /// Whether some prop is allowed at every difficulty.
    pub never_empty: bool,
    /// The running sums of the weights, if every prop is allowed at every difficulty. Else empty.
    pub sums: Vec<f64>,
    /// The first that is listed, with or without weight.
    first: Option<PropIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub prop: PropIndex,
    pub weight: f64,
    pub difficulty: DifficultyRange,
}

/// The points of one kind that are in no pick-one group, as positions in [`Prefab::points`].
#[derive(Debug, Default)]
pub(crate) struct KindPoints {
    pub counted: Vec<u32>,
    pub always: Vec<u32>,
    /// Whether chance or difficulty can rule out a counted point.
    pub is_uncertain: bool,
    pub has_grouped: bool,
}

/// The points that a level fills, as positions in [`Prefab::points`].
#[derive(Debug, Default)]
pub(crate) struct SewnPoints {
    /// Each with its first prop.
    pub always: Vec<(u32, PropIndex)>,
    /// In the order of [`Kind::ALL`].
    pub first_ordinary: [Option<u32>; 4],
}

/// A pick-one group.
#[derive(Debug)]
pub(crate) struct Group {
    /// The kind whose edits may change the pick: a hazard if it has any, so that coins never do.
    pub lead: Kind,
    /// Its place among the groups with that lead.
    pub ordinal: u64,
    pub weights: Vec<f64>,
    /// The points of each variant.
    pub variants: Vec<Vec<u32>>,
}

/// What the spawn points that list no props draw among.
#[derive(Debug)]
pub(super) struct PropChoices {
    any: [Arc<Choices>; 4],
}

impl PropChoices {
    pub fn new(project: &Project) -> Self {
        let any = Kind::ALL.map(|kind| {
            let of_kind = project.props.values().enumerate().filter(|(_, prop)| prop.kind == kind && !prop.named_only);
            Choices::new(project, of_kind.map(|(position, _)| position))
        });
        Self { any }
    }

    fn of(&self, project: &Project, kind: Kind, listed: &[PropId]) -> Arc<Choices> {
        if listed.is_empty() {
            return self.any[kind as usize].clone();
        }
        Choices::new(project, listed.iter().filter_map(|id| project.props.position(id)))
    }
}

impl Choices {
    fn new(project: &Project, positions: impl Iterator<Item = usize>) -> Arc<Self> {
        let choice = |position: usize| {
            let (_, prop) = project.props.at(position).filter(|(_, prop)| prop.weight > 0.0)?;
            Some(Choice { prop: PropIndex::at(position), weight: prop.weight, difficulty: prop.difficulty })
        };
        let mut positions = positions.peekable();
        let first = positions.peek().copied().map(PropIndex::at);
        let props: Vec<Choice> = positions.filter_map(choice).collect();
        let is_always_allowed = |choice: &Choice| choice.difficulty.allows(0.0) && choice.difficulty.allows(10.0);
        let never_empty = props.iter().any(is_always_allowed);
        let sums = props.iter().scan(0.0, |sum, choice| {
            *sum += choice.weight;
            Some(*sum)
        });
        let sums = if props.iter().all(is_always_allowed) { sums.collect() } else { Vec::new() };
        Arc::new(Self { props, never_empty, sums, first })
    }
}

impl Prefab {
    /// Whether a redraw can change the hazards outside the counts.
    pub fn fixed_hazards_vary(&self) -> bool {
        let varies = |point: &Point| point.chance < 1.0 || point.choices.props.len() > 1 || point.spread.is_some();
        self.hazard_kinds()
            .any(|of_kind| of_kind.has_grouped || of_kind.always.iter().any(|&at| varies(&self.points[at as usize])))
    }

    fn hazard_kinds(&self) -> impl Iterator<Item = &KindPoints> {
        Kind::ALL.iter().zip(&self.kinds).filter(|(kind, _)| kind.is_hazard()).map(|(_, points)| points)
    }

    fn new(
        Expanded { points: placed, groups, .. }: &Expanded,
        geometry: &ChunkGeometry,
        project: &Project,
        props: &PropChoices,
    ) -> Self {
        let group = |variants: &Variants| Group {
            lead: Kind::Scenery,
            ordinal: 0,
            weights: variants.values().copied().collect(),
            variants: vec![Vec::new(); variants.len()],
        };
        let mut prefab = Self {
            points: Vec::with_capacity(placed.len()),
            gaps: geometry.exits.iter().map(|exit| exit.gaps.clone()).collect(),
            pattern: None,
            is_mirrored: false,
            last_collectible: f64::NEG_INFINITY,
            kinds: Default::default(),
            sewn: SewnPoints::default(),
            groups: groups.iter().map(group).collect(),
            hazards: OnceLock::new(),
        };
        for (position, PlacedPoint { point, chunk_from_prop, variant, beside: (exit, beside), axes, .. }) in
            (0..).zip(placed)
        {
            let choices = props.of(project, point.kind, &point.props);
            let of_kind = &mut prefab.kinds[point.kind as usize];
            if let &Some((group, variant)) = variant {
                let group = &mut prefab.groups[group];
                group.variants[variant].push(position);
                group.lead = std::cmp::min_by_key(group.lead, point.kind, |&kind| (!kind.is_hazard(), kind));
                of_kind.has_grouped = true;
            } else if point.always || point.kind == Kind::Scenery {
                of_kind.always.push(position);
            } else {
                of_kind.counted.push(position);
                of_kind.is_uncertain |= point.chance < 1.0 || !choices.never_empty;
            }
            match (point.always, variant) {
                (true, None | Some((_, 0))) => prefab.sewn.always.extend(choices.first.map(|prop| (position, prop))),
                (false, None) => _ = prefab.sewn.first_ordinary[point.kind as usize].get_or_insert(position),
                _ => {}
            }
            if point.kind == Kind::Collectible {
                prefab.last_collectible = prefab.last_collectible.max(beside.z + point.jitter.at.z);
            }
            let spread = Spread { jitter: point.jitter, axes: (!point.follows_path()).then_some(*axes), exit: *exit };
            prefab.points.push(Point {
                kind: point.kind,
                chunk_from_prop: *chunk_from_prop,
                scale: point.scale,
                along: beside.z,
                spread: (!point.jitter.is_none()).then(|| Box::new(spread)),
                chance: point.chance,
                is_certain_in_tiles: point.always || point.kind == Kind::Scenery,
                phase: point.phase,
                properties: point.properties.clone(),
                choices,
            });
        }
        let mut counts = [0; 4];
        for group in &mut prefab.groups {
            group.ordinal = counts[group.lead as usize];
            counts[group.lead as usize] += 1;
        }
        prefab
    }
}
