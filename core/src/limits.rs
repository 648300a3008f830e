//! The sizes past which input is refused with a message, instead of exhausting time or memory. A later release may
//! raise one.

/// The newest project format that this build reads.
pub const FORMAT_VERSION: u32 = 2;
/// The shortest chunk that a registry may use, in metres.
pub const MIN_CHUNK_LENGTH: f64 = 0.01;
/// The largest project file, in bytes.
pub const PROJECT_BYTES: u64 = 64 << 20;
/// The largest model file, in bytes.
pub const MODEL_BYTES: u64 = 1 << 30;
/// The most pixels in an image: 16,384 × 16,384.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// The most chunks alive in one window.
pub const LIVE_CHUNKS: u32 = 100_000;
/// The most spawn points on the chunks of one window.
pub const LIVE_SPAWN_POINTS: u64 = 20_000_000;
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
/// The most themes, the most turns in their order, the most drops, and the most patterns of one entry.
pub const THEMES: usize = 1_000;
/// The most spawn points of all chunks together, once for each pattern that is laid on them.
pub const LAID_POINTS: u64 = 5_000_000;
/// The most nested chunks on the path through an assembly.
pub const ASSEMBLY_ROOMS: usize = 2_000;
/// The largest scale of a spawn point.
pub const SCALE: f64 = 1_000.0;
/// The most lanes.
pub const LANES: u32 = 32;
/// The most jumps in the air between two landings.
pub const AIR_JUMPS: u32 = 100;
/// The most points of a speed curve.
pub const SPEED_POINTS: usize = 1_000;
/// How far a prop may drive from its point, in metres.
pub const TRAVEL: f64 = 10_000.0;
/// The shortest period of a prop that swings or blinks, in seconds.
pub const MIN_PERIOD: f64 = 0.1;
/// The most simulated players of a project's own.
pub const PLAYERS: usize = 32;
/// The longest timing error and the longest reaction of a simulated player, in seconds.
pub const PLAYER_SECONDS: f64 = 5.0;
/// The most branches that may be open at once, and so the most exits of a fork.
pub const BRANCHES: u32 = 64;
/// The most entries that may be asked for and not yet placed.
pub const REQUESTS: usize = 64;
/// The most overrides, requests and changes of program in one run that a repro code can hold.
pub const SCRIPT_CUES: usize = 4_096;
/// The most forks whose exits a repro code can hold.
pub const SCRIPT_FORKS: usize = 4_096;
/// The most volumes in a footprint, and the most corners of one volume.
pub const FOOTPRINT: usize = 64;
/// How many blocks a streamed region reaches from its middle.
pub const STREAM_RADIUS: u32 = 64;
/// The most cells along a terrain chunk's side.
pub const TERRAIN_RESOLUTION: u32 = 1_024;
/// The most octaves in one noise.
pub const TERRAIN_OCTAVES: u32 = 16;
/// The most vertices in the terrain's streamed region.
pub const TERRAIN_VERTICES: u64 = 100_000_000;
/// The most scattered props that the region could hold.
pub const TERRAIN_PROPS: u64 = 1_000_000;
/// The most noise layers, the most biomes, and the most props scattered over one biome.
pub const TERRAIN_LIST: usize = 64;
/// The highest tile number of a biome.
pub const TERRAIN_TILE: u32 = 4_095;
/// The most dabs in all of a terrain's edits, and in all of its paint.
pub const TERRAIN_DABS: usize = 100_000;
/// The most chunks and props placed on the terrain by hand.
pub const TERRAIN_LANDMARKS: usize = 10_000;
/// How far coarse terrain reaches, in metres.
pub const TERRAIN_HORIZON: f64 = 16_000.0;
/// The widest spacing of scattered props, in metres.
pub const SCATTER_SPACING: f64 = 50.0;
/// The most columns, and the most rows, of a heightmap.
pub const HEIGHTMAP_SIDE: u32 = 4_097;
/// The most terrain cells that a ray is followed across.
pub const RAY_CELLS: u32 = 1 << 16;
/// The most columns, and the most rows, of a tile grid that is solved at once.
pub const TILE_GRID: u32 = 2_048;
/// The most variants in a tile set.
pub const TILE_VARIANTS: usize = 4_096;
/// The most columns, and the most rows, that one tile covers.
pub const TILE_SIZE: u32 = 16;
/// The most `apart` rules of a tile grid, and the most `locks`.
pub const TILE_WALKS: usize = 32;
/// The most re-rolled regions of a tile grid.
pub const TILE_REROLLS: usize = 256;
/// The longest side of a block of an endless tiled world, in cells.
pub const TILE_BLOCK: u32 = 128;
/// How many blocks an endless tiled world may reach from its centre.
pub const TILE_RADIUS: u32 = 16;
