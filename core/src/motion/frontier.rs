//! The prover: what inputs can keep a runner alive, carried along the track by one of two engines.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::lanes::LaneProver;
use super::physics::Prover;
use super::{Form, Hazard, Motion, Player, Route};

/// What is asked of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Standard {
    /// Inputs are the runner's `reaction` apart, and may be off by its `margin`.
    Fair,
    /// It hits nothing.
    Possible,
}

impl Standard {
    pub(super) fn reaction_ticks(self, motion: &Motion) -> u64 {
        if self == Self::Fair { motion.reaction_ticks } else { 0 }
    }
}

/// How hard a place is searched before it is left undecided. Without physics, none ever is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    /// Only for one route, in under a millisecond.
    Glance,
    /// For all routes of the last seconds, while a game waits.
    Brief,
    /// For a verdict.
    Full,
}

/// The place where the last route died.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Closed {
    /// How far it got.
    pub distance: f64,
    /// Where the first of the hazards that stopped it ends.
    pub reopens: f64,
    /// Whether the search gave up, so that a route may still pass.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_undecided: bool,
}

/// The routes that are still alive at some distance, and the hazards that lie ahead of them.
///
/// Feed it hazards and advance it. Its size does not grow with distance. Without physics, neither
/// advancing nor `clone_from` allocates once it is warm. Always pass it the [`Motion`] that it was made with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Frontier {
    #[serde(flatten)]
    engine: Engine,
    /// Where the trusted chunks ahead start and end, in order.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    skips: VecDeque<(f64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Engine {
    Physics(Box<Prover>),
    #[serde(untagged)]
    Lanes(Box<LaneProver>),
}

impl Clone for Frontier {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), skips: self.skips.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.skips.clone_from(&source.skips);
        match (&mut self.engine, &source.engine) {
            (Engine::Lanes(prover), Engine::Lanes(source)) => prover.clone_from(source),
            (Engine::Physics(prover), Engine::Physics(source)) => prover.clone_from(source),
            (engine, source) => *engine = source.clone(),
        }
    }
}

/// Calls the method that both engines have.
macro_rules! either {
    ($engine:expr, $prover:ident => $body:expr) => {
        match $engine {
            Engine::Lanes($prover) => $body,
            Engine::Physics($prover) => $body,
        }
    };
}

impl Frontier {
    /// The start of a run: one runner, in the middle lane.
    pub fn new(motion: &Motion, standard: Standard) -> Self {
        let engine = match motion.mechanics() {
            Some(_) => Engine::Physics(Box::new(Prover::new(standard))),
            None => Engine::Lanes(Box::new(LaneProver::new(motion, standard))),
        };
        Self { engine, skips: VecDeque::new() }
    }

    /// The routes of one runner, who has had no input at its tick and has let go of any key that steers freely.
    pub(crate) fn of_player(motion: &Motion, standard: Standard, player: &Player) -> Self {
        let mut frontier = Self::new(motion, standard);
        match (&mut frontier.engine, player.avatar) {
            (Engine::Physics(prover), Some(avatar)) => prover.place(player.tick, avatar),
            (Engine::Lanes(prover), None) => prover.place(player),
            _ => unreachable!("a player is used with the motion that it was made with"),
        }
        frontier
    }

    /// Searches that hard from now on. At first it is [`Effort::Full`].
    pub fn set_effort(&mut self, effort: Effort) {
        if let Engine::Physics(prover) = &mut self.engine {
            prover.effort = effort;
        }
    }

    /// Takes the memory for that many hazards at once, and for every lane change.
    pub(crate) fn reserve(&mut self, motion: &Motion, hazards: usize) {
        if let Engine::Lanes(prover) = &mut self.engine {
            prover.reserve(motion, hazards);
        }
    }

    /// Whether a frontier that was read from a file can be used with that motion.
    pub fn fits(&self, motion: &Motion) -> bool {
        either!(&self.engine, prover => prover.fits(motion))
    }

    /// Where the last route died, if it has.
    pub fn closed(&self) -> Option<Closed> {
        either!(&self.engine, prover => prover.closed())
    }

    /// How far the routes have been followed.
    pub fn distance(&self, motion: &Motion) -> f64 {
        motion.tick_distance(either!(&self.engine, prover => prover.tick()))
    }

    /// Adds a hazard, in metres of the run and without any margin. The order does not matter.
    #[inline]
    pub fn add(&mut self, motion: &Motion, hazard: Hazard) {
        if hazard.form == Form::Trusted {
            let position = self.skips.partition_point(|&(from, _)| from <= hazard.from);
            return self.skips.insert(position, (hazard.from, hazard.to));
        }
        either!(&mut self.engine, prover => prover.add(motion, hazard));
    }

    /// Follows the routes as far as is certain, given that no hazard added later can be touched
    /// before `distance`. Hazards that reach farther are kept, and margins are allowed for.
    pub fn advance_to(&mut self, motion: &Motion, distance: f64) -> Result<(), Closed> {
        self.skip_before(motion, distance)?;
        either!(&mut self.engine, prover => prover.advance_to(motion, distance))
    }

    /// Follows the routes past every hazard added so far. Add no more afterwards.
    pub fn finish(&mut self, motion: &Motion) -> Result<(), Closed> {
        self.skip_before(motion, f64::INFINITY)?;
        either!(&mut self.engine, prover => prover.finish(motion))
    }

    /// Takes the routes to each trusted chunk that starts before a distance, and starts again behind it.
    fn skip_before(&mut self, motion: &Motion, distance: f64) -> Result<(), Closed> {
        while let Some(&(from, to)) = self.skips.front().filter(|&&(from, _)| from <= distance) {
            either!(&mut self.engine, prover => prover.advance_to(motion, from))?;
            self.restart_at(motion, to);
        }
        Ok(())
    }

    /// Whether some route passes every hazard added so far. `scratch` is any frontier, and is
    /// overwritten; this one can go on taking hazards.
    pub fn survives(&self, motion: &Motion, scratch: &mut Self) -> bool {
        matches!(&self.engine, Engine::Lanes(prover) if prover.can_coast(motion)) || {
            scratch.clone_from(self);
            scratch.finish(motion).is_ok()
        }
    }

    /// Whether it would advance to that distance and then survive. Where that is plain, it advances less far, or not at all.
    pub(crate) fn lives_on(&mut self, motion: &Motion, distance: f64, scratch: &mut Self) -> bool {
        let is_plain = match &mut self.engine {
            Engine::Lanes(prover) => self.skips.is_empty() && prover.scout(motion, distance),
            Engine::Physics(_) => false,
        };
        is_plain || self.advance_to(motion, distance).is_ok() && self.survives(motion, scratch)
    }

    /// Starts again with an upright runner in every lane, at the last tick that is not past
    /// `distance`. With physics there is one on each top too, and fliers at every height. Hazards
    /// that the routes have not yet passed are kept.
    pub fn restart_at(&mut self, motion: &Motion, distance: f64) {
        while self.skips.pop_front_if(|&mut (_, to)| to <= distance).is_some() {}
        either!(&mut self.engine, prover => prover.restart(motion.tick_at(distance)));
    }

    /// A route from where the routes set out to `distance`, or to where the last one dies if that
    /// comes first. No trusted chunk may lie in between.
    ///
    /// `None` where the frontier is closed, or closes at once.
    pub fn route(&self, motion: &Motion, distance: f64) -> Option<Route> {
        let end = motion.tick_at(distance) + 1;
        either!(self.engine.clone(), prover => prover.into_route(motion, end))
    }
}
