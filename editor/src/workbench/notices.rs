//! Short messages that appear in a corner of the window.

use std::time::Duration;

use egui::{Align2, Id, Sense, vec2};

use crate::theme::{self, GAP_LARGE, icons};
use crate::widgets;

const MAX_SHOWN: usize = 4;

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
}

struct Notice {
    level: Level,
    text: String,
    since: Option<f64>,
}

#[derive(Clone, Copy)]
enum Level {
    Info,
    Warning,
    Error,
}

impl Level {
    /// An error stays until it is clicked.
    fn seconds(self) -> f64 {
        match self {
            Self::Info => 4.0,
            Self::Warning => 12.0,
            Self::Error => f64::INFINITY,
        }
    }
}

impl Notices {
    pub fn info(&mut self, text: impl ToString) {
        self.push(Level::Info, text.to_string());
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.push(Level::Warning, text.to_string());
    }

    pub fn error(&mut self, text: impl ToString) {
        self.push(Level::Error, text.to_string());
    }

    /// What is still worth saying once another project is open.
    pub fn without_errors(mut self) -> Self {
        self.shown.retain(|notice| !matches!(notice.level, Level::Error));
        self
    }

    fn push(&mut self, level: Level, text: String) {
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { level, text, since: None });
        self.shown.drain(..self.shown.len().saturating_sub(MAX_SHOWN));
    }

    pub fn ui(&mut self, ctx: &egui::Context) {
        if self.shown.is_empty() {
            return;
        }
        let now = ctx.time();
        let area = egui::Area::new(Id::unique("notices")).order(egui::Order::Foreground);
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-GAP_LARGE, -2.5 * GAP_LARGE)).show(ctx, |ui| {
            ui.set_max_width(420.0);
            let palette = theme::palette(ui);
            self.shown.retain_mut(|notice| {
                let (icon, color) = match notice.level {
                    Level::Info => (icons::ICON_INFO, palette.accent),
                    Level::Warning => (icons::ICON_WARNING, palette.warning),
                    Level::Error => (icons::ICON_ERROR, palette.error),
                };
                let frame = egui::Frame::popup(ui.style()).inner_margin(0).stroke((1.0, color));
                let rect = frame.show(ui, |ui| widgets::banner(ui, icon, color, &notice.text)).response.rect;
                let response = ui.interact(rect, ui.scope_id().with(&notice.text), Sense::click());
                let response = widgets::named(response, "Dismiss").on_hover_text("Click to dismiss");
                let left = *notice.since.get_or_insert(now) + notice.level.seconds() - now;
                if let Ok(wait) = Duration::try_from_secs_f64(left.max(0.0)) {
                    ctx.request_repaint_after(wait);
                }
                left > 0.0 && !response.clicked()
            });
        });
    }
}
