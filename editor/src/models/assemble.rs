//! Makes a model of what a reader has found.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};

use super::hierarchy::Patch;
use super::reader::Reader;
use super::{Basis, Hierarchy, Influence, Material, Model, Node, Surface};

/// Of a whole scene once it is unpacked, with every instance counted.
pub(super) const MAX_TRIANGLES: u64 = 20_000_000;
pub(super) const MAX_VERTICES: u64 = 30_000_000;
pub(super) const MAX_PLACEMENTS: u64 = 1_000_000;
/// Of all its clips together.
pub(super) const MAX_KEYS: u64 = 20_000_000;
pub(super) const TOO_LARGE: &str =
    "it is over the limit of 20,000,000 triangles, 30,000,000 vertices or 1,000,000 placed meshes; simplify it";
pub(super) const TOO_MANY_KEYS: &str = "some animations are left out, as they are over the limit of 20,000,000 keys";
pub(super) const BAD_NORMALS: &str = "some normals are no direction, so they follow the faces";
pub(super) const BAD_WEIGHTS: &str = "some vertices have no usable skin weights, so they follow the first joint";

/// A file's nodes, in which each patch's `surface` is still a key of `materials`.
#[derive(Default)]
pub(super) struct Found {
    pub hierarchy: Hierarchy,
    pub materials: BTreeMap<usize, Material>,
}

impl Found {
    pub fn into_model(self, mut warnings: Vec<String>, is_plain: bool) -> Result<Model, String> {
        let Self { mut hierarchy, materials } = self;
        hierarchy.nodes.iter_mut().for_each(|node| node.patches.retain(|patch| !patch.mesh.indices.is_empty()));
        let patches = hierarchy.nodes.iter().flat_map(|node| &node.patches);
        let used = Vec::from_iter(patches.map(|patch| patch.surface).collect::<BTreeSet<_>>());
        for patch in hierarchy.nodes.iter_mut().flat_map(|node| &mut node.patches) {
            patch.surface = used.partition_point(|&key| key < patch.surface);
        }
        let mut parts = vec![Vec::new(); used.len()];
        hierarchy
            .posed(None)
            .into_iter()
            .for_each(|(patch, mesh, transform)| parts[patch.surface].push((mesh, transform)));
        let surface = |(parts, key): (Vec<_>, _)| Surface {
            mesh: joined(&parts),
            material: materials.get(key).cloned().unwrap_or_default(),
        };
        let surfaces: Vec<Surface> = parts.into_iter().zip(&used).map(surface).collect();
        if !surfaces.iter().flat_map(|surface| &surface.mesh.positions).all(|position| position.is_finite()) {
            return Err("a vertex is not at a finite position; export it again".into());
        }
        if surfaces.is_empty() {
            warnings.push("the model has no triangles, so nothing is drawn".into());
        }
        Ok(Model { hierarchy: hierarchy.into(), is_plain, ..Model::new(surfaces, warnings) })
    }
}

impl Patch {
    /// Of a mesh as a file gave it. Without normals it is shaded flat.
    pub(super) fn new(
        mut mesh: Mesh,
        surface: usize,
        mut influences: Vec<Influence>,
        reader: &mut Reader,
    ) -> Result<Self, String> {
        let count = mesh.positions.len();
        if let Some(index) = mesh.indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!("a triangle uses vertex {index} of only {count}; export it again"));
        }
        mesh.uvs.iter_mut().chain(&mut mesh.second_uvs).filter(|uv| !uv.is_finite()).for_each(|uv| *uv = Vec2::ZERO);
        let facing = |[a, b, c]: [DVec3; 3]| [(b - a).cross(c - a).as_vec3().normalize_or(Vec3::Y); 3];
        mesh.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        if mesh.normals.iter().all(|normal| *normal == Vec3::ZERO) {
            fn by_corner<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
                *values = indices.iter().filter_map(|&index| values.get(index as usize).copied()).collect();
            }
            mesh.normals = mesh.triangles().flat_map(facing).collect();
            let indices = std::mem::replace(&mut mesh.indices, (0..mesh.normals.len() as u32).collect());
            by_corner(&mut mesh.positions, &indices);
            by_corner(&mut mesh.uvs, &indices);
            by_corner(&mut mesh.second_uvs, &indices);
            by_corner(&mut mesh.colors, &indices);
            by_corner(&mut influences, &indices);
        } else if mesh.normals.contains(&Vec3::ZERO) {
            reader.warn(BAD_NORMALS.into());
            for (&index, facing) in mesh.indices.iter().zip(Vec::from_iter(mesh.triangles().flat_map(facing))) {
                mesh.normals[index as usize] = mesh.normals[index as usize].normalize_or(facing);
            }
        }
        Ok(Self { mesh: mesh.into(), surface, influences: influences.into() })
    }
}

fn joined(parts: &[(Arc<Mesh>, DAffine3)]) -> Arc<Mesh> {
    if let [(only, transform)] = parts
        && *transform == DAffine3::IDENTITY
    {
        return only.clone();
    }
    let mut all = Mesh::default();
    for (mesh, model_from_mesh) in parts {
        let first = all.positions.len();
        all.positions.extend(mesh.positions.iter().map(|at| model_from_mesh.transform_point3(at.as_dvec3()).as_vec3()));
        let for_normals = normal_matrix(model_from_mesh.matrix3);
        all.normals
            .extend(mesh.normals.iter().map(|it| (for_normals * it.as_dvec3()).normalize_or(DVec3::Y).as_vec3()));
        append_optional(&mut all.uvs, &mesh.uvs, first..all.positions.len(), Vec2::ZERO);
        append_optional(&mut all.second_uvs, &mesh.second_uvs, first..all.positions.len(), Vec2::ZERO);
        append_optional(&mut all.colors, &mesh.colors, first..all.positions.len(), [1.0; 4]);
        let mirrored = model_from_mesh.matrix3.determinant() < 0.0;
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            all.indices.extend(if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| index + first as u32));
        }
    }
    Arc::new(all)
}

impl Model {
    /// With one node, which has no name.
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
        let patch =
            |(surface, own): (usize, &Surface)| Patch { mesh: own.mesh.clone(), surface, influences: Arc::default() };
        let node = Node { patches: surfaces.iter().enumerate().map(patch).collect(), ..Node::at_origin() };
        let hierarchy = Arc::new(Hierarchy { nodes: vec![node], clips: Vec::new() });
        Self { bounds: geometry.bounds(), surfaces, geometry, hierarchy, is_plain: false, warnings }
    }

    /// Its surfaces in metres, with Y up, to be measured.
    pub fn upright(self: &Arc<Self>, basis: Basis) -> Arc<Self> {
        if basis == Basis::default() {
            return self.clone();
        }
        let turned = |own: &Surface| Surface { mesh: joined(&[(own.mesh.clone(), basis.transform())]), ..own.clone() };
        Arc::new(Self::new(self.surfaces.iter().map(turned).collect(), self.warnings.clone()))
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
