//! Spawn points painted on a grid of lanes and distance.

use chunkwright_core::check::Element;
use chunkwright_core::math::Bounds;
use chunkwright_core::project::{Kind, PropId};
use egui::accesskit::Role;
use egui::{Align2, FontId, Panel, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use glam::DVec3;
use indexmap::IndexSet;

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::create;
use crate::edit::chunks::spawns::{Cell, Grid};
use crate::scene::{Subject, thumbnail};
use crate::theme::{self, icons};
use crate::views::picker;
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

    /// Of a box that is measured to the left of and along the path.
    fn area(&self, grid: &Grid, room: Bounds) -> Rect {
        let runner = &grid.paths.runner;
        let corner = |at: DVec3| {
            let steps =
                vec2((at.z / grid.step + 0.5) as f32, ((runner.track_width() / 2.0 - at.x) / runner.lane_width) as f32);
            self.cells.min + steps * self.size
        };
        Rect::from_two_pos(corner(room.min), corner(room.max))
    }

    fn cell(&self, position: Pos2) -> Option<Cell> {
        let steps = (position - self.cells.min) / self.size;
        self.cells.shrink(0.1).contains(position).then_some(Cell { lane: steps.y as u32, column: steps.x as u32 })
    }
}

impl Chunks {
    pub(super) fn paint_grid_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let Some((painter, length)) = self.paint_grid.as_mut().zip(open.length()) else { return };
        Panel::bottom("paint grid").frame(theme::panel_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| painter.options(ui, workbench, open));
            let grid = Grid { project: &open.project, paths: &open.paths, length, step: painter.step };
            let (columns, lanes) = (grid.columns().min(MOST_COLUMNS) as f32, open.paths.runner.lanes as f32);
            let size = vec2((ui.available_width() / columns).clamp(18.0, 64.0), (150.0 / lanes).clamp(6.0, 36.0));
            ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                let (rect, response) =
                    ui.allocate_exact_size(size * vec2(columns, lanes) + vec2(0.0, RULER), Sense::drag());
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Lanes by distance"));
                let sheet = Sheet { cells: rect.with_max_y(rect.bottom() - RULER), size };
                draw_cells(ui, &sheet, &grid, open);
                draw_points(ui, &sheet, &grid, open, workbench, |element| self.selection.contains(element));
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
        self.prop.take_if(|chosen| open.project.props.get(chosen).is_none_or(|prop| Some(prop.kind) != self.brush));
        let list = |ui: &mut Ui| {
            ui.add_enabled_ui(self.brush.is_some(), |ui| {
                picker::prop_or_any(ui, workbench, &mut self.prop, self.brush.unwrap_or(Kind::Obstacle))
            })
            .inner
        };
        let list = ui.allocate_ui(vec2(140.0, theme::ROW_HEIGHT), list).inner;
        widgets::tipped(widgets::named(list, "Prop to paint"), "What the painted points spawn");
        ui.weak("Cell");
        let step = ui.add(Number::metres(&mut self.step).range(0.25..=50.0).width(64.0));
        widgets::named(step, "Cell length").on_hover_text("The distance from one column to the next");
        workbench.commands.icon_button(ui, Command::CoinsOnRoute);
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
            if let Some(kind) = stroke.brush.filter(|_| !stroke.cells.is_empty() && self.prop.is_none()) {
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

fn draw_cells(ui: &Ui, sheet: &Sheet, grid: &Grid, open: &OpenPrefab) {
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
        if column % 5 == 0 && sheet.rect(Cell { lane: 0, column }).left() + 32.0 < sheet.cells.right() {
            let at = pos2(sheet.rect(Cell { lane: 0, column }).left() + 2.0, sheet.cells.bottom() + 2.0);
            let label = format!("{} m", widgets::number_text(along));
            painter.text(at, Align2::LEFT_TOP, label, FontId::proportional(11.0), palette.weak);
        }
    }
}

/// Each prop is a bar of its true length and width, with its picture. Collectibles lie over the rest.
fn draw_points(
    ui: &Ui,
    sheet: &Sheet,
    grid: &Grid,
    open: &OpenPrefab,
    workbench: &Workbench,
    is_selected: impl Fn(Element) -> bool,
) {
    let (painter, palette) = (ui.painter().with_clip_rect(sheet.cells.intersect(ui.clip_rect())), theme::palette(ui));
    let mut points: Vec<_> =
        open.chunk.spawn_points.iter().enumerate().filter(|(_, it)| grid.cell_of(it).is_some()).collect();
    points.sort_by_key(|(_, point)| point.kind == Kind::Collectible);
    for (index, point) in points {
        let (area, color) = (sheet.area(grid, grid.room_of(point)), theme::kind_color(point.kind));
        let bar = Rect::from_center_size(area.center(), area.size().max(vec2(3.0, 6.0)));
        let is_sure = (point.always || point.kind == Kind::Scenery) && point.variant.is_none();
        painter.rect(bar, 2, color.gamma_multiply(if is_sure { 0.75 } else { 0.35 }), (1.0, color), StrokeKind::Inside);
        let side = sheet.size.y * if point.kind == Kind::Collectible { 0.5 } else { 0.9 };
        let picture = Rect::from_center_size(bar.center(), egui::Vec2::splat(side));
        let prop = open.project.props_at(point).next().map(|(id, _)| Subject::Prop(id.clone()));
        if !prop.is_some_and(|prop| thumbnail(ui, picture, prop, &workbench.figures, &open.project, &workbench.assets))
        {
            widgets::paint_icon(
                &painter,
                bar.center(),
                theme::kind_icon(point.kind),
                side.clamp(1.0, 15.0),
                palette.text,
            );
        }
        if is_selected(Element::SpawnPoint(index)) {
            painter.rect_stroke(bar.union(picture), 3, (2.0, palette.text), StrokeKind::Outside);
        }
    }
}
