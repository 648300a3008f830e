//! Turns one primitive into triangles.

use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::material::Painted;
use super::{Document, damaged};
use crate::models::assemble::normal_matrix;

/// How a node bends its mesh while nothing is animated.
pub(super) struct RestPose<'a> {
    pub morph_weights: &'a [f32],
    /// Empty without a skin.
    pub joints: &'a [DAffine3],
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

impl Document<'_> {
    /// The numbers of triangles and of vertices, known before any is read. `None` for points and lines.
    pub(super) fn size(&self, primitive: &Primitive) -> Result<Option<(u64, u64)>, String> {
        let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(None) };
        let corners = self.count(primitive.indices.unwrap_or(positions))?;
        let triangles = match primitive.mode {
            Valid(Mode::Triangles) => corners / 3,
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
            _ => return Ok(None),
        };
        let flat = if attribute(primitive, Semantic::Normals).is_none() { triangles.saturating_mul(3) } else { 0 };
        Ok(Some((triangles, self.count(positions)?.max(flat))))
    }

    pub(super) fn mesh(&self, primitive: &Primitive, painted: &Painted, pose: &RestPose) -> Result<Mesh, String> {
        let mut mesh = Mesh::default();
        let count = attribute(primitive, Semantic::Positions).map_or(Ok(0), |positions| self.count(positions))?;
        let fitting = |accessor: Option<Index<Accessor>>| accessor.filter(|&index| self.count(index) == Ok(count));
        let of = |semantic| fitting(attribute(primitive, semantic));
        let vectors = |index| self.elements(index, |vector| DVec3::from(vector).as_vec3());

        mesh.positions = of(Semantic::Positions).map_or(Ok(Vec::new()), vectors)?;
        mesh.normals = of(Semantic::Normals).map_or(Ok(Vec::new()), vectors)?;
        if let Some(uvs) = of(Semantic::TexCoords(painted.uv_set)).or(of(Semantic::TexCoords(0))) {
            mesh.uvs =
                self.floats(uvs)?.into_iter().map(|uv| painted.uv_transform.transform_point2(Vec2::from(uv))).collect();
        }
        if let Some(colors) = of(Semantic::Colors(0)) {
            mesh.colors = self.floats(colors)?;
        }
        let targets = primitive.targets.iter().flatten().zip(pose.morph_weights);
        for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0).take(8) {
            let offsets = fitting(target.positions).map_or(Ok(Vec::new()), vectors)?;
            mesh.positions.iter_mut().zip(offsets).for_each(|(position, offset)| *position += offset * weight);
        }
        if let (Some(joints), Some(weights), false) =
            (of(Semantic::Joints(0)), of(Semantic::Weights(0)), pose.joints.is_empty())
        {
            skin(&mut mesh, &self.floats(joints)?, &self.floats(weights)?, pose.joints)?;
        }
        let corners = match primitive.indices {
            Some(indices) => self.elements(indices, |[index]| index as u32)?,
            None => (0..count as u32).collect(),
        };
        mesh.indices = match primitive.mode {
            Valid(Mode::TriangleStrip) => {
                corners.windows(3).enumerate().flat_map(|(n, at)| [at[0], at[1 + n % 2], at[2 - n % 2]]).collect()
            }
            Valid(Mode::TriangleFan) => corners.windows(3).flat_map(|at| [at[1], at[2], corners[0]]).collect(),
            _ => corners.as_chunks::<3>().0.as_flattened().to_vec(),
        };
        mesh.completed()
    }
}

fn skin(mesh: &mut Mesh, joints: &[[f32; 4]], weights: &[[f32; 4]], poses: &[DAffine3]) -> Result<(), String> {
    for (vertex, (joints, weights)) in joints.iter().zip(weights).enumerate() {
        let total: f32 = weights.iter().sum();
        if total <= 0.0 {
            continue;
        }
        let (mut matrix, mut translation) = (DMat3::ZERO, DVec3::ZERO);
        for (&joint, &weight) in joints.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let pose =
                poses.get(joint as usize).ok_or_else(|| damaged("a vertex names a joint that its skin lacks"))?;
            matrix += pose.matrix3 * f64::from(weight / total);
            translation += pose.translation * f64::from(weight / total);
        }
        mesh.positions[vertex] = (matrix * mesh.positions[vertex].as_dvec3() + translation).as_vec3();
        if let Some(normal) = mesh.normals.get_mut(vertex) {
            *normal = (normal_matrix(matrix) * normal.as_dvec3()).as_vec3().normalize_or(Vec3::Y);
        }
    }
    Ok(())
}
