//! The rules about order that belong to no single entry.

use std::collections::BTreeSet;

use chunkwright_core::limits;
use chunkwright_core::project::{BandLoop, Breather, EntryId, Pacing, Project, SetPiece, Tag};
use egui::{Response, Ui, vec2};

use super::known_tags;
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets::{self, Number, Unit, row};
use crate::workbench::Workbench;

type Rule = fn(&mut Ui, &Project, &mut Pacing) -> bool;

const RULES: [(&str, Rule); 4] =
    [("Opening", opening), ("Set pieces", set_pieces), ("Breather", breather), ("Loop", band_loop)];

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    for (title, rule) in RULES {
        let mut pacing = project.pacing.clone();
        if widgets::section(ui, title, |ui| rule(ui, &project, &mut pacing)) == Some(true) {
            workbench
                .document
                .edit_live(&format!("Edit the {}", title.to_lowercase()), |project| project.pacing = pacing);
        }
    }
    widgets::hint(ui, "Cooldowns and tags are set on each entry, and blending on each band.");
}

fn metres(value: &mut f64, least: f64) -> Number<'_> {
    Number::new(value).unit(Unit::Metres).range(least..=limits::DISTANCE).speed(1.0)
}

/// An entry's colour and a list to pick another, leaving room for so many icons.
fn entry_choice(ui: &mut Ui, project: &Project, id: &mut EntryId, icons_after: u8) -> Response {
    widgets::swatch(ui, project.registry.position(id).map_or(theme::palette(ui).error, theme::entry_color));
    let size = vec2(ui.available_width() - 30.0 * f32::from(icons_after), ROW_HEIGHT);
    ui.allocate_ui(size, |ui| widgets::choice(ui, id, project.registry.keys().cloned())).inner
}

/// A button that lists the entries. Returns the one that is clicked.
fn add_button(ui: &mut Ui, project: &Project, label: &str, tip: &str) -> Option<EntryId> {
    let button =
        ui.add_enabled(!project.registry.is_empty(), |ui: &mut Ui| widgets::button(ui, icons::ICON_ADD, label, tip));
    let line = |ui: &mut Ui, id: &EntryId| widgets::tipped_beside(ui.button(id.as_str()), tip);
    let list = |ui: &mut Ui| project.registry.keys().filter(|id| line(ui, id).clicked()).last().cloned();
    egui::Popup::menu(&button).show(|ui| egui::ScrollArea::vertical().max_height(320.0).show(ui, list).inner)?.inner
}

fn opening(ui: &mut Ui, project: &Project, Pacing { opening, .. }: &mut Pacing) -> bool {
    let before = opening.clone();
    if opening.is_empty() {
        widgets::hint(ui, "Entries that start every run, in this order, before any is drawn.");
    }
    widgets::visible_rows(ui, before.len(), |ui, step| {
        let Some(id) = opening.get_mut(step) else { return };
        ui.weak((step + 1).to_string());
        widgets::named(entry_choice(ui, project, id, 2), &format!("Opening chunk {}", step + 1))
            .on_hover_text("The entry to place");
        if ui
            .add_enabled(step > 0, |ui: &mut Ui| widgets::icon_button(ui, icons::ICON_ARROW_UPWARD, "Move it earlier"))
            .clicked()
        {
            opening.swap(step - 1, step);
        }
        if widgets::icon_button(ui, icons::ICON_CLOSE, "Take it out of the opening").clicked() {
            opening.remove(step);
        }
    });
    opening.extend(add_button(ui, project, "Add to the opening", "Place an entry after those above"));
    *opening != before
}

fn set_pieces(ui: &mut Ui, project: &Project, Pacing { set_pieces, .. }: &mut Pacing) -> bool {
    if set_pieces.is_empty() {
        widgets::hint(ui, "An entry that comes at a given distance, once or again and again, whatever its weight.");
    }
    let (mut changed, mut removed) = (false, None);
    for (position, piece) in set_pieces.iter_mut().enumerate() {
        ui.push_id(position, |ui| {
            ui.horizontal(|ui| {
                let list = entry_choice(ui, project, &mut piece.entry, 1);
                changed |= widgets::named(list, "Set piece").on_hover_text("The entry to place").changed();
                if widgets::icon_button(ui, icons::ICON_CLOSE, "Remove this set piece").clicked() {
                    removed = Some(position);
                }
            });
            changed |= row(ui, "At", "It is the first chunk that starts at or after this distance", |ui| {
                ui.add(metres(&mut piece.at, 0.0))
            });
            changed |= row(ui, "Again every", "Whether it comes again, and after how many metres", |ui| {
                let tick = widgets::optional(ui, &mut piece.every, || piece.at.max(100.0));
                piece
                    .every
                    .iter_mut()
                    .fold(tick, |tick, every| ui.add(metres(every, 1.0)) | widgets::named(tick, "Comes again"))
            });
            ui.separator();
        });
    }
    removed.into_iter().for_each(|position| drop(set_pieces.remove(position)));
    let added = add_button(ui, project, "Add a set piece", "Place an entry by distance");
    changed |= removed.is_some() || added.is_some();
    set_pieces.extend(added.map(|entry| SetPiece::new(entry, 500.0)));
    changed
}

fn breather(ui: &mut Ui, project: &Project, Pacing { breather, .. }: &mut Pacing) -> bool {
    let tip = "After so many hard chunks in a row comes one that is not hard";
    let mut changed =
        row(ui, "Give a breather", tip, |ui| widgets::optional(ui, breather, || Breather::new(3, "hard".into())));
    let Some(Breather { after, hard, .. }) = breather else { return changed };
    changed |= row(ui, "After at most", "The most hard chunks in a row", |ui| {
        ui.add(Number::new(after).unit(Unit::Chunks).at_least(1.0))
    });
    let tags: BTreeSet<Tag> = known_tags(project).cloned().collect();
    changed |= row(ui, "Tagged", "The tag of the entries that count as hard", |ui| widgets::choice(ui, hard, tags));
    if !project.registry.values().any(|entry| entry.tags.contains(hard)) {
        widgets::hint(ui, format!("No entry has the tag “{hard}” yet. Give it to the hard ones, on the Entry page."));
    }
    changed
}

fn band_loop(ui: &mut Ui, project: &Project, Pacing { band_loop, .. }: &mut Pacing) -> bool {
    let last = project.bands.iter().map(|band| band.from).fold(0.0, f64::max);
    let tip = "Repeat a stretch of the bands for ever, instead of staying in the last";
    let mut changed =
        row(ui, "Loop the bands", tip, |ui| widgets::optional(ui, band_loop, || BandLoop::new(0.0, last + 500.0)));
    let Some(BandLoop { from, to, .. }) = band_loop else { return changed };
    changed |= row(ui, "On reaching", "The end of the stretch that repeats", |ui| ui.add(metres(to, *from + 1.0)));
    let latest = (*to - 1.0).max(0.0);
    changed
        | row(ui, "Go back to", "The start of the stretch that repeats", |ui| {
            ui.add(metres(from, 0.0).range(0.0..=latest))
        })
}
