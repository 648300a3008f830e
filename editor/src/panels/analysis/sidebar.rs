//! What is judged, how far that has got, and the worst seeds.

use chunkwright_core::project::Project;
use egui::{ProgressBar, Ui};

use super::Analysis;
use crate::analysis::SeedMap;
use crate::theme::{self, icons};
use crate::views::fairness::{self, approach, guarantee_rows, verdict_fill, verdict_line};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Workbench, WorkspaceId};

/// Beyond these, the command line's `sweep` is the tool: it keeps nothing for each seed.
const MOST_SEEDS: usize = 20_000;
const FARTHEST: f64 = 100_000.0;
/// The room beside the progress bar.
const BUTTON_ROOM: f32 = 100.0;

impl Analysis {
    pub(super) fn sidebar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::heading(ui, WorkspaceId::Analysis.icon(), "Analysis");
        let scope = &mut self.scope;
        widgets::row(ui, "First seed", "The seeds are counted up from this one", |ui| {
            ui.add(Number::new(&mut scope.first_seed).range(0..=u64::from(u32::MAX)).on_enter())
        });
        widgets::row(ui, "Seed count", "How many seeds to judge", |ui| {
            ui.add(Number::new(&mut scope.seeds).range(1..=MOST_SEEDS).speed(5.0).on_enter())
        });
        widgets::row(ui, "Distance", "Each chunk that starts before this is judged", |ui| {
            ui.add(Number::new(&mut scope.distance).unit(Unit::Metres).range(50.0..=FARTHEST).speed(10.0).on_enter())
        });
        if self.page == super::Page::Difficulty {
            return self.difficulty.sidebar(ui, workbench);
        }
        ui.horizontal(|ui| self.progress(ui));
        let map = self.sweeper.latest().cloned();
        widgets::section(ui, "Verdicts", |ui| verdicts(ui, workbench.document.project(), map.as_deref()));
        let mends = self.sweeper.current().map(|map| map.sweep.mends);
        widgets::section(ui, "Guarantee", |ui| guarantee_rows(ui, workbench, mends));
        widgets::section(ui, "Repro code", |ui| self.repro.ui(ui, workbench));
        if let Some(map) = &map {
            widgets::section(ui, "Worst seeds", |ui| worst(ui, map, workbench));
        }
    }

    fn progress(&mut self, ui: &mut Ui) {
        ui.set_height(theme::ROW_HEIGHT);
        let (done, all) = (self.sweeper.current().map_or(0, |map| map.rows.len()), self.scope.seeds);
        if done >= all {
            ui.weak(format!("{} judged", widgets::counted(all, "seed"))).on_hover_text("It reruns on every edit");
            return;
        }
        let width = ui.available_width() - BUTTON_ROOM;
        let bar = ProgressBar::new(done as f32 / all as f32).desired_width(width).corner_radius(theme::RADIUS);
        ui.add(bar.text(format!("{done} of {all}")));
        self.sweeper.is_paused ^= match self.sweeper.is_paused {
            true => widgets::button(ui, icons::ICON_PLAY_ARROW, "Resume", "Judge the remaining seeds").clicked(),
            false => widgets::cancel_button(ui).clicked(),
        };
    }
}

/// The counts, which are also the legend of the heat map.
fn verdicts(ui: &mut Ui, project: &Project, map: Option<&SeedMap>) {
    for verdict in fairness::verdicts_of(project) {
        let (count, all) = map.map_or((0, 0), |map| (map.sweep.count(verdict) as usize, map.rows.len()));
        let line = |ui: &mut Ui| {
            widgets::swatch(ui, verdict_fill(ui, verdict));
            ui.label(format!("{}: {}", fairness::verdict_name(verdict), widgets::counted(count, "seed")))
                .on_hover_text(fairness::verdict_meaning(verdict));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.weak(widgets::percent_text(count as f64 / all.max(1) as f64));
            });
        };
        ui.horizontal(line);
    }
    if project.chunks.values().any(|chunk| chunk.trusted) {
        let count = widgets::counted(map.map_or(0, |map| map.sweep.trusted as usize), "trusted chunk");
        widgets::hint(ui, format!("The proof skipped {count}."));
    }
}

fn worst(ui: &mut Ui, map: &SeedMap, workbench: &mut Workbench) {
    if map.worst.is_empty() {
        widgets::hint(ui, "Every seed so far is fair.");
    }
    widgets::visible_rows(ui, map.worst.len(), |ui, index| {
        let row = &map.worst[index].judged;
        let place = format!("{} at {}", row.verdict, widgets::distance_text(row.distance));
        let tip = row.error.as_ref().map_or("Open the run there".to_owned(), ToString::to_string);
        if verdict_line(ui, row.verdict, &format!("Seed {}", row.seed), &place).on_hover_text(tip).clicked() {
            workbench.go_to(approach(&map.registry, row.seed, Vec::new(), row.distance));
        }
    });
}
