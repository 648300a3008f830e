//! The runner with physics: one exact step, which play, search and replay all take, and its prover.
//!
//! A [`Side`] moves sideways, whatever is there. That gives its [`Contact`]s with the hazards that are
//! [`Near`] during a tick, and a [`Body`] moves up and down among those.
//!
//! The [`Prover`] first looks for one route, depth first (`dive`). Only where that fails does it
//! follow every route (`flood`), and only that may call a place closed. `search` has them take turns.

mod avatar;
mod body;
mod coaster;
mod contact;
mod dive;
mod flood;
mod hands;
mod near;
mod path;
mod prover;
mod search;
mod seeds;
mod sets;
mod side;
mod team;
mod thinning;

pub(super) use avatar::Avatar;
pub(super) use coaster::Coaster;
pub(super) use prover::Prover;

use self::body::Body;
use self::contact::Contact;
use self::side::{Side, Steer};
use super::{TICKS_PER_SECOND, TOUCH};
use crate::project::{Air, Physics, Runner, Steering};

/// The seconds of one tick.
const TICK: f64 = 1.0 / TICKS_PER_SECOND;
/// No body is thinner, so that it cannot fall between two tops that touch.
const THINNEST: f64 = 2e-4;

/// A runner's physics, in the form that a step needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mechanics {
    pub half_width: f64,
    pub half_depth: f64,
    height: f64,
    slide_height: f64,
    /// The highest that the feet rise by themselves.
    ceiling: f64,
    step: f64,
    /// The fastest fall, and the fastest rise under thrust.
    speed_limit: f64,
    fast_fall: f64,
    min_jump_height: Option<f64>,
    air: Air,
    cancels: bool,
    steers_in_air: bool,
    steers_freely: bool,
    lanes: u32,
    lane_width: f64,
    /// How far it moves sideways in a tick.
    side_step: f64,
}

impl Mechanics {
    pub fn new(runner: &Runner, physics: &Physics) -> Self {
        let &Physics { width, depth, steering, steer_in_air, cancel, min_jump_height, air, fast_fall, .. } = physics;
        let speed_limit = physics.max_air_speed.unwrap_or(f64::INFINITY);
        Self {
            half_width: width.max(THINNEST) / 2.0,
            half_depth: depth.max(THINNEST) / 2.0,
            height: runner.height,
            slide_height: runner.slide_height.max(THINNEST),
            ceiling: physics.ceiling - runner.height,
            step: physics.step.max(THINNEST),
            speed_limit,
            fast_fall: fast_fall.min(speed_limit),
            min_jump_height,
            air,
            cancels: cancel,
            steers_in_air: steer_in_air,
            steers_freely: steering == Steering::Free,
            lanes: runner.lanes,
            lane_width: runner.lane_width,
            side_step: snapped(runner.side_speed * TICK),
        }
    }

    /// Those of a runner without physics, as far as its size goes.
    fn of_line(runner: &Runner) -> Self {
        Self::new(runner, &Physics { width: 0.0, depth: 0.0, ..Physics::default() })
    }

    fn lane_centre(&self, lane: u32) -> f64 {
        snapped((f64::from(self.lanes - 1) / 2.0 - f64::from(lane)) * self.lane_width)
    }

    /// The lane whose strip holds a point so far to the left. The outer strips have no end.
    fn lane_at(&self, left: f64) -> u32 {
        ((f64::from(self.lanes) / 2.0 - left / self.lane_width) as u32).min(self.lanes - 1)
    }

    /// The right and left edges of the strips of those lanes.
    fn strips(&self, first: u32, last: u32) -> (f64, f64) {
        (self.lane_centre(last) - self.lane_width / 2.0, self.lane_centre(first) + self.lane_width / 2.0)
    }

    /// Two runners that differ by less than this many metres may stand in for each other.
    fn tolerance(&self) -> f64 {
        if self.air.is_flight() { 0.1 } else { 0.03 }
    }
}

/// Rounds to about a nanometre, so that a state is the same bits in whichever way it was reached.
#[inline]
fn snapped(value: f64) -> f64 {
    const SHIFT: f64 = (3 << 21) as f64;
    value + SHIFT - SHIFT
}

/// The shares of a tick in which a value that starts at `start`, and changes by `change`, is between
/// two others by more than a touch.
#[inline]
fn while_between(start: f64, change: f64, low: f64, high: f64) -> Option<(f64, f64)> {
    let (low, high) = (low + TOUCH - start, high - TOUCH - start);
    if low < change.min(0.0) && high > change.max(0.0) {
        return Some((0.0, 1.0));
    } else if low >= change.max(0.0) || high <= change.min(0.0) || low >= high {
        return None;
    }
    let (one, other) = (low / change, high / change);
    Some((one.min(other).max(0.0), one.max(other).min(1.0)))
}
