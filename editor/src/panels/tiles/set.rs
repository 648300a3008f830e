//! The inspector of a tile set as a whole.

use chunkwright_core::limits::{COORDINATE, TILE_BLOCK, TILE_RADIUS};
use chunkwright_core::project::{TileRef, TileSet};
use egui::{Label, Ui};

use super::{Open, Selection};
use crate::edit::tiles::edit::add_subset;
use crate::theme::icons;
use crate::views::form::Form;
use crate::widgets::{self, Number, from_the_right, row};
use crate::workbench::{Command, Workbench};

type Pairs = Vec<(TileRef, TileRef)>;

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, open: &Open, selection: &mut Selection) {
    title(ui, workbench, open, selection);
    let TileSet { mut cell_size, mut block_size, mut radius, .. } = *open.set;
    let (mut notes, mut form) = (open.set.notes.clone(), Form::default());
    let side = Number::metres(&mut cell_size).range(0.001..=COORDINATE).speed(0.02);
    form.number(ui, "Cell size", "The side of one square cell", side);
    workbench.commands.button(ui, Command::SuggestSockets);
    widgets::section(ui, "Endless world", |ui| {
        let cells = Number::new(&mut block_size).range(4..=TILE_BLOCK);
        form.number(ui, "Block cells", "The cells along a side of the blocks that the world streams in", cells);
        let around = Number::new(&mut radius).range(0..=TILE_RADIUS).speed(0.03);
        form.number(ui, "Blocks around", "How many blocks stay loaded to each side", around);
    });
    widgets::section(ui, "Subsets", |ui| subsets(ui, workbench, open));
    pairs(ui, workbench, open, "Forbidden pairs", &open.set.forbid, |set| &mut set.forbid);
    pairs(ui, workbench, open, "Allowed pairs", &open.set.allow, |set| &mut set.allow);
    form.notes(ui, &mut notes);
    open.commit(workbench, form, |set| {
        (set.cell_size, set.block_size, set.radius, set.notes) = (cell_size, block_size, radius, notes)
    });
}

fn title(ui: &mut Ui, workbench: &mut Workbench, open: &Open, selection: &mut Selection) {
    from_the_right(ui, |ui| {
        let project = workbench.project();
        if widgets::icon_button(ui, icons::ICON_DELETE, "Delete this tile set. Its chunks stay.").clicked() {
            workbench
                .document
                .edit(format!("Delete the tile set {}", open.id), |project| project.tile_sets.remove(&open.id));
        }
        let rename = |name: &str| {
            workbench.document.edit(format!("Rename {}", open.id), |it| it.tile_sets.rename(&open.id, name.into()))
        };
        if let Some(name) = widgets::name_field(ui, open.id.as_str(), |name| project.tile_sets.contains(name), rename) {
            selection.set = Some(name.as_str().into());
        }
    });
}

fn subsets(ui: &mut Ui, workbench: &mut Workbench, open: &Open) {
    let (set, mut chosen) = (&open.set, open.set.subset.clone());
    let mut options = vec![(None, "All tiles")];
    options.extend(set.subsets.keys().map(|name| (Some(name.clone()), name.as_str())));
    if row(ui, "In use", "Only the tiles of this subset are placed", |ui| widgets::choice_of(ui, &mut chosen, &options))
    {
        open.edit(workbench, "Choose a subset", |set| set.subset = chosen);
    }
    if let Some((name, kept)) = set.subset.as_ref().and_then(|name| Some((name, set.subsets.get(name)?))) {
        from_the_right(ui, |ui| {
            if widgets::icon_button(ui, icons::ICON_DELETE, "Delete this subset. Its tiles stay.").clicked() {
                open.edit(workbench, "Delete a subset", |set| drop((set.subsets.remove(name), set.subset.take())));
            }
            let rename = |new: &str| {
                let rename = |set: &mut TileSet| set.subsets.rename(name, set.subset.insert(new.into()).clone());
                open.edit(workbench, "Rename a subset", rename)
            };
            widgets::name_field(ui, name.as_str(), |name| set.subsets.contains(name), rename);
        });
        widgets::visible_rows(ui, set.tiles.len(), |ui, position| {
            let Some((id, _)) = set.tiles.at(position) else { return };
            let mut is_kept = kept.contains(id);
            if ui.checkbox(&mut is_kept, id.as_str()).on_hover_text("Whether the subset has this tile").changed() {
                let tiles = set.tiles.keys().filter(|other| if *other == id { is_kept } else { kept.contains(other) });
                open.edit(workbench, "Edit a subset", |set| set.subsets.insert(name.clone(), tiles.cloned().collect()));
            }
        });
    }
    if widgets::button(ui, icons::ICON_ADD, "New subset", "A selection of the tiles, to solve with alone").clicked() {
        open.edit(workbench, "Add a subset", add_subset);
    }
}

fn pairs(
    ui: &mut Ui,
    workbench: &mut Workbench,
    open: &Open,
    title: &str,
    listed: &Pairs,
    list: fn(&mut TileSet) -> &mut Pairs,
) {
    widgets::section(ui, title, |ui| {
        if listed.is_empty() {
            widgets::hint(ui, "None. Click a tile's side, then a tile that stands there.");
        }
        widgets::visible_rows(ui, listed.len(), |ui, position| {
            let (west, east) = &listed[position];
            if widgets::icon_button(ui, icons::ICON_CLOSE, "Leave this pair to the sockets").clicked() {
                open.edit(workbench, "Remove a pair", |set| drop(list(set).remove(position)));
            }
            ui.add(Label::new(format!("{west}  |  {east}")).truncate())
                .on_hover_text("West, then east, and every turn of that");
        });
    });
}
