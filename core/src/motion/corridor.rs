//! From a chunk's space to the path's: which metres of which lanes a hit box or gap takes up.

use glam::{DVec2, DVec3};

use super::{Form, Hazard, Mover, boxes};
use crate::limits;
use crate::math::{Bounds, Pose, tidy};
use crate::path::CentreLine;
use crate::project::{Gap, Movement, Prop, Runner, Top};

/// A curve is followed in flat pieces that turn by about this many degrees.
const PIECE_DEGREES: f64 = 0.5;
/// A sloping box becomes steps around it. Steps closer in height than this many metres are joined.
const STEP_HEIGHT: f64 = 0.02;
/// The most steps for one box in one piece of one lane.
const STEPS: f64 = 48.0;
/// Boxes are shrunk by this much, so that one which only touches a lane's centre misses it.
const SKIN: f64 = 1e-7;
/// Even a box without depth is this long, so that it cannot slip between two ticks.
const THINNEST: f64 = 1e-4;

/// The room that a runner can reach along one centre line: an upright sheet on each lane's centre.
///
/// Beyond its ends the line is taken to go straight on, so a hazard may start before 0 or end
/// after the line's length.
#[derive(Clone, Debug)]
pub struct Corridor {
    /// Distances along the line, with the path's frame at each.
    frames: Vec<(f64, Pose)>,
    lane_offsets: Vec<f64>,
    /// The height of a jumping runner's head.
    reach: f64,
    line: CentreLine,
    /// Half the width of a runner with physics.
    half_body: Option<f64>,
}

/// A corner of a piece of a sheet.
#[derive(Clone, Copy)]
struct Corner {
    in_box: DVec3,
    /// Metres along and above the path.
    on_path: DVec2,
}

/// A stretch of one lane, and the heights that a box takes up there.
#[derive(Clone, Copy)]
struct Step {
    min: DVec2,
    max: DVec2,
}

impl Corridor {
    /// The corridor of that runner along that line.
    pub fn new(runner: &Runner, line: &CentreLine) -> Self {
        let cuts = line.divide(0.0, line.length(), PIECE_DEGREES);
        Self {
            frames: cuts.into_iter().map(|along| (along, line.pose_at(along))).collect(),
            lane_offsets: (0..runner.lanes.min(limits::LANES)).map(|lane| runner.lane_offset(lane)).collect(),
            reach: (runner.jump_height + runner.height).max(runner.slide_height),
            line: line.clone(),
            half_body: runner.physics.as_ref().map(|physics| physics.width / 2.0),
        }
    }

    /// The hazards of a chunk's gaps, each with the gap's position in the list. A gap without length
    /// or in none of the lanes has none.
    pub fn gaps<'a>(&'a self, gaps: &'a [Gap]) -> impl Iterator<Item = (usize, Hazard)> + 'a {
        let length = self.frames[self.frames.len() - 1].0;
        let mut starts: Vec<f64> = gaps.iter().map(|gap| gap.from).chain([length]).collect();
        starts.sort_by(f64::total_cmp);
        gaps.iter().enumerate().filter_map(move |(index, gap)| {
            let listed = |lane: &u32| gap.lanes.is_empty() || gap.lanes.contains(lane);
            let lanes = (0..self.lane_offsets.len() as u32).filter(listed).fold(0, |bits, lane| bits | 1 << lane);
            // Where two gaps may meet they overlap, so that the line between them is no foothold.
            let next = starts.get(starts.partition_point(|&start| start < gap.to - THINNEST / 2.0));
            let to =
                if next.is_some_and(|&start| start < gap.to + THINNEST / 2.0) { gap.to + THINNEST } else { gap.to };
            (lanes != 0 && gap.to > gap.from).then_some((index, Hazard::new(lanes, gap.from, to, Form::Gap)))
        })
    }

    /// The hazards of a prop, nearest first: none if no runner can touch it, one on a straight, and
    /// more where it lies askew to the path. A mover's have the phase 0.
    pub fn prop(&self, chunk_from_prop: Pose, prop: &Prop) -> Vec<Hazard> {
        self.scaled_prop(chunk_from_prop, prop, 1.0)
    }

    /// As [`prop`](Self::prop), with the hit box scaled around the spawn point.
    pub fn scaled_prop(&self, chunk_from_prop: Pose, prop: &Prop, scale: f64) -> Vec<Hazard> {
        let hit_box = prop.scaled_hit_box(scale);
        if self.half_body.is_none() && prop.motion.is_none() {
            return self.hit_box(chunk_from_prop, hit_box);
        }
        let top = if prop.is_support() { prop.top } else { Top::Deadly };
        let at = tidy(self.line.locate(chunk_from_prop.position).z);
        let mover = prop.motion.map(|movement| Mover { movement, phase: 0.0, at });
        let sway = if let Some(Movement::Swing { left, .. }) = prop.motion { left.abs() } else { 0.0 };
        let (half, edge) = (self.half_body.unwrap_or(0.0), self.lane_offsets.first().copied().unwrap_or(0.0));
        let mut hazards = boxes::of_hit_box(&self.line, chunk_from_prop, hit_box, top);
        hazards.retain_mut(|hazard| {
            let (right, left) =
                hazard.across.map_or((0.0, 0.0), |(right, left)| (right - half + SKIN, left + half - SKIN));
            let lanes = (0..).zip(&self.lane_offsets).filter(|&(_, offset)| (right..left).contains(offset));
            (hazard.lanes, hazard.mover) = (lanes.fold(0, |bits, (lane, _)| bits | 1 << lane), mover);
            right - sway < edge && left + sway > -edge
        });
        hazards
    }

    /// For a runner that is a line.
    fn hit_box(&self, chunk_from_prop: Pose, hit_box: Bounds) -> Vec<Hazard> {
        let half = (hit_box.size() / 2.0 - SKIN).max(DVec3::splat(SKIN));
        let centre = chunk_from_prop.transform_point(hit_box.centre());
        let box_from_chunk = Pose::new(centre, chunk_from_prop.rotation).inverse();
        let run_on = |(along, frame): (f64, Pose), sign: f64| {
            let metres = sign * (frame.position.distance(centre) + half.length() + 1.0);
            (along + metres, Pose::new(frame.transform_point(DVec3::Z * metres), frame.rotation))
        };
        let (before, after) = (run_on(self.frames[0], -1.0), run_on(self.frames[self.frames.len() - 1], 1.0));
        let frames = std::iter::once(&before).chain(&self.frames).chain([&after]);
        let sheet = self.reach + self.lane_offsets.first().map_or(0.0, |left| left.abs());
        let is_near = |[(_, from), (_, to)]: &[&(f64, Pose); 2]| {
            from.position.distance(centre) <= from.position.distance(to.position) + sheet + half.length() + 0.01
        };
        let pieces = frames.clone().zip(frames.skip(1)).map(<[_; 2]>::from).filter(is_near);
        let pieces: Vec<_> = pieces.map(|ends| ends.map(|&(along, frame)| (along, box_from_chunk * frame))).collect();

        let mut hazards: Vec<Hazard> = Vec::new();
        for (lane, &left) in self.lane_offsets.iter().enumerate() {
            let mut steps = Vec::new();
            for piece in &pieces {
                let corners = [(0, 0.0), (1, 0.0), (1, self.reach), (0, self.reach)].map(|(end, up)| Corner {
                    in_box: piece[end].1.transform_point(DVec3::new(left, up, 0.0)),
                    on_path: DVec2::new(piece[end].0, up),
                });
                add_steps(&inside_box(&corners, half), &mut steps);
            }
            for step in joined(steps) {
                let (from, form) = (tidy(step.min.x), Form::Block { bottom: tidy(step.min.y), top: tidy(step.max.y) });
                let to = tidy(step.max.x).max(from + THINNEST);
                match hazards.iter_mut().find(|other| (other.from, other.to, other.form) == (from, to, form)) {
                    Some(other) => other.lanes |= 1 << lane,
                    None => hazards.push(Hazard::new(1 << lane, from, to, form)),
                }
            }
        }
        hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
        hazards
    }
}

fn inside_box(corners: &[Corner], half: DVec3) -> Vec<Corner> {
    let sides = || (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]);
    let depth = |corner: &Corner, (axis, sign): (usize, f64)| half[axis] - sign * corner.in_box[axis];
    if sides().any(|side| corners.iter().all(|corner| depth(corner, side) < 0.0)) {
        return Vec::new();
    }
    sides().fold(corners.to_vec(), |polygon, side| clipped(&polygon, |corner| depth(corner, side)))
}

/// The part of a convex polygon where `depth` is not negative.
fn clipped(polygon: &[Corner], depth: impl Fn(&Corner) -> f64) -> Vec<Corner> {
    crate::hull::clipped(polygon, depth, |corner, next, share| Corner {
        in_box: corner.in_box + (next.in_box - corner.in_box) * share,
        on_path: corner.on_path + (next.on_path - corner.on_path) * share,
    })
}

fn around(polygon: &[Corner]) -> Option<Step> {
    let steps = polygon.iter().map(|corner| Step { min: corner.on_path, max: corner.on_path });
    steps.reduce(|a, b| Step { min: a.min.min(b.min), max: a.max.max(b.max) })
}

/// Covers a convex polygon with steps: one for a rectangle, else as many as its slopes need.
fn add_steps(polygon: &[Corner], steps: &mut Vec<Step>) {
    let Some(whole) = around(polygon) else { return };
    let size = whole.max - whole.min;
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let area = edges.map(|(a, b)| (a.on_path - whole.min).perp_dot(b.on_path - whole.min)).sum::<f64>().abs() / 2.0;
    if size.x < STEP_HEIGHT || size.x * size.y - area <= size.x * STEP_HEIGHT / 4.0 {
        return steps.push(whole);
    }
    let count = (2.0 * size.x / STEP_HEIGHT).ceil().min(STEPS);
    for index in 0..count as u32 {
        let [from, to] = [index, index + 1].map(|edge| whole.min.x + size.x * f64::from(edge) / count);
        let slice = clipped(&clipped(polygon, |corner| corner.on_path.x - from), |corner| to - corner.on_path.x);
        steps.extend(around(&slice));
    }
}

/// Joins steps that follow each other at about the same heights.
fn joined(steps: Vec<Step>) -> Vec<Step> {
    let mut result: Vec<Step> = Vec::new();
    let mut first_heights = DVec2::ZERO;
    for step in steps {
        let heights = DVec2::new(step.min.y, step.max.y);
        match result.last_mut() {
            Some(last) if step.min.x < last.max.x + THINNEST && heights.abs_diff_eq(first_heights, STEP_HEIGHT) => {
                *last = Step { min: last.min.min(step.min), max: last.max.max(step.max) };
            }
            _ => {
                first_heights = heights;
                result.push(step);
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Angles;

    fn pose(at: [f64; 3], yaw: f64, pitch: f64, roll: f64) -> Pose {
        Pose::new(at.into(), Angles { yaw, pitch, roll }.rotation())
    }

    fn hazards(exit: Pose, chunk_from_prop: Pose, size: [f64; 3]) -> Vec<Hazard> {
        let corridor = Corridor::new(&Runner::default(), &CentreLine::new(Pose::IDENTITY, exit));
        corridor.hit_box(chunk_from_prop, Bounds::centred(DVec3::Y * size[1] / 2.0, size.into()))
    }

    fn on_straight(chunk_from_prop: Pose, size: [f64; 3]) -> Vec<Hazard> {
        hazards(pose([0.0, 0.0, 20.0], 0.0, 0.0, 0.0), chunk_from_prop, size)
    }

    fn block(lanes: u32, from: f64, to: f64, top: f64) -> Hazard {
        Hazard::new(lanes, from, to, Form::Block { bottom: 0.0, top })
    }

    #[test]
    fn a_box_takes_the_lanes_whose_centres_it_covers_and_not_those_that_it_touches() {
        assert_eq!(on_straight(pose([1.5, 0.0, 10.0], 0.0, 0.0, 0.0), [1.4, 0.8, 0.4]), [block(1, 9.8, 10.2, 0.8)]);
        assert_eq!(on_straight(pose([0.0, 0.0, 10.0], 0.0, 0.0, 0.0), [3.0, 1.0, 1.0]), [block(2, 9.5, 10.5, 1.0)]);
        assert_eq!(on_straight(pose([0.75, 0.0, 10.0], 0.0, 0.0, 0.0), [1.0, 1.0, 1.0]), []);
    }

    #[test]
    fn a_turned_box_turns_its_hazard() {
        assert_eq!(on_straight(pose([0.0, 0.0, 10.0], 90.0, 0.0, 0.0), [0.4, 1.0, 4.0]), [block(7, 9.8, 10.2, 1.0)]);
        let diagonal = on_straight(pose([0.0, 0.0, 10.0], 45.0, 0.0, 0.0), [8.0, 1.0, 0.1]);
        let middles: Vec<_> = diagonal.iter().map(|it| (it.lanes, tidy((it.from + it.to) / 2.0))).collect();
        assert_eq!(middles, [(1, 8.5), (2, 10.0), (4, 11.5)]);
    }

    #[test]
    fn a_box_may_reach_over_either_seam() {
        assert_eq!(on_straight(pose([0.0, 0.0, 10.0], 0.0, 0.0, 0.0), [1.0, 1.0, 30.0]), [block(2, -5.0, 25.0, 1.0)]);
    }

    #[test]
    fn on_a_curve_a_box_takes_more_of_the_centre_line_in_the_inner_lane() {
        let side = 5.0 * 0.5_f64.sqrt();
        let found = hazards(
            pose([5.0, 0.0, 5.0], 90.0, 0.0, 0.0),
            pose([5.0 - side, 0.0, side], 45.0, 0.0, 0.0),
            [4.5, 1.0, 1.0],
        );
        assert_eq!(found.len(), 3);
        for (hazard, radius) in found.iter().zip([3.5_f64, 5.0, 6.5]) {
            assert!((hazard.to - hazard.from - 10.0 * (0.5 / radius).asin()).abs() < 1e-3, "{hazard:?}");
            assert!((hazard.to + hazard.from - 2.5 * std::f64::consts::PI).abs() < 1e-3);
        }
    }

    #[test]
    fn a_ramp_rises_in_steps_that_hug_it() {
        let steps = on_straight(pose([0.0, 1.0, 10.0], 0.0, 20.0, 0.0), [1.0, 0.1, 4.0]);
        assert!(steps.len() > 20);
        for step in &steps[2..steps.len() - 2] {
            let Form::Block { bottom, .. } = step.form else { panic!("a box is a block") };
            assert!((bottom - (1.0 + (step.from - 10.0) * 20_f64.to_radians().tan())).abs() < 1e-4);
        }
    }
}
