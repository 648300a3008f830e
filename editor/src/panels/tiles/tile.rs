//! The inspector of the selected tiles.

use chunkwright_core::check::Item;
use chunkwright_core::limits::{TILE_SIZE, WEIGHT};
use chunkwright_core::project::{Symmetry, Tile, TileId, Turns};
use egui::Ui;

use super::pictures::Pictures;
use super::sides::{SideEditor, Subject};
use super::solving::Solving;
use super::{Open, Selection};
use crate::theme::icons;
use crate::views::batch::Batch;
use crate::views::weights;
use crate::widgets::{self, Number, Several, Unit};
use crate::workbench::{Command, Destination, Workbench};

const TURNS: [(Turns, &str); 3] =
    [(Turns::Fixed, "None"), (Turns::Half, "Half turns"), (Turns::Quarter, "Quarter turns")];

const SYMMETRIES: [(Symmetry, &str); 6] = [
    (Symmetry::F, "F: none"),
    (Symmetry::T, "T: left and right alike"),
    (Symmetry::L, "L: a corner, north to east"),
    (Symmetry::I, "I: a straight"),
    (Symmetry::Diagonal, "\\: a diagonal"),
    (Symmetry::X, "X: every way alike"),
];

pub fn inspector(
    ui: &mut Ui,
    workbench: &mut Workbench,
    open: &Open,
    selection: &mut Selection,
    sides: &mut SideEditor,
    solving: &Solving,
    pictures: &mut Pictures,
) {
    let ids = selection.tiles.to_vec();
    let mut tiles = Batch::new(ids.iter().filter_map(|id| open.set.tiles.get(id)).cloned());
    let Some((id, tile)) = ids.first().and_then(|id| Some((id, open.set.tiles.get(id)?))) else {
        return widgets::empty_state(
            ui,
            icons::ICON_GRID_ON,
            "No tile",
            "Add tiles, then give their sides sockets here.",
        );
    };
    let renamed = widgets::from_the_right(ui, |ui| {
        workbench.commands.icon_button(ui, Command::Delete);
        workbench.commands.icon_button(ui, Command::Duplicate);
        if ids.len() > 1 {
            let title = egui::RichText::new(widgets::counted(ids.len(), "tile")).size(15.0);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.label(title));
            return None;
        }
        let rename = |name: &str| open.edit(workbench, format!("Rename {id}"), |set| set.rename_tile(id, &name.into()));
        widgets::name_field(ui, id.as_str(), |name| open.set.tiles.contains(name), rename)
    });
    if let Some(name) = renamed {
        selection.tiles = Several::of([name.as_str().into()]);
    }
    let tip = "How likely each way that it lies is. At 0 it stands only where it must.";
    tiles.number(ui, "Weight", tip, |tile| &mut tile.weight, |it| Number::new(it).range(0.0..=WEIGHT).speed(0.02));
    if ids.len() == 1 {
        sides.ui(ui, workbench, &Subject { open, id, tile }, &mut selection.side, solving, pictures);
    } else if let Some(factor) = weights::scale_row(ui, workbench, "Multiplies the weight of each") {
        tiles.form.act("Scale weights", true);
        tiles.items.iter_mut().for_each(|tile| crate::edit::weights::scale(&mut tile.weight, factor));
    }
    widgets::section(ui, "Count and size", |ui| count_and_size(ui, &mut tiles));
    widgets::section(ui, "Turns and mirrors", |ui| turns(ui, &mut tiles));
    widgets::section(ui, "Look", |ui| look(ui, workbench, &mut tiles));
    if let [only] = &mut tiles.items[..] {
        tiles.form.notes(ui, &mut only.notes);
    }
    open.commit(workbench, tiles.form, |set| {
        ids.into_iter().zip(tiles.items).for_each(|(id, tile)| set.tiles.insert(id, tile))
    });
}

fn count_and_size(ui: &mut Ui, tiles: &mut Batch<Tile>) {
    tiles.row(
        ui,
        "Count",
        "The fewest and the most in the grid, such as 1 and 1 for a boss",
        |tile| &mut tile.count,
        |ui, count| {
            let tick = widgets::optional(ui, count, || (1, 1));
            count
                .iter_mut()
                .fold(tick, |tick, (fewest, most)| tick | widgets::span(ui, Number::new(fewest), Number::new(most)))
        },
    );
    tiles.row(
        ui,
        "Cells",
        "The columns and rows that it covers, for a room. A side's socket holds all along it.",
        |tile| &mut tile.size,
        |ui, size| {
            widgets::pair(
                ui,
                Number::new(&mut size.x).range(1..=TILE_SIZE),
                Number::new(&mut size.y).range(1..=TILE_SIZE),
            )
        },
    );
}

fn turns(ui: &mut Ui, tiles: &mut Batch<Tile>) {
    tiles.row(
        ui,
        "Turns",
        "How the tile may be turned",
        |tile| &mut tile.turns,
        |ui, it| widgets::choice_of(ui, it, &TURNS),
    );
    tiles.tick(ui, "Mirror", "Whether it may also be mirrored", |tile| &mut tile.mirror);
    let tip = "Ways to lie that look the same count once";
    tiles.row(ui, "Symmetry", tip, |tile| &mut tile.symmetry, |ui, it| widgets::choice_of(ui, it, &SYMMETRIES));
    let variants = widgets::counted(tiles.items.iter().map(|tile| tile.orientations().len()).sum(), "variant");
    widgets::hint(ui, format!("{variants}, each with the whole weight."));
}

fn look(ui: &mut Ui, workbench: &mut Workbench, tiles: &mut Batch<Tile>) {
    let chunks = workbench.document.project().chunks.keys().cloned();
    tiles.row(ui, "Chunk", "What is drawn", |tile| &mut tile.chunk, |ui, chunk| widgets::choice(ui, chunk, chunks));
    let tip = "The point of the chunk that stands in the middle of a cell";
    tiles.vector(ui, "Centre", tip, Unit::Metres, |tile| Some(&mut tile.centre));
    if widgets::button(ui, icons::ICON_DEPLOYED_CODE, "Edit the chunk", "Open it in the Chunks workspace").clicked() {
        workbench.go_to(Destination::Item(Item::Chunk(tiles.items[0].chunk.clone()), None));
    }
}

/// `listed` are the tiles as the library shows them.
pub fn delete(workbench: &mut Workbench, open: &Open, selection: &mut Selection, listed: &[TileId]) {
    let ids = selection.tiles.to_vec();
    let what = if let [id] = &ids[..] { format!("the tile {id}") } else { widgets::counted(ids.len(), "tile") };
    selection.tiles.step_aside(listed);
    open.edit(workbench, format!("Delete {what}"), |set| ids.iter().for_each(|id| set.remove_tile(id)));
}

pub fn duplicate(workbench: &mut Workbench, open: &Open, selection: &mut Selection) {
    let ids = selection.tiles.to_vec();
    let what = if let [id] = &ids[..] { id.to_string() } else { widgets::counted(ids.len(), "tile") };
    open.edit(workbench, format!("Duplicate {what}"), |set| {
        selection.tiles = Several::of(ids.iter().rev().filter_map(|id| crate::edit::tiles::edit::duplicate(set, id)));
    });
}

pub fn paste_weights(workbench: &mut Workbench, open: &Open, selection: &mut Selection, listed: &[TileId]) {
    let first = listed.iter().position(|id| selection.tiles.contains(id)).unwrap_or(0);
    let Some(cells) = weights::pasted_column(workbench, &Vec::from_iter(listed.iter().map(TileId::as_str)), first)
    else {
        return;
    };
    open.edit(workbench, "Paste weights", |set| {
        cells.iter().for_each(|cell| {
            set.tiles.get_mut(&listed[cell.row]).into_iter().for_each(|tile| tile.weight = cell.value)
        });
    });
    selection.tiles = Several::of(cells.iter().map(|cell| listed[cell.row].clone()));
}
