//! Which theme a branch is in, and when the next begins.

use super::escape::Cursor;
use crate::random::{Random, Stream};
use crate::registry::{Conditions, Distance, EntryIndex, Registry, ThemeIndex};

/// One theme's turn in a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub seed: u64,
    /// How many came before it.
    pub number: u64,
    /// A chunk that starts here or later belongs to the next, once that one's transition has been placed.
    pub until: Distance,
}

impl Turn {
    /// The first, before it has begun.
    pub const FIRST: Self = Self { seed: 0, number: 0, until: Distance::NEVER };

    /// It, with its first chunk at that distance.
    pub fn begun(self, registry: &Registry, start: Distance) -> Self {
        let Some(rule) = registry.rules.themes.turn(self.number) else { return self };
        let length = Random::new(self.seed, Stream::Themes, &[self.number]).between(rule.length);
        Self { until: start + Distance::from_metres(length).max(Distance::TICK), ..self }
    }
}

impl Cursor {
    /// The entry that is due here as the next theme's first chunk.
    #[inline]
    pub fn transition(&self, registry: &Registry) -> Option<EntryIndex> {
        (self.start >= self.turn.until).then(|| registry.rules.themes.turn(self.turn.number + 1)?.transition)?
    }

    /// The turn in which that entry, or one that is drawn, would be placed here.
    #[inline]
    pub fn turn_with(&self, registry: &Registry, entry: Option<EntryIndex>) -> Turn {
        if self.start < self.turn.until || self.transition(registry).is_some_and(|due| Some(due) != entry) {
            return self.turn;
        }
        Turn { number: self.turn.number + 1, ..self.turn }.begun(registry, self.start)
    }

    #[inline]
    pub fn theme_with(&self, registry: &Registry, entry: Option<EntryIndex>) -> Option<ThemeIndex> {
        registry.rules.themes.theme(self.turn_with(registry, entry).number)
    }

    /// What a draw here goes by.
    #[inline]
    pub fn conditions<'a>(&self, registry: &'a Registry, difficulty_override: Option<f64>) -> Conditions<'a> {
        registry.schedule.at(self.start, difficulty_override).in_theme(self.theme_with(registry, None))
    }

    /// The entry that the opening or a theme's transition puts here, if it fits the socket.
    #[inline]
    pub fn scripted(&self, registry: &Registry) -> Option<EntryIndex> {
        let joins = |&entry: &EntryIndex| registry.rule(entry).joins(self.socket);
        registry.rules.opening_at(self.index).filter(joins).or_else(|| self.transition(registry).filter(joins))
    }
}
