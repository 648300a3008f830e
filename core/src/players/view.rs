//! A seed's hazards as one player sees them.

use crate::motion::{Course, Hit, Player};

/// No plan looks more ticks ahead than this, however clear the air.
const FORESIGHT: u64 = 3_600;

pub(super) struct View<'a> {
    pub course: Course<'a>,
    /// For each hazard: a number that all those of one prop or gap share, and the view distance there.
    pub origins: &'a [(u32, f64)],
    /// The player's, in ticks.
    pub reaction: u64,
    /// The tick at which the track has been survived.
    pub end: u64,
}

impl View<'_> {
    pub fn cause(&self, hit: Hit) -> u32 {
        self.origins[hit.hazard].0
    }

    /// What stops a runner who does nothing.
    pub fn threat(&mut self, mut player: Player) -> Option<Hit> {
        self.course.coast(&mut player, self.end).err()
    }

    /// Whether a runner who does nothing becomes that one.
    pub fn comes_to(&mut self, mut player: Player, expected: &Player) -> bool {
        self.course.coast(&mut player, expected.tick()).is_ok() && player == *expected
    }

    /// The first tick at which it can act on a hazard.
    pub fn seen(&self, hazard: usize) -> u64 {
        match self.course.hazards()[hazard].from - self.origins[hazard].1 {
            distance if distance > 0.0 => self.course.motion.tick_at(distance) + self.reaction,
            _ => 0,
        }
    }

    /// The tick up to which it knows the track, at a tick at which it has seen that threat.
    pub fn horizon(&self, tick: u64, threat: Hit) -> u64 {
        let motion = self.course.motion;
        let farthest = motion.tick_distance(tick.saturating_sub(self.reaction)) + self.origins[threat.hazard].1;
        motion.tick_at(farthest).max(threat.tick + 1).min(tick + FORESIGHT).min(self.end)
    }
}
