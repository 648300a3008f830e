//! A patch of terrain as pictures and tile maps, seen from above: +X runs right and +Z down.

use std::path::Path;

use chunkwright_core::project::{Color, Terrain};
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::{Grid, Ground, Patch};
use image::{ImageBuffer, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::tile_map::{Cells, MapTile, TileMap};
use super::{Error, Guard, png, splat};

/// The most samples along a map's side.
const MAP_SIDE: usize = 4097;
/// The side of a tile's picture, in pixels.
const TILE_SIZE: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TerrainMap {
    #[default]
    Heights,
    Biomes,
    Csv,
    Tiled,
    Raw,
    Splat,
}
impl TerrainMap {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Heights | Self::Biomes | Self::Splat => "png",
            Self::Raw => "raw",
            Self::Csv => "csv",
            Self::Tiled => "tmx",
        }
    }

    /// Writes a sample for each vertex of the grid, and returns a sentence that says what it wrote.
    pub fn write(self, ground: &Ground, grid: Grid, guard: &Guard, path: &Path) -> Result<String, Error> {
        let (terrain, patch) = (ground.terrain(), ground.patch(grid));
        let mut scale = String::new();
        match self {
            Self::Splat => scale = splat::write(ground, grid, guard, path)?,
            Self::Heights | Self::Raw => {
                let (black, white) = height_range(terrain, &patch);
                let heights = heightmap(&patch, black, white);
                let bytes = if self == Self::Raw {
                    heights.iter().flat_map(|height| height.to_le_bytes()).collect()
                } else {
                    png(&heights)?
                };
                guard.admit(path)?.write(&bytes)?;
                scale = format!(" Black is at {black:.3} m and white at {white:.3} m.");
            }
            Self::Biomes => guard.admit(path)?.write(&png(&biome_map(terrain, &patch))?)?,
            Self::Csv | Self::Tiled => tile_map(terrain, &patch).write(guard, path, Cells::Numbers)?,
        }
        let corner = grid.first.as_dvec2() * terrain.cell_size();
        let apart = terrain.cell_size() * f64::from(grid.stride);
        let (path, Grid { columns, rows, .. }) = (path.display(), grid);
        Ok(format!(
            "Wrote {path}: {columns} × {rows} samples, {} m apart, from x = {} m, z = {} m.{scale}",
            apart as f32, corner.x, corner.y
        ))
    }
}

/// The chunks up to `reach` from `centre`: every `stride`th vertex, or fewer to stay within [`MAP_SIDE`].
pub fn map_grid(ground: &Ground, centre: Coord, reach: u32, stride: u32) -> Grid {
    let resolution = i64::from(ground.terrain().resolution);
    let cells = (2 * reach as usize + 1) * resolution as usize;
    let stride = stride.max(cells.div_ceil(MAP_SIDE - 1) as u32);
    let first = ground.grid_of(centre).first - i64::from(reach) * resolution;
    Grid { stride, ..Grid::square(first, cells / stride as usize + 1) }
}

/// The terrain's own range, so that maps of different places agree; wider where sculpting left it.
fn height_range(terrain: &Terrain, patch: &Patch) -> (f64, f64) {
    let own = (f64::from(terrain.floor as f32).min(terrain.floor), terrain.floor + terrain.amplitude);
    let heights = patch.heights.rows().flatten().map(|&height| f64::from(height));
    heights.fold(own, |(low, high), height| (low.min(height), high.max(height)))
}

fn heightmap(patch: &Patch, black: f64, white: f64) -> ImageBuffer<Luma<u16>, Vec<u16>> {
    ImageBuffer::from_fn(patch.grid.columns as u32, patch.grid.rows as u32, |column, row| {
        let share = (f64::from(patch.heights.at(column as usize, row as usize)) - black) / (white - black);
        Luma([(share * f64::from(u16::MAX)).round() as u16])
    })
}

fn biome_map(terrain: &Terrain, patch: &Patch) -> RgbImage {
    RgbImage::from_fn(patch.grid.columns as u32, patch.grid.rows as u32, |column, row| {
        let biome = patch.biomes[row as usize * patch.grid.columns + column as usize];
        let Color([red, green, blue, _]) = terrain.biomes[usize::from(biome)].color;
        Rgb([red, green, blue])
    })
}

fn tile_map(terrain: &Terrain, patch: &Patch) -> TileMap {
    let kind = |tile: u32| {
        let biome = terrain.biomes.iter().find(|biome| biome.tile == tile);
        let picture = RgbaImage::from_pixel(TILE_SIZE, TILE_SIZE, Rgba(biome.map_or([0; 4], |biome| biome.color.0)));
        MapTile { name: biome.map(|biome| biome.name.clone()).unwrap_or_default(), picture }
    };
    let last = terrain.biomes.iter().map(|biome| biome.tile).max().unwrap_or_default();
    TileMap {
        columns: patch.grid.columns,
        cells: patch.tiles(terrain).collect(),
        tiles: (0..=last).map(kind).collect(),
    }
}

#[cfg(test)]
mod tests {
    use chunkwright_core::file;
    use glam::DVec2;

    use super::*;

    const TERRAIN: &str = r##"(version: 1, terrain: (chunk_size: 80, resolution: 8, biomes: [
        (name: "Low", height: (0, 0.5), color: "#123456", tile: 20), (name: "High", color: "#fedcba", tile: 3),
    ], edits: [(brush: Lower, radius: 15, strength: 30, at: [(0, 0)])]))"##;

    /// Writes three by three chunks, and returns the ground, the file and the message.
    fn written(map: TerrainMap, folder: &Path) -> (Ground, std::path::PathBuf, String) {
        let ground =
            Ground::new(&file::read(TERRAIN.as_bytes()).unwrap(), &crate::models::AssetStore::default()).unwrap();
        let path = folder.join("a&b").with_extension(map.extension());
        let message = map.write(&ground, map_grid(&ground, Coord::new(0, 0), 1, 1), &Guard::default(), &path).unwrap();
        (ground, path, message)
    }

    fn place(column: u32, row: u32) -> DVec2 {
        DVec2::new(column.into(), row.into()) * 10.0 - 80.0
    }

    #[test]
    fn a_heightmap_has_16_bits_and_reaches_down_into_a_crater() {
        let folder = tempfile::tempdir().unwrap();
        let (ground, path, message) = written(TerrainMap::Heights, folder.path());
        let (image, black) = (image::open(path).unwrap(), ground.height_at(DVec2::ZERO));
        assert!(message.ends_with(&format!("Black is at {black:.3} m and white at 20.000 m.")), "{message}");
        assert_eq!((image.width(), image.height()), (25, 25));
        for (column, row, &Luma([grey])) in image.as_luma16().unwrap().enumerate_pixels() {
            let height = black + (20.0 - black) * f64::from(grey) / 65_535.0;
            assert!((height - ground.height_at(place(column, row))).abs() < 1e-3);
        }
    }

    #[test]
    fn the_biome_map_the_csv_and_the_tiled_map_show_the_same_ground() {
        let folder = tempfile::tempdir().unwrap();
        let (ground, png, _) = written(TerrainMap::Biomes, folder.path());
        let text = |map| std::fs::read_to_string(written(map, folder.path()).1).unwrap();
        let (csv, tmx) = (text(TerrainMap::Csv), text(TerrainMap::Tiled));
        let numbers =
            |text: &str| text.trim().split(['\n', ',']).filter_map(|cell| cell.parse().ok()).collect::<Vec<u32>>();
        let (tiles, ids) = (numbers(&csv), numbers(tmx.split_once("\"csv\">").unwrap().1));
        let sheet = image::open(folder.path().join("a&b.tiles.png")).unwrap().into_rgb8();
        let across = sheet.width() / 16;
        assert_eq!((csv.lines().count(), tiles.len(), ids.len()), (25, 625, 625));
        for (index, (column, row, color)) in image::open(png).unwrap().into_rgb8().enumerate_pixels().enumerate() {
            let biome = ground.biome_at(place(column, row));
            assert_eq!((&color.0[..], tiles[index], ids[index]), (&biome.color.0[..3], biome.tile, biome.tile + 1));
            assert_eq!(sheet.get_pixel(biome.tile % across * 16, biome.tile / across * 16), color);
        }
        assert!(tmx.contains(r#"<tile id="20" type="Low"/>"#), "{tmx}");
    }

    #[test]
    fn a_map_that_would_be_huge_takes_fewer_vertices() {
        let ground = Ground::new(&Default::default(), &crate::models::AssetStore::default()).unwrap();
        let grid = map_grid(&ground, Coord::new(0, 0), 64, 1);
        assert_eq!((grid.stride, grid.columns, grid.first.x), (3, 2753, -4096));
    }
}
