//! How the map's heights are spread, with the thresholds between biomes to drag.

use egui::{Align2, CursorIcon, FontId, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::sample::{BINS, MapSample};
use crate::edit::terrain::{move_threshold, thresholds};
use crate::theme;
use crate::widgets;
use crate::workbench::Workbench;

const HEIGHT: f32 = 96.0;
/// The room for labels, above and below the bars.
const LABELS: f32 = 16.0;

#[derive(Default)]
pub struct Histogram {
    /// The threshold that is being dragged, as it was when the drag began.
    dragged: Option<f64>,
}

impl Histogram {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, sample: Option<&MapSample>) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let (palette, font) = (theme::palette(ui), FontId::proportional(11.0));
        let plot = response.rect.shrink2(vec2(0.0, LABELS));
        widgets::describe(&response, "Height histogram");
        response
            .on_hover_text("How much of the map lies at each height. Drag a line to move the edge between two biomes.");
        let x_of = |share: f64| egui::lerp(plot.x_range(), share as f32);
        painter.rect_filled(plot, theme::RADIUS, palette.sunken);
        if let Some(sample) = sample {
            bars(&painter, plot, sample, palette.line);
        }
        let project = workbench.project();
        let terrain = &project.terrain;
        let below = |share: f64, align, text: String| {
            painter.text(pos2(x_of(share), plot.bottom() + 3.0), align, text, font.clone(), palette.weak)
        };
        let metres = |share: f64| format!("{:.1} m", terrain.floor + share * terrain.amplitude);
        let ends = [below(0.0, Align2::LEFT_TOP, metres(0.0)), below(1.0, Align2::RIGHT_TOP, metres(1.0))];
        let level = terrain.water.level;
        if terrain.water.enabled && ends.iter().all(|end| (end.center().x - x_of(level)).abs() > 70.0) {
            below(level, Align2::CENTER_TOP, format!("water, {}", metres(level)));
        }

        let mut labelled_to = f32::MIN;
        for (index, share) in thresholds(terrain).into_iter().enumerate() {
            let grip = Rect::from_x_y_ranges(Rangef::point(x_of(share)).expand(6.0), plot.y_range());
            let handle = ui.interact(grip, ui.scope_id().with(("threshold", index)), Sense::drag());
            widgets::describe(&handle, &format!("Threshold {index}"));
            let is_active = handle.hovered() || handle.dragged();
            let ink = if is_active { palette.accent } else { palette.text };
            painter.vline(x_of(share), plot.y_range(), Stroke::new(if is_active { 2.0 } else { 1.0 }, ink));
            painter.rect_filled(Rect::from_center_size(grip.center_top() + vec2(0.0, 7.0), vec2(7.0, 14.0)), 3, ink);
            if is_active || x_of(share) > labelled_to + 18.0 {
                let (at, text) = (grip.center_top() - vec2(0.0, 2.0), widgets::percent_text(share));
                labelled_to = painter.text(at, Align2::CENTER_BOTTOM, text, font.clone(), ink).right();
            }
            if handle.drag_started() {
                workbench.document.begin_gesture("Move a biome threshold");
                self.dragged = Some(share);
            }
            if let (Some(from), Some(pointer)) = (self.dragged, handle.interact_pointer_pos()) {
                let to = f64::from((pointer.x - plot.left()) / plot.width());
                workbench.document.update_gesture(|project| move_threshold(&mut project.terrain, from, to));
            }
            let tip = format!("The edge between biomes at {}. Drag it.", metres(share));
            handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).on_hover_text(tip);
        }
        if !ui.input(|input| input.pointer.primary_down()) && self.dragged.take().is_some() {
            workbench.document.end_gesture();
        }
    }
}

/// A bar for each bin, stacked from its biomes.
fn bars(painter: &egui::Painter, plot: Rect, sample: &MapSample, outline: egui::Color32) {
    let total = |bin: usize| sample.counts.iter().map(|bins| bins[bin]).sum::<u32>();
    let most = (0..BINS).map(total).max().unwrap_or(0).max(1) as f32;
    let mut mesh = egui::Mesh::default();
    for bin in (0..BINS).filter(|&bin| total(bin) > 0) {
        let x = Rangef::from(
            egui::lerp(plot.x_range(), bin as f32 / BINS as f32)
                ..=egui::lerp(plot.x_range(), (bin + 1) as f32 / BINS as f32),
        );
        // By its root, so that rare peaks still show beside a wide sea.
        let height = (total(bin) as f32 / most).sqrt() * (plot.height() - 4.0);
        let mut bottom = plot.bottom();
        for (bins, biome) in sample.counts.iter().zip(&sample.ground.terrain().biomes) {
            let top = bottom - height * bins[bin] as f32 / total(bin) as f32;
            if top < bottom {
                mesh.add_colored_rect(Rect::from_x_y_ranges(x, top..=bottom), theme::opaque(biome.color));
            }
            bottom = top;
        }
        mesh.add_colored_rect(Rect::from_x_y_ranges(x, bottom - 1.0..=bottom), outline);
    }
    painter.add(mesh);
}
