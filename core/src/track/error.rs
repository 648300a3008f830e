//! Why a run cannot go on.

use glam::DVec3;

use super::Column;
use crate::problem::metres;
use crate::project::{EntryId, Socket, Thread};

/// Why a run cannot go on. The chunks that are alive stay as they were.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrackError {
    /// The project has levels, tiles or terrain only.
    #[error("registry: it has no entries, so there is no endless run. Register a chunk.")]
    EmptyRegistry,
    /// No entry has weight at this difficulty and socket.
    #[error(
        "{place}: no entry with weight fits socket \"{socket}\" at difficulty {difficulty}. \
         Widen an entry's difficulty range, or give one weight."
    )]
    #[non_exhaustive]
    NothingEligible {
        /// Where the track ends.
        place: Box<Place>,
        /// The socket of its last exit.
        socket: Socket,
        /// The difficulty there.
        difficulty: f64,
    },
    /// Every entry that fits would overlap the track, or leave the run's heights.
    #[error(
        "{place}: every entry that could follow would overlap the track or leave its heights. \
         Add a straight chunk or an opposite turn, \
         make wide scenery not solid, or shorten the spawn distance."
    )]
    #[non_exhaustive]
    Stuck {
        /// Where the track ends.
        place: Box<Place>,
    },
    /// No entry can be filled so that the guarantee holds.
    #[error(
        "{place}: no entry can follow that keeps the guarantee. Every route is closed by {blockers}. Move those apart, \
         turn `always` off, or add an entry without them."
    )]
    #[non_exhaustive]
    Unwinnable {
        /// Where the track ends.
        place: Box<Place>,
        /// The obstacles and gaps that close it, in words.
        blockers: String,
    },
    /// The exit chosen at a fork does not exist.
    #[error("{place}: exit {exit} was chosen, but this fork has exits 0 to {}. Choose one of those.", exits - 1)]
    #[non_exhaustive]
    NoSuchExit {
        /// The fork.
        place: Box<Place>,
        /// The choice.
        exit: usize,
        /// How many exits there are.
        exits: usize,
    },
    /// A level has a code that the registry's palette lacks, or takes an exit that its chunk lacks.
    #[error(
        "level {} of the program, {thread}, column {}: the palette has nothing that fits code {code}. Check the level \
         against this project.",
        at.level,
        at.column
    )]
    #[non_exhaustive]
    UnknownCode {
        /// The column.
        at: Column,
        /// The thread.
        thread: Thread,
        /// The code.
        code: u32,
    },
    /// A walk was asked for a chunk after the last of its levels.
    #[error("the last level has ended. Let the program loop, or go on into the endless run.")]
    Ended,
    /// The distance is not a number, or is past [`limits::DISTANCE`](crate::limits::DISTANCE).
    #[error("over-limit: a run ends at 1,000,000 km, which is the limit. Ask for a distance up to that.")]
    TooFar,
}

/// A place on a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The run's seed.
    pub seed: u64,
    /// The index that the chunk there has, or would have.
    pub index: u64,
    /// The distance at which that chunk starts.
    pub distance: f64,
    /// Where it starts, in unshifted world coordinates.
    pub position: DVec3,
    /// The entry before it.
    pub after: Option<EntryId>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { seed, index, distance, position: DVec3 { x, y, z }, after } = self;
        write!(formatter, "seed {seed}, chunk {index} at {} ({x:.1}, {y:.1}, {z:.1})", metres(*distance))?;
        after.iter().try_for_each(|entry| write!(formatter, ", after registry.{entry}"))
    }
}
