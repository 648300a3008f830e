//! Long trial runs, which look for a run that ends.

use super::escape::{Cursor, STRETCH};
use super::planner::{Due, Planner};
use super::turn::Turn;
use super::{Bar, TrackError};
use crate::registry::{Distance, EntryIndex, Registry, SocketIndex};

/// How a trial run ended.
pub(crate) struct Stop {
    pub error: TrackError,
    pub distance: Distance,
    /// Of the last exit.
    pub socket: SocketIndex,
    /// Each entry that could be drawn there, and what kept it out.
    pub bars: Vec<(EntryIndex, Bar)>,
    /// For each entry, how often the guarantee turned it down on the way.
    pub refusals: Vec<u32>,
}

/// One trial run.
#[derive(Clone, Copy)]
pub(crate) struct LongRun {
    pub seed: u64,
    /// Where it starts on empty ground, and in which turn of the themes. `None`: it is that seed's real run.
    pub from: Option<(SocketIndex, Distance, u64)>,
    pub until: Distance,
    /// The most chunks that it places.
    pub chunks: u64,
}

/// The distance over which the generator looks ahead. A trial that starts along the way and ends within
/// this has started where no run would have gone.
pub(crate) fn foresight(registry: &Registry) -> Distance {
    Distance((registry.spawn_distance + registry.despawn_distance).0 * STRETCH) + registry.entry_extremes.longest
}

impl LongRun {
    pub fn stop(self, registry: &Registry, is_cancelled: &dyn Fn() -> bool) -> Option<Stop> {
        let mut planner = Planner::new(registry, self.seed);
        if let Some((socket, start, number)) = self.from {
            let index = registry.rules.opening.len().max(1) as u64;
            planner.restart(
                registry,
                Cursor { socket, start, index, turn: Turn { number, ..Turn::FIRST }, ..Cursor::ORIGIN },
            );
        }
        let mut refusals = vec![0; registry.rules.entries.len()];
        let error = loop {
            let done = match planner.next_due(registry) {
                (player, _) if player >= self.until || planner.placed >= self.chunks || is_cancelled() => return None,
                (_, Due::Retire) => {
                    planner.retire(registry);
                    continue;
                }
                (_, Due::Decide) => planner.decide(registry, |_| {}).map(drop),
                (_, Due::Place(head)) => planner.place(registry, head).map(drop),
            };
            for (entry, _) in planner.rejections().iter().filter(|(_, bar)| *bar == Bar::Unwinnable) {
                refusals[entry.get()] += 1;
            }
            if let Err(error) = done {
                break error;
            }
        };
        let Cursor { start: distance, socket, .. } = *planner.cursor(0);
        let counts = self.from.is_none_or(|(_, start, _)| distance > start + foresight(registry));
        counts.then(|| Stop { error, distance, socket, bars: planner.rejections().to_vec(), refusals })
    }
}
