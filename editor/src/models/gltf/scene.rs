//! Walks the default scene and places every mesh in it.

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{Accessor, Index, Node};

use super::primitive::RestPose;
use super::{Document, MAX_TRIANGLES, MAX_VERTICES, damaged, item};
use crate::models::assemble::Surfaces;
use crate::models::reader::Reader;

const MAX_PLACEMENTS: u64 = 1_000_000;

/// A node with its transform into the model's space.
type Placed = (Index<Node>, DAffine3);

impl Document<'_> {
    pub(super) fn surfaces(&self, reader: &mut Reader) -> Result<Surfaces, String> {
        let nodes = self.placed_nodes()?;
        self.check_size(&nodes)?;
        let transforms: HashMap<usize, DAffine3> = nodes.iter().map(|(node, at)| (node.value(), *at)).collect();
        let mut surfaces = Surfaces::default();
        for &(index, model_from_node) in &nodes {
            let node = &self.root.nodes[index.value()];
            let Some(mesh) = node.mesh.map(|mesh| &self.root.meshes[mesh.value()]) else { continue };
            let joints = self.joints(node, &transforms)?;
            // Joints alone place a skinned mesh.
            let model_from_node = if joints.is_empty() { model_from_node } else { DAffine3::IDENTITY };
            let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
            let instances = self.instances(node)?;
            for primitive in &mesh.primitives {
                if self.size(primitive)?.is_none() {
                    reader.warn("points and lines are left out".into());
                    continue;
                }
                let painted = self.material(primitive.material, reader);
                let triangles = self.mesh(primitive, &painted, &RestPose { morph_weights, joints: &joints })?;
                let material = (primitive.material.map(|index| index.value()), &painted.material);
                for &node_from_mesh in &instances {
                    surfaces.add(&triangles, model_from_node * node_from_mesh, material)?;
                }
            }
        }
        Ok(surfaces)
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
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, DAffine3::IDENTITY, 0)).collect();
        let mut placed = Vec::new();
        while let Some((index, model_from_parent, depth)) = waiting.pop() {
            let node = item(all, index, "node")?;
            if depth >= all.len() {
                return Err(damaged("a node contains itself"));
            }
            if (placed.len() + waiting.len()) as u64 >= MAX_PLACEMENTS {
                return Err("it is over the limit of 1,000,000 nodes; join its meshes".into());
            }
            let model_from_node = model_from_parent * parent_from_node(node);
            placed.push((index, model_from_node));
            waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, model_from_node, depth + 1)));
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
                let limits = "20,000,000 triangles, 30,000,000 vertices or 1,000,000 placed meshes";
                return Err(format!("it is over the limit of {limits}; simplify it"));
            }
        }
        Ok(())
    }

    fn instance_count(&self, node: &Node) -> Result<u64, String> {
        let accessors = ["TRANSLATION", "ROTATION", "SCALE"].into_iter().filter_map(|name| instancing(node, name));
        let counts: Vec<u64> = accessors.map(|accessor| self.count(accessor)).collect::<Result<_, _>>()?;
        Ok(counts.into_iter().max().unwrap_or(1))
    }

    fn instances(&self, node: &Node) -> Result<Vec<DAffine3>, String> {
        let vectors = |name| instancing(node, name).map_or(Ok(Vec::new()), |index| self.elements(index, DVec3::from));
        let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations = instancing(node, "ROTATION").map_or(Ok(Vec::new()), |index| self.floats(index))?;
        let instance = |n: usize| {
            DAffine3::from_scale_rotation_translation(
                scales.get(n).copied().unwrap_or(DVec3::ONE),
                rotations.get(n).copied().map_or(DQuat::IDENTITY, unit_rotation),
                translations.get(n).copied().unwrap_or_default(),
            )
        };
        Ok((0..self.instance_count(node)? as usize).map(instance).collect())
    }

    fn joints(&self, node: &Node, transforms: &HashMap<usize, DAffine3>) -> Result<Vec<DAffine3>, String> {
        let Some(skin) = node.skin else { return Ok(Vec::new()) };
        let skin = item(&self.root.skins, skin, "skin")?;
        let matrix = |columns| DAffine3::from_mat4(DMat4::from_cols_array(&columns));
        let unbind = match skin.inverse_bind_matrices {
            Some(matrices) if self.count(matrices)? > 2 * skin.joints.len() as u64 + 1024 => {
                return Err(damaged("a skin has more matrices than joints"));
            }
            Some(matrices) => self.elements(matrices, matrix)?,
            None => Vec::new(),
        };
        let pose = |(n, joint): (usize, &Index<Node>)| {
            Some(*transforms.get(&joint.value())? * unbind.get(n).copied().unwrap_or_default())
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

fn parent_from_node(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(columns) => DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4()),
        None => DAffine3::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
            node.rotation.map_or(DQuat::IDENTITY, |rotation| unit_rotation(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
        ),
    }
}
