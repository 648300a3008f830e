//! The triangles of placed parts, with what is worth keeping of each mesh.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use crate::hull::convex_hull;
use crate::math::Bounds;
use crate::mesh::{Mesh, Primitive};

/// A mesh that has triangles.
#[derive(Debug)]
pub(super) struct Solid {
    pub mesh: Arc<Mesh>,
    pub bounds: Bounds,
    /// Seen from above.
    outline: Vec<DVec2>,
}

impl Solid {
    pub fn new(mesh: Arc<Mesh>) -> Option<Arc<Self>> {
        let bounds = mesh.bounds().filter(|bounds| bounds.size().is_finite())?;
        let outline = convex_hull(vertices(&mesh).map(|vertex| vertex.xz()).collect());
        Some(Arc::new(Self { mesh, bounds, outline }))
    }

    /// Points with the same outline from above, and the same range of heights, as the transformed mesh.
    pub fn extremes(&self, transform: DAffine3) -> Vec<DVec3> {
        let axes = transform.matrix3;
        let is_upright =
            axes.y_axis.xz().abs().max_element() < 1e-9 && axes.x_axis.y.abs().max(axes.z_axis.y.abs()) < 1e-9;
        let placed = |point| transform.transform_point3(point);
        if !is_upright {
            return vertices(&self.mesh).map(placed).collect();
        }
        let corner = |corner: &DVec2, y: f64| DVec3::new(corner.x, y, corner.y);
        let floor = self.outline.iter().map(|at| corner(at, self.bounds.min.y));
        floor.chain([corner(&self.outline[0], self.bounds.max.y)]).map(placed).collect()
    }
}

/// Each vertex that a triangle uses.
fn vertices(mesh: &Mesh) -> impl Iterator<Item = DVec3> {
    let mut is_used = vec![false; mesh.positions.len()];
    mesh.indices.iter().for_each(|&index| is_used[index as usize] = true);
    mesh.positions.iter().zip(is_used).filter(|&(_, is_used)| is_used).map(|(position, _)| position.as_dvec3())
}

/// The solids that many parts share.
#[derive(Debug, Default)]
pub(super) struct Solids {
    primitives: HashMap<Primitive, Option<Arc<Solid>>>,
    /// By the address of their mesh, which must outlive this.
    models: HashMap<usize, Option<Arc<Solid>>>,
}

impl Solids {
    pub fn of_primitive(&mut self, primitive: Primitive) -> Option<Arc<Solid>> {
        self.primitives.entry(primitive).or_insert_with(|| Solid::new(primitive.mesh(DVec3::ONE).into())).clone()
    }

    pub fn of_model(&mut self, mesh: Arc<Mesh>) -> Option<Arc<Solid>> {
        self.models.entry(Arc::as_ptr(&mesh).addr()).or_insert_with(|| Solid::new(mesh)).clone()
    }
}
