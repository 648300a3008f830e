//! Where blocks of terrain and tiles are built.

use bevy::tasks::AsyncComputeTaskPool;
use chunkwright_core::stream::Workers;

/// How many blocks may be under way, and may arrive in one frame.
pub const BLOCKS_A_FRAME: usize = 8;

/// Those of the horizon are built within the frame.
pub const FAR_BLOCKS_A_FRAME: usize = 2;

pub fn workers() -> Workers {
    Workers::pool(|job| AsyncComputeTaskPool::get().spawn(async move { job() }).detach())
}
