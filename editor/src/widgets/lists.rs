//! Lists: their rows, and those of them that are in view.

use std::ops::Range;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Color32, FontId, Layout, Rect, Ui, vec2};

use crate::theme::{self, ROW_HEIGHT};

/// Lays out `count` rows of one line each inside a scrolling panel, and shows only those in view.
pub fn visible_rows(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let pitch = ROW_HEIGHT + ui.spacing().item_spacing.y;
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), pitch * count as f32));
    let row_at = |y: f32| (((y - all.top()) / pitch) as usize).min(count);
    for index in row_at(ui.clip_rect().top())..row_at(ui.clip_rect().bottom() + pitch) {
        let rect = egui::Rect::from_min_size(all.min + vec2(0.0, pitch * index as f32), vec2(all.width(), ROW_HEIGHT));
        let line = egui::UiBuilder::new()
            .scope_id(ui.scope_id().with(index))
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center));
        row(&mut ui.new_child(line), index);
    }
}

/// Shows each item with its position, and takes out the one for which `show` returns true.
pub fn removable<T>(ui: &mut Ui, items: &mut Vec<T>, mut show: impl FnMut(&mut Ui, usize, &mut T) -> bool) {
    let mut positions = 0..;
    items.retain_mut(|item| positions.next().is_some_and(|at| !ui.push_id(at, |ui| show(ui, at, item)).inner));
}

pub fn row_background(ui: &Ui, rect: Rect, is_selected: bool, is_hovered: bool) {
    if is_selected || is_hovered {
        let fill = if is_selected { ui.visuals().selection.bg_fill } else { theme::palette(ui).raised };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
}

/// Paints one line of text in the middle of the rectangle's height, cut to its width.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, size: f32, color: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

/// Inside `show_rows`, brings a row into view whether or not it is among the `shown`.
pub fn scroll_to_row(ui: &Ui, row: Option<usize>, shown: &Range<usize>, height: f32) {
    if let Some(row) = row {
        let top = ui.cursor().min + vec2(0.0, (row as f32 - shown.start as f32) * height);
        ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, height)).expand(ROW_HEIGHT / 2.0), None);
    }
}
