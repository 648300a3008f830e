//! The Levels workspace: five threads of codes in a grid, under the track that they make.

mod actions;
mod freeze;
mod grid;
mod inspector;
mod keys;
mod lists;
mod palette;
mod playback;
mod pointer;
mod props;
mod strips;
mod text;
mod tile;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{Level, LevelId, PlaylistId, Project, Thread};
use egui::{CentralPanel, Panel, ScrollArea, Ui};

use self::freeze::Freeze;
use self::grid::Grid;
use self::text::TextDialog;
use crate::edit::levels::selection::{Cell, Selection};
use crate::edit::levels::{columns, palette::Library, text::EXTENSIONS};
use crate::models::has_extension;
use crate::play::LevelPreview;
use crate::tasks::Memo;
use crate::theme::{self, icons};
use crate::views::track::TrackView;
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, FileAnswer, Workbench, Workspace};

#[derive(Default)]
pub struct Levels {
    /// The level in the grid, and its position in the project or else in the open playlist.
    open: Option<LevelId>,
    position: usize,
    playlist: Option<PlaylistId>,
    selection: Selection,
    tool: Tool,
    /// By thread, the code that was last picked for painting.
    brushes: [u32; 5],
    /// The digits of a code that is not complete.
    typed: String,
    /// The columns that were copied last, with the details that the clipboard's text lacks.
    copied: Option<Level>,
    query: String,
    /// By the document's revision and the query.
    library: Memo<(u64, String), Library>,
    wants_name: bool,
    grid: Grid,
    view: TrackView,
    /// The designer's choice of camera, once there is one.
    side_on: Option<bool>,
    shown: LevelPreview,
    loops: bool,
    /// When the document's revision was first seen.
    edited_at: Memo<u64, f64>,
    text_dialog: Option<TextDialog>,
    importing: FileAnswer,
    /// Levels that were read from files, and have the name of one in the project.
    namesakes: Vec<(LevelId, Level)>,
    prop_drag: props::PropDrag,
    freeze: Option<Freeze>,
}

/// What the left button does to cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Select,
    Paint,
    Erase,
}

/// The open level during one frame.
struct Sheet {
    project: Arc<Project>,
    id: LevelId,
    level: Arc<Level>,
}

impl Workspace for Levels {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        if let Some(sheet) = self.catch_up(workbench).filter(|_| !self.is_testing()) {
            self.read_keys(ui, workbench, &sheet);
        }
        let left = Panel::left("palette").default_size(244.0).size_range(190.0..=460.0);
        left.frame(theme::panel_frame(ui)).show(ui, |ui| self.palette_ui(ui, workbench));
        let right = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH - 20.0).size_range(260.0..=480.0);
        right.frame(theme::panel_frame(ui)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.lists_ui(ui, workbench);
                self.inspector_ui(ui, workbench);
            });
        });
        if let Some(sheet) = self.catch_up(workbench) {
            self.play(ui, workbench, &sheet);
            Panel::top("transport").frame(theme::bar_frame(ui)).show(ui, |ui| self.transport_ui(ui, workbench));
            Panel::bottom("grid").frame(theme::bar_frame(ui)).show(ui, |ui| {
                self.tools_ui(ui, workbench, &sheet);
                self.grid_ui(ui, workbench, &sheet);
            });
            CentralPanel::no_frame().show(ui, |ui| self.view_ui(ui, workbench, &sheet));
        } else {
            self.shown.playback.set_playing(false);
            self.nothing_open(ui, workbench);
        }
        self.text_dialog_ui(workbench);
        self.namesake_ui(workbench);
        self.freeze_ui(workbench);
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        self.command_state(command, workbench)
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        self.carry_out(command, workbench);
    }

    fn open_item(&self) -> Option<Item> {
        self.open.clone().map(Item::Level)
    }

    fn go_to(&mut self, destination: &Destination, _: &mut Workbench) {
        match destination {
            Destination::Item(Item::Level(id), element) => {
                self.open_level(id.clone());
                if let Some(Element::Column(column)) = *element {
                    self.select(Selection::at(Cell { thread: Thread::Terrain, column }));
                }
            }
            Destination::Item(Item::Playlist(id), _) => self.open_playlist(id.clone(), 0),
            _ => {}
        }
    }

    fn is_home_of(&self, project: &Project) -> bool {
        project.registry.is_empty() && !project.levels.is_empty()
    }

    fn tick(&mut self, workbench: &mut Workbench) {
        self.importing.take().iter().flatten().for_each(|path| self.import(workbench, path));
    }

    fn accept_drop(&mut self, paths: &[PathBuf], workbench: &mut Workbench) -> bool {
        let are_levels = paths.iter().all(|path| has_extension(path, &EXTENSIONS));
        paths.iter().filter(|_| are_levels).for_each(|path| self.import(workbench, path));
        are_levels
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Digits", "Type a code into the selected cells; 0 empties them"),
            ("Arrows, Home, End, Page keys", "Move the cursor; with Shift, select"),
            ("Drag the column numbers", "Select columns, or move those that are selected"),
            ("Drag a chunk or prop", "Onto the palette to give it a code, or onto a cell"),
            ("Wheel", "Scroll the grid, or zoom the view"),
            ("Drag the view", "Look from elsewhere; F goes back"),
            ("Drag a prop in the view", "Move it within its column; with Shift, off the lanes"),
            ("Click a chunk", "Put the cursor on its column"),
        ]
    }
}

impl Levels {
    fn sheet(&self, workbench: &Workbench) -> Option<Sheet> {
        let (project, id) = (workbench.project(), self.open.clone()?);
        Some(Sheet { level: project.levels.get(&id)?.clone(), project, id })
    }

    /// Keeps what is open and selected to what the project has, after any edit or undo.
    fn catch_up(&mut self, workbench: &Workbench) -> Option<Sheet> {
        let project = workbench.document.project();
        self.playlist.take_if(|id| !project.playlists.contains(id));
        if let Some(playlist) = self.playlist.as_ref().and_then(|id| project.playlists.get(id)) {
            self.position = self.position.min(playlist.levels.len().saturating_sub(1));
            self.open = playlist.levels.get(self.position).cloned();
        } else {
            let kept = self.position.min(project.levels.len().saturating_sub(1));
            self.position = self.open.as_ref().and_then(|id| project.levels.position(id)).unwrap_or(kept);
            self.open = project.levels.at(self.position).map(|(id, _)| id.clone());
        }
        let sheet = self.sheet(workbench)?;
        self.selection.keep_to(columns::extent(&sheet.level));
        Some(sheet)
    }

    fn open_level(&mut self, id: LevelId) {
        (self.open, self.playlist) = (Some(id), None);
        self.start_over();
    }

    fn open_playlist(&mut self, id: PlaylistId, position: usize) {
        (self.playlist, self.position) = (Some(id), position);
        self.start_over();
    }

    fn start_over(&mut self) {
        self.shown.playback.set_playing(false);
        self.select(Selection::default());
    }

    /// Selects cells, and scrolls to the cursor.
    fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.typed.clear();
        self.grid.reveal(selection.cursor.column);
    }

    /// The code that painting gives a thread, if its palette has any.
    fn brush(&self, project: &Project, thread: Thread) -> Option<u32> {
        let codes = project.palette.codes(thread);
        codes.iter().find(|&&code| code == self.brushes[thread as usize]).or(codes.first()).copied()
    }

    fn nothing_open(&self, ui: &mut Ui, workbench: &mut Workbench) {
        if self.playlist.is_some() {
            let hint = "Choose Add a level in the panel on the right.";
            return widgets::empty_state(ui, icons::ICON_PLAYLIST_PLAY, "No level to show in this playlist", hint);
        }
        let hint = "A level is a row of chunks and their props, placed by hand.";
        widgets::empty_state(ui, icons::ICON_VIEW_TIMELINE, "No levels yet", hint);
        ui.vertical_centered(|ui| {
            for command in [Command::NewLevel, Command::FreezeRun, Command::ImportLevel] {
                workbench.commands.button(ui, command);
            }
        });
    }
}
