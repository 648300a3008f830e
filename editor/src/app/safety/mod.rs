//! Keeps work from being lost: autosave, recovery, backups, and an eye on the project's files.

mod dialogs;

use std::path::{Path, PathBuf};

use chunkwright_core::file;
use egui::Context;

use self::dialogs::{Choice, SafetyDialog};
use super::App;
use super::files::Leave;
use crate::storage::{self, Abandoned, Autosave, Backup, Backups, Opened, ProjectFile, Unsaved, Watch};

#[derive(Default)]
pub struct Safety {
    /// Without a data folder, nothing is kept.
    data: Option<PathBuf>,
    autosave: Option<Autosave>,
    watch: Watch,
    dialog: Option<SafetyDialog>,
}

impl Safety {
    pub fn keeps_backups(&self) -> bool {
        self.data.is_some()
    }
}

impl App {
    /// Keeps recovery files and backups in that folder, and offers the work that was left there.
    pub fn keeping_work_in(mut self, data: Option<PathBuf>) -> Self {
        self.safety.autosave = data.clone().map(|data| Autosave::start(data, self.workbench.waker.clone()));
        self.safety.data = data;
        let found = self.abandoned();
        self.safety.dialog = (!found.is_empty()).then_some(SafetyDialog::Recover(found));
        self
    }

    /// Runs once a frame, after the workspace has made its edits.
    pub(super) fn tend_safety(&mut self, ctx: &Context) {
        if let Some(choice) = self.safety.dialog.as_mut().and_then(|dialog| dialog.ask(ctx)) {
            self.safety.dialog.take_if(|dialog| !matches!(choice, Choice::Discard(_)) || dialog.is_empty());
            match choice {
                Choice::Close => {}
                Choice::Recover(work) => self.in_turn(|app| app.read_abandoned(work)),
                Choice::Discard(work) => self.in_turn(|app| app.discard_abandoned(work)),
                Choice::Restore(backup) => self.in_turn(|app| app.restore(backup)),
            }
            ctx.request_repaint();
        }
        self.watch_files(ctx);
        self.autosave(ctx);
    }

    fn watch_files(&mut self, ctx: &Context) {
        let is_busy = self.workbench.is_in_dialog() || self.workbench.document.in_gesture() || self.has_file_tasks();
        let watch = &mut self.safety.watch;
        watch.follow(&self.workbench.waker, self.files.file.as_ref(), &self.workbench.assets);
        let is_back = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if is_back {
            watch.look_now();
        }
        if !is_busy && (watch.take_change() || is_back) {
            self.notice_change_on_disk();
            ctx.request_repaint();
        }
    }

    fn autosave(&mut self, ctx: &Context) {
        let Some(autosave) = &mut self.safety.autosave else { return };
        let document = &self.workbench.document;
        autosave.update(document.unsaved().filter(|_| !self.files.may_close).map(|project| Unsaved {
            name: document.name(),
            project: project.clone(),
            file: self.files.file.clone(),
        }));
        if let Some(error) = autosave.take_failure() {
            self.workbench.notices.lasting_error(format!("Autosave is not working, so save often. {error}"));
            ctx.request_repaint();
        }
    }

    fn abandoned(&self) -> Vec<Abandoned> {
        self.safety.data.as_deref().map(Abandoned::find).unwrap_or_default()
    }

    pub(super) fn offer_recovery(&mut self) {
        self.safety.dialog = Some(SafetyDialog::Recover(self.abandoned()));
    }

    fn read_abandoned(&mut self, work: Abandoned) {
        self.start_file_task(
            format!("Recovering {}", work.name),
            || (work.open(), work),
            |app, (opened, work)| match opened {
                Ok(opened) => app.leave(Leave::Recover(Box::new((work, opened)))),
                Err(problem) => app.fail(format!("The work in {} was not recovered. {problem}", work.path().display())),
            },
        );
    }

    fn discard_abandoned(&mut self, work: Abandoned) {
        let file = work.file.as_ref().map(ProjectFile::path).filter(|file| file.exists());
        let (Some(backups), name) = (self.backups_of(file), work.name.clone()) else { return };
        let open = file.map_or("any preset".into(), Path::to_string_lossy);
        let told = format!("Discarded. To get it back, open {open} and choose File > Restore a backup.");
        self.start_file_task(
            format!("Discarding {name}"),
            move || work.discard(&backups),
            move |app, kept| match kept {
                Ok(()) => app.workbench.notices.info(told),
                Err(error) => app.fail(format!("{name} was not discarded, since no backup could be kept. {error}")),
            },
        );
    }

    /// Opens the work in the place of the open project, as changes that are not saved.
    pub(super) fn recover(&mut self, work: Abandoned, opened: Opened) {
        self.start_on(opened);
        self.workbench.document.mark_unsaved();
        self.workbench.notices.info(format!("Recovered {}. Save to keep it.", work.name));
        if !self.abandoned().is_empty() {
            self.workbench.notices.warn("More work is waiting under File > Recover unsaved work.");
        }
        self.autosave(&self.workbench.ctx.clone());
        // The old recovery file goes only once this window has its own.
        let Some(flush) = self.safety.autosave.as_ref().map(Autosave::flusher) else { return };
        self.start_file_task(format!("Keeping {}", work.name), move || flush().then(|| work.remove()), |_, _| {});
    }

    pub(super) fn backups_of(&self, file: Option<&Path>) -> Option<Backups> {
        let data = self.safety.data.as_deref()?;
        Some(file.map_or_else(|| Backups::of_never_saved(data), |file| Backups::of(file, data)))
    }

    /// The work of keeping the unsaved changes, if there are any, before they are dropped.
    pub(super) fn backup_of_changes(&self) -> impl FnOnce() -> Result<(), storage::Error> + Send + use<> {
        let document = &self.workbench.document;
        let backups = self.backups_of(document.path()).filter(|_| document.is_dirty());
        let (name, project) = (document.name(), document.project().clone());
        move || backups.map_or(Ok(()), |backups| backups.add_dropped(&name, file::to_ron(&project).as_bytes()))
    }

    pub(super) fn offer_backups(&mut self) {
        let backups = self.backups_of(self.workbench.document.path());
        self.safety.dialog = Some(SafetyDialog::Restore(backups.map(|backups| backups.list()).unwrap_or_default()));
    }

    fn restore(&mut self, backup: Backup) {
        let back_up = self.backup_of_changes();
        // In this order, since a new backup may push out the one that was chosen.
        let work = || (storage::open_file(&backup.path), back_up(), backup);
        self.start_file_task("Restoring the backup".to_owned(), work, |app, (opened, kept, backup)| match opened {
            Ok(opened) => {
                if let Err(error) = kept {
                    app.workbench.notices.error(format!("Only Undo brings your unsaved changes back. {error}"));
                }
                app.workbench.document.edit("Restore a backup", |project| *project = opened.project);
                app.workbench.notices.info("The backup is restored. Save to keep it, or undo to go back.");
            }
            Err(problem) => app.fail(format!("{} was not restored. {problem}", backup.path.display())),
        });
    }
}
