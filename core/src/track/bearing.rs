//! The exits of a fork as a player names them.

use super::LiveChunk;

/// A way to go at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// To the left.
    Left,
    /// Straight on.
    Ahead,
    /// To the right.
    Right,
}

impl Bearing {
    /// That of the side of the path on which something is, so many metres to the left.
    pub fn of_side(left: f64) -> Self {
        if left > 0.0 {
            Self::Left
        } else if left < 0.0 {
            Self::Right
        } else {
            Self::Ahead
        }
    }

    /// The leftmost, the straightest, or the rightmost. No exit of a T is the straightest.
    pub fn exit(self, fork: LiveChunk<'_>) -> Option<usize> {
        let entry_from_world = fork.world_from_entry().inverse();
        let bearing = |exit: usize| {
            let pose = entry_from_world * fork.world_from_exit(exit).unwrap_or(fork.world_from_entry());
            let beyond = pose.position + pose.forward() * fork.length();
            libm::atan2(beyond.x, beyond.z)
        };
        let cost = |exit: &usize| match self {
            Self::Left => -bearing(*exit),
            Self::Right => bearing(*exit),
            Self::Ahead => bearing(*exit).abs(),
        };
        let best = (0..fork.exits()).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        let is_its_mirror_image =
            |exit: usize| bearing(best).abs() > 1e-3 && (bearing(exit) + bearing(best)).abs() < 1e-3;
        (self != Self::Ahead || !(0..fork.exits()).any(is_its_mirror_image)).then_some(best)
    }
}
