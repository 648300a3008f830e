//! Reads and writes files off the UI thread, one errand at a time and in the order of asking.

use std::time::Duration;

use egui::{Align2, Context, Id, vec2};

use super::App;
use crate::tasks::Job;
use crate::theme::{self, GAP_LARGE, icons};
use crate::widgets;

/// How long a frame waits for an errand, so that a small project is saved within it.
const PATIENCE: Duration = Duration::from_millis(10);

/// What happens next, on the UI thread.
type Sequel = Box<dyn FnOnce(&mut App) + Send>;

#[derive(Default)]
pub struct Errands {
    job: Job<Sequel>,
    /// What the designer is told of the errand that is under way.
    caption: Option<String>,
    waiting: Vec<Sequel>,
}

impl Errands {
    pub fn is_under_way(&self) -> bool {
        self.caption.is_some()
    }

    /// Tries `action` again in the next frame in which no errand is under way.
    pub fn put_off(&mut self, action: impl FnOnce(&mut App) + Send + 'static) {
        self.waiting.push(Box::new(action));
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
    }
}

impl App {
    /// Whether a file is being read or written, or is about to be.
    pub fn has_errands(&self) -> bool {
        self.errands.is_under_way() || !self.errands.waiting.is_empty() && self.files.question.is_none()
    }

    /// Does `action` now, or once the errand that is under way has ended.
    pub(super) fn in_turn(&mut self, action: impl FnOnce(&mut Self) + Send + 'static) {
        if self.errands.is_under_way() { self.errands.put_off(action) } else { action(self) }
    }

    /// Starts an errand, from an action whose [turn](Self::in_turn) it is. The designer may go on
    /// editing until `then` gets the result, but no other project is opened.
    pub(super) fn run_errand<T: Send + 'static>(
        &mut self,
        caption: String,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.errands.caption = Some(caption);
        self.errands.job.start(&self.workbench.waker, |_| -> Sequel {
            let result = work();
            Box::new(|app| then(app, result))
        });
        self.end_errand(PATIENCE);
    }

    pub(super) fn tend_errands(&mut self, ctx: &Context) {
        self.end_errand(Duration::ZERO);
        for action in std::mem::take(&mut self.errands.waiting) {
            if self.files.question.is_some() { self.errands.put_off(action) } else { self.in_turn(action) }
        }
        if let Some(caption) = &self.errands.caption {
            let area = egui::Area::new(Id::unique("errand")).order(egui::Order::Foreground).interactable(false);
            area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -2.5 * GAP_LARGE)).show(ctx, |ui| {
                ui.set_max_width(300.0);
                let (frame, color) = (egui::Frame::popup(ui.style()).inner_margin(0), theme::palette(ui).accent);
                frame.show(ui, |ui| widgets::banner(ui, icons::ICON_HOURGLASS_EMPTY, color, &format!("{caption}…")));
            });
        }
    }

    fn end_errand(&mut self, patience: Duration) {
        // A result would cut a drag short, so it waits for the release.
        if self.workbench.document.in_gesture() {
            return;
        }
        let sequel = self.errands.job.wait(patience);
        if sequel.is_none() && self.errands.job.is_running() {
            return;
        }
        self.errands.job.cancel();
        let Some(caption) = self.errands.caption.take() else { return };
        match sequel {
            Some(sequel) => sequel(self),
            None => self.fail(format!("{caption} stopped because of a fault in Chunkwright. Your work is still here.")),
        }
        self.workbench.ctx.request_repaint();
    }
}
