//! The plain data that crosses to other languages. Its layouts never change.

use chunkwright_core::glam::DVec3;
use chunkwright_core::math;

use crate::{Error, Result};

/// One of an export's lists. An item is its index there.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Table {
    #[default]
    Chunk,
    Prop,
    Entry,
    Theme,
    Level,
    Playlist,
    Band,
    TileSet,
    /// The different sets of properties on spawn points. They have no names.
    Point,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Jump,
    Slide,
}

/// What a prop is to the runner.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    Obstacle,
    Collectible,
    Enemy,
    Scenery,
}

/// How a run starts. Add these up.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Props that drive, swing or blink are shown at their spawn points.
    StillProps = 1,
    /// A level starts at distance 0, not at its head start.
    NoHeadStart = 2,
    /// Levels after which the track would end begin again.
    Loop = 4,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EventKind {
    /// Show the object for `table`, `index` and `slot` at `pose` and `scale`. A chunk comes before its props.
    #[default]
    Shown,
    /// Put that object at `pose`.
    Moved,
    /// Hide that object, and keep it for the next time.
    Hidden,
    /// Subtract `pose.position` from all that the game placed itself. `Moved` follows for chunks and props.
    OriginShifted,
    /// Exit `number` of that chunk has been taken.
    ForkTaken,
    /// The player has come onto that chunk, or into that band or theme.
    Entered,
    /// The player has reached the end of that level.
    LevelEnded,
    /// The player has touched that collectible. `Hidden` follows.
    PickedUp,
    /// The player has hit that prop, or fallen into a gap of that chunk.
    Crashed,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Running,
    Jumping,
    Sliding,
    Crashed,
    /// At the end of the last level.
    Finished,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It is not solid.
    None,
    /// A box of `size` around `pose`.
    Box,
    /// The convex hull of `points`.
    Convex,
    /// Three `points` for each triangle, anticlockwise seen from outside.
    Triangles,
    /// The triangles of the file `model`, scaled by `size`, at `pose`.
    Model,
}

/// What a world is made of.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldKind {
    /// The terrain if the designer put it under the run, and else nothing.
    UnderRun,
    Terrain,
    /// A tile set's finite grid, on the terrain if it has a site there.
    TileGrid,
    /// A tile set's endless world.
    TileWorld,
}

/// In metres. Y is up, a run starts along +Z, and +X is to its left.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vector,
    /// A quaternion: x, y, z and w.
    pub rotation: [f64; 4],
}

/// A chunk or a prop of a world, and where it goes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placed {
    pub pose: Pose,
    /// A mirrored tile has a negative one.
    pub scale: Vector,
    pub table: Table,
    pub index: u32,
}

/// Poses are relative to the origin as it is at that event.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    pub table: Table,
    pub index: u32,
    /// Which of that chunk's or prop's objects it is, counted from 0.
    pub slot: u32,
    /// Names the chunk, or the prop's, from when it is shown until it is hidden.
    pub chunk: u32,
    /// A prop's number on its chunk, or a fork's exit.
    pub number: u32,
    /// A chunk's index in the table of entries, or a prop's in that of points. -1 where it has none.
    pub source: i32,
    /// 1 for a chunk that has pits to draw.
    pub has_pits: u32,
    pub pose: Pose,
    pub scale: f64,
    /// Where the chunk starts.
    pub distance: f64,
}

/// Positions are relative to the origin. Colours are 0xRRGGBB in sRGB.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub distance: f64,
    /// The factor on the runner's speed.
    pub pace: f64,
    /// Where the origin is in the unshifted world.
    pub origin: Vector,
    /// The runner's feet.
    pub player: Pose,
    /// The runner's height in its posture.
    pub height: f64,
    /// The designer's camera, which faces along its +Z.
    pub camera: Pose,
    /// In degrees, from bottom to top.
    pub field_of_view: f64,
    /// The metres from bottom to top for a camera without perspective, and 0 for any other.
    pub flat_height: f64,
    /// Where the fog is complete.
    pub view_distance: f64,
    pub ground_height: f64,
    /// The direction towards the sun.
    pub sun: Vector,
    pub sky: u32,
    pub horizon: u32,
    /// -1 where there is no plain, or terrain in its place.
    pub ground: i32,
    pub posture: Posture,
}

impl From<DVec3> for Vector {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<math::Pose> for Pose {
    fn from(pose: math::Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.to_array() }
    }
}

impl TryFrom<u32> for Table {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        use Table::*;
        numbered(&[Chunk, Prop, Entry, Theme, Level, Playlist, Band, TileSet, Point], number, "table")
    }
}

impl TryFrom<u32> for Key {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        numbered(&[Self::Left, Self::Right, Self::Jump, Self::Slide], number, "key")
    }
}

impl TryFrom<u32> for WorldKind {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        numbered(&[Self::UnderRun, Self::Terrain, Self::TileGrid, Self::TileWorld], number, "kind of world")
    }
}

fn numbered<T: Copy>(all: &[T], number: u32, what: &str) -> Result<T> {
    let missing = || Error::bad(format_args!("there is no {what} {number}. Use 0 to {}.", all.len() - 1));
    all.get(number as usize).copied().ok_or_else(missing)
}
