//! The palette, and the library of chunks and props that can be dropped on it.

use chunkwright_core::project::Thread;
use egui::{
    Align2, CentralPanel, DragAndDrop, FontId, Panel, Popup, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    vec2,
};

use super::{Levels, Tool, tile};
use crate::edit::chunks::Prefab;
use crate::edit::levels::palette::{self, code_of, give_code, library};
use crate::theme::{self, GAP, GAP_SMALL, icons};
use crate::widgets::{self, Number};
use crate::workbench::{Destination, Workbench};

const TILE: Vec2 = vec2(42.0, 42.0);
const LIBRARY_ROW: f32 = 34.0;

impl Levels {
    pub(super) fn palette_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let height = ui.available_height();
        let library = Panel::bottom("library")
            .resizable(true)
            .default_size(height * 0.36)
            .size_range(90.0..=(height * 0.7).max(90.0));
        library
            .frame(egui::Frame::NONE.inner_margin(vec2(0.0, GAP_SMALL)))
            .show(ui, |ui| self.library_ui(ui, workbench));
        CentralPanel::no_frame().show(ui, |ui| {
            let zone = ui.interact(ui.max_rect(), ui.scope_id().with("palette"), Sense::hover());
            widgets::describe(&zone, "Palette area");
            widgets::heading(ui, icons::ICON_PALETTE, "Palette");
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Thread::ALL.into_iter().for_each(|thread| self.thread_ui(ui, workbench, thread));
            });
            let is_new = |item: &Prefab| code_of(workbench.document.project(), item).is_none();
            if zone.dnd_hover_payload::<Prefab>().is_some_and(|item| is_new(&item)) {
                ui.painter().rect_stroke(
                    zone.rect,
                    theme::RADIUS,
                    (2.0, theme::palette(ui).accent),
                    StrokeKind::Inside,
                );
            }
            zone.dnd_release_payload::<Prefab>().into_iter().for_each(|item| self.add_to_palette(workbench, &item));
        });
        carried(ui, workbench);
    }

    /// Gives the item a code if it has none, and makes it the brush.
    fn add_to_palette(&mut self, workbench: &mut Workbench, item: &Prefab) {
        match workbench.document.edit(format!("Add {} to the palette", item.name()), |project| give_code(project, item))
        {
            Ok((thread, code)) => (self.brushes[thread as usize], self.tool) = (code, Tool::Paint),
            Err(refusal) => workbench.notices.warn(refusal),
        }
    }

    fn thread_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, thread: Thread) {
        let (project, colors) = (workbench.project(), theme::palette(ui));
        let brush = self.brush(&project, thread);
        let brush_name =
            brush.and_then(|code| palette::item(&project, thread, code)).map(|item| format!("  ·  {}", item.name()));
        let title = format!("{}{}", tile::title(thread), brush_name.unwrap_or_default());
        ui.add(egui::Label::new(egui::RichText::new(title).size(12.0).weak()).truncate());
        if brush.is_none() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT + GAP));
            ui.painter().rect_stroke(rect, theme::RADIUS, (1.0, colors.line), StrokeKind::Inside);
            let what = ["a chunk", "scenery", "a collectible", "an obstacle", "an enemy"][thread as usize];
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                format!("Drop {what} here"),
                FontId::proportional(12.0),
                colors.weak,
            );
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for code in project.palette.codes(thread) {
                let (rect, response) = ui.allocate_exact_size(TILE, Sense::click_and_drag());
                let item = palette::item(&project, thread, code).filter(|_| ui.is_rect_visible(rect));
                let Some(item) = item else { continue };
                tile::coded(ui, workbench, rect, (thread, code), Some(&item));
                if brush == Some(code) || response.hovered() {
                    let color =
                        if brush == Some(code) && self.tool == Tool::Paint { colors.accent } else { colors.weak };
                    ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, color), StrokeKind::Inside);
                }
                widgets::describe(&response, &format!("{} {code}: {}", tile::title(thread), item.name()));
                if response.clicked() {
                    (self.brushes[thread as usize], self.tool) = (code, Tool::Paint);
                }
                response.dnd_set_drag_payload(item.clone());
                let menu = Popup::context_menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
                menu.show(|ui| code_menu(ui, workbench, (thread, code), &item));
                response.on_hover_text(format!(
                    "{code}: {}\nClick to paint with it. Right-click to change or remove it.",
                    item.name()
                ));
            }
        });
    }

    fn library_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let (project, query) = (workbench.project(), self.query.to_lowercase());
        ui.horizontal(|ui| {
            ui.weak("Library");
            widgets::search(ui, &mut self.query);
        });
        let key = (workbench.document.revision(), query.clone());
        let listed = self.library.get(key, || library(&project, &query)).clone();
        ui.spacing_mut().item_spacing.y = 0.0;
        if listed.is_empty() {
            let none = "Make chunks and props in the Chunks workspace.";
            widgets::hint(ui, if query.is_empty() { none } else { "Nothing has that name." });
        }
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show_rows(
            ui,
            LIBRARY_ROW,
            listed.len(),
            |ui, rows| {
                for (code, item) in &listed[rows] {
                    let response = library_row(ui, workbench, item, *code);
                    response.dnd_set_drag_payload(item.clone());
                    if response.double_clicked() {
                        self.add_to_palette(workbench, item);
                    }
                    response.on_hover_text("Drag it onto the palette or onto a column, or double-click it.");
                }
            },
        );
    }
}

fn library_row(ui: &mut Ui, workbench: &Workbench, item: &Prefab, code: Option<u32>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LIBRARY_ROW), Sense::click_and_drag());
    let (colors, thread) = (theme::palette(ui), palette::thread_for(workbench.document.project(), item));
    widgets::describe(&response, &item.named().to_string());
    if response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, colors.raised);
    }
    tile::picture(ui, workbench, rect.with_max_x(rect.left() + LIBRARY_ROW).shrink(2.0), thread, Some(item));
    let (painter, left) = (ui.painter_at(rect), rect.left_center() + vec2(LIBRARY_ROW + GAP_SMALL, 0.0));
    let about = code.map_or(format!("{thread}, no code yet"), |code| format!("{thread} {code}"));
    painter.text(left - vec2(0.0, 7.0), Align2::LEFT_CENTER, item.name(), FontId::proportional(13.0), colors.text);
    painter.text(left + vec2(0.0, 8.0), Align2::LEFT_CENTER, about, FontId::proportional(11.0), colors.weak);
    response
}

/// Shows what is being dragged beside the pointer.
fn carried(ui: &Ui, workbench: &Workbench) {
    let Some((item, at)) = DragAndDrop::payload::<Prefab>(ui.ctx()).zip(ui.ctx().pointer_latest_pos()) else { return };
    let area = egui::Area::new(ui.scope_id().with("carried")).order(egui::Order::Tooltip).interactable(false);
    area.fixed_pos(at + Vec2::splat(GAP)).show(ui.ctx(), |ui| {
        let rect: Rect = ui.allocate_space(TILE).1;
        tile::picture(ui, workbench, rect, palette::thread_for(workbench.document.project(), &item), Some(&item));
    });
}

fn code_menu(ui: &mut Ui, workbench: &mut Workbench, (thread, code): (Thread, u32), item: &Prefab) {
    ui.set_width(230.0);
    let mut new = code;
    let tip = "Type another code and press Enter. The cells of every level follow.";
    if widgets::row(ui, "Code", tip, |ui| ui.add(Number::new(&mut new).range(1..=u32::MAX).drafted())) {
        let is_free = workbench.document.edit("Change a code", |project| palette::renumber(project, thread, code, new));
        if !widgets::is_trial(ui.ctx()) {
            if !is_free {
                workbench.notices.warn(format!("In {thread}, code {new} is taken. Choose another."));
            }
            ui.close();
        }
    }
    if widgets::menu_item(ui, icons::ICON_EDIT, "Open in Chunks", "Edit what this code stands for").clicked() {
        workbench.go_to(Destination::Item(item.item(), None));
        ui.close();
    }
    let cells: usize =
        workbench.document.project().levels.values().map(|level| palette::cells(level, thread, code)).sum();
    let label = match cells {
        0 => "Remove from the palette".to_owned(),
        _ => format!(
            "Remove, with {}",
            widgets::counted(cells, if thread == Thread::Terrain { "column" } else { "cell" })
        ),
    };
    if widgets::menu_item(ui, icons::ICON_DELETE, &label, "The other codes stay as they are").clicked() {
        workbench
            .document
            .edit(format!("Remove {} from the palette", item.name()), |project| palette::remove(project, thread, code));
        ui.close();
    }
}
