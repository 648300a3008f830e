//! A model with its nodes, skins and clips.

use std::cell::Cell;
use std::sync::Arc;

use chunkwright_core::math::Pose;
use glam::DMat4;
use serde_json::{Value, json};

use super::figure::LargeMeshes;
use super::glb::{Glb, Node, Placement};
use super::images::{ImageFiles, Place};
use super::{Error, names};
use crate::models::{Channel, Hierarchy, Interpolation, Material, Model, Property};

/// What all placings of a model share.
pub(super) struct StoredModel {
    hierarchy: Arc<Hierarchy>,
    /// For each node.
    meshes: Vec<Option<usize>>,
    /// The position of the clip that plays.
    playing: Option<usize>,
    /// For each clip, the samplers of its channels.
    samplers: Vec<Vec<Value>>,
    is_placed: Cell<bool>,
}

impl StoredModel {
    /// `materials` has one for each of the model's surfaces.
    pub fn new(
        glb: &mut Glb,
        known: &mut LargeMeshes,
        model: &Model,
        materials: &[Material],
        playing: Option<usize>,
    ) -> Result<Self, Error> {
        let (hierarchy, mut meshes) = (model.hierarchy.clone(), Vec::new());
        let indices: Vec<usize> = materials.iter().map(|material| glb.material(material)).collect();
        for node in &hierarchy.nodes {
            let Some(first) = node.patches.first().map(|patch| &patch.mesh) else {
                meshes.push(None);
                continue;
            };
            let key = (Arc::as_ptr(first), node.patches.iter().map(|patch| indices[patch.surface]).collect());
            if !known.contains_key(&key) {
                let primitives =
                    node.patches.iter().map(|it| glb.primitive(&it.mesh, &materials[it.surface], &it.influences));
                let primitives = primitives.filter_map(Result::transpose).collect::<Result<_, _>>()?;
                known.insert(key.clone(), (first.clone(), glb.mesh(&node.name, primitives)));
            }
            meshes.push(known[&key].1);
        }
        let samplers =
            hierarchy.clips.iter().map(|clip| clip.channels.iter().map(|channel| sampler(glb, channel)).collect());
        Ok(Self { samplers: samplers.collect(), hierarchy, meshes, playing, is_placed: Cell::new(false) })
    }

    /// Adds its nodes, and returns the topmost. The first placing gets all its clips, and the others the one that plays.
    pub fn place(&self, glb: &mut Glb) -> Result<Vec<usize>, Error> {
        let nodes = &self.hierarchy.nodes;
        let (mut written, mut children, mut roots) = (vec![0; nodes.len()], vec![Vec::new(); nodes.len()], Vec::new());
        for (position, node) in nodes.iter().enumerate().rev() {
            let (scale, rotation, translation) = node.rest;
            let is_sound = scale.as_vec3().is_finite() && translation.as_vec3().is_finite();
            let mut own = Node { children: std::mem::take(&mut children[position]), ..Node::default() };
            own.children.reverse();
            own.placement = if is_sound {
                Placement::scaled(Pose::new(translation, rotation), scale)
            } else {
                Placement::default()
            };
            if node.skin.is_empty() {
                (own.name, own.mesh) = (names::artists(&node.name), self.meshes[position]);
            }
            written[position] = glb.node_as_named(&own)?;
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(written[position]);
        }
        for (node, &mesh) in
            nodes.iter().zip(&self.meshes).filter(|(node, mesh)| !node.skin.is_empty() && mesh.is_some())
        {
            let matrices =
                glb.buffer.numbers(node.skin.iter().map(|(_, unbind)| DMat4::from(*unbind).as_mat4().to_cols_array()));
            let joints: Vec<usize> = node.skin.iter().map(|&(joint, _)| written[joint]).collect();
            let skin = Some(glb.skins.index(json!({"joints": joints, "inverseBindMatrices": matrices})));
            let skinned =
                glb.node_as_named(&Node { name: names::artists(&node.name), mesh, skin, ..Node::default() })?;
            glb.skinned.push(skinned);
        }
        let others = if self.is_placed.replace(true) { 0..0 } else { 0..self.samplers.len() };
        for position in self.playing.into_iter().chain(others.filter(|&other| Some(other) != self.playing)) {
            let clip = &self.hierarchy.clips[position];
            let channels = clip.channels.iter().zip(&self.samplers[position]).map(|(channel, sampler)| {
                let path = match channel.property {
                    Property::Translation => "translation",
                    Property::Rotation => "rotation",
                    Property::Scale => "scale",
                };
                (sampler.clone(), written[channel.node], path)
            });
            glb.animate((clip.name.clone(), position, clip.seconds.to_bits()), channels)?;
        }
        roots.reverse();
        Ok(roots)
    }
}

fn sampler(glb: &mut Glb, channel: &Channel) -> Value {
    let (interpolation, values) = match channel.interpolation {
        Interpolation::Step => ("STEP", &channel.values[..]),
        Interpolation::Linear => ("LINEAR", &channel.values[..]),
        // glTF has no curve through one key.
        Interpolation::Cubic if channel.times.len() == 1 => ("STEP", &channel.values[1..2]),
        Interpolation::Cubic => ("CUBICSPLINE", &channel.values[..]),
    };
    let output = match channel.property {
        Property::Rotation => glb.buffer.numbers(values.iter().map(|value| value.to_array())),
        Property::Translation | Property::Scale => {
            glb.buffer.numbers(values.iter().map(|value| value.truncate().to_array()))
        }
    };
    json!({"input": glb.buffer.numbers(channel.times.iter().map(|&time| [time])), "output": output, "interpolation": interpolation})
}

/// The model as a GLB that needs no extension to be read, and then its images, each with its name beside that.
pub fn plain_glb(model: &Model, name: &str) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let files = ImageFiles::new(Place::Beside);
    let mut glb = Glb::naming(Some(files.clone()));
    let materials: Vec<Material> = model.surfaces.iter().map(|surface| surface.material.clone()).collect();
    let mut roots =
        StoredModel::new(&mut glb, &mut LargeMeshes::default(), model, &materials, None)?.place(&mut glb)?;
    // A skin's joints need a common ancestor.
    if !glb.skinned.is_empty() && roots.len() > 1 {
        roots = vec![glb.node(&Node { children: roots, ..Node::default() })?];
    }
    Ok([(format!("{name}.glb"), glb.finish(name, &roots)?)].into_iter().chain(files.take_new()).collect())
}
