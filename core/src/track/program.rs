//! What a track is made of: levels end to end, and what follows them.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::saved::{self, require};
use super::script::{Change, Listing};
use crate::project::{Ending, Level};
use crate::registry::{Distance, Registry};

/// Levels to play end to end, and what comes after them. The default is the endless run alone.
///
/// Making one reads no codes, so it is as quick for a million columns as for ten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    legs: Vec<Leg>,
    ending: Ending,
    first_column: usize,
    head_start: f64,
    /// Whether the first level says where the run starts, in place of `head_start`.
    #[serde(default)]
    starts_as_designed: bool,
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
        Self { legs, ending: Ending::Stop, first_column: 0, head_start: 0.0, starts_as_designed: false }
    }

    /// Some columns of one level, after which the track ends.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn stretch(level: Arc<Level>, columns: Range<usize>) -> Self {
        let columns = columns.start..columns.end.min(level.columns());
        Self { legs: vec![Leg { level, columns }], ..Self::levels([]) }
    }

    /// The registry's level of that name or, failing that, its playlist. It starts at distance 0;
    /// see [`at_head_start`](Self::at_head_start).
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

    /// Starts the run at the first level's [`head_start`](Level::head_start), so that the runner has the speed
    /// at which the editor judged the levels. Columns that [`starting_at`](Self::starting_at) skips add their length.
    ///
    /// The first chunk still lies at the origin, but [`Track::distance`](super::Track::distance) starts at
    /// [`start`](Self::start), not at 0. A program that is queued or switched to goes on from where the track is.
    pub fn at_head_start(self) -> Self {
        Self { starts_as_designed: true, ..self }
    }

    /// The distance at which a run of this program starts: 0, unless it is [`at_head_start`](Self::at_head_start).
    pub fn start(&self, registry: &Registry) -> f64 {
        let Some(first) = self.legs.first().filter(|_| self.starts_as_designed) else { return self.head_start };
        let before_first = (0..first.columns.start.min(first.columns.end)).map(|column| (&first.level, column));
        let played = self.legs.iter().flat_map(|leg| leg.columns.clone().map(|column| (&leg.level, column)));
        let skipped = before_first.chain(played.take(self.first_column));
        let length = skipped.fold(Distance::ZERO, |sum, (level, column)| sum + registry.column_length(level, column));
        within_a_run(first.level.head_start + length.metres())
    }

    /// Starts at that distance in place of 0, still at the origin. The runner's speed and the
    /// bands go by distance. It counts only where the program starts a run.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn with_head_start(self, metres: f64) -> Self {
        Self { head_start: within_a_run(metres), starts_as_designed: false, ..self }
    }

    /// How many columns one pass has.
    pub fn columns(&self) -> usize {
        self.legs.iter().map(|leg| leg.columns.len()).sum()
    }

    /// `None` unless it plays whole levels of that registry.
    pub(super) fn listing(&self, registry: &Registry) -> Option<Listing> {
        let name = |Leg { level, columns }: &Leg| {
            registry.level_id(registry.level_position(level)?).filter(|_| *columns == (0..level.columns())).cloned()
        };
        Some(Listing {
            levels: self.legs.iter().map(name).collect::<Option<_>>()?,
            ending: self.ending,
            first_column: self.first_column,
            head_start: (!self.starts_as_designed).then_some(self.head_start),
        })
    }

    /// Without the levels that the registry lacks.
    pub(super) fn listed(registry: &Registry, listing: &Listing) -> Self {
        let levels = listing.levels.iter().filter_map(|id| registry.project().levels.get(id).cloned());
        let program = Self::levels(levels).then(listing.ending).starting_at(listing.first_column);
        match listing.head_start {
            Some(metres) => program.with_head_start(metres),
            None => program.at_head_start(),
        }
    }

    pub(super) fn save(&self) -> saved::Program {
        let Self { legs, ending, first_column, head_start, starts_as_designed } = self.clone();
        let legs = legs.into_iter().map(|Leg { level, columns }| saved::Leg { level, columns }).collect();
        saved::Program { legs, ending, first_column, head_start, starts_as_designed }
    }

    pub(super) fn restore(saved: saved::Program) -> Option<Self> {
        let saved::Program { legs, ending, first_column, head_start, starts_as_designed } = saved;
        require(legs.iter().all(|leg| leg.columns.end <= leg.level.columns()))?;
        let legs = legs.into_iter().map(|saved::Leg { level, columns }| Leg { level, columns }).collect();
        Some(Self { legs, ending, first_column, head_start: within_a_run(head_start), starts_as_designed })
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

fn within_a_run(metres: f64) -> f64 {
    if metres > 0.0 { metres.min(crate::limits::DISTANCE) } else { 0.0 }
}

/// What a branch places next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Next {
    Draw,
    Column(Column),
    Nothing,
}

/// How far one branch has got in its program.
#[derive(Clone, Debug)]
pub(super) struct Itinerary {
    program: Arc<Program>,
    queued: Option<Arc<Program>>,
    /// It takes over at the first exit that it fits.
    pub joining: Option<Arc<Program>>,
    pub next: Next,
}

impl Itinerary {
    pub fn new(program: Arc<Program>) -> Self {
        let first = program.column_after(program.first_column);
        let mut itinerary = Self { program, queued: None, joining: None, next: Next::Nothing };
        itinerary.go_to(first);
        itinerary
    }

    /// Adds its programs to the list, unless they are in it.
    pub fn save(&self, programs: &mut Vec<Arc<Program>>) -> saved::Itinerary {
        let Self { program, queued, joining, next } = self;
        let mut list = |program: &Arc<Program>| {
            programs.iter().position(|listed| Arc::ptr_eq(listed, program)).unwrap_or_else(|| {
                programs.push(program.clone());
                programs.len() - 1
            })
        };
        let next = match *next {
            Next::Draw => saved::Next::Draw,
            Next::Column(column) => saved::Next::Column(column),
            Next::Nothing => saved::Next::Nothing,
        };
        saved::Itinerary {
            program: list(program),
            queued: queued.as_ref().map(&mut list),
            joining: joining.as_ref().map(list),
            next,
        }
    }

    pub fn restore(saved: saved::Itinerary, programs: &[Arc<Program>]) -> Option<Self> {
        let saved::Itinerary { program, queued, joining, next } = saved;
        require(queued.into_iter().chain(joining).all(|position| position < programs.len()))?;
        let joining = joining.map(|joining| programs[joining].clone());
        let (program, queued) = (programs.get(program)?.clone(), queued.map(|queued| programs[queued].clone()));
        let next = match next {
            saved::Next::Draw => Next::Draw,
            saved::Next::Column(at) => {
                require(program.legs.get(at.level)?.columns.contains(&at.column))?;
                Next::Column(at)
            }
            saved::Next::Nothing => Next::Nothing,
        };
        Some(Self { program, queued, joining, next })
    }

    pub fn change(&mut self, change: Change, program: Arc<Program>) {
        let is_empty = || Self::new(program.clone()).next == Next::Nothing;
        match (change, self.next) {
            (Change::Queue, Next::Column(_)) => self.queued = Some(program),
            (Change::Join, Next::Column(_) | Next::Draw) if !is_empty() => self.joining = Some(program),
            _ => *self = Self::new(program),
        }
    }

    #[inline]
    pub fn level(&self, at: Column) -> Option<&Arc<Level>> {
        self.program.legs.get(at.level).map(|leg| &leg.level)
    }

    #[inline]
    pub fn ends_level(&self, at: Column) -> bool {
        self.program.legs.get(at.level).is_some_and(|leg| at.column + 1 == leg.columns.end)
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
        if let Some(joining) = self.joining.take_if(|_| self.next == Next::Nothing) {
            *self = Self::new(joining);
        }
    }
}
