//! The terrain, as far as a run depends on it.

use glam::Vec3Swizzles;

use super::{EntryIndex, Registry};
use crate::math::Pose;
use crate::project::{HeightSamples, Terrain, UnderRun, Water};
use crate::relief::Relief;

impl Registry {
    pub(crate) fn with_height_samples(self, height_samples: Option<HeightSamples>) -> Self {
        Self { height_samples, ..self }
    }

    /// The project's terrain, with its heightmap's pixels.
    pub(crate) fn terrain(&self) -> Terrain {
        self.project.terrain.with_samples(self.height_samples.clone())
    }

    /// [`UnderRun::follow`], where the terrain lies under the run.
    #[inline]
    pub(crate) fn follow(&self) -> Option<f64> {
        self.project.terrain.under_run.follow.filter(|_| self.project.terrain.lies_under_run())
    }

    /// How far above or below the ground, or the water, the entry would end, at its worst exit.
    pub(crate) fn off_ground(&self, entry: EntryIndex, world_from_entry: Pose) -> f64 {
        let (relief, water) =
            (self.relief.get_or_init(|| Relief::new(&self.terrain())), self.project.terrain.water_height());
        let ends =
            self.geometry(self.rule(entry).chunk).exits.iter().map(|exit| exit.placed(world_from_entry).position);
        ends.map(|end| (end.y - relief.near(end.xz()).max(water.unwrap_or(f64::MIN))).abs()).fold(0.0, f64::max)
    }

    /// Of the terrain, only what decides a run.
    pub(super) fn followed_terrain(&self) -> Terrain {
        let (plain, mut own) = (Terrain::default(), self.terrain());
        let Some(follow) = self.follow() else { return plain };
        own.heightmap.iter_mut().for_each(|map| map.path = "".into());
        let Terrain { radius, shape, horizon, moisture, biomes, surface, notes, paint, landmarks, .. } = plain;
        let (water, under_run) = (
            Water { color: plain.water.color, ..own.water.clone() },
            UnderRun { follow: Some(follow), ..plain.under_run },
        );
        Terrain { radius, shape, horizon, moisture, biomes, surface, notes, paint, landmarks, water, under_run, ..own }
    }
}
