//! What an export holds, beside its chunks, props, entries, themes and levels.

use std::sync::Arc;

use super::Registry;
use crate::project::TileSet;

impl Registry {
    /// Whether it has entries to draw an endless run from.
    pub fn has_endless_run(&self) -> bool {
        !self.project.registry.is_empty()
    }

    /// Whether it has terrain.
    pub fn has_terrain(&self) -> bool {
        self.project.terrain.enabled
    }

    /// The tile sets, by name.
    pub fn tile_sets(&self) -> impl ExactSizeIterator<Item = (&str, &Arc<TileSet>)> {
        self.project.tile_sets.iter().map(|(id, set)| (id.as_str(), set))
    }
}
