//! The chunks of a run, with what they have spawned.

use std::collections::HashMap;
use std::sync::Arc;

use chunkwright_core::math::Pose;
use chunkwright_core::registry::{ChunkIndex, PropIndex, Registry};
use chunkwright_core::track::{LiveChunk, Spawn};

use super::{DrawList, Figure, Figures, Style, scaled};
use crate::camera::Ray;
use crate::models::AssetStore;

/// A registry's figures by their indices, each looked up once. Make one for each frame.
pub struct RunFigures<'a> {
    figures: &'a Figures,
    assets: &'a AssetStore,
    registry: &'a Registry,
    chunks: HashMap<ChunkIndex, Arc<Figure>>,
    props: HashMap<PropIndex, Arc<Figure>>,
}

impl<'a> RunFigures<'a> {
    pub fn new(figures: &'a Figures, assets: &'a AssetStore, registry: &'a Registry) -> Self {
        Self { figures, assets, registry, chunks: HashMap::new(), props: HashMap::new() }
    }

    pub fn chunk(&mut self, index: ChunkIndex) -> &Figure {
        let find = || self.figures.chunk(self.registry.project(), self.assets, self.registry.chunk_id(index));
        self.chunks.entry(index).or_insert_with(find)
    }

    pub fn prop(&mut self, index: PropIndex) -> &Figure {
        let find = || self.figures.prop(self.registry.project(), self.assets, self.registry.prop_id(index));
        self.props.entry(index).or_insert_with(find)
    }

    /// Draws a live chunk in unshifted world coordinates, with the props that `placing` has a place on
    /// the chunk and a style for.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        live: LiveChunk,
        style: Style,
        placing: impl Fn(&Spawn) -> Option<(Pose, Style)>,
    ) {
        let world_from_chunk = live.world_from_chunk();
        list.figure(self.chunk(live.chunk()), world_from_chunk.to_affine(), style);
        if let Some(pits) = self.figures.pits(self.registry, self.assets, live) {
            list.figure(&pits, world_from_chunk.to_affine(), style);
        }
        for ((chunk_from_prop, style), spawn) in live.spawns().filter_map(|spawn| Some((placing(&spawn)?, spawn))) {
            list.figure(self.prop(spawn.prop), scaled(world_from_chunk * chunk_from_prop, spawn.scale), style);
        }
    }

    /// The chunk that the ray meets first, by its parts or its props.
    pub fn pick<'b>(&mut self, ray: Ray, chunks: impl Iterator<Item = LiveChunk<'b>>) -> Option<LiveChunk<'b>> {
        let mut hits = Vec::new();
        for live in chunks {
            let mut cast = |figure: &Figure, chunk_from_figure: Pose, scale: f64| {
                let hit = figure.pick(ray, scaled(live.world_from_chunk() * chunk_from_figure, scale), |_| true);
                hits.extend(hit.map(|hit| (live, hit)));
            };
            cast(self.chunk(live.chunk()), Pose::IDENTITY, 1.0);
            live.spawns().for_each(|spawn| cast(self.prop(spawn.prop), spawn.chunk_from_prop, spawn.scale));
        }
        hits.into_iter().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)).map(|(live, _)| live)
    }
}
