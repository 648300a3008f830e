//! The gallery of presets that a new project starts from.

use chunkwright_core::project::Project;
use egui::{Align2, Context, FontId, Rect, Response, Sense, Ui, Vec2, vec2};

use super::questions::Answer;
use crate::scene::{self, Figures, Subject};
use crate::storage::{self, Opened};
use crate::theme::{self, GAP, icons};
use crate::widgets;

const CARD: Vec2 = vec2(200.0, 196.0);
const PICTURE_HEIGHT: f32 = 108.0;
const COLUMNS: usize = 4;

pub struct Presets(Vec<(&'static str, Opened, Figures)>);

impl Presets {
    pub fn load() -> Self {
        let open = |name| Some((name, storage::open_preset(name).ok()?, Figures::default()));
        Self(storage::preset_names().into_iter().filter_map(open).collect())
    }

    pub fn ask(&self, ctx: &Context) -> Option<Answer> {
        let mut answer = None;
        let dismissed = widgets::modal(ctx, "New from preset", |ui| {
            ui.set_width(COLUMNS as f32 * (CARD.x + GAP));
            let height = ctx.content_rect().height() - 200.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                for row in self.0.chunks(COLUMNS) {
                    ui.horizontal(|ui| {
                        for (name, opened, figures) in row {
                            if card(ui, name, opened, figures).clicked() {
                                answer = Some(Answer::Start(Box::new(opened.clone())));
                            }
                        }
                    });
                }
            });
            if widgets::modal_buttons(ui, |ui| {
                widgets::button(ui, icons::ICON_CLOSE, "Cancel", "Close this (Escape)").clicked()
            }) {
                answer = Some(Answer::Cancel);
            }
        });
        answer.or(dismissed.then_some(Answer::Cancel))
    }
}

fn card(ui: &mut Ui, name: &str, opened: &Opened, figures: &Figures) -> Response {
    let (palette, project) = (theme::palette(ui), &opened.project);
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    widgets::describe(&response, name);
    let outline = if response.hovered() || response.has_focus() { palette.accent } else { palette.line };
    let painter = ui.painter_at(rect);
    painter.rect(rect, 2 * theme::RADIUS, palette.raised, (1.0, outline), egui::StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min, vec2(CARD.x, PICTURE_HEIGHT)).shrink(theme::GAP_SMALL);
    painter.rect_filled(picture, theme::RADIUS, palette.sunken);
    if !showpiece(project)
        .is_some_and(|subject| scene::thumbnail(ui, picture, subject, figures, project, &opened.assets))
    {
        let icon = icons::ICON_LANDSCAPE;
        painter.text(
            picture.center(),
            Align2::CENTER_CENTER,
            icon.codepoint,
            FontId::new(40.0, icon.font_family()),
            palette.weak,
        );
    }
    let corner = rect.left_top() + vec2(GAP, PICTURE_HEIGHT);
    let title = painter.text(corner, Align2::LEFT_TOP, &project.name, FontId::proportional(15.0), palette.text);
    let mut notes = egui::text::LayoutJob::simple(
        project.notes.clone(),
        FontId::proportional(12.0),
        palette.weak,
        CARD.x - 2.0 * GAP,
    );
    notes.wrap.max_rows = 4;
    painter.galley(title.left_bottom() + vec2(0.0, 2.0), painter.layout_job(notes), palette.weak);
    response.on_hover_text(format!("Start from this. On the command line it is called {name}."))
}

/// The chunk with the most to see.
fn showpiece(project: &Project) -> Option<Subject> {
    project.chunks.iter().max_by_key(|(_, chunk)| chunk.parts.len()).map(|(id, _)| Subject::Chunk(id.clone()))
}
