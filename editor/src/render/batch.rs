//! Leaves out the instances that cannot be seen, and groups the rest into few draw calls.

use std::collections::HashMap;
use std::sync::Arc;

use chunkwright_core::math::Bounds;
use glam::{DMat4, DVec3, DVec4};

use crate::camera::View;
use crate::models::Drawing;
use crate::scene::{Fog, Instance};

/// An instance with its box, measured from the eye.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub instance: &'a Instance,
    pub centre: DVec3,
    pub half_size: DVec3,
    pub is_mirrored: bool,
}

/// What instances must share to be drawn by one call.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    mesh: usize,
    material: Drawing,
    is_ghost: bool,
    is_mirrored: bool,
}

impl<'a> Placed<'a> {
    /// `None` where a bad number puts it nowhere.
    pub fn new(instance: &'a Instance, mesh_bounds: Bounds, eye: DVec3) -> Option<Self> {
        let bounds = mesh_bounds.transformed(instance.world_from_surface);
        let (centre, half_size) = (bounds.centre() - eye, bounds.size() / 2.0);
        let is_mirrored = instance.world_from_surface.matrix3.determinant() < 0.0;
        (centre + half_size).is_finite().then_some(Self { instance, centre, half_size, is_mirrored })
    }

    pub fn is_ghost(&self) -> bool {
        !self.instance.style.tint.is_opaque()
    }

    pub fn blends(&self) -> bool {
        self.is_ghost() || self.instance.surface.material.blends()
    }

    pub fn casts_shadow(&self) -> bool {
        self.instance.surface.material.lit && !self.blends()
    }

    fn distance_to(&self, point: DVec3) -> f64 {
        ((point - self.centre).abs() - self.half_size).max(DVec3::ZERO).length()
    }

    fn key(&self) -> Key {
        let surface = &self.instance.surface;
        Key {
            mesh: Arc::as_ptr(&surface.mesh).addr(),
            material: surface.material.drawing(),
            is_ghost: self.is_ghost(),
            is_mirrored: self.is_mirrored,
        }
    }
}

/// The space that a projection shows, as planes that face inwards.
pub struct Frustum([DVec4; 6]);

impl Frustum {
    pub fn new(clip_from_world: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, w + z, w - z])
    }

    pub fn touches(&self, placed: &Placed<'_>) -> bool {
        let reach = |plane: &DVec4| plane.dot(placed.centre.extend(1.0)) + plane.truncate().abs().dot(placed.half_size);
        self.0.iter().all(|plane| reach(plane) >= 0.0)
    }
}

/// Maps points measured from the eye.
pub fn clip_from_world(view: &View) -> DMat4 {
    view.projection_matrix() * view.view_matrix(view.camera.eye())
}

/// Those in view and not lost in the fog, nearest first. A flash shows through any fog.
pub fn visible<'a>(all: &[Placed<'a>], view: &View, fog: Option<Fog>) -> Vec<Placed<'a>> {
    let (frustum, eye) = (Frustum::new(clip_from_world(view)), view.camera.eye());
    let is_fogged = |placed: &Placed<'_>| {
        let beyond = |fog: Fog| placed.distance_to(fog.centre.unwrap_or(eye) - eye) > fog.distance;
        placed.instance.style.flash.a() == 0 && fog.is_some_and(beyond)
    };
    let mut seen: Vec<_> = all.iter().filter(|placed| frustum.touches(placed) && !is_fogged(placed)).copied().collect();
    seen.sort_by_cached_key(|placed| placed.centre.length_squared().to_bits());
    seen
}

/// Groups that can each be drawn by one call, in the order of their first members.
pub fn grouped<'a>(placed: impl Iterator<Item = Placed<'a>>) -> Vec<Vec<Placed<'a>>> {
    let (mut groups, mut positions) = (Vec::<Vec<Placed<'a>>>::new(), HashMap::new());
    for one in placed {
        let position = *positions.entry(one.key()).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(one);
    }
    groups
}

/// Like [`grouped`], but only neighbours share a call, which keeps the order that blending needs.
pub fn runs<'a, 'b>(placed: &'b [Placed<'a>]) -> impl Iterator<Item = &'b [Placed<'a>]> {
    placed.chunk_by(|a, b| a.key() == b.key())
}

#[cfg(test)]
mod tests {
    use chunkwright_core::mesh::Primitive;
    use chunkwright_core::project::Color;
    use egui::{Pos2, Rect, vec2};
    use glam::{DAffine3, dvec3};

    use super::*;
    use crate::camera::Camera;
    use crate::scene::{DrawList, Style, plain_surface};

    const FAR_OUT: DVec3 = dvec3(1e7, 0.0, -1e7);

    /// The sizes of the draw calls for cubes at those places ahead of an eye, each of its own colour.
    fn calls(cubes: &[(DVec3, f64)], fog: Option<Fog>) -> Vec<usize> {
        let camera = Camera::looking_at(FAR_OUT, FAR_OUT + DVec3::Z * 10.0, DVec3::Y);
        let view = View::new(camera, Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)));
        let mut list = DrawList::default();
        for (index, &(at, scale)) in cubes.iter().enumerate() {
            let transform = DAffine3::from_translation(FAR_OUT + at) * DAffine3::from_scale(DVec3::splat(scale));
            list.surface(&plain_surface(Primitive::Box, Color::rgb(index as u8, 0, 0)), transform, Style::PLAIN);
        }
        let unit = Bounds::centred(DVec3::ZERO, DVec3::ONE);
        let all: Vec<_> = list.instances.iter().filter_map(|instance| Placed::new(instance, unit, FAR_OUT)).collect();
        grouped(visible(&all, &view, fog).into_iter()).iter().map(Vec::len).collect()
    }

    #[test]
    fn one_mesh_in_many_colours_is_one_call_and_its_mirror_image_another() {
        let cubes = [10.0, 20.0, 30.0, 40.0].map(|z| (DVec3::Z * z, if z == 20.0 { -1.0 } else { 1.0 }));
        assert_eq!(calls(&cubes, None), [3, 1]);
    }

    #[test]
    fn what_is_behind_beside_in_the_fog_or_nowhere_is_left_out() {
        let fog = Some(Fog { distance: 80.0, centre: None });
        for at in [DVec3::NEG_Z * 5.0, dvec3(30.0, 0.0, 10.0), DVec3::Z * 81.0, DVec3::NAN] {
            assert_eq!(calls(&[(at, 1.0)], fog), [0; 0]);
        }
        assert_eq!(calls(&[(dvec3(30.0, 0.0, 10.0), 50.0), (DVec3::Z * 80.0, 1.0)], fog), [2]);
    }
}
