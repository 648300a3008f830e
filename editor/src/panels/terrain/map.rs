//! The 2D map around the camera. +X runs right and +Z down.

use std::sync::Arc;

use chunkwright_core::stream::Region;
use chunkwright_core::terrain::{Grid, Ground};
use egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, Ui, Vec2, pos2, vec2,
};
use glam::{DVec2, Vec3Swizzles};

use super::overlay::region_edges;
use super::survey::{Shown, Survey};
use crate::camera::Camera;
use crate::tasks::Job;
use crate::theme;
use crate::widgets;

/// The samples across the map, and those beyond each edge, which let it slide before the next survey.
const ACROSS: i64 = 256;
const SPARE: i64 = 24;

#[derive(Default)]
pub struct Map {
    shown: Shown,
    /// The base-2 logarithm of how far the designer has zoomed out.
    zoom: f32,
    surveyed: Option<(Survey, TextureHandle)>,
    job: Job<(Survey, ColorImage)>,
}

impl Map {
    pub fn survey(&self) -> Option<&Survey> {
        self.surveyed.as_ref().map(|(survey, _)| survey)
    }

    /// Returns the place that was clicked.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        waker: &std::task::Waker,
        ground: &Arc<Ground>,
        camera: &Camera,
        region: Option<Region>,
    ) -> Option<DVec2> {
        let modes = [
            (Shown::Biomes, "Biome map", "The biomes in their colours"),
            (Shown::Height, "Heights", "From black at the floor to white at the top"),
            (Shown::Moisture, "Moisture", "From pale where it is dry to dark blue where it is wet"),
        ];
        widgets::tabs(ui, &mut self.shown, &modes);
        let size = vec2(ui.available_width(), ui.available_width().min(ui.available_height() * 0.33));
        let (response, painter) = ui.allocate_painter(size, Sense::click());
        widgets::describe(&response, "Map");
        if response.hovered() {
            self.zoom = (self.zoom - ui.input(|input| input.smooth_scroll_delta.y) / 200.0).clamp(-4.0, 6.0);
        }
        let (terrain, centre, rect) = (ground.terrain(), camera.target.xz(), response.rect);
        let span = terrain.chunk_size * f64::from(2 * terrain.radius + 1) * 2.5 * f64::from(self.zoom.exp2());
        self.refresh(ui.ctx(), waker, ground, centre, span);

        let scale = f64::from(rect.width()) / span;
        let on_screen = |point: DVec2| rect.center() + Vec2::from(((point - centre) * scale).as_vec2().to_array());
        let in_world =
            |at: Pos2| centre + DVec2::new((at - rect.center()).x.into(), (at - rect.center()).y.into()) / scale;
        painter.rect_filled(rect, 0, theme::palette(ui).sunken);
        if let Some((Survey { ground, grid, .. }, texture)) = &self.surveyed {
            let corner = |column, row| {
                on_screen(
                    (grid.vertex(column, row).as_dvec2() - f64::from(grid.stride) / 2.0) * ground.terrain().cell_size(),
                )
            };
            let place = Rect::from_min_max(corner(0, 0), corner(grid.columns, grid.rows));
            painter.image(texture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        for edge in region.into_iter().flat_map(region_edges) {
            let ends = edge.map(|corner| on_screen(corner.corner(terrain.chunk_size)));
            painter.line_segment(ends, Stroke::new(1.0, Color32::from_white_alpha(190)));
        }
        let heading = Vec2::from(camera.forward().xz().normalize_or(camera.up().xz()).as_vec2().to_array());
        let arrow = [heading * 8.0, heading * -5.0 - heading.rot90() * 5.0, heading * -5.0 + heading.rot90() * 5.0];
        let arrow = arrow.map(|corner| rect.center() + corner).to_vec();
        painter.add(Shape::convex_polygon(arrow, Color32::WHITE, Stroke::new(1.0, Color32::BLACK)));
        let label = painter.layout_no_wrap(
            format!("{} across", widgets::distance_text(span)),
            FontId::proportional(11.0),
            Color32::WHITE,
        );
        let plate = Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(6.0, -5.0), label.size());
        painter.rect_filled(plate.expand2(vec2(3.0, 1.0)), theme::RADIUS, Color32::from_black_alpha(150));
        painter.galley(plate.min, label, Color32::WHITE);

        let pointed = response.hover_pos().map(in_world);
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).map(in_world);
        if let Some(point) = pointed {
            let name = &ground.biome_at(point).name;
            let tip = format!("{name}, {:.1} m high. Click to teleport; the wheel zooms.", ground.height_at(point));
            response.on_hover_text_at_pointer(tip);
        }
        clicked
    }

    /// Takes a finished survey, and starts another if that is not of this ground or this place.
    fn refresh(
        &mut self,
        ctx: &egui::Context,
        waker: &std::task::Waker,
        ground: &Arc<Ground>,
        centre: DVec2,
        span: f64,
    ) {
        if let Some((survey, picture)) = self.job.poll() {
            self.surveyed = Some((survey, ctx.load_texture("terrain map", picture, egui::TextureOptions::LINEAR)));
        }
        let cells = span / ground.terrain().cell_size();
        let stride = (cells / ACROSS as f64).ceil().max(1.0) as u32;
        let half = (cells / f64::from(stride) / 2.0).ceil() as i64 + SPARE;
        let middle =
            (centre / ground.terrain().cell_size() / f64::from(stride) / SPARE as f64).round().as_i64vec2() * SPARE;
        let grid = Grid { stride, ..Grid::square((middle - half) * i64::from(stride), 2 * half as usize + 1) };
        let is_current =
            |survey: &Survey| Arc::ptr_eq(&survey.ground, ground) && (survey.grid, survey.shown) == (grid, self.shown);
        if !self.job.is_running() && !self.survey().is_some_and(is_current) {
            let (ground, shown) = (Arc::clone(ground), self.shown);
            self.job.start(waker, move |_| Survey::take(ground, grid, shown));
        }
    }
}
