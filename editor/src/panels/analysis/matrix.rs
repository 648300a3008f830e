//! The matrix of pairs, and the seam that was clicked in it.

use std::sync::Arc;

use chunkwright_core::analysis::{Judgement, PairVerdicts, Span, Verdict};
use chunkwright_core::project::{EntryId, Guarantee};
use chunkwright_core::registry::{EntryIndex, Registry};
use egui::epaint::TextShape;
use egui::{Align2, Color32, ComboBox, FontId, Panel, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::analysis::{Flaw, Matrix, Pairs, SEEDS_SEARCHED, Trail, find_pair, span_name};
use crate::tasks::{Job, Memo, Same};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::views::fairness::{self, Diagram, approach, flaw_card, verdict_fill};
use crate::widgets;
use crate::workbench::{Destination, Workbench};

/// The room for the entries' names, left of and above the cells.
const NAMES: Vec2 = vec2(116.0, 76.0);

#[derive(Default)]
pub struct MatrixView {
    /// At first, the last with the worst verdict. It stays when verdicts change.
    band: Option<usize>,
    chosen: Option<[EntryId; 2]>,
    seam: Memo<(Same<Registry>, Span, [EntryIndex; 2]), Option<Seam>>,
    search: Job<Option<Destination>>,
}

/// One filling of a pair, worked out for showing.
struct Seam {
    distance: f64,
    judgement: Arc<Judgement>,
    flaw: Option<Flaw>,
    trail: Trail,
}

impl Seam {
    fn new(registry: &Registry, span: Span, pair: [EntryIndex; 2], cell: &PairVerdicts) -> Option<Self> {
        let (distance, judgement) = span.sample(registry, pair, cell.example)?;
        let judgement = Arc::new(judgement);
        let flaw = Some(judgement.worst()).filter(|worst| worst.verdict != Verdict::Fair);
        let (flaw, trail) =
            (flaw.map(|stretch| Flaw::new(&judgement, stretch)), Trail::new(registry.motion(), &judgement));
        Some(Self { distance, judgement, flaw, trail })
    }
}

impl MatrixView {
    pub fn ui(&mut self, ui: &mut Ui, pairs: &Pairs, workbench: &mut Workbench) {
        let registry = &pairs.registry;
        let worst = (0..pairs.matrices.len()).max_by_key(|&band| pairs.matrices[band].worst).unwrap_or(0);
        let band = *self.band.insert(self.band.filter(|&band| band < pairs.matrices.len()).unwrap_or(worst));
        let Some(matrix) = pairs.matrices.get(band) else { return };
        if self.chosen.is_none() {
            let worst =
                matrix.pairs().filter(|(_, cell)| cell.worst() == matrix.worst && matrix.worst != Verdict::Fair);
            let worst = worst.max_by_key(|(_, cell)| cell.verdicts[matrix.worst as usize]);
            self.chosen = worst.map(|(pair, _)| pair.map(|entry| registry.entry_id(entry).clone()));
        }
        let panel = Panel::right("seam").resizable(true).default_size(360.0).size_range(280.0..=640.0);
        panel.frame(theme::panel_frame(ui)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.seam_ui(ui, registry, matrix, workbench));
        });
        ui.horizontal(|ui| self.band_choice(ui, pairs, band));
        let mut note =
            "A row comes first and a column after it. A cell gives the share of fillings that are not fair.".to_owned();
        if registry.project().run.guarantee != Guarantee::Off {
            note += " These are the fillings as drawn, before the guarantee mends them.";
        }
        if matrix.left_out > 0 {
            note += &format!(
                " Only the first {} entries are paired; {} more are not.",
                matrix.entries.len(),
                matrix.left_out
            );
        }
        widgets::hint(ui, note);
        let fitting =
            ((ui.available_size() - NAMES - Vec2::splat(GAP)) / matrix.entries.len().max(1) as f32).min_elem();
        ScrollArea::both()
            .auto_shrink(false)
            .show(ui, |ui| self.cells(ui, registry, matrix, fitting.clamp(22.0, 56.0).floor()));
    }

    fn band_choice(&mut self, ui: &mut Ui, pairs: &Pairs, band: usize) {
        let name = |matrix: &Matrix| {
            let [slow, fast] = [matrix.span.from, matrix.span.to].map(|it| pairs.registry.motion().speed_at(it));
            format!("{} ({slow:.0} to {fast:.0} m/s): {}", span_name(&pairs.registry, matrix.span), matrix.worst)
        };
        let list = ComboBox::from_id_salt("band").width((ui.available_width() - GAP).min(380.0)).truncate();
        let list = list.selected_text(name(&pairs.matrices[band])).show_ui(ui, |ui| {
            for (index, matrix) in pairs.matrices.iter().enumerate() {
                if ui.selectable_label(index == band, name(matrix)).clicked() {
                    self.band = Some(index);
                }
            }
        });
        widgets::named(list.response, "Band").on_hover_text("The band whose entries and speeds are tried");
    }

    fn cells(&mut self, ui: &mut Ui, registry: &Registry, matrix: &Matrix, side: f32) {
        let (palette, count) = (theme::palette(ui), matrix.entries.len());
        let (_, all) = ui.allocate_space(NAMES + Vec2::splat(side * count as f32) + vec2(40.0, 0.0));
        let (origin, painter, font) = (all.min + NAMES, ui.painter().clone(), FontId::proportional(12.0));
        let seen = |axis: usize| {
            let index = |at: f32| (((at - origin[axis]) / side).max(0.0) as usize).min(count);
            index(ui.clip_rect().min[axis])..index(ui.clip_rect().max[axis] + side)
        };
        let (columns, rows) = (seen(0), seen(1));
        let name = |entry: EntryIndex, width: f32| {
            let mut job = egui::text::LayoutJob::simple_singleline(
                registry.entry_id(entry).to_string(),
                font.clone(),
                palette.text,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(width);
            painter.layout_job(job)
        };
        for column in columns.clone() {
            let (entry, foot) = (matrix.entries[column], origin + vec2((column as f32 + 0.5) * side, -GAP_SMALL));
            painter.rect_filled(
                Rect::from_center_size(foot, vec2(side - 4.0, 4.0)),
                2,
                theme::entry_color(ui, registry.entry_id(entry)),
            );
            painter.add(TextShape::new(foot - vec2(8.0, 12.0), name(entry, NAMES.y), palette.text).with_angle(-0.9));
        }
        for row in rows {
            let (first, edge) = (matrix.entries[row], origin + vec2(-GAP_SMALL, (row as f32 + 0.5) * side));
            painter.rect_filled(
                Rect::from_center_size(edge, vec2(4.0, side - 4.0)),
                2,
                theme::entry_color(ui, registry.entry_id(first)),
            );
            let text = name(first, NAMES.x - 2.0 * GAP);
            painter.galley(edge - vec2(text.size().x + GAP, text.size().y / 2.0), text, palette.text);
            for column in columns.clone() {
                let rect = Rect::from_min_size(origin + side * vec2(column as f32, row as f32), Vec2::splat(side));
                let ids = [first, matrix.entries[column]].map(|entry| registry.entry_id(entry).clone());
                self.cell(ui, rect.shrink(1.0), ids, matrix.cells[row * count + column].as_ref());
            }
        }
    }

    fn cell(&mut self, ui: &Ui, rect: Rect, ids: [EntryId; 2], cell: Option<&PairVerdicts>) {
        let (palette, painter) = (theme::palette(ui), ui.painter());
        let (response, name) =
            (ui.interact(rect, ui.scope_id().with(&ids), Sense::click()), format!("{} then {}", ids[0], ids[1]));
        widgets::describe(&response, &name);
        let Some(cell) = cell else {
            painter.rect_stroke(rect, 3, (1.0, palette.line), StrokeKind::Inside);
            response.on_hover_text(format!("{name}: they do not meet in this band"));
            return;
        };
        let fill = verdict_fill(ui, cell.worst());
        painter.rect_filled(rect, 3, fill);
        if cell.worst() != Verdict::Fair {
            let ink = if fill.intensity() > 0.45 { theme::ON_SWATCH } else { Color32::WHITE };
            let percent = (100.0 * (1.0 - cell.share(Verdict::Fair))).round().max(1.0);
            let text = if rect.width() < 38.0 { format!("{percent}") } else { format!("{percent} %") };
            painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(11.0), ink);
        }
        if response.hovered() || self.chosen.as_ref() == Some(&ids) {
            painter.rect_stroke(rect, 3, (2.0, palette.text), StrokeKind::Inside);
        }
        if response.on_hover_text(format!("{name}: {}. Click to see one.", shares(cell))).clicked() {
            self.chosen = Some(ids);
            ui.ctx().request_repaint();
        }
    }

    fn seam_ui(&mut self, ui: &mut Ui, registry: &Arc<Registry>, matrix: &Matrix, workbench: &mut Workbench) {
        let is_chosen =
            |pair: &[EntryIndex; 2], ids: &[EntryId; 2]| pair.map(|entry| registry.entry_id(entry)) == ids.each_ref();
        let Some((pair, cell)) =
            self.chosen.as_ref().and_then(|ids| matrix.pairs().find(|(pair, _)| is_chosen(pair, ids)))
        else {
            return widgets::empty_state(
                ui,
                icons::ICON_GRID_ON,
                "No pair chosen",
                "Click a cell to see one of its seams.",
            );
        };
        let seam = self.seam.get((Same(registry.clone()), matrix.span, pair), || {
            self.search.cancel();
            Seam::new(registry, matrix.span, pair, cell)
        });
        let Some(seam) = seam else { return };
        let [first, second] = pair.map(|entry| registry.entry_id(entry));
        widgets::heading(ui, fairness::verdict_icon(cell.worst()), &format!("{first} then {second}"));
        ui.horizontal(|ui| {
            let tip = "Search the seeds for these two entries with this verdict, and open the run there";
            if widgets::primary_button(ui, icons::ICON_TRAVEL_EXPLORE, "Show it in a run", tip).clicked() {
                let (registry, span, verdict) = (registry.clone(), (matrix.span, seam.distance), cell.worst());
                self.search.start(&workbench.waker, move |progress| {
                    let (seed, distance) = find_pair(&registry, span, pair, verdict, &|| progress.is_cancelled())?;
                    Some(approach(&registry, seed, Vec::new(), distance))
                });
            }
            if self.search.is_running() {
                ui.spinner();
            }
        });
        widgets::hint(ui, format!("Of {} fillings: {}.", cell.verdicts.iter().sum::<u32>(), shares(cell)));
        let around = seam.flaw.as_ref().map_or(seam.distance..seam.distance, Flaw::extent);
        let room = registry.motion().speed_at(seam.distance) * if seam.flaw.is_some() { 0.6 } else { 1.2 };
        let (range, mark) = (around.start - room..around.end + room, Some((seam.distance, "seam")));
        Diagram { registry, judgement: &seam.judgement, range, flaw: seam.flaw.as_ref(), trail: &seam.trail, mark }
            .show(ui);
        if let Some(flaw) = &seam.flaw {
            flaw_card(ui, flaw, registry, workbench);
        }
        match self.search.poll() {
            Some(Some(destination)) => workbench.go_to(destination),
            Some(None) => workbench.notices.info(format!(
                "None of the first {SEEDS_SEARCHED} seeds has that seam with that verdict. It is rare, or the guarantee mends it."
            )),
            None => {}
        }
    }
}

fn shares(cell: &PairVerdicts) -> String {
    let present = Verdict::ALL.into_iter().filter(|&verdict| cell.share(verdict) > 0.0);
    present
        .map(|verdict| format!("{} {verdict}", widgets::percent_text(cell.share(verdict))))
        .collect::<Vec<_>>()
        .join(", ")
}
