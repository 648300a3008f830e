//! Motion up and down: jumps, slides, falls and landings, and what ends them.

use serde::{Deserialize, Serialize};

use super::near::{Block, Near, Shape};
use super::{Contact, Mechanics, TICK, TOUCH, snapped};
use crate::motion::{Motion, Move};
use crate::project::{Air, Top};

/// A runner steps down this far without leaving the ground. Sloping boxes are cut into such steps.
const STEP_DOWN: f64 = 0.025;

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Footing {
    Ground,
    /// Nothing, since a jump, which letting go of the key can cut short.
    Jump,
    /// Nothing, since a fall, a bounce or thrust.
    Air,
}

/// A runner's height and posture at a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Body {
    /// The height of its feet above the path.
    pub up: f64,
    /// Its upward speed.
    pub rise: f64,
    /// As it was fixed at the last take-off. 0 on the ground.
    pub gravity: f64,
    /// The ticks that are left of its slide.
    pub slide: f64,
    pub footing: Footing,
    /// The jumps that it has made since it left the ground, where they are counted.
    pub air_jumps: u8,
    pub is_thrusting: bool,
}

/// The highest of what is under the feet, during a part of a tick.
struct Ground {
    before: f64,
    after: f64,
    /// What its top is at the end. `None`: the path's floor.
    top: Option<Top>,
    /// A gap that takes that floor away.
    gap: Option<usize>,
}

impl Body {
    pub fn standing(up: f64) -> Self {
        Self { up, rise: 0.0, gravity: 0.0, slide: 0.0, footing: Footing::Ground, air_jumps: 0, is_thrusting: false }
    }

    pub fn falling(up: f64, rise: f64, gravity: f64) -> Self {
        Self { rise, gravity, footing: Footing::Air, ..Self::standing(up) }
    }

    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.footing == Footing::Ground
    }

    /// Whether it can be steered.
    #[inline]
    pub fn steers(&self, mechanics: &Mechanics) -> bool {
        mechanics.steers_in_air || self.is_grounded() && !self.is_thrusting
    }

    /// Presses the jump key. False where that does nothing.
    #[inline]
    pub fn jump(&mut self, motion: &Motion, mechanics: &Mechanics, tick: u64) -> bool {
        let air_jumps = match (mechanics.air, self.is_grounded()) {
            (Air::Thrust(_), _) => return !std::mem::replace(&mut self.is_thrusting, true),
            (_, true) if self.slide == 0.0 || mechanics.cancels => 0,
            (Air::Flap, false) => 0,
            (Air::Jumps(most), false) if u32::from(self.air_jumps) < most => self.air_jumps + 1,
            _ => return false,
        };
        let (rise, gravity) = motion.take_off(tick);
        if rise > 0.0 {
            *self = Self { footing: Footing::Jump, air_jumps, ..Self::falling(self.up, rise, gravity) };
        }
        rise > 0.0
    }

    /// Lets go of the jump key. False where that does nothing.
    #[inline]
    pub fn release(&mut self, mechanics: &Mechanics) -> bool {
        let cut = self.cut_speed(mechanics);
        self.rise = cut.unwrap_or(self.rise);
        std::mem::take(&mut self.is_thrusting) || cut.is_some()
    }

    /// The speed to which letting go of the jump key would slow it.
    #[inline]
    pub fn cut_speed(&self, mechanics: &Mechanics) -> Option<f64> {
        let height = mechanics.min_jump_height.filter(|_| self.footing == Footing::Jump && self.rise > 0.0)?;
        Some(snapped((2.0 * self.gravity * height).sqrt())).filter(|&cut| cut < self.rise)
    }

    /// Presses the slide key. False where that does nothing.
    #[inline]
    pub fn duck(&mut self, motion: &Motion, mechanics: &Mechanics, tick: u64) -> bool {
        if !self.is_grounded() {
            let drops = mechanics.fast_fall > 0.0 && self.rise > -mechanics.fast_fall;
            self.rise = if drops { -mechanics.fast_fall } else { self.rise };
            return drops;
        } else if self.slide > 0.0 && !mechanics.cancels {
            return false;
        }
        let ticks = motion.ticks_of(Move::Slide, tick);
        self.slide = if (ticks - ticks.round()).abs() < 1e-5 { ticks.round() } else { snapped(ticks) };
        self.slide > 0.0
    }

    /// Goes through a tick. The error is the position in `near` of what it hits or falls into.
    #[inline]
    pub fn step(&mut self, at: Surroundings<'_>) -> Result<(), usize> {
        if !at.contacts.is_empty() || self.footing != Footing::Ground || self.up != 0.0 || self.is_thrusting {
            self.move_among(at)?;
        }
        self.slide = (self.slide - 1.0).max(0.0);
        Ok(())
    }

    /// Cuts the tick wherever a contact or the slide begins or ends, and at the crest of a ramp.
    fn move_among(&mut self, at: Surroundings<'_>) -> Result<(), usize> {
        let mut from = 0.0;
        while from < 1.0 {
            let mut to = if self.slide > from { self.slide.min(1.0) } else { 1.0 };
            for contact in at.contacts {
                let next = if contact.from > from { contact.from } else { contact.to };
                to = if next > from { to.min(next) } else { to };
                if let Shape::Block(Block { top, climb, peak, .. }) = at.near[contact.near].shape
                    && climb > 0.0
                {
                    let crest = (peak - top) / climb;
                    to = if crest > from { to.min(crest) } else { to };
                }
            }
            self.move_between(at, from, to)?;
            from = to;
        }
        (self.up, self.rise) = (snapped(self.up), snapped(self.rise));
        Ok(())
    }

    #[inline]
    fn move_between(&mut self, at: Surroundings<'_>, from: f64, to: f64) -> Result<(), usize> {
        let mechanics = at.mechanics;
        let ground = self.meet_ground(at, from, to)?;
        if self.is_grounded() && (self.is_thrusting || self.up - ground.before > STEP_DOWN) {
            self.leave_ground(at, 0.0);
        }
        let (start, height) = (self.up, self.height(mechanics, from));
        let (mut highest, mut seconds) = (start, (to - from) * TICK);
        if !self.is_grounded() {
            highest = self.fly(mechanics, seconds);
            if self.up <= ground.after + TOUCH && self.rise <= 0.0 {
                let (above, below) = ((start - ground.before).max(0.0), (ground.after - self.up).max(0.0));
                seconds *= below / (above + below).max(TOUCH);
                *self = Self { is_thrusting: self.is_thrusting, ..Self::standing(ground.after) };
            }
        }
        self.up = if self.is_grounded() { ground.after } else { self.up.max(ground.after) };
        let lowest = self.up.min(start);
        match (ground.top, ground.gap) {
            (None, Some(gap)) if self.is_grounded() => return Err(gap),
            (Some(Top::Bounce(speed)), _) if self.is_grounded() && speed > 0.0 => {
                self.leave_ground(at, speed);
                highest = highest.max(self.fly(mechanics, seconds));
            }
            _ if self.is_grounded() && self.is_thrusting => {
                self.leave_ground(at, 0.0);
                highest = highest.max(self.fly(mechanics, seconds));
            }
            _ => {}
        }

        let (dip, arch) = (self.up.min(start) - lowest, (highest - self.up.max(start)).max(0.0));
        for (near, block) in at.blocks(from) {
            let is_hit = if block.kind == Top::Deadly {
                let (before, after) = (start - block.climb * from, self.up - block.climb * to);
                before.min(after) - dip < block.top - TOUCH && before.max(after) + arch + height > block.bottom + TOUCH
            } else {
                start < block.top_at(from) - TOUCH && highest.max(self.up) + height > block.bottom + TOUCH
            };
            if is_hit {
                return Err(near);
            }
        }
        Ok(())
    }

    /// Lifts it onto the tops that it meets, and finds what is then under it.
    #[inline]
    fn meet_ground(&mut self, at: Surroundings<'_>, from: f64, to: f64) -> Result<Ground, usize> {
        let mut ground = Ground { before: 0.0, after: 0.0, top: None, gap: None };
        let (feet, head) = (self.up, self.up + self.height(at.mechanics, from));
        for contact in at.contacts.iter().filter(|contact| contact.from <= from && from < contact.to) {
            let block = match &at.near[contact.near].shape {
                Shape::Block(block) if block.kind == Top::Deadly => continue,
                Shape::Block(block) => block,
                Shape::Gap { .. } => {
                    ground.gap = Some(contact.near);
                    continue;
                }
            };
            let (before, after) = (block.top_at(from), block.top_at(to));
            if feet < before - TOUCH && head <= block.bottom + TOUCH {
                continue;
            } else if before - feet > at.mechanics.step + TOUCH {
                return Err(contact.near);
            }
            ground.before = ground.before.max(before);
            let wins_tie = !matches!(ground.top, Some(Top::Bounce(_)));
            if after > ground.after + if wins_tie { -TOUCH } else { TOUCH } {
                ground.top = Some(block.kind);
            }
            ground.after = ground.after.max(after);
        }
        self.up = feet.max(ground.before);
        Ok(ground)
    }

    #[inline]
    fn height(&self, mechanics: &Mechanics, share: f64) -> f64 {
        if self.slide > share { mechanics.slide_height } else { mechanics.height }
    }

    fn leave_ground(&mut self, at: Surroundings<'_>, rise: f64) {
        *self = Self { is_thrusting: self.is_thrusting, ..Self::falling(self.up, rise, at.motion.take_off(at.tick).1) };
    }

    /// Its upward acceleration in the air.
    #[inline]
    pub fn acceleration(&self, mechanics: &Mechanics) -> f64 {
        match mechanics.air {
            Air::Thrust(thrust) if self.is_thrusting => thrust,
            _ => -self.gravity,
        }
    }

    /// Moves it through empty air, and returns the highest that its feet get.
    #[inline]
    pub fn fly(&mut self, mechanics: &Mechanics, seconds: f64) -> f64 {
        let (start, ceiling) = (self.up, mechanics.ceiling.max(self.up));
        let highest = self.accelerate(mechanics, seconds);
        if highest <= ceiling {
            return highest;
        }
        let rest = seconds * (highest - ceiling) / (highest - start);
        (self.up, self.rise) = (ceiling, 0.0);
        if !self.is_thrusting {
            self.accelerate(mechanics, rest);
        }
        ceiling
    }

    #[inline]
    fn accelerate(&mut self, mechanics: &Mechanics, seconds: f64) -> f64 {
        let (start, speed, gain) = (self.up, self.rise, self.acceleration(mechanics));
        let limit = mechanics.speed_limit.copysign(gain);
        let (mut gaining, mut reached) = (seconds, speed + gain * seconds);
        if (reached - limit) * gain > 0.0 {
            (gaining, reached) = (((limit - speed) / gain).max(0.0), limit);
        }
        (self.up, self.rise) = (start + (speed + reached) / 2.0 * gaining + reached * (seconds - gaining), reached);
        if speed > 0.0 && reached < 0.0 { start - speed * speed / (2.0 * gain) } else { start.max(self.up) }
    }
}

/// All that a body's step depends on.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub motion: &'a Motion,
    pub mechanics: &'a Mechanics,
    pub tick: u64,
    pub near: &'a [Near],
    pub contacts: &'a [Contact],
}

impl<'a> Surroundings<'a> {
    /// The blocks that the body overlaps, as seen from above, from that share of the tick on.
    #[inline]
    fn blocks(self, share: f64) -> impl Iterator<Item = (usize, &'a Block)> {
        let current = self.contacts.iter().filter(move |contact| contact.from <= share && share < contact.to);
        current.filter_map(|contact| match &self.near[contact.near].shape {
            Shape::Block(block) => Some((contact.near, block)),
            Shape::Gap { .. } => None,
        })
    }
}
