//! Writes all that an engine's package loads, where it looks for it.

use std::path::{Path, PathBuf};

use chunkwright_core::project::Engine;

use super::bake::{Baker, Images, export_meshes};
use super::{Error, Guard, registry};

/// The export's file within a game's folder.
pub fn track_file(engine: Engine) -> &'static str {
    match engine {
        Engine::Bevy => "assets/track.ron",
        Engine::Unity => "Assets/Chunkwright/track.json",
        Engine::Web => "public/chunkwright/track.json",
        _ => "chunkwright/track.json",
    }
}

/// Returns the export's path, and warnings. It is written last, so a game that watches it finds its meshes ready.
pub fn write(baker: Baker<'_>, guard: &Guard, engine: Engine, game: &Path) -> Result<(PathBuf, Vec<String>), Error> {
    let file = game.join(track_file(engine));
    guard.admit(&file)?;
    if engine != Engine::Bevy {
        export_meshes(baker, guard, &file.with_file_name("meshes"), Images::Shared)?;
    }
    let warnings = registry::write(guard, &baker.registry.export(), baker.assets, &file)?;
    Ok((file, warnings))
}
