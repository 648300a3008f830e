//! Finds what one would stand on, at any spot of a model seen from above.

use chunkwright_core::math::Bounds;
use chunkwright_core::project::Color;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::models::{Model, height_over};

/// The Y of a unit normal below which a face has no height to stand at.
const WALL: f64 = 0.1;
/// Bounds the index of a model whose triangles each cover much of it.
const MOST_ENTRIES: f64 = 2e7;

/// The floor at one spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub height: f64,
    /// The rise per metre along X and along Z.
    pub slope: DVec2,
    pub color: Color,
}

struct Face {
    corners: [DVec3; 3],
    normal: DVec3,
    surface: usize,
    triangle: usize,
}

pub(super) struct Floor<'a> {
    model: &'a Model,
    bounds: Bounds,
    faces: Vec<Face>,
    /// For each cell of a square grid, the faces whose box reaches it.
    cells: Vec<Vec<u32>>,
    cells_a_side: usize,
}

impl<'a> Floor<'a> {
    /// `None` for a model that covers no ground.
    pub fn new(model: &'a Model) -> Option<Self> {
        let bounds = model.bounds.filter(|bounds| bounds.size().xz().min_element() > 1e-9)?;
        let mut faces = Vec::new();
        for (surface, of_surface) in model.surfaces.iter().enumerate() {
            for (triangle, corners @ [a, b, c]) in of_surface.mesh.triangles().enumerate() {
                let normal = (b - a).cross(c - a).normalize_or_zero();
                faces.extend((normal != DVec3::ZERO).then_some(Face { corners, normal, surface, triangle }));
            }
        }
        let share = |(low, high): (DVec2, DVec2)| ((high - low) / bounds.size().xz()).element_product();
        let layers: f64 = faces.iter().map(|face| share(face.extent())).sum();
        let cells_a_side = (MOST_ENTRIES / layers).sqrt().clamp(1.0, 96.0) as usize;
        let mut floor = Self { model, bounds, faces, cells: vec![Vec::new(); cells_a_side.pow(2)], cells_a_side };
        for (index, face) in floor.faces.iter().enumerate() {
            let (low, high) = face.extent();
            for cell in floor.cells_between(low, high) {
                floor.cells[cell].push(index as u32);
            }
        }
        Some(floor)
    }

    /// The lesser of the model's width and depth, which every tolerance is a share of.
    pub fn size(&self) -> f64 {
        self.bounds.size().xz().min_element()
    }

    /// The corners of each face that could be a floor.
    pub fn tops(&self) -> impl Iterator<Item = &[DVec3; 3]> + Clone {
        let up = if self.faces.iter().any(|face| face.normal.y > WALL) { 1.0 } else { -1.0 };
        self.faces.iter().filter(move |face| face.normal.y * up > WALL).map(|face| &face.corners)
    }

    /// The lowest floor with room above it: the road in a tunnel, but not the ground inside a wall.
    pub fn at(&self, point: DVec2) -> Option<Spot> {
        let mut hits: Vec<(f64, &Face, [f32; 3])> = self
            .near(point, point)
            .filter(|face| face.normal.y.abs() > WALL)
            .filter_map(|face| height_over(face.corners, point).map(|(height, weights)| (height, face, weights)))
            .collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let has_room = |height: f64| {
            let above = hits.get(hits.partition_point(|hit| hit.0 <= height + 1e-5 * self.size()));
            above.is_none_or(|(ceiling, face, _)| face.normal.y < 0.0 && ceiling - height > 0.08 * self.size())
        };
        let sheet = || hits.last().filter(|hit| self.model.surfaces[hit.1.surface].material.double_sided);
        let &(height, face, weights) =
            hits.iter().find(|hit| hit.1.normal.y > 0.0 && has_room(hit.0)).or_else(sheet)?;
        let color = self.model.surfaces[face.surface].color_at(face.triangle, weights);
        Some(Spot { height, slope: -face.normal.xz() / face.normal.y, color })
    }

    /// Whether an upright face stands between two points.
    pub fn has_wall(&self, from: DVec3, to: DVec3) -> bool {
        let mut walls =
            self.near(from.xz().min(to.xz()), from.xz().max(to.xz())).filter(|face| face.normal.y.abs() < 0.5);
        walls.any(|face| {
            let share = (face.corners[0] - from).dot(face.normal) / (to - from).dot(face.normal);
            let [a, b, c] = face.corners.map(|corner| corner - from.lerp(to, share));
            (0.0..=1.0).contains(&share)
                && [a.cross(b), b.cross(c), c.cross(a)].iter().all(|area| area.dot(face.normal) >= 0.0)
        })
    }

    fn near(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = &Face> {
        self.cells_between(low, high).flat_map(|cell| &self.cells[cell]).map(|&index| &self.faces[index as usize])
    }

    fn cells_between(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom], width) = (self.cell(low), self.cell(high), self.cells_a_side);
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| row * width + column))
    }

    fn cell(&self, point: DVec2) -> [usize; 2] {
        let share = (point - self.bounds.min.xz()) / self.bounds.size().xz();
        share.to_array().map(|share| ((share * self.cells_a_side as f64) as usize).min(self.cells_a_side - 1))
    }
}

impl Face {
    fn extent(&self) -> (DVec2, DVec2) {
        let [a, b, c] = self.corners.map(DVec3::xz);
        (a.min(b).min(c), a.max(b).max(c))
    }
}
