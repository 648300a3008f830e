//! A model as the editor holds it, whatever file it came from.

use std::sync::Arc;

use chunkwright_core::math::Bounds;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::Color;
use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles, Vec4};

use super::material::from_linear;
use super::{Hierarchy, Material};

#[derive(Clone, Debug)]
pub struct Model {
    /// The default scene at rest, with node transforms and texture transforms applied: one for each material.
    pub surfaces: Vec<Surface>,
    /// The positions and indices of all surfaces together, for footprints, seams and picking.
    pub geometry: Arc<Mesh>,
    /// `None` where the file has no triangles.
    pub bounds: Option<Bounds>,
    /// The same triangles as the artist arranged them, with their animations.
    pub hierarchy: Arc<Hierarchy>,
    /// Whether its file is glTF that any engine reads as the editor does.
    pub is_plain: bool,
    /// What was lost in reading it, such as a missing texture.
    pub warnings: Vec<String>,
}

/// Triangles of one material.
#[derive(Clone, Debug)]
pub struct Surface {
    pub mesh: Arc<Mesh>,
    pub material: Material,
}

/// What a file's numbers mean, where it does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Basis {
    pub up: Up,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Metre,
    Centimetre,
    Millimetre,
    Inch,
}

impl Unit {
    pub fn metres(self) -> f64 {
        match self {
            Self::Metre => 1.0,
            Self::Centimetre => 0.01,
            Self::Millimetre => 0.001,
            Self::Inch => 0.0254,
        }
    }
}

impl Basis {
    /// Into metres, with Y up. A part does the same with a pitch of 90°.
    pub fn transform(self) -> DAffine3 {
        let axes = if self.up == Up::Z { DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) } else { DMat3::IDENTITY };
        DAffine3::from_mat3(axes * self.unit.metres())
    }
}

impl Surface {
    /// The unlit colour at a point of a triangle, given as a weight for each corner.
    pub fn color_at(&self, triangle: usize, weights: [f32; 3]) -> Color {
        let corners = self.mesh.indices[triangle * 3..][..3].iter().map(|&index| index as usize).zip(weights);
        let mut color = self.material.color;
        if let Some(texture) = self.material.texture.as_ref().filter(|_| !self.mesh.uvs.is_empty()) {
            color = color.tinted(texture.color_at(corners.clone().map(|(at, share)| self.mesh.uvs[at] * share).sum()));
        }
        if !self.mesh.colors.is_empty() {
            let mixed: Vec4 = corners.map(|(at, share)| Vec4::from(self.mesh.colors[at]) * share).sum();
            color = color.tinted(from_linear(mixed.to_array()));
        }
        color
    }
}

/// A triangle's height at a point (x, z) and each corner's share in it, if the triangle covers the point.
pub fn height_over(corners: [DVec3; 3], point: DVec2) -> Option<(f64, [f32; 3])> {
    let [a, b, c] = corners.map(|corner| corner.xz() - point);
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let shares =
        Some(areas / areas.element_sum()).filter(|shares| shares.is_finite() && shares.min_element() >= -1e-9)?;
    Some((shares.dot(corners.map(|corner| corner.y).into()), shares.as_vec3().to_array()))
}
