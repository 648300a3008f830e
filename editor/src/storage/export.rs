//! Writes a registry for a game, with copies of all the files that it uses.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use chunkwright_core::project::{AssetPath, Project};
use indexmap::IndexSet;

use super::atomic::writable_target;
use super::bundle::Bundle;
use super::save::{prepare, write_project};
use super::{Error, ProjectFile, folder_of, open_file};
use crate::models::{AssetStore, Location, dependencies, real_path};

/// The files that a project is made of, which nothing that is made from it may replace.
#[derive(Default)]
pub struct Originals {
    source: Option<PathBuf>,
    used: HashSet<PathBuf>,
}

impl Originals {
    /// `source` is the project's own file.
    pub fn of(project: &Project, assets: &AssetStore, source: Option<&ProjectFile>) -> Self {
        Self { source: source.map(|source| source.path().to_owned()), used: files_used(project, assets) }
    }

    /// Makes the folder of a file that is about to be written, unless it is one of these. Returns its real path.
    pub fn make_room(&self, out: &Path) -> Result<PathBuf, Error> {
        let target = writable_target(out)?;
        let is_source = self.source.iter().any(|source| same_file::is_same_file(source, &target).unwrap_or(false));
        if is_source || self.used.contains(&target) {
            let what = if is_source { "the project itself" } else { "a file that the project uses" };
            let message = format!("{} was not written: it is {what}. Export to another file.", out.display());
            return Err(Error::Failed(message));
        }
        prepare(out)
    }
}

/// Writes what `Registry::export` gave, as JSON if `out` ends in `.json` and else as RON. Its models
/// and textures go to `NAME_assets` beside it. `source` is the project's own file. Returns warnings.
pub fn export(
    registry: &Project,
    assets: &AssetStore,
    source: Option<&ProjectFile>,
    out: &Path,
) -> Result<Vec<String>, Error> {
    let originals = Originals::of(registry, assets, source);
    let target = originals.make_room(out)?;

    let name = target.file_stem().unwrap_or_default().to_string_lossy().replace('\\', "_");
    let mut bundle = Bundle::new(folder_of(&target), &format!("{name}_assets"));
    // Only what the export that is being replaced brought along may be overwritten.
    if let Some(earlier) = target.is_file().then(|| open_file(&target).ok()).flatten() {
        bundle.stale = &files_used(&earlier.project, &earlier.assets) - &originals.used;
    }
    let mut copies = HashMap::new();
    for path in distinct_paths(registry) {
        copies.extend(bundle.add(&assets.locate(path))?.map(|copy| (path, copy)));
    }
    let mut exported = registry.clone();
    exported.replace_asset_paths(|path| copies.get(path).cloned());
    bundle.warnings.extend(write_project(&exported, &target)?.1);
    Ok(bundle.warnings)
}

fn distinct_paths(project: &Project) -> IndexSet<&AssetPath> {
    project.asset_paths().collect()
}

fn files_used(project: &Project, assets: &AssetStore) -> HashSet<PathBuf> {
    let named = distinct_paths(project).into_iter().map(|path| assets.locate(path));
    let all = named.flat_map(|file| dependencies(&file).into_iter().map(|needed| needed.source).chain([file]));
    let on_disk = all.filter_map(|file| file.find()).filter(|file| matches!(file, Location::Disk(_)));
    on_disk.map(|file| real_path(file.path())).collect()
}
