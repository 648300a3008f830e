//! What is known of each column: its verdict, and how it joins the one before.

use std::ops::Range;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::check::{Element, Item};
use chunkwright_core::levels::Fault;
use egui::Ui;

use super::grid::Row;
use super::{Levels, Sheet, tile};
use crate::theme::{self, icons};
use crate::views::fairness::{
    Flaw, cause_name, verdict_color, verdict_fill, verdict_icon, verdict_meaning, verdict_name,
};
use crate::widgets;
use crate::workbench::{Command, Workbench};

/// Flaws are blamed on the column in which the last better route died.
fn worst(flaws: &[Flaw]) -> Option<&Flaw> {
    flaws.iter().min_by_key(|flaw| std::cmp::Reverse(flaw.stretch.verdict))
}

impl Levels {
    /// The flaws that begin in some columns of the open level. `None` if none of them has been judged.
    fn flaws_in(&self, columns: Range<usize>) -> Option<&[Flaw]> {
        let (span, proof) = (self.playback.reel.as_ref()?.span(self.leg(), columns), self.playback.proof()?);
        let [from, to] = [span.start, span.end].map(|end| proof.flaws.partition_point(|flaw| flaw.stretch.from < end));
        let is_judged = span.start.max(proof.range.start) < span.end.min(proof.range.end);
        is_judged.then(|| &proof.flaws[from..to])
    }

    /// The worst flaw of a column.
    pub(super) fn flaw_at(&self, column: usize) -> Option<&Flaw> {
        worst(self.flaws_in(column..column + 1)?)
    }

    pub(super) fn faults_at(&self, column: usize) -> &[Fault] {
        let faults = self.playback.faults(self.leg());
        let [from, to] = [column, column + 1].map(|end| faults.partition_point(|fault| fault.column() < end));
        &faults[from..to]
    }

    /// The next column after the cursor that is not fair or does not join, or else the first.
    pub(super) fn next_fault(&self) -> Option<usize> {
        let (reel, faults) = (self.playback.reel.as_ref()?, self.playback.faults(self.leg()));
        let first_from = |column: usize| {
            let flaw = self.flaws_in(column..usize::MAX).and_then(<[Flaw]>::first);
            let unfair = flaw.and_then(|flaw| reel.column_at(self.leg(), flaw.stretch.from));
            let misfit = faults.get(faults.partition_point(|fault| fault.column() < column)).map(Fault::column);
            unfair.into_iter().chain(misfit).min()
        };
        first_from(self.selection.cursor.column + 1).or_else(|| first_from(0))
    }

    pub(super) fn strips(&self, ui: &Ui, workbench: &Workbench, sheet: &Sheet) {
        let (palette, item) = (theme::palette(ui), Item::Level(sheet.id.clone()));
        let errors = workbench.problems().filter(|problem| problem.is_error() && problem.item == item);
        for column in self.grid.visible().take_while(|&column| column < sheet.level.columns()) {
            let rect = self.grid.cell(Row::Verdict, column);
            let flaws = self.flaws_in(column..column + 1).filter(|_| !workbench.is_stale());
            let verdict = flaws.map(|flaws| worst(flaws).map_or(Verdict::Fair, |flaw| flaw.stretch.verdict));
            let fill = verdict.map_or(palette.sunken, |verdict| verdict_fill(ui, verdict));
            ui.painter().rect_filled(rect.shrink2(egui::vec2(0.0, 1.0)), 3, fill);
            if let Some(verdict) = verdict.filter(|&verdict| verdict != Verdict::Fair) {
                let is_pale = verdict == Verdict::Tight || ui.visuals().dark_mode;
                let ink = if is_pale { theme::ON_SWATCH } else { egui::Color32::WHITE };
                tile::glyph(ui, rect.center(), verdict_icon(verdict), 13.0, ink);
            }

            let rect = self.grid.cell(Row::Joins, column);
            ui.painter().hline(rect.x_range().expand(1.0), rect.center().y, (1.0, palette.line));
            let icon = |fault: &Fault| match fault {
                Fault::Sockets { .. } => (icons::ICON_LINK_OFF, palette.warning, rect.left() + 8.0),
                _ => (icons::ICON_LAYERS, palette.warning, rect.right() - 14.0),
            };
            let is_broken = errors.clone().any(|problem| problem.element == Some(Element::Column(column)));
            let error = is_broken.then_some((icons::ICON_ERROR, palette.error, rect.center().x));
            for (icon, color, x) in self.faults_at(column).iter().map(icon).chain(error) {
                let centre = egui::pos2(x, rect.center().y);
                ui.painter().circle_filled(centre, 9.0, palette.panel);
                tile::glyph(ui, centre, icon, 16.0, color);
            }
        }
    }

    pub(super) fn strip_tip(&self, row: Row, column: usize) -> Option<String> {
        if row == Row::Joins {
            return self
                .faults_at(column)
                .iter()
                .map(Fault::to_string)
                .reduce(|first, next| format!("{first}\n{next}"));
        }
        let (flaw, proof) = (worst(self.flaws_in(column..column + 1)?), self.playback.proof()?);
        let verdict = flaw.map_or(Verdict::Fair, |flaw| flaw.stretch.verdict);
        let causes = flaw.into_iter().flat_map(Flaw::causes).take(8);
        let causes: String = causes.map(|cause| format!("\n•  {}", cause_name(&proof.spec.registry, cause))).collect();
        Some(format!("{}. {}.{causes}", verdict_name(verdict), verdict_meaning(verdict)))
    }

    /// The verdict on the whole level, or on as much of it as has been judged. Controls go from right to left.
    pub(super) fn summary_ui(&self, ui: &mut Ui, workbench: &mut Workbench) {
        workbench.commands.icon_button(ui, Command::NextLevelFault);
        if let misfits @ 1.. = self.playback.faults(self.leg()).len() {
            ui.colored_label(theme::palette(ui).warning, widgets::counted(misfits, "bad join"));
        }
        let judged = self.playback.reel.as_ref().zip(self.playback.proof()).zip(self.flaws_in(0..usize::MAX));
        let Some(((reel, proof), flaws)) = judged.filter(|_| !workbench.is_stale()) else { return };
        let (whole, leg) = (reel.span(self.leg(), 0..usize::MAX), self.leg());
        let verdict = worst(flaws).map_or(Verdict::Fair, |flaw| flaw.stretch.verdict);
        let place = match worst(flaws).and_then(|flaw| reel.column_at(leg, flaw.stretch.from)) {
            Some(column) => format!("at column {column}"),
            None if proof.range.start <= whole.start && whole.end <= proof.range.end => "from start to end".to_owned(),
            None => {
                let ends = [proof.range.start.max(whole.start), proof.range.end.min(whole.end) - 1e-3];
                let [from, to] = ends.map(|distance| reel.column_at(leg, distance).unwrap_or_default());
                format!("in columns {from} to {to}")
            }
        };
        let tip = format!("{}. A very long level is judged around the columns in view.", verdict_meaning(verdict));
        ui.label(format!("{} {place}", verdict_name(verdict))).on_hover_text(tip);
        ui.label(verdict_icon(verdict).rich_text().size(16.0).color(verdict_color(ui, verdict)));
    }
}
