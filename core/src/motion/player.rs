//! The play simulation: one runner, stepped a tick at a time.

use serde::{Deserialize, Serialize};

use super::physics::{Avatar, Mechanics};
use super::{Hazard, Motion, Move, TICKS_PER_SECOND, TOUCH};

/// A key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// One lane to the left or, with free steering, to the left while it is held.
    Left,
    /// Likewise to the right.
    Right,
    /// Jump. With physics it may also flap, or thrust while it is held.
    Jump,
    /// Slide. With physics it may also fall fast.
    Slide,
}

impl Input {
    /// Every input.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Jump, Self::Slide];
}

/// What is done to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It goes down.
    Press(Input),
    /// It comes up.
    Release(Input),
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
    /// With physics, this stands in for the last two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) avatar: Option<Avatar>,
}

impl Player {
    /// A runner at the start of a run.
    pub fn new(motion: &Motion) -> Self {
        Self::at(motion, 0.0, motion.start_lane())
    }

    /// A runner upright in a lane, at the last tick that is not past `distance`.
    pub fn at(motion: &Motion, distance: f64, lane: u32) -> Self {
        let (tick, lane) = (motion.tick_at(distance), lane.min(motion.runner().lanes - 1));
        let avatar = motion.mechanics().map(|mechanics| Avatar::in_lane(mechanics, lane));
        Self { tick, lane, leaving: None, moving: None, avatar }
    }

    pub(super) fn of_avatar(mechanics: &Mechanics, tick: u64, avatar: Avatar) -> Self {
        Self { tick, lane: avatar.lane(mechanics), leaving: None, moving: None, avatar: Some(avatar) }
    }

    /// Whether it can go on with that motion, as after a patch: in one of its lanes, and with or without physics alike.
    pub fn suits(&self, motion: &Motion) -> bool {
        let is_lane = |lane| lane < motion.runner().lanes;
        is_lane(self.lane)
            && self.leaving.is_none_or(|(lane, since)| is_lane(lane) && since <= self.tick)
            && self.avatar.is_some() == motion.mechanics().is_some()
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
    #[inline]
    pub fn distance(&self, motion: &Motion) -> f64 {
        motion.tick_distance(self.tick)
    }

    /// The jump or slide that it is in. With physics, any time in the air counts as a jump.
    pub fn current_move(&self) -> Option<Move> {
        self.avatar.map_or(self.moving.map(|(kind, _)| kind), |avatar| avatar.current_move())
    }

    /// Where its feet are, a share of a tick from now: to the left of, above and along the path.
    pub fn position(&self, motion: &Motion, share: f64) -> glam::DVec3 {
        let runner = motion.runner();
        let distance = motion.distance_at((self.tick as f64 + share) / TICKS_PER_SECOND);
        if let Some((avatar, mechanics)) = self.avatar.zip(motion.mechanics()) {
            return avatar.position(mechanics, share).extend(distance);
        }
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
        if let Some((avatar, mechanics)) = self.avatar.as_mut().zip(motion.mechanics()) {
            let acts = avatar.press(motion, mechanics, self.tick, input);
            self.lane = avatar.lane(mechanics);
            return acts;
        }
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

    /// Lets go of a key at this tick. That counts only with physics: for a jump of varying height,
    /// thrust and free steering.
    pub fn release(&mut self, motion: &Motion, input: Input) {
        if let Some((avatar, mechanics)) = self.avatar.as_mut().zip(motion.mechanics()) {
            avatar.release(mechanics, input);
        }
    }

    /// Without physics, whether a hazard covers its lane or the one that it is leaving.
    #[inline]
    pub(crate) fn is_in(&self, hazard: &Hazard) -> bool {
        hazard.covers(self.lane) || self.leaving.is_some_and(|(lane, _)| hazard.covers(lane))
    }

    /// With free steering, the keys that it holds.
    pub(crate) fn held_sideways(&self) -> impl Iterator<Item = Input> + use<> {
        self.avatar.into_iter().flat_map(|avatar| avatar.held_sideways())
    }

    /// Presses or lets go of a key.
    pub fn act(&mut self, motion: &Motion, action: Action) {
        match action {
            Action::Press(input) => _ = self.press(motion, input),
            Action::Release(input) => self.release(motion, input),
        }
    }

    /// Goes on to the next tick among those hazards, which must include all that are near. Where it
    /// hits one or falls into one, it stays as it is, and the error is what came with that hazard.
    pub fn advance<T>(&mut self, motion: &Motion, hazards: impl IntoIterator<Item = (T, Hazard)>) -> Result<(), T> {
        let mut hazards = hazards.into_iter();
        let Some((avatar, mechanics)) = self.avatar.zip(motion.mechanics()) else {
            if let Some((source, _)) = hazards.find(|(_, hazard)| self.hits(motion, hazard)) {
                return Err(source);
            }
            self.step(motion);
            return Ok(());
        };
        let (from, to) = (self.distance(motion), motion.tick_distance(self.tick + 2));
        let is_near = |hazard: &Hazard| {
            let reach = hazard.reach(motion);
            reach.start <= to && reach.end >= from
        };
        let (mut sources, near): (Vec<T>, Vec<Hazard>) = hazards.filter(|(_, hazard)| is_near(hazard)).unzip();
        let stepped = avatar.stepped(motion, mechanics, self.tick, &near).map_err(|hit| sources.swap_remove(hit))?;
        *self = Self::of_avatar(mechanics, self.tick + 1, stepped);
        Ok(())
    }

    /// Whether it hits the hazard, or touches the pickup, between this tick and the next. With
    /// physics, other hazards may carry it past: [`advance`](Self::advance) has the last word.
    pub fn hits(&self, motion: &Motion, hazard: &Hazard) -> bool {
        if let Some((avatar, mechanics)) = self.avatar.zip(motion.mechanics()) {
            return avatar.hits(motion, mechanics, self.tick, hazard);
        } else if hazard.mover.is_some() {
            return Avatar::line_hits(motion, self, hazard);
        }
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

    /// Goes on to the next tick, over a bare floor. Ask [`hits`](Self::hits) first.
    pub fn step(&mut self, motion: &Motion) {
        if self.avatar.is_some() && motion.mechanics().is_some() {
            _ = self.advance::<()>(motion, []);
            return;
        }
        self.skip_to(motion, self.tick + 1);
    }

    /// Without physics, goes on to that tick.
    #[inline]
    pub(super) fn skip_to(&mut self, motion: &Motion, tick: u64) {
        self.tick = tick;
        self.leaving = self.leaving.filter(|(_, since)| self.tick - since < motion.change_ticks);
        self.moving =
            self.moving.filter(|&(kind, since)| motion.arc(kind, since).to > motion.tick_distance(tick) + TOUCH);
    }
}
