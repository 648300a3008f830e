//! The sizes past which input is refused with a message, instead of exhausting time or memory.

/// The newest project format that this build reads, and the one it writes.
pub const FORMAT_VERSION: u32 = 1;
/// The shortest chunk that a registry may use, in metres.
pub const MIN_CHUNK_LENGTH: f64 = 0.01;
/// The largest project file, in bytes.
pub const PROJECT_BYTES: u64 = 64 << 20;
/// The largest model file, in bytes.
pub const MODEL_BYTES: u64 = 1 << 30;
/// The most chunks alive in one window.
pub const LIVE_CHUNKS: u32 = 100_000;
/// How deep chunks may nest.
pub const NESTING_DEPTH: u32 = 32;
/// The most parts, and the most spawn points, in one chunk once its nested chunks are expanded.
pub const EXPANDED_PARTS: u64 = 1_000_000;
/// The largest coordinate or size inside a chunk, in metres.
pub const COORDINATE: f64 = 1e6;
/// The farthest distance along a run, in metres.
pub const DISTANCE: f64 = 1e9;
/// The largest weight.
pub const WEIGHT: f64 = 1e15;
/// The most bands.
pub const BANDS: usize = 1_000;
/// The most lanes.
pub const LANES: u32 = 32;
/// The most branches that may be open at once, and so the most exits of a fork.
pub const BRANCHES: u32 = 64;
/// The most volumes in a footprint, and the most corners of one volume.
pub const FOOTPRINT: usize = 64;
