//! Tiles as pictures from above, made when they are first seen.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use chunkwright_core::project::ChunkId;
use chunkwright_core::tiles::Variant;
use egui::epaint::Vertex;
use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions,
    pos2, vec2,
};
use glam::{DAffine3, DMat3, DVec3};

use crate::edit::tiles::plan;
use crate::scene::Figure;
use crate::theme;
use crate::workbench::Workbench;

/// More would make a frame late.
const MADE_PER_FRAME: usize = 8;
/// The frames after which a picture that nobody looks at is dropped.
const KEPT_FRAMES: u64 = 600;

#[derive(Default)]
pub struct Pictures {
    /// By the chunk, and the bits of its centre and of the cell size.
    kept: HashMap<(ChunkId, [u64; 4]), Kept>,
    /// The number of a frame, and how many were made in it.
    made: (u64, usize),
}

struct Kept {
    figure: Weak<Figure>,
    texture: TextureHandle,
    picture: Picture,
    last_seen: u64,
}

/// A tile, lying some way.
#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: TextureId,
    /// What it looks like from afar.
    pub color: Color32,
    /// Whether it is all one colour.
    is_plain: bool,
    turn: DMat3,
}

impl Pictures {
    pub fn of_variant(&mut self, workbench: &Workbench, variant: &Variant, cell_size: f64) -> Option<Picture> {
        let centre = variant.cell_from_chunk.inverse().translation;
        let unturned = self.of_chunk(workbench, &variant.chunk, centre, cell_size)?;
        Some(Picture { turn: variant.cell_from_chunk.matrix3, ..unturned })
    }

    /// `None` until a later frame, if many are wanted at once.
    pub fn of_chunk(
        &mut self,
        workbench: &Workbench,
        chunk: &ChunkId,
        centre: DVec3,
        cell_size: f64,
    ) -> Option<Picture> {
        let frame = workbench.ctx.cumulative_frame_nr();
        if self.made.0 != frame {
            self.made = (frame, 0);
            self.kept.retain(|_, kept| kept.last_seen + KEPT_FRAMES > frame);
        }
        let figure = workbench.figures.chunk(workbench.document.project(), &workbench.assets, chunk);
        let key = (chunk.clone(), centre.extend(cell_size).to_array().map(|number| (number + 0.0).to_bits()));
        if self.kept.get(&key).is_none_or(|kept| kept.figure.as_ptr() != Arc::as_ptr(&figure)) {
            workbench.ctx.request_repaint();
            if self.made.1 < MADE_PER_FRAME && figure.is_ready() {
                self.made.1 += 1;
                self.kept.insert(key.clone(), Kept::new(&workbench.ctx, &figure, centre, cell_size));
            }
        }
        let kept = self.kept.get_mut(&key)?;
        kept.last_seen = frame;
        Some(Picture { texture: kept.texture.id(), ..kept.picture })
    }
}

impl Kept {
    fn new(ctx: &egui::Context, figure: &Arc<Figure>, centre: DVec3, cell_size: f64) -> Self {
        let image = plan::picture(figure, DAffine3::from_translation(-centre), cell_size);
        let [red, green, blue, opacity] = image::imageops::thumbnail(&image, 1, 1)[(0, 0)].0;
        let is_plain = image.pixels().all(|pixel| *pixel == image[(0, 0)]);
        let pixels = ColorImage::from_rgba_premultiplied([plan::PIXELS as usize; 2], &image);
        let texture =
            ctx.load_texture("tile", pixels, TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear)));
        let color = Color32::from_rgba_premultiplied(red, green, blue, opacity);
        let picture = Picture { texture: texture.id(), color, is_plain, turn: DMat3::IDENTITY };
        Self { figure: Arc::downgrade(figure), texture, picture, last_seen: 0 }
    }
}

impl Picture {
    /// Adds it to a mesh that has its texture.
    pub fn add_to(self, mesh: &mut Mesh, rect: Rect, tint: Color32) {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| {
            let corner = (self.turn * DVec3::new(u - 0.5, 0.0, v - 0.5)).as_vec3();
            Vertex {
                pos: rect.center() + vec2(corner.x, corner.z) * rect.size(),
                uv: pos2(u as f32, v as f32),
                color: tint,
            }
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    pub fn paint(self, painter: &Painter, rect: Rect, tint: Color32) {
        let mut mesh = Mesh::with_texture(self.texture);
        self.add_to(&mut mesh, rect, tint);
        painter.add(mesh);
    }

    /// Whether it is a tile from XML without an image, which only its name tells apart.
    pub fn needs_label(self, variant: &Variant) -> bool {
        self.is_plain && variant.sockets.iter().next().is_none()
    }

    /// Writes as much of a variant's name as fits on it, over its number.
    pub fn label(self, painter: &Painter, rect: Rect, variant: &Variant) {
        let size = (rect.width() / 3.2).clamp(8.0, 13.0).round();
        let name: String = variant.tile.as_str().chars().take((rect.width() / (0.56 * size)) as usize).collect();
        let ink = if self.color.intensity() > 0.45 { theme::ON_SWATCH } else { Color32::WHITE };
        let number = variant.orientation.number().to_string();
        for (text, anchor) in [(name, Align2::CENTER_BOTTOM), (number, Align2::CENTER_TOP)] {
            painter.text(rect.center(), anchor, text, FontId::proportional(size), ink);
        }
    }
}

/// A variant as a button that is named `name`. A dim one is not chosen, or does not fit.
pub fn button(
    ui: &mut egui::Ui,
    picture: Option<Picture>,
    variant: &Variant,
    name: &str,
    is_dim: bool,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(BUTTON), egui::Sense::click());
    crate::widgets::describe(&response, name);
    let palette = theme::palette(ui);
    ui.painter().rect_filled(rect, 0, palette.sunken);
    if let Some(picture) = picture {
        picture.paint(ui.painter(), rect, Color32::WHITE);
        if picture.needs_label(variant) {
            picture.label(ui.painter(), rect, variant);
        }
    }
    if is_dim {
        ui.painter().rect_filled(rect, 0, palette.panel.gamma_multiply(0.65));
    }
    if response.hovered() {
        ui.painter().rect_stroke(rect, 0, (2.0, palette.accent), egui::StrokeKind::Outside);
    }
    response
}

/// The side of a [`button`].
pub const BUTTON: f32 = 36.0;
