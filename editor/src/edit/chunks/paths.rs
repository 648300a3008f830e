//! Where each element of a chunk stands, also those that are measured along its centre lines.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Angles, Pose, tidy, tidy_vector};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{Chunk, Gap, Part, Project, Runner, Shape, SpawnPoint, Volume};
use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3Swizzles};

use super::patterns::is_pattern;

/// The metres of path on which a pattern is edited.
const PATTERN_ROOM: f64 = 500.0;

/// A chunk's centre lines and lanes. Without an exit, the line runs straight on from the entry.
#[derive(Clone)]
pub struct Paths {
    lines: Vec<CentreLine>,
    pub runner: Runner,
}

impl Paths {
    pub fn new(chunk: &Chunk, project: &Project) -> Self {
        let mut lines: Vec<CentreLine> = project.ways(chunk).into_iter().map(|way| way.line).collect();
        if lines.is_empty() {
            let length = if is_pattern(chunk) { PATTERN_ROOM.max(chunk.pattern_length()) } else { 0.0 };
            lines.push(CentreLine::new(chunk.entry.pose(), chunk.entry.pose() * shift(DVec3::Z * length)));
        }
        let mut runner = project.runner.clone();
        runner.lanes = runner.lanes.clamp(1, chunkwright_core::limits::LANES);
        Self { lines, runner }
    }

    pub fn all(&self) -> &[CentreLine] {
        &self.lines
    }

    /// The line that gaps and points on the path are measured along.
    pub fn first(&self) -> &CentreLine {
        &self.lines[0]
    }

    pub fn to_exit(&self, exit: u32) -> &CentreLine {
        self.lines.get(exit as usize).unwrap_or(self.first())
    }

    /// The line that passes closest to a point, and its frame there.
    pub fn nearest(&self, point: DVec3) -> (&CentreLine, Pose) {
        let frames =
            self.lines.iter().map(|line| (line, line.pose_at(line.locate(point).z.min(line.length()).max(0.0))));
        let nearest = frames.min_by(|a, b| a.1.position.distance(point).total_cmp(&b.1.position.distance(point)));
        nearest.expect("there is always a line")
    }

    /// The lane nearest to so many metres left of the centre line.
    pub fn lane_at(&self, left: f64) -> u32 {
        self.runner.nearest_lane(left)
    }

    pub fn position(&self, point: &SpawnPoint) -> DVec3 {
        if point.follows_path() { self.first().place(point.off_centre(&self.runner)) } else { point.at }
    }

    /// Metres to the left of, above and along the first line.
    pub fn path_position(&self, point: &SpawnPoint) -> DVec3 {
        if point.follows_path() { point.off_centre(&self.runner) } else { self.first().locate(point.at) }
    }

    /// Changes how a point is measured, and leaves it where it is.
    pub fn set_on_path(&self, point: &mut SpawnPoint, on_path: bool) {
        if point.follows_path() != on_path || point.lane.is_some() {
            point.at = tidy_vector(if on_path { self.path_position(point) } else { self.position(point) });
            (point.on_path, point.lane) = (on_path, None);
        }
    }

    /// Has a point belong to the lane that it stands in, and leaves it where it is. One beside the track stays free.
    pub fn join_lane(&self, point: &mut SpawnPoint) {
        let beside = self.path_position(point);
        if beside.x.abs() > self.runner.track_width() / 2.0 {
            return self.set_on_path(point, point.follows_path());
        }
        let lane = self.lane_at(beside.x);
        let at = ((beside - DVec3::X * self.runner.lane_offset(lane)) * 1e4).round() / 1e4;
        (point.lane, point.on_path, point.at) = (Some(lane), false, tidy_vector(at));
    }

    /// Puts a point on that lane's centre.
    pub fn set_lane(&self, point: &mut SpawnPoint, lane: u32) {
        (point.at, point.lane, point.on_path) = (tidy_vector(self.path_position(point).with_x(0.0)), Some(lane), false);
    }

    /// The line of a swept part, and the metres along it at which the part starts and ends.
    pub fn span(&self, part: &Part) -> Option<(&CentreLine, f64, f64)> {
        let Shape::Sweep { exit, from, to, .. } = part.shape else { return None };
        let line = self.to_exit(exit);
        Some((line, from.max(0.0), to.unwrap_or(f64::INFINITY).min(line.length())))
    }

    /// The lanes that a gap cuts.
    pub fn lanes_of(&self, gap: &Gap) -> Vec<u32> {
        (0..self.runner.lanes).filter(|lane| gap.lanes.is_empty() || gap.lanes.contains(lane)).collect()
    }

    /// How far the middle of a gap is to the left of the centre line.
    pub fn gap_offset(&self, gap: &Gap) -> f64 {
        let lanes = self.lanes_of(gap);
        lanes.iter().map(|&lane| self.runner.lane_offset(lane)).sum::<f64>() / lanes.len().max(1) as f64
    }

    /// The place by which an element is held. `None` if the chunk has no such element.
    pub fn pose(&self, chunk: &Chunk, element: Element) -> Option<Pose> {
        Some(match element {
            Element::Entry => chunk.entry.pose(),
            Element::Exit(index) => chunk.exits.get(index)?.pose(),
            Element::Part(index) => {
                let part = chunk.parts.get(index)?;
                match self.span(part) {
                    Some((line, from, to)) => {
                        let roll = Angles { roll: part.roll, ..Angles::default() }.rotation();
                        line.pose_at((from + to) / 2.0) * Pose::new(part.at.with_z(0.0), roll)
                    }
                    None => Pose::new(part.at, part.rotation()),
                }
            }
            Element::SpawnPoint(index) => {
                let point = chunk.spawn_points.get(index)?;
                let position = self.position(point);
                Pose::new(position, self.nearest(position).1.rotation * point.rotation())
            }
            Element::Gap(index) => {
                let gap = chunk.gaps.get(index)?;
                self.first().pose_at((gap.from + gap.to) / 2.0) * shift(DVec3::X * self.gap_offset(gap))
            }
            Element::Volume(index) => {
                let volume = chunk.footprint.get(index)?;
                let middle = volume.outline.iter().sum::<DVec2>() / volume.outline.len().max(1) as f64;
                shift(DVec3::new(middle.x, volume.bottom, middle.y))
            }
            _ => return None,
        })
    }

    /// Moves an element as near to that position as its kind allows, and keeps its angles.
    pub fn set_position(&self, chunk: &mut Chunk, element: Element, position: DVec3) {
        let Some(before) = self.pose(chunk, element) else { return };
        match element {
            Element::Entry => chunk.entry.at = tidy_vector(position),
            Element::Exit(index) => chunk.exits[index].at = tidy_vector(position),
            Element::Part(index) => self.move_part(&mut chunk.parts[index], position),
            Element::SpawnPoint(index) => {
                let point = &mut chunk.spawn_points[index];
                let had_lane = point.lane.take().is_some();
                point.on_path |= had_lane;
                point.at = tidy_vector(if point.on_path { self.first().locate(position) } else { position });
                if had_lane {
                    self.join_lane(point);
                }
            }
            Element::Gap(index) => self.move_gap(&mut chunk.gaps[index], self.first().locate(position)),
            Element::Volume(index) => {
                transform_volume(&mut chunk.footprint[index], DAffine3::from_translation(position - before.position));
            }
            _ => {}
        }
    }

    /// Turns an element where it stands, as far as its kind allows.
    pub fn set_rotation(&self, chunk: &mut Chunk, element: Element, rotation: DQuat) {
        let Some(before) = self.pose(chunk, element) else { return };
        if before.rotation.abs_diff_eq(rotation, 1e-9) {
            return;
        }
        match element {
            Element::Entry => chunk.entry.set_rotation(rotation),
            Element::Exit(index) => chunk.exits[index].set_rotation(rotation),
            Element::Part(index) => {
                let part = &mut chunk.parts[index];
                match self.span(part) {
                    Some(_) => {
                        part.roll = tidy(part.roll + Angles::from_rotation(before.rotation.inverse() * rotation).roll)
                    }
                    None => part.set_rotation(rotation),
                }
            }
            Element::SpawnPoint(index) => {
                let beside = self.nearest(before.position).1;
                chunk.spawn_points[index].set_rotation(beside.rotation.inverse() * rotation);
            }
            Element::Volume(index) => {
                let turned = Pose::new(before.position, heading(rotation)) * before.inverse();
                transform_volume(&mut chunk.footprint[index], turned.to_affine());
            }
            _ => {}
        }
    }

    fn move_part(&self, part: &mut Part, position: DVec3) {
        let Some((line, start, end)) = self.span(part) else {
            part.at = tidy_vector(position);
            return;
        };
        let beside = line.locate(position);
        part.at = tidy_vector(beside.with_z(0.0));
        let slide = tidy((beside.z - (start + end) / 2.0).min(line.length() - end).max(-start));
        if let Shape::Sweep { from, to, .. } = &mut part.shape
            && slide != 0.0
        {
            (*from, *to) = (tidy(start + slide), short_of_exit(line, end + slide));
        }
    }

    fn move_gap(&self, gap: &mut Gap, beside: DVec3) {
        let slide = (beside.z - (gap.from + gap.to) / 2.0).min(self.first().length() - gap.to).max(-gap.from);
        (gap.from, gap.to) = (tidy(gap.from + slide), tidy(gap.to + slide));
        if let (Some(&first), Some(&last)) = (gap.lanes.iter().min(), gap.lanes.iter().max()) {
            let right = ((self.gap_offset(gap) - beside.x) / self.runner.lane_width).round() as i64;
            let right = right.min(i64::from(self.runner.lanes - 1) - i64::from(last)).max(-i64::from(first));
            gap.lanes.iter_mut().for_each(|lane| *lane = (i64::from(*lane) + right) as u32);
        }
    }
}

/// The `to` of a swept part that ends there: none at the exit, so that it goes on following it.
pub(super) fn short_of_exit(line: &CentreLine, along: f64) -> Option<f64> {
    (along < line.length() - 1e-4).then_some(tidy(along))
}

pub(super) fn shift(by: DVec3) -> Pose {
    Pose::new(by, DQuat::IDENTITY)
}

/// The yaw of a rotation alone.
pub(super) fn heading(rotation: DQuat) -> DQuat {
    Angles { yaw: Angles::from_rotation(rotation).yaw, ..Angles::default() }.rotation()
}

/// For transforms that keep the vertical upright.
pub(super) fn transform_volume(volume: &mut Volume, transform: DAffine3) {
    for corner in &mut volume.outline {
        *corner = tidy_vector(transform.transform_point3(DVec3::new(corner.x, 0.0, corner.y))).xz();
    }
    let height = |y: f64| tidy(transform.transform_point3(DVec3::Y * y).y);
    (volume.bottom, volume.top) = (height(volume.bottom), height(volume.top));
}
