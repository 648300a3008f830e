//! Play, pause and speed, and the timeline that scrubs to any distance.

use chunkwright_core::limits;
use egui::{Align, Align2, FontId, Layout, PointerButton, Rect, Sense, Ui, vec2};

use super::fairness;
use crate::play::Playback;
use crate::theme::{self, GAP, icons};
use crate::views::tracer::Tracer;
use crate::widgets::{self, Axis, Number, Stretch, Unit};
use crate::workbench::{Command, Workbench};

const BAND_HEIGHT: f32 = 15.0;
const STRIP_HEIGHT: f32 = 12.0;
const RULER_HEIGHT: f32 = 15.0;
const HURRY: f64 = 4.0;

pub struct Timeline {
    /// In metres a second.
    speed: f64,
    stretch: Stretch,
    tracer: Tracer,
    pub is_scrubbing: bool,
    /// Where the playhead was in the last frame.
    last_distance: f64,
}

impl Default for Timeline {
    fn default() -> Self {
        let (stretch, tracer) = (Stretch::up_to(2000.0), Tracer::default());
        Self { speed: 20.0, stretch, tracer, is_scrubbing: false, last_distance: 0.0 }
    }
}

impl Timeline {
    /// The metres a second at which the run plays now.
    pub fn pace(&self, ui: &Ui) -> f64 {
        let hurries = ui.input(|input| input.modifiers.shift) && !ui.ctx().text_edit_focused();
        self.speed * if hurries { HURRY } else { 1.0 }
    }

    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, playback: &Playback) {
        ui.horizontal(|ui| self.transport(ui, workbench, playback.is_playing()));
        let themes_height = Tracer::themes_height(workbench);
        let size = vec2(ui.available_width(), themes_height + BAND_HEIGHT + STRIP_HEIGHT + RULER_HEIGHT + 1.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        widgets::describe(&response, "Timeline");
        self.is_scrubbing = response.dragged_by(PointerButton::Primary);
        let distance = workbench.preview.distance;
        if std::mem::replace(&mut self.last_distance, distance) != distance && !response.dragged() {
            self.stretch.reveal(distance);
        }
        let axis = self.stretch.navigate(ui, &response);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| self.is_scrubbing || response.clicked()) {
            workbench.preview.distance = axis.distance(pointer.x).round();
            // Dragging past an end pulls the timeline along.
            let beyond = pointer.x - rect.x_range().clamp(pointer.x);
            self.stretch.from = (self.stretch.from + f64::from(beyond) * 0.1 * axis.metres_per_point()).max(0.0);
            ui.ctx().request_repaint();
        }
        let (themes, rest) = rect.split_top_bottom_at_y(rect.top() + themes_height);
        let (bands, rest) = rest.split_top_bottom_at_y(rest.top() + BAND_HEIGHT);
        let (strip, ruler) = rest.with_min_y(rest.top() + 1.0).split_top_bottom_at_y(rest.bottom() - RULER_HEIGHT);
        self.tracer.themes(ui, workbench, axis, themes);
        paint_bands(ui, workbench, axis, bands);
        self.tracer.strip(ui, workbench, axis, strip);
        axis.ruler(ui, ruler);
        if let Some(proof) = playback.proof(&workbench.preview) {
            fairness::timeline_marks(ui, proof, axis, rect);
        }
        axis.playhead(ui, rect, workbench.preview.distance);
        if let Some(pointer) = response.hover_pos() {
            let at = widgets::distance_text(axis.distance(pointer.x));
            response.on_hover_text_at_pointer(format!("{at}\nClick or drag to go there. The wheel zooms."));
        }
    }

    fn transport(&mut self, ui: &mut Ui, workbench: &mut Workbench, is_playing: bool) {
        let Workbench { commands, preview, .. } = workbench;
        commands.icon_button(ui, Command::Restart);
        commands.icon_button(ui, Command::StepBack);
        let (icon, label) = if is_playing { (icons::ICON_PAUSE, "Pause") } else { (icons::ICON_PLAY_ARROW, "Play") };
        let tip = Command::PlayPause.tooltip(ui.ctx());
        let play = |ui: &mut Ui| widgets::primary_button(ui, icon, label, &tip);
        commands.control(ui, Command::PlayPause, |ui| ui.add_sized([74.0, theme::ROW_HEIGHT], play));
        commands.icon_button(ui, Command::StepForward);
        ui.add_space(GAP);
        let distance = Number::new(&mut preview.distance).unit(Unit::Metres).range(0.0..=limits::DISTANCE);
        let distance = widgets::named(ui.add(distance.whole().on_enter().speed(1.0).width(96.0)), "Distance");
        distance.on_hover_text("Where the player is. Type any distance, such as 300 or 25 km.");
        let speed = Number::new(&mut self.speed).unit(Unit::MetresPerSecond).range(0.1..=1000.0).speed(0.2).width(72.0);
        widgets::named(ui.add(speed), "Speed")
            .on_hover_text("The speed of the preview. Hold Shift for four times as much.");
        if self.pace(ui) > self.speed {
            ui.colored_label(theme::palette(ui).accent, format!("× {HURRY}"));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (icon, tip, factor) in [
                (icons::ICON_ZOOM_IN, "Zoom the timeline in", 2.0),
                (icons::ICON_ZOOM_OUT, "Zoom the timeline out", 0.5),
            ] {
                if widgets::icon_button(ui, icon, tip).clicked() {
                    self.stretch.zoom(workbench.preview.distance, factor);
                    self.stretch.reveal(workbench.preview.distance);
                }
            }
            let Some(registry) = workbench.registry() else { return };
            match workbench.preview.difficulty_override {
                Some(difficulty) => {
                    ui.colored_label(theme::palette(ui).warning, format!("Difficulty held at {difficulty}"))
                }
                None => ui.weak(format!("Difficulty {}", registry.difficulty_at(workbench.preview.distance))),
            };
        });
    }
}

/// The band that holds at each place, loops included.
fn paint_bands(ui: &Ui, workbench: &Workbench, axis: Axis, rect: Rect) {
    let (painter, palette) = (ui.painter_at(rect), theme::palette(ui));
    painter.rect_filled(rect, 0, palette.sunken);
    let Some(registry) = workbench.registry() else { return };
    let columns: Vec<_> = (0..rect.width() as u16)
        .map(|x| rect.left() + f32::from(x))
        .map(|x| (x, registry.band_at(axis.distance(x + 0.5))))
        .collect();
    for run in columns.chunk_by(|a, b| a.1 == b.1) {
        let Some(band) = run[0].1.map(|band| &registry.project().bands[band]) else { continue };
        let area = Rect::from_x_y_ranges(run[0].0..=run[0].0 + (run.len() as f32 - 1.0).max(1.0), rect.y_range());
        painter.rect_filled(area, 0, palette.panel.lerp_to_gamma(theme::difficulty_color(band.difficulty), 0.3));
        if area.width() > 30.0 {
            let at = area.left_center() + vec2(8.0, 0.0);
            let name = if band.name.is_empty() { format!("Difficulty {}", band.difficulty) } else { band.name.clone() };
            painter.with_clip_rect(area).text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.0), palette.text);
        }
    }
}
