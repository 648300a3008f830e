//! Brings what is typed in a field into the project before anything else acts on it.

use egui::{Context, ViewportCommand};

use super::App;
use crate::widgets::{self, Typed};

impl App {
    /// Whether commands must wait a pass, for a field to hand its text over.
    pub(super) fn waits_for_field(&self, ctx: &Context) -> bool {
        let waits = self.workbench.has_orders() && widgets::is_typing(ctx);
        if waits {
            widgets::confirm_typing(ctx);
        }
        waits
    }

    /// Runs after the last field of a pass. The edits of one field make one step, until it is left or released.
    pub(super) fn finish_edit(&mut self, ctx: &Context) {
        let (workbench, is_held) = (&mut self.workbench, ctx.input(|input| input.pointer.any_down()));
        let ended = widgets::finish_typing(ctx);
        match &ended {
            Some(Typed::Refused(fault)) => {
                let command = std::iter::from_fn(|| workbench.commands.take_sent()).last();
                let held_up = command.map(|command| format!("“{}” was not carried out. ", command.label()));
                workbench.notices.warn(format!("{}{fault} Mend it, or press Escape.", held_up.unwrap_or_default()));
                workbench.take_destination();
                return ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            Some(Typed::Dropped(fault)) => {
                workbench.notices.warn(format!("{fault} The field keeps its old value."));
                workbench.document.cancel_gesture();
            }
            Some(Typed::Cancelled) => workbench.document.cancel_gesture(),
            Some(Typed::Vanished) => workbench.document.keep_trial(),
            Some(Typed::Taken) | None => {}
        }
        if workbench.document.in_gesture() && !is_held {
            // The handle left the screen before it heard of the release.
            workbench.document.end_gesture();
        }
        if ended.is_some() || !(widgets::is_typing(ctx) || is_held) {
            workbench.document.seal();
        }
    }
}
