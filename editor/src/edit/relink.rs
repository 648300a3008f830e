//! Finds a project's files again after they were moved or renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chunkwright_core::project::{AssetPath, Project};
use indexmap::IndexSet;

use crate::models::{AssetStore, files_below};

#[derive(Debug, Default, PartialEq)]
pub struct Found {
    pub new_paths: HashMap<AssetPath, AssetPath>,
    pub still_missing: usize,
}

/// Files move together, so the other missing ones are also looked for beside a chosen file.
pub fn find(project: &Project, assets: &AssetStore, chosen: &Path, replaced: Option<AssetPath>) -> Found {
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
