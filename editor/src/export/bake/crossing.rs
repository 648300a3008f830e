//! Finds where a run passes through a place that it has been before.
//!
//! The generator keeps apart only the chunks that are alive together. A baked run shows them all at once.

use std::collections::HashMap;

use chunkwright_core::math::Bounds;
use chunkwright_core::project::Volume;
use chunkwright_core::registry::Registry;
use glam::{DVec3, I64Vec3, Vec3Swizzles};

use super::scenes::Placed;

/// How far inside the runner's room its probes lie, so that touching is no crossing.
const INSET: f64 = 0.1;
const MOST_PROBES_ALONG: f64 = 64.0;
/// The largest chunk covers about so many cells a side.
const MOST_CELLS: f64 = 16.0;

/// The first chunk whose lanes lead through an earlier one's footprint, as the positions of the earlier and itself.
pub(super) fn first_crossing(registry: &Registry, run: &[Placed]) -> Option<(usize, usize)> {
    let boxes: Vec<Bounds> = run.iter().map(|placed| world_bounds(registry, placed)).collect();
    let sizes = || boxes.iter().map(|bounds| bounds.size().max_element());
    let cell = (sizes().sum::<f64>() / run.len() as f64).max(sizes().fold(1.0, f64::max) / MOST_CELLS);
    let mut residents: HashMap<I64Vec3, Vec<usize>> = HashMap::new();
    for (later, bounds) in boxes.iter().enumerate() {
        let mut near = Vec::new();
        for key in cells(*bounds, cell) {
            let earlier = residents.entry(key).or_default();
            let is_near = |&at: &usize| {
                at + 1 < later && (bounds.max - boxes[at].min).min(boxes[at].max - bounds.min).min_element() > INSET
            };
            near.extend(earlier.iter().copied().filter(is_near));
            earlier.push(later);
        }
        near.sort_unstable();
        near.dedup();
        let points = if near.is_empty() { Vec::new() } else { probes(registry, &run[later]) };
        let is_entered = |&earlier: &usize| {
            let (chunk_from_world, volumes) =
                (run[earlier].world_from_chunk.inverse(), registry.footprint(run[earlier].chunk));
            let mut inside = points.iter().map(|&point| chunk_from_world.transform_point(point));
            inside.any(|point| volumes.iter().any(|volume| holds(volume, point)))
        };
        if let Some(earlier) = near.into_iter().find(is_entered) {
            return Some((earlier, later));
        }
    }
    None
}

fn world_bounds(registry: &Registry, placed: &Placed) -> Bounds {
    let corners = registry.footprint(placed.chunk).iter().flat_map(|volume| {
        volume.outline.iter().flat_map(|at| [volume.bottom, volume.top].map(|y| DVec3::new(at.x, y, at.y)))
    });
    let around = Bounds::around(corners.map(|corner| placed.world_from_chunk.transform_point(corner)));
    around.unwrap_or(Bounds::centred(placed.world_from_chunk.position, DVec3::ZERO))
}

fn cells(bounds: Bounds, size: f64) -> impl Iterator<Item = I64Vec3> {
    let [low, high] = [bounds.min, bounds.max].map(|corner| (corner / size).floor().as_i64vec3());
    let rows = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| (x, y)));
    rows.flat_map(move |(x, y)| (low.z..=high.z).map(move |z| I64Vec3::new(x, y, z)))
}

/// Points of the world at the feet and the head of a jumping runner, along the track's middle and both edges.
fn probes(registry: &Registry, placed: &Placed) -> Vec<DVec3> {
    let (Some(line), runner) = (placed.centre_line(registry), &registry.project().runner) else { return Vec::new() };
    let (count, edge) = (line.length().ceil().clamp(1.0, MOST_PROBES_ALONG), runner.lane_offset(0));
    let mut points = Vec::new();
    for step in 0..count as u32 {
        let world_from_path = placed.world_from_chunk * line.pose_at(line.length() * (f64::from(step) + 0.5) / count);
        for left in [-edge, 0.0, edge] {
            let heights = [INSET, runner.height + runner.jump_height - INSET];
            points.extend(heights.map(|up| world_from_path.transform_point(DVec3::new(left, up, 0.0))));
        }
    }
    points
}

/// A point is inside the corners' hull, in whatever order they come, if each has another to its left as seen from there.
fn holds(volume: &Volume, point: DVec3) -> bool {
    let towards = || volume.outline.iter().map(|corner| *corner - point.xz());
    (volume.bottom..volume.top).contains(&point.y)
        && !volume.outline.is_empty()
        && towards().all(|corner| towards().any(|other| corner.perp_dot(other) > 1e-9))
}
