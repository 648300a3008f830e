//! What a picture of the track cannot say for itself.

use egui::{Align2, Rect, Ui};

use crate::play::Preview;
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Command, CommandState, Workbench};

/// Says over the picture that the track is behind, has ended, or is from before an error. `preview` is the
/// workbench's own unless another is given.
pub fn messages(ui: &Ui, workbench: &mut Workbench, preview: Option<&Preview>, picture: Rect) {
    let (preview, palette) = (preview.unwrap_or(&workbench.preview), theme::palette(ui));
    let is_far_behind = preview.is_seeking()
        && preview.track().is_some_and(|track| (track.distance() - preview.distance).abs() > 5000.0);
    let message = if is_far_behind {
        let text = format!("Generating up to {}…", widgets::distance_text(preview.distance));
        Some((icons::ICON_HOURGLASS_EMPTY, palette.accent, text))
    } else {
        preview.error().map(|error| (icons::ICON_ERROR, palette.error, format!("The track ends here: {error}")))
    };
    if message.is_some() || workbench.is_stale() {
        widgets::floating(ui, picture, Align2::CENTER_TOP, |ui| {
            ui.set_max_width((picture.width() - 64.0).clamp(100.0, 620.0));
            stale_banner(ui, workbench);
            message.map(|(icon, color, text)| widgets::banner(ui, icon, color, &text));
        });
    }
}

/// Says that what is shown is from before the project had an error, while that is so.
pub fn stale_banner(ui: &mut Ui, workbench: &mut Workbench) {
    let first = workbench.problems().find(|problem| problem.is_error()).filter(|_| workbench.is_stale());
    let text = first.map(|error| format!("Showing the last good state, because the project has an error.\n{error}"));
    ui.push_id("stale", |ui| {
        let Some(text) = text else { return };
        let banner = widgets::banner(ui, icons::ICON_HISTORY, theme::palette(ui).warning, &text);
        let is_clicked = ui.interact(banner.rect, banner.id.with("click"), egui::Sense::click());
        if widgets::named(is_clicked, "Show the problems").on_hover_text("Click to list the problems").clicked()
            && workbench.commands.state(Command::Problems) == CommandState::Toggle(false)
        {
            workbench.commands.send(Command::Problems);
        }
    });
}
