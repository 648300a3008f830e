//! Merges what another program has written into the unsaved work, and sets git up to do the same.

use std::collections::HashSet;
use std::sync::Arc;

use chunkwright_core::project::Project;
use egui::{Context, Label, RichText, ScrollArea};

use super::App;
use super::questions::{Answer, Question};
use crate::edit::merge::{Conflict, Merged, merge};
use crate::storage;
use crate::theme::{GAP, icons};
use crate::widgets;

/// What the designer has been asked, and where they took the file's side.
#[derive(Clone, Default)]
pub struct Choices {
    conflicts: Vec<Conflict>,
    for_theirs: HashSet<String>,
}

impl Choices {
    pub fn ask(&mut self, ctx: &Context) -> Option<Answer> {
        let mut answer = None;
        let is_dismissed = widgets::modal(ctx, "Choose between the two", |ui| {
            ui.label("All other changes of both are kept.");
            ScrollArea::vertical().max_height(ctx.content_rect().height() - 240.0).show(ui, |ui| {
                for Conflict { item, ours, theirs } in &self.conflicts {
                    ui.add_space(GAP);
                    ui.add(Label::new(RichText::new(item).strong()).wrap());
                    let is_theirs = self.for_theirs.contains(item);
                    if ui.radio(!is_theirs, format!("Mine: {ours}")).on_hover_text("Keep what you made of it").clicked()
                    {
                        self.for_theirs.remove(item);
                    }
                    if ui
                        .radio(is_theirs, format!("The file's: {theirs}"))
                        .on_hover_text("Take it as the file has it")
                        .clicked()
                    {
                        self.for_theirs.insert(item.clone());
                    }
                }
            });
            widgets::modal_buttons(ui, |ui| {
                if widgets::primary_button(ui, icons::ICON_MERGE, "Merge", "Merge with these choices, as one step")
                    .clicked()
                {
                    answer = Some(Answer::Merge(self.clone()));
                } else if widgets::cancel_button(ui).clicked() {
                    answer = Some(Answer::Cancel);
                }
            });
        });
        answer.or(is_dismissed.then_some(Answer::Cancel))
    }
}

impl App {
    /// Asks about each conflict that has not been asked about yet.
    pub(super) fn merge_with_disk(&mut self, choices: Choices) {
        let document = &self.workbench.document;
        let Some(path) = document.path().map(std::path::PathBuf::from) else { return };
        let (name, revision, base, ours) =
            (document.name(), document.revision(), document.saved().clone(), document.project().clone());
        let back_up = self.backup_of_changes();
        let work = move || {
            let opened = storage::open_file(&path).map_err(|problem| problem.to_string())?;
            let merged =
                merge([&base, &ours, &opened.project], &choices.for_theirs).map_err(|error| error.to_string())?;
            // Where this fails, Undo still has what a choice dropped.
            if !choices.for_theirs.is_empty() {
                back_up().ok();
            }
            Ok::<_, String>((path, opened, merged, choices))
        };
        self.start_file_task(format!("Merging {name}"), work, move |app, result| match result {
            Err(error) => app.fail(format!("{name} was not merged: {error}")),
            Ok(_) if app.workbench.document.revision() != revision => {
                app.files.question = Some(Question::ChangedOnDisk)
            }
            Ok((.., Merged { conflicts, .. }, choices))
                if conflicts.iter().any(|it| !choices.conflicts.contains(it)) =>
            {
                app.files.question = Some(Question::Conflicts(Choices { conflicts, ..choices }));
            }
            Ok((path, opened, merged, _)) => {
                app.workbench.document.edit("Merge with the file", |project: &mut Project| *project = merged.project);
                app.workbench.document.mark_saved(path, Arc::new(opened.project));
                app.files.file = opened.file;
                app.files.stay();
                app.workbench.notices.info(format!("The changes in {name} are merged with yours. Save to keep both."));
            }
        });
    }

    pub(super) fn set_up_git(&mut self) {
        let Some(path) = self.workbench.document.path().map(std::path::PathBuf::from) else { return };
        self.start_file_task(
            "Setting up git".to_owned(),
            move || storage::set_up_git(&path),
            |app, result| match result {
                Ok(file) => app.workbench.notices.info(format!(
                    "Git now merges this project by item. Commit {}, and do this once in each clone.",
                    file.display()
                )),
                Err(error) => app.fail(error),
            },
        );
    }
}
