//! The green gate where chunks spawn and the red one where they despawn.

use chunkwright_core::math::Pose;
use chunkwright_core::project::RunSettings;
use chunkwright_core::track::Track;
use egui::{Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};
use glam::{DVec3, dvec3};

use crate::camera::View;
use crate::document::Document;
use crate::scene::{Depth, DrawList, Viewport};
use crate::theme;
use crate::views::run_settings::{DESPAWN_TIP, SPAWN_TIP};
use crate::widgets::{self, Pill};

/// An end of the window of live chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    Spawn,
    Despawn,
}

impl Gate {
    pub const BOTH: [Self; 2] = [Self::Spawn, Self::Despawn];

    pub fn name(self) -> &'static str {
        if self == Self::Spawn { "Spawn" } else { "Despawn" }
    }

    pub fn color(self) -> Color32 {
        if self == Self::Spawn { theme::SPAWN } else { theme::DESPAWN }
    }

    /// How far ahead of the player it stands.
    pub fn offset(self, run: &RunSettings) -> f64 {
        if self == Self::Spawn { run.spawn_distance } else { -run.despawn_distance }
    }

    pub fn label(self, run: &RunSettings) -> String {
        format!("{} {}", self.name(), widgets::distance_text(self.offset(run).abs()))
    }

    /// Makes a drag of `handle` one edit. `offset_at` says how far ahead of the player a pointer position is.
    pub fn drag(self, handle: Response, document: &mut Document, offset_at: impl FnOnce(Pos2) -> f64) {
        if handle.drag_started_by(PointerButton::Primary) {
            document.begin_gesture(format!("Move the {} distance", self.name().to_lowercase()));
        }
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged_by(PointerButton::Primary)) {
            let offset = offset_at(pointer).round();
            document.update_gesture(|project| match self {
                Self::Spawn => project.run.spawn_distance = offset.max(1.0),
                Self::Despawn => project.run.despawn_distance = (-offset).max(0.0) + 0.0,
            });
        }
        if handle.drag_stopped() {
            document.end_gesture();
        }
        let tip = if self == Self::Spawn { SPAWN_TIP } else { DESPAWN_TIP };
        handle.on_hover_cursor(CursorIcon::Grab).on_hover_text(format!("{tip} Drag to move it."));
    }
}

#[derive(Default)]
pub struct Gizmos {
    /// The path as it lay when the drag began, since moving a gate may lay the track anew.
    rail: Vec<(f64, DVec3)>,
    /// From the pointer to the foot of the dragged gate.
    grip: Vec2,
    /// Whether a gate was being dragged in the last frame.
    pub is_held: bool,
}

impl Gizmos {
    pub fn ui(&mut self, ui: &Ui, viewport: &Viewport, list: &mut DrawList, track: &Track, document: &mut Document) {
        let (view, project) = (viewport.view, document.project().clone());
        self.is_held = false;
        for gate in Gate::BOTH.into_iter().filter(|gate| gate.offset(&project.run).is_finite()) {
            let offset = gate.offset(&project.run);
            let world_from_gate = track.pose_at(track.distance() + offset);
            let corners = corners(world_from_gate, track.registry().project().runner.track_width(), &view);
            let Some(outline) = corners.iter().map(|corner| view.project(*corner)).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let outline = Rect::from_points(&outline);
            // A gate that the camera is about to pass through would cover the picture.
            if outline.height() > view.rect.height() * 0.7 && ui.ctx().dragged_id().is_none() {
                continue;
            }
            let pill = Pill::new(viewport.painter(), outline.center_top() - vec2(0.0, 14.0), gate.label(&project.run));
            let area = outline.expand(6.0).union(pill.rect).intersect(view.rect);
            let handle = ui.interact(area, ui.scope_id().with(gate), Sense::drag());
            widgets::describe(&handle, &format!("{} gizmo", gate.name()));
            self.is_held |= handle.dragged();
            let is_lit = handle.hovered() || handle.dragged();
            list.polygon(&corners, gate.color().gamma_multiply(if is_lit { 0.45 } else { 0.22 }), Depth::OnTop);
            // The dark edge sets green off against grass.
            for (edge, color) in [(3.0, theme::ON_SWATCH), (0.0, gate.color())] {
                list.outline(&corners, Stroke::new(edge + if is_lit { 6.0 } else { 4.0 }, color), Depth::OnTop);
            }
            pill.paint(viewport.painter(), gate.color());
            if handle.drag_started() {
                let pressed = ui.input(|input| input.pointer.press_origin());
                self.grip = view
                    .project(world_from_gate.position)
                    .zip(pressed)
                    .map_or(Vec2::ZERO, |(foot, pressed)| foot - pressed);
                self.rail = rail(track, offset, gate);
            }
            gate.drag(handle, document, |pointer| {
                let miss =
                    |point: DVec3| view.project(point).map_or(f32::INFINITY, |at| at.distance_sq(pointer + self.grip));
                self.rail.iter().min_by(|a, b| miss(a.1).total_cmp(&miss(b.1))).map_or(offset, |(offset, _)| *offset)
            });
        }
    }
}

/// As wide as the lanes and their verges, and never too small to see.
fn corners(world_from_gate: Pose, track_width: f64, view: &View) -> [DVec3; 4] {
    let half = (track_width * 0.8).max(24.0 * view.metres_per_point(world_from_gate.position));
    [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.4), (-1.0, 1.4)]
        .map(|(left, up)| world_from_gate.transform_point(dvec3(left, up, 0.0) * half))
}

/// The places that a gate can be dragged to, each with its offset from the player.
fn rail(track: &Track, offset: f64, gate: Gate) -> Vec<(f64, DVec3)> {
    const STOPS: u16 = 1000;
    let step = ((offset.abs() * 3.0 / f64::from(STOPS)).ceil().max(1.0)).copysign(if gate == Gate::Spawn {
        1.0
    } else {
        -1.0
    });
    let stops =
        (0..=STOPS).map(|stop| f64::from(stop) * step).take_while(|stop| stop.abs() <= offset.abs() * 3.0 + 100.0);
    stops.map(|stop| (stop, track.pose_at(track.distance() + stop).position)).collect()
}
