//! Takes every file that is written for others through the queue and the guard.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::SendError;
use std::time::SystemTime;

use chunkwright_core::registry::Registry;

use super::App;
use super::questions::Question;
use crate::export::{self, Error, Guard, OtherProjects, Written};
use crate::models::has_extension;
use crate::storage::PROJECT_EXTENSIONS;
use crate::workbench::{Export, FileKind, FileRequest};

#[derive(Default)]
pub struct Exports {
    /// Of the latest export for a game.
    last_file: Option<PathBuf>,
    /// Its notice goes with the next try.
    last_failure: String,
}

impl App {
    /// While the check is under way, it queues `again`. Where errors prevent an export for a game, they are shown.
    pub(super) fn registry_to_export(&mut self, again: fn(&mut Self)) -> Option<Arc<Registry>> {
        if self.workbench.is_checking() {
            self.file_tasks.push(again);
            return None;
        }
        let registry = self.workbench.registry().filter(|_| !self.workbench.is_stale()).cloned();
        if registry.is_none() {
            self.preferences.shows_problems = true;
            self.workbench
                .notices
                .warn("A project with an error cannot be exported. Mend what the problems panel lists.");
        }
        registry
    }

    pub(super) fn ask_to_export(&mut self) {
        let Some(registry) = self.registry_to_export(Self::ask_to_export) else { return };
        let suggested = self.exports.last_file.clone().unwrap_or_else(|| self.suggested_path("-export.ron"));
        let request = FileRequest::new("Export as one file", FileKind::Save).extensions(&PROJECT_EXTENSIONS);
        let assets = self.workbench.assets.clone();
        self.workbench.export(request.start(suggested), move |guard, path| {
            let warnings = export::registry::write(guard, &registry.export(), &assets, path)?;
            Ok(Written { message: format!("Exported to {}.", path.display()), warnings })
        });
    }

    pub(super) fn tend_exports(&mut self) {
        if let Some((export, path)) = self.workbench.take_export() {
            self.workbench.notices.withdraw(&self.exports.last_failure);
            self.in_turn(|app| app.export(export, path, OtherProjects::Keep));
        }
    }

    pub(super) fn export(&mut self, export: Export, path: PathBuf, others: OtherProjects) {
        let (project, assets) = (self.workbench.project(), self.workbench.assets.clone());
        let file = self.workbench.document.path().map(PathBuf::from);
        let backups = self.backups_of(Some(&path)).filter(|_| others == OtherProjects::Replace);
        let caption = format!("Writing {}", path.file_name().unwrap_or_default().display());
        let work = move || {
            let backup = backups.map_or(Ok(()), |backups| backups.add(SystemTime::now()));
            let guard = Guard::new(&project, &assets, file.as_deref(), others);
            (backup.map_err(Error::from).and_then(|()| (export.write)(&guard, &path)), export, path)
        };
        self.start_file_task(caption, work, |app, (result, export, path)| match result {
            Ok(Written { message, warnings }) => {
                app.workbench.notices.info(message);
                warnings.into_iter().for_each(|warning| app.workbench.notices.warn(warning));
                if has_extension(&path, &PROJECT_EXTENSIONS) {
                    app.exports.last_file = Some(path.clone());
                    app.workbench.verdicts.warn_of_export();
                }
                export.outcome.send(Ok(path)).ok();
            }
            Err(Error::AnotherProject(_)) => app.files.question = Some(Question::ReplaceProject(export, path)),
            Err(Error::Cancelled) => {}
            Err(error) => {
                app.files.stay();
                if let Err(SendError(Err(failure))) = export.outcome.send(Err(error.to_string())) {
                    app.workbench.notices.error(&failure);
                    app.exports.last_failure = failure;
                }
            }
        });
    }
}
