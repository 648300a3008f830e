//! Moving, turning, scaling, aligning and repeating a selection.

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose, tidy, tidy_vector};
use chunkwright_core::project::{Chunk, Part, Project, Shape};
use glam::{DAffine3, DQuat, DVec3};

use super::paths::{shift, transform_volume};
use super::{Paths, clip, elements};

/// The most copies that one repeat makes of a selection.
pub const MOST_REPEATS: u32 = 500;

/// Takes each element to the pose that `to` gives for the one it has.
///
/// Anchors and nested chunks go first, since the rest may be measured along the line that they make. Swept parts
/// then just follow that line.
fn repose(chunk: &mut Chunk, project: &Project, selection: &[Element], to: impl Fn(Element, Pose) -> Pose) {
    let paths = Paths::new(chunk, project);
    let targets = selection.iter().filter_map(|&element| Some((element, to(element, paths.pose(chunk, element)?))));
    let (anchors, mut rest): (Vec<_>, Vec<_>) = targets.partition(|&(element, _)| elements::is_anchor(element));
    if !anchors.is_empty() {
        rest.retain(|&(element, _)| !elements::part(chunk, element).is_some_and(elements::is_swept));
    }
    let is_nested = |part: &Part| matches!(part.shape, Shape::Chunk { .. });
    let rooms = rest.extract_if(.., |(element, _)| elements::part(chunk, *element).is_some_and(is_nested)).collect();
    for targets in [anchors, rooms, rest] {
        let paths = Paths::new(chunk, project);
        for (element, pose) in targets {
            let Some(before) = paths.pose(chunk, element) else { continue };
            if before.position.distance(pose.position) > 1e-7 {
                paths.set_position(chunk, element, pose.position);
            }
            paths.set_rotation(chunk, element, pose.rotation);
        }
    }
}

/// Moves and turns the selection as one body.
pub fn transform(chunk: &mut Chunk, project: &Project, selection: &[Element], motion: Pose) {
    repose(chunk, project, selection, |_, pose| motion * pose);
}

/// Moves the selection. Spawn points and swept parts keep their angles to the path.
pub fn translate(chunk: &mut Chunk, project: &Project, selection: &[Element], by: DVec3) {
    move_each(chunk, project, selection, |_, position| position + by);
}

/// Like [`translate`], to a position for each element.
pub fn move_each(chunk: &mut Chunk, project: &Project, selection: &[Element], to: impl Fn(Element, DVec3) -> DVec3) {
    let before = chunk.clone();
    repose(chunk, project, selection, |element, pose| Pose::new(to(element, pose.position), pose.rotation));
    for (point, old) in chunk.spawn_points.iter_mut().zip(&before.spawn_points) {
        (point.yaw, point.pitch, point.roll) = (old.yaw, old.pitch, old.roll);
    }
    chunk.parts.iter_mut().zip(&before.parts).for_each(|(part, old)| part.roll = old.roll);
}

/// The motion that turns about a point.
pub fn turn_about(pivot: DVec3, rotation: DQuat) -> Pose {
    Pose::new(pivot, rotation) * shift(-pivot)
}

/// Scales the selection along the axes of `pivot`. Boxes and ramps change their size, not their scale.
pub fn scale(chunk: &mut Chunk, project: &Project, selection: &[Element], pivot: Pose, factors: DVec3) {
    let stretch = pivot.to_affine() * DAffine3::from_scale(factors) * pivot.inverse().to_affine();
    let paths = Paths::new(chunk, project);
    for &element in selection {
        let Some(pose) = paths.pose(chunk, element) else { continue };
        let own = DVec3::from_array(DVec3::AXES.map(|axis| stretch.transform_vector3(pose.rotation * axis).length()));
        match element {
            Element::Part(index) => {
                let part = &mut chunk.parts[index];
                match &mut part.shape {
                    Shape::Box { size } | Shape::Ramp { size } => *size = tidy_vector(*size * own),
                    Shape::Sweep { .. } => part.scale = tidy_vector(part.scale * own.with_z(1.0)),
                    _ => part.scale = tidy_vector(part.scale * own),
                }
            }
            Element::Gap(index) => {
                let gap = &mut chunk.gaps[index];
                let growth = (gap.to - gap.from) * (own.z - 1.0) / 2.0;
                (gap.from, gap.to) = (tidy(gap.from - growth), tidy(gap.to + growth));
            }
            Element::Volume(index) => {
                let in_place = pose.to_affine() * DAffine3::from_scale(own) * pose.inverse().to_affine();
                transform_volume(&mut chunk.footprint[index], in_place);
            }
            _ => {}
        }
    }
    move_each(chunk, project, selection, |_, position| stretch.transform_point3(position));
}

/// The side of each item's box that lines up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Low,
    Middle,
    High,
}

/// Lines the items up along an axis (0 to 2), with that side of the box around them all.
pub fn align(chunk: &mut Chunk, project: &Project, items: &[(Element, Bounds)], axis: usize, side: Side) {
    let Some(whole) = items.iter().map(|(_, bounds)| *bounds).reduce(Bounds::union) else { return };
    let edge = |bounds: Bounds| match side {
        Side::Low => bounds.min[axis],
        Side::Middle => bounds.centre()[axis],
        Side::High => bounds.max[axis],
    };
    let slides: std::collections::HashMap<Element, f64> =
        items.iter().map(|&(element, bounds)| (element, edge(whole) - edge(bounds))).collect();
    let selection: Vec<Element> = items.iter().map(|(element, _)| *element).collect();
    move_each(chunk, project, &selection, |element, position| position + DVec3::AXES[axis] * slides[&element]);
}

/// Copies at even steps along the centre line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub spacing: f64,
    /// `None`: as many as fit before the exit.
    pub copies: Option<u32>,
}

impl Default for Repeat {
    fn default() -> Self {
        Self { spacing: 4.0, copies: None }
    }
}

impl Repeat {
    /// Where the copies of the selection go: each keeps its place beside the path, and turns with it.
    pub fn poses(self, chunk: &Chunk, paths: &Paths, selection: &[Element]) -> Vec<(Element, Pose)> {
        let line = paths.first();
        let repeatable = selection.iter().filter(|element| !elements::is_anchor(**element));
        let held = repeatable.filter_map(|&element| Some((element, paths.pose(chunk, element)?)));
        let held: Vec<_> = held.map(|(element, pose)| (element, pose, line.locate(pose.position).z)).collect();
        let farthest = held.iter().map(|(_, _, along)| *along).fold(f64::NEG_INFINITY, f64::max);
        // One at the exit itself would stand on the next chunk's first.
        let fitting = ((line.length() - farthest - 1e-4) / self.spacing) as u32;
        let copy = |number: u32| {
            held.iter().map(move |&(element, pose, along)| {
                (element, line.pose_at(along + self.spacing * f64::from(number)) * line.pose_at(along).inverse() * pose)
            })
        };
        (1..=self.copies.unwrap_or(fitting).min(MOST_REPEATS)).flat_map(copy).collect()
    }

    /// Adds the copies and returns them.
    pub fn apply(self, chunk: &mut Chunk, project: &Project, selection: &[Element]) -> Vec<Element> {
        let paths = Paths::new(chunk, project);
        let mut copies = Vec::new();
        for (element, pose) in self.poses(chunk, &paths, selection) {
            for copy in clip::duplicate(chunk, &[element]) {
                paths.set_position(chunk, copy, pose.position);
                paths.set_rotation(chunk, copy, pose.rotation);
                copies.push(copy);
            }
        }
        copies
    }
}
