//! The dialog that writes a heightmap, a biome map or a tile map.

use std::sync::Arc;

use chunkwright_core::project::Terrain;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::Ground;
use glam::DVec2;

use crate::export::terrain_maps::{TerrainMap, map_grid};
use crate::theme::icons;
use crate::widgets::{self, Number};
use crate::workbench::{FileKind, FileRequest, Workbench};

const KINDS: [(TerrainMap, &str, &str); 6] = [
    (TerrainMap::Heights, "Heightmap", "A 16-bit grey PNG, from black at the floor to white at the top."),
    (TerrainMap::Biomes, "Biome picture", "A PNG in the biomes' colours."),
    (TerrainMap::Csv, "Tiles as CSV", "Each sample's tile number, a line for each row."),
    (TerrainMap::Tiled, "Tiled map", "A TMX map for the Tiled editor, with its tile set as a PNG beside it."),
    (TerrainMap::Raw, "Heights as RAW", "16 bits a sample, the low byte first, row after row."),
    (TerrainMap::Splat, "Splat map", "The weight of each biome and of cliffs, four to a PNG."),
];

#[derive(Default)]
pub struct ExportDialog {
    is_open: bool,
    kind: TerrainMap,
    reach: u32,
    stride: u32,
}

impl ExportDialog {
    pub fn open(&mut self, terrain: &Terrain) {
        if self.stride == 0 {
            (self.reach, self.stride) = (terrain.radius, 1);
        }
        self.is_open = true;
    }

    pub fn ui(&mut self, workbench: &mut Workbench, ground: &Arc<Ground>, point: DVec2) {
        if !self.is_open {
            return;
        }
        let terrain = ground.terrain();
        let centre = Coord::containing(point, terrain.chunk_size);
        let is_dismissed = widgets::modal(&workbench.ctx.clone(), "Export a map", |ui| {
            KINDS.chunks(3).for_each(|line| widgets::tabs(ui, &mut self.kind, line));
            let (_, name, about) = KINDS[self.kind as usize];
            widgets::hint(ui, about);
            let tip = "How many chunks to take on each side of the one that you are in";
            widgets::row(ui, "Reach", tip, |ui| {
                widgets::slider(ui, Number::new(&mut self.reach).range(0..=1000), 0.0..=32.0)
            });
            let tip = "1 takes every vertex, 2 every second, and so on";
            widgets::row(ui, "Step", tip, |ui| {
                widgets::slider(ui, Number::new(&mut self.stride).range(1..=1024), 1.0..=16.0)
            });
            let grid = map_grid(ground, centre, self.reach, self.stride);
            let apart = terrain.cell_size() * f64::from(grid.stride);
            let (side, Coord { x, z }) = (grid.columns, centre);
            let across = widgets::distance_text(apart * (side - 1) as f64);
            ui.label(format!("{side} × {side} samples, {apart:.2} m apart: {across} across, around chunk {x}, {z}."));
            widgets::modal_buttons(ui, |ui| {
                if widgets::primary_button(ui, icons::ICON_SAVE, "Save map…", "Choose the file to write").clicked() {
                    let file = format!("{}.{}", name.to_lowercase().replace(' ', "-"), self.kind.extension());
                    let (start, kind, ground) = (workbench.beside_project(&file), self.kind, Arc::clone(ground));
                    let request = FileRequest::new("Save the map", FileKind::Save).extensions(&[self.kind.extension()]);
                    workbench.export(request.start(start), move |guard, path| {
                        Ok(kind.write(&ground, grid, guard, path)?.into())
                    });
                    self.is_open = false;
                }
                self.is_open &= !widgets::cancel_button(ui).clicked();
            });
        });
        self.is_open &= !is_dismissed;
    }
}
