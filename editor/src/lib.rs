//! The Chunkwright editor and command line. This library serves the program and its tests; it is
//! not an API. Games link `chunkwright-core`.

#![doc(hidden)]

pub mod models;
pub mod patterns;
pub mod references;
