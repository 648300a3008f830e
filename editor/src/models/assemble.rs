//! Gathers the meshes of a file into one surface for each material.

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DMat3, Vec2, Vec3};

use super::{Material, Model, Surface};

/// Surfaces by the index of their material in the file.
#[derive(Default)]
pub(super) struct Surfaces(BTreeMap<Option<usize>, (Mesh, Material)>);

impl Surfaces {
    /// Adds a copy of a mesh that went through [`complete`].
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

/// Makes a mesh as a file gave it keep the promises of [`Mesh`]. Without normals it is shaded flat.
pub(super) fn complete(mut mesh: Mesh) -> Result<Mesh, String> {
    let count = mesh.positions.len();
    if let Some(index) = mesh.indices.iter().find(|&&index| index as usize >= count) {
        return Err(format!("a triangle uses vertex {index} of only {count}; export it again"));
    }
    if mesh.uvs.len() != count {
        mesh.uvs.clear();
    }
    if mesh.colors.len() != count {
        mesh.colors.clear();
    }
    mesh.uvs.iter_mut().filter(|uv| !uv.is_finite()).for_each(|uv| *uv = Vec2::ZERO);
    if mesh.normals.len() == count && mesh.normals.iter().any(|normal| normal.length_squared() > 0.0) {
        return Ok(mesh);
    }
    fn by_corner<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
        indices.iter().filter_map(|&index| values.get(index as usize).copied()).collect()
    }
    let mut flat = Mesh::default();
    flat.positions = by_corner(&mesh.positions, &mesh.indices);
    flat.uvs = by_corner(&mesh.uvs, &mesh.indices);
    flat.colors = by_corner(&mesh.colors, &mesh.indices);
    flat.normals =
        mesh.triangles().flat_map(|[a, b, c]| [(b - a).cross(c - a).as_vec3().normalize_or(Vec3::Y); 3]).collect();
    flat.indices = (0..mesh.indices.len() as u32).collect();
    Ok(flat)
}
