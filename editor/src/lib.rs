//! The Chunkwright editor and command line. This library serves the program and its tests; it is
//! not an API. Games link `chunkwright-core`.

#![doc(hidden)]

pub mod app;
pub mod bake;
pub mod camera;
pub mod cli;
pub mod document;
pub mod kit;
pub mod models;
pub mod panels;
pub mod patterns;
pub mod references;
pub mod render;
pub mod scene;
pub mod sewing;
pub mod storage;
pub mod terrain_maps;
pub mod theme;
pub mod tile_map;
pub mod tiling;
pub mod tools;
pub mod widgets;
pub mod workbench;
