//! Keeps work from being lost: autosave, recovery, backups, and an eye on the project's file.

mod dialogs;

use std::path::{Path, PathBuf};

use egui::Context;

use self::dialogs::{Choice, Dialog};
use super::App;
use super::files::Leave;
use crate::storage::{self, Abandoned, Autosave, Backup, Backups, Opened, Unsaved, Watch};

#[derive(Default)]
pub struct Safety {
    /// Without a data folder, nothing is kept.
    data: Option<PathBuf>,
    autosave: Option<Autosave>,
    watch: Option<Watch>,
    dialog: Option<Dialog>,
}

impl App {
    /// Keeps recovery files and backups in that folder, and offers the work that was left there.
    pub fn keeping_work_in(mut self, data: Option<PathBuf>) -> Self {
        let ctx = self.workbench.ctx.clone();
        self.safety.autosave = data.clone().map(|data| Autosave::start(data, move || ctx.request_repaint()));
        self.safety.data = data;
        let found = self.abandoned();
        self.safety.dialog = (!found.is_empty()).then_some(Dialog::Recover(found, None));
        self
    }

    /// Runs once a frame, after the workspace has made its edits.
    pub(super) fn tend_safety(&mut self, ctx: &Context) {
        if let Some(choice) = self.safety.dialog.as_mut().and_then(|dialog| dialog.ask(ctx)) {
            self.safety.dialog = None;
            match choice {
                Choice::Close => {}
                Choice::Recover(work) => self.in_turn(|app| app.read_abandoned(work)),
                Choice::Restore(backup) => self.in_turn(|app| app.restore(backup)),
            }
            ctx.request_repaint();
        }
        self.watch_file(ctx);
        self.autosave(ctx);
    }

    fn watch_file(&mut self, ctx: &Context) {
        if self.safety.watch.as_ref().map(Watch::file) != self.files.file.as_ref() {
            let ctx = ctx.clone();
            self.safety.watch = self.files.file.clone().map(|file| Watch::start(file, move || ctx.request_repaint()));
        }
        let is_busy = self.workbench.is_in_dialog() || self.workbench.document.in_gesture() || self.has_errands();
        if !is_busy && self.safety.watch.as_ref().is_some_and(Watch::take_change) {
            self.notice_change_on_disk();
            ctx.request_repaint();
        }
    }

    fn autosave(&mut self, ctx: &Context) {
        let Some(autosave) = &mut self.safety.autosave else { return };
        let document = &self.workbench.document;
        autosave.update((document.is_dirty() && !self.files.may_close).then(|| Unsaved {
            name: document.name(),
            project: document.project().clone(),
            file: self.files.file.clone(),
        }));
        if let Some(error) = autosave.take_failure() {
            self.workbench.notices.error(format!("Autosave is not working, so save often. {error}"));
            ctx.request_repaint();
        }
    }

    fn abandoned(&self) -> Vec<Abandoned> {
        self.safety.data.as_deref().map(Abandoned::find).unwrap_or_default()
    }

    pub(super) fn offer_recovery(&mut self) {
        self.safety.dialog = Some(Dialog::Recover(self.abandoned(), None));
    }

    fn read_abandoned(&mut self, work: Abandoned) {
        self.run_errand(
            format!("Recovering {}", work.name),
            || (work.open(), work),
            |app, (opened, work)| match opened {
                Ok(opened) => app.leave(Leave::Recover(Box::new((work, opened)))),
                Err(problem) => app.fail(format!("The work in {} was not recovered. {problem}", work.path().display())),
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
        self.run_errand(format!("Keeping {}", work.name), move || flush().then(|| work.discard()), |_, _| {});
    }

    pub(super) fn backups_of(&self, file: &Path) -> Option<Backups> {
        self.safety.data.as_deref().map(|data| Backups::of(file, data))
    }

    pub(super) fn offer_backups(&mut self) {
        let backups = self.workbench.document.path().and_then(|file| self.backups_of(file));
        self.safety.dialog = Some(Dialog::Restore(backups.map(|backups| backups.list()).unwrap_or_default()));
    }

    fn restore(&mut self, backup: Backup) {
        let work = || (storage::open_file(&backup.path), backup);
        self.run_errand("Restoring the backup".to_owned(), work, |app, (opened, backup)| match opened {
            Ok(opened) => {
                app.workbench.document.edit("Restore a backup", |project| *project = opened.project);
                app.workbench.notices.info("The backup is restored. Save to keep it, or undo to go back.");
            }
            Err(problem) => app.fail(format!("{} was not restored. {problem}", backup.path.display())),
        });
    }
}
