//! Live chunks as a draw list, and the flashes as they come and go.

use std::collections::HashMap;
use std::sync::Arc;

use chunkwright_core::registry::{ChunkIndex, PropIndex, Registry};
use chunkwright_core::track::{Event, Handle, LiveChunk, Spawn, Track};
use glam::DAffine3;

use crate::camera::Ray;
use crate::scene::{DrawList, Figure, Style};
use crate::theme;
use crate::workbench::Workbench;

const FLASH_SECONDS: f64 = 0.7;
/// Chunks may be a centimetre long, and then more come and go than can be seen.
const MAX_FLASHES: usize = 64;

/// The figures of one registry, each looked up once. Make one for each frame.
pub struct Cast<'a> {
    workbench: &'a Workbench,
    registry: &'a Registry,
    chunks: HashMap<ChunkIndex, Arc<Figure>>,
    props: HashMap<PropIndex, Arc<Figure>>,
}

impl<'a> Cast<'a> {
    pub fn new(workbench: &'a Workbench, registry: &'a Registry) -> Self {
        Self { workbench, registry, chunks: HashMap::new(), props: HashMap::new() }
    }

    pub fn chunk(&mut self, index: ChunkIndex) -> &Figure {
        let (Workbench { figures, assets, .. }, registry) = (self.workbench, self.registry);
        self.chunks.entry(index).or_insert_with(|| figures.chunk(registry.project(), assets, registry.chunk_id(index)))
    }

    pub fn prop(&mut self, index: PropIndex) -> &Figure {
        let (Workbench { figures, assets, .. }, registry) = (self.workbench, self.registry);
        self.props.entry(index).or_insert_with(|| figures.prop(registry.project(), assets, registry.prop_id(index)))
    }

    /// Draws the chunk, and those of its props that `shows` lets through.
    pub fn draw(&mut self, list: &mut DrawList, chunk: LiveChunk, style: Style, shows: impl Fn(&Spawn) -> bool) {
        let world_from_chunk = chunk.world_from_chunk();
        list.figure(self.chunk(chunk.chunk()), world_from_chunk.to_affine(), style);
        for spawn in chunk.spawns().filter(shows) {
            list.figure(self.prop(spawn.prop), (world_from_chunk * spawn.chunk_from_prop).to_affine(), style);
        }
    }

    /// The nearest chunk that the ray hits, itself or in one of its props.
    pub fn pick<'t>(&mut self, track: &'t Track, ray: Ray) -> Option<LiveChunk<'t>> {
        let reach = |figure: &Figure, pose: DAffine3| {
            figure.pick(ray, pose, |_| true).map_or(f64::INFINITY, |hit| hit.distance)
        };
        let hit = |chunk: LiveChunk<'t>| {
            let world_from_chunk = chunk.world_from_chunk();
            let own = reach(self.chunk(chunk.chunk()), world_from_chunk.to_affine());
            let props = chunk
                .spawns()
                .map(|spawn| reach(self.prop(spawn.prop), (world_from_chunk * spawn.chunk_from_prop).to_affine()));
            (props.fold(own, f64::min), chunk)
        };
        track
            .chunks()
            .map(hit)
            .filter(|(distance, _)| distance.is_finite())
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, chunk)| chunk)
    }
}

/// A chunk that has just spawned glows. One that has despawned lingers, glowing, and fades.
#[derive(Default)]
pub struct Flashes {
    spawned: Vec<(f64, Handle)>,
    despawned: Vec<(f64, ChunkIndex, DAffine3)>,
    /// The registry that those indices belong to.
    registry: Option<Arc<Registry>>,
}

impl Flashes {
    pub fn hear(&mut self, now: f64, event: Event) {
        match event {
            Event::Spawned(chunk) if self.spawned.len() < MAX_FLASHES => self.spawned.push((now, chunk.handle())),
            Event::Despawned(chunk) if self.despawned.len() < MAX_FLASHES => {
                self.despawned.push((now, chunk.chunk(), chunk.world_from_chunk().to_affine()));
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

    pub fn draw_despawned(&self, now: f64, cast: &mut Cast, list: &mut DrawList) {
        for &(since, chunk, world_from_chunk) in &self.despawned {
            let style = Style { flash: Style::flash(theme::DESPAWN, 0.7).flash, ..Style::ghost(strength(now, since)) };
            list.figure(cast.chunk(chunk), world_from_chunk, style);
        }
    }
}

fn strength(now: f64, since: f64) -> f32 {
    (1.0 - (now - since) / FLASH_SECONDS) as f32
}
