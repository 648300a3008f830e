//! The dialogs that ask for a new name, and before something that is in use is deleted.

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::Project;
use egui::{Context, Key, ScrollArea, Ui};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::{Prefab, elements};
use crate::edit::references::{self, NameError, Use};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::Workbench;

const MOST_USES: usize = 200;

pub enum Question {
    Rename { prefab: Prefab, part: Option<usize>, name: String, error: Option<NameError> },
    Delete { prefabs: Vec<Prefab>, uses: Vec<Use> },
}

impl Question {
    /// Asks for the name of the selected part, or else of the chunk or prop.
    pub fn rename(open: &OpenPrefab, selected: Option<Element>) -> Self {
        let (part, name) = match selected {
            Some(element @ Element::Part(index)) => (Some(index), elements::label(&open.chunk, element)),
            _ => (None, open.prefab.name().to_owned()),
        };
        Self::Rename { prefab: open.prefab.clone(), part, name, error: None }
    }
}

impl Chunks {
    /// Deletes at once what nothing uses.
    pub(super) fn ask_to_delete(&mut self, workbench: &mut Workbench) {
        let (project, prefabs) = (workbench.project(), self.chosen.to_vec());
        let doomed: Vec<Item> = prefabs.iter().map(Prefab::item).collect();
        let uses = prefabs.iter().flat_map(|prefab| references::uses(&project, &prefab.named()));
        match Vec::from_iter(uses.filter(|place| !doomed.contains(&place.item()))) {
            uses if uses.is_empty() => self.delete_prefabs(workbench, &prefabs),
            uses => self.question = Some(Question::Delete { prefabs, uses }),
        }
    }

    fn delete_prefabs(&mut self, workbench: &mut Workbench, prefabs: &[Prefab]) {
        let listing = self.library.listed(workbench.document.project(), workbench.document.revision());
        self.chosen.step_aside(&listing.prefabs);
        let delete =
            |project: &mut Project| prefabs.iter().for_each(|prefab| references::delete(project, &prefab.named()));
        workbench.document.edit(format!("Delete {}", names(prefabs)), delete);
        self.open_active();
    }

    fn rename_prefab(&mut self, workbench: &mut Workbench, prefab: &Prefab, name: &str) -> Option<NameError> {
        match workbench.document.edit("Rename", |project| references::rename(project, &prefab.named(), name)) {
            Ok(renamed) => self.open = Prefab::from_named(renamed),
            Err(error) => return Some(error),
        }
        None
    }

    pub(super) fn question_ui(&mut self, ctx: &Context, workbench: &mut Workbench) {
        let Some(mut question) = self.question.take() else { return };
        let mut is_answered = false;
        let dismissed = match &mut question {
            Question::Rename { prefab, part, name, error } => {
                let title = format!("Rename {}", if part.is_some() { "part" } else { prefab.named().noun() });
                widgets::modal(ctx, &title, |ui| {
                    let entered = name_line(ui, name, error.as_ref());
                    let (confirmed, cancelled) = buttons(ui, icons::ICON_EDIT, "Rename", "References follow (Enter)");
                    if entered || confirmed {
                        *error = match *part {
                            Some(index) => rename_part(workbench, prefab, index, name),
                            None => self.rename_prefab(workbench, prefab, name),
                        };
                    }
                    is_answered = cancelled || (entered || confirmed) && error.is_none();
                })
            }
            Question::Delete { prefabs, uses } => {
                widgets::modal(ctx, &format!("Delete the {}?", names(prefabs)), |ui| {
                    ui.label(if prefabs.len() == 1 { "It is used by:" } else { "They are used by:" });
                    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                        uses.iter().take(MOST_USES).for_each(|place| _ = ui.label(format!("•  {place}")));
                        if uses.len() > MOST_USES {
                            ui.weak(format!("and {} more", uses.len() - MOST_USES));
                        }
                    });
                    let (confirmed, cancelled) =
                        buttons(ui, icons::ICON_DELETE, "Delete", "Undo brings all of it back");
                    if confirmed {
                        self.delete_prefabs(workbench, prefabs);
                    }
                    is_answered = confirmed || cancelled;
                })
            }
        };
        self.question = (!dismissed && !is_answered).then_some(question);
    }
}

/// Such as "prop “coin”", or "3 props".
fn names(prefabs: &[Prefab]) -> String {
    match prefabs {
        [only] => only.named().to_string(),
        _ => widgets::counted(prefabs.len(), prefabs.first().map_or("item", |first| first.named().noun())),
    }
}

/// Any name will do for a part, since nothing refers to it.
fn rename_part(workbench: &mut Workbench, prefab: &Prefab, index: usize, name: &str) -> Option<NameError> {
    workbench.document.edit("Rename part", |project| {
        prefab.edit(project, |chunk| chunk.parts.get_mut(index).map(|part| part.name = name.trim().to_owned()))
    });
    None
}

/// Keeps the keyboard, in case the name is refused. Returns whether Enter was pressed.
fn name_line(ui: &mut Ui, name: &mut String, error: Option<&NameError>) -> bool {
    let field = widgets::named(widgets::text(ui, name), "New name").on_hover_text("Type a name, and press Enter");
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if entered {
        field.request_focus();
    }
    if let Some(error) = error {
        widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, &error.to_string());
    }
    entered
}

/// Returns whether the action, and whether Cancel, was clicked.
fn buttons(ui: &mut Ui, icon: theme::Icon, action: &str, tip: &str) -> (bool, bool) {
    widgets::modal_buttons(ui, |ui| {
        let confirmed = widgets::primary_button(ui, icon, action, tip).clicked();
        (confirmed, widgets::cancel_button(ui).clicked())
    })
}
