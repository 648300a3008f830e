//! The list of what is wrong with the project.

use chunkwright_core::analysis::Verdict;
use chunkwright_core::check::{Fix, Problem};
use egui::{Align, Atom, Button, Layout, Panel, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::fairness::{approach, verdict_line};
use crate::widgets;
use crate::workbench::{Command, Destination, ImpossibleSeed, Workbench};

/// A longer list has a line for each problem, so that only those in view cost time.
const MOST_WRAPPED: usize = 100;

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
    let (area, is_wrapped) = (ScrollArea::vertical().auto_shrink(false), problems.len() <= MOST_WRAPPED);
    let rows = |ui: &mut Ui, rows: std::ops::Range<usize>| {
        let is_last = rows.end >= problems.len();
        let rows = rows.take_while(|&row| row < problems.len());
        let wish =
            rows.fold(None, |wish, row| ui.push_id(row, |ui| line(ui, problems[row], is_wrapped)).inner.or(wish));
        match workbench.verdicts.impossible_seed().zip(workbench.registry()).filter(|_| is_last) {
            Some((ImpossibleSeed { place, words }, registry)) => {
                let is_clicked = verdict_line(ui, Verdict::Impossible, words, "Open the run there").clicked();
                let show = || Wish::Show(approach(registry, place.seed, place.choices.clone(), place.distance));
                return is_clicked.then(show).or(wish);
            }
            None if !problems.is_empty() => {}
            None if workbench.is_judging() => _ = ui.weak("Runs, levels and tile grids are being judged."),
            None => _ = ui.weak("Nothing is wrong. The project is checked again after every edit."),
        }
        wish
    };
    match is_wrapped {
        true => area.show(ui, |ui| rows(ui, 0..problems.len())).inner,
        false => area.show_rows(ui, ROW_HEIGHT, problems.len() + 1, rows).inner,
    }
}

fn line(ui: &mut Ui, problem: &Problem, is_wrapped: bool) -> Option<Wish> {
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
        let button = Button::selectable(false, text)
            .wrap_mode(if is_wrapped { TextWrapMode::Wrap } else { TextWrapMode::Truncate })
            .min_size(vec2(ui.available_width(), ROW_HEIGHT));
        let response = widgets::named(ui.add(button), &problem.to_string()).on_hover_ui(|ui| {
            ui.label(&problem.message);
            ui.weak(format!("{} {}. Click to go there.", problem.severity, problem.code));
        });
        let show = response.clicked().then(|| Wish::Show(Destination::Item(problem.item.clone(), problem.element)));
        fix.cloned().map(Wish::Mend).or(show)
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Min), content).inner
}
