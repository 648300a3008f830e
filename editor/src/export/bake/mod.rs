//! Scenes and single chunks as GLB files, for other engines and for modelling programs.

mod buffer;
mod crossing;
mod figure;
mod glb;
mod images;
mod materials;
mod meshes;
mod model;
mod names;
mod scenes;

use std::path::Path;
use std::sync::Arc;

use chunkwright_core::project::TileSet;
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::track::Walk;

pub use meshes::{Images, export_meshes};
pub use model::plain_glb;

use super::{Error, Guard};
use crate::models::AssetStore;

/// The most chunks, props and parts in one file.
const MOST_NODES: usize = 1_000_000;
/// What the editor itself would still open.
const MOST_BYTES: usize = chunkwright_core::limits::MODEL_BYTES as usize;

/// What goes into a scene.
#[derive(Clone)]
pub enum SceneKind {
    /// Each chunk that starts before `distance`, and the terrain within so many of its chunks of them.
    Run { walk: Box<Walk>, distance: f64, terrain_reach: Option<u32> },
    /// The set's finite grid.
    Tiles(Arc<TileSet>),
    /// The terrain within `reach` chunks of one.
    Terrain { centre: Coord, reach: u32 },
}

/// A checked project with its models, and a way to stop work on it.
#[derive(Clone, Copy)]
pub struct Baker<'a> {
    pub registry: &'a Registry,
    pub assets: &'a AssetStore,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Baker<'_> {
    /// Writes one scene, in world coordinates. Returns warnings.
    pub fn bake(self, kind: SceneKind, guard: &Guard, out: &Path) -> Result<Vec<String>, Error> {
        let target = guard.admit(out)?;
        let mut scene = scenes::Scene::new(self);
        match kind {
            SceneKind::Run { walk, distance, terrain_reach } => scene.add_run(*walk, distance, terrain_reach)?,
            SceneKind::Tiles(set) => scene.add_tiles(&set)?,
            SceneKind::Terrain { centre, reach } => scene.add_patch(centre, reach)?,
        }
        let (glb, warnings) = scene.finish()?;
        self.go_on()?;
        target.write(&glb)?;
        Ok(warnings)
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
