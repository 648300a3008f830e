//! Terrain around the player, built on Bevy's task pool.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use chunkwright_core::glam::{DVec3, Vec3Swizzles};
use chunkwright_core::math::Pose;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Event, Stream};
use chunkwright_core::terrain::{self, Clearing, Ground};
use chunkwright_core::track::Track;

use crate::TerrainChunk;
use crate::convert::{in_scene, narrow};
use crate::pool::Pool;
use crate::props::{Placing, Props, Spot};
use crate::tasks::{BLOCKS_A_FRAME, workers};

pub struct Landscape {
    pub stream: Stream<Ground>,
    placed: HashMap<Coord, Entity>,
}

impl Landscape {
    pub fn new(ground: Ground) -> Self {
        Self { stream: Stream::new(Arc::new(ground), workers()), placed: HashMap::new() }
    }

    /// Cuts the ground away under the live chunks.
    pub fn clear_along(&mut self, track: &Track) {
        self.stream.set_ground(self.stream.source().cleared(Clearing::along(track)));
    }

    pub fn follow(&mut self, focus: DVec3, origin: DVec3, registry: &Registry, pool: &mut Pool, props: &mut Props) {
        self.stream.follow(focus.xz(), BLOCKS_A_FRAME, |event| match event {
            Event::Loaded(coord, chunk) => {
                let (ground, water) = (chunk.mesh.clone(), chunk.water.clone());
                let component = TerrainChunk { coord: IVec2::new(coord.x, coord.z), ground, water };
                let transform = Transform::from_translation(narrow(chunk.origin - origin));
                let on = pool.commands.spawn((component, transform, Name::new("terrain"))).id();
                self.placed.insert(coord, on);
                for (spot, pose, scattered) in scattered(chunk) {
                    let Some(prop) = registry.find_prop(scattered.prop.as_str()) else { continue };
                    let transform = in_scene(pose, origin).with_scale(Vec3::splat(scattered.scale as f32));
                    props.place(pool, registry, Placing { point: None, spot, prop, on, transform });
                }
            }
            Event::Unloaded(coord, chunk) => {
                scattered(chunk).for_each(|(spot, ..)| props.remove(pool, spot));
                self.placed.remove(&coord).into_iter().for_each(|entity| pool.despawn(entity));
            }
            _ => {}
        });
    }
}

/// Each prop of a chunk, with its spot and its pose in the world.
fn scattered(chunk: &terrain::TerrainChunk) -> impl Iterator<Item = (Spot, Pose, &terrain::Scattered)> {
    chunk.props.iter().map(|prop| {
        let pose = Pose::new(chunk.origin + prop.chunk_from_prop.position, prop.chunk_from_prop.rotation);
        let micrometres = (pose.position * 1e6).as_i64vec3();
        (Spot::Terrain(micrometres.x, micrometres.z), pose, prop)
    })
}
