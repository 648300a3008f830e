//! Small rendered pictures of chunks, props and models, made when they are first seen.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use chunkwright_core::math::{Angles, Bounds};
use chunkwright_core::project::Project;
use egui::{Color32, Id, Pos2, Rect, TextureHandle, TextureOptions, Ui, Vec2, pos2};
use glam::{DAffine3, DVec3};

use super::{DrawList, Figure, Figures, Style, Subject, Viewport};
use crate::camera::{Camera, View};
use crate::models::AssetStore;

const PIXELS: f32 = 128.0;
const SAMPLING: TextureOptions = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
/// More would make a frame late.
const RENDERED_PER_FRAME: usize = 2;
const KEPT: usize = 512;
/// So many of a chunk's spawn points are shown filled.
const FILLED_POINTS: usize = 200;

#[derive(Default)]
struct Thumbnails {
    kept: HashMap<Subject, Thumbnail>,
    /// The number of a frame, and how many were rendered in it.
    rendered: (u64, usize),
}

struct Thumbnail {
    texture: TextureHandle,
    figures: Vec<Weak<Figure>>,
    last_seen: u64,
}

/// Paints the subject in the largest square inside `rect`, over whatever is there. Returns whether
/// it could: where there is nothing to show, or not yet, paint an icon.
pub fn thumbnail(
    ui: &Ui,
    rect: Rect,
    subject: Subject,
    figures: &Figures,
    project: &Project,
    assets: &AssetStore,
) -> bool {
    let Some(renderer) = Viewport::renderer(ui.ctx()).filter(|_| ui.is_rect_visible(rect)) else { return false };
    let shared = ui.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Thumbnails>>>(Id::NULL).clone());
    let Thumbnails { kept, rendered } = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    let frame = ui.ctx().cumulative_frame_nr();
    if rendered.0 != frame {
        *rendered = (frame, 0);
    }
    let known = kept.get(&subject);
    // During a drag the subject may change with every frame, so its picture waits for the release.
    let is_dragging = known.is_some() && ui.ctx().dragged_id().is_some();
    if rendered.1 >= RENDERED_PER_FRAME {
        ui.ctx().request_repaint();
    } else if !is_dragging {
        let placed = arrange(&subject, figures, project, assets);
        let now = placed.iter().map(|(figure, _)| Arc::as_ptr(figure));
        if !known.is_some_and(|known| known.figures.iter().map(Weak::as_ptr).eq(now)) {
            if !placed.iter().all(|(figure, _)| figure.is_ready()) {
                ui.ctx().request_repaint_after(std::time::Duration::from_millis(50));
                return false;
            }
            kept.remove(&subject);
            let Some((view, list)) = compose(&subject, &placed) else { return false };
            let texture = ui.ctx().load_texture("thumbnail", renderer.snapshot(view, list), SAMPLING);
            let figures = placed.iter().map(|(figure, _)| Arc::downgrade(figure)).collect();
            kept.insert(subject.clone(), Thumbnail { texture, figures, last_seen: frame });
            rendered.1 += 1;
        }
    }
    let Some(thumbnail) = kept.get_mut(&subject) else { return false };
    thumbnail.last_seen = frame;
    let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem()));
    ui.painter().image(thumbnail.texture.id(), square, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    if kept.len() > KEPT {
        let oldest = kept.values().map(|thumbnail| thumbnail.last_seen).min().unwrap_or(frame);
        kept.retain(|_, thumbnail| thumbnail.last_seen > oldest || thumbnail.last_seen + 1 >= frame);
    }
    true
}

/// The subject, then a prop on each of its spawn points, since those often tell chunks apart.
fn arrange(
    subject: &Subject,
    figures: &Figures,
    project: &Project,
    assets: &AssetStore,
) -> Vec<(Arc<Figure>, DAffine3)> {
    let figure = figures.get(project, assets, subject.clone());
    let mut placed = vec![(figure.clone(), DAffine3::IDENTITY)];
    let shown = figure.expanded.points.iter().filter(|placed| placed.variant.is_none_or(|(_, variant)| variant == 0));
    for (index, point) in shown.take(FILLED_POINTS).enumerate() {
        let listed = point.point.props.get(index % point.point.props.len().max(1));
        if let Some(id) = listed.or_else(|| Some(project.props_at(&point.point).next()?.0)) {
            placed.push((figures.prop(project, assets, id), super::scaled(point.chunk_from_prop, point.point.scale)));
        }
    }
    placed
}

fn compose(subject: &Subject, placed: &[(Arc<Figure>, DAffine3)]) -> Option<(View, DrawList)> {
    let mut list = DrawList::default();
    let mut corners = Vec::new();
    // A chunk's picture leaves out the scenery that lies far from its track.
    let is_chunk = matches!(subject, Subject::Chunk(_));
    let focus = placed[0].0.focus().filter(|_| is_chunk);
    let reach = focus.map(|focus| Bounds::centred(focus.centre(), focus.size() + focus.size().max_element() * 0.55));
    let is_near = |bounds: &Bounds| {
        reach.is_none_or(|reach| {
            bounds.centre().clamp(reach.min, reach.max) == bounds.centre()
                && bounds.size().max_element() <= reach.size().max_element()
        })
    };
    for (figure, world_from_figure) in placed {
        for piece in &figure.pieces {
            let bounds = piece.bounds.transformed(*world_from_figure);
            if is_near(&bounds) {
                list.surface(&piece.surface, *world_from_figure * piece.figure_from_surface, Style::PLAIN);
                corners.extend(bounds.corners());
            }
        }
    }
    // Chunks and props are seen as the runner comes to them, and a model from its front, which is +Z.
    let (yaw, pitch) = match subject {
        _ if placed[0].0.expanded.parts.first().is_some_and(|part| part.is_sprite) => (90.0, 0.0),

        Subject::Chunk(_) => (30.0, -42.0),
        Subject::Prop(_) => (30.0, -22.0),
        Subject::File(..) | Subject::Character => (210.0, -22.0),
    };
    let rotation = Angles { yaw, pitch, roll: 0.0 }.rotation();
    let mut camera = Camera { rotation, field_of_view: 25.0, ..Camera::default() };
    list.environment.sun = Angles { yaw: yaw + 110.0, pitch: 48.0, roll: 0.0 }.rotation() * DVec3::Z;
    camera.frame_points(&corners, 1.0, 0.98);
    (!corners.is_empty()).then(|| (View::new(camera, Rect::from_min_size(Pos2::ZERO, Vec2::splat(PIXELS))), list))
}
