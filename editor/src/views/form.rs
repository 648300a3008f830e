//! The rows of an inspector.

use chunkwright_core::project::{Color, Project};
use egui::{Response, Ui};
use glam::DVec3;

use crate::document::Document;

use crate::widgets::{self, Number, Unit};

/// Rows that edit a copy of something. It remembers which of them did, to name the undo step.
#[derive(Default)]
pub struct Form {
    step: Option<String>,
}

impl Form {
    /// Has `store` put the copy into the project, if it was edited. A drag or a typed word makes one step.
    pub fn commit<R>(self, document: &mut Document, store: impl FnOnce(&mut Project) -> R) {
        if let Some(step) = self.step {
            document.edit_live(&step, store);
        }
    }

    /// Notes an edit that something other than a row makes, such as a button. Returns `is_made`.
    pub fn act(&mut self, step: &str, is_made: bool) -> bool {
        if is_made {
            self.step = Some(step.to_owned());
        }
        is_made
    }

    pub fn row(&mut self, ui: &mut Ui, label: &str, tip: &str, control: impl FnOnce(&mut Ui) -> Response) {
        if widgets::row(ui, label, tip, control) {
            self.step = Some(format!("Edit {}", label.to_lowercase()));
        }
    }

    pub fn number(&mut self, ui: &mut Ui, label: &str, tip: &str, number: Number) {
        self.row(ui, label, tip, |ui| ui.add(number));
    }

    pub fn metres(&mut self, ui: &mut Ui, label: &str, tip: &str, value: &mut f64, least: f64) {
        self.number(ui, label, tip, Number::metres(value).at_least(least));
    }

    pub fn vector(&mut self, ui: &mut Ui, label: &str, tip: &str, value: &mut DVec3) {
        self.row(ui, label, tip, |ui| widgets::vector(ui, value, Unit::Metres));
    }

    pub fn tick(&mut self, ui: &mut Ui, label: &str, tip: &str, value: &mut bool) {
        self.row(ui, label, tip, |ui| widgets::tick(ui, value));
    }

    pub fn color(&mut self, ui: &mut Ui, label: &str, tip: &str, value: &mut Color) {
        self.row(ui, label, tip, |ui| widgets::color(ui, value));
    }

    pub fn notes(&mut self, ui: &mut Ui, notes: &mut String) {
        self.act("Edit notes", widgets::notes(ui, notes).changed());
    }
}
