//! The File menu's work: opening, saving and exporting, and the questions on the way.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use super::App;
use super::questions::{Answer, Question};
use crate::storage::{self, Imports, Opened, ProjectFile};
use crate::workbench::{FileAnswer, FileKind, FileRequest};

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
    Recover(Box<storage::Abandoned>),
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
        if ctx.input(|input| input.viewport().close_requested())
            && !self.files.may_close
            && self.workbench.document.is_dirty()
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
                (Purpose::SaveAs, Some(path)) => self.save_to(path),
                (Purpose::Export, Some(path)) => self.export_to(path),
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
            Answer::Discard => self.go_on_leaving(),
            Answer::SaveAs(path, imports) => self.write_as(&path, imports),
            Answer::Reload => self.reload(),
            Answer::Overwrite => {
                self.files.file.iter_mut().for_each(ProjectFile::dismiss_change);
                self.save();
            }
        }
    }

    pub(super) fn leave(&mut self, leave: Leave) {
        self.files.leaving = Some(leave);
        if self.workbench.document.is_dirty() {
            self.files.question = Some(Question::Unsaved);
        } else {
            self.go_on_leaving();
        }
    }

    fn go_on_leaving(&mut self) {
        match self.files.leaving.take() {
            Some(Leave::For(opened)) => self.start_on(*opened),
            Some(Leave::Recover(work)) => self.recover(*work),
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
        match storage::open_file(path) {
            Ok(opened) => self.leave(Leave::For(Box::new(opened))),
            Err(problem) => {
                self.preferences.recent_files.retain(|recent| recent != path || path.exists());
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.workbench.notices.error(format!("{name} was not opened. {problem}"));
            }
        }
    }

    pub(super) fn save(&mut self) {
        if let Some(path) = self.workbench.document.path().map(PathBuf::from) {
            self.back_up(&path);
        }
        let Some(file) = &mut self.files.file else { return self.ask_to_save_as() };
        match storage::save(self.workbench.document.project(), file) {
            Ok(warnings) => self.saved(warnings),
            Err(storage::Error::ChangedOnDisk(_)) => self.files.question = Some(Question::ChangedOnDisk),
            Err(error) => self.fail(&error),
        }
    }

    pub(super) fn ask_to_save_as(&mut self) {
        let suggested = self.workbench.document.path().map_or_else(|| self.suggested_path(".ron"), PathBuf::from);
        self.ask(Purpose::SaveAs, FileRequest::new("Save the project as", FileKind::Save).start(suggested));
    }

    fn save_to(&mut self, path: PathBuf) {
        match storage::imported_files(self.workbench.document.project(), &self.workbench.assets, &path) {
            imported if imported.is_empty() => self.write_as(&path, Imports::Link),
            imported => self.files.question = Some(Question::CopyImports { path, imported }),
        }
    }

    fn write_as(&mut self, path: &Path, imports: Imports) {
        self.back_up(path);
        let mut saved = match storage::save_as(self.workbench.document.project(), &self.workbench.assets, path, imports)
        {
            Ok(saved) => saved,
            Err(error) => return self.fail(&error),
        };
        let mut warnings = std::mem::take(&mut saved.warnings);
        self.workbench
            .document
            .rewrite_history(|snapshot| warnings.extend(saved.relocate(snapshot).err().map(|error| error.to_string())));
        self.workbench.set_assets(saved.assets);
        self.files.file = Some(saved.file);
        self.saved(warnings);
    }

    fn saved(&mut self, warnings: Vec<String>) {
        let Some(path) = self.files.file.as_ref().map(|file| file.path().to_owned()) else { return };
        self.preferences.remember(&path);
        self.workbench.document.mark_saved(path);
        self.workbench.notices.info(format!("Saved {}.", self.workbench.document.name()));
        warnings.into_iter().for_each(|warning| self.workbench.notices.warn(warning));
        self.go_on_leaving();
    }

    fn fail(&mut self, error: &storage::Error) {
        self.files.leaving = None;
        self.workbench.notices.error(error);
    }

    /// Another program's changes are taken over unless they would cost unsaved work.
    pub(super) fn notice_change_on_disk(&mut self) {
        if self.files.question.is_none() && self.files.file.as_ref().is_some_and(ProjectFile::changed_on_disk) {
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
        let name = self.workbench.document.name();
        match storage::open_file(&path) {
            Ok(opened) => {
                self.workbench.document.edit("Reload from disk", |project| *project = opened.project);
                self.workbench.document.mark_saved(path);
                self.files.file = opened.file;
                self.workbench
                    .notices
                    .info(format!("{name} changed on disk and was reloaded. Undo brings back what was here."));
            }
            Err(problem) => {
                self.workbench.notices.warn(format!("{name} changed on disk, but was not reloaded. {problem}"))
            }
        }
    }

    pub(super) fn ask_to_export(&mut self) {
        if self.exportable().is_some() {
            let suggested = self.files.last_export.clone().unwrap_or_else(|| self.suggested_path("-export.ron"));
            self.ask(Purpose::Export, FileRequest::new("Export for a game", FileKind::Save).start(suggested));
        }
    }

    /// What a game gets. Where errors prevent it, they are shown instead.
    fn exportable(&mut self) -> Option<chunkwright_core::project::Project> {
        self.workbench.finish_check();
        let registry = self.workbench.registry().filter(|_| !self.workbench.is_stale());
        let export = registry.map(|registry| registry.export());
        if export.is_none() {
            self.preferences.shows_problems = true;
            self.workbench
                .notices
                .warn("A project with an error cannot be exported. Mend what the problems panel lists.");
        }
        export
    }

    fn export_to(&mut self, path: PathBuf) {
        let Some(export) = self.exportable() else { return };
        match storage::export(&export, &self.workbench.assets, self.files.file.as_ref(), &path) {
            Ok(warnings) => {
                self.workbench.notices.info(format!("Exported to {}.", path.display()));
                warnings.into_iter().for_each(|warning| self.workbench.notices.warn(warning));
                self.files.last_export = Some(path);
            }
            Err(error) => self.fail(&error),
        }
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
