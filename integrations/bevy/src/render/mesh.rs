//! Makes Bevy's meshes.

use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

/// What is not there for every vertex is left out. Without normals it is shaded flat.
pub fn from_core(source: &chunkwright_core::mesh::Mesh) -> Mesh {
    let attributes: [(_, VertexAttributeValues); 4] = [
        (Mesh::ATTRIBUTE_POSITION, Vec::from_iter(source.positions.iter().map(|it| it.to_array())).into()),
        (Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(source.normals.iter().map(|it| it.to_array())).into()),
        (Mesh::ATTRIBUTE_UV_0, Vec::from_iter(source.uvs.iter().map(|it| it.to_array())).into()),
        (Mesh::ATTRIBUTE_COLOR, source.colors.clone().into()),
    ];
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default());
    for (attribute, values) in attributes.into_iter().filter(|(_, values)| values.len() == source.positions.len()) {
        mesh.insert_attribute(attribute, values);
    }
    mesh.insert_indices(Indices::U32(source.indices.clone()));
    if mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL) {
        mesh
    } else {
        mesh.with_duplicated_vertices().with_computed_flat_normals()
    }
}

/// A normal map needs them. A mesh without texture coordinates gets none.
pub fn with_tangents(mut mesh: Mesh) -> Mesh {
    _ = mesh.generate_tangents();
    mesh
}

/// `None` where it shears or flattens, which no `Transform` can.
pub fn unsheared(affine: Affine3A) -> Option<Transform> {
    let [x, y, z] = [affine.x_axis, affine.y_axis, affine.z_axis].map(Vec3A::normalize);
    [x.dot(y), y.dot(z), z.dot(x)]
        .iter()
        .all(|cosine| cosine.abs() < 1e-5)
        .then(|| Transform::from_matrix(affine.into()))
}

/// The `Transform` under which Bevy draws the mesh rightly, if there is one. It cannot shear, it turns a mirrored
/// mesh inside out, and it draws no skinned or morphing mesh without its joints or weights.
pub fn as_transform(mesh: &Mesh, affine: Affine3A) -> Option<Transform> {
    let is_rigid = !mesh.contains_attribute(Mesh::ATTRIBUTE_JOINT_INDEX) && !mesh.has_morph_targets();
    unsheared(affine).filter(|_| is_rigid && affine.matrix3.determinant() > 0.0)
}

/// A copy at rest, with any transform worked into its vertices.
pub fn baked(source: &Mesh, affine: Affine3A) -> Mesh {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = affine.matrix3;
    let handedness = if affine.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
    // The cofactors, which exist also where a part is flat.
    let for_normals = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness;
    let mut mesh = Mesh::new(source.primitive_topology(), RenderAssetUsages::default());
    for (&attribute, values) in source.attributes() {
        let mut values = values.clone();
        match &mut values {
            _ if [Mesh::ATTRIBUTE_JOINT_INDEX.id, Mesh::ATTRIBUTE_JOINT_WEIGHT.id].contains(&attribute.id) => continue,
            VertexAttributeValues::Float32x3(positions) if attribute.id == Mesh::ATTRIBUTE_POSITION.id => {
                positions.iter_mut().for_each(|it| *it = affine.transform_point3((*it).into()).into());
            }
            VertexAttributeValues::Float32x3(normals) if attribute.id == Mesh::ATTRIBUTE_NORMAL.id => {
                normals.iter_mut().for_each(|it| *it = (for_normals * Vec3::from(*it)).normalize_or(Vec3::Y).into());
            }
            VertexAttributeValues::Float32x4(tangents) if attribute.id == Mesh::ATTRIBUTE_TANGENT.id => {
                for tangent in tangents {
                    let direction = affine.transform_vector3(Vec3::from_slice(tangent)).normalize_or(Vec3::X);
                    *tangent = direction.extend(tangent[3] * handedness).into();
                }
            }
            _ => {}
        }
        mesh.insert_attribute(attribute, values);
    }
    let in_order = || Indices::U32((0..source.count_vertices() as u32).collect());
    mesh.insert_indices(source.indices().cloned().unwrap_or_else(in_order));
    if handedness < 0.0 {
        // It fails only for points and broken triangles, which have no front.
        _ = mesh.invert_winding();
    }
    mesh
}
