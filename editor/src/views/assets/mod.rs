//! Bringing models into a project: importing, browsing and relinking them, and anchors from their roads.

mod anchors;
mod browser;
mod catalogue;
mod dialog;
mod importer;
mod relink;

pub use anchors::SuggestedAnchors;
pub use browser::AssetBrowser;
pub use importer::Importer;

use egui::{Align2, FontId, Rect, Ui};
use glam::DVec3;

use crate::scene::{Subject, thumbnail};
use crate::theme::{self, Icon};
use crate::workbench::Workbench;

/// A model's thumbnail on a sunken tile or, without one, an icon.
fn picture(ui: &Ui, rect: Rect, model: Option<Subject>, icon: Icon, workbench: &Workbench) {
    let palette = theme::palette(ui);
    ui.painter().rect_filled(rect, theme::RADIUS, palette.sunken);
    let (figures, project) = (&workbench.figures, workbench.document.project());
    if !model.is_some_and(|model| thumbnail(ui, rect.shrink(2.0), model, figures, project, &workbench.assets)) {
        let font = FontId::new(rect.height() * 0.45, icon.font_family());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.codepoint, font, palette.weak);
    }
}

fn size_text(size: DVec3) -> String {
    let [x, y, z] = size.to_array().map(|metres| (metres * 100.0).round() / 100.0);
    format!("{x} × {y} × {z} m")
}
