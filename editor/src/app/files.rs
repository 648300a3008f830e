//! The File menu's work: opening and saving, and the questions on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use chunkwright_core::project::Project;
use egui::{Context, ViewportCommand};

use super::App;
use super::questions::{Answer, Question};
use crate::export::OtherProjects;
use crate::storage::{self, Imports, Opened, PROJECT_EXTENSIONS, ProjectFile};
use crate::workbench::{FileAnswer, FileKind, FileRequest, Workbench};

#[derive(Default)]
pub struct Files {
    pub file: Option<ProjectFile>,
    pub question: Option<Question>,
    asking: Option<(Purpose, FileAnswer)>,
    /// What waits for the file tasks, and for the unsaved changes to be saved or given up.
    leaving: Option<Leave>,
    pub may_close: bool,
}

#[derive(Clone, Copy)]
enum Purpose {
    Open,
    SaveAs,
}

/// A way to leave the open project.
pub enum Leave {
    For(Box<Opened>),
    Recover(Box<(storage::Abandoned, Opened)>),
    Quit,
}

impl Files {
    pub fn of(file: Option<ProjectFile>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn is_quitting(&self) -> bool {
        matches!(self.leaving, Some(Leave::Quit))
    }

    pub fn stay(&mut self) {
        self.leaving = None;
    }
}

impl App {
    /// Acts on the close button, on a chosen path, and on an answered question.
    pub(super) fn tend_files(&mut self, ctx: &Context) {
        self.tend_exports();
        self.tend_file_tasks(ctx);
        if ctx.input(|input| input.viewport().close_requested())
            && !self.files.may_close
            && (self.workbench.document.is_dirty() || self.has_file_tasks() || self.files.question.is_some())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leave::Quit);
        }
        if let Some((purpose, answer)) = self.files.asking.take_if(|_| !self.workbench.dialogs.is_open()) {
            match (purpose, answer.take_one()) {
                (_, None) => self.files.stay(),
                (Purpose::Open, Some(path)) => self.open_file(&path),
                (Purpose::SaveAs, Some(path)) => self.in_turn(|app| app.save_to(path)),
            }
        }
        self.leave_once_saved();
        let (name, keeps_backups) = (self.workbench.document.name(), self.safety.keeps_backups());
        if let Some(answer) = self.files.question.as_mut().and_then(|question| question.ask(ctx, &name, keeps_backups))
        {
            self.files.question = None;
            self.act_on(answer);
            ctx.request_repaint();
        }
    }

    fn act_on(&mut self, answer: Answer) {
        match answer {
            Answer::Cancel => self.files.stay(),
            Answer::Start(opened) => self.leave(Leave::For(opened)),
            Answer::Save => self.save(),
            Answer::Discard => self.in_turn(Self::discard),
            Answer::DiscardForGood => self.in_turn(Self::go_on_leaving),
            Answer::SaveAs(path, imports) => self.in_turn(move |app| app.write_as(path, imports)),
            Answer::Reload => self.in_turn(Self::reload),
            Answer::Merge(choices) => self.in_turn(|app| app.merge_with_disk(choices)),
            Answer::Overwrite => {
                self.files.file.iter_mut().for_each(ProjectFile::dismiss_change);
                self.save();
            }
            Answer::Replace(export, path) => self.in_turn(|app| app.export(export, path, OtherProjects::Replace)),
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        // The gallery holds no work, so it does not hold the window open.
        self.files.question.take_if(|question| matches!(question, Question::Presets(_)));
        self.files.leaving = Some(leave);
        self.workbench.ctx.request_repaint();
    }

    /// Waits for every file task, and for the answer to every question about one.
    fn leave_once_saved(&mut self) {
        let Files { leaving, question, asking, .. } = &self.files;
        let is_saving = matches!(asking, Some((Purpose::SaveAs, _)));
        if leaving.is_none() || question.is_some() || is_saving || !self.file_tasks.is_empty() {
            return;
        }
        if self.workbench.document.is_dirty() {
            self.files.question = Some(Question::Unsaved);
        } else {
            self.go_on_leaving();
        }
    }

    fn discard(&mut self) {
        self.start_file_task("Keeping a backup".to_owned(), self.backup_of_changes(), |app, kept| match kept {
            Ok(()) => app.go_on_leaving(),
            Err(error) => app.files.question = Some(Question::NoBackup(error)),
        });
    }

    fn go_on_leaving(&mut self) {
        match self.files.leaving.take() {
            Some(Leave::For(opened)) => self.start_on(*opened),
            Some(Leave::Recover(found)) => self.recover(found.0, found.1),
            Some(Leave::Quit) => {
                self.files.may_close = true;
                self.workbench.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
        self.workbench.ctx.request_repaint();
    }

    pub(super) fn ask_to_open(&mut self) {
        let near = self.preferences.recent_files.first().cloned().unwrap_or_default();
        self.ask(Purpose::Open, FileRequest::new("Open a project", FileKind::Open).start(near));
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        let (path, name) = (path.to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        self.in_turn(|app| {
            let work = move || (storage::open_file(&path), path);
            app.start_file_task(format!("Opening {name}"), work, move |app, (opened, path)| match opened {
                Ok(opened) => app.leave(Leave::For(Box::new(opened))),
                Err(problem) => {
                    app.preferences.recent_files.retain(|recent| *recent != path || path.exists());
                    app.workbench.notices.error(format!("{name} was not opened. {problem}"));
                }
            });
        });
    }

    pub(super) fn save(&mut self) {
        self.workbench.notices.mark_errors_old();
        self.in_turn(|app| {
            let Some(mut file) = app.files.file.clone() else { return app.ask_to_save_as() };
            let (path, Workbench { document, assets, remembered, .. }) = (file.path().to_owned(), &app.workbench);
            let imported = storage::imported_files(document.project(), assets, &path);
            if !remembered.has_left_outside(&imported) && !file.changed_on_disk() {
                return app.files.question = Some(Question::CopyImports { path, imported });
            }
            let write = move |project: &Project| storage::save(project, &mut file).map(|warnings| (file, warnings));
            app.write(&path, write, |app, project, (file, warnings)| app.saved(file, project, warnings));
        });
    }

    /// Backs up the file at `path`, and has `write` replace it with the project as it is now.
    fn write<T: Send + 'static>(
        &mut self,
        path: &Path,
        write: impl FnOnce(&Project) -> Result<T, storage::Error> + Send + 'static,
        written: impl FnOnce(&mut Self, Arc<Project>, T) + Send + 'static,
    ) {
        self.workbench.document.seal();
        let (project, backups) = (self.workbench.project(), self.backups_of(Some(path)));
        let work = move || (backups.map(|backups| backups.add(SystemTime::now())), write(&project), project);
        let caption = format!("Saving {}", path.file_name().unwrap_or_default().display());
        self.start_file_task(caption, work, |app, (backup, result, project)| {
            if let Some(Err(error)) = backup {
                app.workbench.notices.warn(format!("No backup was kept. {error}"));
            }
            match result {
                Ok(result) => written(app, project, result),
                Err(storage::Error::ChangedOnDisk(_)) => app.files.question = Some(Question::ChangedOnDisk),
                Err(error) => app.fail(error),
            }
        });
    }

    pub(super) fn ask_to_save_as(&mut self) {
        self.workbench.notices.mark_errors_old();
        let suggested = self.workbench.document.path().map_or_else(|| self.suggested_path(".ron"), PathBuf::from);
        self.ask(Purpose::SaveAs, FileRequest::new("Save the project as", FileKind::Save).start(suggested));
    }

    fn save_to(&mut self, path: PathBuf) {
        match storage::imported_files(self.workbench.document.project(), &self.workbench.assets, &path) {
            imported if imported.is_empty() => self.write_as(path, Imports::Link),
            imported => self.files.question = Some(Question::CopyImports { path, imported }),
        }
    }

    fn write_as(&mut self, path: PathBuf, imports: Imports) {
        let Workbench { document, assets, remembered, .. } = &mut self.workbench;
        if imports == Imports::Link {
            remembered.leave_outside(&storage::imported_files(document.project(), assets, &path));
        }
        if self.files.file.as_ref().is_some_and(|file| file.path() == path && file.changed_on_disk()) {
            return self.files.question = Some(Question::ChangedOnDisk);
        }
        let (assets, target) = (self.workbench.assets.clone(), path.clone());
        let write = move |project: &Project| storage::save_as(project, &assets, &target, imports);
        self.write(&path, write, |app, project, mut saved| {
            app.saved(saved.file.clone(), project, std::mem::take(&mut saved.warnings));
            let Workbench { document, notices, .. } = &mut app.workbench;
            document.rewrite_history(|snapshot| saved.relocate(snapshot).unwrap_or_else(|error| notices.warn(error)));
            app.workbench.assets = saved.assets;
        });
    }

    fn saved(&mut self, file: ProjectFile, project: Arc<Project>, warnings: Vec<String>) {
        self.preferences.remember(file.path());
        self.workbench.document.mark_saved(file.path().to_owned(), project);
        self.files.file = Some(file);
        self.workbench.notices.drop_old_errors();
        self.workbench.notices.info(format!("Saved {}.", self.workbench.document.name()));
        warnings.into_iter().for_each(|warning| self.workbench.notices.warn(warning));
    }

    /// The project stays open, so that the message is seen.
    pub(super) fn fail(&mut self, error: impl ToString) {
        self.files.stay();
        self.workbench.notices.error(error);
    }

    /// Another program's changes are taken over unless they would cost unsaved work.
    pub(super) fn notice_change_on_disk(&mut self) {
        let is_free = self.files.question.is_none() && self.file_tasks.is_empty();
        if is_free && self.files.file.as_ref().is_some_and(ProjectFile::changed_on_disk) {
            if self.workbench.document.is_dirty() {
                self.files.question = Some(Question::ChangedOnDisk);
            } else {
                self.reload();
            }
        }
    }

    fn reload(&mut self) {
        self.files.stay();
        let Some(path) = self.workbench.document.path().map(PathBuf::from) else { return };
        let (name, revision) = (self.workbench.document.name(), self.workbench.document.revision());
        let back_up = self.backup_of_changes();
        let way_back = if self.workbench.document.is_dirty() && self.safety.keeps_backups() {
            "Your unsaved changes are under File > Restore a backup."
        } else {
            "Undo brings back what was here."
        };
        let work = move || (back_up(), storage::open_file(&path), path);
        self.start_file_task(format!("Reloading {name}"), work, move |app, (kept, opened, path)| {
            let Workbench { document, notices, .. } = &mut app.workbench;
            match opened {
                Ok(_) if document.revision() != revision => app.files.question = Some(Question::ChangedOnDisk),
                Ok(opened) => {
                    document.edit("Reload from disk", |project| *project = opened.project);
                    document.mark_saved(path, document.project().clone());
                    app.files.file = opened.file;
                    match kept {
                        Ok(()) => notices.info(format!("{name} changed on disk and was reloaded. {way_back}")),
                        Err(error) => notices
                            .error(format!("{name} was reloaded, and only Undo brings your changes back. {error}")),
                    }
                }
                Err(problem) => notices.warn(format!("{name} changed on disk, but was not reloaded. {problem}")),
            }
        });
    }

    /// A file beside the project's, or in the working folder and named after the project.
    pub(super) fn suggested_path(&self, ending: &str) -> PathBuf {
        let document = &self.workbench.document;
        let stem = match document.path().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => document.name().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"),
        };
        let folder = document.path().and_then(Path::parent).unwrap_or(Path::new("."));
        folder.join(stem + ending)
    }

    fn ask(&mut self, purpose: Purpose, request: FileRequest) {
        self.files.asking = Some((purpose, self.workbench.dialogs.ask(request.extensions(&PROJECT_EXTENSIONS))));
    }
}
