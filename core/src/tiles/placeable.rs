//! Finds tiles that no grid can hold, away from its edges.

use glam::IVec2;

use super::Rules;
use super::engine::{Lattice, Wave, contains};
use crate::project::{Side, TileId, TileRef};

/// Past this many variants, trying each tile in a patch would slow every edit.
const MOST_TO_TRY: usize = 256;

impl Rules {
    /// Why none of a tile's variants can have tiles all around it, if it is in use and none can.
    pub(crate) fn why_unplaceable(&self, tile: &TileId) -> Option<String> {
        let variants = self.named(&TileRef { tile: tile.clone(), orientation: None });
        let first = *variants.first()?;
        if variants.iter().any(|&variant| self.has_room(variant)) {
            return None;
        }
        let is_inland = |other: usize| contains(&self.adjacency.inland, other);
        let bare = Side::ALL.into_iter().find(|&side| self.neighbours(first, side).next().is_none());
        let stranded = Side::ALL.into_iter().find(|&side| !self.neighbours(first, side).any(is_inland));
        Some(match (bare, stranded) {
            (Some(side), _) => format!("no tile fits its {side} side"),
            (_, Some(side)) => format!("the tiles that fit its {side} side cannot be placed either"),
            _ => "the tiles that fit its sides leave nothing for the cells at its corners".into(),
        })
    }

    fn has_room(&self, variant: usize) -> bool {
        let fills_a_patch = || {
            let lattice = Lattice::new(IVec2::splat(5), false);
            let mut wave = Wave::new(self.adjacency.clone(), lattice);
            wave.decide(lattice.cell(IVec2::splat(2)), variant);
            wave.settle_base().is_ok()
        };
        contains(&self.adjacency.inland, variant) && (self.variants().len() > MOST_TO_TRY || fills_a_patch())
    }
}
