//! Drags in the viewport. Each works from the project as it was when the button went down.

use std::collections::HashSet;

use chunkwright_core::check::Element;
use chunkwright_core::math::{Bounds, Pose, tidy};
use chunkwright_core::project::{Chunk, Jitter, Kind, SpawnPoint};
use egui::{PointerButton, Pos2, Rect};
use glam::{DQuat, DVec3};

use super::pick::{CLIMB, REACH, drag_axes, lane_pull, on_plane};
use crate::camera::{Ray, View};
use crate::edit::chunks::grips::{self, Grip};
use crate::edit::chunks::snap::{self, Joint, LanePull, Move, Snapping};
use crate::edit::chunks::{Prefab, arrange, elements};
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::scene::Viewport;
use crate::views::gizmo::{Button, Handles, Pull};
use crate::widgets::number_text;
use crate::workbench::Workbench;

/// What floats higher than this above a surface does not follow it.
const RESTING: f64 = 3.0;
/// A surface less than this far above the path counts as the road.
const ROAD: f64 = 0.25;

pub enum Drag {
    /// A box that selects, besides what is kept.
    Band {
        from: Pos2,
        kept: Vec<Element>,
    },
    /// The selection itself, held at that point.
    Body(Held, DVec3),
    Gizmo(Held),
    Grip(Held, Grip),
}

pub struct Held {
    open: OpenPrefab,
    selection: Vec<Element>,
    /// The parts that nothing comes to rest on: the selected and the hidden ones.
    intangible: HashSet<Element>,
    pivot: Pose,
    /// The middle of the selection's underside.
    foot: DVec3,
    /// How far that is above the surface that it rests on, if it does.
    clearance: Option<f64>,
    pull: LanePull,
    joints: Vec<Joint>,
}

impl Held {
    fn clearance_at(&self, foot: DVec3) -> Option<f64> {
        self.open.clearance(foot, |element| !self.intangible.contains(&element))
    }

    fn change(&self, workbench: &mut Workbench, change: impl FnOnce(&mut Chunk)) {
        workbench.document.update_gesture(|project| {
            self.open.prefab.edit(project, change);
        });
    }

    /// Where the held point goes: along the surface under the pointer, or else in a plane.
    fn follow(&self, view: &View, pointer: Pos2, grabbed: DVec3, snapping: Snapping) -> Option<DVec3> {
        let [first, second] = drag_axes(view);
        let is_level = first.y == 0.0 && second.y == 0.0;
        let on_surface = self.clearance.filter(|_| snapping.surface && is_level).and_then(|clearance| {
            let (ray, lift) = (view.ray(pointer), DVec3::Y * (grabbed.y - self.foot.y + clearance));
            let highest = self.open.height_above_path(self.foot) - clearance + CLIMB;
            let lowered = Ray { origin: ray.origin - lift, ..ray };
            Some(self.open.floor_along(lowered, highest, |element| !self.intangible.contains(&element))? + lift)
        });
        on_surface.or_else(|| on_plane(view, pointer, grabbed, first.cross(second)))
    }

    /// Moves the selection by about `wanted`, and returns how far it went.
    fn carry(
        &self,
        workbench: &mut Workbench,
        view: &View,
        axes: &[DVec3],
        wanted: DVec3,
        snapping: Snapping,
    ) -> DVec3 {
        let (from, project) = (self.pivot.position, &*self.open.project);
        let moving = Move { from, axes, pull: self.pull, reach: REACH * view.metres_per_point(from + wanted) };
        let joining = Move { reach: 1.5 * moving.reach, ..moving };
        if let Some(motion) = snap::join(&self.joints, &self.selection, &joining, wanted).filter(|_| snapping.anchors) {
            self.change(workbench, |chunk| arrange::transform(chunk, project, &self.selection, motion));
            return motion.transform_point(from) - from;
        }
        let mut by = snapping.position(&self.open.paths, &moving, from + wanted) - from;
        let kept = self.clearance.filter(|_| axes.iter().all(|axis| axis.y.abs() < 1e-6));
        let probe = self.foot + by.with_y(wanted.y);
        if let Some(rise) = snapping.rise(self.clearance_at(probe), kept, moving.reach / 2.0) {
            // A curved floor is made of flat faces; a thing that is on its path already stays there.
            if kept.is_none() || (wanted.y + rise - by.y).abs() > 0.02 {
                by.y = ((from.y + wanted.y + rise) * 1e4).round() / 1e4 - from.y;
            }
        }
        self.change(workbench, |chunk| arrange::translate(chunk, project, &self.selection, by));
        by
    }

    fn pull_grip(
        &self,
        workbench: &mut Workbench,
        view: &View,
        grip: &Grip,
        pointer: Pos2,
        snapping: Snapping,
    ) -> Option<String> {
        let [first, second] = drag_axes(view);
        let normal = grip.axis.map_or(first.cross(second), |axis| view.ray(pointer).direction.reject_from(axis));
        let to = on_plane(view, pointer, grip.position, normal)?;
        match (self.selection.as_slice(), &self.open.prefab) {
            (&[element], _) => {
                self.change(workbench, |chunk| grip.drag(chunk, &self.open.paths, element, to, snapping))
            }
            (_, Prefab::Prop(id)) => workbench.document.update_gesture(|project| {
                project.prop_mut(id).into_iter().for_each(|prop| grip.drag_hit_box(prop, to, snapping));
            }),
            _ => {}
        }
        let edited = self.open.prefab.contents(workbench.document.project())?;
        Some(match self.selection.first().and_then(|&element| elements::point(&edited, element)) {
            Some(SpawnPoint { jitter: Jitter { at, yaw, scale, .. }, .. }) => {
                format!("± {} m across, ± {} m along, ± {yaw}°, {}× to {}×", at.x, at.z, scale.0, scale.1)
            }
            None => "Resizing".to_owned(),
        })
    }
}

/// Its jitter's grips would only be in the way.
fn is_steady(point: &SpawnPoint) -> bool {
    point.jitter.is_none() && point.kind != Kind::Scenery
}

fn moved(by: DVec3) -> String {
    let [x, y, z] = by.to_array().map(|metres| number_text(tidy(metres)));
    format!("X {x} m   Y {y} m   Z {z} m")
}

impl Chunks {
    /// The grips of the one selected thing or, in a prop with nothing selected, of its hit box.
    pub(super) fn grips(&self, open: &OpenPrefab) -> Vec<Grip> {
        match (self.selection.active(), open.prop()) {
            _ if self.view.stamp.is_some() || self.selection.len() > 1 || self.selection.veils_all => Vec::new(),
            (Some(element), _)
                if self.view.settings.handles != Handles::Resize
                    && elements::point(&open.chunk, element).is_some_and(is_steady) =>
            {
                Vec::new()
            }
            (Some(Element::Part(_)), _) if self.view.settings.handles != Handles::Resize => Vec::new(),
            (Some(element), _) => grips::of_element(&open.chunk, &open.paths, element),
            (None, prop) => prop.map(grips::of_hit_box).unwrap_or_default(),
        }
    }

    /// The middle of the selection, with the axes that its handles follow.
    fn pivot(&self, open: &OpenPrefab) -> Option<Pose> {
        let (active, settings) = (open.pose(self.selection.active()?)?, &self.view.settings);
        let places = self.selection.iter().filter_map(|element| Some(open.pose(element)?.position));
        let is_local = settings.local_axes || settings.handles == Handles::Scale && self.selection.len() == 1;
        Some(Pose::new(Bounds::around(places)?.centre(), if is_local { active.rotation } else { DQuat::IDENTITY }))
    }

    fn gizmo_pivot(&self, open: &OpenPrefab) -> Option<Pose> {
        let has_own_grips = self.selection.len() == 1 && matches!(self.selection.active(), Some(Element::Gap(_)));
        let is_a_place = self.selection.len() == 1
            && !matches!(self.selection.active(), Some(Element::Part(_) | Element::Volume(_)));
        let has_no_size = is_a_place && self.view.settings.handles == Handles::Scale;
        let is_free = self.selection.iter().all(|element| self.selection.is_pickable(element));
        let is_shown = self.view.settings.handles != Handles::Resize && self.view.stamp.is_none();
        self.pivot(open).filter(|_| is_shown && is_free && !has_own_grips && !has_no_size)
    }

    fn hold(&self, open: OpenPrefab) -> Held {
        let selection = self.selection.to_vec();
        let pivot = self.pivot(&open).unwrap_or_default();
        let bounds = open.bounds_of(self.selection.iter()).unwrap_or(Bounds::centred(pivot.position, DVec3::ZERO));
        let follows_path = |element: &Element| {
            elements::is_anchor(*element) || elements::part(&open.chunk, *element).is_some_and(elements::is_swept)
        };
        let kind = selection.iter().find_map(|&element| Some(elements::point(&open.chunk, element)?.kind));
        let shapes_path = selection.iter().any(follows_path);
        let mut held = Held {
            intangible: self.selection.iter().chain(self.selection.hidden.iter().copied()).collect(),
            pivot,
            foot: bounds.centre().with_y(bounds.min.y),
            clearance: None,
            pull: match selection[..] {
                _ if shapes_path || !open.is_chunk() => LanePull::None,
                [Element::Gap(_)] => LanePull::Always,
                _ => lane_pull(kind),
            },
            joints: snap::joints(&open.project, &open.chunk),
            selection,
            open,
        };
        held.clearance =
            held.clearance_at(held.foot).filter(|clearance| !shapes_path && (-0.05..RESTING).contains(clearance));
        held
    }

    fn begin_drag(&mut self, workbench: &mut Workbench, view: View, open: OpenPrefab, from: Pos2) -> Drag {
        let picker = self.picker(workbench, &open, view);
        let (grip, picked) = (picker.grip(&self.grips(&open), from), picker.element(from));
        let handles = self.view.settings.handles;
        if let Some(grip) = grip {
            workbench.document.begin_gesture("Resize");
            return Drag::Grip(self.hold(open), grip);
        }
        if let Some(pivot) = self.gizmo_pivot(&open)
            && self.view.gizmo.update(&view, handles, pivot, Some(from), Button::Pressed).is_some()
        {
            workbench.document.begin_gesture(format!("{handles:?}"));
            return Drag::Gizmo(self.hold(open));
        }
        // The road lies under everything and is seldom meant, so it moves only once it is selected.
        let is_backdrop = |element, at| {
            let is_road = |part| {
                let is_low = open.length().is_some() && open.height_above_path(at) < ROAD;
                elements::is_swept(part) || is_low || open.spans_path(element)
            };
            !self.selection.contains(element)
                && !open.has_marker(element)
                && elements::part(&open.chunk, element).is_some_and(is_road)
        };
        let adds = workbench.ctx.input(|input| input.modifiers.shift);
        let Some((element, at)) = picked.filter(|&(element, at)| !adds && !is_backdrop(element, at)) else {
            return Drag::Band { from, kept: if adds { self.selection.to_vec() } else { Vec::new() } };
        };
        if !self.selection.contains(element) {
            self.selection.set([element]);
        }
        // A marker is held where the pointer is, which may be beside its middle.
        let [first, second] = drag_axes(&view);
        workbench.document.begin_gesture("Move");
        Drag::Body(self.hold(open), on_plane(&view, from, at, first.cross(second)).unwrap_or(at))
    }

    /// Starts, continues or ends a drag. During one it returns a line that says how far it has gone.
    pub(super) fn run_drag(
        &mut self,
        workbench: &mut Workbench,
        viewport: &Viewport,
        open: OpenPrefab,
        snapping: Snapping,
    ) -> Option<String> {
        let (response, view) = (&viewport.response, viewport.view);
        let pressed_at = response.ctx.input(|input| input.pointer.press_origin());
        let starts =
            response.drag_started_by(PointerButton::Primary) && !viewport.is_navigating && self.view.stamp.is_none();
        if let Some(from) = pressed_at.filter(|_| starts) {
            self.view.drag = Some(self.begin_drag(workbench, view, open, from));
        }
        let open = self.catch_up(workbench)?;
        let is_cancelled = |drag: &Drag| !matches!(drag, Drag::Band { .. }) && !workbench.document.in_gesture();
        let Some(drag) = self.view.drag.take().filter(|drag| !is_cancelled(drag)) else {
            match self.gizmo_pivot(&open).filter(|pivot| view.project(pivot.position).is_some()) {
                Some(pivot) => drop(self.view.gizmo.update(
                    &view,
                    self.view.settings.handles,
                    pivot,
                    response.hover_pos(),
                    Button::Up,
                )),
                None => self.view.gizmo.hide(),
            }
            return None;
        };
        let pointer = response.ctx.pointer_latest_pos();
        let readout = pointer.and_then(|pointer| self.continue_drag(workbench, &view, &open, &drag, pointer, snapping));
        if response.dragged_by(PointerButton::Primary) {
            self.view.drag = Some(drag);
        } else {
            workbench.document.end_gesture();
            self.view.gizmo.hide();
            response.ctx.request_repaint();
        }
        let keys = crate::input::hint(&response.ctx, "Ctrl: no snapping   ·   Escape: cancel");
        readout.map(|readout| format!("{readout}   ·   {keys}"))
    }

    fn continue_drag(
        &mut self,
        workbench: &mut Workbench,
        view: &View,
        open: &OpenPrefab,
        drag: &Drag,
        pointer: Pos2,
        snapping: Snapping,
    ) -> Option<String> {
        if !matches!(drag, Drag::Gizmo(_)) {
            self.view.gizmo.hide();
        }
        match drag {
            Drag::Band { from, kept } => {
                let inside = self.picker(workbench, open, *view).inside(Rect::from_two_pos(*from, pointer));
                self.selection.set(kept.iter().copied().chain(inside));
                None
            }
            Drag::Grip(held, grip) => held.pull_grip(workbench, view, grip, pointer, snapping),
            Drag::Body(held, grabbed) => {
                let wanted = held.follow(view, pointer, *grabbed, snapping)? - *grabbed;
                Some(moved(held.carry(workbench, view, &drag_axes(view), wanted, snapping)))
            }
            Drag::Gizmo(held) => {
                let (pivot, project) = (held.pivot, &*held.open.project);
                match self.view.gizmo.update(view, self.view.settings.handles, pivot, Some(pointer), Button::Held)? {
                    Pull::Move(along) => {
                        let free = DVec3::AXES.into_iter().filter(|axis| axis.dot(along).abs() > 1e-6);
                        let axes: Vec<DVec3> = free.map(|axis| pivot.rotation * axis).collect();
                        let by = held.carry(workbench, view, &axes, pivot.rotation * along, snapping);
                        self.view.gizmo.offset =
                            view.project(pivot.position + by)? - view.project(pivot.transform_point(along))?;
                        Some(moved(by))
                    }
                    Pull::Turn { axis, degrees } => {
                        let degrees = snapping.angle(degrees);
                        let motion = arrange::turn_about(
                            pivot.position,
                            DQuat::from_axis_angle(pivot.rotation * axis, degrees.to_radians()),
                        );
                        held.change(workbench, |chunk| arrange::transform(chunk, project, &held.selection, motion));
                        Some(format!("{degrees}°"))
                    }
                    Pull::Scale(factors) => {
                        let factors = factors.map(|factor| snapping.factor(factor));
                        held.change(workbench, |chunk| arrange::scale(chunk, project, &held.selection, pivot, factors));
                        Some(format!("X {}×   Y {}×   Z {}×", factors.x, factors.y, factors.z))
                    }
                }
            }
        }
    }
}
