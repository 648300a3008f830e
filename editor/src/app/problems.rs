//! The list of what is wrong with the project.

use chunkwright_core::check::{Fix, Problem};
use egui::{Align, Atom, Button, Layout, Panel, RichText, ScrollArea, Ui, vec2};

use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets;
use crate::workbench::{Command, Destination, Workbench};

enum Wish {
    Show(Destination),
    Mend(Fix),
}

pub fn panel(ui: &mut Ui, workbench: &mut Workbench) {
    let panel = Panel::bottom("problems").resizable(true).default_size(132.0).size_range(80.0..=360.0);
    panel.frame(theme::bar_frame(ui)).show(ui, |ui| {
        ui.horizontal(|ui| {
            widgets::heading(ui, Command::Problems.icon(), "Problems");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icons::ICON_CLOSE, "Hide the problems").clicked() {
                    workbench.commands.send(Command::Problems);
                }
            });
        });
        match list(ui, workbench) {
            Some(Wish::Show(destination)) => workbench.go_to(destination),
            Some(Wish::Mend(fix)) => workbench.document.edit(fix.label(), |project| fix.apply(project)),
            None => {}
        }
    });
}

fn list(ui: &mut Ui, workbench: &Workbench) -> Option<Wish> {
    let mut problems: Vec<&Problem> = workbench.problems().collect();
    problems.sort_by_key(|problem| problem.severity);
    if problems.is_empty() {
        ui.weak("Nothing is wrong. The project is checked again after every edit.");
    }
    let rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
        rows.fold(None, |wish, row| ui.push_id(row, |ui| line(ui, problems[row])).inner.or(wish))
    };
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, problems.len(), rows).inner
}

fn line(ui: &mut Ui, problem: &Problem) -> Option<Wish> {
    let palette = theme::palette(ui);
    let (icon, color) =
        if problem.is_error() { (icons::ICON_ERROR, palette.error) } else { (icons::ICON_WARNING, palette.warning) };
    let content = |ui: &mut Ui| {
        let fix = problem.fix.as_ref().filter(|fix| {
            widgets::button(ui, icons::ICON_BUILD, fix.label(), "Mend it. This can be undone.").clicked()
        });
        let item = RichText::new(problem.item.to_string()).color(palette.accent);
        let text = (
            icon.rich_text().size(15.0).color(color),
            item,
            egui::AtomExt::atom_shrink(problem.message.as_str(), true),
            Atom::grow(),
        );
        let button = Button::selectable(false, text).truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT));
        let response = widgets::named(ui.add(button), &problem.to_string()).on_hover_ui(|ui| {
            ui.label(&problem.message);
            ui.weak(format!("{} {}. Click to go there.", problem.severity, problem.code));
        });
        let show = response.clicked().then(|| Wish::Show(Destination::Item(problem.item.clone(), problem.element)));
        fix.cloned().map(Wish::Mend).or(show)
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), content)
        .inner
}
