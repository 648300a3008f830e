//! The lists of work to recover and of backups to restore.

use std::time::SystemTime;

use egui::{Align, Context, Key, Label, Layout, RichText, Ui, vec2};

use crate::storage::{Abandoned, Backup};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::widgets;

pub enum SafetyDialog {
    Recover(Vec<Abandoned>),
    Restore(Vec<Backup>),
}

pub enum Choice {
    Close,
    Recover(Abandoned),
    Discard(Abandoned),
    Restore(Backup),
}

impl SafetyDialog {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Recover(all) if all.is_empty())
    }

    /// Shows the dialog, until something is chosen.
    pub fn ask(&mut self, ctx: &Context) -> Option<Choice> {
        let (title, close, tip) = match self {
            Self::Recover(all) if !all.is_empty() => {
                ("Recover unsaved work?", "Later", "Keep it for the File menu and the next start (Escape)")
            }
            Self::Recover(..) => ("Nothing to recover", "Close", "Close this (Escape)"),
            Self::Restore(_) => ("Restore a backup", "Close", "Close this (Escape)"),
        };
        let mut choice = None;
        let dismissed = widgets::modal(ctx, title, |ui| {
            choice = match self {
                Self::Recover(all) => recover(ui, all),
                Self::Restore(all) => restore(ui, all),
            };
            if widgets::modal_buttons(ui, |ui| widgets::button(ui, icons::ICON_CLOSE, close, tip).clicked()) {
                choice = Some(Choice::Close);
            }
        });
        choice.or(dismissed.then_some(Choice::Close))
    }
}

fn recover(ui: &mut Ui, all: &mut Vec<Abandoned>) -> Option<Choice> {
    if all.is_empty() {
        ui.label("If Chunkwright ever ends while changes are not saved, they are offered here and at the next start.");
        return None;
    }
    ui.label("Chunkwright ended before these changes were saved. Recovering them changes no file until you save. Discarding them keeps a backup.");
    let is_entered = ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Enter));
    let (mut recovered, mut discarded) = (is_entered.then_some(0), None);
    list(ui, |ui| {
        for (index, work) in all.iter().enumerate() {
            let place = work.file.as_ref().map_or("never saved".to_owned(), |file| file.path().display().to_string());
            card(ui, &work.name, &format!("Edited {} · {place}", ago(work.written)), |ui| {
                if widgets::primary_button(ui, icons::ICON_HISTORY, "Recover", "Open it as it was left").clicked() {
                    recovered = Some(index);
                }
                let discard = widgets::button(ui, icons::ICON_DELETE, "Discard", "Move these changes to the backups");
                // The second click of a double click lands on the next work in the list.
                if discard.clicked() && !discard.double_clicked() {
                    discarded = Some(index);
                }
            });
        }
    });
    let discard = discarded.map(|index| Choice::Discard(all.remove(index)));
    discard.or_else(|| recovered.map(|index| Choice::Recover(all.remove(index))))
}

fn restore(ui: &mut Ui, all: &mut Vec<Backup>) -> Option<Choice> {
    if all.is_empty() {
        ui.label(
            "This project has no backups yet. Saving keeps the version before, and discarding keeps your changes.",
        );
        return None;
    }
    ui.label("These are versions that a save replaced, and unsaved changes that were dropped. Restoring one is a step that you can undo, and keeps your unsaved changes here too.");
    let mut chosen = None;
    list(ui, |ui| {
        for (index, backup) in all.iter().enumerate() {
            let (title, fate) = match &backup.dropped_from {
                Some(name) => (format!("Unsaved changes to {name}"), "Dropped"),
                None => ("Saved version".to_owned(), "Replaced"),
            };
            let detail = format!("{fate} {} · {} kB", ago(backup.replaced()), backup.bytes.div_ceil(1000));
            card(ui, &title, &detail, |ui| {
                if widgets::button(ui, icons::ICON_HISTORY, "Restore", "Put this version in the window").clicked() {
                    chosen = Some(index);
                }
            });
        }
    });
    chosen.map(|index| Choice::Restore(all.remove(index)))
}

fn list(ui: &mut Ui, cards: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP_SMALL);
    let height = ui.ctx().content_rect().height() - 260.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, cards);
}

/// Two lines of text, with buttons on their right.
fn card(ui: &mut Ui, title: &str, detail: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::palette(ui).sunken).corner_radius(theme::RADIUS).inner_margin(GAP);
    frame.show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 36.0), Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(title).truncate());
                ui.add(Label::new(RichText::new(detail).size(12.0).weak()).truncate());
            });
        });
    });
}

fn ago(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs() as usize;
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".to_owned(), |(length, unit)| format!("{} ago", widgets::counted(seconds / length, unit)))
}
