//! A solved grid as a chunk, or as a map for other programs.

use chunkwright_core::limits::EXPANDED_PARTS;
use chunkwright_core::math::tidy_vector;
use chunkwright_core::project::{Chunk, Part, Project, Shape};
use chunkwright_core::tiles::{Grid, Rules, Variant};
use glam::DVec3;

use crate::edit::tiles::plan;
use crate::export::tile_map::{MapTile, TileMap};
use crate::models::AssetStore;
use crate::scene::Figures;

/// The side of a tile in a Tiled map.
const MAP_PIXELS: u32 = 64;

/// A chunk that nests a tile's chunk for each cell, with the middle of the north edge at its origin.
pub fn as_chunk(project: &Project, rules: &Rules, grid: &Grid) -> Result<Chunk, String> {
    if grid.cells().len() as u64 > EXPANDED_PARTS {
        return Err("A chunk holds at most 1,000,000 parts. Make the grid smaller.".into());
    }
    let half_width = DVec3::X * f64::from(grid.size().x) * rules.cell_size() / 2.0;
    let part = |(cell, index): (glam::UVec2, usize)| {
        let (variant, placed) = (&rules.variants()[index], rules.world_from_chunk(index, cell.as_i64vec2()));
        let mut part = Part::new(Shape::Chunk { id: variant.chunk.clone() });
        let ahead = placed.matrix3.z_axis;
        part.name = format!("{variant} at {}, {}", cell.x, cell.y);
        part.at = tidy_vector(placed.translation - half_width);
        part.yaw = ahead.x.atan2(ahead.z).to_degrees().round() + 0.0;
        part.scale.x = placed.matrix3.determinant().signum();
        part
    };
    let mut chunk = Chunk::default();
    chunk.parts = grid.cells().filter(|&(_, variant)| rules.variants()[variant].is_drawn()).map(part).collect();
    chunkwright_core::mesh::expand_chunk(project, &chunk)
        .map_err(|error| format!("The grid cannot be a chunk: {error}"))?;
    Ok(chunk)
}

/// The grid with a picture from above of every variant.
pub fn as_map(project: &Project, assets: &AssetStore, rules: &Rules, grid: &Grid) -> TileMap {
    let figures = Figures::default();
    let tile = |variant: &Variant| {
        let figure = figures.chunk(project, assets, &variant.chunk);
        let picture = plan::picture(&figure, variant.cell_from_chunk, rules.cell_size());
        MapTile { name: variant.to_string(), picture: image::imageops::thumbnail(&picture, MAP_PIXELS, MAP_PIXELS) }
    };
    TileMap {
        columns: grid.size().x as usize,
        cells: grid.rows().flatten().map(|variant| variant as u32).collect(),
        tiles: rules.variants().iter().map(tile).collect(),
    }
}
