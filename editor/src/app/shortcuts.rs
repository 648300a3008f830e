//! The sheet of every key and gesture that works in the open workspace.

use egui::{Context, Label, RichText, ScrollArea, Ui};

use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Command, Scope, WorkspaceId};

/// Returns whether it has closed.
pub fn sheet(ctx: &Context, open: WorkspaceId, gestures: &[(&str, &str)]) -> bool {
    let keys = |wanted: &dyn Fn(Scope) -> bool| -> Vec<(String, &str)> {
        let listed = Command::all().filter(|command| wanted(command.scope()) && !command.shortcuts().is_empty());
        listed.map(|command| (command.shortcut_text(ctx), command.label())).collect()
    };
    let columns = [
        ("Everywhere".to_owned(), keys(&|scope| !matches!(scope, Scope::In(_)))),
        (format!("Keys in {}", open.label()), keys(&|scope| scope == Scope::In(open))),
        (
            format!("Mouse in {}", open.label()),
            gestures.iter().map(|(input, effect)| (input.to_string(), *effect)).collect(),
        ),
    ];
    let mut done = false;
    let dismissed = widgets::modal(ctx, "Shortcuts", |ui| {
        let room = ctx.content_rect().size();
        ui.set_width((room.x - 96.0).min(1040.0));
        let height = room.y - 190.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.columns(columns.len(), |uis| {
                uis.iter_mut().zip(&columns).for_each(|(ui, (title, lines))| column(ui, title, lines))
            });
        });
        done = widgets::modal_buttons(ui, |ui| {
            widgets::button(ui, icons::ICON_CLOSE, "Close", "Close this (Escape)").clicked()
        });
    });
    dismissed || done
}

fn column(ui: &mut Ui, title: &str, lines: &[(String, &str)]) {
    let palette = theme::palette(ui);
    ui.label(RichText::new(title).color(palette.accent));
    ui.spacing_mut().interact_size.y = 16.0;
    for (input, effect) in lines {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(120.0);
                ui.add(Label::new(RichText::new(input).weak()).wrap());
            });
            ui.add(Label::new(*effect).wrap());
        });
    }
}
