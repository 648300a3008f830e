//! Levels in files of their own, and what text cannot carry.

use std::io::ErrorKind;
use std::path::Path;

use chunkwright_core::levels;
use chunkwright_core::limits::PROJECT_BYTES;
use chunkwright_core::project::{Level, LevelId, Palette, Project};

use crate::models::Location;

/// The endings of files that hold a level as text.
pub const EXTENSIONS: [&str; 3] = ["csv", "txt", "tsv"];

/// The error names the file.
pub fn read(path: &Path, palette: &Palette) -> Result<Level, String> {
    let bytes = Location::given(path).read(PROJECT_BYTES).map_err(|error| {
        let code = if error.kind() == ErrorKind::FileTooLarge { "over-limit: " } else { "" };
        format!("{code}{} cannot be opened: {error}.", path.display())
    })?;
    levels::from_text(&bytes, palette).map_err(|problem| format!("{}: {}", path.display(), problem.message))
}

/// Gives a level the codes of one that was read, and keeps what text cannot carry.
pub fn replace(project: &mut Project, id: &LevelId, mut read: Level) {
    if let Some(old) = project.levels.get(id) {
        super::columns::inherit_details(project, &mut read, old);
        (read.head_start, read.notes, read.properties) = (old.head_start, old.notes.clone(), old.properties.clone());
    }
    project.levels.insert(id.clone(), read.into());
}

/// A warning, if the level's five lines play differently from the level.
pub fn losses(level: &Level) -> Option<String> {
    let columns = |count: usize| format!("{count} column{}", if count == 1 { "" } else { "s" });
    let frozen = level.details.values().filter(|detail| detail.frozen.is_some()).count();
    let exits = level.details.values().filter(|detail| detail.exit > 0).count();
    let lost = [
        (frozen > 0).then(|| format!("the frozen props of {}", columns(frozen))),
        (exits > 0).then(|| format!("the exit chosen in {}", columns(exits))),
        (level.head_start > 0.0).then(|| "the head start".to_owned()),
        (!level.properties.is_empty()).then(|| "the properties".to_owned()),
    ];
    let lost = lost.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    (!lost.is_empty()).then(|| format!("Text holds only codes, so it leaves out {lost}. The project file keeps all."))
}
