//! Hand-sewn levels: five threads of codes, and the palette that gives the codes their meaning.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::field::{defaults, has_angles, is_default, whole};
use super::{ChunkId, Gap, Kind, LevelId, PropId, Properties, Table, ThemeId};
use crate::math::Pose;

defaults! {
    unscaled: f64 = 1.0;
}

/// One of the five rows of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thread {
    /// The chunks.
    Terrain,
    /// Scenery.
    Background,
    /// Collectibles.
    Pickups,
    /// Obstacles.
    Obstacles,
    /// Enemies.
    Enemies,
}

impl Thread {
    /// Every thread, in the order of a level's text.
    pub const ALL: [Self; 5] = [Self::Terrain, Self::Background, Self::Pickups, Self::Obstacles, Self::Enemies];
    /// The threads whose codes are props.
    pub const PROPS: [Self; 4] = [Self::Background, Self::Pickups, Self::Obstacles, Self::Enemies];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["terrain", "background", "pickups", "obstacles", "enemies"][self as usize]
    }

    /// The thread that is meant for props of that kind.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Scenery => Self::Background,
            Kind::Collectible => Self::Pickups,
            Kind::Obstacle => Self::Obstacles,
            Kind::Enemy => Self::Enemies,
        }
    }
}

impl fmt::Display for Thread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(formatter)
    }
}

/// Five lists of codes, read column by column. Code 0, and the missing tail of a thread, is nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Level {
    /// The chunk of each column. None may be 0.
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Arc<Vec<u32>>,
    /// The scenery of each column.
    #[serde(skip_serializing_if = "is_default")]
    pub background: Arc<Vec<u32>>,
    /// The collectible of each column.
    #[serde(skip_serializing_if = "is_default")]
    pub pickups: Arc<Vec<u32>>,
    /// The obstacle of each column.
    #[serde(skip_serializing_if = "is_default")]
    pub obstacles: Arc<Vec<u32>>,
    /// The enemy of each column.
    #[serde(skip_serializing_if = "is_default")]
    pub enemies: Arc<Vec<u32>>,
    /// What codes cannot say, by column.
    #[serde(skip_serializing_if = "is_default")]
    pub details: Arc<BTreeMap<u32, Arc<Detail>>>,
    /// The distance that the runner has behind it at column 0, which gives its speed there.
    #[serde(skip_serializing_if = "is_default")]
    pub head_start: f64,
    /// The designer's own values, for the game.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The designer's remarks.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Level {
    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.terrain.len()
    }

    /// The codes of a thread, which may be fewer than the columns.
    pub fn thread(&self, thread: Thread) -> &[u32] {
        [&self.terrain, &self.background, &self.pickups, &self.obstacles, &self.enemies][thread as usize]
    }

    /// The codes of a thread for editing, copied first if another snapshot shares them.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn thread_mut(&mut self, thread: Thread) -> &mut Vec<u32> {
        Arc::make_mut(match thread {
            Thread::Terrain => &mut self.terrain,
            Thread::Background => &mut self.background,
            Thread::Pickups => &mut self.pickups,
            Thread::Obstacles => &mut self.obstacles,
            Thread::Enemies => &mut self.enemies,
        })
    }

    /// The code in one cell; 0 beyond the thread's end.
    #[inline]
    pub fn code(&self, thread: Thread, column: usize) -> u32 {
        self.thread(thread).get(column).copied().unwrap_or_default()
    }

    /// The detail of a column, if it has one.
    #[inline]
    pub fn detail(&self, column: usize) -> Option<&Arc<Detail>> {
        self.details.get(&u32::try_from(column).ok()?)
    }

    /// The exit by which a column is left.
    #[inline]
    pub fn exit(&self, column: usize) -> usize {
        self.detail(column).map_or(0, |detail| detail.exit as usize)
    }

    /// Drops the zeros at the end of each thread of props.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn trim(&mut self) {
        for thread in Thread::PROPS {
            let used = self.thread(thread).iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
            if used < self.thread(thread).len() {
                self.thread_mut(thread).truncate(used);
            }
        }
    }
}

/// What one column holds besides its codes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Detail {
    /// The exit taken, where its chunk is a fork.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub exit: u32,
    /// The props as a run had them. They stand in for the chunk's `always` points.
    #[serde(skip_serializing_if = "is_default")]
    pub frozen: Option<Vec<FrozenProp>>,
    /// The gaps as a run had them. They stand in for the chunk's.
    #[serde(skip_serializing_if = "is_default")]
    pub gaps: Option<Vec<Gap>>,
    /// The theme that a run had here, which gives the look.
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Option<ThemeId>,
}

/// A prop at a place of its own in a column's chunk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FrozenProp {
    /// Which prop.
    pub prop: PropId,
    /// Its position in the chunk.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Positive turns left. The angles are relative to the chunk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Positive climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    /// Positive lifts the left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    /// How far through its period it is as the runner passes, if it swings or blinks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: f64,
    /// Scales the prop and its hit box.
    #[serde(default = "unscaled::get", skip_serializing_if = "unscaled::is")]
    pub scale: f64,
}

has_angles!(FrozenProp);

impl FrozenProp {
    /// That prop at that pose.
    pub fn new(prop: PropId, chunk_from_prop: Pose) -> Self {
        let mut frozen =
            Self { prop, at: chunk_from_prop.position, yaw: 0.0, pitch: 0.0, roll: 0.0, phase: 0.0, scale: 1.0 };
        frozen.set_rotation(chunk_from_prop.rotation);
        frozen
    }

    /// Where it stands in its chunk.
    pub fn pose(&self) -> Pose {
        Pose::new(self.at, self.rotation())
    }
}

/// Levels that are played end to end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Playlist {
    /// The levels, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub levels: Vec<LevelId>,
    /// What comes after the last.
    #[serde(skip_serializing_if = "is_default")]
    pub then: Ending,
    /// The designer's remarks.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
}

/// What comes after the last column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Ending {
    /// The track ends.
    #[default]
    Stop,
    /// The first level, from its first column.
    Loop,
    /// The endless run.
    Endless,
}

/// What the codes of each thread stand for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Palette {
    /// Chunks.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub terrain: Codes<ChunkId>,
    /// Scenery.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub background: Codes<PropId>,
    /// Collectibles.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub pickups: Codes<PropId>,
    /// Obstacles.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub obstacles: Codes<PropId>,
    /// Enemies.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub enemies: Codes<PropId>,
}

/// Items by their codes, which are 1 and up.
pub type Codes<T> = Table<u32, T>;

impl Palette {
    /// The props of a thread. `None` for the terrain.
    pub fn props(&self, thread: Thread) -> Option<&Codes<PropId>> {
        [None, Some(&self.background), Some(&self.pickups), Some(&self.obstacles), Some(&self.enemies)][thread as usize]
    }

    /// The props of a thread, for editing. `None` for the terrain.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn props_mut(&mut self, thread: Thread) -> Option<&mut Codes<PropId>> {
        match thread {
            Thread::Terrain => None,
            Thread::Background => Some(&mut self.background),
            Thread::Pickups => Some(&mut self.pickups),
            Thread::Obstacles => Some(&mut self.obstacles),
            Thread::Enemies => Some(&mut self.enemies),
        }
    }

    /// The codes that a thread has, from the lowest.
    pub fn codes(&self, thread: Thread) -> Vec<u32> {
        let of_props = self.props(thread).map(|props| props.keys().copied().collect());
        let mut codes: Vec<u32> = of_props.unwrap_or_else(|| self.terrain.keys().copied().collect());
        codes.sort_unstable();
        codes
    }
}

impl<T: PartialEq + Clone> Codes<T> {
    /// The item with that code.
    pub fn item(&self, code: u32) -> Option<&T> {
        self.iter().find(|(own, _)| **own == code).map(|(_, item)| item)
    }

    /// The item's code. One that has none gets the code after the highest, so no other changes.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn code_for(&mut self, item: &T) -> u32 {
        if let Some((&code, _)) = self.iter().find(|(_, own)| *own == item) {
            return code;
        }
        let after_highest = self.keys().max().map_or(Some(1), |highest| highest.checked_add(1));
        let code = after_highest.or_else(|| (1..u32::MAX).find(|&code| self.item(code).is_none())).unwrap_or(1);
        self.push(code, item.clone());
        code
    }
}
