//! The picture of a code, in a cell or in the palette.

use chunkwright_core::project::{Kind, Thread};
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui, vec2};

use crate::edit::chunks::Prefab;
use crate::scene::{self, Subject};
use crate::theme::{self, Icon, icons};
use crate::workbench::Workbench;

pub fn title(thread: Thread) -> &'static str {
    ["Terrain", "Background", "Pickups", "Obstacles", "Enemies"][thread as usize]
}

pub fn look(ui: &Ui, thread: Thread) -> (Icon, Color32) {
    let kind = Kind::ALL.into_iter().find(|&kind| Thread::of(kind) == thread);
    kind.map_or((icons::ICON_DEPLOYED_CODE, theme::palette(ui).accent), |kind| {
        (theme::kind_icon(kind), theme::kind_color(kind))
    })
}

pub fn glyph(ui: &Ui, centre: Pos2, icon: Icon, size: f32, color: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.codepoint, FontId::new(size, icon.font_family()), color);
}

/// The item's picture on its thread's tint. With no item, the mark of an unknown code.
pub fn picture(ui: &Ui, workbench: &Workbench, rect: Rect, thread: Thread, item: Option<&Prefab>) {
    let (palette, (icon, color)) = (theme::palette(ui), look(ui, thread));
    ui.painter().rect_filled(rect, theme::RADIUS, palette.raised.lerp_to_gamma(color, 0.22));
    let subject = match item {
        Some(Prefab::Chunk(id)) => Subject::Chunk(id.clone()),
        Some(Prefab::Prop(id)) => Subject::Prop(id.clone()),
        None => return glyph(ui, rect.center(), icons::ICON_ERROR, 20.0, palette.error),
    };
    if !scene::thumbnail(
        ui,
        rect.shrink(1.0),
        subject,
        &workbench.figures,
        workbench.document.project(),
        &workbench.assets,
    ) {
        glyph(ui, rect.center(), icon, 18.0, color);
    }
}

/// The picture of a code. A chunk gets its name too, since pieces of one track look alike when small.
pub fn coded(ui: &Ui, workbench: &Workbench, rect: Rect, (thread, code): (Thread, u32), item: Option<&Prefab>) {
    picture(ui, workbench, rect, thread, item);
    badge(ui, rect, Align2::LEFT_BOTTOM, code.to_string());
    if let Some(Prefab::Chunk(id)) = item {
        let (band, font) = (rect.with_max_y(rect.top() + 12.0), FontId::proportional(10.0));
        ui.painter().rect_filled(band, 3, Color32::from_black_alpha(150));
        let painter = ui.painter_at(band.shrink2(vec2(2.0, 0.0)));
        painter.text(band.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, id, font, Color32::WHITE);
    }
}

/// A few characters in a corner of a picture.
pub fn badge(ui: &Ui, rect: Rect, corner: Align2, text: String) {
    let text = ui.painter().layout_no_wrap(text, FontId::proportional(11.0), Color32::WHITE);
    let patch = corner.align_size_within_rect(text.size() + vec2(6.0, 0.0), rect);
    ui.painter().rect_filled(patch, 3, Color32::from_black_alpha(150));
    ui.painter().galley(patch.center() - text.size() / 2.0, text, Color32::WHITE);
}
