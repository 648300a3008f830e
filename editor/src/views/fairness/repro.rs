//! Opening a repro code.

use chunkwright_core::analysis::ReproCode;
use egui::{Key, TextEdit, Ui};

use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{Destination, RunPlace, Workbench};

#[derive(Default)]
pub struct ReproField {
    text: String,
    fault: Option<String>,
}

impl ReproField {
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let line = |ui: &mut Ui| {
            let width = ui.available_width() - theme::ROW_HEIGHT - theme::GAP_LARGE - theme::GAP_SMALL;
            let field = TextEdit::singleline(&mut self.text).hint_text("Paste a repro code").desired_width(width);
            let field = widgets::named(ui.add(field), "Repro code to open")
                .on_hover_text("Paste a code that a game printed, or a line that holds one, and press Enter");
            if field.changed() {
                self.fault = None;
            }
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            widgets::icon_button(ui, icons::ICON_LOGIN, "Open the repro code").clicked() || entered
        };
        if ui.horizontal(line).inner {
            match self.text.parse() {
                Ok(code) => open(&code, workbench),
                Err(error) => self.fault = Some(error.to_string()),
            }
        }
        if let Some(fault) = &self.fault {
            widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, fault);
        }
    }
}

fn open(code: &ReproCode, workbench: &mut Workbench) {
    if workbench.registry().is_none_or(|registry| !code.matches(registry)) {
        workbench.notices.warn(
            "The registry has changed since that repro code was made, so this run may differ from the one in the game.",
        );
    }
    let script = workbench.registry().and_then(|registry| code.script(registry));
    let script = script.filter(|script| *script != Default::default()).map(Into::into);
    let place = RunPlace { seed: code.seed, distance: code.distance as f64, choices: code.choices.clone(), script };
    workbench.preview.difficulty_override = None;
    workbench.go_to(Destination::Run(place));
}
