//! What lies under the pointer, or inside a box drawn with it.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, Kind};
use egui::{Pos2, Rect};
use glam::{DAffine3, DVec3};

use crate::camera::View;
use crate::panels::chunks::{Selection, Stage};
use crate::tools::create::Stamp;
use crate::tools::grips::Grip;
use crate::tools::snap::{LanePull, Move, Snapping};

/// The radius of a marker, in screen points.
pub const MARKER: f32 = 9.0;
pub const GRIP: f32 = 5.0;
/// How near, in screen points, a thing must come to what it snaps to.
pub const REACH: f64 = 16.0;

pub struct Picker<'a> {
    pub stage: &'a Stage,
    pub view: View,
    pub selection: &'a Selection,
}

/// The contents as they would be after a click, and what it would add.
pub struct Preview {
    pub chunk: Chunk,
    pub added: Vec<Element>,
}

pub fn lane_pull(kind: Option<Kind>) -> LanePull {
    match kind {
        Some(Kind::Scenery) | None => LanePull::Near,
        Some(_) => LanePull::Always,
    }
}

/// The two directions in which a drag moves things: over the ground, unless that is seen edge on.
pub fn drag_axes(view: &View) -> [DVec3; 2] {
    let forward = view.camera.forward();
    match forward.abs() {
        size if size.y > 0.1 => [DVec3::X, DVec3::Z],
        size if size.x > size.z => [DVec3::Y, DVec3::Z],
        _ => [DVec3::X, DVec3::Y],
    }
}

/// Where the pointer meets the plane through a point. Near the horizon that is too far to be meant.
pub fn on_plane(view: &View, pointer: Pos2, through: DVec3, normal: DVec3) -> Option<DVec3> {
    let ray = view.ray(pointer);
    let point = ray.at(ray.hit_plane(through, normal)?);
    (point.distance(view.camera.target) < 20.0 * view.camera.distance + 50.0).then_some(point)
}

impl Stage {
    /// Whether it is shown and picked by an icon: all but the parts that can be seen.
    pub fn has_marker(&self, element: Element) -> bool {
        match element {
            Element::Part(index) => {
                let pieces = &self.figure.pieces;
                pieces.binary_search_by_key(&index, |piece| piece.part).is_err()
            }
            _ => true,
        }
    }
}

impl Picker<'_> {
    /// The element and the point at which it is held. Markers lie in front of all parts.
    pub fn element(&self, pointer: Pos2) -> Option<(Element, DVec3)> {
        let marked = self
            .stage
            .elements()
            .filter(|&element| self.selection.is_pickable(element) && self.stage.has_marker(element));
        let near = marked.filter_map(|element| {
            let position = self.stage.pose(element)?.position;
            let away = self.view.project(position)?.distance(pointer);
            // Of two in one place, as after duplicating, the selected one is meant.
            let rank = away - if self.selection.contains(element) { 2.0 } else { 0.0 };
            (away <= MARKER + 2.0).then_some((rank, element, position))
        });
        if let Some((_, element, position)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            return Some((element, position));
        }
        let hit = |wanted: &dyn Fn(Element) -> bool| {
            self.stage.figure.pick(self.view.ray(pointer), DAffine3::IDENTITY, |part| wanted(Element::Part(part)))
        };
        let first = hit(&|element| self.selection.is_pickable(element))?;
        let selected = hit(&|element| self.selection.contains(element) && self.selection.is_pickable(element));
        let chosen = selected.filter(|selected| selected.distance < first.distance + 1e-4).unwrap_or(first);
        (chosen.part < self.stage.chunk.parts.len()).then_some((Element::Part(chosen.part), chosen.point))
    }

    pub fn grip(&self, grips: &[Grip], pointer: Pos2) -> Option<Grip> {
        let away = |grip: &Grip| Some((self.view.project(grip.position)?.distance(pointer), *grip));
        let near = grips.iter().filter_map(away).filter(|(away, _)| *away <= GRIP + 3.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grip)| grip)
    }

    /// What lies wholly inside, so that the floor does not come along with what stands on it.
    pub fn inside(&self, rect: Rect) -> Vec<Element> {
        let is_inside = |corner: DVec3| self.view.project(corner).is_some_and(|seen| rect.contains(seen));
        let pickable = self.stage.elements().filter(|&element| self.selection.is_pickable(element));
        pickable
            .filter(|&element| {
                self.stage.bounds(element).is_some_and(|bounds| bounds.corners().into_iter().all(is_inside))
            })
            .collect()
    }

    /// Where a click puts something, and within how many metres of there an anchor draws it.
    pub fn landing(&self, stamp: &Stamp, pointer: Pos2, snapping: Snapping) -> Option<(DVec3, f64)> {
        let stage = self.stage;
        let is_shown = |element: Element| !self.selection.hidden.contains(&element) && !stage.chunk.parts.is_empty();
        let surface =
            stage.figure.pick(self.view.ray(pointer), DAffine3::IDENTITY, |part| is_shown(Element::Part(part)));
        let [first, second] = drag_axes(&self.view);
        let ground = || on_plane(&self.view, pointer, stage.chunk.entry.at, first.cross(second));
        let wanted = surface.filter(|hit| hit.normal.y > 0.3).map(|hit| hit.point).or_else(ground)?;
        let reach = REACH * self.view.metres_per_point(wanted);
        let moving = Move { from: wanted, axes: &[DVec3::X, DVec3::Z], pull: lane_pull(stamp.kind()), reach };
        let snapped = snapping.position(&stage.paths, &moving, wanted);
        let clearance = stage.clearance(snapped, is_shown).filter(|clearance| (0.02..1.0).contains(&clearance.abs()));
        let at = snapped - DVec3::Y * clearance.unwrap_or(0.0);
        Some((at.map(|metres| (metres * 1e5).round() / 1e5), if snapping.anchors { 3.0 * reach } else { 0.0 }))
    }

    pub fn preview(&self, stamp: &Stamp, pointer: Pos2, snapping: Snapping) -> Option<Preview> {
        let (at, reach) = self.landing(stamp, pointer, snapping)?;
        let mut chunk = Chunk::clone(&self.stage.chunk);
        let added = stamp.apply(&self.stage.project, &mut chunk, at, reach);
        Some(Preview { chunk, added })
    }
}
