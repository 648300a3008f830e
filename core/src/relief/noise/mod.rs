//! Fractal noise over the terrain's vertices.
//!
//! Lattice positions are 32.32 fixed point, so a vertex 1,000 km out is as exact as one at the
//! origin. Gradients are hashed from the lattice lines, so there is no table to repeat.

mod dispatch;
mod kernel;

use glam::I64Vec2;

use self::dispatch::Unit;
use self::kernel::Target;
use super::{Field, Grid};
use crate::project::{NoiseKind, NoiseLayer, Terrain};
use crate::random::{Random, Stream};

/// A sum this many standard deviations from the mean is at an end of the range.
const SPREAD: f64 = 3.6;

/// A sum of octaves, eased into a range.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Noise {
    octaves: Vec<Octave>,
    /// Brings the mean of the sum to 0.
    bias: f32,
    lowlands: f32,
    floor: f32,
    amplitude: f32,
    ceiling: f32,
}

#[derive(Clone, Debug, PartialEq)]
struct Octave {
    kind: NoiseKind,
    weight: f32,
    /// The lattice position of vertex (0, 0). It is all that the seed decides.
    origin: [u64; 2],
    /// From one vertex to the next, in the lattice.
    step: u64,
}

impl Octave {
    #[inline(always)]
    fn position(&self, vertex: I64Vec2) -> [u64; 2] {
        let along = |axis: usize| self.origin[axis].wrapping_add(self.step.wrapping_mul(vertex[axis] as u64));
        [along(0), along(1)]
    }
}

/// The mean and standard deviation of one octave of weight 1.
fn moments(kind: NoiseKind) -> (f64, f64) {
    match kind {
        NoiseKind::Plain => (0.0, 0.177),
        NoiseKind::Ridged => (0.751, 0.174),
        NoiseKind::Billow => (0.140, 0.107),
        NoiseKind::Cellular => (0.404, 0.165),
    }
}

impl Noise {
    pub(super) fn heights(terrain: &Terrain) -> Self {
        let Terrain { kind, frequency, octaves, floor, amplitude, .. } = *terrain;
        let main = NoiseLayer { kind, frequency, octaves, ..NoiseLayer::default() };
        let ceiling = floor + amplitude;
        let rounded = ceiling as f32;
        Self {
            lowlands: terrain.lowlands as f32,
            floor: floor as f32,
            amplitude: amplitude as f32,
            ceiling: if f64::from(rounded) > ceiling { rounded.next_down() } else { rounded },
            ..Self::from_0_to_1(terrain, Stream::TerrainHeights, std::iter::once(&main).chain(&terrain.layers))
        }
    }

    pub(crate) fn moisture(terrain: &Terrain) -> Self {
        let (frequency, octaves) = (terrain.moisture.frequency, terrain.moisture.octaves);
        Self::from_0_to_1(terrain, Stream::TerrainMoisture, [&NoiseLayer { frequency, octaves, ..Default::default() }])
    }

    /// Scales the weights so that any mix of layers and octaves spreads over the whole range.
    fn from_0_to_1<'a>(terrain: &Terrain, stream: Stream, layers: impl IntoIterator<Item = &'a NoiseLayer>) -> Self {
        const ONE: f64 = (1_u64 << 32) as f64;
        let mut weighted = Vec::new();
        for (position, layer) in (0..).zip(layers) {
            let mut random = Random::new(terrain.seed, stream, &[position]);
            let (mut frequency, mut weight) = (layer.frequency, layer.weight);
            for _ in 0..layer.octaves {
                let origin = [random.next_u64(), random.next_u64()];
                let step = ((frequency * terrain.cell_size()) % ONE * ONE).round() as u64;
                weighted.push((weight, Octave { kind: layer.kind, weight: 0.0, origin, step }));
                (frequency, weight) = (frequency * terrain.lacunarity, weight * terrain.persistence);
            }
        }
        let total = SPREAD * weighted.iter().map(|(weight, _)| weight * weight).sum::<f64>().sqrt();
        let mut bias = 0.0;
        let octaves = weighted.into_iter().filter_map(|(weight, octave)| {
            let (mean, deviation) = moments(octave.kind);
            let weight = weight / (total * deviation);
            bias -= weight * mean;
            // A lighter one changes no height, and its products would be subnormal, which is slow.
            (weight.abs() > 1e-9).then_some(Octave { weight: weight as f32, ..octave })
        });
        let octaves = octaves.collect();
        Self { octaves, bias: bias as f32, lowlands: 0.0, floor: 0.0, amplitude: 1.0, ceiling: 1.0 }
    }

    pub(crate) fn fill(&self, grid: Grid, field: &mut Field) {
        self.fill_with(&Unit::WIDEST_FIRST, grid, field);
    }

    /// Uses the first of `units` that this CPU has, and returns whether there was one.
    fn fill_with(&self, units: &[Unit], grid: Grid, field: &mut Field) -> bool {
        let values = field.resize(grid.columns, grid.rows);
        let Some(pitch) = values.len().checked_div(grid.rows).filter(|&pitch| pitch > 0) else { return true };
        let mut target = Target { grid, pitch, values };
        units.iter().any(|unit| unit.try_fill(self, &mut target))
    }
}

#[cfg(test)]
mod tests;
