//! A model as the editor holds it, whatever file it came from.

use std::sync::Arc;

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::{Alpha, Mesh};
use chunkwright_core::project::Color;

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
