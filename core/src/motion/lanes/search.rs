//! The search behind a frontier: all living runners, stepped together.
//!
//! A runner's state is its lane or lane change, its posture, and the time since its last input.
//! The last follows from the ages of the other two, which are therefore kept until the reaction time
//! has passed. So each lane, and each lane change under way, needs only one set of postures.
//!
//! A lane change is left out when a runner in the same posture is already in the target lane, or
//! set out for it earlier: that runner can copy all its later inputs, and occupies no more lanes.

use std::collections::VecDeque;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::postures::Postures;
use super::scout::{News, Scout};
use crate::motion::{Closed, Form, Hazard, Motion, Move, Player, Standard, TOUCH};

/// The most hazards by which the scout may be ahead of the search.
const LEAD: usize = 96;

/// The runners that began one lane change at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "[u64; WORDS]: Serialize + DeserializeOwned")]
pub(super) struct Change<const WORDS: usize> {
    pub since: u64,
    pub from: u32,
    pub to: u32,
    pub postures: Postures<WORDS>,
}

impl<const WORDS: usize> Change<WORDS> {
    /// A number for each ordered pair of neighbouring lanes.
    #[inline(always)]
    fn way(from: u32, to: u32) -> usize {
        2 * to as usize + usize::from(from > to)
    }
}

/// Is told of each tick that runners survive.
pub(super) trait Witness<const WORDS: usize> {
    fn survived(&mut self, search: &Search<WORDS>);
}

impl<const WORDS: usize> Witness<WORDS> for () {
    #[inline(always)]
    fn survived(&mut self, _: &Search<WORDS>) {}
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "[u64; WORDS]: Serialize + DeserializeOwned")]
pub(in crate::motion) struct Search<const WORDS: usize> {
    pub standard: Standard,
    /// The next tick to take. The ages in the sets are those of the tick before.
    pub tick: u64,
    pub closed: Option<Closed>,
    /// For each move, the earliest tick at which one that is still in the sets can have begun.
    oldest: [u64; 2],
    /// The runners that are free to change lanes.
    pub(super) lanes: Vec<Postures<WORDS>>,
    /// Oldest first.
    pub(super) changes: Vec<Change<WORDS>>,
    /// Hazards that have begun, and those that have not, nearest first. Both include any margin.
    active: Vec<Hazard>,
    pub upcoming: VecDeque<Hazard>,
    /// The farthest end of any hazard so far.
    pub horizon: f64,
    /// Scratch: the postures under way along each [`Change::way`].
    #[serde(skip)]
    under_way: Vec<Postures<WORDS>>,
    #[serde(skip)]
    scout: Scout,
}

impl<const WORDS: usize> Clone for Search<WORDS> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.standard, 0);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.standard, self.tick, self.closed, self.oldest) =
            (source.standard, source.tick, source.closed, source.oldest);
        self.horizon = source.horizon;
        self.lanes.clone_from(&source.lanes);
        self.changes.clone_from(&source.changes);
        self.active.clone_from(&source.active);
        self.upcoming.clone_from(&source.upcoming);
        self.scout.copy_from(&source.scout);
    }
}

impl<const WORDS: usize> Search<WORDS> {
    /// A search without runners.
    pub fn new(standard: Standard, lanes: u32) -> Self {
        Self {
            standard,
            tick: 0,
            closed: None,
            oldest: [0; 2],
            lanes: vec![Postures::NONE; lanes as usize],
            changes: Vec::new(),
            active: Vec::new(),
            upcoming: VecDeque::new(),
            horizon: 0.0,
            under_way: Vec::new(),
            scout: Scout::default(),
        }
    }

    /// Replaces all runners by an upright one in each of the lanes whose bit is set.
    pub fn place(&mut self, tick: u64, lanes: u32) {
        (self.tick, self.oldest, self.closed) = (tick, [tick; 2], None);
        self.changes.clear();
        self.scout.recall();
        for (lane, postures) in self.lanes.iter_mut().enumerate() {
            *postures = if lanes >> lane & 1 != 0 { Postures::UPRIGHT } else { Postures::NONE };
        }
    }

    /// Replaces all runners by that one, who has had no input at its tick.
    pub fn place_player(&mut self, player: &Player) {
        self.place(player.tick, 0);
        let mut postures = Postures::NONE;
        postures.upright = player.moving.is_none();
        if let Some((kind, since)) = player.moving {
            postures.insert(kind, player.tick - 1 - since);
            self.oldest[kind as usize] = since;
        }
        match player.leaving {
            Some((from, since)) => self.changes.push(Change { since, from, to: player.lane, postures }),
            None => self.lanes[player.lane as usize] = postures,
        }
    }

    pub fn reserve(&mut self, motion: &Motion, hazards: usize) {
        let ways = 2 * self.lanes.len();
        self.changes.reserve(ways * (motion.change_ticks.max(motion.reaction_ticks) as usize + 1));
        self.under_way.reserve(ways);
        self.active.reserve(hazards);
        self.upcoming.reserve(hazards + LEAD);
        self.scout.reserve(self.lanes.len());
    }

    pub fn add(&mut self, motion: &Motion, hazard: Hazard) {
        let hazard = if self.standard == Standard::Fair { hazard.with_margin(motion) } else { hazard };
        self.horizon = self.horizon.max(hazard.to);
        let later = self.upcoming.iter().rev().take_while(|other| other.from > hazard.from).count();
        if self.upcoming.len() - later < self.scout.passed() {
            self.scout.recall();
        }
        self.upcoming.insert(self.upcoming.len() - later, hazard);
    }

    fn hazards(&self) -> impl Iterator<Item = &Hazard> {
        self.active.iter().chain(&self.upcoming)
    }

    /// Whether stepping it with that motion stays within bounds, whatever a saved copy held.
    pub fn fits(&self, motion: &Motion) -> bool {
        let lanes = motion.runner().lanes;
        let is_sound = |change: &Change<WORDS>| change.from.max(change.to) < lanes && change.since < self.tick;
        self.lanes.len() == lanes as usize
            && self.tick <= motion.tick_at(f64::MAX)
            && self.oldest.iter().all(|&oldest| oldest <= self.tick && self.tick - oldest <= Postures::<WORDS>::AGES)
            && self.changes.iter().all(is_sound)
    }

    /// Whether some runner gets past all hazards by doing nothing.
    pub fn can_coast(&self, motion: &Motion) -> bool {
        let height = motion.runner().height;
        let blocking = self.hazards().filter(|hazard| hazard.form.hits_grounded(height));
        let blocked = blocking.fold(0, |lanes, hazard| lanes | hazard.lanes);
        self.lanes.iter().enumerate().any(|(lane, postures)| postures.upright && blocked >> lane & 1 == 0)
    }

    /// Whether the scout gets past all hazards, given that none will be added before the tick `certain`.
    /// The search stays behind, and leaps only to where nothing earlier matters.
    pub fn scout(&mut self, motion: &Motion, certain: u64) -> bool {
        while self.closed.is_none() && self.active.is_empty() {
            if !self.scout.is_out() {
                self.scout.set_out(self.tick, self.lanes.iter().map(|postures| postures.upright));
            }
            match self.scout.go(motion, self.standard, &self.upcoming, certain) {
                News::Lost => break,
                News::Alive => return self.upcoming.len() <= LEAD,
                News::Rested(tick) => {
                    self.upcoming.drain(..self.scout.passed());
                    self.place(tick, u32::MAX);
                }
            }
        }
        false
    }

    /// Takes every tick before `end`.
    pub(super) fn run(&mut self, motion: &Motion, end: u64, witness: &mut impl Witness<WORDS>) -> Result<(), Closed> {
        let reaction = self.standard.reaction_ticks(motion);
        self.scout.recall();
        let rested = Postures::at_least(reaction);
        let memory = motion.move_ticks.max(reaction) + 1;
        self.under_way.resize(2 * self.lanes.len(), Postures::NONE);
        let mut quiet_until = self.next_hazard_tick(motion);
        while self.closed.is_none() && self.tick < end {
            // With a runner upright in every lane, only the moves begun shortly before a hazard matter.
            let resume = quiet_until.min(end).saturating_sub(memory);
            if resume > self.tick && self.lanes.iter().all(|postures| postures.upright) {
                self.place(resume, u32::MAX);
            }
            let here = motion.tick_distance(self.tick);
            let finished = self.finished_moves(motion, here, reaction);
            self.take_inputs(&finished, &rested, reaction, reaction.max(motion.change_ticks));
            if self.tick >= quiet_until {
                self.collide(motion, here);
                quiet_until = self.next_hazard_tick(motion);
            }
            if self.closed.is_none() {
                witness.survived(self);
                self.tick += 1;
            }
        }
        self.closed.map_or(Ok(()), Err)
    }

    fn next_hazard_tick(&self, motion: &Motion) -> u64 {
        if self.active.is_empty() {
            self.upcoming.front().map_or(u64::MAX, |next| motion.tick_at(next.from))
        } else {
            0
        }
    }

    /// The moves that are over at this tick, and whose reaction time has passed.
    #[inline(always)]
    fn finished_moves(&mut self, motion: &Motion, here: f64, reaction: u64) -> Postures<WORDS> {
        let mut finished = Postures::NONE;
        let rested_before = (self.tick + 1).saturating_sub(reaction.max(1));
        for kind in Move::ALL {
            let is_over = |since: u64| motion.arc(kind, since).to <= here + TOUCH;
            let oldest = &mut self.oldest[kind as usize];
            while *oldest < rested_before && is_over(*oldest) {
                finished.insert(kind, self.tick - *oldest);
                *oldest += 1;
            }
            if !motion.ends_in_order(kind) {
                for since in (*oldest..rested_before).filter(|&since| is_over(since)) {
                    finished.insert(kind, self.tick - since);
                }
            }
        }
        finished
    }

    /// Ends the moves and lane changes that are over, and begins all that may begin.
    #[inline(always)]
    fn take_inputs(&mut self, finished: &Postures<WORDS>, rested: &Postures<WORDS>, reaction: u64, busy: u64) {
        let (tick, lanes, under_way) = (self.tick, &mut self.lanes[..], &mut self.under_way[..]);
        for postures in lanes.iter_mut() {
            postures.age(finished);
        }
        under_way.fill(Postures::NONE);
        let mut arrived = 0;
        for change in &mut self.changes {
            change.postures.age(finished);
            if tick - change.since >= reaction {
                change.postures.begin_moves();
            }
            let has_arrived = tick - change.since >= busy;
            arrived += usize::from(has_arrived);
            let way = Change::<WORDS>::way(change.from, change.to);
            let joined = if has_arrived { &mut lanes[change.to as usize] } else { &mut under_way[way] };
            *joined = joined.with(&change.postures);
        }
        if arrived > 0 {
            self.changes.drain(..arrived);
        }
        for postures in lanes.iter_mut() {
            postures.begin_moves();
        }
        for right in 1..lanes.len() as u32 {
            for (from, to) in [(right - 1, right), (right, right - 1)] {
                let postures = lanes[from as usize].among(rested).without(&lanes[to as usize]);
                let postures = postures.without(&under_way[Change::<WORDS>::way(from, to)]);
                if !postures.is_empty() {
                    self.changes.push(Change { since: tick, from, to, postures });
                }
            }
        }
    }

    /// Removes the runners that hit something before the next tick.
    fn collide(&mut self, motion: &Motion, here: f64) {
        let next = motion.tick_distance(self.tick + 1);
        while let Some(hazard) = self.upcoming.pop_front_if(|hazard| hazard.from + TOUCH < next) {
            self.active.push(hazard);
        }
        let mut closed = Closed { distance: here, reopens: f64::INFINITY, is_undecided: false };
        for index in 0..self.active.len() {
            let hazard = self.active[index];
            if self.strike(motion, &hazard, here, next) {
                (closed.distance, closed.reopens) = (closed.distance.max(hazard.from), closed.reopens.min(hazard.to));
            }
        }
        self.active.retain(|hazard| hazard.to - TOUCH > next);
        self.changes.retain(|change| !change.postures.is_empty());
        if self.changes.is_empty() && self.lanes.iter().all(Postures::is_empty) {
            self.closed = Some(closed);
        }
    }

    /// Removes the runners that hit one hazard, and tells whether there were any.
    fn strike(&mut self, motion: &Motion, hazard: &Hazard, here: f64, next: f64) -> bool {
        let Some(stretch) = hazard.within(here, next) else { return false };
        let tick = self.tick;
        let mut exposed = Postures::NONE;
        for (lane, postures) in (0..).zip(&self.lanes) {
            if hazard.covers(lane) {
                exposed = exposed.with(postures);
            }
        }
        let is_exposed = |change: &Change<WORDS>| {
            hazard.covers(change.to) || hazard.covers(change.from) && tick - change.since + 1 < motion.change_ticks
        };
        let mut any = false;
        for change in &mut self.changes {
            if is_exposed(change) {
                exposed = exposed.with(&change.postures);
            } else if hazard.covers(change.from)
                && tick - change.since + 1 == motion.change_ticks
                && let Some(stretch) = hazard.within(here, next.min(motion.change_end(change.since)))
            {
                // It leaves the hazard's lane during this tick.
                let hit = victims(motion, hazard, stretch, tick, change.postures);
                change.postures = change.postures.without(&hit);
                any |= !hit.is_empty();
            }
        }
        let hit = victims(motion, hazard, stretch, tick, exposed);
        if hit.is_empty() {
            return any;
        }
        for (lane, postures) in (0..).zip(&mut self.lanes) {
            if hazard.covers(lane) {
                *postures = postures.without(&hit);
            }
        }
        for change in self.changes.iter_mut().filter(|change| is_exposed(change)) {
            change.postures = change.postures.without(&hit);
        }
        true
    }
}

/// Those of the postures that are hit on a stretch of one tick.
fn victims<const WORDS: usize>(
    motion: &Motion,
    hazard: &Hazard,
    stretch: (f64, f64),
    tick: u64,
    mut postures: Postures<WORDS>,
) -> Postures<WORDS> {
    let (runner, form) = (motion.runner(), hazard.form);
    let hits_upright = form.hits_grounded(runner.height);
    let is_too_high = matches!(form, Form::Block { top, .. } if top > runner.jump_height + 2.0 * TOUCH);
    postures.upright &= hits_upright;
    for (kind, hits_throughout) in [(Move::Jump, is_too_high), (Move::Slide, form.hits_grounded(runner.slide_height))] {
        let is_hit = |age| hazard.hits(motion, Some(motion.arc(kind, tick.saturating_sub(age))), stretch);
        if hits_upright && hits_throughout {
            continue;
        } else if hits_upright && motion.ends_in_order(kind) {
            // Only moves that began too late or too early are hit.
            postures.remove_between(kind, |age| !is_hit(age));
        } else {
            postures.retain(kind, is_hit);
        }
    }
    postures
}
