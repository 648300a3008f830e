//! The flashes of chunks as they come and go.

use std::sync::Arc;

use chunkwright_core::math::Pose;
use chunkwright_core::registry::{ChunkIndex, Registry};
use chunkwright_core::track::{Event, Handle, LiveChunk, Spawn};

use crate::scene::{DrawList, RunFigures, Style, scaled};
use crate::theme;

const FLASH_SECONDS: f64 = 0.7;
/// Chunks may be a centimetre long, and then more come and go than can be seen.
const MAX_FLASHES: usize = 64;

/// A chunk that has just spawned glows. One that has despawned lingers, glowing, and fades.
#[derive(Default)]
pub struct Flashes {
    spawned: Vec<(f64, Handle)>,
    despawned: Vec<(f64, ChunkIndex, Pose, Vec<Spawn>)>,
    /// The registry that those indices belong to.
    registry: Option<Arc<Registry>>,
}

impl Flashes {
    pub fn hear(&mut self, now: f64, event: Event) {
        match event {
            Event::Spawned(chunk) if self.spawned.len() < MAX_FLASHES => self.spawned.push((now, chunk.handle())),
            Event::Despawned(chunk) if self.despawned.len() < MAX_FLASHES => {
                self.despawned.push((now, chunk.chunk(), chunk.world_from_chunk(), chunk.spawns().collect()));
            }
            _ => {}
        }
    }

    /// Forgets the flashes that are over, or from another registry. Returns whether any are left.
    pub fn age(&mut self, now: f64, registry: &Arc<Registry>) -> bool {
        let is_same = self.registry.replace(registry.clone()).is_some_and(|before| Arc::ptr_eq(&before, registry));
        self.spawned.retain(|(since, _)| is_same && strength(now, *since) > 0.0);
        self.despawned.retain(|(since, ..)| is_same && strength(now, *since) > 0.0);
        !(self.spawned.is_empty() && self.despawned.is_empty())
    }

    pub fn style(&self, now: f64, chunk: LiveChunk) -> Option<Style> {
        let (since, _) = self.spawned.iter().find(|(_, handle)| *handle == chunk.handle())?;
        Some(Style::flash(theme::SPAWN, 0.6 * strength(now, *since)))
    }

    pub fn draw_despawned(&self, now: f64, figures: &mut RunFigures, list: &mut DrawList) {
        for &(since, chunk, world_from_chunk, ref spawns) in &self.despawned {
            let style = Style { flash: Style::flash(theme::DESPAWN, 0.7).flash, ..Style::ghost(strength(now, since)) };
            list.figure(figures.chunk(chunk), world_from_chunk.to_affine(), style);
            for spawn in spawns {
                list.figure(
                    figures.prop(spawn.prop),
                    scaled(world_from_chunk * spawn.chunk_from_prop, spawn.scale),
                    style,
                );
            }
        }
    }
}

fn strength(now: f64, since: f64) -> f32 {
    (1.0 - (now - since) / FLASH_SECONDS) as f32
}
