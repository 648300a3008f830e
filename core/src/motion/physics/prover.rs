//! Carries one route along the track, and looks harder only where that sticks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::dive::Diver;
use super::near::{Table, Timed};
use super::path::Path;
use super::search::Search;
use super::seeds::Outset;
use super::team::{Demands, Team, World};
use super::{Avatar, Side};
use crate::motion::{Closed, Effort, Hazard, Motion, Player, Route, Standard};

/// The work that each tick of progress adds to the budget.
const EARNED: i64 = 20_000;

impl Effort {
    /// The most work at one place, beyond the first dives.
    fn budget(self) -> i64 {
        match self {
            Self::Glance => 0,
            Self::Brief => 2_000_000,
            Self::Full => 80_000_000,
        }
    }

    /// How many ticks back a route can still be changed.
    fn memory(self) -> u64 {
        if self == Self::Full { 7_200 } else { 600 }
    }
}

/// One route, and the hazards around its end.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::motion) struct Prover {
    standard: Standard,
    pub effort: Effort,
    closed: Option<Closed>,
    /// Where and at which tick the runners set out.
    outset: (Outset, u64),
    /// In order of their first ticks.
    hazards: VecDeque<Timed>,
    /// The last tick of any hazard so far.
    horizon: u64,
    path: Path,
    /// The work that has been done and not yet earned again.
    spent: i64,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    table: Table,
    diver: Diver,
    roots: Vec<Team>,
}

impl Clone for Prover {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.standard);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { standard, effort, closed, outset, hazards, horizon, path, spent, scratch: _ } = source;
        (self.standard, self.effort, self.closed, self.outset) = (*standard, *effort, *closed, *outset);
        (self.horizon, self.spent) = (*horizon, *spent);
        self.hazards.clone_from(hazards);
        self.path.clone_from(path);
    }
}

impl Prover {
    /// At the start of a run.
    pub fn new(standard: Standard) -> Self {
        let (hazards, path, scratch) = Default::default();
        let outset = (Outset::RunStart, 0);
        Self { standard, effort: Effort::Full, closed: None, outset, hazards, horizon: 0, path, spent: 0, scratch }
    }

    /// Sets out from that runner alone.
    pub fn place(&mut self, tick: u64, avatar: Avatar) {
        let (side, body) = avatar.parts();
        self.restart(tick);
        self.outset.0 = Outset::At(side, body);
    }

    /// How far the route has got: the clock of its last team.
    pub fn tick(&self) -> u64 {
        self.path.last().map_or(self.outset.1, |team| team.clock)
    }

    pub fn closed(&self) -> Option<Closed> {
        self.closed
    }

    pub fn advance_to(&mut self, motion: &Motion, distance: f64) -> Result<(), Closed> {
        self.run(motion, motion.tick_at(distance))
    }

    pub fn finish(&mut self, motion: &Motion) -> Result<(), Closed> {
        self.run(motion, self.horizon + 1 + Demands::new(motion, self.standard).lag())
    }

    pub fn restart(&mut self, tick: u64) {
        (self.outset, self.closed) = ((Outset::Everywhere, tick), None);
        self.path.clear();
    }

    /// A hazard that the route has already come to sends it back.
    pub fn add(&mut self, motion: &Motion, hazard: Hazard) {
        let timed = Timed::new(motion, hazard);
        self.horizon = self.horizon.max(timed.last);
        let later = self.hazards.iter().rev().take_while(|other| other.first > timed.first).count();
        self.hazards.insert(self.hazards.len() - later, timed);
        if let Some(&team) = self.path.before(timed.first).filter(|_| timed.first < self.tick()) {
            self.path.go_back_to(team);
        }
    }

    /// Whether using it with that motion stays within bounds, whatever a saved copy held.
    pub fn fits(&self, motion: &Motion) -> bool {
        let Some(mechanics) = motion.mechanics() else { return false };
        let is_sound = |team: &Team| {
            let (Side { left, target }, edge) = (team.hands.side, mechanics.lane_centre(0));
            let is_within = |body: &super::Body| (0.0..1e7).contains(&body.up) && body.air_jumps < u8::MAX;
            team.clock >= self.outset.1 && left.abs().max(target.abs()) <= edge && team.bodies.iter().all(is_within)
        };
        self.tick().max(self.horizon) <= motion.tick_at(f64::MAX)
            && (0..=Effort::Full.budget()).contains(&self.spent)
            && self.hazards.iter().is_sorted_by_key(|timed| timed.first)
            && self.hazards.iter().all(|timed| timed.last <= self.horizon)
            && self.path.is_sound(is_sound)
    }

    /// Takes the route to that clock, and forgets what lies far behind it.
    fn run(&mut self, motion: &Motion, until: u64) -> Result<(), Closed> {
        while self.closed.is_none() && self.tick() < until {
            self.take_leg(motion, until);
            self.path.forget_before(self.tick().saturating_sub(self.effort.memory()));
            let lag = Demands::new(motion, self.standard).lag();
            let oldest = self.path.first().map_or(0, |team| team.clock.saturating_sub(lag));
            while self.hazards.pop_front_if(|timed| timed.last < oldest).is_some() {}
        }
        self.closed.map_or(Ok(()), Err)
    }

    /// A route from where the runners set out to that tick, or as far as there is one.
    pub fn into_route(mut self, motion: &Motion, end: u64) -> Option<Route> {
        let (mechanics, margin) = (motion.mechanics()?, Demands::new(motion, self.standard).margin);
        self.path.clear();
        while self.closed.is_none() && self.tick() < end + margin {
            self.take_leg(motion, end + margin);
        }
        let (first, end) = (self.path.first()?, self.tick().saturating_sub(margin));
        let start = Player::of_avatar(mechanics, first.clock, Avatar::new(first.hands.side, first.bodies[0]));
        let hazards = self.hazards.iter().filter(|timed| timed.first <= end).map(|timed| timed.hazard).collect();
        (end > first.clock).then(|| Route { start, inputs: self.path.actions(mechanics, margin), end, hazards })
    }

    /// Gets the route farther, or closes it.
    fn take_leg(&mut self, motion: &Motion, until: u64) {
        let mechanics = motion.mechanics().expect("a frontier is used with the motion that it was made with");
        let (before, most) = (self.tick(), self.effort.budget());
        let Scratch { table, diver, roots } = &mut self.scratch;
        let (demands, (outset, start)) = (Demands::new(motion, self.standard), self.outset);
        let budget = &mut (most - self.spent.min(most - most / 20));
        let world = World { motion, mechanics, demands, hazards: &self.hazards, start, table, budget };
        let mut search = Search { world, outset, effort: self.effort, diver, roots, path: &mut self.path };
        self.closed = search.leg(before, until).err();
        self.spent = (most - *budget - EARNED * self.tick().saturating_sub(before) as i64).clamp(0, most);
    }
}
