//! A chunk mirrored left to right, or run the other way.

use chunkwright_core::math::{Pose, tidy};
use chunkwright_core::project::{Anchor, Chunk, Gap, Kind, Part, Profile, Runner, Shape};
use glam::DQuat;

use super::paths::{heading, short_of_exit};
use super::{Paths, clip};

const HALF_TURN: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);

/// Without leaving a negative zero in the file.
fn negate<const N: usize>(values: [&mut f64; N]) {
    values.into_iter().for_each(|value| *value = 0.0 - *value);
}

fn mirror_lanes(gap: &mut Gap, runner: &Runner) {
    for lane in gap.lanes.iter_mut().filter(|lane| **lane < runner.lanes) {
        *lane = runner.lanes - 1 - *lane;
    }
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
pub fn mirrored(chunk: &Chunk, runner: &Runner) -> Chunk {
    let mut chunk = chunk.clone();
    for anchor in chunk.exits.iter_mut().chain([&mut chunk.entry]) {
        negate([&mut anchor.at.x, &mut anchor.yaw, &mut anchor.roll]);
    }
    chunk.parts.iter_mut().for_each(mirror_part);
    for point in &mut chunk.spawn_points {
        negate([&mut point.at.x, &mut point.yaw, &mut point.roll]);
    }
    chunk.gaps.iter_mut().for_each(|gap| mirror_lanes(gap, runner));
    chunk.footprint.iter_mut().flat_map(|volume| &mut volume.outline).for_each(|corner| negate([&mut corner.x]));
    chunk
}

/// The same place, entered at its first exit and left at its entry. `None` without an exit.
///
/// Scenery stays as it stood; other props turn round to face the runner.
pub fn reversed(original: &Chunk, runner: &Runner) -> Option<Chunk> {
    let turned = |anchor: &Anchor| {
        let mut turned = anchor.clone();
        turned.set_rotation(anchor.rotation() * HALF_TURN);
        turned
    };
    let paths = Paths::new(original, runner);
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
        if point.on_path {
            (point.at.x, point.at.z) = (0.0 - point.at.x, tidy(length - point.at.z));
        }
        match point.kind {
            Kind::Scenery => point.set_rotation(HALF_TURN * point.rotation()),
            _ => negate([&mut point.pitch, &mut point.roll]),
        }
    }
    for gap in &mut chunk.gaps {
        (gap.from, gap.to) = (tidy(length - gap.to), tidy(length - gap.from));
        mirror_lanes(gap, runner);
    }
    let level = |anchor: &Anchor| Pose::new(anchor.at, heading(anchor.rotation()));
    let back_to_the_start = level(&original.entry) * level(&chunk.entry).inverse();
    clip::carry(&mut chunk, runner, back_to_the_start);
    Some(chunk)
}
