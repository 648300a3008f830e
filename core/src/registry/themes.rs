//! Themes and their order, with names turned into indices.

use super::{EntryIndex, PropIndex, ThemeIndex};
use crate::project::{Project, Theme, ThemeTurn};

#[derive(Debug)]
pub(crate) struct Themes {
    pub turns: Vec<TurnRule>,
    /// For each theme, sorted by the prop that gives way.
    swaps: Vec<Swaps>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnRule {
    pub theme: ThemeIndex,
    pub length: (f64, f64),
    pub transition: Option<EntryIndex>,
}

#[derive(Debug)]
pub(crate) struct Swaps(Vec<(PropIndex, PropIndex)>);

impl Swaps {
    #[inline]
    pub fn of(&self, prop: PropIndex) -> PropIndex {
        self.0.binary_search_by_key(&prop, |&(from, _)| from).map_or(prop, |position| self.0[position].1)
    }
}

impl Themes {
    /// `None` if a name refers to nothing.
    pub fn new(project: &Project) -> Option<Self> {
        let prop = |id| project.props.position(id).map(PropIndex::at);
        let turn = |ThemeTurn { theme, length, transition }: &ThemeTurn| {
            let transition = match transition {
                Some(id) => Some(EntryIndex::at(project.registry.position(id)?)),
                None => None,
            };
            Some(TurnRule { theme: ThemeIndex::at(project.themes.position(theme)?), length: *length, transition })
        };
        let mut swaps = Vec::new();
        for Theme { swaps: own, .. } in project.themes.values() {
            let mut own: Vec<_> = own.iter().map(|(from, to)| prop(from).zip(prop(to))).collect::<Option<_>>()?;
            own.sort_unstable();
            swaps.push(Swaps(own));
        }
        Some(Self { turns: project.pacing.themes.iter().map(turn).collect::<Option<_>>()?, swaps })
    }

    /// The turn with that number, counted from the start of a run. `None` where there is no order.
    #[inline]
    pub fn turn(&self, number: u64) -> Option<&TurnRule> {
        self.turns.get(number.checked_rem(self.turns.len() as u64)? as usize)
    }

    /// The theme of that turn.
    #[inline]
    pub fn theme(&self, number: u64) -> Option<ThemeIndex> {
        self.turn(number).map(|turn| turn.theme)
    }

    /// The numbers of one round of turns. Without an order there is one, which has no theme.
    pub fn round(&self) -> std::ops::Range<u64> {
        0..self.turns.len().max(1) as u64
    }

    /// The prop that spawns in that one's place.
    #[inline]
    pub fn swapped(&self, theme: Option<ThemeIndex>, prop: PropIndex) -> PropIndex {
        theme.map_or(prop, |theme| self.swaps[theme.get()].of(prop))
    }

    /// What each theme spawns in its place.
    pub fn stand_ins(&self, prop: PropIndex) -> impl Iterator<Item = PropIndex> {
        self.swaps.iter().map(move |swaps| swaps.of(prop))
    }

    pub fn is_transition(&self, entry: EntryIndex) -> bool {
        self.turns.iter().any(|turn| turn.transition == Some(entry))
    }
}
