//! The Chunkwright editor and command line. This library serves the program and its tests; it is
//! not an API. Games link `chunkwright-core`.

#![doc(hidden)]

pub mod analysis;
pub mod app;
pub mod camera;
pub mod cli;
pub mod document;
pub mod edit;
pub mod export;
pub mod input;
pub mod kit;
pub mod models;
pub mod panels;
pub mod play;
pub mod render;
pub mod scene;
pub mod storage;
pub mod tasks;
pub mod theme;
pub mod views;
pub mod widgets;
pub mod words;
pub mod workbench;
