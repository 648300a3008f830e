//! Strews props over the biomes, and stands the landmarks.
//!
//! Each rule lays a grid over the whole world, with one candidate at a random place in each square.
//! A candidate belongs to the chunk that it falls in, so no chunk depends on another.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::query::Cell;
use super::{Field, Grid, Ground, TerrainChunk};
use crate::math::{Pose, about, degrees_between};
use crate::project::{Biome, ChunkId, PropId, Scatter, Subject, Terrain};
use crate::random::{Random, Stream};
use crate::relief::Area;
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

/// A chunk that was placed on the terrain by hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Which chunk.
    pub chunk: ChunkId,
    /// Where it stands, from the terrain chunk's origin.
    pub chunk_from_prefab: Pose,
    /// The factor on its size.
    pub scale: f64,
}

/// A place that a rule has drawn.
struct Candidate<'a> {
    place: DVec2,
    biome: u8,
    rule: &'a Scatter,
    /// Its further draws.
    random: Random,
}

impl Candidate<'_> {
    /// Of two that stand too close, the higher stays. One without a spacing always does.
    fn rank(&self) -> u64 {
        if self.rule.spacing > 0.0 { self.random.clone().next_u64() >> 1 } else { u64::MAX }
    }

    fn suits(&self, terrain: &Terrain, height: f64, normal: DVec3) -> bool {
        let is_dry_land = |biome: &Biome| biome.height.0 >= terrain.water.level;
        let is_drowned = terrain.water_height().is_some_and(|water| height < water)
            && is_dry_land(&terrain.biomes[usize::from(self.biome)]);
        !is_drowned && (self.rule.slope.0..=self.rule.slope.1).contains(&degrees_between(normal, DVec3::Y))
    }
}

pub(super) fn widest_spacing(terrain: &Terrain) -> f64 {
    terrain.biomes.iter().flat_map(|biome| &biome.scatter).map(|rule| rule.spacing).fold(0.0, f64::max)
}

impl Ground {
    /// `uncut` has the chunk's heights before its clearings, with an apron.
    pub(super) fn scatter(&self, chunk: &TerrainChunk, uncut: Option<&Field>) -> Vec<Scattered> {
        let (terrain, grid) = (self.terrain(), self.grid_of(chunk.coord));
        let area = Area { min: chunk.bounds.min.xz(), max: chunk.bounds.max.xz() };
        let heights = uncut.map_or((0.0, 0.0), Field::range);
        let cuttings: Vec<_> = self.cuttings_in(grid, heights).map(|(cutting, _)| cutting).collect();
        let landmarks: Vec<_> = terrain
            .landmarks
            .iter()
            .filter(|landmark| Area::around(landmark.at, DVec2::splat(landmark.clearance)).meets(area))
            .collect();
        let has_bare_banks = self.cuttings.iter().any(|cutting| cutting.fills);
        let spacing = widest_spacing(terrain);
        let rivals = if spacing > 0.0 {
            self.rivals(Area { min: area.min - spacing, max: area.max + spacing })
        } else {
            Vec::new()
        };
        let mut props = Vec::new();
        self.each_candidate(
            area,
            |biome| chunk.biomes.contains(&biome),
            |mut candidate| {
                let (place, local) = (candidate.place, candidate.place - chunk.origin.xz());
                let (column, row) = nearest_vertex(terrain, local);
                if Coord::containing(place, terrain.chunk_size) != chunk.coord
                    || chunk.biomes[row * grid.columns + column] != candidate.biome
                {
                    return;
                }
                let (cell, within, (column, row)) = cell_under(terrain, chunk, local);
                let is_on_bank =
                    has_bare_banks && uncut.is_some_and(|uncut| Cell::of(uncut, column + 1, row + 1).0 != cell.0);
                let is_kept = candidate.suits(terrain, cell.height(within), cell.normal(within, terrain.cell_size()))
                    && !is_on_bank
                    && cuttings.iter().all(|cutting| cutting.distance_to(place) > 0.0)
                    && landmarks.iter().all(|landmark| landmark.at.distance(place) >= landmark.clearance)
                    && !is_crowded(&candidate, &rivals, spacing);
                if is_kept {
                    let Candidate { rule, random, .. } = &mut candidate;
                    let chunk_from_prop = Pose::new(
                        DVec3::new(local.x, cell.height(within), local.y),
                        about(DVec3::Y, 360.0 * random.unit()),
                    );
                    props.push(Scattered {
                        prop: rule.prop.clone(),
                        chunk_from_prop,
                        scale: random.between(rule.scale),
                    });
                }
            },
        );
        props
    }

    /// The candidates of the wanted biomes in an area, and some around it.
    fn each_candidate<'a>(&'a self, area: Area, is_wanted: impl Fn(u8) -> bool, mut visit: impl FnMut(Candidate<'a>)) {
        let terrain = self.terrain();
        for (biome, own) in
            (0_u8..).zip(&terrain.biomes).filter(|(biome, own)| !own.scatter.is_empty() && is_wanted(*biome))
        {
            for (number, rule) in (0..).zip(&own.scatter).filter(|(_, rule)| rule.density > 0.0) {
                let side = 100.0 / rule.density.sqrt();
                let [first, last] = [area.min, area.max].map(|at| (at / side).floor().as_i64vec2());
                for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
                    let mut random =
                        Random::new(terrain.seed, Stream::TerrainScatter, &[biome.into(), number, x as u64, z as u64]);
                    let place = DVec2::new(x as f64 + random.unit(), z as f64 + random.unit()) * side;
                    visit(Candidate { place, biome, rule, random });
                }
            }
        }
    }

    /// The candidates in an area that would stand but for their spacing, by x.
    fn rivals(&self, area: Area) -> Vec<Candidate<'_>> {
        let (terrain, mut rivals) = (self.terrain(), Vec::new());
        self.each_candidate(
            area,
            |_| true,
            |candidate| {
                let vertex = (candidate.place / terrain.cell_size()).round().as_i64vec2();
                if area.holds(candidate.place) && self.patch(Grid::square(vertex, 1)).biomes[0] == candidate.biome {
                    let (cell, within) = self.cell_at(candidate.place);
                    if candidate.suits(terrain, cell.height(within), cell.normal(within, terrain.cell_size())) {
                        rivals.push(candidate);
                    }
                }
            },
        );
        rivals.sort_by(|a, b| a.place.x.total_cmp(&b.place.x));
        rivals
    }

    pub(super) fn stand_landmarks(&self, chunk: &mut TerrainChunk) {
        let terrain = self.terrain();
        let (coord, width) = (chunk.coord, terrain.chunk_size * f64::from(1_u32 << chunk.level));
        for landmark in terrain.landmarks.iter().filter(|landmark| Coord::containing(landmark.at, width) == coord) {
            let (local, scale) = (landmark.at - chunk.origin.xz(), landmark.scale);
            let (cell, within, _) = cell_under(terrain, chunk, local);
            let pose =
                Pose::new(DVec3::new(local.x, cell.height(within) + landmark.lift, local.y), landmark.rotation());
            match landmark.subject.clone() {
                Subject::Prop(prop) => chunk.props.push(Scattered { prop, chunk_from_prop: pose, scale }),
                Subject::Chunk(id) => chunk.prefabs.push(Standing { chunk: id, chunk_from_prefab: pose, scale }),
            }
        }
    }
}

/// `widest` is the widest spacing of any rule.
fn is_crowded(own: &Candidate<'_>, rivals: &[Candidate<'_>], widest: f64) -> bool {
    let near = &rivals[rivals.partition_point(|rival| rival.place.x < own.place.x - widest)..];
    let is_too_close =
        |rival: &Candidate<'_>| rival.place.distance(own.place) < own.rule.spacing.max(rival.rule.spacing);
    near.iter()
        .take_while(|rival| rival.place.x <= own.place.x + widest)
        .any(|rival| is_too_close(rival) && rival.rank() > own.rank())
}

fn nearest_vertex(terrain: &Terrain, local: DVec2) -> (usize, usize) {
    let (at, last) = ((local / terrain.cell_size()).round(), terrain.resolution as usize);
    ((at.x as usize).min(last), (at.y as usize).min(last))
}

/// The cell of a chunk under a point of its own, where in it that is, and its column and row.
fn cell_under(terrain: &Terrain, chunk: &TerrainChunk, local: DVec2) -> (Cell, DVec2, (usize, usize)) {
    let (cells, at) = (terrain.resolution as usize, local / (terrain.cell_size() * f64::from(1_u32 << chunk.level)));
    let (column, row) = ((at.x as usize).min(cells - 1), (at.y as usize).min(cells - 1));
    let height = |column: usize, row: usize| f64::from(chunk.mesh.positions[row * (cells + 1) + column].y);
    (
        Cell([row, row + 1].map(|row| [height(column, row), height(column + 1, row)])),
        at - DVec2::new(column as f64, row as f64),
        (column, row),
    )
}
