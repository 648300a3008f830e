//! Spawn points painted on a grid of lanes and distance.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Kind, PropId};
use egui::accesskit::Role;
use egui::{
    Align2, ComboBox, FontId, Panel, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use indexmap::IndexSet;

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::create;
use crate::edit::chunks::spawns::{Cell, Grid};
use crate::theme::{self, icons};
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

const RULER: f32 = 16.0;
const MOST_COLUMNS: u32 = 100_000;

pub struct PaintGrid {
    /// `None` erases.
    brush: Option<Kind>,
    prop: Option<PropId>,
    step: f64,
    stroke: Option<Stroked>,
}

/// The cells that the held button has passed over.
struct Stroked {
    brush: Option<Kind>,
    cells: IndexSet<Cell>,
    last: Pos2,
}

impl Default for PaintGrid {
    fn default() -> Self {
        Self { brush: Some(Kind::Obstacle), prop: None, step: 1.0, stroke: None }
    }
}

/// The grid on screen: travel runs to the right, so the left lane is on top.
struct Sheet {
    cells: Rect,
    size: egui::Vec2,
}

impl Sheet {
    fn rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(self.cells.min + vec2(cell.column as f32, cell.lane as f32) * self.size, self.size)
    }

    fn cell(&self, position: Pos2) -> Option<Cell> {
        let steps = (position - self.cells.min) / self.size;
        self.cells.shrink(0.1).contains(position).then_some(Cell { lane: steps.y as u32, column: steps.x as u32 })
    }
}

impl Chunks {
    pub(super) fn paint_grid_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let Some(painter) = self.paint_grid.as_mut().filter(|_| !open.chunk.exits.is_empty()) else { return };
        Panel::bottom("paint grid").frame(theme::panel_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| painter.options(ui, workbench, open));
            let grid = Grid { paths: &open.paths, step: painter.step };
            let (columns, lanes) = (grid.columns().min(MOST_COLUMNS) as f32, open.paths.runner.lanes as f32);
            let size = vec2((ui.available_width() / columns).clamp(18.0, 44.0), (150.0 / lanes).clamp(6.0, 24.0));
            ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                let (rect, response) =
                    ui.allocate_exact_size(size * vec2(columns, lanes) + vec2(0.0, RULER), Sense::drag());
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Lanes by distance"));
                let sheet = Sheet { cells: rect.with_max_y(rect.bottom() - RULER), size };
                draw(ui, &sheet, &grid, open, |element| self.selection.contains(element));
                if let Some(cell) = response.hover_pos().and_then(|position| sheet.cell(position)) {
                    let outline = Stroke::new(1.5, theme::palette(ui).accent);
                    ui.painter().rect_stroke(sheet.rect(cell), theme::RADIUS, outline, StrokeKind::Inside);
                }
                painter.paint(workbench, &response, &sheet, &grid, open);
                response.on_hover_text("Drag to paint spawn points, and with the right button to erase them");
            });
        });
    }
}

impl PaintGrid {
    fn options(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        for brush in Kind::ALL.map(Some).into_iter().chain([None]) {
            let (icon, tip) = match brush {
                Some(kind) => (theme::kind_icon(kind), format!("Paint {} points", kind.to_string().to_lowercase())),
                None => (icons::ICON_INK_ERASER, "Erase points (right button)".to_owned()),
            };
            if widgets::icon_toggle(ui, icon, &tip, self.brush == brush).clicked() {
                self.brush = brush;
            }
        }
        let props = open.project.props.iter().filter(|(_, prop)| Some(prop.kind) == self.brush).map(|(id, _)| id);
        self.prop.take_if(|chosen| !props.clone().any(|id| id == chosen));
        let list = ComboBox::from_id_salt("prop").width(120.0).truncate();
        let list = list.selected_text(self.prop.as_ref().map_or("Any prop", PropId::as_str)).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.prop, None, "Any prop");
            props.for_each(|id| drop(ui.selectable_value(&mut self.prop, Some(id.clone()), id.as_str())));
        });
        list.response.on_hover_text("What the painted points spawn");
        ui.weak("Cell");
        let step = ui.add(Number::metres(&mut self.step).range(0.25..=50.0).width(64.0));
        widgets::named(step, "Cell length").on_hover_text("The distance from one column to the next");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::icon_button(ui, icons::ICON_CLOSE, "Close the grid").clicked() {
                workbench.commands.send(Command::PaintGrid);
            }
        });
    }

    fn paint(
        &mut self,
        workbench: &mut Workbench,
        response: &egui::Response,
        sheet: &Sheet,
        grid: &Grid,
        open: &OpenPrefab,
    ) {
        let pointer = response.interact_pointer_pos();
        if let Some(pointer) = pointer.filter(|_| response.drag_started()) {
            let brush = self.brush.filter(|_| !response.drag_started_by(egui::PointerButton::Secondary));
            workbench.document.begin_gesture(if brush.is_some() { "Paint spawn points" } else { "Erase spawn points" });
            let last = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            self.stroke = Some(Stroked { brush, cells: IndexSet::new(), last });
        }
        let Some(stroke) = &mut self.stroke else { return };
        let to = pointer.unwrap_or(stroke.last);
        let steps = (stroke.last.distance(to) / 3.0).ceil().max(1.0);
        let passed = (0..=steps as u32).map(|step| stroke.last.lerp(to, step as f32 / steps));
        stroke.cells.extend(passed.filter_map(|position| sheet.cell(position)).collect::<Vec<_>>());
        stroke.last = to;
        workbench.document.update_gesture(|project| {
            if let Some(kind) = stroke.brush.filter(|_| !stroke.cells.is_empty()) {
                create::ensure_prop(project, kind);
            }
            open.prefab.edit(project, |chunk| {
                for &cell in &stroke.cells {
                    match stroke.brush {
                        Some(kind) => grid.paint(chunk, cell, kind, self.prop.as_ref()),
                        None => grid.erase(chunk, cell),
                    }
                }
            });
        });
        if !response.dragged() {
            workbench.document.end_gesture();
            self.stroke = None;
        }
    }
}

fn draw(ui: &Ui, sheet: &Sheet, grid: &Grid, open: &OpenPrefab, is_selected: impl Fn(Element) -> bool) {
    let (painter, palette) = (ui.painter(), theme::palette(ui));
    let column_at = |x: f32| (((x - sheet.cells.left()) / sheet.size.x) as u32).min(grid.columns() - 1);
    for column in column_at(ui.clip_rect().left())..=column_at(ui.clip_rect().right()) {
        let along = f64::from(column) * grid.step;
        for lane in 0..open.paths.runner.lanes {
            let rect = sheet.rect(Cell { lane, column }).shrink(1.0);
            let mut gaps = open.chunk.gaps.iter().filter(|gap| (gap.from..=gap.to).contains(&along));
            if gaps.any(|gap| open.paths.lanes_of(gap).contains(&lane)) {
                painter.line_segment([rect.left_bottom(), rect.right_top()], (1.0, palette.error));
            } else {
                painter.rect_filled(rect, 3, if column % 5 == 0 { palette.hovered } else { palette.raised });
            }
        }
        if column % 5 == 0 {
            let at = pos2(sheet.rect(Cell { lane: 0, column }).left() + 2.0, sheet.cells.bottom() + 2.0);
            let label = format!("{} m", widgets::number_text(along));
            painter.text(at, Align2::LEFT_TOP, label, FontId::proportional(11.0), palette.weak);
        }
    }
    for (index, point) in open.chunk.spawn_points.iter().enumerate() {
        let Some(cell) = grid.cell_of(point) else { continue };
        let (rect, icon) = (sheet.rect(cell).shrink(2.0), theme::kind_icon(point.kind));
        painter.rect_filled(rect, 3, theme::kind_color(point.kind));
        widgets::paint_icon(painter, rect.center(), icon, rect.size().min_elem().clamp(1.0, 15.0), theme::ON_SWATCH);
        if is_selected(Element::SpawnPoint(index)) {
            painter.rect_stroke(rect, 3, (2.0, palette.text), StrokeKind::Outside);
        }
    }
}
