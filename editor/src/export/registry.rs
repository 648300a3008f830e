//! Writes a registry for a game, with copies of all the files that it uses.

use std::collections::HashMap;
use std::path::Path;

use chunkwright_core::project::{AssetPath, Project};
use indexmap::IndexSet;

use super::guard::{Contents, files_used};
use super::{Error, Guard};
use crate::models::AssetStore;
use crate::storage::{self, Bundle, folder_of};

/// Writes what `Registry::export` gave, as JSON if `out` ends in `.json` and else as RON. Its models
/// and textures go to `NAME_assets` beside it. Returns warnings.
pub fn write(guard: &Guard, export: &Project, assets: &AssetStore, out: &Path) -> Result<Vec<String>, Error> {
    let target = guard.admit(out)?;
    let name = target.path.file_stem().unwrap_or_default().to_string_lossy().replace('\\', "_");
    let mut bundle = Bundle::new(folder_of(&target.path), &format!("{name}_assets"));
    // Only what the export that is being replaced brought along may be overwritten.
    if let Contents::Export(earlier) = &target.replaces {
        let brought = files_used(earlier.project(), &AssetStore::in_folder(folder_of(&target.path)));
        bundle.stale = brought.into_iter().filter(|file| guard.original(file).is_none()).collect();
    }
    storage::create_folder_of(&target.path)?;
    let mut copies = HashMap::new();
    for path in export.asset_paths().collect::<IndexSet<&AssetPath>>() {
        copies.extend(bundle.add(&assets.locate(path))?.map(|copy| (path, copy)));
    }
    let mut exported = export.clone();
    exported.replace_asset_paths(|path| copies.get(path).cloned());
    bundle.warnings.extend(storage::write_project(&exported, &target.path)?.1);
    Ok(bundle.warnings)
}
