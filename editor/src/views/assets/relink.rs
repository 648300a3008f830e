//! Points a project at its files again after they were moved or renamed.

use chunkwright_core::project::AssetPath;

use crate::edit::relink::{Found, find};
use crate::models::{MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, has_extension};
use crate::tasks::Job;
use crate::widgets::counted;
use crate::workbench::{FileAnswer, FileKind, FileRequest, Workbench};

#[derive(Default)]
pub(super) struct Relinker {
    chosen: FileAnswer,
    /// The path that the chosen file replaces; none where a folder is asked for.
    replaced: Option<AssetPath>,
    search: Job<Found>,
}

impl Relinker {
    pub fn ask_for_folder(&mut self, workbench: &mut Workbench) {
        self.chosen = workbench.dialogs.ask(FileRequest::new("Find missing files in a folder", FileKind::Folder));
        self.replaced = None;
    }

    pub fn ask_for_file(&mut self, path: &AssetPath, workbench: &mut Workbench) {
        let old = workbench.assets.locate(path);
        let kinds = if has_extension(old.path(), TEXTURE_EXTENSIONS) { TEXTURE_EXTENSIONS } else { MODEL_EXTENSIONS };
        let title = format!("Choose the file for {}", old.path().file_name().unwrap_or_default().display());
        let request = FileRequest::new(title, FileKind::Open).extensions(kinds).start(old.folder().path());
        (self.chosen, self.replaced) = (workbench.dialogs.ask(request), Some(path.clone()));
    }

    pub fn tick(&mut self, workbench: &mut Workbench) {
        if let Some(chosen) = self.chosen.take_one() {
            let (project, assets, replaced) = (workbench.project(), workbench.assets.clone(), self.replaced.take());
            self.search.start(&workbench.waker, move |_| find(&project, &assets, &chosen, replaced));
        }
        let Some(found) = self.search.poll() else { return };
        let Found { ref new_paths, still_missing, .. } = found;
        let refitted = workbench.document.edit("Relink files", |project| found.apply(project));
        let mut relinked = counted(new_paths.len(), "file");
        relinked.extend(
            (refitted > 0).then(|| format!(", and refitted scale and hit box in {}", counted(refitted, "place"))),
        );
        match (new_paths.len(), still_missing) {
            (0, 0) => workbench.notices.info("No file is missing."),
            (_, 0) => workbench.notices.info(format!("Relinked {relinked}.")),
            (0, _) => workbench.notices.warn("No missing file is in that folder. Relink a renamed one under Assets."),
            _ => workbench.notices.warn(format!("Relinked {relinked}; {still_missing} still missing.")),
        }
    }
}
