//! The file format of a saved run. Only the types here, and the log in `script`, say what a save holds, so the planner can change freely.
//!
//! A save leaves out all that follows from the rest. Entries, chunks and props are positions in the registry, and
//! distances are whole nanometres. To change what a save holds, raise `VERSION`, keep the earlier types in a module
//! like `v1`, and pin saves in `tests/formats`.

mod routes;
mod text;
mod v1;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub(super) use self::routes::Routes;
pub use self::text::{ResumeError, with_header};
pub(super) use self::text::{read, write};
use super::script::{Listing, Log};
use super::{Column, Reason};
use crate::math::Pose;
use crate::project::{Ending, Gap, Level};
use crate::registry::{ChunkIndex, Distance, EntryIndex, PropIndex, ThemeIndex};

const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub is_running: bool,
    pub distance: i64,
    pub origin: DVec3,
    /// The index of the next chunk that the player enters.
    pub entering: u64,
    pub first_handle: u64,
    pub plan: Plan,
    /// The idle slots of each pool. The last is taken first.
    pub idle_chunks: Vec<Vec<u32>>,
    pub idle_props: Vec<Vec<u32>>,
    /// Chunks that start before this have no hazards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cleared_until: i64,
    /// `None` unless the game has asked to hear of it.
    #[serde(default)]
    pub progress: Option<Progress>,
}

/// What the player was last told.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Positions in the project.
    pub band: Option<usize>,
    pub theme: Option<ThemeIndex>,
    /// Where the level ends whose last chunk the player is on, and its positions in its program and the registry.
    pub level_end: Option<(i64, usize, Option<u32>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub seed: u64,
    pub difficulty_override: Option<f64>,
    pub choices: Vec<usize>,
    pub chosen: Option<usize>,
    pub forks_decided: usize,
    /// How many chunks have been placed, on any branch.
    pub placed: u64,
    #[serde(default)]
    pub steps: u64,
    /// A missing one is not whole.
    #[serde(default)]
    pub log: Log,
    /// The first program by name, for a registry that has changed.
    #[serde(default)]
    pub start: Option<Listing>,
    /// The first is the one that a reset starts.
    pub programs: Vec<Program>,
    /// Those that are alive, in the order of placing.
    pub chunks: Vec<Chunk>,
    /// From left to right in the tree of exits.
    pub ends: Vec<End>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Program {
    pub legs: Vec<Leg>,
    pub ending: Ending,
    pub first_column: usize,
    /// In metres.
    pub head_start: f64,
    #[serde(default)]
    pub starts_as_designed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Leg {
    pub level: Arc<Level>,
    pub columns: Range<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Chunk {
    pub ordinal: u64,
    pub index: u64,
    pub branch: u64,
    pub origin: Origin,
    pub chunk: ChunkIndex,
    #[serde(default)]
    pub theme: Option<ThemeIndex>,
    pub start: i64,
    /// `None` at a fork that is open.
    pub exit: Option<u8>,
    pub difficulty: f64,
    pub world_from_entry: Pose,
    pub reason: Reason,
    pub mend: Mend,
    pub is_replacement: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_level: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u32>,
    pub slot: u32,
    #[serde(default)]
    pub filling: Filling,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Origin {
    Entry(EntryIndex),
    Column(Column),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Mend {
    pub redraws: u8,
    pub removed: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Filling {
    pub props: Vec<Prop>,
    /// Where the props stand that are on no spawn point. They are numbered on from the last point.
    pub loose: Vec<Pose>,
    /// For each of those. A missing one is 0.
    #[serde(default)]
    pub phases: Vec<f64>,
    /// Likewise. A missing one is 1.
    #[serde(default)]
    pub scales: Vec<f64>,
    /// Of a frozen column.
    #[serde(default)]
    pub gaps: Option<Vec<Gap>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_cleared: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Prop {
    pub prop: PropIndex,
    pub point: u32,
    pub slot: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_taken: bool,
}

/// The growing end of a branch.
#[derive(Serialize, Deserialize)]
pub(super) struct End {
    pub cursor: Cursor,
    pub itinerary: Itinerary,
    pub history: History,
    pub way_out: Vec<Step>,
    /// The branches that the first fork on the way out would add.
    pub promised_branches: u32,
    pub routes: Option<Routes>,
    #[serde(default)]
    pub requested: Vec<EntryIndex>,
    pub is_waiting: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cursor {
    pub world_from_entry: Pose,
    /// 0 fits every entry. The others count from 1, in the order in which the entries first use them.
    pub socket: u32,
    pub start: i64,
    pub index: u64,
    pub branch: u64,
    /// The number of the theme's turn, and the distance at which that is over.
    #[serde(default)]
    pub turn: Option<(u64, i64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Itinerary {
    /// Positions in [`Plan::programs`].
    pub program: usize,
    pub queued: Option<usize>,
    #[serde(default)]
    pub joining: Option<usize>,
    pub next: Next,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Next {
    Draw,
    Column(Column),
    Nothing,
}

#[derive(Serialize, Deserialize)]
pub(super) struct History {
    pub previous: Option<EntryIndex>,
    pub hard_in_a_row: u32,
    /// For each entry, the first chunk index at which its cooldown is over.
    pub ready: Vec<u64>,
    /// For each set piece, the distance from which it is due.
    pub due: Vec<i64>,
    /// For each drop, where it last came.
    #[serde(default)]
    pub dropped: Vec<i64>,
}

/// A chunk on a way out.
#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub entry: Option<EntryIndex>,
    pub world_from_chunk: Pose,
    pub branch: u64,
    pub index: u64,
    pub lines: [u8; 2],
    pub appears: i64,
    pub leaves: i64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

// The checks below give `None` for a value that no run can have. Their bounds lie far beyond the end of every run, and
// far enough below the end of each type for the run to go on.

pub(super) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub(super) fn count(count: u64) -> Option<u64> {
    (count < 1 << 55).then_some(count)
}

pub(super) fn distance(nanometres: i64) -> Option<Distance> {
    (0..1 << 62).contains(&nanometres).then_some(Distance(nanometres))
}

pub(super) fn position(position: DVec3) -> Option<DVec3> {
    (position.length() < 1e12).then_some(position)
}

pub(super) fn pose(pose: Pose) -> Option<Pose> {
    position(pose.position).and(pose.rotation.is_normalized().then_some(pose))
}
