//! The Tiles workspace: tile sets, their sockets, and the grids and endless worlds that they fill.

mod adding;
mod bars;
mod endless;
mod files;
mod grid;
mod library;
mod map;
mod pictures;
mod rules;
mod set;
mod sides;
mod solving;
mod tile;
mod tools;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{Project, Side, TileId, TileSet, TileSetId};
use egui::{CentralPanel, Panel, ScrollArea, Ui};

use self::adding::Adding;
use self::files::Files;
use self::library::Library;
use self::pictures::Pictures;
use self::sides::SideEditor;
use self::solving::{Pace, Solving};
use self::tools::Tool;
use self::view::{Mode, View};
use crate::models::has_extension;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets::{self, Several};
use crate::workbench::{Command, CommandState, Destination, Workbench, Workspace};

#[derive(Default)]
pub struct TilesWorkspace {
    selection: Selection,
    solving: Solving,
    pictures: Pictures,
    library: Library,
    view: View,
    sides: SideEditor,
    adding: Option<Adding>,
    files: Files,
}

#[derive(Default)]
struct Selection {
    set: Option<TileSetId>,
    tiles: Several<TileId>,
    side: Option<Side>,
    page: Page,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Tile,
    Grid,
    Set,
}

const PAGES: [(Page, &str, &str); 3] = [
    (Page::Tile, "Tile", "The selected tile: its sockets, weight and turns"),
    (Page::Grid, "Grid", "Size, border, rules, pins and exports"),
    (Page::Set, "Set", "Cell size, subsets, single pairs and the endless world"),
];

/// The tile set that is being worked on, as it was when the frame began.
struct Open {
    id: TileSetId,
    set: Arc<TileSet>,
}

impl Open {
    fn edit(&self, workbench: &mut Workbench, label: impl Into<String>, change: impl FnOnce(&mut TileSet)) {
        workbench.document.edit(label, |project| project.tile_set_mut(&self.id).map(change));
    }

    fn commit(&self, workbench: &mut Workbench, form: Form, store: impl FnOnce(&mut TileSet)) {
        form.commit(&mut workbench.document, |project| project.tile_set_mut(&self.id).map(store));
    }
}

impl Selection {
    fn open(&self, project: &Project) -> Option<Open> {
        let chosen = self.set.as_ref().and_then(|id| project.tile_sets.position(id));
        project.tile_sets.at(chosen.unwrap_or(0)).map(|(id, set)| Open { id: id.clone(), set: set.clone() })
    }

    /// Selects the first set and tile in place of any that are gone.
    fn repair(&mut self, project: &Project) -> Option<Open> {
        let open = self.open(project);
        self.set = open.as_ref().map(|open| open.id.clone());
        let tiles = open.as_ref().map(|open| &open.set.tiles);
        self.tiles.retain(|id| tiles.is_some_and(|tiles| tiles.contains(id)));
        if self.tiles.active().is_none() {
            self.tiles = Several::of(tiles.and_then(|tiles| tiles.keys().next().cloned()));
        }
        open
    }
}

impl Workspace for TilesWorkspace {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        match self.selection.repair(&workbench.project()) {
            Some(open) => self.panels(ui, workbench, &open),
            None => drop(CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| welcome(ui, workbench))),
        }
        if let Some(adding) = &mut self.adding
            && !adding.ui(ui.ctx(), workbench, &mut self.selection)
        {
            self.adding = None;
        }
    }

    fn tick(&mut self, workbench: &mut Workbench) {
        self.files.poll(workbench, &mut self.selection);
        self.solving.update(workbench, self.selection.open(&workbench.project()).as_ref());
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        let open = self.selection.open(workbench.document.project());
        let has_tiles = open.as_ref().is_some_and(|open| !open.set.tiles.is_empty());
        let has_grid = has_tiles && self.view.mode != Mode::Endless;
        let toggle = |is_allowed, is_on| if is_allowed { CommandState::Toggle(is_on) } else { CommandState::Disabled };
        match (command, Tool::of(command), Mode::of(command)) {
            (_, Some(tool), _) => toggle(has_grid, self.view.tools.tool == tool),
            (_, _, Some(mode)) => toggle(has_tiles, self.view.mode == mode),
            (Command::TileEntropy, ..) => toggle(has_grid, !self.view.hides_entropy),
            (Command::TileLabels, ..) => toggle(has_grid && self.view.mode == Mode::Above, self.view.labels),
            (Command::TileBlockBorders, ..) => toggle(self.view.mode == Mode::Endless, self.view.block_borders),
            (Command::WatchSolving, ..) => toggle(has_grid, self.solving.pace() == Pace::Watch),
            _ => CommandState::enabled_if(match command {
                Command::NewTileSet | Command::ImportTileSet => true,
                Command::AddTiles => open.is_some(),
                Command::StepSolving => has_grid,
                Command::FinishSolving => has_grid && self.solving.pace() != Pace::Finish,
                Command::SaveGridAsChunk | Command::ExportTiledMap | Command::ExportTileCsv => {
                    self.solving.solved().is_some()
                }
                Command::Delete | Command::Duplicate | Command::SelectAll | Command::Paste => {
                    has_tiles && self.selection.page == Page::Tile
                }
                Command::Frame | Command::NextTileSeed | Command::PreviousTileSeed | Command::SuggestSockets => {
                    has_tiles
                }
                _ => false,
            }),
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        self.view.tools.tool = Tool::of(command).unwrap_or(self.view.tools.tool);
        self.view.mode = Mode::of(command).unwrap_or(self.view.mode);
        let step_seed = |step: i64| move |set: &mut TileSet| set.grid.seed = set.grid.seed.wrapping_add_signed(step);
        match (command, self.selection.repair(&workbench.project())) {
            (Command::NewTileSet, _) => self.adding = Some(Adding::new(workbench, None)),
            (Command::ImportTileSet, _) => self.files.ask_for_xml(workbench),
            (Command::AddTiles, Some(open)) => self.adding = Some(Adding::new(workbench, Some(open.id))),
            (Command::TileEntropy, _) => self.view.hides_entropy ^= true,
            (Command::TileLabels, _) => self.view.labels ^= true,
            (Command::TileBlockBorders, _) => self.view.block_borders ^= true,
            (Command::Frame, _) => self.view.reframe(),
            (Command::WatchSolving, _) if self.solving.pace() == Pace::Watch => self.solving.set_pace(Pace::Paused),
            (Command::WatchSolving, _) => self.solving.set_pace(Pace::Watch),
            (Command::StepSolving, _) => self.solving.step(),
            (Command::FinishSolving, _) => self.solving.set_pace(Pace::Finish),
            (Command::NextTileSeed, Some(open)) => open.edit(workbench, "Next seed", step_seed(1)),
            (Command::PreviousTileSeed, Some(open)) => open.edit(workbench, "Previous seed", step_seed(-1)),
            (Command::SuggestSockets, Some(open)) => {
                sides::suggest(workbench, &open, &open.set.tiles.keys().cloned().collect::<Vec<_>>());
            }
            (Command::SelectAll, Some(open)) => self.selection.tiles = Several::of(self.library.listed(&open)),
            (Command::Paste, Some(open)) => {
                tile::paste_weights(workbench, &open, &mut self.selection, &self.library.listed(&open))
            }
            (Command::Delete, Some(open)) => {
                tile::delete(workbench, &open, &mut self.selection, &self.library.listed(&open))
            }
            (Command::Duplicate, Some(open)) => tile::duplicate(workbench, &open, &mut self.selection),
            (Command::SaveGridAsChunk, Some(open)) => files::save_as_chunk(workbench, &open, &self.solving),
            (Command::ExportTiledMap, Some(open)) => files::ask_to_export(workbench, &open, &self.solving, "tmx"),
            (Command::ExportTileCsv, Some(open)) => files::ask_to_export(workbench, &open, &self.solving, "csv"),
            _ => {}
        }
    }

    fn open_item(&self) -> Option<Item> {
        self.selection.set.clone().map(Item::TileSet)
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        let Destination::Item(Item::TileSet(id), element) = destination else { return };
        let project = workbench.project();
        let tile = match (element, project.tile_sets.get(id)) {
            (Some(Element::Tile(position)), Some(set)) => set.tiles.at(*position).map(|(tile, _)| tile.clone()),
            _ => None,
        };
        let page = if tile.is_some() { Page::Tile } else { Page::Grid };
        self.selection = Selection { set: Some(id.clone()), tiles: Several::of(tile), side: None, page };
    }

    fn is_home_of(&self, project: &Project) -> bool {
        project.registry.is_empty() && !project.tile_sets.is_empty()
    }

    fn accept_drop(&mut self, paths: &[PathBuf], workbench: &mut Workbench) -> bool {
        let are_sets = paths.iter().all(|path| has_extension(path, &["xml"]));
        paths.iter().filter(|_| are_sets).for_each(|path| files::import(workbench, path, &mut self.selection));
        are_sets
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Click or drag", "Use the tool on cells"),
            ("Right drag", "Orbit; from above, pan; in the endless world, look around"),
            ("Middle drag", "Pan"),
            ("Wheel", "Zoom"),
            ("W, A, S, D, Q, E", "Fly over the endless world, faster with Shift"),
        ]
    }
}

impl TilesWorkspace {
    fn panels(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &Open) {
        let Self { selection, solving, pictures, library, view, sides, .. } = self;
        let left = Panel::left("tile library").default_size(236.0).size_range(200.0..=400.0);
        left.frame(theme::panel_frame(ui))
            .show(ui, |ui| library.ui(ui, workbench, open, selection, view.census(solving), pictures));
        let right = Panel::right("inspector").default_size(theme::INSPECTOR_WIDTH).size_range(280.0..=480.0);
        right.frame(theme::panel_frame(ui)).show(ui, |ui| {
            widgets::tabs(ui, &mut selection.page, &PAGES);
            let scroll = ScrollArea::vertical().id_salt(selection.page as u8).auto_shrink(false);
            scroll.show(ui, |ui| match selection.page {
                Page::Tile => tile::inspector(ui, workbench, open, selection, sides, solving, pictures),
                Page::Grid => grid::inspector(ui, workbench, open),
                Page::Set => set::inspector(ui, workbench, open, selection),
            });
        });
        CentralPanel::no_frame().show(ui, |ui| view.ui(ui, workbench, open, selection, solving, pictures));
    }
}

fn welcome(ui: &mut Ui, workbench: &mut Workbench) {
    ui.add_space(ui.available_height() * 0.25);
    let hint = "A tile set fills a grid, or an endless world, with chunks whose sides fit.\n\
                Make one from this project's chunks, or open the preset “town” or “dungeon” to see one.";
    widgets::empty_state(ui, icons::ICON_GRID_ON, "No tile set", hint);
    ui.vertical_centered(|ui| {
        workbench.commands.button(ui, Command::NewTileSet);
        workbench.commands.button(ui, Command::ImportTileSet);
    });
}
