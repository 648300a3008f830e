//! What can be drawn over the live chunks: bounds, anchors, footprints and labels.

use chunkwright_core::math::Pose;
use chunkwright_core::project::Socket;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{LiveChunk, Track};
use egui::{Color32, Rect, Stroke, Ui};
use glam::dvec3;

use crate::camera::Projection;
use crate::scene::{Depth, DrawList, RunFigures, Viewport};
use crate::{theme, widgets};

/// The colour of the entry that placed it.
pub fn color(ui: &Ui, registry: &Registry, chunk: LiveChunk) -> Color32 {
    chunk.entry().map_or(Color32::GRAY, |entry| theme::entry_color(ui, registry.entry_id(entry)))
}

/// The name of the entry that placed it, or else of its prefab.
pub fn name<'a>(registry: &'a Registry, chunk: LiveChunk) -> &'a str {
    chunk.entry().map_or(registry.chunk_id(chunk.chunk()).as_str(), |entry| registry.entry_id(entry).as_str())
}

pub fn bounds(list: &mut DrawList, figures: &mut RunFigures, chunk: LiveChunk, color: Color32) {
    if let Some(bounds) = figures.chunk(chunk.chunk()).bounds {
        list.wire_box(bounds, chunk.world_from_chunk().to_affine(), Stroke::new(2.0, color), Depth::Tested);
    }
}

/// An arrow at each exit, in the colour of its socket, across a line as wide as the lanes.
pub fn anchors(list: &mut DrawList, registry: &Registry, chunk: LiveChunk) {
    let (prefab, half) = (registry.chunk(chunk.chunk()), registry.project().runner.track_width() / 2.0);
    let mut mark = |world_from_anchor: Pose, socket: &Socket| {
        let at = |left: f64, ahead: f64| world_from_anchor.transform_point(dvec3(left * half, 0.05, ahead * half));
        list.line(at(-1.0, 0.0), at(1.0, 0.0), Stroke::new(3.0, theme::socket_color(socket)), Depth::OnTop);
        list.polygon(&[at(0.35, 0.0), at(-0.35, 0.0), at(0.0, 0.7)], theme::socket_color(socket), Depth::OnTop);
    };
    let first = Some(&prefab.entry).filter(|_| chunk.index() == 0);
    first
        .into_iter()
        .chain(&prefab.exits)
        .for_each(|anchor| mark(chunk.world_from_chunk() * anchor.pose(), &anchor.socket));
}

pub fn footprint(list: &mut DrawList, registry: &Registry, chunk: LiveChunk, color: Color32) {
    let stroke = Stroke::new(1.5, color);
    for volume in registry.footprint(chunk.chunk()) {
        let ring = |y: f64| -> Vec<_> {
            volume
                .outline
                .iter()
                .map(|corner| chunk.world_from_chunk().transform_point(dvec3(corner.x, y, corner.y)))
                .collect()
        };
        let (bottom, top) = (ring(volume.bottom), ring(volume.top));
        list.outline(&bottom, stroke, Depth::OnTop);
        list.outline(&top, stroke, Depth::Tested);
        list.polygon(&top, color.gamma_multiply(0.15), Depth::Tested);
        bottom.iter().zip(&top).for_each(|(low, high)| list.line(*low, *high, stroke, Depth::Tested));
    }
}

/// Names each chunk above its middle, the nearest first, leaving out labels that would overlap.
pub fn labels(ui: &Ui, viewport: &Viewport, track: &Track) {
    const MOST: usize = 60;
    let (view, registry) = (viewport.view, track.registry());
    let place = |chunk: LiveChunk<'_>| {
        let middle =
            chunk.centre_line(0)?.place(dvec3(0.0, registry.project().runner.height * 1.6, chunk.length() / 2.0));
        let middle = chunk.world_from_chunk().transform_point(middle);
        Some((view.depth(middle), view.project(middle).filter(|at| view.rect.contains(*at))?))
    };
    let mut placed: Vec<_> = track.chunks().filter_map(|chunk| Some((place(chunk)?, chunk))).collect();
    placed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let mut taken: Vec<Rect> = Vec::new();
    for ((_, at), chunk) in placed.into_iter().take(MOST) {
        // From straight above, a label would lie on its chunk.
        let at = at + egui::vec2(0.0, if view.camera.projection == Projection::Orthographic { 44.0 } else { 0.0 });
        let pill = widgets::Pill::new(viewport.painter(), at, format!("{} {}", chunk.index(), name(registry, chunk)));
        if taken.iter().all(|other| !other.intersects(pill.rect)) {
            taken.push(pill.rect);
            pill.paint(viewport.painter(), color(ui, registry, chunk));
        }
    }
}
