//! Which exit of a fork leads where.

use chunkwright_core::track::{LiveChunk, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Ahead,
    Right,
}

impl Turn {
    /// The leftmost, the straightest, or the rightmost. No exit of a T is the straightest.
    pub fn exit(self, fork: LiveChunk) -> Option<usize> {
        let entry_from_world = fork.world_from_entry().inverse();
        let bearing = |exit: usize| {
            let pose = entry_from_world * fork.world_from_exit(exit).unwrap_or(fork.world_from_entry());
            let beyond = pose.position + pose.forward() * fork.length();
            beyond.x.atan2(beyond.z)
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

/// The exits that the forks which are still open must take to reach that chunk.
pub fn exits_towards(track: &Track, target: LiveChunk) -> Vec<usize> {
    let (mut exits, mut index, mut joint) = (Vec::new(), target.index(), target.world_from_entry());
    for chunk in track.chunks().rev() {
        let joins = |exit: &usize| {
            chunk.world_from_exit(*exit).is_some_and(|pose| {
                pose.position.distance(joint.position) + pose.forward().distance(joint.forward()) < 1e-3
            })
        };
        if let Some(exit) = (chunk.index() + 1 == index).then(|| (0..chunk.exits()).find(joins)).flatten() {
            exits.extend(chunk.exit().is_none().then_some(exit));
            (index, joint) = (chunk.index(), chunk.world_from_entry());
        }
    }
    exits.reverse();
    exits
}
