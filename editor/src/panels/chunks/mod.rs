//! The Chunks workspace: a library, a 3D view of one chunk or prop, an outliner and an inspector.

mod actions;
mod inspector;
mod library;
mod library_actions;
mod menus;
mod open;
mod outliner;
mod paint_grid;
mod pattern_actions;
mod questions;
mod selection;
mod view;

use std::collections::HashMap;

use chunkwright_core::check::Item;
use chunkwright_core::project::{ChunkId, Project};
use egui::{CentralPanel, Panel, Ui};

use self::open::{OpenPrefab, SeenOn};
use self::selection::Selection;
use crate::edit::chunks::Prefab;
use crate::edit::chunks::arrange::Repeat;
use crate::edit::chunks::clip::Clip;
use crate::theme::{self, icons};
use crate::widgets::{self, Several};
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace};

#[derive(Default)]
pub struct Chunks {
    open: Option<Prefab>,
    /// Where the open prefab stood in the library, to find it again once a rename is undone.
    open_position: usize,
    /// What is selected in the library. The open prefab is the active one.
    chosen: Several<Prefab>,
    seen_on: SeenOn,
    selection: Selection,
    /// What is hidden and locked in the prefabs that were open before.
    put_aside: HashMap<Prefab, Selection>,
    view: view::SceneView,
    library: library::Library,
    outliner: outliner::Outliner,
    inspector: inspector::Inspector,
    paint_grid: Option<paint_grid::PaintGrid>,
    question: Option<questions::Question>,
    repeat: Repeat,
    clip: Option<Clip>,
}

impl Chunks {
    /// Shows a chunk or prop, whole and with nothing selected.
    fn open(&mut self, prefab: Prefab) {
        self.chosen = Several::of([prefab]);
        self.open_active();
    }

    /// Likewise the active one of those that are selected in the library.
    fn open_active(&mut self) {
        let Some(prefab) = self.chosen.active().cloned() else { return };
        if self.open.as_ref() != Some(&prefab) {
            let selection = std::mem::replace(&mut self.selection, self.put_aside.remove(&prefab).unwrap_or_default());
            self.library.reveal(&prefab);
            self.put_aside.extend(self.open.replace(prefab).map(|closed| (closed, selection)));
            self.view.start_afresh();
        }
        self.selection.clear();
    }

    /// Keeps something open, and the selection on the same things, whatever was edited or undone.
    fn catch_up(&mut self, workbench: &Workbench) -> Option<OpenPrefab> {
        let project = workbench.project();
        let position = |project: &Project, prefab: &Prefab| match prefab {
            Prefab::Chunk(id) => project.chunks.position(id),
            Prefab::Prop(id) => project.props.position(id).map(|position| project.chunks.len() + position),
        };
        if self.open.as_ref().is_none_or(|open| position(&project, open).is_none()) {
            let last_chunk = project.chunks.len().saturating_sub(1);
            let limit = if matches!(self.open, Some(Prefab::Chunk(_))) { last_chunk } else { usize::MAX };
            self.open(Prefab::all(&project).take(self.open_position.min(limit) + 1).last()?);
        }
        let open = self.open_prefab(workbench)?;
        self.open_position = position(&project, &open.prefab)?;
        self.chosen.retain(|prefab| position(&project, prefab).is_some());
        self.chosen.point_at(open.prefab.clone());
        self.selection.follow(&open.chunk);
        self.selection.veils_all = self.view.shows_it_bent(&open);
        self.selection.veils_volumes = !self.view.settings.shows_footprint;
        self.library.was_clicked_last &= self.selection.is_empty();
        Some(open)
    }

    fn open_prefab(&self, workbench: &Workbench) -> Option<OpenPrefab> {
        OpenPrefab::new(workbench, self.open.as_ref()?, &self.seen_on)
    }

    fn side_panel(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let height = ui.available_height();
        let outliner =
            Panel::top("outliner").resizable(true).default_size(height * 0.28).size_range(70.0..=height * 0.7);
        outliner.frame(theme::panel_frame(ui)).show(ui, |ui| self.outliner_ui(ui, workbench, open));
        CentralPanel::default().frame(theme::panel_frame(ui)).show(ui, |ui| self.inspector_ui(ui, workbench, open));
    }
}

impl Workspace for Chunks {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        self.catch_up(workbench);
        let library = Panel::left("library").default_size(230.0).size_range(190.0..=420.0);
        library.frame(theme::panel_frame(ui)).show(ui, |ui| self.library_ui(ui, workbench));
        if let Some(open) = self.catch_up(workbench) {
            let side = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH + 20.0).size_range(290.0..=520.0);
            side.frame(egui::Frame::NONE).show(ui, |ui| self.side_panel(ui, workbench, &open));
        }
        match self.catch_up(workbench) {
            Some(open) => {
                self.selection.share_locks(open.prefab.item().to_string(), &mut workbench.remembered);
                Panel::top("tools").frame(theme::bar_frame(ui)).show(ui, |ui| self.toolbar(ui, workbench, &open));
                self.paint_grid_ui(ui, workbench, &open);
                CentralPanel::no_frame().show(ui, |ui| self.view_ui(ui, workbench));
            }
            None => {
                let hint = "Make a chunk, or drop a model or a folder of models on the window.";
                widgets::empty_state(ui, icons::ICON_DEPLOYED_CODE, "Nothing to edit yet", hint);
                ui.vertical_centered(|ui| workbench.commands.button(ui, Command::NewChunk));
            }
        }
        self.question_ui(ui.ctx(), workbench);
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        self.command_state(command, workbench.document.project())
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        self.carry_out(command, workbench);
        self.catch_up(workbench);
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        let (prefab, element) = match destination {
            Destination::Item(Item::Chunk(id), element) => (Prefab::Chunk(id.clone()), *element),
            Destination::Item(Item::Prop(id), element) => (Prefab::Prop(id.clone()), *element),
            _ => return drop(self.catch_up(workbench)),
        };
        self.open(prefab);
        if let Some(open) = self.catch_up(workbench) {
            self.selection.set(element.filter(|element| crate::edit::chunks::elements::exists(&open.chunk, *element)));
        }
    }

    fn open_chunk(&self) -> Option<&ChunkId> {
        self.open.as_ref()?.chunk_id()
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Click", "Select; with Shift, add or take away"),
            ("Drag a thing", "Move it over the ground"),
            ("Drag on the road or on nothing, or Shift+drag", "Select in a box"),
            ("Shift- or Ctrl-click in the library", "Select several chunks or props"),
            ("Hold Ctrl in a drag", "Suspend snapping"),
            ("Escape", "Cancel the drag, put the tool away, or select nothing"),
            ("Double-click a group", "Open its chunk"),
            ("Drag from the library", "Place a chunk, a model, or a spawn point for a prop"),
            ("Right-click", "Context menu"),
            ("Right drag, or Alt+drag", "Orbit"),
            ("Middle drag, or Shift+right drag", "Pan"),
            ("Wheel", "Zoom"),
            ("Right button with W A S D Q E", "Fly"),
        ]
    }
}
