//! Handles that resize one thing: the faces of a box, the ends of a gap or a motion, the corners of a volume, a
//! point's jitter.

use chunkwright_core::check::Element;
use chunkwright_core::limits::TRAVEL;
use chunkwright_core::math::{Pose, tidy, tidy_vector};
use chunkwright_core::project::{Chunk, Jitter, Movement, Prop, Shape, SpawnPoint};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Paths;
use super::paths::short_of_exit;
use super::snap::Snapping;

/// Nothing is dragged thinner than this.
const THINNEST: f64 = 0.05;
const STAND_OFF: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub position: DVec3,
    /// The direction in which it slides. `None`: over level ground.
    pub axis: Option<DVec3>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The face of a box that looks along this direction of its own.
    Face(DVec3),
    Start,
    End,
    Corner(usize),
    /// The middle of the edge after that corner. Dragging it makes a new corner.
    Edge(usize),
    Top,
    Bottom,
    /// An end of a prop's travel or swing.
    Motion,
    Jitter(Wobble),
}

/// What a grip changes of a spawn point's jitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wobble {
    /// How far it moves along that axis.
    Place(usize),
    Yaw,
    Scale,
}

/// The metres from a spawn point to the ring of its yaw, and to the grip of an unchanged scale.
pub const JITTER_RING: f64 = 1.5;

/// The point's place, with the axes along which it is jittered.
pub fn jitter_frame(paths: &Paths, point: &SpawnPoint) -> Pose {
    let position = paths.position(point);
    Pose::new(position, if point.follows_path() { paths.nearest(position).1.rotation } else { DQuat::IDENTITY })
}

fn of_jitter(frame: Pose, jitter: Jitter) -> Vec<Grip> {
    let grip = |at: DVec3, axis: Option<DVec3>, wobble: Wobble| Grip {
        position: frame.transform_point(at),
        axis: axis.map(|axis| frame.rotation * axis),
        role: Role::Jitter(wobble),
    };
    // They stand on the sides that the move gizmo leaves free.
    let place = |axis: usize| {
        grip(-DVec3::AXES[axis] * (jitter.at[axis] + 2.0 * STAND_OFF), Some(-DVec3::AXES[axis]), Wobble::Place(axis))
    };
    let ring = DQuat::from_rotation_y(jitter.yaw.min(180.0).to_radians()) * DVec3::Z * JITTER_RING;
    let top = DVec3::Y * 2.0 * JITTER_RING * jitter.scale.1;
    vec![place(0), place(2), grip(ring, None, Wobble::Yaw), grip(top, Some(DVec3::Y), Wobble::Scale)]
}

fn faces(centre: Pose, size: DVec3) -> Vec<Grip> {
    let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let grip = |normal: DVec3| Grip {
        position: centre.transform_point(normal * size.abs() / 2.0),
        axis: Some(centre.rotation * normal),
        role: Role::Face(normal),
    };
    normals.map(grip).collect()
}

pub fn of_hit_box(prop: &Prop) -> Vec<Grip> {
    let (centre, half) = (prop.hit_box().centre(), prop.size.abs() / 2.0);
    let mut grips = faces(super::paths::shift(centre), prop.size);
    // They stand off from the hit box, so that those of a small motion are apart from its faces'.
    let end = |axis: DVec3, metres: f64| Grip {
        position: centre + axis * (metres + half.dot(axis.abs()) + STAND_OFF),
        axis: Some(axis),
        role: Role::Motion,
    };
    match prop.motion {
        Some(Movement::Drive { travel, .. }) => grips.extend([end(DVec3::Z, travel), end(DVec3::NEG_Z, travel)]),
        Some(Movement::Swing { left, up, .. }) => {
            grips.push(end(DVec3::X * left.signum(), left.abs()));
            grips.extend((!prop.is_support()).then(|| end(DVec3::Y * up.signum(), up.abs())));
        }
        _ => {}
    }
    grips
}

pub fn of_element(chunk: &Chunk, paths: &Paths, element: Element) -> Vec<Grip> {
    let Some(pose) = paths.pose(chunk, element) else { return Vec::new() };
    let level = |position: DVec3, role: Role| Grip { position, axis: None, role };
    match element {
        Element::Part(index) => {
            let part = &chunk.parts[index];
            match (&part.shape, paths.span(part)) {
                (Shape::Box { size } | Shape::Ramp { size }, _) => faces(pose, size * part.scale),
                (_, Some((line, from, to))) => [(from, Role::Start), (to, Role::End)]
                    .map(|(along, role)| level(line.place(part.at.with_z(along)), role))
                    .into(),
                _ => Vec::new(),
            }
        }
        Element::SpawnPoint(index) => {
            let point = &chunk.spawn_points[index];
            of_jitter(jitter_frame(paths, point), point.jitter)
        }
        Element::Gap(index) => {
            let gap = &chunk.gaps[index];
            let place = |along: f64| paths.first().place(DVec3::new(paths.gap_offset(gap), 0.0, along));
            vec![level(place(gap.from), Role::Start), level(place(gap.to), Role::End)]
        }
        Element::Volume(index) => {
            let volume = &chunk.footprint[index];
            let floor = |corner: DVec2| DVec3::new(corner.x, volume.bottom, corner.y);
            let next = volume.outline.iter().cycle().skip(1);
            let around = volume.outline.iter().zip(next).enumerate().flat_map(|(index, (&corner, &next))| {
                [level(floor(corner), Role::Corner(index)), level(floor(corner.midpoint(next)), Role::Edge(index))]
            });
            let upright = |y: f64, role: Role| Grip { position: pose.position.with_y(y), axis: Some(DVec3::Y), role };
            around.chain([upright(volume.top, Role::Top), upright(volume.bottom, Role::Bottom)]).collect()
        }
        _ => Vec::new(),
    }
}

impl Grip {
    /// A box's new extent along the grip's axis, once that has moved by so much.
    fn extent(&self, old: f64, by: DVec3, snapping: Snapping) -> f64 {
        snapping.length(old + by.dot(self.axis.unwrap_or_default())).max(THINNEST)
    }

    /// A hit box stays centred across and along, so those faces move in pairs.
    pub fn drag_hit_box(&self, prop: &mut Prop, to: DVec3, snapping: Snapping) {
        let Role::Face(normal) = self.role else { return self.drag_motion(prop, to, snapping) };
        let (axis, snapping) = (normal.abs().max_position(), Snapping { metres: snapping.metres.min(0.1), ..snapping });
        let extent = self.extent(prop.size[axis], (to - self.position) * if axis == 1 { 1.0 } else { 2.0 }, snapping);
        if normal.y < 0.0 {
            prop.lift = tidy(prop.lift + prop.size.y - extent);
        }
        prop.size[axis] = extent;
    }

    fn drag_motion(&self, prop: &mut Prop, to: DVec3, snapping: Snapping) {
        let (axis, snapping) =
            (self.axis.unwrap_or_default(), Snapping { metres: snapping.metres.min(0.1), ..snapping });
        let pulled = |metres: f64| snapping.length(metres.abs() + (to - self.position).dot(axis)).max(0.0);
        match &mut prop.motion {
            Some(Movement::Drive { travel, .. }) => *travel = pulled(*travel).min(TRAVEL),
            Some(Movement::Swing { left, .. }) if axis.x != 0.0 => *left = pulled(*left) * axis.x + 0.0,
            Some(Movement::Swing { up, .. }) => *up = pulled(*up) * axis.y + 0.0,
            _ => {}
        }
    }

    /// Takes the grip to that point. The rest of the element stays where it is.
    pub fn drag(&self, chunk: &mut Chunk, paths: &Paths, element: Element, to: DVec3, snapping: Snapping) {
        match (element, self.role) {
            (Element::Part(index), Role::Face(normal)) => {
                let (part, axis) = (&mut chunk.parts[index], normal.abs().max_position());
                let scale = part.scale[axis].abs().max(1e-9);
                if let Shape::Box { size } | Shape::Ramp { size } = &mut part.shape {
                    let old = size[axis].abs() * scale;
                    let extent = self.extent(old, to - self.position, snapping);
                    size[axis] = tidy(extent / scale);
                    part.at = tidy_vector(part.at + self.axis.unwrap_or_default() * (extent - old) / 2.0);
                }
            }
            (Element::Part(index), role) => {
                let Some((line, start, end)) = paths.span(&chunk.parts[index]) else { return };
                let (start, end) = resized((start, end), role, snapping.length(line.locate(to).z), line.length());
                if let Shape::Sweep { from, to, .. } = &mut chunk.parts[index].shape {
                    (*from, *to) = (start, short_of_exit(line, end));
                }
            }
            (Element::SpawnPoint(index), Role::Jitter(wobble)) => {
                let point = &mut chunk.spawn_points[index];
                let (to, jitter) = (jitter_frame(paths, point).inverse().transform_point(to), &mut point.jitter);
                match wobble {
                    Wobble::Place(axis) => {
                        let fine = Snapping { metres: snapping.metres.min(0.1), ..snapping };
                        jitter.at[axis] = fine.length(-to[axis] - 2.0 * STAND_OFF).max(0.0);
                    }
                    Wobble::Yaw => jitter.yaw = snapping.angle(to.x.atan2(to.z).to_degrees().abs()),
                    Wobble::Scale => {
                        let twentieths = |factor: f64| tidy((factor * 20.0).round().max(1.0) / 20.0);
                        let most = twentieths((to.y / JITTER_RING / 2.0).clamp(1.0, 10.0));
                        jitter.scale = (twentieths(1.0 / most), most);
                    }
                }
            }
            (Element::Gap(index), role) => {
                let (gap, line) = (&mut chunk.gaps[index], paths.first());
                (gap.from, gap.to) =
                    resized((gap.from, gap.to), role, snapping.length(line.locate(to).z), line.length());
            }
            (Element::Volume(index), role) => {
                let (volume, to) = (&mut chunk.footprint[index], to.map(|metres| snapping.length(metres)));
                match role {
                    Role::Corner(corner) => volume.outline[corner] = to.xz(),
                    Role::Edge(corner) => volume.outline.insert(corner + 1, to.xz()),
                    Role::Top => volume.top = to.y.max(tidy(volume.bottom + THINNEST)),
                    _ => volume.bottom = to.y.min(tidy(volume.top - THINNEST)),
                }
            }
            _ => {}
        }
    }
}

fn resized((from, to): (f64, f64), role: Role, along: f64, length: f64) -> (f64, f64) {
    match role {
        Role::Start => (tidy(along.min(to - THINNEST).max(0.0)), to),
        _ => (from, tidy(along.max(from + THINNEST).min(length))),
    }
}
