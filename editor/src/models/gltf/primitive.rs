//! Turns one primitive into triangles.

use chunkwright_core::mesh::Mesh;
use glam::{Affine2, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::Document;
use super::compression::Draco;
use super::material::Painted;
use crate::models::Influence;
use crate::models::assemble::BAD_WEIGHTS;
use crate::models::hierarchy::Patch;
use crate::models::reader::Reader;

/// How a node bends its mesh.
pub(super) struct Bending<'a> {
    pub morph_weights: &'a [f32],
    /// How many its skin has.
    pub joints: usize,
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

    /// Empty where the primitive lacks it, or it does not have a value for each vertex.
    fn values<const N: usize>(
        &self,
        primitive: &Primitive,
        draco: Option<&Draco>,
        semantic: Semantic,
        count: Option<usize>,
    ) -> Result<Vec<[f32; N]>, String> {
        let (name, Some(index)) = (semantic.to_string(), attribute(primitive, semantic)) else { return Ok(Vec::new()) };
        let is_normalized = self.root.accessors.get(index.value()).is_some_and(|accessor| accessor.normalized);
        match draco.and_then(|draco| draco.floats(&name, is_normalized)) {
            Some(values) => Ok(values),
            None if count.is_none_or(|count| self.count(index) == Ok(count as u64)) => self.floats(index),
            None => Ok(Vec::new()),
        }
    }

    /// `None` for points and lines. Its surface is the number of its material, counted from 1.
    pub(super) fn patch(
        &self,
        primitive: &Primitive,
        painted: &Painted,
        bending: &Bending,
        reader: &mut Reader,
    ) -> Result<Option<Patch>, String> {
        let Some(size) = self.size(primitive)? else { return Ok(None) };
        let (mut mesh, draco) = (Mesh::default(), self.draco(primitive, size)?);
        let draco = draco.as_ref();
        mesh.positions =
            self.values(primitive, draco, Semantic::Positions, None)?.into_iter().map(Vec3::from).collect();
        let count = Some(mesh.positions.len());
        mesh.normals = self.values(primitive, draco, Semantic::Normals, count)?.into_iter().map(Vec3::from).collect();
        mesh.colors = self.values(primitive, draco, Semantic::Colors(0), count)?;
        let uvs = |&(set, transform): &(u64, Affine2)| -> Result<Vec<Vec2>, String> {
            let set = if attribute(primitive, Semantic::TexCoords(set as u32)).is_some() { set as u32 } else { 0 };
            Ok(self
                .values(primitive, draco, Semantic::TexCoords(set), count)?
                .into_iter()
                .map(|uv| transform.transform_point2(uv.into()))
                .collect())
        };
        mesh.uvs = uvs(painted.uvs.first().unwrap_or(&(0, Affine2::IDENTITY)))?;
        mesh.second_uvs = painted.uvs.get(1).map_or(Ok(Vec::new()), uvs)?;
        let targets = primitive.targets.iter().flatten().zip(bending.morph_weights);
        for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0).take(8) {
            let offsets = target.positions.filter(|&index| self.count(index) == Ok(mesh.positions.len() as u64));
            let offsets = offsets.map_or(Ok(Vec::new()), |index| self.floats(index))?;
            mesh.positions
                .iter_mut()
                .zip(offsets)
                .for_each(|(position, offset)| *position += Vec3::from(offset) * weight);
        }
        let mut influences = Vec::new();
        if bending.joints > 0 {
            let joints = self.values::<4>(primitive, draco, Semantic::Joints(0), count)?;
            let weights = self.values::<4>(primitive, draco, Semantic::Weights(0), count)?;
            reader.is_unusual |= weights.iter().any(|own| (own.iter().sum::<f32>() - 1.0).abs() > 0.01);
            influences.extend((0..mesh.positions.len()).map(|vertex| {
                let given = joints.get(vertex).into_iter().flatten().zip(weights.get(vertex).into_iter().flatten());
                Influence::new(given.map(|(&joint, &weight)| (joint as usize, weight)), bending.joints).unwrap_or_else(
                    || {
                        reader.warn(BAD_WEIGHTS.into());
                        Influence::FIRST_JOINT
                    },
                )
            }));
        }
        let corners = match (draco, primitive.indices) {
            (Some(draco), _) => draco.corners(),
            (None, Some(indices)) => self.elements(indices, |[index]| index as u32)?,
            (None, None) => (0..mesh.positions.len() as u32).collect(),
        };
        reader.is_unusual |= primitive.mode != Valid(Mode::Triangles);
        mesh.indices = match primitive.mode {
            _ if draco.is_some() => corners,
            Valid(Mode::TriangleStrip) => {
                corners.windows(3).enumerate().flat_map(|(n, at)| [at[0], at[1 + n % 2], at[2 - n % 2]]).collect()
            }
            Valid(Mode::TriangleFan) => corners.windows(3).flat_map(|at| [at[1], at[2], corners[0]]).collect(),
            _ => corners.as_chunks::<3>().0.as_flattened().to_vec(),
        };
        Patch::new(mesh, primitive.material.map_or(0, |index| index.value() + 1), influences, reader).map(Some)
    }
}
