//! Where a dragged thing comes to rest: on the grid, a lane, the surface below or another anchor.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Pose, tidy};
use chunkwright_core::project::{Chunk, Project, Shape, Socket};
use glam::DVec3;

use super::Paths;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    pub grid: bool,
    pub metres: f64,
    pub lanes: bool,
    pub angles: bool,
    pub degrees: f64,
    pub surface: bool,
    pub anchors: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { grid: true, metres: 0.5, lanes: true, angles: true, degrees: 15.0, surface: true, anchors: true }
    }
}

/// What draws a thing to the centre of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanePull {
    None,
    /// Coming near it.
    Near,
    /// Being anywhere on the track.
    Always,
}

/// A thing being moved.
pub struct Move<'a> {
    pub from: DVec3,
    /// The unit directions, at right angles, in which it may go.
    pub axes: &'a [DVec3],
    pub pull: LanePull,
    /// The metres that count as near.
    pub reach: f64,
}

fn round_to(value: f64, step: f64) -> f64 {
    if step > 0.0 { tidy((value / step).round() * step) } else { value }
}

impl Snapping {
    /// As it is while the key that suspends snapping is held.
    pub fn suspended_if(self, suspended: bool) -> Self {
        let off = Self { grid: false, lanes: false, angles: false, surface: false, anchors: false, ..self };
        if suspended { off } else { self }
    }

    /// Metres on the grid or, without one, to the millimetre.
    pub fn length(self, metres: f64) -> f64 {
        round_to(metres, if self.grid { self.metres } else { 0.001 })
    }

    pub fn angle(self, degrees: f64) -> f64 {
        round_to(degrees, if self.angles { self.degrees } else { 0.1 })
    }

    /// Growing goes in quarters and then in wholes, shrinking in twentieths.
    pub fn factor(self, factor: f64) -> f64 {
        let step = match factor {
            _ if !self.grid => 0.01,
            ..1.0 => 0.05,
            ..4.0 => 0.25,
            _ => 1.0,
        };
        round_to(factor, step).max(step)
    }

    /// The position on a lane or the grid that is nearest to `wanted`.
    pub fn position(self, paths: &Paths, moving: &Move, wanted: DVec3) -> DVec3 {
        if let Some(on_lane) = self.on_lane(paths, moving, wanted) {
            return on_lane;
        }
        moving.axes.iter().fold(moving.from, |position, &axis| {
            // Along a slanted axis the grid's lines are of no use, so the steps count from the start.
            let start = if axis.abs().max_element() > 1.0 - 1e-9 { moving.from.dot(axis) } else { 0.0 };
            position + axis * (self.length(start + (wanted - moving.from).dot(axis)) - start)
        })
    }

    fn on_lane(self, paths: &Paths, moving: &Move, wanted: DVec3) -> Option<DVec3> {
        let (line, frame) = paths.nearest(wanted);
        let freedom = |direction: DVec3| moving.axes.iter().map(|axis| axis.dot(direction).powi(2)).sum::<f64>();
        let beside = line.locate(wanted);
        let centre = paths.runner.lane_offset(paths.lane_at(beside.x));
        let reach = match moving.pull {
            LanePull::None => return None,
            LanePull::Near => moving.reach.min(paths.runner.lane_width / 4.0),
            LanePull::Always => paths.runner.lane_width * 0.501,
        };
        if !self.lanes || freedom(frame.left()) < 0.5 || (beside.x - centre).abs() > reach {
            return None;
        }
        let height = line.locate(moving.from).y;
        let stepped =
            |value: f64, direction: DVec3, held: f64| if freedom(direction) > 0.5 { self.length(value) } else { held };
        let up = stepped(beside.y, frame.up(), if moving.axes.len() > 1 { height } else { beside.y });
        Some(line.place(DVec3::new(centre, up, stepped(beside.z, frame.forward(), beside.z))))
    }

    /// How far a thing must rise to rest as it should on the surface that is `clearance` below it.
    ///
    /// Carried sideways it keeps the clearance that it had; otherwise a near surface draws it.
    pub fn rise(self, clearance: Option<f64>, kept: Option<f64>, reach: f64) -> Option<f64> {
        let clearance = clearance.filter(|_| self.surface)?;
        kept.or((clearance.abs() < reach).then_some(0.0)).map(|wanted| wanted - clearance)
    }
}

/// An anchor of a chunk, or of a chunk placed in it, in the outer chunk's space.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    pub owner: Element,
    pub pose: Pose,
    pub socket: Socket,
    /// Whether a placed chunk would go on from here: a placed exit, or the outer chunk's entry.
    pub leads_on: bool,
}

pub fn joints(project: &Project, chunk: &Chunk) -> Vec<Joint> {
    let anchors = |chunk: &'_ Chunk| {
        let exits = chunk.exits.iter().enumerate().map(|(index, exit)| (Element::Exit(index), exit.clone()));
        std::iter::once((Element::Entry, chunk.entry.clone())).chain(exits).collect::<Vec<_>>()
    };
    let own = anchors(chunk).into_iter();
    let mut joints: Vec<Joint> = own
        .map(|(owner, anchor)| Joint {
            owner,
            pose: anchor.pose(),
            socket: anchor.socket,
            leads_on: owner == Element::Entry,
        })
        .collect();
    for (index, part) in chunk.parts.iter().enumerate() {
        let Shape::Chunk { id } = &part.shape else { continue };
        let Some(placed) = project.chunks.get(id).filter(|placed| !placed.exits.is_empty()) else { continue };
        let outer_from_placed = part.transform();
        joints.extend(anchors(placed).into_iter().map(|(element, anchor)| {
            let direction = |own: DVec3| outer_from_placed.transform_vector3(own).normalize_or(own);
            let forward = direction(anchor.pose().forward());
            let left = direction(anchor.pose().up()).cross(forward).normalize_or(forward.any_orthonormal_vector());
            let rotation = glam::DQuat::from_rotation_axes(left, forward.cross(left), forward);
            let pose = Pose::new(outer_from_placed.transform_point3(anchor.at), rotation);
            Joint { owner: Element::Part(index), pose, socket: anchor.socket, leads_on: element != Element::Entry }
        }));
    }
    joints
}

/// The motion that joins an anchor of the selection, once moved `by`, to one that it comes near.
///
/// Only the distance along the free axes counts, so a corridor finds a door on another floor.
pub fn join(joints: &[Joint], selection: &[Element], moving: &Move, by: DVec3) -> Option<Pose> {
    let (held, fixed): (Vec<&Joint>, Vec<&Joint>) = joints.iter().partition(|joint| selection.contains(&joint.owner));
    let pairs = held.iter().flat_map(|&own| fixed.iter().map(move |&other| (own, other)));
    let near = pairs.filter_map(|(own, other)| {
        let is_placed = |joint: &Joint| matches!(joint.owner, Element::Part(_));
        let offset = other.pose.position - own.pose.position - by;
        let free: DVec3 = moving.axes.iter().map(|&axis| offset.project_onto_normalized(axis)).sum();
        let fits = own.leads_on != other.leads_on && own.socket == other.socket && (is_placed(own) || is_placed(other));
        let is_reachable = free.length() < moving.reach && (moving.axes.len() > 1 || offset.distance(free) < 1e-3);
        (fits && is_reachable).then(|| (offset.length(), other.pose * own.pose.inverse()))
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, motion)| motion)
}
