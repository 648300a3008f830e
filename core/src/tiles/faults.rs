//! What keeps a tile set from being compiled, or a grid from being started.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::hash::Hash;

use super::TileError;
use crate::limits::{
    COORDINATE, TILE_BLOCK, TILE_GRID, TILE_RADIUS, TILE_REROLLS, TILE_SIZE, TILE_VARIANTS, TILE_WALKS, WEIGHT,
};
use crate::problem::{Code, nearest_name};
use crate::project::{Apart, Lock, Pin, Table, TileGrid, TileId, TileRef, TileSet};

/// After this many, more faults of one kind tell nothing new.
pub(crate) const ENOUGH: usize = 20;

/// The faults of a set's tiles, pairs and subsets.
pub(crate) fn set_faults(set: &TileSet) -> Vec<TileError> {
    let mut found = Vec::new();
    let mut fault = |code, message: String| found.push(TileError::invalid(code, message));
    if !(set.cell_size >= 0.001 && set.cell_size <= COORDINATE) {
        fault(Code::BadNumber, format!("cell_size is {}. Make it from 0.001 to 1,000,000 m.", set.cell_size));
    }
    if !(4..=TILE_BLOCK).contains(&set.block_size) {
        let code = if set.block_size < 4 { Code::BadNumber } else { Code::OverLimit };
        fault(code, format!("block_size is {}. Make it from 4 to the limit of {TILE_BLOCK} cells.", set.block_size));
    }
    if set.radius > TILE_RADIUS {
        fault(Code::OverLimit, format!("radius is {}, and the limit is {TILE_RADIUS} blocks. Lower it.", set.radius));
    }
    let cells = |tile: &crate::project::Tile| tile.size.min(glam::UVec2::splat(TILE_SIZE)).element_product() as usize;
    let variants: usize = set.tiles.values().map(|tile| tile.orientations().len() * cells(tile)).sum();
    if variants > TILE_VARIANTS {
        let cure = "Remove tiles, or allow fewer turns and mirrors";
        fault(Code::OverLimit, format!("the tiles have {variants} variants, and the limit is 4,096. {cure}."));
        return found;
    }
    for (name, tile) in set.tiles.iter() {
        if !(0.0..=WEIGHT).contains(&tile.weight) {
            fault(Code::BadNumber, format!("the tile “{name}” has weight {}. Make it from 0 to 1e15.", tile.weight));
        }
        if tile.size.min_element() == 0 || tile.size.max_element() > TILE_SIZE {
            let code = if tile.size.min_element() == 0 { Code::BadNumber } else { Code::OverLimit };
            let size = format!("{} × {}", tile.size.x, tile.size.y);
            fault(
                code,
                format!("the tile “{name}” covers {size} cells. Make each side from 1 to the limit of {TILE_SIZE}."),
            );
        }
        if let Some((fewest, most)) = tile.count.filter(|(fewest, most)| fewest > most) {
            fault(
                Code::BadNumber,
                format!("the tile “{name}” has the count ({fewest}, {most}). Put the fewest first."),
            );
        }
        if !tile.centre.abs().cmple(glam::DVec3::splat(COORDINATE)).all() {
            let cure = "Keep it within 1,000,000 m of the chunk's origin";
            fault(Code::BadNumber, format!("the tile “{name}” has its centre at {}. {cure}.", tile.centre));
        }
    }
    for (noun, name) in
        repeated(&set.tiles).map(|name| ("tile", name)).chain(repeated(&set.subsets).map(|name| ("subset", name)))
    {
        fault(Code::DuplicateId, format!("there is more than one {noun} called “{name}”. Rename or remove one."));
    }
    if let Some(subset) = set.subset.as_ref().filter(|subset| !set.subsets.contains(*subset)) {
        let known: Vec<String> = set.subsets.keys().take(ENOUGH).map(|name| format!("“{name}”")).collect();
        let cure =
            if known.is_empty() { "The set has none".into() } else { format!("Choose from {}", known.join(", ")) };
        fault(Code::UnknownReference, format!("there is no subset “{subset}”. {cure}."));
    }
    found.extend(unknown(set, "an allowed pair", names(&set.allow)));
    found.extend(unknown(set, "a forbidden pair", names(&set.forbid)));
    found.extend(unknown(set, "a subset", set.subsets.values().flatten()));
    found
}

/// The references of a set's grid that name no tile.
pub(crate) fn reference_faults(set: &TileSet) -> Vec<TileError> {
    let pinned = set.grid.pins.iter().flat_map(|pin| &pin.tiles).map(|reference| &reference.tile);
    let border = set.grid.border.iter().map(|(_, reference)| &reference.tile);
    let walked = set.grid.apart.iter().flat_map(Apart::tiles).chain(set.grid.locks.iter().flat_map(Lock::tiles));
    unknown(set, "a pin", pinned)
        .chain(unknown(set, "the border", border))
        .chain(unknown(set, "a rule", walked))
        .collect()
}

/// Why a grid is too small or too large, if it is.
pub(crate) fn grid_fault(grid: &TileGrid) -> Option<TileError> {
    let size = format!("the grid is {} × {}", grid.size.x, grid.size.y);
    let pinned = grid.pins.iter().map(|pin| pin.size.min(grid.size).as_u64vec2().element_product());
    let is_ragged = |pin: &&Pin| pin.locked && pin.tiles.len() as u64 != pin.size.as_u64vec2().element_product();
    let (code, message) = if grid.size.min_element() == 0 {
        (Code::BadNumber, format!("{size}. Give it at least one column and one row."))
    } else if grid.size.max_element() > TILE_GRID {
        (Code::OverLimit, format!("{size}, and the limit is 2,048 × 2,048. Make it smaller, or use the endless world."))
    } else if grid.rerolls.len() > TILE_REROLLS {
        (Code::OverLimit, format!("the grid has more re-rolls than the limit of {TILE_REROLLS}. Remove some."))
    } else if grid.apart.len().max(grid.locks.len()) > TILE_WALKS {
        (Code::OverLimit, format!("the grid has more rules of one kind than the limit of {TILE_WALKS}. Remove some."))
    } else if let Some(Pin { at, .. }) = grid.pins.iter().find(is_ragged) {
        (
            Code::BadNumber,
            format!(
                "the locked region at column {}, row {} does not have one tile for each cell. Lock it again.",
                at.x, at.y
            ),
        )
    } else if grid.site.is_some_and(|site| !site.abs().cmple(glam::DVec2::splat(COORDINATE)).all()) {
        (Code::BadNumber, "the grid's site is too far out. Keep it within 1,000,000 m of the origin.".into())
    } else if pinned.sum::<u64>() > 4 * u64::from(TILE_GRID).pow(2) {
        (Code::OverLimit, "the pins cover more cells than the limit, which is four largest grids. Remove some.".into())
    } else {
        return None;
    };
    Some(TileError::invalid(code, message))
}

/// Says that nothing has that name, and which one was likely meant.
pub(super) fn no_such_tile(set: &TileSet, name: &str) -> String {
    match nearest_name(name, set.tiles.keys().map(TileId::as_str)) {
        Some(nearest) => format!("“{name}”, which is no tile of the set. Did you mean “{nearest}”?"),
        None => format!("“{name}”, but the set has no tiles. Add it."),
    }
}

fn names(pairs: &[(TileRef, TileRef)]) -> impl Iterator<Item = &TileId> {
    pairs.iter().flat_map(|(west, east)| [&west.tile, &east.tile])
}

fn unknown<'a>(
    set: &'a TileSet,
    user: &'a str,
    names: impl Iterator<Item = &'a TileId>,
) -> impl Iterator<Item = TileError> {
    let mut seen = HashSet::new();
    let missing = names.filter(move |name| !set.tiles.contains(*name) && seen.insert(*name)).take(ENOUGH);
    missing.map(move |name| {
        TileError::invalid(Code::UnknownReference, format!("{user} names {}", no_such_tile(set, name.as_str())))
    })
}

fn repeated<K: Clone + Eq + Hash + Borrow<str>, V>(table: &Table<K, V>) -> impl Iterator<Item = &str> {
    let later = table.keys().enumerate().filter(|(position, name)| table.position(*name) != Some(*position));
    later.map(|(_, name)| name.borrow()).take(ENOUGH)
}
