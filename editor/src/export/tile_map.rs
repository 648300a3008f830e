//! A grid of tiles as a file for other programs: CSV, or a Tiled map with its sheet of pictures.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, RgbaImage, imageops};

use crate::models::has_extension;
use crate::storage::{Error, write_atomically};

/// The kinds of file that [`TileMap::write`] makes.
pub const EXTENSIONS: [&str; 2] = ["tmx", "csv"];

#[derive(Clone, Debug)]
pub struct TileMap {
    pub columns: usize,
    /// Positions in `tiles`, row by row from the top.
    pub cells: Vec<u32>,
    pub tiles: Vec<MapTile>,
}

#[derive(Clone, Debug)]
pub struct MapTile {
    pub name: String,
    /// As large as that of every other tile.
    pub picture: RgbaImage,
}

/// What stands in the cells of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// Positions in the list of tiles, from 0.
    Numbers,
    Names,
}

impl TileMap {
    /// Writes CSV or a Tiled map, by the extension. The map's sheet goes beside it, as `NAME.tiles.png`.
    pub fn write(&self, path: &Path, cells: Cells) -> Result<(), Error> {
        if has_extension(path, &["csv"]) {
            return write_atomically(path, &self.csv(cells));
        }
        if !has_extension(path, &["tmx"]) {
            return Err(Error::Failed(format!(
                "{} is no kind of tile map. End its name in .tmx or .csv.",
                path.display()
            )));
        }
        let (sheet, sheet_path) = (self.sheet(), path.with_extension("tiles.png"));
        let mut png = Cursor::new(Vec::new());
        sheet
            .write_to(&mut png, ImageFormat::Png)
            .map_err(|error| Error::Failed(format!("{}: {error}", sheet_path.display())))?;
        write_atomically(&sheet_path, png.get_ref())?;
        write_atomically(path, self.tmx(&sheet_path.file_name().unwrap_or_default().to_string_lossy()).as_bytes())
    }

    pub fn csv(&self, cells: Cells) -> Vec<u8> {
        let text = |(number, tile): (usize, &MapTile)| match cells {
            Cells::Numbers => number.to_string(),
            // A spreadsheet would run such a name as a formula.
            Cells::Names if tile.name.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{}", tile.name),
            Cells::Names => tile.name.clone(),
        };
        let texts: Vec<String> = self.tiles.iter().enumerate().map(text).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in self.rows() {
            writer.write_record(row.iter().map(|&cell| &texts[cell as usize])).expect("the rows are equally long");
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.cells.chunks_exact(self.columns.max(1))
    }

    /// The size of one picture, and how many stand in a row and in a column of the sheet.
    fn layout(&self) -> ([u32; 2], [u32; 2]) {
        let count = self.tiles.len().max(1) as u32;
        let across = count.min(count.isqrt().max(8));
        (self.tiles.first().map_or([1, 1], |tile| tile.picture.dimensions().into()), [across, count.div_ceil(across)])
    }

    fn sheet(&self) -> RgbaImage {
        let ([width, height], [across, down]) = self.layout();
        let mut sheet = RgbaImage::new(width * across, height * down);
        for (number, tile) in (0..).zip(&self.tiles) {
            imageops::replace(
                &mut sheet,
                &tile.picture,
                (number % across * width).into(),
                (number / across * height).into(),
            );
        }
        sheet
    }

    fn tmx(&self, sheet: &str) -> String {
        let ([width, height], [across, down]) = self.layout();
        let size = format!(r#"width="{}" height="{}""#, self.columns, self.rows().len());
        let tile_size = format!(r#"tilewidth="{width}" tileheight="{height}""#);
        let mut names = String::new();
        for (id, tile) in self.tiles.iter().enumerate() {
            let _ = writeln!(names, r#"  <tile id="{id}" type="{}"/>"#, attribute(&tile.name));
        }
        let row = |row: &[u32]| row.iter().map(|cell| (cell + 1).to_string()).collect::<Vec<_>>().join(",");
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="Tiles" {tile_size} tilecount="{count}" columns="{across}">
  <image source="{source}" width="{sheet_width}" height="{sheet_height}"/>
{names} </tileset>
 <layer id="1" name="Tiles" {size}>
  <data encoding="csv">
{data}
</data>
 </layer>
</map>
"#,
            count = across * down,
            source = attribute(sheet),
            sheet_width = width * across,
            sheet_height = height * down,
            data = self.rows().map(row).collect::<Vec<_>>().join(",\n"),
        )
    }
}

/// Text for an XML attribute. What XML cannot hold at all becomes a space.
fn attribute(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    escaped.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map() -> TileMap {
        let tile = |name: &str, red| MapTile {
            name: name.into(),
            picture: RgbaImage::from_pixel(2, 2, [red, 0, 0, 255].into()),
        };
        TileMap { columns: 3, cells: vec![0, 1, 0, 1, 1, 0], tiles: vec![tile("=1+1", 10), tile("a, \"<b>\"", 20)] }
    }

    #[test]
    fn names_in_csv_stay_text() {
        assert_eq!(map().csv(Cells::Numbers), b"0,1,0\n1,1,0\n");
        assert!(map().csv(Cells::Names).starts_with(b"'=1+1,\"a, \"\"<b>\"\"\",'=1+1\n"));
    }

    #[test]
    fn a_tiled_map_counts_from_one_and_has_its_sheet_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        map().write(&folder.path().join("R&D.TMX"), Cells::Names).unwrap();
        let text = std::fs::read_to_string(folder.path().join("R&D.TMX")).unwrap();
        for part in ["\n1,2,1,\n2,2,1\n", r#"width="3" height="2""#, "R&amp;D.tiles.png", "a, &quot;&lt;b&gt;&quot;"] {
            assert!(text.contains(part), "{text} lacks {part}");
        }
        let sheet = image::open(folder.path().join("R&D.tiles.png")).unwrap().into_rgba8();
        assert_eq!((sheet.dimensions(), sheet[(1, 1)][0], sheet[(2, 0)][0]), ((4, 2), 10, 20));
    }
}
