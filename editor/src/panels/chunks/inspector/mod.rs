//! The numbers of what is selected or, with nothing selected, of the chunk or prop itself.

mod arrange;
mod motion;
mod part;
mod pattern;
mod picks;
mod places;
mod prefab;
mod profile;
mod prop;

mod runner;
mod spawn;
mod used_by;

use chunkwright_core::check::{Element, Problem};
use chunkwright_core::project::Chunk;
use chunkwright_core::registry::Registry;
use egui::{Color32, ScrollArea, Ui};

use super::{Chunks, OpenPrefab, outliner};
use crate::analysis::{Laying, PatternVerdict};
use crate::edit::chunks::create::Stamp;
use crate::edit::chunks::elements;
use crate::tasks::{Derived, Same};
use crate::theme::{self, Icon, icons};
use crate::views::batch::Batch;
use crate::widgets;
use crate::workbench::{FileAnswer, Workbench};

/// The most problems that are listed below the fields.
const MOST_PROBLEMS: usize = 3;

#[derive(Default)]
pub struct Inspector {
    /// A file that is being chosen for the selected parts.
    file: Option<(FileAnswer, part::FileUse)>,
    material: crate::views::material::MaterialRows,
    used_by: used_by::UsedBy,
    pattern_verdict: Derived<(Same<Registry>, Laying), Option<PatternVerdict>>,
}

/// Copies of the items of a list that are among those elements, in the order of the elements.
fn copies<T: Clone>(list: &[T], chosen: &[Element]) -> Batch<T> {
    Batch::new(chosen.iter().filter_map(|&element| list.get(elements::position(element)?)).cloned())
}

/// Stores what the rows have changed of such [`copies`].
fn store<T>(
    workbench: &mut Workbench,
    open: &OpenPrefab,
    batch: Batch<T>,
    chosen: &[Element],
    list: impl Fn(&mut Chunk) -> &mut Vec<T>,
) {
    open.commit(workbench, batch.form, |chunk| {
        for (position, item) in chosen.iter().filter_map(|&element| elements::position(element)).zip(batch.items) {
            if let Some(own) = list(chunk).get_mut(position) {
                *own = item;
            }
        }
    });
}

pub fn severity_look(ui: &Ui, problem: &Problem) -> (Icon, Color32) {
    let palette = theme::palette(ui);
    if problem.is_error() { (icons::ICON_ERROR, palette.error) } else { (icons::ICON_WARNING, palette.warning) }
}

impl Chunks {
    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        self.take_chosen_file(workbench, open);
        let active = self.selection.active();
        problems(ui, workbench, open, active);
        // Another chunk, or another sort of thing, starts at the top, where its name is.
        let page = (self.open_position, active.as_ref().map(std::mem::discriminant));
        ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
            match (&mut self.view.stamp, active) {
                (Some(Stamp::Coins(row)), _) => spawn::coin_row(ui, row, open),
                (Some(Stamp::Point(kind, prop)), _) => spawn::next_point(ui, workbench, *kind, prop),
                (_, Some(element)) => drop(ui.push_id(element, |ui| self.selected_ui(ui, workbench, open, element))),
                (_, None) => self.prefab_ui(ui, workbench, open),
            };
        });
    }

    fn selected_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, active: Element) {
        let is_alike = |other: &Element| {
            std::mem::discriminant(other) == std::mem::discriminant(&active)
                || elements::is_anchor(*other) && elements::is_anchor(active)
        };
        let mut alike: Vec<Element> = self.selection.iter().filter(is_alike).collect();
        alike.reverse();
        let label = elements::label(&open.chunk, active);
        let others = self.selection.len() - 1;
        let title = if others > 0 { format!("{label} and {others} more") } else { label };
        widgets::heading(ui, outliner::look(&open.chunk, active).0, &title);
        if alike.len() > 1 {
            widgets::hint(ui, format!("A change goes to those of these {} that it fits.", alike.len()));
        }
        match active {
            Element::Part(_) => self.part_ui(ui, workbench, open, &alike),
            Element::SpawnPoint(_) => {
                spawn::point(ui, workbench, open, &alike);
                self.picks_ui(ui, workbench, open);
            }
            Element::Gap(_) => places::gap(ui, workbench, open, &alike),
            Element::Volume(_) => places::volume(ui, workbench, open, &alike),
            _ => {
                places::anchor(ui, workbench, open, &alike);
                self.seams_ui(ui, workbench, open);
            }
        }
        if let Some(id) =
            open.prefab.chunk_id().filter(|_| elements::is_anchor(active) || matches!(active, Element::Part(_)))
        {
            self.view.suggestions.ui(ui, id, workbench);
        }
        self.arrange_ui(ui, workbench, open);
        motion::passage(ui, &open.project.runner, self.view.passage());
    }
}

/// What `check` found in the prefab, or in one element of it, with the cures. They stand below the fields,
/// which so stay where they are when a problem comes or goes.
fn problems(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, element: Option<Element>) {
    let item = open.prefab.item();
    let is_own = |problem: &&Problem| problem.item == item && (element.is_none() || problem.element == element);
    let found: Vec<Problem> = workbench.problems().filter(is_own).take(MOST_PROBLEMS).cloned().collect();
    let tallest = ui.available_height() * 0.4;
    widgets::foot(ui, "own problems", |ui| {
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            for problem in &found {
                let (icon, color) = severity_look(ui, problem);
                widgets::banner(ui, icon, color, &super::menus::capitalised(&problem.message));
                if let Some(fix) = &problem.fix
                    && widgets::button(ui, icons::ICON_BUILD, fix.label(), "Mend it. This can be undone.").clicked()
                {
                    workbench.document.edit(fix.label(), |project| fix.apply(project));
                }
            }
        });
    });
}
