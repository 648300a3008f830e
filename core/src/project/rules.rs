//! What decides which chunk comes next: registry entries, bands and pacing.

use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, whole};
use super::{ChunkId, EntryId, PropId, Properties, Table, Tag, ThemeId, ThemeTurn};

defaults! {
    weight: f64 = 1.0;
    one: u32 = 1;
    max_obstacles: u32 = 2;
    max_collectibles: u32 = 6;
}

/// The lowest and the highest difficulty, both included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DifficultyRange(pub f64, pub f64);

impl DifficultyRange {
    /// Every difficulty there is: 0 to 10.
    pub const ALL: Self = Self(0.0, 10.0);

    /// Whether the range includes that difficulty.
    pub fn allows(self, difficulty: f64) -> bool {
        self.0 <= difficulty && difficulty <= self.1
    }
}

impl Default for DifficultyRange {
    fn default() -> Self {
        Self::ALL
    }
}

/// One way to use a chunk in a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// The chunk that it places.
    pub chunk: ChunkId,
    /// Its share of the draws.
    #[serde(default = "weight::get", skip_serializing_if = "weight::is")]
    pub weight: f64,
    /// Whether tuning leaves its weights as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The difficulties at which it is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: DifficultyRange,
    /// Whether it gets no obstacles and no enemies, and may start a run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub safe: bool,
    /// The fewest obstacles, unless `max_obstacles` is less.
    #[serde(default = "one::get", skip_serializing_if = "one::is", deserialize_with = "whole")]
    pub min_obstacles: u32,
    /// The most obstacles.
    #[serde(default = "max_obstacles::get", skip_serializing_if = "max_obstacles::is", deserialize_with = "whole")]
    pub max_obstacles: u32,
    /// The most collectibles. The fewest is half of that, rounded down.
    #[serde(
        default = "max_collectibles::get",
        skip_serializing_if = "max_collectibles::is",
        deserialize_with = "whole"
    )]
    pub max_collectibles: u32,
    /// The most enemies.
    #[serde(default = "one::get", skip_serializing_if = "one::is", deserialize_with = "whole")]
    pub max_enemies: u32,
    /// How many chunks after it the entry is barred from.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole")]
    pub cooldown: u32,
    /// What pacing rules know it by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Tag>,
    /// It does not follow an entry with any of these tags.
    #[serde(default, skip_serializing_if = "is_default")]
    pub never_after: Vec<Tag>,
    /// It follows only an entry with one of these tags. Empty: any entry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_after: Vec<Tag>,
    /// Chunks that serve as patterns, with their weights. One is drawn for each placing, and its spawn points,
    /// pick-one groups and gaps are laid along this chunk's path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patterns: Table<ChunkId, f64>,
    /// The chance, from 0 to 1, that a placing has its spawn points and gaps mirrored left to right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirror: f64,
    /// The themes in which it is drawn. Empty: all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub themes: Vec<ThemeId>,
    /// The designer's own values, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Entry {
    /// An entry of weight 1, at every difficulty.
    pub fn new(chunk: ChunkId) -> Self {
        Self {
            chunk,
            weight: weight::get(),
            locked: false,
            difficulty: DifficultyRange::ALL,
            safe: false,
            min_obstacles: one::get(),
            max_obstacles: max_obstacles::get(),
            max_collectibles: max_collectibles::get(),
            max_enemies: one::get(),
            cooldown: 0,
            tags: Vec::new(),
            never_after: Vec::new(),
            only_after: Vec::new(),
            patterns: Table::default(),
            mirror: 0.0,
            themes: Vec::new(),
            properties: Properties::default(),
            notes: String::new(),
        }
    }

    /// The fewest and the most counted props, in the order of [`Kind::ALL`](super::Kind::ALL).
    pub(crate) fn counts(&self) -> [(u32, u32); 4] {
        let obstacles = (self.min_obstacles.min(self.max_obstacles), self.max_obstacles);
        [obstacles, (self.max_collectibles / 2, self.max_collectibles), (0, self.max_enemies), (0, 0)]
    }
}

/// The difficulty and weights for each chunk that starts at or after `from`, until the next band.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Band {
    /// What people call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The distance at which it starts.
    pub from: f64,
    /// From 0 to 10.
    pub difficulty: f64,
    /// Replaces the weights of the entries that it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weights: Table<EntryId, f64>,
    /// Whether its weights change evenly into those of the next band.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: bool,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Band {
    /// A band that keeps every entry's own weight.
    pub fn new(from: f64, difficulty: f64) -> Self {
        Self { from, difficulty, ..Self::default() }
    }
}

/// Rules about the order of entries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pacing {
    /// The first chunks of every run, in place of draws.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: Vec<EntryId>,
    /// Entries placed by distance, in place of a draw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set_pieces: Vec<SetPiece>,
    /// A limit on hard chunks in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub breather: Option<Breather>,
    /// A stretch of the bands that repeats for ever.
    #[serde(default, skip_serializing_if = "is_default")]
    pub band_loop: Option<BandLoop>,
    /// The themes in turn, for ever.
    #[serde(default, skip_serializing_if = "is_default")]
    pub themes: Vec<ThemeTurn>,
    /// Props that come by distance, each in place of a collectible.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drops: Vec<PropDrop>,
}

/// A prop, such as a power-up, that takes a collectible's place every so many metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PropDrop {
    /// What is dropped, whatever its weight and difficulty.
    pub prop: PropId,
    /// The least and the most metres from the last drop, or the start. The first collectible at or past the
    /// distance drawn becomes the prop.
    pub every: (f64, f64),
}

impl PropDrop {
    /// Drops that prop at intervals in that range.
    pub fn new(prop: PropId, every: (f64, f64)) -> Self {
        Self { prop, every }
    }
}

/// An entry that is placed as the first chunk that starts at or after a distance, and that it fits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetPiece {
    /// What to place, whatever its weight and difficulty.
    pub entry: EntryId,
    /// The first distance.
    pub at: f64,
    /// The metres from one time to the next. None: it comes once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: Option<f64>,
}

impl SetPiece {
    /// A set piece that comes once.
    pub fn new(entry: EntryId, at: f64) -> Self {
        Self { entry, at, every: None }
    }
}

/// After so many hard chunks in a row comes one that is not hard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Breather {
    /// The most hard chunks in a row.
    #[serde(deserialize_with = "whole")]
    pub after: u32,
    /// The tag of the entries that count as hard.
    pub hard: Tag,
}

impl Breather {
    /// At most `after` entries tagged `hard` in a row.
    pub fn new(after: u32, hard: Tag) -> Self {
        Self { after, hard }
    }
}

/// On reaching `to`, the bands go on as they did from `from`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BandLoop {
    /// The start of the stretch that repeats.
    pub from: f64,
    /// Its end.
    pub to: f64,
}

impl BandLoop {
    /// Repeats the bands between those distances.
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }
}
