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
use crate::widgets::{self, Number, Unit, row};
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
    let mut edited = tile.clone();
    ui.push_id(&id, |ui| {
        let mut changed =
            row(ui, "Weight", "How likely each way that it lies is. At 0 it stands only where it must.", |ui| {
                ui.add(Number::new(&mut edited.weight).range(0.0..=WEIGHT).speed(0.02))
            });
        sides.ui(ui, workbench, &Subject { open, id: &id, tile }, &mut selection.side, solving, pictures);
        changed |= widgets::section(ui, "Turns and mirrors", |ui| turns(ui, &mut edited)).unwrap_or(false);
        changed |= widgets::section(ui, "Look", |ui| look(ui, workbench, &mut edited)).unwrap_or(false);
        if changed | widgets::notes(ui, &mut edited.notes).changed() {
            open.edit_live(workbench, &format!("Edit the tile {id}"), |set| set.tiles.insert(id.clone(), edited));
        }
    });
}

fn turns(ui: &mut Ui, tile: &mut Tile) -> bool {
    let changed = row(ui, "Turns", "How the tile may be turned", |ui| widgets::choice_of(ui, &mut tile.turns, &TURNS))
        | row(ui, "Mirror", "Whether it may also be mirrored", |ui| widgets::tick(ui, &mut tile.mirror))
        | row(ui, "Symmetry", "Ways to lie that look the same count once", |ui| {
            widgets::choice_of(ui, &mut tile.symmetry, &SYMMETRIES)
        });
    widgets::hint(
        ui,
        format!("{}, each with the whole weight.", widgets::counted(tile.orientations().len(), "variant")),
    );
    changed
}

fn look(ui: &mut Ui, workbench: &mut Workbench, tile: &mut Tile) -> bool {
    let project = workbench.project();
    let changed =
        row(ui, "Chunk", "What is drawn", |ui| widgets::choice(ui, &mut tile.chunk, project.chunks.keys().cloned()))
            | row(ui, "Centre", "The point of the chunk that stands in the middle of a cell", |ui| {
                widgets::vector(ui, &mut tile.centre, Unit::Metres)
            });
    if widgets::button(ui, icons::ICON_DEPLOYED_CODE, "Edit the chunk", "Open it in the Chunks workspace").clicked() {
        workbench.go_to(Destination::Item(Item::Chunk(tile.chunk.clone()), None));
    }
    changed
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
