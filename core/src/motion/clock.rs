//! Turns a game's seconds into ticks, faster in a boost and slower in a stumble.

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;

/// The seconds over which a boost fades.
const FADE: f64 = 0.5;
/// The highest pace.
const FASTEST: f64 = 10.0;
/// The most seconds that one frame counts for, and that a change of pace lasts.
const LONGEST: f64 = 3_600.0;

/// Says how often to [advance](super::Player::advance) the player in each frame.
///
/// A change of pace makes time itself pass faster or slower for the runner and for all that moves. Every jump keeps its
/// length in metres, so a proved route stays open, and only the time to react changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    share: f64,
    /// What is added to a pace of 1. It stays for `hold` seconds, and then goes to 0 over `fade`.
    extra: f64,
    hold: f64,
    fade: f64,
}

impl Clock {
    /// Runs so many times as fast, up to 10, for so many seconds.
    pub fn boost(&mut self, factor: f64, seconds: f64) {
        self.change(factor, seconds, FADE);
    }

    /// Drops to that share of the speed, and regains the rest over so many seconds.
    pub fn stumble(&mut self, factor: f64, seconds: f64) {
        self.change(factor, 0.0, seconds);
    }

    /// Sets off from a standstill, as after a revival, and regains its speed over so many seconds.
    pub fn restart(&mut self, seconds: f64) {
        self.stumble(0.0, seconds);
    }

    /// The factor on the runner's speed now.
    pub fn pace(&self) -> f64 {
        1.0 + self.extra
    }

    /// Lets so many seconds pass, and returns the ticks that have become due. The frame rate does not change their sum.
    pub fn ticks(&mut self, seconds: f64) -> u32 {
        let seconds = within(seconds, LONGEST);
        let held = seconds.min(self.hold);
        let faded = (seconds - held).min(self.fade);
        let left = if faded < self.fade { self.extra * (1.0 - faded / self.fade) } else { 0.0 };
        let ticks = self.share + (seconds + self.extra * held + (self.extra + left) / 2.0 * faded) * TICKS_PER_SECOND;
        *self = Self { share: ticks.fract(), extra: left, hold: self.hold - held, fade: self.fade - faded };
        ticks as u32
    }

    /// How far the next tick has come, from 0 to 1, for [`Player::position`](super::Player::position).
    pub fn share(&self) -> f64 {
        self.share
    }

    fn change(&mut self, factor: f64, hold: f64, fade: f64) {
        (self.extra, self.hold, self.fade) =
            (within(factor, FASTEST) - 1.0, within(hold, LONGEST), within(fade, LONGEST));
    }
}

/// What is not a number is 0.
fn within(value: f64, most: f64) -> f64 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}
