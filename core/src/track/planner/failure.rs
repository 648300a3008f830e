//! Says why a run cannot go on.

use super::{Head, Planner};
use crate::registry::{EntryIndex, Registry};
use crate::track::guarantee::Trial;
use crate::track::{Bar, Place, TrackError};

impl Planner {
    /// Why the last pick turned entries down that it had drawn.
    pub fn rejections(&self) -> &[(EntryIndex, Bar)] {
        self.scratch.rejections()
    }

    /// Why nothing fits the only branch.
    #[cold]
    pub(super) fn failure(&mut self, registry: &Registry, difficulty: f64) -> TrackError {
        let Head { cursor, history, routes, .. } = &self.heads[0];
        let place = Box::new(Place {
            seed: self.seed,
            index: cursor.index,
            distance: cursor.start.metres(),
            position: cursor.world_from_entry.position,
            after: history.previous.map(|entry| registry.entry_id(entry).clone()),
        });
        let overlaps = |(_, bar): &(EntryIndex, Bar)| matches!(bar, Bar::Overlap { .. } | Bar::Height);
        let unwinnable =
            self.scratch.rejections().iter().find(|(_, bar)| *bar == Bar::Unwinnable).map(|&(entry, _)| entry);
        if registry.rules.entries.is_empty() {
            TrackError::EmptyRegistry
        } else if let (Some(entry), Some(routes), Some(guard)) = (unwinnable, routes, &mut self.scratch.guard) {
            let (seed, difficulty_override) = (self.seed, self.difficulty_override);
            let recent = self.nodes.range(self.nodes.len().saturating_sub(8)..);
            let before =
                recent.filter_map(|node| Some((node.start, node.exit?.into(), node.fill_spec(registry, seed)?)));
            let trial = Trial { registry, seed, difficulty_override, cursor: *cursor, entry, routes };
            TrackError::Unwinnable { place, blockers: guard.blockers(trial, before) }
        } else if self.scratch.rejections().iter().any(overlaps) {
            TrackError::Stuck { place }
        } else {
            TrackError::NothingEligible { place, socket: registry.rules.socket_name(cursor.socket), difficulty }
        }
    }
}
