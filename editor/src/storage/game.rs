//! The folder of a project's game, which its file holds relative to itself.

use std::path::{Path, PathBuf};

use chunkwright_core::project::Game;

use crate::models::AssetStore;

pub fn game_folder(game: &Game, assets: &AssetStore) -> PathBuf {
    assets.folder().map_or_else(|| game.folder.clone().into(), |folder| folder.join(&game.folder))
}

/// It stays absolute until the project has a file.
pub fn set_game_folder(game: &mut Game, folder: &Path, assets: &AssetStore) {
    let real = |path: &Path| dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.into());
    let relative = assets.folder().and_then(|own| pathdiff::diff_paths(real(folder), real(own)));
    game.folder = relative.unwrap_or_else(|| real(folder)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
}
