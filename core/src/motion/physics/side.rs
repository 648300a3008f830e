//! Sideways motion, which nothing on the track changes.

use serde::{Deserialize, Serialize};

use super::{Mechanics, TOUCH};

/// Which way a runner is steered at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Steer {
    #[default]
    Straight,
    Left,
    Right,
}

impl Steer {
    pub const ALL: [Self; 3] = [Self::Straight, Self::Left, Self::Right];
}

/// Where a runner is and where it is going, in metres to the left of the path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Side {
    pub left: f64,
    /// A lane's centre or, with free steering, where it will be after this tick.
    pub target: f64,
}

impl Side {
    pub fn in_lane(mechanics: &Mechanics, lane: u32) -> Self {
        let left = mechanics.lane_centre(lane);
        Self { left, target: left }
    }

    /// The lane that it is in, or is changing to.
    pub fn lane(self, mechanics: &Mechanics) -> u32 {
        mechanics.lane_at(self.target)
    }

    /// Whether a lane change keeps it from jumping.
    #[inline]
    pub fn bars_jumps(self, mechanics: &Mechanics) -> bool {
        !mechanics.steers_in_air && !mechanics.steers_freely && self.left != self.target
    }

    /// It, steered at this tick. `None` where it cannot go that way now.
    #[inline]
    pub fn steered(self, mechanics: &Mechanics, steer: Steer) -> Option<Self> {
        let sign = match steer {
            Steer::Straight => return Some(self),
            _ if self.left != self.target => return None,
            Steer::Left => 1,
            Steer::Right => -1,
        };
        let target = if mechanics.steers_freely {
            let edge = mechanics.lane_centre(0);
            (self.left + f64::from(sign) * mechanics.side_step).min(edge).max(-edge)
        } else {
            let lane = self.lane(mechanics).checked_add_signed(-sign).filter(|&lane| lane < mechanics.lanes)?;
            mechanics.lane_centre(lane)
        };
        (target != self.left).then_some(Self { target, ..self })
    }

    /// Where it is a share of a tick from now.
    #[inline]
    pub fn left_at(self, mechanics: &Mechanics, share: f64) -> f64 {
        let (remaining, most) = (self.target - self.left, mechanics.side_step * share);
        if remaining.abs() <= most + TOUCH { self.target } else { self.left + most.copysign(remaining) }
    }

    /// It, a tick later.
    #[inline]
    pub fn stepped(self, mechanics: &Mechanics) -> Self {
        Self { left: self.left_at(mechanics, 1.0), ..self }
    }
}
