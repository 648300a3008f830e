//! What a game puts on its entities, and what it finds on the plugin's.

use std::sync::Arc;

use bevy::math::I64Vec2;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use chunkwright_core::mesh::Mesh;
use chunkwright_core::project::{self, ChunkId, EntryId, Kind, LevelId, PropId, ThemeId, TileId};
use chunkwright_core::track::Column;

/// Marks the one entity around which the world is built.
///
/// With a [`PathPosition`], that says how far it has come. Without one the game moves it freely: its distance is that
/// of the path beside it, and at a fork it takes the branch that it walks into.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Player;

/// Puts an entity that has no parent on the track, with its +Z along the path. Its scale is left alone.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct PathPosition {
    /// Metres along the path from the start.
    pub distance: f64,
    /// Metres to the left of the centre line.
    pub left: f64,
    /// Metres above it.
    pub up: f64,
}

/// Keeps an entity where it is when the origin [shifts](crate::OriginShifted), as a 2D camera needs.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct IgnoresOrigin;

/// A chunk of the track. It has a `Name` and [`Properties`].
///
/// Chunks, props and tiles are pooled. An idle entity is hidden and loses the components of this crate, so queries see
/// only live ones, and `Added` and `Remove` fire at each use. What the game has added stays for the next use, which
/// is always as the same chunk or prop.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Chunk {
    /// Which of the designer's chunks it is.
    pub id: ChunkId,
    /// The registry entry that placed it, if one did.
    pub entry: Option<EntryId>,
    /// The column of a level that placed it, if one did.
    pub column: Option<Column>,
    /// That level, if it is one of the export's.
    pub level: Option<LevelId>,
    /// The designer's own values on that entry.
    pub entry_properties: project::Properties,
    /// How many chunks lie before it. Chunks on two branches may share one.
    pub index: u64,
    /// The distance at which it starts.
    pub start: f64,
    /// The chunk that was laid on it as a pattern, if one was.
    pub pattern: Option<ChunkId>,
    /// The theme that it belongs to, if any.
    pub theme: Option<ThemeId>,
}

/// A prop on a chunk, on a tile or on the terrain. It has a `Name`, a [`HitBox`], [`Properties`] and the marker of its kind.
///
/// It has no parent, so its `Transform` is its place in the scene. It is pooled as a [`Chunk`] is.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Prop {
    /// Which of the designer's props it is.
    pub id: PropId,
    /// Its role.
    pub kind: Kind,
    /// The [`Chunk`], [`Tile`] or [`TerrainChunk`] that it stands on.
    pub on: Entity,
    /// The designer's own values on its spawn point.
    pub point_properties: project::Properties,
}

/// Marks a [`Prop`] that ends the run when hit.
#[derive(Component, Clone, Copy, Debug)]
pub struct Obstacle;

/// Marks a [`Prop`] that is picked up.
#[derive(Component, Clone, Copy, Debug)]
pub struct Collectible;

/// Marks a [`Prop`] that is an enemy.
#[derive(Component, Clone, Copy, Debug)]
pub struct Enemy;

/// Marks a [`Prop`] that is only seen.
#[derive(Component, Clone, Copy, Debug)]
pub struct Scenery;

/// A prop's hit box, in the space of its `Transform`.
#[derive(Component, Clone, Copy, Debug, Deref)]
pub struct HitBox(pub Aabb3d);

/// The designer's own values on a chunk, tile or prop, such as a score.
#[derive(Component, Clone, Debug, Deref)]
pub struct Properties(pub project::Properties);

/// A tile. It has the `Name` and [`Properties`] of its chunk, and is pooled as a [`Chunk`] is.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Which of the set's tiles it is.
    pub id: TileId,
    /// Its column and row, which count along +X and +Z.
    pub cell: I64Vec2,
    /// Whether its chunk is mirrored along its own X. The `Transform` only turns it.
    pub is_mirrored: bool,
}

/// A square of terrain, placed by its corner with the lowest x and z. It is despawned when it is left behind or rebuilt.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct TerrainChunk {
    /// Which square, along X and Z.
    pub coord: IVec2,
    /// Its triangles, as a collider needs them.
    pub ground: Arc<Mesh>,
    /// The water's surface, if any ground lies under it.
    pub water: Option<Arc<Mesh>>,
}

/// A square of the coarse ground between the [`TerrainChunk`]s and the terrain's horizon.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FarTerrain;

/// A chunk that was placed on the terrain by hand. It has the `Name` and [`Properties`] of that chunk, and is pooled.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Landmark {
    /// Which of the designer's chunks it is.
    pub id: ChunkId,
}

/// A [`Prop`] that blinks has this while it is gone. It is then hidden, and hits nothing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlinkedAway;
