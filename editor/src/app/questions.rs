//! The dialogs of the File menu.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, Ui};

use super::merging::Choices;
use super::presets::Presets;
use crate::storage::{self, Imports, Opened};
use crate::theme::{Icon, icons};
use crate::widgets;
use crate::workbench::Export;

const MAX_LISTED: usize = 6;

pub enum Question {
    Presets(Presets),
    Unsaved,
    /// The changes were to be discarded, but could not be kept.
    NoBackup(storage::Error),
    CopyImports {
        path: PathBuf,
        imported: Vec<PathBuf>,
    },
    ChangedOnDisk,
    Conflicts(Choices),
    ReplaceProject(Export, PathBuf),
}

pub enum Answer {
    Cancel,
    Start(Box<Opened>),
    Save,
    Discard,
    DiscardForGood,
    SaveAs(PathBuf, Imports),
    Merge(Choices),
    Reload,
    Overwrite,
    Replace(Export, PathBuf),
}

/// A button's icon, label and tooltip, and what it answers.
type Reply = (Icon, &'static str, &'static str, Answer);

impl Question {
    /// Shows the dialog about the project of that name, until it is answered.
    pub fn ask(&mut self, ctx: &Context, name: &str, keeps_backups: bool) -> Option<Answer> {
        let backup = |what: &str| match keeps_backups {
            true => format!("{what} kept under File > Restore a backup."),
            false => "No backup can be kept here.".to_owned(),
        };
        let save = (icons::ICON_SAVE, "Save", "Save, then go on", Answer::Save);
        let mut third = None;
        let (title, text, usual, other) = match self {
            Self::Conflicts(choices) => return choices.ask(ctx),
            Self::Presets(presets) => return presets.ask(ctx),
            Self::Unsaved => (
                "Save your changes?",
                format!("{name} has changes that are not saved. {}", backup("If you discard them, they are")),
                Some(save),
                (icons::ICON_DELETE, "Discard changes", "Go on without saving", Answer::Discard),
            ),
            Self::NoBackup(error) => (
                "No backup could be kept",
                format!("If you discard the changes to {name} now, they are lost. {error}"),
                Some(save),
                (icons::ICON_DELETE, "Discard for good", "Go on, and lose the changes", Answer::DiscardForGood),
            ),
            Self::CopyImports { path, imported } => {
                let count = widgets::counted(imported.len(), "file");
                let [copy, link] = [Imports::Copy, Imports::Link].map(|imports| Answer::SaveAs(path.clone(), imports));
                (
                    "Copy the imported files?",
                    format!(
                        "The project uses {count} from outside its folder. With copies, the folder can be moved or shared."
                    ),
                    Some((icons::ICON_FILE_COPY, "Copy beside the project", "Copy them, and use the copies", copy)),
                    (icons::ICON_LINK, "Leave them", "Go on using them where they are", link),
                )
            }
            Self::ChangedOnDisk => {
                third = Some((icons::ICON_SAVE, "Overwrite", "Save your version", Answer::Overwrite));
                (
                    "The file has changed",
                    format!(
                        "Another program has changed {name} since it was opened here. Merging keeps the changes of both. \
                         Reloading drops your unsaved changes, and overwriting drops the other program's. {}",
                        backup("What is dropped is")
                    ),
                    Some((
                        icons::ICON_MERGE,
                        "Merge",
                        "Keep both, and choose where they conflict",
                        Answer::Merge(Choices::default()),
                    )),
                    (icons::ICON_REFRESH, "Reload", "Take the file as it is now", Answer::Reload),
                )
            }
            Self::ReplaceProject(export, path) => (
                "Replace another project?",
                format!(
                    "{} is a project, not an earlier export. Replacing it drops all that is in it. {}",
                    path.display(),
                    backup("If you then open that file, its project is")
                ),
                None,
                (
                    icons::ICON_WARNING,
                    "Replace the project",
                    "Write over it",
                    Answer::Replace(export.clone(), path.clone()),
                ),
            ),
        };
        let imported = if let Self::CopyImports { imported, .. } = &*self { imported.as_slice() } else { &[] };
        dialog(ctx, title, usual, [other].into_iter().chain(third), |ui| {
            ui.add(Label::new(text).wrap());
            list_files(ui, imported);
        })
    }
}

/// Enter gives the usual answer, if there is one.
fn dialog(
    ctx: &Context,
    title: &str,
    usual: Option<Reply>,
    others: impl Iterator<Item = Reply>,
    body: impl FnOnce(&mut Ui),
) -> Option<Answer> {
    let mut answer = None;
    let is_entered =
        ctx.memory(|memory| memory.focused().is_none()) && ctx.input(|input| input.key_pressed(egui::Key::Enter));
    let dismissed = widgets::modal(ctx, title, |ui| {
        body(ui);
        widgets::modal_buttons(ui, |ui| {
            let usual = usual
                .filter(|(icon, label, tip, _)| widgets::primary_button(ui, *icon, label, tip).clicked() || is_entered);
            let other = others
                .filter(|(icon, label, tip, _)| widgets::button(ui, *icon, label, tip).clicked())
                .reduce(|first, _| first);
            let cancel = widgets::cancel_button(ui).clicked().then_some(Answer::Cancel);
            answer = usual.or(other).map(|(.., answer)| answer).or(cancel);
        });
    });
    answer.or(dismissed.then_some(Answer::Cancel))
}

fn list_files(ui: &mut Ui, imported: &[PathBuf]) {
    for path in imported.iter().take(MAX_LISTED).map(PathBuf::as_path).map(Path::display) {
        ui.add(Label::new(RichText::new(path.to_string()).weak()).truncate());
    }
    if imported.len() > MAX_LISTED {
        ui.weak(format!("and {} more", imported.len() - MAX_LISTED));
    }
}
