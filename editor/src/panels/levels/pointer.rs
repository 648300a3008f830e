//! What the mouse does in the grid.

use std::ops::Range;

use chunkwright_core::project::Thread;
use egui::{CursorIcon, Pos2, Response, Sense, StrokeKind, Ui};

use super::grid::{CELL, Row};
use super::{Levels, Sheet, Tool};
use crate::edit::chunks::Prefab;
use crate::edit::levels::selection::{Cell, Selection};
use crate::edit::levels::{columns, palette};
use crate::theme;
use crate::widgets;
use crate::workbench::{Command, Workbench};

/// The columns a second that pass while a drag is one cell beyond the grid's edge.
const EDGE_SPEED: f32 = 20.0;

pub enum Drag {
    Cells,
    Columns,
    /// A stroke stays in the row where it began.
    Stroke {
        thread: Thread,
        code: u32,
        reached: Range<usize>,
    },
    Move {
        before: Selection,
        grabbed: usize,
        to: usize,
    },
}

impl Levels {
    pub(super) fn use_pointer(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let response = ui.interact(self.grid.rect, ui.scope_id().with("grid"), Sense::click_and_drag());
        widgets::describe(&response, "Grid");
        let pointer = ui.input(|input| input.pointer.clone());
        let at = pointer.interact_pos().unwrap_or_default();
        if response.hovered() && pointer.primary_pressed() && !egui::Popup::is_any_open(ui.ctx()) {
            let (row, column) = self.grid.locate(pointer.press_origin().unwrap_or(at));
            self.typed.clear();
            self.grid.drag = self.begin_drag(workbench, sheet, row, column, ui.input(|input| input.modifiers.shift));
        }
        if let Some(mut drag) = self.grid.drag.take() {
            self.continue_drag(ui, workbench, sheet, &mut drag, at);
            if pointer.primary_down() {
                self.grid.drag = Some(drag);
            } else {
                workbench.document.end_gesture();
            }
            return;
        }
        let (row, column) = self.grid.locate(at);
        let cell = Cell { thread: if let Row::Cells(thread) = row { thread } else { Thread::Terrain }, column };
        if response.secondary_clicked() && !self.selection.contains(cell) {
            self.selection = Selection::at(cell);
        }
        response.context_menu(|ui| {
            let edits = [Command::Cut, Command::Copy, Command::Paste, Command::Duplicate, Command::Delete];
            let others = [Command::InsertColumns, Command::DeleteColumns, Command::PlayLevel, Command::TestLevel];
            edits.into_iter().chain(others).for_each(|command| drop(workbench.commands.menu_item(ui, command)));
        });
        self.take_drop(ui, workbench, sheet, &response, column);
        if response.hovered() {
            match row {
                Row::Numbers if self.can_move(sheet, column) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
                Row::Cells(_) if self.tool != Tool::Select => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
                _ => {}
            }
            let tip = match row {
                Row::Cells(_) => cell_tip(sheet, cell),
                Row::Verdict | Row::Deaths | Row::Joins => self.strip_tip(row, column),
                Row::Numbers => None,
            };
            tip.map(|tip| response.on_hover_text_at_pointer(tip));
        }
    }

    fn can_move(&self, sheet: &Sheet, column: usize) -> bool {
        self.selection.columns().contains(&column) && column < sheet.level.columns()
    }

    fn begin_drag(
        &mut self,
        workbench: &mut Workbench,
        sheet: &Sheet,
        row: Row,
        column: usize,
        extends: bool,
    ) -> Option<Drag> {
        let Row::Cells(thread) = row else {
            if row == Row::Numbers && !extends && self.can_move(sheet, column) {
                workbench.document.begin_gesture("Move columns");
                return Some(Drag::Move { before: self.selection, grabbed: column, to: usize::MAX });
            }
            self.selection = Selection::between(if extends { self.selection.anchor.column } else { column }, column);
            return Some(Drag::Columns);
        };
        if self.tool == Tool::Select || extends {
            self.selection.anchor = if extends { self.selection.anchor } else { Cell { thread, column } };
            return Some(Drag::Cells);
        }
        let code = if self.tool == Tool::Erase { Some(0) } else { self.brush(&sheet.project, thread) };
        if code.is_none() || sheet.project.palette.terrain.is_empty() {
            let lacking = if code.is_none() { thread } else { Thread::Terrain };
            workbench.notices.info(format!("The palette has no {lacking} yet. Drag some onto it from the library."));
            return None;
        }
        workbench.document.begin_gesture(if self.tool == Tool::Erase { "Erase cells" } else { "Paint cells" });
        Some(Drag::Stroke { thread, code: code?, reached: column..column })
    }

    fn continue_drag(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet, drag: &mut Drag, at: Pos2) {
        let beyond = at.x - self.grid.rect.x_range().clamp(at.x);
        if beyond != 0.0 {
            let seconds = ui.input(|input| input.stable_dt.min(0.1));
            self.grid.first = (self.grid.first + f64::from(beyond / CELL.x * EDGE_SPEED * seconds)).max(0.0);
            ui.ctx().request_repaint();
        }
        let ((row, column), is_live) = (self.grid.locate(at), workbench.document.in_gesture());
        match drag {
            Drag::Columns => self.selection.cursor.column = column,
            Drag::Cells => {
                let thread = match row {
                    Row::Numbers => Thread::Terrain,
                    Row::Cells(thread) => thread,
                    Row::Verdict | Row::Deaths | Row::Joins => Thread::Enemies,
                };
                self.selection.cursor = Cell { thread, column };
            }
            Drag::Stroke { thread, code, reached } if is_live && !reached.contains(&column) => {
                *reached = reached.start.min(column)..reached.end.max(column + 1);
                let paint = |project: &mut _| columns::paint(project, &sheet.id, *thread, reached.clone(), *code);
                workbench.document.update_gesture(paint);
                let column = if (*thread, *code) == (Thread::Terrain, 0) { reached.start } else { column };
                self.selection = Selection::at(Cell { thread: *thread, column });
            }
            Drag::Stroke { .. } => {}
            Drag::Move { before, .. } if !is_live => self.selection = *before,
            Drag::Move { before, grabbed, to } => {
                ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
                let moved = before.columns().start..before.columns().end.min(sheet.level.columns());
                let wanted = (moved.start + column).saturating_sub(*grabbed).min(sheet.level.columns() - moved.len());
                if std::mem::replace(to, wanted) != wanted {
                    self.selection = Selection::whole(wanted, moved.len());
                    workbench.document.update_gesture(|project| {
                        project
                            .level_mut(&sheet.id)
                            .into_iter()
                            .for_each(|level| columns::shift(level, moved.clone(), wanted));
                    });
                }
            }
        }
    }

    /// An item that is dropped on a column goes into the cell of its own thread.
    fn take_drop(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet, response: &Response, column: usize) {
        let Some(item) = response.dnd_hover_payload::<Prefab>() else { return };
        let thread = palette::thread_for(&sheet.project, &item);
        let over = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, response.id));
        let target = self.grid.cell(Row::Cells(thread), column).intersect(self.grid.rect);
        over.rect_stroke(target, theme::RADIUS, (2.0, theme::palette(ui).text), StrokeKind::Inside);
        if response.dnd_release_payload::<Prefab>().is_some() {
            let placed = workbench.document.edit(format!("Place {}", item.name()), |project| {
                palette::give_code(project, &item)
                    .map(|(_, code)| columns::paint(project, &sheet.id, thread, column..column + 1, code))
            });
            placed.unwrap_or_else(|refusal| workbench.notices.warn(refusal));
            self.selection = Selection::at(Cell { thread, column });
        }
    }
}

fn cell_tip(Sheet { project, level, .. }: &Sheet, Cell { thread, column }: Cell) -> Option<String> {
    let code = level.code(thread, column);
    let coded = (code != 0).then(|| match palette::item(project, thread, code) {
        Some(item) if thread == Thread::Terrain && level.exit(column) > 0 => {
            format!("{code}: {}, by exit {}", item.name(), level.exit(column))
        }
        Some(item) => format!("{code}: {}", item.name()),
        None => format!("Code {code} is not in the palette"),
    });
    let frozen: Vec<&str> =
        columns::frozen_in(project, level, thread, column).map(|it| it.prop.as_str()).take(12).collect();
    let frozen = (!frozen.is_empty()).then(|| format!("Frozen: {}", frozen.join(", ")));
    coded.into_iter().chain(frozen).reduce(|first, second| format!("{first}\n{second}"))
}
