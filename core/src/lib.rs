//! The generator that runs a Chunkwright registry in a game.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

pub mod limits;
pub mod math;
pub mod mesh;
pub mod path;
pub mod project;

pub use glam;
