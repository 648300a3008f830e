//! The 3D view of the open chunk or prop, and what the mouse does in it.

mod clock;
mod compass;
mod drag;

mod markers;
mod moves;
mod pick;
mod picture;
mod seams;

use chunkwright_core::check::Element;
use chunkwright_core::math::Bounds;
use chunkwright_core::project::{Kind, Project, Shape};
use egui::{CursorIcon, DragAndDrop, Key, Popup, Pos2, Ui};
use glam::DVec3;

use self::drag::Drag;
pub use self::seams::Neighbours;
use super::{Chunks, OpenPrefab, actions, menus, outliner};
use crate::analysis::Passage;
use crate::camera::{Camera, Viewpoint};
use crate::edit::chunks::create::{self, Stamp};
use crate::edit::chunks::snap::Snapping;
use crate::edit::chunks::{Prefab, elements, grips, groups};
use crate::scene::{Navigation, Viewport};
use crate::tasks::{Derived, Same};
use crate::views::assets::SuggestedAnchors;
use crate::views::gizmo::{self, Handles};
use crate::workbench::Workbench;

#[derive(Clone, Copy)]
pub struct Settings {
    pub handles: Handles,
    pub local_axes: bool,
    pub snapping: Snapping,
    pub flies: bool,
    pub sees_through: bool,
    pub shows_lanes: bool,
    pub shows_moves: bool,
    pub shows_props: bool,
    pub shows_ghosts: bool,
    pub shows_footprint: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handles: Handles::Move,
            local_axes: false,
            snapping: Snapping::default(),
            flies: false,
            sees_through: false,
            shows_lanes: true,
            shows_moves: true,
            shows_props: true,
            shows_ghosts: false,
            shows_footprint: false,
        }
    }
}

#[derive(Default)]
pub struct SceneView {
    pub settings: Settings,
    /// What the next click places.
    pub stamp: Option<Stamp>,
    pub neighbours: Neighbours,
    pub suggestions: SuggestedAnchors,
    /// The seed of the filling that is shown in place of every point's first prop.
    pub roll: Option<u64>,
    /// What the pointer is over in another panel.
    pub pointed_at: Option<Element>,
    /// Whether W, A, S and D move the camera now.
    pub flies_by_keys: bool,
    clock: clock::Clock,
    /// How the runner gets past the open prop, or the one selected obstacle or gap.
    passage: Derived<(Same<Project>, Prefab, Option<Element>), Option<Passage>>,
    camera: Camera,
    /// What to fill the view with once its size is known. None of them: everything.
    to_frame: Option<Vec<Element>>,
    gizmo: gizmo::TransformGizmo,
    drag: Option<Drag>,
    /// Where the context menu was opened.
    menu_at: Option<Pos2>,
    /// Whether Escape belonged to a field, a menu or a dialog in the frame before.
    escape_was_taken: bool,
    was_navigating: bool,
}

impl SceneView {
    pub fn start_afresh(&mut self) {
        (self.stamp, self.roll, self.drag) = (None, None, None);
        (self.clock, self.passage) = Default::default();
        self.frame(Vec::new());
    }

    /// Whether a pattern is shown as it lies on its host, where it cannot be picked.
    pub fn shows_it_bent(&self, open: &OpenPrefab) -> bool {
        self.stamp.is_none() && open.host.as_ref().is_some_and(|host| host.bends_it())
    }

    /// The filling that is shown in place of every point's first prop.
    fn shown_roll(&self, open: &OpenPrefab) -> Option<u64> {
        let is_edited_straight = self.stamp.is_some() && open.host.as_ref().is_some_and(|host| host.bends_it());
        self.roll.or(self.shows_it_bent(open).then_some(0)).filter(|_| !is_edited_straight)
    }

    pub fn passage(&self) -> Option<&Passage> {
        self.passage.latest()?.as_ref()
    }

    fn follow_passage(&mut self, workbench: &Workbench, open: &OpenPrefab, element: Option<Element>) {
        if workbench.is_checking() {
            return;
        } else if workbench.is_stale() || open.is_chunk() && element.is_none() {
            return self.passage = Derived::default();
        }
        let (key, open) = ((Same(open.project.clone()), open.prefab.clone(), element), open.clone());
        self.passage.get(&workbench.waker, key, move |(project, _, element), _| match open.prop() {
            Some(prop) => Passage::of_prop(&project.runner, prop),
            None => {
                let props = open.stand_ins().filter_map(|(owner, id, at)| Some((owner, &**project.props.get(id)?, at)));
                Passage::of_element(&project, (&open.chunk, open.paths.first()), props, element?)
            }
        });
    }

    pub fn frame(&mut self, elements: Vec<Element>) {
        self.to_frame = Some(elements);
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        self.camera.look_from(viewpoint);
        self.settings.flies = false;
    }

    fn aim(&mut self, open: &OpenPrefab, aspect: f64) {
        let Some(elements) = self.to_frame.take() else { return };
        let runner = &open.project.runner;
        let everything = || {
            let is_scenery =
                |element| elements::point(&open.chunk, element).is_some_and(|point| point.kind == Kind::Scenery);
            let is_group = open.chunk.exits.is_empty();
            let places = open.elements().filter(|&element| {
                is_group || !matches!(element, Element::Part(_) | Element::Volume(_)) && !is_scenery(element)
            });
            let beside = DVec3::new(runner.track_width(), runner.height, 1.0);
            let start = Bounds::centred(open.chunk.entry.at + DVec3::Y * runner.height / 2.0, beside);
            let grips = open.prop().map(grips::of_hit_box).unwrap_or_default();
            let hit_box = Bounds::around(grips.into_iter().map(|grip| grip.position));
            let lanes = match &open.host {
                Some(host) => Bounds::around(
                    [0.0, 0.5, 1.0].map(|share| (host.pose() * host.paths.first().pose_at(share * host.room)).position),
                ),
                None => Bounds::around(open.length().filter(|_| open.is_pattern()).map(|length| DVec3::Z * length)),
            };
            [open.bounds_of(places), open.figure.focus(), hit_box, lanes]
                .into_iter()
                .flatten()
                .fold(start, Bounds::union)
        };
        let bounds = open.bounds_of(elements).unwrap_or_else(everything);
        self.camera.frame(Bounds::centred(bounds.centre(), bounds.size().max(DVec3::splat(2.5))), aspect);
    }
}

impl Chunks {
    pub(super) fn view_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let Some(open) = self.catch_up(workbench) else { return };
        let hint_bar = egui::Panel::bottom("hint").resizable(false).frame(crate::theme::bar_frame(ui));
        let hint_bar = hint_bar.show(ui, |ui| ui.allocate_space(egui::vec2(ui.available_width(), 16.0)).1).inner;
        self.view.aim(&open, f64::from(ui.available_width() / ui.available_height().max(1.0)));
        let navigation = if self.view.settings.flies { Navigation::Fly } else { Navigation::Orbit };
        let viewport = Viewport::show(ui, &mut self.view.camera, navigation);
        self.view.flies_by_keys = self.view.settings.flies && viewport.response.hovered();
        let snapping = self.view.settings.snapping.suspended_if(ui.input(|input| input.modifiers.command));

        self.read_escape(ui);
        self.take_drop(workbench, &viewport, &open, snapping);
        self.read_clicks(workbench, &viewport, &open, snapping);
        let readout = self.run_drag(workbench, &viewport, open, snapping);

        let Some(open) = self.catch_up(workbench) else { return };
        let pointer = viewport.response.hover_pos().filter(|_| self.view.drag.is_none() && !viewport.is_navigating);
        let picker = self.picker(workbench, &open, viewport.view);
        let dragged_in = viewport.response.dnd_hover_payload::<Prefab>().and_then(|prefab| stamp_for(&open, &prefab));
        let dragged_in =
            dragged_in.or(viewport.response.dnd_hover_payload::<Stamp>().map(|stamp| Stamp::clone(&stamp)));
        let preview = match dragged_in {
            Some(stamp) => ui.ctx().pointer_latest_pos().map(|pointer| (stamp, pointer)),
            None => self.view.stamp.clone().zip(pointer),
        };
        let preview = preview.and_then(|(stamp, pointer)| picker.preview(&stamp, pointer, snapping));
        let grips = self.grips(&open);
        let is_on_handle =
            pointer.is_some_and(|pointer| picker.grip(&grips, pointer).is_some()) || self.view.gizmo.is_focused();
        let hovered =
            pointer.filter(|_| self.view.stamp.is_none() && !is_on_handle).and_then(|pointer| picker.element(pointer));
        let hovered = hovered.map(|(element, _)| element).or(self.view.pointed_at.take());

        self.view.follow_passage(workbench, &open, self.selection.active().filter(|_| self.selection.len() == 1));
        let suggested = self.view.suggestions.take_hovered();
        let picture =
            picture::Picture { open: &open, workbench, selection: &self.selection, view: &self.view, hovered };
        let mut list = picture.draw_list(ui, preview.as_ref());
        for anchor in suggested.iter().flat_map(|chunk| chunk.exits.iter().chain([&chunk.entry])) {
            picture::anchor(&mut list, anchor.pose(), open.project.runner.track_width(), picture::SELECTED);
        }
        picture.moves(&mut list, &viewport);
        viewport.paint(list);
        picture.markers(ui, &viewport, preview.as_ref());
        picture.window_label(&viewport);
        markers::grips(&viewport, &grips, pointer);
        self.view.gizmo.paint(&viewport);
        if let Some(Drag::Band { from, .. }) = &self.view.drag {
            markers::band(ui, &viewport, *from);
        }
        let hint = readout.unwrap_or_else(|| self.hint(workbench, &open, hovered));
        let painter = ui.ctx().layer_painter(ui.layer_id()).with_clip_rect(hint_bar);
        let (font, ink) = (egui::FontId::proportional(12.5), crate::theme::palette(ui).weak);
        painter.text(hint_bar.left_center(), egui::Align2::LEFT_CENTER, hint, font, ink);
        if pointer.is_some() && (self.view.stamp.is_some() || is_on_handle) {
            ui.ctx().set_cursor_icon(if is_on_handle { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }
        menus::stamp_strip(ui, viewport.view.rect, &mut workbench.commands);
        self.view.clock.ui(ui, viewport.view.rect, &open);
        compass::compass(ui, &viewport, &mut workbench.commands);
        viewport.response.context_menu(|ui| self.context_menu(ui, workbench, &viewport, &open));
        self.view.was_navigating = viewport.is_navigating;
        let ctx = ui.ctx();
        self.view.escape_was_taken = Popup::is_any_open(ctx)
            || ctx.text_edit_focused()
            || ctx.dragged_id().is_some()
            || ctx.memory(|memory| memory.top_modal_layer().is_some());
    }

    fn hint(&self, workbench: &Workbench, open: &OpenPrefab, hovered: Option<Element>) -> String {
        match (&self.view.stamp, hovered) {
            (Some(Stamp::Point(..) | Stamp::Coins(_)), _) => {
                "Click to place, as often as you like · Escape when done".into()
            }
            (Some(_), _) => "Click to place · Escape to put it away".into(),
            (None, Some(element)) => elements::label(&open.chunk, element),
            _ if self.view.shows_it_bent(open) => {
                "As a run lays it · paint on the grid, or see it on a straight chunk to pick its points".into()
            }
            _ if let Some(roll) = self.view.roll => match open.filling(workbench, roll) {
                Some(filling) => format!("{} · Space for another · Escape to stop", filling.caption),
                None => "Re-rolling waits until the project has no error".into(),
            },
            _ if self.view.settings.flies => "W A S D Q E to fly · right drag to look around".into(),
            _ => "Drag to move · right drag to orbit · middle drag to pan · F to frame".into(),
        }
    }

    fn read_escape(&mut self, ui: &Ui) {
        if !ui.input(|input| input.key_pressed(Key::Escape)) {
            return;
        }
        if let Some(Drag::Band { kept, .. }) = self.view.drag.take_if(|drag| matches!(drag, Drag::Band { .. })) {
            self.selection.set(kept);
        } else if !self.view.escape_was_taken && self.view.stamp.take().is_none() && self.view.roll.take().is_none() {
            self.selection.clear();
        }
    }

    fn read_clicks(&mut self, workbench: &mut Workbench, viewport: &Viewport, open: &OpenPrefab, snapping: Snapping) {
        let response = &viewport.response;
        let Some(pointer) = response.interact_pointer_pos() else { return };
        self.library.was_clicked_last = false;
        // A hand that slips during the click still means to place something.
        let has_slipped = response.drag_stopped_by(egui::PointerButton::Primary)
            && !self.view.was_navigating
            && response.contains_pointer();
        if let Some(stamp) = self.view.stamp.clone().filter(|_| response.clicked() || has_slipped) {
            return self.place(workbench, viewport, open, &stamp, pointer, snapping);
        }
        if !response.clicked() && !response.secondary_clicked() {
            return;
        }
        let picked = self.picker(workbench, open, viewport.view).element(pointer);
        let picked = picked.map(|(element, _)| element);
        let placed = picked.and_then(|element| outliner::placed_chunk(&open.chunk, element));
        let adds = response.ctx.input(|input| input.modifiers.shift || input.modifiers.command);
        if response.secondary_clicked() {
            (self.view.menu_at, self.view.stamp) = (Some(pointer), None);
            if !picked.is_some_and(|element| self.selection.contains(element)) {
                self.selection.set(picked);
            }
        } else if adds {
            picked.into_iter().for_each(|element| self.selection.toggle(element));
        } else if let Some(id) = placed.filter(|id| response.double_clicked() && open.project.chunks.contains(*id)) {
            self.open(Prefab::Chunk(id.clone()));
        } else if picked.is_some() || !self.view.gizmo.is_focused() {
            self.selection.set(picked);
        }
    }

    /// Spawn points stay in hand, since one seldom comes alone.
    fn place(
        &mut self,
        workbench: &mut Workbench,
        viewport: &Viewport,
        open: &OpenPrefab,
        stamp: &Stamp,
        pointer: Pos2,
        snapping: Snapping,
    ) {
        let picker = self.picker(workbench, open, viewport.view);
        let Some((at, reach)) = picker.landing(stamp, pointer, snapping) else { return };
        let label = if stamp.kind().is_some() { "Add spawn points" } else { "Add" };
        let added = workbench.document.edit(label, |project| {
            stamp.open_kind().into_iter().for_each(|kind| create::ensure_prop(project, kind));
            open.prefab.edit(project, |chunk| stamp.apply(&open.project, chunk, at, reach))
        });
        self.view.settings.shows_footprint |= *stamp == Stamp::Volume;
        self.select_new(workbench, added.into_iter().flatten());
        self.view.stamp.take_if(|stamp| stamp.kind().is_none());
    }

    fn take_drop(&mut self, workbench: &mut Workbench, viewport: &Viewport, open: &OpenPrefab, snapping: Snapping) {
        let response = &viewport.response;
        let Some(pointer) = response.ctx.pointer_latest_pos() else { return };
        if let Some(stamp) = dropped::<Stamp>(response) {
            self.place(workbench, viewport, open, &stamp, pointer, snapping);
        }
        let Some(prefab) = dropped::<Prefab>(response) else { return };
        match stamp_for(open, &prefab) {
            Some(stamp) => self.place(workbench, viewport, open, &stamp, pointer, snapping),
            None if prefab.chunk_id().is_some() => {
                workbench.notices.warn(format!("Placing “{}” here would nest this chunk in itself.", prefab.name()));
            }
            None => workbench.notices.warn("A prop cannot hold spawn points. Open a chunk, and drag the prop there."),
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, workbench: &mut Workbench, viewport: &Viewport, open: &OpenPrefab) {
        menus::submenu(ui, crate::theme::icons::ICON_ADD, "Add here", |ui| {
            for command in menus::STAMPS.concat() {
                let thing = menus::capitalised(command.label().trim_start_matches("Add "));
                if workbench.commands.is_enabled(command)
                    && crate::widgets::menu_item(ui, command.icon(), &thing, "Add it where you clicked").clicked()
                    && let Some((stamp, pointer)) = actions::stamp_of(command).zip(self.view.menu_at)
                {
                    self.place(workbench, viewport, open, &stamp, pointer, self.view.settings.snapping);
                }
            }
        });
        ui.separator();
        menus::selection_menu(ui, &mut workbench.commands);
    }
}

/// Leaves alone a payload of another type, which egui would throw away.
fn dropped<T: Send + Sync + 'static>(response: &egui::Response) -> Option<std::sync::Arc<T>> {
    DragAndDrop::has_payload_of_type::<T>(&response.ctx).then(|| response.dnd_release_payload()).flatten()
}

/// What dragging a prefab from the library adds. `None` where it cannot go.
fn stamp_for(open: &OpenPrefab, prefab: &Prefab) -> Option<Stamp> {
    match prefab {
        Prefab::Chunk(id) => groups::placeable(&open.project, &open.prefab)
            .contains(id)
            .then(|| Stamp::Part(Shape::Chunk { id: id.clone() })),
        Prefab::Prop(id) => {
            open.project.props.get(id).filter(|_| open.is_chunk()).map(|prop| Stamp::Point(prop.kind, Some(id.clone())))
        }
    }
}
