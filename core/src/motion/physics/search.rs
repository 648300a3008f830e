//! Gets a route past a place, or shows that none passes, by whichever method is the cheapest there.

use super::dive::{Diver, Focus, Grain};
use super::flood::{Detail, Flood, Outcome};
use super::near::{Near, Stride, Timed};
use super::path::Path;
use super::seeds::{Outset, Strangers};
use super::team::{Team, World};
use crate::motion::{Closed, Effort, Hazard};

/// The first look at any stretch, and the most ticks that it covers at once.
const GLANCE: Grain = Grain { ticks: 4, metres: 0.2, patience: 2_500, focus: Focus::All };
const LEG: u64 = 1_024;
const FINE: Grain = Grain { ticks: 1, metres: 0.1, patience: 6_000, ..GLANCE };
const COARSE: Grain = Grain { ticks: 8, metres: 0.5, patience: 8_000, ..GLANCE };
/// A place counts as passed so many ticks beyond it.
const BEYOND: u64 = 30;
/// Each method first covers so many ticks before the place, and then twice as many each time, up to the second number.
const LEAD: u64 = 16;
const LONGEST_LEAD: u64 = 8_192;
/// The patience of later dives, for each tick of their lead.
const PATIENCE: i64 = 1_000;
/// The work that a method may do in its first try.
const ALLOWANCE: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    /// Refutes, with a rough flood of one body that needs no time to react.
    Loose,
    /// Refutes, with a rough flood of the late and the early body.
    Rough,
    /// Finds, with dives.
    Dives,
    /// Finds, with a flood from the route that keeps few runners.
    Sparse,
    /// Finds, with a flood from the route. From the outset, it also refutes.
    Exact,
    /// Refutes, with an exact flood of strangers.
    Strangers,
}

impl Method {
    /// Each with a head start and a price for its work, by which they take turns.
    const ALL: [(Self, i64, i64); 6] = [
        (Self::Loose, 0, 3),
        (Self::Rough, 1, 1),
        (Self::Dives, 2, 2),
        (Self::Sparse, 600_000, 4),
        (Self::Exact, 2_000_000, 2),
        (Self::Strangers, 3_000_000, 3),
    ];
}

/// How far one method has got at a place.
struct Turn {
    method: Method,
    owed: i64,
    price: i64,
    lead: u64,
    allowance: i64,
}

/// What one try came to.
enum Finding {
    Passes,
    Closed(u64, usize),
    /// A longer lead may tell.
    Nothing,
    /// It has nothing left to try.
    Exhausted,
    OutOfWork,
}

/// A prover at work.
pub(super) struct Search<'a> {
    pub world: World<'a>,
    pub outset: Outset,
    pub effort: Effort,
    pub diver: &'a mut Diver,
    pub roots: &'a mut Vec<Team>,
    pub path: &'a mut Path,
}

impl Search<'_> {
    /// Gets the route farther towards `until`, or closes it.
    pub fn leg(&mut self, from: u64, until: u64) -> Result<(), Closed> {
        let goal = until.min(from + LEG);
        let stuck = self.dive(from, goal, GLANCE);
        if stuck >= goal {
            return Ok(());
        }
        let (goal, detour) = (until.min(stuck + BEYOND), Grain { focus: Focus::Detour(stuck), ..COARSE });
        let straight = Grain { focus: Focus::Straight, patience: 6_000, ..GLANCE };
        let again = Grain { patience: 6_000, ..GLANCE };
        if self.any_dive(stuck, goal, [(400, detour), (96, straight), (96, again), (48, FINE), (400, COARSE)]) {
            return Ok(());
        }
        match if self.effort == Effort::Glance { Finding::OutOfWork } else { self.take_turns(stuck, goal) } {
            Finding::Passes => Ok(()),
            Finding::Closed(clock, killer) => Err(self.closed(clock, Some(killer))),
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

    /// Tries dives, each from so many ticks before the place. A focus is of use only where there is steering.
    fn any_dive(&mut self, stuck: u64, goal: u64, dives: impl IntoIterator<Item = (u64, Grain)>) -> bool {
        let steers = self.world.mechanics.lanes > 1;
        let mut useful = dives.into_iter().filter(|(_, grain)| steers || grain.focus == Focus::All);
        useful.any(|(back, grain)| self.dive(stuck.saturating_sub(back), goal, grain) >= goal)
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

    /// No one can tell beforehand which method will settle a place, so they share the budget.
    fn take_turns(&mut self, stuck: u64, goal: u64) -> Finding {
        let is_strict = self.world.demands != self.world.demands.loose();
        let methods = Method::ALL.into_iter().filter(|&(method, ..)| is_strict || method != Method::Loose);
        let mut turns: Vec<Turn> = methods
            .map(|(method, owed, price)| Turn { method, owed, price, lead: LEAD, allowance: ALLOWANCE })
            .collect();
        while let Some(turn) = turns.iter_mut().min_by_key(|turn| turn.owed).filter(|_| *self.world.budget > 0) {
            let (method, budget) = (turn.method, *self.world.budget);
            let allowance = turn.allowance.min(budget);
            *self.world.budget = allowance;
            let finding = self.attempt(method, turn.lead, stuck, goal);
            let spent = allowance - *self.world.budget;
            *self.world.budget = budget - spent;
            (turn.owed, turn.allowance) = (turn.owed + (spent + 1) * turn.price, turn.allowance.max(4 * spent));
            match finding {
                Finding::Passes | Finding::Closed(..) => return finding,
                Finding::Nothing if turn.lead < LONGEST_LEAD => turn.lead *= 2,
                Finding::Nothing | Finding::Exhausted => turns.retain(|turn| turn.method != method),
                Finding::OutOfWork => {}
            }
        }
        Finding::OutOfWork
    }

    fn attempt(&mut self, method: Method, lead: u64, stuck: u64, goal: u64) -> Finding {
        let (demands, tolerance) = (self.world.demands, self.world.mechanics.tolerance());
        let (detail, relaxed) = match method {
            Method::Dives => return self.dive_again(lead, stuck, goal),
            Method::Loose => (Detail::Rough, demands.loose()),
            Method::Rough => (Detail::Rough, demands.outer()),
            Method::Sparse => (Detail::Exact(8.0 * tolerance), demands),
            Method::Exact | Method::Strangers => (Detail::Exact(tolerance), demands),
        };
        let mut strangers = Strangers::until(&self.world, stuck.saturating_sub(lead));
        let is_everyone = self.root_at(strangers.clocks.start);
        let is_forgotten = !is_everyone && self.roots[0].clock > strangers.clocks.start;
        let finds = matches!(method, Method::Sparse | Method::Exact);
        if is_forgotten && !finds || is_everyone && method == Method::Strangers {
            return Finding::Exhausted;
        } else if is_everyone {
            strangers.clocks = 0..0;
        }
        if relaxed.bodies == 2 {
            self.roots.iter_mut().for_each(|team| team.bodies.swap(1, 2));
        }
        self.roots.iter_mut().for_each(|team| team.hands.wait = team.hands.wait.min(relaxed.reaction));
        self.world.demands = relaxed;
        let flood = Flood::new(&mut self.world, self.roots, detail);
        let outcome =
            flood.map(|flood| if finds { flood.run(goal, self.path) } else { flood.run_with(&strangers, goal) });
        self.world.demands = demands;
        match outcome {
            _ if self.reached() >= goal => Finding::Passes,
            Some(Outcome::Died(clock, killer)) if !finds || is_everyone && method == Method::Exact => {
                Finding::Closed(clock, killer)
            }
            Some(Outcome::GaveUp) if *self.world.budget <= 0 => Finding::OutOfWork,
            Some(_) if !is_everyone && !is_forgotten => Finding::Nothing,
            _ => Finding::Exhausted,
        }
    }

    fn dive_again(&mut self, lead: u64, stuck: u64, goal: u64) -> Finding {
        let dives = [
            (16 * lead, Grain { focus: Focus::Detour(stuck), ..COARSE }),
            (8 * lead, COARSE),
            (4 * lead, GLANCE),
            (2 * lead + 48, Grain { focus: Focus::Straight, ticks: 2, ..FINE }),
            (lead + 32, FINE),
        ];
        let patience = (PATIENCE * lead as i64).min(*self.world.budget / 4);
        let patient = dives.map(|(back, grain)| (back, Grain { patience, ..grain }));
        if self.any_dive(stuck, goal, patient) { Finding::Passes } else { Finding::Nothing }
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
