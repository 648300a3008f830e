//! The inspector of the finite grid.

use chunkwright_core::limits::TILE_GRID;
use chunkwright_core::project::{Side, TileGrid, TileRef, TileSet};
use egui::Ui;

use super::Open;
use crate::theme::icons;
use crate::widgets::{self, Number, row};
use crate::workbench::{Command, Workbench};

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, open: &Open) {
    let mut grid = open.set.grid.clone();
    let changed = shape(ui, &open.set, &mut grid)
        | widgets::section(ui, "Border", |ui| border(ui, &open.set, &mut grid)).unwrap_or(false);
    if changed {
        open.edit_live(workbench, "Edit the grid", |set| set.grid = grid);
    }
    widgets::section(ui, "Pins and re-rolls", |ui| {
        let TileGrid { pins, rerolls, .. } = &open.set.grid;
        widgets::hint(ui, "Paint them on the grid with the tools above it. They change it only nearby.");
        if clear_button(ui, pins.len(), "pin") {
            open.edit(workbench, "Remove the pins", |set| set.grid.pins.clear());
        }
        if clear_button(ui, rerolls.len(), "re-roll") {
            open.edit(workbench, "Remove the re-rolls", |set| set.grid.rerolls.clear());
        }
    });
    widgets::section(ui, "Use the grid", |ui| {
        for command in [Command::SaveGridAsChunk, Command::ExportTiledMap, Command::ExportTileCsv] {
            workbench.commands.button(ui, command);
        }
    });
}

fn clear_button(ui: &mut Ui, count: usize, noun: &str) -> bool {
    let label = format!("Remove {}", widgets::counted(count, noun));
    count > 0 && widgets::button(ui, icons::ICON_DELETE_SWEEP, &label, "Remove all of them").clicked()
}

fn shape(ui: &mut Ui, set: &TileSet, grid: &mut TileGrid) -> bool {
    let side = |ui: &mut Ui, cells: &mut u32| ui.add(Number::new(cells).range(1..=TILE_GRID).speed(0.2).drafted());
    let changed = row(ui, "Columns", "The cells from west to east", |ui| side(ui, &mut grid.size.x))
        | row(ui, "Rows", "The cells from north to south", |ui| side(ui, &mut grid.size.y))
        | row(ui, "Wrap", "Opposite edges fit each other, so that the grid repeats", |ui| {
            widgets::tick(ui, &mut grid.wrap)
        })
        | row(ui, "Connected", "One can walk from any walkable tile to any other", |ui| {
            widgets::tick(ui, &mut grid.connected)
        });
    if grid.connected && set.tiles.values().all(|tile| tile.walkable.is_empty()) {
        widgets::hint(ui, "No tile is walkable yet. Click a tile's side, and tick Walkable.");
    }
    changed
}

fn border(ui: &mut Ui, set: &TileSet, grid: &mut TileGrid) -> bool {
    if grid.wrap {
        widgets::hint(ui, "A grid that wraps has no border.");
        return false;
    }
    widgets::hint(ui, "The grid's edges fit the tile that is taken to stand outside them.");
    let references = set.tiles.iter().flat_map(|(id, tile)| {
        let ways = Some(tile.orientations()).filter(|ways| ways.len() > 1).unwrap_or_default();
        std::iter::once(None)
            .chain(ways.into_iter().map(Some))
            .map(|orientation| TileRef { tile: id.clone(), orientation })
    });
    let mut options = vec![(None, "Anything".to_owned())];
    options.extend(references.map(|reference| (Some(reference.clone()), reference.to_string())));
    let mut all = grid
        .border
        .north
        .clone()
        .map(Some)
        .or(Some(None))
        .filter(|north| Side::ALL.iter().all(|&side| grid.border[side] == *north));
    let all_options: Vec<_> = options.iter().map(|(option, word)| (Some(option.clone()), word.as_str())).collect();
    let mut changed =
        row(ui, "All sides", "What stands outside all four edges", |ui| widgets::choice_of(ui, &mut all, &all_options));
    if changed {
        grid.border.each_mut().into_iter().for_each(|side| *side = all.clone().flatten());
    }
    for (side, label) in Side::ALL.into_iter().zip(["North", "East", "South", "West"]) {
        changed |= row(ui, label, "What stands outside this edge", |ui| {
            widgets::choice_of(ui, &mut grid.border[side], &options)
        });
    }
    changed
}
