//! Carries one route along the track, and looks harder only where that sticks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::dive::{Diver, Grain};
use super::flood::{Detail, Flood, Outcome};
use super::near::{Near, Stride, Table, Timed};
use super::path::Path;
use super::seeds::{Outset, Strangers};
use super::team::{Demands, Team, World};
use super::{Avatar, Side};
use crate::motion::{Closed, Effort, Hazard, Motion, Player, Route, Standard};

/// The first look at any stretch, and the most ticks that it covers at once.
const GLANCE: Grain = Grain { ticks: 4, metres: 0.2, patience: 2_500 };
const LEG: u64 = 1_024;
/// The second looks, each from so many ticks before the place.
const RETRIES: [(u64, Grain); 3] = [
    (96, Grain { patience: 6_000, ..GLANCE }),
    (48, Grain { ticks: 1, metres: 0.1, patience: 6_000 }),
    (400, Grain { ticks: 8, metres: 0.5, patience: 8_000 }),
];
/// A place counts as passed so many ticks beyond it.
const BEYOND: u64 = 30;
/// The first flood is complete from so many ticks before the place. Each later one starts earlier.
const LEAD: u64 = 16;
/// The work that each tick of progress adds to the budget.
const EARNED: i64 = 20_000;

impl Effort {
    /// The most work for the floods at one place. Dives stop by themselves.
    fn budget(self) -> i64 {
        match self {
            Self::Glance => 0,
            Self::Brief => 2_000_000,
            Self::Full => 60_000_000,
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
        self.run(motion, self.horizon + 1 + 2 * Demands::new(motion, self.standard).margin)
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
            let lag = 2 * Demands::new(motion, self.standard).margin;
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

/// A prover at work.
struct Search<'a> {
    world: World<'a>,
    outset: Outset,
    effort: Effort,
    diver: &'a mut Diver,
    roots: &'a mut Vec<Team>,
    path: &'a mut Path,
}

impl Search<'_> {
    fn leg(&mut self, from: u64, until: u64) -> Result<(), Closed> {
        let goal = until.min(from + LEG);
        let stuck = self.dive(from, goal, GLANCE);
        if stuck >= goal {
            return Ok(());
        }
        let goal = until.min(stuck + BEYOND);
        for (back, grain) in RETRIES {
            if self.dive(stuck.saturating_sub(back), goal, grain) >= goal {
                return Ok(());
            }
        }
        let outcome = if self.effort == Effort::Glance { Outcome::GaveUp } else { self.flood(stuck, goal) };
        match outcome {
            Outcome::Survived if self.reached() >= goal => Ok(()),
            Outcome::Died(clock, killer) => Err(self.closed(clock, Some(killer))),
            _ => Err(self.closed(self.reached(), None)),
        }
    }

    fn reached(&self) -> u64 {
        self.path.last().map_or(self.world.start, |team| team.clock)
    }

    /// Returns how far the route then gets.
    fn dive(&mut self, from: u64, goal: u64, grain: Grain) -> u64 {
        self.root_at(from);
        self.diver.dive(&mut self.world, self.roots, goal, grain, self.path);
        self.reached()
    }

    /// Takes the route's team at or before a clock as the root. True if the roots are instead all
    /// that set out.
    fn root_at(&mut self, clock: u64) -> bool {
        let team = self.path.before(clock).filter(|team| team.clock > self.world.start);
        self.roots.clear();
        match team {
            Some(&team) => self.roots.push(team),
            None => self.outset.teams(&mut self.world, self.roots),
        }
        team.is_none()
    }

    /// Starts earlier and earlier, until a runner from the route passes, or not even a stranger does.
    fn flood(&mut self, stuck: u64, goal: u64) -> Outcome {
        let exact = Detail::Exact(self.world.mechanics.tolerance());
        let coarse = Detail::Exact(self.world.mechanics.tolerance() * 8.0);
        for lead in std::iter::successors(Some(LEAD), |lead| Some(lead * 2)) {
            let mut strangers = Strangers::until(&self.world, stuck.saturating_sub(lead));
            let is_everyone = self.root_at(strangers.clocks.start);
            let is_forgotten = !is_everyone && self.roots[0].clock > strangers.clocks.start;
            if is_everyone {
                strangers.clocks = 0..0;
            }
            // Rough floods are cheap, and most places are closed for a reason that lies close by.
            let is_cheap_enough = is_everyone || is_forgotten || lead >= 4 * LEAD;
            for (detail, has_strangers) in [(Detail::Rough, true), (coarse, false), (exact, false), (exact, true)] {
                if has_strangers && is_forgotten || detail != Detail::Rough && !is_cheap_enough {
                    continue;
                }
                let Some(flood) = Flood::new(&mut self.world, self.roots, detail) else { return Outcome::GaveUp };
                let outcome = if has_strangers { flood.run_with(&strangers, goal) } else { flood.run(goal, self.path) };
                if std::env::var_os("DBG").is_some() { eprintln!("  stuck {stuck} lead {lead} {} strangers {has_strangers} -> {} budget {}", match detail { Detail::Rough => 0.0, Detail::Exact(m) => m }, match outcome { Outcome::Survived => "survived".into(), Outcome::Died(c, _) => format!("died {c}"), _ => "gave up".into() }, self.world.budget); } // DBG
                let is_final = match outcome {
                    Outcome::Survived => !has_strangers,
                    Outcome::Died(..) => has_strangers || is_everyone && detail == exact,
                    Outcome::GaveUp => true,
                };
                if is_final {
                    return outcome;
                }
            }
            if is_forgotten || is_everyone {
                break;
            }
        }
        Outcome::GaveUp
    }

    /// The place, and the next at which some runner could set out. Without a killer, it is undecided.
    fn closed(&mut self, clock: u64, killer: Option<usize>) -> Closed {
        let World { motion, mechanics, hazards, demands, .. } = self.world;
        let mut near = Vec::new();
        let mut is_near = |hazard: &Hazard, tick: u64| {
            near.clear();
            Near::add(mechanics, hazard, 0, Stride::at(motion, tick), &mut near);
            !near.is_empty()
        };
        let past =
            |timed: &Timed| (clock..=timed.last).find(|&tick| !is_near(&timed.hazard, tick)).unwrap_or(timed.last + 1);
        let mut reopens = killer.map(|killer| &hazards[killer]).map_or(clock + BEYOND, past).max(clock + 1);
        let limit = reopens + LEG;
        while reopens < limit && !self.can_set_out(reopens) {
            reopens += 1;
        }
        let distance = motion.tick_distance(clock.saturating_sub(demands.margin).max(self.world.start));
        Closed { distance, reopens: motion.tick_distance(reopens), is_undecided: killer.is_none() }
    }

    fn can_set_out(&mut self, tick: u64) -> bool {
        let World { motion, mechanics, demands, hazards, .. } = self.world;
        let (table, budget) = (&mut *self.world.table, &mut 0);
        let mut world = World { motion, mechanics, demands, hazards, start: tick, table, budget };
        Outset::Everywhere.teams(&mut world, self.roots);
        self.roots.iter_mut().any(|team| world.step(team, &mut Vec::new()).is_ok())
    }
}
