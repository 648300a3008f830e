//! The dialogs that ask for a new name, and before something that is in use is deleted.

use chunkwright_core::check::Element;
use egui::{Context, Key, ScrollArea, Ui};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::{Prefab, elements};
use crate::edit::references::{self, NameError, Use};
use crate::theme::{self, icons};
use crate::widgets;
use crate::workbench::Workbench;

pub enum Question {
    Rename { prefab: Prefab, part: Option<usize>, name: String, error: Option<NameError> },
    Delete { prefab: Prefab, uses: Vec<Use> },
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
    pub(super) fn ask_to_delete(&mut self, workbench: &mut Workbench, prefab: &Prefab) {
        match references::uses(workbench.document.project(), &prefab.named()) {
            uses if uses.is_empty() => delete(workbench, prefab),
            uses => self.question = Some(Question::Delete { prefab: prefab.clone(), uses }),
        }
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
            Question::Delete { prefab, uses } => {
                widgets::modal(ctx, &format!("Delete the {}?", prefab.named()), |ui| {
                    ui.label("It is used by:");
                    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                        for place in uses.iter() {
                            ui.label(format!("•  {place}"));
                        }
                    });
                    let (confirmed, cancelled) =
                        buttons(ui, icons::ICON_DELETE, "Delete", "Undo brings all of it back");
                    if confirmed {
                        delete(workbench, prefab);
                    }
                    is_answered = confirmed || cancelled;
                })
            }
        };
        self.question = (!dismissed && !is_answered).then_some(question);
    }
}

fn delete(workbench: &mut Workbench, prefab: &Prefab) {
    let named = prefab.named();
    workbench.document.edit(format!("Delete {named}"), |project| references::delete(project, &named));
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
