//! Traces a route back from a search.

use super::postures::{Posture, Postures};
use super::search::{Change, Search, Witness};
use crate::motion::{Action, Input, Motion, Move, Player, Route, TOUCH};

/// The most ticks in one history, where a move takes one word.
const BLOCK: u64 = 1 << 14;

/// The survivors of every tick that was taken.
#[derive(Default)]
struct History<const WORDS: usize> {
    /// Each tick, with the end of its part of `changes`.
    ticks: Vec<(u64, usize)>,
    lanes: Vec<Postures<WORDS>>,
    changes: Vec<Change<WORDS>>,
}

impl<const WORDS: usize> Witness<WORDS> for History<WORDS> {
    fn survived(&mut self, search: &Search<WORDS>) {
        self.lanes.extend_from_slice(&search.lanes);
        self.changes.extend_from_slice(&search.changes);
        self.ticks.push((search.tick, self.changes.len()));
    }
}

impl<const WORDS: usize> History<WORDS> {
    /// Replaces it with the ticks that the search survives before `until`.
    fn record(&mut self, motion: &Motion, search: &mut Search<WORDS>, until: u64) {
        self.ticks.clear();
        self.lanes.clear();
        self.changes.clear();
        search.run(motion, until, self).ok();
    }

    /// The survivor of a recorded tick that is doing least, nearest the middle.
    fn calmest(&self, motion: &Motion, index: usize) -> Option<Player> {
        let tick = self.ticks[index].0;
        let survivors = (0..motion.runner().lanes).flat_map(|lane| {
            self.in_lane(index, lane).filter_map(move |(leaving, postures)| {
                Some(Player { tick, lane, leaving, moving: begun(postures.iter().next()?, tick), avatar: None })
            })
        });
        survivors.min_by_key(|player| {
            (player.leaving.is_some(), player.moving.is_some(), player.lane.abs_diff(motion.start_lane()))
        })
    }

    /// A survivor of a recorded tick that becomes `player`, which is of the next, with no input.
    fn before(&self, motion: &Motion, index: usize, player: Player, reaction: u64) -> Option<Player> {
        let (now, tick, busy) = (player.tick, self.ticks[index].0, reaction.max(motion.change_ticks));
        let has_ended = |(kind, since): (Move, u64)| {
            now - since >= reaction && motion.arc(kind, since).to <= motion.tick_distance(now) + TOUCH
        };
        self.in_lane(index, player.lane).find_map(|(leaving, postures)| {
            if leaving.filter(|(_, since)| now - since < busy) != player.leaving {
                return None;
            }
            let moving = match player.moving {
                Some((kind, since)) => postures.contains(Some((kind, tick - since))).then_some(player.moving)?,
                None => postures.iter().map(|it| begun(it, tick)).find(|moving| moving.is_none_or(has_ended))?,
            };
            Some(Player { tick, lane: player.lane, leaving, moving, avatar: None })
        })
    }

    /// The survivors of one recorded tick that are in a lane or on their way to it.
    fn in_lane(&self, index: usize, lane: u32) -> impl Iterator<Item = (Option<(u32, u64)>, &Postures<WORDS>)> {
        let settled = &self.lanes[index * (self.lanes.len() / self.ticks.len()) + lane as usize];
        let first = index.checked_sub(1).map_or(0, |before| self.ticks[before].1);
        let arriving = self.changes[first..self.ticks[index].1].iter().filter(move |change| change.to == lane);
        std::iter::once((None, settled))
            .chain(arriving.map(|change| (Some((change.from, change.since)), &change.postures)))
    }
}

/// Runs the search to `end` or until it closes, then walks back along one survivor, taking an input
/// only where the runner cannot have been in the same state a tick before.
///
/// Only one block's history is kept at a time: the others are run again from their checkpoints.
pub(super) fn trace<const WORDS: usize>(motion: &Motion, mut search: Search<WORDS>, end: u64) -> Option<Route> {
    let (first_tick, reaction) = (search.tick, search.standard.reaction_ticks(motion));
    let mut ahead = std::mem::take(&mut search.upcoming);
    let (mut blocks, mut history) = (Vec::new(), History::default());
    while search.tick < end && search.closed.is_none() {
        let until = end.min(search.tick + BLOCK / WORDS as u64);
        let reach = motion.tick_distance(until);
        search.upcoming.extend(ahead.drain(..ahead.partition_point(|hazard| hazard.from <= reach)));
        blocks.push((search.clone(), until));
        history.record(motion, &mut search, until);
    }

    let (mut player, mut inputs, mut last_tick) = (None::<Player>, Vec::new(), None);
    for (age, (mut search, until)) in blocks.into_iter().rev().enumerate() {
        if age > 0 {
            history.record(motion, &mut search, until);
        }
        for index in (0..history.ticks.len()).rev() {
            let mut earlier = match player {
                Some(player) => history.before(motion, index, player, reaction)?,
                None => history.calmest(motion, index)?,
            };
            last_tick.get_or_insert(earlier.tick);
            undo_inputs(&mut earlier, &mut inputs);
            player = Some(earlier);
        }
    }
    inputs.reverse();
    // The search skips quiet ticks, and remembers moves until the reaction time has passed.
    let mut start = Player { tick: first_tick, ..player? };
    let here = start.distance(motion);
    start.leaving = start.leaving.filter(|(_, since)| first_tick - since < motion.change_ticks);
    start.moving = start.moving.filter(|&(kind, since)| motion.arc(kind, since).to > here + TOUCH);
    Some(Route { start, inputs, end: last_tick? + 1, hazards: Vec::new() })
}

fn begun(posture: Posture, tick: u64) -> Option<(Move, u64)> {
    posture.map(|(kind, age)| (kind, tick - age))
}

/// Takes back the inputs that were given at the runner's tick, and lists them.
fn undo_inputs(player: &mut Player, inputs: &mut Vec<(u64, Action)>) {
    let tick = player.tick;
    if let Some((from, _)) = player.leaving.take_if(|(_, since)| *since == tick) {
        inputs.push((tick, Action::Press(if from > player.lane { Input::Left } else { Input::Right })));
        player.lane = from;
    }
    if let Some((kind, _)) = player.moving.take_if(|(_, since)| *since == tick) {
        inputs.push((tick, Action::Press(if kind == Move::Jump { Input::Jump } else { Input::Slide })));
    }
}
