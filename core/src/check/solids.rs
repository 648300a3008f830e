//! The triangles of placed parts, with what is worth keeping of each mesh.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::Assets;
use crate::hull::convex_hull;
use crate::math::Bounds;
use crate::mesh::{Form, Mesh, PlacedPart, Primitive};
use crate::project::AssetPath;

/// A mesh that has triangles.
#[derive(Debug)]
pub(super) struct Solid {
    pub mesh: Arc<Mesh>,
    pub bounds: Bounds,
    /// Seen from above.
    outline: Vec<DVec2>,
}

impl Solid {
    fn new(mesh: Arc<Mesh>) -> Option<Arc<Self>> {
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

/// A model as it was when last asked for.
pub(super) type Loaded = Result<Arc<Mesh>, String>;

#[derive(Debug, Default)]
pub(super) struct Solids {
    primitives: HashMap<Primitive, Option<Arc<Solid>>>,
    models: HashMap<AssetPath, Option<Arc<Solid>>>,
    /// The answers of the present check.
    loaded: HashMap<AssetPath, Loaded>,
}

impl Solids {
    /// Makes the next check ask for each model again, and frees those that the last did not use.
    pub fn refresh(&mut self) {
        self.models.retain(|path, _| self.loaded.contains_key(path));
        self.loaded.clear();
    }

    pub fn load(&mut self, path: &AssetPath, assets: &dyn Assets) -> &Loaded {
        self.loaded.entry(path.clone()).or_insert_with(|| assets.model(path))
    }

    pub fn of(&mut self, part: &PlacedPart, assets: &dyn Assets) -> Option<Arc<Solid>> {
        match &part.form {
            Form::Swept(mesh) => Solid::new(mesh.clone()),
            Form::Primitive(primitive) => self
                .primitives
                .entry(*primitive)
                .or_insert_with(|| Solid::new(primitive.mesh(DVec3::ONE).into()))
                .clone(),
            Form::Model(path) => {
                let mesh = self.load(path, assets).as_ref().ok()?.clone();
                let known = self.models.entry(path.clone()).or_default();
                if !known.as_ref().is_some_and(|solid| Arc::ptr_eq(&solid.mesh, &mesh)) {
                    *known = Solid::new(mesh);
                }
                known.clone()
            }
        }
    }
}
