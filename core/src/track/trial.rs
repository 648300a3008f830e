//! Trial runs and searches from which `check` learns what geometry and the guarantee allow.

use std::collections::VecDeque;

use super::branches::Branches;
use super::escape::{Clash, Cursor, NoEscape, STRETCH, Search, Terms};
use super::guarantee::{Ahead, Guard, Trial, routes_at};
use super::planner::{Due, Planner};
use super::space::Space;
use super::turn::Turn;
use super::{Bar, TrackError};
use crate::registry::{ChunkIndex, Distance, EntryIndex, Registry, SocketIndex};

/// The most chunks in a straight line before or after an entry that is tried alone.
const LINE: usize = 64;
/// The distance at which the hazards of an entry are tried alone.
const RUN_UP: Distance = Distance(100_000_000_000);

/// Where a trial starts, on empty ground, at that distance of the run and in that turn of the themes.
fn cursor_at(registry: &Registry, start: Distance, number: u64) -> Cursor {
    let index = if start == Distance::ZERO { 0 } else { registry.rules.opening.len().max(1) as u64 };
    Cursor { start, index, turn: Turn { number, ..Turn::FIRST }, ..Cursor::ORIGIN }
}

/// If every track from `start` runs into itself before `until`, two chunks that overlap on one.
///
/// Where there are too many tracks to try them all, a trial run has the last word.
pub(crate) fn unavoidable_clash(registry: &Registry, start: Distance, until: Distance) -> Option<Clash> {
    let mut search = Search::default();
    search.fuel = 1_000_000;
    let window = registry.spawn_distance + registry.despawn_distance + registry.entry_extremes.longest;
    let terms = Terms {
        difficulty_override: None,
        ordinal: if start == Distance::ZERO { 0 } else { u32::MAX.into() },
        spare_branches: u32::MAX,
        takes_any_fork: true,
        length: window,
        patience: 20_000,
    };
    let origin = cursor_at(registry, start, 0);
    if start + Distance(window.0 * STRETCH) > until {
        return None;
    }
    let why = search.find(registry, &mut Space::new(registry), &Branches::default(), origin, terms).err()?;
    let is_certain =
        why == NoEscape::Exhausted && registry.rules.set_pieces.is_empty() && registry.rules.themes.turns.is_empty();
    let gets_stuck = || matches!(trial_run(registry, 0, start, 200, &mut Vec::new()), Err(TrackError::Stuck { .. }));
    search.clash.filter(|_| is_certain || gets_stuck())
}

/// Each of those chunks, placed end to end and left by those exits, that overlaps an earlier one
/// while both are alive: its position, and the earlier one's.
pub(crate) fn level_overlaps(
    registry: &Registry,
    ways: impl Iterator<Item = (ChunkIndex, usize)>,
) -> impl Iterator<Item = (usize, usize)> {
    let (mut space, mut alive, mut cursor) = (Space::new(registry), VecDeque::new(), Cursor::ORIGIN);
    ways.take_while(|_| registry.levels_can_cross).filter_map(move |(chunk, exit)| {
        let body = cursor.body_of(registry, chunk, cursor.index);
        while let Some(gone) = alive.pop_front_if(|&mut oldest| space.body(oldest).leaves < body.appears) {
            space.remove(gone);
        }
        let earlier = space.clash(&body, registry, &Branches::default()).map(|earlier| earlier.index as usize);
        alive.push_back(space.insert(body));
        cursor = cursor.past(registry, chunk, exit, cursor.socket);
        earlier.map(|earlier| (body.index as usize, earlier))
    })
}

/// Whether the entry has room after a straight line, with another behind each exit, all as long as the window.
/// `straights` has the entry that those are made of for each socket.
pub(crate) fn fits_between(registry: &Registry, entry: EntryIndex, straights: &[Option<EntryIndex>]) -> bool {
    let (mut space, window) = (Space::new(registry), registry.spawn_distance + registry.despawn_distance);
    space.reserve(32);
    let mut place = |at: &Cursor, entry: EntryIndex| {
        let body = at.body(registry, entry, at.index);
        space.clash(&body, registry, &Branches::default()).is_none().then(|| space.insert(body))
    };
    let line = |from: Cursor, socket: SocketIndex| {
        let straight = straights[socket.0 as usize]?;
        let count =
            usize::try_from(window.0 / registry.geometry(registry.rule(straight).chunk).shortest.0.max(1) + 2).ok()?;
        let cursors = std::iter::successors(Some(from), move |at| Some(at.through(registry, straight, 0)));
        (count <= LINE).then(|| cursors.take(count).map(move |at| (at, straight)))
    };
    let mut lay_out = || {
        let (rule, mut at) = (registry.rule(entry), Cursor::ORIGIN);
        for (cursor, straight) in line(at, rule.socket)? {
            place(&cursor, straight)?;
            at = cursor.through(registry, straight, 0);
        }
        place(&at, entry)?;
        rule.exit_sockets.iter().enumerate().try_for_each(|(exit, &socket)| {
            let from = Cursor { lines: [0, exit as u8], ..at.through(registry, entry, exit) };
            line(from, socket)?.try_for_each(|(cursor, straight)| place(&cursor, straight).map(drop))
        })
    };
    lay_out().is_some()
}

/// Whether the guarantee can be kept through the entry after a clear stretch.
pub(crate) fn can_be_passed(registry: &Registry, entry: EntryIndex) -> bool {
    routes_at(registry, RUN_UP).is_none_or(|routes| {
        let cursor = Cursor { start: RUN_UP, ..Cursor::ORIGIN };
        let trial = Trial { registry, seed: 0, difficulty_override: None, cursor, entry, routes: &routes };
        Guard::new(registry, &routes).mend(trial, Ahead::Nothing).is_some()
    })
}

/// What [`can_be_passed`] depends on, besides the entry, its compiled chunk and the run's settings.
pub(crate) fn passing_conditions(registry: &Registry) -> Option<[f64; 2]> {
    registry.has_fixed_hazards.then(|| [registry.schedule.at(RUN_UP, None).difficulty, registry.reach_back()])
}

/// An entry that no trial has yet found room for.
pub(crate) struct Unplaced {
    pub entry: EntryIndex,
    pub attempts: u32,
    pub clash: Option<Clash>,
}

/// Runs so many chunks from that distance, and on while any entry in `unplaced` has attempts left.
/// It takes those out that it finds room for.
pub(crate) fn trial_run(
    registry: &Registry,
    seed: u64,
    start: Distance,
    chunks: u64,
    unplaced: &mut Vec<Unplaced>,
) -> Result<(), TrackError> {
    let mut planner = Planner::new(registry, seed);
    planner.restart(registry, cursor_at(registry, start, if start == Distance::ZERO { 0 } else { seed }));
    let mut fuel = 8 * chunks;
    while planner.placed < chunks || (!unplaced.is_empty() && planner.placed < 4 * chunks) {
        match planner.next_due(registry).1 {
            Due::Retire => planner.retire(registry),
            Due::Decide => _ = planner.decide(registry, |_| {})?,
            Due::Place(head) => {
                // On empty ground anything fits, but the first chunks are not where most entries go.
                if planner.placed >= 3 {
                    unplaced.retain_mut(|entry| fuel == 0 || !has_room(&mut planner, registry, head, entry, &mut fuel));
                }
                planner.place(registry, head)?;
            }
        }
    }
    Ok(())
}

fn has_room(planner: &mut Planner, registry: &Registry, head: usize, unplaced: &mut Unplaced, fuel: &mut u64) -> bool {
    let Err((bar, clash)) = planner.probe(registry, head, unplaced.entry) else { return true };
    if matches!(bar, Bar::Overlap { .. } | Bar::Height | Bar::Pocket | Bar::Unwinnable) {
        *fuel -= 1;
        unplaced.attempts += 1;
        unplaced.clash = unplaced.clash.or(clash);
    }
    false
}
