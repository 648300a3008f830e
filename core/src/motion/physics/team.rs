//! The runners that one route must keep alive, and the world that a search moves them through.
//!
//! A fair route also passes with all its inputs a margin late, and a margin early. So three bodies
//! take the same inputs at once, each a margin behind the one before. A search's *clock* is the tick
//! of the first.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::body::Surroundings;
use super::hands::{Choice, Hands, Key};
use super::near::{Table, Timed};
use super::{Body, Contact, Mechanics, Side, Steer};
use crate::motion::{Motion, Standard};

/// Late, on time and early. Without a margin only the first counts.
pub(super) type Bodies = [Body; 3];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Team {
    pub clock: u64,
    pub hands: Hands,
    pub bodies: Bodies,
}

/// What is asked of a route, in ticks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Demands {
    pub reaction: u32,
    /// How far each body is behind the one before.
    pub margin: u64,
    /// How many bodies count.
    pub bodies: usize,
}

impl Demands {
    pub fn new(motion: &Motion, standard: Standard) -> Self {
        let margin = if standard == Standard::Fair { motion.margin_ticks } else { 0 };
        Self { reaction: standard.reaction_ticks(motion) as u32, margin, bodies: if margin == 0 { 1 } else { 3 } }
    }

    /// Less than these: only the first body counts, and it needs no time to react.
    pub fn loose(self) -> Self {
        Self { reaction: 0, margin: 0, bodies: 1 }
    }

    /// Less than these: the middle body does not count, and the last takes its place.
    pub fn outer(self) -> Self {
        Self { margin: self.lag(), bodies: self.bodies.min(2), ..self }
    }

    /// How far the last body is behind the first.
    #[inline]
    pub fn lag(self) -> u64 {
        (self.bodies as u64 - 1) * self.margin
    }
}

/// The track as a search sees it, and the work that the search may still do.
pub(super) struct World<'a> {
    pub motion: &'a Motion,
    pub mechanics: &'a Mechanics,
    pub demands: Demands,
    pub hazards: &'a VecDeque<Timed>,
    /// The tick at which the bodies set out. Each waits there for its turn.
    pub start: u64,
    pub table: &'a mut Table,
    /// In steps of one body, roughly.
    pub budget: &'a mut i64,
}

impl World<'_> {
    /// Gets ready for a search from that clock on.
    pub fn look_from(&mut self, clock: u64) {
        self.table.restart(clock.saturating_sub(self.demands.lag()));
    }

    /// Gets ready for steps up to that clock.
    #[inline]
    pub fn look_to(&mut self, clock: u64) {
        *self.budget -= self.table.extend(self.motion, self.mechanics, self.hazards, clock) as i64;
    }

    /// The tick of a body, once it has set out.
    #[inline]
    pub fn tick(&self, clock: u64, body: usize) -> Option<u64> {
        clock.checked_sub(body as u64 * self.demands.margin).filter(|&tick| tick >= self.start)
    }

    /// Whether all bodies have set out, so that they can take an input.
    #[inline]
    pub fn takes_inputs(&self, clock: u64) -> bool {
        clock >= self.start + self.demands.lag()
    }

    /// Gives all bodies a key. False where that does nothing to any.
    #[inline]
    pub fn give(&self, clock: u64, key: Key, bodies: &mut Bodies) -> bool {
        let mut acts = false;
        for (position, body) in bodies[..self.demands.bodies].iter_mut().enumerate() {
            acts |= key.give(body, self.motion, self.mechanics, clock - position as u64 * self.demands.margin);
        }
        acts
    }

    /// Whether all bodies can be steered. A route steers only then, so that they stay in line.
    #[inline]
    pub fn steers(&self, bodies: &Bodies) -> bool {
        bodies[..self.demands.bodies].iter().all(|body| body.steers(self.mechanics))
    }

    /// Adds the contacts of one body.
    #[inline]
    pub fn find_contacts(&self, clock: u64, body: usize, side: Side, out: &mut Vec<Contact>) {
        let near = self.tick(clock, body).map_or(&[][..], |tick| self.table.at(tick));
        if !near.is_empty() {
            Contact::find(self.mechanics, near, side, out);
        }
    }

    /// Takes one body through a tick. The error is the position of the hazard that stops it.
    #[inline]
    pub fn step_body(
        &mut self,
        clock: u64,
        position: usize,
        body: &mut Body,
        contacts: &[Contact],
    ) -> Result<(), usize> {
        let Some(tick) = self.tick(clock, position) else { return Ok(()) };
        let near = self.table.at(tick);
        *self.budget -= 1 + (contacts.len() * contacts.len() + near.len()) as i64 / 8;
        let at = Surroundings { motion: self.motion, mechanics: self.mechanics, tick, near, contacts };
        body.step(at).map_err(|position| near[position].number)
    }

    /// Makes a choice. False, with the team in no useful state, where any part of it does nothing.
    #[inline]
    pub fn choose(&self, team: &mut Team, choice @ Choice(key, steer): Choice) -> bool {
        if choice == Choice::default() {
            return true;
        }
        let hands = team.hands.chosen(self.mechanics, self.demands.reaction, choice);
        let Some(hands) = hands.filter(|_| self.takes_inputs(team.clock)) else { return false };
        team.hands = hands;
        (key == Key::None || self.give(team.clock, key, &mut team.bodies))
            && (steer == Steer::Straight || self.steers(&team.bodies))
    }

    /// Takes a team through a tick. The error is the position of the hazard that stops it.
    #[inline]
    pub fn step(&mut self, team: &mut Team, contacts: &mut Vec<Contact>) -> Result<(), usize> {
        for (position, body) in team.bodies[..self.demands.bodies].iter_mut().enumerate() {
            contacts.clear();
            self.find_contacts(team.clock, position, team.hands.side, contacts);
            self.step_body(team.clock, position, body, contacts)?;
        }
        (team.clock, team.hands) = (team.clock + 1, team.hands.stepped(self.mechanics));
        Ok(())
    }
}
