//! The File menu's work: opening, saving and exporting, and the questions on the way.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use chunkwright_core::project::Project;
use chunkwright_core::registry::Registry;
use egui::{Context, ViewportCommand};

use super::App;
use super::questions::{Answer, Question};
use crate::storage::{self, Imports, Opened, ProjectFile};
use crate::workbench::{FileAnswer, FileKind, FileRequest, Workbench};

pub const PROJECT_EXTENSIONS: [&str; 2] = ["ron", "json"];

#[derive(Default)]
pub struct Files {
    pub file: Option<ProjectFile>,
    pub question: Option<Question>,
    asking: Option<(Purpose, FileAnswer)>,
    /// What waits for the unsaved changes to be saved or given up.
    leaving: Option<Leave>,
    pub may_close: bool,
    last_export: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Purpose {
    Open,
    SaveAs,
    Export,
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
}

impl App {
    /// Acts on the close button, on a chosen path, and on an answered question.
    pub(super) fn tend_files(&mut self, ctx: &Context) {
        self.tend_errands(ctx);
        if ctx.input(|input| input.viewport().close_requested())
            && !self.files.may_close
            && (self.workbench.document.is_dirty() || self.has_errands())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leave::Quit);
        }
        if ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.notice_change_on_disk();
        }
        if let Some((purpose, answer)) = self.files.asking.take_if(|_| !self.workbench.dialogs.is_open()) {
            match (purpose, answer.take_one()) {
                (_, None) => self.files.leaving = None,
                (Purpose::Open, Some(path)) => self.open_file(&path),
                (Purpose::SaveAs, Some(path)) => self.in_turn(|app| app.save_to(path)),
                (Purpose::Export, Some(path)) => self.once_exportable(|app, registry| app.export_to(path, registry)),
            }
        }
        let name = self.workbench.document.name();
        if let Some(answer) = self.files.question.as_mut().and_then(|question| question.ask(ctx, &name)) {
            self.files.question = None;
            self.act_on(answer);
            ctx.request_repaint();
        }
    }

    fn act_on(&mut self, answer: Answer) {
        match answer {
            Answer::Cancel => self.files.leaving = None,
            Answer::Start(opened) => self.leave(Leave::For(opened)),
            Answer::Save => self.save(),
            Answer::Discard => self.in_turn(Self::go_on_leaving),
            Answer::SaveAs(path, imports) => self.in_turn(move |app| app.write_as(path, imports)),
            Answer::Reload => self.in_turn(Self::reload),
            Answer::Overwrite => {
                self.files.file.iter_mut().for_each(ProjectFile::dismiss_change);
                self.save();
            }
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        self.in_turn(|app| {
            app.files.leaving = Some(leave);
            app.leave_once_saved();
        });
    }

    fn leave_once_saved(&mut self) {
        if self.files.leaving.is_some() && self.workbench.document.is_dirty() {
            self.files.question = Some(Question::Unsaved);
        } else {
            self.go_on_leaving();
        }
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
    }

    pub(super) fn ask_to_open(&mut self) {
        let near = self.preferences.recent_files.first().cloned().unwrap_or_default();
        self.ask(Purpose::Open, FileRequest::new("Open a project", FileKind::Open).start(near));
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        let (path, name) = (path.to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        self.in_turn(|app| {
            let work = move || (storage::open_file(&path), path);
            app.run_errand(format!("Opening {name}"), work, move |app, (opened, path)| match opened {
                Ok(opened) => app.leave(Leave::For(Box::new(opened))),
                Err(problem) => {
                    app.preferences.recent_files.retain(|recent| *recent != path || path.exists());
                    app.workbench.notices.error(format!("{name} was not opened. {problem}"));
                }
            });
        });
    }

    pub(super) fn save(&mut self) {
        self.in_turn(|app| {
            let Some(mut file) = app.files.file.clone() else { return app.ask_to_save_as() };
            let path = file.path().to_owned();
            let write = move |project: &Project| storage::save(project, &mut file).map(|warnings| (file, warnings));
            app.write(&path, write, |app, project, (file, warnings)| {
                app.saved(file, project, warnings);
                app.leave_once_saved();
            });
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
        let (project, backups) = (self.workbench.project(), self.backups_of(path));
        let work = move || (backups.map(|backups| backups.add(SystemTime::now())), write(&project), project);
        let caption = format!("Saving {}", path.file_name().unwrap_or_default().display());
        self.run_errand(caption, work, |app, (backup, result, project)| {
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
        let (assets, target) = (self.workbench.assets.clone(), path.clone());
        let write = move |project: &Project| storage::save_as(project, &assets, &target, imports);
        self.write(&path, write, |app, project, mut saved| {
            app.saved(saved.file.clone(), project, std::mem::take(&mut saved.warnings));
            let Workbench { document, notices, .. } = &mut app.workbench;
            document.rewrite_history(|snapshot| saved.relocate(snapshot).unwrap_or_else(|error| notices.warn(error)));
            app.workbench.set_assets(saved.assets);
            app.leave_once_saved();
        });
    }

    fn saved(&mut self, file: ProjectFile, project: Arc<Project>, warnings: Vec<String>) {
        self.preferences.remember(file.path());
        self.workbench.document.mark_saved(file.path().to_owned(), project);
        self.files.file = Some(file);
        self.workbench.notices.info(format!("Saved {}.", self.workbench.document.name()));
        warnings.into_iter().for_each(|warning| self.workbench.notices.warn(warning));
    }

    /// Nothing that waited for the errand goes ahead, so that the message is seen.
    pub(super) fn fail(&mut self, error: impl ToString) {
        self.files.leaving = None;
        self.errands.forget_waiting();
        self.workbench.notices.error(error);
    }

    /// Another program's changes are taken over unless they would cost unsaved work.
    pub(super) fn notice_change_on_disk(&mut self) {
        let is_free = self.files.question.is_none() && !self.errands.is_under_way();
        if is_free && self.files.file.as_ref().is_some_and(ProjectFile::changed_on_disk) {
            if self.workbench.document.is_dirty() {
                self.files.question = Some(Question::ChangedOnDisk);
            } else {
                self.reload();
            }
        }
    }

    fn reload(&mut self) {
        self.files.leaving = None;
        let Some(path) = self.workbench.document.path().map(PathBuf::from) else { return };
        let (name, revision) = (self.workbench.document.name(), self.workbench.document.revision());
        let work = move || (storage::open_file(&path), path);
        self.run_errand(format!("Reloading {name}"), work, move |app, (opened, path)| {
            let Workbench { document, notices, .. } = &mut app.workbench;
            match opened {
                Ok(_) if document.revision() != revision => app.files.question = Some(Question::ChangedOnDisk),
                Ok(opened) => {
                    document.edit("Reload from disk", |project| *project = opened.project);
                    document.mark_saved(path, document.project().clone());
                    app.files.file = opened.file;
                    notices.info(format!("{name} changed on disk and was reloaded. Undo brings back what was here."));
                }
                Err(problem) => notices.warn(format!("{name} changed on disk, but was not reloaded. {problem}")),
            }
        });
    }

    pub(super) fn ask_to_export(&mut self) {
        self.once_exportable(|app, _| {
            let suggested = app.files.last_export.clone().unwrap_or_else(|| app.suggested_path("-export.ron"));
            app.ask(Purpose::Export, FileRequest::new("Export for a game", FileKind::Save).start(suggested));
        });
    }

    /// Does `action` in its turn, once the project has been checked. Where errors prevent it, they are shown instead.
    fn once_exportable(&mut self, action: impl FnOnce(&mut Self, Arc<Registry>) + Send + 'static) {
        if self.errands.is_under_way() || self.workbench.is_checking() {
            return self.errands.put_off(|app| app.once_exportable(action));
        }
        let Some(registry) = self.workbench.registry().filter(|_| !self.workbench.is_stale()).cloned() else {
            self.preferences.shows_problems = true;
            let message = "A project with an error cannot be exported. Mend what the problems panel lists.";
            return self.workbench.notices.warn(message);
        };
        action(self, registry);
    }

    fn export_to(&mut self, path: PathBuf, registry: Arc<Registry>) {
        let (assets, file) = (self.workbench.assets.clone(), self.files.file.clone());
        let caption = format!("Exporting {}", path.file_name().unwrap_or_default().display());
        let work = move || (storage::export(&registry.export(), &assets, file.as_ref(), &path), path);
        self.run_errand(caption, work, |app, (result, path)| match result {
            Ok(warnings) => {
                app.workbench.notices.info(format!("Exported to {}.", path.display()));
                warnings.into_iter().for_each(|warning| app.workbench.notices.warn(warning));
                app.files.last_export = Some(path);
            }
            Err(error) => app.fail(error),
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
