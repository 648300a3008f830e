//! Takes models from a file dialog or a drop to the import dialog, reading them in the background.

use std::path::{Path, PathBuf};

use chunkwright_core::project::{AssetPath, Tag};
use egui::{Id, LayerId, Order, ProgressBar, StrokeKind};

use super::dialog::{ImportDialog, Target};
use super::relink::Relinker;
use crate::kit::{Kit, model_files};
use crate::models::{ART_EXTENSIONS, has_extension};
use crate::tasks::Job;
use crate::workbench::{Command, FileAnswer, FileKind, FileRequest, Workbench};
use crate::{theme, widgets};

#[derive(Default)]
pub struct Importer {
    chosen: FileAnswer,
    reading: Job<Reading>,
    /// How many files are read, of how many.
    progress: (usize, usize),
    dialog: Option<ImportDialog>,
    relinker: Relinker,
}

enum Reading {
    Progress(usize, usize),
    Done(Kit, Option<Tag>),
}

impl Importer {
    /// Carries out one of the commands about model files.
    pub fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        let request = match command {
            Command::ImportFolder => FileRequest::new("Import a folder of models", FileKind::Folder),
            Command::FindMissing => return self.relinker.ask_for_folder(workbench),
            _ => FileRequest::new("Import models", FileKind::OpenMany).extensions(ART_EXTENSIONS),
        };
        self.chosen = workbench.dialogs.ask(request);
    }

    /// Whether there are models, pictures or folders among the paths, which are then imported.
    pub fn accept_drop(&mut self, paths: &[PathBuf], workbench: &Workbench) -> bool {
        let wanted = paths.iter().any(|path| path.is_dir() || has_extension(path, ART_EXTENSIONS));
        if wanted {
            self.read(paths.to_vec(), workbench);
        }
        wanted
    }

    fn read(&mut self, paths: Vec<PathBuf>, workbench: &Workbench) {
        let assets = workbench.assets.clone();
        self.start(workbench, move || {
            let tag = paths.first().and_then(|first| folder_name(first));
            (model_files(&paths).iter().map(|file| assets.path_for(file)).collect(), tag)
        });
    }

    fn start(&mut self, workbench: &Workbench, list: impl FnOnce() -> (Vec<AssetPath>, Option<Tag>) + Send + 'static) {
        let assets = workbench.assets.clone();
        (self.progress, self.dialog) = ((0, 0), None);
        self.reading.start(&workbench.waker, move |progress| {
            let (paths, tag) = list();
            let carry_on = |done| {
                progress.publish(Reading::Progress(done, paths.len()));
                !progress.is_cancelled()
            };
            Reading::Done(Kit::read(&paths, &assets, carry_on), tag.filter(|_| paths.len() > 1))
        });
    }

    pub fn ui(&mut self, workbench: &mut Workbench, target: Target) {
        self.relinker.tick(workbench);
        welcome_drop(&workbench.ctx);
        if let Some(paths) = self.chosen.take() {
            self.read(paths, workbench);
        }
        if let Some(path) = workbench.model_to_import.take() {
            self.start(workbench, || (vec![path], None));
        }
        match self.reading.poll() {
            Some(Reading::Progress(done, total)) => self.progress = (done, total),
            Some(Reading::Done(kit, tag)) if !kit.pieces.is_empty() => {
                self.dialog = Some(ImportDialog::new(kit, tag, target, &workbench.project()));
            }
            Some(Reading::Done(kit, _)) => workbench.notices.error(kit.failures.first().map_or(
                "There is no picture, and no glTF, GLB, FBX or OBJ file, in that folder. Export the models in one of those formats.",
                String::as_str,
            )),
            None => {}
        }
        if self.reading.is_running() && self.shows_progress_until_cancelled(&workbench.ctx) {
            self.reading.cancel();
        }
        self.dialog.take_if(|dialog| dialog.ui(workbench));
    }

    fn shows_progress_until_cancelled(&self, ctx: &egui::Context) -> bool {
        let (done, total) = self.progress;
        let mut cancelled = false;
        let dismissed = widgets::modal(ctx, "Reading models", |ui| {
            ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).text(format!("{done} of {total}")));
            cancelled = widgets::modal_buttons(ui, |ui| widgets::cancel_button(ui).clicked());
        });
        dismissed || cancelled
    }
}

/// Outlines the window while files are dragged over it.
fn welcome_drop(ctx: &egui::Context) {
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
        let color = ctx.global_style().visuals.hyperlink_color;
        painter.rect(ctx.content_rect(), theme::RADIUS, color.gamma_multiply(0.1), (3.0, color), StrokeKind::Inside);
    }
}

fn folder_name(path: &Path) -> Option<Tag> {
    let folder = if path.is_dir() { path } else { path.parent()? };
    Some(Tag::from(&*folder.file_name()?.to_string_lossy()))
}
