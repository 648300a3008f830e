//! The numbers of what is selected or, with nothing selected, of the chunk or prop itself.

mod arrange;
mod part;
mod picks;
mod places;
mod prefab;
mod profile;
mod properties;
mod runner;
mod spawn;

use chunkwright_core::check::{Element, Problem};
use egui::{Color32, Response, ScrollArea, Ui};
use glam::DVec3;

use super::{Chunks, Stage, outliner};
use crate::edit::chunks::create::Stamp;
use crate::edit::chunks::elements;
use crate::theme::{self, Icon, icons};
use crate::widgets::{self, Number, Unit, changed_if};
use crate::workbench::{FileAnswer, Workbench};

/// The most problems that are listed above the fields.
const MOST_PROBLEMS: usize = 3;

#[derive(Default)]
pub struct Inspector {
    /// A file that is being chosen for the selected parts.
    file: Option<(FileAnswer, part::FileUse)>,
}

/// Rows that edit a copy of something, and remember which of them did.
#[derive(Default)]
struct Form {
    edited: Option<&'static str>,
}

impl Form {
    fn row(&mut self, ui: &mut Ui, label: &'static str, tip: &str, control: impl FnOnce(&mut Ui) -> Response) {
        if widgets::row(ui, label, tip, control) {
            self.edited = Some(label);
        }
    }

    fn metres(&mut self, ui: &mut Ui, label: &'static str, tip: &str, value: &mut f64, least: f64) {
        self.row(ui, label, tip, |ui| ui.add(Number::new(value).unit(Unit::Metres).at_least(least)));
    }

    fn vector(&mut self, ui: &mut Ui, label: &'static str, tip: &str, value: &mut DVec3) {
        self.row(ui, label, tip, |ui| widgets::vector(ui, value, Unit::Metres));
    }

    fn tick(&mut self, ui: &mut Ui, label: &'static str, tip: &str, value: &mut bool) {
        self.row(ui, label, tip, |ui| widgets::tick(ui, value));
    }

    fn angles(&mut self, ui: &mut Ui, angles: [&mut f64; 3]) {
        self.row(ui, "Yaw, pitch, roll", "Positive turns left, climbs, and lifts the left side", |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
            let width = widgets::shared_width(ui, 3);
            let [yaw, pitch, roll] = angles.map(|angle| ui.add(Number::new(angle).unit(Unit::Degrees).width(width)));
            yaw | pitch | roll
        });
    }

    fn notes(&mut self, ui: &mut Ui, notes: &mut String) {
        if widgets::notes(ui, notes).changed() {
            self.edited = Some("Notes");
        }
    }

    /// The name of the undo step, if anything was edited.
    fn step(&self) -> Option<String> {
        self.edited.map(|label| format!("Edit {}", label.to_lowercase()))
    }
}

/// Copies to `$target` the fields in which `$after` differs from `$before`, so that editing several
/// things at once leaves their other differences alone.
macro_rules! spread {
    ($before:ident => $after:ident, $target:expr; $($($field:ident).+),+) => {$(
        if $before.$($field).+ != $after.$($field).+ {
            $target.$($field).+.clone_from(&$after.$($field).+);
        }
    )+};
}
use spread;

pub fn severity_look(ui: &Ui, problem: &Problem) -> (Icon, Color32) {
    let palette = theme::palette(ui);
    if problem.is_error() { (icons::ICON_ERROR, palette.error) } else { (icons::ICON_WARNING, palette.warning) }
}

impl Chunks {
    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, stage: &Stage) {
        self.take_chosen_file(workbench, stage);
        let active = self.selection.active();
        // Another chunk, or another sort of thing, starts at the top, where its name and its problems are.
        let page = (&stage.prefab, active.as_ref().map(std::mem::discriminant));
        ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
            match (&mut self.view.stamp, active) {
                (Some(Stamp::Coins(row)), _) => spawn::coin_row(ui, row, stage),
                (Some(Stamp::Point(kind, prop)), _) => spawn::next_point(ui, *kind, prop, stage),
                (_, Some(element)) => drop(ui.push_id(element, |ui| self.selected_ui(ui, workbench, stage, element))),
                (_, None) => drop(ui.push_id(&stage.prefab, |ui| self.prefab_ui(ui, workbench, stage))),
            };
        });
    }

    fn selected_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, stage: &Stage, active: Element) {
        let is_alike = |other: &Element| {
            std::mem::discriminant(other) == std::mem::discriminant(&active)
                || elements::is_anchor(*other) && elements::is_anchor(active)
        };
        let alike: Vec<Element> = self.selection.iter().filter(is_alike).collect();
        let label = elements::label(&stage.chunk, active);
        let others = self.selection.len() - 1;
        let title = if others > 0 { format!("{label} and {others} more") } else { label };
        widgets::heading(ui, outliner::look(&stage.chunk, active).0, &title);
        if alike.len() > 1 {
            widgets::hint(ui, format!("A change here goes to all {} of this sort.", alike.len()));
        }
        problems(ui, workbench, stage, Some(active));
        match active {
            Element::Part(index) => self.part_ui(ui, workbench, stage, &stage.chunk.parts[index], &alike),
            Element::SpawnPoint(index) => {
                spawn::point(ui, workbench, stage, &stage.chunk.spawn_points[index], &alike);
                self.picks_ui(ui, workbench, stage);
            }
            Element::Gap(index) => places::gap(ui, workbench, stage, &stage.chunk.gaps[index], &alike),
            Element::Volume(index) => places::volume(ui, workbench, stage, &stage.chunk.footprint[index], &alike),
            _ => {
                places::anchor(ui, workbench, stage, active, &alike);
                self.seams_ui(ui, workbench, stage);
            }
        }
        if let Some(id) =
            stage.prefab.chunk_id().filter(|_| elements::is_anchor(active) || matches!(active, Element::Part(_)))
        {
            self.view.suggestions.ui(ui, id, workbench);
        }
        self.arrange_ui(ui, workbench, stage);
    }
}

/// What `check` found in the prefab, or in one element of it, with the cures.
fn problems(ui: &mut Ui, workbench: &mut Workbench, stage: &Stage, element: Option<Element>) {
    // They come and go as things move, which would take the fields from under the pointer.
    let id = ui.scope_id().with("problems");
    let item = stage.prefab.item();
    let found = workbench
        .problems()
        .filter(|problem| problem.item == item && (element.is_none() || problem.element == element));
    let is_busy = ui.ctx().dragged_id().is_some() || ui.ctx().text_edit_focused();
    let shown = ui.data(|data| data.get_temp::<Vec<Problem>>(id)).filter(|_| is_busy);
    let shown = shown.unwrap_or_else(|| found.take(MOST_PROBLEMS).cloned().collect());
    ui.push_id(id, |ui| {
        for problem in &shown {
            let (icon, color) = severity_look(ui, problem);
            widgets::banner(ui, icon, color, &super::menus::capitalised(&problem.message));
            if let Some(fix) = &problem.fix
                && widgets::button(ui, icons::ICON_BUILD, fix.label(), "Mend it. This can be undone.").clicked()
            {
                workbench.document.edit(fix.label(), |project| fix.apply(project));
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shown));
}
