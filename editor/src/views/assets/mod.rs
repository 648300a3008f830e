//! Bringing models into a project: importing, browsing and relinking them, and anchors from their roads.

mod anchors;
mod browser;
mod catalogue;
mod dialog;
mod importer;
mod relink;

pub use anchors::SuggestedAnchors;
pub use browser::AssetBrowser;
pub use dialog::Target;
pub use importer::Importer;

use chunkwright_core::project::AssetPath;
use egui::{Button, Rect, Response, Ui};
use glam::DVec3;

use crate::edit::chunks::elements::file_name;
use crate::models::TEXTURE_EXTENSIONS;
use crate::scene::{Subject, thumbnail};
use crate::theme::{self, Icon, ROW_HEIGHT, icons};
use crate::widgets;
use crate::workbench::{FileKind, FileRequest, Workbench};

/// A model's thumbnail on a sunken tile or, without one, an icon.
pub fn picture(ui: &Ui, rect: Rect, model: Option<Subject>, icon: Icon, workbench: &Workbench) {
    let palette = theme::palette(ui);
    ui.painter().rect_filled(rect, theme::RADIUS, palette.sunken);
    let (figures, project) = (&workbench.figures, workbench.document.project());
    if !model.is_some_and(|model| thumbnail(ui, rect.shrink(2.0), model, figures, project, &workbench.assets)) {
        widgets::paint_icon(ui.painter(), rect.center(), icon, rect.height() * 0.45, palette.weak);
    }
}

/// A button that fills its line with a file's name.
pub fn file_button(ui: &mut Ui, path: Option<&AssetPath>) -> Response {
    ui.add_sized([ui.available_width(), ROW_HEIGHT], Button::new(path.map_or("Choose…", file_name)).truncate())
}

/// A texture's file, to remove, or to choose in the dialog that `ask` opens.
pub fn texture_field(ui: &mut Ui, texture: &mut Option<AssetPath>, ask: impl FnOnce(FileRequest)) -> Response {
    let button = widgets::beside(ui, texture.is_some().into(), |ui| file_button(ui, texture.as_ref()));
    if button.clicked() {
        ask(FileRequest::new("Choose a texture", FileKind::Open).extensions(TEXTURE_EXTENSIONS));
    }
    let removed = texture.take_if(|_| widgets::icon_button(ui, icons::ICON_CLOSE, "Remove the texture").clicked());
    widgets::changed_if(button, removed.is_some())
}

fn size_text(size: DVec3) -> String {
    let [x, y, z] = size.to_array().map(|metres| (metres * 100.0).round() / 100.0);
    format!("{x} × {y} × {z} m")
}
