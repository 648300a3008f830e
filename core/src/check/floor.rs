//! Where a lane has no floor, and no gap says so.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::solids::Solid;
use crate::math::Pose;
use crate::mesh::PlacedPart;
use crate::path::CentreLine;
use crate::problem::{Code, Item, Problem, metres};
use crate::project::{ChunkId, Gap, Runner, Way};

/// A surface from this far below the path to this far above it is floor: stairs, ramps and bumps
/// do not follow the centre line exactly.
const HEIGHTS: (f64, f64) = (-0.6, 1.0);
/// A shorter hole is a crack between planks.
const SHORTEST: f64 = 0.35;
/// A curve is followed in straight pieces that turn by about this many degrees.
const PIECE_DEGREES: f64 = 6.0;
/// The most gaps that are suggested for one chunk.
const MOST: usize = 256;

/// From one distance along the path to another.
type Interval = (f64, f64);

/// The gaps that the solid parts leave, apart from those that the chunk has.
pub(super) fn missing_gaps(parts: &[(&PlacedPart, Arc<Solid>)], ways: &[Way], runner: &Runner) -> Vec<Gap> {
    let parts: Vec<_> = parts.iter().filter(|(part, _)| part.solid).collect();
    let mut gaps: Vec<Gap> = Vec::new();
    for Way { line, gaps: own } in ways.iter().filter(|_| !parts.is_empty()) {
        let cuts = line.divide(0.0, line.length(), PIECE_DEGREES);
        for lane in 0..runner.lanes {
            let declared = own.iter().chain(&gaps).filter(|gap| gap.lanes.is_empty() || gap.lanes.contains(&lane));
            let mut covered: Vec<Interval> = declared.map(|gap| (gap.from, gap.to)).collect();
            for piece in cuts.windows(2) {
                // Where a mesh has a seam along the lane's very centre, rounding opens a crack.
                for aside in [-0.002, 0.002] {
                    add_floor(&parts, line, runner.lane_offset(lane) + aside, (piece[0], piece[1]), &mut covered);
                }
            }
            for (from, to) in holes(covered, line.length()) {
                let [from, to] = [from, to].map(|metres| (metres * 100.0).round() / 100.0);
                match gaps.iter().position(|gap| (gap.from, gap.to) == (from, to)) {
                    Some(same) => gaps[same].lanes.push(lane),
                    None if gaps.len() < MOST => gaps.push(Gap { lanes: vec![lane], ..Gap::new(from, to) }),
                    None => {}
                }
            }
        }
    }
    gaps.iter_mut().filter(|gap| gap.lanes.len() == runner.lanes as usize).for_each(|gap| gap.lanes.clear());
    gaps.sort_by(|a, b| a.from.total_cmp(&b.from));
    gaps
}

/// The warning about those gaps, with the cure of adding them.
pub(super) fn problem(id: &ChunkId, missing: &[Gap]) -> Option<Problem> {
    let first = missing.first()?;
    let lanes = match &first.lanes[..] {
        [] => "no lane has a floor".to_owned(),
        [lane] => format!("lane {lane} has no floor"),
        lanes => format!("lanes {} have no floor", lanes.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
    };
    let more = if missing.len() > 1 { format!(" (one of {} such places)", missing.len()) } else { String::new() };
    let message = format!(
        "{lanes} from {} to {}{more}, and no gap says so. Add the gap, or a floor at the path's height.",
        metres(first.from),
        metres(first.to)
    );
    let (chunk, gaps) = (id.clone(), missing.to_vec());
    let label = if gaps.len() == 1 { "Add the gap" } else { "Add the gaps" };
    Some(Problem::new(Code::MissingFloor, Item::Chunk(id.clone()), message).with_fix(label, move |project| {
        project.chunk_mut(&chunk).into_iter().for_each(|chunk| chunk.gaps.extend_from_slice(&gaps));
    }))
}

/// Adds where triangles cross the upright plane through one straight piece of a lane.
fn add_floor(
    parts: &[&(&PlacedPart, Arc<Solid>)],
    line: &CentreLine,
    left: f64,
    (from, to): Interval,
    covered: &mut Vec<Interval>,
) {
    let [start, end] = [from, to].map(|along| line.place(DVec3::new(left, 0.0, along)));
    let length = start.distance(end);
    if length < 1e-6 {
        return covered.push((from, to));
    }
    let piece_from_chunk = Pose::new(start, line.pose_at((from + to) / 2.0).rotation).inverse().to_affine();
    // On the inside of a very tight bend a lane runs backwards.
    let reach = piece_from_chunk.transform_point3(end).z;
    let (low, high) = (DVec2::new(reach.min(0.0), HEIGHTS.0), DVec2::new(reach.max(0.0), HEIGHTS.1));
    let along = |z: f64| from + (to - from) * (z / reach).clamp(0.0, 1.0);
    for (part, solid) in parts {
        let piece_from_mesh = piece_from_chunk * part.transform;
        let bounds = solid.bounds.transformed(piece_from_mesh);
        if bounds.min.cmpgt(DVec3::new(0.0, high.y, high.x)).any()
            || bounds.max.cmplt(DVec3::new(0.0, low.y, low.x)).any()
        {
            continue;
        }
        for triangle in solid.mesh.triangles() {
            let section = section(triangle.map(|corner| piece_from_mesh.transform_point3(corner)));
            if let Some((a, b)) = section.and_then(|ends| clipped(ends, low, high)) {
                covered.push((along(a).min(along(b)), along(a).max(along(b))));
            }
        }
    }
}

/// Where a triangle meets the plane x = 0, as two points (z, y).
fn section(corners: [DVec3; 3]) -> Option<[DVec2; 2]> {
    let mut crossings = (0..3).filter_map(|edge| {
        let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
        ((a.x > 0.0) != (b.x > 0.0)).then(|| a.lerp(b, a.x / (a.x - b.x)).zy())
    });
    Some([crossings.next()?, crossings.next()?])
}

/// The z of the ends of the part of a segment that lies in a rectangle, unless it is upright.
fn clipped([a, b]: [DVec2; 2], low: DVec2, high: DVec2) -> Option<Interval> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let step = b[axis] - a[axis];
        if step.abs() > 1e-9 {
            let (first, second) = ((low[axis] - a[axis]) / step, (high[axis] - a[axis]) / step);
            (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
        } else if axis == 0 || !(low.y..=high.y).contains(&a.y) {
            return None;
        }
    }
    (enters < leaves).then(|| (a.lerp(b, enters).x, a.lerp(b, leaves).x))
}

/// What the intervals leave open of a line of that length.
fn holes(mut covered: Vec<Interval>, length: f64) -> impl Iterator<Item = Interval> {
    covered.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = 0.0_f64;
    covered.into_iter().chain([(length, length)]).filter_map(move |(from, to)| {
        let hole = (reached, from.min(length));
        reached = reached.max(to);
        (hole.1 - hole.0 >= SHORTEST).then_some(hole)
    })
}
