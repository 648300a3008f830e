//! The gallery of presets that a new project starts from.

use egui::{Align2, Context, CornerRadius, FontId, Image, Rect, Response, Sense, TextureHandle, Ui, Vec2, vec2};

use super::questions::Answer;
use crate::models::Location;
use crate::storage::{self, Opened};
use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL};
use crate::widgets;

/// Each preset's name, title and caption, in the order of the gallery.
const PRESETS: [(&str, &str, &str); 15] = [
    ("runner", "Runner", "Three lanes through the countryside"),
    ("metro", "Metro", "Ramps, train roofs and oncoming traffic"),
    ("hopper", "Hopper", "Short and long jumps, seen from the side"),
    ("flapper", "Flapper", "One key, and a flight between pillars"),
    ("temple", "Temple", "Turns, forks and stairs in a flooded jungle"),
    ("coaster", "Coaster", "Banked curves and a spiral over the sea"),
    ("tunnel", "Tunnel", "Round pieces that bend and twist"),
    ("rooms", "Rooms", "A manor house, built from nested groups"),
    ("rover", "Rover", "Side-on levels, sewn by hand"),
    ("islands", "Islands", "Endless terrain, with biomes and a boardwalk"),
    ("highlands", "Highlands", "A road that follows textured hills"),
    ("town", "Town", "Streets and houses, solved from tiles"),
    ("dungeon", "Dungeon", "Halls and passages that always connect"),
    ("crypt", "Crypt", "A boss, a key and loot, on every seed"),
    ("blank", "Blank", "One plain chunk, to make your own"),
];
const NARROWEST_CARD: f32 = 150.0;
const MOST_COLUMNS: usize = 5;
const CAPTION_HEIGHT: f32 = 68.0;
const CORNER: u8 = 2 * theme::RADIUS;

pub struct Presets(Vec<Card>);

struct Card {
    name: &'static str,
    title: &'static str,
    caption: &'static str,
    picture: Option<TextureHandle>,
}

impl Presets {
    pub fn load(ctx: &Context) -> Self {
        let card = |(name, title, caption)| {
            let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            Card { name, title, caption, picture: picture(name).map(|image| ctx.load_texture(name, image, options)) }
        };
        Self(PRESETS.into_iter().map(card).collect())
    }

    /// Fills the width with cards, as tall as `height` allows. Returns the preset that was clicked.
    pub fn gallery(&self, ui: &mut Ui, height: f32) -> Option<Opened> {
        let (room, gap) = (ui.available_width(), GAP + GAP_SMALL);
        let columns = (((room + gap) / (NARROWEST_CARD + gap)) as usize).clamp(1, MOST_COLUMNS);
        let width = ((room + gap) / columns as f32 - gap).floor();
        let fitting = (height + gap) / self.0.len().div_ceil(columns) as f32 - gap - CAPTION_HEIGHT;
        let size = vec2(width, fitting.clamp(0.45 * width, width).floor() + CAPTION_HEIGHT);
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(gap);
            for row in self.0.chunks(columns) {
                ui.horizontal(|ui| clicked = row.iter().filter(|card| card.ui(ui, size).clicked()).last().or(clicked));
            }
        });
        storage::open_preset(clicked?.name).ok()
    }

    /// The gallery as a dialog.
    pub fn ask(&self, ctx: &Context) -> Option<Answer> {
        let mut answer = None;
        let dismissed = widgets::modal(ctx, "New from preset", |ui| {
            let room = ctx.content_rect().size() - vec2(6.0 * GAP_LARGE, 180.0);
            ui.set_width(room.x.min(900.0));
            let scroll = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            let chosen = scroll.show(ui, |ui| self.gallery(ui, room.y.min(400.0))).inner;
            answer = chosen.map(|opened| Answer::Start(Box::new(opened)));
            if widgets::modal_buttons(ui, widgets::cancel_button).clicked() {
                answer = Some(Answer::Cancel);
            }
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }
}

impl Card {
    fn ui(&self, ui: &mut Ui, size: Vec2) -> Response {
        let palette = theme::palette(ui);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        widgets::describe(&response, self.name);
        let is_lit = response.hovered() || response.has_focus();
        let lift = ui.ctx().animate_bool_responsive(response.id, is_lit);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, CORNER, if ui.visuals().dark_mode { palette.raised } else { palette.sunken });
        let (frame, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        if let Some(picture) = &self.picture {
            let cover = frame.size() / picture.size_vec2();
            let seen = Rect::from_center_size([0.5, 0.5].into(), cover / cover.max_elem() / (1.0 + 0.06 * lift));
            let corners = CornerRadius { nw: CORNER, ne: CORNER, sw: 0, se: 0 };
            Image::new(picture).uv(seen).corner_radius(corners).paint_at(ui, frame);
        }
        let caption = caption.shrink2(vec2(GAP + 2.0, GAP));
        let title = painter.text(caption.min, Align2::LEFT_TOP, self.title, FontId::proportional(15.5), palette.text);
        let text = painter.layout(self.caption.into(), FontId::proportional(12.0), palette.weak, caption.width());
        painter.galley(title.left_bottom() + vec2(0.0, 3.0), text, palette.weak);
        let outline = (1.0 + lift, palette.line.lerp_to_gamma(palette.accent, lift));
        painter.rect_stroke(rect, CORNER, outline, egui::StrokeKind::Inside);
        let tip = format!("Start from a copy of this. On the command line: chunkwright {}", self.name);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(tip)
    }
}

fn picture(preset: &str) -> Option<egui::ColorImage> {
    let bytes = Location::presets().join(&format!("pictures/{preset}.jpg")).read(u64::MAX).ok()?;
    let image = image::load_from_memory(&bytes).ok()?.into_rgb8();
    Some(egui::ColorImage::from_rgb([image.width() as usize, image.height() as usize], &image))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_has_a_card_with_its_title_and_a_picture() {
        assert_eq!(storage::preset_names().len(), PRESETS.len());
        for (name, title, _) in PRESETS {
            assert_eq!(storage::open_preset(name).unwrap().project.name, title);
            assert!(picture(name).is_some_and(|picture| picture.width() >= 640), "{name}");
        }
    }
}
