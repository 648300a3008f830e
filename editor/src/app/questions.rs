//! The dialogs of the File menu.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, Ui};

use super::presets::Presets;
use crate::storage::{Imports, Opened};
use crate::theme::{Icon, icons};
use crate::widgets;

const MAX_LISTED: usize = 6;

pub enum Question {
    Presets(Presets),
    Unsaved,
    CopyImports { path: PathBuf, imported: Vec<PathBuf> },
    ChangedOnDisk,
}

pub enum Answer {
    Cancel,
    Start(Box<Opened>),
    Save,
    Discard,
    SaveAs(PathBuf, Imports),
    Reload,
    Overwrite,
}

/// A button's icon, label and tooltip, and what it answers.
type Choice = (Icon, &'static str, &'static str, Answer);

impl Question {
    /// Shows the dialog about the project of that name, until it is answered.
    pub fn ask(&mut self, ctx: &Context, name: &str) -> Option<Answer> {
        match self {
            Self::Presets(presets) => presets.ask(ctx),
            Self::Unsaved => dialog(
                ctx,
                "Save your changes?",
                |ui| drop(ui.label(format!("{name} has changes that are not saved."))),
                [
                    (icons::ICON_SAVE, "Save", "Save, then go on", Answer::Save),
                    (icons::ICON_DELETE, "Discard changes", "Go on, and lose the changes", Answer::Discard),
                ],
            ),
            Self::CopyImports { path, imported } => dialog(
                ctx,
                "Copy the imported files?",
                |ui| list_imports(ui, imported),
                [
                    (
                        icons::ICON_FILE_COPY,
                        "Copy beside the project",
                        "Copy them, and use the copies",
                        Answer::SaveAs(path.clone(), Imports::Copy),
                    ),
                    (
                        icons::ICON_LINK,
                        "Leave them",
                        "Go on using them where they are",
                        Answer::SaveAs(path.clone(), Imports::Link),
                    ),
                ],
            ),
            Self::ChangedOnDisk => dialog(
                ctx,
                "The file has changed",
                |ui| drop(ui.label(format!("Another program has changed {name} since it was opened here."))),
                [
                    (
                        icons::ICON_REFRESH,
                        "Reload",
                        "Take the file as it is now. Undo brings your version back.",
                        Answer::Reload,
                    ),
                    (
                        icons::ICON_SAVE,
                        "Overwrite",
                        "Save your version, and lose the other program's changes",
                        Answer::Overwrite,
                    ),
                ],
            ),
        }
    }
}

fn dialog(ctx: &Context, title: &str, body: impl FnOnce(&mut Ui), [first, second]: [Choice; 2]) -> Option<Answer> {
    let mut answer = None;
    let is_entered =
        ctx.memory(|memory| memory.focused().is_none()) && ctx.input(|input| input.key_pressed(egui::Key::Enter));
    let dismissed = widgets::modal(ctx, title, |ui| {
        body(ui);
        widgets::modal_buttons(ui, |ui| {
            let clicks = [
                (widgets::primary_button(ui, first.0, first.1, first.2).clicked() || is_entered).then_some(first.3),
                widgets::button(ui, second.0, second.1, second.2).clicked().then_some(second.3),
                widgets::cancel_button(ui).clicked().then_some(Answer::Cancel),
            ];
            answer = clicks.into_iter().flatten().next();
        });
    });
    answer.or(dismissed.then_some(Answer::Cancel))
}

fn list_imports(ui: &mut Ui, imported: &[PathBuf]) {
    let count = widgets::counted(imported.len(), "file");
    ui.label(format!(
        "The project uses {count} from outside its folder. With copies, the folder can be moved or shared."
    ));
    for path in imported.iter().take(MAX_LISTED).map(PathBuf::as_path).map(Path::display) {
        ui.add(Label::new(RichText::new(path.to_string()).weak()).truncate());
    }
    if imported.len() > MAX_LISTED {
        ui.weak(format!("and {} more", imported.len() - MAX_LISTED));
    }
}
