//! Hand-sewn levels, and their five lines of text.
//!
//! A [`Track`](crate::track::Track) plays them through a [`Program`](crate::track::Program):
//!
//! ```
//! use chunkwright_core::project::Ending;
//! use chunkwright_core::registry::Registry;
//! use chunkwright_core::track::{Program, Track};
//!
//! let registry = Registry::from_bytes(br#"(
//!     version: 1,
//!     props: {"rock": (kind: Obstacle)},
//!     chunks: {"long": (exits: [(at: (0, 0, 30))]), "short": (exits: [(at: (0, 0, 10))])},
//!     palette: (terrain: {1: "long", 2: "short"}, obstacles: {1: "rock"}),
//! )"#)?;
//! let level = chunkwright_core::levels::read(&registry, b"terrain: 1, 2, 1\nobstacles: 0, 1")?;
//!
//! let mut track = Track::new(registry, 0);
//! track.load(Program::levels([level]).starting_at(1).then(Ending::Loop), |_| {});
//! track.start(|_| {})?;
//! let starts: Vec<f64> = track.chunks().map(|chunk| chunk.start()).collect();
//! assert_eq!(starts, [0.0, 10.0, 40.0, 70.0, 80.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod faults;
mod text;

use std::sync::Arc;

pub(crate) use codes::{column_name, first_bad_code};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use faults::{Fault, faults};
pub use text::{from_text, to_text};

use crate::problem::Problem;
use crate::project::{Detail, FrozenProp, Level, LevelId, Palette, PlaylistId, Thread};
use crate::registry::{Distance, Registry};
use crate::track::{TrackError, Walk};

/// Reads a level as text, such as one that a player has shared, with the codes of that registry.
pub fn read(registry: &Registry, text: &[u8]) -> Result<Arc<Level>, Problem> {
    from_text(text, &registry.project().palette).map(Arc::new)
}

impl Registry {
    /// The designer's levels, in order. [`Program::named`](crate::track::Program::named) plays one.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = (&LevelId, &Arc<Level>)> {
        self.project().levels.iter()
    }

    /// The names of the designer's playlists, in order.
    pub fn playlists(&self) -> impl ExactSizeIterator<Item = &PlaylistId> {
        self.project().playlists.keys()
    }
}

/// The chunks of a walk that reach past `from` and start before `to`, as a level that plays
/// exactly as they were generated. Chunks that have no code get one in `palette`.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn freeze(mut walk: Walk, from: f64, to: f64, palette: &mut Palette) -> Result<Level, TrackError> {
    let (registry, mut level, mut terrain) = (walk.registry().clone(), Level::default(), palette.terrain.clone());
    while let Some(chunk) = walk.next_before(to)? {
        if chunk.end() <= from {
            continue;
        }
        let column = level.columns();
        if column == 0 {
            level.head_start = chunk.start();
        }
        level.thread_mut(Thread::Terrain).push(terrain.code_for(registry.chunk_id(chunk.chunk())));
        let props = chunk.spawns().map(|spawn| FrozenProp {
            phase: spawn.phase.unwrap_or(0.0),
            scale: crate::math::tidy(spawn.scale),
            ..FrozenProp::new(registry.prop_id(spawn.prop).clone(), spawn.chunk_from_prop)
        });
        let differs = props.len() > 0 || !registry.prefab(chunk.chunk()).sewn.always.is_empty();
        let exit = chunk.exit().unwrap_or_default();
        let own_gaps = &registry.geometry(chunk.chunk()).exits[exit].gaps;
        let detail = Detail {
            exit: exit as u32,
            frozen: differs.then(|| props.collect()),
            gaps: (chunk.gaps(exit) != own_gaps).then(|| chunk.gaps(exit).to_vec()),
            theme: chunk.theme().map(|theme| registry.theme_id(theme).clone()),
        };
        if detail != Detail::default() {
            Arc::make_mut(&mut level.details).insert(column as u32, Arc::new(detail));
        }
    }
    palette.terrain = terrain;
    Ok(level)
}

/// The metres from a level's start to each of its columns, and then to its end. A column that the
/// registry does not know has no length.
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) fn distances<'a>(registry: &'a Registry, level: &'a Level) -> impl Iterator<Item = f64> + 'a {
    let lengths = (0..level.columns()).map(|column| registry.column_length(level, column));
    let ends = lengths.scan(Distance::ZERO, |sum, length| {
        *sum = *sum + length;
        Some(sum.metres())
    });
    [0.0].into_iter().chain(ends)
}
