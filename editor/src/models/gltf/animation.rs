//! Reads the clips that move nodes.

use std::collections::{HashMap, HashSet};

use glam::Vec4;
use serde_json::Value;

use super::compression::index;
use super::{Document, list, position};
use crate::models::assemble::{MAX_KEYS, TOO_MANY_KEYS};
use crate::models::reader::Reader;
use crate::models::{Channel, Clip, Interpolation, Property};

impl Document<'_> {
    /// `placed` gives a node's position in the hierarchy by that in the file.
    pub(super) fn clips(&self, placed: &HashMap<usize, usize>, reader: &mut Reader) -> Vec<Clip> {
        let mut keys = 0_u64;
        let clip = |(number, animation): (usize, &Value)| {
            let name = animation["name"].as_str().map_or_else(|| format!("animation {number}"), str::to_owned);
            let (mut channels, mut targets) = (Vec::new(), HashSet::new());
            for channel in list(&animation["channels"]) {
                let node = position(&channel["target"]["node"]).and_then(|node| placed.get(&node));
                let (&node, property) = match (node, channel["target"]["path"].as_str()) {
                    (Some(node), Some("translation")) => (node, Property::Translation),
                    (Some(node), Some("rotation")) => (node, Property::Rotation),
                    (Some(node), Some("scale")) => (node, Property::Scale),
                    _ => continue,
                };
                let sampler = &animation["samplers"][position(&channel["sampler"]).unwrap_or(usize::MAX)];
                keys = ["input", "output"]
                    .map(|key| self.count(index(&sampler[key])).unwrap_or(0))
                    .into_iter()
                    .max()
                    .unwrap_or(0)
                    .saturating_add(keys);
                match (keys <= MAX_KEYS).then(|| self.channel(node, property, sampler)) {
                    Some(Some(channel)) => channels.extend(targets.insert((node, property)).then_some(channel)),
                    Some(None) => reader.warn(format!("a damaged part of the animation \"{name}\" is left out")),
                    None => reader.warn(TOO_MANY_KEYS.into()),
                }
            }
            Clip::new(name, channels)
        };
        list(&self.rest["animations"]).iter().enumerate().map(clip).collect()
    }

    fn channel(&self, node: usize, property: Property, sampler: &Value) -> Option<Channel> {
        let interpolation = match sampler["interpolation"].as_str() {
            Some("STEP") => Interpolation::Step,
            Some("CUBICSPLINE") => Interpolation::Cubic,
            _ => Interpolation::Linear,
        };
        let times = self.floats::<1>(index(&sampler["input"])).ok()?;
        let values: Vec<Vec4> =
            self.floats(index(&sampler["output"])).ok()?.into_iter().map(Vec4::from_array).collect();
        Channel::new(node, property, interpolation, times.as_flattened(), &values)
    }
}
