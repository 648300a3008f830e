//! The inspector of one tile.

use chunkwright_core::check::Item;
use chunkwright_core::limits::WEIGHT;
use chunkwright_core::project::{Symmetry, Tile, Turns};
use egui::Ui;

use super::pictures::Pictures;
use super::sides::{SideEditor, Subject};
use super::solving::Solving;
use super::{Open, Selection};
use crate::theme::icons;
use crate::views::form::Form;
use crate::widgets::{self, Number};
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
    let Some((id, tile)) = selection.tile.clone().and_then(|id| Some((id.clone(), open.set.tiles.get(&id)?))) else {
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
        let rename =
            |name: &str| open.edit(workbench, format!("Rename {id}"), |set| set.rename_tile(&id, &name.into()));
        widgets::name_field(ui, id.as_str(), |name| open.set.tiles.contains(name), rename)
    });
    if let Some(name) = renamed {
        selection.tile = Some(name.as_str().into());
    }
    let (mut edited, mut form) = (tile.clone(), Form::default());
    let weight = Number::new(&mut edited.weight).range(0.0..=WEIGHT).speed(0.02);
    form.number(ui, "Weight", "How likely each way that it lies is. At 0 it stands only where it must.", weight);
    sides.ui(ui, workbench, &Subject { open, id: &id, tile }, &mut selection.side, solving, pictures);
    widgets::section(ui, "Turns and mirrors", |ui| turns(ui, &mut form, &mut edited));
    widgets::section(ui, "Look", |ui| look(ui, &mut form, workbench, &mut edited));
    form.notes(ui, &mut edited.notes);
    open.commit(workbench, form, |set| set.tiles.insert(id, edited));
}

fn turns(ui: &mut Ui, form: &mut Form, tile: &mut Tile) {
    form.row(ui, "Turns", "How the tile may be turned", |ui| widgets::choice_of(ui, &mut tile.turns, &TURNS));
    form.tick(ui, "Mirror", "Whether it may also be mirrored", &mut tile.mirror);
    let tip = "Ways to lie that look the same count once";
    form.row(ui, "Symmetry", tip, |ui| widgets::choice_of(ui, &mut tile.symmetry, &SYMMETRIES));
    let variants = widgets::counted(tile.orientations().len(), "variant");
    widgets::hint(ui, format!("{variants}, each with the whole weight."));
}

fn look(ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, tile: &mut Tile) {
    let chunks = workbench.document.project().chunks.keys().cloned();
    form.row(ui, "Chunk", "What is drawn", |ui| widgets::choice(ui, &mut tile.chunk, chunks));
    form.vector(ui, "Centre", "The point of the chunk that stands in the middle of a cell", &mut tile.centre);
    if widgets::button(ui, icons::ICON_DEPLOYED_CODE, "Edit the chunk", "Open it in the Chunks workspace").clicked() {
        workbench.go_to(Destination::Item(Item::Chunk(tile.chunk.clone()), None));
    }
}

pub fn delete(workbench: &mut Workbench, open: &Open, selection: &Selection) {
    if let Some(id) = &selection.tile {
        open.edit(workbench, format!("Delete the tile {id}"), |set| set.remove_tile(id));
    }
}

pub fn duplicate(workbench: &mut Workbench, open: &Open, selection: &mut Selection) {
    if let Some(id) = selection.tile.clone() {
        open.edit(workbench, format!("Duplicate {id}"), |set| {
            selection.tile = crate::edit::tiles::edit::duplicate(set, &id)
        });
    }
}
