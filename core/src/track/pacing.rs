//! What a branch remembers of its past, and what the pacing rules make of it.

use super::{Bar, saved};
use crate::registry::{Distance, EntryIndex, Rules};

/// Which pacing rules still hold for a draw. They yield in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Leniency {
    Strict,
    NoBreather,
    NoTags,
    NoCooldown,
}

impl Leniency {
    pub const ALL: [Self; 4] = [Self::Strict, Self::NoBreather, Self::NoTags, Self::NoCooldown];
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub previous: Option<EntryIndex>,
    hard_in_a_row: u32,
    /// For each entry, the first chunk index at which its cooldown is over.
    ready: Vec<u64>,
    /// For each set piece, the distance from which it is due.
    due: Vec<Distance>,
    /// For each drop, where it last came.
    pub dropped: Vec<Distance>,
}

impl History {
    pub fn restart(&mut self, rules: &Rules, start: Distance) {
        self.dropped.clear();
        self.dropped.resize(rules.drops.len(), start);
        (self.previous, self.hard_in_a_row) = (None, 0);
        self.ready.clear();
        self.ready.resize(rules.entries.len(), 0);
        self.due.clear();
        self.due.extend(rules.set_pieces.iter().map(|piece| piece.at));
    }

    /// Like `clone_from`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        (self.previous, self.hard_in_a_row) = (other.previous, other.hard_in_a_row);
        self.ready.clone_from(&other.ready);
        self.due.clone_from(&other.due);
        self.dropped.clone_from(&other.dropped);
    }

    pub fn save(&self) -> saved::History {
        let Self { previous, hard_in_a_row, ready, due, dropped } = self.clone();
        let [due, dropped] = [due, dropped].map(|list| list.into_iter().map(|distance| distance.0).collect());
        saved::History { previous, hard_in_a_row, ready, due, dropped }
    }

    pub fn restore(rules: &Rules, saved: saved::History) -> Option<Self> {
        let saved::History { previous, hard_in_a_row, ready, due, dropped } = saved;
        saved::require(dropped.len() == rules.drops.len())?;
        saved::require(ready.len() == rules.entries.len() && due.len() == rules.set_pieces.len())?;
        saved::require(previous.is_none_or(|entry| entry.get() < rules.entries.len()))?;
        let [due, dropped] = [due, dropped].map(|list| list.into_iter().map(Distance).collect());
        Some(Self { previous, hard_in_a_row, ready, due, dropped })
    }

    /// The rule that bars the entry from being the chunk with that index.
    #[inline]
    pub fn bar(&self, rules: &Rules, entry: EntryIndex, index: u64, leniency: Leniency) -> Option<Bar> {
        let rule = &rules.entries[entry.get()];
        let previous = || self.previous.map(|previous| &rules.entries[previous.get()]);
        if !rule.is_paced {
            None
        } else if leniency < Leniency::NoCooldown && index < self.ready[entry.get()] {
            Some(Bar::Cooldown { chunks: self.ready[entry.get()] - index })
        } else if leniency < Leniency::NoTags && rule.is_never_after(previous()) {
            Some(Bar::NeverAfter)
        } else if leniency < Leniency::NoTags && rule.is_only_after_others(previous()) {
            Some(Bar::OnlyAfter)
        } else if leniency < Leniency::NoBreather && rule.is_hard && self.hard_in_a_row >= rules.hard_in_a_row {
            Some(Bar::Breather)
        } else {
            None
        }
    }

    #[inline]
    pub fn is_due(&self, set_piece: usize, start: Distance) -> bool {
        self.due[set_piece] <= start
    }

    /// Notes that the entry became the chunk with that index and start.
    #[inline]
    pub fn record(&mut self, rules: &Rules, entry: EntryIndex, index: u64, start: Distance) {
        let rule = &rules.entries[entry.get()];
        self.previous = Some(entry);
        self.hard_in_a_row = if rule.is_hard { self.hard_in_a_row.saturating_add(1) } else { 0 };
        self.ready[entry.get()] = index + 1 + u64::from(rule.cooldown);
        let mut pieces = rules.set_pieces.iter().zip(&mut self.due);
        if let Some((piece, due)) = pieces.find(|(piece, due)| piece.entry == entry && **due <= start) {
            let next = |every: Distance| piece.at + Distance(((start - piece.at).0 / every.0 + 1) * every.0);
            *due = piece.every.map_or(Distance::NEVER, next);
        }
    }
}
