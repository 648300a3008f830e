//! What an export holds, beside its chunks, props, entries, themes and levels.

use std::sync::Arc;

use super::Registry;
use crate::project::{Level, LevelId, TileSet};

impl Registry {
    /// Whether it has entries to draw an endless run from.
    pub fn has_endless_run(&self) -> bool {
        !self.project.registry.is_empty()
    }

    /// Whether it has terrain.
    pub fn has_terrain(&self) -> bool {
        self.project.terrain.enabled
    }

    pub(crate) fn level_id(&self, position: u32) -> Option<&LevelId> {
        self.project.levels.at(position as usize).map(|(id, _)| id)
    }

    /// Of that very level or else, as after a resume, of an equal one.
    pub(crate) fn level_position(&self, level: &Arc<Level>) -> Option<u32> {
        let levels = || self.project.levels.values();
        let same = levels().position(|own| Arc::ptr_eq(own, level));
        same.or_else(|| levels().position(|own| own == level)).map(|position| position as u32)
    }

    /// The tile sets, by name.
    pub fn tile_sets(&self) -> impl ExactSizeIterator<Item = (&str, &Arc<TileSet>)> {
        self.project.tile_sets.iter().map(|(id, set)| (id.as_str(), set))
    }
}
