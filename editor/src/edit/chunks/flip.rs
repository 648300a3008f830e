//! A chunk mirrored left to right, or run the other way.

use std::collections::HashMap;

use chunkwright_core::math::{Pose, tidy};
use chunkwright_core::project::{Anchor, Chunk, ChunkId, Gap, Kind, Part, Profile, Project, Runner, Shape, SpawnPoint};
use glam::DQuat;

use super::paths::{heading, short_of_exit};
use super::{Paths, clip, create};

const HALF_TURN: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    Mirror,
    Reverse,
}

impl Flip {
    pub fn adjective(self) -> &'static str {
        match self {
            Self::Mirror => "mirrored",
            Self::Reverse => "reversed",
        }
    }

    /// Adds a flipped copy of a chunk. `None` if there is no such chunk, or it cannot be flipped so.
    ///
    /// A spawn point's angles are relative to the outermost path, so no placing can flip them. A nested
    /// chunk whose angles must change is swapped for a twin with the new ones.
    pub fn add(self, project: &mut Project, id: &ChunkId) -> Option<ChunkId> {
        let original = project.chunks.get(id)?;
        let mut chunk = match self {
            Self::Mirror => mirrored(original, &project.runner),
            Self::Reverse => reversed(original, project)?,
        };
        self.nest_twins(project, &mut chunk, &mut HashMap::new());
        Some(self.add_named_after(project, id, chunk))
    }

    fn add_named_after(self, project: &mut Project, id: &ChunkId, chunk: Chunk) -> ChunkId {
        create::add_chunk(project, &format!("{id}-{}", self.adjective()), chunk)
    }

    fn turn(self, point: &mut SpawnPoint) {
        match (self, point.kind) {
            (Self::Mirror, _) => negate([&mut point.yaw, &mut point.roll]),
            (Self::Reverse, Kind::Scenery) => point.set_rotation(HALF_TURN * point.rotation()),
            (Self::Reverse, _) => negate([&mut point.pitch, &mut point.roll]),
        }
    }

    fn nest_twins(self, project: &mut Project, chunk: &mut Chunk, twins: &mut HashMap<ChunkId, ChunkId>) {
        for part in &mut chunk.parts {
            let Shape::Chunk { id } = &mut part.shape else { continue };
            if !twins.contains_key(id) {
                // Until its twin is known it stands for itself, which ends a nesting cycle.
                twins.insert(id.clone(), id.clone());
                let twin = self.twin(project, id, twins);
                twins.extend(twin.map(|twin| (id.clone(), twin)));
            }
            *id = twins[&*id].clone();
        }
    }

    /// `None` where the chunk serves as it is.
    fn twin(self, project: &mut Project, id: &ChunkId, twins: &mut HashMap<ChunkId, ChunkId>) -> Option<ChunkId> {
        let original = project.chunks.get(id)?.clone();
        let mut twin = Chunk::clone(&original);
        twin.spawn_points.iter_mut().for_each(|point| self.turn(point));
        self.nest_twins(project, &mut twin, twins);
        if twin == *original {
            return None;
        }
        let existing = project.chunks.iter().find(|(_, chunk)| ***chunk == twin).map(|(id, _)| id.clone());
        Some(existing.unwrap_or_else(|| self.add_named_after(project, id, twin)))
    }
}

/// Without leaving a negative zero in the file.
fn negate<const N: usize>(values: [&mut f64; N]) {
    values.into_iter().for_each(|value| *value = 0.0 - *value);
}

fn mirror_lane<'a>(lanes: impl Iterator<Item = &'a mut u32>, runner: &Runner) {
    lanes.filter(|lane| **lane < runner.lanes).for_each(|lane| *lane = runner.lanes - 1 - *lane);
}

fn mirror_lanes(gap: &mut Gap, runner: &Runner) {
    mirror_lane(gap.lanes.iter_mut(), runner);
    gap.lanes.reverse();
}

fn mirror_part(part: &mut Part) {
    negate([&mut part.at.x, &mut part.yaw, &mut part.roll]);
    let is_lopsided = matches!(
        part.shape,
        Shape::Model { .. } | Shape::Chunk { .. } | Shape::Sweep { profile: Profile::Points { .. }, .. }
    );
    if is_lopsided {
        negate([&mut part.scale.x]);
    }
}

/// Left turns become right turns, and what stood in the left lane stands in the right.
pub(super) fn mirrored(chunk: &Chunk, runner: &Runner) -> Chunk {
    let mut chunk = chunk.clone();
    for anchor in chunk.exits.iter_mut().chain([&mut chunk.entry]) {
        negate([&mut anchor.at.x, &mut anchor.yaw, &mut anchor.roll]);
    }
    chunk.parts.iter_mut().for_each(mirror_part);
    for point in &mut chunk.spawn_points {
        negate([&mut point.at.x]);
        mirror_lane(point.lane.iter_mut(), runner);
        Flip::Mirror.turn(point);
    }
    chunk.gaps.iter_mut().for_each(|gap| mirror_lanes(gap, runner));
    chunk.footprint.iter_mut().flat_map(|volume| &mut volume.outline).for_each(|corner| negate([&mut corner.x]));
    chunk
}

/// The same place, entered at its first exit and left at its entry. `None` without an exit.
///
/// Scenery stays as it stood; other props turn round to face the runner.
pub(super) fn reversed(original: &Chunk, project: &Project) -> Option<Chunk> {
    let turned = |anchor: &Anchor| {
        let mut turned = anchor.clone();
        turned.set_rotation(anchor.rotation() * HALF_TURN);
        turned
    };
    let (paths, runner) = (Paths::new(original, project), &project.runner);
    let length = paths.first().length();
    let mut chunk = original.clone();
    chunk.entry = turned(original.exits.first()?);
    chunk.exits[0] = turned(&original.entry);
    for part in &mut chunk.parts {
        let Some((line, start, end)) = paths.span(part) else { continue };
        if let Shape::Sweep { exit: 0, from, to, .. } = &mut part.shape {
            (*from, *to) = (tidy(length - end), short_of_exit(line, length - start));
            mirror_part(part);
        }
    }
    for point in &mut chunk.spawn_points {
        if point.follows_path() {
            mirror_lane(point.lane.iter_mut(), runner);
            (point.at.x, point.at.z) = (0.0 - point.at.x, tidy(length - point.at.z));
        }
        Flip::Reverse.turn(point);
    }
    for gap in &mut chunk.gaps {
        (gap.from, gap.to) = (tidy(length - gap.to), tidy(length - gap.from));
        mirror_lanes(gap, runner);
    }
    let level = |anchor: &Anchor| Pose::new(anchor.at, heading(anchor.rotation()));
    let back_to_the_start = level(&original.entry) * level(&chunk.entry).inverse();
    clip::carry(&mut chunk, project, back_to_the_start);
    Some(chunk)
}
