//! The runner as it bears on the open chunk: its arcs, its settings, and where it finds no floor.

use chunkwright_core::project::ChunkId;
use egui::Ui;

use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::icons;
use crate::views::runner::runner_rows;
use crate::widgets;
use crate::workbench::{Command, Workbench};

pub const TRUSTED: &str = "It uses a mechanic that the proof lacks. The proof skips it, and starts again behind it.";

impl Chunks {
    pub(super) fn runner_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, id: &ChunkId) {
        widgets::section(ui, "Floor and moves", |ui| {
            widgets::row(ui, "Jump and slide", &Command::ShowMoves.tooltip(&workbench.ctx), |ui| {
                widgets::tick(ui, &mut self.view.settings.shows_moves)
            });
            let mut is_trusted = open.chunk.trusted;
            if widgets::row(ui, "Trusted", TRUSTED, |ui| widgets::tick(ui, &mut is_trusted)) {
                open.edit(workbench, "Edit trusted", |chunk| chunk.trusted = is_trusted);
            }
            let report = workbench.report().filter(|_| !workbench.is_checking());
            let gaps = report.map(|report| report.suggested_gaps(id).to_vec()).unwrap_or_default();
            let label = format!("Add {}", widgets::counted(gaps.len(), "suggested gap"));
            let tip = "Mark each stretch of a lane that has no floor";
            if gaps.is_empty() {
                widgets::hint(ui, "Where the parts leave a lane without floor, a gap is suggested here.");
            } else if widgets::button(ui, icons::ICON_AUTO_FIX_HIGH, &label, tip).clicked() {
                open.edit(workbench, "Add the suggested gaps", |chunk| chunk.gaps.extend(gaps));
            }
        });
        widgets::section_folded(ui, "Runner", |ui| {
            widgets::hint(ui, "One runner serves the whole project.");
            runner_rows(ui, workbench);
        });
    }
}
