//! The inspector of the finite grid.

use chunkwright_core::limits::TILE_GRID;
use chunkwright_core::project::{Side, TileGrid, TileRef, TileSet};
use egui::Ui;

use super::Open;
use crate::theme::icons;
use crate::views::form::Form;
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, open: &Open) {
    let (mut grid, mut form) = (open.set.grid.clone(), Form::default());
    shape(ui, &mut form, &open.set, &mut grid);
    widgets::section(ui, "Rules", |ui| super::rules::ui(ui, &mut form, &open.set, &mut grid));
    if workbench.document.project().terrain.enabled {
        site(ui, &mut form, &mut grid);
    }
    widgets::section(ui, "Border", |ui| border(ui, &mut form, &open.set, &mut grid));
    open.commit(workbench, form, |set| set.grid = grid);
    widgets::section(ui, "Pins and re-rolls", |ui| {
        let TileGrid { pins, rerolls, .. } = &open.set.grid;
        widgets::hint(ui, "Paint them on the grid with the tools above it. They change it only nearby.");
        if clear_button(ui, pins.len(), "pin") {
            open.edit(workbench, "Remove the pins", |set| set.grid.pins.clear());
        }
        if clear_button(ui, rerolls.len(), "re-roll") {
            open.edit(workbench, "Remove the re-rolls", |set| crate::edit::tiles::edit::clear_rerolls(&mut set.grid));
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

fn shape(ui: &mut Ui, form: &mut Form, set: &TileSet, grid: &mut TileGrid) {
    let side = |cells| Number::new(cells).range(1..=TILE_GRID).speed(0.2).drafted();
    form.number(ui, "Columns", "The cells from west to east", side(&mut grid.size.x));
    form.number(ui, "Rows", "The cells from north to south", side(&mut grid.size.y));
    form.tick(ui, "Wrap", "Opposite edges fit each other, so that the grid repeats", &mut grid.wrap);
    form.tick(ui, "Connected", "One can walk from any walkable tile to any other", &mut grid.connected);
    if grid.connected && set.tiles.values().all(|tile| tile.walkable.is_empty()) {
        widgets::hint(ui, "No tile is walkable yet. Click a tile's side, and tick Walkable.");
    }
}

fn site(ui: &mut Ui, form: &mut Form, grid: &mut TileGrid) {
    form.row(
        ui,
        "On terrain",
        "Stand the grid in the terrain, which is levelled for it: the X and Z of its north-west corner",
        |ui| {
            let (tick, place) = (widgets::optional(ui, &mut grid.site, Default::default), |metres| {
                Number::metres(metres).range(-1e6..=1e6).speed(1.0).whole()
            });
            grid.site
                .iter_mut()
                .fold(tick, |tick, site| tick | widgets::pair(ui, place(&mut site.x), place(&mut site.y)))
        },
    );
}

fn border(ui: &mut Ui, form: &mut Form, set: &TileSet, grid: &mut TileGrid) {
    if grid.wrap {
        return widgets::hint(ui, "A grid that wraps has no border.");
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
    let mut all = Some(grid.border.north.clone()).filter(|it| Side::ALL.iter().all(|&side| grid.border[side] == *it));
    let all_options: Vec<_> = options.iter().map(|(option, word)| (Some(option.clone()), word.as_str())).collect();
    form.row(ui, "All sides", "What stands outside all four edges", |ui| {
        widgets::choice_of(ui, &mut all, &all_options)
    });
    for (side, label) in Side::ALL.into_iter().zip(["North", "East", "South", "West"]) {
        let outside = &mut grid.border[side];
        all.iter().for_each(|all| outside.clone_from(all));
        form.row(ui, label, "What stands outside this edge", |ui| widgets::choice_of(ui, outside, &options));
    }
}
