//! A grid of tiles as a file for other programs: CSV, or a Tiled map with its sheet of pictures.

use std::fmt::Write;
use std::path::Path;

use image::{RgbaImage, imageops};

use super::{Error, Guard, csv, png};
use crate::models::has_extension;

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
    /// Writes CSV if the name ends in `.csv`, and else a Tiled map with its sheet beside it, as `NAME.tiles.png`.
    pub fn write(&self, guard: &Guard, path: &Path, cells: Cells) -> Result<(), Error> {
        let target = guard.admit(path)?;
        if has_extension(path, &["csv"]) {
            return target.write(&self.csv(cells));
        }
        let sheet = path.with_extension("tiles.png");
        let source = format!(r#"source="{}""#, attribute(&sheet.file_name().unwrap_or_default().to_string_lossy()));
        guard.admit_beside(&target, &sheet, &source)?.write(&png(&self.sheet())?)?;
        target.write(self.tmx(&source).as_bytes())
    }

    fn csv(&self, cells: Cells) -> Vec<u8> {
        let text = |(number, tile): (usize, &MapTile)| match cells {
            Cells::Numbers => number.to_string(),
            Cells::Names => csv::text(&tile.name),
        };
        let texts: Vec<String> = self.tiles.iter().enumerate().map(text).collect();
        csv::table(self.rows().map(|row| row.iter().map(|&cell| &texts[cell as usize])))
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

    fn tmx(&self, source: &str) -> String {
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
  <image {source} width="{sheet_width}" height="{sheet_height}"/>
{names} </tileset>
 <layer id="1" name="Tiles" {size}>
  <data encoding="csv">
{data}
</data>
 </layer>
</map>
"#,
            count = across * down,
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
        assert_eq!([" @x", "\tx", "x-1"].map(csv::text), ["' @x", "'\tx", "x-1"]);
    }

    #[test]
    fn a_tiled_map_counts_from_one_and_has_its_sheet_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        map().write(&Guard::default(), &folder.path().join("R&D.TMX"), Cells::Names).unwrap();
        let text = std::fs::read_to_string(folder.path().join("R&D.TMX")).unwrap();
        for part in ["\n1,2,1,\n2,2,1\n", r#"width="3" height="2""#, "R&amp;D.tiles.png", "a, &quot;&lt;b&gt;&quot;"] {
            assert!(text.contains(part), "{text} lacks {part}");
        }
        let sheet = image::open(folder.path().join("R&D.tiles.png")).unwrap().into_rgba8();
        assert_eq!((sheet.dimensions(), sheet[(1, 1)][0], sheet[(2, 0)][0]), ((4, 2), 10, 20));
    }
}
