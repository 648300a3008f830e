//! Scenes and single chunks as GLB files, for other engines and for modelling programs.

mod buffer;
mod crossing;
mod figure;
mod glb;
mod materials;
mod meshes;
mod scenes;

use std::sync::Arc;

use chunkwright_core::project::TileSet;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::tiles::TileError;
use chunkwright_core::track::{TrackError, Walk};

pub use meshes::export_meshes;

use crate::models::AssetStore;
use crate::storage;

/// The most chunks, props and parts in one file.
const MOST_NODES: usize = 1_000_000;
/// What the editor itself would still open.
const MOST_BYTES: usize = chunkwright_core::limits::MODEL_BYTES as usize;

/// What goes into a scene.
pub enum Subject {
    /// Each chunk that starts before `distance`, and the terrain within so many of its chunks of them.
    Run { walk: Box<Walk>, distance: f64, terrain_reach: Option<u32> },
    /// The set's finite grid.
    Tiles(Arc<TileSet>),
    /// The terrain within `reach` chunks of one.
    Terrain { centre: Coord, reach: u32 },
}

pub struct Baked {
    pub glb: Vec<u8>,
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "over-limit: the GLB would hold more than 1,000,000 objects, which is the limit. Bake a shorter run or a \
         smaller grid or patch."
    )]
    TooManyNodes,
    #[error(
        "over-limit: the GLB would be larger than 1 GiB, which is the limit. Bake a shorter run, less terrain or \
         simpler chunks."
    )]
    TooManyBytes,
    #[error("terrain: it is turned off. Add it in the Terrain workspace, or write `terrain: (enabled: true)`.")]
    NoTerrain,
    #[error("a texture cannot be stored as PNG: {0}. Save it again from an image editor.")]
    Texture(#[from] image::ImageError),
    #[error("it was cancelled.")]
    Cancelled,
    #[error(transparent)]
    Track(#[from] TrackError),
    #[error(transparent)]
    Tiles(#[from] TileError),
    #[error(transparent)]
    Storage(#[from] storage::Error),
}

/// A checked project with its models, and a way to stop work on it.
#[derive(Clone, Copy)]
pub struct Oven<'a> {
    pub registry: &'a Registry,
    pub assets: &'a AssetStore,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Oven<'_> {
    /// The subject as one scene, in world coordinates.
    pub fn bake(self, subject: Subject) -> Result<Baked, Error> {
        let mut scene = scenes::Scene::new(self);
        match subject {
            Subject::Run { walk, distance, terrain_reach } => scene.add_run(*walk, distance, terrain_reach)?,
            Subject::Tiles(set) => scene.add_tiles(&set)?,
            Subject::Terrain { centre, reach } => scene.add_patch(centre, reach)?,
        }
        let baked = scene.finish()?;
        self.go_on()?;
        Ok(baked)
    }

    fn go_on(self) -> Result<(), Error> {
        if (self.is_cancelled)() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// How far terrain reaches beside a run where the viewport shows it there.
pub fn terrain_under_run(registry: &Registry) -> Option<u32> {
    let terrain = &registry.project().terrain;
    terrain.lies_under_run().then_some(terrain.radius)
}
