//! Builds one chunk's meshes.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};

use super::{Field, Grid, Ground, Scattered};
use crate::math::{Bounds, sin_cos};
use crate::mesh::Mesh;
use crate::stream::Coord;

/// Ground turns to cliff over this many degrees on either side of the cliff slope.
const CLIFF_BLEND: f64 = 6.0;

/// One square of terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainChunk {
    /// Which one.
    pub coord: Coord,
    /// Where its meshes go in the world: its corner with the lowest x and z, at Y = 0.
    pub origin: DVec3,
    /// The tight box around the ground, in the world.
    pub bounds: Bounds,
    /// The ground: `resolution + 1` rows along +Z of as many vertices along +X.
    pub mesh: Arc<Mesh>,
    /// The water's surface, if any ground here lies under it.
    pub water: Option<Arc<Mesh>>,
    /// For each vertex, the position of its biome in the terrain's table.
    pub biomes: Vec<u8>,
    /// The props that stand on it.
    pub props: Vec<Scattered>,
}

impl Ground {
    /// Builds a chunk.
    pub fn chunk(&self, coord: Coord) -> TerrainChunk {
        let (terrain, grid, apron) = (self.terrain(), self.grid_of(coord), self.grid_with_apron(coord));
        let mut heights = Field::default();
        self.fill_sculpted(apron, &mut heights);
        // A clearing is an overlay, so biomes go by the heights from before it.
        let (biomes, mut colors) = self.paint(grid, &heights);
        self.cut(apron, &mut heights);

        let side = grid.columns;
        let along: Vec<f64> = (0..side).map(|step| step as f64 / (side - 1) as f64 * terrain.chunk_size).collect();
        let corner = coord.corner(terrain.chunk_size);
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
        let normals = normals(&heights, terrain.cell_size() as f32);
        self.paint_cliffs(&normals, &mut colors);

        let (lowest, highest) = height_range(&heights);
        let far = (DVec2::new(coord.x.into(), coord.z.into()) + 1.0) * terrain.chunk_size;
        let mesh = Mesh { positions, normals, uvs, colors, indices: self.indices().to_vec(), ..Mesh::default() };
        let mut chunk = TerrainChunk {
            coord,
            origin: DVec3::new(corner.x, 0.0, corner.y),
            bounds: Bounds { min: DVec3::new(corner.x, lowest, corner.y), max: DVec3::new(far.x, highest, far.y) },
            water: terrain
                .water_height()
                .filter(|&level| lowest < level)
                .and_then(|level| self.water(grid, &mesh, level)),
            mesh: Arc::new(mesh),
            biomes,
            props: Vec::new(),
        };
        chunk.props = self.scatter(&chunk);
        chunk
    }

    /// A chunk's vertices and one more all round, which its normals read.
    pub(super) fn grid_with_apron(&self, coord: Coord) -> Grid {
        let grid = self.grid_of(coord);
        Grid::square(grid.first - 1, grid.columns + 2)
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
        let Some(cliff) = surface.cliff.map(|color| Vec4::from(color.to_linear())) else { return };
        let up_at = |degrees: f64| sin_cos(degrees.max(0.0)).1 as f32;
        let (gentle, steep) = (up_at(surface.cliff_slope - CLIFF_BLEND), up_at(surface.cliff_slope + CLIFF_BLEND));
        for (color, normal) in colors.iter_mut().zip(normals).filter(|(_, normal)| normal.y < gentle) {
            let (own, share) = (Vec4::from(*color), ((gentle - normal.y) / (gentle - steep)).min(1.0));
            *color = (own + (cliff - own) * share).to_array();
        }
    }

    /// One square; or, where a run passes below the water, a sheet that sinks out of its way.
    fn water(&self, grid: Grid, ground: &Mesh, level: f64) -> Option<Arc<Mesh>> {
        let (positions, indices): (Vec<Vec3>, _) = if self.cuttings_in(grid).any(|cutting| cutting.lowest() < level) {
            let mut ceiling = Field::default();
            ceiling.resize(grid.columns, grid.rows).fill(f32::MAX);
            self.cut(grid, &mut ceiling);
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

/// Two triangles a cell, which meet along the diagonal from its lowest x and z to its highest.
pub(super) fn triangulate(cells: u32) -> Vec<u32> {
    let side = cells + 1;
    let firsts = (0..cells).flat_map(|row| (0..cells).map(move |column| row * side + column));
    firsts.flat_map(|first| [0, side, side + 1, 0, side + 1, 1].map(|offset| first + offset)).collect()
}

/// The rows of a field that has an apron, without it.
fn inner_rows(field: &Field) -> impl Iterator<Item = &[f32]> {
    let rows = field.rows();
    let inner = rows.len() - 2;
    rows.skip(1).take(inner).map(|row| &row[1..row.len() - 1])
}

fn normals(heights: &Field, cell: f32) -> Vec<Vec3> {
    let side = heights.rows().len() - 2;
    let up = 2.0 * cell;
    let mut normals = Vec::with_capacity(side * side);
    for row in 0..side {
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
