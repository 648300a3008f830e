//! Where blocks of terrain and tiles are built.

use bevy::tasks::AsyncComputeTaskPool;
use chunkwright_core::stream::Workers;

/// How many blocks may be under way, and may arrive in one frame.
pub const BLOCKS_A_FRAME: usize = 8;

pub fn workers() -> Workers {
    Workers::pool(|job| AsyncComputeTaskPool::get().spawn(async move { job() }).detach())
}
