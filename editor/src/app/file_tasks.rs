//! The window's side of the queue of file tasks.

use std::time::Duration;

use egui::{Align2, Context, Id, vec2};

use super::App;
use crate::theme::{self, GAP_LARGE, icons};
use crate::widgets;

/// How long a frame waits for a task, so that a small project is saved within it.
const PATIENCE: Duration = Duration::from_millis(10);

impl App {
    /// Whether a file is being read or written, or is about to be.
    pub fn has_file_tasks(&self) -> bool {
        self.file_tasks.caption().is_some() || !self.file_tasks.is_empty() && self.files.question.is_none()
    }

    /// Does `action` now, or once all that was asked for before it is done.
    pub(super) fn in_turn(&mut self, action: impl FnOnce(&mut Self) + Send + 'static) {
        if self.file_tasks.is_empty() { action(self) } else { self.file_tasks.push(action) }
    }

    /// Starts a task, from an action whose [turn](Self::in_turn) it is. The designer may go on
    /// editing until `then` gets the result, but no other project is opened.
    pub(super) fn start_file_task<T: Send + 'static>(
        &mut self,
        caption: String,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.file_tasks.start(&self.workbench.waker, caption, || {
            let result = work();
            Box::new(|app| then(app, result))
        });
        self.finish_file_task(PATIENCE);
    }

    pub(super) fn tend_file_tasks(&mut self, ctx: &Context) {
        self.finish_file_task(Duration::ZERO);
        // An action may put itself back, for a later frame.
        for _ in 0..self.file_tasks.waiting() {
            if self.files.question.is_none()
                && let Some(action) = self.file_tasks.take_next()
            {
                action(self);
            }
        }
        if let Some(caption) = self.file_tasks.caption() {
            let text =
                if self.files.is_quitting() { format!("{caption}, then closing…") } else { format!("{caption}…") };
            let area = egui::Area::new(Id::unique("file task")).order(egui::Order::Foreground).interactable(false);
            area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -2.5 * GAP_LARGE)).show(ctx, |ui| {
                ui.set_max_width(300.0);
                let (frame, color) = (egui::Frame::popup(ui.style()).inner_margin(0), theme::palette(ui).accent);
                frame.show(ui, |ui| widgets::banner(ui, icons::ICON_HOURGLASS_EMPTY, color, &text));
            });
        }
    }

    fn finish_file_task(&mut self, patience: Duration) {
        // A result would cut a drag short, so it waits for the release.
        if self.workbench.document.in_gesture() {
            return;
        }
        match self.file_tasks.finish(patience) {
            Some(Ok(sequel)) => sequel(self),
            Some(Err(caption)) => self.fail(format!("{caption} did not finish.")),
            None => return,
        }
        self.workbench.ctx.request_repaint();
    }
}
