//! The grid from straight above, as pictures or, from afar, a colour for each cell.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use chunkwright_core::tiles::Rules;
use egui::{Align2, Color32, ColorImage, FontId, Mesh, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use glam::{DVec3, UVec2};

use super::pictures::{Picture, Pictures};
use super::solving::{Cell, Snapshot};
use crate::scene::Viewport;
use crate::theme;
use crate::workbench::Workbench;

/// The sides of a cell on screen from which it gets its picture, and from which text fits on it.
const PICTURES_FROM: f32 = 5.0;
const TEXT_FROM: f32 = 18.0;

/// What is drawn besides the tiles.
#[derive(Clone, Copy, PartialEq)]
pub struct Layers {
    pub entropy: bool,
    pub labels: bool,
}

/// The colour of a cell that is not decided.
pub fn open_color(snapshot: &Snapshot, entropy: f32, layers: Layers) -> Color32 {
    if layers.entropy {
        theme::difficulty_color(10.0 * snapshot.entropy_share(entropy))
    } else {
        Color32::from_gray(110)
    }
}

#[derive(Default)]
pub struct Map {
    /// A pixel for each cell, with what it was made from.
    afar: Option<(Weak<Snapshot>, Vec<Color32>, Layers, TextureHandle)>,
}

impl Map {
    pub fn paint(
        &mut self,
        workbench: &Workbench,
        viewport: &Viewport,
        snapshot: &Arc<Snapshot>,
        rules: &Rules,
        layers: Layers,
        pictures: &mut Pictures,
    ) {
        let project = |cells: f64| viewport.view.project(DVec3::new(cells, 0.0, 0.0) * rules.cell_size());
        let Some((origin, next)) = project(0.0).zip(project(1024.0)).filter(|_| !snapshot.cells.is_empty()) else {
            return;
        };
        let (side, painter, size) = ((next.x - origin.x) / 1024.0, viewport.painter(), snapshot.size());
        let used = rules.variants().iter().zip(&snapshot.counts);
        let pictures: Vec<Option<Picture>> = used
            .map(|(variant, &count)| {
                (count > 0).then(|| pictures.of_variant(workbench, variant, rules.cell_size())).flatten()
            })
            .collect();
        if side < PICTURES_FROM {
            let whole = Rect::from_min_size(origin, vec2(size.x as f32, size.y as f32) * side);
            let texture = self.afar(&workbench.ctx, snapshot, &pictures, layers);
            painter.image(texture, whole, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
            return;
        }
        let cell_at = |point: egui::Pos2| glam::Vec2::from(<[f32; 2]>::from((point - origin) / side)).as_uvec2();
        let (first, end) =
            (cell_at(viewport.view.rect.min), (cell_at(viewport.view.rect.max).saturating_add(UVec2::ONE)).min(size));
        let cells = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y)));
        let rect =
            |cell: UVec2| Rect::from_min_size(origin + vec2(cell.x as f32, cell.y as f32) * side, Vec2::splat(side));
        let visible = cells.filter_map(|cell| Some((rect(cell), snapshot.at(cell)?)));

        let (mut meshes, mut open) = (BTreeMap::new(), Mesh::default());
        for (rect, cell) in visible.clone() {
            match cell {
                Cell::Decided(variant) => pictures[usize::from(variant)].into_iter().for_each(|picture| {
                    let mesh = meshes.entry(picture.texture).or_insert_with(|| Mesh::with_texture(picture.texture));
                    picture.add_to(mesh, rect, Color32::WHITE);
                }),
                Cell::Open { entropy, .. } => {
                    open.add_colored_rect(rect.shrink(side / 20.0), open_color(snapshot, entropy, layers))
                }
            }
        }
        painter.extend(meshes.into_values().chain([open]).map(egui::Shape::mesh));
        for (rect, cell) in visible.take_while(|_| side >= TEXT_FROM) {
            match cell {
                Cell::Decided(variant) => {
                    let (picture, variant) = (pictures[usize::from(variant)], &rules.variants()[usize::from(variant)]);
                    if let Some(picture) = picture.filter(|picture| layers.labels || picture.needs_label(variant)) {
                        picture.label(painter, rect, variant);
                    }
                }
                Cell::Open { options, .. } if layers.entropy => {
                    painter.text(
                        rect.center(),
                        Align2::CENTER_CENTER,
                        options,
                        FontId::proportional(10.0),
                        theme::ON_SWATCH,
                    );
                }
                Cell::Open { .. } => {}
            }
        }
    }

    fn afar(
        &mut self,
        ctx: &egui::Context,
        snapshot: &Arc<Snapshot>,
        pictures: &[Option<Picture>],
        layers: Layers,
    ) -> egui::TextureId {
        let colors: Vec<Color32> =
            pictures.iter().map(|picture| picture.map_or(Color32::TRANSPARENT, |picture| picture.color)).collect();
        self.afar
            .take_if(|(of, had, with, _)| of.as_ptr() != Arc::as_ptr(snapshot) || *had != colors || *with != layers);
        let (.., texture) = self.afar.get_or_insert_with(|| {
            let pixel = |cell: &Cell| match *cell {
                Cell::Decided(variant) => colors[usize::from(variant)],
                Cell::Open { entropy, .. } => open_color(snapshot, entropy, layers),
            };
            let image = ColorImage::new(
                snapshot.size().to_array().map(|side| side as usize),
                snapshot.cells.iter().map(pixel).collect(),
            );
            let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
            (Arc::downgrade(snapshot), colors, layers, ctx.load_texture("tile map", image, options))
        });
        texture.id()
    }
}
