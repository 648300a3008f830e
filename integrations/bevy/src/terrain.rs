//! Terrain around the player, built on Bevy's task pool.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use chunkwright_core::glam::{DVec3, Vec3Swizzles};
use chunkwright_core::math::Pose;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Event, Stream};
use chunkwright_core::terrain::{self, Clearing, Ground, Horizon};
use chunkwright_core::track::Track;

use crate::convert::{in_scene, narrow};
use crate::pool::{Pool, Subject};
use crate::props::{Placing, Props, Spot};
use crate::tasks::{BLOCKS_A_FRAME, FAR_BLOCKS_A_FRAME, workers};
use crate::{FarTerrain, Landmark, TerrainChunk};

/// What is drawn of a square, until it has been given its meshes.
#[cfg(feature = "render")]
#[derive(Component)]
pub struct Surfaces(pub Vec<terrain::Coat>, pub Option<Arc<chunkwright_core::mesh::Mesh>>);

pub struct Landscape {
    pub stream: Stream<Ground>,
    horizon: Horizon,
    /// Each square and its landmarks, by whether it is far, its level and its place.
    placed: HashMap<(bool, u8, Coord), Vec<Entity>>,
}

impl Landscape {
    pub fn new(ground: Ground) -> Self {
        Self { stream: Stream::new(Arc::new(ground), workers()), horizon: Horizon::default(), placed: HashMap::new() }
    }

    pub fn is_settled(&self) -> bool {
        self.stream.is_settled() && self.horizon.is_settled()
    }

    /// Fits the ground to the live chunks.
    pub fn clear_along(&mut self, track: &Track) {
        self.stream.set_ground(self.stream.source().cleared(Clearing::along(track)));
    }

    pub fn follow(&mut self, focus: DVec3, origin: DVec3, registry: &Registry, pool: &mut Pool, props: &mut Props) {
        let mut hear = |is_far: bool, event: Event<terrain::TerrainChunk>| match event {
            Event::Loaded(coord, chunk) => {
                let on = spawn_square(&mut pool.commands, chunk, is_far, origin);
                let landmarks = chunk.prefabs.iter().filter_map(|prefab| {
                    let transform = in_scene(prefab.chunk_from_prefab, origin - chunk.origin)
                        .with_scale(Vec3::splat(prefab.scale as f32));
                    let subject = Subject::Chunk(registry.find_chunk(prefab.chunk.as_str())?);
                    Some(pool.take(registry, subject, (Landmark { id: prefab.chunk.clone() }, transform)))
                });
                self.placed.insert((is_far, chunk.level, coord), [on].into_iter().chain(landmarks).collect());
                for (spot, pose, scattered) in scattered(chunk).filter(|_| !is_far) {
                    let Some(prop) = registry.find_prop(scattered.prop.as_str()) else { continue };
                    let transform = in_scene(pose, origin).with_scale(Vec3::splat(scattered.scale as f32));
                    props.place(pool, registry, Placing { point: None, spot, prop, on, transform });
                }
            }
            Event::Unloaded(coord, chunk) => {
                scattered(chunk).filter(|_| !is_far).for_each(|(spot, ..)| props.remove(pool, spot));
                let mut entities = self.placed.remove(&(is_far, chunk.level, coord)).into_iter().flatten();
                entities.next().into_iter().for_each(|square| pool.despawn(square));
                entities.for_each(|landmark| pool.give_back(landmark));
            }
            _ => {}
        };
        self.stream.follow(focus.xz(), BLOCKS_A_FRAME, |event| hear(false, event));
        self.horizon.follow(&self.stream, FAR_BLOCKS_A_FRAME, |event| hear(true, event));
    }
}

fn spawn_square(commands: &mut Commands, chunk: &terrain::TerrainChunk, is_far: bool, origin: DVec3) -> Entity {
    let common = (Transform::from_translation(narrow(chunk.origin - origin)), Name::new("terrain"));
    #[cfg(feature = "render")]
    let common = (common, Visibility::Inherited, Surfaces(chunk.coats().collect(), chunk.water.clone()));
    let (coord, ground, water) = (IVec2::new(chunk.coord.x, chunk.coord.z), chunk.mesh.clone(), chunk.water.clone());
    if is_far {
        commands.spawn((FarTerrain, common)).id()
    } else {
        commands.spawn((TerrainChunk { coord, ground, water }, common)).id()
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
