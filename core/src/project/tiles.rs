//! Tile sets: chunks that fill a grid, the rules between them, and the grid that they fill.

use std::fmt;

use glam::{DVec2, DVec3, UVec2};
use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, optional_whole, whole};
use super::tile_sides::written_as_text;
use super::{Apart, ChunkId, Lock, Orientation, Side, Sides, SubsetId, Symmetry, Table, TileId, TileSocket};

defaults! {
    cell_size: f64 = 10.0;
    weight: f64 = 1.0;
    grid_size: UVec2 = UVec2::splat(16);
    one_cell: UVec2 = UVec2::ONE;
    block_size: u32 = 16;
    radius: u32 = 2;
}

/// Tiles, and which of them may stand side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileSet {
    /// The side of one square cell.
    #[serde(default = "cell_size::get", skip_serializing_if = "cell_size::is")]
    pub cell_size: f64,
    /// The tiles.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub tiles: Table<TileId, Tile>,
    /// Pairs, west then east, that fit whatever their sockets say, also when turned or mirrored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allow: Vec<(TileRef, TileRef)>,
    /// Pairs that never fit, also when turned or mirrored. They outrank `allow`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbid: Vec<(TileRef, TileRef)>,
    /// Named selections of the tiles.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub subsets: Table<SubsetId, Vec<TileId>>,
    /// The selection in use. None: all tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subset: Option<SubsetId>,
    /// The finite grid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: TileGrid,
    /// The side of one block of the endless world, in cells.
    #[serde(default = "block_size::get", skip_serializing_if = "block_size::is", deserialize_with = "whole")]
    pub block_size: u32,
    /// How many blocks the endless world reaches from the one that it streams around.
    #[serde(default = "radius::get", skip_serializing_if = "radius::is", deserialize_with = "whole")]
    pub radius: u32,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Default for TileSet {
    fn default() -> Self {
        Self {
            cell_size: cell_size::get(),
            tiles: Table::default(),
            allow: Vec::new(),
            forbid: Vec::new(),
            subsets: Table::default(),
            subset: None,
            grid: TileGrid::default(),
            block_size: block_size::get(),
            radius: radius::get(),
            notes: String::new(),
        }
    }
}

impl TileSet {
    /// Takes a tile out, with every pair, pin, rule and border that needs it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn remove_tile(&mut self, id: &TileId) {
        self.tiles.remove(id);
        // Where a merge left two of one name, the references now mean the other.
        if self.tiles.contains(id) {
            return;
        }
        for pairs in [&mut self.allow, &mut self.forbid] {
            pairs.retain(|(west, east)| west.tile != *id && east.tile != *id);
        }
        self.subsets.values_mut().for_each(|kept| kept.retain(|tile| tile != id));
        self.grid.apart.retain(|rule| !rule.tiles().contains(&id));
        self.grid.locks.retain(|rule| !rule.tiles().contains(&id));
        self.grid.pins.retain(|pin| !pin.locked || pin.tiles.iter().all(|pinned| pinned.tile != *id));
        self.grid.pins.iter_mut().for_each(|pin| pin.tiles.retain(|pinned| pinned.tile != *id));
        self.grid.pins.retain(|pin| !pin.tiles.is_empty());
        self.grid.border.each_mut().into_iter().for_each(|side| drop(side.take_if(|outside| outside.tile == *id)));
    }

    /// Gives a tile another name where it stands, and in every reference to it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn rename_tile(&mut self, old: &TileId, new: &TileId) {
        self.tiles.rename(old, new.clone());
        let paired = self.allow.iter_mut().chain(&mut self.forbid).flat_map(|(west, east)| [west, east]);
        let pinned = self.grid.pins.iter_mut().flat_map(|pin| &mut pin.tiles);
        let references = paired.chain(pinned).chain(self.grid.border.each_mut().into_iter().flatten());
        let names = references.map(|reference| &mut reference.tile).chain(self.subsets.values_mut().flatten());
        let apart = self.grid.apart.iter_mut().flat_map(|Apart { from, to, .. }| [from, to]);
        let locks = self.grid.locks.iter_mut().flat_map(|Lock { start, key, lock, goal }| [start, key, lock, goal]);
        names.chain(apart).chain(locks).filter(|name| *name == old).for_each(|name| *name = new.clone());
    }
}

/// A chunk as a square piece of a grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tile {
    /// What is drawn.
    pub chunk: ChunkId,
    /// The point of the chunk that stands at the middle of its cells.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub centre: DVec3,
    /// How likely each of its variants is. At 0 it stands only where it is pinned or nothing else fits.
    #[serde(default = "weight::get", skip_serializing_if = "weight::is")]
    pub weight: f64,
    /// The fewest and the most in a finite grid, over all its variants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<(u32, u32)>,
    /// The columns and rows that the unturned tile covers. A side's socket holds all along it.
    #[serde(default = "one_cell::get", skip_serializing_if = "one_cell::is")]
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub size: UVec2,
    /// The joints of the unturned tile. A side without one fits only through an allowed pair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sockets: Sides<TileSocket>,
    /// The sides of the unturned tile between which one can walk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walkable: Vec<Side>,
    /// How it may be turned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Turns,
    /// Whether it may also be mirrored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirror: bool,
    /// Which of its orientations look the same, and so count once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symmetry: Symmetry,
    /// Chunks that are drawn, unturned, for variants 1, 2 and so on, in place of turning `chunk`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant_chunks: Vec<ChunkId>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Tile {
    /// An unturned tile without sockets.
    pub fn new(chunk: ChunkId) -> Self {
        Self {
            chunk,
            centre: DVec3::ZERO,
            weight: weight::get(),
            count: None,
            size: one_cell::get(),
            sockets: Sides::default(),
            walkable: Vec::new(),
            turns: Turns::default(),
            mirror: false,
            symmetry: Symmetry::default(),
            variant_chunks: Vec::new(),
            notes: String::new(),
        }
    }

    /// The different ways in which it may lie, by number.
    pub fn orientations(&self) -> Vec<Orientation> {
        let every = match self.turns {
            Turns::Fixed => 4,
            Turns::Half => 2,
            Turns::Quarter => 1,
        };
        let allowed = Orientation::ALL.into_iter().filter(|way| way.turns() % every == 0);
        let allowed = allowed.filter(|way| self.mirror || !way.is_mirrored());
        let mut distinct: Vec<Orientation> = allowed.map(|way| self.symmetry.simplest(way)).collect();
        distinct.sort_unstable();
        distinct.dedup();
        distinct
    }

    /// The socket on each side when it lies that way.
    pub fn sockets_when(&self, orientation: Orientation) -> Sides<TileSocket> {
        let mut moved = Sides::default();
        for (side, socket) in self.sockets.iter() {
            moved[orientation.moves(side)] =
                Some(if orientation.is_mirrored() { socket.mirrored() } else { socket.clone() });
        }
        moved
    }

    /// The columns and rows that it covers when it lies that way.
    pub fn size_when(&self, orientation: Orientation) -> UVec2 {
        if orientation.turns() % 2 == 1 { UVec2::new(self.size.y, self.size.x) } else { self.size }
    }

    /// Every chunk that it draws.
    pub fn chunks(&self) -> impl Iterator<Item = &ChunkId> {
        std::iter::once(&self.chunk).chain(&self.variant_chunks)
    }
}

/// The turns that a tile allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Turns {
    /// None.
    #[default]
    Fixed,
    /// 0° and 180°.
    Half,
    /// 0°, 90°, 180° and 270°.
    Quarter,
}

/// A tile lying one way, as in `"corner 1"`, or any way, as in `"corner"` or `"corner *"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
pub struct TileRef {
    /// The tile.
    pub tile: TileId,
    /// How it lies. None: any way that it allows.
    pub orientation: Option<Orientation>,
}

impl From<&str> for TileRef {
    fn from(text: &str) -> Self {
        let (tile, orientation) = match text.rsplit_once(' ').map(|(tile, last)| (tile, last.as_bytes())) {
            Some((tile, b"*")) => (tile, None),
            Some((tile, &[digit @ b'0'..=b'7'])) => (tile, Some(Orientation::ALL[usize::from(digit - b'0')])),
            _ => (text, None),
        };
        Self { tile: tile.into(), orientation }
    }
}

impl fmt::Display for TileRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.orientation {
            Some(orientation) => write!(formatter, "{} {}", self.tile, orientation.number()),
            None if Self::from(self.tile.as_str()) == *self => self.tile.fmt(formatter),
            None => write!(formatter, "{} *", self.tile),
        }
    }
}

written_as_text!(TileRef);

/// What to solve. Cells are (column, row), counted from 0 at the north-west corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileGrid {
    /// Columns and rows.
    #[serde(default = "grid_size::get", skip_serializing_if = "grid_size::is")]
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub size: UVec2,
    /// Decides every draw, in the endless world too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    /// Whether opposite edges are neighbours. `border` then plays no part.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrap: bool,
    /// Whether one must be able to walk from any walkable tile to any other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub connected: bool,
    /// The tile that is taken to stand outside each edge, all along it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub border: Sides<TileRef>,
    /// Cells that may hold only some tiles. Where pins overlap, the last holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pins: Vec<Pin>,
    /// Regions that are solved again afterwards, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rerolls: Vec<Reroll>,
    /// Tiles that are a long walk from each other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub apart: Vec<Apart>,
    /// Tiles that lie behind a lock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locks: Vec<Lock>,
    /// Where in the terrain its north-west corner stands, as (x, z). None: it has no terrain.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub site: Option<DVec2>,
}

impl TileGrid {
    /// A grid of that many columns and rows, with nothing asked of it.
    pub fn new(size: UVec2, seed: u64) -> Self {
        Self {
            size,
            seed,
            wrap: false,
            connected: false,
            border: Sides::default(),
            pins: Vec::new(),
            rerolls: Vec::new(),
            apart: Vec::new(),
            locks: Vec::new(),
            site: None,
        }
    }
}

impl Default for TileGrid {
    fn default() -> Self {
        Self::new(grid_size::get(), 0)
    }
}

/// A rectangle of cells that may hold only some tiles. What lies outside the grid is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pin {
    /// Its north-west cell.
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub at: UVec2,
    /// Its columns and rows.
    #[serde(default = "one_cell::get", skip_serializing_if = "one_cell::is")]
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub size: UVec2,
    /// What may stand there. With none of them in use, the pin holds nothing.
    pub tiles: Vec<TileRef>,
    /// Whether `tiles` gives each cell a tile of its own, row by row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// It is worked into the solved grid after so many re-rolls, and changes as few cells as it can.
    /// None: all such pins are solved together, before the rest.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "optional_whole")]
    pub after: Option<u32>,
}

impl Pin {
    /// A pin on one cell.
    pub fn new(at: UVec2, tiles: Vec<TileRef>) -> Self {
        Self { at, size: one_cell::get(), tiles, locked: false, after: None }
    }
}

/// A rectangle of cells that is solved again, while all around it stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reroll {
    /// Its north-west cell.
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub at: UVec2,
    /// Its columns and rows.
    #[cfg_attr(feature = "schema", schemars(with = "[u32; 2]"))]
    pub size: UVec2,
    /// Decides its draws.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
}

impl Reroll {
    /// That rectangle, with that seed.
    pub fn new(at: UVec2, size: UVec2, seed: u64) -> Self {
        Self { at, size, seed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_whose_name_ends_in_a_digit_is_not_read_back_as_a_variant() {
        for name in ["road", "road 2", "road *", "road 12"] {
            for orientation in [None, Some(Orientation::new(1, true))] {
                let reference = TileRef { tile: name.into(), orientation };
                assert_eq!(TileRef::from(reference.to_string()), reference);
            }
        }
    }
}
