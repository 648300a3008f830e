//! Brings a tile set in XML into a project, with a flat chunk for each of its images.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::{Code, Item, Problem};
use chunkwright_core::project::{Chunk, ChunkId, Color, Part, Project, Shape, TileSet, TileSetId};
use chunkwright_core::tiles::{Failure, read_xml};
use glam::{DVec3, UVec2};

use crate::models::{AssetStore, Location};

/// Adds the set that `bytes`, read from `file`, hold, and returns its name. Nothing is overwritten.
pub fn import_xml(project: &mut Project, assets: &AssetStore, file: &Path, bytes: &[u8]) -> Result<TileSetId, Problem> {
    let mut set = read_xml(bytes).map_err(|error| {
        let code = if let Failure::Invalid(code) = error.failure { code } else { Code::Syntax };
        Problem::new(code, Item::File, format!("{}: {error}", file.display()))
    })?;
    set.grid.size = UVec2::splat(24);
    let name = project.tile_sets.free_name(&set_name(file));
    let cell_size = set.cell_size;
    for (position, tile) in set.tiles.values_mut().enumerate() {
        for chunk in std::iter::once(&mut tile.chunk).chain(&mut tile.variant_chunks) {
            let mut slab = Part::new(Shape::Box { size: DVec3::new(cell_size, 0.1, cell_size) });
            slab.at.y = -0.05;
            match image_of(file, chunk) {
                // A box's top carries its texture with +Z up, and north is −Z.
                Some(image) => {
                    let path = assets.path_for(&image);
                    slab.material.crisp = assets.is_pixel_art(&path);
                    (slab.texture, slab.texture_size, slab.yaw) = (Some(path), cell_size, 180.0);
                }
                None => slab.color = distinct_color(position),
            }
            let mut made = Chunk::default();
            (made.parts, made.tags) = (vec![slab], vec![name.as_str().into()]);
            *chunk = project.chunks.free_name(&format!("{name}-{chunk}"));
            project.chunks.insert(chunk.clone(), Arc::new(made));
        }
    }
    project.tile_sets.insert(name.clone(), Arc::<TileSet>::new(set));
    Ok(name)
}

/// Older sets are each a folder with a `data.xml`.
fn set_name(file: &Path) -> String {
    let is_data = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("data"));
    let named = file.parent().and_then(Path::file_name).filter(|_| is_data).or(file.file_stem());
    named.map_or("tiles".into(), |name| name.to_string_lossy().into())
}

/// A tile's image: in the folder that is named like the file, or else beside the file.
fn image_of(file: &Path, name: &ChunkId) -> Option<PathBuf> {
    let image = Some(format!("{name}.png")).filter(|image| !image.contains(['/', '\\', ':']))?;
    let places = [file.with_extension("").join(&image), file.with_file_name(&image)];
    places.iter().find_map(|place| Location::given(place).find()).map(|found| found.path().to_owned())
}

/// Hues a golden angle apart, in three shades.
fn distinct_color(position: usize) -> Color {
    let (saturation, value) = [(0.62, 0.72), (0.8, 0.5), (0.42, 0.85)][position % 3];
    let [red, green, blue] =
        ecolor::Hsva::new((0.3 + position as f32 * 0.382).fract(), saturation, value, 1.0).to_srgb();
    Color::rgb(red, green, blue)
}
