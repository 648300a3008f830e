//! Inspector rows that edit one field of the project each, live, as one undo step.

use std::ops::RangeInclusive;

use chunkwright_core::project::{NoiseKind, Project};
use egui::{Response, Slider, SliderClamping, Ui};

use crate::document::Document;
use crate::theme::{self, Icon};
use crate::widgets::{self, Number, Unit};

const NUMBER_WIDTH: f32 = 68.0;
const BUTTON_WIDTH: f32 = 30.0;

/// A draft of the project, which rows change and [`Form::commit`] hands to the document.
pub struct Form {
    pub project: Project,
    /// The undo label of the change that was made in this frame.
    step: Option<String>,
}

impl Form {
    pub fn new(document: &Document) -> Self {
        Self { project: Project::clone(document.project()), step: None }
    }

    pub fn row(
        &mut self,
        ui: &mut Ui,
        label: &str,
        tip: &str,
        control: impl FnOnce(&mut Ui, &mut Project) -> Response,
    ) {
        if widgets::row(ui, label, tip, |ui| control(ui, &mut self.project)) {
            self.step = Some(format!("Change {}", label.to_lowercase()));
        }
    }

    /// A change that a button makes.
    pub fn act(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        change(&mut self.project);
        self.step = Some(label.to_owned());
    }

    pub fn commit(self, document: &mut Document) {
        if let Some(label) = self.step {
            document.edit_live(&label, |project| {
                (project.terrain, project.look) = (self.project.terrain, self.project.look)
            });
        }
    }
}

/// An icon button that is there but dimmed where it has nothing to do.
pub fn action(ui: &mut Ui, enabled: bool, icon: Icon, tip: &str) -> bool {
    ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, tip)).inner.clicked()
}

/// A control with an icon button at the end of its line.
pub fn beside<R>(ui: &mut Ui, button: impl FnOnce(&mut Ui), control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    let size = egui::vec2(ui.available_width() - BUTTON_WIDTH, theme::ROW_HEIGHT);
    let shown = ui.allocate_ui(size, control).inner;
    button(ui);
    shown
}

/// A slider over the usual values, and a number that takes any in `allowed`.
pub fn slider(
    ui: &mut Ui,
    value: &mut f64,
    unit: Unit,
    usual: RangeInclusive<f64>,
    allowed: RangeInclusive<f64>,
) -> Response {
    let is_logarithmic = *usual.start() > 0.0 && usual.end() / usual.start() >= 50.0;
    let speed =
        if is_logarithmic { value.abs().max(*usual.start()) / 100.0 } else { (usual.end() - usual.start()) / 300.0 };
    let track = track(ui, value, usual, is_logarithmic);
    let decimals = if value.abs() < 0.1 { 5 } else { 2 };
    ui.add(Number::new(value).unit(unit).range(allowed).speed(speed).decimals(decimals).width(NUMBER_WIDTH)) | track
}

/// A slider and a number for a count.
pub fn count(ui: &mut Ui, value: &mut u32, usual: RangeInclusive<u32>, allowed: RangeInclusive<u32>) -> Response {
    let mut dragged = f64::from(*value);
    let track = track(ui, &mut dragged, f64::from(*usual.start())..=f64::from(*usual.end()), false);
    *value = dragged.round() as u32;
    ui.add(Number::new(value).range(allowed).width(NUMBER_WIDTH)) | track
}

/// A share from 0 to `most`, shown in percent.
pub fn share(ui: &mut Ui, value: &mut f64, most: f64) -> Response {
    let mut percent = *value * 100.0;
    let response = slider(ui, &mut percent, Unit::Percent, 0.0..=most * 100.0, 0.0..=most * 100.0);
    if response.changed() {
        *value = chunkwright_core::math::tidy(percent / 100.0);
    }
    response
}

pub fn span(ui: &mut Ui, (from, to): &mut (f64, f64), unit: Unit, allowed: RangeInclusive<f64>) -> Response {
    let [from, to] = [from, to].map(|end| match unit {
        Unit::Percent => Number::percent(end),
        _ => Number::new(end).unit(unit).range(allowed.clone()),
    });
    widgets::span(ui, from, to)
}

pub fn frequency(ui: &mut Ui, value: &mut f64) -> Response {
    slider(ui, value, Unit::PerMetre, 0.0005..=0.1, 1e-6..=100.0)
}

pub fn noise_kind(ui: &mut Ui, value: &mut NoiseKind) -> Response {
    widgets::choice(ui, value, NoiseKind::ALL)
}

fn track(ui: &mut Ui, value: &mut f64, range: RangeInclusive<f64>, is_logarithmic: bool) -> Response {
    ui.spacing_mut().item_spacing.x = theme::GAP;
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - theme::GAP).max(theme::ROW_HEIGHT);
    let mut dragged = value.max(*range.start()).min(*range.end());
    let slider = Slider::new(&mut dragged, range).logarithmic(is_logarithmic).clamping(SliderClamping::Edits);
    let response = widgets::named(ui.add(slider.show_value(false)), "Slider");
    if response.changed() {
        *value = dragged;
    }
    response
}
