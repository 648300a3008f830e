//! Why a chunk was picked, and why the others were not.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::registry::{ChunkIndex, EntryIndex, Registry};

/// One pick, with every entry's chance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The chunk's index.
    pub index: u64,
    /// The distance at which it starts.
    pub start: f64,
    /// The difficulty there.
    pub difficulty: f64,
    /// The position in the project of the band that holds there.
    pub band: Option<usize>,
    /// The entry that was placed.
    pub picked: EntryIndex,
    /// How it was picked.
    pub reason: Reason,
    /// Every entry, in the file's order.
    pub candidates: Vec<Candidate>,
}

/// How an entry came to be placed. Saved runs hold these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// Drawn by weight.
    Draw,
    /// Drawn by weight, after a pacing rule yielded because nothing else could be placed.
    PacingYielded,
    /// Drawn among the safe entries, as the first chunk.
    SafeStart,
    /// Scripted by the opening.
    Opening,
    /// A set piece that was due.
    SetPiece,
    /// No draw left a way on, so the way out that was planned earlier was taken.
    WayOut,
    /// A column of a level.
    Level,
    /// The first chunk of a theme.
    Transition,
    /// The game asked for it.
    Requested,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Draw => "drawn by weight",
            Self::PacingYielded => "drawn by weight, after a pacing rule yielded because nothing else could be placed",
            Self::SafeStart => "drawn among the safe entries, as the first chunk",
            Self::Opening => "scripted by the opening",
            Self::SetPiece => "a set piece that was due",
            Self::Requested => "asked for by the game",
            Self::Level => "a column of a level",
            Self::Transition => "the transition into its theme",
            Self::WayOut => "the one known way out of a tight spot",
        })
    }
}

/// An entry's part in one pick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Which entry.
    pub entry: EntryIndex,
    /// Its weight there, barred or not.
    pub weight: f64,
    /// Its chance of being picked, from 0 to 1.
    pub share: f64,
    /// The first rule that kept it out.
    pub bar: Option<Bar>,
}

/// A rule that keeps an entry from being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bar {
    /// Its entry's socket is not that of the exit before.
    Socket,
    /// Its range does not include the difficulty.
    Difficulty,
    /// It is not drawn in this theme.
    Theme,
    /// Its weight is 0.
    NoWeight,
    /// The first chunk must be safe.
    NotSafe,
    /// The opening, a set piece or a transition took the place.
    Scripted,
    /// It was placed too recently.
    Cooldown {
        /// For how many chunks it stays barred, this one included.
        chunks: u64,
    },
    /// The entry before has a tag that it never follows.
    NeverAfter,
    /// The entry before has none of the tags that it only follows.
    OnlyAfter,
    /// It is hard, and a breather is due.
    Breather,
    /// It is a fork, and too many branches are open.
    BranchCap,
    /// It would overlap a chunk that is alive, or the room kept free for another branch.
    Overlap {
        /// That chunk.
        with: ChunkIndex,
    },
    /// One of its exits would lie outside the run's heights.
    Height,
    /// It fits, but the track could not go on from it.
    Pocket,
    /// No filling of it keeps the guarantee.
    Unwinnable,
}

impl Bar {
    /// The rule's short name, such as `cooldown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Socket => "socket",
            Self::Difficulty => "difficulty",
            Self::Theme => "theme",
            Self::Height => "height",
            Self::NoWeight => "no-weight",
            Self::NotSafe => "not-safe",
            Self::Scripted => "scripted",
            Self::Cooldown { .. } => "cooldown",
            Self::NeverAfter => "never-after",
            Self::OnlyAfter => "only-after",
            Self::Breather => "breather",
            Self::BranchCap => "branch-cap",
            Self::Overlap { .. } => "overlap",
            Self::Pocket => "pocket",
            Self::Unwinnable => "unwinnable",
        }
    }

    /// The rule in words.
    pub fn describe(self, registry: &Registry) -> String {
        match self {
            Self::Socket => "its socket does not fit the exit before".into(),
            Self::Difficulty => "the difficulty is outside its range".into(),
            Self::Theme => "it belongs to other themes".into(),
            Self::Height => "it would take the track too high or too low".into(),
            Self::NoWeight => "its weight is 0".into(),
            Self::NotSafe => "the first chunk must be safe".into(),
            Self::Scripted => "this place is scripted".into(),
            Self::Cooldown { chunks: 1 } => "it is cooling down for this chunk".into(),
            Self::Cooldown { chunks } => format!("it is cooling down for {chunks} more chunks"),
            Self::NeverAfter => "it never comes after a tag of the entry before".into(),
            Self::OnlyAfter => "it comes only after tags that the entry before lacks".into(),
            Self::Breather => "it is hard, and a breather is due".into(),
            Self::BranchCap => "too many branches are open for another fork".into(),
            Self::Overlap { with } => format!("it would overlap the track, at \"{}\"", registry.chunk_id(with)),
            Self::Pocket => "it would lead into a pocket with no way out".into(),
            Self::Unwinnable => "no filling of it keeps the guarantee here".into(),
        }
    }
}
