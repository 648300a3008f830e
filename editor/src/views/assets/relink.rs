//! Points a project at its files again after they were moved or renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chunkwright_core::project::{AssetPath, Project};
use indexmap::IndexSet;

use crate::models::{AssetStore, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS, files_below, has_extension};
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

#[derive(Debug, Default, PartialEq)]
struct Found {
    new_paths: HashMap<AssetPath, AssetPath>,
    still_missing: usize,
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
        let Some(Found { new_paths, still_missing }) = self.search.poll() else { return };
        workbench
            .document
            .edit("Relink files", |project| project.replace_asset_paths(|old| new_paths.get(old).cloned()));
        let relinked = counted(new_paths.len(), "file");
        match (new_paths.len(), still_missing) {
            (0, 0) => workbench.notices.info("No file is missing."),
            (_, 0) => workbench.notices.info(format!("Relinked {relinked}.")),
            (0, _) => workbench.notices.warn("No missing file is in that folder. Relink a renamed one under Assets."),
            _ => workbench.notices.warn(format!("Relinked {relinked}; {still_missing} still missing.")),
        }
    }
}

/// Files move together, so the other missing ones are also looked for beside a chosen file.
fn find(project: &Project, assets: &AssetStore, chosen: &Path, replaced: Option<AssetPath>) -> Found {
    let folder = if replaced.is_some() { chosen.parent().unwrap_or(chosen) } else { chosen };
    let mut found = Found::default();
    found.new_paths.extend(replaced.map(|old| (old, assets.path_for(chosen))));
    let mut missing: IndexSet<&AssetPath> = project.asset_paths().collect();
    missing.retain(|path| !found.new_paths.contains_key(*path) && assets.locate(path).find().is_none());
    let candidates = if missing.is_empty() { Vec::new() } else { files_below(folder) };
    for old in missing {
        match best_match(Path::new(old.as_str()), &candidates) {
            Some(file) => drop(found.new_paths.insert(old.clone(), assets.path_for(file))),
            None => found.still_missing += 1,
        }
    }
    found
}

/// Of the files with that name, the one whose folders are most like the old ones.
fn best_match<'a>(old: &Path, candidates: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let shared =
        |file: &Path| old.iter().rev().zip(file.iter().rev()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    candidates
        .iter()
        .filter(|file| shared(file) > 0)
        .min_by_key(|file| (usize::MAX - shared(file), file.iter().count()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::fixtures::put;

    #[test]
    fn missing_files_of_one_name_are_told_apart_by_their_folders() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["moved/snow/Tree.obj", "moved/sand/tree.obj", "moved/here.obj", "here.obj"] {
            put(folder.path(), name, "");
        }
        let parts = ["old/sand/tree.obj", "old/snow/tree.obj", "here.obj", "lost.obj"];
        let parts = parts.map(|path| format!("(shape: Model(path: {path:?}))")).join(",");
        let text = format!("(version: 1, chunks: {{\"a\": (parts: [{parts}])}})");
        let project = chunkwright_core::file::read(text.as_bytes()).unwrap();
        let found = find(&project, &AssetStore::in_folder(folder.path()), &folder.path().join("moved"), None);
        let pairs = [("old/sand/tree.obj", "moved/sand/tree.obj"), ("old/snow/tree.obj", "moved/snow/Tree.obj")];
        assert_eq!(
            found,
            Found { new_paths: pairs.map(|(old, new)| (old.into(), new.into())).into(), still_missing: 1 }
        );
    }
}
