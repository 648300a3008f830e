//! Walks the default scene and places every mesh in it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node};

use super::primitive::Bending;
use super::{Document, damaged, item};
use crate::models;
use crate::models::assemble::{Found, MAX_PLACEMENTS, MAX_TRIANGLES, MAX_VERTICES, TOO_LARGE};
use crate::models::hierarchy::Patch;
use crate::models::reader::Reader;

const INSTANCING: [&str; 3] = ["TRANSLATION", "ROTATION", "SCALE"];

/// A node, with the position of its parent among those before it.
type Placed = (Index<Node>, Option<usize>);
/// A scale, a rotation and a translation.
type Parts = (DVec3, DQuat, DVec3);

impl Document<'_> {
    pub(super) fn scene(&self, reader: &mut Reader) -> Result<Found, String> {
        let placed = self.placed_nodes()?;
        self.check_size(&placed)?;
        let positions: HashMap<usize, usize> = placed.iter().map(|(node, _)| node.value()).zip(0..).collect();
        let (mut found, mut instances, mut known) = (Found::default(), Vec::new(), HashMap::new());
        for (position, &(index, parent)) in placed.iter().enumerate() {
            let source = &self.root.nodes[index.value()];
            let mut node = bare_node(source, parent);
            if let Some(mesh) = source.mesh {
                node.skin = self.joints(source, &positions)?;
                let key = (mesh.value(), node.skin.len(), source.weights.is_some().then_some(position));
                node.patches = match known.entry(key) {
                    Entry::Occupied(known) => Vec::clone(known.get()),
                    Entry::Vacant(new) => {
                        new.insert(self.patches(source, node.skin.len(), &mut found, reader)?).clone()
                    }
                };
                if INSTANCING.iter().any(|name| instancing(source, name).is_some()) && node.skin.is_empty() {
                    let patches = std::mem::take(&mut node.patches);
                    let copy = |parts| models::Node {
                        patches: patches.clone(),
                        ..models::Node::new("", Some(position), parts)
                    };
                    instances.extend(self.instances(source)?.into_iter().map(copy));
                }
            }
            found.hierarchy.nodes.push(node);
        }
        found.hierarchy.nodes.append(&mut instances);
        found.hierarchy.clips = self.clips(&positions, reader);
        Ok(found)
    }

    fn patches(
        &self,
        node: &Node,
        joints: usize,
        found: &mut Found,
        reader: &mut Reader,
    ) -> Result<Vec<Patch>, String> {
        let Some(mesh) = node.mesh.map(|mesh| &self.root.meshes[mesh.value()]) else { return Ok(Vec::new()) };
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let mut patches = Vec::new();
        for primitive in &mesh.primitives {
            let painted = self.material(primitive.material.map(|index| index.value()), reader);
            match self.patch(primitive, &painted, &Bending { morph_weights, joints }, reader)? {
                Some(patch) => {
                    found.materials.insert(patch.surface, painted.material);
                    patches.push(patch);
                }
                None => reader.warn("points and lines are left out".into()),
            }
        }
        Ok(patches)
    }

    fn placed_nodes(&self) -> Result<Vec<Placed>, String> {
        let all = &self.root.nodes;
        let roots = match self.root.scene.or((!self.root.scenes.is_empty()).then_some(Index::new(0))) {
            Some(scene) => item(&self.root.scenes, scene, "scene")?.nodes.clone(),
            None => {
                let children = all.iter().filter_map(|node| node.children.as_ref()).flatten();
                let children: HashSet<usize> = children.map(|child| child.value()).collect();
                (0..all.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect()
            }
        };
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, None, 0)).collect();
        let mut placed = Vec::new();
        while let Some((index, parent, depth)) = waiting.pop() {
            let node = item(all, index, "node")?;
            if depth >= all.len() {
                return Err(damaged("a node contains itself"));
            }
            if (placed.len() + waiting.len()) as u64 >= MAX_PLACEMENTS {
                return Err("it is over the limit of 1,000,000 nodes; join its meshes".into());
            }
            waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, Some(placed.len()), depth + 1)));
            placed.push((index, parent));
        }
        Ok(placed)
    }

    /// Refuses a scene that is too large before anything is built: a tiny file can describe one.
    fn check_size(&self, nodes: &[Placed]) -> Result<(), String> {
        let (mut triangles, mut vertices, mut placements) = (0u64, 0u64, 0u64);
        for node in nodes.iter().map(|(index, _)| &self.root.nodes[index.value()]) {
            let Some(mesh) = node.mesh else { continue };
            let primitives = &item(&self.root.meshes, mesh, "mesh")?.primitives;
            let copies = self.instance_count(node)?.max(1);
            let joints =
                node.skin.and_then(|skin| self.root.skins.get(skin.value())).map_or(0, |skin| skin.joints.len());
            placements = placements.saturating_add(copies.saturating_mul((primitives.len().max(1) + joints) as u64));
            for primitive in primitives {
                let size = self.size(primitive)?.unwrap_or_default();
                triangles = triangles.saturating_add(size.0.saturating_mul(copies));
                vertices = vertices.saturating_add(size.1.saturating_mul(copies));
            }
            if triangles > MAX_TRIANGLES || vertices > MAX_VERTICES || placements > MAX_PLACEMENTS {
                return Err(TOO_LARGE.into());
            }
        }
        Ok(())
    }

    fn instance_count(&self, node: &Node) -> Result<u64, String> {
        let accessors = INSTANCING.into_iter().filter_map(|name| instancing(node, name));
        let counts: Vec<u64> = accessors.map(|accessor| self.count(accessor)).collect::<Result<_, _>>()?;
        Ok(counts.into_iter().max().unwrap_or(1))
    }

    fn instances(&self, node: &Node) -> Result<Vec<Parts>, String> {
        let vectors = |name| instancing(node, name).map_or(Ok(Vec::new()), |index| self.elements(index, DVec3::from));
        let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations = instancing(node, "ROTATION").map_or(Ok(Vec::new()), |index| self.floats(index))?;
        let instance = |n: usize| {
            (
                scales.get(n).copied().unwrap_or(DVec3::ONE),
                rotations.get(n).copied().map_or(DQuat::IDENTITY, unit_rotation),
                translations.get(n).copied().unwrap_or_default(),
            )
        };
        Ok((0..self.instance_count(node)? as usize).map(instance).collect())
    }

    fn joints(&self, node: &Node, positions: &HashMap<usize, usize>) -> Result<Vec<(usize, DAffine3)>, String> {
        let Some(skin) = node.skin else { return Ok(Vec::new()) };
        let skin = item(&self.root.skins, skin, "skin")?;
        let mut primitives = node.mesh.iter().flat_map(|mesh| &self.root.meshes[mesh.value()].primitives);
        if !primitives.any(|primitive| primitive.attributes.contains_key(&Valid(Semantic::Joints(0)))) {
            return Ok(Vec::new());
        }
        let matrix = |columns| DAffine3::from_mat4(DMat4::from_cols_array(&columns));
        let unbind = match skin.inverse_bind_matrices {
            Some(matrices) if self.count(matrices)? > 2 * skin.joints.len() as u64 + 1024 => {
                return Err(damaged("a skin has more matrices than joints"));
            }
            Some(matrices) => self.elements(matrices, matrix)?,
            None => Vec::new(),
        };
        let pose = |(n, joint): (usize, &Index<Node>)| {
            Some((*positions.get(&joint.value())?, unbind.get(n).copied().unwrap_or_default()))
        };
        // A skeleton outside the scene has no pose, which leaves the mesh as it was bound.
        Ok(skin.joints.iter().enumerate().map(pose).collect::<Option<_>>().unwrap_or_default())
    }
}

fn instancing(node: &Node, attribute: &str) -> Option<Index<Accessor>> {
    let index = node.extensions.as_ref()?.others.get("EXT_mesh_gpu_instancing")?.get("attributes")?.get(attribute)?;
    Some(Index::new(index.as_u64()?.try_into().unwrap_or(u32::MAX)))
}

fn unit_rotation(components: [f32; 4]) -> DQuat {
    DQuat::from_vec4(glam::DVec4::from(Quat::from_array(components).as_dquat()).normalize_or(glam::DVec4::W))
}

fn bare_node(node: &Node, parent: Option<usize>) -> models::Node {
    let name = node.name.as_deref().unwrap_or_default();
    match &node.matrix {
        Some(columns) => {
            let parent_from_node = DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4());
            let (scale, rotation, translation) = parent_from_node.to_scale_rotation_translation();
            let parts = (scale, unit_rotation(rotation.as_quat().to_array()), translation);
            models::Node { parent_from_node, ..models::Node::new(name, parent, parts) }
        }
        None => {
            let scale = node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3();
            let rotation = node.rotation.map_or(DQuat::IDENTITY, |rotation| unit_rotation(rotation.0));
            models::Node::new(
                name,
                parent,
                (scale, rotation, node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3()),
            )
        }
    }
}
