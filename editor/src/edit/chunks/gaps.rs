//! Cutting the floor away where a gap says that there is none.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, tidy, tidy_vector};
use chunkwright_core::project::{Chunk, Gap, Part, Profile, Shape};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::paths::short_of_exit;
use super::{Paths, elements};

/// Lengths that differ by less are equal.
const SLACK: f64 = 1e-3;
/// A part whose top is this near the path's height is floor.
const FLOOR: f64 = 0.1;

/// A rectangle in metres to the left of and along the path.
#[derive(Clone, Copy)]
struct Patch {
    min: DVec2,
    max: DVec2,
}

impl Patch {
    fn new(right: f64, left: f64, from: f64, to: f64) -> Self {
        Self { min: DVec2::new(right, from), max: DVec2::new(left, to) }
    }

    fn is_empty(self) -> bool {
        (self.max - self.min).min_element() < SLACK
    }

    /// What is left before, after and on both sides of the hole. `None` if the hole misses it.
    fn without(self, hole: Self) -> Option<Vec<Self>> {
        let hole = Self { min: hole.min.max(self.min), max: hole.max.min(self.max) };
        let rest = [
            Self::new(self.min.x, self.max.x, self.min.y, hole.min.y),
            Self::new(hole.max.x, self.max.x, hole.min.y, hole.max.y),
            Self::new(self.min.x, hole.min.x, hole.min.y, hole.max.y),
            Self::new(self.min.x, self.max.x, hole.max.y, self.max.y),
        ];
        (!hole.is_empty()).then(|| rest.into_iter().filter(|patch| !patch.is_empty()).collect())
    }
}

/// The floor that a swept road covers, or a box that lies square to a straight path.
fn floor_of(part: &Part, paths: &Paths) -> Option<Patch> {
    let line = paths.first();
    match part.shape {
        Shape::Sweep { profile: Profile::Road { width, .. }, exit: 0, .. } if part.roll == 0.0 => {
            let ((_, from, to), half) = (paths.span(part)?, (width * part.scale.x).abs() / 2.0);
            (part.at.y.abs() < FLOOR).then_some(Patch::new(part.at.x - half, part.at.x + half, from, to))
        }
        Shape::Box { size }
            if line.is_straight() && part.rotation().angle_between(line.pose_at(0.0).rotation) < SLACK =>
        {
            let room = Bounds::centred(line.locate(part.at), size * part.scale);
            (room.max.y.abs() < FLOOR).then_some(Patch { min: room.min.xz(), max: room.max.xz() })
        }
        _ => None,
    }
}

/// A copy of a floor part that covers only that patch.
fn piece(floor: &Part, patch: Patch, paths: &Paths) -> Part {
    let (mut part, line) = (floor.clone(), paths.first());
    let (middle, extent) = (patch.min.midpoint(patch.max), patch.max - patch.min);
    match &mut part.shape {
        Shape::Sweep { profile: Profile::Road { width, .. }, from, to, .. } => {
            (*width, *from, *to) = (tidy(extent.x), tidy(patch.min.y), short_of_exit(line, patch.max.y));
            (part.at.x, part.scale.x) = (tidy(middle.x), 1.0);
        }
        Shape::Box { size } => {
            (*size, part.scale) = (tidy_vector(DVec3::new(extent.x, size.y * floor.scale.y, extent.y)), DVec3::ONE);
            part.at = tidy_vector(line.place(DVec3::new(middle.x, line.locate(floor.at).y, middle.y)));
        }
        _ => {}
    }
    part
}

/// What is left of a part around the gap. `None` unless it is floor that lies in the gap.
fn remains(part: &Part, gap: &Gap, paths: &Paths) -> Option<Vec<Part>> {
    let (runner, floor) = (&paths.runner, floor_of(part, paths)?);
    let holes = paths
        .lanes_of(gap)
        .chunk_by(|a, b| a + 1 == *b)
        .map(|lanes| {
            let (first, last, half) = (lanes[0], lanes[lanes.len() - 1], runner.lane_width / 2.0);
            // At the edge of the track the hole goes on, so that no sliver is left beside it.
            let left = if first == 0 { f64::INFINITY } else { runner.lane_offset(first) + half };
            let right = if last == runner.lanes - 1 { f64::NEG_INFINITY } else { runner.lane_offset(last) - half };
            Patch::new(right, left, gap.from, gap.to)
        })
        .collect::<Vec<_>>();
    let is_under_lanes = floor.min.x.max(-floor.max.x) < runner.track_width() / 2.0 - SLACK;
    holes.iter().find(|hole| is_under_lanes && floor.without(**hole).is_some())?;
    let cut = |patches: Vec<Patch>, hole: &Patch| {
        patches.into_iter().flat_map(|patch| patch.without(*hole).unwrap_or(vec![patch])).collect()
    };
    Some(holes.iter().fold(vec![floor], cut).into_iter().map(|patch| piece(part, patch, paths)).collect())
}

/// Whether [`cut_floor`] would change anything.
pub fn has_floor(chunk: &Chunk, paths: &Paths, gap: &Gap) -> bool {
    chunk.parts.iter().any(|part| remains(part, gap, paths).is_some())
}

/// Splits the swept roads and boxes under the selected gaps, and leaves those places out.
pub fn cut_floor(chunk: &mut Chunk, paths: &Paths, selection: &[Element]) {
    for gap in elements::chosen(&mut chunk.gaps, Element::Gap, selection) {
        let parts = std::mem::take(&mut chunk.parts).into_iter();
        chunk.parts = parts.flat_map(|part| remains(&part, gap, paths).unwrap_or(vec![part])).collect();
    }
}

/// Takes the floor from a lane or gives it back, but leaves the gap at least one lane.
pub fn toggle_lane(gap: &mut Gap, paths: &Paths, lane: u32) {
    let mut lanes = paths.lanes_of(gap);
    match lanes.binary_search(&lane) {
        Ok(position) if lanes.len() > 1 => drop(lanes.remove(position)),
        Ok(_) => {}
        Err(position) => lanes.insert(position, lane),
    }
    gap.lanes = if lanes.len() == paths.runner.lanes as usize { Vec::new() } else { lanes };
}
