//! The rules about order that belong to no single entry.

use std::collections::BTreeSet;

use chunkwright_core::limits;
use chunkwright_core::project::{BandLoop, Breather, EntryId, Kind, Project, PropDrop, SetPiece, Tag};
use egui::{Response, Ui};

use crate::edit::registry::known_tags;
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::views::picker;
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let (mut pacing, mut form) = (project.pacing.clone(), Form::default());
    widgets::section(ui, "Opening", |ui| opening(ui, &project, &mut pacing.opening));
    form.act("Edit the opening", pacing.opening != project.pacing.opening);
    widgets::section(ui, "Set pieces", |ui| set_pieces(ui, &mut form, &project, &mut pacing.set_pieces));
    widgets::section(ui, "Drops", |ui| drops(ui, &mut form, workbench, &mut pacing.drops));
    widgets::section(ui, "Breather", |ui| breather(ui, &mut form, &project, &mut pacing.breather));
    widgets::section(ui, "Loop", |ui| band_loop(ui, &mut form, &project, &mut pacing.band_loop));
    form.commit(&mut workbench.document, |project| project.pacing = pacing);
    widgets::hint(ui, "Cooldowns and tags are set on each entry, and blending on each band.");
}

fn metres(value: &mut f64, least: f64) -> Number<'_> {
    Number::metres(value).range(least..=limits::DISTANCE).speed(1.0)
}

/// An entry's colour and a list to pick another, leaving room for so many icons.
fn entry_choice(ui: &mut Ui, project: &Project, id: &mut EntryId, icons_after: u8) -> Response {
    widgets::swatch(ui, theme::entry_color(ui, id));
    widgets::beside(ui, icons_after, |ui| widgets::choice(ui, id, project.registry.keys().cloned()))
}

/// A button that lists the entries. Returns the one that is clicked.
fn add_button(ui: &mut Ui, project: &Project, label: &str, tip: &str) -> Option<EntryId> {
    let button =
        ui.add_enabled(!project.registry.is_empty(), |ui: &mut Ui| widgets::button(ui, icons::ICON_ADD, label, tip));
    let line = |ui: &mut Ui, id: &EntryId| widgets::tipped_beside(ui.button(id.as_str()), tip);
    let list = |ui: &mut Ui| project.registry.keys().filter(|id| line(ui, id).clicked()).last().cloned();
    egui::Popup::menu(&button).show(|ui| egui::ScrollArea::vertical().max_height(320.0).show(ui, list).inner)?.inner
}

fn opening(ui: &mut Ui, project: &Project, opening: &mut Vec<EntryId>) {
    if opening.is_empty() {
        widgets::hint(ui, "Entries that start every run, in this order, before any is drawn.");
    }
    widgets::visible_rows(ui, opening.len(), |ui, step| {
        let Some(id) = opening.get_mut(step) else { return };
        ui.weak((step + 1).to_string());
        widgets::named(entry_choice(ui, project, id, 2), &format!("Opening chunk {}", step + 1))
            .on_hover_text("The entry to place");
        if widgets::icon_action(ui, step > 0, icons::ICON_ARROW_UPWARD, "Move it earlier") {
            opening.swap(step - 1, step);
        }
        if widgets::icon_button(ui, icons::ICON_CLOSE, "Take it out of the opening").clicked() {
            opening.remove(step);
        }
    });
    opening.extend(add_button(ui, project, "Add to the opening", "Place an entry after those above"));
}

fn set_pieces(ui: &mut Ui, form: &mut Form, project: &Project, pieces: &mut Vec<SetPiece>) {
    if pieces.is_empty() {
        widgets::hint(ui, "An entry that comes at a given distance, once or again and again, whatever its weight.");
    }
    widgets::removable(ui, pieces, |ui, _, piece| {
        let line = |ui: &mut Ui| {
            let list = widgets::named(entry_choice(ui, project, &mut piece.entry, 1), "Set piece");
            form.act("Edit a set piece", list.on_hover_text("The entry to place").changed());
            form.act("Remove a set piece", widgets::icon_action(ui, true, icons::ICON_CLOSE, "Remove this set piece"))
        };
        let is_removed = ui.horizontal(line).inner;
        let tip = "It is the first chunk that starts at or after this distance";
        form.number(ui, "At", tip, metres(&mut piece.at, 0.0));
        form.row(ui, "Again every", "Whether it comes again, and after how many metres", |ui| {
            let tick = widgets::optional(ui, &mut piece.every, || piece.at.max(100.0));
            let Some(every) = &mut piece.every else { return tick };
            ui.add(metres(every, 1.0)) | widgets::named(tick, "Comes again")
        });
        ui.separator();
        is_removed
    });
    let added = add_button(ui, project, "Add a set piece", "Place an entry by distance");
    form.act("Add a set piece", added.is_some());
    pieces.extend(added.map(|entry| SetPiece::new(entry, 500.0)));
}

fn drops(ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, drops: &mut Vec<PropDrop>) {
    if drops.is_empty() {
        widgets::hint(ui, "A power-up that takes a collectible's place every so many metres.");
    }
    let fits = |kind: Kind| kind == Kind::Collectible;
    widgets::removable(ui, drops, |ui, _, drop| {
        let mut is_removed = false;
        form.row(ui, "Drop", "The prop that comes, whatever its weight", |ui| {
            let field = widgets::beside(ui, 1, |ui| picker::prop(ui, workbench, &mut drop.prop, fits));
            is_removed = widgets::icon_button(ui, icons::ICON_CLOSE, "Remove this drop").clicked();
            field
        });
        form.row(
            ui,
            "Every",
            "The least and the most from the last one. The first collectible from there on becomes it.",
            |ui| widgets::span(ui, metres(&mut drop.every.0, 1.0), metres(&mut drop.every.1, 1.0)),
        );
        let tip = "Points that draw among all collectibles spawn it too. This leaves it to the drop.";
        if workbench.document.project().props.get(&drop.prop).is_some_and(|prop| !prop.named_only)
            && widgets::button(ui, icons::ICON_WARNING, "Stop it coming by chance", tip).clicked()
        {
            workbench
                .document
                .edit("Edit only by name", |it| it.prop_mut(&drop.prop).map(|prop| prop.named_only = true));
        }
        ui.separator();
        form.act("Remove a drop", is_removed)
    });
    let add = widgets::button(ui, icons::ICON_ADD, "Add a drop", "Choose a collectible that comes by distance");
    let added = picker::prop_menu(&add, workbench, None, fits, |_| {});
    form.act("Add a drop", added.map(|prop| drops.push(PropDrop::new(prop, (320.0, 480.0)))).is_some());
}

fn breather(ui: &mut Ui, form: &mut Form, project: &Project, breather: &mut Option<Breather>) {
    let tip = "After so many hard chunks in a row comes one that is not hard";
    form.row(ui, "Give a breather", tip, |ui| widgets::optional(ui, breather, || Breather::new(3, "hard".into())));
    let Some(Breather { after, hard, .. }) = breather else { return };
    let after = Number::new(after).unit(Unit::Chunks).at_least(1.0);
    form.number(ui, "After at most", "The most hard chunks in a row", after);
    let tags: BTreeSet<Tag> = known_tags(project).cloned().collect();
    form.row(ui, "Tagged", "The tag of the entries that count as hard", |ui| widgets::choice(ui, hard, tags));
    if !project.registry.values().any(|entry| entry.tags.contains(hard)) {
        widgets::hint(ui, format!("No entry has the tag “{hard}” yet. Give it to the hard ones, on the Entry page."));
    }
}

fn band_loop(ui: &mut Ui, form: &mut Form, project: &Project, repeat: &mut Option<BandLoop>) {
    let last = project.bands.iter().map(|band| band.from).fold(0.0, f64::max);
    let tip = "Repeat a stretch of the bands for ever, instead of staying in the last";
    form.row(ui, "Loop the bands", tip, |ui| widgets::optional(ui, repeat, || BandLoop::new(0.0, last + 500.0)));
    let Some(BandLoop { from, to, .. }) = repeat else { return };
    let before = (*from, *to);
    form.number(ui, "On reaching", "The end of the stretch that repeats", metres(to, 1.0).drafted());
    let start = metres(from, 0.0).range(0.0..=limits::DISTANCE - 1.0).drafted();
    form.number(ui, "Go back to", "The start of the stretch that repeats", start);
    // Each end takes the other along.
    if *to != before.1 {
        *from = from.min(*to - 1.0);
    } else if *from != before.0 {
        *to = to.max(*from + 1.0);
    }
}
