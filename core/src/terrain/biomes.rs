//! Chooses biomes, and blends their colours.

use super::{Field, Grid, Ground};
use crate::project::{Biome, Terrain};

/// Heights and biomes without a mesh: what maps, tile maps and heightmaps are made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// The vertices.
    pub grid: Grid,
    /// The Y of each.
    pub heights: Field,
    /// For each, row after row, the position of its biome in [`Terrain::biomes`].
    pub biomes: Vec<u8>,
}

impl Patch {
    /// The tile map: each vertex's [`Biome::tile`], row after row.
    pub fn tiles<'a>(&'a self, terrain: &'a Terrain) -> impl ExactSizeIterator<Item = u32> + 'a {
        self.biomes.iter().map(|&biome| terrain.biomes[usize::from(biome)].tile)
    }
}

impl Ground {
    /// The heights and biomes of any rectangle, with its edits but without clearings.
    pub fn patch(&self, grid: Grid) -> Patch {
        let mut heights = Field::default();
        self.relief.fill(grid, &mut heights);
        let moisture = self.deciding_moisture(grid);
        let mut biomes = Vec::with_capacity(grid.columns * grid.rows);
        for (row, heights) in heights.rows().enumerate() {
            self.climate().choose(heights, moisture.as_ref().map(|field| field.row(row)), &mut biomes);
        }
        self.painted(grid).inspect(|painted| painted.choose(&mut biomes));
        Patch { grid, heights, biomes }
    }

    /// The moisture, unless no biome asks for it.
    pub(super) fn deciding_moisture(&self, grid: Grid) -> Option<Field> {
        self.terrain().biomes.iter().any(Biome::needs_moisture).then(|| self.moisture(grid))
    }
}

/// The biome table, made ready for looking up.
#[derive(Debug)]
pub(super) struct Climate {
    /// For each biome, the heights and moistures that fit it. Each range includes only its start.
    ranges: Vec<[(f32, f32); 2]>,
    /// The same, as shares, for finding the nearest.
    shares: Vec<[(f32, f32); 2]>,
    /// Blended colours, a row of [`Self::HEIGHTS`] for each step of moisture.
    colors: Vec<[f32; 4]>,
    /// Likewise the weights of each four biomes, once they are asked for.
    weights: std::sync::OnceLock<Vec<Vec<[f32; 4]>>>,
    floor: f32,
    per_metre: f32,
}

impl Climate {
    const HEIGHTS: usize = 512;
    const MOISTURES: usize = 64;
    const NONE: u8 = u8::MAX;

    pub fn new(terrain: &Terrain) -> Self {
        let threshold = |share: f64, floor: f64, span: f64| match share {
            ..=0.0 => f32::NEG_INFINITY,
            _ if share >= 1.0 || span == 0.0 => f32::INFINITY,
            _ => round_up(floor + share * span),
        };
        let range = |(from, to), floor, span| (threshold(from, floor, span), threshold(to, floor, span));
        let ranges =
            |biome: &Biome| [range(biome.height, terrain.floor, terrain.amplitude), range(biome.moisture, 0.0, 1.0)];
        let shares = |biome: &Biome| [biome.height, biome.moisture].map(|(from, to)| (from as f32, to as f32));
        let mut climate = Self {
            ranges: terrain.biomes.iter().map(ranges).collect(),
            shares: terrain.biomes.iter().map(shares).collect(),
            colors: Vec::new(),
            weights: std::sync::OnceLock::new(),
            floor: terrain.floor as f32,
            per_metre: if terrain.amplitude > 0.0 { (1.0 / terrain.amplitude).min(1e30) as f32 } else { 0.0 },
        };
        let linear: Vec<[f32; 4]> = terrain.biomes.iter().map(|biome| biome.color.to_linear()).collect();
        climate.colors = climate.blended(terrain, |biome| linear[biome]);
        climate
    }

    /// Appends the biome of each height.
    pub fn choose(&self, heights: &[f32], moisture: Option<&[f32]>, biomes: &mut Vec<u8>) {
        let start = biomes.len();
        biomes.resize(start + heights.len(), Self::NONE);
        let chosen = &mut biomes[start..];
        let within = |value: f32, (from, to): (f32, f32)| (value >= from) & (value < to);
        for (biome, &[by_height, by_moisture]) in self.ranges.iter().enumerate().rev() {
            let pick = |chosen: &mut u8, fits: bool| *chosen = if fits { biome as u8 } else { *chosen };
            let pairs = chosen.iter_mut().zip(heights);
            match moisture {
                None => pairs.for_each(|(chosen, &height)| pick(chosen, within(height, by_height))),
                Some(moisture) => pairs.zip(moisture).for_each(|((chosen, &height), &moisture)| {
                    pick(chosen, within(height, by_height) & within(moisture, by_moisture));
                }),
            }
        }
        if chosen.contains(&Self::NONE) {
            for (index, chosen) in chosen.iter_mut().enumerate().filter(|(_, chosen)| **chosen == Self::NONE) {
                *chosen = self.nearest([self.share_of(heights[index]), moisture.map_or(0.5, |row| row[index])]);
            }
        }
    }

    /// The linear colour of ground that high and that wet.
    #[inline]
    pub fn color(&self, height: f32, moisture: f32) -> [f32; 4] {
        self.colors[self.place(height, moisture)]
    }

    /// Writes how much of each biome there is in ground that high and that wet.
    pub fn weigh(&self, terrain: &Terrain, height: f32, moisture: f32, weights: &mut [f32]) {
        let of_four = |first: usize| {
            self.blended(terrain, |biome| std::array::from_fn(|lane| f32::from(u8::from(biome == first + lane))))
        };
        let tables = self.weights.get_or_init(|| (0..terrain.biomes.len()).step_by(4).map(of_four).collect());
        let place = self.place(height, moisture);
        weights.iter_mut().zip(tables.iter().flat_map(|table| table[place])).for_each(|(weight, own)| *weight = own);
    }

    #[inline]
    fn place(&self, height: f32, moisture: f32) -> usize {
        let step = |share: f32, steps: usize| ((share * steps as f32) as u32 as usize).min(steps - 1);
        let rows = self.colors.len() / Self::HEIGHTS;
        step(moisture, rows) * Self::HEIGHTS + step((height - self.floor) * self.per_metre, Self::HEIGHTS)
    }

    fn share_of(&self, height: f32) -> f32 {
        ((height - self.floor) * self.per_metre).clamp(0.0, 1.0)
    }

    /// The first of the biomes that are nearest to a share of height and a moisture.
    fn nearest(&self, place: [f32; 2]) -> u8 {
        let outside = |value: f32, (from, to): (f32, f32)| (from - value).max(value - to).max(0.0);
        let distances = self.shares.iter().map(|ranges| outside(place[0], ranges[0]) + outside(place[1], ranges[1]));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(biome, _)| biome as u8)
    }

    fn blended(&self, terrain: &Terrain, of_biome: impl Fn(usize) -> [f32; 4]) -> Vec<[f32; 4]> {
        let rows = if terrain.biomes.iter().any(Biome::needs_moisture) { Self::MOISTURES } else { 1 };
        let middle = |step: usize, steps: usize| (step as f32 + 0.5) / steps as f32;
        let place = |index: usize| [middle(index % Self::HEIGHTS, Self::HEIGHTS), middle(index / Self::HEIGHTS, rows)];
        let mut colors: Vec<_> =
            (0..rows * Self::HEIGHTS).map(|index| of_biome(self.nearest(place(index)).into())).collect();
        for (steps, stride) in [(Self::HEIGHTS, 1), (rows, Self::HEIGHTS)] {
            colors = blurred(&colors, steps, stride, (terrain.surface.blend * steps as f64).round() as usize);
        }
        colors
    }
}

/// The mean of each colour and `reach` on either side, along an axis of `steps` that are `stride` apart.
fn blurred(colors: &[[f32; 4]], steps: usize, stride: usize, reach: usize) -> Vec<[f32; 4]> {
    let mean = |index: usize| {
        let step = index / stride % steps;
        let near = step.saturating_sub(reach)..(step + reach + 1).min(steps);
        let count = near.len() as f32;
        let sum: glam::Vec4 = near.map(|other| glam::Vec4::from(colors[index - step * stride + other * stride])).sum();
        (sum / count).to_array()
    };
    (0..colors.len()).map(mean).collect()
}

/// The least `f32` that is not below `value`.
fn round_up(value: f64) -> f32 {
    let rounded = value as f32;
    if f64::from(rounded) < value { rounded.next_up() } else { rounded }
}
