//! Adding, deleting and inspecting a band.

use chunkwright_core::limits;
use chunkwright_core::project::{Band, EntryId, Project};
use egui::{Label, Ui};

use super::{Selection, entry};
use crate::theme::{self, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

pub fn delete(workbench: &mut Workbench, position: usize) {
    if let Some(name) = workbench.document.project().bands.get(position).map(crate::words::band_name) {
        workbench.document.edit(format!("Delete the band {name}"), |project| project.bands.remove(position));
    }
}

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, selection: &mut Selection) {
    let project = workbench.project();
    let Some((position, band)) = selection.band.and_then(|position| Some((position, project.bands.get(position)?)))
    else {
        let hint =
            "A band sets the difficulty and the weights from some distance on. Without any, the difficulty stays 0.";
        widgets::empty_state(ui, Command::AddBand.icon(), "No bands", hint);
        return drop(ui.vertical_centered(|ui| workbench.commands.button(ui, Command::AddBand)));
    };
    let (mut band, mut form) = (band.clone(), Form::default());
    ui.push_id(position, |ui| {
        let name = entry::title_line(ui, workbench, &[Command::Delete], |ui, _| {
            widgets::swatch(ui, theme::difficulty_color(band.difficulty));
            selection.offer_renaming(ui);
            widgets::named(widgets::text_with_hint(ui, &mut band.name, "Name"), "Band name")
        });
        form.act("Rename a band", name.on_hover_text("What you call this band").changed());
        let from = Number::metres(&mut band.from).range(0.0..=limits::DISTANCE).speed(1.0);
        form.number(ui, "Starts at", "It holds for chunks that start at or after this distance", from);
        let tip = "From 0 to 10. Only the entries and props whose range includes it appear.";
        form.row(ui, "Difficulty", tip, |ui| widgets::difficulty(ui, &mut band.difficulty));
        form.tick(ui, "Blend", "Its weights change evenly into those of the next band", &mut band.blend);
        let shares = super::shares(workbench, band.from, None, super::theme_at_playhead(workbench));
        widgets::section(ui, "Weights in this band", |ui| weights(ui, &mut form, &project, &mut band, shares));
        form.notes(ui, &mut band.notes);
    });
    form.commit(&mut workbench.document, |project| project.bands[position] = band);
}

fn weights(
    ui: &mut Ui,
    form: &mut Form,
    project: &Project,
    band: &mut Band,
    share_of: impl Fn(&EntryId) -> Option<f64>,
) {
    widgets::visible_rows(ui, project.registry.len(), |ui, position| {
        let Some((id, entry)) = project.registry.at(position) else { return };
        widgets::swatch(ui, theme::entry_color(ui, id));
        let share = if entry.difficulty.allows(band.difficulty) {
            share_of(id).map(widgets::percent_text).unwrap_or_default()
        } else {
            "barred".to_owned()
        };
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let tip = "Its share at the start of the band. It is barred where the difficulty is outside its range.";
            ui.add_sized([48.0, theme::ROW_HEIGHT], Label::new(egui::RichText::new(share).weak())).on_hover_text(tip);
            form.act("Edit a weight of a band", weight(ui, band, id, entry.weight));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(id.as_str()).truncate())
            });
        });
    });
}

/// A weight that the band gives stands out from one that is the entry's own.
pub fn weight_field(ui: &mut Ui, weight: &mut f64, is_replaced: bool, width: f32) -> egui::Response {
    let palette = theme::palette(ui);
    ui.visuals_mut().override_text_color = Some(if is_replaced { palette.accent } else { palette.weak });
    let field = ui.add(Number::new(weight).range(0.0..=limits::WEIGHT).width(width));
    ui.visuals_mut().override_text_color = None;
    field
}

/// From right to left.
fn weight(ui: &mut Ui, band: &mut Band, id: &EntryId, own: f64) -> bool {
    let replaced = band.weights.get(id).copied();
    let reset = |ui: &mut Ui| widgets::icon_button(ui, icons::ICON_UNDO, &format!("Use the entry's own weight, {own}"));
    let is_reset = ui.add_visible(replaced.is_some(), reset).clicked();
    let mut weight = replaced.unwrap_or(own);
    let field = weight_field(ui, &mut weight, replaced.is_some(), 56.0);
    let field = widgets::named(field, &format!("Band weight of {id}"))
        .on_hover_text("Replaces the entry's own weight in this band");
    if is_reset {
        band.weights.remove(id);
    } else if field.changed() {
        band.weights.insert(id.clone(), weight);
    }
    is_reset || field.changed()
}
