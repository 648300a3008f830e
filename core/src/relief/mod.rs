//! The height of the bare ground at each vertex: the noise, the heightmap over it, and the sculpting over both.

mod area;
mod field;
mod noise;
mod sculpt;

use std::sync::Arc;

pub(crate) use area::Area;
pub use field::{Field, Grid};
use glam::DVec2;
pub(crate) use noise::Noise;
pub(crate) use sculpt::Sculpt;

use crate::project::{Heightmap, Stroke, Terrain};

/// The heights of a valid terrain. Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Relief {
    base: Arc<Base>,
    pub sculpt: Arc<Sculpt>,
}

/// The heights before any edit.
#[derive(Debug)]
struct Base {
    noise: Noise,
    heightmap: Option<Heightmap>,
    floor: f64,
    amplitude: f64,
    cell: f64,
}

impl Relief {
    /// A heightmap counts only if it has its samples.
    pub fn new(terrain: &Terrain) -> Self {
        let Terrain { floor, amplitude, .. } = *terrain;
        let base = Base {
            noise: Noise::heights(terrain),
            heightmap: terrain.heightmap.clone(),
            floor,
            amplitude,
            cell: terrain.cell_size(),
        };
        Self { base: Arc::new(base), sculpt: Arc::new(Sculpt::new(&terrain.edits, &Sculpt::default())) }
    }

    /// It with those edits in place of its own.
    pub fn sculpted(&self, edits: &[Arc<Stroke>]) -> Self {
        Self { base: self.base.clone(), sculpt: Arc::new(Sculpt::new(edits, &self.sculpt)) }
    }

    pub fn fill(&self, grid: Grid, field: &mut Field) {
        self.base.fill(grid, field);
        self.sculpt.apply(&self.base, grid, field);
    }

    /// The Y of the vertex nearest to a point (x, z).
    pub fn near(&self, point: DVec2) -> f64 {
        let mut field = Field::default();
        self.fill(Grid::square((point / self.base.cell).round().as_i64vec2(), 1), &mut field);
        field.at(0, 0).into()
    }
}

impl Base {
    fn fill(&self, grid: Grid, field: &mut Field) {
        self.noise.fill(grid, field);
        let Some(Heightmap { at, size, samples: Some(samples), .. }) = &self.heightmap else { return };
        // The picture's edge fades into the noise over a band that is wide enough for the highest step.
        let band = (size.min_element() / 8.0).clamp(self.cell, (2.0 * self.amplitude).max(self.cell));
        Area { min: at - band, max: at + size + band }.rewrite(grid, self.cell, field, |place, noise| {
            let pictured = self.floor + self.amplitude * samples.at((place - at) / size);
            let outside = (place.distance(place.clamp(*at, at + size)) / band).min(1.0);
            (pictured + (f64::from(noise) - pictured) * outside * outside * (3.0 - 2.0 * outside)) as f32
        });
    }
}
