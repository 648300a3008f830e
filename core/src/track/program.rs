//! What a track is made of: levels end to end, and what follows them.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::project::{Ending, Level};
use crate::registry::Registry;

/// Levels to play end to end, and what comes after them. The default is the endless run alone.
///
/// Making one reads no codes, so it is as quick for a million columns as for ten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    legs: Vec<Leg>,
    ending: Ending,
    first_column: usize,
    pub(super) head_start: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Leg {
    level: Arc<Level>,
    columns: Range<usize>,
}

/// Where in a [`Program`] a chunk comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Column {
    /// The position of its level in the program.
    pub level: usize,
    /// Its column in that level, from 0.
    pub column: usize,
}

impl Default for Program {
    fn default() -> Self {
        Self::levels([]).then(Ending::Endless)
    }
}

impl Program {
    /// Those levels, after which the track ends.
    pub fn levels(levels: impl IntoIterator<Item = Arc<Level>>) -> Self {
        let legs = levels.into_iter().map(|level| Leg { columns: 0..level.columns(), level }).collect();
        Self { legs, ending: Ending::Stop, first_column: 0, head_start: 0.0 }
    }

    /// Some columns of one level, after which the track ends.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn stretch(level: Arc<Level>, columns: Range<usize>) -> Self {
        let columns = columns.start..columns.end.min(level.columns());
        Self { legs: vec![Leg { level, columns }], ..Self::levels([]) }
    }

    /// The registry's level of that name or, failing that, its playlist.
    pub fn named(registry: &Registry, name: &str) -> Option<Self> {
        let project = registry.project();
        project.levels.get(name).map(|level| Self::levels([level.clone()])).or_else(|| {
            let playlist = project.playlists.get(name)?;
            Some(
                Self::levels(playlist.levels.iter().filter_map(|id| project.levels.get(id).cloned()))
                    .then(playlist.then),
            )
        })
    }

    /// Sets what comes after the last column.
    pub fn then(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// Skips so many columns at first. A loop still returns to the very first.
    pub fn starting_at(self, column: usize) -> Self {
        Self { first_column: column, ..self }
    }

    /// Starts at that distance in place of 0, still at the origin. The runner's speed and the
    /// bands go by distance. It counts only where the program starts a run.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_head_start(self, metres: f64) -> Self {
        Self { head_start: if metres > 0.0 { metres.min(crate::limits::DISTANCE) } else { 0.0 }, ..self }
    }

    /// How many columns one pass has.
    pub fn columns(&self) -> usize {
        self.legs.iter().map(|leg| leg.columns.len()).sum()
    }

    /// The column that comes after so many of one pass.
    fn column_after(&self, mut skipped: usize) -> Option<Column> {
        self.legs.iter().enumerate().find_map(|(level, leg)| {
            let found = (skipped < leg.columns.len()).then(|| Column { level, column: leg.columns.start + skipped });
            skipped = skipped.saturating_sub(leg.columns.len());
            found
        })
    }

    #[inline]
    fn next(&self, after: Column) -> Option<Column> {
        if after.column + 1 < self.legs.get(after.level)?.columns.end {
            return Some(Column { column: after.column + 1, ..after });
        }
        let (level, leg) =
            self.legs.iter().enumerate().skip(after.level + 1).find(|(_, leg)| !leg.columns.is_empty())?;
        Some(Column { level, column: leg.columns.start })
    }
}

/// What a branch places next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Next {
    Draw,
    Column(Column),
    Nothing,
}

/// How far one branch has got in its program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Itinerary {
    program: Arc<Program>,
    queued: Option<Arc<Program>>,
    pub next: Next,
}

impl Itinerary {
    pub fn new(program: Arc<Program>) -> Self {
        let first = program.column_after(program.first_column);
        let mut itinerary = Self { program, queued: None, next: Next::Nothing };
        itinerary.go_to(first);
        itinerary
    }

    /// Lets another program follow this pass through the levels, or start now if there are none.
    pub fn queue(&mut self, program: Arc<Program>) {
        match self.next {
            Next::Column(_) => self.queued = Some(program),
            Next::Draw | Next::Nothing => *self = Self::new(program),
        }
    }

    #[inline]
    pub fn level(&self, at: Column) -> Option<&Arc<Level>> {
        self.program.legs.get(at.level).map(|leg| &leg.level)
    }

    /// Moves on from a column that has been placed.
    #[inline]
    pub fn pass(&mut self, at: Column) {
        self.go_to(self.program.next(at));
    }

    #[inline]
    fn go_to(&mut self, column: Option<Column>) {
        if let Some(queued) = self.queued.take_if(|_| column.is_none()) {
            return *self = Self::new(queued);
        }
        self.next = match (column, self.program.ending) {
            (Some(column), _) => Next::Column(column),
            (None, Ending::Loop) => self.program.column_after(0).map_or(Next::Nothing, Next::Column),
            (None, Ending::Endless) => Next::Draw,
            (None, Ending::Stop) => Next::Nothing,
        };
    }
}
