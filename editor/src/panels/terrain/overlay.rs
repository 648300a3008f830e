//! What shows the streaming at work: borders, the region, chunks as they come and go, and figures.

use std::collections::BTreeMap;

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::stream::{Coord, Event, Region, Stream};
use chunkwright_core::terrain::{Ground, Horizon, TerrainChunk};
use egui::{Color32, Stroke, Ui, UiBuilder};
use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::scene::{Depth, DrawList, Landscape, Style, Viewport};
use crate::theme;
use crate::widgets;

/// How long a chunk's arrival or leaving stays marked, in seconds.
const FADE: f64 = 1.2;
/// The most segments in the line along one side of a chunk.
const SEGMENTS: usize = 32;

#[derive(Default)]
pub struct Overlay {
    pub shows_borders: bool,
    pub shows_streaming: bool,
    pub shows_statistics: bool,
    arrived: BTreeMap<Coord, f64>,
    left: BTreeMap<Coord, (f64, Bounds)>,
}

impl Overlay {
    pub fn note(&mut self, event: Event<'_, TerrainChunk>, now: f64) {
        match event {
            _ if !self.shows_streaming => {}
            Event::Loaded(coord, _) => {
                self.left.remove(&coord);
                self.arrived.insert(coord, now);
            }
            Event::Unloaded(coord, chunk) => _ = self.left.insert(coord, (now, chunk.bounds)),
            _ => {}
        }
    }

    pub fn style(&self, coord: Coord, now: f64) -> Style {
        self.arrived.get(&coord).map_or(Style::PLAIN, |&since| Style::flash(theme::SPAWN, 0.6 * remaining(since, now)))
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        viewport: &Viewport,
        list: &mut DrawList,
        landscape: &Landscape,
        pointed: Option<DVec3>,
    ) {
        let Some(stream) = landscape.stream() else { return };
        let now = ui.input(|input| input.time);
        self.arrived.retain(|_, since| remaining(*since, now) > 0.0);
        self.left.retain(|_, (since, _)| remaining(*since, now) > 0.0);
        if !(self.arrived.is_empty() && self.left.is_empty()) {
            ui.ctx().request_repaint();
        }
        if self.shows_borders {
            let sea = stream.source().terrain().water_height().unwrap_or(f64::MIN);
            stream.blocks().for_each(|(_, chunk)| borders(list, chunk, sea));
        }
        if self.shows_streaming {
            self.streaming(list, stream, now);
        }
        let lines = self.readout(ui.ctx(), stream, landscape.horizon(), pointed);
        if !lines.is_empty() {
            let mut corner = ui.new_child(UiBuilder::new().max_rect(viewport.view.rect.shrink(theme::GAP)));
            theme::overlay_frame(ui)
                .show(&mut corner, |ui| ui.add(egui::Label::new(lines.join("\n")).selectable(false)));
        }
    }

    fn streaming(&self, list: &mut DrawList, stream: &Stream<Ground>, now: f64) {
        let terrain = stream.source().terrain();
        let level = terrain.water_height().unwrap_or(terrain.floor + terrain.amplitude / 2.0);
        let place = |corner: Coord| corner.corner(terrain.chunk_size).extend(level).xzy();
        for [from, to] in stream.region().into_iter().flat_map(region_edges) {
            list.line(place(from), place(to), Stroke::new(3.0, Color32::WHITE), Depth::OnTop);
        }
        for coord in stream.pending() {
            let square = [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)];
            let square = square.map(|(x, z)| place(coord) + DVec3::new(x, 0.0, z) * terrain.chunk_size);
            list.outline(&square, Stroke::new(1.0, Color32::WHITE), Depth::OnTop);
        }
        for &(since, bounds) in self.left.values() {
            let stroke = Stroke::new(2.0, theme::DESPAWN.gamma_multiply(remaining(since, now)));
            list.wire_box(bounds, DAffine3::IDENTITY, stroke, Depth::Tested);
        }
    }

    fn readout(
        &self,
        ctx: &egui::Context,
        stream: &Stream<Ground>,
        horizon: &Horizon,
        pointed: Option<DVec3>,
    ) -> Vec<String> {
        let (ground, mut lines) = (stream.source(), Vec::new());
        if self.shows_streaming || self.shows_statistics {
            lines.push(format!(
                "{} loaded, {} to build",
                widgets::counted(stream.blocks().len(), "chunk"),
                stream.pending().count()
            ));
        }
        if self.shows_streaming {
            lines.push("Lit up: just loaded. Wire box: just freed. Square: to build.".to_owned());
        }
        if self.shows_statistics {
            let chunks = || stream.blocks().map(|(_, chunk)| chunk).chain(horizon.blocks());
            let coats = |chunk: &TerrainChunk| {
                chunk
                    .coats()
                    .map(|coat| coat.mesh)
                    .filter(|mesh| !std::sync::Arc::ptr_eq(mesh, &chunk.mesh))
                    .collect::<Vec<_>>()
            };
            let meshes = || {
                chunks()
                    .flat_map(|chunk| coats(chunk).into_iter().chain([chunk.mesh.clone()]).chain(chunk.water.clone()))
            };
            let props = stream.blocks().map(|(_, chunk)| chunk.props.len()).sum();
            let megabytes = meshes().map(|mesh| bytes(&mesh)).sum::<usize>() as f64 / 1e6;
            lines.push(format!(
                "{} meshes in {megabytes:.1} MB, {}",
                meshes().count(),
                widgets::counted(props, "prop")
            ));
            lines.extend(
                Viewport::renderer(ctx)
                    .map(|renderer| renderer.stats())
                    .map(|stats| format!("{} meshes on the GPU, {} triangles drawn", stats.meshes, stats.triangles)),
            );
            lines.extend(pointed.map(|point| {
                let Coord { x, z } = Coord::containing(point.xz(), ground.terrain().chunk_size);
                format!("Chunk {x}, {z}: {}, {:.2} m high", ground.biome_at(point.xz()).name, point.y)
            }));
        }
        lines
    }
}

/// From 1, just now, to 0.
fn remaining(since: f64, now: f64) -> f32 {
    (1.0 - (now - since) / FADE).clamp(0.0, 1.0) as f32
}

fn bytes(Mesh { positions, normals, uvs, colors, indices, .. }: &Mesh) -> usize {
    size_of_val(&positions[..])
        + size_of_val(&normals[..])
        + size_of_val(&uvs[..])
        + size_of_val(&colors[..])
        + size_of_val(&indices[..])
}

/// The two sides at a chunk's origin; its neighbours draw the other two.
fn borders(list: &mut DrawList, chunk: &TerrainChunk, sea: f64) {
    let side = chunk.mesh.positions.len().isqrt();
    let steps = (0..side - 1).step_by((side - 1).div_ceil(SEGMENTS)).chain([side - 1]);
    for stride in [1, side] {
        let points = steps.clone().map(|step| chunk.origin + chunk.mesh.positions[step * stride].as_dvec3());
        let lifted = points.map(|point| point.with_y(point.y.max(sea) + chunk.bounds.size().x * 0.002));
        list.polyline(lifted, Stroke::new(1.2, Color32::from_black_alpha(150)), Depth::Tested);
    }
}

/// The outline of a region, as the corners at the ends of each chunk's outer sides.
pub fn region_edges(region: Region) -> impl Iterator<Item = [Coord; 2]> {
    const SIDES: [[(i32, i32); 3]; 4] =
        [[(-1, 0), (0, 0), (0, 1)], [(1, 0), (1, 0), (1, 1)], [(0, -1), (0, 0), (1, 0)], [(0, 1), (0, 1), (1, 1)]];
    let sides_of = |coord: Coord| {
        SIDES.map(|side| side.map(|(x, z)| Coord::new(coord.x.saturating_add(x), coord.z.saturating_add(z))))
    };
    let sides = region.coords().into_iter().flat_map(sides_of);
    sides.filter(move |[neighbour, ..]| !region.contains(*neighbour)).map(|[_, from, to]| [from, to])
}
