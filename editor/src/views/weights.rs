//! Scaling and pasting the weights of whatever is selected.

use egui::{Button, Ui, ViewportCommand};

use crate::edit::weights::{Pasted, read_cells};
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Workbench};

pub const PASTE_TIP: &str =
    "Paste a column from a spreadsheet, from the first selected row down, or by the names beside it";

/// Returns the factor that the designer has asked for.
pub fn scale_row(ui: &mut Ui, workbench: &mut Workbench, tip: &str) -> Option<f64> {
    let mut factor = None;
    widgets::row(ui, "Scale weights", tip, |ui| {
        ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
        for (label, name, by) in [("½", "Halve the weights", 0.5), ("2×", "Double the weights", 2.0)] {
            let button = widgets::named(ui.add(Button::new(label).min_size(egui::vec2(28.0, 0.0))), name);
            factor = factor.or(button.on_hover_text(name).clicked().then_some(by));
        }
        // It is no setting, so it shows 1 again once it has acted.
        let field = Number::with(1.0, |by| factor = Some(by)).unit(Unit::Times).at_least(0.0).on_enter();
        let field = widgets::beside(ui, 1, |ui| ui.add(field));
        if widgets::named(widgets::icon_button(ui, icons::ICON_CONTENT_PASTE, PASTE_TIP), "Paste weights").clicked() {
            workbench.commands.send(Command::Paste);
        }
        field
    });
    factor
}

/// The cells of a [`Command::Paste`], for those rows. One that came without the clipboard's text asks for it, and
/// so is given again.
pub fn pasted(workbench: &mut Workbench, names: &[&str], first: usize) -> Option<Vec<Pasted>> {
    let Some(text) = workbench.commands.take_pasted() else {
        workbench.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
        return None;
    };
    let cells = read_cells(&text, names, first);
    cells.map_err(|fault| workbench.notices.warn(format!("Nothing was pasted. {fault}"))).ok()
}

/// Likewise where there is one column.
pub fn pasted_column(workbench: &mut Workbench, names: &[&str], first: usize) -> Option<Vec<Pasted>> {
    let cells = pasted(workbench, names, first)?;
    let is_wide = cells.iter().any(|cell| cell.column > 0);
    if is_wide {
        workbench.notices.warn("Nothing was pasted. Copy one column of weights, with or without the names before it.");
    }
    (!is_wide).then_some(cells)
}
