//! What is known of each column: its verdict, and how it joins the one before.

use chunkwright_core::analysis::Verdict;
use chunkwright_core::check::{Element, Item};
use chunkwright_core::levels::Fault;
use egui::Ui;

use super::grid::Row;
use super::{Levels, Sheet, tile};
use crate::analysis::{Flaw, cause_name};
use crate::play::Proof;
use crate::theme::{self, icons};
use crate::views::fairness::{verdict_color, verdict_fill, verdict_icon, verdict_meaning, verdict_name};
use crate::widgets;
use crate::workbench::{Command, Workbench};

/// The room for the verdict on the whole level. It is fixed, so that no verdict changes the bar's height.
const SUMMARY_WIDTH: f32 = 310.0;

fn verdict_of(flaws: &[Flaw]) -> Verdict {
    flaws.iter().map(|flaw| flaw.stretch.verdict).max().unwrap_or_default()
}

impl Levels {
    pub(super) fn faults_at(&self, column: usize) -> &[Fault] {
        self.shown.faults_in(self.leg(), column..column + 1)
    }

    /// The verdict on a column once it has been judged, and the names of what closes it.
    pub(super) fn verdict_at(&self, column: usize) -> Option<(Verdict, Vec<String>)> {
        let (flaws, proof) =
            (self.shown.flaws_in(self.leg(), column..column + 1)?, self.shown.playback.latest_proof()?);
        let causes = Proof::worst(flaws).into_iter().flat_map(Flaw::causes).take(8);
        Some((verdict_of(flaws), causes.map(|cause| cause_name(&proof.spec.registry, cause)).collect()))
    }

    pub(super) fn strips(&self, ui: &Ui, workbench: &Workbench, sheet: &Sheet) {
        let (palette, item) = (theme::palette(ui), Item::Level(sheet.id.clone()));
        let errors = workbench.problems().filter(|problem| problem.is_error() && problem.item == item);
        for column in self.grid.visible().take_while(|&column| column < sheet.level.columns()) {
            let rect = self.grid.cell(Row::Verdict, column);
            let verdict =
                self.shown.flaws_in(self.leg(), column..column + 1).filter(|_| !workbench.is_stale()).map(verdict_of);
            let fill = verdict.map_or(palette.sunken, |verdict| verdict_fill(ui, verdict));
            ui.painter().rect_filled(rect.shrink2(egui::vec2(0.0, 1.0)), 3, fill);
            if let Some(verdict) = verdict.filter(|&verdict| verdict != Verdict::Fair) {
                let is_pale = verdict == Verdict::Tight || ui.visuals().dark_mode;
                let ink = if is_pale { theme::ON_SWATCH } else { egui::Color32::WHITE };
                tile::glyph(ui, rect.center(), verdict_icon(verdict), 13.0, ink);
            }

            let (rect, danger) =
                (self.grid.cell(Row::Deaths, column), self.shown.deaths_in(self.leg(), column).danger());
            if danger > 0.0 {
                let fill = palette.panel.lerp_to_gamma(palette.error, (0.15 + 2.0 * danger as f32).min(0.7));
                ui.painter().rect_filled(rect, 3, fill);
                let text = if danger < 0.0095 { "< 1 %".to_owned() } else { format!("{:.0} %", 100.0 * danger) };
                ui.painter().text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    text,
                    egui::FontId::proportional(11.0),
                    palette.text,
                );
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
            let lines = self.faults_at(column).iter().map(Fault::to_string);
            return lines.reduce(|first, next| format!("{first}\n{next}"));
        }
        if row == Row::Deaths {
            let count = self.shown.deaths_in(self.leg(), column);
            return Some(format!(
                "Of {} that get here, {} end here.",
                widgets::counted(count.meetings as usize, "simulated run"),
                count.deaths
            ));
        }
        let (verdict, causes) = self.verdict_at(column)?;
        let causes: String = causes.iter().map(|cause| format!("\n•  {cause}")).collect();
        Some(format!("{}. {}.{causes}", verdict_name(verdict), verdict_meaning(verdict)))
    }

    /// The verdict on the whole level, or on as much of it as has been judged. Controls go from right to left.
    pub(super) fn summary_ui(&self, ui: &mut Ui, workbench: &mut Workbench) {
        let (size, layout) = (egui::vec2(SUMMARY_WIDTH, theme::ROW_HEIGHT), *ui.layout());
        let rect = ui.allocate_space(size).1;
        let (ui, leg) = (&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout)), self.leg());
        workbench.commands.icon_button(ui, Command::NextLevelFault);
        if let misfits @ 1.. = self.shown.faults_in(leg, 0..usize::MAX).len() {
            ui.colored_label(theme::palette(ui).warning, widgets::counted(misfits, "bad join"));
        }
        let judged = self.shown.sequence().zip(self.shown.playback.latest_proof()).filter(|_| !workbench.is_stale());
        let Some(((sequence, proof), flaws)) = judged.zip(self.shown.flaws_in(leg, 0..usize::MAX)) else { return };
        let (whole, verdict) = (sequence.span(leg, 0..usize::MAX), verdict_of(flaws));
        let place = match Proof::worst(flaws).and_then(|flaw| sequence.column_at(leg, flaw.stretch.from)) {
            Some(column) => format!("at column {column}"),
            None if proof.range.start <= whole.start && whole.end <= proof.range.end => "from start to end".to_owned(),
            None => {
                let ends = [proof.range.start.max(whole.start), proof.range.end.min(whole.end) - 1e-3];
                let [from, to] = ends.map(|distance| sequence.column_at(leg, distance).unwrap_or_default());
                format!("in columns {from} to {to}")
            }
        };
        let tip = format!("{}. A very long level is judged around the columns in view.", verdict_meaning(verdict));
        let text = format!("{} {place}", verdict_name(verdict));
        ui.add(egui::Label::new(text).truncate()).on_hover_text(tip);
        ui.label(verdict_icon(verdict).rich_text().size(16.0).color(verdict_color(ui, verdict)));
    }
}
