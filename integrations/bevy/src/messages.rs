//! What the plugin tells the game.

use bevy::math::DVec3;
use bevy::prelude::*;
use chunkwright_core::project::{LevelId, ThemeId};

/// The export and its models have loaded and the [`Run`](crate::Run) has begun, or begun again.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunStarted {
    /// Why.
    pub cause: Start,
}

/// Why a run has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// It is new, or was restarted. The player is at the start of the track.
    New,
    /// It was saved. The player is at the distance at which it was.
    Resumed,
    /// The export has changed. The player is at the same distance on the new track.
    Reloaded,
}

/// The origin has moved towards the player.
///
/// Each `Transform` without a parent or [`IgnoresOrigin`](crate::IgnoresOrigin) has been moved already. Positions
/// that the game keeps elsewhere have to follow.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OriginShifted {
    /// What to subtract from a position in the scene.
    pub by: Vec3,
    /// The new origin, in world coordinates.
    pub origin: DVec3,
}

/// The choice at a fork has taken effect, and the other branches have gone.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForkTaken {
    /// The fork's [`Chunk::index`](crate::Chunk::index).
    pub index: u64,
    /// The exit taken.
    pub exit: usize,
}

/// Where the player has come to.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Onto the chunk with that [`Chunk::index`](crate::Chunk::index).
    Chunk(u64),
    /// Into the band of that name.
    Band(String),
    /// Into that theme.
    Theme(ThemeId),
    /// To the end of a level, with its name if it is one of the export's.
    LevelEnd(Option<LevelId>),
}
