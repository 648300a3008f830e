//! A model's nodes, skins and clips, and its pose at a time.

use std::sync::Arc;

use chunkwright_core::mesh::Mesh;
use glam::{DAffine3, DMat3, DQuat, DVec3, Quat, Vec3, Vec4};

use super::assemble::normal_matrix;

#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    pub clips: Vec<Clip>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub parent_from_node: DAffine3,
    /// That as a scale, a rotation and a translation, which channels replace.
    pub rest: (DVec3, DQuat, DVec3),
    pub patches: Vec<Patch>,
    /// The joints, each with the transform of the mesh into it. They alone place a skinned mesh.
    pub skin: Vec<(usize, DAffine3)>,
}

/// A node's triangles of one material.
#[derive(Clone, Debug)]
pub struct Patch {
    pub mesh: Arc<Mesh>,
    /// The position of the model's surface that has its material.
    pub surface: usize,
    /// For each vertex, if its node has a skin.
    pub influences: Arc<[Influence]>,
}

/// Different joints of a skin, with weights that add up to 1. One without weight is joint 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one, rising from 0 or later.
    pub times: Vec<f32>,
    /// One for each time or, if cubic, three: the slope before it, the value and the slope after it.
    pub values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

impl Node {
    pub fn new(
        name: &str,
        parent: Option<usize>,
        rest @ (scale, rotation, translation): (DVec3, DQuat, DVec3),
    ) -> Self {
        let parent_from_node = DAffine3::from_scale_rotation_translation(scale, rotation, translation);
        Self { name: name.into(), parent, parent_from_node, rest, ..Self::default() }
    }

    pub fn at_origin() -> Self {
        Self::new("", None, (DVec3::ONE, DQuat::IDENTITY, DVec3::ZERO))
    }
}

impl Influence {
    /// From up to four joints with their weights. `None` unless they make sense for a skin of so many joints.
    pub(super) fn new(given: impl Iterator<Item = (usize, f32)> + Clone, joints: usize) -> Option<Self> {
        let total: f32 = given.clone().map(|(_, weight)| weight).sum();
        let (mut new, mut used) = (Self::default(), 0);
        for (joint, weight) in given.filter(|(_, weight)| *weight != 0.0) {
            let joint = u16::try_from(joint).ok().filter(|_| joint < joints && weight > 0.0 && total.is_normal())?;
            let place = new.joints[..used].iter().position(|&known| known == joint).unwrap_or(used);
            (new.joints[place], new.weights[place], used) =
                (joint, new.weights[place] + weight / total, used.max(place + 1));
        }
        (used > 0).then_some(new)
    }

    /// What stands in for one that makes no sense.
    pub(super) const FIRST_JOINT: Self = Self { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] };
}

impl Clip {
    pub(super) fn new(name: String, channels: Vec<Channel>) -> Self {
        let seconds = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Self { name, seconds, channels }
    }
}

impl Channel {
    /// Leaves out the keys that are not numbers or not in order. `None` if none is left.
    pub(super) fn new(
        node: usize,
        property: Property,
        interpolation: Interpolation,
        times: &[f32],
        values: &[Vec4],
    ) -> Option<Self> {
        let mut new = Self { node, property, interpolation, times: Vec::new(), values: Vec::new() };
        for (&time, key) in
            times.iter().zip(values.chunks_exact(if interpolation == Interpolation::Cubic { 3 } else { 1 }))
        {
            let is_next = time.is_finite() && new.times.last().map_or(time >= 0.0, |&last| time > last);
            if is_next && key.iter().all(|value| value.is_finite()) {
                new.times.push(time);
                new.values.extend(key);
                if property == Property::Rotation {
                    let value = new.values.len() - 1 - key.len() / 2;
                    new.values[value] = new.values[value].normalize_or(Vec4::W);
                }
            }
        }
        (!new.times.is_empty()).then_some(new)
    }

    fn value_at(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|&key| key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let share = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear if self.property == Property::Rotation => {
                Quat::from_vec4(self.values[before]).slerp(Quat::from_vec4(self.values[after]), share).into()
            }
            Interpolation::Linear => self.values[before].lerp(self.values[after], share),
            Interpolation::Cubic => {
                let [from, leaving, arriving, to] =
                    [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1].map(|at| self.values[at]);
                let slopes = (leaving * (1.0 - share) - arriving * share) * (share * (1.0 - share) * span);
                from.lerp(to, share * share * (3.0 - 2.0 * share)) + slopes
            }
        }
    }
}

impl Hierarchy {
    /// Whether it holds anything that its surfaces do not.
    pub fn has_names_or_clips(&self) -> bool {
        !self.clips.is_empty() || self.nodes.iter().any(|node| !node.name.is_empty())
    }

    /// Each patch with its mesh and its transform into the model: so many seconds into a clip, or else at rest.
    pub fn posed(&self, time: Option<(&Clip, f32)>) -> Vec<(&Patch, Arc<Mesh>, DAffine3)> {
        let mut moved = vec![None; self.nodes.len()];
        for (channel, value) in
            time.iter().flat_map(|(clip, time)| clip.channels.iter().map(|it| (it, it.value_at(*time))))
        {
            let (scale, rotation, translation) = moved[channel.node].get_or_insert(self.nodes[channel.node].rest);
            match channel.property {
                Property::Translation => *translation = value.truncate().into(),
                Property::Rotation => *rotation = Quat::from_vec4(value.normalize_or(Vec4::W)).as_dquat(),
                Property::Scale => *scale = value.truncate().into(),
            }
        }
        let mut placed: Vec<DAffine3> = Vec::with_capacity(self.nodes.len());
        for (node, moved) in self.nodes.iter().zip(moved) {
            let own = moved.map_or(node.parent_from_node, |moved| Node::new("", None, moved).parent_from_node);
            placed.push(node.parent.map_or(DAffine3::IDENTITY, |parent| placed[parent]) * own);
        }
        let mut posed = Vec::new();
        for (node, &model_from_node) in self.nodes.iter().zip(&placed) {
            let joints: Vec<DAffine3> = node.skin.iter().map(|&(joint, unbind)| placed[joint] * unbind).collect();
            posed.extend(node.patches.iter().map(|patch| match joints.is_empty() {
                true => (patch, patch.mesh.clone(), model_from_node),
                false => (patch, Arc::new(patch.skinned(&joints)), DAffine3::IDENTITY),
            }));
        }
        posed
    }
}

impl Patch {
    fn skinned(&self, joints: &[DAffine3]) -> Mesh {
        let mut mesh = Mesh::clone(&self.mesh);
        for ((position, normal), influence) in mesh.positions.iter_mut().zip(&mut mesh.normals).zip(&*self.influences) {
            let (mut matrix, mut translation) = (DMat3::ZERO, DVec3::ZERO);
            for (joint, weight) in influence.joints.into_iter().zip(influence.weights).filter(|it| it.1 > 0.0) {
                matrix += joints[usize::from(joint)].matrix3 * f64::from(weight);
                translation += joints[usize::from(joint)].translation * f64::from(weight);
            }
            *position = (matrix * position.as_dvec3() + translation).as_vec3();
            *normal = (normal_matrix(matrix) * normal.as_dvec3()).as_vec3().normalize_or(Vec3::Y);
        }
        mesh
    }
}
