//! What the plots along the distance share.

use chunkwright_core::registry::Registry;
use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Ui, vec2};

use crate::analysis::Scope;
use crate::theme::{self, GAP_SMALL};
use crate::widgets::Axis;

/// The room for labels on the left.
pub const GUTTER: f32 = 44.0;
pub const RULER_HEIGHT: f32 = 18.0;

/// Names the bands over a plot.
pub fn bands(ui: &Ui, registry: &Registry, scope: Scope, axis: Axis, rect: Rect) {
    let (palette, font) = (theme::palette(ui), FontId::proportional(11.0));
    for (stretch, band) in scope.bands(registry) {
        let band = &registry.project().bands[band];
        let room = rect.with_min_x(axis.x(stretch.start)).with_max_x(axis.x(stretch.end) - 1.0);
        let (painter, color) = (ui.painter_at(room), theme::difficulty_color(band.difficulty));
        painter.rect_filled(room.with_max_y(room.bottom() - 2.0), 2, palette.panel.lerp_to_gamma(color, 0.3));
        painter.text(
            room.left_center() + vec2(GAP_SMALL, -1.0),
            Align2::LEFT_CENTER,
            &band.name,
            font.clone(),
            palette.text,
        );
    }
}

/// The area between a lower and an upper line.
pub fn ribbon(ends: impl Iterator<Item = [Pos2; 2]>, color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (column, ends) in (0_u32..).zip(ends) {
        ends.into_iter().for_each(|end| mesh.colored_vertex(end, color));
        if let Some(before) = (2 * column).checked_sub(2) {
            mesh.add_triangle(before, before + 1, before + 2);
            mesh.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    mesh
}
