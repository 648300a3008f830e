//! Edits of levels and of their palette. None turns a level that plays into one that does not.

pub mod columns;
pub mod palette;
pub mod selection;
#[cfg(test)]
mod tests;
pub mod text;

use std::sync::Arc;

use chunkwright_core::project::{Level, LevelId, Project};

/// Adds a level under the first free name like that one.
pub fn add_level(project: &mut Project, name: &str, level: Level) -> LevelId {
    let id: LevelId = project.levels.free_name(name);
    project.levels.insert(id.clone(), Arc::new(level));
    id
}
