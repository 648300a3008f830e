//! A runner with physics as someone plays it: with keys that are held.

use std::hash::{Hash, Hasher};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::body::Surroundings;
use super::near::{Near, Stride};
use super::{Body, Contact, Mechanics, Side, Steer, TICK};
use crate::motion::{Hazard, Input, Motion, Move, Player};
use crate::project::Air;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::motion) struct Avatar {
    side: Side,
    body: Body,
    /// With free steering, whether the left and the right key are down.
    held: (bool, bool),
    /// How high its feet will be at the next tick, if that is known. It is for drawing only.
    next_up: Option<f64>,
}

// No step gives a number that is not one.
impl Eq for Avatar {}

impl Hash for Avatar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.side.left, self.body.up].map(|number| (number + 0.0).to_bits()).hash(state);
    }
}

impl Avatar {
    pub(super) fn new(side: Side, body: Body) -> Self {
        Self { side, body, held: (false, false), next_up: None }
    }

    pub fn in_lane(mechanics: &Mechanics, lane: u32) -> Self {
        Self::new(Side::in_lane(mechanics, lane), Body::standing(0.0))
    }

    pub fn lane(&self, mechanics: &Mechanics) -> u32 {
        self.side.lane(mechanics)
    }

    pub fn current_move(&self) -> Option<Move> {
        if self.body.is_grounded() { (self.body.slide > 0.0).then_some(Move::Slide) } else { Some(Move::Jump) }
    }

    /// To the left of and above the path, a share of a tick from now.
    pub fn position(&self, mechanics: &Mechanics, share: f64) -> DVec2 {
        let (up, next) = (self.body.up, self.next_up.unwrap_or(self.body.up + self.body.rise * TICK));
        DVec2::new(self.steered(mechanics).left_at(mechanics, share), (up + (next - up) * share).max(0.0))
    }

    pub fn press(&mut self, motion: &Motion, mechanics: &Mechanics, tick: u64, input: Input) -> bool {
        let before = *self;
        match input {
            Input::Left if mechanics.steers_freely => self.held.0 = true,
            Input::Right if mechanics.steers_freely => self.held.1 = true,
            Input::Left | Input::Right if self.body.steers(mechanics) => {
                let steer = if input == Input::Left { Steer::Left } else { Steer::Right };
                self.side = self.side.steered(mechanics, steer).unwrap_or(self.side);
            }
            Input::Jump if !self.side.bars_jumps(mechanics) || matches!(mechanics.air, Air::Thrust(_)) => {
                self.body.jump(motion, mechanics, tick);
            }
            Input::Slide => _ = self.body.duck(motion, mechanics, tick),
            Input::Left | Input::Right | Input::Jump => {}
        }
        self.next_up = self.next_up.filter(|_| self.body == before.body);
        *self != before
    }

    pub fn release(&mut self, mechanics: &Mechanics, input: Input) {
        match input {
            Input::Left => self.held.0 = false,
            Input::Right => self.held.1 = false,
            Input::Jump if self.body.release(mechanics) => self.next_up = None,
            Input::Jump | Input::Slide => {}
        }
    }

    /// It, a tick later. The error is the position of the hazard that stops it.
    pub fn stepped(self, motion: &Motion, mechanics: &Mechanics, tick: u64, hazards: &[Hazard]) -> Result<Self, usize> {
        let next = self.moved(motion, mechanics, tick, hazards)?;
        Ok(Self { next_up: next.moved(motion, mechanics, tick + 1, hazards).ok().map(|then| then.body.up), ..next })
    }

    pub fn hits(self, motion: &Motion, mechanics: &Mechanics, tick: u64, hazard: &Hazard) -> bool {
        self.moved(motion, mechanics, tick, std::slice::from_ref(hazard)).is_err()
    }

    /// Whether a runner without physics touches a pickup that moves.
    pub fn line_hits(motion: &Motion, player: &Player, hazard: &Hazard) -> bool {
        let [now, then] = [0.0, 1.0].map(|share| player.position(motion, share));
        let slide = if player.current_move() == Some(Move::Slide) { 1.0 } else { 0.0 };
        let line = Self::new(
            Side { left: now.x, target: then.x },
            Body { slide, ..Body::falling(now.y, (then.y - now.y) / TICK, 0.0) },
        );
        line.hits(motion, &Mechanics::of_line(motion.runner()), player.tick(), hazard)
    }

    fn moved(mut self, motion: &Motion, mechanics: &Mechanics, tick: u64, hazards: &[Hazard]) -> Result<Self, usize> {
        let (mut near, stride) = (Vec::new(), Stride::at(motion, tick));
        hazards.iter().enumerate().for_each(|(number, hazard)| Near::add(mechanics, hazard, number, stride, &mut near));
        self.step_among(motion, mechanics, tick, &near, &mut Vec::new()).map(|()| self)
    }

    /// Goes through a tick, or stays as it is. The error is the number of the hazard that stops it.
    #[inline]
    pub(super) fn step_among(
        &mut self,
        motion: &Motion,
        mechanics: &Mechanics,
        tick: u64,
        near: &[Near],
        contacts: &mut Vec<Contact>,
    ) -> Result<(), usize> {
        let (side, mut body) = (self.steered(mechanics), self.body);
        contacts.clear();
        Contact::find(mechanics, near, side, contacts);
        body.step(Surroundings { motion, mechanics, tick, near, contacts })
            .map_err(|position| near[position].number)?;
        (self.side, self.body, self.next_up) = (side.stepped(mechanics), body, None);
        Ok(())
    }

    /// Whether it runs straight on the floor, and will go on so.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.body == Body::standing(0.0) && self.side.left == self.side.target && self.held == (false, false)
    }

    pub fn held_sideways(self) -> impl Iterator<Item = Input> {
        [(self.held.0, Input::Left), (self.held.1, Input::Right)]
            .into_iter()
            .filter_map(|(is_held, key)| is_held.then_some(key))
    }

    pub(super) fn parts(self) -> (Side, Body) {
        (self.side, self.body)
    }

    /// Its way sideways during this tick, by the keys that are held.
    fn steered(&self, mechanics: &Mechanics) -> Side {
        let steer = match self.held {
            (true, false) if self.body.steers(mechanics) => Steer::Left,
            (false, true) if self.body.steers(mechanics) => Steer::Right,
            _ => Steer::Straight,
        };
        self.side.steered(mechanics, steer).unwrap_or(self.side)
    }
}
