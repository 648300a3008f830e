//! The weights of a terrain's kinds of ground, four to a picture.

use std::path::Path;

use chunkwright_core::terrain::{Grid, Ground};

use super::{Error, Guard};

/// The rows that are weighed at once.
const BAND: usize = 64;

/// Writes the first four to `path`, and the next to `NAME-2.png` and so on. Returns a sentence on which is where.
pub(super) fn write(ground: &Ground, grid: Grid, guard: &Guard, path: &Path) -> Result<String, Error> {
    let terrain = ground.terrain();
    let kinds = terrain.biomes.len() + 1;
    let has_cliffs =
        terrain.surface.cliff.is_some() || terrain.surface.cliff_covering.is_some() || !terrain.paint.is_empty();
    let names: Vec<&str> =
        terrain.biomes.iter().map(|biome| biome.name.as_str()).chain(has_cliffs.then_some("cliffs")).collect();
    let mut pictures = vec![Vec::with_capacity(4 * grid.columns * grid.rows); names.len().div_ceil(4)];
    for row in (0..grid.rows).step_by(BAND) {
        for weights in
            ground.splat(Grid { first: grid.vertex(0, row), rows: BAND.min(grid.rows - row), ..grid }).chunks(kinds)
        {
            // Rounding the running sum keeps the total at 255.
            let mut sums = (0.0, 0);
            for kind in 0..4 * pictures.len() {
                let sum = sums.0 + weights.get(kind).unwrap_or(&0.0);
                let rounded = (sum * 255.0).round() as u8;
                pictures[kind / 4].push(rounded.saturating_sub(std::mem::replace(&mut sums, (sum, rounded)).1));
            }
        }
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let file = |index: usize| if index == 0 { format!("{stem}.png") } else { format!("{stem}-{}.png", index + 1) };
    let key: String = names
        .chunks(4)
        .enumerate()
        .map(|(index, names)| format!(" The channels of {} are {}.", file(index), names.join(", ")))
        .collect();
    let target = guard.admit(path)?;
    let sides: Vec<_> = (1..pictures.len())
        .map(|index| guard.admit_beside(&target, &path.with_file_name(file(index)), &file(index)))
        .collect::<Result<_, _>>()?;
    for (target, picture) in [&target].into_iter().chain(&sides).zip(&pictures) {
        target.write(
            &encoded(grid, picture, &key).map_err(|error| Error::Refused(target.path.clone(), error.to_string()))?,
        )?;
    }
    Ok(key)
}

/// The key goes into the file, which is also how the first picture names the others.
fn encoded(grid: Grid, pixels: &[u8], key: &str) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, grid.columns as u32, grid.rows as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_itxt_chunk("Description".into(), key.trim().into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels).and_then(|()| writer.finish())?;
    Ok(bytes)
}
