//! What lies under the pointer, or inside a box drawn with it.

use std::sync::Arc;

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, Kind};
use egui::{Pos2, Rect};
use glam::{DAffine3, DVec3};

use crate::camera::View;
use crate::edit::chunks::create::Stamp;
use crate::edit::chunks::grips::Grip;
use crate::edit::chunks::snap::{LanePull, Move, Snapping};
use crate::panels::chunks::{Chunks, OpenPrefab, Selection};
use crate::scene::{Figure, scaled};
use crate::workbench::Workbench;

/// The radius of a marker, in screen points.
pub const MARKER: f32 = 9.0;
pub const GRIP: f32 = 5.0;
/// How near, in screen points, a thing must come to what it snaps to.
pub const REACH: f64 = 16.0;
/// A surface more metres than this above the floor is a roof, which things go under.
pub const CLIMB: f64 = 2.0;

pub struct Picker<'a> {
    pub open: &'a OpenPrefab,
    pub view: View,
    pub selection: &'a Selection,
    /// The props that are shown on spawn points. Hitting one picks its point.
    pub props: Vec<(Element, Arc<Figure>, DAffine3)>,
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

impl Chunks {
    pub(super) fn picker<'a>(&'a self, workbench: &Workbench, open: &'a OpenPrefab, view: View) -> Picker<'a> {
        let are_shown = self.view.settings.shows_props && self.view.shown_roll(open).is_none();
        let shown = open.shown(workbench).filter(|(owner, ..)| are_shown && self.selection.is_pickable(*owner));
        let props = shown.map(|(owner, _, it)| {
            (owner, workbench.figures.prop(&open.project, &workbench.assets, &it.prop), scaled(it.pose, it.scale))
        });
        Picker { open, view, selection: &self.selection, props: props.collect() }
    }
}

impl Picker<'_> {
    /// The element and the point at which it is held. Markers lie in front of all parts.
    pub fn element(&self, pointer: Pos2) -> Option<(Element, DVec3)> {
        let marked = self
            .open
            .elements()
            .filter(|&element| self.selection.is_pickable(element) && self.open.has_marker(element));
        let near = marked.filter_map(|element| {
            let position = self.open.pose(element)?.position;
            let away = self.view.project(position)?.distance(pointer);
            // Of two in one place, as after duplicating, the selected one is meant.
            let rank = away - if self.selection.contains(element) { 2.0 } else { 0.0 };
            (away <= MARKER + 2.0).then_some((rank, element, position))
        });
        if let Some((_, element, position)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            return Some((element, position));
        }
        let ray = self.view.ray(pointer);
        let hit = |wanted: &dyn Fn(Element) -> bool| {
            let is_wanted = |part: usize| part < self.open.chunk.parts.len() && wanted(Element::Part(part));
            let part =
                self.open.figure.pick(ray, DAffine3::IDENTITY, is_wanted).map(|hit| (Element::Part(hit.part), hit));
            let props = self.props.iter().filter(|(owner, ..)| wanted(*owner));
            let props =
                props.filter_map(|(owner, figure, placing)| Some((*owner, figure.pick(ray, *placing, |_| true)?)));
            props.chain(part).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
        };
        let first = hit(&|element| self.selection.is_pickable(element))?;
        let selected = hit(&|element| self.selection.contains(element) && self.selection.is_pickable(element));
        let (element, hit) = selected.filter(|(_, hit)| hit.distance < first.1.distance + 1e-4).unwrap_or(first);
        Some((element, hit.point))
    }

    pub fn grip(&self, grips: &[Grip], pointer: Pos2) -> Option<Grip> {
        let away = |grip: &Grip| Some((self.view.project(grip.position)?.distance(pointer), *grip));
        let near = grips.iter().filter_map(away).filter(|(away, _)| *away <= GRIP + 3.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grip)| grip)
    }

    /// What lies wholly inside, so that the floor does not come along with what stands on it.
    pub fn inside(&self, rect: Rect) -> Vec<Element> {
        let is_inside = |corner: DVec3| self.view.project(corner).is_some_and(|seen| rect.contains(seen));
        let pickable = self.open.elements().filter(|&element| self.selection.is_pickable(element));
        pickable
            .filter(|&element| {
                self.open.bounds(element).is_some_and(|bounds| bounds.corners().into_iter().all(is_inside))
            })
            .collect()
    }

    /// Where a click puts something, and within how many metres of there an anchor draws it.
    pub fn landing(&self, stamp: &Stamp, pointer: Pos2, snapping: Snapping) -> Option<(DVec3, f64)> {
        let open = self.open;
        let is_shown = |element: Element| !self.selection.hidden.contains(&element) && !open.chunk.parts.is_empty();
        let floor = |highest: f64| open.floor_along(self.view.ray(pointer), highest, is_shown);
        let is_for_the_runner = !matches!(stamp, Stamp::Part(_) | Stamp::Point(Kind::Scenery, _));
        let surface = is_for_the_runner.then(|| floor(CLIMB)).flatten().or_else(|| floor(f64::INFINITY));
        let [first, second] = drag_axes(&self.view);
        let ground = || on_plane(&self.view, pointer, open.chunk.entry.at, first.cross(second));
        let wanted = surface.or_else(ground)?;
        let reach = REACH * self.view.metres_per_point(wanted);
        let pull = if *stamp == Stamp::Gap { LanePull::Always } else { lane_pull(stamp.kind()) };
        let moving = Move { from: wanted, axes: &[DVec3::X, DVec3::Z], pull, reach };
        let snapped = snapping.position(&open.paths, &moving, wanted);
        let clearance = open.clearance(snapped, is_shown).filter(|clearance| (0.02..1.0).contains(&clearance.abs()));
        let at = snapped - DVec3::Y * clearance.unwrap_or(0.0);
        Some((at.map(|metres| (metres * 1e5).round() / 1e5), if snapping.anchors { 3.0 * reach } else { 0.0 }))
    }

    pub fn preview(&self, stamp: &Stamp, pointer: Pos2, snapping: Snapping) -> Option<Preview> {
        let (at, reach) = self.landing(stamp, pointer, snapping)?;
        let mut chunk = Chunk::clone(&self.open.chunk);
        let added = stamp.apply(&self.open.project, &mut chunk, at, reach);
        Some(Preview { chunk, added })
    }
}
