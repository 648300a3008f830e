//! What the map and the histogram show: the terrain around a place, sampled coarsely.

use std::sync::Arc;

use chunkwright_core::project::Terrain;
use chunkwright_core::terrain::{Grid, Ground, Patch};
use egui::{Color32, ColorImage};

use crate::theme;

/// The bars of the histogram.
pub const BINS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Biomes,
    Height,
    Moisture,
}

pub struct MapSample {
    pub ground: Arc<Ground>,
    pub grid: Grid,
    pub picture: ColorImage,
    /// For each biome, how many samples fall in each bin of height.
    pub counts: Vec<[u32; BINS]>,
}

impl MapSample {
    pub fn take(ground: Arc<Ground>, grid: Grid, shown: Shown) -> Self {
        let (terrain, patch) = (ground.terrain(), ground.patch(grid));
        let shares = || patch.heights.rows().flatten().map(|&height| terrain.share_of(height.into()));
        let mut counts = vec![[0; BINS]; terrain.biomes.len()];
        for (share, &biome) in shares().zip(&patch.biomes) {
            counts[usize::from(biome)][((share * BINS as f64) as usize).min(BINS - 1)] += 1;
        }
        let (dry, wet) = (Color32::from_rgb(0xf0, 0xdc, 0xa8), Color32::from_rgb(0x12, 0x4e, 0x9c));
        let pixels = match shown {
            Shown::Biomes => shaded_biomes(terrain, &patch),
            Shown::Height => shares().map(|share| Color32::from_gray((share * 255.0) as u8)).collect(),
            Shown::Moisture => {
                ground.moisture(grid).rows().flatten().map(|&share| dry.lerp_to_gamma(wet, share)).collect()
            }
        };
        Self { ground, grid, counts, picture: ColorImage::new([grid.columns, grid.rows], pixels) }
    }

    /// How much of the map the biome at that position covers.
    pub fn share_of(&self, biome: usize) -> f64 {
        let count: u32 = self.counts.get(biome).map_or(0, |bins| bins.iter().sum());
        f64::from(count) / (self.grid.columns * self.grid.rows) as f64
    }
}

/// The biomes' colours, with the land lit from the top left.
fn shaded_biomes(terrain: &Terrain, patch: &Patch) -> Vec<Color32> {
    let spacing = (terrain.cell_size() * f64::from(patch.grid.stride)) as f32;
    let sea = terrain.water_height().map_or(f32::MIN, |height| height as f32);
    let height = |column: usize, row: usize| patch.heights.at(column, row).max(sea);
    let pixel = |(index, &biome): (usize, &u8)| {
        let (column, row) = (index % patch.grid.columns, index / patch.grid.columns);
        let rise = (height(column, row) - height(column.saturating_sub(1), row.saturating_sub(1))) / spacing;
        let light = if rise > 0.0 { Color32::WHITE } else { Color32::BLACK };
        theme::opaque(terrain.biomes[usize::from(biome)].color).lerp_to_gamma(light, (rise.abs() * 0.22).min(0.3))
    };
    patch.biomes.iter().enumerate().map(pixel).collect()
}
