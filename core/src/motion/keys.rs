//! A person's keys, which are a little early or held down.

use super::{Input, Motion, Player};
use crate::project::{Air, Steering};

/// An input that cannot begin yet is tried for this many ticks.
const BUFFER_TICKS: u64 = 9;

/// Hands a [`Player`] the keys as the editor's play-test does: one that comes up to 0.15 s early still counts.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// Each with the ticks for which it is still tried.
    pressed: Vec<(u64, Input)>,
    held: [bool; Input::ALL.len()],
}

impl Keys {
    /// A key goes down.
    pub fn press(&mut self, input: Input) {
        self.held[input as usize] = true;
        self.pressed.push((BUFFER_TICKS, input));
    }

    /// A key comes up.
    pub fn release(&mut self, input: Input) {
        self.held[input as usize] = false;
    }

    /// Drops the presses that have not been acted on. Keys that are down stay so.
    pub fn forget(&mut self) {
        self.pressed.clear();
    }

    /// Call this before each tick of the player's.
    pub fn apply(&mut self, motion: &Motion, player: &mut Player) {
        self.pressed.retain_mut(|(left, input)| {
            !player.press(motion, *input) && std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        for input in Input::ALL {
            if !self.held[input as usize] {
                player.release(motion, input);
            } else if acts_while_held(motion, input) {
                player.press(motion, input);
            }
        }
    }
}

/// Such a key counts even if it went down before the runner started.
fn acts_while_held(motion: &Motion, input: Input) -> bool {
    motion.runner().physics.as_ref().is_some_and(|physics| match input {
        Input::Left | Input::Right => physics.steering == Steering::Free,
        other => other == Input::Jump && matches!(physics.air, Air::Thrust(_)),
    })
}
