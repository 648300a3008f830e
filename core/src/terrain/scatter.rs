//! Strews props over the biomes.
//!
//! Each rule lays a grid over the whole world, with one candidate at a random place in each square.
//! A candidate belongs to the chunk that it falls in, so no chunk depends on another.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::query::Cell;
use super::{Ground, TerrainChunk};
use crate::math::{Pose, about, degrees_between};
use crate::project::{PropId, Scatter};
use crate::random::{Random, Stream};
use crate::stream::Coord;

/// A prop that stands on the terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scattered {
    /// Which prop.
    pub prop: PropId,
    /// Where it stands, from the chunk's origin: on the ground, upright, and turned at random.
    pub chunk_from_prop: Pose,
    /// The factor on its size.
    pub scale: f64,
}

impl Ground {
    pub(super) fn scatter(&self, chunk: &TerrainChunk) -> Vec<Scattered> {
        let terrain = self.terrain();
        let mut props = Vec::new();
        for (position, biome) in (0_u8..).zip(&terrain.biomes) {
            if !biome.scatter.is_empty() && chunk.biomes.contains(&position) {
                for (number, rule) in (0..).zip(&biome.scatter).filter(|(_, rule)| rule.density > 0.0) {
                    self.strew(chunk, position, number, rule, &mut props);
                }
            }
        }
        for cutting in self.cuttings_in(self.grid_of(chunk.coord)) {
            props.retain(|prop| cutting.distance_to((chunk.origin + prop.chunk_from_prop.position).xz()) > 0.0);
        }
        props
    }

    fn strew(&self, chunk: &TerrainChunk, biome: u8, number: u64, rule: &Scatter, props: &mut Vec<Scattered>) {
        let terrain = self.terrain();
        let (cells, cell_size) = (terrain.resolution as usize, terrain.cell_size());
        let spacing = 100.0 / rule.density.sqrt();
        let [first, last] = [chunk.bounds.min, chunk.bounds.max].map(|at| (at.xz() / spacing).floor().as_i64vec2());
        for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let mut random =
                Random::new(terrain.seed, Stream::TerrainScatter, &[biome.into(), number, x as u64, z as u64]);
            let place = DVec2::new(x as f64 + random.unit(), z as f64 + random.unit()) * spacing;
            if Coord::containing(place, terrain.chunk_size) != chunk.coord {
                continue;
            }
            let local = place - chunk.origin.xz();
            let in_cells = local / cell_size;
            let vertex = |at: DVec2, last: usize| ((at.x as usize).min(last), (at.y as usize).min(last));
            let (column, row) = vertex(in_cells.round(), cells);
            if chunk.biomes[row * (cells + 1) + column] != biome {
                continue;
            }
            let (column, row) = vertex(in_cells, cells - 1);
            let height = |column: usize, row: usize| f64::from(chunk.mesh.positions[row * (cells + 1) + column].y);
            let cell = Cell([row, row + 1].map(|row| [height(column, row), height(column + 1, row)]));
            let within = in_cells - DVec2::new(column as f64, row as f64);
            if (rule.slope.0..=rule.slope.1).contains(&degrees_between(cell.normal(within, cell_size), DVec3::Y)) {
                let position = DVec3::new(local.x, cell.height(within), local.y);
                let chunk_from_prop = Pose::new(position, about(DVec3::Y, 360.0 * random.unit()));
                let scale = rule.scale.0 + (rule.scale.1 - rule.scale.0) * random.unit();
                props.push(Scattered { prop: rule.prop.clone(), chunk_from_prop, scale });
            }
        }
    }
}
