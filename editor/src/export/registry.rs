//! Writes a registry for a game, with copies of all the files that it uses.

use std::collections::HashMap;
use std::path::Path;

use chunkwright_core::project::{AssetPath, Project};
use indexmap::IndexSet;

use super::bake::plain_glb;
use super::guard::{Contents, files_used};
use super::{Error, Guard};
use crate::models::{AssetStore, TEXTURE_EXTENSIONS, has_extension};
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
        let file = assets.locate(path);
        let copy = match converted(path, assets, &mut bundle.warnings)? {
            Some(files) => Some(bundle.add_made(&file, files)?),
            None => bundle.add(&file)?,
        };
        copies.extend(copy.map(|copy| (path, copy)));
    }
    let mut exported = export.clone();
    exported.replace_asset_paths(|path| copies.get(path).cloned());
    bundle.warnings.extend(storage::write_project(&exported, &target.path)?.1);
    Ok(bundle.warnings)
}

/// Each file with its name, the main one first.
type Files = Vec<(String, Vec<u8>)>;

/// What stands in for a model or an image that an engine would read otherwise than the editor does.
fn converted(path: &AssetPath, assets: &AssetStore, warnings: &mut Vec<String>) -> Result<Option<Files>, Error> {
    let file = Path::new(path.as_str());
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    if has_extension(file, TEXTURE_EXTENSIONS) {
        let image = assets.texture(path).ok().filter(|image| !image.is_plain());
        return Ok(
            image.and_then(|image| Some(vec![(format!("{}.png", image.name), image.encoded().ok()?.0.into_owned())]))
        );
    }
    if has_extension(file, crate::models::RAW_EXTENSIONS) {
        return Ok(None);
    }
    let Some(model) = assets.model(path).ok().filter(|model| !model.is_plain) else { return Ok(None) };
    warnings.extend(model.warnings.iter().map(|warning| format!("{path}: {warning}.")));
    plain_glb(&model, &name).map(Some)
}
