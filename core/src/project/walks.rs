//! Rules about walking through a grid of tiles. A step goes from a cell to the next, through sides that are both walkable.

use serde::{Deserialize, Serialize};

use super::TileId;
use super::field::whole;

/// The shortest walk between two tiles has at least so many steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Apart {
    /// Where the walk starts.
    pub from: TileId,
    /// Where it ends. Where that is `from` too, the rule keeps its placings from each other.
    pub to: TileId,
    /// The fewest steps.
    #[serde(deserialize_with = "whole")]
    pub steps: u32,
}

impl Apart {
    /// Those tiles, that far apart.
    pub fn new(from: TileId, to: TileId, steps: u32) -> Self {
        Self { from, to, steps }
    }

    /// `from` and `to`.
    pub fn tiles(&self) -> [&TileId; 2] {
        [&self.from, &self.to]
    }
}

/// From `start`, `key` can be reached without entering `lock`, and `goal` only through it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lock {
    /// Where the player comes in.
    pub start: TileId,
    /// What opens the lock.
    pub key: TileId,
    /// What bars the way.
    pub lock: TileId,
    /// What lies behind it.
    pub goal: TileId,
}

impl Lock {
    /// The rule for `start`, `key`, `lock` and `goal`.
    pub fn new([start, key, lock, goal]: [TileId; 4]) -> Self {
        Self { start, key, lock, goal }
    }

    /// `start`, `key`, `lock` and `goal`.
    pub fn tiles(&self) -> [&TileId; 4] {
        [&self.start, &self.key, &self.lock, &self.goal]
    }
}
