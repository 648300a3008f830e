//! Tiles around the player, solved on Bevy's task pool.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use chunkwright_core::glam::{DVec3, I64Vec2, Vec3Swizzles};
use chunkwright_core::math::Pose;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::{Coord, Event, Stream};
use chunkwright_core::tiles::{Layout, Rules};

use crate::Tile;
use crate::convert::in_scene;
use crate::pool::{Pool, Subject};
use crate::props::{Placing, Props, Spot};
use crate::tasks::{BLOCKS_A_FRAME, workers};

pub struct Tiling {
    pub stream: Stream<Layout>,
    /// Where the first cell's corner lies in the world.
    site: DVec3,
    placed: HashMap<Coord, (Vec<Entity>, Vec<Spot>)>,
}

impl Tiling {
    pub fn new(layout: Layout, site: DVec3) -> Self {
        Self { stream: Stream::new(Arc::new(layout), workers()), site, placed: HashMap::new() }
    }

    pub fn follow(&mut self, focus: DVec3, origin: DVec3, registry: &Registry, pool: &mut Pool, props: &mut Props) {
        let (layout, origin) = (self.stream.source().clone(), origin - self.site);
        self.stream.update(layout.region_around((focus - self.site).xz()), BLOCKS_A_FRAME, |event| match event {
            Event::Loaded(coord, cells) => {
                let (tiles, spots) = self.placed.entry(coord).or_default();
                for &(cell, variant) in cells {
                    let Some(on) = place(layout.rules(), (cell, variant), origin, registry, pool) else { continue };
                    tiles.push(on);
                    for spawn in registry.tile_spawns(layout.rules(), variant, cell, layout.seed()) {
                        let spot = Spot::Tile(cell.x, cell.y, spawn.point);
                        let transform =
                            in_scene(spawn.world_from_prop, origin).with_scale(Vec3::splat(spawn.scale as f32));
                        props.place(pool, registry, Placing { point: None, spot, prop: spawn.prop, on, transform });
                        spots.push(spot);
                    }
                }
            }
            Event::Unloaded(coord, _) => {
                let (tiles, spots) = self.placed.remove(&coord).unwrap_or_default();
                spots.into_iter().for_each(|spot| props.remove(pool, spot));
                tiles.into_iter().for_each(|entity| pool.give_back(entity));
            }
            _ => {}
        });
    }
}

fn place(
    rules: &Rules,
    (cell, variant): (I64Vec2, usize),
    origin: DVec3,
    registry: &Registry,
    pool: &mut Pool,
) -> Option<Entity> {
    let (scale, rotation, position) = rules.world_from_chunk(variant, cell).to_scale_rotation_translation();
    let (variant, is_mirrored) = (&rules.variants()[variant], scale.x < 0.0);
    let chunk = registry.find_chunk(variant.chunk.as_str())?;
    let subject = if is_mirrored { Subject::MirroredChunk(chunk) } else { Subject::Chunk(chunk) };
    let tile = Tile { id: variant.tile.clone(), cell: cell.to_array().into(), is_mirrored };
    Some(pool.take(registry, subject, (tile, in_scene(Pose::new(position, rotation), origin))))
}
