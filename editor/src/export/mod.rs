//! Every file that is written for other programs.

pub mod bake;
pub mod terrain_maps;
pub mod tile_map;
pub mod tiles;
