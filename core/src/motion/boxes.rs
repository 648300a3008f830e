//! A hit box as a body meets it: as boxes that lie square to the path.

use glam::DVec3;

use super::{Form, Hazard};
use crate::hull::clipped;
use crate::math::{Bounds, Pose, tidy};
use crate::path::CentreLine;
use crate::project::Top;

/// A box that lies askew becomes steps around it, which stand out by about this many metres.
const STEP: f64 = 0.02;
/// The most steps along the path and across it, for one piece of a box.
const MOST_ALONG: f64 = 96.0;
const MOST_ACROSS: f64 = 16.0;
const MOST_STEPS: f64 = 192.0;
/// On a curve, a box is halved up to so many times, until each piece is nearly flat in the path's space.
const HALVINGS: u32 = 6;

/// Each face by its corners, whose bits choose the larger X, Y and Z.
const FACES: [[usize; 4]; 6] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

/// The hazards of a prop's hit box, nearest first, without their lanes.
pub(super) fn of_hit_box(line: &CentreLine, chunk_from_prop: Pose, hit_box: Bounds, top: Top) -> Vec<Hazard> {
    let on_path = |share: DVec3| {
        let share = if top == Top::Ramp { share.with_y(share.y * share.z) } else { share };
        line.locate(chunk_from_prop.transform_point(hit_box.min + hit_box.size() * share))
    };
    let mut hazards = Vec::new();
    add_piece(&on_path, Bounds { min: DVec3::ZERO, max: DVec3::ONE }, HALVINGS, top, &mut hazards);
    hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
    hazards
}

/// `piece` is in shares of the hit box.
fn add_piece(on_path: &impl Fn(DVec3) -> DVec3, piece: Bounds, halvings: u32, top: Top, out: &mut Vec<Hazard>) {
    let corner = |bits: usize| {
        DVec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), piece.max, piece.min)
    };
    let corners: [DVec3; 8] = std::array::from_fn(|bits| on_path(corner(bits)));
    let bend = |axis: usize| {
        let far = 1 << axis;
        on_path(corner(0).midpoint(corner(far))).distance(corners[0].midpoint(corners[far]))
    };
    let bent = (0..3).map(|axis| (bend(axis), axis)).max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, axis)) = bent.filter(|&(bend, _)| bend > STEP / 2.0 && halvings > 0) else {
        return add_steps(&corners, top, out);
    };
    let (mut near, mut far) = (piece, piece);
    near.max[axis] = piece.centre()[axis];
    far.min[axis] = piece.centre()[axis];
    [near, far].into_iter().for_each(|half| add_piece(on_path, half, halvings - 1, top, out));
}

/// Covers a convex solid, given in the path's space, with as many boxes as its slanting edges need.
fn add_steps(corners: &[DVec3; 8], top: Top, out: &mut Vec<Hazard>) {
    let Some(whole) = Bounds::around(corners.iter().copied()) else { return };
    let slant = |measure: fn(DVec3) -> f64| -> f64 {
        let edges = |far: usize| {
            (0..8).filter(move |near| near & far == 0).map(move |near| corners[near | far] - corners[near])
        };
        [1, 2, 4].into_iter().map(|far| edges(far).map(|edge| measure(edge.abs())).fold(0.0, f64::max)).sum()
    };
    // A ramp's steps have sloping tops, so only its slant to the side counts.
    let along =
        if top == Top::Ramp { slant(|edge| edge.z.min(edge.x)) } else { slant(|edge| edge.z.min(edge.x.max(edge.y))) };
    let across =
        (slant(|edge| edge.x.min(edge.y)) / STEP).ceil().clamp(1.0, if top == Top::Ramp { 1.0 } else { MOST_ACROSS });
    let along = (along / STEP).ceil().clamp(1.0, MOST_ALONG.min((MOST_STEPS / across).floor()));
    let cut = |axis: usize, step: u32, count: f64| whole.min[axis] + whole.size()[axis] * f64::from(step) / count;
    for column in 0..across as u32 {
        let first = out.len();
        for row in 0..along as u32 {
            let limits = [(0, column, across), (2, row, along)];
            let inside = |face: &[usize; 4]| {
                limits.iter().fold(face.map(|corner| corners[corner]).to_vec(), |polygon, &(axis, step, count)| {
                    let polygon = clipped(&polygon, |point| point[axis] - cut(axis, step, count) + 1e-9, DVec3::lerp);
                    clipped(&polygon, |point| cut(axis, step + 1, count) - point[axis] + 1e-9, DVec3::lerp)
                })
            };
            let points: Vec<DVec3> = FACES.iter().flat_map(inside).collect();
            let Some(step) = around(&points, top) else { continue };
            match out[first..].last_mut() {
                Some(last) if Hazard { from: step.from, to: step.to, ..*last } == step && step.slope == 0.0 => {
                    last.to = step.to
                }
                _ => out.push(step),
            }
        }
    }
}

fn around(points: &[DVec3], top: Top) -> Option<Hazard> {
    let Bounds { min, max } = Bounds::around(points.iter().copied())?;
    let block = Form::Block { bottom: tidy(min.y), top: tidy(max.y) };
    let mut hazard =
        Hazard { across: Some((tidy(min.x), tidy(max.x))), top, ..Hazard::new(0, tidy(min.z), tidy(max.z), block) };
    if top == Top::Ramp && max.z - min.z > 1e-6 {
        // The steepest top through the highest point that leaves no point above it.
        let peak = points.iter().fold(points[0], |peak, &point| if point.y > peak.y { point } else { peak });
        let (end, sign) = if peak.z > (min.z + max.z) / 2.0 { (max.z, 1.0) } else { (min.z, -1.0) };
        let away = points.iter().filter(|point| (point.z - end).abs() > (max.z - min.z) / 4.0);
        hazard.slope = sign * away.map(|point| (max.y - point.y) / (point.z - end).abs()).fold(f64::MAX, f64::min);
    }
    Some(hazard)
}
