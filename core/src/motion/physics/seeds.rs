//! The runners that a search begins with, where it does not follow them from the start of the run.

use std::ops::Range;

use super::flood::Detail;
use super::hands::Hands;
use super::near::{Block, Shape};
use super::team::{Bodies, Team, World};
use super::{Body, Side, TICK};
use crate::motion::{Form, Move, TICKS_PER_SECOND};
use crate::project::{Air, Top};

/// A flier starts again at heights this far apart, and at no more than so many.
const HOVER_SPACING: f64 = 0.5;
const MOST_HOVERS: f64 = 64.0;

/// Where runners set out.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Outset {
    /// On the floor of the lane in which a run starts.
    RunStart,
    /// In every lane: on the floor, on each top and, if they fly, at rest in the air.
    Everywhere,
    /// Where a simulated player is. No saved run has one.
    #[serde(skip)]
    At(Side, Body),
}

impl Outset {
    /// The teams at the world's start, the plainest first.
    pub fn teams(self, world: &mut World<'_>, out: &mut Vec<Team>) {
        let (motion, mechanics, clock) = (world.motion, world.mechanics, world.start);
        let team = |lane: u32, body: Body| Team {
            clock,
            hands: Hands { side: Side::in_lane(mechanics, lane), wait: 0 },
            bodies: [body; 3],
        };
        let middle = motion.start_lane();
        out.clear();
        match self {
            Self::RunStart => return out.push(team(middle, Body::standing(0.0))),
            Self::At(side, body) => return out.push(Team { hands: Hands { side, wait: 0 }, ..team(middle, body) }),
            Self::Everywhere => {}
        }
        world.look_from(clock);
        world.look_to(clock);
        let mut lanes: Vec<u32> = (0..mechanics.lanes).collect();
        lanes.sort_by_key(|lane| lane.abs_diff(middle));
        out.extend(lanes.iter().map(|&lane| team(lane, Body::standing(0.0))));
        let has_begun = |number: usize| world.hazards[number].hazard.from < motion.tick_distance(clock) - 1e-3;
        for (_, block) in tops(world, clock).filter(|&(number, _)| has_begun(number)) {
            let lanes = lanes.iter().filter(|&&lane| (block.right..block.left).contains(&mechanics.lane_centre(lane)));
            out.extend(lanes.map(|&lane| team(lane, Body::standing(block.top_at(0.0)))));
        }
        if mechanics.air.is_flight() {
            let count = (mechanics.ceiling / HOVER_SPACING).ceil().min(MOST_HOVERS);
            for height in (1..=count as u32).map(|level| mechanics.ceiling * f64::from(level) / count) {
                let body = Body::falling(super::snapped(height), 0.0, motion.take_off(clock).1);
                out.extend(lanes.iter().map(|&lane| team(lane, body)));
            }
        }
    }
}

/// The blocks that a runner could stand on as a tick begins, with their hazards' positions.
fn tops<'a>(world: &'a World<'_>, tick: u64) -> impl Iterator<Item = (usize, &'a Block)> {
    world.table.at(tick).iter().filter_map(|near| match &near.shape {
        Shape::Block(block) if block.kind != Top::Deadly && near.during.0 == 0.0 && block.top_at(0.0) >= 0.0 => {
            Some((near.number, block))
        }
        _ => None,
    })
}

/// Stands in for all runners that reach a clock, by whatever way, and for more.
///
/// A flier can be at any height and speed. Any other runner has stood upright somewhere in the last
/// seconds, so one is put on every piece of ground at each tick of those.
pub(super) struct Strangers {
    pub clocks: Range<u64>,
    /// The fastest bounce and the highest top that lie shortly before.
    bounce: f64,
    highest: f64,
}

impl Strangers {
    /// Those for a flood that is to be complete from that clock on.
    pub fn until(world: &World<'_>, clock: u64) -> Self {
        let mut strangers = Self { clocks: clock.saturating_sub(1)..clock, bounce: 0.0, highest: 0.0 };
        loop {
            // One that is in the air at the first clock left the ground no longer than this before.
            let since = clock.saturating_sub(2 * strangers.longest_move(world, clock));
            let before = (strangers.bounce, strangers.highest);
            let earlier = world.hazards.iter().take_while(|timed| timed.first <= clock);
            for hazard in earlier.filter(|timed| timed.last >= since).map(|timed| timed.hazard) {
                if let Top::Bounce(speed) = hazard.top {
                    strangers.bounce = strangers.bounce.max(speed);
                }
                if let (Form::Block { top, .. }, true) = (hazard.form, hazard.top != Top::Deadly) {
                    strangers.highest = strangers.highest.max(top);
                }
            }
            if before == (strangers.bounce, strangers.highest) {
                break;
            }
        }
        if !world.mechanics.air.is_flight() {
            strangers.clocks.start = clock.saturating_sub(strangers.longest_move(world, clock));
        }
        strangers
    }

    /// The most ticks from one moment of standing upright to the next.
    fn longest_move(&self, world: &World<'_>, clock: u64) -> u64 {
        let (motion, mechanics) = (world.motion, world.mechanics);
        let jumps = if let Air::Jumps(jumps) = mechanics.air { f64::from(jumps) } else { 0.0 };
        let ticks_from = |tick: u64| {
            let (take_off, gravity) = motion.take_off(tick);
            let (launch, height) = (take_off.max(self.bounce), |speed: f64| speed * speed / (2.0 * gravity));
            let peak = self.highest + height(launch) + jumps * height(take_off);
            let fall = |metres: f64| (2.0 * metres / gravity).sqrt() + metres / mechanics.speed_limit;
            let seconds = (launch + jumps * take_off) / gravity + (jumps + 1.0) * fall(peak / (jumps + 1.0));
            let (air, slide) = (seconds * TICKS_PER_SECOND, motion.ticks_of(Move::Slide, tick));
            (if self.highest > 0.0 { air + slide } else { air.max(slide) }).min(1e6) as u64
        };
        let ticks = ticks_from(clock);
        ticks.max(ticks_from(clock.saturating_sub(2 * ticks))) + world.demands.lag() + 2
    }

    pub fn come_at(&self, clock: u64) -> bool {
        self.clocks.contains(&clock)
    }

    /// Gives the bodies that come at a clock, each with its span and where across the path it can be.
    pub fn add(&self, world: &World<'_>, clock: u64, detail: Detail, mut add: impl FnMut(Bodies, f64, Range<f64>)) {
        const ANYWHERE: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;
        let mechanics = world.mechanics;
        add([Body::standing(0.0); 3], 0.0, ANYWHERE);
        for (number, block) in tops(world, clock) {
            let top_for = |body: usize| {
                let tick = world.tick(clock, body).filter(|_| body < world.demands.bodies)?;
                tops(world, tick).find(|&(other, _)| other == number).map(|(_, block)| block.top_at(0.0))
            };
            add(
                [0, 1, 2].map(|body| Body::standing(top_for(body).unwrap_or(block.top_at(0.0)))),
                0.0,
                block.right..block.left,
            );
        }
        if !mechanics.air.is_flight() {
            return;
        }
        let (take_off, gravity) = world.motion.take_off(clock);
        let (top, thrust) =
            (mechanics.ceiling.max(self.highest), if let Air::Thrust(thrust) = mechanics.air { thrust } else { 0.0 });
        let reached = |gain: f64| (2.0 * gain * top).sqrt().min(mechanics.speed_limit);
        let fastest = self.bounce.max(if thrust > 0.0 { reached(thrust) } else { take_off });
        let slowest = -(reached(gravity) + mechanics.fast_fall).min(mechanics.speed_limit);
        let speeds = ((fastest - slowest) / (gravity * TICK)).ceil().min(2_000.0);
        let (heights, span) = match detail {
            Detail::Rough => (0.0, top),
            Detail::Exact(metres) => ((top / metres).ceil().min(500.0), 0.0),
        };
        for rise in (0..=speeds as u32).map(|step| (fastest - f64::from(step) * gravity * TICK).max(slowest)) {
            for up in (0..=heights as u32).map(|level| top * f64::from(level) / heights.max(1.0)) {
                let body = Body::falling(up, rise, gravity);
                let held = match mechanics.air {
                    Air::Thrust(_) => Body { is_thrusting: true, ..body },
                    _ => Body { footing: super::body::Footing::Jump, ..body },
                };
                [body, held].into_iter().for_each(|body| add([body; 3], span, ANYWHERE));
            }
        }
    }
}
