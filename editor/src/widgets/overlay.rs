//! What floats over a picture.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Ui, vec2};

use crate::theme::{self, GAP, Icon};

/// A small panel at that side or corner of `picture`.
pub fn floating<R>(ui: &Ui, picture: Rect, place: Align2, body: impl FnOnce(&mut Ui) -> R) -> R {
    let area =
        egui::Area::new(ui.scope_id().with(place)).pivot(place).fixed_pos(place.pos_in_rect(&picture.shrink(GAP)));
    let content = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        theme::overlay_frame(ui).show(ui, body).inner
    };
    area.constrain_to(picture).fade_in(false).show(ui.ctx(), content).inner
}

/// An error along the bottom of `picture`.
pub fn floating_error(ui: &Ui, picture: Rect, text: &str) {
    floating(ui, picture, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(picture.width() - 4.0 * GAP);
        super::banner(ui, theme::icons::ICON_ERROR, theme::palette(ui).error, text)
    });
}

/// Paints an icon of that size around a point.
pub fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, size: f32, color: Color32) -> Rect {
    painter.text(centre, Align2::CENTER_CENTER, icon.codepoint, FontId::new(size, icon.font_family()), color)
}

/// A short label on a rounded patch of colour. Its place is known before it is painted.
pub struct Pill {
    pub rect: Rect,
    text: Arc<Galley>,
}

impl Pill {
    pub fn new(painter: &Painter, centre: Pos2, text: String) -> Self {
        let text = painter.layout_no_wrap(text, FontId::proportional(12.0), theme::ON_SWATCH);
        Self { rect: Rect::from_center_size(centre, text.size() + vec2(12.0, 4.0)), text }
    }

    pub fn paint(self, painter: &Painter, color: Color32) {
        painter.rect(
            self.rect,
            theme::RADIUS,
            color,
            (1.0, theme::ON_SWATCH.gamma_multiply(0.7)),
            egui::StrokeKind::Outside,
        );
        painter.galley(self.rect.center() - self.text.size() / 2.0, self.text, theme::ON_SWATCH);
    }
}
