//! The one route that a prover has found so far.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::hands::{Choice, Key};
use super::team::Team;
use super::{Mechanics, Steer};
use crate::motion::{Action, Input};

/// A checkpoint is kept about so many ticks after the one before.
const SPACING: u64 = 24;

/// Empty until a search has set out.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Path {
    /// In order. The last is where the route has got to.
    checkpoints: VecDeque<Team>,
    /// For each clock from the first checkpoint's to the last's.
    choices: VecDeque<Choice>,
}

impl Clone for Path {
    fn clone(&self) -> Self {
        Self { checkpoints: self.checkpoints.clone(), choices: self.choices.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.checkpoints.clone_from(&source.checkpoints);
        self.choices.clone_from(&source.choices);
    }
}

impl Path {
    pub fn first(&self) -> Option<&Team> {
        self.checkpoints.front()
    }

    pub fn last(&self) -> Option<&Team> {
        self.checkpoints.back()
    }

    /// The last checkpoint that is not past a clock, or else the first.
    pub fn before(&self, clock: u64) -> Option<&Team> {
        self.checkpoints.get(self.checkpoints.partition_point(|team| team.clock <= clock).saturating_sub(1))
    }

    pub fn clear(&mut self) {
        self.checkpoints.clear();
        self.choices.clear();
    }

    /// Makes it end at that team, which is one of its checkpoints or a new start.
    pub fn go_back_to(&mut self, team: Team) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|other| other.clock < team.clock));
        self.checkpoints.push_back(team);
        self.choices.truncate((team.clock - self.checkpoints[0].clock) as usize);
    }

    /// Adds the choices that lead from its end to that team.
    pub fn push(&mut self, choices: impl IntoIterator<Item = Choice>, team: Team) {
        if let Some(before) = self.checkpoints.len().checked_sub(2)
            && team.clock - self.checkpoints[before].clock <= SPACING
        {
            self.checkpoints.pop_back();
        }
        self.checkpoints.push_back(team);
        self.choices.extend(choices);
    }

    /// Forgets all before the last checkpoint that is not past a clock.
    pub fn forget_before(&mut self, clock: u64) {
        while let Some(next) = self.checkpoints.get(1).map(|next| next.clock).filter(|&next| next <= clock) {
            self.choices.drain(..(next - self.checkpoints[0].clock) as usize);
            self.checkpoints.pop_front();
        }
    }

    /// Whether one that was read from a file holds together, and each team passes a test.
    pub fn is_sound(&self, test: impl FnMut(&Team) -> bool) -> bool {
        let clocks = || self.checkpoints.iter().map(|team| team.clock);
        clocks().is_sorted_by(|one, next| one < next)
            && clocks().next_back().unwrap_or(0) - clocks().next().unwrap_or(0) == self.choices.len() as u64
            && self.checkpoints.iter().all(test)
    }

    /// Its inputs as a player gives them, who is `margin` ticks behind the clock.
    pub fn actions(&self, mechanics: &Mechanics, margin: u64) -> Vec<(u64, Action)> {
        let key_of = |steer| match steer {
            Steer::Straight => None,
            Steer::Left => Some(Input::Left),
            Steer::Right => Some(Input::Right),
        };
        let (mut actions, mut held) = (Vec::new(), Steer::Straight);
        for (clock, &Choice(key, steer)) in (self.first().map_or(0, |team| team.clock)..).zip(&self.choices) {
            let mut give = |action: Option<Action>| actions.extend(action.map(|action| (clock - margin, action)));
            give(matches!(key, Key::Jump | Key::Tap).then_some(Action::Press(Input::Jump)));
            give(matches!(key, Key::Tap | Key::Release).then_some(Action::Release(Input::Jump)));
            give((key == Key::Slide).then_some(Action::Press(Input::Slide)));
            if steer != held {
                give(key_of(held).map(Action::Release));
                give(key_of(steer).map(Action::Press));
            }
            held = if mechanics.steers_freely { steer } else { Steer::Straight };
        }
        actions
    }
}
