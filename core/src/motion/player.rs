//! The play simulation: one runner, stepped a tick at a time.

use serde::{Deserialize, Serialize};

use super::{Hazard, Motion, Move, TICKS_PER_SECOND, TOUCH};

/// A key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// One lane to the left.
    Left,
    /// One lane to the right.
    Right,
    /// Jump.
    Jump,
    /// Slide.
    Slide,
}

impl Input {
    /// Every input.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Jump, Self::Slide];
}

/// A runner at one tick. A copy is a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub(super) tick: u64,
    /// The lane that it is in, or is changing to.
    pub(super) lane: u32,
    /// The lane that it is leaving, and since which tick.
    pub(super) leaving: Option<(u32, u64)>,
    /// Its move, and since which tick.
    pub(super) moving: Option<(Move, u64)>,
}

impl Player {
    /// A runner at the start of a run.
    pub fn new(motion: &Motion) -> Self {
        Self::at(motion, 0.0, motion.start_lane())
    }

    /// A runner upright in a lane, at the last tick that is not past `distance`.
    pub fn at(motion: &Motion, distance: f64, lane: u32) -> Self {
        Self { tick: motion.tick_at(distance), lane: lane.min(motion.runner().lanes - 1), leaving: None, moving: None }
    }

    /// The ticks since the start of the run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The lane that it is in, or is changing to.
    pub fn lane(&self) -> u32 {
        self.lane
    }

    /// Its distance along the path.
    pub fn distance(&self, motion: &Motion) -> f64 {
        motion.tick_distance(self.tick)
    }

    /// The jump or slide that it is in.
    pub fn current_move(&self) -> Option<Move> {
        self.moving.map(|(kind, _)| kind)
    }

    /// Where its feet are, a share of a tick from now: to the left of, above and along the path.
    pub fn position(&self, motion: &Motion, share: f64) -> glam::DVec3 {
        let runner = motion.runner();
        let distance = motion.distance_at((self.tick as f64 + share) / TICKS_PER_SECOND);
        let mut left = runner.lane_offset(self.lane);
        if let Some((lane, since)) = self.leaving {
            let done = ((self.tick - since) as f64 + share) / TICKS_PER_SECOND / motion.change_seconds;
            left += (runner.lane_offset(lane) - left) * (1.0 - done).max(0.0);
        }
        let jump = self.moving.filter(|(kind, _)| *kind == Move::Jump).map(|(kind, since)| motion.arc(kind, since));
        let up = jump.map_or(0.0, |arc| motion.jump_height_at((distance - arc.from) / (arc.to - arc.from).max(TOUCH)));
        glam::DVec3::new(left, up, distance)
    }

    /// Gives an input at this tick. Returns false, and changes nothing, where it cannot begin now.
    pub fn press(&mut self, motion: &Motion, input: Input) -> bool {
        match input {
            Input::Left | Input::Right => {
                let lane = if input == Input::Left { self.lane.wrapping_sub(1) } else { self.lane + 1 };
                if self.leaving.is_some() || lane >= motion.runner().lanes {
                    return false;
                }
                (self.leaving, self.lane) = (Some((self.lane, self.tick)), lane);
            }
            Input::Jump | Input::Slide => {
                if self.moving.is_some() {
                    return false;
                }
                self.moving = Some((if input == Input::Jump { Move::Jump } else { Move::Slide }, self.tick));
            }
        }
        true
    }

    /// Whether it hits the hazard between this tick and the next.
    pub fn hits(&self, motion: &Motion, hazard: &Hazard) -> bool {
        let next = motion.tick_distance(self.tick + 1);
        let until = match self.leaving {
            _ if hazard.covers(self.lane) => next,
            Some((lane, since)) if hazard.covers(lane) => next.min(motion.change_end(since)),
            _ => return false,
        };
        hazard.within(self.distance(motion), until).is_some_and(|stretch| {
            hazard.hits(motion, self.moving.map(|(kind, since)| motion.arc(kind, since)), stretch)
        })
    }

    /// Goes on to the next tick. Ask [`hits`](Self::hits) first.
    pub fn step(&mut self, motion: &Motion) {
        self.tick += 1;
        let distance = self.distance(motion);
        self.leaving = self.leaving.filter(|(_, since)| self.tick - since < motion.change_ticks);
        self.moving = self.moving.filter(|&(kind, since)| motion.arc(kind, since).to > distance + TOUCH);
    }
}
