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
    urgency: Urgency,
    text: String,
    since: Option<f64>,
    is_old: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Info,
    Warning,
    Error,
    /// An error whose cause goes on.
    Lasting,
}

impl Urgency {
    /// An error stays until it is clicked.
    fn seconds(self) -> f64 {
        match self {
            Self::Info => 4.0,
            Self::Warning => 12.0,
            Self::Error | Self::Lasting => f64::INFINITY,
        }
    }
}

impl Notices {
    pub fn info(&mut self, text: impl ToString) {
        self.push(Urgency::Info, text.to_string());
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.push(Urgency::Warning, text.to_string());
    }

    pub fn error(&mut self, text: impl ToString) {
        self.push(Urgency::Error, text.to_string());
    }

    /// An error that no save and no other project mends.
    pub fn lasting_error(&mut self, text: impl ToString) {
        self.push(Urgency::Lasting, text.to_string());
    }

    pub fn withdraw(&mut self, text: &str) {
        self.shown.retain(|notice| notice.text != text);
    }

    /// The errors so far will go with [`Self::drop_old_errors`]. Later ones will not, since nobody may have read them.
    pub fn mark_errors_old(&mut self) {
        self.shown.iter_mut().for_each(|notice| notice.is_old = notice.urgency == Urgency::Error);
    }

    pub fn drop_old_errors(&mut self) {
        self.shown.retain(|notice| !notice.is_old);
    }

    fn push(&mut self, urgency: Urgency, text: String) {
        self.withdraw(&text);
        if self.shown.len() == MAX_SHOWN {
            // The oldest goes, but an error outlasts any number of warnings.
            self.shown.remove(self.shown.iter().position(|notice| notice.urgency < Urgency::Error).unwrap_or(0));
        }
        self.shown.push(Notice { urgency, text, since: None, is_old: false });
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
                let (icon, color) = match notice.urgency {
                    Urgency::Info => (icons::ICON_INFO, palette.accent),
                    Urgency::Warning => (icons::ICON_WARNING, palette.warning),
                    Urgency::Error | Urgency::Lasting => (icons::ICON_ERROR, palette.error),
                };
                let frame = egui::Frame::popup(ui.style()).inner_margin(0).stroke((1.0, color));
                let rect = frame.show(ui, |ui| widgets::banner(ui, icon, color, &notice.text)).response.rect;
                let response = ui.interact(rect, ui.scope_id().with(&notice.text), Sense::click());
                let response = widgets::named(response, "Dismiss").on_hover_text("Click to dismiss");
                let left = *notice.since.get_or_insert(now) + notice.urgency.seconds() - now;
                if let Ok(wait) = Duration::try_from_secs_f64(left.max(0.0)) {
                    ctx.request_repaint_after(wait);
                }
                left > 0.0 && !response.clicked()
            });
        });
    }
}
