//! The 2D map around the camera. +X runs right and +Z down.

use std::sync::Arc;

use chunkwright_core::terrain::{Grid, Ground};
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, Ui, Vec2, pos2, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::overlay::region_edges;
use super::sample::{MapSample, Shown};
use crate::camera::Camera;
use crate::tasks::{Derived, Memo, Same};
use crate::theme;
use crate::widgets;
use crate::workbench::Workbench;

/// The samples across the map, and those beyond each edge, which let it slide before it is sampled again.
const ACROSS: i64 = 256;
const SPARE: i64 = 24;

#[derive(Default)]
pub struct Map {
    shown: Shown,
    /// The base-2 logarithm of how far the designer has zoomed out.
    zoom: f32,
    sample: Derived<(Same<Ground>, Grid, Shown), Arc<MapSample>>,
    texture: Memo<Same<MapSample>, TextureHandle>,
}

impl Map {
    pub fn sample(&self) -> Option<&MapSample> {
        self.sample.latest().map(Arc::as_ref)
    }

    /// Returns the place that was clicked.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &Workbench, ground: &Arc<Ground>, camera: &Camera) -> Option<DVec2> {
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
        let key = (Same(ground.clone()), grid_around(ground, centre, span), self.shown);
        let take = |(Same(ground), grid, shown), _: &_| Arc::new(MapSample::take(ground, grid, shown));
        let sample = self.sample.get(&workbench.waker, key, take);

        let scale = f64::from(rect.width()) / span;
        let on_screen = |point: DVec2| rect.center() + Vec2::from(((point - centre) * scale).as_vec2().to_array());
        let in_world =
            |at: Pos2| centre + DVec2::new((at - rect.center()).x.into(), (at - rect.center()).y.into()) / scale;
        painter.rect_filled(rect, 0, theme::palette(ui).sunken);
        if let Some(sample) = sample {
            let MapSample { ground, grid, picture, .. } = &**sample;
            let load = || ui.ctx().load_texture("terrain map", picture.clone(), egui::TextureOptions::LINEAR);
            let texture = self.texture.get(Same(sample.clone()), load);
            let corner = |column, row| {
                on_screen(
                    (grid.vertex(column, row).as_dvec2() - f64::from(grid.stride) / 2.0) * ground.terrain().cell_size(),
                )
            };
            let place = Rect::from_min_max(corner(0, 0), corner(grid.columns, grid.rows));
            painter.image(texture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        let region = workbench.landscape.stream().and_then(|stream| stream.region());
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
}

/// The samples for a map of that span. They stay the same while its centre moves a little.
fn grid_around(ground: &Ground, centre: DVec2, span: f64) -> Grid {
    let cells = span / ground.terrain().cell_size();
    let stride = (cells / ACROSS as f64).ceil().max(1.0) as u32;
    let half = (cells / f64::from(stride) / 2.0).ceil() as i64 + SPARE;
    let middle =
        (centre / ground.terrain().cell_size() / f64::from(stride) / SPARE as f64).round().as_i64vec2() * SPARE;
    Grid { stride, ..Grid::square((middle - half) * i64::from(stride), 2 * half as usize + 1) }
}
