//! A project's terrain, streamed around a point and put into draw lists.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use chunkwright_core::check::Problem;
use chunkwright_core::project::{Project, Terrain};
use chunkwright_core::stream::{Coord, Event, Region, Stream, Workers};
use chunkwright_core::terrain::{Clearing, Ground, Horizon, TerrainChunk};
use glam::{DAffine3, DVec2, Vec3Swizzles};

use super::{DrawList, Figures, GroundMaterials, Style, scaled};
use crate::models::{Alpha, AssetStore};

/// The vertices that may arrive in one frame, since each has to go to the graphics card.
const VERTICES_A_FRAME: u64 = 150_000;
/// A game may stream more than this; the editor then shows a smaller region.
const MOST_VERTICES: u64 = 6_000_000;
const MOST_CHUNKS: u64 = 2_500;
/// Of more scattered props than this, the nearest are drawn.
const MOST_PROPS: usize = 30_000;
/// While a parameter is dragged, each value gets up to this many frames to fill the region.
const PATIENCE: u32 = 6;

/// It holds chunks and threads only while the terrain is enabled.
#[derive(Default)]
pub struct Landscape {
    stream: Option<Stream<Ground>>,
    /// What the stream's ground was made from.
    project: Weak<Project>,
    assets_revision: u64,
    horizon: Horizon,
    clearings: Vec<Clearing>,
    /// Since the ground last changed.
    frames: u32,
    has_loaded: bool,
    problem: Option<Problem>,
}

impl Landscape {
    /// Call once a frame. Returns whether there is more to do, and so another frame is needed.
    ///
    /// While the terrain has an error, its last good state stays.
    pub fn follow(
        &mut self,
        (project, assets): (&Arc<Project>, &AssetStore),
        clearings: &[Clearing],
        point: DVec2,
        mut on_event: impl FnMut(Event<'_, TerrainChunk>),
    ) -> bool {
        if !self.keep_if_enabled(project) {
            return false;
        }
        // What has been built is taken before the ground changes, which would drop it.
        self.update(point, &mut on_event);
        self.frames = self.frames.saturating_add(1);
        let is_revised = !self.project.ptr_eq(&Arc::downgrade(project)) || self.assets_revision != assets.revision();
        if is_revised || self.clearings != clearings {
            let is_busy = self.stream.as_ref().is_some_and(|stream| !stream.is_settled());
            if is_revised && is_busy && (self.frames < PATIENCE || !self.has_loaded) {
                return true;
            }
            self.adopt(project, assets, clearings);
            self.update(point, &mut on_event);
        }
        self.stream.as_ref().is_some_and(|stream| !stream.is_settled() || !self.horizon.is_settled())
    }

    /// Frees everything unless the project's terrain is enabled, and returns whether it is.
    pub fn keep_if_enabled(&mut self, project: &Project) -> bool {
        if !project.terrain.enabled {
            *self = Self::default();
        }
        project.terrain.enabled
    }

    pub fn stream(&self) -> Option<&Stream<Ground>> {
        self.stream.as_ref()
    }

    pub fn horizon(&self) -> &Horizon {
        &self.horizon
    }

    pub fn ground(&self) -> Option<&Arc<Ground>> {
        self.stream.as_ref().map(Stream::source)
    }

    /// Why what is shown is not the project's terrain.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// The terrain's radius, or the largest that the editor can show.
    pub fn radius_shown(terrain: &Terrain) -> u32 {
        let most = (MOST_VERTICES / chunk_vertices(terrain)).min(MOST_CHUNKS);
        (1..=terrain.radius).take_while(|&radius| terrain.shape.blocks_within(radius) <= most).last().unwrap_or(0)
    }

    /// Adds the ground, the water and the scattered props, each chunk in the style that it is given.
    pub fn draw(
        &self,
        list: &mut DrawList,
        project: &Project,
        assets: &AssetStore,
        figures: &Figures,
        style: impl Fn(Coord) -> Style,
    ) {
        let Some((stream, region)) = self.stream.as_ref().and_then(|stream| Some((stream, stream.region()?))) else {
            return;
        };
        let terrain = stream.source().terrain();
        let materials = GroundMaterials::new(terrain, assets);
        let mut chunks: Vec<&TerrainChunk> =
            stream.blocks().map(|(_, chunk)| chunk).chain(self.horizon.blocks()).collect();
        let middle = region.centre().corner(terrain.chunk_size);
        chunks.sort_by_cached_key(|chunk| chunk.origin.xz().distance_squared(middle).to_bits());
        for chunk in &chunks {
            let world_from_chunk = DAffine3::from_translation(chunk.origin);
            let style = if chunk.level == 0 { style(chunk.coord) } else { Style::PLAIN };
            for surface in materials.land(chunk) {
                if surface.material.alpha == Alpha::Blend {
                    list.decal(surface, world_from_chunk, style)
                } else {
                    list.surface(&surface, world_from_chunk, style)
                }
            }
            materials.water(chunk).inspect(|water| list.surface(water, world_from_chunk, style));
            for standing in &chunk.prefabs {
                list.figure(
                    &figures.chunk(project, assets, &standing.chunk),
                    world_from_chunk * scaled(standing.chunk_from_prefab, standing.scale),
                    Style::PLAIN,
                );
            }
        }
        let mut known = HashMap::new();
        for (origin, prop) in
            chunks.iter().flat_map(|chunk| chunk.props.iter().map(|prop| (chunk.origin, prop))).take(MOST_PROPS)
        {
            let figure = known.entry(&prop.prop).or_insert_with(|| figures.prop(project, assets, &prop.prop));
            list.figure(
                figure,
                DAffine3::from_translation(origin) * scaled(prop.chunk_from_prop, prop.scale),
                Style::PLAIN,
            );
        }
    }

    fn adopt(&mut self, project: &Arc<Project>, assets: &AssetStore, clearings: &[Clearing]) {
        let ground =
            self.ground().map_or_else(|| Ground::new(project, assets), |ground| ground.revised(project, assets));
        self.assets_revision = assets.revision();
        (self.project, self.clearings) = (Arc::downgrade(project), clearings.to_vec());
        (self.frames, self.has_loaded, self.problem) = (0, false, ground.as_ref().err().cloned());
        let Some(ground) = ground.as_ref().ok().or(self.ground().map(Arc::as_ref)) else { return };
        let ground = ground.cleared(clearings.iter().copied());
        match &mut self.stream {
            Some(stream) => stream.set_ground(ground),
            None => {
                let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
                self.stream = Some(Stream::new(Arc::new(ground), Workers::threads(spare_cores.clamp(1, 6))));
            }
        }
    }

    fn update(&mut self, point: DVec2, on_event: &mut impl FnMut(Event<'_, TerrainChunk>)) {
        let Some(stream) = &mut self.stream else { return };
        let terrain = stream.source().terrain();
        let region =
            Region::new(Coord::containing(point, terrain.chunk_size), Self::radius_shown(terrain), terrain.shape);
        let budget = (VERTICES_A_FRAME / chunk_vertices(terrain)).clamp(2, 256) as usize;
        stream.update(region, budget, |event| {
            self.has_loaded |= matches!(event, Event::Loaded(..));
            on_event(event);
        });
        self.horizon.follow(stream, budget.div_ceil(8), |_| {});
    }
}

fn chunk_vertices(terrain: &Terrain) -> u64 {
    (u64::from(terrain.resolution) + 1).saturating_pow(2)
}

#[cfg(test)]
mod tests {
    use chunkwright_core::file;

    use super::*;

    fn project(terrain: &str) -> Arc<Project> {
        Arc::new(
            file::read(format!("(version: 1, terrain: (resolution: 4, radius: 1, {terrain}))").as_bytes()).unwrap(),
        )
    }

    fn settled(landscape: &mut Landscape, project: &Arc<Project>) -> DrawList {
        let assets = AssetStore::default();
        while landscape.follow((project, &assets), &[], DVec2::ZERO, |_| {}) {
            std::thread::yield_now();
        }
        let mut list = DrawList::default();
        landscape.draw(&mut list, project, &AssetStore::default(), &Figures::default(), |_| Style::PLAIN);
        list
    }

    #[test]
    fn an_error_keeps_the_last_good_terrain_and_turning_it_off_leaves_nothing() {
        let mut landscape = Landscape::default();
        let good = settled(&mut landscape, &project("enabled: true"));
        assert!(good.instances.len() >= 9 && landscape.problem().is_none());
        assert!(
            settled(&mut landscape, &project("enabled: true, octaves: 99")) == good && landscape.problem().is_some()
        );

        let meshes: Vec<_> =
            good.instances.into_iter().map(|instance| Arc::downgrade(&instance.surface.mesh)).collect();
        assert_eq!(settled(&mut landscape, &project("")).instances.len(), 0);
        assert!(meshes.iter().all(|mesh| mesh.strong_count() == 0));
    }

    #[test]
    fn chunks_keep_arriving_while_a_parameter_changes_every_frame() {
        let (mut landscape, mut loaded, mut seed) = (Landscape::default(), 0, 0);
        let assets = AssetStore::default();
        while loaded < 40 {
            seed += 1;
            assert!(seed < 1_000_000, "only {loaded} chunks arrived");
            let dragged = project(&format!("enabled: true, seed: {seed}"));
            landscape.follow((&dragged, &assets), &[], DVec2::ZERO, |event| {
                loaded += u32::from(matches!(event, Event::Loaded(..)))
            });
            std::thread::yield_now();
        }
        let last = project("enabled: true, seed: 0");
        settled(&mut landscape, &last);
        let fresh = Ground::new(&last, &AssetStore::default()).unwrap();
        assert!(landscape.stream().unwrap().blocks().all(|(coord, chunk)| *chunk == fresh.chunk(coord)));
    }
}
