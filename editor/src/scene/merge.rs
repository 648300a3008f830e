//! Joins a figure's small pieces into one mesh a material, since each draw call has a price.

use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::Color;
use glam::{DAffine3, Vec2, Vec4};

use super::Piece;
use crate::models::{Material, Surface};

/// A mesh with more vertices is worth a draw call, and is shared instead of copied.
pub const SMALL_MESH: usize = 1500;
/// Past so many copied vertices the rest of a figure stays as instances, which bounds its memory.
pub const COPIED_VERTICES: usize = 200_000;

pub(super) fn merge<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<Piece> {
    let (mut merged, mut groups, mut copied) = (Vec::new(), Vec::<Vec<&Piece>>::new(), 0);
    for piece in pieces {
        let vertices = piece.surface.mesh.positions.len();
        if vertices > SMALL_MESH || copied > COPIED_VERTICES || piece.surface.material.blends() {
            merged.push(piece.clone());
            continue;
        }
        copied += vertices;
        let drawing = piece.surface.material.drawing();
        match groups.iter_mut().find(|group| group[0].surface.material.drawing() == drawing) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    merged.extend(groups.iter().map(|group| if let [only] = group[..] { only.clone() } else { join(group) }));
    merged
}

/// At least one piece, as one in the figure's space. Their materials' colours go into the vertices.
pub fn join(group: &[&Piece]) -> Piece {
    let mut joined = Mesh::default();
    let mut bounds = group[0].bounds;
    let has_second_uvs = group.iter().any(|piece| !piece.surface.mesh.second_uvs.is_empty());
    for piece in group {
        let (mesh, transform) = (&piece.surface.mesh, piece.figure_from_surface.as_affine3a());
        let (first, axes) = (joined.positions.len() as u32, transform.matrix3);
        let is_mirrored = axes.determinant() < 0.0;
        // The cofactors turn normals as the inverse transpose does, and exist for a flattened part too.
        let [x, y, z] =
            [axes.y_axis.cross(axes.z_axis), axes.z_axis.cross(axes.x_axis), axes.x_axis.cross(axes.y_axis)];
        let for_normals = glam::Mat3A::from_cols(x, y, z) * if is_mirrored { -1.0 } else { 1.0 };
        let tint = Vec4::from(piece.surface.material.color.to_linear());
        for (index, &position) in mesh.positions.iter().enumerate() {
            let normal = mesh.normals.get(index).copied().unwrap_or(glam::Vec3::Y);
            joined.positions.push(transform.transform_point3(position));
            joined.normals.push((for_normals * normal).normalize_or(glam::Vec3::Y));
            joined.uvs.push(mesh.uvs.get(index).copied().unwrap_or(Vec2::ZERO));
            joined.second_uvs.extend(has_second_uvs.then(|| mesh.second_uvs.get(index).copied().unwrap_or(Vec2::ZERO)));
            joined.colors.push(mesh.colors.get(index).map_or(tint, |&color| Vec4::from(color) * tint).into());
        }
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            joined.indices.extend(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index));
        }
        bounds = bounds.union(piece.bounds);
    }
    let material = Material { color: Color::WHITE, ..group[0].surface.material.clone() };
    let surface = Surface { mesh: Arc::new(joined), material };
    Piece { surface, figure_from_surface: DAffine3::IDENTITY, bounds, ..group[0].clone() }
}
