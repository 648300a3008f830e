//! The inputs of one tick, and what limits them apart from the track.

use serde::{Deserialize, Serialize};

use super::{Body, Mechanics, Side, Steer};
use crate::motion::Motion;
use crate::project::Air;

/// What is done with the jump and slide keys at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Key {
    #[default]
    None,
    Jump,
    /// The jump key is pressed and let go.
    Tap,
    Release,
    Slide,
}

impl Key {
    /// Those that can do something for that runner, the plainest first.
    pub fn useful(mechanics: &Mechanics) -> &'static [Self] {
        match (mechanics.air, mechanics.min_jump_height) {
            (Air::Thrust(_), _) => &[Self::None, Self::Release, Self::Jump, Self::Slide],
            (_, Some(_)) => &[Self::None, Self::Release, Self::Jump, Self::Slide, Self::Tap],
            (_, None) => &[Self::None, Self::Jump, Self::Slide],
        }
    }

    #[inline]
    pub fn is_press(self) -> bool {
        matches!(self, Self::Jump | Self::Tap | Self::Slide)
    }

    /// Gives it to a body at that tick. False where it does nothing.
    #[inline]
    pub fn give(self, body: &mut Body, motion: &Motion, mechanics: &Mechanics, tick: u64) -> bool {
        match self {
            Self::None => false,
            Self::Jump => body.jump(motion, mechanics, tick),
            Self::Tap => body.jump(motion, mechanics, tick) | body.release(mechanics),
            Self::Release => body.release(mechanics),
            Self::Slide => body.duck(motion, mechanics, tick),
        }
    }
}

/// All inputs of one tick. With free steering, `steer` is the key that is down during it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Choice(pub Key, pub Steer);

/// The part of a runner that depends on its inputs alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hands {
    pub side: Side,
    /// The ticks until the next press may come.
    pub wait: u32,
}

impl Hands {
    /// Them, once a choice is made. `None` where it cannot be, with presses `reaction` ticks apart.
    #[inline]
    pub fn chosen(self, mechanics: &Mechanics, reaction: u32, Choice(key, steer): Choice) -> Option<Self> {
        let presses = u32::from(key.is_press()) + u32::from(steer != Steer::Straight && !mechanics.steers_freely);
        let is_too_soon = presses > 0 && self.wait > 0 || presses > 1 && reaction > 0;
        let side = self.side.steered(mechanics, steer).filter(|_| !is_too_soon)?;
        let is_jump = matches!(key, Key::Jump | Key::Tap) && !matches!(mechanics.air, Air::Thrust(_));
        let wait = if presses > 0 { reaction } else { self.wait };
        (!(is_jump && side.bars_jumps(mechanics))).then_some(Self { side, wait })
    }

    /// Them, a tick later.
    #[inline]
    pub fn stepped(self, mechanics: &Mechanics) -> Self {
        Self { side: self.side.stepped(mechanics), wait: self.wait.saturating_sub(1) }
    }
}
