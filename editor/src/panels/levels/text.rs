//! A level as five lines: in a dialog, and in files.

use std::path::Path;

use chunkwright_core::levels;
use chunkwright_core::project::{Level, LevelId, Palette};
use egui::{ScrollArea, TextEdit, Ui};

use super::{Levels, Sheet};
use crate::edit::levels::{add_level, text};
use crate::export::{self, Written};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::{FileKind, FileRequest, Workbench};

/// Longer text is too slow to lay out in a field.
const EDITABLE_BYTES: usize = 40_000;

pub struct TextDialog {
    id: LevelId,
    text: String,
    /// What the text stands for, or why nothing.
    read: Result<Level, String>,
}

impl TextDialog {
    pub(super) fn new(sheet: &Sheet) -> Self {
        let text = if sheet.level.columns() == 0 { String::new() } else { levels::to_text(&sheet.level) };
        Self { id: sheet.id.clone(), read: read(&text, &sheet.project.palette), text }
    }

    fn field(&mut self, ui: &mut Ui, palette: &Palette) {
        widgets::hint(
            ui,
            "A line for each of terrain, background, pickups, obstacles and enemies. Type here, or paste lines or a spreadsheet's cells.",
        );
        let mut is_changed = false;
        if self.text.len() > EDITABLE_BYTES {
            ui.label("The text is too long to show here. It can still be copied and applied.");
            is_changed = widgets::button(ui, icons::ICON_CLOSE, "Clear", "Make room to paste other text").clicked();
            self.text.retain(|_| !is_changed);
        } else {
            ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                let id = ui.make_persistent_id("five lines");
                widgets::lead(ui, id);
                let field = TextEdit::multiline(&mut self.text)
                    .id(id)
                    .code_editor()
                    .desired_rows(7)
                    .desired_width(f32::INFINITY);
                let tip = "Terrain, background, pickups, obstacles and enemies: a line of codes for each";
                is_changed = widgets::named(ui.add(field), "Five lines").on_hover_text(tip).changed();
            });
        }
        if is_changed {
            self.read = read(&self.text, palette);
        }
        let colors = theme::palette(ui);
        match &self.read {
            Ok(level) => drop(widgets::banner(
                ui,
                icons::ICON_CHECK_CIRCLE,
                colors.ok,
                &widgets::counted(level.columns(), "column"),
            )),
            Err(_) if self.text.trim().is_empty() => {}
            Err(message) => drop(widgets::banner(ui, icons::ICON_ERROR, colors.error, message)),
        }
    }
}

fn read(text: &str, palette: &Palette) -> Result<Level, String> {
    levels::from_text(text.as_bytes(), palette).map_err(|problem| problem.message)
}

impl Levels {
    pub(super) fn text_dialog_ui(&mut self, workbench: &mut Workbench) {
        let Some(mut dialog) = self.text_dialog.take() else { return };
        let (project, mut is_answered) = (workbench.project(), false);
        let Some(old) = project.levels.get(&dialog.id) else { return };
        let is_dismissed = widgets::modal(&workbench.ctx.clone(), &format!("“{}” as text", dialog.id), |ui| {
            ui.set_width(640.0);
            dialog.field(ui, &project.palette);
            text::losses(old)
                .into_iter()
                .for_each(|losses| widgets::hint(ui, losses + " Apply keeps them where the chunk stays."));
            widgets::modal_buttons(ui, |ui| {
                let apply = |ui: &mut Ui| {
                    widgets::primary_button(ui, icons::ICON_CHECK, "Apply", "Make the level what the text says")
                };
                if let (true, Ok(read)) = (ui.add_enabled(dialog.read.is_ok(), apply).clicked(), &dialog.read) {
                    workbench.document.edit("Apply text", |project| text::replace(project, &dialog.id, read.clone()));
                    is_answered = true;
                }
                is_answered |= widgets::button(ui, icons::ICON_CLOSE, "Close", "Change nothing (Escape)").clicked();
                if widgets::button(ui, icons::ICON_CONTENT_COPY, "Copy all", "Put the text on the clipboard").clicked()
                {
                    ui.ctx().copy_text(dialog.text.clone());
                    workbench.notices.info("Copied the level as text.");
                }
            });
        });
        self.text_dialog = (!is_dismissed && !is_answered).then_some(dialog);
    }

    pub(super) fn ask_to_import(&mut self, workbench: &mut Workbench) {
        let request = FileRequest::new("Import levels", FileKind::OpenMany).extensions(&text::EXTENSIONS);
        self.importing = workbench.dialogs.ask(request);
    }

    pub(super) fn ask_to_export(&mut self, workbench: &mut Workbench, sheet: &Sheet) {
        let start = workbench.beside_project(&format!("{}.csv", sheet.id.as_str().replace(['/', '\\'], "-")));
        let request = FileRequest::new("Export the level", FileKind::Save).extensions(&text::EXTENSIONS[..2]);
        let level = sheet.level.clone();
        workbench.export(request.start(start), move |guard, path| {
            let warnings = export::level::write(guard, &level, export::level::Lead::Name, path)?;
            Ok(Written { message: format!("Exported {}", path.display()), warnings })
        });
    }

    /// Adds the file's level under the file's name, or asks first where a level has that name.
    pub(super) fn import(&mut self, workbench: &mut Workbench, path: &Path) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = LevelId::from(Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("level"));
        match text::read(path, &workbench.document.project().palette) {
            Ok(level) if workbench.document.project().levels.contains(&name) => self.namesakes.push((name, level)),
            Ok(level) => self.add_imported(workbench, &name, level),
            Err(message) => workbench.notices.error(format!("Nothing was imported. {message}")),
        }
    }

    fn add_imported(&mut self, workbench: &mut Workbench, name: &LevelId, level: Level) {
        let size = widgets::counted(level.columns(), "column");
        let id = workbench.document.edit("Import a level", |project| add_level(project, name.as_str(), level));
        workbench.notices.info(format!("Imported the level “{id}”, with {size}."));
        self.open_level(id);
    }

    pub(super) fn namesake_ui(&mut self, workbench: &mut Workbench) {
        let Some((name, level)) = self.namesakes.first().cloned() else { return };
        let mut is_answered = false;
        let is_dismissed = widgets::modal(&workbench.ctx.clone(), &format!("Replace the level “{name}”?"), |ui| {
            ui.label("The project has a level of this file's name. Replacing it keeps its notes, its head start and its place in playlists.");
            widgets::modal_buttons(ui, |ui| {
                if widgets::primary_button(ui, icons::ICON_CHECK, "Replace", "Make the level what the file says")
                    .clicked()
                {
                    workbench.document.edit("Replace a level", |project| text::replace(project, &name, level));
                    self.open_level(name.clone());
                    is_answered = true;
                } else if widgets::button(ui, icons::ICON_ADD, "Keep both", "Add the file's level under another name")
                    .clicked()
                {
                    self.add_imported(workbench, &name, level);
                    is_answered = true;
                }
                is_answered |= widgets::cancel_button(ui).clicked();
            });
        });
        if is_answered || is_dismissed {
            self.namesakes.remove(0);
        }
    }
}
