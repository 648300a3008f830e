//! Builds one chunk's meshes.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};

use super::splat::cliff_share;
use super::{Coat, Field, Grid, Ground, Scattered, Standing, coats};
use crate::math::Bounds;
use crate::mesh::Mesh;
use crate::stream::Coord;

/// Whether a chunk is one of those that are kept around the player, or lies beyond them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Range {
    Near,
    Far,
}

/// One square of terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainChunk {
    /// Which one.
    pub coord: Coord,
    /// 0, but on the [horizon](super::Horizon): there it is 2 to this power chunks wide, and `coord` counts in those.
    pub level: u8,
    /// Where its meshes go in the world: its corner with the lowest x and z, at Y = 0.
    pub origin: DVec3,
    /// The tight box around the ground, in the world.
    pub bounds: Bounds,
    /// The ground: `resolution + 1` rows along +Z of as many vertices along +X. On the horizon, a skirt follows.
    pub mesh: Arc<Mesh>,
    /// The water's surface, if any ground here lies under it.
    pub water: Option<Arc<Mesh>>,
    /// For each vertex, the position of its biome in the terrain's table.
    pub biomes: Vec<u8>,
    /// The props that stand on it.
    pub props: Vec<Scattered>,
    /// The chunks that were placed on it by hand.
    pub prefabs: Vec<Standing>,
    /// Empty where the terrain has no coverings.
    pub(super) coats: Vec<Coat>,
}

impl Ground {
    /// Builds a chunk.
    pub fn chunk(&self, coord: Coord) -> TerrainChunk {
        self.block(coord, 0, Range::Near)
    }

    pub(super) fn block(&self, coord: Coord, level: u8, range: Range) -> TerrainChunk {
        let (terrain, grid) = (self.terrain(), self.block_grid(coord, level));
        let (apron, width) = (with_apron(grid), terrain.chunk_size * f64::from(grid.stride));
        let mut heights = Field::default();
        self.relief.fill(apron, &mut heights);
        // A clearing is an overlay, so biomes go by the heights from before it.
        let (mut biomes, mut colors) = self.paint(grid, &heights);
        let has_coats = terrain.coverings().next().is_some();
        let uncut = (has_coats || !self.cuttings.is_empty()).then(|| heights.clone());
        self.cut(apron, &mut heights);

        let side = grid.columns;
        let along: Vec<f64> = (0..side).map(|step| step as f64 / (side - 1) as f64 * width).collect();
        let corner = coord.corner(width);
        // The corner is reduced to one repeat first, so that texels stay sharp far from the origin.
        let uv = |corner: f64| {
            let size = terrain.surface.texture_size;
            along.iter().map(|along| ((corner.rem_euclid(size) + along) / size) as f32).collect::<Vec<_>>()
        };
        let (us, vs) = (uv(corner.x), uv(corner.y));
        let along: Vec<f32> = along.iter().map(|&along| along as f32).collect();
        let mut positions = Vec::with_capacity(side * side);
        let mut uvs = Vec::with_capacity(side * side);
        for (row, heights) in inner_rows(&heights).enumerate() {
            let (z, v) = (along[row], vs[row]);
            positions.extend(along.iter().zip(heights).map(|(&x, &y)| Vec3::new(x, y, z)));
            uvs.extend(us.iter().map(|&u| Vec2::new(u, v)));
        }
        let normals = normals(&heights, (terrain.cell_size() * f64::from(grid.stride)) as f32);
        self.paint_cliffs(&normals, &mut colors);
        let painted = self.painted(grid);
        if let Some(painted) = &painted {
            painted.choose(&mut biomes);
            painted.tint(terrain, &mut colors);
        }
        let mut weights =
            uncut.as_ref().filter(|_| has_coats).map(|uncut| self.weights(grid, uncut, &normals, painted.as_ref()));

        let (lowest, highest) = height_range(&heights);
        let far = (DVec2::new(coord.x.into(), coord.z.into()) + 1.0) * width;
        let mut mesh = Mesh { positions, normals, uvs, colors, indices: self.indices().to_vec(), ..Mesh::default() };
        let water =
            terrain.water_height().filter(|&level| lowest < level).and_then(|level| self.water(grid, &mesh, level));
        if range == Range::Far {
            add_skirt(&mut mesh, side, (highest - lowest + width / 16.0) as f32, weights.as_mut());
        }
        let mut chunk = TerrainChunk {
            coord,
            level,
            prefabs: Vec::new(),
            coats: weights.map_or_else(Vec::new, |weights| coats::cut(terrain, corner, &mesh, &weights)),
            origin: DVec3::new(corner.x, 0.0, corner.y),
            bounds: Bounds { min: DVec3::new(corner.x, lowest, corner.y), max: DVec3::new(far.x, highest, far.y) },
            water,
            mesh: Arc::new(mesh),
            biomes,
            props: Vec::new(),
        };
        if range == Range::Near {
            chunk.props = self.scatter(&chunk, uncut.as_ref());
        }
        self.stand_landmarks(&mut chunk);
        chunk
    }

    pub(super) fn block_grid(&self, coord: Coord, level: u8) -> Grid {
        let grid = self.grid_of(coord);
        Grid { first: grid.first << level, stride: 1 << level, ..grid }
    }

    /// The biome of each vertex, and its colour if the surface has them.
    fn paint(&self, grid: Grid, heights: &Field) -> (Vec<u8>, Vec<[f32; 4]>) {
        let (climate, moisture) = (self.climate(), self.deciding_moisture(grid));
        let colored = self.terrain().surface.biome_colors;
        let mut biomes = Vec::with_capacity(grid.columns * grid.rows);
        let mut colors = Vec::with_capacity(if colored { biomes.capacity() } else { 0 });
        for (row, heights) in inner_rows(heights).enumerate() {
            let moisture = moisture.as_ref().map(|field| field.row(row));
            climate.choose(heights, moisture, &mut biomes);
            match moisture {
                _ if !colored => {}
                None => colors.extend(heights.iter().map(|&height| climate.color(height, 0.0))),
                Some(row) => colors.extend(heights.iter().zip(row).map(|(&height, &wet)| climate.color(height, wet))),
            }
        }
        (biomes, colors)
    }

    fn paint_cliffs(&self, normals: &[Vec3], colors: &mut [[f32; 4]]) {
        let surface = &self.terrain().surface;
        let Some((cliff, share_at)) =
            surface.cliff.map(|color| Vec4::from(color.to_linear())).zip(cliff_share(surface))
        else {
            return;
        };
        for (color, share) in
            colors.iter_mut().zip(normals.iter().copied().map(share_at)).filter(|(_, share)| *share > 0.0)
        {
            let own = Vec4::from(*color);
            *color = (own + (cliff - own) * share).to_array();
        }
    }

    /// One square; or, where a run passes below the water, a sheet that sinks out of its way.
    fn water(&self, grid: Grid, ground: &Mesh, level: f64) -> Option<Arc<Mesh>> {
        let (positions, indices): (Vec<Vec3>, _) =
            if self.cuttings_in(grid, (level, level + 0.1)).any(|(cutting, _)| cutting.lowest() < level) {
                let mut ceiling = Field::default();
                ceiling.resize(grid.columns, grid.rows).fill(level as f32 + 1.0);
                self.lower(grid, &mut ceiling);
                let sunk = ceiling.rows().flatten().map(|ceiling| (ceiling - 0.1).min(level as f32));
                (ground.positions.iter().zip(sunk).map(|(at, y)| at.with_y(y)).collect(), ground.indices.clone())
            } else {
                let corners = [0, grid.columns - 1, ground.positions.len() - grid.columns, ground.positions.len() - 1];
                (corners.iter().map(|&corner| ground.positions[corner].with_y(level as f32)).collect(), triangulate(1))
            };
        let is_hidden = positions.len() == ground.positions.len()
            && positions.iter().zip(&ground.positions).all(|(water, ground)| water.y <= ground.y);
        (!is_hidden)
            .then(|| Arc::new(Mesh { normals: vec![Vec3::Y; positions.len()], positions, indices, ..Mesh::default() }))
    }
}

/// A grid and one vertex more all round, which its normals read.
pub(super) fn with_apron(grid: Grid) -> Grid {
    Grid { first: grid.first - i64::from(grid.stride), columns: grid.columns + 2, rows: grid.rows + 2, ..grid }
}

/// Hangs a wall from the borders, which hides the cracks towards coarser and finer neighbours.
fn add_skirt(mesh: &mut Mesh, side: usize, depth: f32, mut weights: Option<&mut Vec<f32>>) {
    let (last, count) = (side - 1, side * side);
    let kinds = weights.as_ref().map_or(0, |weights| weights.len() / count);
    let rim = (0..last)
        .chain((0..last).map(|row| row * side + last))
        .chain((0..last).map(|step| count - 1 - step))
        .chain((1..=last).rev().map(|row| row * side));
    let rim: Vec<usize> = rim.collect();
    for (index, &vertex) in rim.iter().enumerate() {
        mesh.positions.push(mesh.positions[vertex] - Vec3::Y * depth);
        mesh.normals.push(mesh.normals[vertex]);
        mesh.uvs.push(mesh.uvs[vertex]);
        mesh.colors.extend(mesh.colors.get(vertex).copied());
        weights.iter_mut().for_each(|weights| weights.extend_from_within(vertex * kinds..(vertex + 1) * kinds));
        let next = (index + 1) % rim.len();
        mesh.indices
            .extend([vertex, rim[next], count + next, vertex, count + next, count + index].map(|corner| corner as u32));
    }
}

/// Two triangles a cell, which meet along the diagonal from its lowest x and z to its highest.
pub(super) fn triangulate(cells: u32) -> Vec<u32> {
    let side = cells + 1;
    let firsts = (0..cells).flat_map(|row| (0..cells).map(move |column| row * side + column));
    firsts.flat_map(|first| [0, side, side + 1, 0, side + 1, 1].map(|offset| first + offset)).collect()
}

/// The rows of a field that has an apron, without it.
pub(super) fn inner_rows(field: &Field) -> impl Iterator<Item = &[f32]> {
    let rows = field.rows();
    let inner = rows.len() - 2;
    rows.skip(1).take(inner).map(|row| &row[1..row.len() - 1])
}

pub(super) fn normals(heights: &Field, cell: f32) -> Vec<Vec3> {
    let rows = heights.rows().len() - 2;
    let up = 2.0 * cell;
    let mut normals = Vec::with_capacity(rows * heights.row(0).len());
    for row in 0..rows {
        let (before, here, after) = (&heights.row(row)[1..], heights.row(row + 1), &heights.row(row + 2)[1..]);
        let along_x = here.iter().zip(&here[2..]).map(|(before, after)| before - after);
        let along_z = before.iter().zip(after).map(|(before, after)| before - after);
        normals.extend(along_x.zip(along_z).map(|(x, z)| {
            let scale = 1.0 / (x * x + up * up + z * z).sqrt();
            Vec3::new(x * scale, up * scale, z * scale)
        }));
    }
    normals
}

fn height_range(heights: &Field) -> (f64, f64) {
    let side = heights.rows().len() - 2;
    // A range for each column first, which vectorises.
    let (mut lows, mut highs) = (vec![f32::MAX; side], vec![f32::MIN; side]);
    for row in inner_rows(heights) {
        for ((low, high), &height) in lows.iter_mut().zip(&mut highs).zip(row) {
            (*low, *high) = (if height < *low { height } else { *low }, if height > *high { height } else { *high });
        }
    }
    (lows.into_iter().fold(f32::MAX, f32::min).into(), highs.into_iter().fold(f32::MIN, f32::max).into())
}
