//! How much of each kind of ground there is at a vertex: by height, moisture and slope, and by what was painted.

use glam::{DVec2, Vec3, Vec4};

use super::chunk::{inner_rows, normals, with_apron};
use super::{Field, Grid, Ground};
use crate::math::sin_cos;
use crate::project::{Paint, Surface, Terrain};
use crate::relief::Area;

/// Ground turns to cliff over this many degrees on either side of the cliff slope.
const CLIFF_BLEND: f64 = 6.0;

/// How much of the ground with that normal is cliff, if there are cliffs.
pub(super) fn cliff_share(surface: &Surface) -> Option<impl Fn(Vec3) -> f32> {
    let up_at = |degrees: f64| sin_cos(degrees.max(0.0)).1 as f32;
    let (gentle, steep) = (up_at(surface.cliff_slope - CLIFF_BLEND), up_at(surface.cliff_slope + CLIFF_BLEND));
    let share = move |normal: Vec3| ((gentle - normal.y) / (gentle - steep)).clamp(0.0, 1.0);
    (surface.cliff.is_some() || surface.cliff_covering.is_some()).then_some(share)
}

/// The paint on a grid.
pub(super) struct Painted {
    /// Each kind that was painted, as a biome's position or, for cliffs, the number of biomes; and its share.
    kinds: Vec<(usize, Field)>,
    /// What no paint covers.
    bare: Field,
    biomes: usize,
}

impl Painted {
    /// For each vertex, what is bare and the share of each kind.
    fn each(&self) -> impl Iterator<Item = (f32, impl Iterator<Item = (usize, f32)>)> {
        let vertices =
            self.bare.rows().enumerate().flat_map(|(row, bare)| (0..bare.len()).map(move |column| (column, row)));
        vertices.map(|(column, row)| {
            (self.bare.at(column, row), self.kinds.iter().map(move |(kind, share)| (*kind, share.at(column, row))))
        })
    }

    /// Gives each vertex the biome that covers most of it.
    pub fn choose(&self, biomes: &mut [u8]) {
        for (biome, (bare, kinds)) in biomes.iter_mut().zip(self.each()) {
            let most =
                kinds.filter(|&(kind, share)| kind < self.biomes && share > bare).max_by(|a, b| a.1.total_cmp(&b.1));
            *biome = most.map_or(*biome, |(kind, _)| kind as u8);
        }
    }

    pub fn tint(&self, terrain: &Terrain, colors: &mut [[f32; 4]]) {
        let palette: Vec<Vec4> = terrain
            .biomes
            .iter()
            .map(|biome| biome.color)
            .chain(terrain.surface.cliff)
            .map(|color| color.to_linear().into())
            .collect();
        for (color, (bare, kinds)) in colors.iter_mut().zip(self.each()) {
            let own = Vec4::from(*color);
            *color = kinds
                .fold(own * bare, |sum, (kind, share)| sum + *palette.get(kind).unwrap_or(&own) * share)
                .with_w(own.w)
                .to_array();
        }
    }
}

impl Ground {
    /// For each vertex, row after row, the weight of each biome and then that of cliffs. A vertex's add up to 1.
    /// Clearings play no part.
    pub fn splat(&self, grid: Grid) -> Vec<f32> {
        let mut heights = Field::default();
        self.relief.fill(with_apron(grid), &mut heights);
        let normals = normals(&heights, (self.terrain().cell_size() * f64::from(grid.stride)) as f32);
        self.weights(grid, &heights, &normals, self.painted(grid).as_ref())
    }

    /// As [`splat`](Self::splat). `heights` has an apron.
    pub(super) fn weights(&self, grid: Grid, heights: &Field, normals: &[Vec3], painted: Option<&Painted>) -> Vec<f32> {
        let (terrain, moisture) = (self.terrain(), self.deciding_moisture(grid));
        let (biomes, cliff) = (terrain.biomes.len(), cliff_share(&terrain.surface));
        let mut weights = vec![0.0; normals.len() * (biomes + 1)];
        for (index, (own, &height)) in weights.chunks_mut(biomes + 1).zip(inner_rows(heights).flatten()).enumerate() {
            let wet = moisture.as_ref().map_or(0.0, |field| field.at(index % grid.columns, index / grid.columns));
            self.climate().weigh(terrain, height, wet, &mut own[..biomes]);
            let steep = cliff.as_ref().map_or(0.0, |share| share(normals[index]));
            own.iter_mut().for_each(|weight| *weight *= 1.0 - steep);
            own[biomes] = steep;
        }
        for (own, (bare, kinds)) in weights.chunks_mut(biomes + 1).zip(painted.into_iter().flat_map(Painted::each)) {
            own.iter_mut().for_each(|weight| *weight *= bare);
            kinds.for_each(|(kind, share)| own[kind] += share);
        }
        weights
    }

    /// `None` where no dab reaches the grid.
    pub(super) fn painted(&self, grid: Grid) -> Option<Painted> {
        let terrain = self.terrain();
        let (cell, biomes, mut painted) = (terrain.cell_size(), terrain.biomes.len(), None);
        let (whole, filled) = (Area::of(grid, cell), |value: f32| {
            let mut field = Field::default();
            field.resize(grid.columns, grid.rows).fill(value);
            field
        });
        for stroke in &terrain.paint {
            let kind = match &stroke.paint {
                Paint::Biome(name) => terrain.biomes.iter().position(|biome| biome.name == *name),
                Paint::Cliff => Some(biomes),
                Paint::Natural => None,
            };
            for (at, area) in stroke
                .at
                .iter()
                .map(|&at| (at, Area::around(at, DVec2::splat(stroke.radius))))
                .filter(|(_, area)| area.meets(whole))
            {
                let Painted { kinds, bare, .. } =
                    painted.get_or_insert_with(|| Painted { kinds: Vec::new(), bare: filled(1.0), biomes });
                if let Some(kind) = kind.filter(|&kind| kinds.iter().all(|known| known.0 != kind)) {
                    kinds.insert(kinds.partition_point(|known| known.0 < kind), (kind, filled(0.0)));
                }
                for (own, field) in kinds.iter_mut().map(|(own, field)| (Some(*own), field)).chain([(None, bare)]) {
                    let target = f32::from(u8::from(own == kind));
                    area.rewrite(grid, cell, field, |place, share| {
                        let inside = (1.0 - place.distance_squared(at) / (stroke.radius * stroke.radius)).max(0.0);
                        share + (target - share) * (stroke.strength * inside * inside) as f32
                    });
                }
            }
        }
        painted
    }
}
