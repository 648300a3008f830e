//! Exports to the project's game, when asked to and, with "Keep up to date", after each good edit.

use std::sync::Arc;
use std::sync::mpsc::channel;

use chunkwright_core::registry::Registry;

use super::App;
use crate::export::bake::Baker;
use crate::export::{Guard, OtherProjects, Written, game};
use crate::storage::game_folder;
use crate::tasks::Same;
use crate::views::game::{Answer, GameDialog};
use crate::workbench::Export;

#[derive(Default)]
pub struct GameLink {
    pub dialog: Option<GameDialog>,
    /// The registry that the game has or that was opened, and the revision of its models.
    sent: Option<(Same<Registry>, u64)>,
    /// Its notice goes with the next try.
    last_failure: String,
}

impl App {
    pub(super) fn tend_game(&mut self) {
        match self.game.dialog.as_mut().and_then(|dialog| dialog.ui(&mut self.workbench)) {
            Some(Answer::Export(game)) => {
                self.game.dialog = None;
                if self.workbench.project().game.as_ref() != Some(&game) {
                    self.workbench.document.edit("Choose the game", |project| project.game = Some(game));
                    self.workbench.update();
                }
                self.in_turn(Self::export_to_game);
            }
            Some(Answer::Closed) => self.game.dialog = None,
            None => self.keep_game_up_to_date(),
        }
    }

    fn export_to_game(&mut self) {
        let Some(registry) = self.registry_to_export(Self::export_to_game) else { return };
        let Some(wanted) = registry.project().game.clone() else { return };
        let (assets, engine) = (self.workbench.assets.clone(), wanted.engine);
        let folder = game_folder(&wanted, &assets);
        let file = folder.join(game::track_file(engine));
        self.game.sent = Some((Same(registry.clone()), assets.revision()));
        let write = move |guard: &Guard, _: &_| {
            let baker = Baker { registry: &registry, assets: &assets, is_cancelled: &|| false };
            let (file, warnings) = game::write(baker, guard, engine, &folder)?;
            Ok(Written { message: format!("Exported to {}.", file.display()), warnings })
        };
        self.export(Export { write: Arc::new(write), outcome: channel().0 }, file, OtherProjects::Keep);
    }

    /// It says nothing unless it fails. Opening a project is no edit, and writes nothing.
    fn keep_game_up_to_date(&mut self) {
        let workbench = &self.workbench;
        let is_busy = workbench.is_checking() || workbench.document.in_gesture() || self.has_file_tasks();
        let Some(registry) = workbench.registry().filter(|_| !is_busy && !workbench.is_stale()).cloned() else {
            return;
        };
        let now = (Same(registry.clone()), workbench.assets.revision());
        let is_edited = self.game.sent.replace(now.clone()).is_some_and(|sent| sent != now);
        let Some(wanted) = registry.project().game.clone().filter(|game| game.keep_up_to_date && is_edited) else {
            return;
        };
        let (assets, file) = (workbench.assets.clone(), workbench.document.path().map(ToOwned::to_owned));
        let work = move || {
            let folder = game_folder(&wanted, &assets);
            if !folder.is_dir() {
                return Err(format!(
                    "{} is not there. Choose the folder again in File > Export for a game.",
                    folder.display()
                ));
            }
            let guard = Guard::new(registry.project(), &assets, file.as_deref(), OtherProjects::Keep);
            let baker = Baker { registry: &registry, assets: &assets, is_cancelled: &|| false };
            game::write(baker, &guard, wanted.engine, &folder).map_err(|error| error.to_string())
        };
        self.start_file_task("Updating the game".into(), work, |app, result| {
            app.workbench.notices.withdraw(&app.game.last_failure);
            if let Err(error) = result {
                app.game.last_failure = format!("The game was not updated: {error}");
                app.workbench.notices.error(&app.game.last_failure);
            }
        });
    }
}
