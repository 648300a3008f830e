//! Moving the cursor and typing codes.

use chunkwright_core::project::Thread;
use egui::{Event, Key, Ui};

use super::{Levels, Sheet};
use crate::edit::levels::columns;
use crate::edit::levels::selection::{Cell, Selection};
use crate::input;
use crate::workbench::Workbench;

impl Levels {
    pub(super) fn read_keys(&mut self, ui: &Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let is_busy = workbench.is_in_dialog() || workbench.document.in_gesture() || egui::Popup::is_any_open(ui.ctx());
        if is_busy || ui.ctx().text_edit_focused() {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) => text.chars().for_each(|typed| self.type_character(workbench, sheet, typed)),
                // On a French keyboard, the digits' keys type signs unless Shift is held.
                Event::Key { key, physical_key: Some(place), pressed: true, modifiers, .. }
                    if modifiers.is_none()
                        && input::digit(Some(key)).is_none()
                        && input::digit(Some(place)).is_some() =>
                {
                    place.name().chars().for_each(|digit| self.type_character(workbench, sheet, digit));
                }
                Event::Key { key: Key::Enter, pressed: true, .. } => self.enter_code(workbench, sheet),
                Event::Key { key: Key::Escape, pressed: true, .. } => self.select(Selection::at(self.selection.cursor)),
                Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => {
                    let Some(cursor) = self.moved(key, sheet) else { continue };
                    let anchor = if modifiers.shift { self.selection.anchor } else { cursor };
                    self.enter_code(workbench, sheet);
                    self.select(Selection { anchor, cursor });
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                }
                _ => {}
            }
        }
    }

    /// Where a key takes the cursor.
    fn moved(&self, key: Key, sheet: &Sheet) -> Option<Cell> {
        let (Cell { thread, column }, page) =
            (self.selection.cursor, self.grid.visible().len().saturating_sub(2).max(1));
        let (row, column) = match key {
            Key::ArrowUp => ((thread as usize).saturating_sub(1), column),
            Key::ArrowDown => (thread as usize + 1, column),
            Key::ArrowLeft => (thread as usize, column.saturating_sub(1)),
            Key::ArrowRight => (thread as usize, column + 1),
            Key::PageUp => (thread as usize, column.saturating_sub(page)),
            Key::PageDown => (thread as usize, column + page),
            Key::Home => (thread as usize, 0),
            Key::End => (thread as usize, sheet.level.columns().saturating_sub(1)),
            _ => return None,
        };
        Some(Cell { thread: Thread::ALL.get(row).copied().unwrap_or(thread), column })
    }

    /// A code is entered as soon as no longer one starts with its digits.
    fn type_character(&mut self, workbench: &mut Workbench, sheet: &Sheet, character: char) {
        if character.is_ascii_digit() {
            self.typed.push(character);
            let codes = sheet.project.palette.codes(self.selection.cursor.thread);
            if codes.iter().map(u32::to_string).any(|code| code.starts_with(&self.typed) && code != self.typed) {
                return;
            }
        }
        if character.is_ascii_digit() || matches!(character, ',' | ';') {
            self.enter_code(workbench, sheet);
        }
    }

    /// Gives the selected cells of the cursor's thread the typed code, and moves on past them.
    fn enter_code(&mut self, workbench: &mut Workbench, sheet: &Sheet) {
        let (typed, thread, selected) =
            (std::mem::take(&mut self.typed), self.selection.cursor.thread, self.selection.columns());
        let known = sheet.project.palette.codes(thread);
        match typed.parse::<u32>() {
            _ if typed.is_empty() => {}
            Ok(0) if thread == Thread::Terrain => {
                workbench.notices.warn("Every column needs a chunk, so terrain cannot be 0. Delete takes a column out.");
            }
            Ok(code) if code == 0 || known.contains(&code) => {
                self.select(Selection::at(Cell { thread, column: selected.end }));
                workbench.document.edit("Type a code", |project| columns::paint(project, &sheet.id, thread, selected, code));
            }
            _ => workbench.notices.warn(format!(
                "{thread}, column {}: code {typed} is not in the palette. Drop an item on the palette to give it a code.",
                selected.start
            )),
        }
    }
}
