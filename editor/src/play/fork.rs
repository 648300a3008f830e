//! The way to a chunk behind open forks.

use chunkwright_core::track::{LiveChunk, Track};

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
