//! The path through an assembly: a chunk whose nested chunks join anchor to anchor.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::{Chunk, Gap, Project, Shape};
use crate::limits::{ASSEMBLY_ROOMS, NESTING_DEPTH};
use crate::math::{Pose, about, degrees_between, tidy};
use crate::path::CentreLine;

/// Anchors join if they are within so many metres and degrees of each other.
const NEAR: f64 = 0.02;
const PARALLEL: f64 = 1.0;

/// The path from a chunk's entry to one of its exits.
#[derive(Clone, Debug)]
pub struct Way {
    /// In the chunk's space.
    pub line: CentreLine,
    /// The chunk's own, and then those of the nested chunks that it follows.
    pub gaps: Vec<Gap>,
}

/// One way through a nested chunk, where its part puts it.
#[derive(Clone, Copy)]
struct Passage<'a> {
    chunk: &'a Chunk,
    exit: usize,
    transform: DAffine3,
    /// Whether it is entered by that exit.
    is_backwards: bool,
    ends: [Pose; 2],
}

impl Project {
    /// The way to that exit, if the chunk has it. An assembly whose chain is broken goes by its anchors.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn way(&self, chunk: &Chunk, exit: usize) -> Option<Way> {
        self.way_within(chunk, exit, 0, &mut { ASSEMBLY_ROOMS })
    }

    /// The ways to all its exits.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn ways(&self, chunk: &Chunk) -> Vec<Way> {
        (0..chunk.exits.len()).filter_map(|exit| self.way(chunk, exit)).collect()
    }

    /// The way through the nested chunks to that exit, whether the chunk follows it or not; or else the
    /// last anchor that a chain from the entry gets to.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn chain(&self, chunk: &Chunk, exit: usize) -> Result<Way, Pose> {
        self.chain_within(chunk, exit, 0, &mut { ASSEMBLY_ROOMS })
    }

    fn way_within(&self, chunk: &Chunk, exit: usize, depth: u32, rooms: &mut usize) -> Option<Way> {
        let follows = chunk.follows_parts && depth <= NESTING_DEPTH;
        let chain = follows.then(|| self.chain_within(chunk, exit, depth, rooms).ok()).flatten();
        chain.or_else(|| Some(Way { line: chunk.centre_line(exit)?, gaps: chunk.gaps.clone() }))
    }

    fn chain_within(&self, chunk: &Chunk, exit: usize, depth: u32, rooms: &mut usize) -> Result<Way, Pose> {
        let entry = chunk.entry.pose();
        let goal = chunk.exits.get(exit).ok_or(entry)?.pose();
        let (mut legs, mut gaps, mut start) = (Vec::new(), chunk.gaps.clone(), 0.0);
        for passage in joined(self.passages(chunk), entry, goal, rooms)? {
            let inner = self.way_within(passage.chunk, passage.exit, depth + 1, rooms).ok_or(entry)?;
            let placed = passage.legs(&inner.line);
            let length: f64 = placed.iter().map(CentreLine::length).sum();
            let along = |metres: f64| {
                let share = metres / inner.line.length().max(1e-9);
                tidy(start + length * if passage.is_backwards { 1.0 - share } else { share })
            };
            let is_flipped = passage.is_backwards != (passage.transform.matrix3.determinant() < 0.0);
            for gap in &inner.gaps {
                let (from, to) = (along(gap.from), along(gap.to));
                let gap = if is_flipped { gap.mirrored(self.runner.lanes) } else { gap.clone() };
                gaps.push(Gap { from: from.min(to), to: from.max(to), ..gap });
            }
            legs.extend(placed);
            start += length;
        }
        Ok(Way { line: CentreLine::chain(entry, goal, legs), gaps })
    }

    /// Those that lead forwards come first.
    fn passages<'a>(&'a self, chunk: &Chunk) -> Vec<Passage<'a>> {
        let mut passages = Vec::new();
        for part in &chunk.parts {
            let Shape::Chunk { id } = &part.shape else { continue };
            let Some(nested) = self.chunks.get(id) else { continue };
            for (exit, anchor) in nested.exits.iter().enumerate() {
                let transform = part.transform();
                let ends = [&nested.entry, anchor].map(|anchor| transformed(anchor.pose(), transform));
                let forwards = Passage { chunk: nested, exit, transform, is_backwards: false, ends };
                passages.extend([forwards, Passage { is_backwards: true, ends: reversed(ends), ..forwards }]);
            }
        }
        passages.sort_by_key(|passage| passage.is_backwards);
        passages
    }
}

impl Passage<'_> {
    fn legs(&self, line: &CentreLine) -> Vec<CentreLine> {
        let placed = line.leg_ends().map(|ends| ends.map(|end| transformed(end, self.transform)));
        let mut ends: Vec<_> = placed.map(|ends| if self.is_backwards { reversed(ends) } else { ends }).collect();
        if self.is_backwards {
            ends.reverse();
        }
        ends.into_iter().map(|[entry, exit]| CentreLine::new(entry, exit)).collect()
    }
}

/// The fewest passages that lead from one pose to the other. Each that is tried costs one of the `rooms`.
fn joined<'a>(mut unused: Vec<Passage<'a>>, from: Pose, to: Pose, rooms: &mut usize) -> Result<Vec<Passage<'a>>, Pose> {
    // Each with the position of the one before it.
    let mut reached: Vec<(Passage<'_>, Option<usize>)> = Vec::new();
    let (mut at, mut before) = (from, None);
    while before.is_none() || !joins(at, to) {
        reached.extend(unused.extract_if(.., |passage| joins(passage.ends[0], at)).map(|passage| (passage, before)));
        let next = before.map_or(0, |before| before + 1);
        *rooms = rooms.checked_sub(1).ok_or(at)?;
        (at, before) = (reached.get(next).ok_or(at)?.0.ends[1], Some(next));
    }
    let mut chain: Vec<_> = std::iter::successors(before, |&own| reached[own].1).map(|own| reached[own].0).collect();
    chain.reverse();
    Ok(chain)
}

fn joins(one: Pose, other: Pose) -> bool {
    one.position.distance(other.position) <= NEAR
        && degrees_between(one.forward(), other.forward()).max(degrees_between(one.up(), other.up())) <= PARALLEL
}

/// The same ends for a runner who comes the other way.
fn reversed([entry, exit]: [Pose; 2]) -> [Pose; 2] {
    [exit, entry].map(|end| Pose::new(end.position, end.rotation * about(DVec3::Y, 180.0)))
}

/// The transform may scale and mirror.
fn transformed(pose: Pose, transform: DAffine3) -> Pose {
    let forward = transform.transform_vector3(pose.forward()).normalize_or(DVec3::Z);
    let left = transform.transform_vector3(pose.up()).cross(forward).normalize_or(forward.any_orthonormal_vector());
    let rotation = DQuat::from_mat3(&DMat3::from_cols(left, forward.cross(left), forward));
    Pose::new(transform.transform_point3(pose.position), rotation.normalize())
}
