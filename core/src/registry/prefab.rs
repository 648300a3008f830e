//! A chunk as the generator sees it: its ways through, its footprint and its spawn points.

use std::sync::{Arc, OnceLock};

use glam::{DQuat, DVec3};

use super::hazards::WayHazards;
use super::{Distance, Footprint, PropIndex};
use crate::math::Pose;
use crate::mesh::PlacedPoint;
use crate::path::CentreLine;
use crate::project::{Chunk, DifficultyRange, Kind, Project, PropId, Variants, Volume};

/// What of a chunk does not depend on the props.
#[derive(Debug)]
pub(crate) struct Course {
    pub entry_from_chunk: Pose,
    pub exits: Vec<Exit>,
    pub shortest: Distance,
    pub longest: Distance,
    pub volumes: Vec<Volume>,
    pub footprint: Footprint,
}

#[derive(Debug)]
pub(crate) struct Exit {
    /// In the chunk's space.
    pub line: CentreLine,
    pub length: Distance,
    pub entry_from_exit: Pose,
    /// The direction of travel, in the entry's space.
    pub forward: DVec3,
    pub turns: bool,
    /// Halfway along the line, in the chunk's space.
    pub middle: Pose,
}

impl Course {
    pub fn new(chunk: &Chunk, lines: Vec<CentreLine>, volumes: Vec<Volume>) -> Self {
        let entry_from_chunk = chunk.entry.pose().inverse();
        let exit = |(anchor, line): (&crate::project::Anchor, CentreLine)| {
            let mut entry_from_exit = entry_from_chunk * anchor.pose();
            let turns = entry_from_exit.rotation.xyz().length_squared() > 1e-28;
            if !turns {
                entry_from_exit.rotation = DQuat::IDENTITY;
            }
            let length = Distance::from_metres(line.length());
            let middle = line.pose_at(line.length() / 2.0);
            Exit { line, length, middle, entry_from_exit, forward: entry_from_exit.forward(), turns }
        };
        let exits: Vec<Exit> = chunk.exits.iter().zip(lines).map(exit).collect();
        let lengths = || exits.iter().map(|exit| exit.length);
        let (shortest, longest) = (lengths().min().unwrap_or_default(), lengths().max().unwrap_or_default());
        Self { entry_from_chunk, exits, shortest, longest, footprint: Footprint::new(&volumes), volumes }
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

#[derive(Debug)]
pub(crate) struct Prefab {
    pub course: Arc<Course>,
    pub points: Vec<Point>,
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
    pub chance: f64,
    pub choices: Arc<Choices>,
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

/// What spawn points need to know of a project's props.
#[derive(Debug)]
pub(crate) struct PropChoices<'a> {
    project: &'a Project,
    any: [Arc<Choices>; 4],
}

impl<'a> PropChoices<'a> {
    pub fn new(project: &'a Project) -> Self {
        let any = Kind::ALL.map(|kind| {
            let of_kind = project.props.values().enumerate().filter(|(_, prop)| prop.kind == kind);
            Choices::new(project, of_kind.map(|(position, _)| position))
        });
        Self { project, any }
    }

    pub fn of(&self, kind: Kind, listed: &[PropId]) -> Arc<Choices> {
        if listed.is_empty() {
            return self.any[kind as usize].clone();
        }
        Choices::new(self.project, listed.iter().filter_map(|id| self.project.props.position(id)))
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
    /// Whether it has hazards outside the counts, which the guarantee cannot thin.
    pub fn has_uncounted_hazards(&self) -> bool {
        self.hazard_kinds().any(|points| points.has_grouped || !points.always.is_empty())
    }

    /// Whether a redraw can change those.
    pub fn fixed_hazards_vary(&self) -> bool {
        let varies = |point: &Point| point.chance < 1.0 || point.choices.props.len() > 1;
        self.hazard_kinds()
            .any(|of_kind| of_kind.has_grouped || of_kind.always.iter().any(|&at| varies(&self.points[at as usize])))
    }

    fn hazard_kinds(&self) -> impl Iterator<Item = &KindPoints> {
        Kind::ALL.iter().zip(&self.kinds).filter(|(kind, _)| kind.is_hazard()).map(|(_, points)| points)
    }

    pub fn new(course: Arc<Course>, placed: &[PlacedPoint], groups: &[Variants], props: &PropChoices<'_>) -> Self {
        let group = |variants: &Variants| Group {
            lead: Kind::Scenery,
            ordinal: 0,
            weights: variants.values().copied().collect(),
            variants: vec![Vec::new(); variants.len()],
        };
        let mut prefab = Self {
            course,
            points: Vec::new(),
            kinds: Default::default(),
            sewn: SewnPoints::default(),
            groups: groups.iter().map(group).collect(),
            hazards: OnceLock::new(),
        };
        for (position, PlacedPoint { point, chunk_from_prop, variant, .. }) in (0..).zip(placed) {
            let choices = props.of(point.kind, &point.props);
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
            let chance = point.chance;
            prefab.points.push(Point { kind: point.kind, chunk_from_prop: *chunk_from_prop, chance, choices });
        }
        let mut counts = [0; 4];
        for group in &mut prefab.groups {
            group.ordinal = counts[group.lead as usize];
            counts[group.lead as usize] += 1;
        }
        prefab
    }
}
