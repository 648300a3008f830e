//! Takes spawn points and gaps along when the lanes change.

use std::collections::HashSet;

use chunkwright_core::project::{Chunk, ChunkId, Kind, Part, Project, Runner, Shape, SpawnPoint};

use super::chunks::Paths;

/// A point within so many metres of a lane's centre is meant to stand on it.
const NEAR: f64 = 0.05;

/// The project's chunks, as they would be if all that stood on the `old` lanes stood on the present ones. Only those
/// that differ are given.
pub fn taken_along(project: &Project, old: &Runner) -> Vec<(ChunkId, Chunk)> {
    let is_aside = |part: &&Part| part.at.x != 0.0 || part.yaw != 0.0 || part.scale.x.abs() != 1.0;
    let nested = project.chunks.values().flat_map(|chunk| &chunk.parts).filter(is_aside);
    let aside: HashSet<&ChunkId> =
        nested.filter_map(|part| if let Shape::Chunk { id } = &part.shape { Some(id) } else { None }).collect();
    // A group that is placed off the centre line knows nothing of the lanes.
    let chunks = project.chunks.iter().filter(|(id, chunk)| !(chunk.exits.is_empty() && aside.contains(id)));
    let moved = chunks.filter(|(_, chunk)| !chunk.spawn_points.is_empty() || !chunk.gaps.is_empty()).filter_map(
        |(id, before)| {
            let (paths, mut chunk) = (Paths::new(before, project), Chunk::clone(before));
            chunk.spawn_points.iter_mut().for_each(|point| take_point(&paths, old, point));
            for gap in &mut chunk.gaps {
                gap.lanes.iter_mut().for_each(|lane| *lane = successor(old, &paths.runner, *lane));
                gap.lanes.dedup();
            }
            (chunk != **before).then(|| (id.clone(), chunk))
        },
    );
    moved.collect()
}

fn take_point(paths: &Paths, old: &Runner, point: &mut SpawnPoint) {
    if let Some(lane) = &mut point.lane {
        return *lane = successor(old, &paths.runner, *lane);
    }
    let beside = paths.path_position(point);
    let (lane, is_by_first) =
        (old.nearest_lane(beside.x), std::ptr::eq(paths.nearest(paths.position(point)).0, paths.first()));
    let is_on = |runner: &Runner, lane: u32| (runner.lane_offset(lane) - beside.x).abs() < NEAR;
    let next = successor(old, &paths.runner, lane);
    if point.kind != Kind::Scenery && is_by_first && is_on(old, lane) && !is_on(&paths.runner, next) {
        paths.set_lane(point, next);
    }
}

/// Lanes are added and taken away on both sides, the first on the right.
fn successor(old: &Runner, new: &Runner, lane: u32) -> u32 {
    let added_left = (i64::from(new.lanes) - i64::from(old.lanes)) / 2;
    (i64::from(lane) + added_left).clamp(0, i64::from(new.lanes.max(1)) - 1) as u32
}

/// How many spawn points and gaps differ between a chunk and what [`taken_along`] makes of it.
pub fn moved(before: &Chunk, after: &Chunk) -> usize {
    let points = before.spawn_points.iter().zip(&after.spawn_points).filter(|(a, b)| a != b);
    points.count() + before.gaps.iter().zip(&after.gaps).filter(|(a, b)| a != b).count()
}
