//! The generator that runs a Chunkwright registry in a game.

#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod analysis;
pub mod check;
pub mod file;
mod hull;
pub mod levels;
pub mod limits;
pub mod math;
pub mod mesh;
pub mod motion;
pub mod path;
mod problem;
pub mod project;
mod random;
pub mod registry;
pub mod stream;
pub mod terrain;
pub mod tiles;
pub mod track;

pub use glam;
