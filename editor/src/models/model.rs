//! A model as the editor holds it, whatever file it came from.

use std::sync::Arc;

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::{Alpha, Mesh};
use chunkwright_core::project::Color;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A file's default scene at rest, with node transforms and texture transforms applied.
#[derive(Clone, Debug)]
pub struct Model {
    pub surfaces: Vec<Surface>,
    /// The positions and indices of all surfaces together, for footprints, seams and picking.
    pub geometry: Arc<Mesh>,
    /// `None` where the file has no triangles.
    pub bounds: Option<Bounds>,
    /// What was lost in reading it, such as a missing texture.
    pub warnings: Vec<String>,
}

/// Triangles of one material.
#[derive(Clone, Debug)]
pub struct Surface {
    pub mesh: Arc<Mesh>,
    pub material: Material,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub color: Color,
    pub texture: Option<Arc<Texture>>,
    pub lit: bool,
    pub double_sided: bool,
    pub alpha: Alpha,
}

impl Default for Material {
    fn default() -> Self {
        Self { color: Color::WHITE, texture: None, lit: true, double_sided: false, alpha: Alpha::Opaque }
    }
}

/// An sRGB image, top row first, and how it is sampled.
#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<image::RgbaImage>,
    pub wrap: [Wrap; 2],
    /// Whether texels blend when magnified; pixel art turns it off.
    pub smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// A triangle's height at a point (x, z) and each corner's share in it, if the triangle covers the point.
pub fn height_over(corners: [DVec3; 3], point: DVec2) -> Option<(f64, [f32; 3])> {
    let [a, b, c] = corners.map(|corner| corner.xz() - point);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let shares =
        Some(areas / areas.element_sum()).filter(|shares| shares.is_finite() && shares.min_element() >= -1e-9)?;
    Some((shares.dot(corners.map(|corner| corner.y).into()), shares.as_vec3().to_array()))
}
