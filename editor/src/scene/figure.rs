//! A chunk, prop or model as surfaces: what is drawn of it and what a click hits.

use std::sync::OnceLock;

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::{Expanded, NestingError};
use glam::{DAffine3, DVec3};

use super::PlacedModel;
use super::merge::merge;
use crate::camera::Ray;
use crate::models::Surface;

#[derive(Debug, Default)]
pub struct Figure {
    /// All of it, at rest.
    pub pieces: Vec<Piece>,
    pub models: Vec<PlacedModel>,

    /// `None` where nothing is drawn.
    pub bounds: Option<Bounds>,
    /// The parts and spawn points that it was made from.
    pub expanded: Expanded,
    /// Why nested chunks are missing from it, if they are.
    pub nesting_error: Option<NestingError>,
    merged: OnceLock<Vec<Piece>>,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub surface: Surface,
    pub figure_from_surface: DAffine3,
    /// In the figure's space.
    pub bounds: Bounds,
    /// The index of the chunk's or prop's own part that it comes from.
    pub part: usize,
    pub solid: bool,
    /// Its model's position among the figure's, if it is one of those.
    pub model: Option<usize>,
}

/// Where a ray meets a figure, in the space of the ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f64,
    pub point: DVec3,
    /// It faces the ray's origin.
    pub normal: DVec3,
    pub part: usize,
}

impl Figure {
    /// Leaves out the pieces that a draft's bad numbers put nowhere.
    pub fn new(mut pieces: Vec<Piece>) -> Self {
        pieces.retain(|piece| piece.figure_from_surface.is_finite() && piece.bounds.size().is_finite());
        Self { bounds: pieces.iter().map(|piece| piece.bounds).reduce(Bounds::union), pieces, ..Self::default() }
    }

    /// The box to frame: around the solid parts, so that far scenery does not dwarf the track.
    pub fn focus(&self) -> Option<Bounds> {
        self.pieces.iter().filter(|piece| piece.solid).map(|piece| piece.bounds).reduce(Bounds::union).or(self.bounds)
    }

    /// The box around one of the chunk's or prop's own parts.
    pub fn part_bounds(&self, part: usize) -> Option<Bounds> {
        self.pieces.iter().filter(|piece| piece.part == part).map(|piece| piece.bounds).reduce(Bounds::union)
    }

    /// The nearest hit on the parts that `wanted` accepts. Faces that are not drawn let the ray
    /// through, so that a click hits what is seen.
    pub fn pick(&self, ray: Ray, world_from_figure: DAffine3, wanted: impl Fn(usize) -> bool) -> Option<Hit> {
        let inside = ray.transformed(world_from_figure.inverse());
        inside.hit_box(self.bounds?)?;
        let mut nearest: Option<Hit> = None;
        for piece in &self.pieces {
            let is_nearer = |nearest: Option<Hit>, distance: f64| nearest.is_none_or(|hit| distance < hit.distance);
            if !(inside.hit_box(piece.bounds).is_some_and(|entry| is_nearer(nearest, entry)) && wanted(piece.part)) {
                continue;
            }
            let transform = world_from_figure * piece.figure_from_surface;
            let handedness = transform.matrix3.determinant().signum();
            for triangle in piece.surface.mesh.triangles() {
                let [a, b, c] = triangle.map(|corner| transform.transform_point3(corner));
                let Some(distance) = ray.hit_triangle([a, b, c]) else { continue };
                let front = (b - a).cross(c - a).normalize_or_zero() * handedness;
                let is_front = front.dot(ray.direction) < 0.0;
                if (is_front || piece.surface.material.double_sided) && is_nearer(nearest, distance) {
                    let normal = if is_front { front } else { -front };
                    nearest = Some(Hit { distance, point: ray.at(distance), normal, part: piece.part });
                }
            }
        }
        nearest
    }

    /// Whether all its images are decoded. Those that are not are begun.
    pub fn is_ready(&self) -> bool {
        self.pieces.iter().filter(|piece| !piece.surface.material.is_ready()).count() == 0
    }

    /// The pieces that no clip moves.
    pub(super) fn still(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.model.is_none_or(|model| self.models[model].clip.is_none()))
    }

    /// The same as fewer pieces, made on first use.
    pub(super) fn merged(&self) -> &[Piece] {
        self.merged.get_or_init(|| merge(self.still()))
    }
}
