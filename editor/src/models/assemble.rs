//! Gathers the meshes of a file into one surface for each material.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DMat3, Vec2};

use super::{Material, Model, Surface};

/// Surfaces by the index of their material in the file.
#[derive(Default)]
pub(super) struct Surfaces(BTreeMap<Option<usize>, (Mesh, Material)>);

impl Surfaces {
    /// Adds a copy of a mesh that went through [`Mesh::completed`].
    pub fn add(
        &mut self,
        mesh: &Mesh,
        model_from_mesh: DAffine3,
        (index, material): (Option<usize>, &Material),
    ) -> Result<(), String> {
        let (all, _) = self.0.entry(index).or_insert_with(|| (Mesh::default(), material.clone()));
        let first = all.positions.len();
        all.positions.extend(mesh.positions.iter().map(|at| model_from_mesh.transform_point3(at.as_dvec3()).as_vec3()));
        if !all.positions[first..].iter().all(|position| position.is_finite()) {
            return Err("a vertex is not at a finite position; export it again".into());
        }
        let for_normals = normal_matrix(model_from_mesh.matrix3);
        all.normals
            .extend(mesh.normals.iter().map(|n| (for_normals * n.as_dvec3()).normalize_or(glam::DVec3::Y).as_vec3()));
        append_optional(&mut all.uvs, &mesh.uvs, first..all.positions.len(), Vec2::ZERO);
        append_optional(&mut all.colors, &mesh.colors, first..all.positions.len(), [1.0; 4]);
        let mirrored = model_from_mesh.matrix3.determinant() < 0.0;
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            all.indices.extend(if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| index + first as u32));
        }
        Ok(())
    }

    pub fn into_model(self, mut warnings: Vec<String>) -> Model {
        let filled = self.0.into_values().filter(|(mesh, _)| !mesh.indices.is_empty());
        let surfaces: Vec<Surface> =
            filled.map(|(mesh, material)| Surface { mesh: Arc::new(mesh), material }).collect();
        if surfaces.is_empty() {
            warnings.push("the model has no triangles, so nothing is drawn".into());
        }
        Model::new(surfaces, warnings)
    }
}

impl Model {
    pub fn new(surfaces: Vec<Surface>, warnings: Vec<String>) -> Self {
        let geometry = match &surfaces[..] {
            [only] => only.mesh.clone(),
            _ => {
                let mut all = Mesh::default();
                for Surface { mesh, .. } in &surfaces {
                    all.indices.extend(mesh.indices.iter().map(|index| index + all.positions.len() as u32));
                    all.positions.extend(&mesh.positions);
                }
                Arc::new(all)
            }
        };
        Self { bounds: geometry.bounds(), surfaces, geometry, warnings }
    }
}

/// The inverse transpose up to a positive factor, which also exists where a scale is 0.
pub(super) fn normal_matrix(matrix: DMat3) -> DMat3 {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if matrix.determinant() < 0.0 { -1.0 } else { 1.0 }
}

fn append_optional<T: Copy>(all: &mut Vec<T>, new: &[T], vertices: std::ops::Range<usize>, absent: T) {
    if !all.is_empty() || !new.is_empty() {
        all.resize(vertices.start, absent);
        all.extend(new);
        all.resize(vertices.end, absent);
    }
}
