//! The grid of threads and columns. Only the columns in view cost anything.

use std::ops::Range;

use chunkwright_core::project::Thread;
use egui::{Align2, FontId, Pos2, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2};

use super::actions::TOOLS;
use super::pointer::Drag;
use super::{Levels, Sheet, tile};
use crate::analysis::difficulty::ASSUMPTIONS;
use crate::edit::chunks::Prefab;
use crate::edit::levels::selection::{Cell, Selection};
use crate::edit::levels::{columns, palette};
use crate::theme::{self, icons};
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

pub const CELL: Vec2 = vec2(44.0, 38.0);
const LABELS: f32 = 100.0;
const STRIP: f32 = 18.0;
const SCROLL_BAR: f32 = 12.0;

/// A row of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Numbers,
    Cells(Thread),
    Verdict,
    Deaths,
    Joins,
}

impl Row {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Numbers].into_iter().chain(Thread::ALL.map(Self::Cells)).chain([
            Self::Verdict,
            Self::Deaths,
            Self::Joins,
        ])
    }

    /// Its top within the grid, and its height.
    fn span(self) -> (f32, f32) {
        match self {
            Self::Numbers => (0.0, STRIP + 2.0),
            Self::Cells(thread) => (STRIP + 2.0 + CELL.y * f32::from(thread as u8), CELL.y),
            Self::Verdict => (STRIP + 2.0 + 5.0 * CELL.y, STRIP),
            Self::Deaths => (2.0 * STRIP + 2.0 + 5.0 * CELL.y, STRIP),
            Self::Joins => (3.0 * STRIP + 2.0 + 5.0 * CELL.y, STRIP),
        }
    }
}

pub struct Grid {
    /// Where the columns were last shown, from their numbers down to their joins.
    pub rect: Rect,
    /// The column at the left edge, with the share of it that is hidden.
    pub first: f64,
    pub drag: Option<Drag>,
    wanted: Option<usize>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { rect: Rect::ZERO, first: 0.0, drag: None, wanted: None }
    }
}

impl Grid {
    pub fn reveal(&mut self, column: usize) {
        self.wanted = Some(column);
    }

    fn width(&self) -> f64 {
        f64::from(self.rect.width() / CELL.x).max(1.0)
    }

    pub fn visible(&self) -> Range<usize> {
        self.first as usize..(self.first + self.width()).ceil() as usize
    }

    /// The left edge of a column, or of a place within one. Far out of view it is only roughly right.
    pub fn x(&self, column: f64) -> f32 {
        self.rect.left() + (column - self.first).clamp(-2.0, self.width() + 2.0) as f32 * CELL.x
    }

    pub fn area(&self, row: Row, columns: Range<usize>) -> Rect {
        let (top, height) = row.span();
        let top = self.rect.top() + top;
        Rect::from_x_y_ranges(self.x(columns.start as f64)..=self.x(columns.end as f64), top..=top + height)
    }

    pub fn cell(&self, row: Row, column: usize) -> Rect {
        self.area(row, column..column + 1).shrink(1.0)
    }

    /// The nearest row and column in view.
    pub fn locate(&self, at: Pos2) -> (Row, usize) {
        let row = Row::all().filter(|row| row.span().0 <= at.y - self.rect.top()).last().unwrap_or(Row::Numbers);
        let along = f64::from((at.x - self.rect.left()) / CELL.x).clamp(0.0, self.width());
        (row, (self.first + along) as usize)
    }

    /// Scrolls by the wheel, the bar and what is to be revealed. There is room to paint past the end.
    fn scroll(&mut self, ui: &Ui, bar: Rect, columns: usize) {
        let (width, palette) = (self.width(), theme::palette(ui));
        // A level that gets shorter leaves the page as it is, while any of it is in view.
        let kept = if self.drag.is_some() || self.first < columns as f64 { self.first } else { 0.0 };
        let last = (columns as f64 - width / 2.0).ceil().max(kept);
        if let Some(column) = self.wanted.take().map(|column| column as f64) {
            let is_far = column < self.first - width || column > self.first + 2.0 * width;
            let near = self.first.max(column + 2.0 - width).min(column - 1.0);
            self.first = if is_far { (column - width / 2.0).floor() } else { near };
        }
        if ui.rect_contains_pointer(self.rect.union(bar)) {
            let wheel = ui.input(|input| input.smooth_scroll_delta);
            self.first -= f64::from((wheel.x + 2.0 * wheel.y) / CELL.x);
        }
        let response = ui.interact(bar, ui.scope_id().with("scroll"), Sense::click_and_drag());
        widgets::describe(&response, "Scroll the grid");
        let response = response.on_hover_text("Drag to scroll, or turn the wheel over the grid");
        let length = (bar.width() * (width / (last + width)) as f32).max(28.0);
        let room = (bar.width() - length).max(1.0);
        let thumb = |first: f64| {
            let left = bar.left() + room * (first / last.max(1.0)) as f32;
            Rect::from_x_y_ranges(left..=left + length, bar.y_range()).shrink2(vec2(0.0, 2.0))
        };
        if let Some(at) = response.interact_pointer_pos() {
            self.first = if response.dragged() && thumb(self.first).x_range().contains(at.x - response.drag_delta().x) {
                self.first + last * f64::from(response.drag_delta().x / room)
            } else if thumb(self.first).x_range().contains(at.x) {
                self.first
            } else {
                last * f64::from((at.x - bar.left() - length / 2.0) / room)
            };
        }
        self.first = self.first.clamp(0.0, last);
        ui.painter().rect_filled(bar.shrink2(vec2(0.0, 2.0)), 4, palette.sunken);
        ui.painter().rect_filled(thumb(self.first), 4, if response.hovered() { palette.weak } else { palette.hovered });
    }
}

impl Levels {
    pub(super) fn tools_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, sheet: &Sheet) {
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let groups: [&[Command]; 4] = [
                &TOOLS.map(|(command, _)| command),
                &[Command::InsertColumns, Command::DeleteColumns, Command::Duplicate],
                &[Command::Cut, Command::Copy, Command::Paste],
                &[Command::LevelText, Command::ImportLevel, Command::ExportLevel],
            ];
            for group in groups {
                group.iter().for_each(|&command| drop(workbench.commands.icon_button(ui, command)));
                ui.separator();
            }
            widgets::toolbar_end(ui, |ui| {
                ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
                let (mut cursor, selected) = (self.selection.cursor, self.selection.columns().len());
                ui.weak(format!("of {}", sheet.level.columns()));
                let field = ui.add(Number::new(&mut cursor.column).range(0..=sheet.level.columns()).width(64.0));
                if widgets::named(field, "Go to column").on_hover_text("The cursor's column, counted from 0").changed()
                {
                    self.select(Selection::at(cursor));
                }
                ui.weak(if selected > 1 { format!("{selected} selected  ·  Column") } else { "Column".to_owned() });
            });
        });
    }

    pub(super) fn grid_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let height = Row::Joins.span().0 + STRIP;
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), height + SCROLL_BAR));
        self.grid.rect = all.with_min_x(all.left() + LABELS).with_max_y(all.top() + height);
        let bar = all.with_min_x(self.grid.rect.left()).with_min_y(self.grid.rect.bottom());
        self.grid.scroll(ui, bar, columns::extent(&sheet.level));
        self.use_pointer(ui, workbench, sheet);
        let Some(sheet) = &self.catch_up(workbench) else { return };
        self.labels(ui, workbench, all.left());

        let mut ui = ui.new_child(UiBuilder::new().id_salt("columns").max_rect(self.grid.rect));
        ui.set_clip_rect(self.grid.rect);
        for column in self.grid.visible() {
            self.number(&ui, sheet, column);
            Thread::ALL.into_iter().for_each(|thread| self.cell(&ui, workbench, sheet, Cell { thread, column }));
        }
        self.strips(&ui, workbench, sheet);
        self.cursor(&ui);
    }

    fn labels(&self, ui: &Ui, workbench: &Workbench, left: f32) {
        let palette = theme::palette(ui);
        for row in Row::all() {
            let rect = self.grid.area(row, 0..0).with_min_x(left).with_max_x(self.grid.rect.left());
            let (name, tip) = match row {
                Row::Numbers => ("Column", "Drag the numbers to select columns, and drag those to move them".into()),
                Row::Verdict => ("Fairness", "Whether some route passes each column".into()),
                Row::Deaths => {
                    let name = workbench.player().map(|(name, _)| name).unwrap_or_default();
                    (
                        "Deaths",
                        format!(
                            "The share of simulated {name} players that die in each column, of those who get there. {ASSUMPTIONS}"
                        ),
                    )
                }
                Row::Joins => ("Joins", "Sockets that do not match, and chunks that overlap".into()),
                Row::Cells(thread) => {
                    let (project, (icon, color)) = (workbench.document.project(), tile::look(ui, thread));
                    tile::glyph(ui, rect.left_center() + vec2(9.0, 0.0), icon, 16.0, color);
                    let brush = self.brush(project, thread).and_then(|code| palette::item(project, thread, code));
                    let tip = brush.map(|item| format!("Painting this row gives {}", item.name()));
                    (tile::title(thread), tip.unwrap_or("The palette has nothing for this row yet".to_owned()))
                }
            };
            let (size, color) = if matches!(row, Row::Cells(_)) { (13.0, palette.text) } else { (11.5, palette.weak) };
            let at = rect.left_center() + vec2(22.0, 0.0);
            ui.painter().text(at, Align2::LEFT_CENTER, name, FontId::proportional(size), color);
            let response = ui.interact(rect, ui.scope_id().with(name), Sense::hover());
            widgets::describe(&response.on_hover_text(tip), &format!("{name} row"));
        }
    }

    fn number(&self, ui: &Ui, sheet: &Sheet, column: usize) {
        let (palette, rect) = (theme::palette(ui), self.grid.cell(Row::Numbers, column));
        let is_selected = self.selection.columns().contains(&column);
        let (fill, ink) = match column < sheet.level.columns() {
            _ if is_selected => (palette.accent, palette.on_accent),
            true => (palette.raised, palette.text),
            false => (palette.panel, palette.weak),
        };
        ui.painter().rect_filled(rect, 3, fill);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, column, FontId::proportional(11.0), ink);
        let response = ui.interact(rect, ui.scope_id().with(column), Sense::hover());
        widgets::describe(&response, &format!("Column {column}"));
    }

    fn cell(&self, ui: &Ui, workbench: &Workbench, sheet: &Sheet, Cell { thread, column }: Cell) {
        let (palette, rect) = (theme::palette(ui), self.grid.cell(Row::Cells(thread), column));
        let (Sheet { project, level, .. }, is_inside) = (sheet, column < sheet.level.columns());
        let (code, frozen) = (level.code(thread, column), columns::frozen_in(project, level, thread, column));
        let first_frozen = frozen.clone().next().map(|frozen| Prefab::Prop(frozen.prop.clone()));
        if code != 0 || thread == Thread::Terrain && is_inside {
            let item = palette::item(project, thread, code).filter(|_| is_inside);
            tile::coded(ui, workbench, rect, (thread, code), item.as_ref());
        } else if first_frozen.is_some() {
            tile::picture(ui, workbench, rect, thread, first_frozen.as_ref());
        } else if is_inside {
            // Columns are shaded in fours, like the beats of a bar.
            let fill = palette.sunken.lerp_to_gamma(palette.raised, if column / 4 % 2 == 0 { 0.0 } else { 0.2 });
            ui.painter().rect_filled(rect, theme::RADIUS, fill);
        } else {
            ui.painter().rect_stroke(rect, theme::RADIUS, (1.0, palette.line.gamma_multiply(0.6)), StrokeKind::Inside);
            if (thread, column) == (Thread::Terrain, level.columns()) {
                tile::glyph(ui, rect.center(), icons::ICON_ADD, 18.0, palette.weak);
            }
        }
        if first_frozen.is_some() {
            tile::glyph(ui, rect.left_top() + Vec2::splat(7.0), icons::ICON_AC_UNIT, 11.0, palette.text);
            tile::badge(ui, rect, Align2::RIGHT_BOTTOM, format!("×{}", frozen.count()));
        }
        if thread == Thread::Terrain && columns::chunk_at(project, level, column).is_some_and(|it| it.exits.len() > 1) {
            tile::badge(ui, rect, Align2::RIGHT_BOTTOM, format!("›{}", level.exit(column)));
        }
    }

    /// The selection, the code that is being typed, and the playhead.
    fn cursor(&self, ui: &Ui) {
        let (palette, painter, Selection { anchor, cursor }) = (theme::palette(ui), ui.painter(), self.selection);
        let [from, to] = [anchor, cursor].map(|cell| self.grid.area(Row::Cells(cell.thread), self.selection.columns()));
        painter.rect(
            from.union(to),
            theme::RADIUS,
            palette.accent.gamma_multiply(0.14),
            (1.0, palette.accent),
            StrokeKind::Inside,
        );
        let rect = self.grid.cell(Row::Cells(cursor.thread), cursor.column);
        if !self.typed.is_empty() {
            painter.rect_filled(rect, theme::RADIUS, palette.sunken);
            let text = format!("{}_", self.typed);
            painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(16.0), palette.text);
        }
        painter.rect_stroke(rect, theme::RADIUS, (2.0, palette.accent), StrokeKind::Middle);
        if let Some(playhead) = self.shown.playhead().filter(|playhead| playhead.level == self.leg()) {
            let x = self.grid.x(playhead.column as f64 + playhead.share);
            painter.vline(x, self.grid.rect.y_range(), (2.0, palette.text));
        }
    }
}
